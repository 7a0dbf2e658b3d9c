//! The forms of type that the derive accepts.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::marker::PhantomData;

use netfmt::{DecodeError, Wire, from_bytes};

use crate::{assert_survives, bits, pin, send};

#[derive(Debug, Default, PartialEq)]
struct Unsendable;

#[test]
fn types_with_no_members_derive() {
    #[derive(Wire, Debug, PartialEq)]
    struct Unit;
    #[derive(Wire, Debug, PartialEq)]
    enum Never {}
    #[derive(Wire, Debug, PartialEq)]
    #[wire(messages)]
    enum Silence {}
    #[derive(Wire, Debug, PartialEq)]
    #[wire(flags = u8)]
    struct Reserved {}
    pin(Unit, []);
    pin(Reserved {}, [0]);
    assert_eq!(from_bytes::<Never>(&[1]), Err(DecodeError::UnknownVariant(0)));
    assert_eq!(from_bytes::<Silence>(&[1, 0]), Err(DecodeError::UnknownKind(1)));
}

#[test]
fn a_skipped_field_arrives_as_its_default() {
    #[derive(Wire, Debug, PartialEq)]
    struct Cached<T>(#[wire(skip)] u8, bool, #[wire(skip)] T);
    assert_eq!(send(&Cached(9, true, Unsendable)), Ok(Cached(0, true, Unsendable)));
}

#[test]
fn unknown_and_retired_flags_are_ignored() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(frozen, flags = u128, retired(0))]
    struct Flags<T> {
        #[wire(bit = 127)]
        last: bool,
        #[wire(skip)]
        local: T,
    }
    assert_eq!(send(&u128::MAX), Ok(Flags { last: true, local: Unsendable }));
    assert_eq!(send(&(u128::MAX >> 1)), Ok(Flags { last: false, local: Unsendable }));
}

mod tenths {
    use netfmt::{DecodeError, EncodeError, Reader, Writer};

    pub(super) fn encode(value: &f32, writer: &mut Writer) -> Result<(), EncodeError> {
        writer.write_bits((value * 10.0) as u64, 4)
    }

    pub(super) fn decode(reader: &mut Reader) -> Result<f32, DecodeError> {
        Ok(reader.read_bits(4)? as f32 / 10.0)
    }
}

#[test]
fn a_module_takes_over_its_field() {
    #[derive(Wire, Debug, PartialEq)]
    struct Volume(bool, #[wire(with = self::tenths)] f32);
    pin(Volume(true, 0.5), bits("1 1010"));
}

#[test]
fn only_the_parameters_that_are_sent_need_an_encoding() {
    trait Game {
        type Move;
    }
    impl Game for Unsendable {
        type Move = u8;
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Turn<'a, G: Game, T = bool>
    where
        T: Ord,
    {
        first: G::Move,
        others: Vec<<G as Game>::Move>,
        seen: BTreeSet<T>,
        note: Cow<'a, str>,
        game: PhantomData<G>,
    }
    assert_survives(Turn::<Unsendable> {
        first: 1,
        others: vec![2],
        seen: [true].into(),
        note: "check".into(),
        game: PhantomData,
    });
}

#[test]
fn a_generic_type_can_hold_itself() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(messages)]
    enum Tree<T> {
        #[wire(kind = 1)]
        Leaf(T),
        #[wire(kind = 2)]
        Fork(#[wire(max = 2)] Vec<Tree<T>>, Option<Box<Self>>),
    }
    assert_survives(Tree::Fork(vec![Tree::Leaf(1_u8)], Some(Box::new(Tree::Leaf(2)))));
}

#[test]
fn keys_can_use_and_apply_to_parameters() {
    #[derive(Wire, Debug, PartialEq)]
    struct Packed<T, S, const N: usize>(#[wire(bits = N + 1)] [T; N], #[wire(max = N)] S);
    pin(Packed([1_i64, -1], vec![true]), bits("100 111 10 1"));
}

#[test]
fn a_limit_can_be_a_constant_of_any_number_type_or_of_self() {
    const BITS: u8 = 3;
    #[derive(Wire, Debug, PartialEq)]
    struct Row(#[wire(bits = BITS, max = (Self::MAX + 1))] Vec<u16>);
    impl Row {
        const MAX: i64 = 2;
    }
    pin(Row(vec![5]), bits("10 101"));
}

#[test]
fn a_macro_can_supply_the_numbers() {
    macro_rules! declare {
        ($kind:expr, $width:ty, $bit:literal, $range:expr, $module:path) => {
            #[derive(Wire, Debug, PartialEq)]
            #[wire(flags = $width)]
            struct Flags(#[wire(bit = $bit)] bool);
            #[derive(Wire, Debug, PartialEq)]
            #[wire(messages)]
            enum Message {
                #[wire(kind = $kind)]
                Only(Flags, #[wire(range = $range, bits = 8)] f32, #[wire(with = $module)] f32),
            }
        };
    }
    declare!(5, u8, 1, 0.0..=1.0, tenths);
    pin(Message::Only(Flags(true), 1.0, 0.5), [5, 3, 2, 254, 5]);
}

mod shadowing {
    use self::Result::{Err, Ok};

    #[derive(netfmt::Wire, Debug, PartialEq)]
    enum Result {
        Ok { writer: u8, reader: u8, r#type: u8 },
        Err,
    }

    #[derive(netfmt::Wire, Debug, PartialEq)]
    struct Option(Result);

    impl Option {
        fn encode(&self) -> bool {
            self.0 == Err
        }
    }

    #[test]
    fn local_names_do_not_disturb_derived_code() {
        assert!(Option(Err).encode());
        crate::assert_survives((Option(Ok { writer: 1, reader: 2, r#type: 3 }),));
    }
}

#[test]
fn agreed_items_compile_unchanged() {
    #[netfmt::agreed]
    const RATE: u32 = 30;
    #[netfmt::agreed]
    static START: u32 = 1;
    #[netfmt::agreed]
    mod rules {
        pub(super) struct Clock;
    }
    #[netfmt::agreed]
    impl rules::Clock {
        fn ticks(seconds: u32) -> u32 {
            seconds * RATE
        }
    }
    #[netfmt::agreed]
    fn deadline() -> u32 {
        START + rules::Clock::ticks(2)
    }
    assert_eq!(deadline(), 61);
}
