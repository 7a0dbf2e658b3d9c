//! What holds for any value and any input, tried from a fixed seed.

use std::collections::BTreeMap;

use netfmt::{EncodeError, Wire, encoded_len, from_bytes, messages, to_slice, to_vec};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{bits, field, send};

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(messages)]
enum Message {
    #[wire(kind = 0)]
    Leaf(Value),
    #[wire(kind = 1)]
    Batch(bool, Vec<Message>, bool),
    #[wire(kind = 200)]
    Boxed(Box<Message>),
}

#[derive(Wire, Clone, Debug, PartialEq)]
enum Value {
    Whole(i8, u64, i128, char, Option<isize>),
    Narrow(#[wire(bits = 13)] [i16; 2], #[wire(bits = 59)] u64, #[wire(bits = 99)] i128),
    Varints(#[wire(varint)] Vec<i64>, #[wire(varint)] u128),
    Text(String, #[wire(max = 300)] Vec<u8>),
    Table(BTreeMap<u8, Result<bool, [u8; 9]>>),
}

/// Numbers of every magnitude.
fn any_size() -> impl Strategy<Value = u128> {
    (any::<u128>(), 0..128).prop_map(|(value, shift)| value >> shift)
}

fn value() -> impl Strategy<Value = Value> {
    let text = vec(any::<char>(), 0..20).prop_map(String::from_iter);
    prop_oneof![
        any::<(i8, u64, i128, char, Option<isize>)>()
            .prop_map(|(a, b, c, d, e)| Value::Whole(a, b, c, d, e)),
        any::<([i16; 2], u64, i128)>().prop_map(|(a, b, c)| Value::Narrow(
            a.map(|a| a >> 3),
            b >> 5,
            c >> 29
        )),
        (vec(any_size().prop_map(|n| n as i64), 0..9), any_size())
            .prop_map(|(a, b)| Value::Varints(a, b)),
        (text, vec(any::<u8>(), 0..=300)).prop_map(|(a, b)| Value::Text(a, b)),
        btree_map(any::<u8>(), any::<Result<bool, [u8; 9]>>(), 0..5).prop_map(Value::Table),
    ]
}

fn message() -> impl Strategy<Value = Message> {
    value().prop_map(Message::Leaf).prop_recursive(3, 12, 4, |inner| {
        prop_oneof![
            (any::<bool>(), vec(inner.clone(), 0..5), any::<bool>())
                .prop_map(|(a, b, c)| Message::Batch(a, b, c)),
            inner.prop_map(|message| Message::Boxed(Box::new(message))),
        ]
    })
}

/// A varint as docs/encoding.md words it.
fn varint_by_the_book(mut value: u128) -> String {
    let mut zeros = 0;
    while zeros + 3 < 128 && value >= 1 << (zeros + 3) {
        value -= 1 << (zeros + 3);
        zeros += 1;
    }
    let offset: String = format!("{value:0128b}").chars().rev().take(zeros + 3).collect();
    format!("{}1{offset}", "0".repeat(zeros))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_value_arrives_as_sent(sent in (any::<bool>(), value(), message())) {
        prop_assert_eq!(send(&sent), Ok(sent));
    }

    #[test]
    fn a_buffer_serves_exactly_when_it_is_long_enough(sent in message(), short in 1..40_usize) {
        let bytes = to_vec(&sent).unwrap();
        prop_assert_eq!(encoded_len(&sent), Ok(bytes.len()));
        let mut buffer = vec![0xff; bytes.len()];
        prop_assert_eq!(to_slice(&sent, &mut buffer), Ok(bytes.len()));
        prop_assert_eq!(&buffer, &bytes);
        buffer.truncate(bytes.len().saturating_sub(short));
        prop_assert_eq!(to_slice(&sent, &mut buffer), Err(EncodeError::BufferFull));
    }

    #[test]
    fn a_value_cut_short_is_refused(sent in value(), cut: prop::sample::Index) {
        let bytes = to_vec(&sent).unwrap();
        prop_assert!(from_bytes::<Value>(&bytes[..cut.index(bytes.len())]).is_err());
    }

    #[test]
    fn random_bytes_never_panic(bytes in vec(prop_oneof![any::<u8>(), 0..4_u8], 0..60)) {
        for start in 0..bytes.len() {
            let _ = netfmt::from_prefix::<Vec<Value>>(&bytes[start..]);
            let _ = netfmt::message_len(&bytes[start..]);
            messages::<Message>(&bytes[start..]).for_each(drop);
        }
    }

    #[test]
    fn a_damaged_message_is_refused_or_is_some_value(sent in message(), bit: prop::sample::Index) {
        let mut bytes = to_vec(&sent).unwrap();
        let bit = bit.index(bytes.len() * 8);
        bytes[bit / 8] ^= 1 << (bit % 8);
        if let Ok(read) = from_bytes::<Message>(&bytes) {
            prop_assert_eq!(send(&read), Ok(read));
        }
    }

    #[test]
    fn a_varint_matches_the_specification(value in any_size()) {
        field!(Varint: u128, varint);
        let expected = bits(&format!("1 {} 1", varint_by_the_book(value)));
        prop_assert_eq!(to_vec(&(true, Varint(value), true)), Ok(expected));
    }

    #[test]
    fn a_ranged_float_moves_half_a_step_at_most_and_only_once(value in -0.3..=7.7_f32) {
        field!(Ranged: f32, range = -0.3..=7.7, bits = 11);
        let read: Ranged = send(&Ranged(value)).unwrap();
        prop_assert!((read.0 - value).abs() <= 8.0 / 2046.0 / 2.0 + 1e-6);
        prop_assert_eq!(send(&read), Ok(read));
    }
}
