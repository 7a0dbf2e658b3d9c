//! Lifts and doors that players have to be able to count on.

use glam::Vec3;
use redoubt_protocol::DeviceId;

use crate::yard::{SECOND, Yard, assert_near};

const LIFT: &str = "devices = [{ name = 'lift', kind = 'lift', travel = [0, 12, 0], seconds = 5, \
    automatic = true, solids = [{ from = [-5, -0.4, -4], to = [5, 0.1, 4] }] }]";

/// The lift has been left at the top.
fn shaft() -> Yard {
    let mut yard = Yard::new("", LIFT);
    yard.world.put_device(DeviceId(0), true);
    yard
}

#[test]
fn a_lift_that_was_left_at_the_top_comes_down_for_a_player() {
    let mut yard = shaft();
    let share = |yard: &Yard| yard.world.level().device(DeviceId(0)).unwrap().1.share;
    yard.run(10 * SECOND);
    assert_eq!(share(&yard), 1.0);
    yard.add([0.0, 0.0, 8.0]);
    yard.run(6 * SECOND);
    assert_eq!(share(&yard), 0.0);
}

#[test]
fn one_who_waits_under_a_lift_ends_up_on_it_unharmed() {
    for crouch in [false, true] {
        let mut yard = shaft();
        let player = yard.add([1.0, 0.0, 1.0]);
        yard.input(player).buttons.crouch = crouch;
        let mut highest = 0.0_f32;
        for _ in 0..20 * SECOND {
            yard.run(1);
            highest = highest.max(yard.unit(player).position.y);
        }
        assert_near(highest, 12.1, 0.05);
        assert!(yard.damage().is_empty());
    }
}

#[test]
fn a_door_that_comes_down_on_a_player_puts_them_aside() {
    let door = "devices = [{ name = 'door', kind = 'door', travel = [0, 4, 0], seconds = 2, \
        solids = [{ from = [-4, 0, -1], to = [4, 4, 1] }] }]";
    let mut yard = Yard::new("", door);
    yard.world.put_device(DeviceId(0), true);
    let player = yard.add([0.0, 0.0, 0.1]);
    yard.world.move_device(DeviceId(0), false);
    yard.run(5 * SECOND);
    assert_near(yard.unit(player).position.distance(Vec3::Z * 1.4), 0.0, 0.1);
}
