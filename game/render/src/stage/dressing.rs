//! What the level has that is not a lit surface: glass, haloes, and the shadows of scenery.

use glam::{Affine3A, Vec3};
use redoubt_map::Material;
use redoubt_world::Level;

use super::blocks::{Block, Blocks};
use super::{Decal, Facet, Stage};
use crate::colour::paint;
use crate::curves::ramp;
use crate::effects::Stamp;
use crate::picture::Picture;

const MOST_FITTINGS: usize = 2000;
const SCENERY_SHADOW_DISTANCE: f32 = 70.0;

/// Indices of blocks.
pub(super) struct Dressing {
    /// They glow, and are small enough to have a halo.
    fittings: Vec<usize>,
    /// They can break, so they have no baked shadow.
    scenery: Vec<usize>,
}

impl Dressing {
    pub(super) fn new(blocks: &Blocks) -> Dressing {
        let those = |wanted: fn(&Block) -> bool| {
            blocks.search(|_, _| true).filter(move |it| wanted(it.1)).map(|it| it.0)
        };
        let fittings = those(|it| it.is_fitting() && it.breakable.is_none());
        let scenery = those(|it| it.breakable.is_some() && it.material != Material::Glass);
        Dressing { fittings: fittings.take(MOST_FITTINGS).collect(), scenery: scenery.collect() }
    }
}

impl Stage {
    /// Glass hides more at a glancing angle.
    pub(super) fn pane(&self, facet: &Facet, block: &Block, picture: &mut Picture) {
        let sheen = paint(self.daylight.sky.horizon).max(Vec3::splat(0.45));
        let colour = block.tint * sheen.lerp(Vec3::new(0.7, 0.92, 1.0), 0.5);
        let eye = picture.view.eye;
        picture.sprites.add(facet.corners.iter().map(|&corner| {
            let (way, distance) = (eye - corner).normalize_and_length();
            let cover =
                (1.0 - 0.4 * way.dot(facet.plane.normal)) * self.daylight.clearness(distance);
            Stamp::Pane.vertex(corner, facet.share(corner) * 2.0 - 1.0, colour.extend(1.0) * cover)
        }));
    }

    pub(super) fn haloes(&self, picture: &mut Picture) {
        for &index in &self.dressing.fittings {
            self.halo(self.blocks.get(index), Affine3A::IDENTITY, picture);
        }
    }

    pub(super) fn halo(&self, lamp: &Block, transform: Affine3A, picture: &mut Picture) {
        let (eye, centre) =
            (picture.view.eye, transform.transform_point3(lamp.min.midpoint(lamp.max)));
        let (radius, distance) = (lamp.min.distance(lamp.max) * 0.6 + 0.5, centre.distance(eye));
        let strength = (0.3 + 0.25 * self.daylight.night) * ramp(radius, 3.0 * radius, distance);
        if strength > 0.0 && picture.view.sees(centre, radius) && !self.hides(eye, centre, 0.2) {
            picture.glow(centre, radius, lamp.tint * strength * self.daylight.clearness(distance));
        }
    }

    pub(super) fn shade_scenery(&self, level: &Level, picture: &mut Picture) {
        for block in self.dressing.scenery.iter().map(|&it| self.blocks.get(it)) {
            let centre = block.min.midpoint(block.max).with_y(block.min.y);
            let strength =
                ramp(1.0, 0.7, centre.distance(picture.view.eye) / SCENERY_SHADOW_DISTANCE);
            if strength > 0.0 && block.breakable.is_some_and(|id| !level.is_broken(id)) {
                let half = (block.max - block.min) * 0.5 + 0.35;
                let axes = [Vec3::X * half.x, Vec3::Z * half.z, Vec3::Y * 0.1];
                self.decal(
                    level,
                    Decal::shadow(Stamp::Slab, centre, axes, 0.5 * strength),
                    picture,
                );
            }
        }
    }
}
