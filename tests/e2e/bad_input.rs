//! Bad input gets exit 2 and a message with the place. Odd but sound input reads like clean input.

use crate::project::{LIB, NETFMT, Project, RECORD, Run};

#[test]
fn a_fault_in_the_sources_is_named_at_its_line() {
    let cases = [
        ("@ struct Message(u8);\nfn f() {", "never closed"),
        ("@ struct Message(u8);\nthis is not Rust", "expected an item"),
        ("@ struct Message {\n a: , }", "cannot parse src/lib.rs"),
        ("@ struct Message(u8);\nstruct Other { a b }", "cannot parse src/lib.rs"),
        ("@ struct Message(A);\ntype A = B; type B = Vec<A>;", "cycle"),
        ("@ struct Message([u8; A]);\nconst A: usize = B; const B: usize = A + 1;", "cycle"),
        ("@ struct Unit(u8);\n@ struct Message(Unti);", "did you mean `Unit`?"),
        ("@ struct Message(Plain);\nstruct Plain;", "no derive or impl"),
        ("@ struct Message(gone::T);\nmod gone;", "src/gone.rs or src/gone/mod.rs is missing"),
        ("@ struct Message {\n #[serde(renam = \"a\")] a: u8 }", "did you mean `rename`?"),
        ("@ struct Message {\n #[serde(with = \"nowhere\")] a: u8 }", "cannot find the function"),
    ];
    for (source, words) in cases {
        Project::serde("json", "", source).expect("record", 2).says(words).says("src/lib.rs:2");
    }
    Project::serde("json", "", "")
        .write(LIB, b"struct Message;\n// \xff")
        .expect("check", 2)
        .says("not UTF-8")
        .says("src/lib.rs:2");
}

#[test]
fn a_misused_attribute_is_refused_in_the_derives_words() {
    Project::wire("")
        .add_kind("last", 5, "Again")
        .expect("check", 2)
        .says("kind 5")
        .says("src/lib.rs:21");
}

#[test]
fn a_fault_in_the_config_is_named_at_its_line() {
    let cases = [
        ("roots =", "rots =", "did you mean `roots`?", 4),
        ("\"json\"", "\"jsno\"", "did you mean `json`?", 2),
        ("proto::Message", "proto::Mesage", "did you mean `Message`?", 4),
        ("proto::Message", "prot::Message", "did you mean `proto`?", 4),
        ("proto::VERSION", "proto::MISSING", "cannot find the version", 3),
        ("proto::VERSION", "cargo:other", "no package `other`", 3),
        ("[\"proto::Message\"]", "\"proto::Message\"", "must be a list", 4),
        ("\"json\"", "json", "cannot parse", 2),
        ("protocol.proto", "protocol.\"../up\"", "a protocol's name", 1),
        ("version = \"proto::VERSION\"", "", "has no `version`", 1),
        ("[protocol", "format = 2\nlater = 1\n[protocol", "for a newer netfmt", 1),
        ("[protocol", "format = \"json\"\n[protocol", "write `format = 1`", 1),
        ("[protocol", "[protocol.Proto]\ncodec = \"wire\"\n[protocol", "the same record", 3),
    ];
    for (old, new, words, line) in cases {
        let project = Project::serde("json", "", "@ struct Message(u8);");
        project
            .edit("netfmt.toml", old, new)
            .expect("check", 2)
            .says(words)
            .says(&format!("netfmt.toml:{line}"));
    }
}

#[test]
fn a_damaged_record_is_refused_and_left_as_it_is() {
    let cases = [
        ("id: u8", "id: u16", "does not match its hash"),
        ("\nend\n", "\n", "stops before"),
        ("netfmt record 1", "netfmt record 2", "newer netfmt"),
        ("\nreader ", "\nreader 9", "newer netfmt"),
        ("codec wire", "codec", "damaged"),
    ];
    for (old, new, words) in cases {
        let project = Project::wire("");
        let damaged = project.edit(RECORD, old, new).read(RECORD);
        for command in ["check", "record"] {
            project.expect(command, 2).says(words).says("format/proto.txt:");
        }
        assert_eq!(project.read(RECORD), damaged);
    }
}

