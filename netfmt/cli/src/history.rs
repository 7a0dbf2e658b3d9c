//! Reads protocols at every commit of a long history, on several cores.

use std::sync::{Arc, Mutex, PoisonError, mpsc};

use netfmt_scan::{Cache, Footprint, in_series};

use crate::config::FILE_NAME;
use crate::failure::Failure;
use crate::git::{Commit, Repository};
use crate::revisions::{Reader, Reading};

/// Commits that one thread reads in a row. Each run starts with a full scan.
const RUN: usize = 256;

/// How many runs may be ahead of the one being reported. They differ widely in cost.
const LEAD: usize = 8;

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
    let (order, runs) = mpsc::sync_channel(LEAD);
    // A thread that is free takes the next run, and queues the place where its states will come.
    let dealer = Arc::new(Mutex::new((commits.chunks(RUN), order)));
    std::thread::scope(|scope| {
        for dealer in std::iter::repeat_n(dealer, threads) {
            let repository = repository.another();
            let deal = move || {
                let (runs, order) = &mut *dealer.lock().unwrap_or_else(PoisonError::into_inner);
                let (run, (sender, receiver)) = (runs.next()?, mpsc::channel());
                order.send(receiver).ok().map(|()| (run, sender))
            };
            scope.spawn(move || {
                let cache = Cache::default();
                while let Some((run, sender)) = deal() {
                    in_series(|| read_run(&repository, &cache, readers, run, &sender));
                }
            });
        }
        // If a thread panics its run ends early, and the scope passes the panic on.
        runs.into_iter().flatten().enumerate().for_each(|(at, states)| visit(at, states));
    });
}

fn read_run(
    repository: &Repository,
    cache: &Cache,
    readers: &[Reader<'_>],
    run: &[Commit],
    sender: &mpsc::Sender<Vec<State>>,
) {
    let follower = |reader| Follower { reader, footprints: Vec::new(), text: None };
    let mut followers: Vec<Follower<'_>> = readers.iter().map(follower).collect();
    for (at, commit) in run.iter().enumerate() {
        let changed = at.checked_sub(1).and_then(|before| {
            repository.tree(commit).changed_since(&repository.tree(&run[before]))
        });
        let step = |it: &mut Follower<'_>| it.step(repository, cache, commit, changed.as_deref());
        if sender.send(followers.iter_mut().map(step).collect()).is_err() {
            return;
        }
    }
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
