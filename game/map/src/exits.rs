//! Reads a zone's exits, and checks that a team which takes one has somewhere to stand.

use std::collections::BTreeMap;

use glam::{Vec3, vec3};
use redoubt_files::unknown;

use crate::check::{inside_the_world, shown};
use crate::error::{Fault, Path};
use crate::limits::MAX_EXITS;
use crate::room::{ARRIVAL, Checker};
use crate::shape::Block;
use crate::{Exit, file};

/// The places that are tried keep this far inside an exit, and so off the walls that it spans.
const INSET: f32 = 0.5;

pub(crate) fn read(
    zone: &file::Zone,
    numbers: &BTreeMap<String, usize>,
    path: &Path,
) -> Result<Vec<Exit>, Fault> {
    let read = |(index, exit): (usize, &file::Exit)| {
        let path = path.key("exits").index(index);
        let Block { min, max } = Block::between(exit.from, exit.to, &path)?;
        let (min, max) = (inside_the_world(min, &path)?, inside_the_world(max, &path)?);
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

/// For a campaign level, where the team arrives at the very place that the crosser stood.
pub(crate) fn check(zones: &[Checker]) -> Result<(), Fault> {
    let path = |zone, exit| Path::default().key("zones").index(zone).key("exits").index(exit);
    if let Some(zone) = zones.iter().position(|it| it.zone().exits.len() > MAX_EXITS) {
        return Err(path(zone, MAX_EXITS).fault(format!("a zone may have {MAX_EXITS} exits")));
    }
    for (number, here) in zones.iter().enumerate() {
        for (index, exit) in here.zone().exits.iter().enumerate() {
            let (there, written) = (&zones[exit.zone], path(number, index));
            let name = &there.zone().name;
            let meets = |it: &Exit| it.min.cmplt(exit.max).all() && exit.min.cmplt(it.max).all();
            if let Some(onward) = there.zone().exits.iter().position(meets) {
                let message = format!("the team would arrive in an exit of `{name}`, and leave");
                return Err(written.fault(message).naming(path(exit.zone, onward)));
            }
            for column in columns(exit) {
                let Some(at) = here.footing(column, exit.max.y, &written)? else { continue };
                there.stand(&ARRIVAL, at, 0.0, &|problem| {
                    let at = shown(at);
                    written.fault(format!("in `{name}`, a player who crosses at {at} {problem}"))
                })?;
            }
        }
    }
    Ok(())
}

/// The corners, the middles of the sides and the middle of its bottom.
fn columns(exit: &Exit) -> impl Iterator<Item = Vec3> {
    let middle = exit.min.midpoint(exit.max).with_y(exit.min.y);
    let reach = (exit.max - middle - INSET).max(Vec3::ZERO);
    let sides = [-1.0, 0.0, 1.0];
    sides.into_iter().flat_map(move |x| sides.map(|z| middle + reach * vec3(x, 0.0, z)))
}
