//! Golden vectors, worked out from docs/encoding.md. The encoding is permanent: never change one.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::marker::PhantomData;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZero;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use netfmt::Wire;

use crate::{bits, field, pin};

#[test]
fn bits_fill_each_byte_from_its_low_end() {
    pin(true, [0x01]);
    pin((false, true, true), [0x06]);
    pin((true, 0xff_u8), [0xff, 0x01]);
    pin((true, u64::MAX - 1, true), [0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x03]);
}

#[test]
fn numbers_take_their_full_width_in_little_endian_order() {
    pin(0x1234_u16, [0x34, 0x12]);
    pin(-2_i32, [0xfe, 0xff, 0xff, 0xff]);
    pin(1_usize, [1, 0, 0, 0, 0, 0, 0, 0]);
    pin(-1_isize, [0xff; 8]);
    pin(1_u128 << 120 | 2, [2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]);
    pin(1.0_f32, [0x00, 0x00, 0x80, 0x3f]);
    pin(-2.0_f64, [0, 0, 0, 0, 0, 0, 0, 0xc0]);
    pin(NonZero::new(5_u16).unwrap(), [5, 0]);
    pin(('\u{10ffff}', true), [0xff, 0xff, 0x30]);
}

#[test]
fn wrappers_and_groups_add_nothing() {
    pin(((), PhantomData::<str>, [0_u8; 0]), []);
    pin((Box::new(1_u8), Rc::new(2_u8), Arc::new(3_u8), Cow::<u8>::Owned(4)), [1, 2, 3, 4]);
    pin([[true, false], [true, true]], bits("10 11"));
}

#[test]
fn an_option_is_a_bit_and_a_result_is_an_enum() {
    pin(None::<u8>, bits("0"));
    pin(Some(3_u8), [0x07, 0x00]);
    pin(Ok::<bool, u8>(true), bits("10 1"));
    pin(Err::<u8, bool>(false), bits("11 0"));
}

#[test]
fn a_tag_is_the_position_whatever_the_discriminant() {
    #[derive(Wire, Debug, PartialEq)]
    enum Letter {
        A = 40,
        B = 2,
        C,
        D,
        E,
        F,
        G,
    }
    pin(Letter::A, bits("1 0"));
    pin(Letter::B, bits("1 1"));
    pin(Letter::C, bits("01 00"));
    pin(Letter::D, bits("01 10"));
    pin(Letter::E, bits("01 01"));
    pin(Letter::F, bits("01 11"));
    pin(Letter::G, bits("001 000"));
}

#[test]
fn a_varint_is_exp_golomb_of_order_three() {
    field!(Unsigned: u128, varint);
    field!(Signed: i8, varint);
    pin(Unsigned(0), bits("1 000"));
    pin(Unsigned(7), bits("1 111"));
    pin(Unsigned(8), bits("01 0000"));
    pin(Unsigned(23), bits("01 1111"));
    pin(Unsigned(24), bits("001 00000"));
    pin(Unsigned(300), bits("000001 00101100"));
    pin(Unsigned(u128::MAX), bits(&format!("{}1 111{}", "0".repeat(125), "0".repeat(125))));
    pin(Signed(-1), bits("1 100"));
    pin(Signed(1), bits("1 010"));
    pin(Signed(-128), bits("000001 11100000"));
}

#[test]
fn bits_keeps_the_low_bits_of_twos_complement() {
    field!(Unsigned: u16, bits = 10);
    field!(Signed: i64, bits = 4);
    pin((Unsigned(0x201), true), bits("1000000001 1"));
    pin((Signed(-8), Signed(7), Signed(-1)), bits("0001 1110 1111"));
}

#[test]
fn a_range_has_a_code_for_each_end_and_the_middle() {
    field!(Unit: f32, range = -1.0..=1.0, bits = 8);
    pin([Unit(-1.0), Unit(0.0), Unit(1.0)], [0, 127, 254]);
}

#[test]
fn a_float_halfway_between_steps_takes_the_even_code() {
    field!(Steps: [f64; 4], range = 0..=254, bits = 8);
    assert_eq!(netfmt::to_vec(&Steps([0.5, 1.5, 2.5, 2.51])).unwrap(), [0, 2, 2, 3]);
}

