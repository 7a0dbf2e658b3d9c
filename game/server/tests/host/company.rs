//! Votes and voice, on the config's terms.
//!
//! Every guest is at 127.0.0.1, and so all have one vote between them: none can pass here.

use redoubt_netcode::{ClientEvent, Phase};
use redoubt_protocol::{Voice, VoiceFrame, VoiceMode, VoiceSettings, VoteRefusal, VoteState};

use crate::guest::Guest;
use crate::process::{Folder, Running, eventually};

fn ada_calls_a_vote_on_bo(host: &Running) -> [Guest; 2] {
    let [ada, bo] = ["Ada", "Bo"].map(|name| Guest::join(host.address, name));
    let target = bo.sees("its player", |_| true).own[0];
    ada.does(move |client| client.call_vote(target));
    [ada, bo]
}

#[test]
fn a_vote_is_refused_if_the_config_allows_none_or_asks_for_more_time_played() {
    for (terms, wanted) in [
        ("enabled = false", VoteRefusal::Off),
        ("played_to_start_seconds = 777", VoteRefusal::TooNew { seconds: 777 }),
    ] {
        let folder = Folder::waiting(&format!("[votes]\n{terms}"));
        let host = folder.host(&[]);
        let [ada, _bo] = ada_calls_a_vote_on_bo(&host);
        let refusal = ada.hears("a refusal", |it| match it {
            ClientEvent::VoteRefused(why) => Some(why),
            _ => None,
        });
        assert_eq!(refusal, wanted);
    }
}

#[test]
fn a_vote_is_logged_and_two_machines_at_one_address_cannot_pass_it() {
    let folder =
        Folder::waiting("[votes]\nplayed_to_start_seconds = 0\nplayed_to_vote_seconds = 0");
    let mut host = folder.host(&[]);
    let cy = Guest::join(host.address, "Cy");
    let _others = ada_calls_a_vote_on_bo(&host);
    host.expect("\"Ada\" started a vote to kick \"Bo\"");
    let first = cy.sees("the vote", |it| it.vote.is_some()).vote.unwrap().state;
    cy.does(|client| client.vote(true));
    let VoteState::Open { seconds_left: at_first } = first else { panic!("{first:?}") };
    let later = cy.sees("two more seconds", |game| {
        let state = game.vote.as_ref().map(|it| it.state);
        matches!(state, Some(VoteState::Open { seconds_left }) if seconds_left + 2 <= at_first)
    });
    assert_eq!(later.vote.map(|it| (it.yes, it.needed)), Some((1, 2)));
}

/// The host never opens a frame, so its first byte can say when it was sent.
fn say(guest: &Guest, mark: u8, bytes: usize) {
    guest.does(move |client| client.speak(VoiceFrame { number: 0, opus: vec![mark; bytes] }));
}

fn voices(guest: &Guest) -> Vec<Voice> {
    let voice = |it| if let ClientEvent::Voice(voice) = it { Some(voice) } else { None };
    guest.events().into_iter().filter_map(voice).collect()
}

fn say_until_heard(speaker: &Guest, listener: &Guest, mark: u8) -> Voice {
    eventually("a voice", || {
        say(speaker, mark, 20);
        voices(listener).into_iter().find(|it| it.frame.opus == [mark; 20])
    })
}

#[test]
fn voices_are_relayed_by_the_configs_mode_and_quality_and_then_by_the_consoles() {
    let folder = Folder::waiting(
        "[voice]\nmode = 'team'\nnear_metres = 500\nquality_kbit = 8\nin_lobby = false",
    );
    let mut host = folder.host(&["--mode", "teams", "--score-limit", "0"]);
    let [ada, enemy, teammate] = ["Ada", "Bo", "Cy"].map(|name| Guest::join(host.address, name));
    let game = ada.sees("everyone", |it| it.players.len() == 3);
    let teams: Vec<_> = game.players.values().map(|it| it.team).collect();
    assert!(teams[0] != teams[1] && teams[0] == teams[2], "{teams:?}");
    let terms = VoiceSettings { mode: VoiceMode::Team, near_metres: 500, kbit: 8, in_lobby: false };
    assert_eq!(game.voice, Some(terms));
    enemy.does(|client| client.listen(true));
    teammate.does(|client| client.listen(true));

    host.ask("start");
    for guest in [&ada, &enemy, &teammate] {
        guest.sees("the round", |it| it.phase == Phase::Playing);
    }
    // A byte more than 8 kbit/s comes to.
    say(&ada, 1, 21);
    let voice = say_until_heard(&ada, &teammate, 2);
    assert_eq!((voice.speaker, voice.radio), (game.own[0], true));
    say_until_heard(&ada, &teammate, 3);
    assert_eq!(voices(&enemy), []);

    assert!(host.ask("voice anyone near").starts_with("voice is now anyone-near, near is 500 m"));
    let voice = say_until_heard(&ada, &enemy, 4);
    assert_eq!((voice.near, voice.radio), (true, false));
    assert!(voices(&teammate).iter().all(|it| it.frame.opus[0] != 1));
}
