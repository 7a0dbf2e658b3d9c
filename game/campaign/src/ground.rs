//! Finds floor to stand on about a point: along level paths first, and then on rings.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};
use redoubt_bots::Navigation;
use redoubt_map::{DeviceKind, Pad, VehicleSpot};
use redoubt_world::space::heading;
use redoubt_world::{Level, Probe, Walker};

use crate::crowd::parked_hull;
use crate::stage::Stage;

/// The first batch of places. Each later one is as large as all before it.
const FIRST_BATCH: usize = 16;
/// A walk to a ring is tried in strides of this length.
const STRIDE: f32 = 0.5;
/// What a player on a crate or a step would hop down.
const HOP: f32 = 1.5;
/// From a tower to the ground at its foot.
const DROP: f32 = 12.0;

/// The floor under a point that may be a little sunk in it.
pub(crate) fn floor_under(level: &Level, point: Vec3, depth: f32) -> Option<Vec3> {
    let knee = point + Vec3::Y * Walker::STEP;
    let floor = level.ray(knee, Vec3::NEG_Y, Walker::STEP + depth, Probe::Body)?;
    (floor.normal.y >= Walker::FLAT_ENOUGH).then_some(floor.point)
}

/// The same, if a unit has room there.
pub(crate) fn standing_place(level: &Level, point: Vec3, depth: f32) -> Option<Vec3> {
    floor_under(level, point, depth).filter(|&it| Walker::fits(level, it, false))
}

pub(crate) fn is_open(level: &Level, from: Vec3, to: Vec3) -> bool {
    let (way, reach) = (to - from).normalize_and_length();
    level.ray(from, way, reach, Probe::Body).is_none()
}

/// Whether a unit with its feet here is in a box.
pub(crate) fn is_within((min, max): (Vec3, Vec3), feet: Vec3) -> bool {
    (feet + Vec3::Y * Walker::HEIGHT).cmpge(min).all() && feet.cmple(max).all()
}

pub(crate) fn widened((min, max): (Vec3, Vec3), by: f32) -> (Vec3, Vec3) {
    let margin = Vec3::new(by, 0.0, by);
    (min - margin, max + margin)
}

/// Whether a pad, a lift or a door may do something to one who stands here.
fn is_unquiet(level: &Level, feet: Vec3) -> bool {
    let mut pads = level.zone().teleporters.iter().flat_map(|it| it.pads);
    let mut movers =
        level.devices().filter(|it| matches!(it.1.kind, DeviceKind::Lift | DeviceKind::Door));
    pads.any(|it| it.position.distance(feet) < Pad::RADIUS + Walker::RADIUS)
        || movers.any(|(id, device, placing)| {
            let Some((min, max)) = level.device_bounds(id) else { return false };
            let ends = [-placing.share, 1.0 - placing.share].map(|it| device.travel * it);
            let swept = (min + ends[0].min(ends[1]), max + ends[0].max(ends[1]) + Vec3::Y * 0.1);
            !placing.state.hidden && is_within(widened(swept, Walker::RADIUS), feet)
        })
}

/// Who a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// They stand close, and a short walk from the start.
    Players,
    Actors,
}

impl Kind {
    /// The metres between places, and how far level paths and rings go.
    fn spread(self) -> (f32, f32, f32) {
        match self {
            Kind::Players => (1.1, 20.0, 5.0),
            Kind::Actors => (1.5, 30.0, 18.0),
        }
    }
}

/// It gives each place once, whether or not that was free, and can be kept from tick to tick.
#[derive(Clone)]
pub(crate) struct Search {
    pub(crate) start: Vec3,
    kind: Kind,
    found: Vec<Vec3>,
    tried: usize,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    Start,
    /// So many of them have been seen.
    Paths(usize),
    Ring(u16),
    Spent,
}

impl Search {
    pub(crate) fn new(start: Vec3, kind: Kind) -> Search {
        Search { start, kind, found: Vec::new(), tried: 0, source: Source::Start }
    }

    /// Takes the nearest place that is free and will do.
    pub(crate) fn take(
        &mut self,
        stage: &mut Stage,
        will_do: impl Fn(Vec3) -> bool,
    ) -> Option<Vec3> {
        loop {
            while self.tried == self.found.len() {
                self.widen(stage.world.level(), stage.navigation)?;
            }
            let feet = self.found[self.tried];
            self.tried += 1;
            // A door may have shut since it was found.
            if stage.crowd().is_free(feet)
                && will_do(feet)
                && Walker::fits(stage.world.level(), feet, false)
            {
                stage.crowd().add(feet);
                return Some(feet);
            }
        }
    }

