//! All that moves: it reads the scene, remembers what animation needs, and adds to the picture.

mod acting;
mod fallen;
mod figure;
mod gesture;
mod hands;
mod motion;
mod outfit;
mod props;
mod set;
mod shots;
mod skeleton;
mod vehicle;

use std::collections::HashMap;
use std::hash::Hash;

use glam::Vec3;
use redoubt_protocol::{ObjectId, ObjectKind, UnitId};
use redoubt_world::ObjectView;

use self::fallen::Limbs;
use self::hands::Hands;
use self::motion::Motion;
use self::set::Set;
pub(crate) use self::shots::Shots;
use self::vehicle::Running;
use crate::Frame;
use crate::effects::Effects;
use crate::picture::Picture;
use crate::stage::Stage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Key {
    Unit(UnitId),
    Object(ObjectId),
    /// A teleporter, and which end.
    Pad(usize, usize),
    Hands,
}

/// A map that forgets whatever a frame did not ask for.
struct Memory<K, V> {
    last: HashMap<K, V>,
    now: HashMap<K, V>,
}

impl<K, V> Default for Memory<K, V> {
    fn default() -> Self {
        Memory { last: HashMap::new(), now: HashMap::new() }
    }
}

impl<K: Eq + Hash + Copy, V> Memory<K, V> {
    fn recall(&mut self, key: K, new: impl FnOnce() -> V) -> &mut V {
        self.now.entry(key).or_insert_with(|| self.last.remove(&key).unwrap_or_else(new))
    }

    fn end_frame(&mut self) {
        std::mem::swap(&mut self.last, &mut self.now);
        self.now.clear();
    }
}

#[derive(Default)]
pub(crate) struct Actors {
    pub(crate) shots: Shots,
    hands: Hands,
    figures: Memory<UnitId, Motion>,
    bodies: Memory<ObjectId, Limbs>,
    vehicles: Memory<ObjectId, Running>,
    missiles: Memory<ObjectId, Vec3>,
    probes: Memory<Key, set::Lighting>,
}

fn is_sound(object: &ObjectView) -> bool {
    object.body.position.is_finite() && object.body.rotation.is_normalized()
}

fn nearest_first<T>(all: impl Iterator<Item = T>, distance: impl Fn(&T) -> f32) -> Vec<T> {
    let mut all: Vec<T> = all.collect();
    all.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    all
}

impl Actors {
    pub(crate) fn draw(
        &mut self,
        frame: &Frame,
        stage: &Stage,
        effects: &mut Effects,
        picture: &mut Picture,
    ) {
        let (shots, probes) = (&mut self.shots, &mut self.probes);
        let set = &mut Set { frame, stage, effects, picture, shots, probes, crowd: 0 };
        let mut own_body = None;
        let eye = frame.camera.eye;
        let units =
            frame.scene.living().filter(|it| (it.position + it.aim.yaw + it.aim.pitch).is_finite());
        for unit in nearest_first(units, |it| it.position.distance_squared(eye)) {
            let motion = self.figures.recall(unit.id, || Motion::new(unit));
            motion.advance(unit, frame.seconds);
            figure::draw(unit, motion, set);
            if frame.first_person.is_some_and(|it| Some(it.player) == unit.appearance.player) {
                own_body = Some((unit, *motion));
            }
        }
        if let Some(own) = frame.first_person {
            self.hands.draw(own, own_body.as_ref().map(|(unit, motion)| (*unit, motion)), set);
        }
        // Bodies are a crowd of their own, or one at the player's feet would give way to the living.
        set.crowd = 0;
        let objects = frame.scene.objects.iter().filter(|it| is_sound(it));
        for object in nearest_first(objects, |it| it.body.position.distance_squared(eye)) {
            let (id, at) = (object.id, object.body.position);
            match object.kind {
                ObjectKind::Item(item) => props::item(object, item, set),
                ObjectKind::Body { skin, team } => {
                    self.bodies
                        .recall(id, || Limbs::new(object, skin))
                        .draw(object, skin, team, set);
                }
                ObjectKind::Vehicle(kind) => {
                    self.vehicles.recall(id, Running::default).draw(object, kind, set)
                }
                ObjectKind::Missile(kind) => {
                    let before = std::mem::replace(self.missiles.recall(id, || at), at);
                    props::missile(object, kind, before, set);
                }
            }
        }
        for (index, teleporter) in frame.level.zone().teleporters.iter().enumerate() {
            for (end, pad) in teleporter.pads.iter().enumerate() {
                props::pad(Key::Pad(index, end), pad, end == 0 || teleporter.two_way, set);
            }
        }
        self.shots.end_frame(frame.seconds, effects);
        self.figures.end_frame();
        self.bodies.end_frame();
        self.vehicles.end_frame();
        self.missiles.end_frame();
        self.probes.end_frame();
    }
}
