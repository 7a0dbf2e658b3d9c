//! `diff` and `audit`.

use serde_json::{Value, json};

use crate::project::{LIB, MANIFEST, Project};

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}

#[test]
fn diff_compares_revisions_folders_and_the_work_tree() {
    let project = Project::wire("");
    project.commit("first");
    project.at("../old").copy(&project.folder, ".");
    assert_eq!(project.add_field("skin").report("diff HEAD", 1)["verdict"], "breaking");
    project.at("..").expect("diff old project", 1);
    project.expect("diff ../old", 1);
    project.bump(1, 2).commit("second");
    let report = project.report("diff HEAD~ HEAD", 0);
    assert_eq!([&report["version_before"], &report["version_after"]], [1, 2]);
    project.expect("diff HEAD HEAD~", 1).says("went down");
    project.expect("diff nothing", 2).says("`nothing`");
}

#[test]
fn audit_names_a_break_and_the_commit_that_caught_up_and_passes_over_what_it_cannot_read() {
    let project = Project::wire("");
    project.commit("first");
    project.add_kind("last", 7, "Bye").commit("added");
    let broke = project.add_field("skin").commit("broke");
    project.write("README.md", "text").commit("idle");
    let caught_up = project.bump(1, 2).commit("bumped");
    let unreadable = project
        .edit(LIB, "pub struct Unit {", "pub struct Unit {{")
        .add_field("team")
        .commit("typo");
    project.edit(LIB, "{{", "{").commit("mended");
    project.git("clone -q --bare . ../bare");
    for place in [&project, &project.at("../bare")] {
        let report = place.expect("audit --format json", 1).json();
        assert_eq!(
            column(&report["commits"], "subject"),
            json!(["added", "broke", "bumped", "mended"])
        );
        assert_eq!(column(&report["commits"], "ok"), json!([true, false, true, false]));
        assert_eq!(
            column(&report["commits"], "caught_up_by"),
            json!([null, caught_up, null, null])
        );
        assert_eq!(column(&report["unreadable"], "commit"), json!([unreadable]));
    }
    project.expect(&format!("audit {broke}..{caught_up}"), 0);
    project.expect(&format!("audit {broke}~..{broke}"), 1).says("has not caught up");
}

#[test]
fn audit_follows_first_parents() {
    let project = Project::wire("");
    project.commit("first");
    project.git("switch -q -c work").add_field("skin").commit("broke");
    project.bump(1, 2).commit("bumped");
    project.git("switch -q main").git("merge -q --no-ff -m merged work");
    assert_eq!(
        column(&project.expect("audit --format json", 0).json()["commits"], "subject"),
        json!(["merged"])
    );
}

/// `audit` skips a commit that touches nothing which the last scan asked for.
#[test]
fn audit_misses_no_way_of_changing_a_format() {
    let source = "mod a; mod b; use a::*; use b::Id; @ struct Message(Id, [u8; N], Hand, ids::Key, Made, String, inline::T);
        mod inline { pub type T = u8; } macro_rules! made { ($t:ty) => { @ struct Made($t, u8); } } made!(u8);";
    let a = "pub const N: usize = 2; pub struct Hand(u8); impl Hand { fn raw(&self) -> u8 { 1 } }
        impl Serialize for Hand { fn serialize(&self) { helper(self.raw()) } } fn helper() { 3 } // more";
    let project = Project::serde("postcard", "", source);
    project.write("src/a.rs", a).write("src/b.rs", "pub type Id = u8; pub type Wide = u64;");
    project.write("Cargo.toml", format!("{MANIFEST}[dependencies]\nids = \"1\"\n")).commit("first");
    let lock = "[[package]]\nname = \"ids\"\nversion = \"2.0.0\"\n";
    let edits = [
        ("src/b.rs", "Id = u8", "Id = u16"),
        (LIB, "use b::Id", "use b::Wide as Id"),
        ("src/a.rs", "= 2", "= 3"),
        ("src/a.rs", "{ 1 }", "{ 2 }"),
        ("src/a.rs", "{ 3 }", "{ 4 }"),
        ("src/a.rs", "// more", "pub type String = u8; // more"),
        ("src/a.rs", "// more", "impl Deserialize for Hand { fn deserialize() {} }"),
        (LIB, "T = u8", "T = i8"),
        (LIB, "($t, u8)", "($t, i8)"),
        (LIB, "made!(u8)", "made!(i8)"),
        ("Cargo.toml", "ids = \"1\"", "ids = \"2\""),
        ("Cargo.lock", "2.0.0", "3.0.0"),
        ("netfmt.toml", "postcard", "bcs"),
    ];
    let mut expected = Vec::new();
    for (at, (path, old, new)) in edits.into_iter().enumerate() {
        if path == "Cargo.lock" {
            project.write(path, lock).commit("locked");
        }
        expected.push(project.edit(path, old, new).commit("edit"));
        project
            .write("src/b.rs", format!("{}\nfn idle{at}() {{}}", project.read("src/b.rs")))
            .commit("idle");
    }
    assert_eq!(
        column(&project.expect("audit --format json", 1).json()["commits"], "commit"),
        json!(expected)
    );
}

