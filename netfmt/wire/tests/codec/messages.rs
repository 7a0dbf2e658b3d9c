//! How an older build reads what a newer one sends.

use netfmt::{DecodeError, Message, Received, Wire, from_bytes, message_len, messages, to_vec};

use crate::{assert_survives, send};

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(messages, retired(9))]
enum Old {
    #[wire(kind = 1)]
    Ping(u8),
    #[wire(kind = 2)]
    Batch(Vec<Old>, bool),
    #[wire(kind = 3)]
    Relay(Option<Box<Old>>, u8),
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(messages)]
enum New {
    #[wire(kind = 4)]
    Chat(String),
    #[wire(kind = 3)]
    Relay(Option<Box<New>>, u8),
    #[wire(kind = 2)]
    Batch(Vec<New>, bool),
    #[wire(kind = 1)]
    Ping(u8),
}

fn chat() -> New {
    New::Chat("hello".into())
}

fn read(bytes: &[u8]) -> Vec<Result<Received<Old>, DecodeError>> {
    messages(bytes).collect()
}

#[test]
fn an_unknown_kind_is_skipped_and_reported() {
    assert_eq!(
        read(&to_vec(&[chat(), New::Ping(7)]).unwrap()),
        [Ok(Received::Skipped { kind: 4 }), Ok(Received::Known(Old::Ping(7)))]
    );
}

#[test]
fn a_lone_unknown_kind_is_an_error_that_names_it() {
    assert_eq!(send::<Old>(&chat()), Err(DecodeError::UnknownKind(4)));
}

#[test]
fn a_sequence_drops_unknown_kinds() {
    let batch = New::Batch(vec![chat(), New::Ping(7), chat()], true);
    assert_eq!(send(&batch), Ok(Old::Batch(vec![Old::Ping(7)], true)));
}

#[test]
fn a_sequence_drops_them_through_wrappers_that_add_no_bits() {
    #[derive(Wire, Debug, PartialEq)]
    struct Wrapped([Box<(Old,)>; 1], #[wire(skip)] u8);
    let expected = Wrapped([Box::new((Old::Ping(7),))], 0);
    assert_eq!(send(&vec![chat(), New::Ping(7)]), Ok(vec![expected]));
}

#[test]
fn an_element_with_more_than_a_message_in_it_is_not_dropped() {
    assert_eq!(send::<Vec<(Old, u8)>>(&vec![(chat(), 1_u8)]), Err(DecodeError::UnknownKind(4)));
}

#[test]
fn an_unknown_kind_in_a_field_skips_the_enclosing_message() {
    let relay = New::Relay(Some(Box::new(chat())), 5);
    assert_eq!(
        read(&to_vec(&[relay.clone(), New::Ping(7)]).unwrap()),
        [Ok(Received::Skipped { kind: 4 }), Ok(Received::Known(Old::Ping(7)))]
    );
    assert_eq!(send(&New::Batch(vec![relay], true)), Ok(Old::Batch(vec![], true)));
}

#[test]
fn a_payload_cannot_read_past_its_frame_or_leave_some_of_it() {
    assert_eq!(read(&[1, 0, 1, 1, 7]), [Err(DecodeError::UnexpectedEnd)]);
    assert_eq!(read(&[1, 2, 7, 0, 1, 1, 7]), [Err(DecodeError::TrailingBytes)]);
    assert_eq!(read(&[4, 3, 0]), [Err(DecodeError::UnexpectedEnd)]);
}

#[test]
fn a_header_has_one_spelling() {
    assert_eq!(from_bytes::<Old>(&[0x81, 0x00, 1, 7]), Err(DecodeError::Invalid));
    assert_eq!(from_bytes::<Old>(&[0x80, 0x80, 0x80, 0x80, 0x10, 0]), Err(DecodeError::Invalid));
    assert_eq!(from_bytes::<Old>(&[0xff; 12]), Err(DecodeError::Invalid));
}

#[test]
fn nested_payloads_survive_each_size_of_length() {
    for length in (115..135).chain(16_370..16_390) {
        assert_survives(New::Batch(vec![New::Chat("x".repeat(length)), New::Ping(1)], true));
    }
}

#[test]
fn a_stream_learns_the_length_once_the_header_is_whole() {
    let bytes = to_vec(&New::Chat("x".repeat(200))).unwrap();
    assert_eq!(message_len(&[]), Ok(None));
    assert_eq!(message_len(&bytes[..2]), Ok(None));
    assert_eq!(message_len(&bytes[..3]), Ok(Some(bytes.len())));
    assert_eq!(message_len(&[0xff; 6]), Err(DecodeError::Invalid));
}

#[test]
fn a_message_knows_its_kind() {
    assert_eq!((chat().kind(), Old::Ping(0).kind()), (4, 1));
}
