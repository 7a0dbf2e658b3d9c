//! The figures of `redoubt-nettest voice`, and what makes each go bad.

use std::process::Command;

use redoubt_nettest::voice::{self, Call, Report};
use redoubt_protocol::{MAX_TALKERS, PlayerId, ToHost};

use super::*;

fn report(scenario: &Scenario, spoil: impl FnOnce(&mut Session, &mut Call)) -> Report {
    let mut session = scenario.open(false).unwrap();
    let mut call = voice::gather(scenario, &mut session).unwrap();
    spoil(&mut session, &mut call);
    voice::play(scenario, &mut session, &mut call)
}

fn share_heard(report: Report, players: u64) -> f64 {
    report.frames_heard as f64 / (report.frames_sent * (players - 1)) as f64
}

#[test]
fn mouth_to_ear_is_within_150_ms_with_a_round_trip_of_50_and_2_percent_loss() {
    let report = report(&scenario(4, 20, 0.02), |_, _| {});
    // A frame, the look-ahead and the two links come to 76.5.
    assert!((76.5..=150.0).contains(&report.mouth_to_ear_p95_ms), "{report}");
    assert!((0.94..0.98).contains(&share_heard(report, 4)), "{report}");
    assert_eq!(report.disconnects, 0);
}

#[test]
fn mouth_to_ear_grows_by_what_the_link_adds() {
    let [near, far] = [50, 250].map(|ms| {
        let mut scenario = scenario(2, 6, 0.0);
        scenario.conditions.round_trip = Duration::from_millis(ms);
        report(&scenario, |_, _| {}).mouth_to_ear_p95_ms
    });
    assert!((185.0..215.0).contains(&(far - near)), "{near} and {far}");
}

#[test]
fn mouth_to_ear_goes_bad_if_windows_are_slow_to_look() {
    let report = report(&scenario(2, 6, 0.0), |_, it| it.frame_time = Duration::from_millis(110));
    assert!(report.mouth_to_ear_p95_ms > 180.0, "{report}");
}

#[test]
fn mouth_to_ear_counts_the_wait_in_the_jitter_buffer() {
    // On average frames take as long as ever, so only waiting for the slowest makes it worse.
    let [steady, jittery] = [0, 25].map(|ms| {
        let mut scenario = scenario(2, 6, 0.0);
        scenario.conditions.jitter = Duration::from_millis(ms);
        report(&scenario, |_, _| {}).mouth_to_ear_p95_ms
    });
    assert!(jittery > steady + 15.0, "{steady} and {jittery}");
}

#[test]
fn no_frame_is_heard_by_machines_whose_request_does_not_reach_the_host() {
    let report = report(&scenario(2, 2, 0.0), |session, _| {
        session.meddler.up = Box::new(|_, it| !matches!(it, Packet::Stream(ToHost::Listen(_))));
    });
    assert!(report.frames_sent > 50, "{report}");
    assert_eq!((report.frames_heard, report.most_talkers), (0, 0));
}

#[test]
fn no_frame_is_sent_by_machines_that_lack_the_hosts_terms() {
    let scenario = scenario(2, 2, 0.0);
    let mut session = scenario.open(false).unwrap();
    session.meddler.down =
        Box::new(|_, it| !matches!(it, Packet::Stream(ToClient::VoiceTerms { .. })));
    let mut call = voice::gather(&scenario, &mut session).unwrap();
    assert_eq!(voice::play(&scenario, &mut session, &mut call).frames_sent, 0);
}

#[test]
fn eight_are_heard_when_twelve_talk_and_the_figure_would_show_more() {
    let scenario = scenario(13, 7, 0.0);
    assert_eq!(report(&scenario, |_, _| {}).most_talkers, MAX_TALKERS);
    let shuffled = report(&scenario, |session, _| {
        meddle(session, |_, voice| {
            voice.speaker = PlayerId((voice.speaker.0 + (voice.frame.number % 13) as u8) % 13);
            true
        });
    });
    assert!(shuffled.most_talkers > MAX_TALKERS, "{shuffled}");
}

fn json(flags: &str) -> serde_json::Value {
    let mut program = Command::new(env!("CARGO_BIN_EXE_redoubt-nettest"));
    // With no path it finds no espeak-ng.
    let output = program.args(["voice", "--json"]).args(flags.split(' ')).env("PATH", "").output();
    serde_json::from_slice(&output.unwrap().stdout).unwrap()
}

#[test]
fn the_program_gives_every_key_over_either_network() {
    const KEYS: &str = "frames_sent frames_heard most_talkers mouth_to_ear_p95_ms \
        host_tick_p99_ms down_kbit_per_client";
    for flags in
        ["--players 3 --minutes 0.04 --games 2 --jitter 9", "--players 2 --minutes 0.07 --real"]
    {
        let figures = json(flags);
        assert!(KEYS.split_whitespace().all(|key| figures[key].as_f64() > Some(0.0)), "{figures}");
        assert_eq!(figures["disconnects"], 0);
    }
}

#[test]
fn it_ends_with_nobody_to_hear_or_with_a_link_that_loses_or_spoils() {
    for flags in ["--players 1", "--players 2 --loss 100"] {
        assert_eq!(json(&format!("{flags} --minutes 0.03"))["frames_heard"], 0);
    }
    assert!(json("--players 3 --corrupt 5 --minutes 0.1")["frames_heard"].as_u64() > Some(0));
}
