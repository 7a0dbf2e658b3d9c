//! The sounds of missiles and vehicles: their loops, and their knocks.

use glam::{FloatExt, Vec3};
use redoubt_content::{Contact, catalog};
use redoubt_protocol::{ObjectId, ObjectKind, Seat, SeatRole, TICK_SECONDS, VehicleKind};
use redoubt_world::ObjectView;
use redoubt_world::space::GRAVITY;
use rustc_hash::FxHashMap;

use super::stage::Stage;
use crate::clip::Clip;
use crate::command::{Note, Source};
use crate::ear::Place;

/// The loudest are kept.
const MOST_LOOPS: usize = 12;
/// In metres a second.
const SPEED_OF_SOUND: f32 = 340.0;
/// The least change of speed that is heard as a knock, and the change that makes the loudest.
const BOUNCE: [f32; 2] = [2.0, 10.0];
const CRASH: [f32; 2] = [5.0, 14.0];
/// The host's states are shown blended, so a knock is spread over the frames of about this long.
const KNOCK_SECONDS: f32 = 2.0 * TICK_SECONDS;
/// A grenade further than this many metres from the level has not bounced: its path was corrected.
const BOUNCE_REACH: f32 = 1.0;
/// An engine's pitch and gain at rest, and at top speed.
const ENGINE_PITCH: [f32; 2] = [0.75, 2.1];
const ENGINE_GAIN: [f32; 2] = [0.5, 1.0];

#[derive(Default)]
pub(super) struct Objects {
    before: FxHashMap<ObjectId, Track>,
}

struct Track {
    object: ObjectView,
    /// The change of velocity so far in a knock that is under way.
    jolt: f32,
}

impl Objects {
    pub(super) fn update(&mut self, stage: &mut Stage, seconds: f32) {
        let noisy = stage
            .hearing
            .scene
            .objects
            .iter()
            .filter(|it| matches!(it.kind, ObjectKind::Missile(_) | ObjectKind::Vehicle(_)));
        let (mut loops, before) = (Vec::new(), std::mem::take(&mut self.before));
        for &object in noisy {
            let mut track = Track { object, jolt: 0.0 };
            let before = before.get(&object.id).filter(|it| it.object.kind == object.kind);
            if let Some(note) = before.and_then(|it| knock(it, &mut track, stage, seconds)) {
                stage.play(note);
            }
            loops.extend(drone(&object, stage).map(|it| (Source::Object(object.id), it)));
            self.before.insert(object.id, track);
        }
        stage.hold_loudest(loops, MOST_LOOPS);
    }
}

fn contact(object: &ObjectView) -> Option<Contact> {
    let ObjectKind::Missile(kind) = object.kind else { return None };
    Some(catalog().missile(kind).contact)
}

fn knock(
    before: &Track,
    Track { object, jolt }: &mut Track,
    stage: &Stage,
    seconds: f32,
) -> Option<Note> {
    let point = object.body.position;
    let change = object.body.velocity.distance(before.object.body.velocity) - GRAVITY * seconds;
    let mut scaled = |clip, [least, most]: [f32; 2]| {
        if change > least * (seconds / KNOCK_SECONDS).min(1.0) {
            *jolt = before.jolt + change;
            return None;
        }
        let gain = (before.jolt / most).min(1.0);
        (before.jolt > least).then(|| Note::new(clip, Place::at(point)).gain(gain))
    };
    match contact(object) {
        None => scaled(Clip::Crash, CRASH),
        Some(Contact::Bounce) => scaled(Clip::Bounce, BOUNCE)
            .filter(|_| !stage.hearing.level.has_room(point, BOUNCE_REACH)),
        Some(Contact::Stick) => (object.flags.stuck && !before.object.flags.stuck)
            .then(|| Note::new(Clip::Stick, Place::at(point))),
        Some(Contact::Explode) => None,
    }
}

fn drone(object: &ObjectView, stage: &Stage) -> Option<Note> {
    let clip = match (object.vehicle_kind(), contact(object)) {
        (Some(kind), _) => return engine(object, kind, stage),
        (_, Some(Contact::Stick)) => Clip::Fizz,
        (_, Some(Contact::Explode)) => Clip::RocketFlight,
        _ => return None,
    };
    Some(passing(clip, object, stage))
}

/// It runs while it has a driver.
fn engine(object: &ObjectView, kind: VehicleKind, stage: &Stage) -> Option<Note> {
    let scene = stage.hearing.scene;
    let seat = |role| scene.rider(Seat { vehicle: object.id, role });
    let driver = seat(SeatRole::Driver).filter(|_| !object.flags.wrecked)?;
    let def = catalog().vehicle(kind);
    let clip = if def.light { Clip::LightEngine } else { Clip::HeavyEngine };
    let mut riders = [Some(driver), seat(SeatRole::Gunner)].into_iter().flatten();
    let note = if riders.any(|it| stage.is_listener(it.appearance.player)) {
        Note::new(clip, Place::OWN)
    } else {
        passing(clip, object, stage)
    };
    let effort = (object.body.velocity.with_y(0.0).length() / def.top_speed).min(1.0);
    let between = |[rest, top]: [f32; 2]| rest.lerp(top, effort);
    Some(note.pitch(between(ENGINE_PITCH)).gain(between(ENGINE_GAIN)))
}

/// Higher as it comes, and lower as it goes.
fn passing(clip: Clip, object: &ObjectView, stage: &Stage) -> Note {
    let towards: Vec3 = (stage.ear.position - object.body.position).normalize_or_zero();
    let closing = (object.body.velocity.dot(towards) / SPEED_OF_SOUND).clamp(-0.5, 0.5);
    Note::new(clip, Place::at(object.body.position)).pitch(1.0 / (1.0 - closing))
}
