//! What an actor makes of the units about it, in one look now and then: noises, alarms, and who is too near.

use glam::Vec3;
use redoubt_protocol::{Attacks, TICKS_PER_SECOND, UnitId};
use redoubt_world::UnitView;
use redoubt_world::space::heading;

use super::Orders;
use crate::awareness::{Foe, aims_at};
use crate::situation::Situation;

/// Too short for any weapon to bring its count of shots round to the same.
const LOOK_TICKS: u32 = 13;
/// An enemy's shot is heard this far off, or this far through a wall.
const SHOT: f32 = 45.0;
const MUFFLED_SHOT: f32 = 20.0;
/// A neighbour this near passes on the alarm when it shoots, is hit or dies.
const SHOUT: f32 = 20.0;
/// It gives up looking for somebody after this long.
const SEARCH_TICKS: u32 = 18 * TICKS_PER_SECOND;
/// It edges away from a neighbour this near, and from a player who is this near.
const ELBOW_ROOM: f32 = 1.6;
const PLAYERS_ROOM: f32 = 2.2;
/// It steps out of a lane this long and wide before a player's gun.
const LANE: (f32, f32) = (12.0, 1.2);
/// It remembers where this many of its nearest neighbours stand.
const NEIGHBOURS: usize = 4;
/// Its rests are longer by this percentage for each neighbour who aims at the same enemy, up to a limit.
/// Otherwise a large squad would kill whomever it met at once.
const RESTRAINT: u32 = 30;
const MOST_RESTRAINT: u32 = 240;

#[derive(Clone, Default)]
pub(super) struct Company {
    /// Of those in earshot at the last look, in the order of their slots.
    shots: Vec<(UnitId, Attacks)>,
    /// Where somebody is thought to be, and since when.
    lead: Option<(Vec3, u32)>,
    /// Each with its distance, nearest first.
    neighbours: [Option<(Vec3, f32)>; NEIGHBOURS],
    /// It had an enemy in sight in the last tick.
    had_foe: bool,
    /// The way out of everybody's way, or zero.
    pub(super) elbow: Vec3,
    pub(super) restraint: u32,
}

impl Company {
    pub(super) fn update(&mut self, now: &Situation, foe: Option<&Foe>, orders: Orders) {
        if let Some(foe) = foe.filter(|it| it.in_sight) {
            self.lead = Some((foe.unit.position, now.tick));
        }
        // One whom it has seen die needs no looking for.
        if (foe.is_none() && self.had_foe) || !orders.allow_fighting() {
            self.lead = None;
        }
        self.had_foe = foe.is_some_and(|it| it.in_sight);
        if now.every(LOOK_TICKS) && orders != Orders::Idle {
            self.look_about(now, foe, orders.allow_fighting() && !self.had_foe);
        }
    }

    /// Where to look for an enemy.
    pub(super) fn lead(&self, now: &Situation) -> Option<Vec3> {
        self.lead.filter(|it| now.tick - it.1 < SEARCH_TICKS).map(|it| it.0)
    }

    /// From a place to the nearest of its neighbours.
    pub(super) fn room_at(&self, place: Vec3) -> f32 {
        self.neighbours
            .iter()
            .flatten()
            .map(|it| it.0.distance(place))
            .fold(f32::INFINITY, f32::min)
    }

    fn look_about(&mut self, now: &Situation, foe: Option<&Foe>, listens: bool) {
        let before = std::mem::take(&mut self.shots);
        let mut before = before.iter().peekable();
        (self.neighbours, self.elbow, self.restraint) = (Default::default(), Vec3::ZERO, 0);
        let (mut noise, mut alarm) = (None::<(&UnitView, f32)>, None::<(&UnitView, f32)>);
        let reach = if listens { SHOT } else { SHOUT };
        let near = now
            .scene
            .units
            .iter()
            .filter(|it| it.position.distance_squared(now.feet) < reach * reach);
        for unit in near.filter(|it| !now.is_itself(it)) {
            let (distance, is_friend) = (unit.position.distance(now.feet), now.is_teammate(unit));
            if is_friend && unit.flags.alive {
                self.make_room(now, unit, distance);
                if self.restraint < MOST_RESTRAINT
                    && foe.is_some_and(|it| aims_at(unit, it.unit.position))
                    && unit.appearance.player.is_none()
                {
                    self.restraint += RESTRAINT;
                }
            }
            if !listens {
                continue;
            }
            while before.next_if(|it| it.0.slot < unit.id.slot).is_some() {}
            let has_fired = before.peek().is_some_and(|it| it.0 == unit.id && it.1 != unit.attacks);
            self.shots.push((unit.id, unit.attacks));
            let (heard, nearest) = match is_friend {
                true => (
                    distance < SHOUT && (has_fired || unit.flags.flashing || !unit.flags.alive),
                    &mut alarm,
                ),
                false => (has_fired && unit.flags.alive, &mut noise),
            };
            if heard && nearest.is_none_or(|it| distance < it.1) {
                *nearest = Some((unit, distance));
            }
        }
        let noise = noise.filter(|&(unit, distance)| {
            distance < MUFFLED_SHOT || now.level.is_clear(now.eye, unit.eye(), 0.0)
        });
        if let Some(place) = noise.map(|it| it.0.position).or_else(|| trouble_of(now, alarm?.0)) {
            self.lead = Some((place, now.tick));
        }
    }

    fn make_room(&mut self, now: &Situation, friend: &UnitView, distance: f32) {
        if let Some(place) =
            self.neighbours.iter().position(|it| it.is_none_or(|it| distance < it.1))
        {
            self.neighbours[place..].rotate_right(1);
            self.neighbours[place] = Some((friend.position, distance));
        }
        let is_player = friend.appearance.player.is_some();
        let apart = (now.feet - friend.position).with_y(0.0);
        if distance < if is_player { PLAYERS_ROOM } else { ELBOW_ROOM } {
            self.elbow += apart.normalize_or(heading(now.tick as f32));
        }
        if is_player && distance < LANE.0 {
            let ahead = heading(friend.aim.yaw);
            let side = ahead.cross(Vec3::Y);
            if apart.dot(ahead) > 0.0 && apart.dot(side).abs() < LANE.1 {
                self.elbow += side * apart.dot(side).signum();
            }
        }
    }
}

/// Where the enemy is that a neighbour has in its sights, or else where it came to harm.
fn trouble_of(now: &Situation, neighbour: &UnitView) -> Option<Vec3> {
    let aimed_at = now.enemies().filter(|it| aims_at(neighbour, it.centre()));
    let apart = |it: &&UnitView| it.position.distance_squared(neighbour.position);
    let target = aimed_at.min_by(|a, b| apart(a).total_cmp(&apart(b)));
    let seen = target
        .filter(|it| neighbour.flags.alive && now.level.is_clear(neighbour.eye(), it.eye(), 0.0));
    let is_harmed = neighbour.flags.flashing || !neighbour.flags.alive;
    seen.map(|it| it.position).or(is_harmed.then_some(neighbour.position))
}
