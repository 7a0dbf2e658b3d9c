//! Internal to netfmt: reads a wire format from Rust sources.
