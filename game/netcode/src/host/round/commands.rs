//! One remote player's commands on their way into the world.
//!
//! Each is run once and in order, whenever it comes, so the client's prediction stays exact. The
//! queue evens out the link's jitter, and no machine gets more steps than time has passed.

use std::collections::VecDeque;

use redoubt_protocol::{Command, InputRun, PlayerId, Step, TICKS_PER_SECOND};
use redoubt_world::World;

use crate::bucket::Bucket;

/// Steps for each tick. A client's clock may be this much faster than the host's.
const PACE: f32 = 1.01;
/// The steps that a player may catch up after a delay. A longer queue loses its oldest.
const BACKLOG: usize = 24;
/// Past this length the queue is run at double speed, since it only adds lag.
const LONG_QUEUE: usize = 4;
/// A spare command that has not been needed for this long is run too.
const SPARE_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// The player stands still for this many ticks without commands, and then coasts.
const PATIENCE: u32 = 8;

pub(super) struct Commands {
    pub(super) player: PlayerId,
    /// The last that was run.
    pub(super) step: Step,
    /// The last that was run while the player's hands were not trusted.
    pub(super) doubted_until: Step,
    queue: VecDeque<(Step, Command)>,
    credit: Bucket,
    /// Since the player entered, since the queue was last empty, and since it last had a command.
    age: u32,
    spare_for: u32,
    starved_for: u32,
}

impl Commands {
    pub(super) fn new(player: PlayerId) -> Commands {
        Commands {
            player,
            step: Step(0),
            doubted_until: Step(0),
            queue: VecDeque::new(),
            credit: Bucket::full(BACKLOG as f32),
            age: 0,
            spare_for: 0,
            starved_for: 0,
        }
    }

    /// The host has stalled and let these ticks go, while the client stepped on.
    pub(super) fn allow_for(&mut self, ticks: u32) {
        self.age = self.age.saturating_add(ticks);
        self.credit.fill(ticks as f32);
    }

    /// Far past any step that an honest client can have reached. The credit is what limits speed.
    fn horizon(&self) -> Step {
        Step(self.age.saturating_mul(2).saturating_add(20 * TICKS_PER_SECOND))
    }

    pub(super) fn take(&mut self, run: &InputRun) {
        if run.newest > self.horizon() {
            return;
        }
        let have = self.queue.back().map_or(self.step, |it| it.0);
        let fresh = run.commands.iter().take(run.newest.since(have) as usize);
        for (older, command) in fresh.enumerate().rev() {
            self.queue.push_back((Step(run.newest.0 - older as u32), *command));
        }
        self.queue.drain(..self.queue.len().saturating_sub(BACKLOG));
    }

    /// Runs this tick's share.
    pub(super) fn run(&mut self, world: &mut World) {
        self.age += 1;
        self.credit.fill(PACE);
        self.starved_for = if self.queue.is_empty() { self.starved_for + 1 } else { 0 };
        if self.starved_for > PATIENCE && self.credit.take(1.0) {
            world.coast(self.player);
        }
        self.spare_for = if self.queue.len() > 1 { self.spare_for + 1 } else { 0 };
        let hurry = self.queue.len() > LONG_QUEUE || self.spare_for > SPARE_TICKS;
        if hurry {
            self.spare_for = 0;
        }
        for _ in 0..=usize::from(hurry) {
            let Some((step, command)) = self.queue.pop_front_if(|_| self.credit.take(1.0)) else {
                // What there is no credit for would only be lag.
                self.queue.drain(..self.queue.len().saturating_sub(LONG_QUEUE));
                return;
            };
            let has_gap = step != std::mem::replace(&mut self.step, step) + 1;
            if has_gap {
                world.distrust_hands(self.player);
            }
            world.command(self.player, step, &command);
            if has_gap {
                // An inventory that this command took may have been used in the lost ones.
                world.distrust_hands(self.player);
            }
            if !world.trusts_hands(self.player) {
                self.doubted_until = step;
            }
        }
    }
}
