//! The host as a process: its port, its input and output, discovery, and signals.

use std::fs;
use std::net::{Ipv4Addr, UdpSocket};
use std::process::Stdio;

use redoubt_protocol::NETWORK_VERSION;
use redoubt_transport::Finder;

use crate::guest::Guest;
use crate::process::{Folder, LOOPBACK, Process, Running, eventually};

fn quiet() -> Folder {
    Folder::with_config("lobby_seconds = 'ready'\nbots = 0\nrotation = ['maps/yard.toml']")
}

#[test]
fn a_port_in_use_is_explained() {
    let taken = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let error = quiet().error(1, &["--bind", "127.0.0.1", "--port", &port, "--no-discovery"]);
    assert!(
        error.contains(&format!("port {port} is in use")) && error.contains("--port"),
        "{error}"
    );
}

#[test]
fn a_log_file_that_cannot_be_opened_is_explained() {
    let error = quiet().error(1, &[&LOOPBACK[..], &["--log-file", "gone/host.log"]].concat());
    assert!(error.starts_with("error: cannot open the log file gone/host.log"), "{error}");
}

#[test]
fn a_finder_on_this_machine_lists_the_host_as_it_changes() {
    let folder = quiet();
    let flags = ["--bind", "127.0.0.1", "--port", "0", "--name", "Ours", "--max-players", "5"];
    let mut host = Running::start(&mut folder.command(&flags));
    let line = host.expect("players on this machine can find this host");
    let port: u16 = line.trim_end_matches(')').rsplit(' ').next().unwrap().parse().unwrap();
    let mut finder = Finder::new(vec![(Ipv4Addr::LOCALHOST, port).into()]).unwrap();
    let mut find = |players| {
        eventually("the beacon", || {
            finder.poll();
            finder.hosts().iter().find(|it| it.beacon.players == players).cloned()
        })
    };
    let found = find(0);
    assert_eq!(found.address, host.address);
    let beacon = found.beacon;
    assert_eq!((&*beacon.host_name, &*beacon.map_title), ("Ours", "Yard"));
    assert_eq!((beacon.version, beacon.places), (NETWORK_VERSION, 5));

    host.ask("map cistern teams");
    let _guest = Guest::join(found.address, "Ada");
    assert_eq!(find(1).beacon.mode, "team deathmatch");
}

#[test]
fn the_end_of_input_does_not_stop_it() {
    let folder = quiet();
    let mut host = Running::start(folder.command(&LOOPBACK).stdin(Stdio::null()));
    let guest = Guest::join(host.address, "Bo");
    guest.get_ready();
    host.expect("round started");
}

#[test]
fn with_its_output_closed_it_runs_on_and_adds_to_its_log_file() {
    let folder = quiet();
    folder.write("host.log", "from before\n");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command(&LOOPBACK);
    let mut host =
        Process(command.args(["--log-file", "host.log"]).stdout(writer).spawn().unwrap());
    host.type_in("status\nstart\nquit");
    assert_eq!(host.exit_code(), Some(0));
    let log = fs::read_to_string(folder.path("host.log")).unwrap();
    assert!(log.starts_with("from before\n") && log.contains("round started"), "{log}");
    assert!(log.ends_with("INFO  stopped\n"), "{log}");
}

#[cfg(unix)]
#[test]
fn a_signal_tells_the_players_and_exits_with_0() {
    use nix::sys::signal::Signal;
    use redoubt_netcode::{Parting, Phase};
    use redoubt_protocol::Farewell;

    for signal in [Signal::SIGTERM, Signal::SIGINT] {
        let folder = quiet();
        let mut host = folder.host(&[]);
        let guest = Guest::join(host.address, "Ada");
        host.ask("start");
        guest.sees("the round", |it| it.phase == Phase::Playing);
        host.process.signal(signal);
        assert_eq!(guest.parting(), Parting::SentAway(Farewell::HostClosing));
        host.expect("stopped");
        assert_eq!(host.process.exit_code(), Some(0));
    }
}

/// The host would wait five seconds for a player whose line has gone dead.
#[cfg(unix)]
#[test]
fn a_second_signal_stops_it_without_waiting_for_players() {
    use std::sync::atomic::{AtomicBool, Ordering};

    use nix::sys::signal::Signal;

    static IS_DEAD: AtomicBool = AtomicBool::new(false);
    let folder = quiet();
    let mut host = folder.host(&[]);
    let (line, far_end) = (UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap(), host.address);
    let near_end = line.local_addr().unwrap();
    std::thread::spawn(move || {
        let (mut guest, mut bytes) = (None, [0; 2048]);
        while let Ok((length, from)) = line.recv_from(&mut bytes)
            && !IS_DEAD.load(Ordering::Relaxed)
        {
            let guest = *guest.get_or_insert(from);
            _ = line.send_to(&bytes[..length], if from == guest { far_end } else { guest });
        }
    });
    let _ada = Guest::join(near_end, "Ada");
    IS_DEAD.store(true, Ordering::Relaxed);
    host.process.signal(Signal::SIGINT);
    host.expect("shutting down");
    host.process.signal(Signal::SIGTERM);
    assert_eq!(host.process.exit_code(), Some(0));
    assert!(!host.last_words().iter().any(|it| it.ends_with("stopped")));
}

#[cfg(unix)]
#[test]
fn a_pipe_in_place_of_a_file_is_refused_and_not_waited_for() {
    let folder = quiet();
    let made = std::process::Command::new("mkfifo").arg(folder.path("slow.toml")).status();
    assert!(made.unwrap().success());
    let refusal = "slow.toml: cannot be read: it is not a file";
    assert_eq!(folder.host(&[]).ask("map slow.toml"), refusal);
    assert!(folder.error(2, &["--config", "slow.toml"]).ends_with(refusal));
}
