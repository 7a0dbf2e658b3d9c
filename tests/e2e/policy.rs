//! What `check` and `record` ask of the version.

use crate::project::{LIB, MANIFEST, Project, RECORD};

#[test]
fn a_review_is_settled_by_an_acceptance_that_lasts_until_the_next_bump() {
    let project = Project::wire("");
    project
        .edit(LIB, "speed - 0.3", "-0.3 + speed")
        .expect("record", 1)
        .says("--accept fall --why");
    project.expect("record --accept fall", 2);
    project.expect("record --accept fall --why reordered", 0);
    project.add_kind("last", 7, "Bye").expect("record", 0);
    assert!(project.read(RECORD).contains("because \"reordered\""));
    project.edit(LIB, "-0.3", "-0.4").expect("record", 1);
    project.bump(1, 2).expect("record", 0);
    assert!(!project.read(RECORD).contains("reordered"));
}

#[test]
fn only_a_review_can_be_accepted() {
    let project = Project::wire("");
    project
        .expect("record --accept Unit --why typo", 2)
        .says("no change to `Unit` is under review");
    project
        .add_field("skin")
        .expect("record --accept Unit.skin --why fine", 1)
        .says("cannot be accepted");
}

#[test]
fn no_bump_changes_a_frozen_item() {
    let project = Project::wire("");
    project.edit(LIB, "version: u16", "version: u32").bump(1, 2).expect("record", 1).says("frozen");
    project.edit(LIB, "#[wire(frozen)]", "").expect("record", 1);
}

#[test]
fn taking_protection_away_is_a_review() {
    let source = "@ struct Message(Hello); @ struct Hello(u8); @ struct Other(u8);";
    let edits = [
        ("frozen = [\"proto::Hello\"]", ""),
        (", \"proto::Other\"", ""),
        ("opaque = []", "opaque = [\"proto::Other\"]"),
    ];
    for (old, new) in edits {
        let project = Project::serde("json", "frozen = [\"proto::Hello\"]\nopaque = []", source);
        project.edit("netfmt.toml", "Message\"", "Message\", \"proto::Other\"").expect("record", 0);
        let report = project.edit("netfmt.toml", old, new).report("check", 1);
        assert_eq!(
            [&report["verdict"], &report["changes"][0]["rule"]],
            ["review", "protection-removed"],
            "{old}"
        );
    }
}

#[test]
fn a_version_may_rise_alone_but_not_fall() {
    let project = Project::wire("");
    assert_eq!(project.bump(1, 3).report("check", 1)["problems"][0]["rule"], "record-outdated");
    project.expect("record", 0);
    assert_eq!(project.bump(3, 2).report("record", 1)["problems"][0]["rule"], "version-lowered");
}

#[test]
fn a_swap_made_by_two_recorded_renames_is_caught_until_a_bump_forgets() {
    let project = Project::wire("");
    project
        .edit(LIB, "pub id", "pub first")
        .edit(LIB, "pub health", "pub second")
        .expect("record", 0);
    project.edit(LIB, "pub first", "pub health").expect("record", 1).says("field-moved");
    project.bump(1, 2).expect("record", 0);
    assert!(!project.read(RECORD).contains("former"));
}

#[test]
fn a_version_may_be_a_newtype_an_associated_constant_or_a_packages_series() {
    let source = "@ struct Message(u8); struct V(u16); impl V { const NOW: V = V::new(6 + 1); const fn new(n: u16) -> V { V(n) } }";
    let project = Project::serde("postcard", "", source);
    assert_eq!(
        project.edit("netfmt.toml", "proto::VERSION", "proto::V::NOW").report("record", 0)["version_after"],
        7
    );
    project.remove(RECORD).edit("netfmt.toml", "proto::V::NOW", "cargo:proto").expect("record", 0);
    project
        .edit(LIB, "(u8)", "(u16)")
        .edit("Cargo.toml", "0.1.0", "0.1.9")
        .expect("record", 1)
        .says("to 0.2");
    assert_eq!(
        project.edit("Cargo.toml", "0.1.9", "0.10.0").report("record", 0)["version_after"],
        "0.10"
    );
}

#[test]
fn each_protocol_has_its_own_version_and_a_refusal_writes_none() {
    let second = "[protocol.save]\ncodec = \"json\"\nversion = \"proto::SAVE\"\nroots = [\"proto::save::*\"]";
    let project = Project::serde(
        "bcs",
        second,
        "@ struct Message { a: u8 } const SAVE: u8 = 4; mod save { @ struct Slot(u8); struct Plain; }",
    );
    project.expect("record", 0);
    project.edit(LIB, "Slot(u8)", "Slot(i8)").expect("check --protocol proto", 0);
    let record = project.read(RECORD);
    project.edit(LIB, "a: u8", "b: u8").expect("record", 1).says("raise SAVE to 5");
    assert_eq!(project.read(RECORD), record);
    project.expect("check --protocol other", 2).says("proto, save");
}

#[test]
fn the_config_says_how_an_unreadable_type_is_sent() {
    let project = Project::serde("postcard", "", "@ struct Message(Made, ids::Id);");
    project
        .write("Cargo.toml", format!("{MANIFEST}[dependencies]\nids = \"1\"\n"))
        .expect("record", 2)
        .says("`types`")
        .says("`opaque`");
    project.write(
        "netfmt.toml",
        project.read("netfmt.toml")
            + "opaque = [\"proto::Made\"]\ntypes = { \"ids::Id\" = \"[u8; 16]\" }\n",
    );
    project.expect("record", 0).says("1 by name alone (proto::Made)");
    project.edit(LIB, "ids::Id", "[u8; 16]").expect("check", 0);
}

#[test]
fn the_config_is_found_from_a_subfolder_or_may_lie_outside() {
    let project = Project::wire("");
    project.at("src").expect("check", 0);
    project
        .write("../outside.toml", project.read("netfmt.toml"))
        .remove("netfmt.toml")
        .expect("check", 2)
        .says("netfmt init");
    project.at("..").expect("-C project --config ../outside.toml check", 0);
}

#[test]
fn the_config_chooses_between_serdes_derives_and_the_codecs_own() {
    let source = "#[derive(bincode::Encode, bincode::Decode)] @ struct Message { a: u8, b: u8 }";
    for (setting, code) in [("", 0), ("derive = \"own\"", 0), ("derive = \"serde\"", 1)] {
        let project = Project::serde("bincode-varint", setting, source);
        project.expect("record", 0);
        project.edit(LIB, "b: u8", "#[serde(skip)] b: u8").expect("check", code);
    }
    Project::serde("borsh", "derive = \"serde\"", source).expect("check", 2).says("not use serde");
}
