//! Git, read directly: revisions, merge bases, tags and history. Nothing is checked out.

mod tree;

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use gix::ObjectId;
use tree::Listings;

use crate::failure::{Failure, Result};

pub(crate) struct Repository {
    inner: Mutex<gix::Repository>,
    /// The project folder within the repository; empty at its top.
    prefix: String,
    listings: Listings,
}

#[derive(Clone)]
pub(crate) struct Commit {
    pub(crate) id: ObjectId,
    pub(crate) tree: ObjectId,
    pub(crate) subject: String,
    pub(crate) first_parent: Option<ObjectId>,
}

/// Unpacked objects to keep, in bytes. Neighbouring revisions are stored as deltas of one another.
const PACK_CACHE: usize = 24 << 20;

const UNSHALLOW: &str = "run `git fetch --unshallow`; with actions/checkout, set `fetch-depth: 0`";

fn failed(cause: impl Display) -> Failure {
    Failure::new(format!("cannot read the git repository: {cause}"))
}

impl Repository {
    /// The repository that `folder` is in.
    pub(crate) fn around(folder: &Path) -> Result<Self> {
        let inner = gix::discover(folder).map_err(|_| {
            Failure::new(format!("{} is not in a git repository", folder.display()))
        })?;
        let top = inner.workdir().and_then(|top| dunce::canonicalize(top).ok());
        let prefix = top.as_deref().and_then(|top| folder.strip_prefix(top).ok());
        Ok(Self::new(
            inner,
            netfmt_scan::join("", &prefix.unwrap_or(Path::new("")).to_string_lossy()),
        ))
    }

    /// `folder` as CI services name it: from the top of its repository, if it is in one.
    pub(crate) fn prefix_of(folder: &Path) -> String {
        Self::around(folder).map(|repository| repository.prefix).unwrap_or_default()
    }

    fn new(mut inner: gix::Repository, prefix: String) -> Self {
        inner.objects.set_pack_cache(|| {
            Box::new(gix::odb::pack::cache::lru::MemoryCappedHashmap::new(PACK_CACHE))
        });
        Self { inner: Mutex::new(inner), prefix, listings: Listings::default() }
    }

    /// The same repository with caches of its own, for another thread.
    pub(crate) fn another(&self) -> Self {
        Self::new(self.git().clone(), self.prefix.clone())
    }

