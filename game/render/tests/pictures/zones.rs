//! A switch of zone, and a return to a checkpoint.

use std::sync::Arc;

use glam::{Vec3, vec3};
use redoubt_map::Map;
use redoubt_protocol::{BreakableId, ObjectKind, Skin, ZoneId};
use redoubt_world::{Cue, Level, Scene};

use crate::cast::{explosion, object};
use crate::{DAY, NIGHT, Shoot, yard};

#[test]
fn each_zone_of_one_map_has_its_own_solids_and_light_and_none_of_the_lasts_effects() {
    let lamp = format!("lights = [{{ at = [0, 2, -2], radius = 9 }}]\n{NIGHT}");
    let apart = [yard("", NIGHT), yard("{ from = [1, 0, -1], to = [2, 2, 0] }", &lamp)];
    let zones = apart.iter().map(|it| it.zone().clone()).collect();
    let map = Arc::new(Map { zones, ..Map::clone(apart[0].map()) });
    let expected = apart.map(|level| Shoot::new(level).photo());
    assert!(expected[0].changes(&expected[1]).len() > 1000);

    let mut shoot = Shoot::new(Level::new(map.clone()));
    for zone in [0, 1, 0] {
        shoot.level = Level::of_zone(map.clone(), ZoneId(zone)).unwrap();
        assert!(shoot.photo() == expected[zone as usize], "zone {zone}");
        shoot.cue(explosion("frag", Vec3::Y * 0.2));
    }
}

#[test]
fn a_return_to_a_checkpoint_mends_what_broke_and_leaves_no_smoke_mark_or_body() {
    let crate_ = r#"breakables = [{ from = [1, 0, -1], to = [2, 2, 0], kind = "scenery" }]"#;
    let mut shoot = Shoot::new(yard("", &format!("{crate_}{DAY}")));
    let before = shoot.photo();
    shoot.level.shatter(BreakableId(0));
    shoot.cue(Cue::Broke(BreakableId(0)));
    shoot.cue(explosion("rocket", vec3(0.0, 1.0, -3.8)));
    shoot.scene.objects.push(object(
        0,
        ObjectKind::Body { skin: Skin(0), team: None },
        Vec3::Y,
        0.0,
    ));
    shoot.wait(0.5);
    assert!(shoot.photo().changes(&before).len() > 1000);

    (shoot.level, shoot.scene) = (shoot.level.mended(), Scene::default());
    shoot.studio.renderer.load(&shoot.level);
    assert!(shoot.photo() == before);
}
