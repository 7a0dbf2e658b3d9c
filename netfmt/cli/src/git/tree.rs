//! A commit's files, as the scanner sees them.

use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use gix::object::tree::EntryKind;
use netfmt_scan::{ContentId, FILE_BYTES, Tree, is_searched, join, too_large};

use super::{Commit, ObjectId, Repository};

/// Symbolic links to follow in one path.
const MAX_LINKS: usize = 16;

/// Entries to keep listings of. When there are more, all are dropped and read anew.
const MAX_KEPT_ENTRIES: usize = 100_000;

/// Folders within folders to search.
const MAX_DEPTH: usize = 64;

/// The folders read so far. Most are the same from one commit to the next.
#[derive(Default)]
pub(super) struct Listings {
    /// With the number of entries in them.
    kept: Mutex<(HashMap<ObjectId, Arc<Listing>>, usize)>,
    /// Each file that was reached through a symbolic link, and the path that led to it.
    links: Mutex<HashSet<(String, String)>>,
}

struct Listing {
    /// By name.
    entries: Vec<Entry>,
    manifests: OnceLock<Vec<String>>,
}

#[derive(PartialEq, Eq)]
struct Entry {
    name: Box<str>,
    kind: EntryKind,
    id: ObjectId,
}

impl Listing {
    fn get(&self, name: &str) -> Option<&Entry> {
        self.entries
            .binary_search_by(|entry| (*entry.name).cmp(name))
            .ok()
            .map(|at| &self.entries[at])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct GitTree<'r> {
    repository: &'r Repository,
    root: ObjectId,
}

/// A path of the repository, as seen from the project folder `prefix`.
fn relative(prefix: &str, path: &str) -> String {
    let folders = || prefix.split('/').filter(|name| !name.is_empty());
    let shared = folders().zip(path.split('/')).take_while(|(a, b)| a == b).count();
    folders()
        .skip(shared)
        .map(|_| "..")
        .chain(path.split('/').skip(shared))
        .collect::<Vec<_>>()
        .join("/")
}

fn unreadable(id: ObjectId) -> io::Error {
    io::Error::other(format!("the repository lacks the object {id}"))
}

impl Repository {
    pub(crate) fn tree(&self, commit: &Commit) -> GitTree<'_> {
        GitTree { repository: self, root: commit.tree }
    }

    fn listing(&self, id: ObjectId) -> io::Result<Arc<Listing>> {
        let mut kept = self.listings.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(listing) = kept.0.get(&id) {
            return Ok(listing.clone());
        }
        let git = self.git();
        let tree = git.find_tree(id).map_err(|_| unreadable(id))?;
        let entry = |it: gix::object::tree::EntryRef<'_, '_>| Entry {
            name: String::from_utf8_lossy(it.filename()).into(),
            kind: it.mode().kind(),
            id: it.object_id(),
        };
        let mut entries: Vec<Entry> = tree.iter().flatten().map(entry).collect();
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        if kept.1 > MAX_KEPT_ENTRIES {
            *kept = Default::default();
        }
        kept.1 += entries.len();
        Ok(kept
            .0
            .entry(id)
            .or_insert(Arc::new(Listing { entries, manifests: OnceLock::new() }))
            .clone())
    }

    fn blob(&self, id: ObjectId) -> io::Result<Vec<u8>> {
        let git = self.git();
        if git.find_header(id).map_err(|_| unreadable(id))?.size() > FILE_BYTES {
            return Err(too_large());
        }
        git.find_blob(id).map(|mut blob| blob.take_data()).map_err(|_| unreadable(id))
    }

    fn manifests_in(&self, id: ObjectId, depth: usize) -> Vec<String> {
        let Some(listing) = self.listing(id).ok().filter(|_| depth < MAX_DEPTH) else {
            return Vec::new();
        };
        let under = |entry: &Entry| match entry.kind {
            EntryKind::Tree if is_searched(&entry.name) => self
                .manifests_in(entry.id, depth + 1)
                .iter()
                .map(|path| join(&entry.name, path))
                .collect(),
            _ => Vec::from_iter((&*entry.name == "Cargo.toml").then(|| entry.name.to_string())),
        };
        listing.manifests.get_or_init(|| listing.entries.iter().flat_map(under).collect()).clone()
    }
}

