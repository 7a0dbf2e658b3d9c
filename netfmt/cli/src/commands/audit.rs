//! `netfmt audit`.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use indicatif::{ProgressBar, ProgressStyle};
use netfmt_compat::Verdict;
use netfmt_scan::Tree;
use netfmt_schema::{Acceptance, Version};

use crate::args::{self, Global};
use crate::config::{Config, Protocol};
use crate::failure::{Failure, Result};
use crate::git::{Commit, ObjectId, Repository};
use crate::history::{self, State};
use crate::project::config_in;
use crate::report::{Audit, CommitReport, ProtocolReport, Report};
use crate::revisions::{self, Reader, Reading};
use crate::store::Stored;

pub(crate) fn run(global: &Global, args: &args::Audit) -> Result<bool> {
    let tip = args.range.rsplit("..").next().filter(|tip| !tip.is_empty()).unwrap_or("HEAD");
    let (mut project, repository) = revisions::open(global, tip)?;
    let latest = repository.tree(&repository.resolve(tip)?);
    for protocol in &mut project.config.protocols {
        protocol.request.follows_moves = Some(netfmt_scan::namesakes(&latest, &protocol.request));
        protocol.request.needs_version_first = true;
    }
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
        let failure = tracks
            .iter()
            .find_map(|track| track.failure_at(&repository, commit))
            .filter(|_| at >= first);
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
struct Track<'a> {
    protocol: &'a Protocol,
    commits: &'a [Commit],
    /// From the record at every commit, each with its version. Few histories need them.
    accepted: OnceCell<Vec<(Version, Acceptance)>>,
    /// The last reading that succeeded. A commit after unreadable ones is judged against it.
    last: Option<Reading>,
    /// Why the current commit cannot be read.
    failure: Option<Failure>,
    release_tags: HashMap<ObjectId, String>,
    /// The version of the latest release.
    released: Option<Version>,
}

impl<'a> Track<'a> {
    fn new(repository: &Repository, reader: &Reader<'a>, commits: &'a [Commit]) -> Result<Self> {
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
        let (protocol, accepted) = (reader.protocol, OnceCell::new());
        Ok(Self { protocol, commits, accepted, last: None, failure: None, release_tags, released })
    }

    /// Why `commit` cannot be read, unless its own config shows that the protocol came later.
    fn failure_at(&self, repository: &Repository, commit: &Commit) -> Option<&Failure> {
        let is_absent =
            |config: Config| config.protocols.iter().all(|it| it.name != self.protocol.name);
        let own = || config_in(&repository.tree(commit)).ok().flatten();
        self.failure.as_ref().filter(|_| self.last.is_some() || !own().is_some_and(is_absent))
    }

    /// A review may have been accepted by a later commit of the same version.
    fn judge(
        &self,
        repository: &Repository,
        commit: &Commit,
        old: &Reading,
        new: &Reading,
    ) -> ProtocolReport {
        let judge = |later: &[Acceptance]| {
            new.since(old, &repository.tree(commit), self.released.as_ref(), later)
        };
        let report = judge(&[]);
        if report.is_ok || report.verdict() != Verdict::Review {
            return report;
        }
        let all = self.accepted.get_or_init(|| self.acceptances(repository));
        let own = all.iter().filter(|(version, _)| Some(version) == new.version());
        judge(&Vec::from_iter(own.map(|(_, acceptance)| acceptance.clone())))
    }

    fn acceptances(&self, repository: &Repository) -> Vec<(Version, Acceptance)> {
        let (path, mut seen, mut found) = (&self.protocol.record, HashSet::new(), Vec::new());
        for tree in self.commits.iter().map(|commit| repository.tree(commit)) {
            if seen.insert(tree.content_id(path))
                && let Ok(Some(record)) = Stored::read(&tree, path).and_then(Stored::whole)
            {
                found.extend(record.accepted.into_iter().map(|it| (record.version.clone(), it)));
            }
        }
        found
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
                report =
                    self.last.as_ref().map(|last| self.judge(repository, commit, last, &reading));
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
