//! What a bot does with nobody to fight: pick things up, roam, and light its way.

use redoubt_bots::Skill;
use redoubt_content::{built_in_map, catalog};
use redoubt_protocol::{Grant, Grenades, Inventory, PlayerId, Weapon};
use redoubt_world::Event;

use crate::arena::{Arena, NO_GRENADES, yard};

const BOT: PlayerId = PlayerId(0);

fn alone(rest: &str, weapons: &[&str]) -> Arena {
    let mut arena = Arena::new(yard(30, "", rest), 1);
    arena.puppet(None, [0.0; 3], 0.0);
    arena.arm(BOT, weapons, NO_GRENADES);
    arena.wake(BOT, Skill::Normal);
    arena
}

fn lying(item: &str) -> String {
    format!("pickups = [{{ at = [9, 0, 5], item = \"{item}\" }}]")
}

fn carried(arena: &Arena, name: &str) -> Option<Weapon> {
    arena.pawn(BOT).arms.carried(catalog().weapon_named(name).unwrap())
}

#[test]
fn it_fetches_a_second_weapon_grenades_and_an_overshield() {
    assert!(
        alone(&lying("pistol"), &["carbine"])
            .until(3, |it| carried(it, "pistol").is_some())
            .is_some()
    );
    let has_one =
        |it: &mut Arena| it.pawn(BOT).arms.inventory.grenades == Grenades { frag: 0, plasma: 1 };
    assert!(alone(&lying("plasma"), &["carbine"]).until(3, has_one).is_some());
    assert!(
        alone(&lying("overshield"), &["carbine"])
            .until(3, |it| it.vitals(BOT).overshield > 0)
            .is_some()
    );
}

#[test]
fn it_swaps_its_worse_weapon_for_a_better_and_does_not_swap_back() {
    let mut arena = alone(&lying("launcher"), &["longrifle", "carbine"]);
    arena.until(5, |it| carried(it, "launcher").is_some()).unwrap();
    arena.run(20);
    assert!(carried(&arena, "launcher").is_some() && carried(&arena, "longrifle").is_some());
}

#[test]
fn it_fetches_ammunition_when_it_is_short() {
    let mut arena = alone(&lying("carbine"), &[]);
    let short = Weapon { spare: 0, ..catalog().new_weapon(catalog().first_weapon()) };
    let inventory = Inventory { weapons: [Some(short), None], ..Inventory::default() };
    arena.world.offer(BOT, Grant::Inventory(inventory));
    assert!(arena.until(3, |it| carried(it, "carbine").is_some_and(|it| it.spare > 0)).is_some());
}

#[test]
fn it_fetches_health_when_it_is_hurt() {
    let mut arena = alone(&lying("health"), &["carbine"]);
    arena.world.place(BOT, glam::Vec3::Y * 17.0);
    arena.until(3, |it| it.vitals(BOT).health < 70).unwrap();
    assert!(arena.until(3, |it| it.vitals(BOT).health == 100).is_some());
}

#[test]
fn it_shoots_out_the_glass_in_front_of_what_it_wants() {
    let pane = "breakables = [{ from = [5, 0, -30], to = [5.1, 5, 30], kind = \"glass\" }]\n";
    let mut arena = alone(&(pane.to_owned() + &lying("launcher")), &["carbine"]);
    assert!(arena.until(6, |it| carried(it, "launcher").is_some()).is_some());
}

#[test]
fn it_presses_interact_once_and_waits_for_the_answer() {
    let mut arena = alone(&lying("launcher"), &["carbine", "longrifle"]);
    // Its commands stop here, as if they were slow to reach the host.
    let (mut bot, mut presses) = (arena.player(BOT).bot.take().unwrap(), 0);
    arena.world.place(BOT, glam::Vec3::new(9.0, 0.0, 5.0));
    arena.run(1);
    for _ in 0..30 {
        let (world, navigation) = (&arena.world, &arena.navigation);
        let (pawn, level, scene) = (Some(arena.pawn(BOT)), world.level(), world.scene());
        let senses =
            redoubt_bots::Senses { player: BOT, team: None, pawn, level, scene, navigation };
        presses += u32::from(bot.think(&senses).buttons.interact);
    }
    assert_eq!(presses, 1);
}

#[test]
fn it_roams_through_a_teleporter_that_is_no_short_cut() {
    let pads = "teleporters = [{ from = { at = [-25, 0, -25] }, to = { at = [-21, 0, -25] } }]";
    let mut arena = alone(pads, &["carbine"]);
    arena.run(600);
    assert!(arena.count(|it| matches!(it, Event::Teleported { .. })) >= 3);
}

#[test]
fn the_flashlight_is_on_only_where_it_is_dark() {
    for (sky, dark) in [("", false), ("[sky]\nambient = \"#303040\"", true)] {
        let mut arena = alone(sky, &["carbine"]);
        arena.run(3);
        assert_eq!(arena.pawn(BOT).light_on, dark);
    }
}

#[test]
fn a_bot_that_is_moved_to_another_map_in_mid_search_starts_afresh() {
    for ticks in 1..8 {
        let mut first = Arena::new(built_in_map("foundry").unwrap(), ticks);
        first.join(None);
        first.wake(BOT, Skill::Normal);
        (0..ticks).for_each(|_| first.tick());
        let mut second = alone(&lying("pistol"), &["carbine"]);
        second.player(BOT).bot = first.player(BOT).bot.take();
        assert!(second.until(3, |it| carried(it, "pistol").is_some()).is_some());
    }
}
