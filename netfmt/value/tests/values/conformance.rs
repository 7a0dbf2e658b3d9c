//! How many of the breaking conformance cases get an example.

use std::collections::BTreeMap;
use std::path::Path;

use netfmt_schema::Codec;
use netfmt_value::example;

use crate::{breaks, scan_files};

/// The files of one side of a case.
fn files(case: &str, side: &str) -> BTreeMap<String, String> {
    let sections = case.split("\n--- ").skip(1).filter_map(|section| section.split_once('\n'));
    let own = sections.filter_map(|(name, text)| {
        let (owner, path) = name.split_once('/')?;
        [side, "both"].contains(&owner).then(|| (path.to_owned(), text.to_owned()))
    });
    own.collect()
}

#[test]
fn nine_in_ten_breaking_cases_get_an_example() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/conformance");
    let folders = ["serde", "wire"].map(|name| std::fs::read_dir(cases.join(name)).unwrap());
    let (mut total, mut missed) = (0, Vec::new());
    for path in folders.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        let case = std::fs::read_to_string(&path).unwrap();
        let codecs = case.lines().filter_map(|line| line.strip_prefix("expect breaking:"));
        for codec in codecs.flat_map(str::split_whitespace).filter_map(Codec::from_name) {
            let [old, new] = ["old", "new"].map(|side| scan_files(codec, files(&case, side)));
            let results: Vec<_> =
                breaks(&old, &new).iter().map(|it| example(&old, &new, it)).collect();
            let name = format!("{} [{codec}]", path.file_stem().unwrap().display());
            for found in results.iter().flatten() {
                let outcome = found.shown_read_as.as_ref().or(found.error.as_ref()).unwrap();
                println!("{name}: {} => {outcome}", found.shown_value);
            }
            total += 1;
            missed
                .extend(results.iter().all(Result::is_err).then(|| format!("{name}: {results:?}")));
        }
    }
    println!("{} of {total} have an example; not these: {missed:#?}", total - missed.len());
    assert!(total > 0 && missed.len() * 10 <= total);
}
