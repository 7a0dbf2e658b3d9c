//! Tests of counter-examples, decoding and sizes, on formats scanned from source.

mod conformance;
mod decoding;
mod examples;
mod sizes;

use std::collections::BTreeMap;

use netfmt_compat::{Additions, Change, Verdict};
use netfmt_scan::{Cache, Request};
use netfmt_schema::{Codec, History, Schema, Type};

const MANIFEST: &str = r#"
[package]
name = "proto"
version = "0.1.0"
edition = "2021"

[dependencies]
bitcode = "0.6"
bitflags = "2"
borsh = "1"
netfmt = "0.1"
other = "1"
serde = "1"
serde_bytes = "0.11"
serde_repr = "0.1"
"#;

/// The format of a crate whose root is `Message`.
fn scan_files(codec: Codec, mut files: BTreeMap<String, String>) -> Schema {
    let mut request = Request::new(codec);
    request.roots.extend((codec != Codec::Wire).then(|| "proto::Message".into()));
    files.insert("Cargo.toml".into(), MANIFEST.into());
    netfmt_scan::scan(&files, &request, &Cache::default()).expect("the sources scan").schema
}

fn breaks(old: &Schema, new: &Schema) -> Vec<Change> {
    let mut changes = netfmt_compat::compare(old, &History::new(), new, Additions::All).changes;
    changes.retain(|change| change.verdict >= Verdict::Review);
    changes
}

/// The format of `source`, in which `#[sent]` stands for the codec's derives.
fn scan(codec: Codec, source: &str) -> Schema {
    let derives = match codec {
        Codec::Wire => "#[derive(netfmt::Wire)]",
        Codec::Borsh => "#[derive(borsh::BorshSerialize, borsh::BorshDeserialize)]",
        _ => "#[derive(serde::Serialize, serde::Deserialize)]",
    };
    scan_files(codec, [("src/lib.rs".into(), source.replace("#[sent]", derives))].into())
}

fn message() -> Type {
    Type::Named("Message".into())
}

/// Every codec, and bitcode once more with its own derive.
fn in_every_codec(source: &str) -> Vec<Schema> {
    let own = source.replace("#[sent]", "#[derive(bitcode::Encode, bitcode::Decode)]");
    let mut schemas = Vec::from(Codec::ALL.map(|codec| scan(codec, source)));
    schemas.push(scan(Codec::Bitcode, &own));
    schemas
}
