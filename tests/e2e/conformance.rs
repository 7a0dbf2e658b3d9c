//! The cases in tests/conformance, whose README gives their format.

use std::path::Path;

use crate::project::{LIB, MANIFEST, Project, repository};

const DEPENDENCIES: &str = "[dependencies]\nbitflags = \"2\"\nborsh = \"1\"\nnetfmt = \"0.1\"\nserde = \"1\"\nserde_bytes = \"0.11\"\nserde_repr = \"0.1\"\n";

fn lay_out(project: &Project, case: &str, side: &str, version: u32) {
    if project.folder.join("src").exists() {
        std::fs::remove_dir_all(project.folder.join("src")).unwrap();
    }
    for (name, text) in case.split("\n--- ").skip(1).filter_map(|section| section.split_once('\n'))
    {
        if let Some((_, path)) =
            name.split_once('/').filter(|(owner, _)| [side, "both"].contains(owner))
        {
            project.write(path, text);
        }
    }
    project.write(LIB, format!("{}\npub const VERSION: u32 = {version};\n", project.read(LIB)));
}

/// The verdict on a case, after checking that `check` and `record` act on it.
fn verdict(case: &str, codec: &str) -> String {
    let project = Project::empty();
    let roots = if codec == "wire" { "" } else { "roots = [\"proto::Message\"]" };
    let config = format!(
        "[protocol.proto]\ncodec = \"{codec}\"\nversion = \"proto::VERSION\"\nallow-additions = \"all\"\n{roots}\n"
    );
    project.write("Cargo.toml", format!("{MANIFEST}{DEPENDENCIES}")).write("netfmt.toml", config);
    lay_out(&project, case, "old", 1);
    project.expect("record", 0);
    lay_out(&project, case, "new", 1);
    let check = project.run("check --format json");
    let verdict = check.json()["protocols"][0]["verdict"].as_str().unwrap().to_owned();
    check.exits((verdict != "unchanged").into());
    if matches!(&*verdict, "breaking" | "review") {
        project.expect("record", 1);
        lay_out(&project, case, "new", 2);
    }
    project.expect("record", 0);
    project.expect("check", 0);
    verdict
}

fn judge_folder(name: &str) {
    let folder = repository().join("tests/conformance").join(name);
    let (mut count, mut wrong) = (0, Vec::new());
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let case = std::fs::read_to_string(&path).unwrap();
        for (word, codecs) in
            case.lines().filter_map(|line| line.strip_prefix("expect ")?.split_once(':'))
        {
            let right: &[&str] = match word {
                "flagged" => &["review", "breaking"],
                "added" => &["compatible"],
                "safe" => &["unchanged", "compatible"],
                _ => &[word],
            };
            for codec in codecs.split_whitespace() {
                let found = verdict(&case, codec);
                count += 1;
                wrong.extend((!right.contains(&&*found)).then(|| {
                    format!("{:?} [{codec}]: {found}, not {word}", Path::file_stem(&path))
                }));
            }
        }
    }
    assert!(count > 0 && wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn serde_and_borsh_cases_get_their_verdicts() {
    judge_folder("serde");
}

#[test]
fn wire_cases_get_their_verdicts() {
    judge_folder("wire");
}

#[test]
fn cases_that_the_differential_test_found_get_their_verdicts() {
    judge_folder("found");
}
