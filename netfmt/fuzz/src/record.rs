//! The record reader: what parses must print and parse again the same, and be safe to compare.

use netfmt_compat::{Additions, compare, hazards};
use netfmt_schema::{Record, Schema, Version, conflict_sides};

pub(crate) fn check(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    if let Ok(record) = Record::parse(&text) {
        assert_reads_back(&record);
    }

    let [Ok(ours), Ok(theirs)] =
        conflict_sides(&text).map(|side| Record::parse_conflict_side(&side))
    else {
        return false;
    };
    for (old, new) in [(&ours, &theirs), (&theirs, &ours)] {
        // Printing renews the hashes, which lets an altered definition past their check.
        if let Ok(record) = Record::parse(&old.to_string()) {
            assert_reads_back(&record);
            hazards(&record.schema);
        }
        compare(&old.schema, &old.history, &walked(&new.schema), Additions::Ignored);
    }
    true
}

pub(crate) fn assert_reads_back(record: &Record) {
    let text = record.to_string();
    match Record::parse(&text) {
        Ok(again) => assert_eq!(again.to_string(), text),
        Err(error) => panic!("line {}: {error}\n{text}", error.line()),
    }
}

/// The same format with another text, since `compare` does not walk two schemas that print alike.
pub(crate) fn walked(schema: &Schema) -> Schema {
    let mut schema = schema.clone();
    schema.selectors.insert("a selector that brings in no root".into());
    schema
}

pub(crate) fn first_record(schema: &Schema) -> Record {
    Record::new("fuzzed", Version::Number(1), schema.clone())
}

/// The records of the scanner's seeds: each alone, and each pair as a merge conflict.
pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = crate::files("seeds", "record-");
    for seed in crate::scan::seeds() {
        if let [Some(old), Some(new)] = crate::scan::schemas(&String::from_utf8_lossy(&seed)) {
            let [old, new] = [old, new].map(|schema| first_record(&schema));
            seeds.push(format!("<<<<<<< ours\n{old}=======\n{new}>>>>>>> theirs\n").into());
            seeds.push(new.to_string().into());
        }
    }
    seeds
}
