//! The clocks of a game: rounds, the host's ticks, each player's steps, and snapshot numbers.

use std::ops::Add;

use netfmt::Wire;

/// Counts a host's rounds. It wraps.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoundId(pub u8);

/// A step of the host's world, counted from the start of the round. 24 bits last six days.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tick(#[wire(bits = 24)] pub u32);

impl Tick {
    /// The ticks from `earlier` to this one, or zero if it is not earlier.
    pub fn since(self, earlier: Tick) -> u32 {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<u32> for Tick {
    type Output = Tick;

    fn add(self, ticks: u32) -> Tick {
        Tick(self.0 + ticks)
    }
}

/// Numbers one player's commands in a round, from 1. A client makes one for each tick of its own.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step(#[wire(bits = 24)] pub u32);

impl Step {
    /// The steps from `earlier` to this one, or zero if it is not earlier.
    pub fn since(self, earlier: Step) -> u32 {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<u32> for Step {
    type Output = Step;

    fn add(self, steps: u32) -> Step {
        Step(self.0 + steps)
    }
}

/// A time in the host's world, between two ticks: what a client shows of other players.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Moment {
    pub tick: Tick,
    /// The share of the way to the next tick.
    #[wire(range = 0.0..=1.0, bits = 6)]
    pub fraction: f32,
}

#[netfmt::agreed]
impl Moment {
    pub fn from_ticks(ticks: f64) -> Moment {
        let ticks = ticks.max(0.0);
        Moment { tick: Tick(ticks as u32), fraction: ticks.fract() as f32 }
    }

    pub fn ticks(self) -> f64 {
        f64::from(self.tick.0) + f64::from(self.fraction)
    }
}

impl From<Tick> for Moment {
    fn from(tick: Tick) -> Moment {
        Moment { tick, fraction: 0.0 }
    }
}

/// Numbers the snapshots sent to one machine. It wraps.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sequence(pub u16);
