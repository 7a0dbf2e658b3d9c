//! Takes a map from its text to its checked form.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::iter::once;

use redoubt_protocol::{ContentHash, Item, Skin, VehicleKind};

use crate::error::{Fault, MapError, Path, unknown};
use crate::file::{self, File, Pack};
use crate::group::{Group, Reader, Size};
use crate::layout::{Layout, Sizer};
use crate::limits::MAX_DESCRIPTION_BYTES;
use crate::packs::Files;
use crate::palette::Palette;
use crate::scope::{FileSet, Scope};
use crate::shape::Block;
use crate::source::{self, Source};
use crate::text::{line, name};
use crate::{Exit, Map, Zone, check};

/// The name of the one zone of a map that lists none.
const ONLY_ZONE: &str = "main";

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
    let file = sources[0].read()?;
    let packs: Vec<Pack> = sources[1..].iter().map(Source::read).collect::<Result<_, _>>()?;
    build(&file, &packs, &in_sight, hash, names).map_err(|fault| source::locate(&sources, &fault))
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
    let shared = reader.group(file.lists(), top.clone())?;
    let pieces: Vec<Group> = (pieces.all())
        .map(|(_, path, piece)| reader.group(piece.lists(), path))
        .collect::<Result<_, _>>()?;
    let own: Vec<Group> = (file.zones.iter().enumerate())
        .map(|(index, zone)| reader.group(zone.lists(), top.key("zones").index(index)))
        .collect::<Result<_, _>>()?;

    let zones = zones(&file.zones, &shared, &own, &pieces)?;
    if zones[0].spawns.is_empty() {
        let path = own.first().map_or(top.key("spawns"), |zone| zone.path.clone());
        return Err(path.fault("players start here, so it needs at least one of `spawns`"));
    }
    Ok(Map { title, description, hash, sky, zones, mission: None })
}

fn zones(
    written: &[file::Zone],
    shared: &Group,
    own: &[Group],
    pieces: &[Group],
) -> Result<Vec<Zone>, Fault> {
    let mut sizer = Sizer::new(pieces);
    let (shared_size, mut total) = (sizer.size(shared)?, Size::default());
    pieces.iter().try_for_each(|piece| sizer.size(piece).map(drop))?;
    let mut numbers = BTreeMap::new();
    for (zone, group) in written.iter().zip(own) {
        total.grow(shared_size, 1, &group.path)?;
        total.grow(sizer.size(group)?, 1, &group.path)?;
        let path = group.path.key("name");
        if numbers.insert(name(&zone.name, &path)?, numbers.len()).is_some() {
            return Err(path.fault(format!("there is already a zone named `{}`", zone.name)));
        }
    }

    let lay_out = |groups: &[&Group], name: &str, exits| {
        let layout = Layout::new(groups, pieces);
        check::zone(&layout)?;
        Ok(Zone { name: name.trim().to_owned(), exits, ..layout.zone })
    };
    if written.is_empty() {
        return Ok(vec![lay_out(&[shared], ONLY_ZONE, Vec::new())?]);
    }
    (written.iter().zip(own))
        .map(|(zone, group)| lay_out(&[shared, group], &zone.name, exits(zone, &numbers, group)?))
        .collect()
}

fn exits(
    zone: &file::Zone,
    numbers: &BTreeMap<String, usize>,
    group: &Group,
) -> Result<Vec<Exit>, Fault> {
    let read = |(index, exit): (usize, &file::Exit)| {
        let path = group.path.key("exits").index(index);
        let Block { min, max } = Block::between(exit.from, exit.to, &path)?;
        if let Some(message) = [min, max].into_iter().find_map(check::outside_the_world) {
            return Err(path.fault(message));
        }
        let path = path.key("zone");
        match numbers.get(&exit.zone) {
            Some(_) if exit.zone == zone.name.trim() => {
                Err(path.fault("an exit must lead to another zone"))
            }
            Some(&zone) => Ok(Exit { min, max, zone }),
            None => {
                Err(path.fault(unknown("zone", &exit.zone, numbers.keys().map(String::as_str))))
            }
        }
    };
    zone.exits.iter().enumerate().map(read).collect()
}
