//! What the screens show of other people: measures against them, votes and voices.

use redoubt_protocol::{
    Ballot, MachineId, Player, PlayerId, Tally, ToClient, VoiceKey, VoteId, VoteState,
};
use winit::keyboard::KeyCode;

use super::*;
use crate::controls::Trigger;

/// In a round, with a person who has the player's own name and the number 100.
fn with_guest() -> Desk {
    let mut desk = Desk::new(SMALLEST);
    desk.bench.quick_play();
    let game = desk.bench.app.client().unwrap().game();
    let guest = Player {
        id: PlayerId(100),
        machine: Some(MachineId(9)),
        ..game.players[&game.own[0]].clone()
    };
    desk.bench.hear(ToClient::Players(vec![guest]));
    desk
}

#[test]
fn a_picked_player_has_buttons_that_fit_and_a_ban_takes_a_second_yes() {
    let mut desk = with_guest();
    desk.bench.app.obey(Order::Open(Page::Players));
    desk.click("Recruit #100");
    desk.check();
    desk.click("Mute");
    assert_eq!(desk.bench.app.company.muted, [PlayerId(100)]);
    desk.click("Unmute");
    assert_eq!(desk.bench.app.company.muted, []);
    for answer in ["Cancel", "Ban them"] {
        desk.click("Ban");
        assert_eq!(desk.bench.app.screen(), Screen::Page(Page::Ban));
        desk.check();
        desk.click(answer);
        assert_eq!(desk.bench.app.screen(), Screen::Page(Page::Players));
    }
    // The host has no such player, and says so for the one order that reached it.
    desk.bench.until(|it| it.company.bulletin.is_some());
    desk.bench.command("bans");
    desk.bench.until(|it| it.console.lines().last() == Some("Nobody is banned."));
    let refusal = &desk.bench.app.company.bulletin.as_ref().unwrap().what;
    assert_eq!(desk.bench.app.console.lines().filter(|it| it == refusal).count(), 1);
}

#[test]
fn a_tally_and_its_result_show_in_play_and_over_the_menus() {
    let mut desk = with_guest();
    let tally = Tally {
        vote: VoteId(1),
        state: VoteState::Open { seconds_left: 30 },
        target: PlayerId(100),
        target_name: "Moss".to_owned(),
        starter_name: "Ash".to_owned(),
        yes: 2,
        no: 1,
        needed: 3,
        ballot: Ballot::Awaited,
    };
    desk.bench.hear(ToClient::Tally(tally.clone()));
    for order in [Order::Open(Page::Players), Order::Back] {
        desk.bench.app.obey(order);
        assert!(desk.shows("Kick Moss?") && desk.shows("2 of 3 needed · 1 against"));
    }
    desk.bench.hear(ToClient::Tally(Tally { state: VoteState::Passed, ..tally }));
    desk.read("The players have voted Moss out.");
    assert!(!desk.shows("Kick Moss?"));
}

#[test]
fn play_names_those_who_talk_and_says_why_the_player_is_not_heard() {
    let mut desk = with_guest();
    assert!(!desk.shows("Recruit") && !desk.shows("voice off"));
    desk.bench.app.company.talkers = vec![PlayerId(100)];
    desk.bench.press(Trigger::Key(KeyCode::KeyV));
    assert!(desk.shows("Recruit") && desk.shows("This host has voice off"));
    desk.bench.hear(ToClient::VoiceTerms {
        key: VoiceKey(Default::default()),
        settings: Default::default(),
    });
    assert!(desk.shows("No microphone"));
}
