//! Each shape fills the space that the manual says.

use glam::{Vec3, vec3};
use redoubt_map::Solid;

use crate::{assert_closed_and_convex, load, winding, with_floor, zone};

fn parts(solid: &str) -> Vec<Solid> {
    let mut solids = zone(&format!("solids = [{{ {solid} }}]")).solids;
    solids.pop();
    solids
}

fn holds(parts: &[Solid], point: Vec3) -> bool {
    parts.iter().any(|it| it.faces.iter().all(|it| it.normal.dot(point - it.corners[0]) <= 0.0))
}

#[track_caller]
fn assert_volume(parts: &[Solid], expected: f32) {
    let faces = parts.iter().flat_map(|it| &it.faces);
    let volume: f32 = faces.map(|it| winding(&it.corners).dot(it.corners[0]) / 6.0).sum();
    assert!((volume - expected).abs() < 0.001, "{volume} is not {expected}");
}

#[test]
fn a_box_takes_any_two_opposite_corners() {
    let parts = parts("from = [4, 0, -1], to = [1, 2, 3]");
    assert_eq!(parts[0].bounds(), (vec3(1.0, 0.0, -1.0), vec3(4.0, 2.0, 3.0)));
    assert_volume(&parts, 24.0);
}

#[test]
fn ramps_and_stairs_rise_the_way_that_they_say() {
    for (way, towards) in
        [("north", -Vec3::Z), ("east", Vec3::X), ("south", Vec3::Z), ("west", -Vec3::X)]
    {
        for (shape, count, volume) in [("ramp", 1, 9.6), ("stairs", 4, 12.0)] {
            let parts = parts(&format!(
                "from = [-2, 0, -2], to = [2, 1.2, 2], shape = '{shape}', rises = '{way}'"
            ));
            assert_eq!(parts.len(), count);
            assert_volume(&parts, volume);
            assert!(holds(&parts, Vec3::Y + towards * 1.9) && !holds(&parts, Vec3::Y - towards));
        }
    }
}

#[test]
fn holes_that_overlap_each_other_and_the_edge_are_cut_once() {
    let holes = "{ from = [1, -5, -5], to = [3, 2, 5] }, { from = [2, 1, 0], to = [5, 3, 1] }";
    let parts = parts(&format!("from = [0, 0, 0], to = [10, 4, 1], holes = [{holes}]"));
    assert_volume(&parts, 40.0 - 4.0 - 6.0 + 1.0);
    assert!(!holds(&parts, vec3(2.0, 0.5, 0.5)) && holds(&parts, vec3(4.0, 0.5, 0.5)));
}

#[test]
fn a_taper_of_nothing_makes_a_pyramid() {
    let parts = parts("from = [0, 0, 0], to = [3, 2, 3], taper = 0");
    assert_eq!(parts[0].faces.len(), 5);
    assert_volume(&parts, 6.0);
}

#[test]
fn a_cylinder_lies_along_its_axis() {
    for (name, axis) in [("x", Vec3::X), ("y", Vec3::Y), ("z", Vec3::Z)] {
        let parts = parts(&format!(
            "from = [-1, -1, -1], to = [1, 1, 1], shape = 'cylinder', sides = 8, axis = '{name}'"
        ));
        assert_volume(&parts, 16.0 * (2f32.sqrt() - 1.0));
        assert!(holds(&parts, 0.5 + axis * 0.49) && !holds(&parts, (1.0 - axis) * 0.9));
    }
}

#[test]
fn an_arch_is_open_along_its_axis() {
    let parts = parts("from = [-2, 0, -2], to = [2, 2, 2], shape = 'arch', axis = 'x'");
    assert!(!holds(&parts, vec3(1.9, 1.0, 0.1)));
    assert!(holds(&parts, vec3(0.0, 1.0, 1.95)) && holds(&parts, vec3(0.0, 1.9, 0.1)));
}

#[test]
fn a_right_angle_turn_is_exact_and_about_the_middle() {
    let parts = parts("from = [10, 0, 0], to = [16, 1, 2], turn = 90");
    assert_eq!(parts[0].bounds(), (vec3(12.0, 0.0, -2.0), vec3(14.0, 1.0, 4.0)));
}

#[test]
fn a_hull_has_one_face_for_each_plane() {
    let grid: Vec<[i32; 3]> = (0..27).map(|n| [n % 3, n / 3 % 3, n / 9]).collect();
    let parts = parts(&format!("shape = 'hull', points = {grid:?}"));
    assert_eq!(parts[0].faces.len(), 6);
    assert_volume(&parts, 8.0);
}

#[test]
fn a_hull_of_many_points_that_share_planes_is_convex() {
    let points = "[1, 6, 4], [6, 11, 2], [0, 5, 1], [1, 10, 5], [2, 9, 2], [3, 9, 2], [4, 11, 0],
        [5, 6, 3], [0, 9, 5], [4, 9, 6], [0, 10, 0], [1, 5, 1], [6, 11, 6], [2, 11, 0], [6, 10, 4],
        [5, 8, 4], [3, 5, 0], [4, 11, 2], [5, 10, 5], [6, 7, 5], [5, 6, 4], [6, 11, 3], [5, 11, 5],
        [1, 7, 5], [4, 10, 2], [0, 5, 6]";
    let parts = parts(&format!("shape = 'hull', points = [{points}]"));
    assert_eq!(parts[0].bounds(), (vec3(0.0, 5.0, 0.0), vec3(6.0, 11.0, 6.0)));
}

/// Points on a coarse grid repeat, line up and share planes, which is what upsets hulls.
#[test]
fn any_points_make_a_sound_hull_unless_they_are_flat() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let (spacing, cells) = (random.choice([0.003, 0.1, 1.0, 7.3]).unwrap(), random.i8(2..8));
        let offset = random.choice([0.0, 400.0]).unwrap();
        let points: Vec<[f32; 3]> = (0..random.usize(4..30))
            .map(|_| [offset, 5.0, offset].map(|it| it + f32::from(random.i8(0..cells)) * spacing))
            .collect();
        match load(&with_floor(&format!("solids = [{{ shape = 'hull', points = {points:?} }}]"))) {
            Ok(map) => assert_closed_and_convex(&map.zones[0].solids[0]),
            Err(error) => assert!(error.message.contains("one plane"), "{error}: {points:?}"),
        }
    }
}
