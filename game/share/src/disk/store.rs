//! Downloaded maps, each in one file that is named by the map's hash. No name that a host sends
//! is ever part of a path.
//!
//! A file has a line with its format, a line with the size of the map, one with the size and name
//! of each pack, an empty line, and then the bundle. It ends in `.part` until all of it has been
//! checked.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use redoubt_protocol::{ContentHash, MAX_BUNDLE_BYTES, Manifest, PackEntry, PieceId};

use crate::{Listing, Texts, Trouble};

const FORMAT: u32 = 1;
/// What comes before it on the first line.
const TITLE: &str = "redoubt download, format ";
const WHOLE: &str = "map";
const PARTIAL: &str = "part";
/// Far more than the longest list of packs takes.
const MAX_HEADER_BYTES: u64 = 64 * 1024;

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
    capacity: u64,
}

/// A download's file, with holes where pieces have yet to come.
pub(super) struct Partial {
    file: File,
    path: PathBuf,
    header_bytes: u64,
    listing: Arc<Listing>,
}

/// The pieces that an earlier try left.
type Kept = Vec<(PieceId, Arc<[u8]>)>;

impl Store {
    /// About sixteen of the largest maps, or thousands of ordinary ones.
    const CAPACITY: u64 = 1 << 30;

    /// The folder is made when it is first needed.
    pub fn new(folder: PathBuf) -> Store {
        Store::with_capacity(folder, Store::CAPACITY)
    }

    /// Past this many bytes, the maps that have gone unused longest are deleted.
    pub fn with_capacity(folder: PathBuf, capacity: u64) -> Store {
        Store { folder, capacity }
    }

    fn path(&self, map: ContentHash, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", blake3::Hash::from(map.0).to_hex()))
    }

    /// The files of a finished download, which counts as a use of it. They may have been damaged since.
    pub(super) fn read(&self, map: ContentHash) -> Option<Texts> {
        let (path, mut bytes) = (self.path(map, WHOLE), Vec::new());
        let most = MAX_HEADER_BYTES + MAX_BUNDLE_BYTES as u64;
        File::open(&path).ok()?.take(most).read_to_end(&mut bytes).ok()?;
        // In a folder that cannot be written to, nothing is evicted either.
        _ = File::options()
            .write(true)
            .open(&path)
            .and_then(|it| it.set_modified(SystemTime::now()));
        let end = bytes.windows(2).position(|it| it == b"\n\n")?;
        Texts::cut(&parse_header(str::from_utf8(&bytes[..end]).ok()?)?, &bytes[end + 2..])
    }

    pub(super) fn begin(
        &self,
        map: ContentHash,
        listing: &Arc<Listing>,
    ) -> Result<(Partial, Kept), Trouble> {
        let (path, header) = (self.path(map, PARTIAL), header(&listing.manifest));
        let bytes = (header.len() + listing.bytes) as u64;
        let open = || {
            fs::create_dir_all(&self.folder)?;
            self.make_room(bytes, &path)?;
            let mut options = File::options();
            let mut file =
                options.read(true).write(true).create(true).truncate(false).open(&path)?;
            file.write_all(header.as_bytes())?;
            let kept = sound_pieces(&file, listing);
            file.set_len(bytes)?;
            Ok((file, kept))
        };
        let (file, kept) = open().map_err(|it| Trouble::saving(&self.folder, bytes, &it))?;
        let header_bytes = header.len() as u64;
        Ok((Partial { file, path, header_bytes, listing: listing.clone() }, kept))
    }

    /// Files that are not the store's own are neither counted nor deleted.
    fn make_room(&self, bytes: u64, but_for: &Path) -> io::Result<()> {
        let is_own = |path: &Path| {
            path.extension().is_some_and(|it| it == WHOLE || it == PARTIAL)
                && path
                    .file_stem()
                    .is_some_and(|it| blake3::Hash::from_hex(it.as_encoded_bytes()).is_ok())
        };
        let mut files = Vec::new();
        for entry in fs::read_dir(&self.folder)?.flatten() {
            let path = entry.path();
            if let Some(about) = entry.metadata().ok().filter(|_| is_own(&path) && path != but_for)
            {
                files.push((about.modified()?, about.len(), path));
            }
        }
        files.sort();
        let mut total = bytes + files.iter().map(|it| it.1).sum::<u64>();
        for (_, size, path) in files {
            // Another copy of the game may have it open.
            if total > self.capacity && fs::remove_file(path).is_ok() {
                total -= size;
            }
        }
        Ok(())
    }
}

impl Partial {
    fn trouble(path: &Path, listing: &Listing, cause: &io::Error) -> Trouble {
        Trouble::saving(path.parent().unwrap_or(path), listing.bytes as u64, cause)
    }

    pub(super) fn write(&mut self, piece: PieceId, bytes: &[u8]) -> Result<(), Trouble> {
        let start = self.header_bytes + self.listing.span(piece).0 as u64;
        let written =
            self.file.seek(SeekFrom::Start(start)).and_then(|_| self.file.write_all(bytes));
        written.map_err(|it| Partial::trouble(&self.path, &self.listing, &it))
    }

    /// Every piece has been written, and they make the map.
    pub(super) fn finish(self) -> Result<(), Trouble> {
        let Partial { file, path, listing, .. } = self;
        let synced = file.sync_all();
        drop(file);
        match synced.and_then(|()| fs::rename(&path, path.with_extension(WHOLE))) {
            // Another copy of the game has finished the same download first.
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
            other => other.map_err(|it| Partial::trouble(&path, &listing, &it)),
        }
    }

    pub(super) fn discard(self) {
        drop(self.file);
        // If it stays, it is evicted in its turn.
        _ = fs::remove_file(self.path);
    }
}

/// The file is at the start of its first piece. Nothing in it is trusted, since the game may have
/// been stopped in the middle of a write.
fn sound_pieces(file: &File, listing: &Listing) -> Kept {
    let mut reader = BufReader::new(file);
    let pieces = listing.ids().map_while(|piece| {
        let mut bytes = vec![0; listing.span(piece).1];
        reader.read_exact(&mut bytes).ok().map(|()| (piece, bytes))
    });
    pieces.filter(|it| listing.vouches_for(it.0, &it.1)).map(|it| (it.0, it.1.into())).collect()
}

fn header(manifest: &Manifest) -> String {
    let packs = manifest.packs.iter().map(|it| format!("{} {}\n", it.bytes, it.name));
    format!("{TITLE}{FORMAT}\n{}\n{}\n", manifest.map_bytes, packs.collect::<String>())
}

fn parse_header(text: &str) -> Option<Manifest> {
    let mut lines = text.lines();
    lines.next()?.strip_prefix(TITLE).filter(|it| it.parse() == Ok(FORMAT))?;
    let map_bytes = lines.next()?.parse().ok()?;
    let packs = lines.map(|line| {
        let (bytes, name) = line.split_once(' ')?;
        Some(PackEntry { name: name.to_owned(), bytes: bytes.parse().ok()? })
    });
    Some(Manifest { map_bytes, packs: packs.collect::<Option<_>>()? })
}
