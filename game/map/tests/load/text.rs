//! Old files open, and a map is the same however its text is laid out.

use glam::{Vec3, vec3};
use redoubt_map::{BreakableKind, Colour, Material};
use redoubt_protocol::{Item, Team};

use crate::{SAMPLE, assert_closed_and_convex, load, with_floor};

#[test]
fn the_sample_of_format_1_opens() {
    let map = load(SAMPLE).unwrap();
    let moss = Colour([0.2, 0.4, 0.2]);
    assert_eq!((&*map.title, &*map.description), ("Sampler", "One of everything."));
    assert_eq!((map.sky.horizon, map.sky.sun, map.sky.fog_distance), (moss, Vec3::Y, 90.0));
    let [outside, inside] = &map.zones[..] else { panic!("there are two zones") };
    inside.solids.iter().for_each(assert_closed_and_convex);
    assert_eq!((outside.solids.len(), inside.solids.len()), (42, 44));
    assert_eq!((outside.solids[0].material, outside.solids[0].tint), (Material::Grass, moss));
    assert!(outside.solids.iter().all(|it| it.collides != (it.material == Material::Glow)));
    assert_eq!(outside.breakables[0].solid.material, Material::Glass);
    assert_eq!(
        (outside.breakables[1].kind, outside.breakables[1].health),
        (BreakableKind::Scenery, 1.5)
    );
    assert_eq!(
        (outside.spawns[0].team, outside.spawns[0].yaw),
        (Some(Team::Blue), 90f32.to_radians())
    );
    assert_eq!((outside.pickups[0].item, outside.pickups[0].respawn_seconds), (Item::Health, 12.0));
    assert_eq!(outside.pickups[2].position, vec3(20.0, 2.0, 25.0));
    assert_eq!(outside.vehicles[0].yaw, -45f32.to_radians());
    assert!(outside.teleporters[0].two_way && !outside.teleporters[1].two_way);
    assert_eq!((outside.lights.len(), inside.lights.len()), (3, 4));
    assert_eq!((outside.exits[0].zone, inside.exits[0].zone), (1, 0));
}

#[test]
fn the_hash_of_the_sample_never_changes() {
    let hash = blake3::Hash::from(load(SAMPLE).unwrap().hash.0);
    assert_eq!(
        hash.to_hex().as_str(),
        "3861c7009c7a771d3968981878920a96b33336990c4e65e422986530d7c75ce2"
    );
}

#[test]
fn line_endings_marks_and_spacing_change_nothing() {
    for text in [
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace('\n', " \t# A remark.\n\n  ").replace(" = ", "\t="),
    ] {
        assert_eq!(load(&text), load(SAMPLE));
    }
}

#[test]
fn the_hash_follows_the_values_and_not_their_spelling() {
    let hash = |body| load(&with_floor(body)).unwrap().hash;
    let plain = hash("lights = [{ at = [0, 16, 1], radius = 10 }]");
    assert_eq!(hash("[[lights]]\n'radius' = 1_0.0\nat = [-0.0, 0x10, +1,]"), plain);
    assert_ne!(hash("lights = [{ at = [0, 16, 1], radius = 10.001 }]"), plain);
    assert_ne!(hash("lights = [{ at = [0, 1, 16], radius = 10 }]"), plain);
}
