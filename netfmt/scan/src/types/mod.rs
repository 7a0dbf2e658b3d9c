//! Rust's types and constants with every name resolved, before any codec has a say.

mod associated;
mod builtin_values;
mod eval;
mod resolve;
mod ty;
mod value;

pub(crate) use associated::Impl;
pub(crate) use eval::{Constants, Named, Stuck};
pub(crate) use resolve::{Scope, segments};
pub(crate) use ty::{ForeignTy, Ty, Unresolved};
pub(crate) use value::Value;
