//! The game's messages survive the wire, and fit the budgets that the netcode counts on.

mod frozen;
mod samples;
mod values;

use std::fmt::Debug;

use netfmt::{DecodeError, Message, encoded_len, from_bytes, to_vec};
use redoubt_protocol::*;

fn packet<M: Message + Clone>(messages: &[M]) -> Vec<u8> {
    Packet::Datagram(messages.to_vec()).encode().unwrap()
}

fn assert_survive<M: Message + Clone + Debug + PartialEq>(sent: Vec<M>) {
    assert_eq!(decode::<M>(&packet(&sent)).unwrap(), sent);
    for kind in 0..0x80 {
        let is_known = !matches!(from_bytes::<M>(&[kind, 0]), Err(DecodeError::UnknownKind(_)));
        let has_sample = sent.iter().any(|message| message.kind() == u32::from(kind));
        assert_eq!(is_known, has_sample, "kind {kind} needs a sample");
    }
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
fn messages_between_players_arrive_as_sent() {
    assert_survive(samples::to_peer());
}

#[test]
fn the_largest_manifest_page_and_piece_each_fit_one_message() {
    let pack = PackEntry { name: "p".repeat(MAX_NAME_BYTES), bytes: 1 };
    for parcel in [
        Parcel::Manifest(Manifest { map_bytes: 1, packs: vec![pack; MAX_BUNDLE_PACKS] }),
        Parcel::Hashes(vec![ContentHash([0; 32]); HASHES_PER_PAGE]),
        Parcel::Piece(vec![0; PIECE_BYTES]),
    ] {
        let message = ToClient::Parcel { attempt: Attempt(0), parcel };
        assert!(encoded_len(&message).unwrap() <= MAX_MESSAGE_BYTES);
    }
}

#[test]
fn no_flipped_bit_makes_a_reader_panic() {
    for mut bytes in
        [packet(&samples::to_host()), packet(&samples::to_client()), packet(&samples::to_peer())]
    {
        for bit in 0..bytes.len() * 8 {
            bytes[bit / 8] ^= 1 << (bit % 8);
            netfmt::messages::<ToHost>(&bytes).for_each(drop);
            netfmt::messages::<ToClient>(&bytes).for_each(drop);
            netfmt::messages::<ToPeer>(&bytes).for_each(drop);
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
    }
}

#[test]
fn decoding_skips_an_unknown_kind_and_refuses_a_packet_that_is_cut_short() {
    let known = Packet::Stream(ToHost::Pong(1)).encode().unwrap();
    let bytes = [&known[..], &[0x7f, 1, 0xaa], &known].concat();
    assert_eq!(decode(&bytes), Ok(vec![ToHost::Pong(1); 2]));
    assert_eq!(decode::<ToHost>(&bytes[..bytes.len() - 1]), Err(DecodeError::UnexpectedEnd));
    assert_eq!(decode::<ToHost>(&[]), Ok(Vec::new()));
}

#[test]
fn an_id_holds_exactly_the_numbers_below_its_limit() {
    fn fits(id: impl netfmt::Wire) -> bool {
        encoded_len(&id).is_ok()
    }
    let life = Life::default();
    for (past, expected) in [(0, true), (1, false)] {
        assert_eq!(fits(PlayerId((MAX_PLAYERS - 1 + past) as u8)), expected);
        assert_eq!(fits(UnitId { slot: (MAX_UNITS - 1 + past) as u16, life }), expected);
        assert_eq!(fits(ObjectId { slot: (MAX_OBJECTS - 1 + past) as u16, life }), expected);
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
fn sixteen_running_players_take_under_48_kbit_a_second() {
    let snapshot = Snapshot { units: vec![samples::running_unit(); 16], ..Snapshot::default() };
    let bytes = encoded_len(&ToClient::Snapshot(snapshot)).unwrap();
    assert!(bytes * 8 * (TICKS_PER_SECOND as usize) < 48_000, "{bytes} bytes a tick");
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
