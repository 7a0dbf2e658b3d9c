//! Flies a missile again, to see whether it can have been where a report says.

use redoubt_map::BreakableKind;
use redoubt_protocol::{Aim, BreakableId, MissileKind, TICKS_PER_SECOND, Tick};
use redoubt_world::{Hit, Level, Missile};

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
}

impl Scenery {
    pub(super) fn new(unbroken: Level) -> Scenery {
        Scenery { unbroken, breaks: Vec::new() }
    }

    pub(super) fn note_break(&mut self, id: BreakableId, tick: Tick) {
        if self.unbroken.zone().breakables[usize::from(id.0)].kind == BreakableKind::Scenery {
            self.breaks.push((tick, id));
        }
    }

    /// Tries the level as it stood before the launch, and after each break since.
    pub(super) fn allows(&self, kind: MissileKind, hit: &Hit, aim: Aim, launched: Tick) -> bool {
        let known = self.breaks.partition_point(|it| launched.since(it.0) > NEWS_TICKS);
        let (earlier, later) = self.breaks.split_at(known);
        let mut level = self.unbroken.clone();
        let mut is_reached_after = |breaks: &[(Tick, BreakableId)]| {
            breaks.iter().for_each(|it| _ = level.shatter(it.1));
            passes(Missile::launch(kind, hit.eye, aim), &level, hit)
        };
        is_reached_after(earlier)
            || later.chunks(later.len().div_ceil(MOST_TRIES).max(1)).any(is_reached_after)
    }
}

/// Whether the hit's origin is on the stretch that the missile covers in the last step of its flight.
fn passes(mut missile: Missile, level: &Level, hit: &Hit) -> bool {
    let mut from = missile.position;
    while missile.age < hit.flight {
        from = missile.position;
        if missile.step(level) {
            break;
        }
    }
    let (way, length) = (missile.position - from).normalize_and_length();
    let nearest = from + way * (hit.origin - from).dot(way).clamp(0.0, length);
    nearest.distance(hit.origin) <= TOLERANCE
}
