//! Internal to netfmt: compares two wire formats and applies the version policy.
