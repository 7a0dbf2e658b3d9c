//! Doors and lifts. The mesh has the ground for both ends of each one's travel, and never changes.

use glam::{Vec2, Vec3, Vec3Swizzles};
use redoubt_map::{Device, DeviceKind, Face};
use redoubt_protocol::DeviceId;
use redoubt_world::{Level, Walker};

use super::gait::Gait;
use super::outline::Outline;

/// A door that has made this share of its travel is out of the way by the time that one gets there.
const AJAR: f32 = 0.8;
/// A rider keeps this far from a deck's edge, or else this near its middle.
const EDGE_BERTH: f32 = 1.0;
const MIDDLE: f32 = 0.3;

/// Where a device has to be for an area to be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Need {
    pub(super) device: DeviceId,
    /// At the far end of its travel, or where the map puts it.
    pub(super) open: bool,
    /// The area is the top of it. Otherwise it would be in the way.
    pub(super) bears: bool,
}

impl Need {
    /// Whether it is met now.
    pub(super) fn is_met(self, level: &Level) -> bool {
        level.device(self.device).is_some_and(|(_, placing)| {
            let share = if self.open { placing.share } else { 1.0 - placing.share };
            let there =
                placing.state.open == self.open && share >= if self.bears { 1.0 } else { AJAR };
            if placing.state.hidden { !self.bears } else { there }
        })
    }

    /// Whether it will be for one who goes there and waits.
    pub(super) fn will_be_met(self, level: &Level) -> bool {
        level.device(self.device).is_some_and(|(device, placing)| match placing.state {
            state if state.hidden => !self.bears,
            state if device.automatic && !state.locked => {
                self.open || device.kind == DeviceKind::Lift
            }
            state => state.open == self.open,
        })
    }

    pub(super) fn is_of_a_lift(self, level: &Level) -> bool {
        level.device(self.device).is_some_and(|it| it.0.kind == DeviceKind::Lift)
    }
}

/// The floor of a lift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Deck {
    pub(super) device: DeviceId,
    /// Where the map puts it.
    centre: Vec3,
    travel: Vec3,
    half: Vec2,
}

impl Deck {
    pub(super) fn all(level: &Level) -> Vec<Deck> {
        let lifts = level.devices().filter(|it| it.1.kind == DeviceKind::Lift);
        lifts.filter_map(|(id, device, _)| Deck::of(id, device)).collect()
    }

    fn of(id: DeviceId, device: &Device) -> Option<Deck> {
        let outline = |face: &Face| Outline::around(face.corners.iter().map(|it| it.xz()));
        let faces = device.solids.iter().filter(|it| it.collides).flat_map(|it| &it.faces);
        let tops = faces.filter(|it| it.normal.y >= Walker::FLAT_ENOUGH);
        let largest = tops.clone().map(|it| outline(it).size()).reduce(f32::max)?;
        // The lowest of the large ones, since a roof is as large as a floor.
        let large = tops.filter(|it| outline(it).size() > largest / 2.0);
        let floor = large.min_by(|a, b| a.corners[0].y.total_cmp(&b.corners[0].y))?;
        let (min, max) = outline(floor).bounds();
        let centre = min.midpoint(max).extend(floor.corners[0].y).xzy();
        Some(Deck { device: id, centre, travel: device.travel, half: (max - min) / 2.0 })
    }

    pub(super) fn centre_at(&self, open: bool) -> Vec3 {
        self.centre + self.travel * f32::from(open)
    }

    /// Whether it may take a rider away. One that is not automatic is up to the script.
    pub(super) fn runs(&self, level: &Level) -> bool {
        level.device(self.device).is_some_and(|it| !it.1.state.locked && !it.1.state.hidden)
    }

    /// Whether it is on its way with somebody whose feet are here.
    pub(super) fn carries(&self, level: &Level, feet: Vec3) -> bool {
        level.device(self.device).is_some_and(|(device, placing)| {
            let height = feet.y - (self.centre + self.travel * placing.share).y;
            placing.is_moving(device)
                && !placing.state.hidden
                && self.covers(feet)
                && (-Walker::STEP..Walker::HEIGHT).contains(&height)
        })
    }

    /// Whether feet here are in its shaft.
    pub(super) fn covers(&self, feet: Vec3) -> bool {
        (feet - self.centre).xz().abs().cmplt(self.half).all()
    }

    /// A rider keeps away from its edges.
    pub(super) fn gait(&self, feet: Vec3) -> Gait {
        let room = (self.half - EDGE_BERTH).max(Vec2::splat(MIDDLE));
        let is_safe = (feet - self.centre).xz().abs().cmplt(room).all();
        Gait::along(self.centre - feet).slowed(if is_safe { 0.0 } else { 0.5 })
    }
}
