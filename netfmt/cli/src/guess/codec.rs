//! Which codec sends the roots.

use std::collections::BTreeSet;

use netfmt_scan::{CodecUse, SendableType, Survey};
use netfmt_schema::Codec;

use super::words::{PROTOCOL_WORDS, has_word};
use super::{Choice, undecided};
use crate::failure::Result;

pub(super) fn choose(survey: &Survey, roots: &[&SendableType]) -> Result<Choice<Codec>> {
    let possible: Vec<&CodecUse> = survey
        .codecs
        .iter()
        .filter(|it| roots.iter().all(|root| root.codecs.contains(&it.codec)))
        .collect();
    let in_root_file = |it: &CodecUse| {
        it.calls.iter().any(|call| roots.iter().any(|root| *root.file == *call.file))
    };
    let in_root_package = |it: &CodecUse| roots.iter().any(|root| root.package == it.package);
    let in_protocol_file =
        |it: &CodecUse| it.calls.iter().any(|call| has_word(&call.file, PROTOCOL_WORDS));
    // Most projects also read some JSON, so it is the codec only where nothing else is as near.
    let rank = |it: &CodecUse| {
        (
            in_root_file(it),
            in_root_package(it) && !it.calls.is_empty() && it.codec != Codec::Json,
            it.codec != Codec::Json && !it.calls.is_empty(),
            in_root_package(it),
            in_protocol_file(it),
            !it.calls.is_empty(),
            it.codec != Codec::Json,
        )
    };
    let best = possible.iter().map(|it| rank(it)).max();
    let leaders: Vec<&&CodecUse> = possible.iter().filter(|it| Some(rank(it)) == best).collect();
    let evidence = |it: &CodecUse| {
        let call = it.calls.iter().max_by_key(|call| {
            (
                roots.iter().any(|root| *root.file == *call.file),
                has_word(&call.file, PROTOCOL_WORDS),
            )
        });
        call.map_or_else(
            || format!("{} depends on its crate", it.package),
            |call| format!("{call} uses it"),
        )
    };
    let is_clear = |first: &CodecUse| {
        leaders.iter().all(|it| it.codec == first.codec)
            && !(first.codec == Codec::Msgpack && first.calls.is_empty())
    };
    if let Some(first) = leaders.first().filter(|first| is_clear(first)) {
        let others: BTreeSet<&str> = possible
            .iter()
            .map(|it| it.codec.name())
            .filter(|name| *name != first.codec.name())
            .collect();
        let others = if others.is_empty() {
            String::new()
        } else {
            format!("; pass --codec if it is {}", Vec::from_iter(others).join(" or "))
        };
        return Ok(Choice { value: first.codec, why: format!("{}{others}", evidence(first)) });
    }
    let mut candidates: Vec<(String, String)> =
        possible.iter().map(|it| (it.codec.name().to_owned(), evidence(it))).collect();
    let unwritten = possible.iter().find(|it| it.codec == Codec::Msgpack && it.calls.is_empty());
    candidates.extend(unwritten.map(|it| (Codec::MsgpackNamed.name().to_owned(), evidence(it))));
    candidates.sort();
    candidates.dedup_by(|a, b| a.0 == b.0);
    Err(undecided(
        "which codec is used",
        "--codec",
        candidates,
        &format!("pass `--codec` with one of: {}", Codec::ALL.map(Codec::name).join(", ")),
    ))
}
