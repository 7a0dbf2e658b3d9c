//! The workflow, on a copy of the game's protocol.

use super::{SOURCES, game};
use crate::project::Project;

/// Adds a line after the one that `opening` ends, and gives its file and number.
fn insert(project: &Project, opening: &str, line: &str) -> (String, usize) {
    let files = std::fs::read_dir(project.folder.join(SOURCES))
        .unwrap()
        .map(|it| it.unwrap())
        .filter(|it| it.path().is_file());
    let mut paths = files.map(|it| format!("{SOURCES}/{}", it.file_name().to_str().unwrap()));
    let path = paths.find(|path| project.read(path).contains(opening)).unwrap();
    let number = project.read(&path).lines().position(|it| it.ends_with(opening)).unwrap() + 2;
    project.edit(&path, opening, &format!("{opening}\n{line}"));
    (path, number)
}

/// Raises the version, and gives the new one.
fn bump(project: &Project) -> u64 {
    let version =
        project.run("check --protocol game --format json").json()["protocols"][0]["version_after"]
            .as_u64()
            .unwrap();
    let constant = |number| format!("NETWORK_VERSION: u16 = {number};");
    project.edit(&format!("{SOURCES}/lib.rs"), &constant(version), &constant(version + 1));
    version + 1
}

fn describe(project: &Project, version: u64) {
    project.write(
        "format/game.md",
        format!("{}\n## Version {version}\n\nObjects wear out.\n", project.read("format/game.md")),
    );
}

#[test]
fn a_field_added_to_a_sent_struct_needs_a_bump() {
    let project = game();
    let record = project.read("format/game.txt");
    let (file, line) = insert(&project, "pub struct ObjectState {", "    pub wear: u8,");
    let change = &project.report("check --protocol game", 1)["changes"][0];
    assert_eq!(
        [&change["rule"], &change["item"], &change["file"]],
        ["field-inserted", "ObjectState.wear", &file]
    );
    assert_eq!(change["line"], line);
    project.expect("record --protocol game", 1).says("raise NETWORK_VERSION");
    assert_eq!(project.read("format/game.txt"), record);
    describe(&project, bump(&project));
    project.expect("check --protocol game", 1);
    project.expect("record --protocol game", 0);
    project.expect("check --protocol game", 0);
}

#[test]
fn a_new_kind_or_bit_fails_only_until_it_is_recorded() {
    let project = game();
    for (opening, line) in [
        ("pub enum ToClient {", "    #[wire(kind = 900)] Weather(u8),"),
        ("pub struct UnitFlags {", "    #[wire(bit = 15)] pub soaked: bool,"),
    ] {
        insert(&project, opening, line);
        assert_eq!(project.report("check --protocol game", 1)["verdict"], "compatible");
        project.expect("record --protocol game", 0);
        project.expect("check --protocol game", 0);
    }
}

#[test]
fn a_raised_version_fails_until_the_notes_describe_it() {
    let project = game();
    let version = bump(&project);
    project
        .expect("record --protocol game", 0)
        .says(&format!("describe version {version} in format/game.md"));
    assert_eq!(project.report("check --protocol game", 1)["problems"][0]["rule"], "notes-missing");
    describe(&project, version);
    project.expect("check --protocol game", 0);
}

#[test]
fn a_comment_or_an_unsent_struct_changes_nothing() {
    let project = game();
    let record = project.read("format/game.txt");
    insert(&project, "pub struct UnitState {", "    // A remark.");
    let lib = format!("{SOURCES}/lib.rs");
    project.write(&lib, project.read(&lib) + "\npub struct Local { pub drawn: bool }\n");
    assert_eq!(project.report("check --protocol game", 0)["verdict"], "unchanged");
    project.expect("record --protocol game", 0);
    assert_eq!(project.read("format/game.txt"), record);
}