    /// For one who cannot wait. Units give way to each other, so a crush is no lasting harm.
    pub(crate) fn take_or_share(
        &mut self,
        stage: &mut Stage,
        will_do: impl Fn(Vec3) -> bool,
    ) -> Vec3 {
        self.take(stage, &will_do).unwrap_or_else(|| {
            let places: Vec<Vec3> = self.found.iter().copied().filter(|&it| will_do(it)).collect();
            stage.rng.choice(places).unwrap_or(self.start)
        })
    }

    /// None once there is nowhere else to look.
    fn widen(&mut self, level: &Level, navigation: &Navigation) -> Option<()> {
        let ((spacing, reach, ring_reach), start) = (self.kind.spread(), self.start);
        let places: Vec<Vec3>;
        (places, self.source) = match self.source {
            Source::Start => {
                // An actor stands where the map says, even on a lift.
                let place = standing_place(level, start, HOP);
                let is_wanted = |&it: &Vec3| self.kind == Kind::Actors || !is_unquiet(level, it);
                self.found.extend(place.filter(is_wanted));
                (Vec::new(), Source::Paths(0))
            }
            Source::Paths(seen) => {
                let wanted = seen.max(FIRST_BATCH);
                let all = navigation.level_ground(level, start, reach, spacing);
                let batch: Vec<Vec3> = all.skip(seen).take(wanted).collect();
                let is_all = batch.len() < wanted;
                let batch = batch.into_iter().filter(|it| it.distance(start) <= reach);
                let batch = batch.filter_map(|it| standing_place(level, it, Walker::STEP));
                (
                    batch.collect(),
                    if is_all { Source::Ring(1) } else { Source::Paths(seen + wanted) },
                )
            }
            Source::Ring(ring) => {
                let radius = f32::from(ring) * spacing;
                let count = (TAU * radius / spacing) as u16;
                let points = (0..count).map(|it| heading(TAU * f32::from(it) / f32::from(count)));
                let places = points.filter_map(|way| self.on_ring(level, way, radius));
                // What navigation does not know is beyond a wall, or on a roof that nobody gets to.
                let known = places.filter(|&it| {
                    navigation.level_ground(level, it, spacing, spacing).next().is_some()
                });
                let is_last = radius + spacing > ring_reach;
                (known.collect(), if is_last { Source::Spent } else { Source::Ring(ring + 1) })
            }
            Source::Spent => return None,
        };
        self.found.extend(places.into_iter().filter(|&it| !is_unquiet(level, it)));
        Some(())
    }

    fn on_ring(&self, level: &Level, way: Vec3, radius: f32) -> Option<Vec3> {
        if self.kind == Kind::Actors {
            let eye = self.start + Vec3::Y * Walker::eye_height(false);
            let over = Some(eye + way * radius).filter(|&it| is_open(level, eye, it))?;
            return standing_place(level, over, DROP);
        }
        let strides = (radius / STRIDE).ceil();
        (0..strides as u32)
            .try_fold(self.start, |feet, _| {
                let (hip, stride) = (feet + Vec3::Y * Walker::HEIGHT / 2.0, way * radius / strides);
                floor_under(level, feet + stride, HOP).filter(|_| is_open(level, hip, hip + stride))
            })
            .filter(|&it| Walker::fits(level, it, false))
    }
}

pub(crate) fn fits_vehicle(level: &Level, spot: &VehicleSpot) -> bool {
    parked_hull(spot).all(|(centre, radius)| level.has_room(centre, radius * 0.9))
}

/// The nearest free spot to the one wanted.
pub(crate) fn parking(stage: &mut Stage, wanted: VehicleSpot) -> Option<VehicleSpot> {
    const SPACING: f32 = 2.5;
    const REACH: f32 = 20.0;
    let (level, navigation) = (stage.world.level().clone(), stage.navigation);
    let crowd = stage.crowd();
    let places = navigation.level_ground(&level, wanted.position, REACH, SPACING);
    places.map(|position| VehicleSpot { position, ..wanted }).find(|spot| {
        fits_vehicle(&level, spot) && parked_hull(spot).all(|ball| crowd.has_room(ball))
    })
}

/// Whether a point is over what the zone has of the world.
pub(crate) fn is_over_the_zone(level: &Level, point: Vec3) -> bool {
    let (min, max) = level.bounds();
    point.xz().cmpge(min.xz()).all() && point.xz().cmple(max.xz()).all() && point.y >= min.y
}
