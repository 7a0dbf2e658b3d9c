//! Watches, after each teleport, for a client that has the player back at the pad that they left.

use std::collections::BTreeSet;

use glam::Vec3;
use redoubt_map::Pad;
use redoubt_protocol::{TICKS_PER_SECOND, Tick, UnitId};
use redoubt_world::Scene;

use super::truth::Truth;

/// Clients are watched for this long.
const WATCH_TICKS: u32 = TICKS_PER_SECOND;
/// A player's own client is ahead of the host, so the host has this much longer to show that they
/// really went back.
const LEAD_TICKS: u32 = TICKS_PER_SECOND;
/// From a pad's centre.
const AT_PAD: f32 = 2.0;

struct Teleport {
    unit: UnitId,
    tick: Tick,
    pads: [Vec3; 2],
    /// The machines that have shown the arrival.
    arrived_on: BTreeSet<usize>,
    ticks_back: u64,
}

#[derive(Default)]
pub(super) struct Teleports {
    recent: Vec<Teleport>,
}

impl Teleports {
    pub(super) fn note(&mut self, unit: UnitId, pads: [Pad; 2], tick: Tick) {
        let pads = pads.map(|it| it.position);
        self.recent.push(Teleport { unit, tick, pads, arrived_on: BTreeSet::new(), ticks_back: 0 });
    }

    pub(super) fn watch(&mut self, machine: usize, scene: &Scene, now: Tick) {
        for teleport in self.recent.iter_mut().filter(|it| now.since(it.tick) <= WATCH_TICKS) {
            let Some(unit) = scene.unit(teleport.unit) else { continue };
            let [left, reached] = teleport.pads.map(|it| it.distance(unit.position) < AT_PAD);
            if reached {
                teleport.arrived_on.insert(machine);
            } else if left && teleport.arrived_on.contains(&machine) {
                teleport.ticks_back += 1;
            }
        }
    }

    /// The bounces of those teleports that can be judged by now.
    pub(super) fn settle(&mut self, truth: &Truth) -> u64 {
        let over =
            self.recent.extract_if(.., |it| truth.now.since(it.tick) > WATCH_TICKS + LEAD_TICKS);
        let stayed_away = |it: &Teleport| {
            truth.path(it.unit, it.tick).all(|at| at.distance(it.pads[0]) >= AT_PAD)
        };
        over.filter(stayed_away).map(|it| it.ticks_back).sum()
    }
}
