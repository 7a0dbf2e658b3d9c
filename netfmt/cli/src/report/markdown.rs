//! Reports as Markdown, for a pull request or a job summary.

use super::protocol::{Finding, Level};
use super::{Audit, ProtocolReport, Report, short};
use crate::terminal::{counted, inert};

/// `text` as plain text: no markup, link, mention or emoji can come of it.
pub(crate) fn plain(text: &str) -> String {
    let escaped = |c: char| match c {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        // A zero-width space keeps GitHub from seeing a user or an issue.
        '@' | '#' => format!("\\{c}&#8203;"),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '!' => format!("\\{c}"),
        c => c.to_string(),
    };
    inert(text)
        .chars()
        .map(escaped)
        .collect::<String>()
        .replace("://", "\\://")
        .replace("www.", "www\\.")
}

/// `text` in a code span, whatever backticks it has.
pub(crate) fn code(text: &str) -> String {
    let text = inert(text);
    let fence = "`".repeat(longest_backticks(&text) + 1);
    let pad = if fence.len() > 1 { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// One of netfmt's sentences, in which backticks mark code. Only simple code stays a code span, so
/// a backtick in a user's text can never open one around markup.
pub(crate) fn sentence(text: &str) -> String {
    let parts: Vec<&str> = text.split('`').collect();
    let is_simple = |part: &str| {
        !part.trim().is_empty()
            && !part.contains(['|', '@', '\\'])
            && !part.contains("</")
            && !part.contains("](")
    };
    let part = |(at, part): (usize, &&str)| match at % 2 {
        1 if at + 1 < parts.len() && is_simple(part) && parts.len() % 2 == 1 => code(part),
        1 => plain(&format!("`{part}{}", if at + 1 < parts.len() { "`" } else { "" })),
        _ => plain(part),
    };
    parts.iter().enumerate().map(part).collect()
}

pub(super) fn render(report: &Report) -> String {
    let heading = format!("## netfmt: {}\n\n", if report.is_ok() { "passed" } else { "failed" });
    heading
        + &match report {
            Report::Protocols(protocols) => {
                protocols.iter().map(protocol).collect::<Vec<_>>().join("\n")
            }
            Report::Audit(audit) => history(audit),
        }
}

fn protocol(report: &ProtocolReport) -> String {
    let mut findings = report.findings();
    findings
        .sort_by_key(|finding| (finding.level != Level::Error, finding.level == Level::Warning));
    let list: String = findings.iter().map(finding).collect();
    let advice: String =
        report.advice.iter().map(|step| format!("**Next:** {}\n\n", sentence(step))).collect();
    format!(
        "### {}\n\n{list}{advice}It {}.\n",
        plain(&report.summary()),
        plain(&super::coverage_line(&report.coverage))
    )
}

fn finding(finding: &Finding<'_>) -> String {
    let level = match finding.level {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Note => "note",
    };
    let place =
        finding.place.map(|place| format!(" at {}", code(&place.to_string()))).unwrap_or_default();
    let mut text =
        format!("- **{level}** {}{place}: {}\n", code(finding.rule.id()), sentence(&finding.title));
    for line in finding.details.iter().flat_map(|detail| detail.split('\n')) {
        text += &format!("  - {}\n", sentence(line.trim()));
    }
    if !finding.diff.is_empty() {
        let fence = "`".repeat(
            finding.diff.iter().map(|line| longest_backticks(line) + 1).max().unwrap_or(0).max(3),
        );
        let lines: String =
            finding.diff.iter().map(|line| format!("  {}\n", inert(line))).collect();
        text += &format!("\n  {fence}diff\n{lines}  {fence}\n");
    }
    text + "\n"
}

fn history(audit: &Audit) -> String {
    let mut text = format!("{}.\n\n", audit.summary());
    for each in &audit.commits {
        text += &format!(
            "- **{}** {} {}\n",
            if each.is_ok() { "ok" } else { "failed" },
            short(&each.commit),
            plain(&each.commit.subject)
        );
        for protocol in &each.protocols {
            text += &format!("  - {}\n", plain(&protocol.summary()));
            let errors =
                protocol.findings().into_iter().filter(|finding| finding.level == Level::Error);
            text.extend(errors.map(|finding| {
                format!("    - {}: {}\n", code(finding.rule.id()), sentence(&finding.title))
            }));
        }
        text.extend(
            each.caught_up_by
                .iter()
                .map(|later| format!("  - the version caught up in {}\n", short(later))),
        );
    }
    for (first, last, count, reason) in audit.unreadable_runs() {
        text += &format!(
            "- **unread** {} to {} ({}): {}\n",
            short(first),
            short(last),
            counted(count, "commit"),
            sentence(reason)
        );
    }
    text
}
