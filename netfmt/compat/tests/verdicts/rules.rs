//! Every rule's own example, and where findings point.

use netfmt_compat::{Additions, Rule, Severity, Verdict, compare, hazards};
use netfmt_schema::{Codec, History};

use crate::fixture::{changes_with, request, side, try_schema};

#[test]
fn each_example_sets_off_its_rule_alone_and_is_silent_against_itself() {
    for (rule, example) in Rule::ALL.iter().filter_map(|rule| Some((*rule, rule.example()?))) {
        let schema = |text| try_schema(&request(example.codec), text).unwrap();
        let new = schema(example.new);
        assert!(compare(&new, &History::new(), &new, Additions::All).changes.is_empty());
        let mut found: Vec<_> = match rule.severity() {
            Severity::Change(_) => {
                let changes =
                    compare(&schema(example.old), &History::new(), &new, Additions::All).changes;
                changes
                    .iter()
                    .map(|change| (change.rule, Severity::Change(change.verdict)))
                    .collect()
            }
            _ => hazards(&new).iter().map(|warning| (warning.rule, Severity::Warning)).collect(),
        };
        found.retain(|(other, severity)| {
            *other == rule || *severity != Severity::Change(Verdict::Compatible)
        });
        found.dedup();
        assert_eq!(found, [(rule, rule.severity())]);
    }
}

#[test]
fn a_finding_names_the_item_and_points_at_the_edit() {
    let cases = [
        (
            "@ struct Message {\n a: u8,\n «|skin: u8,»\n b: u8 }",
            Rule::FieldInserted,
            "Message.skin",
            (3, 2),
        ),
        (
            "@ struct Message {\n a: Vec<Option<«u8|i8»>> }",
            Rule::FieldTypeChanged,
            "Message.a",
            (2, 2),
        ),
        (
            "@ struct A(u8);\n@ struct B(u8, u8);\n@ struct Message { a: A, b: B,\n c: «A|B» }",
            Rule::FieldTypeChanged,
            "Message.c",
            (4, 2),
        ),
        (
            "@ struct W<T> { t: T }\n@ struct Message {\n w: W<«u8|i8»> }",
            Rule::FieldTypeChanged,
            "Message.w",
            (3, 2),
        ),
        (
            "@ struct W<T> { t: T,\n «|u: u8» }\n@ struct Message { w: W<u8> }",
            Rule::FieldInserted,
            "W<u8>.u",
            (2, 2),
        ),
        (
            "@ struct Message {\n r: Result<«u8|i8», u8> }",
            Rule::FieldTypeChanged,
            "Message.r",
            (2, 2),
        ),
        ("@ enum Message { A,\n «|X,»\n B, C }", Rule::VariantInserted, "Message::X", (2, 2)),
        ("@ struct\n Message { «a: u8,|» b: u8 }", Rule::FieldRemoved, "Message.a", (2, 2)),
        (
            "macro_rules! m { ($($f:tt)*) => { @ struct Message { $($f)* } } }\nm! { a: u8,\n b: «u8|i8» }",
            Rule::FieldTypeChanged,
            "Message.b",
            (3, 2),
        ),
    ];
    for (text, rule, item, position) in cases {
        let changes = changes_with(&request(Codec::Postcard), text);
        let breaks = changes.iter().filter(|change| change.verdict == Verdict::Breaking);
        let found: Vec<_> = breaks
            .map(|it| {
                (it.rule, it.item.to_string(), it.place.as_ref().map(|at| (at.line, at.column)))
            })
            .collect();
        assert_eq!(found, [(rule, item.to_owned(), Some(position))], "{text}");
    }
}

#[test]
fn a_finding_gives_the_shortest_way_from_a_root() {
    let text = "@ struct Unit { id: «u8|u16» } @ struct Deep(Unit); @ enum Message { Far(Vec<Deep>), Units { all: Vec<Unit> } }";
    for codec in [Codec::Postcard, Codec::Wire] {
        assert_eq!(changes_with(&request(codec), text)[0].sent_by(), ["Message::Units", "Unit"]);
    }
}

