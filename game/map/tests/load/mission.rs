//! A campaign level: its script, the things that the script names, and its exits.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::vec3;
use redoubt_map::{DeviceKind, Mission};
use redoubt_protocol::{MAX_DEVICES, Skin, VehicleKind};

use crate::errors::{CUBE, refuses};
use crate::{LEVEL, SAMPLE, load, with_floor, zone};

#[test]
fn the_sample_of_format_3_opens_with_the_same_hash() {
    let map = load(LEVEL).unwrap();
    let [yard, hall] = &map.zones[..] else { panic!("there are two zones") };
    let [lever, door, lift, dish] = &yard.devices[..] else { panic!("there are four devices") };
    assert_eq!(
        (lever.kind, &*lever.title, lever.locked),
        (DeviceKind::Switch, "Open the gate", true)
    );
    assert_eq!((&*door.title, door.seconds, door.automatic), ("door", 1.0, true));
    assert_eq!(door.bounds(), (vec3(-2.0, 0.0, 0.0), vec3(2.0, 4.0, 0.5)));
    assert_eq!((lift.travel, lift.pivot), (vec3(0.0, 6.0, 0.0), vec3(14.0, 0.125, -2.0)));
    assert_eq!((dish.turn, dish.pivot.x, dish.repeats, dish.hidden), (PI, 0.0, true, true));
    assert_eq!((&*yard.marks[0].name, yard.marks[0].yaw), ("gate", FRAC_PI_2));
    assert_eq!(yard.triggers[1].min, vec3(-5.0, 0.0, 4.0));
    assert_eq!(yard.squads[1].members, [Skin(14), Skin(8)]);
    assert_eq!(yard.squads[1].vehicle, Some(VehicleKind(0)));
    assert_eq!(yard.breakables[0].name.as_deref(), Some("mast"));
    let shared = [hall.devices.len(), hall.marks.len(), hall.triggers.len(), hall.squads.len()];
    assert_eq!(shared, [1; 4], "the map's own lists are in every zone");
    assert_eq!(
        blake3::Hash::from(map.hash.0).to_hex().as_str(),
        "343d0820223e308ec3db2283300f7fc69e0d8e0644d5614049e0d0b9363bd9da"
    );
}

#[test]
fn a_script_has_plain_line_feeds_and_knows_its_first_line() {
    let script = "on_start(\"yard\", || { bring(\"guards\"); });\n".to_owned();
    let saved = format!("\u{feff}{}", LEVEL.replace('\n', "\r\n"));
    assert_eq!(load(&saved).unwrap().mission, Some(Mission { script, first_line: 5 }));
    for (written, line) in [("'a();'", 3), ("'''a();\n'''", 3), ("\"\"\"\na();\"\"\"", 4)] {
        let map = load(&with_floor(&format!("script = {written}"))).unwrap();
        assert_eq!(map.mission.unwrap().first_line, line, "{written}");
    }
    assert_eq!(load(SAMPLE).unwrap().mission, None);
    refuses("[colours]\n‸script = 'finish();'", "above the first [heading]");
}

#[test]
fn names_in_a_list_differ() {
    for (list, rest) in [
        ("marks", "at = [0, 0, 0]".to_owned()),
        ("triggers", CUBE.to_owned()),
        ("squads", "at = [0, 0, 0], members = ['sentry']".to_owned()),
        ("devices", format!("kind = 'prop', solids = [{{ {CUBE} }}]")),
    ] {
        let twice = format!(
            "{list} = [{{ name = 'a', {rest} }}]\n[[zones]]\nname = 'z'\n\
             {list} = [{{ name = ‸'a ', {rest} }}]"
        );
        refuses(&twice, "named `a`; see line 3");
        refuses(&format!("{list} = [{{ name = ‸'', {rest} }}]"), "cannot be empty");
    }
}

#[test]
fn a_squad_needs_known_members_a_floor_and_room() {
    let squad = |keys: &str| format!("squads = [{{ name = 'a', at = [0, 0, 0], {keys} }}]");
    refuses(&squad("members = ['sentry', ‸'wardn']"), "did you mean `warden`?");
    refuses(&squad("members = ‸[]"), "1 to 64 `members`, not 0");
    refuses(&squad(&format!("members = ‸{:?}", ["sentry"; 65])), "not 65");
    refuses(&squad("members = ['sentry'], vehicle = ‸'tank'"), "unknown vehicle");
    let at = |rest| format!("squads = [‸{{ name = 'a', members = ['sentry'], at = {rest} }}]");
    refuses(&at("[0, 3, 0]"), "the squad at [0, 3, 0] has no floor within 1 m");
    let door = format!(
        "devices = [{{ name = 'd', kind = 'door', travel = [0, 2, 0], solids = [{{ {CUBE} }}] }}]"
    );
    refuses(
        &format!("{door}\n{}", at("[1, 0, 1]")),
        "inside a solid whose top is at y = 2; see line 3",
    );
    refuses(&format!("{door}\n{}", at("[2.6, 0, 1], vehicle = 'jackal'")), "has no room");
    let on_top = at("[1, 2, 1]");
    refuses(&format!("{door}\n{on_top}"), "no floor");
    let on_a_lift = format!("{}\n{}", door.replace("door", "lift"), on_top.replace('‸', ""));
    assert_eq!(zone(&on_a_lift).squads[0].position.y, 2.0);
}

