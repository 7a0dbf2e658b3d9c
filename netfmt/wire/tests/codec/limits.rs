//! What the encoder and the decoder refuse, and the bounds that they keep.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::num::NonZero;
use std::time::Duration;

use netfmt::{DecodeError, EncodeError, Reader, Wire, Writer, from_bytes, from_prefix, to_vec};

use crate::{assert_survives, bits, field, send};

field!(Varint: u128, varint);

#[test]
fn an_integer_past_its_bits_is_not_sent() {
    field!(Unsigned: u16, bits = 10);
    field!(Signed: i8, bits = 4);
    assert_eq!(to_vec(&Unsigned(1024)), Err(EncodeError::DoesNotFit));
    assert_eq!(to_vec(&Signed(8)), Err(EncodeError::DoesNotFit));
    assert_eq!(to_vec(&Signed(-9)), Err(EncodeError::DoesNotFit));
}

#[test]
fn a_length_past_its_max_is_refused_by_both_sides() {
    field!(Short: String, max = 4);
    field!(Longer: String, max = 7);
    assert_eq!(to_vec(&Short("ééé".into())), Err(EncodeError::TooLong));
    assert_eq!(send::<Short>(&Longer("12345".into())), Err(DecodeError::TooLong));
}

#[test]
fn a_range_clamps_everything_but_nan() {
    field!(Share: [f32; 3], range = 0.0..=1.0, bits = 6);
    assert_eq!(send(&Share([-3.0, 1.01, f32::INFINITY])), Ok(Share([0.0, 1.0, 1.0])));
    assert_eq!(to_vec(&Share([0.0, f32::NAN, 0.0])), Err(EncodeError::NotANumber));
}

#[test]
fn the_ends_and_middle_of_awkward_ranges_come_back_exactly() {
    macro_rules! check {
        ($($float:ty, $start:expr, $end:expr, $bits:expr;)*) => {$({
            field!(Ranged: [$float; 3], range = $start..=$end, bits = $bits);
            assert_survives(Ranged([$start, $start / 2.0 + $end / 2.0, $end]));
        })*};
    }
    check! {
        f32, -0.1, 0.1, 2;
        f32, 0.3, 0.7, 11;
        f32, -1e30, 1e30, 32;
        f32, f32::MIN, f32::MAX, 20;
        f64, -0.1, 0.1, 7;
        f64, 0.1, 0.7, 13;
        f64, -1e-9, 3e-7, 32;
        f64, -1.0, 1.0, 9;
        f64, -123.456, 123.456, 17;
    }
}

#[test]
fn an_f32_field_has_the_same_steps_whichever_type_its_ends_have() {
    const EDGE: f32 = 0.1;
    field!(Literal: f32, range = -0.1..=0.1, bits = 32);
    field!(Named: f32, range = -EDGE..=EDGE, bits = 32);
    assert_eq!(to_vec(&Literal(0.07)), to_vec(&Named(0.07)));
}

#[test]
fn input_must_end_with_the_value_and_zero_padding() {
    assert_eq!(from_bytes::<u16>(&[1]), Err(DecodeError::UnexpectedEnd));
    assert_eq!(from_bytes::<u8>(&[1, 0]), Err(DecodeError::TrailingBytes));
    assert_eq!(from_bytes::<bool>(&[3]), Err(DecodeError::Padding));
}

#[test]
fn a_prefix_leaves_the_bytes_after_its_padding() {
    assert_eq!(from_prefix(&[1, 9, 9]), Ok((true, &[9, 9][..])));
    assert_eq!(from_prefix::<bool>(&[3, 9]), Err(DecodeError::Padding));
}

#[test]
fn bits_that_are_no_value_are_refused() {
    field!(Ranged: f32, range = 0..=1, bits = 8);
    field!(Small: u8, varint);
    field!(Count: NonZero<u8>, bits = 3);
    assert_eq!(from_bytes::<Ranged>(&[255]), Err(DecodeError::Invalid));
    assert_eq!(send::<Small>(&Varint(256)), Err(DecodeError::Invalid));
    assert_eq!(from_bytes::<Varint>(&[0; 40]), Err(DecodeError::Invalid));
    let past_u128 = bits(&format!("{}1 0001{}", "0".repeat(125), "0".repeat(124)));
    assert_eq!(from_bytes::<Varint>(&past_u128), Err(DecodeError::Invalid));
    assert_eq!(from_bytes::<NonZero<u8>>(&[0]), Err(DecodeError::Invalid));
    assert_eq!(from_bytes::<Count>(&[0]), Err(DecodeError::Invalid));
    assert_eq!(from_bytes::<char>(&[0x00, 0xd8, 0x00]), Err(DecodeError::Invalid));
    assert_eq!(send::<Duration>(&(u64::MAX, 1_000_000_000_u32)), Err(DecodeError::Invalid));
    assert_eq!(send::<String>(&vec![0xff_u8]), Err(DecodeError::NotUtf8));
    assert_eq!(from_bytes::<IpAddr>(&bits("01 00")), Err(DecodeError::UnknownVariant(2)));
}

