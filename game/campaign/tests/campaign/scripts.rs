//! What sets handlers off, and what their steps do.

use redoubt_campaign::News;
use redoubt_content::{built_in_levels, built_in_map};
use redoubt_protocol::{
    BreakableId, Buttons, DeviceId, Goal, Happening, Input, Music, ObjectKind, Outcome, Position,
    SeatRole, Sound,
};
use redoubt_world::PLAYERS_SIDE;

use crate::game::{FIELD, GUEST, Game, HOST, at, check, map};

fn goal(game: &Game) -> Option<Goal> {
    game.show().objective.as_ref()?.goal
}

#[test]
fn steps_happen_in_order_and_speech_takes_its_time() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || { wait(2); say("Sergeant", "Hold.", 3); music("battle"); title("Dawn", 1); });"#,
    );
    assert_eq!(game.show().caption, None);
    game.run(1.0);
    let caption = game.show().caption.clone().unwrap();
    assert_eq!((caption.speaker.as_deref(), &*caption.text), (Some("Sergeant"), "Hold."));
    assert_eq!((caption.span.start.0, caption.span.ticks, game.show().music), (60, 90, None));
    game.run(3.0);
    assert_eq!(game.show().caption.as_ref().map(|it| &it.speaker), Some(&None));
    assert_eq!(game.show().music, Some(Music::Battle));
    game.run(1.0);
    assert_eq!(game.show().caption, None);
}

#[test]
fn one_line_of_speech_waits_for_another() {
    let script =
        r#"on_start("yard", || say("A", "first", 3)); on_start("yard", || say("B", "second"));"#;
    let mut game = Game::start(1, script);
    assert_eq!(game.show().caption.as_ref().unwrap().text, "first");
    game.run(2.0);
    assert_eq!(game.show().caption.as_ref().unwrap().text, "second");
}

#[test]
fn a_trigger_fires_once_until_it_is_rearmed() {
    let mut game = Game::start(
        2,
        r#"on_enter("porch", || { objective("visit " + add("visits", 1)); wait(5); rearm("porch"); });"#,
    );
    assert_eq!(game.objective(), "");
    game.go(GUEST, at(21, -25));
    game.go(HOST, at(21, -22));
    assert_eq!(game.objective(), "visit 1");
    game.run(5.0);
    assert_eq!(game.objective(), "visit 2");
}

#[test]
fn a_trigger_fires_for_one_who_is_past_it_within_a_tick() {
    let mut game = Game::start(1, r#"on_enter("porch", || objective("in"));"#);
    game.go(HOST, at(19, -25));
    assert_eq!(game.objective(), "");
    game.go(HOST, at(23, -25));
    assert_eq!(game.objective(), "in");
}

#[test]
fn a_script_hears_of_a_squad_thinned_and_of_squads_dead() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || { bring("guards"); idle("guards"); });
        on_thinned("guards", 50, || objective(`${count_alive("guards")} left`));
        on_dead("guards", || { objective("more"); bring("reserve"); });
        on_dead(["guards", "reserve"], || objective("all " + is_dead("reserve")));"#,
    );
    for (kills, told) in [(1, ""), (1, "2 left"), (1, "2 left"), (1, "more"), (2, "all true")] {
        game.kill_enemies(kills);
        assert_eq!(game.objective(), told);
    }
}

#[test]
fn a_switch_tells_the_script_and_the_marker_points_at_it() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || objective_use("Pull it", "lever"));
        on_use("lever", || if is_open("lever") { open("door") });"#,
    );
    assert_eq!(goal(&game), Some(Goal::Use(DeviceId(2))));
    game.go(HOST, at(-4, 20));
    let buttons = Buttons { interact: true, ..Buttons::default() };
    game.inputs.insert(HOST, Input { buttons, ..Input::default() });
    game.until(3, |it| it.device("door").share == 1.0);
}

#[test]
fn the_last_breakable_of_a_name_tells_the_script_once() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || objective_destroy("Break them", "panes"));
        on_broken("panes", || { objective("times " + add("times", 1)); smash("mast"); });"#,
    );
    assert_eq!(goal(&game), Some(Goal::Destroy(BreakableId(0))));
    game.world.smash(BreakableId(0));
    game.run(1.1);
    assert_eq!(goal(&game), Some(Goal::Destroy(BreakableId(1))));
    game.world.smash(BreakableId(1));
    game.run(1.0);
    assert_eq!((game.objective(), game.world.level().broken().count()), ("times 1", 3));
}

