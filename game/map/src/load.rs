//! Takes a map from its text to its checked form.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::iter::once;

use redoubt_protocol::{ContentHash, Item, Skin, VehicleKind};

use crate::error::{Fault, MapError, Path};
use crate::file::{File, Pack};
use crate::group::{Group, Reader, Size};
use crate::limits::MAX_DESCRIPTION_BYTES;
use crate::packs::Files;
use crate::palette::Palette;
use crate::scope::{FileSet, Scope};
use crate::source::{self, Source};
use crate::text::{line, name};
use crate::{Map, Mission, zones};

/// What a map may put down, by the names that it uses.
#[derive(Clone, Debug, Default)]
pub struct Names<'a> {
    pub items: Vec<(&'a str, Item)>,
    pub vehicles: Vec<(&'a str, VehicleKind)>,
    pub actors: Vec<(&'a str, Skin)>,
}

/// Reads and checks a map, and stops at the first thing that is wrong with it.
pub fn load(text: &str, names: &Names) -> Result<Map, MapError> {
    load_with(text, &BTreeMap::new(), names)
}

/// As [`load`], given the text of packs by name. Those that the map does not use are not read.
pub fn load_with(
    text: &str,
    packs: &BTreeMap<String, String>,
    names: &Names,
) -> Result<Map, MapError> {
    let texts = std::array::from_fn(|_| OnceCell::new());
    let Files { sources, in_sight, .. } = Files::gather(text, packs, &texts)?;
    let hash = source::hash(&sources)?;
    let file: File = sources[0].read()?;
    let packs: Vec<Pack> = sources[1..].iter().map(Source::read).collect::<Result<_, _>>()?;
    let map = build(&file, &packs, &in_sight, hash, names);
    let map = map.map_err(|fault| source::locate(&sources, &fault))?;
    let mission = |script| Mission { script, first_line: sources[0].first_line_of("script") };
    Ok(Map { mission: file.script.map(mission), ..map })
}

fn build(
    file: &File,
    packs: &[Pack],
    in_sight: &[FileSet],
    hash: ContentHash,
    names: &Names,
) -> Result<Map, Fault> {
    let top = Path::default();
    let title = name(&file.title, &top.key("title"))?;
    let description = line(&file.description, MAX_DESCRIPTION_BYTES, &top.key("description"))?;
    let colours = once(&file.colours).chain(packs.iter().map(|it| &it.colours));
    let materials = once(&file.materials).chain(packs.iter().map(|it| &it.materials));
    let pieces = once(&file.pieces).chain(packs.iter().map(|it| &it.pieces));
    let palette = Palette::new(
        Scope::new("colours", colours, in_sight)?,
        Scope::new("materials", materials, in_sight)?,
    )?;
    let pieces = Scope::new("pieces", pieces, in_sight)?;
    let sky = palette.sky(&file.sky)?;

    let mut reader = Reader { names, palette: &palette, pieces: &pieces, size: Size::default() };
    let pieces: Vec<Group> = (pieces.all())
        .map(|(_, path, piece)| reader.group(piece.lists(), path))
        .collect::<Result<_, _>>()?;
    let zones = zones::build(file, &mut reader, &pieces)?;
    Ok(Map { title, description, hash, sky, zones, mission: None })
}
