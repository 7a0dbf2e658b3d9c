//! Honest hit reports are taken.

use glam::Vec3;
use redoubt_netcode::{TICK, Verdict};
use redoubt_protocol::{BreakableId, ObjectKind, SeatRole};
use redoubt_world::{Cue, Event};

use crate::lab::{Lab, SECOND, link};
use crate::prediction::{board, garage};

#[track_caller]
fn assert_all_taken(lab: &Lab, at_least: usize) {
    let verdicts = lab.verdicts();
    assert!(
        verdicts.len() >= at_least && verdicts.iter().all(|it| !matches!(it, Verdict::Refused(_))),
        "{verdicts:?}"
    );
}

#[test]
fn a_running_target_is_hit_where_the_shooter_saw_it() {
    let mut lab = Lab::playing("", "", link(300, 0));
    let (shooter, target) = (lab.enter([0.0; 3]), lab.enter([-9.0, 0.0, -20.0]));
    lab.arm(&shooter, "longrifle");
    target.set(|it| it.movement = [1.0, 0.0]);
    lab.run(SECOND);
    let seen = lab.shown(&shooter, &target);
    assert!(lab.truly(&target).position.x - seen.position.x > 1.0);
    lab.look_at(&shooter, seen.centre() + seen.velocity * TICK.as_secs_f32());
    lab.press(&shooter, 2, |it| &mut it.fire);
    lab.run(SECOND);
    assert_eq!((lab.verdicts(), lab.truly(&target).vitals.shield), (vec![Verdict::Dealt], 0));
    for person in [&shooter, &target] {
        assert_eq!(lab.cues(person, |it| matches!(it, Cue::Damage(_)).then_some(())).len(), 1);
        assert_eq!(lab.cues(person, |it| matches!(it, Cue::Attack(_)).then_some(())).len(), 1);
    }
}

#[test]
fn one_throw_pays_for_both_effects_on_everyone_in_reach() {
    let mut lab = Lab::playing("", "", link(100, 0));
    let thrower = lab.enter([0.0; 3]);
    let crowd = [20.0, 30.0, 40.0].map(|x| lab.enter([x, 0.0, 0.0]));
    lab.press(&thrower, 2, |it| &mut it.throw_grenade);
    lab.run(40 * TICK);
    let grenade = lab.scene(&thrower).objects[0].body.position.with_y(0.0);
    for (person, x) in crowd.iter().zip([-2.5, 2.5, 5.5]) {
        lab.world_mut().place(person.id, grenade + Vec3::X * x);
    }
    for person in [&thrower, &crowd[0]] {
        let missiles =
            lab.scene(person).objects.iter().filter(|it| matches!(it.kind, ObjectKind::Missile(_)));
        assert_eq!(missiles.count(), 1);
    }
    lab.run(2 * SECOND);
    assert_eq!(lab.verdicts(), [Verdict::Dealt; 5], "the last gets the shock wave alone");
    for person in [&thrower, &crowd[0]] {
        assert_eq!(lab.cues(person, |it| matches!(it, Cue::Explosion(_)).then_some(())).len(), 1);
    }
}

#[test]
fn a_stuck_grenade_is_believed_wherever_its_victim_takes_it() {
    let pads = "teleporters = [{ from = { at = [0, 0, -9] }, to = { at = [70, 0, 0] } }]";
    let mut lab = Lab::playing(
        "",
        &format!("{pads}\npickups = [{{ at = [0, 0, 0], item = 'plasma' }}]"),
        link(150, 0),
    );
    let (thrower, victim) = (lab.enter([0.0; 3]), lab.enter([0.0, 0.0, -5.0]));
    thrower.set(|it| it.aim.pitch = -0.1);
    lab.press(&thrower, 2, |it| &mut it.switch_grenade);
    lab.press(&thrower, 2, |it| &mut it.throw_grenade);
    lab.run(10 * TICK);
    victim.set(|it| it.movement = [0.0, 1.0]);
    lab.run(3 * SECOND);
    assert_all_taken(&lab, 3);
    assert_eq!(lab.count(|it| matches!(it, Event::Killed(_))), 1);
}

