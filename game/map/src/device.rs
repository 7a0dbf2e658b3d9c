//! Reads a door, lift, switch or prop, and checks that its keys suit its kind.

use glam::Vec3;
use redoubt_protocol::MAX_SPEED;

use crate::check::{self, inside_the_world};
use crate::error::{Fault, Path};
use crate::file::{self, Lists};
use crate::group::{Reader, Size};
use crate::layout::{Layout, Origins, Sizer};
use crate::limits::MIN_DEVICE_SECONDS;
use crate::text::name;
use crate::{Device, DeviceKind};

const DEFAULT_SECONDS: f32 = 1.0;

pub(crate) fn read<'a>(
    written: &'a file::Device,
    path: &Path,
    reader: &mut Reader<'a>,
    sizer: &mut Sizer<'a>,
) -> Result<(Device, Size), Fault> {
    let kind = match written.kind {
        file::DeviceKind::Door => DeviceKind::Door,
        file::DeviceKind::Lift => DeviceKind::Lift,
        file::DeviceKind::Switch => DeviceKind::Switch,
        file::DeviceKind::Prop => DeviceKind::Prop,
    };
    refuse_idle_keys(written, kind, path)?;

    let lists = Lists { solids: &written.solids, place: &written.place, ..Lists::default() };
    let group = reader.group(lists, path.clone())?;
    let size = sizer.size(&group)?;
    let layout = Layout::new(&[&group], sizer.pieces);
    let Origins { solids: _, breakables, spawns, pickups, vehicles, teleporters, lights } =
        &layout.origins;
    let others = [breakables, spawns, pickups, vehicles, teleporters, lights];
    if let Some(&other) = others.into_iter().flatten().next() {
        let message = "a device moves only solids, so its pieces can hold nothing else";
        return Err(layout.fault(other, message.to_owned()));
    }
    check::extents(&layout)?;
    if layout.zone.solids.is_empty() {
        return Err(path.fault("a device needs `solids`, or pieces to `place` that have some"));
    }

    let mut device = Device {
        name: name(&written.name, &path.key("name"))?,
        title: name(written.title.as_ref().unwrap_or(&written.name), &path.key("title"))?,
        kind,
        solids: layout.zone.solids,
        travel: written.travel.unwrap_or_default().0,
        turn: written.turn.unwrap_or_default().to_radians(),
        pivot: Vec3::ZERO,
        seconds: written.seconds.unwrap_or(DEFAULT_SECONDS),
        automatic: written.automatic,
        repeats: written.repeats,
        locked: written.locked,
        hidden: written.hidden,
    };
    let (min, max) = device.bounds();
    let pivot = written.pivot.map_or(min.midpoint(max), |it| it.0);
    device.pivot = inside_the_world(pivot, &path.key("pivot"))?;
    check_travel(&device, path)?;
    Ok((device, size))
}

fn refuse_idle_keys(written: &file::Device, kind: DeviceKind, path: &Path) -> Result<(), Fault> {
    let is_prop = kind == DeviceKind::Prop;
    let keys = [
        ("turn", written.turn.is_some(), is_prop, "a prop"),
        ("pivot", written.pivot.is_some(), is_prop, "a prop"),
        ("repeats", written.repeats, is_prop, "a prop"),
        ("title", written.title.is_some(), kind == DeviceKind::Switch, "a switch"),
        ("automatic", written.automatic, kind != DeviceKind::Switch, "a door, lift or prop"),
    ];
    match keys.into_iter().find(|&(_, given, used, _)| given && !used) {
        Some((key, .., owner)) => {
            Err(path.key(key).fault(format!("`{key}` is only for {owner}; check `kind`")))
        }
        None => Ok(()),
    }
}

fn check_travel(device: &Device, path: &Path) -> Result<(), Fault> {
    let Device { kind, travel, seconds, .. } = *device;
    let refuse = |key, message: &str| Err(path.key(key).fault(message));
    if matches!(kind, DeviceKind::Door | DeviceKind::Lift) && travel == Vec3::ZERO {
        return refuse("travel", "a door or lift needs a `travel`, such as [0, 4, 0]");
    }
    if kind == DeviceKind::Lift && travel.with_y(0.0) != Vec3::ZERO {
        return refuse("travel", "a lift travels straight up or down, as in [0, 4, 0]");
    }
    if seconds < MIN_DEVICE_SECONDS {
        return refuse("seconds", &format!("`seconds` must be {MIN_DEVICE_SECONDS} or more"));
    }
    if kind != DeviceKind::Prop && travel.length() > MAX_SPEED * seconds {
        return refuse("seconds", &format!("only a prop may move at over {MAX_SPEED} m a second"));
    }
    let (min, max) = device.bounds();
    inside_the_world(min + travel, &path.key("travel"))?;
    inside_the_world(max + travel, &path.key("travel")).map(drop)
}
