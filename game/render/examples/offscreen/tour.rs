//! Pictures of any map, for whoever is making it.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::error::Error;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use glam::Vec3;
use redoubt_content::{built_in_map, built_in_maps, catalog, load_map_with};
use redoubt_map::{MAX_PACKS, Map, Squad, Zone, packs_of};
use redoubt_protocol::{DeviceState, ObjectKind, Seat, SeatRole, ZoneId};
use redoubt_render::{Camera, Frame, Quality};
use redoubt_world::space::heading;
use redoubt_world::{Level, Probe, Rules, Scene, Walker, World, seat_position};

use crate::cast::{actor, object};
use crate::studio::{Studio, looking};
use crate::{Outcome, USAGE, save, tiled};

const SIZE: [u32; 2] = [960, 540];
/// Of each picture on a sheet, which has so many abreast and as many rows.
const TILE: [u32; 2] = [640, 360];
const ABREAST: usize = 3;
/// Between the members of a squad.
const SPACING: f32 = 1.3;

#[derive(Default)]
struct Options<'a> {
    zone: Option<&'a str>,
    eye: Option<&'a str>,
    at: Option<&'a str>,
    open: bool,
    sheets: bool,
}

impl<'a> Options<'a> {
    fn read(mut arguments: &[&'a str]) -> Result<Options<'a>, Box<dyn Error>> {
        let mut options = Options::default();
        while !arguments.is_empty() {
            let taken;
            match *arguments {
                ["--zone", name, ..] => (options.zone, taken) = (Some(name), 2),
                ["--eye", place, ..] => (options.eye, taken) = (Some(place), 2),
                ["--at", place, ..] => (options.at, taken) = (Some(place), 2),
                ["--open", ..] => (options.open, taken) = (true, 1),
                ["--sheets", ..] => (options.sheets, taken) = (true, 1),
                _ => return Err(format!("cannot make sense of {:?}\n{USAGE}", arguments[0]).into()),
            }
            arguments = &arguments[taken..];
        }
        Ok(options)
    }
}

/// A built-in map by its name, or a file with its packs in `packs` beside it.
fn load(name: &str) -> Result<Arc<Map>, Box<dyn Error>> {
    if let Some(map) = built_in_map(name) {
        return Ok(map);
    }
    let text = fs::read_to_string(name).map_err(|error| {
        let known = built_in_maps().collect::<Vec<_>>().join(", ");
        format!("{name}: {error}; the built-in maps are {known}")
    })?;
    // Loading reports whatever is wrong with a list of packs, and says where.
    let (mut packs, mut wanted) = (BTreeMap::new(), packs_of(&text).unwrap_or_default());
    while let Some(pack) = wanted.pop().filter(|_| packs.len() < MAX_PACKS) {
        if let Entry::Vacant(entry) = packs.entry(pack) {
            let path = Path::new(name).with_file_name(format!("packs/{}.toml", entry.key()));
            let text =
                fs::read_to_string(&path).map_err(|it| format!("{}: {it}", path.display()))?;
            wanted.extend(packs_of(&text).unwrap_or_default());
            entry.insert(text);
        }
    }
    Ok(Arc::new(load_map_with(&text, &packs).map_err(|error| format!("{name}: {error}"))?))
}

/// In its vehicle, and then in a spiral about its start, wherever there is room.
fn muster(squad: &Squad, level: &Level, scene: &mut Scene) {
    let mut seats = Vec::new();
    if let Some(kind) = squad.vehicle {
        let at = squad.position + Vec3::Y * (catalog().vehicle(kind).wheel.reach - 0.25);
        let slot = u16::MAX - scene.objects.len() as u16;
        let vehicle = object(slot, ObjectKind::Vehicle(kind), at, squad.yaw);
        seats.extend([SeatRole::Driver, SeatRole::Gunner].map(|role| {
            (seat_position(kind, &vehicle.body, role), Some(Seat { vehicle: vehicle.id, role }))
        }));
        scene.objects.push(vehicle);
    }
    let first: u16 = if squad.vehicle.is_some() { 12 } else { 0 };
    let spiral =
        (first..1000).map(f32::from).map(|it| heading(it * 2.4) * SPACING * 0.7 * it.sqrt());
    let (chest, start) = (Vec3::Y, squad.position);
    let free = spiral.map(|it| start + it).filter(|&it| {
        level.has_room(it + chest, Walker::RADIUS) && level.is_clear(start + chest, it + chest, 0.0)
    });
    let places =
        seats.into_iter().chain(free.map(|it| (it, None))).chain(std::iter::repeat((start, None)));
    for (&skin, (feet, seat)) in squad.members.iter().zip(places) {
        let mut unit = actor(scene.units.len() as u16, skin, feet, squad.yaw);
        (unit.seat, unit.flags.crouched) = (seat, seat.is_some());
        scene.units.push(unit);
    }
}

/// Each mark and spawn by its name, with its eye and yaw. One on the floor is seen from standing.
fn viewpoints(level: &Level) -> Vec<(String, Vec3, f32)> {
    let Zone { marks, spawns, .. } = level.zone();
    let marks = marks.iter().map(|it| (it.name.clone(), it.position, it.yaw));
    let spawns =
        (1..).zip(spawns).map(|(index, it)| (format!("spawn-{index}"), it.position, it.yaw));
    let raised = |(name, at, yaw): (String, Vec3, f32)| {
        let is_on_floor = level.ray(at + Vec3::Y * 0.1, Vec3::NEG_Y, 0.4, Probe::Body).is_some();
        (name, at + Vec3::Y * Walker::eye_height(false) * f32::from(is_on_floor), yaw)
    };
    marks.chain(spawns).map(raised).collect()
}

/// From `X,Y,Z`, or the name of a mark or spawn.
fn viewpoint(place: &str, level: &Level) -> Result<(String, Vec3, f32), String> {
    let numbers =
        place.split(',').map(|it| it.trim().parse().ok().filter(|it: &f32| it.is_finite()));
    if let Some(&[x, y, z]) = numbers.collect::<Option<Vec<_>>>().as_deref() {
        return Ok(("view".into(), Vec3::new(x, y, z), 0.0));
    }
    let (all, zone) = (viewpoints(level), &level.zone().name);
    all.iter().find(|it| it.0 == place).cloned().ok_or_else(|| {
        let known = all.iter().map(|it| it.0.as_str()).collect::<Vec<_>>().join(", ");
        format!("{place:?} is neither X,Y,Z nor one of the places of zone {zone:?}: {known}")
    })
}

fn cameras(level: &Level, options: &Options) -> Result<Vec<(String, Camera)>, String> {
    let at = options.at.map(|it| viewpoint(it, level)).transpose()?.map(|it| it.1);
    let eye = options.eye.map(|it| viewpoint(it, level)).transpose()?;
    let eyes = eye.map_or_else(|| viewpoints(level), |it| vec![it]);
    let camera = |(name, eye, yaw)| (name, looking(eye, at.unwrap_or(eye + heading(yaw))));
    Ok(eyes.into_iter().map(camera).collect())
}

/// A name from a map as part of a file's name.
fn plain(name: &str) -> String {
    name.replace(|it: char| !it.is_alphanumeric(), "-")
}

fn visit(mut level: Level, options: &Options, studio: &mut Studio, folder: &Path) -> Outcome {
    let cameras = cameras(&level, options)?;
    let mut scene = World::new(level.clone(), Rules::default(), 1).scene().clone();
    level.zone().squads.iter().for_each(|squad| muster(squad, &level, &mut scene));
    if options.open {
        let ids: Vec<_> = level.devices().map(|it| it.0).collect();
        let state = DeviceState { open: true, from: 1.0, ..DeviceState::default() };
        ids.into_iter().for_each(|id| level.set_device(id, state));
    }
    let zone = plain(&level.zone().name);
    for (index, cameras) in
        cameras.chunks(if options.sheets { ABREAST * ABREAST } else { 1 }).enumerate()
    {
        let mut draw = |&(_, camera): &(String, Camera)| {
            studio.draw(&Frame {
                level: &level,
                scene: &scene,
                camera,
                first_person: None,
                seconds: 0.0,
            });
            studio.pixels()
        };
        let names: Vec<_> = cameras.iter().map(|it| it.0.as_str()).collect();
        let (name, width, pixels) = if options.sheets {
            let pixels = tiled(&cameras.iter().map(draw).collect::<Vec<_>>(), TILE[0], ABREAST);
            (format!("{zone}-sheet-{}", index + 1), TILE[0] * ABREAST as u32, pixels)
        } else {
            (format!("{zone}-{}", plain(names[0])), SIZE[0], draw(&cameras[0]))
        };
        save(folder, &name, width, &pixels)?;
        println!("{}.png: {}", folder.join(name).display(), names.join(", "));
    }
    Ok(())
}

pub(crate) fn run(map: &str, folder: &Path, arguments: &[&str]) -> Outcome {
    let (options, map) = (Options::read(arguments)?, load(map)?);
    // A place belongs to one zone.
    let first = options.eye.or(options.at).map(|_| map.zones[0].name.as_str());
    let wanted = options.zone.or(first);
    let zones =
        (0..).map(ZoneId).zip(&map.zones).filter(|it| wanted.is_none_or(|name| name == it.1.name));
    let mut levels = zones.filter_map(|(id, _)| Level::of_zone(map.clone(), id)).peekable();
    if levels.peek().is_none() {
        let known = map.zones.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", ");
        return Err(format!(
            "no zone is called {:?}; there are {known}",
            wanted.unwrap_or_default()
        )
        .into());
    }
    let size = if options.sheets { TILE } else { SIZE };
    let mut studio = Studio::new(size, wgpu::TextureFormat::Rgba8Unorm, Quality::Low);
    levels.try_for_each(|level| visit(level, &options, &mut studio, folder))
}
