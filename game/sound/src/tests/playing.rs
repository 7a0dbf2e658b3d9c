//! What units and objects are heard to do.

use redoubt_protocol::{Cause, Damage, DamageFlags, Direction, Seat, SeatRole, Target};

use super::*;

fn with_other(position: Vec3) -> Rig {
    let mut rig = Rig::new();
    rig.scene.units.push(unit(1, position));
    rig.run(FRAME);
    rig
}

fn run_east(rig: &mut Rig) {
    rig.scene.units[1].position.x += 7.0 * FRAME;
}

fn missile(name: &str, position: Vec3) -> Rig {
    let mut rig = Rig::new();
    rig.scene
        .objects
        .push(object(ObjectKind::Missile(catalog().missile_named(name).unwrap()), position));
    rig
}

#[test]
fn steps_come_only_from_one_who_moves_upright() {
    let mut rig = with_other(Vec3::new(-7.0, 0.0, -3.0));
    assert_eq!(rig.run(1.0).peak(), 0.0);
    rig.scene.units[1].flags.crouched = true;
    assert_eq!(rig.run_with(1.0, run_east).peak(), 0.0);
    rig.scene.units[1].flags.crouched = false;
    assert!(rig.run_with(1.0, run_east).peak() > 0.02);
    assert_eq!(rig.clips(2.0, run_east), [Clip::StepStone; 6]);
}

#[test]
fn steps_tell_what_is_underfoot() {
    let mut rig = with_other(Vec3::new(8.0, 0.0, 22.0));
    assert_eq!(rig.clips(1.0, run_east), [Clip::StepWood; 3]);
}

#[test]
fn a_jump_is_heard_at_both_ends_with_no_steps_between() {
    let mut rig = with_other(Vec3::NEG_Z * 3.0);
    rig.scene.units[1].velocity.y = 6.4;
    let heard = rig.clips(0.8, |rig| {
        run_east(rig);
        let unit = &mut rig.scene.units[1];
        unit.velocity.y -= 18.0 * FRAME;
        unit.position.y = (unit.position.y + unit.velocity.y * FRAME).max(0.0);
        unit.flags.airborne = unit.position.y > 0.0;
    });
    assert_eq!(heard, [Clip::Jump, Clip::Land, Clip::StepStone]);
}

#[test]
fn a_reload_is_heard_part_by_part_and_stops_with_a_switch() {
    let mut rig = with_other(Vec3::NEG_Z * 3.0);
    rig.scene.units[1].flags.reloading = true;
    assert_eq!(rig.clips(1.8, |_| {}), [Clip::MagazineOut, Clip::MagazineIn, Clip::Bolt]);
    rig.scene.units[0].flags.reloading = true;
    assert_eq!(rig.clips(0.3, |_| {}), [Clip::MagazineOut]);
    rig.scene.units[0].flags.reloading = false;
    rig.scene.units[0].appearance.weapon_in_hand = catalog().weapon_named("pistol");
    assert_eq!(rig.clips(2.0, |_| {}), [Clip::Draw]);
}

#[test]
fn a_blow_is_heard_once_whoever_strikes() {
    for striker in [0, 1] {
        let mut rig = with_other(Vec3::NEG_Z * 3.0);
        let Cue::Attack(attack) = shot("carbine", striker, EYE, Vec3::X) else { panic!() };
        let mut heard = rig.clips_of(Cue::Attack(Attack { deed: Deed::Struck, ..attack }));
        rig.scene.units[usize::from(striker)].flags.striking = true;
        heard.extend(rig.clips(0.5, |_| {}));
        assert_eq!(heard, [Clip::Swing]);
    }
}

fn shield_hit(victim: u8, attacker: u8) -> Cue {
    Cue::Damage(Damage {
        target: Target::Unit { unit: unit(victim, Vec3::ZERO).id, head: false },
        attacker: Some(PlayerId(attacker)),
        cause: Cause::Shot(catalog().first_weapon()),
        amount: 0.1,
        direction: Direction([1.0, 0.0, 0.0]),
        flags: DamageFlags { hit_shield: true, ..DamageFlags::default() },
    })
}

#[test]
fn the_hit_marker_is_for_harm_that_the_listener_does_to_others() {
    let mut rig = with_other(Vec3::NEG_Z * 3.0);
    let ten_pellets = |rig: &mut Rig| (0..10).for_each(|_| rig.cue(shield_hit(1, 0)));
    assert_eq!(rig.clips(FRAME, ten_pellets), [Clip::HitMarker, Clip::ShieldHit]);
    assert_eq!(rig.clips_of(shield_hit(1, 2)), [Clip::ShieldHit]);
    assert_eq!(rig.clips_of(shield_hit(0, 0)), [Clip::ShieldHit]);
}

