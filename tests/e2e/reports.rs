//! The forms of a report.

use insta::assert_snapshot;

use crate::project::{LIB, Project};

fn changed() -> Project {
    let project = Project::wire("notes = \"format/proto.md\"");
    project
        .write("format/proto.md", "Version 1 is the first.")
        .add_field("skin")
        .add_kind("last", 7, "Bye")
        .edit(LIB, "0.3", "0.4");
    project
}

#[test]
fn one_run_reports_everything_in_each_form() {
    let project = changed();
    for format in ["human", "json", "github", "markdown"] {
        assert_snapshot!(format, project.expect(&format!("check --format {format}"), 1).out);
    }
}

#[test]
fn sarif_results_point_at_their_rules_and_lines() {
    let log = changed().expect("check --format sarif", 1).json();
    let (run, last) = (&log["runs"][0], &log["runs"][0]["results"][1]);
    assert_eq!(
        [&log["version"], &last["ruleId"], &last["level"]],
        ["2.1.0", "field-inserted", "error"]
    );
    assert_eq!(
        run["tool"]["driver"]["rules"][last["ruleIndex"].as_u64().unwrap() as usize]["id"],
        last["ruleId"]
    );
    assert_eq!(last["locations"][0]["physicalLocation"]["region"]["startLine"], 29);
}

#[test]
fn colour_is_used_only_when_asked_for_off_a_terminal() {
    let project = changed();
    assert!(project.expect("check --color always", 1).out.contains('\u{1b}'));
    assert!(!project.expect("check", 1).out.contains('\u{1b}'));
}

#[cfg(unix)]
#[test]
fn a_users_text_stays_text_in_every_form() {
    let project = Project::serde("json", "", "#[path = \"a, b%.rs\"] mod m; use m::Message;");
    let source = |key: &str| {
        format!(
            "#[derive(Serialize)] pub struct Message {{ #[serde(rename = \"{key}\")] a: u8 }} // \u{1b}[2J"
        )
    };
    project.write("src/a, b%.rs", source("a")).expect("record", 0);
    project.write("src/a, b%.rs", source("\\n::error::x \\u{1b}[2J `<img src=x>` [a](b) @team"));
    assert!(!project.expect("check --color always", 1).out.contains("\u{1b}[2J"));
    let github = project.expect("check --format github", 1).says("file=src/a%2C b%25.rs,").out;
    assert_eq!(github.lines().filter(|line| line.starts_with("::")).count(), 1);
    let markdown = project.expect("check --format markdown", 1).out;
    let prose: String = markdown
        .split("```")
        .step_by(2)
        .flat_map(|it| {
            it.replace("\\`", "").split('`').step_by(2).map(String::from).collect::<Vec<_>>()
        })
        .collect();
    assert!(
        ["<img", " [a](b)", " @team"].iter().all(|markup| !prose.contains(markup)),
        "{markdown}"
    );
    project.expect("check --format sarif", 1).says("src/a%2C%20b%25.rs");
}

#[test]
fn a_warning_never_fails_and_can_be_silenced_by_rule_and_item() {
    let project = Project::serde(
        "postcard",
        "",
        "@ struct Message { #[cfg(unix)] a: u8, #[cfg(windows)] b: u8 }",
    );
    project.expect("record", 0);
    assert_eq!(project.report("check", 0)["warnings"].as_array().unwrap().len(), 2);
    project.write(
        "netfmt.toml",
        project.read("netfmt.toml") + "silence = { conditional-field = [\"Message.a\"] }",
    );
    assert_eq!(
        project.report("check", 0)["warnings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["item"])
            .collect::<Vec<_>>(),
        ["Message.b"]
    );
}

#[test]
fn findings_and_errors_are_annotated_from_the_top_of_the_repository() {
    let top = Project::empty();
    let project = top.git("init -q").at("server");
    project.lay_out_wire("").expect("record", 0);
    let check = |code| project.at("src").expect("check --format github", code);
    project.add_field("skin");
    check(1).says("file=server/src/lib.rs,");
    project.edit(LIB, "skin: u8", "skin: Gone");
    check(2).says("file=server/src/lib.rs,");
    project.edit("netfmt.toml", "codec", "kodek");
    check(2).says("file=server/netfmt.toml,");
}
