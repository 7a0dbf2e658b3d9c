//! Flies a missile again, to see whether it can have been where a report says.

use std::collections::VecDeque;

use redoubt_map::BreakableKind;
use redoubt_protocol::{
    Aim, BreakableId, DeviceId, DeviceState, MissileKind, TICKS_PER_SECOND, Tick,
};
use redoubt_world::{Hit, Level, Missile};

use super::ATTACK_TICKS;

/// Two platforms' sines differ in the last bit, and bounces make that grow.
const TOLERANCE: f32 = 0.3;
/// The thrower may not have heard of what broke this long before the launch.
const NEWS_TICKS: u32 = TICKS_PER_SECOND;
/// Each try is a whole flight.
const MOST_TRIES: usize = 8;

/// What has broken and when, since a grenade may bounce off the very crate that it then destroys.
pub(super) struct Scenery {
    unbroken: Level,
    breaks: Vec<(Tick, BreakableId)>,
    /// The changes to devices that a missile may still have met. `unbroken` has the earlier ones.
    moves: VecDeque<(Tick, DeviceId, DeviceState)>,
}

impl Scenery {
    pub(super) fn new(unbroken: Level) -> Scenery {
        Scenery { unbroken, breaks: Vec::new(), moves: VecDeque::new() }
    }

    pub(super) fn note_break(&mut self, id: BreakableId, tick: Tick) {
        if self.unbroken.zone().breakables[usize::from(id.0)].kind == BreakableKind::Scenery {
            self.breaks.push((tick, id));
        }
    }

    pub(super) fn note_device(&mut self, id: DeviceId, state: DeviceState, tick: Tick) {
        self.moves.push_back((tick, id, state));
        while let Some((_, id, state)) =
            self.moves.pop_front_if(|it| tick.since(it.0) > ATTACK_TICKS)
        {
            self.unbroken.set_device(id, state);
        }
    }

    /// Tries the level as it stood before the launch, and after each break since.
    pub(super) fn allows(&self, kind: MissileKind, hit: &Hit, aim: Aim, launched: Tick) -> bool {
        let known = self.breaks.partition_point(|it| launched.since(it.0) > NEWS_TICKS);
        let (earlier, later) = self.breaks.split_at(known);
        let mut level = self.unbroken.clone();
        let mut is_reached_after = |breaks: &[(Tick, BreakableId)]| {
            breaks.iter().for_each(|it| _ = level.shatter(it.1));
            self.passes(Missile::launch(kind, hit.eye, aim), level.clone(), launched, hit)
        };
        is_reached_after(earlier)
            || later.chunks(later.len().div_ceil(MOST_TRIES).max(1)).any(is_reached_after)
    }

    /// Whether the hit's origin is on the stretch that the missile covers in the last step of its flight.
    fn passes(&self, mut missile: Missile, mut level: Level, launched: Tick, hit: &Hit) -> bool {
        let (mut from, mut moves) = (missile.position, self.moves.iter().peekable());
        while missile.age < hit.flight {
            let now = launched + u32::from(missile.age) + 1;
            while let Some(&(_, id, state)) = moves.next_if(|it| it.0 <= now) {
                level.set_device(id, state);
            }
            level.set_time(now.0.into());
            from = missile.position;
            if missile.step(&level) {
                break;
            }
        }
        let (way, length) = (missile.position - from).normalize_and_length();
        let nearest = from + way * (hit.origin - from).dot(way).clamp(0.0, length);
        nearest.distance(hit.origin) <= TOLERANCE
    }
}
