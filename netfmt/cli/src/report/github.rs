//! Reports as GitHub Actions workflow commands, which annotate the lines of a pull request.

use netfmt_scan::join;
use netfmt_schema::Place;

use super::protocol::Level;
use super::{Annotation, Report};
use crate::terminal::inert;

fn data(text: &str) -> String {
    text.replace('%', "%25")
        .split('\n')
        .map(|line| inert(&line.replace('\r', "%0D")))
        .collect::<Vec<_>>()
        .join("%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// One annotation. `prefix` is the project folder within its repository.
pub(crate) fn command(
    level: &str,
    title: &str,
    message: &str,
    place: Option<&Place>,
    prefix: &str,
) -> String {
    let place = place.map(|it| {
        format!("file={},line={},col={},", property(&join(prefix, &it.file)), it.line, it.column)
    });
    format!("::{level} {}title={}::{}\n", place.unwrap_or_default(), property(title), data(message))
}

pub(super) fn render(report: &Report, prefix: &str) -> String {
    let mut text = String::new();
    for annotation in report.annotations() {
        let Annotation { protocol, finding, .. } = &annotation;
        let is_only_unrecorded = !protocol.is_ok
            && protocol.entries.iter().all(|it| it.blocker.is_none())
            && protocol.problems.is_empty();
        let level = match finding.level {
            Level::Error => "error",
            // What only has to be recorded still fails the job, so its line has to show that.
            Level::Note if is_only_unrecorded => "error",
            Level::Warning => "warning",
            Level::Note => "notice",
        };
        let title = format!("netfmt: {}", finding.rule.id());
        let message = annotation.message(finding.diff, level == "error");
        text += &command(level, &title, &message, finding.place, prefix);
    }
    let summaries = match report {
        Report::Protocols(protocols) => protocols.iter().map(|it| it.summary()).collect(),
        Report::Audit(audit) => vec![audit.summary()],
    };
    // The runner also takes `##[name]` anywhere in a line as a command.
    text + &summaries
        .iter()
        .map(|line| format!("netfmt: {}\n", inert(line).replace("##[", "## [")))
        .collect::<String>()
}
