//! Actors in vehicles.

use glam::Vec3;
use redoubt_bots::Orders;
use redoubt_content::catalog;
use redoubt_map::{DeviceKind, Mark, VehicleSpot};
use redoubt_protocol::{ObjectId, Seat, SeatRole, UnitId};

use crate::arena::{Arena, yard};
use crate::stage::{device, guard, level};

const START: Vec3 = Vec3::new(-30.0, 0.0, 50.0);
const END: Vec3 = Vec3::new(-30.0, 0.0, -45.0);

/// A wall lies between the start and the end, with a gate off to one side.
fn depot(seed: u64) -> Arena {
    let wall = "{ from = [-70, 0, -1], to = [0, 6, 1] }, { from = [8, 0, -1], to = [70, 6, 1] }";
    let map = level(&yard(70, wall, ""), |zone| {
        zone.marks.push(Mark { name: "start".into(), position: START, yaw: 0.0 });
        zone.devices.push(device(
            DeviceKind::Door,
            [0.0, 0.0, -0.3],
            [8.0, 5.0, 0.3],
            [0.0, 5.0, 0.0],
        ));
    });
    Arena::coop(map, seed)
}

fn park(arena: &mut Arena, name: &str, position: Vec3) -> ObjectId {
    let kind = catalog().vehicles().find(|it| it.1.name == name).unwrap().0;
    arena.world.add_vehicle(&VehicleSpot { position, yaw: 0.0, kind }).unwrap()
}

/// The driver and the gunner.
fn crew(arena: &mut Arena, vehicle: &str, actor: &str, orders: Orders) -> [UnitId; 2] {
    let vehicle = park(arena, vehicle, START);
    let crew = [SeatRole::Driver, SeatRole::Gunner].map(|role| {
        let unit = arena.bring(actor, START.into(), orders);
        assert!(arena.world.seat_actor(unit, Some(Seat { vehicle, role })));
        unit
    });
    arena.tick();
    crew
}

fn has_stopped_by(arena: &Arena, driver: UnitId, place: Vec3, reach: f32) -> bool {
    arena.at(driver).with_y(0.0).distance(place) < reach
        && arena.view(driver).velocity.length() < 0.3
}

#[test]
fn a_crew_drives_through_a_gate_to_where_it_is_sent_and_back() {
    for vehicle in ["jackal", "bulwark"] {
        let mut arena = depot(1);
        let [driver, _] = crew(&mut arena, vehicle, "trooper", Orders::Idle);
        arena.run(3);
        assert!(has_stopped_by(&arena, driver, START, 2.0));
        for (orders, place) in [(Orders::Advance(END), END), (guard(START.into(), 5.0), START)] {
            arena.part(driver).orders = orders;
            let ticks = arena.until(45, |it| has_stopped_by(it, driver, place, 6.0));
            assert!(ticks.is_some(), "{vehicle}: {}", arena.at(driver));
            assert_eq!(arena.until(5, |it| !has_stopped_by(it, driver, place, 6.0)), None);
        }
    }
}

#[test]
fn a_driver_goes_round_a_vehicle_that_stands_in_the_road() {
    let mut arena = depot(1);
    let (end, middle) = (START.with_z(8.0), START.with_z(30.0));
    let other = park(&mut arena, "bulwark", middle);
    let [driver, _] = crew(&mut arena, "jackal", "trooper", Orders::Walk(end));
    assert!(arena.until(12, |it| has_stopped_by(it, driver, end, 6.0)).is_some());
    assert!(
        arena.world.scene().object(other).unwrap().body.position.with_y(0.0).distance(middle) < 0.2
    );
}

#[test]
fn an_allied_crew_follows_a_player_and_guns_enemies_down() {
    let mut arena = depot(1);
    let player = arena.decoy([40.0, 0.0, 40.0]);
    let leader = arena.world.pawn(player).unwrap().0;
    let [driver, _] = crew(&mut arena, "jackal", "trooper", Orders::Follow(leader));
    let enemy = arena.bring("sentry", [50.0, 0.0, 30.0], Orders::Idle);
    assert!(
        arena
            .until(30, |it| it.is_dead(enemy) && has_stopped_by(it, driver, it.feet(player), 15.0))
            .is_some()
    );
}

#[test]
fn an_enemy_crew_hunts_a_player_down() {
    for vehicle in ["jackal", "bulwark"] {
        let mut arena = depot(2);
        let player = arena.hero(END.into());
        // Three more who never come in, so that enemies do their full harm.
        (0..3).for_each(|_| _ = arena.join(None));
        crew(&mut arena, vehicle, "sentry", Orders::Hunt);
        assert!(arena.until(90, |it| it.world.pawn(player).is_none()).is_some(), "{vehicle}");
    }
}
