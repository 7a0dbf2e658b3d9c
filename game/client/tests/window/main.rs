//! The real `redoubt`, in a real window under Xvfb, worked with the mouse and the keyboard.

#![cfg(target_os = "linux")]

mod desk;
mod host;
mod process;

use std::fs;
use std::process::Command;

use desk::{Desk, redoubt};
use host::Host;
use process::until;

#[test]
fn a_player_clicks_through_the_menus_to_a_real_host_which_sees_them_move_turn_and_fire() {
    let (folder, desk) = (tempfile::tempdir().unwrap(), Desk::new());
    let mut host = Host::start(folder.path());
    let mut window = desk.open(redoubt(folder.path()).args(["--name", "Wren"]));
    window.click("Join a game");
    window.fill_in("Address", &host.address);
    desk.act("key Return");
    window.click("Ready");
    window.expect("Playing");
    window.expect_mouse("held");

    let start = host.sees("Wren", "a spawn", |it| it.loaded > 0.0);
    desk.act("mousemove_relative 300 0");
    let turned = host.sees("Wren", "a turn", |it| (it.facing - start.facing) % 360.0 != 0.0);
    let rightwards = (start.facing - turned.facing).rem_euclid(360.0);
    assert!((23.0..=25.0).contains(&rightwards), "300 counts turn 24 degrees, not {rightwards}");
    // A click does nothing while the weapon is still being raised.
    host.sees("Wren", "a shot", |it| {
        desk.act("click 1");
        it.loaded < start.loaded
    });
    desk.act("keydown w");
    host.sees("Wren", "a walk", |it| it.place.distance(start.place) > 1.0);
    desk.act("keyup w");

    desk.act("key Escape");
    window.expect_mouse("free");
    window.click("Resume");
    window.expect_mouse("held");

    window.hide();
    window.expect_mouse("free");
    host.process.tell("map foundry");
    host.process.tell("start");
    host.sees("Wren", "a full magazine on the new map, from the hidden window", |it| {
        it.loaded == start.loaded
    });

    window.show();
    host.process.tell("quit");
    window.expect("Notice");
    assert_eq!(window.game.last("Disconnected: ").unwrap(), "The host has closed the game.");
    window.click("OK");
    window.click("Quit");
    assert_eq!(until("the game to end", || window.game.exit_code()), 0);
    let saved = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert!(saved.contains(&host.address) && !saved.contains("Wren"), "{saved}");
}

#[test]
fn a_damaged_settings_file_is_reported_and_two_more_clicks_start_a_match() {
    let (folder, desk) = (tempfile::tempdir().unwrap(), Desk::new());
    fs::write(folder.path().join("settings.toml"), "format = 1\nname = ").unwrap();
    let mut window = desk.open(&mut redoubt(folder.path()));
    window.click("OK");
    assert!(folder.path().join("settings.damaged-1.toml").exists());
    window.click("Quick play");
    window.click("cistern");
    window.expect("Playing");
}

#[test]
fn two_clicks_start_the_campaign_and_the_next_zone_is_baked_ahead() {
    let (folder, desk) = (tempfile::tempdir().unwrap(), Desk::new());
    let level = redoubt_content::built_in_levels().next().unwrap();
    let mut window = desk.open(&mut redoubt(folder.path()));
    window.click("Campaign");
    window.click(level);
    window.expect("Playing");
    until("the next zone", || window.game.last(&format!("baked zone 1 of {level}")));
}

#[test]
fn an_address_that_is_copied_in_one_program_is_pasted_in_another() {
    let (folder, desk) = (tempfile::tempdir().unwrap(), Desk::new());
    let saved = |name| fs::read_to_string(folder.path().join(name).join("settings.toml"));
    let mut source = desk.open(&mut redoubt(&folder.path().join("source")));
    source.click("Join a game");
    source.fill_in("Address", "127.0.0.1:27499");
    until("the typing", || saved("source").ok().filter(|it| it.contains("127.0.0.1:27499")));
    desk.act("key ctrl+a ctrl+x");
    until("the cut", || saved("source").ok().filter(|it| it.contains("last_address = \"\"")));
    source.hide();

    let mut window = desk.open(&mut redoubt(&folder.path().join("target")));
    window.click("Join a game");
    window.fill_in("Address", "at-");
    desk.act("key ctrl+v");
    until("the paste", || saved("target").ok().filter(|it| it.contains("at-127.0.0.1:27499")));
}

/// What the program says as it exits with 1.
fn complaint(command: &mut Command) -> String {
    let output = command.env_remove("RUST_LOG").output().unwrap();
    let words = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(1), "{words}");
    words
}

#[test]
fn with_no_display_it_says_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let words = complaint(&mut redoubt(folder.path()));
    assert!(words.contains("cannot open a window") && words.contains("DISPLAY"), "{words}");
}

#[test]
fn with_no_graphics_driver_it_says_what_to_install() {
    let (folder, desk) = (tempfile::tempdir().unwrap(), Desk::new());
    let mut command = redoubt(folder.path());
    for list in ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"] {
        command.env(list, folder.path().join("none.json"));
    }
    let words = complaint(command.env("DISPLAY", desk.display()));
    assert!(
        words.contains("no graphics driver") && words.contains("mesa-vulkan-drivers"),
        "{words}"
    );
}
