//! Checks a zone that has been laid out: that it fits the world and its limits.

use glam::Vec3;
use redoubt_protocol::{MAX_BREAKABLES, WORLD_EDGE};

use crate::error::{Fault, Path};
use crate::layout::{Layout, Origin};
use crate::limits::{MAX_PLACED_OBJECTS, MIN_THICKNESS};

/// As it would be written, to the centimetre.
pub(crate) fn shown(point: Vec3) -> String {
    format!("{}", (point * 100.0).round() / 100.0 + 0.0)
}

fn outside_the_world(point: Vec3) -> Option<String> {
    let inside = point.abs().cmple(Vec3::splat(WORLD_EDGE)).all();
    (!inside).then(|| {
        format!("{} is outside the world, which ends {WORLD_EDGE} m from zero", shown(point))
    })
}

pub(crate) fn inside_the_world(point: Vec3, path: &Path) -> Result<Vec3, Fault> {
    outside_the_world(point).map_or(Ok(point), |message| Err(path.fault(message)))
}

pub(crate) fn counts(layout: &Layout) -> Result<(), Fault> {
    let origins = &layout.origins;
    let objects = [&origins.pickups[..], &origins.vehicles].concat();
    for (list, most, what) in [
        (&origins.breakables, MAX_BREAKABLES, "breakables"),
        (&objects, MAX_PLACED_OBJECTS, "pickups and vehicles"),
    ] {
        if let Some(&extra) = list.get(most) {
            let message = format!("a zone may have {most} {what}, and this has {}", list.len());
            return Err(layout.fault(extra, message));
        }
    }
    Ok(())
}

pub(crate) fn extents(layout: &Layout) -> Result<(), Fault> {
    let Layout { zone, origins, .. } = layout;
    let within = |point: Vec3, origin: &Origin| {
        outside_the_world(point).map_or(Ok(()), |message| Err(layout.fault(*origin, message)))
    };
    let breakables = zone.breakables.iter().map(|it| &it.solid).zip(&origins.breakables);
    for (solid, origin) in zone.solids.iter().zip(&origins.solids).chain(breakables) {
        solid.corners().try_for_each(|corner| within(corner, origin))?;
        let (min, max) = solid.bounds();
        // Half, so that rounding never fails what was thick enough as it was written.
        let thin = (max - min).min_element() < MIN_THICKNESS / 2.0;
        if thin || solid.faces.len() < 4 || solid.faces.iter().any(|it| !it.normal.is_normalized())
        {
            let message = format!("this has no volume: a part is under {MIN_THICKNESS} m thick");
            return Err(layout.fault(*origin, message));
        }
    }
    for (it, origin) in zone.teleporters.iter().zip(&origins.teleporters) {
        it.pads.iter().try_for_each(|pad| within(pad.position, origin))?;
    }
    (zone.spawns.iter().map(|it| it.position).zip(&origins.spawns))
        .chain(zone.pickups.iter().map(|it| it.position).zip(&origins.pickups))
        .chain(zone.vehicles.iter().map(|it| it.position).zip(&origins.vehicles))
        .chain(zone.lights.iter().map(|it| it.position).zip(&origins.lights))
        .try_for_each(|(point, origin)| within(point, origin))
}
