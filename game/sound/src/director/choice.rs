//! Which clip goes with each weapon, missile, item and material.

use redoubt_content::{Contact, Figure, WeaponDef, catalog};
use redoubt_map::Material;
use redoubt_protocol::{Item, MissileKind, Sound};
use redoubt_world::UnitView;

use crate::clip::Clip;
use crate::ear::Place;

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
    match kind.map(|it| catalog().missile(it).contact) {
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

pub(super) fn figure(unit: &UnitView) -> Figure {
    catalog().figure(unit.appearance.skin)
}

/// A machine's step, and the metres from one to the next. A person's goes by what is underfoot.
pub(super) fn gait(figure: Figure) -> Option<(Clip, f32)> {
    match figure {
        Figure::Soldier => None,
        Figure::Sentry => Some((Clip::SentryStep, 2.0)),
        Figure::Stalker => Some((Clip::StalkerStep, 1.4)),
        Figure::Warden => Some((Clip::WardenStep, 2.4)),
        Figure::Marksman => Some((Clip::MarksmanStep, 2.3)),
    }
}

pub(super) fn death(figure: Figure) -> Clip {
    match figure {
        Figure::Soldier => Clip::Death,
        Figure::Sentry => Clip::SentryDeath,
        Figure::Stalker => Clip::StalkerDeath,
        Figure::Warden => Clip::WardenDeath,
        Figure::Marksman => Clip::MarksmanDeath,
    }
}

/// With how it is heard if the script gives it no place.
pub(super) fn scripted(sound: Sound) -> (Clip, Place) {
    match sound {
        Sound::Alarm => (Clip::Klaxon, Place::OWN),
        Sound::Rumble => (Clip::Tremor, Place::OWN),
        Sound::Flyover => (Clip::Flyover, Place::OWN),
        Sound::PowerUp => (Clip::PowerUp, Place::OWN),
        Sound::PowerDown => (Clip::PowerDown, Place::OWN),
        Sound::Radio => (Clip::Radio, Place::Interface),
        Sound::Objective => (Clip::Objective, Place::Interface),
        Sound::Victory => (Clip::MissionWon, Place::Interface),
        Sound::Failure => (Clip::MissionFailed, Place::Interface),
    }
}
