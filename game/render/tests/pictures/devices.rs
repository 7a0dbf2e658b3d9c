//! Doors, lifts, switches and props.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec3, vec3};
use redoubt_content::catalog;
use redoubt_map::{Device, DeviceKind};
use redoubt_protocol::{DeviceId, DeviceState};
use redoubt_world::Level;

use crate::cast::{actor, shot, soldier, with_device};
use crate::studio::looking;
use crate::{DAY, NIGHT, Shoot, assert_all_differ, yard};

const DOOR: &str = r##"{ from = [-1.5, 0, 0], to = [1.5, 3, 0.3], tint = "#ff40ff" }"##;
/// On the door, clear of its sign.
const PANEL: Vec3 = vec3(1.0, 0.8, 0.3);

fn fitted(sky: &str, kind: DeviceKind, solid: &str, change: impl Fn(&mut Device)) -> Level {
    with_device(&yard(solid, sky), kind, 1, change)
}

fn put(shoot: &mut Shoot, share: f32) {
    shoot
        .level
        .set_device(DeviceId(0), DeviceState { open: true, from: share, ..DeviceState::default() });
}

fn is_door(colour: Vec3) -> bool {
    colour.x > 2.0 * colour.y
}

#[test]
fn a_door_is_drawn_where_its_travel_has_put_it_and_not_when_hidden() {
    let mut shoot = Shoot::new(fitted(DAY, DeviceKind::Door, DOOR, |it| it.travel = Vec3::X * 6.0));
    for share in [0.0, 0.5, 1.0] {
        put(&mut shoot, share);
        let seen = [0.0, 0.5, 1.0].map(|it| is_door(shoot.colour_at(PANEL + Vec3::X * 6.0 * it)));
        assert_eq!(seen, [0.0, 0.5, 1.0].map(|it| it == share));
    }
    shoot.level.set_device(DeviceId(0), DeviceState { hidden: true, ..DeviceState::default() });
    assert!(!is_door(shoot.colour_at(PANEL)));
    shoot.level = fitted(DAY, DeviceKind::Door, DOOR, |it| it.hidden = true);
    let hidden = shoot.photo();
    shoot.level = yard("", DAY);
    assert!(hidden.changes(&shoot.photo()).is_empty());
}

#[test]
fn a_device_has_the_texture_and_light_of_a_wall_in_its_place() {
    let solid = r#"{ from = [-1.5, 0, 0], to = [1.5, 3, 0.3], material = "brick" }"#;
    let wall = Shoot::new(yard(solid, DAY)).colour_at(PANEL);
    for (kind, within) in [(DeviceKind::Door, 1.0), (DeviceKind::Prop, 14.0)] {
        let device =
            Shoot::new(fitted(DAY, kind, solid, |it| it.travel = Vec3::Y)).colour_at(PANEL);
        assert!(device.abs_diff_eq(wall, within), "{kind:?} is {device}, and a wall {wall}");
    }
}

#[test]
fn a_shut_door_keeps_a_lamps_light_out() {
    let lamp = format!("lights = [{{ at = [0, 1, -2], radius = 12 }}]\n{NIGHT}");
    let [doorway, shut] = [yard("", &lamp), fitted(&lamp, DeviceKind::Door, DOOR, |_| {})]
        .map(|level| Shoot::new(level).brightness_at(Vec3::Z * 1.5));
    assert!(shut < 0.75 * doorway, "{shut} behind a door, and {doorway} with none");
}

#[test]
fn a_doors_sign_says_from_both_sides_and_in_the_dark_whether_it_will_open() {
    let doors = [("locked", true, true), ("automatic", false, true), ("worked", false, false)];
    for eye in [vec3(0.0, 1.6, 2.0), vec3(0.0, 1.6, -1.7)] {
        let photos = doors.map(|(name, locked, automatic)| {
            let solid = "{ from = [-1.5, 0, 0], to = [1.5, 3, 0.3] }";
            let door = fitted(NIGHT, DeviceKind::Door, solid, |it| {
                (it.locked, it.automatic) = (locked, automatic)
            });
            (
                name.to_owned(),
                Shoot { camera: looking(eye, Vec3::Y * 1.6), ..Shoot::new(door) }.photo(),
            )
        });
        assert_all_differ(&photos, 100);
        let [locked, free] = [(0, 1), (1, 0)].map(|(a, b)| photos[a].1.mean_change(&photos[b].1));
        assert!(locked.x > 1.5 * locked.y && free.y > 1.5 * free.x, "{locked}, {free}");
    }
}

