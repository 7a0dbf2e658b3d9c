//! Records that an earlier revision of the reader wrote.

use crate::project::{LIB, Project, RECORD, repository};

/// A project that each correction of the reader has a bearing on, with the record that `reader` made of it.
fn recorded_by(reader: u32) -> Project {
    let (project, kept) = (Project::empty(), repository().join("tests/readers"));
    project.copy(&kept.join("Cargo.toml.txt"), "Cargo.toml").copy(&kept.join("lib.rs.txt"), LIB);
    project.copy(&kept.join("netfmt.toml.txt"), "netfmt.toml");
    project.copy(&kept.join(format!("reader-{reader}.txt")), RECORD);
    project
}

fn latest() -> u32 {
    let project = Project::wire("");
    let record = project.read(RECORD);
    record.lines().find_map(|line| line.strip_prefix("reader ")).unwrap().parse().unwrap()
}

/// If this fails for the latest reader, the change to the scanner needs a `Correction`.
#[test]
fn the_record_of_every_reader_passes_and_is_upgraded_with_no_bump() {
    let latest = latest();
    let upgraded = recorded_by(latest).read(RECORD);
    for reader in 1..=latest {
        let project = recorded_by(reader);
        let report = project.report("check", 0);
        assert_eq!(report["verdict"], "unchanged");
        assert_eq!(report["warnings"][0]["rule"] == "earlier-reader", reader < latest);
        project.expect("record", 0);
        assert_eq!(project.read(RECORD), upgraded);
    }
}

#[test]
fn an_upgrade_lets_no_break_through() {
    let project = recorded_by(1);
    let record = project.read(RECORD);
    project.edit(LIB, "id: u8", "id: u16");
    let changes = &project.report("check", 1)["changes"];
    assert_eq!((&changes[0]["item"], &changes[1]), (&"Message.id".into(), &().into()));
    project.expect("record", 1);
    assert_eq!(project.read(RECORD), record);
}

#[test]
fn an_upgraded_record_sees_what_the_earlier_one_missed() {
    let (earlier, upgraded) = (recorded_by(1), recorded_by(1));
    upgraded.expect("record", 0);
    earlier.edit(LIB, "self.0 * 2", "self.0 * 3").expect("check", 0);
    upgraded.edit(LIB, "self.0 * 2", "self.0 * 3").expect("check", 1).says("`Scale::double`");
}

#[test]
fn a_base_is_judged_by_its_own_reader() {
    let project = recorded_by(1);
    project.commit("first");
    project.git("switch -q -c work").land("upgraded");
    assert_eq!(project.report("check --base main", 0)["verdict"], "unchanged");
    project.edit(LIB, "id: u8", "id: u16").remove(RECORD).land("anew");
    assert_eq!(project.report("check --base main", 1)["verdict"], "breaking");
}
