//! Reads protocols at every commit of a long history, on several cores.

use std::sync::mpsc;

use netfmt_scan::{Cache, Footprint};

use crate::config::FILE_NAME;
use crate::failure::Failure;
use crate::git::{Commit, Repository};
use crate::revisions::{Reader, Reading};

/// Commits that one thread reads in a row. Each run starts with a full scan.
const RUN: usize = 512;

/// How many commits a thread may be ahead by. Runs differ widely in cost.
const LEAD: usize = 4 * RUN;

/// Each thread has its own caches, so memory grows with their number.
const MAX_THREADS: usize = 2;

/// A protocol at one commit.
pub(crate) enum State {
    /// As at the commit before.
    Same,
    Read(Box<Reading>),
    Unreadable(Failure),
}

/// Calls `visit` for each commit in order, with its position and the state of each protocol.
pub(crate) fn read(
    repository: &Repository,
    readers: &[Reader<'_>],
    commits: &[Commit],
    mut visit: impl FnMut(usize, Vec<State>),
) {
    let threads = std::thread::available_parallelism()
        .map_or(1, usize::from)
        .min(MAX_THREADS)
        .min(commits.len().div_ceil(RUN));
    std::thread::scope(|scope| {
        let start = |thread: usize| {
            let (sender, receiver) = mpsc::sync_channel(LEAD);
            let repository = repository.another();
            scope.spawn(move || {
                let cache = Cache::default();
                for run in commits.chunks(RUN).skip(thread).step_by(threads) {
                    let mut followers: Vec<Follower<'_>> = readers
                        .iter()
                        .map(|reader| Follower { reader, footprints: Vec::new(), text: None })
                        .collect();
                    for (at, commit) in run.iter().enumerate() {
                        let changed = at.checked_sub(1).and_then(|before| {
                            repository.tree(commit).changed_since(&repository.tree(&run[before]))
                        });
                        let states = followers
                            .iter_mut()
                            .map(|it| it.step(&repository, &cache, commit, changed.as_deref()))
                            .collect();
                        if sender.send(states).is_err() {
                            return;
                        }
                    }
                }
            });
            receiver
        };
        let receivers: Vec<mpsc::Receiver<Vec<State>>> = (0..threads).map(start).collect();
        for at in 0..commits.len() {
            // A thread that stops early has panicked, which the scope passes on.
            let Ok(states) = receivers[at / RUN % threads].recv() else { return };
            visit(at, states);
        }
    });
}

/// One protocol within one run.
struct Follower<'r> {
    reader: &'r Reader<'r>,
    footprints: Vec<Footprint>,
    /// The format and version that were last read.
    text: Option<String>,
}

impl Follower<'_> {
    /// `changed` has the files that differ from the commit before, if that is known.
    fn step(
        &mut self,
        repository: &Repository,
        cache: &Cache,
        commit: &Commit,
        changed: Option<&[String]>,
    ) -> State {
        let tree = repository.tree(commit);
        let mut matters = |path: &String| {
            path == FILE_NAME
                || self.footprints.iter_mut().any(|it| it.is_touched(&tree, cache, path))
        };
        if changed.is_some_and(|paths| !paths.iter().any(&mut matters)) {
            return State::Same;
        }
        self.footprints.clear();
        let reading = self.reader.read_traced(&tree, cache, &mut self.footprints);
        let text =
            reading.as_ref().ok().map(|it| format!("{:?}{}", it.version(), it.scanned.schema));
        let before = std::mem::replace(&mut self.text, text);
        match reading {
            Ok(_) if before == self.text => State::Same,
            Ok(reading) => State::Read(reading.into()),
            Err(failure) => State::Unreadable(failure),
        }
    }
}
