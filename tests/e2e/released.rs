//! What users of an earlier release stored or scripted still works: tests/released/README.md.

use std::fs;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::project::{LIB, Project, repository};

/// JSON keys that may hold other words, or another example, in a later release.
const FREE_KEYS: [&str; 9] =
    ["bytes", "commit", "error", "help", "message", "read_as", "reason", "sender", "value"];

fn releases() -> Vec<PathBuf> {
    let entries = fs::read_dir(repository().join("tests/released")).unwrap();
    let folders = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let folders = Vec::from_iter(folders);
    assert!(!folders.is_empty());
    folders
}

fn read(release: &Path, file: &str) -> String {
    fs::read_to_string(release.join(file)).unwrap()
}

/// The release's project, committed after one commit that netfmt cannot read.
fn project(release: &Path) -> Project {
    let project = Project::empty();
    project.commit("empty");
    project.copy(&release.join("project"), "").write("Cargo.toml", read(release, "manifest.toml"));
    project.commit("released");
    project
}

/// Asserts that `now` has all that `stored` has. It may have more keys.
#[track_caller]
fn assert_holds(stored: &Value, now: &Value, path: &str) {
    match (stored, now) {
        (Value::Object(stored), Value::Object(now)) => {
            for (key, stored) in stored {
                let path = format!("{path}.{key}");
                let now = now.get(key).unwrap_or_else(|| panic!("{path} is gone"));
                if FREE_KEYS.contains(&key.as_str()) {
                    let is_same_type = discriminant(stored) == discriminant(now);
                    let is_optional = ["error", "read_as"].contains(&key.as_str());
                    assert!(is_same_type || is_optional, "{path} was {stored}, and is {now}");
                } else {
                    assert_holds(stored, now, &path);
                }
            }
        }
        (Value::Array(stored), Value::Array(now)) if stored.len() == now.len() => {
            for (at, (stored, now)) in stored.iter().zip(now).enumerate() {
                assert_holds(stored, now, &format!("{path}[{at}]"));
            }
        }
        _ => assert_eq!(stored, now, "{path}"),
    }
}

#[test]
fn a_stored_config_and_its_records_pass_and_can_be_recorded_again_with_no_bump() {
    for release in releases() {
        let project = project(&release);
        for command in ["check", "record", "check", "check --base HEAD"] {
            project.expect(command, 0);
        }
        let record = project.read("format/game.txt");
        assert!(record.contains("\nformer ") && record.contains("\naccepted "), "{record}");
    }
}

#[test]
fn a_break_against_stored_records_is_reported_with_the_same_json() {
    for release in releases() {
        let project = project(&release);
        project.write(LIB, read(&release, "changed.rs")).commit("changed");
        for (name, command) in [("check", "check"), ("diff", "diff HEAD~"), ("audit", "audit")] {
            let stored = serde_json::from_str(&read(&release, &format!("{name}.json"))).unwrap();
            let mut now = project.expect(&format!("{command} --format json"), 1).json();
            drop_reader_warnings(&mut now);
            assert_holds(&stored, &now, name);
        }
    }
}

/// A later release says that the records are from an earlier one.
fn drop_reader_warnings(report: &mut Value) {
    let protocols = report.get_mut("protocols").and_then(Value::as_array_mut);
    for protocol in protocols.into_iter().flatten() {
        protocol["warnings"].as_array_mut().unwrap().retain(|it| it["rule"] != "earlier-reader");
    }
}

#[test]
fn command_lines_keep_their_exit_codes() {
    for release in releases() {
        let project = project(&release);
        for line in read(&release, "commands.txt").lines() {
            let (code, arguments) = line.split_once(' ').unwrap();
            let run = project.expect(arguments, code.parse().unwrap());
            assert!(!run.err.contains("Usage:"), "`{arguments}` is no longer understood");
        }
    }
}

#[test]
fn codecs_and_rules_keep_their_names() {
    let source = "#[derive(Wire, BorshSerialize, BorshDeserialize)] @ struct Message { id: u8 }";
    for release in releases() {
        for codec in read(&release, "codecs.txt").lines() {
            Project::serde(codec, "", source).expect("record", 0);
        }
        for rule in read(&release, "rules.txt").lines() {
            Project::empty().expect(&format!("explain {rule}"), 0);
        }
    }
}
