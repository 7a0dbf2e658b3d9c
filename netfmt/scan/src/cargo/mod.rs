//! What Cargo would say about a project, from its manifests and lock files alone.

mod lock;
mod manifest;
mod packages;

pub(crate) use lock::{Lock, lock_lines};
pub(crate) use manifest::ManifestFile;
pub(crate) use packages::{Dependency, Package, Packages, Target};

/// A package's name as Rust code spells it.
pub(crate) fn crate_name(package: &str) -> String {
    package.replace('-', "_")
}
