//! Nothing that a caller, a peer or a map can supply makes it panic or spoils later pictures.

use std::sync::Arc;

use glam::{Quat, Vec3, vec3};
use redoubt_content::catalog;
use redoubt_map::{Light, Map};
use redoubt_protocol::{
    Aim, BreakableId, Item, MissileKind, ObjectKind, Seat, SeatRole, Skin, VehicleKind, WeaponKind,
};
use redoubt_render::{Camera, Frame};
use redoubt_world::{Cue, Level};

use crate::cast::{explosion, holding, object, shot, soldier};
use crate::studio::looking;
use crate::{DAY, Shoot, yard};

fn objects_of(kind: u8) -> [ObjectKind; 4] {
    [
        ObjectKind::Item(Item::Weapon(WeaponKind(kind))),
        ObjectKind::Body { skin: Skin(kind), team: None },
        ObjectKind::Vehicle(VehicleKind(kind)),
        ObjectKind::Missile(MissileKind(kind)),
    ]
}

#[test]
fn an_unknown_kind_is_drawn_as_the_first() {
    let mut shoot = Shoot::new(yard("", DAY));
    let [first, unknown] = [0, 255].map(|kind| {
        shoot.studio.renderer.load(&shoot.level);
        let place =
            |(slot, kind)| object(slot, kind, vec3(f32::from(slot) * 2.0 - 4.0, 1.0, -1.0), 0.0);
        shoot.scene.objects = (0..).zip(objects_of(kind)).map(place).collect();
        let mut unit = soldier(1, Vec3::X * 3.0, 0.0);
        (unit.appearance.skin, unit.appearance.weapon_in_hand) =
            (Skin(kind), Some(WeaponKind(kind)));
        shoot.scene.units = vec![unit];
        shoot.cue(shot(1, WeaponKind(kind), unit.eye(), unit.aim));
        shoot.photo()
    });
    assert!(first == unknown);
}

#[test]
fn a_rider_of_a_missing_vehicle_is_still_drawn() {
    let mut shoot = Shoot::new(yard("", DAY));
    let empty = shoot.photo();
    let vehicle = object(9, ObjectKind::Item(Item::Health), Vec3::ZERO, 0.0).id;
    shoot.scene.units.push(soldier(1, Vec3::ZERO, 0.0));
    shoot.scene.units[0].seat = Some(Seat { vehicle, role: SeatRole::Gunner });
    shoot.cue(Cue::Broke(BreakableId(999)));
    assert!(shoot.photo().changes(&empty).len() > 100);
}

#[test]
fn a_target_with_no_size_or_too_much_is_left_alone() {
    let mut shoot = Shoot::new(yard("", DAY));
    let before = shoot.photo();
    let (level, scene, camera) = (&shoot.level, &shoot.scene, looking(Vec3::Y, Vec3::X));
    for size in [[0, 0], [0, 108], [192, 0], [u32::MAX, 108]] {
        shoot
            .studio
            .draw_as(size, &Frame { level, scene, camera, first_person: None, seconds: 0.0 });
    }
    assert!(shoot.studio.pixels() == before.0);
}

#[test]
fn numbers_that_are_not_numbers_leave_no_trace() {
    let mut shoot = Shoot::new(yard("", DAY));
    shoot.arms = Some(holding(catalog().first_weapon(), &shoot.level));
    shoot.scene.units = vec![soldier(0, Vec3::Z * 4.0, 0.0), soldier(1, Vec3::ZERO, 0.0)];
    shoot.camera.vertical_fov = 0.5;
    let (scene, camera, sound) = (shoot.scene.clone(), shoot.camera, shoot.photo());
    for odd in [f32::NAN, f32::INFINITY, f32::MAX, -1e20] {
        let (point, aim) = (Vec3::splat(odd), Aim { yaw: odd, pitch: odd });
        for field in 0..4 {
            shoot.scene = scene.clone();
            shoot.scene.objects = (0..)
                .zip(objects_of(0))
                .map(|(slot, kind)| object(slot, kind, Vec3::Y, 0.0))
                .collect();
            for unit in &mut shoot.scene.units {
                unit.flags.light_on = true;
                match field {
                    0 => unit.position = point,
                    1 => unit.velocity = point,
                    _ => unit.aim = aim,
                }
            }
            for body in shoot.scene.objects.iter_mut().map(|it| &mut it.body) {
                match field {
                    0 => body.position = point,
                    1 => (body.velocity, body.spin) = (point, point),
                    _ => body.rotation = Quat::from_array([odd; 4]),
                }
            }
            shoot.camera =
                if field == 3 { Camera { eye: point, aim, vertical_fov: odd } } else { camera };
            shoot.cue(explosion("frag", point));
            shoot.cue(shot(1, WeaponKind(0), point, aim));
            shoot.cue(Cue::Teleported { player: None, from: point, to: point });
            shoot.draw(odd);
            shoot.draw(0.1);
        }
    }
    (shoot.scene, shoot.camera) = (scene, camera);
    shoot.wait(20.0);
    let changes = shoot.photo().changes(&sound).len();
    assert!(changes < sound.0.len() / 100, "{changes} pixels");
}

#[test]
fn a_map_with_nothing_to_see_shows_the_sky() {
    let mut map = Map::clone(yard("", DAY).map());
    map.zones[0].solids.iter_mut().for_each(|it| it.material = redoubt_map::Material::Invisible);
    let mut shoot = Shoot::new(Level::new(Arc::new(map)));
    shoot.scene.units.push(soldier(1, Vec3::X * 3.0, 0.0));
    shoot.cue(explosion("frag", Vec3::X * 30.0));
    let horizon = Vec3::from(shoot.level.map().sky.horizon.0) * 255.0;
    assert!(shoot.colour_at(Vec3::ZERO).abs_diff_eq(horizon, 2.0));
}

#[test]
fn a_map_with_more_faces_than_the_lightmap_holds_is_drawn_whole() {
    const SIDE: u16 = 150;
    let post = r##"{ from = [0, 0, 5], to = [1, 2, 6], tint = "#ff0000" }"##;
    let mut map = Map::clone(yard(post, DAY).map());
    let zone = &mut map.zones[0];
    let post = zone.solids.pop().unwrap();
    for index in 0..SIDE * SIDE {
        let shift = vec3(f32::from(index % SIDE), 0.0, f32::from(index / SIDE)) * 3.0;
        let mut copy = post.clone();
        copy.faces.iter_mut().flat_map(|it| &mut it.corners).for_each(|it| *it += shift);
        zone.solids.push(copy);
        zone.lights.push(Light { position: shift + Vec3::Y * 3.0, colour: post.tint, radius: 2.0 });
    }
    let mut shoot = Shoot::new(Level::new(Arc::new(map)));
    for far in [0.0, 3.0 * f32::from(SIDE - 1)] {
        let top = vec3(far + 0.5, 2.0, far + 5.5);
        shoot.camera.eye = top + vec3(0.0, 2.0, 0.5);
        let seen = shoot.colour_at(top);
        assert!(seen.x > 120.0 && seen.y < 20.0, "{seen} at {top}");
    }
}
