//! The convex pieces that a level is built of.

use glam::Vec3;

use crate::{Colour, Material};

/// A closed convex shape with some volume.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    pub faces: Vec<Face>,
    pub material: Material,
    /// Multiplies the material's own colour.
    pub tint: Colour,
    /// False for decoration, which everything passes through.
    pub collides: bool,
}

/// A flat convex polygon.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// Outwards, of unit length.
    pub normal: Vec3,
    /// At least three, anticlockwise as seen from outside.
    pub corners: Vec<Vec3>,
}

impl Solid {
    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.faces.iter().flat_map(|face| face.corners.iter().copied())
    }

    /// The least and greatest corner of the box around it.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let nothing = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        self.corners().fold(nothing, |(min, max), corner| (min.min(corner), max.max(corner)))
    }

    pub fn centre(&self) -> Vec3 {
        let (min, max) = self.bounds();
        min.midpoint(max)
    }
}
