//! What a set of changes asks of the version.

use std::cmp::Ordering;

use netfmt_schema::{Acceptance, History, Record, Schema, Version};

use crate::{Additions, Change, Notice, Rule, Verdict, compare};

/// A protocol at one moment.
#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub schema: &'a Schema,
    pub version: Option<&'a Version>,
    pub history: &'a History,
}

impl<'a> Snapshot<'a> {
    /// One that is read from sources, and so knows of no earlier builds.
    pub fn new(schema: &'a Schema, version: Option<&'a Version>) -> Self {
        static NONE: History = History::new();
        Self { schema, version, history: &NONE }
    }
}

impl<'a> From<&'a Record> for Snapshot<'a> {
    fn from(record: &'a Record) -> Self {
        Self { schema: &record.schema, version: Some(&record.version), history: &record.history }
    }
}

/// Why a change cannot be recorded as things stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blocker {
    NeedsBumpOrAcceptance,
    NeedsBump,
    /// A review of something frozen, which a bump does not settle.
    NeedsAcceptance,
    Frozen,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub changes: Vec<Change>,
    /// How the new version compares with the old.
    pub step: Ordering,
    /// What the new record has to remember.
    pub history: History,
    pub accepted: Vec<Acceptance>,
}

/// Judges the step from `old` to `new`, given what people have accepted.
pub fn judge(
    old: Snapshot<'_>,
    new: Snapshot<'_>,
    additions: Additions,
    accepted: &[Acceptance],
) -> Judgement {
    let step = new.version.zip(old.version).map_or(Ordering::Equal, |(new, old)| new.compare(old));
    let comparison = compare(old.schema, old.history, new.schema, additions);
    let history = if step.is_eq() { comparison.history } else { History::new() };
    Judgement { changes: comparison.changes, step, history, accepted: accepted.to_vec() }
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        self.changes.iter().map(|change| change.verdict).max().unwrap_or(Verdict::Unchanged)
    }

    /// The last of the acceptances that lead from a change's old hash to its new one.
    pub fn acceptance(&self, change: &Change) -> Option<&Acceptance> {
        let (mut reached, mut next) = (vec![change.hashes[0]], 0);
        while let Some(&from) = reached.get(next).filter(|_| change.verdict == Verdict::Review) {
            for acceptance in self.accepted.iter().filter(|it| it.old == from) {
                if acceptance.new == change.hashes[1] && acceptance.item == change.item.to_string()
                {
                    return Some(acceptance);
                }
                reached.extend((!reached.contains(&acceptance.new)).then_some(acceptance.new));
            }
            next += 1;
        }
        None
    }

    pub fn blocker(&self, change: &Change) -> Option<Blocker> {
        match (change.verdict, change.is_frozen) {
            (Verdict::Breaking, true) => Some(Blocker::Frozen),
            (Verdict::Breaking, false) if self.step.is_le() => Some(Blocker::NeedsBump),
            (Verdict::Review, _) if self.acceptance(change).is_some() => None,
            (Verdict::Review, true) => Some(Blocker::NeedsAcceptance),
            (Verdict::Review, false) if self.step.is_le() => Some(Blocker::NeedsBumpOrAcceptance),
            _ => None,
        }
    }

    /// Whether the new state may follow the old.
    pub fn is_allowed(&self) -> bool {
        self.step.is_ge() && self.changes.iter().all(|change| self.blocker(change).is_none())
    }

    /// Accepts the changes under review that `name` means, and says how many there are.
    pub fn accept(&mut self, name: &str, why: &str) -> usize {
        let reviews = || self.changes.iter().filter(|change| change.verdict == Verdict::Review);
        let is_exact = reviews().any(|change| change.item.to_string() == name);
        let meant = reviews().filter(|change| {
            if is_exact { change.item.to_string() == name } else { change.is_called(name) }
        });
        let acceptance = |change: &Change| Acceptance {
            item: change.item.to_string(),
            old: change.hashes[0],
            new: change.hashes[1],
            why: why.to_owned(),
        };
        let given: Vec<Acceptance> = meant.map(acceptance).collect();
        self.accepted.extend(given.iter().cloned());
        self.accepted.sort();
        self.accepted.dedup();
        given.len()
    }
}

/// What two branches from `base` both took, each for its own purpose.
/// `shares_version` says that branches are meant to share a bump.
pub fn collisions(
    base: &Record,
    ours: Snapshot<'_>,
    theirs: &Record,
    their_name: &str,
    shares_version: bool,
) -> Vec<Notice> {
    let changes = |new: &Schema| compare(&base.schema, &base.history, new, Additions::All).changes;
    let mut found = Vec::new();
    if let Some(version) =
        ours.version.filter(|version| version.compare(&base.version).is_gt() && !shares_version)
    {
        let differs = || {
            compare(&theirs.schema, &History::new(), ours.schema, Additions::All)
                .changes
                .iter()
                .any(|it| it.verdict > Verdict::Compatible)
        };
        let is_taken = match version.compare(&theirs.version) {
            Ordering::Less => true,
            Ordering::Equal => differs(),
            Ordering::Greater => false,
        };
        if is_taken {
            let message = format!(
                "this branch takes version {version}, but {their_name} is already at version {} with a different format",
                theirs.version
            );
            found.push(Notice::new(Rule::VersionTaken, message, None));
        }
    }
    let their_changes = changes(&theirs.schema);
    for ours in changes(ours.schema) {
        let Some(claim) = &ours.claim else { continue };
        let is_rival = |it: &&Change| {
            it.claim.as_ref().is_some_and(|it| {
                (&it.holder, &it.key) == (&claim.holder, &claim.key) && it.meaning != claim.meaning
            })
        };
        if let Some(rival) = their_changes.iter().find(is_rival) {
            let purpose = if rival.item == ours.item {
                "with other contents".to_owned()
            } else {
                format!("for `{}`", rival.item)
            };
            let message = format!(
                "`{}` takes {}, which {their_name} has taken {purpose}",
                ours.item, claim.key
            );
            found.push(Notice::new(Rule::NumberTaken, message, ours.place));
        }
    }
    found
}
