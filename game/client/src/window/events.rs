//! Passes the window's events to the game or to the menus, and holds the mouse in play.

use winit::event::{ElementState, MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::CursorGrabMode;

use super::Shell;
use crate::app::{App, Order};
use crate::controls::{Source, Trigger};

/// How many pixels of a touchpad's scrolling count as a notch.
const NOTCH: f64 = 60.0;

impl Shell {
    pub(super) fn take(&mut self, event: &WindowEvent, app: &mut App) {
        let is_typing = self.egui.egui_ctx().text_edit_focused();
        let mut change = |trigger, state| match state {
            ElementState::Pressed => app.press(Source::Desk(trigger), is_typing),
            ElementState::Released => {
                app.release(Source::Desk(trigger));
                false
            }
        };
        let is_taken = match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                match event.physical_key {
                    PhysicalKey::Code(key) if !event.repeat => {
                        let is_taken = change(Trigger::Key(key), event.state);
                        if event.state.is_pressed() {
                            self.taken_key = is_taken.then_some(key);
                        }
                        is_taken
                    }
                    // A key that opened a menu must not go on to repeat in it.
                    PhysicalKey::Code(key) => self.taken_key == Some(key) || app.is_playing(),
                    PhysicalKey::Unidentified(_) => false,
                }
            }
            WindowEvent::MouseInput { button, state, .. } => change(Trigger::Mouse(button), state),
            WindowEvent::MouseWheel { delta, .. } => {
                self.scrolled += match delta {
                    MouseScrollDelta::LineDelta(_, lines) => f64::from(lines) * NOTCH,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y,
                };
                self.scrolled.abs() >= NOTCH && {
                    let is_up = std::mem::take(&mut self.scrolled) > 0.0;
                    let wheel = if is_up { Trigger::WheelUp } else { Trigger::WheelDown };
                    change(wheel, ElementState::Pressed) | change(wheel, ElementState::Released)
                }
            }
            WindowEvent::Focused(has_focus) => {
                self.has_focus = has_focus;
                if !has_focus {
                    app.lose_focus();
                }
                false
            }
            WindowEvent::Occluded(is_covered) => {
                self.is_covered = is_covered;
                false
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => {
                app.obey(Order::Quit);
                true
            }
            _ => false,
        };
        if !is_taken {
            self.pass_to_menus(event, is_typing);
        }
    }

    /// egui knows each system's keys for pasting, and pastes what it was last given.
    fn pass_to_menus(&mut self, event: &WindowEvent, is_typing: bool) {
        /// It pastes nothing at all if it has no text.
        const STAND_IN: &str = " ";
        self.egui.set_clipboard_text(STAND_IN.to_owned());
        let known = self.egui.egui_input().events.len();
        _ = self.egui.on_window_event(&self.window, event);
        for event in &mut self.egui.egui_input_mut().events[known..] {
            if let egui::Event::Paste(text) = event {
                *text = is_typing.then(|| self.clipboard.paste()).flatten().unwrap_or_default();
            }
        }
    }

    /// X11 reports each motion twice during a grab: once for the grab, and once for the root window.
    pub(super) fn motion_share(&self) -> f32 {
        match self.window.display_handle().map(|it| it.as_raw()) {
            Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)) => 0.5,
            _ => 1.0,
        }
    }

    /// A grab that fails is tried again in the next frame: another program may have the mouse still.
    pub(super) fn hold_mouse(&mut self, is_wanted: bool) {
        if is_wanted == self.is_grabbing {
            return;
        }
        let grab = |mode| self.window.set_cursor_grab(mode);
        // X11 cannot lock the cursor, and macOS cannot confine it.
        if is_wanted
            && grab(CursorGrabMode::Locked).or_else(|_| grab(CursorGrabMode::Confined)).is_err()
        {
            return;
        }
        if !is_wanted {
            _ = grab(CursorGrabMode::None);
        }
        self.is_grabbing = is_wanted;
        self.window.set_cursor_visible(!is_wanted);
        log::debug!("the mouse is {}", if is_wanted { "held" } else { "free" });
    }
}
