//! What a player can do, and which keys and buttons do it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::Trigger;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Forward,
    Backward,
    Left,
    Right,
    Jump,
    Crouch,
    Fire,
    Zoom,
    Reload,
    Melee,
    Grenade,
    SwitchWeapon,
    SwitchGrenade,
    Interact,
    Flashlight,
    Scores,
    Talk,
    VoteYes,
    VoteNo,
    Console,
}

/// Each action, with its title and its usual triggers.
const ACTIONS: [(Action, &str, &[Trigger]); 20] = {
    use KeyCode::*;
    use Trigger::{Key, Mouse};
    [
        (Action::Forward, "Forward", &[Key(KeyW), Key(ArrowUp)]),
        (Action::Backward, "Backward", &[Key(KeyS), Key(ArrowDown)]),
        (Action::Left, "Left", &[Key(KeyA), Key(ArrowLeft)]),
        (Action::Right, "Right", &[Key(KeyD), Key(ArrowRight)]),
        (Action::Jump, "Jump or brake", &[Key(Space)]),
        (Action::Crouch, "Crouch", &[Key(ControlLeft), Key(KeyC)]),
        (Action::Fire, "Fire", &[Mouse(MouseButton::Left)]),
        (Action::Zoom, "Zoom", &[Mouse(MouseButton::Right)]),
        (Action::Reload, "Reload", &[Key(KeyR)]),
        (Action::Melee, "Melee", &[Key(KeyF)]),
        (Action::Grenade, "Grenade", &[Key(KeyG), Mouse(MouseButton::Middle)]),
        (Action::SwitchWeapon, "Switch weapon", &[Key(KeyQ), Trigger::WheelDown]),
        (Action::SwitchGrenade, "Switch grenade", &[Key(KeyX)]),
        (Action::Interact, "Use, take or ride", &[Key(KeyE)]),
        (Action::Flashlight, "Flashlight", &[Key(KeyL)]),
        (Action::Scores, "Scores", &[Key(Tab)]),
        (Action::Talk, "Push to talk", &[Key(KeyV)]),
        (Action::VoteYes, "Vote yes", &[Key(KeyY)]),
        (Action::VoteNo, "Vote no", &[Key(KeyN)]),
        (Action::Console, "Console", &[Key(Backquote), Key(F1)]),
    ]
};

impl Action {
    pub(crate) fn all() -> impl Iterator<Item = Action> {
        ACTIONS.iter().map(|it| it.0)
    }

    pub(crate) fn title(self) -> &'static str {
        ACTIONS.iter().find(|it| it.0 == self).map_or("", |it| it.1)
    }
}

type Table = BTreeMap<Action, Vec<Trigger>>;

/// No trigger does two things.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "Table")]
pub(crate) struct Bindings(Table);

impl Bindings {
    /// How many triggers an action can have.
    pub(crate) const SLOTS: usize = 2;

    pub(crate) fn action(&self, trigger: Trigger) -> Option<Action> {
        self.0.iter().find(|it| it.1.contains(&trigger)).map(|it| *it.0)
    }

    pub(crate) fn trigger(&self, action: Action, slot: usize) -> Option<Trigger> {
        self.0.get(&action)?.get(slot).copied()
    }

    /// Takes the trigger from whatever had it. None empties the slot.
    pub(crate) fn bind(&mut self, action: Action, slot: usize, trigger: Option<Trigger>) {
        let old = self.trigger(action, slot);
        for triggers in self.0.values_mut() {
            triggers.retain(|&it| Some(it) != trigger && Some(it) != old);
        }
        let triggers = self.0.entry(action).or_default();
        trigger.into_iter().for_each(|it| triggers.insert(slot.min(triggers.len()), it));
    }
}

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings(ACTIONS.iter().map(|it| (it.0, it.2.to_vec())).collect())
    }
}

impl TryFrom<Table> for Bindings {
    type Error = String;

    /// An action that the file leaves out keeps those of its usual triggers that are free.
    fn try_from(table: Table) -> Result<Bindings, String> {
        let (mut bindings, mut taken) = (Bindings::default(), Vec::new());
        for (action, triggers) in table {
            if triggers.len() > Bindings::SLOTS {
                return Err(format!("{} has over {} keys", action.title(), Bindings::SLOTS));
            }
            bindings.0.insert(action, Vec::new());
            for (slot, trigger) in triggers.into_iter().enumerate() {
                if taken.contains(&trigger) {
                    return Err(format!("{trigger} is bound twice"));
                }
                taken.push(trigger);
                bindings.bind(action, slot, Some(trigger));
            }
        }
        Ok(bindings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const R: Trigger = Trigger::Key(KeyCode::KeyR);

    #[test]
    fn binding_a_key_takes_it_from_its_old_action_and_frees_the_old_key() {
        let mut bindings = Bindings::default();
        bindings.bind(Action::Forward, 0, Some(R));
        assert_eq!(bindings.action(R), Some(Action::Forward));
        assert_eq!(bindings.trigger(Action::Reload, 0), None);
        assert_eq!(bindings.action(Trigger::Key(KeyCode::KeyW)), None);
        assert_eq!(bindings.trigger(Action::Forward, 1), Some(Trigger::Key(KeyCode::ArrowUp)));
    }

    #[test]
    fn an_action_that_a_file_leaves_out_keeps_its_free_keys() {
        let bindings: Bindings = toml::from_str("melee = ['c']").unwrap();
        assert_eq!(bindings.0[&Action::Crouch], [Trigger::Key(KeyCode::ControlLeft)]);
        assert_eq!(bindings.action(R), Some(Action::Reload));
        let twice = toml::from_str::<Bindings>("melee = ['R']\nfire = ['r']").unwrap_err();
        assert_eq!(twice.message(), "R is bound twice");
    }
}
