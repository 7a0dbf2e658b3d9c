//! Dynamic lights.

use std::f32::consts::PI;

use glam::{Vec3, vec3};
use redoubt_content::catalog;
use redoubt_protocol::{ObjectKind, VehicleKind};
use redoubt_world::UnitView;

use crate::cast::{explosion, object, shot, soldier};
use crate::studio::looking;
use crate::{NIGHT, Shoot, WALL, yard};

/// Out of 255. The night's own light stays under the first.
const DARK: f32 = 55.0;
const LIT: f32 = 85.0;

fn with_flashlight(player: u8, feet: Vec3, yaw: f32) -> UnitView {
    let mut unit = soldier(player, feet, yaw);
    unit.flags.light_on = true;
    unit
}

fn with_lantern(player: u8, feet: Vec3) -> UnitView {
    let mut unit = with_flashlight(player, feet, 0.0);
    unit.appearance.skin = catalog().skins().find(|it| it.1.built_in_light).unwrap().0;
    unit
}

#[test]
fn a_flashlight_brightens_only_the_wall_that_it_points_at() {
    let mut shoot = Shoot::new(yard("", NIGHT));
    shoot.scene.units.push(with_flashlight(1, Vec3::X, 0.0));
    assert!(shoot.brightness_at(WALL + Vec3::X * 0.8) > LIT);
    assert!(shoot.brightness_at(WALL - Vec3::X * 3.0) < DARK);
    shoot.scene.units[0].flags.light_on = false;
    assert!(shoot.brightness_at(WALL + Vec3::X * 0.8) < DARK);
}

#[test]
fn the_players_own_flashlight_follows_the_camera() {
    let mut shoot = Shoot::new(yard("", NIGHT));
    shoot.scene.units.push(with_flashlight(0, shoot.camera.eye.with_y(0.0), PI));
    shoot.arms = Some(Default::default());
    assert!(shoot.brightness_at(WALL + Vec3::X * 5.0) > LIT);
    assert!(shoot.brightness_at(WALL - Vec3::X * 5.0) > LIT);
}

#[test]
fn a_flashlight_does_not_shine_through_a_wall() {
    let mut shoot = Shoot::new(yard("", NIGHT));
    shoot.camera.eye = vec3(3.0, 1.6, -12.0);
    shoot.scene.units.push(with_flashlight(1, Vec3::Z * -2.0, 0.0));
    assert!(shoot.brightness_at(Vec3::Z * -11.0) < DARK);
    shoot.scene.units[0].position.z = -5.0;
    assert!(shoot.brightness_at(Vec3::Z * -11.0) > LIT);
}

#[test]
fn a_flashlight_brightens_a_figure() {
    let mut shoot = Shoot::new(yard("", NIGHT));
    shoot.camera.eye = vec3(0.0, 1.3, 1.5);
    shoot.scene.units = vec![soldier(1, Vec3::ZERO, 0.0), soldier(2, Vec3::Z * 4.0, 0.0)];
    let unlit = shoot.brightness_at(Vec3::Y * 1.3);
    shoot.scene.units[1].flags.light_on = true;
    assert!(shoot.brightness_at(Vec3::Y * 1.3) > 1.5 * unlit);
}

#[test]
fn a_built_in_light_shines_all_round() {
    let mut shoot = Shoot::new(yard("", NIGHT));
    shoot.camera.eye = vec3(0.0, 6.0, 0.1);
    shoot.scene.units.push(with_lantern(1, Vec3::ZERO));
    for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        assert!(shoot.brightness_at(way * 1.5) > LIT, "towards {way}");
    }
    assert!(shoot.brightness_at(Vec3::X * 9.0) < DARK);
}

#[test]
fn headlights_light_the_way_ahead() {
    let mut shoot = Shoot::new(yard("", NIGHT));
    shoot.camera.eye = vec3(5.0, 2.0, 0.0);
    shoot.scene.objects.push(object(
        0,
        ObjectKind::Vehicle(VehicleKind(0)),
        vec3(0.0, 0.75, 4.0),
        0.0,
    ));
    assert!(shoot.brightness_at(WALL) < DARK);
    shoot.scene.objects[0].flags.light_on = true;
    assert!(shoot.brightness_at(WALL) > LIT);
}

#[test]
fn a_shot_and_an_explosion_light_the_wall_for_a_moment() {
    let mut shoot = Shoot::new(yard("", NIGHT));
    let unit = soldier(1, vec3(1.0, 0.0, -3.2), PI / 2.0);
    shoot.scene.units.push(unit);
    let spot = WALL + Vec3::Y * 0.7;
    for cue in [
        shot(1, catalog().first_weapon(), unit.eye(), unit.aim),
        explosion("frag", vec3(-5.0, 0.2, -2.0)),
    ] {
        let before = shoot.brightness_at(spot);
        shoot.cue(cue);
        assert!(shoot.brightness_at(spot) > before + 25.0, "{cue:?}");
        shoot.wait(3.0);
        assert_eq!(shoot.brightness_at(spot), before);
    }
}

#[test]
fn of_128_lit_players_whoever_is_near_has_their_light() {
    let mut shoot = Shoot::new(yard("", NIGHT));
    let place = |player: u8| {
        vec3(f32::from(player % 16) * 9.0 - 70.0, 0.0, f32::from(player / 16) * 9.0 + 9.0)
    };
    let lit = |player| match player % 2 {
        0 => with_lantern(player, place(player)),
        _ => {
            let mut unit = with_flashlight(player, place(player), 0.0);
            unit.aim.pitch = -0.9;
            unit
        }
    };
    shoot.scene.units = (0..128).map(lit).collect();
    // Each view takes in dozens of lights. The second lap finds those that the first left out.
    for player in (0..128).chain(0..128) {
        let pool = place(player) + vec3(0.0, 0.0, -1.4);
        shoot.camera = looking(pool + vec3(-3.0, 1.2, 0.0), pool);
        assert!(shoot.brightness_at(pool) > LIT, "player {player}");
    }
    shoot.scene.units[127].flags.light_on = false;
    assert!(shoot.brightness_at(place(127) + vec3(0.0, 0.0, -1.4)) < DARK);
}

#[test]
fn lights_that_are_all_as_near_as_each_other_still_shine() {
    let mut shoot = Shoot::new(yard("", NIGHT));
    shoot.scene.units = (0..128).map(|player| with_flashlight(player, Vec3::X, 0.0)).collect();
    assert!(shoot.brightness_at(WALL + Vec3::X * 0.8) > LIT);
}
