//! Finding the way, tried by walking it.

use std::sync::Arc;

use glam::Vec3;
use redoubt_bots::{Navigation, Progress, Traveller};
use redoubt_content::{catalog, load_map};
use redoubt_map::Map;
use redoubt_protocol::{Aim, BreakableId, TICKS_PER_SECOND};
use redoubt_world::{Level, Obstacles, Probe, Surroundings, Walker};

use crate::arena::{map, yard};

#[derive(Debug, Default)]
pub(crate) struct Journey {
    pub(crate) arrived: bool,
    pub(crate) end: Vec3,
    seconds: f32,
    jumps: u32,
    teleports: u32,
    broke: u32,
    hardest_landing: f32,
}

/// What bars the way is broken as soon as the traveller asks.
pub(crate) fn journey(navigation: &Navigation, mut level: Level, from: Vec3, to: Vec3) -> Journey {
    let (mut walker, mut traveller) = (Walker::at(from), Traveller::default());
    let mut journey = Journey::default();
    traveller.head_for(&walker, to);
    for tick in 0..300 * TICKS_PER_SECOND {
        let input = traveller.steer(navigation, &level, &walker).input(Aim::default());
        if traveller.progress() != Progress::Underway {
            break;
        }
        journey.broke += u32::from(traveller.barrier().is_some_and(|it| level.shatter(it)));
        let around = Surroundings { level: &level, obstacles: &Obstacles::default(), unit: None };
        let stride = walker.step(&input, around);
        journey.jumps += u32::from(stride.jumped);
        journey.teleports += u32::from(stride.teleported.is_some());
        journey.hardest_landing = journey.hardest_landing.max(stride.landed.unwrap_or(0.0));
        journey.seconds = tick as f32 / TICKS_PER_SECOND as f32;
    }
    Journey { arrived: traveller.progress() == Progress::Arrived, end: walker.position, ..journey }
}

fn attempt(map: &Arc<Map>, from: [f32; 3], to: [f32; 3]) -> Journey {
    let level = Level::new(map.clone());
    journey(&Navigation::new(&level), level, from.into(), to.into())
}

#[track_caller]
fn walk(map: &Arc<Map>, from: [f32; 3], to: [f32; 3]) -> Journey {
    let journey = attempt(map, from, to);
    assert!(journey.arrived && journey.end.distance(to.into()) < 0.6, "{journey:?}");
    journey
}

#[test]
fn open_ground_is_crossed_in_a_straight_line() {
    let map = yard(60, "{ from = [20, 0, -30], to = [24, 3, -26], turn = 20 }", "");
    let journey = walk(&map, [-50.0, 0.0, -33.0], [50.0, 0.0, 41.0]);
    assert!(journey.seconds < 100f32.hypot(74.0) / Walker::RUN_SPEED * 1.04, "{journey:?}");
}

#[test]
fn a_door_a_metre_wide_is_found_at_any_angle() {
    for turn in [0, 17, 38, 71] {
        let wall = format!(
            "place = [{{ piece = \"wall\", turn = {turn} }}]
             [pieces.wall]
             solids = [{{ from = [-30, 0, -0.2], to = [3, 4, 0.2] }}, {{ from = [4, 0, -0.2], to = [30, 4, 0.2] }}]"
        );
        let journey = walk(&yard(12, "", &wall), [6.0, 0.0, 9.0], [-6.0, 0.0, -9.0]);
        assert!(journey.jumps == 0 && journey.seconds < 4.0, "{turn}: {journey:?}");
    }
}

