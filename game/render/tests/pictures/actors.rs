//! Figures, hands, vehicles and items.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec3};
use redoubt_content::catalog;
use redoubt_protocol::{Item, ObjectKind, Seat, SeatRole, Skin, Team, VehicleKind};
use redoubt_world::{Task, UnitView, seat_position};

use crate::cast::{holding, object, soldier};
use crate::studio::looking;
use crate::{DAY, Shoot, WALL, assert_all_differ, yard};

fn close_up() -> Shoot {
    Shoot { camera: looking(vec3(0.0, 1.2, 2.0), Vec3::Y), ..Shoot::new(yard("", DAY)) }
}

#[test]
fn teams_are_plainly_red_and_blue_in_every_skin_near_and_far() {
    let mut shoot = close_up();
    for distance in [2.0, 14.0] {
        shoot.camera = looking(vec3(0.0, 1.2, distance), Vec3::Y);
        for (skin, def) in catalog().skins() {
            let [red, blue] = [Team::Red, Team::Blue].map(|team| {
                shoot.scene.units = vec![soldier(1, Vec3::ZERO, 2.8)];
                let look = &mut shoot.scene.units[0].appearance;
                (look.skin, look.team) = (skin, Some(team));
                shoot.photo()
            });
            let (red, blue) = (red.mean_change(&blue), blue.mean_change(&red));
            assert!(red.x > 2.0 * red.z && blue.z > 2.0 * blue.x, "{}: {red}, {blue}", def.name);
        }
    }
}

#[test]
fn every_skin_looks_different() {
    let mut shoot = close_up();
    shoot.scene.units.push(soldier(1, Vec3::ZERO, 2.8));
    let photos = catalog().skins().map(|(skin, def)| {
        shoot.scene.units[0].appearance.skin = skin;
        (def.name.clone(), shoot.photo())
    });
    assert_all_differ(&photos.collect::<Vec<_>>(), 200);
}

#[test]
fn a_figure_shows_what_it_is_doing() {
    type Change = fn(&mut UnitView);
    let states: [(&str, Change); 11] = [
        ("standing", |_| {}),
        ("running", |it| it.velocity = Vec3::NEG_X * 7.0),
        ("strafing", |it| it.velocity = Vec3::Z * 7.0),
        ("crouched", |it| it.flags.crouched = true),
        ("airborne", |it| it.flags.airborne = true),
        ("reloading", |it| it.flags.reloading = true),
        ("striking", |it| it.flags.striking = true),
        ("throwing", |it| it.flags.throwing = true),
        ("aiming up", |it| it.aim.pitch = 1.0),
        ("flashing", |it| it.flags.flashing = true),
        ("overshielded", |it| it.vitals.overshield = 100),
    ];
    let mut shoot = close_up();
    let photos = states.map(|(name, change)| {
        shoot.studio.renderer.load(&shoot.level);
        shoot.scene.units = vec![soldier(1, Vec3::ZERO, FRAC_PI_2)];
        change(&mut shoot.scene.units[0]);
        shoot.wait(0.2);
        (name.to_owned(), shoot.photo())
    });
    assert_all_differ(&photos, 40);
}

#[test]
fn neither_the_dead_nor_the_players_own_figure_is_drawn() {
    let mut shoot = close_up();
    let empty = shoot.photo();
    shoot.scene.units.push(soldier(0, Vec3::ZERO, 0.0));
    assert!(shoot.photo().changes(&empty).len() > 500);
    shoot.arms = Some(Default::default());
    assert!(shoot.photo() == empty);
    (shoot.arms, shoot.scene.units[0].flags.alive) = (None, false);
    assert!(shoot.photo() == empty);
}

#[test]
fn a_figure_that_peeps_round_a_corner_is_drawn() {
    let mut shoot = Shoot::new(yard("", DAY));
    shoot.camera = looking(vec3(10.0, 1.6, 0.0), vec3(10.0, 1.0, -5.0));
    let empty = shoot.photo();
    shoot.scene.units.push(soldier(1, vec3(9.8, 0.0, -5.0), 0.0));
    assert!(shoot.photo().changes(&empty).len() > 10);
}

#[test]
fn the_weapon_in_hand_is_whole_with_a_wall_against_the_eye() {
    let mut shoot = Shoot::new(yard("", DAY));
    shoot.scene.units.push(soldier(0, Vec3::ZERO, 0.0));
    let [open, pressed] = [2.0, 0.1].map(|gap| {
        (shoot.camera, shoot.arms) =
            (looking(WALL + Vec3::Z * gap, WALL), Some(Default::default()));
        let bare = shoot.photo();
        shoot.arms = Some(holding(catalog().first_weapon(), &shoot.level));
        shoot.photo().changes(&bare).len()
    });
    assert!(open > 500 && open.abs_diff(pressed) < open / 10, "{open} and {pressed} pixels");
}

