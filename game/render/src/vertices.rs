//! What the shaders are given, as it is laid out in their buffers.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct SurfaceVertex {
    pub(crate) position: Vec3,
    pub(crate) uv: Vec2,
    pub(crate) lightmap: Vec2,
    /// With the texture's layer last.
    pub(crate) tint: [u8; 4],
    /// How squarely it faces the sun.
    pub(crate) sun: f32,
}

/// A corner of the part of a face that one dynamic light reaches.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct LitVertex {
    pub(crate) position: Vec3,
    pub(crate) uv: Vec2,
    /// From the light, in its reaches.
    pub(crate) offset: Vec3,
    /// Of the light above the face, in its reaches.
    pub(crate) height: f32,
    pub(crate) cone: [f32; 4],
    pub(crate) colour: Vec3,
    pub(crate) layer: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct SpriteVertex {
    pub(crate) position: Vec3,
    /// With the stamp's layer last.
    pub(crate) uv: Vec3,
    /// Premultiplied, so that an alpha of zero adds light.
    pub(crate) colour: [u8; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Instance {
    /// Of the transform from the model to the eye's place.
    pub(crate) rows: [[f32; 4]; 3],
    /// With how much all of it shines last.
    pub(crate) main: [u8; 4],
    /// With how charred it is last.
    pub(crate) trim: [u8; 4],
    /// With the lens last, which is zero for all but what is in the player's hands.
    pub(crate) aura: [f32; 4],
    /// With the share of sunlight last.
    pub(crate) lamp: [f32; 4],
    /// Towards the lamp, with the share of ambient light last.
    pub(crate) towards: [f32; 4],
}

pub(crate) struct Polygons<V> {
    pub(crate) vertices: Vec<V>,
    pub(crate) indices: Vec<u32>,
}

impl<V> Default for Polygons<V> {
    fn default() -> Self {
        Polygons { vertices: Vec::new(), indices: Vec::new() }
    }
}

impl<V> Polygons<V> {
    /// Adds a convex polygon.
    pub(crate) fn add(&mut self, corners: impl IntoIterator<Item = V>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        let others = first + 2..self.vertices.len() as u32;
        self.indices.extend(others.flat_map(|it| [first, it - 1, it]));
    }
}
