//! A resolved type.

use std::rc::Rc;

use netfmt_schema::Scalar;

use super::Value;
use crate::Error;
use crate::names::DeclId;
use crate::text::Span;

/// A type or a const argument. References and lifetimes are left out, as no codec sends them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ty {
    /// A struct, enum, union or trait of the project, with an argument for each parameter.
    Own(DeclId, Vec<Ty>),
    /// Another crate's type or trait, or a primitive.
    Foreign(Rc<ForeignTy>, Vec<Ty>),
    Tuple(Vec<Ty>),
    /// The element and the length.
    Array(Box<[Ty; 2]>),
    Slice(Box<Ty>),
    Dyn(Box<Ty>),
    Const(Value),
    /// A const argument that cannot be evaluated, by where it is written.
    Expr(DeclId, Span),
    /// A generic parameter that stands for nothing in particular, by position.
    Param(usize),
    /// An argument that has no effect on the bytes.
    Erased,
    /// One type for each build condition.
    Either(Vec<(String, Ty)>),
    /// It cannot be found or cannot be sent, which is an error only if it is sent.
    Unresolved(Rc<Unresolved>),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct ForeignTy {
    pub(crate) path: Vec<String>,
    pub(crate) series: String,
    /// netfmt's own description of it.
    pub(crate) known: Option<DeclId>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Unresolved {
    /// As the config would name it.
    pub(crate) path: String,
    pub(crate) error: Error,
}

impl ForeignTy {
    pub(crate) fn name(&self) -> &str {
        self.path.last().map_or("", |name| name)
    }
}

impl Ty {
    /// The types and arguments directly inside it.
    pub(crate) fn parts(&self) -> Box<dyn Iterator<Item = &Ty> + '_> {
        match self {
            Self::Own(_, parts) | Self::Foreign(_, parts) | Self::Tuple(parts) => {
                Box::new(parts.iter())
            }
            Self::Array(parts) => Box::new(parts.iter()),
            Self::Slice(inner) | Self::Dyn(inner) => Box::new(std::iter::once(&**inner)),
            Self::Either(choices) => Box::new(choices.iter().map(|(_, ty)| ty)),
            _ => Box::new(std::iter::empty()),
        }
    }

    /// Whether it, or anything inside it, passes `test`.
    pub(crate) fn any(&self, test: &mut impl FnMut(&Ty) -> bool) -> bool {
        test(self) || self.parts().any(|part| part.any(test))
    }

    /// How deep it nests, and how many parts it has.
    pub(crate) fn measure(&self) -> (usize, usize) {
        self.parts()
            .map(Self::measure)
            .fold((1, 1), |(depth, count), part| (depth.max(part.0 + 1), count + part.1))
    }

    pub(crate) fn foreign_name(&self) -> Option<&str> {
        match self {
            Self::Foreign(foreign, _) => Some(foreign.name()),
            _ => None,
        }
    }

    /// The primitive that it is, if it is one.
    pub(crate) fn scalar(&self) -> Option<Scalar> {
        match self {
            Self::Foreign(foreign, _) if foreign.path[0] == "std" => scalar_named(foreign.name()),
            _ => None,
        }
    }
}

pub(super) fn scalar_named(name: &str) -> Option<Scalar> {
    match name {
        "usize" => Some(Scalar::U64),
        "isize" => Some(Scalar::I64),
        "str" => Some(Scalar::String),
        "string" | "bytes" => None,
        _ => Scalar::from_name(name),
    }
}
