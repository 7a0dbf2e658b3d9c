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

#[test]
fn with_no_version_constant_init_takes_the_packages_version() {
    let source = "pub const VERSION: &str = env!(\"CARGO_PKG_VERSION\"); @ enum Request { Ping }";
    let project = project("postcard = \"1\"", source);
    project.expect("init", 0).says("cargo:proto");
    project.edit(LIB, "Ping", "Ping(u8)");
    project.expect("check", 1).says("raise the version of proto to 0.2");
}

#[test]
fn a_root_may_be_given_by_name_unless_that_is_ambiguous() {
    let source = "mod a { @ pub struct Hi(u8); @ pub struct Pack<T>(T); } mod b { @ struct Hi; }";
    let project = project("postcard = \"1\"", source);
    project.expect("init --root Hi", 2).says("--root proto::a::Hi").says("--root proto::b::Hi");
    project.expect("init --root Pak", 2).says("did you mean `Pack`?");
    project.expect("init --root b::Hi --root Pack<u8>", 0).says("proto::b::Hi, proto::a::Pack<u8>");
}

#[test]
fn the_candidates_include_a_message_that_another_type_holds() {
    let source = "@ enum NetMessage { Ping } @ enum QueuedMessage { Out(NetMessage) }";
    let project = Project::empty();
    for name in ["one", "two"] {
        project.write(&format!("{name}/Cargo.toml"), MANIFEST.replace("proto", name));
        project.write(&format!("{name}/{LIB}"), source.replace("@ ", "#[derive(Serialize)] "));
    }
    project.expect("init --codec bcs", 2).says("--root one::NetMessage");
}

#[test]
fn after_a_wrong_flag_init_can_be_run_again() {
    let project = project("postcard = \"1\"", "const NAME: &str = \"a\"; @ enum Request { Ping }");
    for flags in ["--version proto::NAME", "--version proto::GONE", "--root proto::Gone"] {
        project.expect(&format!("init {flags}"), 2).says("wrote nothing");
    }
    project.expect("init", 0);
}

#[test]
fn a_type_that_cannot_be_read_leaves_a_config_to_describe_it_in() {
    let project = project("postcard = \"1\"", "@ enum Request { Ping(Generated) }");
    project.expect("init", 2).says("wrote netfmt.toml, but no record");
    assert!(project.read("netfmt.toml").contains("proto::Request"));
}

#[test]
fn a_protocol_crate_is_taken_whole() {
    let source = "@ enum Update {} @ struct Config; mod auth { @ struct Response; }";
    let project = project("postcard = \"1\"", source);
    project.edit("Cargo.toml", "proto", "app-net");
    project.expect("init", 0).says("roots    app_net::Update, app_net::auth::Response\n");
}

#[test]
fn the_current_value_of_a_version_type_is_the_version() {
    let source = "@ enum Request { Ping } struct Version(u16);
        impl Version { const ZERO: Self = Self(0); const CURRENT: Self = Self(5); }";
    project("postcard = \"1\"", source)
        .expect("init", 0)
        .says("version  proto::Version::CURRENT\n");
}
