//! The campaign's figures: enemies, allies, their poses, and crowds of them.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3, vec3};
use redoubt_content::catalog;
use redoubt_protocol::{ObjectKind, Pose, Seat, SeatRole, Skin, Team, VehicleKind};
use redoubt_world::{Cue, PLAYERS_SIDE, UnitView, seat_position};

use crate::cast::{
    MACHINES, POSES, actor, crowd, holding, in_campaign, object, shot, skin, soldier,
};
use crate::studio::looking;
use crate::{DAY, NIGHT, Photo, SIZE, Shoot, assert_all_differ, yard};

fn close_up(sky: &str) -> Shoot {
    Shoot {
        camera: looking(vec3(0.0, 1.2, 2.2), Vec3::Y * 1.1),
        ..Shoot::new(in_campaign(&yard("", sky)))
    }
}

/// With its light off, so that only the figure differs from the empty yard.
fn standing(name: &str, yaw: f32) -> UnitView {
    let mut unit = actor(1, skin(name), Vec3::ZERO, yaw);
    (unit.flags.light_on, unit.appearance.weapon_in_hand) = (false, Some(catalog().first_weapon()));
    unit
}

fn portrait(shoot: &mut Shoot, unit: UnitView) -> Photo {
    shoot.studio.renderer.load(&shoot.level);
    shoot.scene.units = vec![unit];
    shoot.photo()
}

/// Black where the figure is, and white elsewhere.
fn silhouette(shoot: &mut Shoot, unit: UnitView) -> Photo {
    shoot.scene.units.clear();
    let empty = shoot.photo();
    let pixels = portrait(shoot, unit).0.into_iter().zip(empty.0);
    Photo(pixels.map(|(it, behind)| [if it == behind { 255 } else { 0 }; 4]).collect())
}

#[test]
fn each_machine_has_a_silhouette_of_its_own_that_is_about_a_players_size() {
    let mut shoot = close_up(DAY);
    // In the air, where it has no shadow.
    let lift = Vec3::Y * 5.0;
    shoot.camera = looking(lift + vec3(0.0, 0.9, 2.0), lift + Vec3::Y * 0.9);
    let mut shape = |unit| silhouette(&mut shoot, UnitView { position: lift, ..unit });
    let mut shapes = Vec::from(MACHINES.map(|it| (it.to_owned(), shape(standing(it, PI)))));
    shapes.push(("player".into(), shape(soldier(1, Vec3::ZERO, PI))));
    assert_all_differ(&shapes, 200);
    let size = |it: &Photo| {
        let rows =
            it.0.chunks(SIZE[0] as usize).map(|row| row.iter().filter(|it| it[0] == 0).count());
        [rows.clone().filter(|&it| it > 0).count(), rows.sum()].map(|it| it as f32)
    };
    let player = size(&shapes[4].1);
    for (name, shape) in &shapes {
        let [height, area] = [0, 1].map(|it| size(shape)[it] / player[it]);
        assert!(
            (0.9..1.15).contains(&height) && (0.7..1.9).contains(&area),
            "{name}: {height}, {area}"
        );
    }
}

#[test]
fn rank_shows_in_colour_and_ornament_whatever_the_team() {
    let mut shoot = close_up(DAY);
    for name in MACHINES {
        let ranks = ["", "-veteran", "-elite"].map(|rank| standing(&format!("{name}{rank}"), 2.9));
        let photos = ranks.map(|it| (name.to_owned(), portrait(&mut shoot, it)));
        assert_all_differ(&photos, 200);
        let covered =
            ranks.map(|it| silhouette(&mut shoot, it).0.iter().filter(|it| it[0] == 0).count());
        assert!(covered[0] < covered[1] && covered[1] < covered[2], "{name}: {covered:?}");
        let mut turncoat = ranks[1];
        turncoat.appearance.team = Some(Team::Blue);
        assert!(portrait(&mut shoot, turncoat) == photos[1].1, "{name}");
    }
}

#[test]
fn in_the_dark_an_enemys_eye_glows_red_near_and_far_and_no_friends_does() {
    let mut shoot = close_up(NIGHT);
    for distance in [3.0, 25.0] {
        shoot.camera = looking(vec3(0.0, 1.6, distance), Vec3::Y * 1.6);
        for name in MACHINES.into_iter().chain(["trooper"]) {
            let photo = portrait(&mut shoot, standing(name, PI));
            let glows = photo.0.iter().any(|it| it[0] > 130 && it[0] / 2 > it[2]);
            assert_eq!(glows, name != "trooper", "{name} at {distance} m");
        }
    }
}

