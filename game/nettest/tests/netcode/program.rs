//! The `redoubt-nettest` program.

use std::process::{Command, Output};

use serde_json::Value;

fn run(arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_redoubt-nettest")).args(arguments.split(' ')).output().unwrap()
}

fn json(arguments: &str) -> Value {
    let output = run(arguments);
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn both_scenarios_give_every_key() {
    const KEYS: &str = "kills hit_reports hit_reports_refused throws_client throws_host teleports \
        teleport_bounces deaths deaths_without_blow hanging_bodies view_error_p50_m view_error_p95_m \
        host_tick_p99_ms down_kbit_per_client disconnects";
    for scenario in ["deathmatch", "teams"] {
        let flags = "--players 6 --rtt 60 --jitter 5 --loss 0.5 --corrupt 0 --minutes 0.5 --games 2 --seed 7 --json";
        let figures = json(&format!("{scenario} {flags}"));
        assert!(KEYS.split_whitespace().all(|key| figures[key].is_number()), "{figures}");
        assert!(
            figures["kills"].as_u64() > Some(0) && figures["host_tick_p99_ms"].as_f64() > Some(0.0)
        );
    }
}

#[test]
fn bots_play_over_real_sockets() {
    let figures = json("deathmatch --players 12 --minutes 0.25 --real --json");
    assert!(figures["hit_reports"].as_u64() > figures["hit_reports_refused"].as_u64(), "{figures}");
    assert_eq!(figures["disconnects"], 0);
}

#[test]
fn a_value_out_of_range_is_named() {
    for flag in
        ["--players 0", "--players 129", "--loss 101", "--rtt NaN", "--minutes 0", "--map nowhere"]
    {
        let output = run(&format!("teams {flag}"));
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(flag.split(' ').next().unwrap()));
    }
}

#[test]
fn a_link_that_loses_everything_still_ends() {
    assert_eq!(json("teams --players 2 --loss 100 --minutes 0.2 --json")["kills"], 0);
}
