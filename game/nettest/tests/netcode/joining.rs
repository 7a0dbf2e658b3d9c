use std::rc::Rc;

use redoubt_netcode::{HostEvent, HostOptions, Parting, Phase, TICK, TIMEOUT};
use redoubt_protocol::{
    BreakableId, ContentHash, Farewell, GameMode, JoinRefusal, MAX_PLAYERS, RoundId, Team, ToHost,
};
use redoubt_world::{Cue, Rules};

use crate::lab::{Lab, SECOND, arena, link, meddle_up, plan};

fn refusal(lab: &mut Lab, names: &[&str]) -> Option<Parting> {
    let machine = lab.dial(names, &Rc::default());
    lab.run(SECOND);
    lab.parting(machine)
}

fn leavings(lab: &Lab) -> Vec<Farewell> {
    let events = lab.host_events.iter();
    events
        .filter_map(|it| if let HostEvent::Left { reason, .. } = it { Some(*reason) } else { None })
        .collect()
}

#[test]
fn everyone_learns_who_is_there_and_a_taken_name_gets_a_number() {
    let mut lab = Lab::lobby(Rules::default());
    let [first, second] = ["Kit", "Kit"].map(|name| lab.welcome(name));
    lab.run(SECOND);
    for person in [&first, &second] {
        let game = lab.client(person).game();
        assert_eq!(
            game.players.values().map(|it| &it.profile.name).collect::<Vec<_>>(),
            ["Kit", "Kit (2)"]
        );
        assert_eq!(
            (game.host_name.as_str(), game.phase),
            ("Redoubt", Phase::Lobby { starts_in_seconds: None })
        );
        let (told, rules) = (game.settings.as_ref().unwrap(), Rules::default());
        assert_eq!(
            (told.mode, told.score_limit, told.time_limit_seconds),
            (rules.mode, rules.score_limit, rules.time_limit_seconds)
        );
        assert_eq!(
            (told.starting_grenades, told.vehicles, told.friendly_fire),
            (rules.starting_grenades, rules.vehicles, rules.friendly_fire)
        );
    }
    lab.client_mut(&second).leave();
    lab.run(SECOND);
    assert_eq!(
        (lab.client(&first).game().players.len(), leavings(&lab)),
        (1, vec![Farewell::Quit])
    );
}

#[test]
fn a_refusal_says_why() {
    let options = HostOptions { max_players: 3, ..HostOptions::default() };
    let mut lab = Lab::hosting(options, plan(Rules::default()), Vec::new(), link(50, 0));
    let refused = |why| Some(Parting::Refused(why));
    assert_eq!(refusal(&mut lab, &[]), refused(JoinRefusal::NoPlayers));
    assert_eq!(refusal(&mut lab, &[" "]), refused(JoinRefusal::BadName));
    assert_eq!(refusal(&mut lab, &["a", "b"]), None);
    assert_eq!(refusal(&mut lab, &["c", "d"]), refused(JoinRefusal::Full { free_places: 1 }));
    meddle_up(&mut lab, |message, _| {
        if let ToHost::Join(request) = message {
            request.content = ContentHash([0; 32]);
        }
        true
    });
    assert_eq!(refusal(&mut lab, &["e"]), refused(JoinRefusal::DifferentContent));
    assert_eq!(lab.host.players().count(), 2);
}

#[test]
fn a_client_without_the_hosts_map_leaves_and_says_which() {
    let other = arena("lab", "{ from = [0, 0, 0], to = [1, 1, 1] }", "");
    for (arenas, why) in [
        (vec![], Parting::MissingMap("lab".into())),
        (vec![other], Parting::DifferentMap("lab".into())),
    ] {
        let mut lab = Lab::playing("", "", link(50, 0));
        lab.arenas = arenas;
        assert_eq!(
            (refusal(&mut lab, &["Kit"]), leavings(&lab)),
            (Some(why), vec![Farewell::MissingMap])
        );
    }
}

#[test]
fn each_player_of_one_machine_plays() {
    let mut lab = Lab::playing("", "", link(50, 2));
    let input = Rc::default();
    let machine = lab.dial(&["a", "b", "c", "d"], &input);
    input.set(redoubt_protocol::Input { movement: [0.0, 1.0], ..Default::default() });
    lab.run(5 * SECOND);
    let players = lab.machines[machine].players();
    assert_eq!(players.len(), 4);
    assert!(players.iter().all(|&it| lab.world().scene().unit_of(it).unwrap().position.z < 70.0));
}

#[test]
fn bots_fill_the_game_make_room_for_people_and_keep_the_teams_even() {
    for fill_to in [6, MAX_PLAYERS] {
        let rules = Rules { mode: GameMode::TeamDeathmatch, ..Rules::default() };
        let options = HostOptions { fill_to, ..HostOptions::default() };
        let mut lab = Lab::hosting(options, plan(rules), Vec::new(), link(0, 0));
        let people = ["a", "b", "c"].map(|name| lab.welcome(name));
        people.iter().for_each(|it| lab.client_mut(it).choose(it.id, Some(Team::Blue), false));
        lab.run(SECOND);
        let players = &lab.client(&people[0]).game().players;
        assert_eq!(players.len(), fill_to);
        assert_eq!(players.values().filter(|it| it.team == Some(Team::Blue)).count(), fill_to / 2);
        lab.client_mut(&people[0]).leave();
        lab.run(SECOND);
        assert_eq!(lab.host.players().filter(|it| it.machine.is_none()).count(), fill_to - 2);
    }
}

