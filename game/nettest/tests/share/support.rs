//! Trials with small maps, and questions about how they stand.

use std::time::Duration;

use redoubt_netcode::{Client, ClientEvent, HostEvent, Parting, Sharing};
use redoubt_nettest::share::{Setup, Trial};
use redoubt_nettest::{Conditions, Scenario, Session, Simulated};
use redoubt_protocol::{Farewell, GameMode, Packet, ToClient, ToHost, ToPeer};

pub(crate) const SECOND: Duration = Duration::from_secs(1);
pub(crate) const MIB: usize = 1 << 20;

pub(crate) fn scenario() -> Scenario {
    Scenario {
        mode: GameMode::FreeForAll,
        players: 8,
        conditions: Conditions { round_trip: Duration::from_millis(50), ..Conditions::default() },
        seconds: 300,
        games: 1,
        seed: 1,
        map: None,
        bandwidth: None,
    }
}

pub(crate) fn trial_of(setup: Setup) -> Trial {
    let mut trial = Trial::new(&scenario(), setup, Box::new(Simulated::default())).unwrap();
    trial.session.keeps_events = true;
    trial
}

/// A map of 1 MiB, which the host by itself takes about nine seconds to send.
pub(crate) fn lobby() -> Trial {
    let sharing = Sharing { enabled: true, upload_kbit: 1000 };
    trial_of(Setup { map_bytes: MIB, sharing, ..Setup::default() })
}

pub(crate) fn round() -> Trial {
    let mut trial = lobby();
    trial.session.host.start();
    trial
}

pub(crate) fn client(session: &Session, machine: usize) -> Option<&Client> {
    session.machines[machine].client.as_ref()
}

#[track_caller]
pub(crate) fn enters(trial: &mut Trial, machine: usize, seconds: u32) {
    let is_in = |it: &mut Session| client(it, machine).and_then(Client::level).is_some();
    let entered = trial.session.run_until(seconds * SECOND, is_in);
    assert!(entered, "{:?}", parting(trial, machine));
}

#[track_caller]
pub(crate) fn gets_halfway(trial: &mut Trial, machine: usize) {
    assert!(trial.session.run_until(100 * SECOND, |it| {
        let progress = client(it, machine).and_then(|it| it.swarm().progress());
        progress.is_some_and(|it| 2 * it.done_bytes > it.total_bytes)
    }));
}

pub(crate) fn parting(trial: &Trial, machine: usize) -> Option<Parting> {
    trial.session.client_events.iter().find_map(|event| match event {
        (whose, ClientEvent::Parted(why)) if *whose == machine => Some(why.clone()),
        _ => None,
    })
}

pub(crate) fn leavings(trial: &Trial) -> Vec<Farewell> {
    let left =
        |it: &HostEvent| if let HostEvent::Left { reason, .. } = it { Some(*reason) } else { None };
    trial.session.host_events.iter().filter_map(left).collect()
}

/// In maps.
pub(crate) fn from_host(trial: &Trial, machine: usize) -> f64 {
    trial.session.machines[machine].outlet.bytes_from_host as f64 / MIB as f64
}

pub(crate) fn to_peers(trial: &Trial, machine: usize) -> f64 {
    trial.session.machines[machine].outlet.bytes_to_peers as f64 / MIB as f64
}

fn on_stream<M>(
    mut keep: impl FnMut(usize, &mut M) -> bool,
) -> impl FnMut(usize, &mut Packet<M>) -> bool {
    move |machine, packet| match packet {
        Packet::Stream(message) => keep(machine, message),
        Packet::Datagram(_) => true,
    }
}

pub(crate) fn meddle_up(trial: &mut Trial, keep: impl FnMut(usize, &mut ToHost) -> bool + 'static) {
    trial.session.meddler.up = Box::new(on_stream(keep));
}

pub(crate) fn meddle_down(
    trial: &mut Trial,
    keep: impl FnMut(usize, &mut ToClient) -> bool + 'static,
) {
    trial.session.meddler.down = Box::new(on_stream(keep));
}

pub(crate) fn meddle_across(
    trial: &mut Trial,
    keep: impl FnMut(usize, &mut ToPeer) -> bool + 'static,
) {
    trial.session.meddler.across = Box::new(on_stream(keep));
}
