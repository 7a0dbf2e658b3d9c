//! The game's messages survive the wire, and fit the budgets that the netcode counts on.

mod samples;

use std::fmt::Debug;

use netfmt::{Message, Received, encoded_len, from_bytes, to_vec};
use redoubt_protocol::*;

fn packet<M: Message>(messages: &[M]) -> Vec<u8> {
    messages.iter().flat_map(|message| to_vec(message).unwrap()).collect()
}

fn assert_survive<M: Message + Debug + PartialEq>(sent: Vec<M>) {
    let received: Vec<_> = netfmt::messages::<M>(&packet(&sent)).map(Result::unwrap).collect();
    assert_eq!(received, sent.into_iter().map(Received::Known).collect::<Vec<_>>());
}

#[test]
fn messages_to_the_host_arrive_as_sent() {
    assert_survive(samples::to_host());
}

#[test]
fn messages_to_a_client_arrive_as_sent() {
    assert_survive(samples::to_client());
}

#[test]
fn no_flipped_bit_makes_a_reader_panic() {
    for mut bytes in [packet(&samples::to_host()), packet(&samples::to_client())] {
        for bit in 0..bytes.len() * 8 {
            bytes[bit / 8] ^= 1 << (bit % 8);
            netfmt::messages::<ToHost>(&bytes).for_each(drop);
            netfmt::messages::<ToClient>(&bytes).for_each(drop);
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
    }
}

#[test]
fn the_handshake_keeps_its_bytes() {
    let refusal = HelloReply::Refused(VersionRefusal { host: 2, client: 1 });
    assert_eq!(to_vec(&Hello { version: 0x0102 }).unwrap(), [0x02, 0x01]);
    assert_eq!(to_vec(&HelloReply::Accepted).unwrap(), [0x01]);
    assert_eq!(to_vec(&refusal).unwrap(), [0x0b, 0x00, 0x04, 0x00, 0x00]);
}

#[test]
fn another_version_is_refused_with_who_should_update() {
    assert_eq!(Hello::CURRENT.reply(), HelloReply::Accepted);
    for (client, older) in [(NETWORK_VERSION - 1, Side::Client), (NETWORK_VERSION + 1, Side::Host)]
    {
        let refusal = VersionRefusal { host: NETWORK_VERSION, client };
        assert_eq!(Hello { version: client }.reply(), HelloReply::Refused(refusal));
        assert_eq!(refusal.who_should_update(), older);
    }
}

#[test]
fn sequence_numbers_keep_their_order_across_the_wrap() {
    assert!(Sequence(2).is_after(Sequence(u16::MAX)));
    assert!(!Sequence(u16::MAX).is_after(Sequence(2)));
    assert!(!Sequence(2).is_after(Sequence(2)));
}

#[test]
fn an_id_holds_exactly_the_numbers_below_its_limit() {
    fn fits(id: impl netfmt::Wire) -> bool {
        encoded_len(&id).is_ok()
    }
    for (past, expected) in [(0, true), (1, false)] {
        assert_eq!(fits(PlayerId((MAX_PLAYERS - 1 + past) as u8)), expected);
        assert_eq!(fits(UnitId((MAX_UNITS - 1 + past) as u16)), expected);
        assert_eq!(fits(ObjectId((MAX_OBJECTS - 1 + past) as u16)), expected);
        assert_eq!(fits(BreakableId((MAX_BREAKABLES - 1 + past) as u16)), expected);
    }
}

#[test]
fn a_position_arrives_within_two_millimetres() {
    let sent = Position([1.2345, -511.999, 300.001]);
    let received: Position = from_bytes(&to_vec(&sent).unwrap()).unwrap();
    for (sent, received) in sent.0.into_iter().zip(received.0) {
        assert!((sent - received).abs() < 0.002, "{sent} arrived as {received}");
    }
}

#[test]
fn sixteen_running_players_take_under_80_kbit_a_second() {
    let snapshot = Snapshot { units: vec![samples::running_unit(); 16], ..Snapshot::default() };
    let bytes = encoded_len(&ToClient::Snapshot(snapshot)).unwrap();
    assert!(bytes * 8 * (TICKS_PER_SECOND as usize) < 80_000, "{bytes} bytes a tick");
}

#[test]
fn the_inputs_of_a_full_machine_fit_one_datagram() {
    let bytes = encoded_len(&ToHost::Inputs(samples::input_run())).unwrap();
    assert!(bytes * MAX_LOCAL_PLAYERS <= MAX_DATAGRAM_BYTES);
}

#[test]
fn a_full_roster_of_the_longest_names_fits_one_message() {
    let roster = ToClient::Players(vec![samples::player(); MAX_PLAYERS]);
    assert!(encoded_len(&roster).unwrap() <= MAX_MESSAGE_BYTES);
}