#[test]
fn a_hit_on_the_listener_comes_from_the_side_of_the_shooter() {
    assert!(Recording::of(shield_hit(0, 1)).lean() < -6.0);
}

#[test]
fn the_alarm_sounds_until_the_listeners_shield_recharges() {
    let mut rig = with_other(Vec3::NEG_Z * 3.0);
    rig.scene.units[1].vitals.shield = 0;
    assert_eq!(rig.clips(0.1, |_| {}), []);
    rig.scene.units[0].vitals.shield = 0;
    assert_eq!(rig.clips(0.1, |_| {}), [Clip::Alarm; 6]);
    assert_eq!(rig.clips(1.65, |rig| rig.scene.units[0].vitals.shield += 1), [Clip::Recharge; 99]);
    rig.scene.units[0].vitals.shield = 100;
    rig.run(1.5);
    assert!(rig.run(0.1).level() < -90.0);
}

#[test]
fn an_engine_needs_a_driver_and_its_pitch_follows_its_speed() {
    let mut rig = Rig::new();
    let kind = ObjectKind::Vehicle(catalog().vehicle_named("jackal").unwrap());
    rig.scene.objects.push(object(kind, Vec3::new(0.0, 1.0, -6.0)));
    assert_eq!(rig.run(0.3).peak(), 0.0);
    let seat = Some(Seat { vehicle: rig.scene.objects[0].id, role: SeatRole::Driver });
    rig.scene.units.push(UnitView { seat, ..unit(1, Vec3::NEG_Z * 6.0) });
    let idle = rig.run(1.0);
    rig.run_with(1.0, |rig| rig.scene.objects[0].body.velocity.x += 0.35);
    let flat_out = rig.run(1.0);
    assert!(flat_out.middle_hz() > idle.middle_hz() * 2.0);
    assert!(flat_out.level() > idle.level() + 3.0);
    assert!(!rig.notes.iter().any(|it| it.clip == Clip::Crash));
}

#[test]
fn a_rocket_is_heard_to_cross_and_ends_with_its_flight() {
    let mut rig = missile("rocket", Vec3::new(-16.0, 2.0, -3.0));
    let fly = |rig: &mut Rig| rig.scene.objects[0].body.position.x += 32.0 * FRAME;
    assert!(rig.run_with(0.4, fly).lean() < -4.0);
    rig.run_with(0.2, fly);
    assert!(rig.run_with(0.4, fly).lean() > 4.0);
    rig.scene.objects.clear();
    rig.run(1.5);
    assert!(rig.run(0.1).level() < -90.0);
}

#[test]
fn a_grenade_knocks_only_on_a_surface() {
    for (height, expected) in [(0.1, &[Clip::Bounce][..]), (5.0, &[])] {
        let mut rig = missile("frag", Vec3::new(0.0, height, -4.0));
        rig.scene.objects[0].body.velocity.y = -6.0;
        assert_eq!(rig.clips(0.1, |_| {}), []);
        rig.scene.objects[0].body.velocity.y = 2.5;
        assert_eq!(rig.clips(0.1, |_| {}), expected);
    }
}

#[test]
fn the_ambience_is_faint_and_changes_under_a_roof() {
    let mut rig = Rig { ambience: true, ..Rig::new() };
    assert!((-56.0..-42.0).contains(&rig.run(2.0).level()));
    assert!(rig.notes.iter().all(|it| it.clip == Clip::Wind));
    rig.eye.y = -4.0;
    assert!(rig.clips(1.0, |_| {}).contains(&Clip::Hum));
}

#[test]
fn a_crash_is_heard_once_over_however_many_frames_it_is_shown_but_not_in_another_round() {
    for (frames, round, expected) in
        [(1, 0, &[Clip::Crash][..]), (4, 0, &[Clip::Crash]), (1, 1, &[])]
    {
        let mut rig = Rig::new();
        let kind = ObjectKind::Vehicle(catalog().vehicle_named("jackal").unwrap());
        rig.scene.objects.push(object(kind, Vec3::new(0.0, 1.0, -6.0)));
        rig.update();
        rig.round = Some(round);
        for _ in 0..frames {
            rig.scene.objects[0].body.velocity.x += 8.0 / frames as f32;
            rig.update();
        }
        assert_eq!(rig.clips(0.1, |_| {}), expected, "{frames} frames");
    }
}
