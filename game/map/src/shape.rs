//! Cuts each written shape into convex solids.

use glam::Vec3;

use crate::Face;
use crate::error::{Fault, Path};
use crate::file::{self, Axis, Compass, Point, Shape};
use crate::hull::hull;
use crate::limits::{MAX_HOLES, MAX_HULL_POINTS, MAX_SIDES, MIN_THICKNESS};
use crate::loft::loft;
use crate::transform::{Transform, sin_cos};

/// The highest step of a flight of stairs, in metres. It is well below what a unit can step up.
const MAX_RISER: f32 = 0.3;
const DEFAULT_SIDES: u32 = 12;
/// An arch's curve is this many straight lengths.
const ARCH_SEGMENTS: u32 = 6;
/// The part of an arch's height that is left above the top of its curve.
const ARCH_CROWN: f32 = 0.15;

/// The box that a shape fills.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub min: Vec3,
    pub max: Vec3,
}

impl Block {
    /// From any two opposite corners.
    pub(crate) fn between(from: Point, to: Point, path: &Path) -> Result<Block, Fault> {
        let block = Block { min: from.0.min(to.0), max: from.0.max(to.0) };
        let size = block.size();
        if size.min_element() < MIN_THICKNESS {
            let axis = ["x", "y", "z"][size.min_position()];
            return Err(path.fault(format!(
                "this has no volume: `from` and `to` must differ in {axis}, by {MIN_THICKNESS} m \
                 or more"
            )));
        }
        Ok(block)
    }

    fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// The point that is these fractions of the way across, exactly so at 0 and 1.
    fn at(self, fractions: Vec3) -> Vec3 {
        self.min * (1.0 - fractions) + self.max * fractions
    }

    /// The solid between two rings of fractions.
    fn loft(self, near: &[Vec3], far: &[Vec3]) -> Vec<Face> {
        let placed = |ring: &[Vec3]| ring.iter().map(|&it| self.at(it)).collect::<Vec<_>>();
        loft(&placed(near), &placed(far))
    }

    /// An outline of (along, up) fractions, drawn out from side to side.
    fn prism(self, along: Compass, outline: &[(f32, f32)]) -> Vec<Face> {
        let side = |across: f32| -> Vec<Vec3> {
            let corner = |&(forward, up): &(f32, f32)| match along {
                Compass::North => Vec3::new(across, up, 1.0 - forward),
                Compass::South => Vec3::new(across, up, forward),
                Compass::East => Vec3::new(forward, up, across),
                Compass::West => Vec3::new(1.0 - forward, up, across),
            };
            outline.iter().map(corner).collect()
        };
        self.loft(&side(0.0), &side(1.0))
    }

    /// An outline about zero, drawn out along an axis, and scaled by `taper` at the far end.
    fn column(self, axis: Axis, outline: &[(f32, f32)], taper: f32) -> Vec<Face> {
        let end = |along: f32, scale: f32| -> Vec<Vec3> {
            let corner = |&(a, b): &(f32, f32)| {
                let (a, b) = (0.5 + a * scale / 2.0, 0.5 + b * scale / 2.0);
                match axis {
                    Axis::X => Vec3::new(along, a, b),
                    Axis::Y => Vec3::new(a, along, b),
                    Axis::Z => Vec3::new(a, b, along),
                }
            };
            outline.iter().map(corner).collect()
        };
        self.loft(&end(0.0, 1.0), &end(1.0, taper))
    }

