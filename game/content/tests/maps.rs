//! What the built-in maps promise to players, and that the manual tells the truth.

use std::sync::Arc;

use glam::{Vec3, vec3};
use redoubt_content::{
    built_in_levels, built_in_map, built_in_maps, catalog, load_map, load_map_with,
};
use redoubt_map::Zone;
use redoubt_protocol::{Item, MAX_PLAYERS, MAX_UNITS, Team};

const MANUAL: &str = include_str!("../../../docs/game/maps.md");

fn zone(name: &str) -> Zone {
    built_in_map(name).unwrap().zones[0].clone()
}

#[test]
fn each_built_in_map_is_loaded_once() {
    for name in built_in_maps().chain(built_in_levels()) {
        let map = built_in_map(name).unwrap();
        assert_eq!(map.title.to_lowercase(), name);
        assert!(Arc::ptr_eq(&map, &built_in_map(name).unwrap()));
    }
    assert!(built_in_map("nowhere").is_none());
}

#[test]
fn each_map_has_spawns_for_a_full_game_and_is_light_enough_to_draw() {
    for (name, spawns) in [("cistern", 16), ("foundry", 32), ("saltflat", 140)] {
        let zone = zone(name);
        assert!(zone.spawns.len() >= spawns, "{name}");
        for team in [None, Some(Team::Red), Some(Team::Blue)] {
            assert!(
                zone.spawns.iter().filter(|it| it.team == team).count() >= spawns / 4,
                "{name}"
            );
        }
        assert!(zone.solids.len() <= 1500 && zone.lights.len() <= 48, "{name}");
    }
}

#[test]
fn whatever_one_team_has_the_other_has_opposite() {
    let (half_turn, mirror) = (vec3(-1.0, 1.0, -1.0), vec3(-1.0, 1.0, 1.0));
    for (name, flip) in [("cistern", half_turn), ("foundry", mirror), ("saltflat", half_turn)] {
        let Zone { spawns, pickups, vehicles, solids, .. } = zone(name);
        let opposite = |a: Vec3, b: Vec3| (a * flip).abs_diff_eq(b, 0.01);
        for a in &spawns {
            let b = spawns.iter().find(|b| opposite(a.position, b.position)).unwrap();
            assert_eq!(a.team == Some(Team::Red), b.team == Some(Team::Blue), "{name}: {a:?}");
        }
        for a in &pickups {
            let fair = pickups.iter().any(|b| opposite(a.position, b.position) && a.item == b.item);
            assert!(fair, "{name}: {a:?}");
        }
        for a in &vehicles {
            let fair =
                vehicles.iter().any(|b| opposite(a.position, b.position) && a.kind == b.kind);
            assert!(fair, "{name}: {a:?}");
        }
        let centres: Vec<Vec3> =
            solids.iter().filter(|it| it.collides).map(|it| it.centre()).collect();
        for &a in &centres {
            assert!(centres.iter().any(|&b| opposite(a, b)), "{name}: the solid at {a}");
        }
    }
}

#[test]
fn only_the_campaigns_levels_have_scripts() {
    assert!(built_in_maps().all(|it| built_in_map(it).unwrap().mission.is_none()));
    assert!(built_in_levels().all(|it| built_in_map(it).unwrap().mission.is_some()));
    assert_eq!(built_in_levels().collect::<Vec<_>>(), ["breakwater", "whiteout"]);
}

#[test]
fn each_zone_of_a_level_leads_to_the_next_and_has_ammunition() {
    let ammunition = Item::Weapon(catalog().first_weapon());
    for name in built_in_levels() {
        let zones = &built_in_map(name).unwrap().zones;
        for (index, zone) in zones.iter().enumerate() {
            let next = Some(index + 1).filter(|&it| it < zones.len());
            assert!(zone.exits.iter().map(|it| it.zone).eq(next), "{name}: {}", zone.name);
            assert!(zone.pickups.iter().any(|it| it.item == ammunition), "{name}: {}", zone.name);
            assert!(zone.solids.len() <= 1500 && zone.lights.len() <= 48, "{name}: {}", zone.name);
        }
    }
}

#[test]
fn a_full_game_has_units_for_every_squad_of_a_zone_grown_eight_times() {
    for name in built_in_levels() {
        for zone in &built_in_map(name).unwrap().zones {
            let members: usize = zone.squads.iter().map(|it| it.members.len()).sum();
            assert!(8 * members + MAX_PLAYERS <= MAX_UNITS / 2, "{name}: {}", zone.name);
        }
    }
}

fn blocks(language: &str) -> Vec<&'static str> {
    MANUAL.split("```").skip(1).step_by(2).filter_map(|it| it.strip_prefix(language)).collect()
}

#[test]
fn the_manuals_examples_load() {
    let (maps, packs): (Vec<_>, Vec<_>) =
        blocks("toml\n").into_iter().partition(|it| it.contains("title"));
    let packs = [("city".to_owned(), packs[0].to_owned())].into();
    let maps: Vec<_> = maps.into_iter().map(|it| load_map_with(it, &packs).unwrap()).collect();
    let [yard, lamp, duel, square, rooms, gatehouse] = &maps[..] else {
        panic!("there are six examples")
    };
    assert!(gatehouse.mission.is_some());
    assert_eq!(square.zones[0].solids.len(), 5);
    assert_eq!(lamp.sky, yard.sky, "the manual gives the default sky");
    assert_eq!(duel.zones[0].spawns[1].team, Some(Team::Blue));
    assert_eq!(rooms.zones[0].exits[0].zone, 1);
}

#[test]
fn the_manuals_error_is_the_real_one() {
    let text = "format = 1\ntitle = 'Yard'\n\npickups = [{ at = [0, 2, 0], item = 'scatergun' }]";
    assert_eq!(blocks("text\n"), [format!("{}\n", load_map(text).unwrap_err())]);
}

#[test]
fn the_manual_names_every_item_vehicle_actor_and_map() {
    let actors = catalog().actors().map(|it| it.1.name.as_str());
    let kinds = actors.map(|it| it.trim_end_matches("-veteran").trim_end_matches("-elite"));
    let maps = built_in_maps().chain(built_in_levels());
    let vehicles = catalog().vehicles().map(|(_, it)| it.name.as_str());
    for name in catalog().items().map(|(name, _)| name).chain(vehicles).chain(kinds).chain(maps) {
        assert!(MANUAL.contains(&format!("`{name}`")), "{name}");
    }
}
