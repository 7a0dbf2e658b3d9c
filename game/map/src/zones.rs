//! Makes each zone of a map from its own lists and the map's, and checks it.

use std::collections::BTreeMap;

use crate::error::{Fault, Path};
use crate::file::File;
use crate::group::{Group, Reader, Size};
use crate::layout::{Layout, Sizer};
use crate::room::Checker;
use crate::staging::Staging;
use crate::text::name;
use crate::{Zone, check, exits, pads};

/// The name of the one zone of a map that lists none.
const ONLY_ZONE: &str = "main";

pub(crate) fn build<'a>(
    file: &'a File,
    reader: &mut Reader<'a>,
    pieces: &'a [Group<'a>],
) -> Result<Vec<Zone>, Fault> {
    let top = Path::default();
    let mut sizer = Sizer::new(pieces);
    let shared = reader.group(file.lists(), top.clone())?;
    let mut shared_size = sizer.size(&shared)?;
    pieces.iter().try_for_each(|piece| sizer.size(piece).map(drop))?;
    let shared_staging = Staging::read(&file.staging(), &top, reader, &mut sizer)?;
    shared_size.grow(shared_staging.size, 1, &top)?;

    let (mut numbers, mut total) = (BTreeMap::new(), Size::default());
    let (mut groups, mut stagings) = (Vec::new(), Vec::new());
    for (index, zone) in file.zones.iter().enumerate() {
        let path = top.key("zones").index(index);
        let group = reader.group(zone.lists(), path.clone())?;
        let staging = Staging::read(&zone.staging(), &path, reader, &mut sizer)?;
        for size in [shared_size, sizer.size(&group)?, staging.size] {
            total.grow(size, 1, &path)?;
        }
        let path = path.key("name");
        if numbers.insert(name(&zone.name, &path)?, index).is_some() {
            return Err(path.fault(format!("there is already a zone named `{}`", zone.name)));
        }
        groups.push(group);
        stagings.push(shared_staging.with(Some(staging))?);
    }

    let mut layouts = Vec::new();
    for (zone, group) in file.zones.iter().zip(&groups) {
        let mut layout = Layout::new(&[&shared, group], pieces);
        layout.zone.name = zone.name.trim().to_owned();
        layout.zone.exits = exits::read(zone, &numbers, &group.path)?;
        layouts.push(layout);
    }
    if layouts.is_empty() {
        layouts.push(Layout::new(&[&shared], pieces));
        layouts[0].zone.name = ONLY_ZONE.to_owned();
        stagings.push(shared_staging.with(None)?);
    }

    let mut checkers = Vec::new();
    for (layout, staging) in layouts.iter().zip(&stagings) {
        check::counts(layout)?;
        check::extents(layout)?;
        let checker = Checker::new(layout, staging);
        checker.check()?;
        pads::check(layout)?;
        checkers.push(checker);
    }
    if file.script.is_some() {
        exits::check(&checkers)?;
    }
    if layouts[0].zone.spawns.is_empty() {
        let path = groups.first().map_or(top.key("spawns"), |zone| zone.path.clone());
        return Err(path.fault("players start here, so it needs at least one of `spawns`"));
    }
    Ok(layouts.into_iter().zip(stagings).map(|(it, staging)| staging.put_in(it.zone)).collect())
}
