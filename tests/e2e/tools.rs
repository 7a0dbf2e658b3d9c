//! `decode`, `docs`, `explain` and `completions`.

use serde_json::json;

use crate::project::{NETFMT, Project, Run};

#[test]
fn decode_reads_hex_or_standard_input_at_any_revision() {
    let project = Project::wire("");
    project.commit("first");
    let unit = json!({ "id": 7, "health": 100 });
    assert_eq!(
        project.expect("decode proto::Message 0x01020764", 0).json(),
        json!({ "Unit": unit })
    );
    for input in [&b"\x07\x64"[..], b"07 64\n"] {
        let file = std::fs::File::open(project.write("input", input).folder.join("input")).unwrap();
        assert_eq!(
            Run::from(
                project.command(NETFMT).args(["decode", "Unit"]).stdin(file).output().unwrap()
            )
            .json(),
            unit
        );
    }
    project.add_field("skin").expect("decode Unit 0764", 2).says("health").says("2");
    assert_eq!(project.expect("decode Unit 0764 --at HEAD", 0).json(), unit);
    project.expect("decode Unti 00", 2).says("did you mean `Unit`?");
    project.expect("decode Unit 0g", 2).says("not a hex digit");
}

#[test]
fn a_counter_examples_bytes_decode_as_it_says() {
    let project = Project::serde("postcard", "", "@ struct Message { x: u8, y: u8 }");
    project.land("first");
    let example = &project
        .edit(crate::project::LIB, "x: u8, y: u8", "y: u8, x: u8")
        .report("check", 1)["changes"][0]["example"];
    let [old, new] = ["--at HEAD", ""].map(|at| {
        project
            .expect(&format!("decode Message {} {at}", example["bytes"].as_str().unwrap()), 0)
            .json()
    });
    let (sent, read) = if example["sender"] == "old" { (old, new) } else { (new, old) };
    assert_ne!(sent, read);
    assert_eq!((&sent, &read), (&example["value"], &example["read_as"]));
}

#[test]
fn docs_give_kinds_fields_comments_and_sizes() {
    insta::assert_snapshot!("docs", Project::wire("").expect("docs", 0).out);
}

#[test]
fn every_listed_rule_is_explained() {
    let project = Project::empty();
    let list = project.expect("explain", 0).says("field-inserted").out;
    for line in list.lines().filter(|line| line.starts_with("  ")) {
        let id = line.split_whitespace().next().unwrap();
        assert!(project.expect(&format!("explain {id}"), 0).out.starts_with(id));
    }
    project.expect("explain field-insertd", 2).says("did you mean `field-inserted`?");
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Project::empty().expect(&format!("completions {shell}"), 0).says("audit");
    }
}
