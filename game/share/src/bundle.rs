//! A map's files as one run of pieces, and the list of hashes that checks them.

use std::collections::BTreeMap;
use std::sync::Arc;

use redoubt_content::load_map_with;
use redoubt_map::{MAX_BYTES_WITH_PACKS, MAX_FILE_BYTES, MAX_PACKS, Map, MapError, is_pack_name};
use redoubt_protocol::{
    ContentHash, HASHES_PER_PAGE, MAX_BUNDLE_BYTES, MAX_BUNDLE_PACKS, Manifest, PIECE_BYTES,
    PackEntry, Parcel, Part, PieceId,
};

use crate::Trouble;

const _: () = assert!(MAX_PACKS <= MAX_BUNDLE_PACKS, "a manifest lists every pack of a map");
const _: () = assert!(MAX_BYTES_WITH_PACKS <= MAX_BUNDLE_BYTES, "any map that loads can be sent");
const _: () = assert!(MAX_BUNDLE_BYTES / PIECE_BYTES <= 1 << 15, "a `u16` counts every part");

/// A map's file, and each of its packs by name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Texts {
    pub map: String,
    pub packs: BTreeMap<String, String>,
}

impl Texts {
    pub fn load(&self) -> Result<Map, MapError> {
        load_map_with(&self.map, &self.packs)
    }

    /// None unless `bytes` are as many as the manifest says, and each file is text.
    #[netfmt::agreed]
    pub(crate) fn cut(manifest: &Manifest, mut bytes: &[u8]) -> Option<Texts> {
        let mut next =
            |size: u32| str::from_utf8(bytes.split_off(..size as usize)?).ok().map(str::to_owned);
        let map = next(manifest.map_bytes)?;
        let packs = manifest.packs.iter().map(|it| Some((it.name.clone(), next(it.bytes)?)));
        let packs = packs.collect::<Option<_>>()?;
        bytes.is_empty().then_some(Texts { map, packs })
    }
}

/// The size of the bundle, if a manifest that may be a stranger's is within the limits.
#[netfmt::agreed]
pub(crate) fn measure(manifest: &Manifest) -> Result<usize, Trouble> {
    let Manifest { map_bytes, packs } = manifest;
    let sizes = packs.iter().map(|it| it.bytes).chain([*map_bytes]).map(u64::from);
    let total: u64 = sizes.clone().sum();
    if total > MAX_BUNDLE_BYTES as u64 {
        return Err(Trouble::TooLarge);
    }
    let is_sound = *map_bytes > 0
        && sizes.max() <= Some(MAX_FILE_BYTES as u64)
        && packs.len() <= MAX_PACKS
        && packs.iter().all(|it| is_pack_name(&it.name))
        && packs.is_sorted_by(|one, next| one.name < next.name);
    if is_sound { Ok(total as usize) } else { Err(Trouble::BadManifest) }
}

fn hash(bytes: &[u8]) -> ContentHash {
    ContentHash(blake3::hash(bytes).into())
}

/// A manifest that has been measured, and the hash of each piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub(crate) manifest: Manifest,
    pub(crate) bytes: usize,
    pub(crate) hashes: Vec<ContentHash>,
}

#[netfmt::agreed]
impl Listing {
    /// It has no hashes yet.
    pub(crate) fn new(manifest: Manifest) -> Result<Listing, Trouble> {
        Ok(Listing { bytes: measure(&manifest)?, manifest, hashes: Vec::new() })
    }

    pub(crate) fn pieces(&self) -> usize {
        self.bytes.div_ceil(PIECE_BYTES)
    }

    pub(crate) fn pages(&self) -> usize {
        self.pieces().div_ceil(HASHES_PER_PAGE)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = PieceId> + use<> {
        (0..self.pieces() as u16).map(PieceId)
    }

    /// Where a piece starts in the bundle, and its length.
    pub(crate) fn span(&self, piece: PieceId) -> (usize, usize) {
        let start = usize::from(piece.0) * PIECE_BYTES;
        (start, self.bytes.saturating_sub(start).min(PIECE_BYTES))
    }

    pub(crate) fn vouches_for(&self, piece: PieceId, bytes: &[u8]) -> bool {
        bytes.len() == self.span(piece).1
            && self.hashes.get(usize::from(piece.0)) == Some(&hash(bytes))
    }
}

/// All of a map's files, ready to be sent.
#[derive(Debug, PartialEq, Eq)]
pub struct Bundle {
    id: ContentHash,
    listing: Arc<Listing>,
    pieces: Vec<Arc<[u8]>>,
}

impl Bundle {
    /// It takes a moment for a large map.
    #[netfmt::agreed]
    pub fn new(texts: &Texts) -> Result<Bundle, Trouble> {
        let size = |text: &String| u32::try_from(text.len()).unwrap_or(u32::MAX);
        let packs = texts
            .packs
            .iter()
            .map(|(name, text)| PackEntry { name: name.clone(), bytes: size(text) });
        let mut listing =
            Listing::new(Manifest { map_bytes: size(&texts.map), packs: packs.collect() })?;
        let whole: String =
            [&texts.map].into_iter().chain(texts.packs.values()).map(String::as_str).collect();
        let pieces: Vec<Arc<[u8]>> = whole.as_bytes().chunks(PIECE_BYTES).map(Arc::from).collect();
        listing.hashes = pieces.iter().map(|it| hash(it)).collect();
        Ok(Bundle::of_checked(Arc::new(listing), pieces))
    }

    pub(crate) fn of_checked(listing: Arc<Listing>, pieces: Vec<Arc<[u8]>>) -> Bundle {
        let mut hasher = blake3::Hasher::new();
        listing.hashes.iter().for_each(|it| _ = hasher.update(&it.0));
        Bundle { id: ContentHash(hasher.finalize().into()), listing, pieces }
    }

    /// Equal for bundles with the same pieces. A map's own hash is not that: it ignores comments
    /// and spacing.
    pub fn id(&self) -> ContentHash {
        self.id
    }

    pub fn bytes(&self) -> u64 {
        self.listing.bytes as u64
    }

    pub fn listing(&self) -> &Arc<Listing> {
        &self.listing
    }

    /// None if a file is not text.
    pub fn texts(&self) -> Option<Texts> {
        Texts::cut(&self.listing.manifest, &self.pieces.concat())
    }

    pub(crate) fn piece(&self, piece: PieceId) -> Option<&Arc<[u8]>> {
        self.pieces.get(usize::from(piece.0))
    }

    pub(crate) fn has(&self, part: Part) -> bool {
        match part {
            Part::Manifest => true,
            Part::Hashes(page) => usize::from(page) < self.listing.pages(),
            Part::Piece(piece) => self.piece(piece).is_some(),
        }
    }

    /// None for a part that it does not have.
    #[netfmt::agreed]
    pub fn parcel(&self, part: Part) -> Option<Parcel> {
        Some(match part {
            Part::Manifest => Parcel::Manifest(self.listing.manifest.clone()),
            Part::Hashes(page) => {
                let mut pages = self.listing.hashes.chunks(HASHES_PER_PAGE);
                Parcel::Hashes(pages.nth(page.into())?.to_vec())
            }
            Part::Piece(piece) => Parcel::Piece(self.piece(piece)?.to_vec()),
        })
    }
}
