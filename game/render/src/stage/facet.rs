//! The faces that can be seen, and the place of each in the lightmap.

use glam::{Affine3A, UVec2, Vec2, Vec3};
use redoubt_map::{Material, Zone};

use super::blocks::{Block, Blocks, Plane, visible_parts, visible_solids};
use super::{devices, materials};
use crate::colour::bytes;

/// Every adapter takes a texture of this size.
pub(super) const ATLAS_SIDE: u32 = 2048;
/// In metres. Finer shadows are not worth the time that they take to bake.
const FINEST_TEXEL: f32 = 0.14;
/// Faces this far from all that a player can touch have texels twice as large.
const BACKDROP_DISTANCE: f32 = 12.0;
/// In texels. Even the smallest chart takes as long to begin as so many take to bake.
const LEAST_CHART_COST: f32 = 20.0;
/// The atlas starts with these three texels, for faces that have no chart.
const GLOWING_TEXEL: Vec2 = Vec2::new(0.5, 0.5);
const PLAIN_TEXEL: Vec2 = Vec2::new(1.5, 0.5);
/// The most light that a texel holds, for a face whose light is put into its tint.
const FULL_TEXEL: Vec2 = Vec2::new(2.5, 0.5);
pub(super) const FULL_LIGHT: f32 = 4.0;
/// A face is hidden by one of the first few solids that touch its middle, or is kept.
const MOST_COVERS: usize = 8;

#[derive(Clone)]
pub(super) struct Facet {
    pub(super) block: usize,
    pub(super) plane: Plane,
    pub(super) corners: Vec<Vec3>,
    pub(super) centre: Vec3,
    pub(super) radius: f32,
    /// Unit vectors in its plane: the first along its longest edge.
    pub(super) axes: [Vec3; 2],
    /// The least corner and the size of the rectangle around it, along the axes.
    pub(super) origin: Vec3,
    pub(super) size: Vec2,
    /// Of the texture, in repeats a metre. Faces in one plane share them, so that it runs on.
    grain: [Vec3; 2],
    grain_origin: Vec3,
    /// With the texture's layer last.
    pub(super) tint: [u8; 4],
    pub(super) glows: bool,
    /// Its light is not baked, as it is of a device that goes far.
    roams: bool,
    pub(super) chart: Option<Chart>,
}

/// A rectangle of the lightmap. The centres of its corner texels are on the facet's rectangle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chart {
    pub(super) corner: UVec2,
    pub(super) texels: UVec2,
}

impl Facet {
    fn new(blocks: &Blocks, index: usize, normal: Vec3, corners: &[Vec3]) -> Option<Facet> {
        let block = blocks.get(index);
        let first = *corners.first()?;
        let edges = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| b - a);
        let longest = edges.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        let along = longest.try_normalize()?;
        let axes = [along, normal.cross(along)];
        let flat = corners.iter().map(|&it| Vec2::from(axes.map(|axis| axis.dot(it - first))));
        let (min, max) =
            flat.fold((Vec2::ZERO, Vec2::ZERO), |(min, max), it| (min.min(it), max.max(it)));
        let (origin, size) = (first + axes[0] * min.x + axes[1] * min.y, max - min);
        let level = if normal.y.abs() > 0.9 { Vec3::X } else { Vec3::Y.cross(normal).normalize() };
        let [red, green, blue, _] = bytes(block.tint.extend(0.0));
        Some(Facet {
            block: index,
            plane: Plane::through(first, normal),
            corners: corners.to_vec(),
            centre: origin + (axes[0] * size.x + axes[1] * size.y) / 2.0,
            radius: size.length() / 2.0,
            axes,
            origin,
            size,
            grain: [level, level.cross(normal)].map(|it| it / materials::repeat(block.material)),
            grain_origin: Vec3::ZERO,
            tint: [red, green, blue, materials::layer(block.material)],
            glows: block.material == Material::Glow,
            roams: false,
            chart: None,
        })
    }

    /// Its texture and its chart go with it.
    pub(super) fn moved(&self, transform: Affine3A) -> Facet {
        let (point, way) =
            (|it| transform.transform_point3(it), |it| transform.transform_vector3(it));
        Facet {
            plane: Plane::through(point(self.origin), way(self.plane.normal)),
            corners: self.corners.iter().copied().map(point).collect(),
            centre: point(self.centre),
            axes: self.axes.map(way),
            origin: point(self.origin),
            grain: self.grain.map(way),
            grain_origin: point(self.grain_origin),
            ..*self
        }
    }

    fn is_hidden(&self, blocks: &Blocks) -> bool {
        let lift = self.plane.normal * 0.002;
        let middle = self.corners.iter().sum::<Vec3>() / self.corners.len() as f32;
        let mut covers = blocks.touching(middle + lift, middle + lift).take(MOST_COVERS);
        covers.any(|(_, block)| {
            let mut corners = self.corners.iter().map(|it| it.move_towards(middle, 0.002) + lift);
            block.casts_shadow() && corners.all(|it| block.distance(it) <= 0.0)
        })
    }

    pub(super) fn uv(&self, point: Vec3) -> Vec2 {
        Vec2::from(self.grain.map(|it| it.dot(point - self.grain_origin)))
    }

    /// From 0 to 1 across its rectangle.
    pub(super) fn share(&self, point: Vec3) -> Vec2 {
        Vec2::from(self.axes.map(|it| it.dot(point - self.origin))) / self.size
    }

    pub(super) fn spans(&self, point: Vec3) -> bool {
        (self.share(point) - 0.5).abs().max_element() <= 0.5
    }

    /// In texels of the lightmap.
    pub(super) fn texel(&self, point: Vec3) -> Vec2 {
        match self.chart {
            Some(it) => it.corner.as_vec2() + 0.5 + self.share(point) * (it.texels - 1).as_vec2(),
            None if self.glows => GLOWING_TEXEL,
            None if self.roams => FULL_TEXEL,
            None => PLAIN_TEXEL,
        }
    }
}

