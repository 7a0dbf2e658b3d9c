//! Puts groups down to make a zone, and keeps where each thing was written.

use redoubt_protocol::Team;

use crate::error::{Fault, Path};
use crate::file;
use crate::group::{Entry, Group, Size, Thing};
use crate::limits::MAX_NESTING;
use crate::palette::Finish;
use crate::transform::Transform;
use crate::{Breakable, Face, Light, Pad, Pickup, Solid, Spawn, Teleporter, VehicleSpot, Zone};

/// Finds how large groups come to be without making them, so that a blow-up is refused at once.
pub(crate) struct Sizer<'a> {
    pub pieces: &'a [Group<'a>],
    /// Each measured piece's size, and how deep pieces nest in it.
    known: Vec<Option<(Size, usize)>>,
    /// The pieces that are being measured, outermost first.
    open: Vec<&'a str>,
}

impl<'a> Sizer<'a> {
    pub(crate) fn new(pieces: &'a [Group<'a>]) -> Sizer<'a> {
        Sizer { pieces, known: vec![None; pieces.len()], open: Vec::new() }
    }

    pub(crate) fn size(&mut self, group: &Group<'a>) -> Result<Size, Fault> {
        Ok(self.measure(group)?.0)
    }

    fn measure(&mut self, group: &Group<'a>) -> Result<(Size, usize), Fault> {
        // The copy itself counts, or empty pieces could be repeated without end.
        let (mut size, mut depth) = (Size::ONE, 0);
        for (_, thing) in &group.things {
            size.grow(thing.size(), 1, &group.path)?;
        }
        for placement in &group.placements {
            let path = placement.entry.within(&group.path);
            let name = placement.written.piece.as_str();
            if let Some(first) = self.open.iter().position(|&it| it == name) {
                let cycle = self.open[first..].join("` > `");
                return Err(path.fault(format!("a piece cannot hold itself: `{cycle}` > `{name}`")));
            }
            let known = self.known[placement.piece];
            if self.open.len() + known.map_or(0, |it| it.1) >= MAX_NESTING {
                return Err(path.fault(format!("pieces may nest {MAX_NESTING} deep at most")));
            }
            self.open.push(name);
            let inner = known.map_or_else(|| self.measure(&self.pieces[placement.piece]), Ok)?;
            self.open.pop();
            self.known[placement.piece] = Some(inner);
            size.grow(inner.0, placement.count(), &path)?;
            depth = depth.max(inner.1 + 1);
        }
        Ok((size, depth))
    }
}

/// The entry that a thing came from.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    /// An index into [`Layout::copies`].
    copy: usize,
    entry: Entry,
}

/// Each list runs beside the zone's list of that name.
#[derive(Default)]
pub(crate) struct Origins {
    pub solids: Vec<Origin>,
    pub breakables: Vec<Origin>,
    pub spawns: Vec<Origin>,
    pub pickups: Vec<Origin>,
    pub vehicles: Vec<Origin>,
    pub teleporters: Vec<Origin>,
    pub lights: Vec<Origin>,
}

pub(crate) struct Layout<'a> {
    pub zone: Zone,
    pub origins: Origins,
    pieces: &'a [Group<'a>],
    /// Each group that was put down, and the placement that did it.
    copies: Vec<(&'a Path, Option<Origin>)>,
}

impl<'a> Layout<'a> {
    /// The groups must have passed a [`Sizer`].
    #[netfmt::agreed]
    pub(crate) fn new(groups: &[&'a Group<'a>], pieces: &'a [Group<'a>]) -> Layout<'a> {
        let mut layout =
            Layout { zone: Zone::default(), origins: Origins::default(), pieces, copies: vec![] };
        groups.iter().for_each(|group| layout.put_group(group, Transform::NONE, None));
        layout
    }

    pub(crate) fn path(&self, origin: Origin) -> Path {
        origin.entry.within(self.copies[origin.copy].0)
    }

    pub(crate) fn fault(&self, origin: Origin, message: String) -> Fault {
        let chain = std::iter::successors(Some(origin), |it| self.copies[it.copy].1);
        let placed_by = chain.skip(1).map(|it| self.path(it)).collect();
        Fault { placed_by, ..self.path(origin).fault(message) }
    }

    fn put_group(&mut self, group: &'a Group<'a>, to: Transform, placed_by: Option<Origin>) {
        let copy = self.copies.len();
        self.copies.push((&group.path, placed_by));
        for (entry, thing) in &group.things {
            self.put(thing, to, Origin { copy, entry: *entry });
        }
        for placement in &group.placements {
            let origin = Some(Origin { copy, entry: placement.entry });
            for inner in placement.copies() {
                self.put_group(&self.pieces[placement.piece], inner.then(to), origin);
            }
        }
    }

    fn put(&mut self, thing: &Thing, to: Transform, origin: Origin) {
        let solid = |faces: &[Face], finish: Finish| Solid {
            faces: to.faces(faces),
            material: finish.material,
            tint: finish.tint.colour(to.swaps_teams),
            collides: !finish.decoration,
        };
        let Layout { zone, origins, .. } = self;
        let list = match *thing {
            Thing::Solid { ref faces, finish } => {
                zone.solids.push(solid(faces, finish));
                &mut origins.solids
            }
            Thing::Breakable { ref name, ref faces, finish, kind, health } => {
                zone.breakables.push(Breakable {
                    name: name.clone(),
                    solid: solid(faces, finish),
                    kind,
                    health,
                });
                &mut origins.breakables
            }
            Thing::Spawn { at, facing, team } => {
                let team = team.map(|team| match (team, to.swaps_teams) {
                    (Team::Red, false) | (Team::Blue, true) => Team::Red,
                    (Team::Blue, false) | (Team::Red, true) => Team::Blue,
                });
                zone.spawns.push(Spawn { position: to.point(at), yaw: to.yaw(facing), team });
                &mut origins.spawns
            }
            Thing::Pickup { at, item, respawn_seconds } => {
                zone.pickups.push(Pickup { position: to.point(at), item, respawn_seconds });
                &mut origins.pickups
            }
            Thing::Vehicle { at, facing, kind } => {
                let yaw = to.yaw(facing);
                zone.vehicles.push(VehicleSpot { position: to.point(at), yaw, kind });
                &mut origins.vehicles
            }
            Thing::Teleporter(it) => {
                let pad =
                    |it: &file::Pad| Pad { position: to.point(it.at.0), yaw: to.yaw(it.facing) };
                let pads = [pad(&it.from), pad(&it.to)];
                zone.teleporters.push(Teleporter { pads, two_way: it.two_way });
                &mut origins.teleporters
            }
            Thing::Light { at, paint, radius } => {
                let colour = paint.colour(to.swaps_teams);
                zone.lights.push(Light { position: to.point(at), colour, radius });
                &mut origins.lights
            }
        };
        list.push(origin);
    }
}
