//! The scenario's figures, each with and without what keeps it good.

use std::process::Command;

use redoubt_netcode::Sharing;
use redoubt_nettest::Sockets;
use redoubt_nettest::share::{RESIDENTS, Report, Setup, Trial};
use redoubt_protocol::{ToClient, ToHost};

use crate::support::*;

fn play(setup: Setup, prepare: impl FnOnce(&mut Trial)) -> (Report, Trial) {
    let mut trial = trial_of(setup);
    prepare(&mut trial);
    (trial.play(8, 120 * SECOND), trial)
}

fn small() -> Setup {
    Setup { map_bytes: 2 * MIB, ..Setup::default() }
}

/// The view falls at most three ticks further behind, and snapshots are at most three apart.
fn is_smooth(report: &Report) -> bool {
    report.view_lag_ms <= report.view_lag_before_ms + 100 && report.longest_snapshot_gap_ms <= 100
}

#[test]
fn with_eight_joiners_on_equal_lines_the_host_uploads_at_most_40_percent_and_play_is_smooth() {
    for line_kbit in [2000, 5000, 100_000] {
        let (report, _) = play(Setup { line_kbit, ..small() }, |_| {});
        assert_eq!((report.joiners_finished, report.disconnects), (8, 0), "{report}");
        println!("{line_kbit} kbit/s:\n{report}");
        assert!(report.host_percent() <= 40.0 && is_smooth(&report), "{line_kbit}: {report}");
        let sent = report.host_uploaded_bytes + report.peer_uploaded_bytes;
        assert!((8 * report.map_bytes..9 * report.map_bytes).contains(&sent), "{report}");
    }
}

#[test]
fn without_introductions_the_host_uploads_everything_and_takes_longer() {
    let (shared, _) = play(small(), |_| {});
    let (alone, _) = play(small(), |trial| {
        meddle_down(trial, |_, it| !matches!(it, ToClient::Introduce { .. }));
    });
    assert_eq!((alone.joiners_finished, alone.peer_uploaded_bytes), (8, 0), "{alone}");
    assert!(alone.seconds > 2.0 * shared.seconds && is_smooth(&alone), "{alone}\n{shared}");
}

#[test]
fn a_host_that_is_misled_about_its_queue_makes_the_match_stutter() {
    let (report, _) = play(small(), |trial| {
        meddle_up(trial, |_, message| {
            if let ToHost::Request(request) = message {
                request.arrived = u8::MAX;
            }
            true
        });
    });
    assert!(report.view_lag_ms > report.view_lag_before_ms + 200, "{report}");
}

#[test]
fn nobody_finishes_if_no_piece_gets_through() {
    let (report, _) = play(small(), |trial| {
        meddle_down(trial, |_, it| !matches!(it, ToClient::Parcel { .. }));
    });
    assert_eq!((report.joiners_finished, report.disconnects), (0, 8), "{report}");
}

#[test]
fn the_host_keeps_to_its_upload_limit_and_makes_use_of_it() {
    let sharing = Sharing { enabled: true, upload_kbit: 1000 };
    let (report, _) = play(Setup { sharing, ..small() }, |_| {});
    let kbit = report.host_uploaded_bytes as f64 * 0.008 / report.seconds;
    assert!((800.0..1000.0).contains(&kbit), "{kbit}: {report}");
}

#[test]
fn players_in_the_round_serve_the_map_without_spoiling_their_own_play() {
    let (report, trial) = play(Setup { residents_share: true, line_kbit: 2000, ..small() }, |_| {});
    assert!(report.joiners_finished == 8 && is_smooth(&report), "{report}");
    for machine in 0..RESIDENTS {
        let kbit = to_peers(&trial, machine) * MIB as f64 * 0.008 / report.seconds;
        assert!((100.0..1000.0).contains(&kbit), "{kbit}: {report}");
    }
}

#[test]
fn joiners_trade_pieces_over_real_sockets() {
    let sharing = Sharing { enabled: true, upload_kbit: 2000 };
    let setup = Setup { map_bytes: MIB, sharing, ..Setup::default() };
    let mut trial = Trial::new(&scenario(), setup, Box::new(Sockets::bind().unwrap())).unwrap();
    let report = trial.play(3, 200 * SECOND);
    assert!(report.joiners_finished == 3 && report.peer_uploaded_bytes > 0, "{report}");
}

#[test]
fn the_program_gives_every_key() {
    let mut program = Command::new(env!("CARGO_BIN_EXE_redoubt-nettest"));
    let output = program.args("share --players 2 --json".split(' ')).output().unwrap();
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    for key in ["map_bytes", "host_uploaded_bytes", "peer_uploaded_bytes", "seconds"] {
        assert!(json[key].as_f64() > Some(0.0), "{key}: {json}");
    }
    assert!(json["host_tick_p99_ms"].is_number() && json["down_kbit_per_client"].is_number());
    assert_eq!((&json["joiners_finished"], &json["disconnects"]), (&2.into(), &0.into()));
}