#[test]
fn a_late_joiner_gets_the_game_as_it_stands() {
    let more = "breakables = [{ from = [-3, 0, -3.1], to = [3, 3, -3], kind = 'glass' }]";
    let mut lab = Lab::playing("", more, link(80, 2));
    let (killer, victim) = (lab.enter([0.0; 3]), lab.enter([0.0, 0.0, -9.0]));
    lab.arm(&killer, "longrifle");
    lab.snipe(&killer, &victim);
    lab.run(4 * SECOND);

    let late = lab.enter([5.0, 0.0, 0.0]);
    assert_eq!(lab.client(&late).game().scores[&killer.id].kills, 1);
    assert!(lab.client(&late).level().unwrap().is_broken(BreakableId(0)));
    assert_eq!(lab.scene(&late).objects.len(), lab.world().scene().objects.len());
    assert_eq!(lab.shown(&late, &killer).appearance, lab.truly(&killer).appearance);
    let old_news = lab.cues(&late, |it| (!matches!(it, Cue::Teleported { .. })).then_some(it));
    assert_eq!(old_news, []);
}

#[test]
fn the_queue_lets_a_crowd_in_a_few_at_a_time_and_skips_those_who_left() {
    let mut lab = Lab::playing("", "", link(0, 0));
    for _ in 0..12 {
        let machine = lab.dial(&["Kit"], &Rc::default());
        lab.machines[machine].is_slow_to_load = true;
    }
    lab.run(SECOND);
    let entered = |events: &[HostEvent]| {
        events.iter().filter(|it| matches!(it, HostEvent::Entered(_))).count()
    };
    assert_eq!(entered(&lab.host_events), 0);
    lab.machines.iter_mut().for_each(|it| it.is_slow_to_load = false);
    lab.wait_for(|it| entered(&it.host_events) > 0);
    assert_eq!(entered(&lab.host_events), 4);
    lab.machines[11].client.as_mut().unwrap().leave();
    lab.run(SECOND);
    assert_eq!((entered(&lab.host_events), lab.world().scene().units.len()), (11, 11));
}

#[test]
fn nobody_enters_a_round_that_is_over_or_one_that_they_did_not_load() {
    let mut lab = Lab::playing("", "", link(50, 0));
    meddle_up(&mut lab, |message, _| {
        if let ToHost::Loaded(round) = message {
            *round = RoundId(round.0 + 1);
        }
        true
    });
    let mistaken = lab.welcome("Mistaken");
    lab.run(SECOND);
    assert_eq!(lab.client(&mistaken).game().phase, Phase::Loading);

    meddle_up(&mut lab, |_, _| true);
    lab.world_mut().end();
    lab.run(TICK);
    let late = lab.welcome("Late");
    lab.run(SECOND);
    assert!(
        matches!(lab.client(&late).game().phase, Phase::Ended(_))
            && lab.world().scene().units.is_empty()
    );
    lab.wait_for(|it| it.host.world().is_some_and(|it| it.scene().units.len() == 2));
}

#[test]
fn a_silent_machine_times_out_and_so_does_a_silent_host() {
    for is_playing in [false, true] {
        let mut lab = if is_playing {
            Lab::playing("", "", link(50, 0))
        } else {
            Lab::lobby(Rules::default())
        };
        let person = lab.welcome("Kit");
        lab.run(3 * TIMEOUT);
        lab.meddler.up = Box::new(|_, _| false);
        lab.run(TIMEOUT - 2 * SECOND);
        assert_eq!(leavings(&lab), []);
        lab.run(3 * SECOND);
        assert_eq!(leavings(&lab), [Farewell::TimedOut]);
        assert_eq!(lab.parting(person.machine), Some(Parting::SentAway(Farewell::TimedOut)));
    }
    let mut lab = Lab::lobby(Rules::default());
    let person = lab.welcome("Kit");
    let much_later = lab.now() + TIMEOUT + SECOND;
    lab.client_mut(&person).advance(much_later, |_| Default::default());
    lab.run(TICK);
    assert_eq!(lab.parting(person.machine), Some(Parting::HostSilent));
}

#[test]
fn a_machine_that_never_loads_or_never_takes_its_spawn_does_not_hold_its_place() {
    let mut lab = Lab::playing("", "", link(50, 0));
    let slow = lab.dial(&["Slow"], &Rc::default());
    lab.machines[slow].is_slow_to_load = true;
    meddle_up(&mut lab, |message, _| !matches!(message, ToHost::Inputs(_)));
    lab.welcome("Idle");
    lab.run(2 * TIMEOUT);
    assert_eq!(lab.host.players().count(), 1);
    lab.run(11 * TIMEOUT);
    assert_eq!(leavings(&lab), [Farewell::TimedOut; 2]);
}

#[test]
fn a_host_that_closes_says_so() {
    let mut lab = Lab::playing("", "", link(50, 0));
    let person = lab.enter([0.0; 3]);
    lab.host.shut_down();
    lab.run(SECOND);
    assert_eq!(lab.parting(person.machine), Some(Parting::SentAway(Farewell::HostClosing)));
}
