//! `netfmt audit`.

use std::collections::HashMap;

use indicatif::{ProgressBar, ProgressStyle};
use netfmt_compat::Verdict;
use netfmt_schema::Version;

use crate::args::{self, Global};
use crate::failure::{Failure, Result};
use crate::git::{Commit, ObjectId, Repository};
use crate::history::{self, State};
use crate::report::{Audit, CommitReport, ProtocolReport, Report};
use crate::revisions::{self, Reader, Reading};

pub(crate) fn run(global: &Global, args: &args::Audit) -> Result<bool> {
    let tip = args.range.rsplit("..").next().filter(|tip| !tip.is_empty()).unwrap_or("HEAD");
    let (project, repository) = revisions::open(global, tip)?;
    let readers = Reader::all(&project, Some(&repository), global)?;
    let mut commits = repository.first_parents(&args.range)?;
    let total = commits.len();
    // The first commit of a range is judged too, so its parent is read.
    let before = commits
        .first()
        .and_then(|first| first.first_parent)
        .map(|id| repository.parent(id))
        .transpose()?;
    commits.splice(0..0, before);
    let first = commits.len() - total;

    let mut tracks = readers
        .iter()
        .map(|reader| Track::new(&repository, reader, &commits))
        .collect::<Result<Vec<_>>>()?;
    let mut audit = Audit { total, commits: Vec::new(), unreadable: Vec::new() };
    let progress = ProgressBar::new(commits.len() as u64);
    progress.set_style(
        ProgressStyle::with_template("reading commits {wide_bar} {pos}/{len}")
            .unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    history::read(&repository, &readers, &commits, |at, states| {
        let commit = &commits[at];
        let protocols: Vec<_> = tracks
            .iter_mut()
            .zip(states)
            .filter_map(|(track, state)| track.step(&repository, commit, state))
            .collect();
        let failure =
            tracks.iter().find_map(|track| track.failure.as_ref()).filter(|_| at >= first);
        audit.unreadable.extend(failure.map(|failure| (commit.clone(), failure.reason())));
        if !protocols.is_empty() {
            catch_up(&mut audit.commits, commit, &protocols);
            audit.commits.push(CommitReport {
                commit: commit.clone(),
                protocols,
                caught_up_by: None,
            });
        }
        progress.inc(1);
    });
    progress.finish_and_clear();
    if let Some(failure) =
        tracks.into_iter().find_map(|track| track.failure.filter(|_| track.last.is_none()))
    {
        return Err(failure.within(&format!("{tip}, and no earlier commit can be read either")));
    }
    Report::Audit(audit).print(global, &project)
}

/// One protocol, followed through history.
struct Track {
    /// The last reading that succeeded. A commit after unreadable ones is judged against it.
    last: Option<Reading>,
    /// Why the current commit cannot be read.
    failure: Option<Failure>,
    release_tags: HashMap<ObjectId, String>,
    /// The version of the latest release.
    released: Option<Version>,
}

impl Track {
    fn new(repository: &Repository, reader: &Reader<'_>, commits: &[Commit]) -> Result<Self> {
        let release_tags = reader
            .protocol
            .released
            .as_ref()
            .map(|pattern| repository.tags(pattern))
            .transpose()?
            .unwrap_or_default();
        let latest = commits
            .first()
            .map(|first| repository.latest_tag(&release_tags, first.id))
            .transpose()?
            .flatten();
        let released = latest.and_then(|(commit, _)| {
            reader.read(&repository.tree(&commit), &Default::default()).ok()?.version().cloned()
        });
        Ok(Self { last: None, failure: None, release_tags, released })
    }

    /// Moves on to `commit`, and reports on it if it changed the format or the version.
    fn step(
        &mut self,
        repository: &Repository,
        commit: &Commit,
        state: State,
    ) -> Option<ProtocolReport> {
        let mut report = None;
        match state {
            State::Same => {}
            State::Unreadable(failure) => self.failure = Some(failure),
            State::Read(reading) => {
                report = self.last.as_ref().map(|last| {
                    reading.since(last, &repository.tree(commit), self.released.as_ref())
                });
                (self.last, self.failure) = (Some(*reading), None);
            }
        }
        if self.release_tags.contains_key(&commit.id) {
            self.released = self.last.as_ref().and_then(Reading::version).cloned();
        }
        report.filter(|it| {
            it.verdict() != Verdict::Unchanged || it.version_before.as_ref() != it.version_after()
        })
    }
}

/// Marks the earlier breaks whose protocols' versions `commit` raises.
fn catch_up(earlier: &mut [CommitReport], commit: &Commit, protocols: &[ProtocolReport]) {
    let is_raised = |name: &str| {
        let report = protocols.iter().find(|it| it.name == name);
        report
            .and_then(|it| Some(it.version_after()?.compare(it.version_before.as_ref()?).is_gt()))
            .unwrap_or(false)
    };
    for each in earlier.iter_mut().filter(|it| it.caught_up_by.is_none()) {
        if each.protocols.iter().any(|protocol| !protocol.is_ok && is_raised(&protocol.name)) {
            each.caught_up_by = Some(commit.clone());
        }
    }
}
