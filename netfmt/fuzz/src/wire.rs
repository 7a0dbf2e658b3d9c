//! The wire decoder: what decodes must encode, and then decode the same.

use std::fmt::Debug;

use netfmt::{EncodeError, Message, Received, Wire};
use redoubt_protocol::{Hello, HelloReply, Probe, ProbeReply, ToClient, ToHost};

use crate::everything::{Everything, Exact};

pub(crate) fn check(input: &[u8]) -> bool {
    let accepted = [
        packet::<ToHost>(input),
        packet::<ToClient>(input),
        packet::<Everything>(input),
        exact::<Exact>(input),
    ];
    exact::<Hello>(input);
    exact::<HelloReply>(input);
    exact::<Probe>(input);
    exact::<ProbeReply>(input);
    accepted.contains(&true)
}

/// Reads `input` as a datagram, and checks that reading it as a stream gives the same messages.
fn packet<M: Message + Debug + PartialEq>(input: &[u8]) -> bool {
    let (mut rest, mut is_accepted) = (input, false);
    for received in netfmt::messages::<M>(input) {
        let Ok(received) = received else { return is_accepted };
        let length = netfmt::message_len(rest).expect("it has a header").expect("a whole one");
        let alone = netfmt::from_bytes::<M>(&rest[..length]);
        match received {
            Received::Known(message) => {
                assert_same(&alone.expect("a message decodes alone"), &message);
                round_trip(&message);
                is_accepted = true;
            }
            Received::Skipped { kind } => {
                assert_eq!(alone, Err(netfmt::DecodeError::UnknownKind(kind)));
            }
        }
        rest = &rest[length..];
    }
    assert_eq!(rest, [], "reading stopped early with no error");
    is_accepted
}

/// For a type with one encoding of each value.
fn exact<T: Wire + Debug + PartialEq>(input: &[u8]) -> bool {
    let Ok((value, rest)) = netfmt::from_prefix::<T>(input) else {
        assert!(netfmt::from_bytes::<T>(input).is_err());
        return false;
    };
    assert_eq!(netfmt::from_bytes::<T>(input).is_ok(), rest.is_empty());
    assert_eq!(round_trip(&value), input[..input.len() - rest.len()], "{value:?}");
    true
}

/// Returns the bytes of `value`, once every way of encoding it has agreed on them.
fn round_trip<T: Wire + Debug + PartialEq>(value: &T) -> Vec<u8> {
    let bytes = netfmt::to_vec(value).expect("what decodes encodes");
    assert_same(&netfmt::from_bytes(&bytes).expect("what encodes decodes"), value);
    assert_eq!(netfmt::encoded_len(value), Ok(bytes.len()));

    let mut buffer = vec![0xff; bytes.len()];
    assert_eq!(netfmt::to_slice(value, &mut buffer), Ok(bytes.len()));
    assert_eq!(buffer, bytes);
    assert_eq!(netfmt::to_slice(value, &mut buffer[1..]), Err(EncodeError::BufferFull));
    bytes
}

#[track_caller]
fn assert_same<T: Wire + Debug + PartialEq>(a: &T, b: &T) {
    // A value with a NaN in it equals nothing, so its bytes stand for it. They are only counted,
    // since it may also hold a hashed collection, which has no order.
    let is_same = a == b || T::ne(a, a) && netfmt::encoded_len(a) == netfmt::encoded_len(b);
    assert!(is_same, "{a:?} differs from {b:?}");
}

/// Searches for an input of each kind and variant, so that a new one needs no seed written for it.
pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = vec![vec![0xac, 0x02, 1, 7], vec![0xff, 0xff, 0xff, 0xff, 0x0f, 0]];
    seeds.extend(messages::<ToHost>().chain(messages::<ToClient>()));
    seeds.extend(messages::<Everything>());
    let mut variants = std::collections::HashSet::new();
    for bytes in noise().take(20_000) {
        if let Ok((value, _)) = netfmt::from_prefix::<Exact>(&bytes)
            && variants.insert(std::mem::discriminant(&value))
        {
            seeds.push(netfmt::to_vec(&value).expect("what decodes encodes"));
            seeds.push(netfmt::to_vec(&Everything::Exact(value)).expect("and in a message"));
        }
    }
    seeds
}

/// The longest payload that is found for each of the first kinds.
fn messages<M: Message>() -> impl Iterator<Item = Vec<u8>> {
    (0..32).filter_map(|kind| {
        let framed = noise().take(100).flat_map(|bytes| {
            (0..0x80).map(move |length| [&[kind, length], &bytes[..length.into()]].concat())
        });
        framed.filter(|bytes| netfmt::from_bytes::<M>(bytes).is_ok()).max_by_key(Vec::len)
    })
}

/// Strings of bytes with few bits set, which keeps lengths short and text valid.
fn noise() -> impl Iterator<Item = [u8; 128]> {
    let mut rng = fastrand::Rng::with_seed(1);
    std::iter::repeat_with(move || {
        let sparseness = rng.u8(1..=5);
        std::array::from_fn(|_| (0..sparseness).fold(0xff, |byte, _| byte & rng.u8(..)))
    })
}
