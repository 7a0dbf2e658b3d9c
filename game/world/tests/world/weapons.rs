use std::f32::consts::PI;

use redoubt_content::catalog;
use redoubt_protocol::{Cause, Skin};
use redoubt_world::{Deed, Task};

use crate::yard::{SECOND, Yard, weapon};

/// The ticks that it takes to kill a standing unit, if five seconds do.
fn time_to_kill(name: &str, distance: f32, at_the_head: bool) -> Option<u32> {
    let mut yard = Yard::new("", "");
    let (shooter, target) = (yard.add([0.0, 0.0, 50.0]), yard.add([0.0, 0.0, 50.0 - distance]));
    yard.arm(shooter, name);
    let is_automatic = catalog().weapon(weapon(name)).automatic;
    (0..5 * SECOND).find(|tick| {
        let unit = yard.unit(target);
        yard.look_at(shooter, if at_the_head { unit.eye() } else { unit.centre() });
        yard.input(shooter).buttons.fire = is_automatic || tick % 2 == 0;
        yard.run(1);
        !yard.is_alive(target)
    })
}

#[test]
fn each_weapon_has_a_fight_that_it_is_best_at() {
    let time = |name, distance, head| time_to_kill(name, distance, head).unwrap_or(u32::MAX);
    assert_eq!((time("scattergun", 3.0, false), time("scattergun", 30.0, false)), (0, u32::MAX));
    assert_eq!(time("longrifle", 140.0, true), 0);
    assert!(time("longrifle", 140.0, false) > 0 && time("carbine", 140.0, false) == u32::MAX);
    assert!(time("pistol", 45.0, true) < time("carbine", 45.0, true));
    assert!(time("carbine", 12.0, false) < time("pistol", 12.0, false));
    assert!(
        time("arc", 12.0, false) < time("carbine", 12.0, false)
            && time("arc", 25.0, false) == u32::MAX
    );
    assert!(
        (20..40).contains(&time("launcher", 30.0, false)),
        "a rocket takes a second to get there"
    );
}

#[test]
fn a_held_trigger_fires_an_automatic_weapon_at_its_rate_and_any_other_once() {
    for (name, shots) in [("carbine", 10), ("arc", 15), ("pistol", 1)] {
        let mut yard = Yard::new("", "");
        let player = yard.add([0.0; 3]);
        yard.arm(player, name);
        yard.press(player, SECOND, |it| &mut it.fire);
        assert_eq!(yard.deeds(), vec![Deed::Fired(weapon(name)); shots]);
    }
}

#[test]
fn a_weapon_reloads_when_empty_until_its_rounds_run_out() {
    let mut yard = Yard::new("", "");
    let player = yard.add([0.0; 3]);
    let full = yard.pawn(player).arms.held().unwrap();
    yard.press(player, 4 * SECOND, |it| &mut it.fire);
    assert_eq!((yard.deeds().len(), yard.unit(player).flags.reloading), (full.loaded.into(), true));
    yard.press(player, 30 * SECOND, |it| &mut it.fire);
    assert_eq!(yard.deeds().len(), usize::from(full.loaded + full.spare));
    assert_eq!(yard.pawn(player).arms.task, Task::None);
}

#[test]
fn a_reload_tops_the_magazine_up_unless_it_is_broken_off() {
    for is_broken_off in [false, true] {
        let mut yard = Yard::new("", "");
        let player = yard.add([0.0; 3]);
        let full = yard.pawn(player).arms.held().unwrap();
        yard.press(player, 15, |it| &mut it.fire);
        yard.press(player, 1, |it| &mut it.reload);
        yard.press(player, is_broken_off.into(), |it| &mut it.melee);
        yard.run(3 * SECOND);
        let held = yard.pawn(player).arms.held().unwrap();
        let expected = if is_broken_off {
            (full.loaded - 5, full.spare)
        } else {
            (full.loaded, full.spare - 5)
        };
        assert_eq!((held.loaded, held.spare), expected);
    }
}