#[test]
fn ramps_and_steep_stairs_lead_to_a_floor_over_another() {
    for (shape, foot) in [("ramp", 8), ("stairs", 8), ("ramp", 4), ("stairs", 4)] {
        let solids = format!(
            "{{ from = [-10, 3.7, -10], to = [10, 4, 0] }},
             {{ from = [6, 0, 0], to = [8, 4, {foot}], shape = \"{shape}\", rises = \"north\" }}"
        );

        let journey = walk(&yard(10, &solids, ""), [-5.0, 0.0, -5.0], [-5.0, 4.0, -5.0]);
        assert_eq!(journey.jumps, 0, "{shape} {foot}");
    }
}

#[test]
fn a_ledge_is_jumped_onto_unless_it_is_too_high() {
    let ledge = |height| yard(10, &format!("{{ from = [-3, 0, -3], to = [3, {height}, 3] }}"), "");
    for height in [0.6, 1.0, 1.4] {
        assert_eq!(walk(&ledge(height), [8.0, 0.0, 7.0], [0.0, height, 0.0]).jumps, 1);
    }
    assert!(!attempt(&ledge(2.2), [8.0, 0.0, 7.0], [0.0, 2.2, 0.0]).arrived);
}

#[test]
fn a_gap_and_a_rail_are_jumped_over() {
    let gap = map("solids = [{ from = [-9, -1, -2], to = [-1.2, 0, 2] }, { from = [1.2, -1, -2], to = [9, 0, 2] }]
                   spawns = [{ at = [-8, 0, 0] }]");
    assert_eq!(walk(&gap, [-8.0, 0.0, 0.0], [8.0, 0.0, 0.0]).jumps, 1);
    let rail = yard(10, "{ from = [-10, 0, -0.05], to = [10, 1, 0.05] }", "");
    assert_eq!(walk(&rail, [0.0, 0.0, 8.0], [0.0, 0.0, -8.0]).jumps, 1);
}

#[test]
fn a_safe_drop_is_a_short_cut_and_a_harmful_one_is_not() {
    let tower = |height: f32| {
        let solids = format!(
            "{{ from = [-3, 0, -3], to = [3, {height}, 3] }},
             {{ from = [-1, 0, 3], to = [1, {height}, 25], shape = \"ramp\", rises = \"north\" }}"
        );
        walk(&yard(30, &solids, ""), [0.0, height, 0.0], [0.0, 0.0, -8.0])
    };
    assert!(tower(5.0).seconds < 3.0);
    assert!(tower(12.0).hardest_landing < 16.0);
}

#[test]
fn a_low_passage_is_taken_crouching() {
    let map = yard(10, "{ from = [-10, 1.4, -2], to = [10, 9, 2] }", "");
    walk(&map, [0.0, 0.0, 8.0], [3.0, 0.0, -8.0]);
}

const PADS: &str =
    "teleporters = [{ from = { at = [-25, 0, 0] }, to = { at = [25, 0, 0] }, two_way = true }]";

#[test]
fn a_teleporter_is_a_short_cut_both_ways_even_from_its_own_pad() {
    let map = yard(30, "", PADS);
    for (from, to) in [(-20.0, 20.0), (28.0, -28.0), (25.0, -20.0)] {
        let journey = walk(&map, [from, 0.0, 0.0], [to, 0.0, 4.0]);
        assert!(journey.teleports == 1 && journey.seconds < 3.0, "{journey:?}");
    }
}

#[test]
fn a_pad_that_leads_elsewhere_is_walked_round() {
    assert_eq!(walk(&yard(30, "", PADS), [-25.0, 0.0, -5.0], [-25.0, 0.0, 5.0]).teleports, 0);
}

#[test]
fn glass_is_broken_only_when_the_way_round_is_long() {
    let pane = |to| {
        format!("breakables = [{{ from = [-20, 0, 0], to = [{to}, 4, 0.1], kind = \"glass\" }}]")
    };
    assert_eq!(walk(&yard(20, "", &pane(-12)), [-15.0, 0.0, 5.0], [-15.0, 0.0, -5.0]).broke, 0);
    assert_eq!(walk(&yard(20, "", &pane(18)), [-15.0, 0.0, 5.0], [-15.0, 0.0, -5.0]).broke, 1);
}

#[test]
fn a_broken_bridge_is_no_way() {
    let mut level = Level::new(map(
        "solids = [{ from = [-9, -1, -2], to = [-4, 0, 2] }, { from = [4, -1, -2], to = [9, 0, 2] }]
         breakables = [{ from = [-4, -0.2, -1], to = [4, 0, 1], kind = \"scenery\" }]
         spawns = [{ at = [-8, 0, 0] }]",
    ));
    let navigation = Navigation::new(&level);
    let crosses =
        |level: &Level| navigation.path(level, None, Vec3::X * -8.0, Vec3::X * 8.0).is_some();
    assert!(crosses(&level));
    level.shatter(BreakableId(0));
    assert!(!crosses(&level));
}

#[test]
fn no_way_leads_through_an_invisible_wall_or_onto_the_roof() {
    let solids = "{ from = [-10, 0, 0], to = [10, 9, 1], material = \"invisible\" },
                  { from = [-11, 9, -11], to = [11, 10, 11] }";
    let level = Level::new(yard(10, solids, ""));
    let navigation = Navigation::new(&level);
    let leads = |from: [f32; 3], to: [f32; 3]| {
        navigation.path(&level, None, from.into(), to.into()).is_some()
    };
    assert!(leads([0.0, 0.0, 5.0], [5.0, 0.0, 5.0]));
    assert!(!leads([0.0, 0.0, 5.0], [0.0, 0.0, -5.0]));
    assert!(!leads([0.0, 10.0, 5.0], [5.0, 10.0, 5.0]));
}

#[test]
fn a_vehicle_takes_the_wide_gate_where_a_walker_takes_the_door() {
    let wall = "{ from = [-30, 0, 0], to = [-1, 4, 1] }, { from = [1, 0, 0], to = [20, 4, 1] }";
    let level = Level::new(yard(30, wall, "vehicles = [{ at = [0, 0, 20], kind = \"jackal\" }]"));
    let navigation = Navigation::new(&level);
    let widest = |vehicle| {
        let path = navigation.path(&level, vehicle, Vec3::Z * 10.0, Vec3::Z * -10.0).unwrap();
        path.iter().map(|it| it.x).fold(0.0, f32::max)
    };
    assert!(widest(None) < 1.0);
    assert!(widest(catalog().vehicle_named("jackal")) > 22.0);
}

#[test]
fn a_map_a_kilometre_across_with_two_thousand_rocks_is_crossed() {
    let rocks = Arc::new(load_map(include_str!("../kilometre.toml")).unwrap());
    let journey = walk(&rocks, [-495.0, 0.0, -400.0], [495.0, 0.0, 420.0]);
    assert!(journey.seconds < 990f32.hypot(820.0) / Walker::RUN_SPEED * 1.15, "{journey:?}");
}

#[test]
fn a_walker_held_up_by_what_the_map_does_not_show_gets_past_or_gives_up() {
    let navigation = Navigation::new(&Level::new(yard(10, "", "")));
    let past = |solid| {
        journey(&navigation, Level::new(yard(10, solid, "")), Vec3::Z * 8.0, Vec3::Z * -8.0)
    };
    assert!(past("{ from = [-1, 0, 0], to = [1, 4, 1] }").arrived);
    let walled_in = past("{ from = [-10, 0, 0], to = [10, 4, 1] }");
    assert!(!walled_in.arrived && walled_in.seconds < 15.0, "{walled_in:?}");
}

#[test]
fn a_way_that_is_found_among_random_solids_can_be_walked() {
    let (mut found, mut failures) = (0, Vec::new());
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut between = |least: f32, most: f32| least + rng.f32() * (most - least);
        let solid = |index: usize| {
            let floor = if index.is_multiple_of(5) { between(1.0, 3.0) } else { 0.0 };
            let from = Vec3::new(between(-16.0, 11.0), floor, between(-16.0, 11.0));
            let to = from + Vec3::new(between(0.3, 6.0), between(0.2, 3.0), between(0.3, 6.0));
            let shape = ["box", "box", "cylinder", "ramp", "stairs", "box", "ramp"][index % 7];
            let rises = if matches!(shape, "ramp" | "stairs") { ", rises = \"east\"" } else { "" };
            let turn = between(0.0, 360.0);
            format!("{{ from = {from}, to = {to}, turn = {turn}, shape = \"{shape}\"{rises} }},\n")
        };
        let level = Level::new(yard(22, &(0..50).map(solid).collect::<String>(), ""));
        let navigation = Navigation::new(&level);
        for _ in 0..40 {
            let sky = Vec3::new(between(-16.0, 16.0), 8.0, between(-16.0, 16.0));
            let to = level.ray(sky, Vec3::NEG_Y, 9.0, Probe::Body).unwrap().point;
            let from = Vec3::new(between(-21.0, 21.0), 0.0, 21.0);
            if navigation.path(&level, None, from, to).is_some() {
                found += 1;
                let journey = journey(&navigation, level.clone(), from, to);
                if !journey.arrived {
                    failures.push(format!("seed {seed}, to {to}: {journey:?}"));
                }
            }
        }
    }

    assert!(found > 600 && failures.len() * 100 <= found, "of {found}: {failures:#?}");
}
