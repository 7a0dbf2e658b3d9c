//! Projects written as one string.
//!
//! `//- path` starts a file; the text before the first is src/lib.rs. `«old|new»` differs between
//! the two sides, and `@` stands for the codec's derives.

use std::collections::BTreeMap;

use netfmt_compat::{Additions, Change, Verdict, compare};
use netfmt_scan::{Cache, Error, Request, scan};
use netfmt_schema::{Codec, History, Record, Schema, Version};

const MANIFEST: &str = r#"
[package]
name = "proto"
version = "0.1.0"
edition = "2021"

[dependencies]
bitflags = "2"
netfmt = "0.1"
other = "1"
serde = "1"
serde_with = "3"
"#;

pub(crate) fn tree(codec: Codec, text: &str) -> BTreeMap<String, String> {
    let derives = match codec {
        Codec::Wire => "#[derive(Wire)] ",
        Codec::Borsh => "#[derive(BorshSerialize, BorshDeserialize)] ",
        _ => "#[derive(Serialize, Deserialize)] ",
    };
    let text = format!("src/lib.rs\n{}", text.replace("@ ", derives));
    let files = text.split("//- ").filter_map(|file| file.split_once('\n'));
    let files = [("Cargo.toml", MANIFEST)].into_iter().chain(files);
    files.map(|(path, text)| (path.trim().to_owned(), text.to_owned())).collect()
}

pub(crate) fn request(codec: Codec) -> Request {
    let roots = if codec == Codec::Wire { vec![] } else { vec!["proto::Message".into()] };
    Request { roots, ..Request::new(codec) }
}

/// One side of a text: 0 is the first choice in each `«..|..»`.
pub(crate) fn side(text: &str, side: usize) -> String {
    let mut parts = text.split('«');
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| {
        let (choices, rest) = part.split_once('»').unwrap();
        let mark = if choices.contains('¦') { '¦' } else { '|' };
        text + choices.split(mark).take(side + 1).last().unwrap() + rest
    })
}

pub(crate) fn try_schema(request: &Request, text: &str) -> Result<Schema, Vec<Error>> {
    scan(&tree(request.codec, text), request, &Cache::default()).map(|scanned| scanned.schema)
}

/// The schema as a record gives it back, which also shows that the record holds all of it.
pub(crate) fn recorded(schema: Schema) -> Schema {
    let text = Record::new("proto", Version::Number(1), schema).to_string();
    let record = Record::parse(&text).unwrap_or_else(|error| panic!("{error:?}\n{text}"));
    assert_eq!(record.to_string(), text);
    record.schema
}

pub(crate) fn changes_with(request: &Request, text: &str) -> Vec<Change> {
    let [old, new] = [0, 1].map(|at| {
        try_schema(request, &side(text, at)).unwrap_or_else(|errors| panic!("{errors:?}\n{text}"))
    });
    compare(&recorded(old), &History::new(), &new, Additions::All).changes
}

pub(crate) fn worst(changes: &[Change]) -> Verdict {
    changes.iter().map(|change| change.verdict).max().unwrap_or(Verdict::Unchanged)
}

/// Declares one test for each change: `name: Codec Codec => Verdict, "sources";`.
macro_rules! verdicts {
    ($($name:ident: $($($codec:ident)+ => $verdict:ident,)+ $text:literal;)*) => {$(
        #[test]
        fn $name() {
            use $crate::fixture::{changes_with, request, worst};
            $($(
                let changes = changes_with(&request(netfmt_schema::Codec::$codec), $text);
                let found: Vec<_> = changes.iter().map(|it| &it.message).collect();
                let codec = stringify!($codec);
                assert_eq!(worst(&changes), netfmt_compat::Verdict::$verdict, "{codec}: {found:#?}");
            )+)+
        }
    )*};
}
pub(crate) use verdicts;
