//! What was found about one protocol, in words that every form of report shares.

use std::collections::HashSet;

use netfmt_compat::{Blocker, Change, Judgement, Notice, Rule, Snapshot, Verdict, hazards};
use netfmt_scan::{FoundVersion, Tree};
use netfmt_schema::{Coverage, Place, Schema, Version, definition};

use netfmt_value::{Example, Sender};

use super::Excerpts;
use crate::config::Protocol;
use crate::terminal::counted;

/// A definition's diff is cut off after this many lines.
const MAX_DIFF_LINES: usize = 24;

/// Each example is a search, so only this many changes of one report get one.
const MAX_EXAMPLES: usize = 50;

pub(crate) struct ProtocolReport {
    pub(crate) name: String,
    pub(crate) version_before: Option<Version>,
    pub(crate) version: Option<FoundVersion>,
    /// The revision that it is judged against, if not the record in the work tree.
    pub(crate) base: Option<String>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) problems: Vec<Notice>,
    pub(crate) warnings: Vec<Notice>,
    pub(crate) coverage: Coverage,
    pub(crate) excerpts: Excerpts,
    pub(crate) is_ok: bool,
    pub(crate) outcome: Option<Outcome>,
    /// The next steps.
    pub(crate) advice: Vec<String>,
}

/// What `record` did with the file.
pub(crate) enum Outcome {
    Wrote(String),
    Kept(String),
    Refused(String),
}

pub(crate) struct Entry {
    pub(crate) change: Change,
    pub(crate) blocker: Option<Blocker>,
    /// The reason that it was accepted for.
    pub(crate) accepted: Option<String>,
    /// The item's definition, old against new. Only an item's first change has it.
    pub(crate) diff: Vec<String>,
    /// For a breaking change: a value that shows it, or why there is none.
    pub(crate) example: Option<Result<Example, String>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Error,
    Warning,
    Note,
}

/// A change, problem or warning, ready to print.
pub(super) struct Finding<'r> {
    pub(super) level: Level,
    pub(super) rule: Rule,
    pub(super) item: String,
    pub(super) title: String,
    pub(super) place: Option<&'r Place>,
    pub(super) label: &'r str,
    /// Each is a word or two, a colon, and the rest.
    pub(super) details: Vec<String>,
    pub(super) diff: &'r [String],
}

