//! Bots reach each figure, and each figure goes bad when its mechanism is defeated.

use redoubt_nettest::{Conditions, Report, Scenario, Session, Simulated};
use redoubt_protocol::{GameMode, ToClient, ToHost};

use crate::lab::{link, meddle_down, meddle_up};

pub(crate) fn scenario(conditions: Conditions, seconds: u16) -> Scenario {
    Scenario {
        mode: GameMode::FreeForAll,
        players: 16,
        conditions,
        seconds,
        games: 1,
        seed: 1,
        map: None,
        bandwidth: None,
    }
}

pub(crate) fn play(scenario: &Scenario, meddle: impl FnOnce(&mut Session)) -> Report {
    let mut session = scenario.session(Box::new(Simulated::default())).unwrap();
    meddle(&mut session);
    scenario.play(&mut session)
}

#[track_caller]
fn assert_sound(report: &Report) {
    assert_eq!(report.throws_client, report.throws_host, "{report}");
    assert_eq!(
        [
            report.teleport_bounces,
            report.deaths_without_blow,
            report.hanging_bodies,
            report.disconnects
        ],
        [0; 4],
        "{report}"
    );
}

#[track_caller]
fn assert_enough(report: &Report) {
    assert!(
        report.hit_reports >= 2000 && report.throws_host >= 50 && report.teleports >= 50,
        "{report}"
    );
}

#[test]
fn with_no_latency() {
    let report = play(&scenario(link(0, 0), 300), |_| {});
    assert_enough(&report);
    assert_sound(&report);
    assert!(report.refused_percent() <= 0.1, "{report}");
}

#[test]
fn at_100_ms_with_2_percent_loss_in_teams_on_every_map() {
    let report = play(
        &Scenario { mode: GameMode::TeamDeathmatch, games: 3, ..scenario(link(100, 2), 240) },
        |_| {},
    );
    assert_enough(&report);
    assert_sound(&report);
    assert!(report.refused_percent() <= 0.2 && report.down_kbit_per_client <= 96.0, "{report}");
}

#[test]
fn at_10_percent_loss() {
    let report = play(&scenario(link(100, 10), 300), |_| {});
    assert_enough(&report);
    assert_sound(&report);
    assert!(report.deaths > 100 && report.down_kbit_per_client <= 96.0, "{report}");
}

#[test]
fn the_view_at_50_ms_and_the_download_with_16_and_with_128_players() {
    for (players, seconds, most_kbit) in [(16, 300, 96.0), (128, 25, 256.0)] {
        let report = play(&Scenario { players, ..scenario(link(50, 0), seconds) }, |_| {});
        if players == 16 {
            assert_enough(&report);
        }
        assert_sound(&report);
        assert!(report.view_error_p50_m <= 0.05 && report.view_error_p95_m <= 0.15, "{report}");
        assert!(report.kills > 10 && report.down_kbit_per_client <= most_kbit, "{report}");
    }
}

#[test]
fn a_seed_gives_the_same_run_and_another_seed_another() {
    let [first, again, other] = [1, 1, 2].map(|seed| Report {
        host_tick_p99_ms: 0.0,
        ..play(&Scenario { seed, players: 8, ..scenario(link(80, 5), 30) }, |_| {})
    });
    assert!(first == again && first != other);
}

fn defeated_down(keep: impl FnMut(&mut ToClient, bool) -> bool + 'static) -> Report {
    play(&scenario(link(100, 2), 45), |session| meddle_down(session, keep))
}

#[test]
fn without_rewinding_honest_hits_are_refused() {
    let in_the_present = |message: &mut ToHost, _| {
        if let ToHost::Hits(reports) = message {
            reports.iter_mut().for_each(|it| it.seen.tick = it.seen.tick + 10);
        }
        true
    };
    let report = play(&scenario(link(300, 0), 45), |session| meddle_up(session, in_the_present));
    assert!(report.refusals["not_there"] * 20 > report.hit_reports, "{report}");
}

#[test]
fn without_repeated_inputs_throws_are_lost() {
    let unrepeated = |message: &mut ToHost, _| {
        if let ToHost::Inputs(run) = message {
            run.commands.truncate(1);
        }
        true
    };
    let report = play(&scenario(link(100, 10), 45), |session| meddle_up(session, unrepeated));
    assert!(report.throws_client > report.throws_host, "{report}");
}

#[test]
fn without_word_of_the_far_pad_teleports_bounce() {
    let report = defeated_down(crate::prediction::forget_the_far_pad);
    assert!(report.teleport_bounces > 0, "{report}");
}

#[test]
fn without_the_second_sending_deaths_lack_their_blow() {
    let mut sent = std::collections::BTreeSet::new();
    let report = play(&scenario(link(100, 10), 45), |session| {
        session.meddler.down = Box::new(move |machine, packet| {
            let redoubt_protocol::Packet::Datagram(messages) = packet else {
                return !matches!(packet.messages(), [ToClient::Killed(_)]);
            };
            messages.retain(
                |it| !matches!(it, ToClient::Killed(blow) if !sent.insert((machine, blow.victim))),
            );
            true
        });
    });
    assert!(report.deaths_without_blow > report.deaths / 2, "{report}");
}

#[test]
fn without_states_of_rest_bodies_hang() {
    let report = defeated_down(|message, _| {
        if let ToClient::Snapshot(snapshot) = message {
            let is_rarely_sent = snapshot.tick.0 % 30 == 0;
            snapshot.objects.retain(|it| it.movement.is_some() && is_rarely_sent);
        }
        true
    });
    assert!(report.hanging_bodies > 10, "{report}");
}

#[test]
fn with_a_tenth_of_the_states_the_view_is_off() {
    let report = defeated_down(
        |message, _| !matches!(message, ToClient::Snapshot(it) if it.tick.0 % 10 != 0),
    );
    assert!(report.view_error_p50_m > 0.05 && report.view_error_p95_m > 0.15, "{report}");
}

#[test]
fn without_a_limit_on_bandwidth_the_download_is_too_great() {
    let scenario = Scenario { bandwidth: Some(10_000), ..scenario(link(50, 0), 45) };
    let report = play(&scenario, |session| {
        meddle_up(session, |message, _| !matches!(message, ToHost::Acknowledge(_)))
    });
    assert!(report.down_kbit_per_client > 96.0, "{report}");
}
