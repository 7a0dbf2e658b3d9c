//! A unit's hands: firing, reloading, switching, striking and throwing.

use redoubt_content::catalog;
use redoubt_protocol::{
    Buttons, GrenadeKind, Grenades, Inventory, MissileKind, WEAPON_SLOTS, Weapon, WeaponKind,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arms {
    pub inventory: Inventory,
    pub hands: Hands,
    pub task: Task,
    /// The steps left of the task, and how many it had.
    remaining: u8,
    length: u8,
    /// The steps until the next shot. No task shortens it.
    cooldown: u8,
    /// The trigger has fired a weapon that is not automatic, and is still held.
    trigger_spent: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hands {
    #[default]
    Free,
    OnTheWheel,
    OnTheGun(WeaponKind),
}

/// What keeps the hands from firing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Task {
    #[default]
    None,
    Readying,
    Reloading,
    Striking,
    Throwing,
}

/// An attack. Each pays for its own hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Fired(WeaponKind),
    Struck,
    Threw(MissileKind),
}

impl Deed {
    /// What it launches, if anything.
    pub fn missile(self) -> Option<MissileKind> {
        match self {
            Deed::Fired(weapon) => catalog().missile_of(weapon),
            Deed::Struck => None,
            Deed::Threw(kind) => Some(kind),
        }
    }
}

impl Arms {
    /// Whether no wait after an attack is left, which a fresh inventory would wipe out.
    pub(crate) fn has_recovered(&self) -> bool {
        self.cooldown == 0 && !matches!(self.task, Task::Striking | Task::Throwing)
    }

    /// How much of the task is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - f32::from(self.remaining) / f32::from(self.length.max(1))
    }
}

#[netfmt::agreed]
impl Arms {
    const STRIKE_STEPS: u8 = 21;
    const THROW_STEPS: u8 = 24;

    /// The carried weapon that is in hand, or would be on foot.
    pub fn held(&self) -> Option<Weapon> {
        self.inventory.weapons[self.slot()]
    }

    /// What the trigger fires.
    pub fn weapon(&self) -> Option<WeaponKind> {
        match self.hands {
            Hands::Free => self.held().map(|it| it.kind),
            Hands::OnTheWheel => None,
            Hands::OnTheGun(gun) => Some(gun),
        }
    }

    pub fn carried(&self, kind: WeaponKind) -> Option<Weapon> {
        self.inventory.weapons.into_iter().flatten().find(|it| it.kind == kind)
    }

    fn slot(&self) -> usize {
        usize::from(self.inventory.in_hand) % WEAPON_SLOTS
    }

    fn begin(&mut self, task: Task, steps: u8) {
        (self.task, self.remaining, self.length) = (task, steps, steps);
    }

    /// Whatever the hands were doing, they now bring the weapon up.
    fn ready(&mut self) {
        self.begin(Task::Readying, self.weapon().map_or(0, |it| catalog().weapon(it).ready));
        self.trigger_spent = false;
    }

    /// Leaves nothing of the earlier state but the seat, so both sides come out the same.
    pub(crate) fn replace(&mut self, inventory: Inventory) {
        *self = Arms { inventory, hands: self.hands, ..Arms::default() };
        self.ready();
    }

    pub(crate) fn occupy(&mut self, hands: Hands) {
        self.hands = hands;
        self.ready();
    }

    /// Returns the weapon that had to make room.
    pub(crate) fn take_weapon(&mut self, found: Weapon) -> Option<Weapon> {
        let weapons = &mut self.inventory.weapons;
        if let Some(own) = weapons.iter_mut().flatten().find(|it| it.kind == found.kind) {
            let rounds = own.spare.saturating_add(found.loaded).saturating_add(found.spare);
            own.spare = rounds.min(catalog().weapon(own.kind).most_spare());
            return None;
        }
        if let Some(free) = weapons.iter().position(Option::is_none) {
            self.inventory.in_hand = free as u8;
        }
        let dropped = self.inventory.weapons[self.slot()].replace(found);
        self.ready();
        dropped
    }

    pub(crate) fn take_grenade(&mut self, kind: GrenadeKind) {
        let count = self.inventory.grenades.of_mut(kind);
        *count = (*count + 1).min(Grenades::MOST);
        self.choose_grenade(self.inventory.next_grenade);
    }

    /// Takes the other kind instead, if only that is left.
    fn choose_grenade(&mut self, wish: GrenadeKind) {
        let has = |kind| self.inventory.grenades.of(kind) > 0;
        self.inventory.next_grenade =
            if !has(wish) && has(wish.other()) { wish.other() } else { wish };
    }

    /// `before` is what was held in the step before.
    pub(crate) fn step(&mut self, buttons: Buttons, before: Buttons) -> Option<Deed> {
        self.cooldown = self.cooldown.saturating_sub(1);
        self.trigger_spent &= buttons.fire;
        self.remaining = self.remaining.saturating_sub(1);
        if self.remaining == 0 && std::mem::take(&mut self.task) == Task::Reloading {
            self.fill_magazine();
        }
        if self.hands == Hands::Free
            && let Some(deed) = self.use_free_hands(buttons, before)
        {
            return Some(deed);
        }
        self.pull_trigger(buttons.fire)
    }

    fn use_free_hands(&mut self, buttons: Buttons, before: Buttons) -> Option<Deed> {
        let cycled = buttons.switch_grenade && !before.switch_grenade;
        let grenade = self.inventory.next_grenade;
        self.choose_grenade(if cycled { grenade.other() } else { grenade });
        if matches!(self.task, Task::Striking | Task::Throwing) {
            return None;
        }
        let grenade = self.inventory.next_grenade;
        let other = (self.slot() + 1) % WEAPON_SLOTS;
        if buttons.throw_grenade && self.inventory.grenades.of(grenade) > 0 {
            *self.inventory.grenades.of_mut(grenade) -= 1;
            self.begin(Task::Throwing, Self::THROW_STEPS);
            return Some(Deed::Threw(catalog().grenade(grenade)));
        } else if buttons.melee {
            self.begin(Task::Striking, Self::STRIKE_STEPS);
            return Some(Deed::Struck);
        } else if buttons.switch_weapon
            && !before.switch_weapon
            && self.inventory.weapons[other].is_some()
        {
            self.inventory.in_hand = other as u8;
            self.ready();
        } else if let (Task::None, Some(weapon)) = (self.task, self.held()) {
            let def = catalog().weapon(weapon.kind);
            let wanted = (buttons.reload && weapon.loaded < def.magazine) || weapon.loaded == 0;
            if wanted && weapon.spare > 0 {
                self.begin(Task::Reloading, def.reload);
            }
        }
        None
    }

    fn fill_magazine(&mut self) {
        if let Some(weapon) = &mut self.inventory.weapons[self.slot()] {
            let room = catalog().weapon(weapon.kind).magazine.saturating_sub(weapon.loaded);
            let rounds = room.min(weapon.spare);
            (weapon.loaded, weapon.spare) = (weapon.loaded + rounds, weapon.spare - rounds);
        }
    }

    fn pull_trigger(&mut self, pulled: bool) -> Option<Deed> {
        if !pulled || self.trigger_spent || self.cooldown > 0 || self.task != Task::None {
            return None;
        }
        let kind = self.weapon()?;
        if self.hands == Hands::Free {
            let weapon = self.inventory.weapons[self.slot()].as_mut()?;
            weapon.loaded = weapon.loaded.checked_sub(1)?;
        }
        let def = catalog().weapon(kind);
        (self.cooldown, self.trigger_spent) = (def.interval, !def.automatic);
        Some(Deed::Fired(kind))
    }
}
