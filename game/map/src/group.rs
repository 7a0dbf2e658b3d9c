//! Reads the lists of the map, a piece or a zone once, ready to be put down any number of times.

use glam::Vec3;
use redoubt_files::unknown;
use redoubt_protocol::{Item, Team, VehicleKind};

use crate::error::{Fault, Path};
use crate::file::{self, Lists, Repeat, Symmetry};
use crate::limits::{MAX_CORNERS, MAX_THINGS};
use crate::palette::{Finish, Paint, Palette};
use crate::scope::Scope;
use crate::shape::{self, Block};
use crate::transform::Transform;
use crate::{BreakableKind, Face, Names, text};

/// In full shields. Any shot breaks a pane, and a crate takes a burst.
const GLASS_HEALTH: f32 = 0.05;
const SCENERY_HEALTH: f32 = 1.0;

const RESPAWN_SECONDS: f32 = 30.0;

pub(crate) struct Group<'a> {
    pub path: Path,
    pub things: Vec<(Entry, Thing<'a>)>,
    pub placements: Vec<Placement<'a>>,
}

/// One entry in one of a group's lists.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    list: &'static str,
    index: usize,
}

impl Entry {
    pub(crate) fn within(self, group: &Path) -> Path {
        group.key(self.list).index(self.index)
    }
}

pub(crate) enum Thing<'a> {
    Solid {
        faces: Vec<Face>,
        finish: Finish,
    },
    Breakable {
        name: Option<String>,
        faces: Vec<Face>,
        finish: Finish,
        kind: BreakableKind,
        health: f32,
    },
    Spawn {
        at: Vec3,
        facing: f32,
        team: Option<Team>,
    },
    Pickup {
        at: Vec3,
        item: Item,
        respawn_seconds: f32,
    },
    Vehicle {
        at: Vec3,
        facing: f32,
        kind: VehicleKind,
    },
    Teleporter(&'a file::Teleporter),
    Light {
        at: Vec3,
        paint: Paint,
        radius: f32,
    },
}

pub(crate) struct Placement<'a> {
    pub entry: Entry,
    /// Its place among the pieces, in order of name.
    pub piece: usize,
    pub written: &'a file::Placement,
}

/// What counts against a map's limits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    things: usize,
    corners: usize,
}

impl Size {
    pub(crate) const ONE: Size = Size { things: 1, corners: 0 };

    pub(crate) fn grow(&mut self, by: Size, times: usize, path: &Path) -> Result<(), Fault> {
        self.things = self.things.saturating_add(by.things.saturating_mul(times));
        self.corners = self.corners.saturating_add(by.corners.saturating_mul(times));
        if self.things > MAX_THINGS {
            return Err(path.fault(format!("this takes the map past {MAX_THINGS} things")));
        }
        if self.corners > MAX_CORNERS {
            return Err(path.fault(format!("this takes the map past {MAX_CORNERS} corners")));
        }
        Ok(())
    }
}

impl Thing<'_> {
    pub(crate) fn size(&self) -> Size {
        match self {
            Thing::Solid { faces, .. } | Thing::Breakable { faces, .. } => {
                Size { things: 1, corners: faces.iter().map(|it| it.corners.len()).sum() }
            }
            _ => Size::ONE,
        }
    }
}

impl Placement<'_> {
    pub(crate) fn count(&self) -> usize {
        let file::Placement { repeat, symmetry, rival, .. } = self.written;
        let doublings = symmetry.len() + usize::from(rival.is_some());
        repeat.map_or(1, |it| it.count as usize) << doublings
    }

    /// Where each copy goes, in the group that holds the placement.
    #[netfmt::agreed]
    pub(crate) fn copies(&self) -> Vec<Transform> {
        let written = self.written;
        let first = Transform::scaling(written.scale.map_or(Vec3::ONE, |it| it.0))
            .then(Transform::turning(written.turn))
            .then(Transform::moving(written.at.0));
        let mut copies = match written.repeat {
            None => vec![first],
            Some(Repeat { count, step, turn }) => (0..count)
                .map(|index| index as f32)
                .map(|n| {
                    first.then(Transform::turning(turn * n)).then(Transform::moving(step.0 * n))
                })
                .collect(),
        };
        let alike = written.symmetry.iter().map(|&it| (it, false));
        for (symmetry, swaps_teams) in alike.chain(written.rival.map(|it| (it, true))) {
            let mut image = Transform::of(symmetry);
            image.swaps_teams = swaps_teams;
            copies.extend(copies.iter().map(|it| it.then(image)).collect::<Vec<_>>());
        }
        copies
    }
}

pub(crate) struct Reader<'a> {
    pub names: &'a Names<'a>,
    pub palette: &'a Palette<'a>,
    pub pieces: &'a Scope<'a, file::Piece>,
    /// Of all that has been read: a short line can make many solids.
    pub size: Size,
}

pub(crate) fn named<T: Copy>(
    what: &str,
    name: &str,
    known: &[(&str, T)],
    path: &Path,
) -> Result<T, Fault> {
    let found = known.iter().find(|it| it.0 == name).map(|it| it.1);
    found.ok_or_else(|| path.fault(unknown(what, name, known.iter().map(|it| it.0))))
}

