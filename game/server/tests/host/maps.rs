//! Map files: checking them, their names, and playing them.

use redoubt_netcode::{Parting, Phase};

use crate::guest::Guest;
use crate::process::{Folder, YARD};

fn broken_yard() -> String {
    YARD.replace("facing", "faceing")
}

#[test]
fn check_map_sums_up_a_good_map_and_finds_the_line_in_a_bad_one() {
    let folder = Folder::new();
    let summary = folder.output(&["--check-map", "maps/yard.toml"]);
    for wanted in ["is a valid map", "Yard", "custom/yard", "spawns      2", "5 solids"] {
        assert!(summary.contains(wanted), "{summary}");
    }
    folder.write("bad.toml", broken_yard());
    assert_eq!(
        folder.error(2, &["--check-map", "bad.toml"]),
        "error: bad.toml:6:51: unknown key `faceing`; did you mean `facing`?"
    );
}

#[test]
fn a_bad_map_in_the_rotation_is_reported_with_both_lines() {
    let folder = Folder::with_config("rotation = ['bad.toml']");
    folder.write("bad.toml", broken_yard());
    let error = folder.error(2, &["--check-config"]);
    assert!(error.starts_with("error: redoubt-host.toml:2:13: bad.toml:6:51: "), "{error}");
}

#[test]
fn a_file_never_takes_the_name_of_a_built_in_map() {
    let folder = Folder::with_config("lobby_seconds = 0\nbots = 0");
    folder.write("cistern.toml", YARD);
    let mut host = folder.host(&["--map", "cistern.toml"]);
    let parting = Guest::dial(host.address, "Ada").parting();
    assert_eq!(parting, Parting::MissingMap("custom/cistern".to_owned()));
    host.expect("\"Ada\" left: their copy of the map is missing or different");
}

#[test]
fn two_files_cannot_share_a_name_and_no_name_is_cut_short() {
    let folder = Folder::new();
    folder.write("yard.toml", YARD.replace("Yard", "Another"));
    let clash = folder.error(2, &["--check-config", "-m", "maps/yard.toml", "-m", "yard.toml"]);
    assert!(clash.contains("would both be known to players as `custom/yard`"), "{clash}");
    let long = format!("{}.toml", "y".repeat(57));
    folder.write(&long, YARD);
    assert!(folder.error(2, &["--check-map", &long]).contains("may have 56 bytes"));
}

#[test]
fn the_console_reads_an_edited_map_again_unless_it_is_broken() {
    let folder = Folder::with_config("lobby_seconds = 0\nbots = 0");
    let mut host = folder.host(&["--map", "maps/yard.toml"]);
    let guest = Guest::join(host.address, "Ada");
    guest.sees("the round", |it| it.phase == Phase::Playing);

    folder.write("maps/yard.toml", broken_yard());
    assert!(host.ask("map maps/yard.toml").starts_with("maps/yard.toml:6:51: "));
    assert!(host.ask("status").contains("into the round"));

    folder.write("maps/yard.toml", YARD.replace("180", "90"));
    host.ask("map maps/yard.toml");
    assert_eq!(guest.parting(), Parting::DifferentMap("custom/yard".to_owned()));
}
