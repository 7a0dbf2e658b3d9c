//! Levels of the tests' own, hosted from the menus, and what the player sees and hears of them.

use redoubt_protocol::{Difficulty, Music, Show, ToClient};
use redoubt_world::Cue;
use winit::keyboard::KeyCode;

use super::*;
use crate::controls::Trigger;
use crate::play::own_pawn;
use crate::settings::Within;

/// The script starts on line 8 of the file.
fn level(script: &str) -> String {
    format!(
        "title = 'Post'
        solids = [{{ from = [-9, -1, -9], to = [9, 0, 9] }}]
        spawns = [{{ at = [0, 0, 0] }}]
        squads = [{{ name = 'guards', at = [6, 0, -6], members = ['sentry'] }}]

        script = '''\n{script}\n'''"
    )
}

fn playing(script: &str, team: i64) -> Desk {
    let mut desk = Desk::new(SMALLEST);
    desk.bench.write_map(&level(script));
    desk.bench.app.settings.hosting.campaign.bots = Within::nearest(team);
    desk.bench.app.obey(Order::QuickPlay("custom/post".to_owned()));
    desk.bench.until(|it| it.client().and_then(own_pawn).is_some() || it.notice().is_some());
    assert_eq!(desk.bench.app.notice(), None);
    desk
}

#[test]
fn the_host_screen_sets_a_levels_difficulty_and_extra_enemies() {
    let mut desk = Desk::new(ROOMY);
    desk.bench.write_map(&level(r#"on_start("main", || { bring("guards"); idle("guards"); });"#));
    desk.bench.choose_free_port();
    desk.bench.app.settings.hosting.campaign.bots = Within::nearest(0);
    desk.click("Host a game");
    desk.bench.until(|it| it.lists.is_level("custom/post"));
    desk.bench.app.settings.hosting.map = "custom/post".to_owned();
    desk.read("custom/post (co-op)");
    while !desk.shows("Hard") {
        desk.click("Difficulty");
    }
    while !desk.shows("3 times as many") {
        desk.click("Extra enemies");
    }
    desk.click("Open lobby");
    desk.bench.reach(Screen::Lobby);
    desk.click("Start");
    desk.bench
        .until(|it| it.client().and_then(|it| it.scene()).is_some_and(|it| it.units.len() == 4));
    let settings = desk.bench.app.client().unwrap().game().settings.as_ref().unwrap();
    assert_eq!(settings.difficulty, Difficulty::Hard);
}

#[test]
fn a_cutscene_has_the_camera_the_fade_and_the_words_until_the_player_skips_it() {
    let script = r#"on_start("main", || {
        music("battle");
        cutscene("landing", || {
            camera([4, 9, 4], [0, 0, 0]);
            fade_out(0.1);
            say("Sergeant", "Hold here.", 500);
            fade_in(0.1);
        });
        objective_reach("Get to the gate", [0, 0, -8]);
        sound("alarm");
    });"#;
    let mut desk = playing(script, 0);
    desk.read("Hold here.");
    desk.read("Skip");
    let play = &desk.bench.app.play;
    assert!(play.camera(90).unwrap().eye.distance(glam::vec3(4.0, 9.0, 4.0)) < 0.05);
    assert_eq!((play.darkness(), play.music()), (1.0, Some(Music::Battle)));

    desk.bench.press(Trigger::Key(KeyCode::KeyE));
    desk.read("Get to the gate");
    desk.read("8 m");
    assert!(desk.bench.app.play.camera(90).unwrap().eye.y < 2.0 && !desk.shows("Hold here."));
    desk.bench.until(|it| it.cues.iter().any(|it| matches!(it, Cue::Sound { .. })));
}

#[test]
fn a_player_who_falls_watches_a_teammate_and_comes_back() {
    let mut desk = playing("", 2);
    desk.bench.press(Trigger::Key(KeyCode::KeyS));
    desk.read("Watching ");
    assert!(desk.shows("You come back beside a teammate"));
    desk.bench.until(|it| it.client().and_then(own_pawn).is_some() && it.play.watched().is_none());
}

#[test]
fn only_a_player_on_the_way_out_is_told_that_they_wait_for_the_host() {
    let mut desk = playing("", 0);
    let own = desk.bench.app.client().unwrap().game().own[0];
    for (player, is_told) in [(redoubt_protocol::PlayerId(100), false), (own, true)] {
        let show = Show { waiting_for_host: vec![player], ..Show::default() };
        desk.bench.hear(ToClient::Show(Box::new(show)));
        assert_eq!(desk.shows("Waiting for the host"), is_told);
    }
}

#[test]
fn a_script_that_goes_wrong_in_play_tells_the_host_its_line_and_the_game_goes_on() {
    let script = r#"on_start("main", || { set("left", 4321); start_timer("slip", 1); });
        on_timer("slip", || { objective("Hold on"); wait(1 / (get("left") - 4321)); });"#;
    let mut desk = playing(script, 0);
    desk.read("The script of custom/post went wrong at line 9: Division by zero");
    desk.read("Hold on");
}

#[test]
fn a_script_that_is_wrong_from_the_start_is_not_hosted() {
    let mut desk = Desk::new(SMALLEST);
    desk.bench.write_map(&level(r#"on_start("main", || { bring("gaurds"); });"#));
    desk.bench.app.obey(Order::QuickPlay("custom/post".to_owned()));
    desk.read("did you mean `guards`?");
    assert!(desk.bench.app.notice().unwrap().text.contains("line 8"));
}
