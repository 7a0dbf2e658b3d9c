//! The keys and mouse buttons that can be bound, and their names.

use std::fmt;

use serde::{Deserialize, Serialize};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

/// A key goes by its place on the keyboard, and has the name that an American one gives that place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Trigger {
    Key(KeyCode),
    Mouse(MouseButton),
    WheelUp,
    WheelDown,
}

#[rustfmt::skip]
const KEYS: &[KeyCode] = {
    use KeyCode::*;
    &[
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO,
        KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
        Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
        Backquote, Minus, Equal, BracketLeft, BracketRight, Backslash, IntlBackslash, Semicolon,
        Quote, Comma, Period, Slash, Space, Tab, Enter, Backspace, CapsLock,
        ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight,
        ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Insert, Home, End, PageUp, PageDown,
        Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
        NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter,
    ]
};

impl Trigger {
    fn all() -> impl Iterator<Item = Trigger> {
        use MouseButton::{Back, Forward, Left, Middle, Right};
        let mouse = [Left, Right, Middle, Back, Forward].map(Trigger::Mouse);
        let wheel = [Trigger::WheelUp, Trigger::WheelDown];
        KEYS.iter().copied().map(Trigger::Key).chain(mouse).chain(wheel)
    }

    pub(crate) fn can_be_bound(self) -> bool {
        Trigger::all().any(|it| it == self)
    }
}

impl fmt::Display for Trigger {
    /// Such as `W`, `Shift left` or `Mouse right`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let code = match self {
            Trigger::Key(key) => format!("{key:?}"),
            Trigger::Mouse(button) => format!("Mouse{button:?}"),
            wheel => format!("{wheel:?}"),
        };
        let short = ["Key", "Digit", "Arrow"].iter().find_map(|it| code.strip_prefix(it));
        short.unwrap_or(&code).char_indices().try_for_each(|(at, letter)| {
            if at > 0 && letter.is_uppercase() {
                write!(f, " {}", letter.to_ascii_lowercase())
            } else {
                write!(f, "{letter}")
            }
        })
    }
}

impl From<Trigger> for String {
    fn from(trigger: Trigger) -> String {
        trigger.to_string()
    }
}

impl TryFrom<String> for Trigger {
    type Error = String;

    fn try_from(name: String) -> Result<Trigger, String> {
        let plain = |it: &str| it.replace([' ', '_'], "").to_lowercase();
        let wanted = plain(&name);
        let found = Trigger::all().find(|it| plain(&it.to_string()) == wanted);
        found.ok_or_else(|| format!("no key or button is called {name:?}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_trigger_is_found_by_its_name_in_any_case() {
        for trigger in Trigger::all() {
            assert_eq!(Trigger::try_from(trigger.to_string().to_uppercase()), Ok(trigger));
        }
    }
}
