//! Votes, kicks, bans and voices, between a player who hosts and their guests.

use gilrs::Button;
use redoubt_protocol::{Ballot, PlayerId, Tally, ToHost, VoiceFrame, VoiceMode, VoteId, VoteState};
use redoubt_sound::Talk;

use super::*;

fn named(name: &str) -> Bench {
    let mut bench = Bench::new();
    bench.app.settings.name = name.to_owned();
    bench
}

/// In its lobby, on a port that was free.
fn hosting() -> Bench {
    let mut host = named("Wren");
    host.choose_free_port();
    host.app.settings.hosting.bots = Within::nearest(0);
    host.app.obey(Order::Host);
    host.reach(Screen::Lobby);
    host
}

/// Until they are in, or have been told why not.
fn visit(guest: &mut Bench, host: &mut Bench) {
    guest.app.obey(Order::Join(format!("127.0.0.1:{}", host.app.settings.hosting.port.get())));
    guest.beside(&mut [host], |it| it.screen() == Screen::Lobby || it.notice().is_some());
    if guest.app.notice().is_none() {
        let count = guest.app.client().unwrap().game().players.len();
        host.beside(&mut [guest], |it| it.client().unwrap().game().players.len() == count);
    }
}

fn has_printed(words: &str) -> impl Fn(&App) -> bool {
    move |app| app.console.lines().any(|it| it == words)
}

fn bulletin(words: &str) -> impl Fn(&App) -> bool {
    move |app| app.company.bulletin.as_ref().is_some_and(|it| it.what == words)
}

#[test]
fn a_kicked_guest_is_told_why_and_comes_back_unmuted() {
    let (mut host, mut guest) = (hosting(), named("Moss"));
    visit(&mut guest, &mut host);
    guest.command("kick Wren");
    assert!(has_printed("Only the host can do that. Try: votekick NAME")(&guest.app));
    host.command("mute moss");
    assert_eq!(host.app.chat_settings(false).muted, guest.app.client().unwrap().game().own);
    host.command("kick mo");
    host.until(bulletin("The host has kicked Moss."));
    assert_eq!(guest.told().0, "Disconnected: The host has kicked you from the game.");
    visit(&mut guest, &mut host);
    assert_eq!((guest.app.screen(), &*host.app.company.muted), (Screen::Lobby, &[][..]));
}

#[test]
fn a_ban_is_asked_about_first_outlasts_the_game_and_can_be_lifted() {
    let (mut host, mut guest) = (hosting(), named("Moss"));
    visit(&mut guest, &mut host);
    host.command("ban Moss");
    assert_eq!(host.app.screen(), Screen::Page(Page::Ban));
    host.command("bans");
    host.beside(&mut [&mut guest], has_printed("Nobody is banned."));
    host.app.obey(Order::AsHost(crate::session::HostOrder::Ban(host.app.company.picked.unwrap())));
    host.until(|it| it.console.lines().any(|it| it.starts_with("Banned \"Moss\"")));
    assert_eq!(guest.told().0, "Disconnected: You are banned from this host.");
    let hardware: String = guest.app.hardware.0.iter().map(|it| format!("{it:02x}")).collect();
    assert!(
        std::fs::read_to_string(host.folder.path().join("bans.toml")).unwrap().contains(&hardware)
    );

    host.app.obey(Order::Host);
    host.reach(Screen::Lobby);
    visit(&mut guest, &mut host);
    assert_eq!(guest.told().0, "Could not join: You are banned from this host.");
    host.command("unban Moss");
    host.until(has_printed("Lifted 1 ban."));
    visit(&mut guest, &mut host);
    assert_eq!(guest.app.screen(), Screen::Lobby);
}

#[test]
fn a_damaged_list_of_bans_is_explained_in_place_of_hosting_without_it() {
    let mut bench = Bench::new();
    std::fs::write(bench.app.bans_file(), "format = 1\n[[ban").unwrap();
    bench.app.obey(Order::Host);
    let (words, _) = bench.told();
    assert!(words.starts_with("Could not host") && words.contains("bans.toml:2"), "{words}");
}

#[test]
fn the_question_of_a_ban_goes_when_its_player_does() {
    let (mut host, mut guest) = (hosting(), named("Moss"));
    visit(&mut guest, &mut host);
    host.command("ban Moss");
    guest.app.obey(Order::Leave);
    host.reach(Screen::Page(Page::Players));
    assert_eq!(host.app.company.picked, None);
}

