//! Other people's units: their states as they come, and their smooth movement between them.

use std::time::Duration;

use glam::Vec3;
use redoubt_protocol::{
    MAX_BASELINE_AGE, Moment, PlayerId, Snapshot, Step, TICK_SECONDS, TICKS_PER_SECOND, Tick,
    UnitId,
};
use redoubt_world::space::turn_towards;
use redoubt_world::{Attack, Cue, Deed, Owner, Scene, UnitView, seat_position};

use super::track::{Around, State, Tracks, guess, share};
use crate::client::ClientEvent;
use crate::picture::{Picture, Spot};

impl State for Picture {
    /// A baseline may be this old in a datagram that was itself overtaken.
    const KEPT_TICKS: u32 = MAX_BASELINE_AGE + 15;
    /// The host sends every living unit far more often than this.
    const FORGOTTEN_TICKS: u32 = 8 * TICKS_PER_SECOND;
}

/// What was last shown of a unit, to tell what is new.
#[derive(Default)]
pub(in crate::client) struct Shown {
    /// The last time that it was alive.
    pub(super) view: Option<UnitView>,
    pub(super) is_dead: bool,
    /// Since when it has been known to be dead, with no blow to die by.
    pub(super) waiting_since: Option<Duration>,
}

#[derive(Default)]
pub(in crate::client) struct Units {
    pub(super) tracks: Tracks<UnitId, Picture, Shown>,
}

/// The places of two states of a unit that went from one to the other on foot.
fn walk(from: &Picture, to: &Picture) -> Option<(Vec3, Vec3)> {
    match (from.spot, to.spot) {
        (Spot::At(start), Spot::At(end))
            if from.flags.teleport_parity == to.flags.teleport_parity =>
        {
            Some((start.point().into(), end.point().into()))
        }
        _ => None,
    }
}

fn view_at(
    moment: Moment,
    Around { earlier, last, next }: Around<Picture>,
    scene: &Scene,
) -> Option<UnitView> {
    let (tick, picture) = last;
    let (mut aim, mut velocity, mut seat) = (picture.facing.aim(), Vec3::ZERO, None);
    let mut position = match picture.spot {
        Spot::At(cell) => cell.point().into(),
        Spot::Seated(taken) => {
            let vehicle = scene.object(taken.vehicle)?;
            seat = Some(taken);
            seat_position(vehicle.vehicle_kind()?, &vehicle.body, taken.role)
        }
    };
    let speed = |(start, end): (Vec3, Vec3), ticks: u32| {
        (end - start) / (ticks.max(1) as f32 * TICK_SECONDS)
    };
    let onwards = next.and_then(|(until, next)| {
        // One that stood still is not sent, so it may have done so until just before the next state.
        let from =
            if picture.flags.still { Tick(until.0.saturating_sub(3)).max(*tick) } else { *tick };
        let share = share(moment, from, *until);
        aim = turn_towards(aim, next.facing.aim(), share);
        let way = walk(picture, next)?;
        Some((
            way.0.lerp(way.1, share),
            if share > 0.0 { speed(way, until.since(from)) } else { Vec3::ZERO },
        ))
    });
    if let Some(onwards) = onwards {
        (position, velocity) = onwards;
    } else if let Some((since, earlier)) = earlier.filter(|_| !picture.flags.still)
        && let Some(way) = walk(earlier, picture)
    {
        velocity = speed(way, tick.since(*since));
        position += velocity * guess(moment, *tick) * TICK_SECONDS;
    }
    let Picture { unit: id, flags, attacks, vitals, appearance, .. } = *picture;
    Some(UnitView { id, position, velocity, aim, seat, flags, attacks, vitals, appearance })
}

/// What has happened to a unit between two showings of it.
fn cues(before: &UnitView, after: &UnitView, moment: Moment, events: &mut Vec<ClientEvent>) {
    let player = after.appearance.player;
    let on_foot = before.seat.is_none() && after.seat.is_none();
    if on_foot && before.flags.teleport_parity != after.flags.teleport_parity {
        events.push(ClientEvent::Cue(Cue::Teleported {
            player,
            from: before.position,
            to: after.position,
        }));
    }
    let Some(weapon) = after.appearance.weapon_in_hand else { return };
    let by = Owner { player, unit: Some(after.id), vehicle: after.seat.map(|it| it.vehicle) };
    for shot in 0..after.attacks.since(before.attacks) {
        // The step only seeds where the bullets stray.
        let step = Step(moment.tick.0 + u32::from(shot));
        let attack =
            Attack { by, step, deed: Deed::Fired(weapon), eye: after.eye(), aim: after.aim };
        events.push(ClientEvent::Cue(Cue::Attack(attack)));
    }
}

impl Units {
    pub(in crate::client) fn newest(&self, unit: UnitId) -> Option<&Picture> {
        Some(&self.tracks.0.get(&unit)?.newest()?.1)
    }

    pub(super) fn read(&mut self, snapshot: &Snapshot) {
        for state in &snapshot.units {
            let base = snapshot
                .tick
                .0
                .checked_sub(state.baseline_age.into())
                .filter(|_| state.baseline_age > 0);
            let baseline = base.and_then(|tick| self.tracks.0.get(&state.unit)?.at(Tick(tick)));
            if let Some(picture) = Picture::read(state, baseline) {
                self.tracks.insert(state.unit, snapshot.tick, picture);
            }
        }
        snapshot.removed_units.iter().for_each(|&unit| self.tracks.remove(unit, snapshot.tick));
    }

    /// Adds the living to a scene that has its objects. The machine's own players are left out.
    pub(super) fn show(
        &mut self,
        moment: Moment,
        own: &[PlayerId],
        scene: &mut Scene,
        events: &mut Vec<ClientEvent>,
    ) {
        for track in self.tracks.0.values_mut() {
            if track.memory.is_dead || track.is_removed_by(moment) {
                continue;
            }
            let Some(view) = track.around(moment).and_then(|it| view_at(moment, it, scene)) else {
                continue;
            };
            let before = track.memory.view;
            if view.flags.alive {
                track.memory.view = Some(view);
            }
            if view.appearance.player.is_some_and(|it| own.contains(&it)) {
                continue;
            }
            if let Some(before) = before.filter(|_| view.flags.alive) {
                cues(&before, &view, moment, events);
            }
            // One that is dead stands as it last did while it waits for its blow.
            let standing = before.map(|it| UnitView { velocity: Vec3::ZERO, ..it });
            scene.units.extend(if view.flags.alive { Some(view) } else { standing });
        }
    }
}