/// In the order of their blocks.
pub(super) fn facets(zone: &Zone, blocks: &Blocks) -> Vec<Facet> {
    let fixed = visible_solids(zone).map(|(solid, _)| (solid, None));
    let moving = zone.devices.iter().flat_map(|device| {
        let roams = !devices::is_baked(device, blocks);
        visible_parts(device).map(move |solid| (solid, Some(roams)))
    });
    let faces = fixed.chain(moving).enumerate().flat_map(|(index, (solid, roams))| {
        solid.faces.iter().filter_map(move |face| {
            let facet = Facet::new(blocks, index, face.normal, &face.corners)?;
            match roams {
                None => (!facet.is_hidden(blocks)).then_some(facet),
                // What hides a device's face now may not once it moves.
                Some(roams) => Some(Facet { roams, ..facet }),
            }
        })
    });
    faces.collect()
}

/// How many times the usual size a facet's texels may be. `play` is the box around where players
/// start and go.
fn coarseness(facet: &Facet, block: &Block, [low, high]: [Vec3; 2]) -> f32 {
    const OF_AN_UNDERSIDE: f32 = 16.0;
    const OF_THE_FARTHEST: f32 = 9.0;
    if facet.plane.normal.y < -0.9 && block.max.y <= low.y {
        return OF_AN_UNDERSIDE;
    }
    let apart = (block.min - high).max(low - block.max).max(Vec3::ZERO).length();
    (1.0 + apart / BACKDROP_DISTANCE).min(OF_THE_FARTHEST)
}

/// Charts in rows for rectangles of these sizes, tallest first. None if they do not fit.
fn shelve(sizes: &[(usize, Vec2)], texel: f32, budget: f32) -> Option<Vec<Chart>> {
    let (mut next, mut bottom, mut spent) = (UVec2::new(3, 0), 1, 0);
    let chart = |&(_, size): &(usize, Vec2)| {
        let texels = ((size / texel).ceil() + 1.0).as_uvec2().max(UVec2::splat(2));
        let texels = texels.min(UVec2::splat(ATLAS_SIDE));
        if next.x + texels.x > ATLAS_SIDE {
            next = UVec2::new(0, bottom);
        }
        let chart = Chart { corner: next, texels };
        (next.x, bottom) = (next.x + texels.x, bottom.max(next.y + texels.y));
        spent += texels.element_product();
        (bottom <= ATLAS_SIDE && spent as f32 <= budget).then_some(chart)
    };
    sizes.iter().map(chart).collect()
}

/// Gives out charts of at most `budget` texels in all, and returns the atlas's height. On a map
/// with more faces than there is room for, the smallest go without.
pub(super) fn lay_out(facets: &mut [Facet], zone: &Zone, blocks: &Blocks, budget: f32) -> u32 {
    let play = (zone.spawns.iter().map(|it| it.position))
        .chain(zone.pickups.iter().map(|it| it.position))
        .chain(zone.squads.iter().map(|it| it.position))
        .chain(zone.exits.iter().map(|it| it.min.midpoint(it.max)))
        .fold([Vec3::MAX, Vec3::MIN], |[low, high], it| [low.min(it), high.max(it)]);
    let mut sizes: Vec<(usize, Vec2)> = (facets.iter().enumerate())
        .filter(|(_, it)| {
            !it.glows && !it.roams && blocks.get(it.block).material != Material::Glass
        })
        .map(|(index, it)| (index, it.size / coarseness(it, blocks.get(it.block), play)))
        .collect();
    sizes.sort_by(|a, b| b.1.element_product().total_cmp(&a.1.element_product()));
    sizes.truncate((budget / LEAST_CHART_COST) as usize);
    sizes.sort_by(|a, b| b.1.y.total_cmp(&a.1.y));

    let mut texels = (0..120).map(|step| FINEST_TEXEL * 1.1_f32.powi(step));
    let charts = texels.find_map(|texel| shelve(&sizes, texel, budget)).unwrap_or_default();
    for (&(index, _), &chart) in sizes.iter().zip(&charts) {
        facets[index].chart = Some(chart);
    }
    charts.iter().map(|it| it.corner.y + it.texels.y).max().unwrap_or(1)
}
