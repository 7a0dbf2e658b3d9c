//! Finding hosts, with every probe sent to a loopback socket of the test's own.

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use redoubt_protocol::*;
use redoubt_transport::*;

use crate::support::*;

fn beacon(port: u16) -> Beacon {
    Beacon {
        version: NETWORK_VERSION,
        port,
        host_name: "Friday night".into(),
        map_title: "Cistern".into(),
        mode: "Team deathmatch".into(),
        players: 3,
        places: 16,
    }
}

fn announce(address: SocketAddr, beacon: Beacon) -> Announcer {
    let mut announcer = Announcer::bind(address).unwrap();
    announcer.set(beacon);
    announcer
}

#[track_caller]
fn await_beacons(finder: &mut Finder, expected: &[Beacon]) {
    eventually(|| {
        finder.poll();
        finder.hosts().iter().map(|it| &it.beacon).eq(expected).then_some(())
    });
}

fn socket() -> UdpSocket {
    let socket = UdpSocket::bind(any_port()).unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(90))).unwrap();
    socket
}

fn probe(magic: [u8; 4], token: u32, length: usize) -> Vec<u8> {
    let mut bytes = netfmt::to_vec(&Probe { magic, token }).unwrap();
    bytes.resize(length, 0);
    bytes
}

#[test]
fn a_found_host_can_be_joined() {
    let mut host = listener();
    let beacon = beacon(host.local_address().port());
    let announcer = announce(any_port(), beacon.clone());
    let mut finder = Finder::new(vec![announcer.local_address()]).unwrap();
    await_beacons(&mut finder, &[beacon]);
    assert!(finder.hosts()[0].ping > Duration::ZERO);
    join_at(&mut host, finder.hosts()[0].address);
}

#[test]
fn hosts_on_one_machine_are_all_listed_kept_current_and_forgotten_when_silent() {
    let mut first = announce(any_port(), beacon(1));
    let newer = Beacon { version: 999, ..beacon(2) };
    let second = announce(first.local_address(), newer.clone());
    assert!(second.local_address().port() - first.local_address().port() < DISCOVERY_PORTS);
    let mut finder = Finder::new(vec![second.local_address(), first.local_address()]).unwrap();
    await_beacons(&mut finder, &[beacon(1), newer]);
    let fuller = Beacon { players: 4, ..beacon(1) };
    first.set(fuller.clone());
    drop(second);
    await_beacons(&mut finder, &[fuller]);
}

#[test]
fn long_text_is_shortened_and_control_characters_are_replaced() {
    let sent = Beacon { host_name: "é".repeat(40), mode: "a\u{1b}[2J\n".into(), ..beacon(1) };
    let announcer = announce(any_port(), sent);
    let mut finder = Finder::new(vec![announcer.local_address()]).unwrap();
    let shown =
        Beacon { host_name: "é".repeat(30) + "…", mode: "a�[2J�".into(), ..beacon(1) };
    await_beacons(&mut finder, &[shown]);
}

#[test]
fn only_a_probe_as_long_as_the_reply_is_answered() {
    let announcer = announce(any_port(), beacon(1));
    let reply = ProbeReply { magic: ProbeReply::MAGIC, token: 4, instance: 0, beacon: beacon(1) };
    let length = netfmt::encoded_len(&reply).unwrap();
    let asker = socket();
    for bytes in [
        Vec::new(),
        probe(Probe::MAGIC, 1, length - 1),
        probe(ProbeReply::MAGIC, 2, Probe::PADDED_BYTES),
        vec![0xff; 1400],
        probe(Probe::MAGIC, 4, length),
    ] {
        asker.send_to(&bytes, announcer.local_address()).unwrap();
    }
    let mut buffer = [0; 2048];
    assert_eq!(asker.recv(&mut buffer).unwrap(), length);
    assert_eq!(netfmt::from_bytes::<ProbeReply>(&buffer[..length]).unwrap().token, 4);
}

#[test]
fn a_burst_of_probes_is_not_all_answered() {
    const BURST: u32 = 100;
    let announcer = announce(any_port(), beacon(1));
    let asker = socket();
    asker.set_read_timeout(Some(Duration::from_millis(20))).unwrap();
    let ask = |token| {
        let bytes = probe(Probe::MAGIC, token, Probe::PADDED_BYTES);
        asker.send_to(&bytes, announcer.local_address()).unwrap();
    };
    (0..BURST).for_each(ask);
    let (mut answered, mut buffer) = (0, [0; 2048]);
    eventually(|| {
        let Ok(length) = asker.recv(&mut buffer) else {
            ask(BURST);
            return None;
        };
        let token = netfmt::from_bytes::<ProbeReply>(&buffer[..length]).unwrap().token;
        answered += u32::from(token < BURST);
        (token == BURST).then_some(())
    });
    assert!((1..BURST).contains(&answered), "{answered}");
}

#[test]
fn a_finder_ignores_what_it_did_not_ask_for_and_lists_a_host_at_two_addresses_once() {
    let asked = socket();
    let mut finder = Finder::new(vec![asked.local_addr().unwrap()]).unwrap();
    let mut buffer = [0; 2048];
    let (length, from) = asked.recv_from(&mut buffer).unwrap();
    assert_eq!(length, Probe::PADDED_BYTES);
    let (Probe { token, .. }, _) = netfmt::from_prefix(&buffer).unwrap();
    let reply = |magic, token, port: u16| {
        let beacon = beacon(port);
        netfmt::to_vec(&ProbeReply { magic, token, instance: port.into(), beacon }).unwrap()
    };
    let replies = [
        vec![1, 2, 3],
        reply(Probe::MAGIC, token, 1),
        reply(ProbeReply::MAGIC, !token, 2),
        reply(ProbeReply::MAGIC, token, 3),
        reply(ProbeReply::MAGIC, token, 3),
        reply(ProbeReply::MAGIC, token, 4),
    ];
    let senders = replies.each_ref().map(|_| socket());
    for (sender, bytes) in senders.iter().zip(replies) {
        sender.send_to(&bytes, from).unwrap();
    }
    await_beacons(&mut finder, &[beacon(3), beacon(4)]);
}