#[test]
fn in_the_campaign_every_player_and_ally_looks_different_and_wears_blue() {
    let mut shoot = close_up(DAY);
    let players = catalog().skins().map(|(skin, def)| {
        let mut unit = soldier(1, Vec3::ZERO, 2.8);
        (unit.appearance.skin, unit.appearance.team) = (skin, Some(PLAYERS_SIDE));
        (def.name.as_str(), unit)
    });
    let friends = players.chain(["trooper", "sergeant"].map(|it| (it, standing(it, 2.8))));
    let photos: Vec<_> =
        friends.map(|(name, unit)| (name.to_owned(), portrait(&mut shoot, unit))).collect();
    assert_all_differ(&photos, 300);
    for (name, photo) in photos {
        assert!(photo.0.iter().filter(|it| it[2] / 2 > it[0]).count() > 15, "{name}");
    }
}

#[test]
fn every_make_shows_what_it_is_doing_and_each_pose() {
    type Change = fn(&mut UnitView);
    let states: [(&str, Change); 7] = [
        ("standing", |_| {}),
        ("walking", |it| it.velocity = Vec3::NEG_X * 4.0),
        ("crouched", |it| it.flags.crouched = true),
        ("striking", |it| it.flags.striking = true),
        ("throwing", |it| it.flags.throwing = true),
        ("aiming up", |it| it.aim.pitch = 1.0),
        ("flashing", |it| it.flags.flashing = true),
    ];
    let mut shoot = Shoot { seconds: 0.2, ..close_up(DAY) };
    let machines = MACHINES.map(|it| standing(it, 2.0));
    for plain in machines.into_iter().chain([standing("trooper", 2.0), soldier(1, Vec3::ZERO, 2.0)])
    {
        let mut photo = |name: &str, change: &dyn Fn(&mut UnitView)| {
            let mut unit = plain;
            change(&mut unit);
            (
                format!("{} {name}", catalog().skin(unit.appearance.skin).name),
                portrait(&mut shoot, unit),
            )
        };
        let mut photos = Vec::from(states.map(|(name, change)| photo(name, &change)));
        photos.extend(
            POSES.map(|pose| photo(&format!("{pose:?}"), &|it| it.appearance.pose = Some(pose))),
        );
        assert_all_differ(&photos, 40);
    }
}

#[test]
fn a_pose_is_blended_in_and_out() {
    let mut shoot = close_up(DAY);
    let upright = portrait(&mut shoot, standing("trooper", 2.0));
    let mut seen = vec![("upright".to_owned(), upright.clone())];
    for pose in [Some(Pose::Kneel), None] {
        let before = shoot.photo();
        shoot.scene.units[0].appearance.pose = pose;
        assert!(shoot.photo().changes(&before).is_empty());
        shoot.draw(0.05);
        seen.push((format!("on the way to {pose:?}"), shoot.photo()));
        shoot.wait(1.2);
        seen.extend(pose.map(|_| ("kneeling".to_owned(), shoot.photo())));
    }
    assert_all_differ(&seen, 100);
    assert!(shoot.photo().changes(&upright).is_empty());
}

#[test]
fn a_machine_rides_and_falls_in_its_own_shape_and_its_eye_goes_out() {
    let (mut shoot, kind) = (close_up(NIGHT), VehicleKind(0));
    shoot.camera = looking(vec3(0.0, 2.5, 1.5), Vec3::Y * 0.2);
    let bodies = MACHINES.map(|name| {
        shoot.studio.renderer.load(&shoot.level);
        let mut body = object(
            0,
            ObjectKind::Body { skin: skin(name), team: Some(Team::Red) },
            Vec3::Y * 0.18,
            0.0,
        );
        body.body.rotation = Quat::from_rotation_x(FRAC_PI_2);
        shoot.scene.objects = vec![body];
        shoot.wait(0.8);
        let photo = shoot.photo();
        assert!(!photo.0.iter().any(|it| it[0] > 130 && it[0] / 2 > it[2]), "{name}");
        (name.to_owned(), photo)
    });
    assert_all_differ(&bodies, 60);

    let vehicle = object(0, ObjectKind::Vehicle(kind), Vec3::Y * 0.75, FRAC_PI_2);
    let (role, feet) = (SeatRole::Gunner, seat_position(kind, &vehicle.body, SeatRole::Gunner));
    (shoot.scene.objects, shoot.camera) =
        (vec![vehicle], looking(feet + vec3(0.0, 1.5, 1.8), feet + Vec3::Y * 0.8));
    let gunners = MACHINES.map(|name| {
        let seat = Some(Seat { vehicle: vehicle.id, role });
        (
            name.to_owned(),
            portrait(&mut shoot, UnitView { position: feet, seat, ..standing(name, FRAC_PI_2) }),
        )
    });
    assert_all_differ(&gunners, 60);
}

