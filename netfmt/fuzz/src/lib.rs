//! What must hold for any input to the wire decoder, the record reader and the scanner.
//!
//! docs/fuzzing.md gives the commands.

mod everything;
mod mutate;
mod record;
mod scan;
mod wire;

use std::fs;
use std::path::Path;

pub use mutate::mutate;

/// One thing to fuzz.
#[derive(Clone, Copy)]
pub struct Target {
    pub name: &'static str,
    /// Panics if the input shows a fault. Returns whether the input was accepted.
    pub check: fn(&[u8]) -> bool,
    /// Inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

impl Target {
    pub const WIRE: Self = Self { name: "wire", check: wire::check, seeds: wire::seeds };
    pub const RECORD: Self = Self { name: "record", check: record::check, seeds: record::seeds };
    pub const SCAN: Self = Self { name: "scan", check: scan::check, seeds: scan::seeds };
    pub const ALL: [Self; 3] = [Self::WIRE, Self::RECORD, Self::SCAN];

    /// Inputs that have shown a fault: the files `regressions/NAME-*`.
    pub fn regressions(self) -> Vec<Vec<u8>> {
        files("regressions", &format!("{}-", self.name))
    }
}

/// The contents of the files whose names start with `prefix`, in the order of their names.
fn files(folder: &str, prefix: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let entries = fs::read_dir(&folder).unwrap_or_else(|error| panic!("{folder:?}: {error}"));
    let mut entries: Vec<_> = entries.map(|entry| entry.expect("the folder is readable")).collect();
    entries.retain(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    entries.sort_by_key(fs::DirEntry::file_name);
    entries.iter().map(|entry| fs::read(entry.path()).expect("the file is readable")).collect()
}
