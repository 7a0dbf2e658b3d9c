//! The units and objects at one moment. The host has the true one; each client builds its own, and
//! draws it, aims at it and lets its bots read it.

use glam::Vec3;
use parry3d::query::{PointQuery, Ray, RayCast};
use parry3d::shape::{Ball, Capsule};
use redoubt_content::catalog;
use redoubt_protocol::{
    Aim, Appearance, Attacks, ObjectFlags, ObjectId, ObjectKind, PlayerId, Seat, SeatRole, Target,
    UnitFlags, UnitId, VehicleKind, Vitals,
};

use crate::{Body, Walker};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// A dead unit stays for a moment, so that late word about it finds it. It is not drawn or hit.
    pub units: Vec<UnitView>,
    pub objects: Vec<ObjectView>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnitView {
    pub id: UnitId,
    /// Of the feet.
    pub position: Vec3,
    pub velocity: Vec3,
    pub aim: Aim,
    /// A seated unit counts as crouched.
    pub seat: Option<Seat>,
    pub flags: UnitFlags,
    pub attacks: Attacks,
    pub vitals: Vitals,
    pub appearance: Appearance,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ObjectView {
    pub id: ObjectId,
    pub kind: ObjectKind,
    pub flags: ObjectFlags,
    /// A fallen body lies along its own Y, with its centre at the hips. All else faces its own -Z.
    pub body: Body,
    /// A vehicle's, as a share of the whole.
    pub health: Option<f32>,
    /// Who threw a missile. A client knows it only of its own.
    pub thrower: Option<PlayerId>,
}

/// Where a ray meets a unit or a vehicle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Struck {
    pub(crate) target: Target,
    pub(crate) distance: f32,
}

fn enter_ball(ray: &Ray, reach: f32, centre: Vec3, radius: f32) -> Option<f32> {
    Ball::new(radius).cast_local_ray(&Ray::new(ray.origin - centre, ray.dir), reach, true)
}

/// The centre and radius of each ball of a vehicle's hull.
#[netfmt::agreed]
pub fn hull_balls(kind: VehicleKind, body: Body) -> impl Iterator<Item = (Vec3, f32)> {
    let hull = &catalog().vehicle(kind).hull;
    hull.centres.iter().map(move |&it| (body.point(it), hull.radius))
}

/// Where the feet are of a unit in this seat.
#[netfmt::agreed]
pub fn seat_position(kind: VehicleKind, body: &Body, role: SeatRole) -> Vec3 {
    let def = catalog().vehicle(kind);
    body.point(match role {
        SeatRole::Driver => def.driver,
        SeatRole::Gunner => def.gunner,
    })
}

/// What counts as a hit. It is a little larger than the figure that is drawn.
#[netfmt::agreed]
impl UnitView {
    pub const HEAD_RADIUS: f32 = 0.23;
    const TRUNK_RADIUS: f32 = 0.42;

    pub fn eye(&self) -> Vec3 {
        self.position + Vec3::Y * Walker::eye_height(self.flags.crouched)
    }

    pub fn centre(&self) -> Vec3 {
        self.position + Vec3::Y * Walker::height(self.flags.crouched) * 0.55
    }

    /// About the feet.
    fn trunk(&self) -> Capsule {
        let shoulders = Walker::height(self.flags.crouched) - 0.3;
        let [low, high] = [Self::TRUNK_RADIUS, shoulders - Self::TRUNK_RADIUS];
        Capsule::new(Vec3::Y * low, Vec3::Y * high, Self::TRUNK_RADIUS)
    }

    /// How far a point is from its trunk or head.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        let head = (point.distance(self.eye()) - Self::HEAD_RADIUS).max(0.0);
        head.min(self.trunk().distance_to_local_point(point - self.position, true))
    }

    fn ray(&self, ray: &Ray, reach: f32) -> Option<Struck> {
        let near = enter_ball(ray, reach, self.centre(), Walker::HEIGHT)?;
        // From close by, since the capsule's query loses precision with distance.
        let local = Ray::new(ray.point_at(near) - self.position, ray.dir);
        let trunk = self.trunk().cast_local_ray(&local, reach - near, true).map(|it| it + near);
        let head = enter_ball(ray, reach, self.eye(), Self::HEAD_RADIUS);
        let struck =
            |head, distance| Struck { target: Target::Unit { unit: self.id, head }, distance };
        nearest(
            [head.map(|it| struck(true, it)), trunk.map(|it| struck(false, it))]
                .into_iter()
                .flatten(),
        )
    }
}

