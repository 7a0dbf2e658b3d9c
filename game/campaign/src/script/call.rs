//! One call of one of our functions, and the checks on its arguments.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::Vec3;
use redoubt_files::unknown;
use redoubt_map::{DeviceKind, Zone};
use redoubt_protocol::{BreakableId, DeviceId, MAX_NAME_BYTES, TICKS_PER_SECOND, WORLD_EDGE};
use rhai::{Dynamic, FnPtr};

use super::sandbox::{CALL_OPERATIONS, signature};
use super::{Coinage, Desk};
use crate::action::Place;

/// Half an hour, whose ticks fit in a span.
const MOST_SECONDS: f32 = 1800.0;
const MOST_COINED: usize = 4096;
/// Going through this many names counts as one operation, so that no size of map makes a run slow.
const NAMES_PER_OPERATION: usize = 64;

/// How it is written, and what it does.
pub(super) type Function = (&'static str, fn(&mut Call) -> Result<Dynamic, String>);

pub(super) struct Call<'a> {
    pub(super) desk: &'a mut Desk,
    pub(super) usage: &'static str,
    pub(super) line: usize,
    pub(super) arguments: Vec<Dynamic>,
}

fn number_in(value: &Dynamic) -> Option<f32> {
    value.as_float().or_else(|_| value.as_int().map(|it| it as f32)).ok()
}

fn items_in(value: &Dynamic) -> Option<Vec<Dynamic>> {
    value.clone().into_array().ok()
}

/// The names of one kind of thing in a zone, with none for a thing that does not count.
pub(super) type Names = for<'a> fn(&'a Zone) -> Vec<Option<&'a str>>;

pub(super) const MARKS: Names = |zone| zone.marks.iter().map(|it| Some(&*it.name)).collect();
pub(super) const TRIGGERS: Names = |zone| zone.triggers.iter().map(|it| Some(&*it.name)).collect();
pub(super) const SQUADS: Names = |zone| zone.squads.iter().map(|it| Some(&*it.name)).collect();
pub(super) const DEVICES: Names = |zone| zone.devices.iter().map(|it| Some(&*it.name)).collect();
pub(super) const SWITCHES: Names = |zone| {
    zone.devices.iter().map(|it| (it.kind == DeviceKind::Switch).then_some(&*it.name)).collect()
};
pub(super) const BREAKABLES: Names =
    |zone| zone.breakables.iter().map(|it| it.name.as_deref()).collect();

/// Each of those with a name, in the first zone that has any.
pub(super) struct Found {
    pub(super) name: String,
    pub(super) zone: usize,
    pub(super) indices: Vec<usize>,
}