impl ProtocolReport {
    /// `judged` has the earlier states that `schema`, which is read from `tree`, is compared with.
    pub(crate) fn new(
        protocol: &Protocol,
        tree: &dyn Tree,
        judged: &[(Snapshot<'_>, &Judgement)],
        schema: &Schema,
        version: Option<&FoundVersion>,
    ) -> Self {
        let mut all: Vec<_> = judged
            .iter()
            .flat_map(|(old, judgement)| {
                judgement.changes.iter().map(move |it| (old.schema, *judgement, it))
            })
            .collect();
        all.sort_by_key(|(_, judgement, change)| {
            std::cmp::Reverse((judgement.blocker(change), change.verdict))
        });
        let (mut told, mut shown) = (HashSet::new(), HashSet::new());
        all.retain(|(_, _, change)| told.insert((change.rule, &change.item)));
        let mut searches = 0..MAX_EXAMPLES;
        let mut example = |old: &Schema, change: &Change| match searches.next() {
            Some(_) => {
                netfmt_value::example(old, schema, change).map_err(|reason| reason.to_string())
            }
            None => Err(format!("only the first {MAX_EXAMPLES} breaking changes get one")),
        };
        let entry = |(old, judgement, change): (&Schema, &Judgement, &Change)| Entry {
            example: (change.verdict == Verdict::Breaking).then(|| example(old, change)),
            blocker: judgement.blocker(change),
            accepted: judgement.acceptance(change).map(|acceptance| acceptance.why.clone()),
            diff: if change.verdict > Verdict::Compatible && shown.insert(change.item.item.clone())
            {
                diff(change, old, schema)
            } else {
                Vec::new()
            },
            change: Change {
                place: change
                    .place
                    .clone()
                    .or_else(|| version?.place.clone())
                    .or_else(|| Some(protocol.place.clone())),
                ..change.clone()
            },
        };
        let entries: Vec<Entry> = all.into_iter().map(entry).collect();
        let warnings: Vec<Notice> =
            hazards(schema).into_iter().filter(|warning| !protocol.silences(warning)).collect();
        let mut excerpts = Excerpts::default();
        excerpts.add(
            tree,
            entries
                .iter()
                .map(|it| &it.change.place)
                .chain(warnings.iter().map(|it| &it.place))
                .flatten(),
        );
        Self {
            name: protocol.name.clone(),
            version_before: judged
                .iter()
                .filter_map(|(old, _)| old.version)
                .max_by(|a, b| a.compare(b))
                .cloned(),
            version: version.cloned(),
            base: None,
            entries,
            problems: Vec::new(),
            warnings,
            coverage: schema.coverage(),
            excerpts,
            is_ok: true,
            outcome: None,
            advice: Vec::new(),
        }
    }

    pub(crate) fn add_problems(
        &mut self,
        tree: &dyn Tree,
        problems: impl IntoIterator<Item = Notice>,
    ) {
        self.problems.extend(problems);
        self.excerpts.add(
            tree,
            self.problems
                .iter()
                .filter(|it| it.rule != Rule::NotesMissing)
                .filter_map(|it| it.place.as_ref()),
        );
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.entries.iter().map(|entry| entry.change.verdict).max().unwrap_or(Verdict::Unchanged)
    }

    pub(crate) fn version_after(&self) -> Option<&Version> {
        self.version.as_ref().map(|found| &found.value)
    }

    /// The warnings, then the changes from the mildest on, then the problems: what matters most
    /// ends up next to the advice.
    pub(super) fn findings(&self) -> Vec<Finding<'_>> {
        let notice = |level, notice| notice_finding(level, notice);
        let warnings = self.warnings.iter().map(|it| notice(Level::Warning, it));
        let (blocked, free): (Vec<_>, Vec<_>) =
            self.entries.iter().partition(|entry| entry.blocker.is_some());
        let changes = free.into_iter().chain(blocked).map(|entry| self.change_finding(entry));
        let problems = self
            .problems
            .iter()
            .map(|it| notice(if self.is_ok { Level::Warning } else { Level::Error }, it));
        warnings.chain(changes).chain(problems).collect()
    }

    fn change_finding<'r>(&self, entry: &'r Entry) -> Finding<'r> {
        let change = &entry.change;
        let consequence = match (entry.blocker, self.version_after()) {
            (Some(Blocker::Frozen | Blocker::NeedsAcceptance), _) => {
                ", and it is frozen".to_owned()
            }
            (Some(_), Some(version)) if self.version_before.as_ref() == Some(version) => {
                format!(", and the version is still {version}")
            }
            _ => String::new(),
        };
        let sent_by = change.sent_by();
        let route =
            (sent_by.len() > 1).then(|| format!("sent by: {}", shortened(sent_by).join(" > ")));
        let notes = change.notes.iter().map(|note| format!("note: {note}"));
        let weight = (change.verdict == Verdict::Review && entry.blocker.is_some())
            .then(|| "review: netfmt cannot tell whether this breaks".to_owned());
        Finding {
            level: if entry.blocker.is_some() { Level::Error } else { Level::Note },
            rule: change.rule,
            item: change.item.to_string(),
            title: format!("{}{consequence}", change.message),
            place: change.place.as_ref(),
            label: &change.label,
            details: route
                .into_iter()
                .chain(entry.example.iter().map(|it| self.example(it)))
                .chain(notes)
                .chain(weight.filter(|_| change.notes.is_empty()))
                .chain(entry.accepted.iter().map(|why| format!("accepted: {why}")))
                .collect(),
            diff: &entry.diff,
        }
    }

    fn example(&self, example: &Result<Example, String>) -> String {
        let example = match example {
            Ok(example) => example,
            Err(reason) => return format!("no example: {reason}"),
        };
        let old = match (&self.version_before, self.version_after()) {
            (Some(before), Some(after)) if before != after => format!("version {before}"),
            _ => "an older build".to_owned(),
        };
        let [sender, reader] = if matches!(example.sender, Sender::Old) {
            [&*old, "this build"]
        } else {
            ["this build", &*old]
        };
        let outcome = match (&example.shown_read_as, &example.error) {
            (Some(value), _) => format!("reads {value}"),
            (None, error) => format!("refuses it: {}", error.as_deref().unwrap_or_default()),
        };
        format!("example: {sender} sends {}\n         {reader} {outcome}", example.shown_value)
    }

    /// One line on the version and the changes.
    pub(super) fn summary(&self) -> String {
        let version = match (&self.version_before, self.version_after()) {
            (Some(before), Some(after)) if before != after => {
                format!("version {before} to {after}, ")
            }
            (_, Some(version)) => format!("version {version}, "),
            (_, None) => String::new(),
        };
        let count = |verdict: Verdict| {
            self.entries.iter().filter(|entry| entry.change.verdict == verdict).count()
        };
        let parts = [
            (Verdict::Breaking, counted(count(Verdict::Breaking), "breaking change")),
            (Verdict::Review, format!("{} to review", counted(count(Verdict::Review), "change"))),
            (Verdict::Compatible, counted(count(Verdict::Compatible), "compatible change")),
        ];
        let parts: Vec<String> = parts
            .into_iter()
            .filter(|(verdict, _)| count(*verdict) > 0)
            .map(|(_, text)| text)
            .collect();
        let is_first = self.version_before.is_none() && (self.outcome.is_some() || !self.is_ok);
        let changes = match parts.is_empty() {
            true if is_first => "no earlier record".to_owned(),
            true => "unchanged".to_owned(),
            false => parts.join(", "),
        };
        let base = self.base.as_ref().map(|base| format!(" since {base}")).unwrap_or_default();
        let outcome = match &self.outcome {
            Some(Outcome::Wrote(path)) => format!("; wrote {path}"),
            Some(Outcome::Kept(path)) => format!("; {path} is up to date"),
            Some(Outcome::Refused(path)) => format!("; refused to write {path}"),
            None => String::new(),
        };
        format!("{}: {version}{changes}{base}{outcome}", self.name)
    }
}

