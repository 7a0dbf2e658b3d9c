//! What a player does in a tick.

use netfmt::Wire;

use crate::{Aim, GrantCount, INPUT_REPEATS, PlayerId, Step};

/// One tick of a player's controls.
///
/// A client predicts from the decoded form of its input, so that it steps just as the host does.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// Rightwards and forwards. In a driver's seat, steering and throttle.
    #[wire(range = -1.0..=1.0, bits = 6)]
    pub movement: [f32; 2],
    pub aim: Aim,
    pub buttons: Buttons,
}

/// The buttons that are held.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[wire(flags = u16)]
pub struct Buttons {
    #[wire(bit = 0)]
    pub fire: bool,
    #[wire(bit = 1)]
    pub jump: bool,
    #[wire(bit = 2)]
    pub crouch: bool,
    #[wire(bit = 3)]
    pub reload: bool,
    #[wire(bit = 4)]
    pub melee: bool,
    #[wire(bit = 5)]
    pub throw_grenade: bool,
    #[wire(bit = 6)]
    pub switch_weapon: bool,
    #[wire(bit = 7)]
    pub switch_grenade: bool,
    /// Picks up, or enters or leaves a seat.
    #[wire(bit = 8)]
    pub interact: bool,
    #[wire(bit = 9)]
    pub flashlight: bool,
    #[wire(bit = 10)]
    pub zoom: bool,
}

/// One step of a player, as both sides run it.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    pub input: Input,
    /// How many grants the client had taken before this step.
    pub grants: GrantCount,
}

/// A player's latest commands, repeated against loss.
#[derive(Wire, Clone, Debug, PartialEq)]
pub struct InputRun {
    pub player: PlayerId,
    /// The step of the first command. Each of the others is one step older than the one before it.
    pub newest: Step,
    #[wire(max = INPUT_REPEATS)]
    pub commands: Vec<Command>,
}
