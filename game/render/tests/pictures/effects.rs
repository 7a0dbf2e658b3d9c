//! What cues show.

use glam::{Vec3, vec3};
use redoubt_content::catalog;
use redoubt_protocol::{BreakableId, ObjectKind};
use redoubt_world::Cue;
use redoubt_world::space::aim_along;

use crate::cast::{explosion, object, shot};
use crate::studio::looking;
use crate::{DAY, EYE, NIGHT, Shoot, WALL, assert_all_differ, yard};

#[test]
fn each_explosion_looks_different_and_plasma_is_blue() {
    let mut shoot = Shoot::new(yard("", NIGHT));
    let calm = shoot.photo();
    let photos = ["frag", "plasma", "rocket", "wreck"].map(|name| {
        shoot.studio.renderer.load(&shoot.level);
        shoot.cue(explosion(name, vec3(0.0, 0.2, -2.0)));
        shoot.wait(0.2);
        let photo = shoot.photo();
        let colour = photo.mean_change(&calm);
        assert_eq!(colour.z > colour.x, name == "plasma", "{name} is {colour}");
        (name.to_owned(), photo)
    });
    assert_all_differ(&photos, 500);
}

#[test]
fn every_bullet_leaves_a_tracer_between_its_ends() {
    let mut shoot = Shoot::new(yard("", NIGHT));
    // Neither the muzzle nor the impact is in sight.
    shoot.camera.vertical_fov = 0.4;
    let calm = shoot.photo();
    for (kind, def) in catalog().weapons().filter(|it| it.1.bullets().is_some()) {
        shoot.studio.renderer.load(&shoot.level);
        shoot.cue(shot(1, kind, vec3(-4.0, 1.7, 0.0), aim_along(Vec3::X)));
        shoot.seconds = 0.02;
        let most = (0..6).map(|_| shoot.photo().changes(&calm).len()).max();
        assert!(most > Some(30), "{}: {most:?}", def.name);
    }
}

#[test]
fn a_bullet_leaves_a_mark_that_fades() {
    let mut shoot = Shoot::new(yard("", DAY));
    shoot.camera.eye = WALL + Vec3::Z * 0.6;
    let clean = shoot.brightness_at(WALL);
    shoot.cue(shot(1, catalog().weapon_named("longrifle").unwrap(), EYE, aim_along(WALL - EYE)));
    shoot.wait(2.0);
    assert!(shoot.brightness_at(WALL) < 0.6 * clean);
    shoot.wait(15.0);
    assert_eq!(shoot.brightness_at(WALL), clean);
}

#[test]
fn shards_and_teleport_flashes_show_and_then_are_gone() {
    let pane = r#"breakables = [{ from = [-2, 0, 0], to = [2, 3, 0.05], kind = "glass" }]"#;
    let mut shoot = Shoot::new(yard("", &format!("{pane}{NIGHT}")));
    shoot.level.shatter(BreakableId(0));
    let calm = shoot.photo();
    for cue in [
        Cue::Broke(BreakableId(0)),
        Cue::Teleported { player: None, from: Vec3::X * 90.0, to: Vec3::ZERO },
    ] {
        shoot.cue(cue);
        assert!(shoot.photo().changes(&calm).len() > 100, "{cue:?}");
        shoot.wait(3.0);
        assert_eq!(shoot.photo().changes(&calm).len(), 0, "{cue:?}");
    }
}

#[test]
fn a_rocket_leaves_smoke_where_it_has_been() {
    let mut shoot = Shoot::new(yard("", NIGHT));
    let calm = shoot.photo();
    let kind = catalog().missile_named("rocket").unwrap();
    for x in [-3.0, 0.0, 3.0] {
        shoot.scene.objects = vec![object(0, ObjectKind::Missile(kind), vec3(x, 1.6, 0.0), 0.0)];
        shoot.wait(0.1);
    }
    shoot.scene.objects.clear();
    assert!(shoot.photo().changes(&calm).len() > 200);
}

#[test]
fn a_pad_shimmers() {
    let pads = "teleporters = [{ from = { at = [0, 0, 0], facing = 0 }, to = { at = [40, 0, 0], facing = 0 } }]";
    let mut shoot = Shoot::new(yard("", &format!("{pads}{NIGHT}")));
    let before = shoot.photo();
    shoot.wait(0.3);
    assert!(shoot.photo().changes(&before).len() > 30);
}

#[test]
fn a_near_explosion_is_drawn_whole_among_hundreds_of_far_ones() {
    let mut shoot = Shoot::new(yard("", DAY));
    shoot.camera = looking(EYE, Vec3::Y);
    let calm = shoot.photo();
    let [alone, first, last] = [(0, 0), (0, 500), (500, 0)].map(|(before, after)| {
        shoot.studio.renderer.load(&shoot.level);
        let far = |count| std::iter::repeat_n(explosion("rocket", Vec3::Z * 80.0), count);
        let near = explosion("rocket", vec3(0.0, 0.2, -2.0));
        far(before).chain([near]).chain(far(after)).for_each(|cue| shoot.cue(cue));
        shoot.wait(0.2);
        shoot.photo().changes(&calm).len()
    });
    assert!(alone > 1000 && first.min(last) > alone * 3 / 4, "{alone}, {first} and {last} pixels");
}