pub(crate) fn coverage_line(Coverage { by_shape, by_code, by_name }: &Coverage) -> String {
    const MAX_NAMED: usize = 6;
    let mut names: Vec<&str> = by_name.iter().map(String::as_str).take(MAX_NAMED).collect();
    names.extend((by_name.len() > MAX_NAMED).then_some(".."));
    let names = if names.is_empty() { String::new() } else { format!(" ({})", names.join(", ")) };
    format!(
        "covers {} by shape, {by_code} by code hash and {} by name alone{names}",
        counted(*by_shape, "item"),
        by_name.len()
    )
}

fn notice_finding(level: Level, notice: &Notice) -> Finding<'_> {
    let (rule, item, title) =
        (notice.rule, notice.item.clone().unwrap_or_default(), notice.message.clone());
    Finding {
        level,
        rule,
        item,
        title,
        place: notice.place.as_ref(),
        label: "",
        details: Vec::new(),
        diff: &[],
    }
}

/// A long route without its middle.
fn shortened(mut route: Vec<String>) -> Vec<String> {
    const KEPT_AT_EACH_END: usize = 5;
    if route.len() > 2 * KEPT_AT_EACH_END + 1 {
        route.splice(KEPT_AT_EACH_END..route.len() - KEPT_AT_EACH_END, ["..".to_owned()]);
    }
    route
}

fn diff(change: &Change, old: &Schema, new: &Schema) -> Vec<String> {
    let name = &change.item.item;
    let [before, after] = change
        .route
        .iter()
        .rfind(|paths| paths.iter().any(|it| it.item == *name))
        .map_or([name, name], |paths| paths.each_ref().map(|it| &it.item));
    let text = |schema: &Schema, name| {
        let item = schema
            .items
            .get(name)
            .filter(|item| !matches!(item.body, netfmt_schema::Body::Code(_)));
        item.map(|item| definition(name, item))
    };
    let (Some(before), Some(after)) = (text(old, before), text(new, after)) else {
        return Vec::new();
    };
    let whole = similar::TextDiff::from_lines(&before, &after);
    let mut lines = Vec::new();
    for (at, hunk) in whole.grouped_ops(2).iter().enumerate() {
        if at > 0 || hunk.first().is_some_and(|op| op.old_range().start > 0) {
            lines.extend(
                after.lines().next().filter(|_| at == 0).map(|heading| format!("  {heading}")),
            );
            lines.extend((at > 0 || hunk[0].old_range().start > 1).then(|| "  ..".to_owned()));
        }
        lines.extend(
            hunk.iter()
                .flat_map(|op| whole.iter_changes(op))
                .map(|line| format!("{} {}", line.tag(), line.value().trim_end())),
        );
    }
    if lines.len() > MAX_DIFF_LINES {
        lines.splice(MAX_DIFF_LINES.., ["  ..".to_owned()]);
    }
    lines
}
