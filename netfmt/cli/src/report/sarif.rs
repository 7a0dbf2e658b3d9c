//! Reports as SARIF 2.1.0, for code scanning services.

use netfmt_compat::Rule;
use netfmt_scan::join;
use netfmt_schema::{Digest, Place};
use serde_json::{Value, json};

use super::protocol::Level;
use super::{Annotation, Report};

pub(super) fn render(report: &Report, prefix: &str) -> String {
    let results = Vec::from_iter(report.annotations().map(|it| result(&it, prefix)));
    let rules = Rule::ALL.iter().map(|rule| {
        json!({
            "id": rule.id(),
            "shortDescription": { "text": rule.summary() },
            "fullDescription": { "text": rule.explanation() },
            "help": { "text": rule.explanation() },
        })
    });
    let (version, rules) = (env!("CARGO_PKG_VERSION"), Vec::from_iter(rules));
    super::json::pretty(&json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "netfmt", "version": version, "rules": rules } },
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    }))
}

fn result(annotation: &Annotation<'_>, prefix: &str) -> Value {
    let Annotation { protocol, finding, origin } = annotation;
    let level = match finding.level {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Note => "note",
    };
    let (id, origin) = (finding.rule.id(), origin.as_deref().unwrap_or_default());
    let identity = format!("{} {id} {} {origin}", protocol.name, finding.item);
    json!({
        "ruleId": id,
        "ruleIndex": Rule::ALL.iter().position(|rule| *rule == finding.rule),
        "level": level,
        "message": { "text": text(&annotation.message(&[], finding.level != Level::Warning)) },
        "locations": Vec::from_iter(finding.place.map(|place| location(place, prefix))),
        "partialFingerprints": { "netfmtItem/v1": Digest::of(&identity).to_string() },
    })
}

/// In a SARIF message, `{0}` is a placeholder and `[text](target)` a link.
fn text(message: &str) -> String {
    message.replace('{', "{{").replace('}', "}}").replace("](", "\\](")
}

fn location(place: &Place, prefix: &str) -> Value {
    let encoded = |byte: u8| match byte {
        b'/' | b'-' | b'.' | b'_' | b'~' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    let uri: String = join(prefix, &place.file).bytes().map(encoded).collect();
    json!({ "physicalLocation": { "artifactLocation": { "uri": uri }, "region": { "startLine": place.line, "startColumn": place.column } } })
}
