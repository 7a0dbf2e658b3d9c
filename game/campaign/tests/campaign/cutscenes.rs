//! Cutscenes, and the vote to skip them.

use redoubt_campaign::{Member, News};
use redoubt_protocol::{CutsceneId, MachineId, PlayerId, Position, Region};

use crate::game::{GUEST, Game, HOST, at};

const LONG: &str =
    r#"on_start("yard", || { cutscene("one", || wait(60)); cutscene("two", || wait(60)); });"#;

fn playing(game: &Game) -> Option<CutsceneId> {
    game.show().cutscene.map(|it| it.id)
}

fn vote(game: &mut Game, machine: u8) {
    game.campaign.vote_to_skip(MachineId(machine), playing(game).unwrap());
    game.tick();
}

#[test]
fn skipping_takes_more_than_half_of_the_machines() {
    let mut game = Game::start(4, LONG);
    let first = playing(&game);
    [0, 1, 1].into_iter().for_each(|it| vote(&mut game, it));
    let shown = game.show().cutscene.unwrap();
    assert_eq!((Some(shown.id), shown.skips, shown.skips_needed), (first, 2, 3));
    vote(&mut game, 2);
    assert_ne!(playing(&game), first);
}

#[test]
fn a_machine_has_one_vote_however_many_play_on_it_and_a_bot_has_none() {
    let mut game = Game::start(6, LONG);
    for (player, machine) in [(2, Some(1)), (3, Some(1)), (4, None), (5, None)] {
        let (machine, is_hosts) = (machine.map(MachineId), false);
        game.party[usize::from(player)] = Member { player: PlayerId(player), machine, is_hosts };
    }
    [1, 9].into_iter().for_each(|it| vote(&mut game, it));
    assert_eq!(game.show().cutscene.map(|it| (it.skips, it.skips_needed)), Some((1, 2)));
}

#[test]
fn a_machine_that_leaves_is_no_longer_waited_for() {
    let mut game = Game::start(2, LONG);
    let first = playing(&game);
    vote(&mut game, 0);
    game.leave(GUEST);
    game.tick();
    assert_ne!(playing(&game), first);
}

#[test]
fn a_late_vote_does_not_skip_the_next_cutscene() {
    let mut game = Game::start(1, LONG);
    let first = playing(&game).unwrap();
    vote(&mut game, 0);
    game.campaign.vote_to_skip(MachineId(0), first);
    game.run(1.0);
    assert_eq!(game.show().cutscene.map(|it| (it.id == first, it.skips)), Some((false, 0)));
}

#[test]
fn the_camera_glides_on_from_where_it_is_and_keeps_a_region_active() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || cutscene("view", || {
            camera([0, 5, 0], "far"); glide([40, 5, 0], "far", 4); wait(2);
            glide([0, 9, 0], "near", 4); keep_active("middle", 25); wait(2);
        }));"#,
    );
    let region = |centre, metres| Some(Region { centre: Position(centre), metres });
    assert_eq!(game.show().cutscene.unwrap().active, region([200.0, 0.0, 0.0], 60));
    game.run(1.0);
    let cutscene = game.show().cutscene.unwrap();
    assert_eq!(cutscene.shot.unwrap().from.eye, Position([20.0, 5.0, 0.0]));
    assert_eq!(cutscene.active, region([40.0, 0.0, 12.0], 25));
}

#[test]
fn nobody_fights_and_all_else_waits_while_a_cutscene_is_on() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || { start_timer("bell", 1); wait(1); music("calm"); });
        on_start("yard", || { bring("lookout"); hunt("lookout"); cutscene("pause", || wait(6)); });
        on_timer("bell", || objective("rung"));"#,
    );
    game.run(4.0);
    assert_eq!((game.objective(), game.show().music), ("", None));
    assert_eq!(game.enemies()[0].position, at(30, 0));
    game.run(2.0);
    assert_eq!((game.objective(), game.show().music.is_some()), ("rung", true));
    assert_ne!(game.enemies()[0].position, at(30, 0));
}

#[test]
fn skipping_leaves_the_level_as_watching_does() {
    let script = r#"
        on_enter("porch", || cutscene("all", || {
            wait(1);
            bring(["lookout", "reserve", "taxi"]);
            walk("lookout", ["middle", "near"]); walk("taxi", "middle");
            say("Sergeant", "Look.", 3); sound("alarm"); explode("near");
            pose("lookout", "kneel");
            open("door"); open("lift"); lock("lever"); smash("panes"); kill("reserve");
            place("gun", "arc", "near"); music("tension"); start_timer("after", 1);
            objective("start"); fade_out(2);
        }));
        on_arrive("lookout", "middle", || add("events", 1));
        on_dead("reserve", || add("events", 10));
        on_broken("panes", || add("events", 100));
        on_cutscene_end("all", || add("events", 1000));
        on_timer("after", || objective("events " + get("events")));"#;
    let [watched, skipped] = [false, true].map(|skips| {
        let mut game = Game::start(2, script);
        game.go(GUEST, at(-12, -22).with_y(0.2));
        game.go(HOST, at(21, -25));
        if skips {
            [0, 1].into_iter().for_each(|it| vote(&mut game, it));
        }
        let seconds = game.until(9, |it| playing(it).is_none());
        assert_eq!(seconds < 0.2, skips);
        assert_eq!(game.news.iter().any(|it| matches!(it, News::Happened(_))), !skips);
        game.run(3.0);
        assert_eq!((game.objective(), game.feet(GUEST).y.round()), ("events 1111", 6.0));
        let units = game.world.scene().living().map(|it| (it.position.round(), it.appearance));
        let devices = game.world.level().devices().map(|it| (it.2.share, it.2.state.locked));
        let show = (
            game.show().music,
            game.show().fade.map(|it| it.to_black),
            game.show().caption.clone(),
        );
        let counts = (game.world.level().broken().count(), game.world.scene().objects.len());
        (units.collect::<Vec<_>>(), devices.collect::<Vec<_>>(), show, counts)
    });
    assert_eq!(watched, skipped);
    assert_eq!(watched.0[2].0, at(12, 12));
}
