//! A short run of the differential test.

use std::path::Path;

use netfmt_differential::{Tally, run};

#[test]
fn netfmt_agrees_with_the_real_derives_and_codecs() {
    let mut tally = Tally::default();
    run(0..12, &Path::new(env!("CARGO_TARGET_TMPDIR")).join("differential"), &mut tally).unwrap();
    assert!(tally.faults.is_empty(), "{}\n\n{tally}", tally.faults.join("\n\n"));
    assert_eq!(tally.checks.len(), 14, "each codec is used, with each of its derives:\n{tally}");
    assert!(tally.breaking > 100 && tally.harmless > 100, "{tally}");
}
