//! Loss, delay and silence.

use std::thread::sleep;
use std::time::{Duration, Instant};

use redoubt_protocol::*;
use redoubt_transport::*;

use crate::relay::Relay;
use crate::support::*;

const ROUND_TRIP: Duration = Duration::from_millis(100);

fn tick() {
    sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
}

fn number_of(event: ClientEvent) -> u16 {
    match &event {
        ClientEvent::Received(Packet::Datagram(messages)) => match messages[0] {
            ToClient::Ping(number) => number,
            _ => panic!("{event:?}"),
        },
        _ => panic!("{event:?}"),
    }
}

#[test]
fn a_full_datagram_each_tick_keeps_flowing_at_a_tenth_lost() {
    assert_flows(1);
}

#[test]
fn three_full_datagrams_each_tick_keep_flowing_at_a_tenth_lost() {
    assert_flows(3);
}

fn assert_flows(per_tick: usize) {
    const TICKS: u16 = 300;
    let mut host = listener();
    let relay = Relay::to(host.local_address(), ROUND_TRIP);
    let (mut client, id) = join_at(&mut host, relay.address);
    relay.lose(10);
    // The link alone leaves 90%. A stall of this machine can spoil a run, so any one run may pass.
    let mut percents = Vec::new();
    let passed = (0..8).any(|run| {
        let numbers = run * 2 * TICKS..run * 2 * TICKS + TICKS;
        let mut heard = 0;
        // The last few only give the others time to arrive.
        for number in numbers.start..numbers.end + 15 {
            (0..per_tick).for_each(|_| host.send(id, &full_datagram(number)));
            tick();
            let arrived = std::iter::from_fn(|| client.poll()).map(number_of);
            heard += arrived.filter(|it| numbers.contains(it)).count();
        }
        percents.push(heard * 100 / (numbers.len() * per_tick));
        percents.last() >= Some(&82)
    });
    println!("of {per_tick} a tick, the percent that arrived in each run: {percents:?}");
    assert!(passed);
}

#[test]
fn datagrams_that_could_not_leave_in_time_never_do() {
    let mut host = listener();
    let relay = Relay::to(host.local_address(), Duration::ZERO);
    let (mut client, id) = join_at(&mut host, relay.address);
    // With nothing acknowledged, the window fills and the rest have to wait.
    relay.lose(100);
    for _ in 0..60 {
        host.send(id, &full_datagram(0));
        sleep(Duration::from_millis(2));
    }
    sleep(Duration::from_secs(1));
    relay.lose(0);
    let mut stale = 0;
    eventually(|| {
        host.send(id, &full_datagram(1));
        let number = number_of(client.wait(soon())?);
        stale += usize::from(number == 0);
        (number == 1).then_some(())
    });
    // QUIC itself holds one.
    assert!(stale <= 1, "{stale} stale datagrams arrived");
}

#[test]
fn connecting_the_stream_and_its_end_all_survive_loss() {
    let mut host = listener();
    let relay = Relay::to(host.local_address(), ROUND_TRIP);
    relay.lose(10);
    let (mut client, id) = join_at(&mut host, relay.address);
    for number in 0..30 {
        tick();
        host.send(id, &ping(number));
    }
    host.close(id);
    for number in 0..30 {
        assert_eq!(at_client(&mut client), ClientEvent::Received(ping(number)));
    }
    assert_eq!(at_client(&mut client), ClientEvent::Closed(Closed::ByPeer));
}

#[test]
fn a_dead_link_times_out_at_both_ends_while_a_quiet_one_stays_open() {
    let mut host = listener();
    let (mut quiet, quiet_id) = join(&mut host);
    assert_eq!(host.wait(Instant::now() + Duration::from_secs(1)), None);
    let relay = Relay::to(host.local_address(), Duration::ZERO);
    let (mut cut_off, id) = join_at(&mut host, relay.address);
    relay.lose(100);
    assert_eq!(at_host(&mut host), HostEvent::Closed(id, Closed::TimedOut));
    assert_eq!(at_client(&mut cut_off), ClientEvent::Closed(Closed::TimedOut));
    quiet.send(&pong(1));
    assert_eq!(at_host(&mut host), HostEvent::Received(quiet_id, pong(1)));
}

#[test]
fn closing_over_a_dead_link_comes_to_an_end_and_frees_the_port() {
    // No other test takes ports on this address, where the system has it.
    let mut host = Listener::bind(([127, 0, 0, 3], 0).into()).unwrap_or_else(|_| listener());
    let address = host.local_address();
    let relay = Relay::to(address, Duration::ZERO);
    let (mut client, id) = join_at(&mut host, relay.address);
    relay.lose(100);
    host.send(id, &ping(1));
    client.send(&pong(1));
    client.close();
    host.shut_down();
    eventually(|| Listener::bind(address).ok());
}
