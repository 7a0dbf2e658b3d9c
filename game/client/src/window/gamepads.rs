//! Reads the gamepads. Outside play, they work the menus as the arrow keys and Enter do.

use std::time::Duration;

use egui::Key;
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use glam::Vec2;

use crate::app::App;
use crate::controls::Source;

/// A held direction repeats after the first of these, and then at the second.
const REPEAT: [Duration; 2] = [Duration::from_millis(400), Duration::from_millis(110)];
/// How far a stick is pushed to move through a menu.
const MENU_TILT: f32 = 0.6;

const DIRECTIONS: [(Button, Vec2, Key); 4] = [
    (Button::DPadUp, Vec2::Y, Key::ArrowUp),
    (Button::DPadDown, Vec2::NEG_Y, Key::ArrowDown),
    (Button::DPadLeft, Vec2::NEG_X, Key::ArrowLeft),
    (Button::DPadRight, Vec2::X, Key::ArrowRight),
];

pub(super) struct Gamepads {
    /// None if the system has no way to read them.
    gilrs: Option<Gilrs>,
    /// The one that was touched last.
    active: Option<GamepadId>,
    /// The direction that is held, and when it next counts.
    held: Option<(Key, Duration)>,
}

impl Gamepads {
    pub(super) fn new() -> Gamepads {
        let gilrs = Gilrs::new().map_err(|cause| log::info!("gamepads are off: {cause}")).ok();
        Gamepads { gilrs, active: None, held: None }
    }

    /// Returns the keys for the menus.
    pub(super) fn poll(&mut self, app: &mut App, has_focus: bool, now: Duration) -> Vec<Key> {
        let Some(gilrs) = &mut self.gilrs else { return Vec::new() };
        let (mut keys, is_heeded) = (Vec::new(), has_focus && app.settings.aiming.gamepad);
        while let Some(event) = gilrs.next_event() {
            match event.event {
                EventType::ButtonPressed(button, _) if is_heeded => {
                    self.active = Some(event.id);
                    if !app.press(Source::Pad(button), false) && button == Button::South {
                        keys.push(Key::Enter);
                    }
                }
                EventType::ButtonReleased(button, _) => app.release(Source::Pad(button)),
                EventType::AxisChanged(_, tilt, _) if is_heeded && tilt.abs() > MENU_TILT => {
                    (self.active, app.uses_pad) = (Some(event.id), true);
                }
                // Its buttons will never come up.
                EventType::Disconnected if self.active == Some(event.id) && app.uses_pad => {
                    app.lose_focus()
                }
                _ => {}
            }
        }
        let pad = self.active.filter(|_| is_heeded).and_then(|it| gilrs.connected_gamepad(it));
        let stick = |x, y| pad.map_or(Vec2::ZERO, |it| Vec2::new(it.value(x), it.value(y)));
        let walk = stick(Axis::LeftStickX, Axis::LeftStickY);
        app.controls.set_sticks(walk, stick(Axis::RightStickX, Axis::RightStickY));

        let mut pushed = DIRECTIONS.iter().filter(|(button, way, _)| {
            pad.is_some_and(|it| it.is_pressed(*button)) || walk.dot(*way) > MENU_TILT
        });
        self.held = match (pushed.next().filter(|_| !app.is_playing()).map(|it| it.2), self.held) {
            (None, _) => None,
            (Some(key), Some((held, due))) if key == held && now < due => self.held,
            (Some(key), held) => {
                keys.push(key);
                Some((key, now + REPEAT[usize::from(held.is_some_and(|it| it.0 == key))]))
            }
        };
        keys
    }
}
