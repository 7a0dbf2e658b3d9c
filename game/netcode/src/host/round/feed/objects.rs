//! Which objects a machine needs to hear of: those that move, those that have just stopped, and the
//! rest in turn.

use redoubt_protocol::{
    ObjectId, ObjectKind, ObjectState, Position, Rotation, Spin, Tick, Velocity,
};
use redoubt_world::ObjectView;

use super::slots::Slots;
use super::{Candidate, Source};
use crate::host::round::news::Audience;

/// An object that comes to rest is sent this many times, this many ticks apart: three in half a
/// second. If none of them is acknowledged, it goes on being sent at that pace.
const REST_SENDS: u8 = 3;
const REST_GAP: u32 = 7;
/// Ahead of all that has waited less than a few ticks, yet within the bandwidth.
const REST_PRIORITY: f32 = 1.5;
/// Resting objects that are sent each tick in rotation, whether or not anything has changed.
const REFRESHED_PER_TICK: usize = 4;

/// Objects that a machine first hears of at rest, as on entering, are sure of this share of its
/// bandwidth. Past that they take only what is left, or a map with many would hold up the units.
const BACKLOG_SHARE: f32 = 0.25;
const RESTING_STATE_BYTES: f32 = 17.0;
/// Within the backlog, a first state goes ahead of a repeat that has waited this many ticks.
const UNSENT_PRIORITY: f32 = 300.0;

/// Since when an object has lain as it does, and how often that has been sent.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    since: Tick,
    sends: u8,
    /// The machine has been sent nothing of the object from before.
    is_backlog: bool,
}

#[derive(Default)]
pub(super) struct ObjectLedger {
    slots: Slots<ObjectId, Option<Rest>>,
    /// By slot: at the tick `surveyed`, the machine knew that its object was at rest. Most are.
    settled: Vec<bool>,
    surveyed: Tick,
    /// The slot that the rotation has got to.
    turn: u16,
}

pub(super) fn state_of(object: &ObjectView) -> ObjectState {
    let body = &object.body;
    ObjectState {
        object: object.id,
        kind: object.kind,
        flags: object.flags,
        position: Position(body.position.into()),
        rotation: Rotation(body.rotation.into()),
        movement: (!body.is_at_rest())
            .then(|| (Velocity(body.velocity.into()), Spin(body.spin.into()))),
        health: object.health,
    }
}

/// Beside a unit at the same distance. An object's state is three times the size.
fn weight(kind: ObjectKind) -> f32 {
    match kind {
        ObjectKind::Vehicle(_) => 1.5,
        ObjectKind::Missile(_) => 0.6,
        ObjectKind::Body { .. } => 0.4,
        ObjectKind::Item(_) => 0.2,
    }
}

impl ObjectLedger {
    pub(super) fn removed(&self) -> impl Iterator<Item = ObjectId> {
        self.slots.removed.iter().copied()
    }

    pub(super) fn acknowledge(&mut self, tick: Tick, held: &[ObjectId], removed: &[ObjectId]) {
        self.slots.acknowledge(tick, held.iter().map(|&id| (id.slot, id)), removed);
    }

    pub(super) fn survey(
        &mut self,
        source: &Source,
        audience: &Audience,
        is_in_debt: bool,
        out: &mut Vec<(f32, Candidate)>,
    ) {
        let (now, objects) = (source.frame.tick, &source.scene.objects);
        let mut refreshes = if is_in_debt { 0 } else { REFRESHED_PER_TICK };
        let mut backlog = Vec::new();
        let start = objects.partition_point(|it| it.id.slot <= self.turn);
        self.settled.resize(objects.last().map_or(0, |it| usize::from(it.id.slot) + 1), false);
        for index in (start..objects.len()).chain(0..start) {
            let (object, candidate) = (&objects[index], Candidate::Object(index as u16));
            let (slot, still_since) = (object.id.slot, source.stillness.since(object.id));
            let is_settled = &mut self.settled[usize::from(slot)];
            *is_settled &= still_since.is_some_and(|it| it <= self.surveyed);
            // A thrower's machine flies its own.
            if object.thrower.is_some_and(|it| audience.players.contains(&it)) {
                *is_settled = false;
                continue;
            }
            if *is_settled {
                self.slots.keep(slot);
            } else {
                let record = self.slots.visit(slot, object.id);
                let Some(still_since) = still_since else {
                    record.more = None;
                    let interest = audience.interest_in(object.body.position);
                    record.priority += weight(object.kind) * interest + record.novelty(now);
                    out.push((record.priority, candidate));
                    continue;
                };
                record.more.take_if(|rest| rest.since < still_since);
                let is_backlog = record.sent.is_none();
                let rest = record.more.get_or_insert(Rest { since: now, sends: 0, is_backlog });
                *is_settled = rest.sends >= REST_SENDS && record.acknowledged >= Some(rest.since);
                let is_due = !*is_settled
                    && (rest.sends == 0 || record.sent.is_none_or(|it| now.since(it) >= REST_GAP));
                if is_due && rest.is_backlog {
                    record.priority += audience.interest_in(object.body.position);
                    let head_start = f32::from(rest.sends == 0) * UNSENT_PRIORITY;
                    backlog.push((record.priority + head_start, candidate));
                } else if is_due {
                    record.priority += REST_PRIORITY;
                    out.push((record.priority, candidate));
                }
            }
            if *is_settled && refreshes > 0 {
                (refreshes, self.turn) = (refreshes - 1, slot);
                out.push((f32::INFINITY, candidate));
            }
        }
        backlog.sort_unstable_by(|one, other| other.0.total_cmp(&one.0));
        let sure = (source.bytes_per_tick * BACKLOG_SHARE / RESTING_STATE_BYTES) as usize;
        out.extend(backlog.into_iter().enumerate().map(|(place, (priority, candidate))| {
            (if place < sure { f32::MAX } else { priority * f32::EPSILON }, candidate)
        }));
        self.surveyed = now;
        self.slots.sweep();
    }

    pub(super) fn sent(&mut self, state: &ObjectState, now: Tick) {
        let record = self.slots.get(state.object.slot);
        (record.sent, record.priority) = (Some(now), 0.0);
        if let Some(rest) = &mut record.more {
            rest.sends = rest.sends.saturating_add(1);
        }
    }
}