impl Call<'_> {
    pub(super) fn function(&self) -> &'static str {
        signature(self.usage).0
    }

    pub(super) fn misplaced(&mut self, message: String) -> String {
        self.desk.run.is_misplaced = true;
        message
    }

    fn wrong(&self, index: usize, wanted: &str) -> String {
        let argument = self.usage.split(['(', ',', ')']).nth(index + 1).unwrap_or_default();
        format!("in `{}`, `{}` must be {wanted}", self.usage, argument.trim())
    }

    pub(super) fn text(&self, index: usize, most_bytes: usize) -> Result<String, String> {
        let text = self.arguments[index].clone().into_string();
        let text = text.map_err(|_| self.wrong(index, "text in quotes"))?;
        if text.len() > most_bytes {
            let wanted = format!("at most {most_bytes} bytes long, and has {}", text.len());
            return Err(self.wrong(index, &wanted));
        }
        Ok(text)
    }

    pub(super) fn name(&self, index: usize) -> Result<String, String> {
        self.text(index, MAX_NAME_BYTES)
    }

    /// A name that the script gives to something.
    pub(super) fn coin(&mut self, index: usize, coinage: Coinage) -> Result<String, String> {
        let name = self.name(index)?;
        if self.desk.coined.len() < MOST_COINED {
            self.desk.coined.insert((coinage, name.clone()));
        }
        Ok(name)
    }

    pub(super) fn number(&self, index: usize, range: RangeInclusive<f32>) -> Result<f32, String> {
        let wanted = || format!("a number from {} to {}", range.start(), range.end());
        let number = number_in(&self.arguments[index]).filter(|it| range.contains(it));
        number.ok_or_else(|| self.wrong(index, &wanted()))
    }

    pub(super) fn whole(&self, index: usize) -> Result<i32, String> {
        self.arguments[index].as_int().map_err(|_| self.wrong(index, "a whole number"))
    }

    pub(super) fn ticks(&self, index: usize) -> Result<u16, String> {
        Ok((self.number(index, 0.0..=MOST_SECONDS)? * TICKS_PER_SECOND as f32).round() as u16)
    }

    pub(super) fn block(&self, index: usize) -> Result<FnPtr, String> {
        let block = self.arguments[index].clone().try_cast();
        block.ok_or_else(|| self.wrong(index, "written `|| { … }`"))
    }

    pub(super) fn choice<T: Copy>(
        &mut self,
        index: usize,
        what: &str,
        choices: &[(&str, T)],
    ) -> Result<T, String> {
        let name = self.name(index)?;
        let choice = choices.iter().find(|it| it.0 == name).map(|it| it.1);
        choice.ok_or_else(|| {
            self.desk.run.unknown = Some((name.clone(), false));
            unknown(what, &name, choices.iter().map(|it| it.0))
        })
    }

    /// Counts the work of finding the nearest to a misspelt name among these.
    pub(super) fn unknown(&mut self, what: &str, name: &str, known: &BTreeSet<&str>) -> String {
        self.desk.run.operations += known.len() as u32;
        unknown(what, name, known.iter().copied())
    }

    pub(super) fn search(
        &mut self,
        name: &str,
        names: Names,
        zone: Option<usize>,
    ) -> Option<Found> {
        let Desk { map, run, .. } = &mut *self.desk;
        zone.map_or(0..map.zones.len(), |it| it..it + 1).find_map(|zone| {
            let all = names(&map.zones[zone]).into_iter().enumerate();
            run.operations += 1 + (all.len() / NAMES_PER_OPERATION) as u32;
            let indices: Vec<usize> = all.filter(|it| it.1 == Some(name)).map(|it| it.0).collect();
            (!indices.is_empty()).then(|| Found { name: name.to_owned(), zone, indices })
        })
    }

    fn look_up(
        &mut self,
        name: &str,
        (what, names): (&str, Names),
        zone: Option<usize>,
    ) -> Result<Found, String> {
        if let Some(found) = self.search(name, names, zone) {
            return Ok(found);
        }
        self.desk.run.unknown = Some((name.to_owned(), false));
        let zones = &self.desk.map.clone().zones;
        Err(match zone.zip(self.search(name, names, None)) {
            Some((here, found)) => format!(
                "{what} `{name}` is in zone `{}`, and this runs in `{}`",
                zones[found.zone].name, zones[here].name
            ),
            None => self.unknown(what, name, &zones.iter().flat_map(names).flatten().collect()),
        })
    }

    /// In the zone that the handler runs in.
    pub(super) fn find(&mut self, index: usize, what: &str, names: Names) -> Result<Found, String> {
        self.look_up(&self.name(index)?, (what, names), self.desk.run.zone)
    }

    pub(super) fn devices(&mut self, index: usize) -> Result<Vec<DeviceId>, String> {
        Ok(self.find(index, "device", DEVICES)?.devices())
    }

    pub(super) fn breakables(&mut self, index: usize) -> Result<Vec<BreakableId>, String> {
        let found = self.find(index, "breakable", BREAKABLES)?;
        Ok(found.indices.into_iter().map(|it| BreakableId(it as u16)).collect())
    }

    /// One name or a list of them, in one zone or in any.
    pub(super) fn squads_in(
        &mut self,
        index: usize,
        zone: Option<usize>,
    ) -> Result<Vec<Found>, String> {
        let value = &self.arguments[index];
        let values = items_in(value).unwrap_or_else(|| vec![value.clone()]);
        let names: Option<Vec<String>> =
            values.into_iter().map(|it| it.into_string().ok()).collect();
        let names = names.filter(|it| !it.is_empty());
        let names =
            names.ok_or_else(|| self.wrong(index, "a name in quotes, or a list of them"))?;
        self.desk.run.operations += CALL_OPERATIONS * names.len() as u32;
        names.iter().map(|name| self.look_up(name, ("squad", SQUADS), zone)).collect()
    }

    /// Those of any zone, since allies come along from one to the next.
    pub(super) fn squads(&mut self, index: usize) -> Result<Vec<String>, String> {
        let names = self.squads_in(index, None)?.into_iter().map(|it| it.name);
        let mut seen = BTreeSet::new();
        Ok(names.filter(|it| seen.insert(it.clone())).collect())
    }

    pub(super) fn squad(&mut self, index: usize) -> Result<String, String> {
        Ok(self.look_up(&self.name(index)?, ("squad", SQUADS), None)?.name)
    }

    fn place_in(&mut self, index: usize, value: &Dynamic) -> Result<Place, String> {
        if let Ok(name) = value.clone().into_string() {
            let found = self.look_up(&name, ("mark", MARKS), self.desk.run.zone)?;
            let mark = &self.desk.map.zones[found.zone].marks[found.indices[0]];
            return Ok(Place { position: mark.position, mark: Some((name, mark.yaw)) });
        }
        let within = |it: &Dynamic| number_in(it).filter(|it| it.abs() <= WORLD_EDGE);
        let numbers: Option<Vec<f32>> =
            items_in(value).and_then(|it| it.iter().map(within).collect());
        match numbers.as_deref() {
            Some(&[x, y, z]) => Ok(Place { position: Vec3::new(x, y, z), mark: None }),
            _ => Err(self.wrong(
                index,
                &format!("a mark's name, or [x, y, z] within {WORLD_EDGE} m of the origin"),
            )),
        }
    }

    pub(super) fn place(&mut self, index: usize) -> Result<Place, String> {
        self.place_in(index, &self.arguments[index].clone())
    }

    pub(super) fn point(&mut self, index: usize) -> Result<Vec3, String> {
        Ok(self.place(index)?.position)
    }

    /// One place or a list of them.
    pub(super) fn route(&mut self, index: usize) -> Result<Vec<Place>, String> {
        let is_list = |all: &Vec<Dynamic>| all.first().is_some_and(|it| number_in(it).is_none());
        let value = &self.arguments[index];
        let values = items_in(value).filter(is_list).unwrap_or_else(|| vec![value.clone()]);
        self.desk.run.operations += CALL_OPERATIONS * values.len() as u32;
        values.iter().map(|it| self.place_in(index, it)).collect()
    }
}

impl Found {
    pub(super) fn devices(&self) -> Vec<DeviceId> {
        self.indices.iter().map(|&it| DeviceId(it as u8)).collect()
    }
}