    pub(crate) fn faces(self, taper: f32) -> Vec<Face> {
        self.column(Axis::Y, &[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)], taper)
    }

    /// Turns faces about the upright line through its middle.
    pub(crate) fn turned(self, faces: Vec<Face>, degrees: f32) -> Vec<Face> {
        if degrees == 0.0 {
            return faces;
        }
        let middle = self.min.midpoint(self.max).with_y(0.0);
        let about_zero = Transform::moving(-middle).then(Transform::turning(degrees));
        about_zero.then(Transform::moving(middle)).faces(&faces)
    }

    fn overlaps(self, other: Block) -> bool {
        (self.max.min(other.max) - self.min.max(other.min)).min_element() >= MIN_THICKNESS / 2.0
    }

    /// Y is cut last, so that a wall keeps its full height between its doors.
    fn without(mut self, hole: Block) -> Vec<Block> {
        if !self.overlaps(hole) {
            return vec![self];
        }
        let mut left = Vec::new();
        for axis in [0, 2, 1] {
            if hole.min[axis] - self.min[axis] >= MIN_THICKNESS {
                let mut before = self;
                (before.max[axis], self.min[axis]) = (hole.min[axis], hole.min[axis]);
                left.push(before);
            }
            if self.max[axis] - hole.max[axis] >= MIN_THICKNESS {
                let mut after = self;
                (after.min[axis], self.max[axis]) = (hole.max[axis], hole.max[axis]);
                left.push(after);
            }
        }
        left
    }
}

/// The faces of each convex part.
#[netfmt::agreed]
pub(crate) fn parts(solid: &file::Solid, path: &Path) -> Result<Vec<Vec<Face>>, Fault> {
    refuse_idle_keys(solid, path)?;
    let missing = |key| path.fault(format!("missing key `{key}`"));
    let points: Vec<Vec3> = solid.points.iter().flatten().map(|it| it.0).collect();
    let block = if solid.shape == Shape::Hull {
        if !(4..=MAX_HULL_POINTS).contains(&points.len()) {
            let count = points.len();
            let message = format!("a hull needs 4 to {MAX_HULL_POINTS} `points`, not {count}");
            return Err(path.key("points").fault(message));
        }
        let min = points.iter().fold(Vec3::INFINITY, |min, &it| min.min(it));
        Block { min, max: points.iter().fold(min, |max, &it| max.max(it)) }
    } else {
        let from = solid.from.ok_or_else(|| missing("from"))?;
        Block::between(from, solid.to.ok_or_else(|| missing("to"))?, path)?
    };
    let taper = solid.taper.unwrap_or(1.0);
    if !(0.0..=1.0).contains(&taper) {
        return Err(path.key("taper").fault("`taper` must be from 0 to 1"));
    }
    let rises = || solid.rises.ok_or_else(|| missing("rises"));
    let parts = match solid.shape {
        Shape::Box => match &solid.holes {
            Some(holes) => pierced(block, holes, &path.key("holes"))?,
            None => vec![block.faces(taper)],
        },
        Shape::Ramp => vec![block.prism(rises()?, &[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0)])],
        Shape::Stairs => stairs(block, rises()?, path)?,
        Shape::Cylinder => {
            let outline = circle(solid.sides.unwrap_or(DEFAULT_SIDES), path)?;
            vec![block.column(solid.axis.unwrap_or(Axis::Y), &outline, taper)]
        }
        Shape::Arch => match solid.axis.ok_or_else(|| missing("axis"))? {
            Axis::X => arch(block, Compass::South),
            Axis::Z => arch(block, Compass::East),
            Axis::Y => return Err(path.key("axis").fault("an arch's `axis` must be `x` or `z`")),
        },
        Shape::Hull => {
            let flat = "this hull has no volume: its points lie in one plane";
            vec![hull(&points).ok_or_else(|| path.key("points").fault(flat))?]
        }
    };
    Ok(parts.into_iter().map(|faces| block.turned(faces, solid.turn)).collect())
}