#[test]
fn a_devices_keys_suit_its_kind() {
    let device = |keys: &str, words| {
        refuses(&format!("devices = [{{ name = 'a', solids = [{{ {CUBE} }}], {keys} }}]"), words);
    };
    device("kind = 'lift', travel = ‸[1, 4, 0]", "straight up or down");
    device("kind = 'door', travel = ‸[0, 0, 0]", "needs a `travel`");
    device("kind = 'door', travel = [0, 4, 0], turn = ‸90", "only for a prop");
    device("kind = 'switch', automatic = ‸true", "only for a door, lift or prop");
    device("kind = 'prop', title = ‸'Crane'", "only for a switch");
    device("kind = 'prop', seconds = ‸0", "0.05 or more");
    device("kind = 'lift', travel = [0, 100, 0], seconds = ‸1", "64 m a second");
    device("kind = 'prop', travel = ‸[600, 0, 0]", "outside the world");
    device("kind = ‸'dor'", "did you mean `door`?");
    refuses("devices = [‸{ name = 'a', kind = 'prop' }]", "needs `solids`");
    refuses(
        "devices = [{ name = 'a', kind = 'prop', place = [{ piece = 'lamp' }] }]
        pieces.lamp.lights = [‸{ at = [0, 0, 0], radius = 1 }]",
        "can hold nothing else (as placed by line 3)",
    );
}

#[test]
fn a_zone_holds_as_many_devices_as_have_ids() {
    let prop = |n| format!("{{ name = 'p{n}', kind = 'prop', solids = [{{ {CUBE} }}] }},\n");
    let props: String = (0..MAX_DEVICES).map(prop).collect();
    assert_eq!(zone(&format!("devices = [{props}]")).devices.len(), MAX_DEVICES);
    refuses(
        &format!("devices = [{props}‸{}]", prop(999)),
        "may have 256 devices, and this has 257",
    );
}

#[test]
fn a_device_cannot_blow_up() {
    let many = "repeat = { count = 999999, turn = 1 }";
    refuses(
        &format!(
            "devices = [{{ name = 'a', kind = 'prop', place = [‸{{ piece = 'p', {many} }}] }}]\n[pieces.p]"
        ),
        "past 500000 things",
    );
}

/// A level whose first zone has a wide floor and an exit, and whose second holds `beyond`.
fn two_zones(beyond: &str) -> String {
    format!(
        "format = 3\ntitle = 'Test'\nscript = ''\n[[zones]]\nname = 'a'\n\
         solids = [{{ from = [-9, -1, -9], to = [9, 0, 9] }}]\nspawns = [{{ at = [-5, 0, 0] }}]\n\
         exits = [{{ from = [4, 0, -3], to = [20, 4, 3], zone = 'b' }}]\n\
         [[zones]]\nname = 'b'\n{beyond}"
    )
}

#[test]
fn an_exit_has_floor_and_room_in_the_zone_that_it_leads_to() {
    let floor = "{ from = [3, -1, -4], to = [9, 0, 4] }";
    load(&two_zones(&format!("solids = [{floor}]"))).expect("only where one can stand matters");
    for (beyond, words) in [
        (
            "solids = [{ from = [3, -1, -4], to = [9, 0, 1] }]".to_owned(),
            "at [4.5, 0, 2.5] has no floor",
        ),
        (format!("solids = [{floor}, {{ from = [4, 1, 0], to = [5, 2, 1] }}]"), "has no room"),
        (
            format!(
                "solids = [{floor}]\nexits = [{{ from = [0, 0, -3], to = [5, 4, 3], zone = 'a' }}]"
            ),
            "would arrive in an exit of `b`, and leave; see line 12",
        ),
    ] {
        let error = load(&two_zones(&beyond)).unwrap_err();
        assert!(error.line == 8 && error.message.contains(words), "{error}");
        let multiplayer = two_zones(&beyond).replace("script = ''", "");
        load(&multiplayer).expect("a multiplayer game takes no notice of exits");
    }
}