#[test]
fn votekick_starts_a_vote_by_the_hosts_rules_and_everyone_reads_what_came_of_it() {
    let (mut host, mut guest) = (hosting(), named("Moss"));
    visit(&mut guest, &mut host);
    host.command("votekick Moss");
    host.beside(
        &mut [&mut guest],
        bulletin("Play here for another 2 minutes before you start a vote."),
    );

    guest.app.obey(Order::Leave);
    let votes = &mut host.app.settings.hosting.votes;
    (votes.played_to_start_seconds, votes.played_to_vote_seconds) =
        (Within::nearest(0), Within::nearest(0));
    host.app.obey(Order::Host);
    host.reach(Screen::Lobby);
    visit(&mut guest, &mut host);
    guest.command("votekick Wren");
    guest.beside(&mut [&mut host], bulletin("The host cannot be voted out."));
    // The two share an address, and so one vote.
    host.command("votekick Moss");
    let result = "Moss stays: the vote needed 2 in favour, and got 1.";
    host.beside(&mut [&mut guest], has_printed(result));
    guest.beside(&mut [&mut host], has_printed(result));
}

#[test]
fn the_keys_for_a_vote_work_in_play_and_in_the_menus_but_not_while_typing() {
    let mut bench = Bench::new();
    bench.quick_play();
    bench.hear(ToClient::Tally(Tally {
        vote: VoteId(1),
        state: VoteState::Open { seconds_left: 30 },
        target: PlayerId(1),
        target_name: "Moss".to_owned(),
        starter_name: "Ash".to_owned(),
        yes: 1,
        no: 0,
        needed: 2,
        ballot: Ballot::Awaited,
    }));
    let cast = |app: &mut App, source, is_typing| {
        app.press(source, is_typing);
        let output = app.session.as_mut().unwrap().client_mut().unwrap().take_output();
        output.into_iter().find_map(|it| match it {
            Packet::Stream(ToHost::Vote { yes, .. }) => Some(yes),
            _ => None,
        })
    };
    let (app, [yes, no]) =
        (&mut bench.app, [KeyCode::KeyY, KeyCode::KeyN].map(|it| Source::Desk(Trigger::Key(it))));
    let [left, down, bumper] =
        [Button::DPadLeft, Button::DPadDown, Button::LeftTrigger].map(Source::Pad);
    let all = [yes, no, left, down, bumper];
    assert_eq!(
        all.map(|it| cast(app, it, false)),
        [Some(true), Some(false), Some(true), Some(false), None]
    );
    app.obey(Order::Open(Page::Settings));
    assert_eq!(
        all.map(|it| cast(app, it, false)),
        [Some(true), Some(false), None, None, Some(true)]
    );
    assert_eq!(cast(app, yes, true), None);
}

#[test]
fn push_to_talk_holds_in_the_lobby_until_the_key_or_the_focus_goes() {
    let (mut host, key) = (hosting(), Source::Desk(Trigger::Key(KeyCode::KeyV)));
    host.app.press(key, true);
    assert!(!host.app.chat_settings(false).key_held);
    for stop in [App::release, |app: &mut App, _| app.lose_focus()] {
        host.app.press(key, false);
        host.frame();
        assert!(host.app.chat_settings(false).key_held);
        stop(&mut host.app, key);
        assert!(!host.app.chat_settings(false).key_held);
    }
}

#[test]
fn a_frame_that_is_spoken_reaches_a_guest_unless_they_have_voice_off() {
    let (mut host, mut guest, mut deaf) = (hosting(), named("Moss"), named("Ash"));
    deaf.app.settings.voice.talk = Talk::Off;
    visit(&mut deaf, &mut host);
    visit(&mut guest, &mut host);
    assert_eq!(guest.app.chat_settings(false).host.unwrap().mode, VoiceMode::TeamAndEnemiesNear);
    let mut heard = 0;
    for number in 0..3000 {
        host.app.speak(vec![VoiceFrame { number, opus: vec![8, 1, 2] }]);
        std::thread::sleep(Duration::from_millis(20));
        [&mut host, &mut guest, &mut deaf].into_iter().for_each(Bench::frame);
        assert_eq!(deaf.app.company.voices, []);
        heard += guest.app.company.voices.iter().filter(|it| it.frame.opus == [8, 1, 2]).count();
        if heard >= 10 {
            return;
        }
    }
    panic!("{heard} frames were heard");
}
