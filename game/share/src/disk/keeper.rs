//! Does a swarm's slow work: reading, writing and loading maps.

use std::path::PathBuf;
use std::sync::Arc;

use redoubt_protocol::{ContentHash, MapRef, PieceId};

use super::store::Partial;
use crate::{Bundle, CustomMap, Listing, Store, Trouble, read_map};

/// Each is about the map of the last [`Chore::Find`].
#[derive(Clone, Debug)]
pub enum Chore {
    /// Look among the player's own maps, and then in the store.
    Find(MapRef),
    /// Make a place for a download, or open the one that an earlier try left.
    Begin(Arc<Listing>),
    Keep(PieceId, Arc<[u8]>),
    /// All the pieces are here. See whether they make the map.
    Finish(Arc<Bundle>),
}

#[derive(Clone, Debug)]
pub enum Done {
    Found(CustomMap),
    Missing,
    /// The pieces that an earlier try left, each checked.
    Kept(Vec<(PieceId, Arc<[u8]>)>),
    Failed(Trouble),
}

type OwnMaps = Box<dyn Fn(&str) -> Option<PathBuf> + Send>;

pub struct Keeper {
    store: Store,
    own: OwnMaps,
    sought: Option<ContentHash>,
    partial: Option<Partial>,
}

impl Keeper {
    /// `own` gives the file that the player's own map of some name would be in. It is only read.
    pub fn new(store: Store, own: impl Fn(&str) -> Option<PathBuf> + Send + 'static) -> Keeper {
        Keeper { store, own: Box::new(own), sought: None, partial: None }
    }

    /// It blocks, for seconds with a large map. None if there is nothing to tell.
    pub fn run(&mut self, chore: Chore) -> Option<Done> {
        let done = match chore {
            Chore::Find(map) => {
                (self.sought, self.partial) = (Some(map.hash), None);
                Ok(self.find(&map).map_or(Done::Missing, Done::Found))
            }
            Chore::Begin(listing) => {
                self.store.begin(self.sought?, &listing).map(|(file, kept)| {
                    self.partial = Some(file);
                    Done::Kept(kept)
                })
            }
            Chore::Keep(piece, bytes) => {
                let trouble = self.partial.as_mut()?.write(piece, &bytes).err()?;
                // It has a hole now, and must never be finished.
                self.partial = None;
                Err(trouble)
            }
            Chore::Finish(bundle) => finish(self.partial.take()?, bundle, self.sought?),
        };
        Some(done.unwrap_or_else(Done::Failed))
    }

    fn find(&self, wanted: &MapRef) -> Option<CustomMap> {
        let is_it = |found: &CustomMap| found.map.hash == wanted.hash;
        let own = (self.own)(&wanted.name).and_then(|path| read_map(&path).ok());
        own.filter(is_it).or_else(|| {
            let texts = self.store.read(wanted.hash)?;
            let (bundle, map) = (Bundle::new(&texts).ok()?, texts.load().ok()?);
            Some(CustomMap { map: Arc::new(map), bundle: Arc::new(bundle) }).filter(is_it)
        })
    }
}

fn finish(partial: Partial, bundle: Arc<Bundle>, wanted: ContentHash) -> Result<Done, Trouble> {
    let loaded = match bundle.texts().map(|it| it.load()) {
        Some(Ok(map)) if map.hash == wanted => Ok(map),
        Some(Ok(_)) => Err(Trouble::WrongMap),
        Some(Err(error)) => Err(Trouble::Unloadable(error.to_string())),
        None => Err(Trouble::Unloadable("it is not text".to_owned())),
    };
    match loaded {
        Ok(map) => partial.finish().map(|()| Done::Found(CustomMap { map: Arc::new(map), bundle })),
        Err(trouble) => {
            partial.discard();
            Err(trouble)
        }
    }
}
