//! A small map with a pack, and a client that the test plays the host to.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use redoubt_protocol::{Attempt, MapRef, Parcel, Part, ToClient, ToHost};
use redoubt_share::{Bundle, Keeper, Store, Swarm, Texts, Trouble};

pub(crate) const MAP: &str = "format = 2\ntitle = 'Dock'\npacks = ['quay']
place = [{ piece = 'quay', at = [0, 0, 0] }]\nspawns = [{ at = [0, 0, 0] }]\n";
pub(crate) const PACK: &str =
    "format = 2\n[pieces.quay]\nsolids = [{ from = [-9, -1, -9], to = [9, 0, 9] }]\n";

/// What a host says that it plays, and the files that it has.
#[derive(Clone)]
pub(crate) struct Offer {
    pub(crate) map: MapRef,
    pub(crate) bundle: Arc<Bundle>,
}

/// Ten pieces.
pub(crate) fn dock(title: &str) -> Offer {
    let notes: String = (1000..4200).map(|it| format!("# note {it}\n")).collect();
    let packs = [("quay".to_owned(), PACK.to_owned() + &notes)].into();
    let texts = Texts { map: MAP.replace("Dock", title), packs };
    let map = MapRef { name: "custom/dock".to_owned(), hash: texts.load().unwrap().hash };
    Offer { map, bundle: Arc::new(Bundle::new(&texts).unwrap()) }
}

pub(crate) struct Guest {
    pub(crate) swarm: Swarm,
    pub(crate) now: Duration,
    pub(crate) attempt: Attempt,
    /// That it has been sent.
    pub(crate) pieces: usize,
    keeper: Keeper,
}

impl Guest {
    pub(crate) fn new(store: Store) -> Guest {
        let keeper = Keeper::new(store, |_| None);
        Guest {
            swarm: Swarm::default(),
            now: Duration::ZERO,
            attempt: Attempt(0),
            pieces: 0,
            keeper,
        }
    }

    pub(crate) fn at(folder: &Path) -> Guest {
        Guest::new(Store::new(folder.to_owned()))
    }

    /// Returns whether it has the map by the time that `answer` has nothing more to say.
    pub(crate) fn ask(
        &mut self,
        map: &MapRef,
        mut answer: impl FnMut(Part) -> Option<Parcel>,
    ) -> Result<bool, Trouble> {
        self.swarm.follow(Some(map));
        for _ in 0..50 {
            self.now += Duration::from_millis(10);
            for (attempt, chore) in self.swarm.take_chores() {
                self.attempt = attempt;
                self.keeper
                    .run(chore)
                    .into_iter()
                    .for_each(|it| self.swarm.done(attempt, it, self.now));
            }
            self.swarm.advance(false, self.now)?;
            for message in self.swarm.take_output() {
                let ToHost::Request(request) = message else { continue };
                for parcel in request.parts.into_iter().filter_map(&mut answer) {
                    self.pieces += usize::from(matches!(parcel, Parcel::Piece(_)));
                    self.swarm
                        .received(ToClient::Parcel { attempt: self.attempt, parcel }, self.now);
                }
            }
        }
        Ok(self.swarm.map().is_some())
    }

    /// Returns how many pieces it needed.
    pub(crate) fn fetch(mut self, offer: &Offer) -> Result<usize, Trouble> {
        assert!(self.ask(&offer.map, |it| offer.bundle.parcel(it))?);
        assert_eq!(self.swarm.map().unwrap().hash, offer.map.hash);
        Ok(self.pieces)
    }
}
