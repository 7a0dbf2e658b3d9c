//! A type's `#[wire(..)]` attributes, once they are known to be valid.

use syn::{Expr, Path};

/// A struct or enum that derives `Wire`.
#[derive(Clone)]
pub struct Container<'a> {
    /// No version bump may change its bytes.
    pub frozen: bool,
    pub body: Body<'a>,
}

/// What a type sends. Members are in source order.
#[derive(Clone)]
pub enum Body<'a> {
    Struct(Vec<Field<'a>>),
    /// An enum tagged by position.
    Enum(Vec<Variant<'a>>),
    /// An enum framed by kind and length.
    Messages {
        retired: Vec<u32>,
        variants: Vec<Variant<'a>>,
    },
    /// A struct of bools sent as `width` bits. Skipped fields are not among `flags`.
    Flags {
        width: u32,
        retired: Vec<u32>,
        flags: Vec<Flag<'a>>,
    },
}

#[derive(Clone)]
pub struct Variant<'a> {
    pub syntax: &'a syn::Variant,
    /// The position in a plain enum, or the kind of a message.
    pub number: u32,
    pub fields: Vec<Field<'a>>,
}

#[derive(Clone)]
pub struct Flag<'a> {
    pub syntax: &'a syn::Field,
    pub bit: u32,
}

#[derive(Clone)]
pub struct Field<'a> {
    pub syntax: &'a syn::Field,
    pub coding: Coding,
}

/// How a field is sent.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "nearly every field is the large variant")]
pub enum Coding {
    /// Not sent; the receiver takes the default.
    Skip,
    /// By the `encode` and `decode` functions of this module.
    With(Path),
    /// By the field's type. `max` limits the first length inside it.
    Packed { scalar: Scalar, max: Option<Expr> },
}

/// How the numbers inside a field are sent.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "matched by value; few exist at a time")]
pub enum Scalar {
    Plain,
    Bits(Expr),
    Varint,
    Range { start: Expr, end: Expr, bits: Expr },
}
