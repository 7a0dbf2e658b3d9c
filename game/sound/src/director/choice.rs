//! Which clip goes with each weapon, missile, item and material.

use redoubt_content::{Contact, MissileDef, WeaponDef, catalog};
use redoubt_map::Material;
use redoubt_protocol::{Item, MissileKind, WeaponKind};

use crate::clip::Clip;

pub(super) fn weapon(kind: WeaponKind) -> Option<&'static WeaponDef> {
    catalog().weapons().find(|it| it.0 == kind).map(|it| it.1)
}

pub(super) fn missile(kind: MissileKind) -> Option<&'static MissileDef> {
    catalog().missiles().find(|it| it.0 == kind).map(|it| it.1)
}

pub(super) fn shot(weapon: &WeaponDef) -> Clip {
    match weapon.name.as_str() {
        "pistol" => Clip::Pistol,
        "scattergun" => Clip::Scattergun,
        "longrifle" => Clip::LongRifle,
        "arc" => Clip::Arc,
        "launcher" => Clip::Launcher,
        "chaingun" => Clip::ChainGun,
        "cannon" => Clip::Cannon,
        _ => Clip::Carbine,
    }
}

/// The parts of a reload, each with the share of its time at which it comes, and their pitch.
pub(super) fn reload(weapon: &WeaponDef) -> (&'static [(f32, Clip)], f32) {
    use Clip::{Bolt, Cartridge, Charge, MagazineIn, MagazineOut};
    const MAGAZINE: &[(f32, Clip)] = &[(0.0, MagazineOut), (0.52, MagazineIn), (0.82, Bolt)];
    const TUBE: &[(f32, Clip)] =
        &[(0.0, Cartridge), (0.2, Cartridge), (0.4, Cartridge), (0.6, Cartridge), (0.85, Bolt)];
    match shot(weapon) {
        Clip::Scattergun => (TUBE, 0.85),
        Clip::Arc => (&[(0.0, MagazineOut), (0.5, MagazineIn), (0.78, Charge)], 1.1),
        Clip::Pistol => (MAGAZINE, 1.2),
        Clip::LongRifle => (MAGAZINE, 0.85),
        Clip::Launcher => (MAGAZINE, 0.65),
        _ => (MAGAZINE, 1.0),
    }
}

/// Without a missile, it is a vehicle that blew up.
pub(super) fn blast(kind: Option<MissileKind>) -> Clip {
    match kind.and_then(missile).map(|it| it.contact) {
        Some(Contact::Bounce) => Clip::FragBlast,
        Some(Contact::Stick) => Clip::PlasmaBlast,
        Some(Contact::Explode) => Clip::RocketBlast,
        None => Clip::VehicleBlast,
    }
}

pub(super) fn pickup(item: Item) -> Clip {
    match item {
        Item::Weapon(_) => Clip::TakeWeapon,
        Item::Grenade(_) => Clip::TakeGrenade,
        Item::Health => Clip::TakeHealth,
        Item::Overshield => Clip::TakeOvershield,
    }
}

pub(super) fn impact(material: Material) -> Clip {
    use Material::*;
    match material {
        Concrete | Brick | Tile | Rock | Invisible => Clip::ShotStone,
        Metal | Grating | Hazard => Clip::ShotMetal,
        Wood => Clip::ShotWood,
        Sand | Grass | Snow => Clip::ShotSoil,
        Glass | Glow => Clip::ShotGlass,
    }
}

pub(super) fn step(material: Material) -> Clip {
    use Material::*;
    match material {
        Concrete | Brick | Rock | Invisible => Clip::StepStone,
        Tile | Glass | Glow => Clip::StepTile,
        Metal | Hazard => Clip::StepMetal,
        Grating => Clip::StepGrating,
        Wood => Clip::StepWood,
        Sand => Clip::StepSand,
        Grass => Clip::StepGrass,
        Snow => Clip::StepSnow,
    }
}
