//! What a gamepad's buttons and sticks do.

use gilrs::Button;
use glam::Vec2;

use super::Action;

/// A worn stick rests this far from its centre.
const DEAD_ZONE: f32 = 0.15;

/// Each with the name that most pads print on it.
const LAYOUT: [(Button, &str, Action); 15] = [
    (Button::RightTrigger2, "RT", Action::Fire),
    (Button::LeftTrigger2, "LT", Action::Zoom),
    (Button::RightTrigger, "RB", Action::Interact),
    (Button::LeftTrigger, "LB", Action::Grenade),
    (Button::South, "A", Action::Jump),
    (Button::East, "B", Action::Crouch),
    (Button::West, "X", Action::Reload),
    (Button::North, "Y", Action::SwitchWeapon),
    (Button::RightThumb, "R3", Action::Melee),
    (Button::DPadRight, "D-pad right", Action::SwitchGrenade),
    (Button::DPadUp, "D-pad up", Action::Flashlight),
    (Button::Select, "Select", Action::Scores),
    (Button::LeftThumb, "L3", Action::Talk),
    (Button::DPadLeft, "D-pad left", Action::VoteYes),
    (Button::DPadDown, "D-pad down", Action::VoteNo),
];

/// These come first outside play, where the D-pad works the menus.
const IN_MENUS: [(Button, &str, Option<Action>); 4] = [
    (Button::LeftTrigger, "LB", Some(Action::VoteYes)),
    (Button::RightTrigger, "RB", Some(Action::VoteNo)),
    (Button::DPadLeft, "", None),
    (Button::DPadDown, "", None),
];

pub(crate) fn action(button: Button, is_playing: bool) -> Option<Action> {
    match IN_MENUS.iter().find(|it| it.0 == button && !is_playing) {
        Some(entry) => entry.2,
        None => LAYOUT.iter().find(|it| it.0 == button).map(|it| it.2),
    }
}

pub(crate) fn name(action: Action, is_playing: bool) -> Option<&'static str> {
    let in_menus = IN_MENUS.iter().find(|it| it.2 == Some(action) && !is_playing).map(|it| it.1);
    in_menus.or_else(|| LAYOUT.iter().find(|it| it.2 == action).map(|it| it.1))
}

/// Nothing inside the dead zone, and then from nothing to a length of one.
pub(super) fn live(stick: Vec2) -> Vec2 {
    stick.normalize_or_zero() * ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
}