    fn git(&self) -> MutexGuard<'_, gix::Repository> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is_bare(&self) -> bool {
        self.git().workdir().is_none()
    }

    pub(crate) fn is_shallow(&self) -> bool {
        self.git().is_shallow().unwrap_or(false)
    }

    pub(crate) fn shallow(what: &str) -> Failure {
        Failure::new(format!("this is a shallow clone, and lacks {what}"))
            .help(UNSHALLOW.to_owned())
    }

    pub(crate) fn resolve(&self, revision: &str) -> Result<Commit> {
        let id = self
            .git()
            .rev_parse_single(format!("{revision}^{{commit}}").as_str())
            .map(gix::Id::detach);
        match id.map_err(failed).and_then(|id| self.commit(id)) {
            Ok(commit) => Ok(commit),
            Err(_) if self.is_shallow() => {
                Err(Self::shallow(&format!("the revision `{revision}`")))
            }
            Err(_) => Err(Failure::new(format!("git has no commit called `{revision}`"))
                .help(self.other_than(revision))),
        }
    }

    /// What the user may have meant by a revision that is not there.
    fn other_than(&self, revision: &str) -> String {
        let git = self.git();
        if let Some((old, new)) = revision.split_once("..") {
            let new = new.trim_start_matches('.');
            return format!("this takes no range; `netfmt diff {old} {new}` compares its two ends");
        } else if git.head().is_ok_and(|head| head.is_unborn()) {
            return "this branch has no commit yet".to_owned();
        }
        let references = git.references().ok();
        let all = references.iter().filter_map(|it| it.all().ok()).flatten().flatten();
        let names: Vec<String> = all.map(|it| it.name().shorten().to_string()).collect();
        // The usual miss is a command copied from a project whose branch has the other name.
        let twins = [("main", "master"), ("master", "main")]
            .map(|(one, other)| revision.strip_suffix(one).map(|start| format!("{start}{other}")));
        let twin = twins.into_iter().flatten().find(|twin| names.contains(twin));
        let near = twin
            .map(|twin| format!("did you mean `{twin}`?"))
            .or_else(|| netfmt_scan::suggestion(revision, names.iter().map(String::as_str)));
        near.map_or_else(
            || "check the name, or fetch it first".to_owned(),
            |near| format!("{near} If not, fetch it first"),
        )
    }

    pub(crate) fn commit(&self, id: ObjectId) -> Result<Commit> {
        let git = self.git();
        let commit = git.find_commit(id).map_err(failed)?;
        let subject =
            commit.message().map(|message| message.summary().to_string()).unwrap_or_default();
        let first_parent = commit.parent_ids().next().map(gix::Id::detach);
        Ok(Commit { id, tree: commit.tree_id().map_err(failed)?.detach(), subject, first_parent })
    }

    /// Where `tip`, which the user calls `name`, and HEAD parted.
    pub(crate) fn merge_base(&self, tip: &Commit, name: &str) -> Result<Commit> {
        let head = self.resolve("HEAD")?;
        let base = self.git().merge_base(head.id, tip.id).map(|base| base.map(gix::Id::detach));
        match base {
            Ok(Some(base)) => self.commit(base),
            _ if self.is_shallow() => {
                Err(Self::shallow(&format!("the merge base of `{name}` and HEAD")))
            }
            Ok(None) => Err(Failure::new(format!("`{name}` and HEAD have no commit in common"))),
            Err(cause) => Err(failed(cause)),
        }
    }

    /// The commits that tags matching `pattern` point at, each with one such tag.
    pub(crate) fn tags(&self, pattern: &globset::GlobMatcher) -> Result<HashMap<ObjectId, String>> {
        let git = self.git();
        let references = git.references().map_err(failed)?;
        let mut tags = HashMap::new();
        for mut tag in references.tags().map_err(failed)?.flatten() {
            let name = tag.name().shorten().to_string();
            if pattern.is_match(&name)
                && let Ok(commit) = tag.peel_to_commit()
            {
                tags.insert(commit.id, name);
            }
        }
        Ok(tags)
    }

    /// The latest of `tags` in the history of `tip`: one that no other there descends from.
    pub(crate) fn latest_tag(
        &self,
        tags: &HashMap<ObjectId, String>,
        tip: ObjectId,
    ) -> Result<Option<(Commit, String)>> {
        let (mut nearest, mut waiting, mut seen) =
            (Vec::new(), vec![tip], std::collections::HashSet::new());
        let git = self.git();
        while let Some(id) = waiting.pop().filter(|_| !tags.is_empty()) {
            match git.find_commit(id).ok().filter(|_| seen.insert(id)) {
                Some(commit) if tags.contains_key(&id) => {
                    nearest.push((commit.time().map_or(0, |time| time.seconds), id))
                }
                Some(commit) => waiting.extend(commit.parent_ids().map(gix::Id::detach)),
                None => {}
            }
        }
        let is_passed = |id: &ObjectId| {
            nearest
                .iter()
                .any(|(_, other)| other != id && git.is_ancestor(*id, *other).unwrap_or(false))
        };
        let latest = nearest.iter().filter(|(_, id)| !is_passed(id)).max().map(|(_, id)| *id);
        drop(git);
        latest.map(|id| Ok((self.commit(id)?, tags[&id].clone()))).transpose()
    }

    /// The first-parent commits of `A..B` or of one revision's history, the oldest first.
    pub(crate) fn first_parents(&self, range: &str) -> Result<Vec<Commit>> {
        if range.contains("...") {
            return Err(Failure::new(format!("`{range}` is not a line of history"))
                .help("write `OLD..NEW`, with two dots".to_owned()));
        }
        let resolve =
            |revision: &str| self.resolve(if revision.is_empty() { "HEAD" } else { revision });
        let (hidden, tip) = match range.split_once("..") {
            Some((old, new)) => (Some(resolve(old)?.id), resolve(new)?),
            None => (None, resolve(range)?),
        };
        let wanted = hidden.map(|hidden| {
            let git = self.git();
            let walk = git.rev_walk([tip.id]).with_hidden([hidden]).all().map_err(failed)?;
            walk.map(|info| info.map(|info| info.id).map_err(failed))
                .collect::<Result<std::collections::HashSet<_>>>()
        });
        let wanted = wanted.transpose()?;
        let is_wanted = |id: &ObjectId| wanted.as_ref().is_none_or(|wanted| wanted.contains(id));
        let (mut commits, mut next) = (Vec::new(), Some(tip.id));
        while let Some(id) = next.filter(is_wanted) {
            let commit = self.parent(id)?;
            next = commit.first_parent;
            commits.push(commit);
        }
        commits.reverse();
        Ok(commits)
    }

    /// A commit that another names as its parent.
    pub(crate) fn parent(&self, id: ObjectId) -> Result<Commit> {
        self.commit(id).map_err(|failure| {
            if self.is_shallow() { Self::shallow("the earlier history") } else { failure }
        })
    }

    /// Our and their version of a file that has a merge conflict, if the index holds them.
    pub(crate) fn conflict_stages(&self, path: &str) -> Option<[Vec<u8>; 2]> {
        use gix::index::entry::Stage;
        let (git, path) = (self.git(), netfmt_scan::join(&self.prefix, path));
        let index = git.try_index().ok()??;
        let stage = |stage| {
            Some(
                git.find_blob(index.entry_by_path_and_stage(path.as_str().into(), stage)?.id)
                    .ok()?
                    .take_data(),
            )
        };
        Some([stage(Stage::Ours)?, stage(Stage::Theirs)?])
    }
}
