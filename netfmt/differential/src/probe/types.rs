//! Random values of std's types.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::Ipv4Addr;
use std::num::NonZeroU16;
use std::time::Duration;

use super::{Dice, Leaves, Probe};

/// Below this many fields, collections are empty, so that a recursive value ends.
const DEPTH: u32 = 5;

impl Dice {
    fn length(&mut self) -> usize {
        if self.depth > DEPTH {
            0
        } else {
            [0, 1, 1, 2, 3, 7][self.below(6 - self.depth as usize / 2)]
        }
    }

    fn several<T: Probe, C: FromIterator<T>>(&mut self) -> C {
        let bits = self.bits;
        (0..self.length()).map(|_| self.field(bits)).collect()
    }

    /// Small numbers, the ends of the range, and any between.
    fn integer(&mut self, width: u32, is_signed: bool) -> u128 {
        let spare = 128 - width.min(self.bits);
        let bits = match self.below(6) {
            0 => 0,
            1 => u128::MAX,
            2 => u128::MAX >> 1 >> spare,
            3 => self.random.u128(..) >> self.random.u32(spare..128),
            _ => self.random.u128(1..20),
        } << spare;
        if is_signed { (bits.cast_signed() >> spare).cast_unsigned() } else { bits >> spare }
    }
}

macro_rules! probes {
    ($([$($generics:tt)*] $ty:ty: |$dice:pat_param| $make:expr, |$it:pat_param, $out:pat_param| $show:expr;)*) => {$(
        impl<$($generics)*> Probe for $ty {
            fn make($dice: &mut Dice) -> Self {
                $make
            }

            fn show(&self, $out: &mut Leaves) {
                let $it = self;
                $show
            }
        }
    )*};
}

macro_rules! integers {
    ($($ty:ty)*) => {
        probes! {$([] $ty: |dice| dice.integer(<$ty>::BITS, <$ty>::MIN != 0) as $ty, |it, out| out.atom(it);)*}
    };
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128);

fn each<'a, T: Probe + 'a>(values: impl IntoIterator<Item = &'a T>, out: &mut Leaves) {
    values.into_iter().for_each(|value| value.show(out));
}

probes! {
    [] bool: |dice| dice.random.bool(), |it, out| out.atom(it);
    [] f32: |dice| [0.0, 1.5, -0.3, 700.25][dice.below(4)], |it, out| out.atom(it);
    [] f64: |dice| [0.0, 1.5, -0.3, 16_777_217.0][dice.below(4)], |it, out| out.atom(it);
    [] char: |dice| ['a', 'z', 'é', '😀'][dice.below(4)], |it, out| it.to_string().show(out);
    [] String: |dice| ["", "a", "hi", "né"][dice.below(4)].into(),
        |it, out| out.atom(&format_args!("'{}", super::hex(it.as_bytes())));
    [] NonZeroU16: |dice| Self::new(u16::make(dice)).unwrap_or(Self::MIN), |it, out| out.atom(it);
    [] Duration: |dice| Self::new(u64::make(dice), dice.random.u32(..1_000_000_000)),
        |it, out| (it.as_secs(), it.subsec_nanos()).show(out);
    [] Ipv4Addr: |dice| <[u8; 4]>::make(dice).into(),
        |it, out| {
            it.octets().show(out);
            // bitcode's derive sends the four as one number.
            out.text += &format!("~{} ", it.to_bits());
        };
    [T: Probe] Box<T>: |dice| Self::new(T::make(dice)), |it, out| T::show(it, out);
    [T: Probe] Option<T>: |dice| (dice.length() > 0).then(|| T::make(dice)),
        |it, out| match it {
            Some(value) => {
                // No leaf, so only a comparison of whole texts tells `Some(None)` from `None`.
                out.text += "Some ";
                value.show(out);
            }
            None => out.atom(&"None"),
        };
    [T: Probe, E: Probe] Result<T, E>:
        |dice| if dice.random.bool() { Ok(T::make(dice)) } else { Err(E::make(dice)) },
        |it, out| {
            out.atom(&if it.is_ok() { "Ok" } else { "Err" });
            each(it, out);
            each(it.as_ref().err(), out);
        };
    [T: Probe] Vec<T>: |dice| dice.several::<T, _>(), |it, out| each(it, out);
    [T: Probe] VecDeque<T>: |dice| dice.several::<T, _>(), |it, out| each(it, out);
    [T: Probe + Ord] BTreeSet<T>: |dice| dice.several::<T, _>(), |it, out| each(it, out);
    [K: Probe + Ord, V: Probe] BTreeMap<K, V>: |dice| dice.several::<(K, V), _>(),
        |it, out| it.iter().for_each(|(key, value)| {
            key.show(out);
            value.show(out);
        });
    [T: Probe, const N: usize] [T; N]: |dice| std::array::from_fn(|_| T::make(dice)),
        |it, out| each(it, out);
    [A: Probe, B: Probe] (A, B): |dice| (A::make(dice), B::make(dice)),
        |(first, second), out| {
            first.show(out);
            second.show(out);
        };
}

impl Probe for () {
    fn make(_: &mut Dice) {}

    fn show(&self, _: &mut Leaves) {}
}