#[test]
fn a_second_weapon_picked_up_while_firing_is_made_ready() {
    let mut yard = Yard::new("", "pickups = [{ at = [0, 0, -5], item = 'arc' }]");
    let player = yard.add([0.0; 3]);
    yard.input(player).buttons.fire = true;
    yard.walk_until(player, |it| it.pawn(player).arms.weapon() == Some(weapon("arc")));
    assert_eq!(yard.pawn(player).arms.task, Task::Readying);
    yard.events.clear();
    yard.run(u32::from(catalog().weapon(weapon("arc")).ready) - 2);
    assert_eq!(yard.deeds(), []);
    yard.run(1);
    assert_eq!(yard.deeds(), [Deed::Fired(weapon("arc"))]);
}

#[test]
fn switching_brings_up_the_other_weapon_and_skips_no_wait_between_shots() {
    let mut yard = Yard::new("", "");
    let player = yard.add([0.0; 3]);
    yard.press(player, 1, |it| &mut it.switch_weapon);
    assert_eq!(yard.unit(player).appearance.weapon_in_hand, Some(weapon("carbine")));
    yard.arm(player, "launcher");
    yard.press(player, 1, |it| &mut it.fire);
    yard.press(player, 1, |it| &mut it.switch_weapon);
    assert_eq!(yard.unit(player).appearance.weapon_in_hand, Some(weapon("carbine")));
    yard.press(player, 1, |it| &mut it.switch_weapon);
    yard.press(player, 28, |it| &mut it.fire);
    assert_eq!(yard.deeds().len(), 1);
}

#[test]
fn a_blow_breaks_a_shield_from_the_front_kills_from_behind_and_has_a_reach() {
    for (distance, facing, hits, kills) in [(1.5, PI, 1, 0), (1.5, 0.0, 1, 1), (3.0, 0.0, 0, 0)] {
        let mut yard = Yard::new("", "");
        let (striker, target) = (yard.add([0.0; 3]), yard.add([0.0, 0.0, -distance]));
        yard.input(target).aim.yaw = facing;
        yard.run(1);
        yard.press(striker, 1, |it| &mut it.melee);
        assert!(yard.damage().iter().all(|it| it.cause == Cause::Melee));
        assert_eq!((yard.damage().len(), yard.blows().len()), (hits, kills));
    }
}

#[test]
fn a_wall_stops_shots_and_an_invisible_one_does_not() {
    for (material, is_hit) in [("concrete", false), ("invisible", true)] {
        let mut yard = Yard::new(
            &format!("{{ from = [-5, 0, -5], to = [5, 4, -4], material = '{material}' }}"),
            "",
        );
        let (shooter, _) = (yard.add([0.0; 3]), yard.add([0.0, 0.0, -9.0]));
        yard.press(shooter, 10, |it| &mut it.fire);
        assert_eq!(!yard.damage().is_empty(), is_hit);
    }
}

#[test]
fn a_hit_unit_flashes_and_its_shield_comes_back() {
    let mut yard = Yard::new("", "");
    let (shooter, target) = (yard.add([0.0; 3]), yard.add([0.0, 0.0, -4.0]));
    yard.press(shooter, 12, |it| &mut it.fire);
    let hit = yard.unit(target);
    assert!(hit.flags.flashing && hit.vitals.shield < 60 && hit.vitals.health == 100);
    yard.run(6 * SECOND);
    assert!(!yard.unit(target).flags.flashing && yard.unit(target).vitals.shield == 100);
}

#[test]
fn a_flashlight_starts_off_a_built_in_light_starts_on_and_each_press_switches_either() {
    let lit = catalog().skins().find(|it| it.1.built_in_light).unwrap().0;
    for (skin, starts_on) in [(Skin(0), false), (lit, true)] {
        let mut yard = Yard::new("", "");
        let player = yard.spawn(skin);
        assert_eq!(
            (yard.unit(player).appearance.skin, yard.unit(player).flags.light_on),
            (skin, starts_on)
        );
        yard.press(player, 10, |it| &mut it.flashlight);
        assert_eq!(yard.unit(player).flags.light_on, !starts_on);
    }
}

#[test]
fn being_brought_back_into_step_skips_no_wait() {
    let mut yard = Yard::new("", "");
    let player = yard.add([0.0; 3]);
    yard.input(player).buttons.melee = true;
    for tick in 0..4 * SECOND {
        if tick % 3 == 0 {
            yard.world.distrust_hands(player);
        }
        yard.run(1);
    }
    assert!((3..=6).contains(&yard.deeds().len()), "{}", yard.deeds().len());
}
