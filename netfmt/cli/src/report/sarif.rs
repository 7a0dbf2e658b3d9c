//! Reports as SARIF 2.1.0, for code scanning services.

use netfmt_compat::Rule;
use netfmt_scan::join;
use netfmt_schema::{Digest, Place};
use serde_json::{Value, json};

use super::protocol::Level;
use super::{Report, short};

pub(super) fn render(report: &Report, prefix: &str) -> String {
    let mut results = Vec::new();
    for (commit, protocol) in report.protocols() {
        for finding in
            protocol.findings().iter().filter(|it| commit.is_none() || it.level == Level::Error)
        {
            let level = match finding.level {
                Level::Error => "error",
                Level::Warning => "warning",
                Level::Note => "note",
            };
            let origin = commit.map(|commit| format!("in {} {}", short(commit), commit.subject));
            let advice = protocol
                .advice
                .iter()
                .filter(|_| finding.level != Level::Warning)
                .map(|step| format!("help: {step}"));
            let lines: Vec<String> = [finding.title.clone()]
                .into_iter()
                .chain(origin.clone())
                .chain(finding.details.iter().cloned())
                .chain(advice)
                .collect();
            let identity = format!(
                "{} {} {} {}",
                protocol.name,
                finding.rule.id(),
                finding.item,
                origin.unwrap_or_default()
            );
            results.push(json!({
                "ruleId": finding.rule.id(),
                "ruleIndex": Rule::ALL.iter().position(|rule| *rule == finding.rule),
                "level": level,
                "message": { "text": text(&lines.join("\n")) },
                "locations": Vec::from_iter(finding.place.map(|place| location(place, prefix))),
                "partialFingerprints": { "netfmtItem/v1": Digest::of(&identity).to_string() },
            }));
        }
    }
    let rules = Rule::ALL.iter().map(|rule| {
        json!({ "id": rule.id(), "shortDescription": { "text": rule.summary() }, "fullDescription": { "text": rule.explanation() }, "help": { "text": rule.explanation() } })
    });
    super::json::pretty(&json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "netfmt", "version": env!("CARGO_PKG_VERSION"), "rules": Vec::from_iter(rules) } },
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    }))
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
