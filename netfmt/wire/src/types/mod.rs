//! The encodings of the standard library's types.

pub(crate) mod array;
#[cfg(feature = "alloc")]
mod collection;
mod compound;
mod integer;
mod net;
#[cfg(feature = "alloc")]
mod pointer;
mod scalar;
#[cfg(feature = "alloc")]
pub(crate) mod sequence;
