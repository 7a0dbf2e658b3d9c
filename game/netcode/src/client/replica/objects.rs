//! Objects: their states as they come, and their smooth movement between them.

use glam::{Quat, Vec3, Vec4};
use redoubt_protocol::{
    KillingBlow, MAX_OBJECTS, Moment, ObjectFlags, ObjectId, ObjectKind, ObjectState, Snapshot,
    TICK_SECONDS, Tick,
};
use redoubt_world::{Body, ObjectView, UnitView};

use super::track::{Around, State, Tracks, guess, share};

impl State for ObjectView {
    /// More than the shown time is ever behind.
    const KEPT_TICKS: u32 = 20;
    /// The host's rotation comes round to every resting object in half of this, however many there are.
    const FORGOTTEN_TICKS: u32 = MAX_OBJECTS as u32 / 2;
}

#[derive(Default)]
pub(in crate::client) struct Objects {
    pub(super) tracks: Tracks<ObjectId, ObjectView, ()>,
}

fn view_of(state: &ObjectState) -> Option<ObjectView> {
    let rotation = Quat::from_vec4(Vec4::from(state.rotation.0).try_normalize()?);
    let mut body = Body { position: state.position.0.into(), rotation, ..Body::default() };
    match state.movement {
        Some((velocity, spin)) => (body.velocity, body.spin) = (velocity.0.into(), spin.0.into()),
        None => body.rest(),
    }
    let ObjectState { object: id, kind, flags, health, .. } = *state;
    Some(ObjectView { id, kind, flags, body, health, thrower: None })
}

fn view_at(
    moment: Moment,
    Around { last: (tick, last), next, .. }: Around<ObjectView>,
) -> ObjectView {
    let mut view = *last;
    let body = &mut view.body;
    match next {
        Some((until, next)) if last.body != next.body => {
            // One at rest is seldom sent, so it may have lain until just before the next state.
            let from = if body.is_at_rest() { Tick(until.0 - 1).max(*tick) } else { *tick };
            let share = share(moment, from, *until);
            body.position = body.position.lerp(next.body.position, share);
            body.rotation = body.rotation.lerp(next.body.rotation, share);
            body.velocity = body.velocity.lerp(next.body.velocity, share);
        }
        None if !body.is_at_rest() => {
            let seconds = guess(moment, *tick) * TICK_SECONDS;
            body.position += body.velocity * seconds;
            body.rotation = Quat::from_scaled_axis(body.spin * seconds) * body.rotation;
        }
        _ => {}
    }
    view
}

impl Objects {
    pub(in crate::client) fn newest(&self, object: ObjectId) -> Option<Body> {
        Some(self.tracks.0.get(&object)?.newest()?.1.body)
    }

    pub(super) fn read(&mut self, snapshot: &Snapshot) {
        for view in snapshot.objects.iter().filter_map(view_of) {
            self.tracks.insert(view.id, snapshot.tick, view);
        }
        snapshot
            .removed_objects
            .iter()
            .for_each(|&object| self.tracks.remove(object, snapshot.tick));
    }

    /// Starts the fall of a unit's body from its blow, if the body's own first state is still to come.
    pub(super) fn fell(&mut self, blow: &KillingBlow, unit: &UnitView) {
        let Some(id) = blow.body else { return };
        if self.tracks.0.get(&id).and_then(|it| it.oldest()).is_none_or(|it| it.0 > blow.tick) {
            let body = Body::falling(unit, Vec3::from(blow.push.0));
            let kind = ObjectKind::Body { skin: unit.appearance.skin, team: unit.appearance.team };
            let view = ObjectView {
                id,
                kind,
                flags: ObjectFlags::default(),
                body,
                health: None,
                thrower: None,
            };
            self.tracks.insert(id, blow.tick, view);
        }
    }

    pub(super) fn show(&self, moment: Moment, objects: &mut Vec<ObjectView>) {
        let present = self.tracks.0.values().filter(|it| !it.is_removed_by(moment));
        objects.clear();
        objects.extend(present.filter_map(|it| Some(view_at(moment, it.around(moment)?))));
    }
}
