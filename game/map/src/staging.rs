//! Reads the devices, marks, triggers and squads of the map or a zone.

use std::collections::HashMap;

use redoubt_protocol::MAX_DEVICES;

use crate::check::inside_the_world;
use crate::error::{Fault, Path};
use crate::file::{self, StagingLists};
use crate::group::{Reader, Size, named};
use crate::layout::Sizer;
use crate::limits::{MAX_MARKS, MAX_MEMBERS, MAX_SQUADS, MAX_TRIGGERS};
use crate::shape::Block;
use crate::text::name;
use crate::transform::Transform;
use crate::{Device, Mark, Names, Squad, Trigger, Zone, device};

/// Each with the place where it is written.
#[derive(Clone)]
pub(crate) struct Staging {
    pub devices: Vec<(Device, Path)>,
    marks: Vec<(Mark, Path)>,
    triggers: Vec<(Trigger, Path)>,
    pub squads: Vec<(Squad, Path)>,
    pub size: Size,
}

fn each<'a, W, T>(
    written: &'a [W],
    list: &Path,
    mut read: impl FnMut(&'a W, &Path) -> Result<T, Fault>,
) -> Result<Vec<(T, Path)>, Fault> {
    let paths = (0..).map(|index| list.index(index));
    written.iter().zip(paths).map(|(it, path)| Ok((read(it, &path)?, path))).collect()
}

impl Staging {
    pub(crate) fn read<'a>(
        lists: &StagingLists<'a>,
        holder: &Path,
        reader: &mut Reader<'a>,
        sizer: &mut Sizer<'a>,
    ) -> Result<Staging, Fault> {
        let mut size = Size::default();
        let others = lists.marks.len() + lists.triggers.len() + lists.squads.len();
        size.grow(Size::ONE, others, holder)?;
        Ok(Staging {
            devices: each(lists.devices, &holder.key("devices"), |it, path| {
                let (device, its_size) = device::read(it, path, reader, sizer)?;
                size.grow(its_size, 1, path).map(|()| device)
            })?,
            marks: each(lists.marks, &holder.key("marks"), mark)?,
            triggers: each(lists.triggers, &holder.key("triggers"), trigger)?,
            squads: each(lists.squads, &holder.key("squads"), |it, path| {
                squad(it, path, reader.names)
            })?,
            size,
        })
    }

    /// What a zone has: the map's, and then its own.
    pub(crate) fn with(&self, own: Option<Staging>) -> Result<Staging, Fault> {
        let mut all = self.clone();
        if let Some(own) = own {
            all.devices.extend(own.devices);
            all.marks.extend(own.marks);
            all.triggers.extend(own.triggers);
            all.squads.extend(own.squads);
        }
        check_list(&all.devices, "device", MAX_DEVICES, |it| &it.name)?;
        check_list(&all.marks, "mark", MAX_MARKS, |it| &it.name)?;
        check_list(&all.triggers, "trigger", MAX_TRIGGERS, |it| &it.name)?;
        check_list(&all.squads, "squad", MAX_SQUADS, |it| &it.name)?;
        Ok(all)
    }

    pub(crate) fn put_in(self, zone: Zone) -> Zone {
        fn bare<T>(list: Vec<(T, Path)>) -> Vec<T> {
            list.into_iter().map(|it| it.0).collect()
        }
        Zone {
            devices: bare(self.devices),
            marks: bare(self.marks),
            triggers: bare(self.triggers),
            squads: bare(self.squads),
            ..zone
        }
    }
}

fn check_list<T>(
    list: &[(T, Path)],
    what: &str,
    most: usize,
    name: fn(&T) -> &str,
) -> Result<(), Fault> {
    if let Some((_, extra)) = list.get(most) {
        let count = list.len();
        return Err(extra.fault(format!("a zone may have {most} {what}s, and this has {count}")));
    }
    let mut seen = HashMap::new();
    for (it, path) in list {
        if let Some(first) = seen.insert(name(it), path) {
            let message = format!("this zone already has a {what} named `{}`", name(it));
            return Err(path.key("name").fault(message).naming(first.clone()));
        }
    }
    Ok(())
}

fn mark(it: &file::Mark, path: &Path) -> Result<Mark, Fault> {
    Ok(Mark {
        name: name(&it.name, &path.key("name"))?,
        position: inside_the_world(it.at.0, path)?,
        yaw: Transform::NONE.yaw(it.facing),
    })
}

fn trigger(it: &file::Trigger, path: &Path) -> Result<Trigger, Fault> {
    let Block { min, max } = Block::between(it.from, it.to, path)?;
    Ok(Trigger {
        name: name(&it.name, &path.key("name"))?,
        min: inside_the_world(min, path)?,
        max: inside_the_world(max, path)?,
    })
}

fn squad(it: &file::Squad, path: &Path, names: &Names) -> Result<Squad, Fault> {
    let (list, count) = (path.key("members"), it.members.len());
    if !(1..=MAX_MEMBERS).contains(&count) {
        return Err(list.fault(format!("a squad has 1 to {MAX_MEMBERS} `members`, not {count}")));
    }
    let member = |(index, it): (_, &String)| named("actor", it, &names.actors, &list.index(index));
    let vehicle = |kind| named("vehicle", kind, &names.vehicles, &path.key("vehicle"));
    Ok(Squad {
        name: name(&it.name, &path.key("name"))?,
        position: inside_the_world(it.at.0, path)?,
        yaw: Transform::NONE.yaw(it.facing),
        members: it.members.iter().enumerate().map(member).collect::<Result<_, _>>()?,
        vehicle: it.vehicle.as_deref().map(vehicle).transpose()?,
    })
}