#[test]
fn of_two_entries_with_one_key_the_later_stays() {
    assert_eq!(send(&vec![(1_u8, 2_u8), (1, 3)]), Ok(BTreeMap::from([(1_u8, 3_u8)])));
}

#[test]
fn a_claimed_length_alone_reserves_little_memory() {
    // Taken at its word, this length would ask for 16 terabytes.
    let claim = Varint(u32::MAX.into());
    assert_eq!(send::<Vec<[u8; 4096]>>(&claim), Err(DecodeError::UnexpectedEnd));
    assert_eq!(send::<String>(&claim), Err(DecodeError::UnexpectedEnd));
    assert_eq!(send::<Vec<u8>>(&Varint(1 << 32)), Err(DecodeError::TooLong));
}

#[test]
fn elements_of_no_bits_stop_at_256() {
    field!(Unsent: u64, skip);
    assert_survives(vec![Unsent(0); 256]);
    assert_eq!(to_vec(&vec![(); 257]), Err(EncodeError::TooLong));
    assert_eq!(send::<Vec<Unsent>>(&Varint(257)), Err(DecodeError::TooLong));
    assert_eq!(send::<Vec<()>>(&Varint(u32::MAX.into())), Err(DecodeError::TooLong));
}

#[test]
fn both_sides_stop_at_128_levels() {
    #[derive(Wire, Debug, PartialEq)]
    struct Chain(Option<Box<Chain>>);
    let chain = |boxes| (0..boxes).fold(Chain(None), |rest, _| Chain(Some(Box::new(rest))));
    assert_survives(chain(128));
    assert_eq!(to_vec(&chain(129)), Err(EncodeError::TooDeep));
    assert_eq!(from_bytes::<Chain>(&bits(&("1".repeat(129) + "0"))), Err(DecodeError::TooDeep));
}

#[test]
fn recursion_through_a_sequence_or_a_module_is_bounded_too() {
    #[derive(Wire, Debug, PartialEq)]
    struct Tree(#[wire(max = 1)] Vec<Tree>);

    #[derive(Wire, Debug, PartialEq)]
    struct Endless(#[wire(with = boxed)] Box<Endless>);

    mod boxed {
        use super::*;

        pub(super) fn encode(value: &impl Wire, writer: &mut Writer) -> Result<(), EncodeError> {
            value.encode(writer)
        }

        pub(super) fn decode<T: Wire>(reader: &mut Reader) -> Result<Box<T>, DecodeError> {
            T::decode(reader).map(Box::new)
        }
    }

    assert_eq!(from_bytes::<Tree>(&[0xff; 100_000]), Err(DecodeError::TooDeep));
    assert_eq!(from_bytes::<Endless>(&[]), Err(DecodeError::TooDeep));
}

#[test]
fn a_bad_count_in_hand_written_code_is_an_error() {
    #[derive(Debug, PartialEq)]
    struct Raw(u64, u32);

    impl Wire for Raw {
        fn encode(&self, writer: &mut Writer) -> Result<(), EncodeError> {
            writer.write_bits(self.0, self.1)
        }

        fn decode(reader: &mut Reader) -> Result<Self, DecodeError> {
            Ok(Raw(reader.read_bits(65)?, 65))
        }
    }

    assert_eq!(to_vec(&Raw(0, 0)), Ok(vec![]));
    assert_eq!(to_vec(&Raw(4, 2)), Err(EncodeError::DoesNotFit));
    assert_eq!(to_vec(&Raw(0, 65)), Err(EncodeError::DoesNotFit));
    assert_eq!(from_bytes::<Raw>(&[0; 9]), Err(DecodeError::Invalid));
}
