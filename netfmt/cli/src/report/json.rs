//! Reports as JSON. These keys are a contract: add to them, never change them.

use netfmt_compat::Notice;
use netfmt_schema::Version;
use serde::Serialize;

use super::{ProtocolReport, Report};

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Top<'r> {
    schema: u32,
    ok: bool,
    #[serde(flatten)]
    body: Body<'r>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Body<'r> {
    Protocols { protocols: Vec<Protocol<'r>> },
    Audit { commits: Vec<Commit<'r>>, unreadable: Vec<Unreadable<'r>> },
}

#[derive(Serialize)]
struct Commit<'r> {
    commit: String,
    subject: &'r str,
    ok: bool,
    caught_up_by: Option<String>,
    protocols: Vec<Protocol<'r>>,
}

#[derive(Serialize)]
struct Unreadable<'r> {
    commit: String,
    reason: &'r str,
}

#[derive(Serialize)]
struct Protocol<'r> {
    name: &'r str,
    ok: bool,
    version_before: Option<Number<'r>>,
    version_after: Option<Number<'r>>,
    verdict: &'static str,
    changes: Vec<Change<'r>>,
    problems: Vec<Problem<'r>>,
    warnings: Vec<Problem<'r>>,
    coverage: Coverage,
    help: &'r [String],
}

#[derive(Serialize)]
#[serde(untagged)]
enum Number<'r> {
    Integer(i128),
    Series(&'r str),
}

#[derive(Serialize)]
struct Change<'r> {
    verdict: &'static str,
    rule: &'static str,
    item: String,
    message: String,
    file: Option<&'r str>,
    line: Option<u32>,
    sent_by: Vec<String>,
    example: Option<Example<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_example: Option<&'r str>,
    frozen: bool,
    accepted: Option<&'r str>,
}

#[derive(Serialize)]
struct Example<'r> {
    sender: &'static str,
    value: &'r serde_json::Value,
    bytes: String,
    read_as: Option<&'r serde_json::Value>,
    error: Option<&'r str>,
}

#[derive(Serialize)]
struct Problem<'r> {
    rule: &'static str,
    message: &'r str,
    file: Option<&'r str>,
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<&'r str>,
}

#[derive(Serialize)]
struct Coverage {
    by_shape: usize,
    by_code: usize,
    by_name: usize,
}

pub(super) fn render(report: &Report) -> String {
    let body = match report {
        Report::Protocols(protocols) => {
            Body::Protocols { protocols: protocols.iter().map(protocol).collect() }
        }
        Report::Audit(audit) => Body::Audit {
            commits: Vec::from_iter(audit.commits.iter().map(|it| Commit {
                commit: it.commit.id.to_string(),
                subject: &it.commit.subject,
                ok: it.is_ok(),
                caught_up_by: it.caught_up_by.as_ref().map(|later| later.id.to_string()),
                protocols: it.protocols.iter().map(protocol).collect(),
            })),
            unreadable: Vec::from_iter(
                audit
                    .unreadable
                    .iter()
                    .map(|(commit, reason)| Unreadable { commit: commit.id.to_string(), reason }),
            ),
        },
    };
    pretty(&Top { schema: SCHEMA, ok: report.is_ok(), body })
}

pub(super) fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key of a report is a string") + "\n"
}

fn protocol(report: &ProtocolReport) -> Protocol<'_> {
    let changes = report.entries.iter().map(|entry| Change {
        verdict: entry.change.verdict.name(),
        rule: entry.change.rule.id(),
        item: entry.change.item.to_string(),
        message: std::iter::once(&entry.change.message)
            .chain(&entry.change.notes)
            .cloned()
            .collect::<Vec<_>>()
            .join("; "),
        file: entry.change.place.as_ref().map(|place| &*place.file),
        line: entry.change.place.as_ref().map(|place| place.line),
        sent_by: entry.change.sent_by(),
        example: entry.example.as_ref().and_then(|it| it.as_ref().ok()).map(example),
        no_example: entry.example.as_ref().and_then(|it| it.as_ref().err()).map(String::as_str),
        frozen: entry.change.is_frozen,
        accepted: entry.accepted.as_deref(),
    });
    let coverage = &report.coverage;
    Protocol {
        name: &report.name,
        ok: report.is_ok,
        version_before: report.version_before.as_ref().map(number),
        version_after: report.version_after().map(number),
        verdict: report.verdict().name(),
        changes: changes.collect(),
        problems: report.problems.iter().map(problem).collect(),
        warnings: report.warnings.iter().map(problem).collect(),
        coverage: Coverage {
            by_shape: coverage.by_shape,
            by_code: coverage.by_code,
            by_name: coverage.by_name.len(),
        },
        help: &report.advice,
    }
}

fn example(example: &netfmt_value::Example) -> Example<'_> {
    Example {
        sender: example.sender.name(),
        value: &example.value,
        bytes: example.bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
        read_as: example.read_as.as_ref(),
        error: example.error.as_deref(),
    }
}

fn number(version: &Version) -> Number<'_> {
    match version {
        Version::Number(number) => Number::Integer(*number),
        Version::Series(series) => Number::Series(series),
    }
}

fn problem(notice: &Notice) -> Problem<'_> {
    let place = notice.place.as_ref();
    Problem {
        rule: notice.rule.id(),
        message: &notice.message,
        file: place.map(|it| &*it.file),
        line: place.map(|it| it.line),
        item: notice.item.as_deref(),
    }
}
