//! Internal to netfmt: the grammar of its attributes.
