//! Internal to netfmt: a wire format as data, and its record file.