#[test]
fn a_switch_shows_whether_it_is_usable_locked_or_used() {
    let solid = "{ from = [-0.3, 1.3, 2], to = [0.3, 1.9, 2.2] }";
    let mut shoot = Shoot::new(fitted(DAY, DeviceKind::Switch, solid, |_| {}));
    let states = [("usable", false, false), ("locked", true, false), ("used", false, true)];
    let photos = states.map(|(name, locked, open)| {
        shoot.level.set_device(DeviceId(0), DeviceState { locked, open, ..DeviceState::default() });
        (name.to_owned(), shoot.photo())
    });
    assert_all_differ(&photos, 80);
}

#[test]
fn a_flashlight_brightens_a_door_that_has_moved() {
    let mut shoot =
        Shoot::new(fitted(NIGHT, DeviceKind::Door, DOOR, |it| it.travel = Vec3::X * 4.0));
    put(&mut shoot, 1.0);
    shoot.scene.units.push(soldier(1, vec3(5.0, 0.0, 4.0), 0.0));
    let unlit = shoot.brightness_at(PANEL + Vec3::X * 4.0);
    shoot.scene.units[0].flags.light_on = true;
    assert!(shoot.brightness_at(PANEL + Vec3::X * 4.0) > 2.0 * unlit);
}

#[test]
fn a_shot_leaves_no_mark_for_a_door_to_slide_under() {
    let mut shoot = Shoot::new(fitted(DAY, DeviceKind::Door, DOOR, |it| it.travel = Vec3::X));
    shoot.camera = looking(PANEL + Vec3::Z * 0.6, PANEL);
    let before = shoot.photo();
    shoot.cue(shot(1, catalog().first_weapon(), shoot.camera.eye, shoot.camera.aim));
    shoot.wait(2.0);
    assert!(shoot.photo().changes(&before).is_empty());
}

#[test]
fn a_lift_takes_on_the_light_that_it_rises_into_and_bears_its_riders_shadow() {
    let lamp = format!("lights = [{{ at = [0, 22, 0], radius = 8 }}]\n{NIGHT}");
    let deck = "{ from = [-2, 0, -2], to = [2, 0.3, 2] }";
    let mut shoot =
        Shoot::new(fitted(&lamp, DeviceKind::Lift, deck, |it| it.travel = Vec3::Y * 19.7));
    let below = shoot.brightness_at(Vec3::Y * 0.3);
    put(&mut shoot, 1.0);
    shoot.wait(1.0);
    shoot.camera.eye = vec3(0.0, 21.5, 2.0);
    let spot = vec3(0.0, 20.0, 0.25);
    let above = shoot.brightness_at(spot);
    assert!(above > 2.0 * below, "{above} above, {below} below");
    shoot.scene.units.push(actor(1, catalog().actor_named("sentry").unwrap(), Vec3::Y * 20.0, 0.0));
    assert!(shoot.brightness_at(spot) < 0.85 * above);
}

#[test]
fn a_prop_flies_far_beyond_the_level_and_turns_on_its_way() {
    let hull = r##"{ from = [-12, 10, -1], to = [12, 14, 1], tint = "#ff40ff" }"##;
    let away = vec3(0.0, 100.0, 900.0);
    for (turn, is_across) in [(PI, true), (FRAC_PI_2, false)] {
        let flight = |it: &mut Device| (it.travel, it.turn, it.pivot) = (away, turn, Vec3::ZERO);
        let mut shoot = Shoot::new(fitted(DAY, DeviceKind::Prop, hull, flight));
        put(&mut shoot, 1.0);
        shoot.camera.eye = away + vec3(0.0, 12.0, 25.0);
        assert!(is_door(shoot.colour_at(away + Vec3::Y * 12.0)));
        assert_eq!(is_door(shoot.colour_at(away + vec3(9.0, 12.0, 0.0))), is_across);
    }
}
