//! Corrupted messages, and a client that floods.

use std::time::Duration;

use redoubt_content::catalog;
use redoubt_netcode::{Host, HostEvent, HostOptions, Output, TICK};
use redoubt_nettest::{Conditions, Scenario};
use redoubt_protocol::{
    Acknowledgement, BreakableId, Cause, Cell, Command, ConnectionId, Farewell, GrantCount,
    HitReport, InputRun, JoinRequest, Moment, Packet, PlayerId, Position, Profile, RoundId,
    Sequence, Skin, Step, Target, ToHost,
};
use redoubt_world::Rules;

use crate::figures::{play, scenario};
use crate::lab::{link, plan};

#[test]
fn with_a_third_of_messages_corrupted_nothing_panics_and_some_play_goes_on() {
    let conditions =
        Conditions { corruption: 1.0 / 3.0, jitter: Duration::from_millis(20), ..link(50, 2) };
    let report = play(&Scenario { games: 3, ..scenario(conditions, 120) }, |_| {});
    assert!(report.disconnects > 0 && report.hit_reports > 0 && report.throws_host > 0, "{report}");
}

const FLOODER: ConnectionId = ConnectionId(1);

/// The most that the host's memory grows while a machine in its round sends `per_tick` packets a
/// tick for a minute, and why the machine was sent away, if it was.
fn flood(
    per_tick: u32,
    packet: impl Fn(u32, GrantCount) -> Packet<ToHost>,
) -> (u64, Option<Farewell>) {
    let mut host =
        Host::new(HostOptions::default(), plan(Rules::default()), Vec::new(), Duration::ZERO);
    let players = vec![Profile { name: "Flood".to_owned(), skin: Skin(0) }];
    host.start();
    host.connected(FLOODER, ([192, 0, 2, 1], 0).into(), Duration::ZERO);
    for message in [
        ToHost::Join(JoinRequest { content: catalog().hash(), players, shares: false }),
        ToHost::Loaded(RoundId(1)),
    ] {
        host.received(FLOODER, Packet::Stream(message), Duration::ZERO);
    }
    host.take_output();
    let mut farewell = None;
    let memory = allocation_counter::measure(|| {
        for tick in 0..1800 {
            let now = TICK * tick;
            host.advance(now);
            let grants = host.world().unwrap().grants_offered(PlayerId(0));
            host.received(FLOODER, inputs(tick + 1, grants), now);
            (0..per_tick)
                .for_each(|it| host.received(FLOODER, packet(tick * per_tick + it, grants), now));
            assert!(
                host.take_output().iter().filter(|it| matches!(it, Output::Send(..))).count() < 10
            );
            for event in host.take_events() {
                if let HostEvent::Left { reason, .. } = event {
                    farewell = Some(reason);
                }
            }
        }
    });
    (memory.bytes_max, farewell)
}

fn inputs(step: u32, grants: GrantCount) -> Packet<ToHost> {
    let commands = vec![Command { grants, ..Command::default() }; 7];
    let run = InputRun { player: PlayerId(0), newest: Step(step), commands };
    Packet::Datagram(vec![ToHost::Round(RoundId(1)), ToHost::Inputs(run)])
}

fn reports(count: usize) -> Packet<ToHost> {
    let report = HitReport {
        shooter: PlayerId(0),
        step: Step(1 << 23),
        flight: 0,
        seen: Moment::default(),
        cause: Cause::Melee,
        target: Target::Breakable(BreakableId(0)),
        eye: Cell::default(),
        centre: None,
        point: Position::default(),
    };
    Packet::Stream(ToHost::Hits(vec![report; count]))
}

#[test]
fn memory_stays_bounded_under_a_flooding_client() {
    const MOST_BYTES: u64 = 512 * 1024;
    let acknowledge = |it: u32, _| {
        let acknowledgement = Acknowledgement { newest: Sequence(it as u16), earlier: it };
        Packet::Datagram(vec![ToHost::Round(RoundId(1)), ToHost::Acknowledge(acknowledgement)])
    };
    let (choose, loaded) = (
        ToHost::Choose { player: PlayerId(0), team: None, ready: true },
        ToHost::Loaded(RoundId(1)),
    );
    let misbehaved = Some(Farewell::Misbehaved);
    for (name, (bytes, farewell), expected) in [
        ("inputs", flood(300, |it, grants| inputs(it / 150 + 9, grants)), None),
        ("acknowledgements", flood(300, acknowledge), None),
        ("reports under the limit", flood(1, |_, _| reports(10)), None),
        ("reports that never come due", flood(1, |_, _| reports(40)), misbehaved),
        ("reports", flood(50, |_, _| reports(255)), misbehaved),
        ("choices", flood(50, |_, _| Packet::Stream(choose.clone())), misbehaved),
        ("loads", flood(30, |_, _| Packet::Stream(loaded.clone())), None),
    ] {
        assert!(bytes < MOST_BYTES, "{name}: {bytes}");
        assert_eq!(farewell, expected, "{name}");
    }
}
