//! A unit's overshield, shield and health, all in full shields.

use redoubt_content::Harm;
use redoubt_protocol::{DamageFlags, TICK_SECONDS, TICKS_PER_SECOND, Vitals};

const FULL_HEALTH: f32 = 0.7;
const FULL_OVERSHIELD: f32 = 2.0;
/// In shields a second: a fresh overshield is gone in 40 seconds.
const OVERSHIELD_DRAIN: f32 = 0.05;
const RECHARGE_DELAY: u32 = 4 * TICKS_PER_SECOND;
/// In shields a second.
const RECHARGE: f32 = 0.5;
/// Long enough to reach a client that hears of this unit only a few times a second.
const FLASH_TICKS: u8 = 8;
/// A graze up to this does not flash.
const LEAST_FLASH: f32 = 0.02;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Health {
    /// Its health and its shield when it is unhurt.
    full: (f32, f32),
    health: f32,
    shield: f32,
    overshield: f32,
    recharge_in: u32,
    /// Only a hit sets it and only time lowers it, whatever the shields do meanwhile.
    flash: u8,
}

impl Health {
    /// A player's.
    pub(crate) const FULL: Health = Health::of(FULL_HEALTH, 1.0);

    pub(crate) const fn of(health: f32, shield: f32) -> Health {
        Health { full: (health, shield), health, shield, overshield: 0.0, recharge_in: 0, flash: 0 }
    }

    pub(crate) fn is_gone(&self) -> bool {
        self.health <= 0.0
    }

    pub(crate) fn is_flashing(&self) -> bool {
        self.flash > 0
    }

    pub(crate) fn vitals(&self) -> Vitals {
        let hundredths = |share: f32| (share * 100.0).ceil() as u8;
        Vitals {
            health: hundredths(self.health / self.full.0),
            shield: hundredths(self.shield / self.full.1.max(f32::MIN_POSITIVE)),
            overshield: hundredths(self.overshield),
        }
    }

    /// Returns whether it needed healing.
    pub(crate) fn heal(&mut self) -> bool {
        std::mem::replace(&mut self.health, self.full.0) < self.full.0
    }

    pub(crate) fn overcharge(&mut self) {
        (self.shield, self.overshield) = (self.full.1, FULL_OVERSHIELD);
    }

    pub(crate) fn step(&mut self) {
        self.flash = self.flash.saturating_sub(1);
        self.overshield = (self.overshield - OVERSHIELD_DRAIN * TICK_SECONDS).max(0.0);
        self.recharge_in = self.recharge_in.saturating_sub(1);
        if self.recharge_in == 0 {
            self.shield = (self.shield + RECHARGE * TICK_SECONDS).min(self.full.1);
        }
    }

    /// Returns how much it lost, and of what.
    pub(crate) fn suffer(&mut self, harm: Harm, head: bool) -> (f32, DamageFlags) {
        let shields = self.overshield + self.shield;
        let absorbed = (harm.amount * harm.shield).min(shields);
        let through = (harm.amount - shields / harm.shield).max(0.0);
        let wound = through * if head { harm.head } else { 1.0 };

        self.shield = self.shield.min(shields - absorbed);
        self.overshield = (self.overshield - absorbed).max(0.0);
        self.health = (self.health - wound).max(0.0);
        self.recharge_in = RECHARGE_DELAY;
        if absorbed + wound > LEAST_FLASH {
            self.flash = FLASH_TICKS;
        }
        let flags = DamageFlags {
            hit_shield: absorbed > 0.0,
            broke_shield: absorbed > 0.0 && absorbed == shields,
            hit_health: wound > 0.0,
        };
        (absorbed + wound, flags)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hit(amount: f32) -> Harm {
        Harm { amount, ..Harm::default() }
    }

    fn flash_length(mut health: Health, amount: f32) -> usize {
        health.suffer(hit(amount), false);
        let mut ticks = 0;
        while health.is_flashing() {
            health.step();
            ticks += 1;
        }
        ticks
    }

    #[test]
    fn the_shield_goes_before_health_and_only_the_shield_comes_back() {
        let mut health = Health::FULL;
        let (_, flags) = health.suffer(hit(1.35), false);
        assert!(flags.hit_shield && flags.broke_shield && flags.hit_health);
        (1..RECHARGE_DELAY).for_each(|_| health.step());
        assert_eq!((health.vitals().shield, health.vitals().health), (0, 50));
        (0..3 * TICKS_PER_SECOND).for_each(|_| health.step());
        assert_eq!((health.vitals().shield, health.vitals().health), (100, 50));
    }

    #[test]
    fn a_hit_to_the_head_counts_extra_only_past_the_shield() {
        let (mut health, harm) = (Health::FULL, Harm { head: 3.0, ..hit(0.25) });
        (0..4).for_each(|_| assert!(!health.suffer(harm, true).1.hit_health));
        health.suffer(harm, true);
        assert!(health.is_gone());
    }

    #[test]
    fn an_overshield_takes_hits_first_and_drains_without_a_flash() {
        let mut health = Health::FULL;
        health.overcharge();
        health.suffer(hit(0.5), false);
        assert_eq!((health.vitals().overshield, health.vitals().shield), (150, 100));
        (0..FLASH_TICKS).for_each(|_| health.step());
        for _ in 0..31 * TICKS_PER_SECOND {
            health.step();
            assert!(!health.is_flashing());
        }
        assert_eq!((health.vitals().overshield, health.vitals().shield), (0, 100));
    }

    #[test]
    fn the_drain_never_cuts_a_flash_short() {
        for overshield in [2.0, 0.104, 0.1, 0.001] {
            let draining = Health { overshield, ..Health::FULL };
            assert_eq!(flash_length(draining, 0.1), flash_length(Health::FULL, 0.1));
        }
    }

    #[test]
    fn any_hit_above_two_hundredths_of_a_shield_flashes() {
        let (over, bare) =
            (Health { overshield: 2.0, ..Health::FULL }, Health { shield: 0.0, ..Health::FULL });
        for health in [Health::FULL, over, bare] {
            assert_eq!(flash_length(health, 0.0201), FLASH_TICKS.into());
            assert_eq!(flash_length(health, 0.019), 0);
        }
    }
}
