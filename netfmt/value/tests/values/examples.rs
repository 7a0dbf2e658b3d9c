//! What examples show, and when there is none.

use netfmt_schema::Codec;
use netfmt_value::{Example, NoExample, Sender, example};
use serde_json::json;

use crate::{breaks, in_every_codec, scan};

fn first(codec: Codec, old: &str, new: &str) -> Result<Example, NoExample> {
    let (old, new) = (scan(codec, old), scan(codec, new));
    example(&old, &new, &breaks(&old, &new)[0])
}

#[test]
fn an_inserted_field_is_read_as_the_next_one() {
    let source = |fields: &str| {
        format!(
            "#[sent] enum Message {{ Ping, Objects(Vec<State>) }}
             #[sent] struct State {{ object: u8, {fields} health: u8 }}"
        )
    };
    let found = first(Codec::Postcard, &source(""), &source("skin: u8,")).unwrap();
    assert_eq!(found.sender, Sender::New);
    assert_eq!(found.shown_value, "{ object: 1, skin: 2, health: 3 }");
    assert_eq!(found.shown_read_as.unwrap(), "{ object: 1, health: 2 }");
    assert_eq!(found.value, json!({ "Objects": [{ "object": 1, "skin": 2, "health": 3 }] }));
    assert_eq!(found.read_as.unwrap(), json!({ "Objects": [{ "object": 1, "health": 2 }] }));
    assert_eq!((found.bytes, found.error), (vec![1, 1, 1, 2, 3], None));
}

#[test]
fn a_widened_number_has_an_example_in_every_codec() {
    let [old, new] = ["u16", "u64"]
        .map(|ty| in_every_codec(&format!("#[sent] struct Message {{ gold: {ty}, level: u8 }}")));
    for (old, new) in old.iter().zip(&new) {
        let found = example(old, new, &breaks(old, new)[0]).unwrap();
        assert_ne!(found.read_as.is_some(), found.error.is_some(), "{}", old.codec);
        assert_ne!(found.read_as, Some(found.value), "{}", old.codec);
    }
}

#[test]
fn a_rename_elsewhere_is_not_taken_for_a_misreading() {
    let old =
        "#[sent] struct Message { name: u8, mode: Mode, gold: u32 } #[sent] enum Mode { Fast }";
    let new =
        "#[sent] struct Message { nick: u8, mode: Mode, gold: u64 } #[sent] enum Mode { Quick }";
    let found = first(Codec::Postcard, old, new).unwrap();
    assert_eq!((&found.value["gold"], found.read_as), (&json!(u64::MAX), None));
}

#[test]
fn a_change_of_codec_has_an_example() {
    let source = "#[sent] struct Message { id: u32 }";
    let (old, new) = (scan(Codec::Postcard, source), scan(Codec::BincodeFixint, source));
    assert!(example(&old, &new, &breaks(&old, &new)[0]).is_ok());
}

#[test]
fn a_foreign_type_is_avoided_where_a_message_can_do_without_it() {
    let source = |id: &str, ty: &str| format!("#[sent] struct Message {{ id: {id}, gold: {ty} }}");
    let found = |id| first(Codec::Json, &source(id, "u8"), &source(id, "u16"));
    assert_eq!(found("Option<other::Id>").unwrap().value, json!({ "id": null, "gold": 65535 }));
    let reason = found("other::Id").unwrap_err();
    assert_eq!(reason.to_string(), "netfmt knows `other::Id` by name alone");
}

#[test]
fn an_agreed_constant_and_hand_written_code_have_no_example() {
    let constant = |value: u8| format!("#[netfmt::agreed] const RATE: u8 = {value};");
    assert_eq!(first(Codec::Wire, &constant(1), &constant(2)).unwrap_err(), NoExample::Constant);
    let function = |value: u8| format!("#[netfmt::agreed] fn step() -> u8 {{ {value} }}");
    assert_eq!(first(Codec::Wire, &function(1), &function(2)).unwrap_err(), NoExample::Code);
}

#[test]
fn a_removal_that_loses_nothing_has_no_example() {
    let old = "#[sent] struct Message { id: u8, #[serde(default)] mark: () }";
    let reason = first(Codec::Json, old, "#[sent] struct Message { id: u8 }").unwrap_err();
    assert_eq!(reason, NoExample::Removal);
}

#[test]
fn a_recursive_type_gets_a_small_example() {
    let source = |ty: &str| {
        format!(
            "#[sent] enum Message {{ Both(Box<Message>, Box<Message>), Not(Box<Message>, {ty}), End }}"
        )
    };
    assert!(first(Codec::Borsh, &source("u8"), &source("u16")).unwrap().bytes.len() < 40);
}

#[test]
fn a_format_whose_least_message_is_huge_is_given_up() {
    let doubling: String =
        (0..60).map(|at| format!("#[sent] struct T{at}(T{0}, T{0});", at + 1)).collect();
    let source = |ty: &str| format!("{doubling} type T60 = u8; #[sent] struct Message(T0, {ty});");
    let reason = first(Codec::Json, &source("u8"), &source("u16")).unwrap_err();
    assert_eq!(reason.to_string(), "the smallest message that holds it is too large");
}

#[test]
fn a_new_required_key_is_shown_missing_from_an_older_builds_message() {
    let source = |field| format!("#[sent] struct Message {{ {field} a: u8 }}");
    let found = first(Codec::Json, &source(""), &source("force: bool,")).unwrap();
    assert_eq!(found.sender, netfmt_value::Sender::Old);
    assert!(found.error.unwrap().contains("missing field `force`"));
}

#[test]
fn lists_within_lists_get_a_small_example() {
    let nested =
        |leaf| format!("#[sent] struct Message({}{leaf}{});", "Vec<".repeat(60), ">".repeat(60));
    assert!(first(Codec::Json, &nested("u8"), &nested("String")).unwrap().bytes.len() < 20_000);
    let bounded = |leaf| {
        let list = |name, inner| format!("#[sent] struct {name}(#[wire(max = 300)] Vec<{inner}>);");
        [list("Message", "A"), list("A", "B"), list("B", "C"), list("C", leaf)].concat()
    };
    let [old, new] = ["u8", "u16"].map(bounded);
    assert!(first(Codec::Wire, &old, &new).unwrap().bytes.len() < 20_000);
}
