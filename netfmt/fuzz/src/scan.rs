//! The scanner: any sources give an error, or a schema that records and compares with itself.
//!
//! An input is a codec's name on the first line, and then the files of a conformance case.

use std::collections::BTreeMap;

use netfmt_compat::{Additions, Rule, compare, hazards};
use netfmt_scan::{Cache, Request};
use netfmt_schema::{Codec, History, Schema};

use crate::record::{assert_reads_back, first_record, walked};

const MANIFEST: &str = r#"
[package]
name = "proto"
version = "0.1.0"
edition = "2021"

[dependencies]
bitflags = "2"
borsh = "1"
netfmt = "0.1"
serde = "1"
serde_bytes = "0.11"
serde_repr = "0.1"
"#;

pub(crate) fn check(input: &[u8]) -> bool {
    let schemas = schemas(&String::from_utf8_lossy(input));
    let changes = |old, new: &_| compare(old, &History::default(), new, Additions::All).changes;
    for schema in schemas.iter().flatten() {
        assert_reads_back(&first_record(schema));
        hazards(schema);
        assert!(changes(schema, schema).is_empty());
        let mut changes = changes(schema, &walked(schema));
        changes.retain(|change| change.rule != Rule::Respelled);
        assert!(changes.is_empty(), "a schema differs from itself: {changes:#?}\n{schema}");
    }
    if let [Some(old), Some(new)] = &schemas {
        changes(old, new);
        changes(new, old);
    }
    schemas.iter().all(Option::is_some)
}

/// The old side's schema and the new side's, where they can be read.
pub(crate) fn schemas(input: &str) -> [Option<Schema>; 2] {
    let codec = input.lines().next().and_then(Codec::from_name).unwrap_or(Codec::Wire);
    let mut request = Request::new(codec);
    if codec != Codec::Wire {
        request.roots.push("proto::Message".into());
    }
    let scan = |tree| Some(netfmt_scan::scan(tree, &request, &Cache::default()).ok()?.schema);
    let [old, new] = ["old", "new"].map(|side| tree(input, side));
    let first = scan(&old);
    let second = if old == new { first.clone() } else { scan(&new) };
    [first, second]
}

/// The files that follow each `--- SIDE/PATH` and `--- both/PATH`.
fn tree(input: &str, side: &str) -> BTreeMap<String, String> {
    let files = input.split("\n--- ").skip(1).filter_map(|section| {
        let (heading, text) = section.split_once('\n')?;
        let (owner, path) = heading.split_once('/')?;
        (owner == side || owner == "both").then_some((path, text))
    });
    let files = [("Cargo.toml", MANIFEST)].into_iter().chain(files);
    files.map(|(path, text)| (path.to_owned(), text.to_owned())).collect()
}

/// The files in `seeds`, and each conformance case under one codec of each of its verdicts.
pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = crate::files("seeds", "scan-");
    let folders = ["../../tests/conformance/serde", "../../tests/conformance/wire"];
    for (index, case) in folders.iter().flat_map(|folder| crate::files(folder, "")).enumerate() {
        let case = String::from_utf8_lossy(&case);
        let case = case.split_once("\n--- proof").map_or(&*case, |(files, _)| files);
        let Some(start) = case.find("\n--- ") else { continue };
        for line in case[..start].lines().filter(|line| line.starts_with("expect ")) {
            let codecs: Vec<_> = line.split_whitespace().skip(2).collect();
            seeds.push(format!("{}{}\n", codecs[index % codecs.len()], &case[start..]).into());
        }
    }
    seeds
}
