//! The next step, with which every report ends.

use netfmt_compat::{Blocker, Rule};

use super::ProtocolReport;
use crate::config::Protocol;
use crate::terminal::shell_word;

/// How many items to spell out in a suggested command.
const MAX_ACCEPTS: usize = 8;

fn blocked_by(report: &ProtocolReport, blocker: Blocker) -> Vec<String> {
    let entries = report.entries.iter().filter(|entry| entry.blocker == Some(blocker));
    let mut items: Vec<String> = entries.map(|entry| entry.change.item.to_string()).collect();
    items.sort();
    items.dedup();
    items
}

fn has_problem(report: &ProtocolReport, rule: Rule) -> bool {
    report.problems.iter().any(|problem| problem.rule == rule)
}

/// "raise VERSION to 28 (src/lib.rs:12)", and that number.
fn raise(report: &ProtocolReport) -> Option<(String, String)> {
    let found = report.version.as_ref()?;
    let highest = report.version_before.iter().chain([&found.value]).max_by(|a, b| a.compare(b))?;
    let place = found.place.as_ref().map(|place| format!(" ({place})")).unwrap_or_default();
    Some((format!("raise {} to {}{place}", found.name, highest.next()), highest.next().to_string()))
}

fn frozen(report: &ProtocolReport) -> Option<String> {
    let items = blocked_by(report, Blocker::Frozen);
    let first = items.first()?;
    Some(format!(
        "undo the change to `{first}`: frozen items are read before versions are compared, so no bump can cover it"
    ))
}

/// After `check` or `record`. `is_recorded` says that the record is now of these sources.
pub(crate) fn after_check(
    report: &ProtocolReport,
    protocol: &Protocol,
    is_recorded: bool,
    base: Option<&str>,
) -> Vec<String> {
    let record = format!(
        "netfmt record{}",
        base.map(|base| format!(" --base {}", shell_word(base))).unwrap_or_default()
    );
    let describe = |version: &str| {
        protocol.notes.as_ref().map(|notes| format!("describe version {version} in {notes}"))
    };
    let steps = |steps: Vec<String>| match steps.split_last() {
        Some((last, before)) if !before.is_empty() => {
            Some(format!("{}, then {last}", before.join(", ")))
        }
        _ => steps.into_iter().next(),
    };
    let bump = raise(report).and_then(|(raise, next)| {
        steps(
            [Some(raise), describe(&next), Some(format!("run `{record}`"))]
                .into_iter()
                .flatten()
                .collect(),
        )
    });
    let accept = |items: &[String]| {
        let flags: String = items
            .iter()
            .take(MAX_ACCEPTS)
            .map(|item| format!(" --accept {}", shell_word(item)))
            .collect();
        format!(
            "run `{record}{flags}{} --why \"REASON\"`",
            if items.len() > MAX_ACCEPTS { " .." } else { "" }
        )
    };
    let (reviews, frozen_reviews) = (
        blocked_by(report, Blocker::NeedsBumpOrAcceptance),
        blocked_by(report, Blocker::NeedsAcceptance),
    );
    let mut advice = Vec::from_iter(frozen(report));
    if !frozen_reviews.is_empty() {
        advice.push(format!(
            "if the frozen bytes are the same, {}; if not, undo the change",
            accept(&frozen_reviews)
        ));
    }
    if has_problem(report, Rule::NumberTaken) {
        advice
            .push(format!("take a number that the other branch does not use, then run `{record}`"));
    }
    if has_problem(report, Rule::VersionTaken) {
        advice.push(format!(
            "merge {}, raise the version past its, then run `{record}`",
            base.unwrap_or("the other branch")
        ));
    } else if has_problem(report, Rule::VersionLowered)
        || !blocked_by(report, Blocker::NeedsBump).is_empty()
    {
        advice.extend(bump);
    } else if !reviews.is_empty() {
        advice.push(format!("if old and new builds still agree, {}", accept(&reviews)));
        advice.extend(bump.map(|bump| format!("if not, {bump}")));
    } else if advice.is_empty() {
        let notes = report
            .version_after()
            .and_then(|version| describe(&version.to_string()))
            .filter(|_| has_problem(report, Rule::NotesMissing));
        advice.extend(steps(
            notes.into_iter().chain((!is_recorded).then(|| format!("run `{record}`"))).collect(),
        ));
    }
    advice
}

pub(crate) fn after_diff(report: &ProtocolReport) -> Vec<String> {
    let needs_bump = report.entries.iter().any(|entry| {
        matches!(entry.blocker, Some(Blocker::NeedsBump | Blocker::NeedsBumpOrAcceptance))
    });
    let bump = raise(report).map_or_else(
        || "builds of the two may misread each other, so do not run them together".to_owned(),
        |(raise, _)| raise,
    );
    frozen(report).into_iter().chain(needs_bump.then_some(bump)).collect()
}
