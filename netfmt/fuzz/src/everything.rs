//! Types that between them use every attribute and every standard type of the `wire` codec.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::marker::PhantomData;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZero;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use netfmt::Wire;

/// Values that may have several encodings.
#[derive(Wire, Debug, PartialEq)]
#[wire(messages, retired(3))]
pub(crate) enum Everything {
    #[wire(kind = 0)]
    Empty,
    #[wire(kind = 1)]
    Exact(Exact),
    #[wire(kind = 2)]
    Flags(bool, Narrow, Wide),
    #[wire(kind = 4)]
    Batch(Vec<Everything>),
    #[wire(kind = 5)]
    Wrapped(bool, Option<Box<Everything>>, u8),
    #[wire(kind = 6)]
    Ordered(#[wire(varint)] BTreeSet<i16>, #[wire(max = 5)] BTreeMap<u8, String>),
    #[wire(kind = 7)]
    Hashed(#[wire(bits = 3)] HashSet<u8>, HashMap<bool, char>),
    /// Several codes of this range round to one `f32`.
    #[wire(kind = 8)]
    Fine(#[wire(range = -0.1..=1000.0, bits = 32)] f32),
    #[wire(kind = 300)]
    TwoByteKind(u8),
    #[wire(kind = 4294967295)]
    LastKind,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(flags = u8, retired(1))]
pub(crate) struct Narrow {
    #[wire(bit = 0)]
    first: bool,
    #[wire(bit = 7)]
    last: bool,
    #[wire(skip)]
    unsent: bool,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(flags = u128)]
pub(crate) struct Wide(#[wire(bit = 64)] bool, #[wire(bit = 127)] bool);

/// Values that have one encoding each.
#[derive(Wire, Debug, PartialEq)]
#[wire(frozen)]
pub(crate) enum Exact {
    Leaf,
    Pair(Box<Exact>, Rc<Exact>),
    List(Vec<Exact>),
    Unsigned(u8, u16, u32, u64, u128, usize),
    Signed(i8, i16, i32, i64, i128, isize),
    Scalars(f32, f64, char, NonZero<u16>, Duration, (), PhantomData<u8>),
    Bits {
        #[wire(bits = 1)]
        sign: i8,
        #[wire(bits = 57)]
        one_load: u64,
        #[wire(bits = 58)]
        two_loads: i64,
        #[wire(bits = 100)]
        wide: Option<NonZero<i128>>,
        #[wire(bits = 11)]
        array: [u16; 7],
    },
    Varints(#[wire(varint)] u8, #[wire(varint)] [i64; 2], #[wire(varint)] Vec<u128>),
    Ranges {
        #[wire(range = -1.0..=1.0, bits = 2)]
        coarse: f32,
        #[wire(range = 0.1..=0.7, bits = 13)]
        uneven: [f32; 5],
        #[wire(range = -1e9..=3.3, bits = 32, max = 3)]
        fine: Vec<f64>,
    },
    Text(String, #[wire(max = 200)] Box<str>, Cow<'static, str>, Arc<str>),
    Bytes([u8; 3], [u8; 21], Vec<u8>, #[wire(max = 1000)] Arc<[u8]>),
    Nested(#[wire(bits = 2, max = 3)] VecDeque<Vec<u32>>, #[wire(max = 0)] Vec<u8>),
    NoBits(Vec<()>, Vec<[u8; 0]>),
    Addresses(Result<IpAddr, SocketAddr>),
    ByHand(#[wire(with = even)] u8, #[wire(skip)] u8),
    Generic(Both<bool>, [Option<Arc<Exact>>; 2]),
}

#[derive(Wire, Debug, PartialEq)]
pub(crate) struct Both<T>(T, #[wire(max = 2)] Vec<T>);

mod even {
    use netfmt::{DecodeError, EncodeError, Reader, Writer};

    pub(super) fn encode(value: &u8, writer: &mut Writer) -> Result<(), EncodeError> {
        writer.write_bits(u64::from(value / 2), 7)
    }

    pub(super) fn decode(reader: &mut Reader) -> Result<u8, DecodeError> {
        Ok(reader.read_bits(7)? as u8 * 2)
    }
}