fn positive(value: f32, key: &str, path: &Path) -> Result<f32, Fault> {
    if value > 0.0 {
        Ok(value)
    } else {
        Err(path.key(key).fault(format!("`{key}` must be above 0")))
    }
}

fn entries<'a, T>(
    list: &'static str,
    written: &'a [T],
    group: &Path,
) -> impl Iterator<Item = (Entry, Path, &'a T)> {
    written.iter().enumerate().map(move |(index, it)| {
        let entry = Entry { list, index };
        (entry, entry.within(group), it)
    })
}

impl<'a> Reader<'a> {
    pub(crate) fn group(&mut self, lists: Lists<'a>, group: Path) -> Result<Group<'a>, Fault> {
        let mut things = Vec::new();
        for (entry, path, it) in entries("solids", lists.solids, &group) {
            let material = it.material.as_deref().unwrap_or("concrete");
            let mut finish = self.palette.finish(material, it.tint.as_deref(), &path)?;
            finish.decoration = it.decoration.unwrap_or(finish.decoration);
            for faces in shape::parts(it, &path)? {
                let solid = Thing::Solid { faces, finish };
                self.size.grow(solid.size(), 1, &path)?;
                things.push((entry, solid));
            }
        }
        for (entry, path, it) in entries("breakables", lists.breakables, &group) {
            things.push((entry, self.breakable(it, &path)?));
        }
        for (entry, _, it) in entries("spawns", lists.spawns, &group) {
            let team = it.team.map(|team| match team {
                file::Team::Red => Team::Red,
                file::Team::Blue => Team::Blue,
            });
            things.push((entry, Thing::Spawn { at: it.at.0, facing: it.facing, team }));
        }
        for (entry, path, it) in entries("pickups", lists.pickups, &group) {
            let item = named("item", &it.item, &self.names.items, &path.key("item"))?;
            let respawn_seconds =
                positive(it.respawn.unwrap_or(RESPAWN_SECONDS), "respawn", &path)?;
            things.push((entry, Thing::Pickup { at: it.at.0, item, respawn_seconds }));
        }
        for (entry, path, it) in entries("vehicles", lists.vehicles, &group) {
            let kind = named("vehicle", &it.kind, &self.names.vehicles, &path.key("kind"))?;
            things.push((entry, Thing::Vehicle { at: it.at.0, facing: it.facing, kind }));
        }
        for (entry, _, it) in entries("teleporters", lists.teleporters, &group) {
            things.push((entry, Thing::Teleporter(it)));
        }
        for (entry, path, it) in entries("lights", lists.lights, &group) {
            let paint = self.palette.paint(it.colour.as_deref(), &path.key("colour"))?;
            let radius = positive(it.radius, "radius", &path)?;
            things.push((entry, Thing::Light { at: it.at.0, paint, radius }));
        }
        let placements = entries("place", lists.place, &group)
            .map(|(entry, path, it)| self.placement(entry, it, &path))
            .collect::<Result<_, _>>()?;
        Ok(Group { path: group, things, placements })
    }

    fn breakable(&self, it: &file::Breakable, path: &Path) -> Result<Thing<'a>, Fault> {
        let (material, health) = match it.kind {
            BreakableKind::Glass => ("glass", GLASS_HEALTH),
            BreakableKind::Scenery => ("wood", SCENERY_HEALTH),
        };
        let material = it.material.as_deref().unwrap_or(material);
        let finish = self.palette.finish(material, it.tint.as_deref(), path)?;
        if finish.decoration {
            let message = format!("`{material}` is decoration, which no shot could hit to break");
            return Err(path.key("material").fault(message));
        }
        let block = Block::between(it.from, it.to, path)?;
        let health = positive(it.health.unwrap_or(health), "health", path)?;
        let faces = block.turned(block.faces(1.0), it.turn);
        let name = it.name.as_ref().map(|it| text::name(it, &path.key("name"))).transpose()?;
        Ok(Thing::Breakable { name, faces, finish, kind: it.kind, health })
    }

    fn placement(
        &self,
        entry: Entry,
        written: &'a file::Placement,
        path: &Path,
    ) -> Result<Placement<'a>, Fault> {
        let Some((piece, _)) = self.pieces.get(&written.piece, path) else {
            let message = unknown("piece", &written.piece, self.pieces.names(path));
            return Err(path.key("piece").fault(message));
        };
        if written.scale.is_some_and(|it| it.0.x == 0.0 || it.0.y <= 0.0 || it.0.z == 0.0) {
            return Err(path.key("scale").fault("`scale` cannot be 0, or negative in y"));
        }
        if let Some(Repeat { count, step, turn }) = written.repeat {
            positive(count as f32, "count", &path.key("repeat"))?;
            if step.0 == Vec3::ZERO && turn == 0.0 {
                return Err(path.key("repeat").fault("`repeat` needs a `step` or a `turn`"));
            }
        }
        // Any two of the three make the third, so more would only put copies on copies.
        let all: Vec<Symmetry> = written.symmetry.iter().copied().chain(written.rival).collect();
        if all.len() > 2 || matches!(all[..], [first, second] if first == second) {
            let message = "`symmetry` and `rival` may name two symmetries in all, each once";
            return Err(path.key("symmetry").fault(message));
        }
        Ok(Placement { entry, piece, written })
    }
}
