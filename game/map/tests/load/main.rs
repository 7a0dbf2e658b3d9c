//! Loads maps from text, as the game does.

mod damage;
mod errors;
mod mission;
mod packs;
mod pieces;
mod samples;
mod shapes;
mod text;

use glam::Vec3;
use redoubt_map::{Map, MapError, Names, Solid, Zone};
use redoubt_protocol::{Item, Skin, VehicleKind, WeaponKind};

const SAMPLE: &str = include_str!("../samples/format-1.toml");
const LEVEL: &str = include_str!("../samples/format-3.toml");

fn load(text: &str) -> Result<Map, MapError> {
    load_with(text, &[])
}

fn load_with(text: &str, packs: &[(&str, &str)]) -> Result<Map, MapError> {
    let packs = packs.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect();
    let items = vec![("health", Item::Health), ("scattergun", Item::Weapon(WeaponKind(2)))];
    let actors = vec![("sentry", Skin(8)), ("warden", Skin(14))];
    redoubt_map::load_with(
        text,
        &packs,
        &Names { items, vehicles: vec![("jackal", VehicleKind(0))], actors },
    )
}

/// A map whose lines from the third on are `body`. Its last solid is a floor with a spawn on it.
fn with_floor(body: &str) -> String {
    format!(
        "format = 1\ntitle = 'Test'\n{body}\n[[zones]]\nname = 'first'\n\
         solids = [{{ from = [-50, -1, -50], to = [50, 0, 50] }}]\nspawns = [{{ at = [49, 0, 49] }}]"
    )
}

fn zone(body: &str) -> Zone {
    let zone = load(&with_floor(body)).unwrap().zones.remove(0);
    zone.solids.iter().for_each(assert_closed_and_convex);
    zone
}

/// Twice the area of a face, along the normal that its winding gives.
fn winding(corners: &[Vec3]) -> Vec3 {
    corners.windows(2).map(|it| (it[0] - corners[0]).cross(it[1] - corners[0])).sum()
}

fn assert_closed_and_convex(solid: &Solid) {
    for face in &solid.faces {
        let height = |corner: Vec3| face.normal.dot(corner - face.corners[0]);
        assert!(face.corners.len() >= 3 && face.normal.is_normalized(), "{solid:?}");
        assert!(winding(&face.corners).dot(face.normal) > 0.0, "wound backwards: {solid:?}");
        assert!(face.corners.iter().all(|&it| height(it).abs() < 0.01), "not flat: {solid:?}");
        assert!(solid.corners().all(|it| height(it) < 0.01), "not convex: {solid:?}");
    }
    let areas = || solid.faces.iter().map(|face| winding(&face.corners));
    let whole: f32 = areas().map(Vec3::length).sum();
    assert!(areas().sum::<Vec3>().length() < 0.01 * whole, "not closed: {solid:?}");
}
