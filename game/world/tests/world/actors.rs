//! Enemies and allies as the world has them, and what a campaign does with its players.

use std::sync::Arc;

use glam::Vec3;
use redoubt_content::{catalog, load_map};
use redoubt_protocol::{
    Buttons, Command, Difficulty, GameMode, Input, PlayerId, Skin, Step, UnitId,
};
use redoubt_world::space::aim_along;
use redoubt_world::{CoopRules, Entrant, Level, PLAYERS_SIDE, Rules, World};

const PLAYER: PlayerId = PlayerId(0);
const ENTRANT: Entrant = Entrant { skin: Skin(0), team: Some(PLAYERS_SIDE), hosted: true };

/// With one player, who has yet to spawn.
fn world(difficulty: Difficulty) -> World {
    let text = "format = 1\ntitle = 'Flat'\nsolids = [{ from = [-50, -1, -50], to = [50, 0, 50] }]\nspawns = [{ at = [0, 0, 0] }]";
    let coop = CoopRules { difficulty, ..CoopRules::default() };
    let rules = Rules { mode: GameMode::Coop, coop, ..Rules::default() };
    let mut world = World::new(Level::new(Arc::new(load_map(text).unwrap())), rules, 1);
    world.add_player(PLAYER, ENTRANT);
    world
}

fn play(world: &mut World, input: Input) {
    let command = Command { input, grants: world.grants_offered(PLAYER) };
    world.command(PLAYER, Step(world.tick().0), &command);
    world.step();
}

fn spawn(world: &mut World, feet: Vec3) -> UnitId {
    assert!(world.spawn(PLAYER, feet, 0.0, world.kit(PLAYER)));
    play(world, Input::default());
    world.pawn(PLAYER).unwrap().0
}

fn add(world: &mut World, name: &str, feet: Vec3) -> UnitId {
    let id = world.add_actor(catalog().actor_named(name).unwrap(), feet, 0.0).unwrap();
    world.step();
    id
}

fn firing_at(world: &World, from: UnitId, at: UnitId) -> Input {
    let [from, at] = [from, at].map(|it| world.scene().unit(it).unwrap());
    let buttons = Buttons { fire: true, ..Buttons::default() };
    Input { aim: aim_along(at.centre() - from.eye()), buttons, ..Input::default() }
}

/// What is left of the target's shield after an actor's burst.
fn shield_after(world: &mut World, actor: UnitId, target: UnitId) -> u8 {
    for _ in 0..24 {
        world.drive(actor, &firing_at(world, actor, target));
        world.step();
    }
    world.scene().unit(target).unwrap().vitals.shield
}

#[test]
fn in_co_op_a_player_waits_for_the_campaign_to_place_them() {
    let mut world = world(Difficulty::Normal);
    (0..30).for_each(|_| play(&mut world, Input::default()));
    assert_eq!((world.pawn(PLAYER), world.awaiting_spawn().collect()), (None, vec![PLAYER]));
}

#[test]
fn an_enemy_harms_a_player_more_at_each_difficulty_and_not_at_all_in_a_truce() {
    let shield = |difficulty, truce| {
        let mut world = world(difficulty);
        let (player, enemy) =
            (spawn(&mut world, Vec3::ZERO), add(&mut world, "sentry", Vec3::X * 5.0));
        world.set_truce(truce);
        shield_after(&mut world, enemy, player)
    };
    let all = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard, Difficulty::Merciless];
    let left = all.map(|it| shield(it, false));
    assert!(left[0] < 100 && left.is_sorted_by(|a, b| a > b), "{left:?}");
    assert_eq!(shield(Difficulty::Merciless, true), 100);
}

#[test]
fn an_enemy_does_less_harm_to_a_team_of_fewer_than_four() {
    let left = [1, 2, 3, 4, 9].map(|players| {
        let mut world = world(Difficulty::Hard);
        (1..players).for_each(|it| world.add_player(PlayerId(it), ENTRANT));
        let (player, enemy) =
            (spawn(&mut world, Vec3::ZERO), add(&mut world, "sentry", Vec3::X * 5.0));
        shield_after(&mut world, enemy, player)
    });
    assert!(left[..4].is_sorted_by(|a, b| a > b) && left[3] == left[4], "{left:?}");
}

#[test]
fn an_actor_harms_only_the_other_side() {
    for (shooter, target, is_harmed) in [
        ("sentry", "warden", false),
        ("sentry", "trooper", true),
        ("trooper", "warden", true),
        ("trooper", "sergeant", false),
    ] {
        let mut world = world(Difficulty::Normal);
        let pair = (add(&mut world, shooter, Vec3::ZERO), add(&mut world, target, Vec3::X * 5.0));
        assert_eq!(
            shield_after(&mut world, pair.0, pair.1) < 100,
            is_harmed,
            "{shooter} at {target}"
        );
    }
}

#[test]
fn a_kill_is_worth_its_rank_and_the_points_go_along_to_the_next_world() {
    let mut world = world(Difficulty::Easy);
    let checkpoint = world.clone();
    let (player, enemy) =
        (spawn(&mut world, Vec3::ZERO), add(&mut world, "sentry-veteran", Vec3::X * 5.0));
    let input = firing_at(&world, player, enemy);
    (0..100).for_each(|_| play(&mut world, input));
    assert!(world.actor(enemy).is_none());

    let mut next = checkpoint;
    next.take_over_from(&world);
    assert_eq!(next.awaiting_spawn().count(), 0);
    next.add_player(PLAYER, ENTRANT);
    assert_eq!(next.standing(PLAYER).map(|it| (it.points, it.kills)), Some((2, 1)));
}

#[test]
fn a_player_who_is_brought_elsewhere_has_one_unit_with_the_same_wounds_and_rounds() {
    let mut world = world(Difficulty::Merciless);
    let (player, enemy) = (spawn(&mut world, Vec3::ZERO), add(&mut world, "sentry", Vec3::X * 5.0));
    let shield = shield_after(&mut world, enemy, player);
    let fire = Input { buttons: Buttons { fire: true, ..Buttons::default() }, ..Input::default() };
    (0..30).for_each(|_| play(&mut world, fire));
    let inventory = world.pawn(PLAYER).unwrap().1.arms.inventory;
    let moved = spawn(&mut world, Vec3::Z * 30.0);
    assert_eq!(world.scene().units.iter().filter(|it| it.appearance.player.is_some()).count(), 1);
    assert_eq!(world.scene().unit(moved).unwrap().vitals.shield, shield);
    assert_eq!(world.pawn(PLAYER).unwrap().1.arms.inventory, inventory);
}