#[netfmt::agreed]
impl ObjectView {
    /// Only a vehicle has one.
    fn hull(&self) -> impl Iterator<Item = (Vec3, f32)> {
        self.vehicle_kind().into_iter().flat_map(|kind| hull_balls(kind, self.body))
    }

    pub fn vehicle_kind(&self) -> Option<VehicleKind> {
        match self.kind {
            ObjectKind::Vehicle(kind) => Some(kind),
            _ => None,
        }
    }

    /// The point of a vehicle's hull that is nearest to this one.
    pub fn nearest_point(&self, point: Vec3) -> Vec3 {
        let on_balls = self.hull().map(|(at, radius)| at + (point - at).clamp_length_max(radius));
        let nearest = on_balls.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
        nearest.unwrap_or(self.body.position)
    }

    fn ray(&self, ray: &Ray, reach: f32) -> Option<Struck> {
        let distances = self.hull().filter_map(|(at, radius)| enter_ball(ray, reach, at, radius));
        nearest(distances.map(|distance| Struck { target: Target::Vehicle(self.id), distance }))
    }
}

fn nearest(all: impl Iterator<Item = Struck>) -> Option<Struck> {
    all.min_by(|a, b| a.distance.total_cmp(&b.distance))
}

impl Scene {
    pub fn unit(&self, id: UnitId) -> Option<&UnitView> {
        self.units.iter().find(|it| it.id == id)
    }

    pub fn object(&self, id: ObjectId) -> Option<&ObjectView> {
        self.objects.iter().find(|it| it.id == id)
    }

    pub fn living(&self) -> impl Iterator<Item = &UnitView> {
        self.units.iter().filter(|it| it.flags.alive)
    }

    /// A player's living unit.
    pub fn unit_of(&self, player: PlayerId) -> Option<&UnitView> {
        self.living().find(|it| it.appearance.player == Some(player))
    }

    pub fn vehicles(&self) -> impl Iterator<Item = (&ObjectView, VehicleKind)> {
        self.objects.iter().filter_map(|it| Some((it, it.vehicle_kind()?)))
    }

    pub fn rider(&self, seat: Seat) -> Option<&UnitView> {
        self.living().find(|it| it.seat == Some(seat))
    }

    /// The middle of a living unit or of a vehicle.
    pub fn centre_of(&self, target: Target) -> Option<Vec3> {
        match target {
            Target::Unit { unit, .. } => {
                self.unit(unit).filter(|it| it.flags.alive).map(UnitView::centre)
            }
            Target::Vehicle(id) => self.object(id).map(|it| it.body.position),
            Target::Breakable(_) => None,
        }
    }

    /// The first unit or vehicle along a ray, but for the player's own and those riding with them.
    pub(crate) fn ray(&self, from: Vec3, way: Vec3, reach: f32, by: Owner) -> Option<Struck> {
        let ray = Ray::new(from, way);
        let units = self.living().filter(|it| !by.spares(it)).filter_map(|it| it.ray(&ray, reach));
        let vehicles = self.vehicles().filter(|(it, _)| Some(it.id) != by.vehicle);
        nearest(units.chain(vehicles.filter_map(|(it, _)| it.ray(&ray, reach))))
    }
}

/// Whose shot it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner {
    pub player: Option<PlayerId>,
    /// An actor has no player to be known by.
    pub unit: Option<UnitId>,
    /// The vehicle that they ride.
    pub vehicle: Option<ObjectId>,
}

impl Owner {
    pub(crate) fn spares(self, unit: &UnitView) -> bool {
        (self.player.is_some() && unit.appearance.player == self.player)
            || Some(unit.id) == self.unit
            || unit.seat.is_some_and(|seat| Some(seat.vehicle) == self.vehicle)
    }
}
