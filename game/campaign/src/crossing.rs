//! Takes the team from one zone's world into the next one's.

use glam::Vec3;
use redoubt_map::VehicleSpot;
use redoubt_protocol::{ObjectId, PlayerId, Seat};
use redoubt_world::space::aim_along;
use redoubt_world::{Level, World};

use crate::ground::{fits_vehicle, standing_place};
use crate::spawning::Arrival;
use crate::stage::{Living, nearest};

/// One who crosses in mid-air comes down on a floor within this.
const LONGEST_DROP: f32 = 10.0;

/// Where a zone has the team start, which is its spawn nearest to `from`, or else its first.
pub(crate) fn start_of(level: &Level, from: Option<Vec3>) -> Arrival {
    let zone = level.zone();
    let spawns = zone.spawns.iter().map(|it| (it.yaw, it.position));
    let marks = zone.marks.iter().map(|it| (it.yaw, it.position));
    let marks = marks.filter(|_| zone.spawns.is_empty());
    let mut floors = spawns
        .chain(marks)
        .filter_map(|(yaw, at)| Some((yaw, standing_place(level, at, LONGEST_DROP)?)));
    let start = match from {
        Some(from) => nearest(from, floors),
        None => floors.next(),
    };
    let (yaw, at) = start.unwrap_or((0.0, from.unwrap_or_default()));
    Arrival { at, yaw, ..Arrival::default() }
}

/// Also returns the crosser's vehicle, as it was in `last` and as it is in `world`.
pub(crate) fn cross(
    (last, world): (&World, &mut World),
    crosser: &Living,
    before: &Arrival,
) -> (Arrival, Option<(ObjectId, ObjectId)>) {
    let ride = crosser.stance.ride();
    let from = ride.map_or(crosser.feet, |it| it.body.position);
    let yaw = ride.map_or(crosser.yaw, |it| aim_along(it.body.rotation * Vec3::NEG_Z).yaw);
    let mut arrival = match standing_place(world.level(), from, LONGEST_DROP) {
        Some(at) => Arrival { at, yaw, ..Arrival::default() },
        None => start_of(world.level(), Some(from)),
    };
    let players = last.scene().living().filter_map(|it| Some((it.appearance.player?, it.seat)));
    let players: Vec<(PlayerId, Option<Seat>)> = players.collect();
    (arrival.first, arrival.kits) = (Some(crosser.player), before.kits.clone());
    arrival.kits.extend(players.iter().filter_map(|it| Some((it.0, last.kit(it.0)?))));

    let crossed = ride.and_then(|ride| {
        let spot = VehicleSpot { position: arrival.at, yaw: arrival.yaw, kind: ride.kind };
        let spot = Some(spot).filter(|it| fits_vehicle(world.level(), it))?;
        Some((ride.seat.vehicle, world.add_vehicle_from((last, ride.seat.vehicle), &spot)?))
    });
    let seats = players.into_iter().filter_map(|(player, seat)| {
        let (seat, (_, vehicle)) = seat.zip(crossed).filter(|(seat, it)| seat.vehicle == it.0)?;
        Some((player, Seat { vehicle, ..seat }))
    });
    arrival.seats = seats.collect();
    (arrival, crossed)
}
