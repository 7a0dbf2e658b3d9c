//! The copies of the game that a setback goes back to.

use redoubt_protocol::{TICKS_PER_SECOND, Tick};
use redoubt_world::World;

use crate::play::Play;
use crate::safety::Anchor;
use crate::spawning::Arrival;
use crate::stage::Stage;

/// A checkpoint that is lost this soon, or to a countdown that it holds, may be a trap. It is given
/// up if that happens this many times running.
const QUICK_TICKS: u32 = 10 * TICKS_PER_SECOND;
const MOST_QUICK_LOSSES: u32 = 3;
/// Beside the zone's start.
const MOST_KEPT: usize = 3;

#[derive(Clone)]
pub(crate) struct Checkpoint {
    pub(crate) world: World,
    pub(crate) play: Play,
    pub(crate) arrival: Arrival,
    /// The script has yet to be told that the zone begins.
    pub(crate) is_start: bool,
}

/// The zone's start, and the latest since.
#[derive(Default)]
pub(crate) struct Checkpoints {
    kept: Vec<Checkpoint>,
    quick_losses: u32,
}

impl Checkpoint {
    /// The whole team comes back about the anchor. `last` has the kits of those still to come in.
    pub(crate) fn at(stage: &Stage, play: &Play, anchor: &Anchor, last: &Arrival) -> Checkpoint {
        let mut kits = last.kits.clone();
        kits.extend(
            stage.living.iter().filter_map(|it| Some((it.player, stage.world.kit(it.player)?))),
        );
        let seats = stage.living.iter().filter_map(|it| Some((it.player, it.stance.ride()?.seat)));
        let (at, yaw, first) = (anchor.floor, anchor.who.yaw, Some(anchor.who.player));
        let arrival = Arrival { at, yaw, first, kits, seats: seats.collect() };
        Checkpoint { world: stage.world.clone(), play: play.clone(), arrival, is_start: false }
    }
}

impl Checkpoints {
    pub(crate) fn keep(&mut self, checkpoint: Checkpoint) {
        if checkpoint.is_start {
            self.kept.clear();
        } else if self.kept.len() > MOST_KEPT {
            self.kept.remove(1);
        }
        self.kept.push(checkpoint);
        self.quick_losses = 0;
    }

    pub(crate) fn note_loss(&mut self, now: Tick, is_wipe: bool) {
        let is_quick = self.kept.last().is_some_and(|it| {
            now.since(it.world.tick()) < QUICK_TICKS || (!is_wipe && !it.play.timers.is_empty())
        });
        self.quick_losses = if is_quick { self.quick_losses + 1 } else { 0 };
        if self.quick_losses >= MOST_QUICK_LOSSES && self.kept.len() > 1 {
            self.kept.pop();
            self.quick_losses = 0;
        }
    }

    pub(crate) fn latest(&self) -> Option<&Checkpoint> {
        self.kept.last()
    }
}
