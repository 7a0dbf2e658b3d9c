//! The stream of states to one machine: what is most overdue goes first, until its bandwidth is spent.

mod objects;
mod packer;
mod slots;
mod stillness;
mod units;

use std::collections::VecDeque;

use redoubt_protocol::{
    Acknowledgement, ObjectId, ObjectState, RoundId, Sequence, TICKS_PER_SECOND, Tick, ToClient,
    UnitId, UnitState,
};
use redoubt_world::{Scene, World};

use self::objects::{ObjectLedger, state_of};
use self::packer::Packer;
pub(super) use self::stillness::Stillness;
use self::units::UnitLedger;
use super::history::{Frame, History};
use super::news::Audience;
use crate::host::machines::size_of;

/// Snapshots older than this are not worth an acknowledgement.
const MOST_IN_FLIGHT: usize = 128;
/// A tick has at least this share of its bandwidth, however much the stream has taken.
const LEAST_SHARE: f32 = 0.5;
/// What a quiet tick saves is kept for a busy one, and a debt is paid off, up to this many ticks' worth.
const MOST_SAVED: f32 = 0.5;
const MOST_OWED: f32 = 60.0;

/// One tick of the world, made ready once for every machine's feed.
pub(super) struct Source<'a> {
    round: RoundId,
    scene: &'a Scene,
    frame: &'a Frame,
    history: &'a History,
    stillness: &'a Stillness,
    /// Of the scene's objects, each with its size.
    object_states: Vec<(ObjectState, usize)>,
    /// Of its units, from each baseline that a machine has needed so far. Most need the same few.
    unit_states: Vec<Vec<(UnitState, usize)>>,
    bytes_per_tick: f32,
}

impl<'a> Source<'a> {
    pub(super) fn new(
        round: RoundId,
        world: &'a World,
        history: &'a History,
        stillness: &'a mut Stillness,
        kbit: u32,
    ) -> Option<Self> {
        stillness.note(&world.scene().objects, world.tick());
        let states = world.scene().objects.iter().map(state_of);
        Some(Source {
            round,
            scene: world.scene(),
            frame: history.at(world.tick())?,
            history,
            stillness,
            object_states: states.map(|it| (it, size_of(&it))).collect(),
            unit_states: vec![Vec::new(); world.scene().units.len()],
            bytes_per_tick: kbit as f32 * 1000.0 / 8.0 / TICKS_PER_SECOND as f32,
        })
    }
}

/// Something that could be sent, by its place in the scene.
#[derive(Clone, Copy)]
enum Candidate {
    Unit(u16),
    Object(u16),
}

/// What a snapshot held.
struct InFlight {
    tick: Tick,
    units: Vec<UnitId>,
    objects: Vec<ObjectId>,
    removed_units: Vec<UnitId>,
    removed_objects: Vec<ObjectId>,
}

#[derive(Default)]
pub(super) struct Feed {
    units: UnitLedger,
    objects: ObjectLedger,
    next: Sequence,
    /// The snapshots just before `next`. One that is acknowledged leaves a gap.
    in_flight: VecDeque<Option<InFlight>>,
    /// Those acknowledged since the last tick. They wait for the next, which reads the ledgers anyway.
    arrived: Vec<InFlight>,
    /// In bytes. Below zero it is a debt.
    credit: f32,
}

impl Feed {
    pub(super) fn acknowledge(&mut self, acknowledgement: Acknowledgement) {
        let newest_age = usize::from(self.next.0.wrapping_sub(acknowledgement.newest.0));
        for age in acknowledgement.ages().map(|age| newest_age + age) {
            let index = self.in_flight.len().checked_sub(age);
            self.arrived.extend(index.and_then(|it| self.in_flight.get_mut(it)?.take()));
        }
    }

    /// This tick's datagrams. `first` goes whatever it costs, and `stream_bytes` have gone already.
    pub(super) fn datagrams(
        &mut self,
        source: &mut Source,
        audience: &Audience,
        first: Vec<ToClient>,
        stream_bytes: usize,
    ) -> Vec<Vec<ToClient>> {
        for sent in self.arrived.drain(..) {
            self.units.acknowledge(sent.tick, &sent.units, &sent.removed_units);
            self.objects.acknowledge(sent.tick, &sent.objects, &sent.removed_objects);
        }
        let per_tick = source.bytes_per_tick;
        self.credit = self.credit.clamp(-MOST_OWED * per_tick, MOST_SAVED * per_tick) + per_tick;
        self.credit -= stream_bytes as f32;
        let budget = self.credit.max(LEAST_SHARE * per_tick) as usize;

        let mut candidates =
            Vec::with_capacity(source.scene.units.len() + source.scene.objects.len());
        self.units.survey(source, audience, &mut candidates);
        let units = candidates.len();
        self.objects.survey(
            source,
            audience,
            self.credit < LEAST_SHARE * per_tick,
            &mut candidates,
        );
        // No priority is negative, so their bits sort as they do.
        candidates.sort_unstable_by_key(|(priority, _)| std::cmp::Reverse(priority.to_bits()));

        let mut packer = Packer::new(source.round, source.frame.tick, units, first);
        packer.add_removals(self.units.removed(), self.objects.removed());
        let mut has_begun = false;
        for (priority, candidate) in candidates {
            // What must go goes, and the next tick pays for it. So does the most overdue state, or all
            // would stand still on a line that the rest fills.
            if priority.is_finite()
                && std::mem::replace(&mut has_begun, true)
                && !packer.has_room(budget)
            {
                break;
            }
            match candidate {
                Candidate::Unit(index) => {
                    let (state, bytes) = self.units.send(source, index.into());
                    packer.add_unit(state, bytes);
                }
                Candidate::Object(index) => {
                    let (state, bytes) = source.object_states[usize::from(index)];
                    self.objects.sent(&state, source.frame.tick);
                    packer.add_object(state, bytes);
                }
            }
        }
        let (mut datagrams, bytes) = packer.finish();
        self.credit -= bytes as f32;
        datagrams.iter_mut().flatten().for_each(|message| self.number(message));
        datagrams
    }

    fn number(&mut self, message: &mut ToClient) {
        let ToClient::Snapshot(snapshot) = message else { return };
        snapshot.sequence = self.next;
        self.next = Sequence(self.next.0.wrapping_add(1));
        if self.in_flight.len() == MOST_IN_FLIGHT {
            self.in_flight.pop_front();
        }
        self.in_flight.push_back(Some(InFlight {
            tick: snapshot.tick,
            units: snapshot.units.iter().map(|it| it.unit).collect(),
            objects: snapshot.objects.iter().map(|it| it.object).collect(),
            removed_units: snapshot.removed_units.clone(),
            removed_objects: snapshot.removed_objects.clone(),
        }));
    }
}
