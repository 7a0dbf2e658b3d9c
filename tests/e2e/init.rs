//! `netfmt init`.

use crate::project::{LIB, MANIFEST, Project};

fn project(dependencies: &str, source: &str) -> Project {
    let project = Project::empty();
    project.write("Cargo.toml", format!("{MANIFEST}[dependencies]\n{dependencies}\n"));
    project.write(LIB, source.replace("@ ", "#[derive(Serialize, Deserialize)] "));
    project
}

const SOURCE: &str = "pub const PROTOCOL_VERSION: u32 = 7; const CONFIG_VERSION: u8 = 2;
    @ struct Settings(u8); @ struct Player(u8); @ enum ClientMessage { Join(Player) } @ enum ServerMessage { Bye }";

#[test]
fn init_finds_the_codec_roots_and_version_and_overwrites_nothing() {
    let cases = [
        ("bincode = \"1\"\nserde_json = \"1\"", "bincode::serialize(m)", "bincode-fixint"),
        ("bincode = \"2\"", "bincode::config::standard()", "bincode-varint"),
        ("bincode = \"2\"", "bincode::config::legacy()", "bincode-fixint"),
        ("rmp-serde = \"1\"", "rmp_serde::to_vec_named(m)", "msgpack-named"),
        ("serde_json = \"1\"", "", "json"),
    ];
    for (dependencies, call, codec) in cases {
        let project = project(dependencies, &format!("{SOURCE} fn send() {{ {call} }}"));
        project
            .expect("init", 0)
            .says(codec)
            .says("proto::ClientMessage, proto::ServerMessage")
            .says("proto::PROTOCOL_VERSION");
        project.expect("check", 0);
        let config = project.read("netfmt.toml");
        project.expect("init --codec bcs", 2).says("overwrites nothing");
        assert_eq!(project.read("netfmt.toml"), config);
    }
}

#[test]
fn where_init_cannot_tell_it_lists_candidates_and_their_flags() {
    let source = "const NET_VERSION: u8 = 1; const WIRE_VERSION: u8 = 2; @ struct Apple(u8); @ struct Pear(u8);";
    let project = project("postcard = \"1\"\nbcs = \"0.1\"", source);
    project.edit("Cargo.toml", "proto", "fruit");
    project
        .expect("init", 2)
        .says("--codec bcs")
        .says("--root fruit::Pear")
        .says("--version fruit::NET_VERSION");
    assert!(!project.folder.join("netfmt.toml").exists());
    project.write("format/fruit.md", "Our own notes.");
    project
        .expect("init --codec bcs --root fruit::Pear --version fruit::NET_VERSION", 0)
        .says("describe version 1");
    assert_eq!(project.read("format/fruit.md"), "Our own notes.");
}

#[test]
fn init_knows_a_wire_project_by_its_derives() {
    let project = Project::empty();
    project.lay_out_wire("").remove("netfmt.toml").expect("init", 0).says("derives `netfmt::Wire`");
    project.expect("check", 0);
}
