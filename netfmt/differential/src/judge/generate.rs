//! Draws a family: a random program, and versions of it that are each an edit away.

use fastrand::Rng;
use netfmt_schema::Codec;

use super::model::{
    Attr, Body, DEQUE, Def, Derive, Field, Fields, MAP, Program, SET, Tagging, Ty, Variant,
};

/// Every two versions make a pair, so each is compiled once for nine pairs.
const VERSIONS: usize = 10;
/// The definitions of a program before any edit.
pub(super) const DEFS: usize = 3;

pub(super) const INTEGERS: [&str; 11] =
    ["u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64", "usize", "u128", "i128"];
pub(super) const CONTAINER_ATTRS: [&str; 5] = [
    "deny_unknown_fields",
    "rename_all = \"camelCase\"",
    "rename_all = \"SCREAMING_SNAKE_CASE\"",
    "rename_all = \"kebab-case\"",
    "transparent",
];

pub(super) struct Family {
    pub(super) seed: u64,
    pub(super) codecs: Vec<Codec>,
    /// Each with the edit that made it.
    pub(super) versions: Vec<(Program, &'static str)>,
}

pub(super) fn family(seed: u64) -> Family {
    use Codec::*;
    // Any twelve seeds in a row cover every codec with each of its derives.
    let (derive, codecs) = match seed % 12 {
        0 => (Derive::SerdeFlat, vec![BincodeFixint, Postcard]),
        1 => (Derive::SerdeKeyed, vec![Json, Msgpack]),
        2 | 8 => (Derive::Wire, vec![Wire]),
        3 => (Derive::SerdeFlat, vec![BincodeVarint, Bitcode]),
        4 => (Derive::SerdeKeyed, vec![MsgpackNamed, Cbor]),
        5 => (Derive::Borsh, vec![Borsh]),
        6 => (Derive::SerdeFlat, vec![Bcs, Bitcode]),
        7 => (Derive::Bincode, vec![BincodeFixint, BincodeVarint]),
        9 => (Derive::SerdeKeyed, vec![Json]),
        _ => (Derive::Bitcode, vec![Bitcode]),
    };
    let mut generator = Generator { random: Rng::with_seed(seed), derive, numbers: 0 };
    let base = generator.program();
    let mut versions = vec![(base.clone(), "none")];
    while versions.len() < VERSIONS {
        let mut program = base.clone();
        versions.extend(generator.edit(&mut program).map(|edit| (program, edit)));
    }
    Family { seed, codecs, versions }
}

pub(super) struct Generator {
    pub(super) random: Rng,
    pub(super) derive: Derive,
    numbers: u32,
}

impl Generator {
    pub(super) fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    pub(super) fn number(&mut self) -> u32 {
        self.numbers += 1;
        self.numbers
    }

    fn program(&mut self) -> Program {
        loop {
            let defs = (0..DEFS).map(|at| self.def(at)).collect();
            let program = Program { derive: self.derive, defs };
            if program.reached().len() == DEFS {
                return program;
            }
        }
    }

    fn def(&mut self, at: usize) -> Def {
        let name = if at == 0 { "Message".to_owned() } else { format!("Type{at}") };
        let body = if self.one_in(2) {
            let count = self.random.usize(usize::from(at + 1 < DEFS)..5);
            Body::Struct(self.fields(at, count))
        } else {
            let (tagging, is_bare) = (self.tagging(), at + 1 == DEFS && self.one_in(2));
            // bitcode packs tags by how many variants there are.
            let count = match is_bare && self.derive == Derive::Bitcode {
                true => self.pick(&[1, 2, 3, 4, 5, 6, 7, 15, 16, 17]),
                false => self.random.u32(1..5),
            };
            let variant = |value| self.variant(at, value, is_bare);
            Body::Enum(tagging, (0..count).map(variant).collect())
        };
        Def { name, body, attr: self.one_in(4).then(|| self.pick(&CONTAINER_ATTRS)) }
    }

