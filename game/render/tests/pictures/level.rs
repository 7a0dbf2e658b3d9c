//! The level, its baked light and its sky.

use glam::{Vec3, vec3};
use redoubt_content::{built_in_map, built_in_maps};
use redoubt_protocol::BreakableId;
use redoubt_render::Quality;
use redoubt_world::Level;
use redoubt_world::space::heading;
use wgpu::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb};

use crate::cast::{explosion, soldier};
use crate::studio::looking;
use crate::{DAY, EYE, NIGHT, Shoot, WALL, assert_all_differ, colour, yard};

#[test]
fn a_roof_casts_a_shadow_even_if_it_is_decoration() {
    let roof = "{ from = [-6, 4, -1], to = [-1, 4.2, 3], decoration = true }";
    let mut shoot = Shoot::new(yard(roof, "[sky]\nsun = [0, 1, 0]"));
    let [under, beside] = [-3.0, 3.0].map(|x| shoot.brightness_at(vec3(x, 0.0, 1.0)));
    assert!(under < 0.7 * beside, "{under} under it and {beside} beside it");
}

#[test]
fn a_lamp_colours_what_it_sees_and_not_what_is_behind_a_wall() {
    let lamp = r##"lights = [{ at = [0, 1.5, -3], colour = "#ff0000", radius = 8 }]"##;
    let mut shoot = Shoot::new(yard("", &format!("{lamp}{NIGHT}")));
    let before = shoot.colour_at(vec3(1.0, 0.0, -1.0));
    shoot.camera.eye = vec3(0.0, 1.6, -9.0);
    let behind = shoot.colour_at(vec3(1.0, 0.0, -5.0));
    assert!(before.x > 3.0 * before.z && before.x > 2.0 * behind.x, "{before} and {behind}");
}

#[test]
fn the_foot_of_a_wall_is_darker_than_open_floor() {
    let mut shoot = Shoot::new(yard("", "[sky]\nsunlight = \"#000000\""));
    shoot.camera.eye = vec3(1.0, 2.0, -2.0);
    let [corner, open] = [-3.8, 1.0].map(|z| shoot.brightness_at(vec3(1.0, 0.0, z)));
    assert!(corner < 0.8 * open, "{corner} and {open}");
}

#[test]
fn a_glowing_solid_shines_in_the_dark() {
    let sign =
        r##"{ from = [-2, 1, -4], to = [2, 2, -3.9], material = "glow", tint = "#00ff00" }"##;
    let seen = Shoot::new(yard(sign, NIGHT)).colour_at(WALL);
    assert!(seen.y > 220.0 && seen.x < 20.0, "{seen}");
}

#[test]
fn fog_hides_a_far_wall_in_the_horizons_colour() {
    let mut shoot = Shoot::new(yard("", "[sky]\nhorizon = \"#ff0000\"\nfog_distance = 20"));
    shoot.camera.eye = WALL + Vec3::Z;
    let near = shoot.colour_at(WALL);
    shoot.camera.eye = WALL + Vec3::Z * 80.0;
    let far = shoot.colour_at(WALL);
    assert!(near.y > 100.0 && far.y < 20.0 && far.x > 235.0, "{near} and {far}");
}

#[test]
fn every_material_has_a_look_of_its_own() {
    let mut shoot = Shoot::new(yard("", DAY));
    let names = "brick tile metal grating hazard wood rock sand grass snow glass glow invisible";
    let photo = |name: &str| {
        let slab = format!("{{ from = [-3, 0, -1], to = [3, 4, 0], material = {name:?} }}");
        shoot.level = yard(&slab, DAY);
        (name.to_owned(), shoot.photo())
    };
    assert_all_differ(&names.split(' ').map(photo).collect::<Vec<_>>(), 500);
}

#[test]
fn glass_is_seen_through_and_is_gone_once_broken() {
    let sign =
        r##"{ from = [-2, 1, -4], to = [2, 2, -3.9], material = "glow", tint = "#ff0000" }"##;
    let pane = r#"breakables = [{ from = [-2, 0, 0], to = [2, 3, 0.05], kind = "glass" }]"#;
    let mut shoot = Shoot::new(yard(sign, DAY));
    let without = shoot.photo();
    shoot.level = yard(sign, pane);
    let with = shoot.photo();
    assert!(with.changes(&without).len() > 500);
    assert!(with.middle().x > 2.0 * with.middle().y, "{}", with.middle());
    shoot.level.shatter(BreakableId(0));
    assert_eq!(shoot.photo().changes(&without).len(), 0);
}

#[test]
fn broken_scenery_leaves_no_shadow() {
    let mut shoot = Shoot::new(yard("", DAY));
    let without = shoot.photo();
    shoot.level =
        yard("", r#"breakables = [{ from = [-1, 0, -1], to = [1, 2, 0], kind = "scenery" }]"#);
    assert!(shoot.photo().changes(&without).len() > 500);
    shoot.level.shatter(BreakableId(0));
    assert_eq!(shoot.photo().changes(&without).len(), 0);
}

#[test]
fn srgb_and_plain_targets_hold_the_same_picture_at_every_quality() {
    for quality in [Quality::Low, Quality::Medium, Quality::High] {
        let [plain, srgb] = [Rgba8Unorm, Rgba8UnormSrgb].map(|format| {
            let mut shoot = Shoot::with(yard("", DAY), format, quality);
            shoot.scene.units.push(soldier(1, Vec3::X, 2.0));
            shoot.cue(explosion("rocket", Vec3::NEG_X * 3.0));
            shoot.wait(0.2);
            shoot.photo()
        });
        assert!(plain.middle().min_element() > 100.0);
        for (&a, &b) in plain.0.iter().zip(&srgb.0) {
            assert!(colour(a).abs_diff_eq(colour(b), 1.0), "{a:?} and {b:?} at {quality:?}");
            assert_eq!((a[3], b[3]), (255, 255));
        }
    }
}

#[test]
fn antialiasing_draws_no_seams_on_a_flat_wall() {
    let panels = (-8..8).map(|x| format!("{{ from = [{x}, 0, -4], to = [{}, 8, -3] }},", x + 1));
    let panels: String = panels.collect();
    let [plain, smoothed] = [Quality::Low, Quality::Medium].map(|quality| {
        let mut shoot = Shoot::with(yard(&panels, DAY), Rgba8Unorm, quality);
        shoot.camera = looking(vec3(0.0, 3.0, -1.5), vec3(0.6, 3.5, -3.0));
        shoot.photo()
    });
    assert!(plain.middle().min_element() > 60.0);
    assert_eq!(smoothed.changes(&plain).len(), 0);
}

#[test]
fn every_built_in_map_is_light_enough_to_play_from_every_spawn() {
    let mut shoot = Shoot::new(yard("", DAY));
    for name in built_in_maps() {
        shoot.level = Level::new(built_in_map(name).unwrap());
        for spawn in shoot.level.zone().spawns.clone() {
            let eye = spawn.position + Vec3::Y * EYE.y;
            shoot.camera = looking(eye, eye + heading(spawn.yaw));
            let photo = shoot.photo();
            let dark = photo.0.iter().filter(|&&it| colour(it).max_element() < 20.0).count();
            assert!(dark < photo.0.len() / 10, "{name} has {dark} dark pixels from {eye}");
        }
    }
}
