//! What a value is sent as.

use std::sync::Arc;

/// An item's name in its schema: short, and qualified only on a clash.
pub type Name = Arc<str>;

/// A value with no parts. `usize` and `isize` are the 64-bit integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    U8,
    U16,
    U32,
    U64,
    U128,
    I8,
    I16,
    I32,
    I64,
    I128,
    F32,
    F64,
    Char,
    String,
    Bytes,
}

impl Scalar {
    const NAMES: [(Self, &'static str); 16] = [
        (Self::Bool, "bool"),
        (Self::U8, "u8"),
        (Self::U16, "u16"),
        (Self::U32, "u32"),
        (Self::U64, "u64"),
        (Self::U128, "u128"),
        (Self::I8, "i8"),
        (Self::I16, "i16"),
        (Self::I32, "i32"),
        (Self::I64, "i64"),
        (Self::I128, "i128"),
        (Self::F32, "f32"),
        (Self::F64, "f64"),
        (Self::Char, "char"),
        (Self::String, "string"),
        (Self::Bytes, "bytes"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(_, known)| *known == name).map(|(scalar, _)| *scalar)
    }

    /// An integer's width in bits.
    pub fn bits(self) -> Option<u32> {
        match self {
            Self::U8 | Self::I8 => Some(8),
            Self::U16 | Self::I16 => Some(16),
            Self::U32 | Self::I32 => Some(32),
            Self::U64 | Self::I64 => Some(64),
            Self::U128 | Self::I128 => Some(128),
            _ => None,
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64 | Self::I128)
    }
}

/// A `wire` attribute that changes how a number is sent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Packing {
    Bits(u32),
    Varint,
    /// The ends are the shortest decimals that give the floats back.
    Range {
        start: String,
        end: String,
        bits: u32,
    },
}

/// A value as its codec sends it: aliases, pointers and constants are resolved.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Unit,
    Scalar(Scalar),
    Packed(Scalar, Packing),
    Option(Box<Type>),
    /// A length, then the elements.
    Seq(Box<Type>),
    Map(Box<Type>, Box<Type>),
    /// A string, sequence or map whose length `#[wire(max)]` bounds.
    Bounded(u64, Box<Type>),
    Array(Box<Type>, u64),
    Tuple(Vec<Type>),
    Named(Name),
    /// Sent as the inner type, but only in the named form: "nonzero", "set", "uuid".
    Only(String, Box<Type>),
    /// Known by path alone: another crate's type, with that crate's series.
    Foreign {
        path: String,
        series: String,
        args: Vec<Type>,
    },
    /// Known by name alone, because the config says so.
    Opaque(String),
    /// Written by hand: the code, and the types that it is given.
    Coded {
        code: Vec<Name>,
        over: Vec<Type>,
    },
    /// Sent as `ty`, after a conversion written by hand.
    Via {
        code: Vec<Name>,
        ty: Box<Type>,
    },
    /// Written as one type and read as another.
    Split {
        write: Box<Type>,
        read: Box<Type>,
    },
    /// One type for each build condition.
    Either(Vec<(String, Type)>),
}

impl Type {
    /// The types written directly inside it.
    pub fn parts(&self) -> impl Iterator<Item = &Type> {
        type Parts<'a> = ([Option<&'a Type>; 2], &'a [Type], &'a [(String, Type)]);
        let (boxed, listed, chosen): Parts<'_> = match self {
            Self::Unit | Self::Scalar(_) | Self::Packed(..) | Self::Named(_) | Self::Opaque(_) => {
                Default::default()
            }
            Self::Option(ty)
            | Self::Seq(ty)
            | Self::Bounded(_, ty)
            | Self::Array(ty, _)
            | Self::Only(_, ty)
            | Self::Via { ty, .. } => ([Some(ty), None], &[], &[]),
            Self::Map(first, second) | Self::Split { write: first, read: second } => {
                ([Some(first), Some(second)], &[], &[])
            }
            Self::Tuple(types)
            | Self::Foreign { args: types, .. }
            | Self::Coded { over: types, .. } => ([None; 2], types, &[]),
            Self::Either(choices) => ([None; 2], &[], choices),
        };
        boxed.into_iter().flatten().chain(listed).chain(chosen.iter().map(|(_, ty)| ty))
    }

    /// Calls `visit` on this type and on every type written inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Type)) {
        visit(self);
        self.parts().for_each(|part| part.walk(visit));
    }

    /// Calls `visit` on the name of every item that this type refers to.
    pub fn names<'a>(&'a self, visit: &mut impl FnMut(&'a Name)) {
        self.walk(&mut |ty| match ty {
            Self::Named(name) => visit(name),
            Self::Coded { code, .. } | Self::Via { code, .. } => code.iter().for_each(&mut *visit),
            _ => {}
        });
    }

    /// Lets `edit` change every name that [`Type::names`] visits.
    pub fn rename(&mut self, edit: &impl Fn(&mut Name)) {
        match self {
            Self::Unit | Self::Scalar(_) | Self::Packed(..) | Self::Opaque(_) => {}
            Self::Named(name) => edit(name),
            Self::Option(ty)
            | Self::Seq(ty)
            | Self::Bounded(_, ty)
            | Self::Array(ty, _)
            | Self::Only(_, ty) => ty.rename(edit),
            Self::Map(first, second) | Self::Split { write: first, read: second } => {
                first.rename(edit);
                second.rename(edit);
            }
            Self::Tuple(types) | Self::Foreign { args: types, .. } => {
                types.iter_mut().for_each(|ty| ty.rename(edit));
            }
            Self::Coded { code, over } => {
                code.iter_mut().for_each(edit);
                over.iter_mut().for_each(|ty| ty.rename(edit));
            }
            Self::Via { code, ty } => {
                code.iter_mut().for_each(edit);
                ty.rename(edit);
            }
            Self::Either(choices) => choices.iter_mut().for_each(|(_, ty)| ty.rename(edit)),
        }
    }
}
