//! Every mesh, each made by code at two levels of detail. Lengths are metres, and -Z is ahead.

mod figures;
mod machines;
mod shaper;
mod soldier;
mod things;
mod trooper;
mod vehicles;
mod weapons;

use std::collections::HashMap;
use std::ops::Range;

pub(crate) use self::figures::{ANKLE_HEIGHT, Build, Limb, Make, PERSON};
pub(crate) use self::shaper::ModelVertex;
use self::shaper::Shaper;
pub(crate) use self::things::Thing;
pub(crate) use self::vehicles::Chassis;
pub(crate) use self::weapons::Gun;
use crate::vertices::Polygons;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Detail {
    Fine,
    Coarse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Model {
    Gun(Gun),
    Limb(Make, Limb),
    Hull(Chassis),
    Turret(Chassis),
    Thing(Thing),
}

impl Model {
    fn all() -> impl Iterator<Item = Model> {
        (Gun::ALL.map(Model::Gun).into_iter())
            .chain(Make::ALL.into_iter().flat_map(|make| Limb::ALL.map(|it| Model::Limb(make, it))))
            .chain(Chassis::ALL.map(Model::Hull))
            .chain(Chassis::ALL.map(Model::Turret))
            .chain(Thing::ALL.map(Model::Thing))
    }

    fn shape(self, shaper: &mut Shaper) {
        match self {
            Model::Gun(it) => it.shape(shaper),
            Model::Limb(make, it) => make.shape(it, shaper),
            Model::Hull(it) => it.shape_hull(shaper),
            Model::Turret(it) => it.shape_turret(shaper),
            Model::Thing(it) => it.shape(shaper),
        }
    }
}

/// Where each mesh's indices are.
pub(crate) type Meshes = HashMap<(Model, Detail), Range<u32>>;

pub(crate) fn build() -> (Polygons<ModelVertex>, Meshes) {
    let (mut polygons, mut meshes) = (Polygons::default(), Meshes::new());
    for model in Model::all() {
        for detail in [Detail::Fine, Detail::Coarse] {
            let first = polygons.indices.len() as u32;
            model.shape(&mut Shaper::new(&mut polygons, detail));
            meshes.insert((model, detail), first..polygons.indices.len() as u32);
        }
    }
    (polygons, meshes)
}
