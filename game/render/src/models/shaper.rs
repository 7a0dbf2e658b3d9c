//! Builds a mesh from a few kinds of faceted solid.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::Detail;
use crate::colour::{bytes, hex};
use crate::vertices::Polygons;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct ModelVertex {
    position: Vec3,
    normal: [i8; 4],
    colour: [u8; 4],
    finish: [u8; 4],
}

#[derive(Clone, Copy)]
pub(super) struct Paint {
    colour: Vec3,
    /// How much it takes of a coat's main colour and of its trim, its shine and its gloss.
    finish: Vec4,
}

impl Paint {
    pub(super) const MAIN: Paint = Paint::new(0xffffff, [1.0, 0.0, 0.0, 0.45]);
    pub(super) const MAIN_DARK: Paint = Paint::new(0xa8a8b0, [1.0, 0.0, 0.0, 0.3]);
    pub(super) const MAIN_MATT: Paint = Paint::new(0xffffff, [1.0, 0.0, 0.0, 0.0]);
    pub(super) const TRIM: Paint = Paint::new(0xffffff, [0.0, 1.0, 0.0, 0.4]);
    pub(super) const RUBBER: Paint = Paint::matt(0x2b2d33);
    pub(super) const IRON: Paint = Paint::metal(0x3d434d);
    pub(super) const STEEL: Paint = Paint::metal(0x7f8894);

    const fn new(colour: u32, finish: [f32; 4]) -> Paint {
        Paint { colour: hex(colour), finish: Vec4::from_array(finish) }
    }

    pub(super) const fn matt(colour: u32) -> Paint {
        Paint::new(colour, [0.0, 0.0, 0.0, 0.08])
    }

    pub(super) const fn metal(colour: u32) -> Paint {
        Paint::new(colour, [0.0, 0.0, 0.0, 0.5])
    }

    pub(super) const fn glowing(colour: u32) -> Paint {
        Paint::new(colour, [0.0, 0.0, 0.9, 1.0])
    }
}

/// The share of a solid's least size that is cut from its edges, and the most in metres.
const BEVEL: (f32, f32) = (0.16, 0.05);

pub(super) struct Shaper<'a> {
    polygons: &'a mut Polygons<ModelVertex>,
    detail: Detail,
    /// 1, or -1 for the left of a pair.
    hand: f32,
}

impl<'a> Shaper<'a> {
    pub(super) fn new(polygons: &'a mut Polygons<ModelVertex>, detail: Detail) -> Self {
        Shaper { polygons, detail, hand: 1.0 }
    }

    /// Builds it as given and again with X reversed.
    pub(super) fn pair(&mut self, build: impl Fn(&mut Self)) {
        for hand in [-1.0, 1.0] {
            self.hand = hand;
            build(self);
        }
    }

    /// For what is too small to see from far off.
    pub(super) fn fine(&mut self, build: impl FnOnce(&mut Self)) {
        if self.detail == Detail::Fine {
            build(self);
        }
    }

    /// Joins convex rings of as many corners each, and closes the ends.
    fn skin(&mut self, paint: Paint, rings: &[Vec<Vec3>]) {
        let count = rings[0].len();
        let mut faces =
            vec![rings[0].iter().rev().copied().collect(), rings[rings.len() - 1].clone()];
        for pair in rings.windows(2) {
            let side =
                |(a, b): (usize, usize)| vec![pair[0][a], pair[0][b], pair[1][b], pair[1][a]];
            faces.extend((0..count).map(|it| side((it, (it + 1) % count))));
        }
        faces.iter_mut().flatten().for_each(|corner| corner.x *= self.hand);
        let area = |face: &[Vec3]| -> Vec3 {
            face.windows(2).map(|it| (it[0] - face[0]).cross(it[1] - face[0])).sum()
        };
        let inside_out = faces.iter().map(|it| area(it).dot(it[0])).sum::<f32>() < 0.0;
        for mut face in faces {
            if inside_out {
                face.reverse();
            }
            let Some(normal) = area(&face).try_normalize() else { continue };
            self.polygons.add(face.into_iter().map(|position| ModelVertex {
                position,
                normal: (normal * 127.0).extend(0.0).to_array().map(|it| it.round() as i8),
                colour: bytes(paint.colour.extend(1.0)),
                finish: bytes(paint.finish),
            }));
        }
    }

