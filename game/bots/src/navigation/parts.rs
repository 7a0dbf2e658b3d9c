//! The solids that a mesh is carved from. A door or a lift is there twice, at each end of its travel.

use std::borrow::Cow;

use redoubt_map::{DeviceKind, Solid, Zone};
use redoubt_protocol::{BreakableId, DeviceId};

use super::devices::Need;
use super::mesh::Terms;

/// What a solid is part of. A door or a lift has what it takes for the solid to be there.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Fixed,
    Breakable(BreakableId),
    Door(Need),
    Lift(Need),
}

impl Part {
    /// Those of the ground on top of it.
    pub(super) fn terms(self) -> Terms {
        match self {
            Part::Fixed => Terms::default(),
            Part::Breakable(id) => Terms { rests_on: Some(id), ..Terms::default() },
            Part::Door(it) | Part::Lift(it) => Terms { needs: Some(it), ..Terms::default() },
        }
    }

    /// What it is to one who stands on another part. None if the two are never there together.
    pub(super) fn beside(self, floor: Part) -> Option<Part> {
        match self.terms().needs.zip(floor.terms().needs) {
            Some((own, other)) if own.device == other.device => {
                (own == other).then_some(Part::Fixed)
            }
            _ => Some(self),
        }
    }
}

/// Of two floors at one height the earlier counts, so lifts come first and doors last.
pub(super) fn of(zone: &Zone) -> Vec<(Cow<'_, Solid>, Part)> {
    let devices =
        |kind| (0..=u8::MAX).map(DeviceId).zip(&zone.devices).filter(move |it| it.1.kind == kind);
    let moving = |kind, part: fn(Need) -> Part| {
        devices(kind).flat_map(move |(device, it)| {
            it.solids.iter().flat_map(move |solid| {
                let mut moved = solid.clone();
                moved
                    .faces
                    .iter_mut()
                    .flat_map(|it| &mut it.corners)
                    .for_each(|at| *at += it.travel);
                [(Cow::Borrowed(solid), false), (Cow::Owned(moved), true)]
                    .map(|(solid, open)| (solid, part(Need { device, open, bears: true })))
            })
        })
    };
    let fixed = zone.solids.iter().chain(devices(DeviceKind::Switch).flat_map(|it| &it.1.solids));
    let breakables = (0..).map(BreakableId).zip(&zone.breakables);
    moving(DeviceKind::Lift, Part::Lift)
        .chain(fixed.map(|it| (Cow::Borrowed(it), Part::Fixed)))
        .filter(|it| it.0.collides)
        .chain(breakables.map(|(id, it)| (Cow::Borrowed(&it.solid), Part::Breakable(id))))
        .chain(moving(DeviceKind::Door, Part::Door).filter(|it| it.0.collides))
        .collect()
}
