//! Finds changes to a Rust project's wire format that need a version bump.
