//! Reports for a terminal, in the manner of rustc.

use annotate_snippets::renderer::{AnsiColor, Style};
use annotate_snippets::{AnnotationKind, Group, Origin, Renderer, Snippet};
use netfmt_schema::Place;

use super::protocol::{Finding, Level};
use super::{Audit, Excerpts, ProtocolReport, Report, short};
use crate::terminal::{counted, inert};

const BOLD: Style = Style::new().bold();

fn painted(color: AnsiColor, text: &str) -> String {
    let style = color.on_default();
    format!("{style}{text}{style:#}")
}

/// A message with the line that it is about. Each detail is a word, a colon, and the rest.
pub(crate) fn diagnostic(
    level: annotate_snippets::Level<'_>,
    id: Option<&str>,
    title: &str,
    (place, label, excerpts): (Option<&Place>, &str, &Excerpts),
    details: &[String],
) -> String {
    let title = level.primary_title(inert(title));
    let mut group = Group::with_title(if let Some(id) = id { title.id(id) } else { title });
    if let Some(place) = place {
        let (file, line) = (inert(&place.file), place.line as usize);
        group = match excerpts.line(place) {
            Some(text) => {
                let offset = |column: u32| {
                    text.char_indices().nth(column as usize - 1).map_or(text.len(), |(at, _)| at)
                };
                let span = offset(place.column)..offset(place.column.saturating_add(place.width));
                let annotation = AnnotationKind::Primary
                    .span(span)
                    .label((!label.is_empty()).then(|| inert(label)));
                group.element(
                    Snippet::source(text).line_start(line).path(file).annotation(annotation),
                )
            }
            None => group.element(Origin::path(file).line(line)),
        };
    }
    let lines =
        details.iter().map(|detail| detail.split('\n').map(inert).collect::<Vec<_>>().join("\n"));
    Renderer::styled().render(&[group
        .elements(lines.map(|detail| annotate_snippets::Level::NOTE.no_name().message(detail)))])
        + "\n"
}

fn finding(report: &ProtocolReport, finding: &Finding<'_>) -> String {
    let level = match finding.level {
        Level::Error => annotate_snippets::Level::ERROR,
        Level::Warning => annotate_snippets::Level::WARNING,
        Level::Note => annotate_snippets::Level::NOTE,
    };
    let mut text = diagnostic(
        level,
        Some(finding.rule.id()),
        &finding.title,
        (finding.place, finding.label, &report.excerpts),
        &finding.details,
    );
    let margin = " ".repeat(finding.place.map_or(1, |place| place.line.to_string().len()) + 3);
    for line in finding.diff.iter().map(|line| inert(line)) {
        let line = match line.chars().next() {
            Some('-') => painted(AnsiColor::Red, &line),
            Some('+') => painted(AnsiColor::Green, &line),
            _ => line,
        };
        text += &format!("{margin}{line}\n");
    }
    text + "\n"
}

pub(super) fn render(report: &Report) -> String {
    match report {
        Report::Protocols(protocols) => {
            let findings = protocols.iter().flat_map(|it| {
                it.findings().iter().map(|each| finding(it, each)).collect::<Vec<_>>()
            });
            let summaries = protocols.iter().map(|it| {
                let indent = " ".repeat(it.name.chars().count() + 2);
                format!(
                    "{BOLD}{}{BOLD:#}\n{indent}{}\n",
                    inert(&it.summary()),
                    inert(&super::coverage_line(&it.coverage))
                )
            });
            let owner = |it: &ProtocolReport| {
                if protocols.len() > 1 { format!("for {}, ", it.name) } else { String::new() }
            };
            let help = painted(AnsiColor::BrightCyan, "help");
            let advice: String = protocols
                .iter()
                .flat_map(|it| {
                    it.advice.iter().map(|step| format!("{help}: {}{}\n", owner(it), inert(step)))
                })
                .collect();
            findings
                .chain(summaries)
                .chain((!advice.is_empty()).then(|| format!("\n{advice}")))
                .collect()
        }
        Report::Audit(audit) => history(audit),
    }
}

fn history(audit: &Audit) -> String {
    let mut text = String::new();
    for each in &audit.commits {
        let mark = if each.is_ok() {
            painted(AnsiColor::Green, "ok    ")
        } else {
            painted(AnsiColor::Red, "FAILED")
        };
        text += &format!(
            "{mark} {} {BOLD}{}{BOLD:#}\n",
            painted(AnsiColor::Yellow, &short(&each.commit)),
            inert(&each.commit.subject)
        );
        for protocol in &each.protocols {
            text += &format!("       {}\n", inert(&protocol.summary()));
            for finding in
                protocol.findings().iter().filter(|finding| finding.level == Level::Error)
            {
                let place = finding.place.map(|place| format!(" ({place})")).unwrap_or_default();
                text += &format!(
                    "         [{}] {}\n",
                    finding.rule.id(),
                    inert(&format!("{}{place}", finding.title))
                );
            }
        }
        match &each.caught_up_by {
            Some(later) => {
                text += &format!(
                    "       the version caught up in {} {}\n",
                    short(later),
                    inert(&later.subject)
                )
            }
            None if !each.is_ok() && each.protocols.iter().any(|it| it.version.is_some()) => {
                text += "       the version has not caught up\n"
            }
            None => {}
        }
    }
    for (first, last, count, reason) in audit.unreadable_runs() {
        let commits = if count == 1 {
            short(first)
        } else {
            format!("{} to {} ({})", short(first), short(last), counted(count, "commit"))
        };
        text += &format!("{} {commits}: {}\n", painted(AnsiColor::Yellow, "unread"), inert(reason));
    }
    text +=
        &format!("{}{BOLD}{}{BOLD:#}\n", if text.is_empty() { "" } else { "\n" }, audit.summary());
    if let Some(commit) =
        audit.commits.iter().rfind(|commit| !commit.is_ok()).map(|it| short(&it.commit))
    {
        text += &format!(
            "\n{}: for one commit in full, run `netfmt diff {commit}~ {commit}`\n",
            painted(AnsiColor::BrightCyan, "help")
        );
    }
    text
}