impl GitTree<'_> {
    /// The files that differ from `earlier`. `None` if a change may hide under another path.
    pub(crate) fn changed_since(&self, earlier: &Self) -> Option<Vec<String>> {
        let (mut changed, prefix) = (Vec::new(), &self.repository.prefix);
        let mut waiting = vec![(String::new(), [Some(earlier.root), Some(self.root)])];
        while let Some((folder, ids)) = waiting.pop() {
            let [old, new] =
                ids.map(|id| id.map(|id| self.repository.listing(id)).transpose().ok());
            let sides = [old?, new?];
            for (side, entry) in (0..2).flat_map(|side| {
                sides[side].iter().flat_map(|it| &it.entries).map(move |entry| (side, entry))
            }) {
                let other = sides[1 - side].as_ref().and_then(|it| it.get(&entry.name));
                if other == Some(entry) || (side == 0 && other.is_some()) {
                    continue;
                }
                let (path, entries) = (
                    join(&folder, &entry.name),
                    if side == 0 { [Some(entry), None] } else { [other, Some(entry)] },
                );
                let folders = entries
                    .map(|entry| entry.filter(|it| it.kind == EntryKind::Tree).map(|it| it.id));
                if entries.iter().flatten().any(|it| it.kind == EntryKind::Link)
                    || path.matches('/').count() > MAX_DEPTH
                {
                    return None;
                }
                waiting.extend((folders != [None; 2]).then(|| (path.clone(), folders)));
                changed.push(relative(prefix, &path));
            }
        }
        let links = self.repository.listings.links.lock().unwrap_or_else(PoisonError::into_inner);
        let through_links: Vec<String> = links
            .iter()
            .filter(|(target, _)| changed.contains(target))
            .map(|(_, path)| path.clone())
            .collect();
        Some([changed, through_links].concat())
    }

    /// What is at a path of the project, through any symbolic links.
    fn find(&self, asked: &str) -> io::Result<Option<(EntryKind, ObjectId)>> {
        let prefix = &self.repository.prefix;
        let mut path = join(prefix, asked);
        'links: for followed in 0..MAX_LINKS {
            if followed > 0 {
                let mut links =
                    self.repository.listings.links.lock().unwrap_or_else(PoisonError::into_inner);
                links.insert((relative(prefix, &path), asked.to_owned()));
            }
            let (mut found, mut end) = ((EntryKind::Tree, self.root), 0);
            for name in path.split('/').filter(|_| !path.is_empty()) {
                let listing = (found.0 == EntryKind::Tree)
                    .then(|| self.repository.listing(found.1))
                    .transpose()?;
                let Some(entry) = listing.as_ref().and_then(|listing| listing.get(name)) else {
                    return Ok(None);
                };
                if entry.kind == EntryKind::Link {
                    let target = join(
                        &path[..end],
                        &String::from_utf8_lossy(&self.repository.blob(entry.id)?),
                    );
                    path = join(&target, path[end + name.len()..].trim_start_matches('/'));
                    continue 'links;
                }
                (found, end) = ((entry.kind, entry.id), end + name.len() + 1);
            }
            return Ok(Some(found));
        }
        Err(io::Error::other("its symbolic links form a loop"))
    }

    fn file(&self, path: &str) -> io::Result<Option<ObjectId>> {
        Ok(self
            .find(path)?
            .filter(|(kind, _)| matches!(kind, EntryKind::Blob | EntryKind::BlobExecutable))
            .map(|(_, id)| id))
    }

    fn folder(&self, path: &str) -> Option<ObjectId> {
        self.find(path).ok()?.filter(|(kind, _)| *kind == EntryKind::Tree).map(|(_, id)| id)
    }
}

impl Tree for GitTree<'_> {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        self.file(path)?.map(|id| self.repository.blob(id)).transpose()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let listing = self.folder(folder).and_then(|id| self.repository.listing(id).ok());
        listing
            .iter()
            .flat_map(|listing| &listing.entries)
            .map(|entry| entry.name.to_string())
            .collect()
    }

    fn manifests(&self) -> Vec<String> {
        self.folder("").map(|id| self.repository.manifests_in(id, 0)).unwrap_or_default()
    }

    fn content_id(&self, path: &str) -> Option<ContentId> {
        let (id, mut padded) = (self.file(path).ok()??, ContentId::default());
        padded.iter_mut().zip(id.as_bytes()).for_each(|(slot, byte)| *slot = *byte);
        Some(padded)
    }
}
