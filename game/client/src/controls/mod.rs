//! Turns keys, the mouse and sticks into each tick's input, and into the turning of the view.

mod bindings;
pub(crate) mod pad;
mod trigger;

use std::collections::BTreeSet;

use glam::Vec2;
use redoubt_protocol::{Aim, Buttons, Input};

pub(crate) use self::bindings::{Action, Bindings};
pub(crate) use self::trigger::Trigger;
use crate::settings::Aiming;

/// In radians for each count, at 100%: a full turn in 14 cm of a mouse with 800 counts an inch.
const MOUSE_TURN: f32 = 0.0014;
/// In radians a second, at full tilt and 100%. Up and down is slower, as there is less to cover.
const STICK_TURN: Vec2 = Vec2::new(3.6, 2.2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Desk(Trigger),
    Pad(gilrs::Button),
}

#[derive(Default)]
pub(crate) struct Controls {
    held: Vec<(Source, Action)>,
    /// Presses that no input has carried yet, and what the last one had down.
    fresh: BTreeSet<Action>,
    sent: BTreeSet<Action>,
    /// Rightwards and downwards, since the last frame.
    mouse: Vec2,
    /// Rightwards and upwards.
    walk_stick: Vec2,
    look_stick: Vec2,
}

impl Controls {
    pub(crate) fn press(&mut self, source: Source, action: Action) {
        if !self.held.contains(&(source, action)) {
            self.held.push((source, action));
            self.fresh.insert(action);
        }
    }

    pub(crate) fn release(&mut self, source: Source) {
        self.held.retain(|it| it.0 != source);
    }

    pub(crate) fn holds(&self, action: Action) -> bool {
        self.held.iter().any(|it| it.1 == action)
    }

    pub(crate) fn move_mouse(&mut self, counts: Vec2) {
        self.mouse += counts;
    }

    pub(crate) fn set_sticks(&mut self, walk: Vec2, look: Vec2) {
        (self.walk_stick, self.look_stick) = (pad::live(walk), pad::live(look));
    }

    /// How far to turn the view in this frame, in radians: leftwards and upwards.
    pub(crate) fn take_turn(&mut self, aiming: Aiming, seconds: f32) -> Vec2 {
        let flip = |inverted| Vec2::new(1.0, if inverted { -1.0 } else { 1.0 });
        let mouse = -std::mem::take(&mut self.mouse) * MOUSE_TURN * aiming.mouse_speed.share();
        // Squared, so that a small tilt aims finely.
        let tilt = self.look_stick * self.look_stick.length() * Vec2::new(-1.0, 1.0);
        let stick = tilt * STICK_TURN * aiming.stick_speed.share() * seconds;
        mouse * flip(aiming.invert_mouse) + stick * flip(aiming.invert_stick)
    }

    /// One tick's worth. Every press is down in one input at least, after one in which it is up.
    pub(crate) fn take_input(&mut self, aim: Aim) -> Input {
        let again = &self.fresh & &self.sent;
        let held = self.held.iter().map(|it| it.1);
        self.sent = held.chain(self.fresh.clone()).filter(|it| !again.contains(it)).collect();
        self.fresh = again;

        let down = |action| self.sent.contains(&action);
        let axis = |more, less| f32::from(down(more)) - f32::from(down(less));
        let keys =
            Vec2::new(axis(Action::Right, Action::Left), axis(Action::Forward, Action::Backward));
        let buttons = Buttons {
            fire: down(Action::Fire),
            jump: down(Action::Jump),
            crouch: down(Action::Crouch),
            reload: down(Action::Reload),
            melee: down(Action::Melee),
            throw_grenade: down(Action::Grenade),
            switch_weapon: down(Action::SwitchWeapon),
            switch_grenade: down(Action::SwitchGrenade),
            interact: down(Action::Interact),
            flashlight: down(Action::Flashlight),
            zoom: down(Action::Zoom),
        };
        let movement = (keys + self.walk_stick).clamp(Vec2::NEG_ONE, Vec2::ONE).into();
        Input { movement, aim, buttons }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONE: Source = Source::Desk(Trigger::WheelUp);
    const OTHER: Source = Source::Pad(gilrs::Button::South);

    fn fires<const TICKS: usize>(controls: &mut Controls) -> [bool; TICKS] {
        std::array::from_fn(|_| controls.take_input(Aim::default()).buttons.fire)
    }

    #[test]
    fn a_tap_between_two_ticks_reaches_exactly_one() {
        let mut controls = Controls::default();
        controls.press(ONE, Action::Fire);
        controls.release(ONE);
        assert_eq!(fires(&mut controls), [true, false, false]);
    }

    #[test]
    fn a_quick_second_press_is_seen_as_a_second() {
        let mut controls = Controls::default();
        controls.press(ONE, Action::Fire);
        assert_eq!(fires(&mut controls), [true, true]);
        controls.release(ONE);
        controls.press(ONE, Action::Fire);
        assert_eq!(fires(&mut controls), [false, true, true]);
    }

    #[test]
    fn an_action_lasts_while_either_of_its_buttons_is_held() {
        let mut controls = Controls::default();
        controls.press(ONE, Action::Fire);
        controls.press(OTHER, Action::Fire);
        controls.release(ONE);
        assert_eq!(fires(&mut controls), [true, true]);
    }

    #[test]
    fn a_resting_stick_does_nothing_and_a_tilted_one_adds_to_the_keys() {
        let mut controls = Controls::default();
        controls.set_sticks(Vec2::splat(0.1), Vec2::splat(0.1));
        assert_eq!(controls.take_input(Aim::default()), Input::default());
        assert_eq!(controls.take_turn(Aiming::default(), 1.0), Vec2::ZERO);
        controls.set_sticks(Vec2::Y, Vec2::X);
        controls.press(ONE, Action::Left);
        assert_eq!(controls.take_input(Aim::default()).movement, [-1.0, 1.0]);
        assert!(controls.take_turn(Aiming::default(), 0.1).x < 0.0);
    }

    #[test]
    fn inverting_the_mouse_flips_only_up_and_down() {
        let turn = |invert_mouse| {
            let mut controls = Controls::default();
            controls.move_mouse(Vec2::splat(10.0));
            controls.take_turn(Aiming { invert_mouse, ..Aiming::default() }, 0.0).signum()
        };
        assert_eq!([turn(false), turn(true)], [Vec2::NEG_ONE, Vec2::new(-1.0, 1.0)]);
    }
}
