//! Bytes to JSON, and where that fails.

use netfmt_schema::Codec;
use netfmt_value::{Format, decode, example};
use serde_json::json;

use crate::{breaks, in_every_codec, message, scan};

const UNITS: &str = "#[sent] struct Message { tick: u8, units: Vec<Unit> }
                     #[sent] struct Unit { id: u8, is_alive: bool }";

#[test]
fn the_message_in_the_specification_decodes() {
    let source = "#[sent] #[wire(messages)] enum Message { #[wire(kind = 2)] Unit {
        #[wire(bits = 10)] id: u16, #[wire(range = -1.0..=1.0, bits = 4)] lean: f32,
        #[wire(varint)] score: i32, seat: Option<bool> } }";
    let value = decode(&scan(Codec::Wire, source), &message(), &[2, 3, 5, 0xdc, 0x0d]).unwrap();
    assert_eq!(value.to_string(), r#"{"Unit":{"id":5,"lean":0.0,"score":-2,"seat":true}}"#);
}

#[test]
fn a_sequence_drops_a_message_of_an_unknown_kind() {
    let source = "#[sent] struct Message(Vec<Event>);
                  #[sent] #[wire(messages)] enum Event { #[wire(kind = 1)] Ping }";
    let value = decode(&scan(Codec::Wire, source), &message(), &[0b0101, 9, 1, 0xff, 1, 0]);
    assert_eq!(value, Ok(json!(["Ping"])));
}

#[test]
fn an_error_names_the_offset_and_the_field() {
    let cases: [(Codec, &[u8], usize); 6] = [
        (Codec::Postcard, &[7, 2, 1, 1, 2, 9], 5),
        (Codec::Bcs, &[7, 2, 1, 1, 2, 9], 5),
        (Codec::BincodeVarint, &[7, 2, 1, 1, 2, 9], 5),
        (Codec::Borsh, &[7, 2, 0, 0, 0, 1, 1, 2, 9], 8),
        (Codec::Msgpack, &[0x92, 7, 0x92, 0x92, 1, 0xc3, 0x92, 2, 9], 8),
        (Codec::Json, br#"{"units":[{"id":1,"is_alive":true},{"is_alive":9}]}"#, 47),
    ];
    for (codec, bytes, offset) in cases {
        let error = decode(&scan(codec, UNITS), &message(), bytes).unwrap_err();
        assert_eq!((error.offset, &*error.path), (offset, "Message.units[1].is_alive"), "{codec}");
    }
}

#[test]
fn bytes_after_the_value_are_an_error_in_every_codec() {
    let others = in_every_codec(&UNITS.replace("id: u8", "id: String"));
    for (schema, other) in in_every_codec(UNITS).iter().zip(&others) {
        let found = example(schema, other, &breaks(schema, other)[0]).unwrap();
        let sender = [schema, other][found.sender as usize];
        assert_eq!(decode(sender, &message(), &found.bytes), Ok(found.value), "{}", sender.codec);
        let error = decode(sender, &message(), &[&found.bytes[..], &[1]].concat()).unwrap_err();
        // toml takes the byte for a key, and misses the `=` after it.
        let offset = found.bytes.len() + usize::from(sender.codec == Codec::Toml);
        assert_eq!(error.offset, offset, "{}: {error}", sender.codec);
    }
}

#[test]
fn fields_keep_the_order_of_the_source() {
    let value = decode(
        &scan(Codec::Json, "#[sent] struct Message { z: u8, a: u128 }"),
        &message(),
        br#"{"a":18446744073709551616,"z":1}"#,
    );
    assert_eq!(value.unwrap().to_string(), r#"{"z":1,"a":"18446744073709551616"}"#);
}

#[test]
fn endless_nesting_is_refused() {
    let source = "#[sent] struct Message { next: Option<Box<Message>> }";
    let inputs = [
        (Codec::Wire, vec![0xff; 1000]),
        (Codec::Postcard, vec![1; 1000]),
        (Codec::BincodeFixint, vec![1; 1000]),
        (Codec::Bitcode, vec![1; 1000]),
        (Codec::Msgpack, vec![0x91; 1000]),
        (Codec::Cbor, b"\xa1\x64next".repeat(1000)),
        (Codec::Json, br#"{"next":"#.repeat(1000)),
    ];
    for (codec, bytes) in inputs {
        let error = decode(&scan(codec, source), &message(), &bytes).unwrap_err();
        assert_eq!(error.cause, "it is nested more than 200 levels deep", "{codec}");
    }
}

#[test]
fn a_false_length_allocates_nothing() {
    let huge = [0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f];
    for ty in ["String", "Vec<u64>", "Vec<()>", "[[(); 4000000000]; 4000000000]"] {
        for codec in [Codec::BincodeFixint, Codec::Postcard, Codec::Borsh] {
            let schema = scan(codec, &format!("#[sent] struct Message({ty});"));
            assert!(decode(&schema, &message(), &huge).is_err(), "{codec} {ty}");
        }
    }
}

#[test]
fn random_bytes_never_panic_and_what_decodes_is_written_back_alike() {
    let source = "#[sent] enum Message { A(Vec<Option<i16>>, char), B { map: std::collections::BTreeMap<u8, String> },
        C([Result<bool, u64>; 3]), D, E(std::num::NonZeroU8, ()) }";
    let mut random = fastrand::Rng::with_seed(1);
    for schema in in_every_codec(source) {
        let format = Format::new(&schema);
        for _ in 0..3000 {
            let length = random.usize(..12);
            let mut byte = |_| if random.bool() { random.u8(..5) } else { random.u8(..) };
            let bytes: Vec<u8> = (0..length).map(&mut byte).collect();
            if let Ok(value) = format.decode(&message(), &bytes) {
                let again = format.encode(&message(), &value).unwrap();
                assert_eq!(format.decode(&message(), &again), Ok(value), "{}", schema.codec);
            }
        }
    }
}

#[test]
fn bitcode_is_not_driven_into_a_panic_by_what_it_cannot_carry() {
    let source = "#[sent] struct Message(Vec<Event>);
        #[sent] #[serde(tag = \"t\", content = \"c\")] enum Event { A(u8), B(String) }";
    let schema = scan(Codec::Bitcode, source);
    assert!(decode(&schema, &message(), &[2, 0, 1, 5, 1, 97]).is_err());
}

#[test]
fn toml_is_read_and_written_with_no_key_for_none() {
    let source = "#[sent] struct Message { name: Option<String>, units: Vec<Unit> }
                  #[sent] enum Unit { Scout { id: u8 } }";
    let (schema, text) = (scan(Codec::Toml, source), "[[units]]\n\n[units.Scout]\nid = 7\n");
    let format = Format::new(&schema);
    let value = format.decode(&message(), text.as_bytes()).unwrap();
    assert_eq!(value.to_json(), json!({ "name": null, "units": [{ "Scout": { "id": 7 } }] }));
    assert_eq!(format.encode(&message(), &value).unwrap(), text.as_bytes());
    let error = decode(&schema, &message(), text.replace('7', "700").as_bytes()).unwrap_err();
    assert!(error.path.ends_with("id") && error.cause.contains("700"), "{error}");
}