#[test]
fn a_grenade_is_believed_though_it_destroyed_the_crate_that_it_bounced_off() {
    let more =
        "breakables = [{ from = [-2, 0, -6], to = [2, 3, -5], kind = 'scenery', health = 0.05 }]";
    let mut lab = Lab::playing("", more, link(100, 0));
    let thrower = lab.enter([0.0; 3]);
    thrower.set(|it| it.aim.pitch = -0.2);
    lab.press(&thrower, 2, |it| &mut it.throw_grenade);
    lab.run(3 * SECOND);
    assert!(lab.client(&thrower).level().unwrap().is_broken(BreakableId(0)));
    assert_eq!(lab.cues(&thrower, |it| matches!(it, Cue::Broke(_)).then_some(())).len(), 1);
    assert_all_taken(&lab, 2);
}

#[test]
fn a_gunner_hits_from_a_speeding_vehicle() {
    let mut lab = garage(link(200, 2));
    let (driver, gunner) = (board(&mut lab, SeatRole::Driver), board(&mut lab, SeatRole::Gunner));
    let target = lab.enter([6.0, 0.0, 20.0]);
    driver.set(|it| it.movement = [0.0, 1.0]);
    lab.run(2 * SECOND);
    gunner.set(|it| it.buttons.fire = true);
    for _ in 0..40 {
        lab.look_at(&gunner, Vec3::new(6.0, 1.0, 20.0));
        lab.run(TICK);
    }
    lab.run(SECOND / 2);
    assert_all_taken(&lab, 5);
    assert!(lab.world().scene().unit_of(target.id).is_none_or(|it| it.vitals.shield < 50));
}

#[test]
fn a_weapon_picked_up_while_firing_changes_on_the_same_step_on_both_sides() {
    let mut lab = Lab::playing("", "pickups = [{ at = [0, 0, -4], item = 'arc' }]", link(300, 5));
    let (shooter, _) = (lab.enter([0.0; 3]), lab.enter([0.0, 0.0, -16.0]));
    shooter.set(|it| (it.movement, it.buttons.fire, it.aim.pitch) = ([0.0, 1.0], true, -0.03));
    lab.run(2 * SECOND);
    shooter.set(|it| *it = Default::default());
    lab.run(2 * SECOND);
    assert_all_taken(&lab, 10);
    assert_eq!(lab.cues(&shooter, |it| matches!(it, Cue::PickedUp { .. }).then_some(())).len(), 1);
    assert_eq!(
        lab.client(&shooter).pawn(shooter.id).unwrap().arms,
        lab.world().pawn(shooter.id).unwrap().1.arms
    );
}

#[test]
fn a_true_hit_on_one_who_has_just_died_does_no_harm_and_is_not_refused() {
    let mut lab = Lab::playing("", "", link(300, 0));
    let [one, other, victim] =
        [[-5.0, 0.0, 0.0], [5.0, 0.0, 0.0], [0.0, 0.0, -9.0]].map(|it| lab.enter(it));
    [&one, &other].into_iter().for_each(|it| lab.arm(it, "longrifle"));
    [&one, &other].into_iter().for_each(|it| lab.snipe(it, &victim));
    lab.run(SECOND);
    assert_eq!(lab.verdicts(), [Verdict::Dealt, Verdict::TooLate]);
    assert_eq!(lab.count(|it| matches!(it, Event::Damaged { .. })), 1);
}

#[test]
fn stalls_of_the_host_leave_no_lag_and_no_refusals_behind() {
    let mut lab = Lab::playing("", "", link(50, 0));
    let (shooter, _) = (lab.enter([0.0; 3]), lab.enter([0.0, 0.0, -6.0]));
    for stall in [SECOND * 7 / 10, SECOND, SECOND, SECOND * 4, SECOND * 7 / 10] {
        lab.stall_host(stall);
        lab.run(SECOND * 3 / 2);
    }
    let behind = f64::from(lab.world().tick().0) - lab.client(&shooter).showing().unwrap().ticks();
    assert!((1.0..6.0).contains(&behind), "{behind}");
    lab.press(&shooter, 2, |it| &mut it.fire);
    lab.run(8 * TICK);
    assert_eq!(lab.verdicts(), [Verdict::Dealt]);
}
