//! The README's examples.

use crate::project::{MANIFEST, Project, repository};

/// The README's first code block in `language`.
fn block(language: &str) -> String {
    let readme = std::fs::read_to_string(repository().join("README.md")).unwrap();
    let (_, rest) = readme.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0.to_owned()
}

#[test]
fn a_new_crate_goes_from_the_derive_to_a_caught_break() {
    let project = Project::empty();
    let library = repository().join("netfmt/wire");
    project.write("Cargo.toml", format!("{MANIFEST}[dependencies]\nnetfmt.path = {library:?}\n"));
    project
        .write("src/main.rs", block("rust"))
        .copy(&repository().join("Cargo.lock"), "Cargo.lock");
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["run", "--offline", "--quiet", "--target-dir", env!("CARGO_TARGET_TMPDIR")]);
    crate::project::Run::from(cargo.current_dir(&project.folder).output().unwrap()).exits(0);

    project.expect("init", 0);
    project.edit("src/main.rs", "pub id: u8,", "pub id: u8,\n    pub skin: u8,");
    project.expect("check", 1).says("field-inserted").says("raise VERSION to 2");
}

#[test]
fn the_finding_shown_is_one_that_netfmt_prints() {
    let project = Project::wire("notes = \"format/proto.md\"");
    let printed = project.add_kind("last", 7, "Bye").add_field("skin").expect("check", 1);
    block("text").lines().fold(printed, |printed, line| printed.says(line));
}
