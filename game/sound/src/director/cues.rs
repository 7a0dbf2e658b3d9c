//! The sounds of one-off happenings.

use glam::Vec3;
use redoubt_content::{Figure, catalog};
use redoubt_map::BreakableKind;
use redoubt_protocol::{BreakableId, Cause, Damage, Target, WeaponKind};
use redoubt_world::{Attack, Cue, Deed, Impact, Trail};

use super::choice;
use super::stage::Stage;
use crate::clip::Clip;
use crate::command::Note;
use crate::ear::Place;

/// A bullet is heard to pass within this many metres,
const NEAR_MISS: f32 = 2.2;
/// if it has flown this far. From nearer, the shot drowns it.
const LEAST_FLIGHT: f32 = 4.0;
/// The most pellets of one shot whose impacts are heard.
const MOST_IMPACTS: usize = 4;
/// The gain of a hit on someone else, beside one on the listener.
const OTHERS_HURT: f32 = 0.6;
/// An explosion is heard from this many metres up, so that a kerb does not muffle it.
const BLAST_HEIGHT: f32 = 0.3;

pub(super) fn sound(cue: &Cue, stage: &mut Stage) {
    match *cue {
        Cue::Attack(attack) => {
            let place = stage.place_of(attack.by.player, attack.eye);
            match attack.deed {
                Deed::Fired(weapon) => shot(&attack, weapon, place, stage),
                // Anyone else's shows in their flags, even that of another player on this machine.
                _ if place != Place::OWN => {}
                Deed::Struck => stage.play(Note::new(Clip::Swing, place)),
                Deed::Threw(_) => stage.play(Note::new(Clip::Throw, place)),
            }
        }
        Cue::Damage(damage) => hurt(&damage, stage),
        Cue::Explosion(explosion) => {
            let point = Vec3::from(explosion.centre.0) + Vec3::Y * BLAST_HEIGHT;
            stage.play(Note::new(choice::blast(explosion.missile), Place::at(point)));
        }
        Cue::Died { blow: None, .. } => {}
        Cue::Died { unit, .. } => {
            stage.play(Note::new(
                choice::death(choice::figure(&unit)),
                stage.place_of(unit.appearance.player, unit.centre()),
            ));
        }
        Cue::Broke(id) => broke(id, stage),
        Cue::Teleported { player, from, to } => {
            // For the listener both ends are one place, so it plays once.
            for (feet, pitch) in [(to, 1.0), (from, 0.8)] {
                let place = stage.place_of(player, feet + Vec3::Y);
                stage.play(Note::new(Clip::Teleport, place).pitch(pitch));
            }
        }
        Cue::Sound { sound, at } => {
            let (clip, everywhere) = choice::scripted(sound);
            stage.play(Note::new(clip, at.map_or(everywhere, Place::at)));
        }
        Cue::PickedUp { player, item } => {
            let unit = stage.hearing.scene.unit_of(player);
            let own = stage.is_listener(Some(player)).then_some(Place::OWN);
            if let Some(place) = own.or(unit.map(|it| Place::at(it.centre()))) {
                stage.play(Note::new(choice::pickup(item), place));
            }
        }
    }
}

fn shot(attack: &Attack, weapon: WeaponKind, place: Place, stage: &mut Stage) {
    let clip = choice::shot(catalog().weapon(weapon));
    stage.play(Note::new(clip, place));
    let trails = attack.trails(stage.hearing.level, stage.hearing.scene);
    for trail in trails.iter().take(MOST_IMPACTS) {
        for &(_, point) in &trail.panes {
            stage.play(Note::new(Clip::ShotGlass, Place::at(point)));
        }
        let impact = match trail.impact {
            Some(Impact::Level { material, .. }) => choice::impact(material),
            Some(Impact::Thing(Target::Vehicle(_))) => Clip::ShotMetal,
            // A unit is heard when the host says that it was hurt.
            _ => continue,
        };
        stage.play(Note::new(impact, Place::at(trail.end)));
    }
    if place != Place::OWN && clip != Clip::Arc {
        let passing = trails.iter().find_map(|it| near_miss(attack.eye, it, stage));
        passing.into_iter().for_each(|it| stage.play(Note::new(Clip::NearMiss, Place::at(it))));
    }
}

/// Where a bullet goes past the listener.
fn near_miss(from: Vec3, trail: &Trail, stage: &Stage) -> Option<Vec3> {
    let (way, length) = (trail.end - from).normalize_and_length();
    let along = (stage.ear.position - from).dot(way);
    let point = from + way * along;
    let passes = (LEAST_FLIGHT..length).contains(&along);
    (passes && point.distance(stage.ear.position) < NEAR_MISS).then_some(point)
}

fn hurt(damage: &Damage, stage: &mut Stage) {
    let scene = stage.hearing.scene;
    // The unit may have died of it already.
    let (victim, point, head) = match damage.target {
        Target::Unit { unit, head } => {
            let unit = scene.unit(unit);
            (unit.and_then(|it| it.appearance.player), unit.map(|it| it.centre()), head)
        }
        Target::Vehicle(_) => (None, scene.centre_of(damage.target), false),
        Target::Breakable(id) => {
            let breakable = stage.hearing.level.zone().breakables.get(usize::from(id.0));
            (None, breakable.map(|it| it.solid.centre()), false)
        }
    };
    let own = stage.is_listener(victim);
    let scenery = matches!(damage.target, Target::Breakable(_));
    if stage.is_listener(damage.attacker) && !own && !scenery {
        stage.play(Note::new(if head { Clip::HeadMarker } else { Clip::HitMarker }, Place::OWN));
    }
    let Some(point) = point else { return };
    let (place, gain) = if own {
        let whence = -Vec3::from(damage.direction.0).normalize_or_zero();
        (Place::Head { side: whence.dot(stage.ear.right()) }, 1.0)
    } else {
        (Place::at(point), OTHERS_HURT)
    };
    if matches!(damage.cause, Cause::Melee | Cause::Collision) {
        stage.play(Note::new(Clip::Punch, place));
    }
    if let Target::Unit { unit, .. } = damage.target {
        let is_machine = scene.unit(unit).is_some_and(|it| choice::figure(it) != Figure::Soldier);
        let flags = damage.flags;
        let shield = if flags.broke_shield { Clip::ShieldBreak } else { Clip::ShieldHit };
        let wound = if is_machine { Clip::Dent } else { Clip::Wound };
        for (clip, heard) in [(shield, flags.hit_shield), (wound, flags.hit_health)] {
            if heard {
                stage.play(Note::new(clip, place).gain(gain));
            }
        }
    }
}

fn broke(id: BreakableId, stage: &mut Stage) {
    let Some(it) = stage.hearing.level.zone().breakables.get(usize::from(id.0)) else { return };
    let clip = match it.kind {
        BreakableKind::Glass => Clip::GlassBreak,
        BreakableKind::Scenery => Clip::SceneryBreak,
    };
    stage.play(Note::new(clip, Place::at(it.solid.centre())));
}
