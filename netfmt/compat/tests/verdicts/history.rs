//! No sequence of harmless steps adds up to an unseen break.

use netfmt_compat::{Additions, Verdict, compare};
use netfmt_schema::{Codec, History};

use crate::fixture::{recorded, request, side, try_schema, worst};

/// The verdict of each step between the sides of `text`, with the history that the steps leave.
fn steps(codec: Codec, count: usize, text: &str) -> Vec<Verdict> {
    let schemas: Vec<_> =
        (0..=count).map(|at| try_schema(&request(codec), &side(text, at)).unwrap()).collect();
    let mut history = History::new();
    let step = |pair: &[netfmt_schema::Schema]| {
        let comparison = compare(&recorded(pair[0].clone()), &history, &pair[1], Additions::All);
        history = comparison.history;
        worst(&comparison.changes)
    };
    schemas.windows(2).map(step).collect()
}

#[test]
fn the_second_of_two_harmless_looking_steps_is_the_break() {
    let cases = [
        (Codec::Postcard, "@ struct Message { «a|t|t»: u8, «b|b|a»: u8 }"),
        (Codec::Postcard, "@ struct Message { «a|x|b»: u8, «b|y|a»: u8 }"),
        (Codec::Postcard, "@ struct «M|N|O» { «a|x|b»: u8, «b|y|a»: u8 } type Message = «M|N|O»;"),
        (Codec::Postcard, "@ struct Message «{ a: u8, b: u8 }|(u8, u8);|{ b: u8, a: u8 }»"),
        (Codec::Postcard, "@ enum Message { «A|X|B», «B|Y|A» }"),
        (Codec::Postcard, "@ enum Message { «A|X|X, A» }"),
        (
            Codec::Wire,
            "@ #[wire(flags = u8)] struct F { #[wire(bit = 0)] «a|x|b»: bool, #[wire(bit = 1)] «b|y|a»: bool }",
        ),
        (
            Codec::Wire,
            "#[netfmt::agreed] const «A|X|B»: u8 = 1; #[netfmt::agreed] const «B|Y|A»: u8 = 2;",
        ),
        (
            Codec::Json,
            r#"@ struct Message { «a|#[serde(alias = "b")] a|#[serde(alias = "a")] b»: u8 }"#,
        ),
        (Codec::Json, "@ struct Message { a: u8, «|#[serde(default)] b: u8|b: u8» }"),
        (
            Codec::Json,
            r#"@ struct Message { «|#[serde(default)]|#[serde(default, skip_serializing_if = "Vec::is_empty")]» a: Vec<u8> }"#,
        ),
        (
            Codec::Json,
            "@ «#[serde(deny_unknown_fields)]||» struct Message { a: u8, «||b: Option<u8>» }",
        ),
        (
            Codec::Json,
            r#"@ struct Message { «#[serde(alias = "b")]||» a: u8, «||b: Option<String>» }"#,
        ),
    ];
    for (codec, text) in cases {
        assert_eq!(steps(codec, 2, text), [Verdict::Compatible, Verdict::Breaking], "{text}");
    }
}

#[test]
fn a_name_may_change_again_or_change_back() {
    for text in ["@ struct Message { «a|x|y|a»: u8, b: u8 }", "@ enum Message { «A|X|Y|A», B }"]
    {
        assert_eq!(steps(Codec::Postcard, 3, text), [Verdict::Compatible; 3], "{text}");
    }
}
