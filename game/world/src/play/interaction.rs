//! What the interact button would do, for the host that does it and the prompt that offers it.

use glam::Vec3;
use redoubt_map::DeviceKind;
use redoubt_protocol::{
    DeviceId, DeviceState, Item, ObjectId, ObjectKind, Seat, SeatRole, Team, VehicleKind,
    WeaponKind,
};

use crate::{Level, Pawn, Probe, Scene, seat_position};

/// From the feet to a weapon on the ground.
const WEAPON_REACH: f32 = 2.0;
/// From the eye to a vehicle's hull.
const SEAT_REACH: f32 = 2.4;
/// From the eye to a switch.
const SWITCH_REACH: f32 = 2.2;
/// What touches a surface is not behind it.
const GRAZE: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interaction {
    Alight,
    Board(Seat, VehicleKind),
    /// Give the weapon in hand for this one.
    Swap(ObjectId, WeaponKind),
    Use(DeviceId),
}

impl Interaction {
    pub fn find(
        pawn: &Pawn,
        team: Option<Team>,
        level: &Level,
        scene: &Scene,
    ) -> Option<Interaction> {
        if pawn.stance.ride().is_some() {
            return Some(Interaction::Alight);
        }
        let (feet, eye) = (pawn.stance.feet(), pawn.stance.eye());
        // A switch comes first, or a weapon that fell beside it would stand in for it.
        let switch = level.devices().find(|&(id, device, placing)| {
            let DeviceState { open, locked, hidden, .. } = placing.state;
            let is_at_hand = |(min, max)| {
                let nearest = eye.clamp(min, max);
                nearest.distance(eye) < SWITCH_REACH && level.is_clear(eye, nearest, GRAZE)
            };
            device.kind == DeviceKind::Switch
                && !(open || locked || hidden)
                && level.device_bounds(id).is_some_and(is_at_hand)
        });
        if let Some((id, ..)) = switch {
            return Some(Interaction::Use(id));
        }
        let is_open = |to: Vec3| {
            let (way, reach) = (to - eye).normalize_and_length();
            level.ray(eye, way, reach - GRAZE, Probe::Body).is_none()
        };
        let weapons = scene.objects.iter().filter_map(|object| {
            let ObjectKind::Item(Item::Weapon(kind)) = object.kind else { return None };
            let distance = object.body.position.distance(feet);
            (distance < WEAPON_REACH
                && pawn.arms.carried(kind).is_none()
                && is_open(object.body.position + Vec3::Y * GRAZE))
            .then_some((Interaction::Swap(object.id, kind), distance))
        });
        let vehicles = scene.vehicles().filter(|(it, _)| {
            let nearest = it.nearest_point(eye);
            !it.flags.wrecked && nearest.distance(eye) < SEAT_REACH && is_open(nearest)
        });
        let seats = vehicles.flat_map(|(vehicle, kind)| {
            let seats =
                [SeatRole::Driver, SeatRole::Gunner].map(|role| Seat { vehicle: vehicle.id, role });
            let enemy_aboard =
                seats.iter().filter_map(|&it| scene.rider(it)).any(|it| it.appearance.team != team);
            seats.into_iter().filter(move |&it| !enemy_aboard && scene.rider(it).is_none()).map(
                move |seat| {
                    let distance = seat_position(kind, &vehicle.body, seat.role).distance(feet);
                    (Interaction::Board(seat, kind), distance)
                },
            )
        });
        weapons.chain(seats).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }
}