#[test]
fn conflict_markers_stop_check_and_record_judges_both_sides_of_them() {
    let project = Project::wire("");
    let conflict = "<<<<<<< ours\n    health: u8\n=======\n    health: u16\n>>>>>>> theirs";
    project.edit(RECORD, "    health: u8", conflict).expect("check", 2).says("merge conflict");
    project.expect("record", 1).says("from `u16` to `u8`");
    project.bump(1, 2).expect("record", 0);
    project.expect("check", 0);
}

#[test]
fn files_saved_with_crlf_and_a_bom_read_the_same() {
    let project = Project::wire("notes = \"notes.md\"");
    project
        .write("notes.md", "# Version 1\n\nThe first.\n")
        .edit(LIB, "speed - 0.3", "f(\"two\nlines\")")
        .remove(RECORD)
        .expect("record", 0);
    for path in [LIB, RECORD, "netfmt.toml", "Cargo.toml", "notes.md"] {
        project.write(path, format!("\u{feff}{}", project.read(path).replace('\n', "\r\n")));
    }
    project.expect("check", 0);
    project.expect("record", 0).says("up to date");
}

#[cfg(unix)]
#[test]
fn a_record_that_cannot_be_written_stays_whole() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::wire("");
    let record = project.add_kind("last", 7, "Bye").read(RECORD);
    let set_mode = |mode| {
        std::fs::set_permissions(project.folder.join("format"), PermissionsExt::from_mode(mode))
            .unwrap()
    };
    set_mode(0o555);
    project.expect("record", 2).says("cannot write format/proto.txt");
    set_mode(0o755);
    // With no room for files, the program is killed in the middle of writing.
    let killed: Run = project
        .command("sh")
        .args(["-c", "ulimit -f 0; exec \"$0\" record", NETFMT])
        .output()
        .unwrap()
        .into();
    assert_ne!(killed.code, Some(0));
    assert_eq!(project.read(RECORD), record);
}

#[cfg(unix)]
#[test]
fn loops_of_links_or_modules_end() {
    let project = Project::wire("");
    std::os::unix::fs::symlink("..", project.folder.join("src/up")).unwrap();
    project.expect("check", 0);
    let project = Project::serde("json", "", "mod a; @ struct Message(a::T);");
    std::os::unix::fs::symlink("a.rs", project.folder.join("src/a.rs")).unwrap();
    project.expect("check", 2).says("cannot read src/a.rs");
    project
        .edit(LIB, "mod a", "#[path = \"lib.rs\"] mod a")
        .expect("check", 2)
        .says("which it is inside");
}

#[test]
fn a_closed_output_pipe_keeps_the_exit_code() {
    let project = Project::wire("");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run: Run = project
        .add_field("skin")
        .command(NETFMT)
        .arg("check")
        .stdout(writer)
        .output()
        .unwrap()
        .into();
    assert_eq!(run.exits(1).err, "");
}

#[test]
fn a_revision_that_is_not_there_gets_the_likely_one() {
    let project = Project::wire("");
    project.git("init -q").expect("audit", 2).says("no commit yet");
    project.commit("first");
    project.git("tag v1.0.0");
    project.expect("check --base master", 2).says("did you mean `main`?");
    project.expect("diff 1.0.0", 2).says("did you mean `v1.0.0`?");
    project.expect("diff v1.0.0..main", 2).says("netfmt diff v1.0.0 main");
}

#[test]
fn a_form_that_a_command_cannot_print_is_refused() {
    let project = Project::wire("");
    for command in
        ["docs --format json", "explain --format json", "decode Unit 0102 --format sarif"]
    {
        project.expect(command, 2).says("cannot print that `--format`");
    }
    project.expect("docs --format markdown", 0);
    project.expect("decode Unit 0102 --format json", 0);
}
