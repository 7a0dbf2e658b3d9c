//! Brings players into the world: together at first, and later beside a safe teammate.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use redoubt_protocol::{Grant, PlayerId, Seat, TICKS_PER_SECOND};
use redoubt_world::space::{aim_along, heading};
use redoubt_world::{Kit, Level, Walker};

use crate::exits::{Exits, clear_of_exits};
use crate::ground::{Kind, Search};
use crate::play::Play;
use crate::safety::{Anchor, Danger, Hits, anchors};
use crate::stage::Stage;

/// A full game comes in over half a second, which keeps those ticks as short as the others.
const SPAWNS_PER_TICK: usize = 8;
/// For this long after the first player has appeared, the others appear at the same point.
const OPENING_TICKS: u32 = TICKS_PER_SECOND;
/// After this long with no safe teammate, one in danger will do.
const PATIENCE_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// Each tick, the ground about no more teammates than this is searched.
const SEARCHES_PER_TICK: usize = 3;
/// From a player's new place to a vehicle that they get their seat in again.
const SEAT_REACH: f32 = 12.0;
/// Nobody appears this near straight ahead of a teammate, in their view and their line of fire.
const VIEW_REACH: f32 = 4.0;

/// How the team comes into a zone, or back to a checkpoint.
#[derive(Clone, Default)]
pub(crate) struct Arrival {
    /// On the floor.
    pub(crate) at: Vec3,
    pub(crate) yaw: f32,
    /// Who stands on the very point.
    pub(crate) first: Option<PlayerId>,
    /// Each is kept until its player has been seen with it.
    pub(crate) kits: BTreeMap<PlayerId, Kit>,
    pub(crate) seats: BTreeMap<PlayerId, Seat>,
}

#[derive(Default)]
pub(crate) struct Spawner {
    pub(crate) arrival: Arrival,
    /// Since a player first lived in this world.
    ticks: u32,
    /// Those who have lived in it.
    veterans: BTreeSet<PlayerId>,
    /// How long each of those who are due has waited.
    waits: BTreeMap<PlayerId, u32>,
}

/// Why play cannot go on.
pub(crate) enum Loss {
    Wipe,
    /// All who played have left, and others have come.
    Desertion,
}

/// Whether a place will do for a player who comes in beside one who stands at `floor` with this yaw.
fn beside(level: &Level, floor: Vec3, yaw: f32) -> impl Fn(Vec3) -> bool + use<> {
    let is_clear = clear_of_exits(level, floor);
    move |feet| {
        let (way, distance) = (feet - floor).with_y(0.0).normalize_and_length();
        let is_ahead =
            (Walker::RADIUS..VIEW_REACH).contains(&distance) && way.dot(heading(yaw)) > 0.5;
        !is_ahead && is_clear(feet)
    }
}

/// Gives a living player a new unit near a point of the floor, with all that they carry.
pub(crate) fn bring_back(stage: &mut Stage, player: PlayerId, to: Vec3, yaw: f32) -> bool {
    let (will_do, kit) = (beside(stage.world.level(), to, yaw), stage.world.kit(player));
    let place = Search::new(to, Kind::Players).take(stage, will_do);
    place.is_some_and(|feet| stage.world.spawn(player, feet, yaw, kit))
}

impl Spawner {
    pub(crate) fn new(arrival: Arrival) -> Spawner {
        Spawner { arrival, ..Spawner::default() }
    }

    pub(crate) fn loss(&self, stage: &Stage) -> Option<Loss> {
        let mut party = stage.party.iter().map(|it| it.player);
        if self.ticks <= OPENING_TICKS || party.clone().any(|it| stage.is_in_play(it)) {
            return None;
        }
        Some(if party.any(|it| self.veterans.contains(&it)) { Loss::Wipe } else { Loss::Desertion })
    }

    pub(crate) fn step(&mut self, stage: &mut Stage, exits: &Exits, hits: &Hits, play: &Play) {
        let party: BTreeSet<PlayerId> = stage.party.iter().map(|it| it.player).collect();
        self.veterans.retain(|it| party.contains(it));
        for who in &stage.living {
            self.veterans.insert(who.player);
            self.arrival.kits.remove(&who.player);
        }
        if self.ticks > 0 || !stage.living.is_empty() {
            self.ticks += 1;
        }
        let due = stage.world.awaiting_spawn().filter(|it| party.contains(it));
        self.waits = due.map(|it| (it, self.waits.get(&it).map_or(0, |ticks| ticks + 1))).collect();
        if self.waits.is_empty() {
            return;
        }
        match self.ticks <= OPENING_TICKS {
            true => self.gather(stage),
            false => self.reinforce(stage, anchors(stage, exits, hits), play),
        }
    }

    fn gather(&mut self, stage: &mut Stage) {
        let Arrival { at, yaw, first, kits, seats } = &mut self.arrival;
        let mut due: Vec<PlayerId> = self.waits.keys().copied().collect();
        due.sort_by_key(|it| (Some(*it) != *first, !seats.contains_key(it)));
        let mut search = Search::new(*at, Kind::Players);
        let will_do = beside(stage.world.level(), *at, *yaw);
        for player in due.into_iter().take(SPAWNS_PER_TICK) {
            let feet = search.take_or_share(stage, &will_do);
            if !stage.world.spawn(player, feet, *yaw, kits.get(&player).copied()) {
                continue;
            }
            let (scene, seat) = (stage.world.scene(), seats.remove(&player));
            let grant = seat.filter(|&it| scene.rider(it).is_none()).and_then(|seat| {
                let vehicle = scene.object(seat.vehicle)?;
                let is_near = vehicle.body.position.distance(feet) < SEAT_REACH;
                is_near.then_some(Grant::Board { seat, kind: vehicle.vehicle_kind()? })
            });
            grant.into_iter().for_each(|it| stage.world.offer(player, it));
        }
    }

    fn reinforce(&mut self, stage: &mut Stage, mut anchors: Vec<Anchor>, play: &Play) {
        let goal = play.goal(stage);
        let mut due: Vec<(PlayerId, u32)> = self.waits.iter().map(|it| (*it.0, *it.1)).collect();
        due.sort_by_key(|it| std::cmp::Reverse(it.1));
        let mut due = due.into_iter().take(SPAWNS_PER_TICK).peekable();

        // The best has no room about them, if anyone has waited: the others then take turns.
        if let (Some(&(_, waited)), Some(others)) = (due.peek(), anchors.get_mut(1..)) {
            let equals = others.iter().take_while(|it| it.danger == others[0].danger).count();
            others[..equals].rotate_left(waited as usize % equals.max(1));
        }
        for anchor in anchors.into_iter().take(SEARCHES_PER_TICK) {
            let mut search = Search::new(anchor.floor, Kind::Players);
            let will_do = beside(stage.world.level(), anchor.floor, anchor.who.yaw);
            let is_safe = play.cutscene.is_some() || anchor.danger == Danger::None;
            while let Some(&(player, _)) = due.peek().filter(|it| is_safe || it.1 >= PATIENCE_TICKS)
                && let Some(feet) = search.take(stage, &will_do)
            {
                let yaw = goal.map_or(anchor.who.yaw, |it| aim_along(it - feet).yaw);
                stage.world.spawn(player, feet, yaw, self.arrival.kits.get(&player).copied());
                due.next();
            }
        }
    }
}