#[test]
fn an_enemys_shot_flashes_at_its_own_muzzle_and_no_others() {
    let mut shoot = close_up(NIGHT);
    shoot.scene.units = [(1, -6.0), (2, 6.0)]
        .map(|(slot, x)| actor(slot, skin("sentry"), vec3(x, 0.0, -3.0), -x.signum() * FRAC_PI_2))
        .into();
    let spots = [-6.8, 6.8].map(|x| vec3(x, 2.2, -4.0));
    let before = spots.map(|it| shoot.brightness_at(it));
    let unit = shoot.scene.units[0];
    let Cue::Attack(mut attack) = shot(0, catalog().first_weapon(), unit.eye(), unit.aim) else {
        unreachable!()
    };
    (attack.by.player, attack.by.unit) = (None, Some(unit.id));
    shoot.cue(Cue::Attack(attack));
    assert!(shoot.brightness_at(spots[0]) > before[0] + 10.0);
    assert_eq!(shoot.brightness_at(spots[1]), before[1]);
}

#[test]
fn a_camera_that_is_no_players_draws_every_unit_and_no_hands() {
    let mut shoot = close_up(DAY);
    let empty = shoot.photo();
    shoot.scene.units = vec![soldier(0, Vec3::X, 0.0), actor(1, skin("sentry"), Vec3::NEG_X, 0.0)];
    let both = shoot.photo();
    shoot.arms = Some(holding(catalog().first_weapon(), &shoot.level));
    assert!(shoot.photo().changes(&both).len() > 500);
    shoot.arms = None;
    assert!(shoot.photo() == both);
    for _ in 0..2 {
        let before = shoot.photo();
        shoot.scene.units.pop();
        assert!(shoot.photo().changes(&before).len() > 400);
    }
    assert!(shoot.photo() == empty);
}

#[test]
fn in_a_crowd_the_nearest_keeps_its_fine_model_and_the_farthest_is_still_drawn() {
    let mut shoot = close_up(DAY);
    let mut units = crowd(-1.0);
    units.iter_mut().for_each(|it| {
        (it.flags.light_on, it.position) = (false, it.position * 0.1 - Vec3::Z * 2.0)
    });
    // It is last in the scene, and hides the rest from the middle of the picture.
    let near = actor(400, skin("sentry"), Vec3::ZERO, PI);
    shoot.camera = looking(vec3(0.0, 1.6, 0.9), Vec3::Y * 1.62);
    let alone = portrait(&mut shoot, near).middle();
    shoot.scene.units.splice(..0, units);
    assert_eq!(shoot.photo().middle(), alone);

    shoot.camera = looking(vec3(0.0, 4.0, 3.0), vec3(0.0, 3.0, -3.0));
    let without = shoot.photo();
    let mut far = soldier(100, vec3(0.0, 6.0, -3.5), 0.0);
    (far.id.slot, far.appearance.skin) = (401, Skin(3));
    shoot.scene.units.push(far);
    assert!(shoot.photo().changes(&without).len() > 40);
}

#[test]
fn of_300_wardens_whichever_is_near_has_its_light() {
    let mut shoot = close_up(NIGHT);
    let place =
        |slot: u16| vec3(f32::from(slot % 20) * 9.0 - 90.0, 0.0, f32::from(slot / 20) * 6.0 + 9.0);
    shoot.scene.units = (0..300).map(|it| actor(it, skin("warden"), place(it), 0.0)).collect();
    for slot in [0, 150, 283] {
        let pool = place(slot) - Vec3::Z * 1.4;
        shoot.camera = looking(pool + vec3(-3.0, 1.2, 0.0), pool);
        let lit = shoot.colour_at(pool).x;
        shoot.scene.units[usize::from(slot)].flags.light_on = false;
        assert!(lit > shoot.colour_at(pool).x + 30.0, "warden {slot}");
    }
}