#[test]
fn every_sequence_is_a_length_and_its_elements() {
    let hi = [0x85, 0x96, 0x06];
    assert_eq!(bits("1 010 00010110 10010110"), hi);
    pin(String::from("hi"), hi);
    pin(Box::<str>::from("hi"), hi);
    pin(Rc::<str>::from("hi"), hi);
    pin(Arc::<str>::from("hi"), hi);
    pin(Cow::Borrowed("hi"), hi);
    pin(b"hi".to_vec(), hi);
    pin(Box::<[u8]>::from(*b"hi"), hi);
    pin(Rc::<[u8]>::from(*b"hi"), hi);
    pin(Arc::<[u8]>::from(*b"hi"), hi);
    pin(Cow::Borrowed(&b"hi"[..]), hi);
    pin(VecDeque::from(*b"hi"), hi);
    pin(BTreeSet::from(*b"ih"), hi);
    pin(HashSet::from([true]), bits("1 100 1"));
    pin(BTreeMap::from([(true, false), (false, true)]), bits("1 010 01 10"));
    pin(HashMap::from([(true, false)]), bits("1 100 10"));
    pin(vec![(); 8], bits("01 0000"));
}

#[test]
fn a_length_with_a_max_takes_just_enough_bits() {
    field!(UpTo0: Vec<bool>, max = 0);
    field!(UpTo3: Vec<bool>, max = 3);
    field!(UpTo4: Vec<bool>, max = 4);
    field!(Name: String, max = 255);
    field!(Table: BTreeMap<bool, bool>, max = 1);
    pin(UpTo0(vec![]), []);
    pin(UpTo3(vec![true]), bits("10 1"));
    pin(UpTo4(vec![true]), bits("100 1"));
    pin(Name("hi".into()), b"\x02hi");
    pin(Table([(false, true)].into()), bits("1 01"));
}

#[test]
fn keys_reach_through_wrappers_and_aliases() {
    type Rows = Option<Box<[Vec<Vec<u32>>; 1]>>;
    field!(Grid: Rows, bits = 2, max = 3);
    pin(Grid(Some(Box::new([vec![vec![1, 3]]]))), bits("1 10 1010 10 11"));
}

#[test]
fn times_and_addresses_are_their_parts() {
    let v4 = Ipv4Addr::new(1, 2, 3, 4);
    let v6 = Ipv6Addr::from(1);
    pin(Duration::new(1, 2), [1, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0]);
    pin(v4, [1, 2, 3, 4]);
    pin(v6, [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]);
    pin(IpAddr::from(v4), [0x05, 0x08, 0x0c, 0x10, 0x00]);
    pin(SocketAddr::from((v4, 5)), [0x05, 0x08, 0x0c, 0x10, 0x14, 0x00, 0x00]);
    pin(SocketAddr::from((v6, 5)), [3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0x14, 0, 0]);
}

#[test]
fn flags_take_their_whole_width() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(flags = u16)]
    struct Flags(#[wire(bit = 9)] bool, #[wire(bit = 0)] bool, #[wire(bit = 1)] bool);
    pin(Flags(true, true, false), [0x01, 0x02]);
}

#[test]
fn a_message_is_whole_bytes_of_kind_length_and_payload() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(messages)]
    enum Message {
        #[wire(kind = 0)]
        Empty,
        #[wire(kind = 300)]
        Switch(bool),
        #[wire(kind = 0xffff_ffff)]
        Block(Box<[u8; 128]>),
    }
    pin(Message::Empty, [0, 0]);
    pin(Message::Switch(true), [0xac, 0x02, 0x01, 0x01]);
    pin((true, Message::Switch(true), true), [0x01, 0xac, 0x02, 0x01, 0x01, 0x01]);
    let header = [0xff, 0xff, 0xff, 0xff, 0x0f, 0x80, 0x01];
    pin(Message::Block(Box::new([7; 128])), [&header[..], &[7; 128]].concat());
}

#[test]
fn the_worked_example_has_its_documented_bytes() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(messages)]
    enum ToClient {
        #[wire(kind = 2)]
        Unit {
            #[wire(bits = 10)]
            id: u16,
            #[wire(range = -1.0..=1.0, bits = 4)]
            lean: f32,
            #[wire(varint)]
            score: i32,
            seat: Option<bool>,
        },
    }
    let payload = bits("1010000000 1110 1110 11");
    assert_eq!(payload, [0x05, 0xdc, 0x0d]);
    pin(ToClient::Unit { id: 5, lean: 0.0, score: -2, seat: Some(true) }, [2, 3, 0x05, 0xdc, 0x0d]);
}