#[test]
fn each_weapon_looks_different_in_hand_and_drops_away_while_it_is_readied() {
    let mut shoot = Shoot::new(yard("", DAY));
    let mut photos = Vec::new();
    for (kind, def) in catalog().weapons().filter(|it| !it.1.is_mounted()) {
        shoot.arms = Some(holding(kind, &shoot.level));
        photos.push((def.name.clone(), shoot.photo()));
    }
    shoot.arms.as_mut().unwrap().task = Task::Readying;
    photos.push(("readying".to_owned(), shoot.photo()));
    assert_all_differ(&photos, 200);
}

#[test]
fn zooming_takes_every_weapon_out_of_sight() {
    let mut shoot = Shoot { zoomed: true, ..Shoot::new(yard("", DAY)) };
    let bare = shoot.photo();
    for (kind, def) in catalog().weapons().filter(|it| !it.1.is_mounted()) {
        shoot.arms = Some(holding(kind, &shoot.level));
        shoot.wait(0.3);
        assert_eq!(shoot.photo().changes(&bare).len(), 0, "{}", def.name);
    }
}

#[test]
fn every_item_missile_and_vehicle_looks_different() {
    let mut shoot = Shoot::new(yard("", DAY));
    shoot.camera = looking(vec3(0.0, 1.0, 0.9), Vec3::Y);
    let kinds = (catalog().items().map(|it| ObjectKind::Item(it.1)))
        .chain(catalog().missiles().map(|it| ObjectKind::Missile(it.0)))
        .chain(catalog().vehicles().map(|it| ObjectKind::Vehicle(it.0)));
    let photos = kinds.map(|kind| {
        let back = if matches!(kind, ObjectKind::Vehicle(_)) { -2.0 } else { 0.0 };
        shoot.scene.objects = vec![object(0, kind, vec3(0.0, 1.0, back), FRAC_PI_2)];
        (format!("{kind:?}"), shoot.photo())
    });
    assert_all_differ(&photos.collect::<Vec<_>>(), 50);
}

#[test]
fn a_placed_item_spins_and_a_dropped_one_lies_still() {
    let mut shoot = close_up();
    let [dropped, placed] = [false, true].map(|placed| {
        shoot.scene.objects = vec![object(0, ObjectKind::Item(Item::Health), Vec3::Y, 0.0)];
        shoot.scene.objects[0].flags.placed = placed;
        let before = shoot.photo();
        shoot.wait(0.5);
        shoot.photo().changes(&before).len()
    });
    assert!(dropped == 0 && placed > 50, "{dropped} and {placed} pixels");
}

#[test]
fn a_turret_follows_its_gunner_and_a_wreck_is_charred() {
    let mut shoot = Shoot::new(yard("", DAY));
    let (kind, role) = (VehicleKind(1), SeatRole::Gunner);
    let vehicle = object(0, ObjectKind::Vehicle(kind), vec3(0.0, 0.9, -1.0), FRAC_PI_2);
    let mut gunner = soldier(0, seat_position(kind, &vehicle.body, role), FRAC_PI_2);
    gunner.seat = Some(Seat { vehicle: vehicle.id, role });
    // The gunner is the player, so that only the turret can differ.
    (shoot.scene.units, shoot.scene.objects) = (vec![gunner], vec![vehicle]);
    shoot.arms = Some(Default::default());
    let ahead = shoot.photo();
    shoot.scene.units[0].aim.yaw = -FRAC_PI_2;
    assert!(shoot.photo().changes(&ahead).len() > 100);
    let whole = shoot.brightness_at(Vec3::Y * 1.2);
    shoot.scene.objects[0].flags.wrecked = true;
    assert!(shoot.brightness_at(Vec3::Y * 1.2) < 0.6 * whole);
}

#[test]
fn wheels_roll_and_steer() {
    let mut shoot = Shoot::new(yard("", DAY));
    let photos = [("parked", 0.0, 0.0), ("rolling", 1.0, 0.0), ("steering", 1.0, 0.3)].map(
        |(name, speed, turn)| {
            shoot.studio.renderer.load(&shoot.level);
            let mut vehicle =
                object(0, ObjectKind::Vehicle(VehicleKind(0)), Vec3::Y * 0.75, FRAC_PI_2);
            (vehicle.body.velocity, vehicle.body.spin) = (Vec3::NEG_X * speed, Vec3::Y * turn);
            shoot.scene.objects = vec![vehicle];
            shoot.wait(0.4);
            (name.to_owned(), shoot.photo())
        },
    );
    assert_all_differ(&photos, 20);
}

#[test]
fn a_fallen_body_goes_limp_and_then_lies_still() {
    let mut shoot = close_up();
    let mut fallen = object(0, ObjectKind::Body { skin: Skin(3), team: None }, Vec3::Y * 0.18, 1.0);
    fallen.body.rotation *= Quat::from_rotation_x(FRAC_PI_2);
    shoot.scene.objects.push(fallen);
    let stiff = shoot.photo();
    shoot.wait(4.0);
    let limp = shoot.photo();
    shoot.wait(1.0);
    assert!(limp.changes(&stiff).len() > 100);
    assert!(shoot.photo().changes(&limp).len() < 5);
}
