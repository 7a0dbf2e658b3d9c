//! Copies of pieces go where they are sent, facing the right way.

use glam::{Quat, Vec3, vec3};
use redoubt_map::{Colour, Zone};
use redoubt_protocol::Team;

use crate::zone;

/// The spawn looks straight at the light.
const POST: &str = "[pieces.post]
spawns = [{ at = [1, 0, 2], facing = -45, team = 'red' }]
lights = [{ at = [2, 0, 1], colour = 'red', radius = 3 }]
solids = [{ from = [3, 0, 3], to = [4, 1, 5], shape = 'ramp', rises = 'east', tint = 'blue' }]";

fn placed(how: &str) -> Zone {
    let colours = "[colours]\nred = '#ff0000'\nblue = '#0000ff'";
    let mut zone = zone(&format!("place = [{{ piece = 'post', {how} }}]\n{colours}\n{POST}"));
    zone.spawns.pop();
    for (spawn, light) in zone.spawns.iter().zip(&zone.lights) {
        let ahead = Quat::from_rotation_y(spawn.yaw) * -Vec3::Z;
        assert!(ahead.abs_diff_eq((light.position - spawn.position).normalize(), 1e-4), "{how}");
    }
    zone
}

fn places(how: &str) -> Vec<[f32; 2]> {
    placed(how).spawns.iter().map(|it| [it.position.x, it.position.z]).collect()
}

#[test]
fn a_piece_is_scaled_then_turned_then_moved() {
    assert_eq!(places("at = [10, 0, 0], turn = 90, scale = [-2, 1, 2]"), [[14.0, 2.0]]);
}

#[test]
fn a_repeat_makes_a_row_or_a_ring() {
    assert_eq!(
        places("repeat = { count = 3, step = [9, 0, 0] }"),
        [[1.0, 2.0], [10.0, 2.0], [19.0, 2.0]]
    );
    assert_eq!(
        places("at = [9, 0, 0], repeat = { count = 2, turn = 90 }"),
        [[10.0, 2.0], [2.0, -10.0]]
    );
}

#[test]
fn each_symmetry_doubles_the_copies() {
    assert_eq!(places("symmetry = ['half-turn']"), [[1.0, 2.0], [-1.0, -2.0]]);
    let both = [[1.0, 2.0], [-1.0, 2.0], [1.0, -2.0], [-1.0, -2.0]];
    assert_eq!(places("symmetry = ['mirror-x', 'mirror-z']"), both);
}

#[test]
fn only_a_rival_swaps_teams_and_their_colours() {
    let zone = placed("at = [9, 0, 9], turn = 25, symmetry = ['mirror-z'], rival = 'mirror-x'");
    let (red, blue) = (Colour([1.0, 0.0, 0.0]), Colour([0.0, 0.0, 1.0]));
    let copy =
        |n: usize| (zone.spawns[n].team.unwrap(), zone.lights[n].colour, zone.solids[n].tint);
    assert_eq!([copy(0), copy(1)], [(Team::Red, red, blue); 2]);
    assert_eq!([copy(2), copy(3)], [(Team::Blue, blue, red); 2]);
}

#[test]
fn an_inner_piece_moves_with_the_outer_one() {
    let outer = "[pieces.outer]\nplace = [{ piece = 'post', at = [9, 0, 0], scale = [2, 3, 1] }]";
    let zone = zone(&format!("place = [{{ piece = 'outer', turn = 180 }}]\n{outer}\n{POST}"));
    assert_eq!(zone.solids[0].bounds(), (vec3(-17.0, 0.0, -5.0), vec3(-15.0, 3.0, -3.0)));
}

#[test]
fn a_map_of_ten_thousand_floors_and_spawns_loads_whole() {
    let zone = zone(
        "place = [{ piece = 'row', at = [0, 9, 0], repeat = { count = 100, step = [0, 0, 2] } }]
        pieces.row.place = [{ piece = 'tile', repeat = { count = 100, step = [2, 0, 0] } }]
        pieces.tile = { solids = [{ from = [0, -1, 0], to = [2, 0, 2] }], spawns = [{ at = [1, 0, 1] }] }",
    );
    assert_eq!((zone.solids.len(), zone.spawns.len()), (10_001, 10_001));
}

#[test]
fn a_maps_own_material_takes_the_place_of_a_built_in_one() {
    let zone = crate::zone(
        "materials.brick = { base = 'rock' }
        solids = [{ from = [0, 0, 0], to = [1, 1, 1], material = 'brick' }]",
    );
    assert_eq!(zone.solids[0].material, redoubt_map::Material::Rock);
}
