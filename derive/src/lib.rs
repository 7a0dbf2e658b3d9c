//! The macros of the netfmt crate. Use them through that crate.