#[test]
fn the_policy_decides_which_additions_need_a_bump() {
    use Verdict::{Breaking, Compatible};
    let cases = [
        (
            Codec::Wire,
            "@ #[wire(messages)] enum M { #[wire(kind = 1)] A, «|#[wire(kind = 2)] B» }",
            Compatible,
        ),
        (Codec::Postcard, "@ enum Message { A, «|B» }", Breaking),
        (Codec::Json, "@ enum Message { A, «|B,» #[serde(other)] Other }", Compatible),
        (Codec::Json, "@ enum Message { A, «|B(u8),» #[serde(other)] Other }", Breaking),
        (Codec::Json, "@ struct Message { «|a: Option<u8>» }", Compatible),
        (Codec::Toml, "@ struct Message { «|a: Option<u8>» }", Compatible),
        (Codec::Toml, "@ enum Message { A { x: u8, «|y: Option<u8>» } }", Breaking),
        (
            Codec::Json,
            "bitflags! { @ struct Message: u8 { const A = 1; «|const B = 2;» } }",
            Breaking,
        ),
        (
            Codec::Postcard,
            "bitflags! { @ struct Message: u8 { const A = 1; «|const B = 2;» } }",
            Compatible,
        ),
    ];
    for (codec, text, by_default) in cases {
        let [old, new] = [0, 1].map(|at| try_schema(&request(codec), &side(text, at)).unwrap());
        let verdicts = [Additions::All, Additions::Ignored, Additions::None]
            .map(|allowed| compare(&old, &History::new(), &new, allowed).changes[0].verdict);
        assert_eq!(verdicts, [Compatible, by_default, Breaking], "{text}");
    }
}

#[test]
fn frozen_reaches_what_is_nested_but_not_its_other_uses() {
    let frozen = |text: &str| {
        changes_with(&request(Codec::Wire), text).iter().any(|change| change.is_frozen)
    };
    assert!(frozen(
        "@ struct V(«u8|u16»); @ struct Other(V); @ #[wire(frozen)] struct Hello { v: V }"
    ));
    assert!(frozen("@ enum V { A, «|B» } @ #[wire(frozen)] struct Hello { v: V }"));
    assert!(frozen("@ «#[wire(frozen)]|» struct Hello { v: «u8|u16» }"));
    assert!(!frozen(
        "@ struct V(u8); @ struct Other(«V|u16»); @ #[wire(frozen)] struct Hello { «v|w»: V }"
    ));
}

#[test]
fn a_futile_default_is_explained() {
    for field in ["#[serde(default)] b: u8", "b: Option<u8>"] {
        let changes = changes_with(
            &request(Codec::Postcard),
            &format!("@ struct Message {{ a: u8, «|{field}» }}"),
        );
        assert!(changes[0].notes[0].contains("does not help"), "{:?}", changes[0].notes);
    }
}

#[test]
fn a_field_that_takes_another_hand_written_type_is_the_finding() {
    let changes = changes_with(
        &request(Codec::Postcard),
        "struct A; impl Serialize for A { fn serialize(&self) { 1 } }
        struct B; impl Serialize for B { fn serialize(&self) { 2 } }
        @ struct Message { a: A, b: B, id: «A|B» }",
    );
    let found: Vec<_> = changes.iter().map(|it| (it.verdict, &*it.message)).collect();
    let message = "`Message.id` changed from `A` to `B`";
    assert_eq!(found, [(netfmt_compat::Verdict::Review, message)]);
}

#[test]
fn an_agreed_constant_may_be_frozen() {
    for (attribute, is_frozen) in [("agreed", false), ("agreed(frozen)", true)] {
        let text = format!("#[netfmt::{attribute}] const MAGIC: u8 = «1|2»;");
        assert_eq!(changes_with(&request(Codec::Wire), &text)[0].is_frozen, is_frozen);
    }
    let thawed = "#[netfmt::agreed«(frozen)|»] const MAGIC: u8 = 1;";
    assert_eq!(changes_with(&request(Codec::Wire), thawed)[0].rule, Rule::ProtectionRemoved);
}

#[test]
fn a_variant_that_repacks_bitcodes_tags_is_not_said_to_be_refused() {
    let messages = |variants: &str| -> Vec<String> {
        let text =
            format!("#[derive(bitcode::Encode, bitcode::Decode)] enum Message {{ {variants} }}");
        changes_with(&request(Codec::Bitcode), &text).into_iter().map(|it| it.message).collect()
    };
    let repacked = "`Message` went from 2 variants to 3, which bitcode packs differently";
    assert_eq!(messages("A, B, «|C»"), [repacked, "`Message` gained the variant `C`"]);
    assert!(messages("A, B, C, D, E, «|F»")[0].ends_with("refuse a message that uses it"));
}
