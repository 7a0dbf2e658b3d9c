//! Decides whether a press is for the soldier, for the game itself or for the menus.

use gilrs::Button;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::{App, Order, Page, Screen};
use crate::controls::{Action, Source, Trigger, pad};

impl App {
    /// Returns false if the menus should have it. `is_typing` says that a text field has the keys.
    pub(crate) fn press(&mut self, source: Source, is_typing: bool) -> bool {
        use Source::{Desk, Pad};
        self.uses_pad = matches!(source, Pad(_));
        let is_playing = self.is_playing();
        let action = match source {
            Desk(trigger) => self.settings.keys.action(trigger),
            Pad(button) => pad::action(button, is_playing),
        };

        let is_picking = self.screen() == Screen::Page(Page::Players) && !self.console.is_open;
        match (source, action) {
            (Desk(Trigger::Key(KeyCode::Escape)) | Pad(Button::Start), _) => self.obey(Order::Back),
            (Pad(Button::East), _) if !is_playing => self.obey(Order::Back),
            (Pad(_), _) if self.rebinding.is_some() => self.rebinding = None,
            (Desk(trigger), _) if self.rebinding.is_some() => self.rebind(trigger),
            (_, Some(Action::Console))
                if self.notices.is_empty() && self.is_free(source, is_typing) =>
            {
                self.console.is_open ^= true;
            }
            (Desk(Trigger::Mouse(MouseButton::Right)) | Pad(Button::South), _)
                if is_playing && self.controls.holds(Action::Scores) =>
            {
                self.obey(Order::Open(Page::Players));
            }
            (Desk(Trigger::Mouse(MouseButton::Right)), _) | (_, Some(Action::Scores))
                if is_picking =>
            {
                self.obey(Order::Back);
            }
            (_, Some(action @ (Action::Talk | Action::VoteYes | Action::VoteNo)))
                if is_playing || self.is_spare(source, is_typing) =>
            {
                match action {
                    Action::Talk => self.company.talk_key = Some(source),
                    _ => self.obey(Order::Vote(action == Action::VoteYes)),
                }
                return is_playing;
            }
            (_, Some(Action::Interact)) if is_playing && self.play.cutscene().is_some() => {
                self.obey(Order::SkipCutscene)
            }
            (_, Some(action @ (Action::Fire | Action::Zoom)))
                if is_playing && self.play.watched().is_some() =>
            {
                self.obey(Order::Watch { onwards: action == Action::Fire })
            }
            (_, Some(action)) if is_playing => self.controls.press(source, action),
            _ => return is_playing,
        }
        true
    }

    pub(crate) fn release(&mut self, source: Source) {
        self.controls.release(source);
        self.company.talk_key.take_if(|it| *it == source);
    }

    /// Whether a press in the menus can be meant for a vote or for talking.
    fn is_spare(&self, source: Source, is_typing: bool) -> bool {
        match source {
            Source::Desk(Trigger::Key(_)) => !is_typing && !self.console.is_open,
            Source::Desk(Trigger::Mouse(button)) => button != MouseButton::Left,
            Source::Desk(Trigger::WheelUp | Trigger::WheelDown) => false,
            Source::Pad(_) => true,
        }
    }

    /// Whether the console's own key can be spared from what else it would do.
    fn is_free(&self, source: Source, is_typing: bool) -> bool {
        match source {
            Source::Desk(Trigger::Key(_)) => self.console.is_open || !is_typing,
            _ => self.is_playing(),
        }
    }

    fn rebind(&mut self, trigger: Trigger) {
        let clears = trigger == Trigger::Key(KeyCode::Delete);
        if let Some((action, slot)) = self.rebinding.take_if(|_| clears || trigger.can_be_bound()) {
            self.settings.keys.bind(action, slot, (!clears).then_some(trigger));
        }
    }

    /// The keys that were down will not be heard to come up.
    pub(crate) fn lose_focus(&mut self) {
        self.company.talk_key = None;
        if self.is_playing() {
            self.obey(Order::Open(Page::Pause));
        }
    }

    /// What to press for an action, on whatever the player is holding.
    pub(crate) fn key_for(&self, action: Action) -> String {
        let key = || self.settings.keys.trigger(action, 0).map(|it| it.to_string());
        let button =
            pad::name(action, self.is_playing()).filter(|_| self.uses_pad).map(str::to_owned);
        button.or_else(key).unwrap_or("no key".to_owned())
    }
}
