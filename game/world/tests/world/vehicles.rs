use std::f32::consts::PI;

use glam::{Quat, Vec3};
use redoubt_content::catalog;
use redoubt_protocol::{Cause, Grant, Input, ObjectKind, PlayerId, Seat, SeatRole};
use redoubt_world::{Body, Deed, ObjectView, Obstacles, Ride, Stance, Surroundings};

use crate::yard::{SECOND, Yard, assert_near, weapon};

fn yard(solids: &str, kind: &str) -> Yard {
    let mut yard =
        Yard::new(solids, &format!("vehicles = [{{ at = [0, 0, 80], kind = '{kind}' }}]"));
    yard.run(SECOND);
    yard
}

fn vehicles(yard: &Yard) -> Vec<ObjectView> {
    yard.objects(|it| matches!(it, ObjectKind::Vehicle(_)))
}

fn board(yard: &mut Yard, role: SeatRole) -> PlayerId {
    let player = yard.add([-2.3, 0.0, if role == SeatRole::Driver { 78.5 } else { 81.5 }]);
    yard.press(player, 1, |it| &mut it.interact);
    assert_eq!(yard.unit(player).seat.map(|it| it.role), Some(role));
    player
}

#[test]
fn a_vehicle_reaches_its_top_speed_brakes_reverses_and_comes_to_rest() {
    for (_, def) in catalog().vehicles() {
        let mut yard = yard("", &def.name);
        assert!(vehicles(&yard)[0].body.is_at_rest());
        let driver = board(&mut yard, SeatRole::Driver);
        yard.walk(driver, 4 * SECOND);
        assert_near(-vehicles(&yard)[0].body.velocity.z, def.top_speed, 0.5);
        assert!(yard.unit(driver).position.distance(vehicles(&yard)[0].body.position) < 2.0);
        yard.input(driver).movement = [0.0, -1.0];
        yard.run(4 * SECOND);
        assert_near(vehicles(&yard)[0].body.velocity.z, def.top_speed / 2.0, 0.5);
        yard.input(driver).movement = [0.0, 0.0];
        yard.run(5 * SECOND);
        assert!(vehicles(&yard)[0].body.is_at_rest());
    }
}

#[test]
fn a_vehicle_turns_the_way_it_is_steered_and_stays_on_its_wheels() {
    for (_, def) in catalog().vehicles() {
        let mut yard = yard("", &def.name);
        let driver = board(&mut yard, SeatRole::Driver);
        yard.walk(driver, 4 * SECOND);
        yard.input(driver).movement = [1.0, 1.0];
        for tick in 0..10 * SECOND {
            yard.run(1);
            let body = vehicles(&yard)[0].body;
            let ahead = body.rotation * Vec3::NEG_Z;
            assert!(
                (body.rotation * Vec3::Y).y > 0.9 && ahead.dot(body.velocity.normalize()) > 0.8,
                "{body:?}"
            );
            assert!(tick != SECOND || ahead.x > 0.4, "{}: {ahead}", def.name);
        }
    }
}

#[test]
fn a_vehicle_climbs_a_ramp_parks_on_it_and_is_stopped_by_a_wall() {
    let solids = "{ from = [-9, 0, 30], to = [9, 16, 70], shape = 'ramp', rises = 'north' }, { from = [-9, 0, 29.8], to = [9, 30, 30] }";
    let mut yard = yard(solids, "jackal");
    let driver = board(&mut yard, SeatRole::Driver);
    yard.walk(driver, 2 * SECOND);
    yard.run(5 * SECOND);
    let parked = vehicles(&yard)[0].body;
    assert!(parked.is_at_rest() && parked.position.y > 4.0, "{parked:?}");
    yard.walk(driver, 6 * SECOND);
    assert_near(vehicles(&yard)[0].body.position.z, 32.0, 0.6);
}

#[test]
fn a_vehicle_on_its_roof_or_side_or_nose_gets_back_on_its_wheels() {
    for (kind, def) in catalog().vehicles() {
        let mut yard = yard("", &def.name);
        let driver = board(&mut yard, SeatRole::Driver);
        let seat = yard.unit(driver).seat.unwrap();
        let around = Surroundings {
            level: yard.world.level(),
            obstacles: &Obstacles::default(),
            unit: None,
        };
        for turn in [
            Vec3::Z * PI,
            Vec3::Z * 1.6,
            Vec3::Z * -1.6,
            Vec3::Z * -2.3,
            Vec3::X * 1.6,
            Vec3::X * -2.5,
        ] {
            let body =
                Body { rotation: Quat::from_scaled_axis(turn), ..Body::at(Vec3::Y * 2.0, 0.0) };
            let mut stance = Stance::Seated(Ride { seat, kind, body });
            (0..8 * SECOND).for_each(|_| _ = stance.travel(&Input::default(), around));
            let body = stance.ride().unwrap().body;
            assert!(
                (body.rotation * Vec3::Y).y > 0.99 && body.is_at_rest(),
                "{} {turn}: {body:?}",
                def.name
            );
        }
    }
}