    /// A convex outline in Z and Y, as seen from the side, made as wide as `width` about `x`.
    pub(super) fn side(&mut self, paint: Paint, [x, width]: [f32; 2], outline: &[[f32; 2]]) {
        let corners = || outline.iter().map(|&it| Vec2::from(it));
        let (min, max) =
            corners().fold((Vec2::MAX, Vec2::MIN), |(a, b), it| (a.min(it), b.max(it)));
        let (middle, size) = (min.midpoint(max), max - min);
        let bevel = (size.min_element().min(width) * BEVEL.0).min(BEVEL.1);
        let ring = |(offset, inset): (f32, f32)| {
            let drawn_in = corners().map(|it| it - (it - middle) * 2.0 * inset / size);
            drawn_in.map(|it| Vec3::new(x + offset, it.y, it.x)).collect()
        };
        let half = width / 2.0;
        match self.detail {
            Detail::Coarse => self.skin(paint, &[(-half, 0.0), (half, 0.0)].map(ring)),
            Detail::Fine => {
                let rings =
                    [(-half, bevel), (bevel - half, 0.0), (half - bevel, 0.0), (half, bevel)];
                self.skin(paint, &rings.map(ring));
            }
        }
    }

    /// A box with bevelled edges.
    pub(super) fn block(&mut self, paint: Paint, [x, y, z]: [f32; 3], size: [f32; 3]) {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        self.side(paint, [x, size[0]], &corners.map(|(u, v)| [z + size[2] * u, y + size[1] * v]));
    }

    /// A box with sharp edges, for strips and other small things.
    pub(super) fn strip(&mut self, paint: Paint, centre: [f32; 3], size: [f32; 3]) {
        let detail = std::mem::replace(&mut self.detail, Detail::Coarse);
        self.block(paint, centre, size);
        self.detail = detail;
    }

    /// An upright form about `x`, through slices that each give Y, half its width and depth, and Z.
    pub(super) fn stack(&mut self, paint: Paint, x: f32, slices: &[[f32; 4]]) {
        const CUT: f32 = 0.55;
        let quarter: &[Vec2] = match self.detail {
            Detail::Coarse => &[Vec2::splat(0.92)],
            Detail::Fine => &[Vec2::new(1.0, CUT), Vec2::new(CUT, 1.0)],
        };
        let turns = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        let ring = |&[y, wide, deep, z]: &[f32; 4]| {
            let outline = turns.iter().flat_map(|turn| quarter.iter().map(|&it| turn.rotate(it)));
            outline.map(|it| Vec3::new(x + it.x * wide, y, z + it.y * deep)).collect()
        };
        self.skin(paint, &slices.iter().map(ring).collect::<Vec<_>>());
    }

    /// A round form from one point to another, through slices that each give a share of the way
    /// and a radius.
    pub(super) fn lathe(&mut self, paint: Paint, ends: [[f32; 3]; 2], slices: &[[f32; 2]]) {
        const WHEEL_SIZED: f32 = 0.25;
        let large = slices.iter().any(|it| it[1] > WHEEL_SIZED);
        let sides = match (self.detail, large) {
            (Detail::Coarse, false) => 5,
            (Detail::Coarse, true) | (Detail::Fine, false) => 8,
            (Detail::Fine, true) => 12,
        };
        let [from, to] = ends.map(Vec3::from);
        let (x, y) = (to - from).normalize().any_orthonormal_pair();
        let ring = |&[share, radius]: &[f32; 2]| {
            let spokes =
                (0..sides).map(|it| Vec2::from_angle((it as f32 + 0.5) / sides as f32 * TAU));
            spokes.map(|it| from.lerp(to, share) + (x * it.x + y * it.y) * radius).collect()
        };
        self.skin(paint, &slices.iter().map(ring).collect::<Vec<_>>());
    }

    pub(super) fn rod(&mut self, paint: Paint, ends: [[f32; 3]; 2], radius: f32) {
        self.lathe(paint, ends, &[[0.0, radius], [1.0, radius]]);
    }

    /// A rod along Z, at an X and Y.
    pub(super) fn barrel(&mut self, paint: Paint, [x, y]: [f32; 2], z: [f32; 2], radius: f32) {
        self.rod(paint, z.map(|z| [x, y, z]), radius);
    }

    pub(super) fn ball(&mut self, paint: Paint, [x, y, z]: [f32; 3], radius: f32) {
        let count = if self.detail == Detail::Fine { 6 } else { 4 };
        let angles = (0..count).map(|it| (it as f32 + 0.5) / count as f32 * PI);
        let slices: Vec<_> = angles.map(|it| [it.cos(), it.sin() * radius]).collect();
        self.lathe(paint, [[x, y, z], [x, y + radius, z]], &slices);
    }
}