    pub(super) fn tagging(&mut self) -> Tagging {
        use Tagging::{Adjacent, Flags, Internal, Plain, Untagged, Valued};
        self.pick(&[Plain, Plain, Valued, Valued, Internal, Adjacent, Untagged, Flags])
    }

    pub(super) fn variant(&mut self, at: usize, value: u32, is_bare: bool) -> Variant {
        let (number, count) = (self.number(), if is_bare { 0 } else { self.random.usize(..3) });
        let mut fields = self.fields(at, count);
        fields.is_named &= count > 0;
        Variant { number, name: format!("V{number}Old"), value, fields, attr: None }
    }

    fn fields(&mut self, at: usize, count: usize) -> Fields {
        Fields { is_named: !self.one_in(3), list: (0..count).map(|_| self.field(at)).collect() }
    }

    pub(super) fn field(&mut self, at: usize) -> Field {
        let (number, ty) = (self.number(), self.ty(at, 2));
        let attr =
            self.one_in(if self.derive == Derive::Wire { 2 } else { 3 }).then(|| self.attr());
        Field { number, name: format!("f{number}_old"), ty, attr }
    }

    pub(super) fn attr(&mut self) -> Attr {
        use Attr::{Alias, Bits, Bytes, Default, Flatten, KeepKey, Max, Omit, Range, Skip, Varint};
        match self.derive {
            Derive::Wire => self.pick(&[
                Skip,
                Bits(3),
                Bits(8),
                Bits(16),
                Varint,
                Range(9),
                Range(4),
                Max(7),
                Max(8),
            ]),
            Derive::SerdeKeyed => self.pick(&[Skip, Default, Omit, KeepKey, Alias, Flatten, Bytes]),
            _ => self.pick(&[Skip, Default, KeepKey, Bytes]),
        }
    }

    pub(super) fn plain(&mut self) -> Ty {
        const OTHERS: [&str; 11] = [
            "bool",
            "bool",
            "String",
            "String",
            "f32",
            "f64",
            "()",
            "std::num::NonZeroU16",
            "std::net::Ipv4Addr",
            "char",
            "std::time::Duration",
        ];
        let others = if self.derive == Derive::Borsh { &OTHERS[..9] } else { &OTHERS };
        Ty::Plain(match self.random.u32(..10) {
            0 => self.pick(&INTEGERS),
            1..6 => self.pick(&INTEGERS[..8]),
            _ => self.pick(others),
        })
    }

    /// A type for a field of definition `at`, which may name only later ones.
    pub(super) fn ty(&mut self, at: usize, depth: u32) -> Ty {
        let key = Ty::Plain(self.pick(&["u8", "i32", "String"]));
        match self.random.u32(..if depth == 0 { 12 } else { 22 }) {
            0..4 if at + 1 < DEFS => {
                Ty::Def(self.random.usize(at + 1..DEFS), self.pick(&INTEGERS[..3]))
            }
            4 if (1..DEFS).contains(&at) => Ty::Param,
            12 | 13 => Ty::Of("Option", vec![self.ty(at, depth - 1)]),
            14 | 15 => Ty::Of("Vec", vec![self.ty(at, depth - 1)]),
            16 => Ty::Array(self.ty(at, depth - 1).into(), self.pick(&[1, 2, 2, 3, 6])),
            17 => Ty::Pair([self.ty(at, 0), self.ty(at, depth - 1)].into()),
            18 => Ty::Of(MAP, vec![key, self.ty(at, 0)]),
            19 => Ty::Of(self.pick(&[SET, DEQUE]), vec![key]),
            20 if self.one_in(2) => Ty::Of("Result", vec![self.ty(at, 0), self.plain()]),
            20 => Ty::Of("Vec", vec![Ty::Plain("u8")]),
            // bitcode's derive has no recursive types.
            21 if at == 0 && self.derive != Derive::Bitcode => {
                Ty::Of("Vec", vec![Ty::Def(0, "u8")])
            }
            _ => self.plain(),
        }
    }
}