#[test]
fn named_objects_are_placed_taken_destroyed_and_removed() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || {
            place("gun", "longrifle", "near");
            place("car", "jackal", [0, 0, -15]);
            place("spare", "overshield", "middle");
            objective_reach("Take it", "gun");
        });
        on_taken("gun", || { objective("armed"); remove("spare"); });
        on_taken("spare", || objective("wrong"));
        on_taken("car", || objective("aboard"));
        on_destroyed("car", || objective("wrecked"));"#,
    );
    let items = |game: &Game| {
        game.world
            .scene()
            .objects
            .iter()
            .filter(|it| matches!(it.kind, ObjectKind::Item(_)))
            .count()
    };
    assert_eq!((items(&game), goal(&game)), (3, Some(Goal::Reach(Position([12.0, 0.6, 12.0])))));
    game.go(HOST, at(12, 12));
    assert_eq!((items(&game), game.objective()), (1, "armed"));
    let car = game.board(HOST, SeatRole::Driver);
    assert_eq!(game.objective(), "aboard");
    game.world.remove_object(car);
    game.run(0.2);
    assert_eq!(game.objective(), "wrecked");
}

#[test]
fn a_timer_runs_out_unless_it_is_cancelled() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || { start_timer("bell", 2); start_timer("doom", 3); });
        on_timer("bell", || { stop_timer("doom"); objective("rung " + add("rings", 1)); start_timer("bell", 2); });
        on_timer("doom", || fail("Too late"));"#,
    );
    game.run(5.0);
    assert_eq!((game.objective(), &game.show().setback), ("rung 3", &None));
}

#[test]
fn a_script_works_devices_and_starts_a_props_animation() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || {
            open("dish"); lock("lever"); hide("door"); wait(2);
            close("dish"); unlock("lever"); reveal("door");
        });"#,
    );
    let states = |it: &Game| {
        [
            it.device("dish").state.open,
            it.device("lever").state.locked,
            it.device("door").state.hidden,
        ]
    };
    assert_eq!(states(&game), [true; 3]);
    game.run(1.0);
    assert_eq!(states(&game), [false; 3]);
}

#[test]
fn a_sound_is_told_once() {
    let mut game = Game::start(1, r#"on_start("yard", || sound("alarm", "near"));"#);
    game.run(1.0);
    let at = Some(Position([12.0, 0.0, 12.0]));
    assert_eq!(game.news, [News::Happened(Happening::Sound { sound: Sound::Alarm, at })]);
}

#[test]
fn a_marker_can_point_at_a_trigger_or_an_exit() {
    for (target, point) in [("porch", [21.0, 0.0, -25.0]), ("hall", [102.0, 0.0, 0.0])] {
        let script = format!(r#"on_start("yard", || objective_reach("Go", "{target}"));"#);
        assert_eq!(goal(&Game::start(1, &script)), Some(Goal::Reach(Position(point))));
    }
}

#[test]
fn the_show_changes_at_most_once_a_second_while_a_marked_squad_runs() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || { bring("guards"); walk("guards", "far"); objective_fight("Stop them", "guards"); });"#,
    );
    let changes = (0..150).filter(|_| {
        let before = game.show().clone();
        game.tick();
        *game.show() != before
    });
    assert!((2..=5).contains(&changes.count()));
    assert!(matches!(goal(&game), Some(Goal::Fight(Position([x, ..]))) if x > 65.0));
}

#[test]
fn finishing_wins_the_round_for_the_players() {
    let mut game =
        Game::start(1, r#"on_enter("porch", || { fade_out(1); finish(); fail("No"); });"#);
    game.go(HOST, at(21, -25));
    assert_eq!(game.world.outcome(), None);
    game.run(6.0);
    assert_eq!(game.world.outcome(), Some(Outcome::Team(PLAYERS_SIDE)));
    assert_eq!(
        (game.show().fade.map(|it| it.to_black), game.count(&News::Reverted)),
        (Some(true), 0)
    );
}

#[test]
fn the_level_waits_while_nobody_plays() {
    let mut game = Game::start(0, r#"on_start("yard", || { wait(1); objective("begun"); });"#);
    game.run(3.0);
    game.join(HOST);
    game.run(0.5);
    assert_eq!((game.objective(), game.lives(HOST)), ("", true));
    game.run(1.0);
    assert_eq!(game.objective(), "begun");
}

#[test]
fn the_same_seed_gives_the_same_game() {
    let script = r#"on_start("yard", || { bring(["guards", "escort"]); hunt("guards"); objective("" + random(9999)); });"#;
    let [one, other] = [(); 2].map(|()| {
        let mut game = Game::start(3, script);
        game.run(8.0);
        (game.world.scene().clone(), game.objective().to_owned())
    });
    assert_eq!(one, other);
}

#[test]
fn the_manuals_example_is_sound() {
    let manual = include_str!("../../../../docs/game/scripts.md");
    let example = manual.split("```rhai").nth(1).unwrap().split("```").next().unwrap();
    let names =
        [("\"near\"", "\"tower\""), ("\"middle\"", "\"gate\""), ("\"porch\"", "\"approach\"")];
    let field = names.iter().fold(FIELD.to_owned(), |text, it| text.replace(it.0, it.1));
    assert_eq!(check(&map(&field, example)), Ok(()));
}

#[test]
fn the_built_in_levels_scripts_are_sound() {
    let checked = built_in_levels().map(|it| (it, check(&built_in_map(it).unwrap())));
    assert_eq!(checked.collect::<Vec<_>>(), [("breakwater", Ok(())), ("whiteout", Ok(()))]);
}
