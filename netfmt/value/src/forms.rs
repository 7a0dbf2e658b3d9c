//! The types that accept only some of what they are sent as: see [`netfmt_schema::Type::Only`].

use std::collections::HashSet;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};

use crate::Value;
use crate::fault::{Result, refused};

/// Whatever a self-describing codec sends: `serde_json::Value`.
pub(crate) const ANY: &str = "any-json";

const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// Each form of text, with a sample of it and a test that every valid text passes.
type TextForm = (&'static str, &'static str, fn(&str) -> bool);
const TEXTS: [TextForm; 14] = [
    ("ipv4", "10.0.0.1", |text| text.parse::<Ipv4Addr>().is_ok()),
    ("ipv6", "::1", |text| text.parse::<Ipv6Addr>().is_ok()),
    ("ip", "::1", |text| text.parse::<IpAddr>().is_ok()),
    ("socket-v4", "10.0.0.1:80", |text| text.parse::<SocketAddrV4>().is_ok()),
    ("socket-v6", "[::1]:80", |text| text.parse::<SocketAddrV6>().is_ok()),
    ("socket", "[::1]:80", |text| text.parse::<SocketAddr>().is_ok()),
    ("rfc3339", "2001-02-03T04:05:06Z", |text| text.contains('-') && text.contains(':')),
    ("date", "2001-02-03", |text| text.contains('-') && !text.contains(':')),
    ("time", "04:05:06", |text| text.contains(':') && !text.contains('-')),
    ("date-time", "2001-02-03T04:05:06", |text| text.contains('T') && !text.ends_with('Z')),
    ("semver", "1.2.3", |text| text.starts_with(|it: char| it.is_ascii_digit())),
    ("semver-requirement", "^1.2", |text| text.contains(|it: char| it.is_numeric() || it == '*')),
    ("url", "https://example.com/", |text| text.contains(':')),
    ("uuid", "00000000-0000-4000-8000-000000000001", |text| text.len() >= 32),
];

/// How many bytes a byte string of this form has.
pub(crate) fn byte_length(form: &str) -> Option<usize> {
    if form == "uuid" { Some(16) } else { form.strip_prefix("length-")?.parse().ok() }
}

/// What a reader makes of `value`.
pub(crate) fn accept(form: &str, value: Value) -> Result<Value> {
    let is_valid = match (form, &value) {
        ("set", Value::List(_)) => return Ok(without_repeats(value)),
        ("nonzero", Value::Natural(0)) => return refused("it may not be zero"),
        ("nanos", Value::Natural(nanos)) => *nanos < NANOS_PER_SECOND,
        ("no-nul", Value::Bytes(bytes)) => !bytes.contains(&0),
        ("not-nan", Value::F32(number)) => !number.is_nan(),
        ("not-nan", Value::F64(number)) => !number.is_nan(),
        (_, Value::Bytes(bytes)) => byte_length(form).is_none_or(|length| length == bytes.len()),
        (_, Value::Text(text)) => TEXTS.iter().all(|(name, _, test)| *name != form || test(text)),
        _ => true,
    };
    if is_valid { Ok(value) } else { refused(format!("it is not of the form {form}")) }
}

/// The nearest thing to `value` that a writer of this form can hold.
pub(crate) fn conform(form: &str, value: Value) -> Value {
    match (form, value) {
        ("nonzero", Value::Natural(0)) => Value::Natural(1),
        // The order of several elements is the writer's own business.
        ("set" | "heap", Value::List(values)) => Value::List(values.into_iter().take(1).collect()),
        (_, Value::Bytes(bytes)) => {
            let length = byte_length(form).unwrap_or(bytes.len());
            Value::Bytes((1..=u8::MAX).cycle().take(length.min(1 << 16)).collect())
        }
        (_, Value::Text(_)) => {
            // Any other form is the name in a struct's tag.
            let known = TEXTS.iter().find(|(name, ..)| *name == form);
            Value::Text(known.map_or(form, |(_, sample, _)| sample).to_owned())
        }
        (_, other) => other,
    }
}

/// What serde makes of the fields of a `Duration`: it carries whole seconds over.
pub(crate) fn carry(fields: &mut [(String, Value)]) -> Result<()> {
    if let [(first, Value::Natural(secs)), (second, Value::Natural(nanos))] = fields
        && [first, second] == ["secs", "nanos"]
    {
        (*secs, *nanos) =
            (secs.saturating_add(*nanos / NANOS_PER_SECOND), *nanos % NANOS_PER_SECOND);
        if *secs > u64::MAX.into() {
            return refused("the duration overflows");
        }
    }
    Ok(())
}

fn without_repeats(value: Value) -> Value {
    let Value::List(mut values) = value else { return value };
    let mut seen = HashSet::new();
    values.retain(|value| seen.insert(value.to_string()));
    Value::List(values)
}