/// A key that its shape would take no notice of is a slip.
fn refuse_idle_keys(solid: &file::Solid, path: &Path) -> Result<(), Fault> {
    let is = |shapes: &[Shape]| shapes.contains(&solid.shape);
    let tapers = is(&[Shape::Box, Shape::Cylinder]) && solid.holes.is_none();
    let keys = [
        ("points", solid.points.is_some(), is(&[Shape::Hull]), "a hull"),
        ("from", solid.from.is_some(), !is(&[Shape::Hull]), "a shape other than a hull"),
        ("to", solid.to.is_some(), !is(&[Shape::Hull]), "a shape other than a hull"),
        ("holes", solid.holes.is_some(), is(&[Shape::Box]), "a box"),
        ("rises", solid.rises.is_some(), is(&[Shape::Ramp, Shape::Stairs]), "a ramp or stairs"),
        ("axis", solid.axis.is_some(), is(&[Shape::Cylinder, Shape::Arch]), "a cylinder or arch"),
        ("sides", solid.sides.is_some(), is(&[Shape::Cylinder]), "a cylinder"),
        ("taper", solid.taper.is_some(), tapers, "a cylinder, or a box with no holes"),
    ];
    match keys.into_iter().find(|&(_, given, used, _)| given && !used) {
        Some((key, .., owner)) => {
            Err(path.key(key).fault(format!("`{key}` is only for {owner}; check `shape`")))
        }
        None => Ok(()),
    }
}

fn pierced(whole: Block, holes: &[file::Hole], path: &Path) -> Result<Vec<Vec<Face>>, Fault> {
    if holes.len() > MAX_HOLES {
        return Err(path.fault(format!("a box may have {MAX_HOLES} holes, not {}", holes.len())));
    }
    let mut left = vec![whole];
    for (index, hole) in holes.iter().enumerate() {
        let path = path.index(index);
        let hole = Block::between(hole.from, hole.to, &path)?;
        if !whole.overlaps(hole) {
            return Err(path.fault("this hole misses its box; both use the same coordinates"));
        }
        left = left.into_iter().flat_map(|block| block.without(hole)).collect();
    }
    if left.is_empty() {
        return Err(path.fault("these holes leave nothing of the box"));
    }
    Ok(left.into_iter().map(|block| block.faces(1.0)).collect())
}

fn stairs(block: Block, rises: Compass, path: &Path) -> Result<Vec<Vec<Face>>, Fault> {
    let height = block.size().y;
    if height > 2.0 * redoubt_protocol::WORLD_EDGE {
        return Err(path.fault("these stairs are taller than the world"));
    }
    // The allowance keeps rounding from adding a step to an exact number of them.
    let count = (height / MAX_RISER - 0.001).ceil();
    let step = |index: u32| {
        let (near, far) = (index as f32 / count, (index + 1) as f32 / count);
        block.prism(rises, &[(near, 0.0), (far, 0.0), (far, far), (near, far)])
    };
    Ok((0..count as u32).map(step).collect())
}

/// With a multiple of four sides, it has a flat against each side of its box.
fn circle(sides: u32, path: &Path) -> Result<Vec<(f32, f32)>, Fault> {
    if !(3..=MAX_SIDES).contains(&sides) {
        return Err(path.key("sides").fault(format!("`sides` must be from 3 to {MAX_SIDES}")));
    }
    let corner = |index: u32| sin_cos((index as f32 + 0.5) * 360.0 / sides as f32);
    let corners: Vec<(f32, f32)> = (0..sides).map(corner).collect();
    let reach = corners.iter().fold(0.0, |most: f32, (a, b)| most.max(a.abs()).max(b.abs()));
    Ok(corners.into_iter().map(|(a, b)| (a / reach, b / reach)).collect())
}

fn arch(block: Block, span: Compass) -> Vec<Vec<Face>> {
    let curve = |index: u32| {
        let (sin, cos) = sin_cos(index as f32 * 180.0 / ARCH_SEGMENTS as f32);
        (0.5 - cos / 2.0, sin * (1.0 - ARCH_CROWN))
    };
    let segment = |index| {
        let (near, far) = (curve(index), curve(index + 1));
        block.prism(span, &[near, far, (far.0, 1.0), (near.0, 1.0)])
    };
    (0..ARCH_SEGMENTS).map(segment).collect()
}