#[test]
fn a_root_may_name_a_table_that_a_macro_makes() {
    let source = "macro_rules! table { ($($name:ident: $number:expr),*) => { pub enum Message { $($name($name)),* }
        impl Message { fn ident(&self) -> u64 { match self { $(Self::$name(_) => $number),* } } } } }
        @ struct Ping; @ struct Pong; table! { Ping: 1, Pong: 2 }";
    for root in ["proto::Message", "proto::Message::ident"] {
        let project = Project::serde("postcard", "", source);
        project.edit("netfmt.toml", "proto::Message", root).expect("record", 0);
        assert_eq!(
            project.edit(LIB, "Pong: 2", "Pong: 3").report("check", 1)["changes"][0]["item"],
            "Message::ident"
        );
    }
}

#[test]
fn audit_sees_a_packages_own_version_rise() {
    let project = Project::serde("json", "", "@ struct Message(u8);");
    project.edit("netfmt.toml", "proto::VERSION", "cargo:proto").commit("first");
    project.edit("Cargo.toml", "0.1.0", "0.1.1").commit("patch");
    project.edit("Cargo.toml", "0.1.1", "0.2.0").commit("minor");
    let report = project.expect("audit --format json", 0).json();
    assert_eq!(column(&report["commits"], "subject"), json!(["minor"]));
}

#[test]
fn audit_follows_a_root_and_a_version_that_moved() {
    let project = Project::serde("postcard", "", "");
    let message = "#[derive(Serialize, Deserialize)] pub struct Message(u8);";
    project.write(LIB, "pub mod old; mod log;").write("src/log.rs", message);
    project.write("src/old.rs", "pub const VERSION: u32 = 1;");
    let before_root = project.commit("first");
    project.edit("src/old.rs", ";", &format!("; {message}")).commit("root");
    project.edit("src/log.rs", "u8", "i8").commit("namesake");
    project.edit("src/old.rs", "u8", "u16").commit("broke");
    project.write(LIB, format!("mod log; {}", project.read("src/old.rs"))).commit("moved");
    let report = project.expect("audit --format json", 1).json();
    assert_eq!(column(&report["commits"], "subject"), json!(["broke"]));
    assert_eq!(column(&report["unreadable"], "commit"), json!([before_root]));
}

#[test]
fn audit_takes_an_acceptance_from_a_later_commit_of_the_same_version() {
    let project = Project::wire("");
    project.commit("first");
    project.edit(LIB, "speed - 0.3", "-0.3 + speed").commit("reordered");
    project.expect("audit", 1);
    project.expect("record --accept fall --why same", 0);
    project.commit("accepted");
    project.expect("audit", 0);
    project.edit(LIB, "-0.3", "-0.4").commit("changed");
    project.expect("audit", 1);
}

#[test]
fn a_commit_from_before_a_protocol_was_added_is_not_unreadable() {
    let project = Project::wire("");
    project.commit("first");
    let second = "[protocol.save]\ncodec = \"toml\"\nroots = [\"proto::Save\"]\n";
    project.write("netfmt.toml", project.read("netfmt.toml") + second);
    project.write(LIB, project.read(LIB) + "#[derive(Serialize)] struct Save { level: u8 }");
    project.commit("saves");
    assert_eq!(project.expect("audit --format json", 0).json()["unreadable"], json!([]));
}