#[test]
fn the_gunner_fires_the_vehicles_gun_and_the_driver_nothing() {
    let mut yard = yard("", "jackal");
    let (driver, gunner) = (board(&mut yard, SeatRole::Driver), board(&mut yard, SeatRole::Gunner));
    let target = yard.add([0.0, 0.0, 60.0]);
    yard.look_at(gunner, yard.unit(target).centre());
    yard.input(driver).buttons.fire = true;
    yard.press(gunner, 2 * SECOND, |it| &mut it.fire);
    assert_eq!(yard.deeds(), [Deed::Fired(weapon("chaingun")); 20]);
    assert!(
        matches!(yard.blows()[..], [blow] if (blow.killer, blow.victim_player) == (Some(gunner), Some(target)))
    );
}

#[test]
fn a_full_vehicle_takes_nobody_and_one_who_leaves_stands_beside_it_with_their_own_weapon() {
    let mut yard = yard("", "jackal");
    let (driver, _) = (board(&mut yard, SeatRole::Driver), board(&mut yard, SeatRole::Gunner));
    let third = yard.add([2.3, 0.0, 80.0]);
    yard.press(third, 1, |it| &mut it.interact);
    assert_eq!(yard.unit(third).seat, None);
    yard.press(driver, SECOND, |it| &mut it.interact);
    let out = yard.unit(driver);
    assert_eq!((out.seat, out.appearance.weapon_in_hand), (None, Some(weapon("carbine"))));
    assert!(!out.flags.airborne && out.position.x < -1.2);
}

#[test]
fn two_who_reach_for_one_seat_do_not_both_get_it() {
    let mut yard = yard("", "jackal");
    let both = [-2.3, 2.3].map(|x| yard.add([x, 0.0, 78.5]));
    both.iter().for_each(|&it| yard.input(it).buttons.interact = true);
    yard.run(5);
    assert_eq!(both.iter().filter(|&&it| yard.unit(it).seat.is_some()).count(), 1);
}

#[test]
fn a_fast_vehicle_runs_a_unit_over_and_a_parked_one_is_in_its_way() {
    let mut yard = yard("", "jackal");
    let walker = yard.add([0.0, 0.0, 86.0]);
    yard.walk(walker, SECOND);
    assert!(yard.unit(walker).position.z > 82.0);
    yard.world.place(walker, Vec3::new(0.0, 0.0, 40.0));
    let driver = board(&mut yard, SeatRole::Driver);
    yard.walk(driver, 4 * SECOND);
    assert!(
        matches!(yard.blows()[..], [blow] if (blow.killer, blow.cause) == (Some(driver), Cause::Collision))
    );
}

#[test]
fn a_vehicle_knocks_another_out_of_its_way() {
    let mut yard = Yard::new(
        "",
        "vehicles = [{ at = [0, 0, 80], kind = 'bulwark' }, { at = [0, 0, 60], kind = 'jackal' }]",
    );
    let driver = board(&mut yard, SeatRole::Driver);
    yard.walk(driver, 4 * SECOND);
    let [heavy, light] = [0, 1].map(|it| vehicles(&yard)[it].body.position);
    assert!(light.z < 55.0 && heavy.distance(light) > 2.0, "{heavy} {light}");
}

#[test]
fn a_wrecked_vehicle_kills_its_riders_takes_no_more_and_is_replaced() {
    let mut yard = yard("", "jackal");
    let (rider, shooter) = (board(&mut yard, SeatRole::Driver), yard.add([0.0, 0.0, 60.0]));
    let first = vehicles(&yard)[0].id;
    yard.arm(shooter, "launcher");
    while !vehicles(&yard)[0].flags.wrecked {
        yard.look_at(shooter, vehicles(&yard)[0].body.position);
        yard.press(shooter, 40, |it| &mut it.fire);
        assert!(yard.world.tick().0 < 20 * SECOND);
    }
    assert_eq!(
        (yard.blows()[0].victim_player, yard.blows()[0].killer),
        (Some(rider), Some(shooter))
    );
    yard.world.place(shooter, vehicles(&yard)[0].body.position.with_y(0.0) + Vec3::X * 2.3);
    yard.press(shooter, 5, |it| &mut it.interact);
    assert_eq!(yard.unit(shooter).seat, None);
    yard.run(25 * SECOND);
    assert!(matches!(vehicles(&yard)[..], [it] if it.id != first && it.health == Some(1.0)));
}

#[test]
fn a_seat_cannot_be_kept_and_taken_from_afar() {
    let mut yard = yard("", "jackal");
    let player = yard.add([0.0; 3]);
    let vehicle = vehicles(&yard)[0];
    let seat = Seat { vehicle: vehicle.id, role: SeatRole::Driver };
    yard.world.offer(player, Grant::Board { seat, kind: vehicle.vehicle_kind().unwrap() });
    yard.run(5);
    assert_eq!((yard.unit(player).seat, yard.unit(player).position), (None, Vec3::ZERO));
    assert!(yard.world.trusts_hands(player));
}

#[test]
fn a_vehicle_is_not_boarded_through_a_wall() {
    let mut yard = yard("{ from = [-1.8, 0, 70], to = [-1.7, 4, 90] }", "jackal");
    let player = yard.add([-2.3, 0.0, 78.5]);
    yard.press(player, 1, |it| &mut it.interact);
    assert_eq!(yard.unit(player).seat, None);
}
