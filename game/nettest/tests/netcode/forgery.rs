//! Each test takes a true hit report, changes it on its way, and sees the host refuse it.

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_netcode::{HostEvent, Refusal, Verdict};
use redoubt_protocol::{
    Buttons, Cause, Cell, ConnectionId, Effect, GrenadeKind, HitReport, Packet, PlayerId, Position,
    Step, Target, Tick, ToHost,
};
use redoubt_world::Event;

use crate::lab::{Lab, Person, SECOND, link, meddle_up};

struct Forger {
    lab: Lab,
    /// What the shooter's machine reported. None of it has reached the host.
    honest: Vec<HitReport>,
    /// In line behind the target: 30 m farther, and then behind a wall.
    behind: [Person; 2],
}

impl Forger {
    /// The shooter stands at the origin, with the target to the north.
    fn after(
        weapon: &str,
        distance: f32,
        pitch: f32,
        button: fn(&mut Buttons) -> &mut bool,
    ) -> Forger {
        let mut lab = Lab::playing("{ from = [-9, 0, -61], to = [9, 5, -60] }", "", link(100, 0));
        let shooter = lab.enter([0.0; 3]);
        let [_, far, hidden] =
            [distance, distance + 30.0, 62.0].map(|it| lab.enter([0.0, 0.0, -it]));
        lab.arm(&shooter, weapon);
        let honest = crate::lab::Seen::default();
        let kept = honest.clone();
        meddle_up(&mut lab, move |message, _| {
            let ToHost::Hits(reports) = message else { return true };
            kept.borrow_mut().append(reports);
            false
        });
        shooter.set(|it| it.aim.pitch = pitch);
        lab.press(&shooter, 2, button);
        lab.wait_for(|_| !honest.borrow().is_empty());
        lab.run(SECOND / 5);
        Forger { lab, honest: honest.take(), behind: [far, hidden] }
    }

    fn shot(weapon: &str) -> Forger {
        Forger::after(weapon, 8.0, -0.01, |it| &mut it.fire)
    }

    fn grenade() -> Forger {
        Forger::after("pistol", 11.0, -0.45, |it| &mut it.throw_grenade)
    }

    fn send(&mut self, reports: Vec<HitReport>) -> Vec<Verdict> {
        let (now, count) = (self.lab.now(), reports.len());
        self.lab.host_events.clear();
        self.lab.host.received(ConnectionId(1), Packet::Stream(ToHost::Hits(reports)), now);
        let judged = |events: &[HostEvent]| {
            events.iter().filter(|it| matches!(it, HostEvent::Judged { .. })).count()
        };
        self.lab.wait_for(|it| judged(&it.host_events) == count);
        self.lab.verdicts()
    }

    #[track_caller]
    fn refuses(mut self, why: Refusal, forge: impl FnOnce(&mut HitReport, &Forger)) {
        let mut report = self.honest[0];
        forge(&mut report, &self);
        assert_eq!(self.send(vec![report]), [Verdict::Refused(why)]);
        assert_eq!(self.lab.count(|it| matches!(it, Event::Damaged { .. })), 0);
    }

    /// Points the report at one of those behind the target, along the same line.
    fn aim_behind(&self, report: &mut HitReport, which: usize) {
        let unit = self.lab.truly(&self.behind[which]);
        let (eye, point) = (Vec3::from(report.eye.point()), Vec3::from(report.point.0));
        report.target = Target::Unit { unit: unit.id, head: false };
        report.point = Position((eye + (point - eye) * (unit.position.z / point.z)).into());
    }
}

#[test]
fn the_unforged_reports_are_taken() {
    let melee = Forger::after("pistol", 1.5, 0.0, |it| &mut it.melee);
    for mut forger in [
        Forger::shot("pistol"),
        Forger::shot("scattergun"),
        Forger::shot("launcher"),
        Forger::grenade(),
        melee,
    ] {
        let verdicts = forger.send(forger.honest.clone());
        assert!(
            verdicts[0] == Verdict::Dealt
                && verdicts.iter().all(|it| !matches!(it, Verdict::Refused(_)))
        );
    }
}

#[test]
fn the_wrong_weapon() {
    let rifle = catalog().weapon_named("longrifle").unwrap();
    let blast = Cause::Missile(catalog().grenade(GrenadeKind::Plasma), Effect::Blast);
    for cause in
        [Cause::Shot(rifle), Cause::Melee, blast, Cause::Collision, Cause::Wreck, Cause::Fall]
    {
        Forger::shot("pistol").refuses(Refusal::WrongWeapon, |report, _| report.cause = cause);
    }
    Forger::grenade().refuses(Refusal::WrongWeapon, |report, _| report.cause = blast);
    let launcher = Cause::Shot(catalog().weapon_named("launcher").unwrap());
    Forger::shot("launcher").refuses(Refusal::WrongWeapon, |it, _| {
        (it.cause, it.centre, it.flight) = (launcher, None, 0)
    });
}

#[test]
fn too_far() {
    Forger::shot("arc").refuses(Refusal::TooFar, |report, forger| forger.aim_behind(report, 0));
    Forger::after("pistol", 1.5, 0.0, |it| &mut it.melee)
        .refuses(Refusal::TooFar, |report, forger| forger.aim_behind(report, 0));
    Forger::grenade().refuses(Refusal::TooFar, |report, forger| forger.aim_behind(report, 0));
}

#[test]
fn too_fast() {
    for (weapon, paid_for) in [("pistol", 1), ("scattergun", 10)] {
        let mut forger = Forger::shot(weapon);
        let verdicts = forger.send(vec![forger.honest[0]; 12]);
        assert_eq!(verdicts[paid_for..], vec![Verdict::Refused(Refusal::TooMany); 12 - paid_for]);
    }
    Forger::shot("pistol")
        .refuses(Refusal::NoSuchAttack, |report, _| report.step = report.step + 1);
    Forger::shot("pistol")
        .refuses(Refusal::NoSuchAttack, |report, _| report.step = report.step + 100_000);
}

#[test]
fn a_grenade_that_the_host_never_saw_thrown() {
    Forger::grenade()
        .refuses(Refusal::NoSuchAttack, |report, _| report.step = Step(report.step.0 - 5));
}

#[test]
fn a_second_explosion_of_one_throw_or_one_effect_twice() {
    let mut forger = Forger::grenade();
    let [wave, blast] = forger.honest[..] else { panic!("{:?}", forger.honest) };
    let elsewhere = HitReport { centre: Some(blast.point), ..blast };
    let too_many = Verdict::Refused(Refusal::TooMany);
    let mut later = blast;
    later.seen.tick = later.seen.tick + 2;
    assert_eq!(
        forger.send(vec![wave, wave, elsewhere, later, blast]),
        [Verdict::Dealt, too_many, too_many, too_many, Verdict::Dealt]
    );
}

#[test]
fn a_missile_where_or_when_it_cannot_have_gone_off() {
    let onto_the_far_one = |report: &mut HitReport, forger: &Forger| {
        forger.aim_behind(report, 0);
        report.centre = Some(report.point);
    };
    Forger::grenade().refuses(Refusal::OffPath, onto_the_far_one);
    Forger::shot("launcher").refuses(Refusal::OffPath, onto_the_far_one);
    Forger::grenade().refuses(Refusal::OffPath, |report, _| report.flight -= 1);
}

#[test]
fn a_missile_is_not_flown_again_for_ever() {
    for (misfits, is_dealt) in [(3, true), (4, false)] {
        let mut forger = Forger::grenade();
        let mut wrong = forger.honest[0];
        forger.aim_behind(&mut wrong, 0);
        wrong.centre = Some(wrong.point);
        let verdicts = forger.send([vec![wrong; misfits], vec![forger.honest[0]]].concat());
        assert_eq!(verdicts[misfits] == Verdict::Dealt, is_dealt, "{verdicts:?}");
    }
}

#[test]
fn not_a_number() {
    for bad in [f32::NAN, f32::INFINITY] {
        Forger::shot("pistol").refuses(Refusal::NotANumber, |report, _| report.point.0[1] = bad);
        Forger::shot("pistol").refuses(Refusal::NotANumber, |report, _| report.seen.fraction = bad);
        Forger::grenade()
            .refuses(Refusal::NotANumber, |report, _| report.centre = Some(Position([bad; 3])));
    }
}

#[test]
fn a_target_that_was_elsewhere_or_behind_a_wall_or_off_the_aim() {
    Forger::shot("pistol").refuses(Refusal::NotThere, |report, forger| {
        report.target = Target::Unit { unit: forger.lab.truly(&forger.behind[0]).id, head: false };
    });
    Forger::shot("longrifle")
        .refuses(Refusal::Blocked, |report, forger| forger.aim_behind(report, 1));
    Forger::shot("longrifle").refuses(Refusal::OffAim, |report, _| report.point.0[0] += 0.3);
}

#[test]
fn a_shot_from_elsewhere_or_at_another_time_or_by_someone_else() {
    Forger::shot("pistol").refuses(Refusal::NotFromThere, |report, _| {
        report.eye = Cell::at((Vec3::from(report.eye.point()) - Vec3::Z).into());
    });
    Forger::shot("pistol")
        .refuses(Refusal::Stale, |report, _| report.seen.tick = Tick(report.seen.tick.0 - 30));
    Forger::shot("pistol")
        .refuses(Refusal::Stale, |report, _| report.seen.tick = report.seen.tick + 30);
    Forger::shot("pistol").refuses(Refusal::NotItsPlayer, |report, _| report.shooter = PlayerId(1));
}

#[test]
fn a_hit_on_the_legs_does_not_count_as_one_on_the_head() {
    let mut forger = Forger::after("longrifle", 8.0, -0.13, |it| &mut it.fire);
    let Target::Unit { unit, head: false } = forger.honest[0].target else {
        panic!("{:?}", forger.honest)
    };
    let report = HitReport { target: Target::Unit { unit, head: true }, ..forger.honest[0] };
    assert_eq!(forger.send(vec![report]), [Verdict::Dealt]);
    assert_eq!(forger.lab.count(|it| matches!(it, Event::Killed(_))), 0);
}

#[test]
fn an_explosion_that_is_kept_for_later() {
    let mut forger = Forger::grenade();
    forger.lab.run(2 * SECOND);
    forger.refuses(Refusal::Stale, |report, forger| report.seen = forger.lab.world().tick().into());
}

/// A shot at the near face of a thin wall, reported as a hit on someone who leans behind it.
fn shot_at_a_wall(from_z: f32) -> Forger {
    let mut lab = Lab::playing("{ from = [-9, 0, -1.1], to = [9, 5, -1] }", "", link(0, 0));
    let (shooter, hidden) = (lab.enter([0.0, 0.0, from_z]), lab.enter([0.0, 0.0, -1.5]));
    lab.press(&shooter, 2, |it| &mut it.fire);
    lab.run(SECOND / 5);
    let attack = lab.host_events.iter().find_map(|it| match it {
        HostEvent::World(Event::Attacked { attack, .. }) => Some(*attack),
        _ => None,
    });
    let attack = attack.unwrap();
    let report = HitReport {
        shooter: shooter.id,
        step: attack.step,
        flight: 0,
        seen: Tick(lab.world().tick().0 - 10).into(),
        cause: Cause::Shot(catalog().first_weapon()),
        target: Target::Unit { unit: lab.truly(&hidden).id, head: false },
        eye: Cell::at(attack.eye.into()),
        centre: None,
        point: Position(attack.eye.with_z(-0.99).into()),
    };
    Forger { lab, honest: vec![report], behind: [hidden.clone(), hidden] }
}

#[test]
fn the_slack_for_a_targets_or_a_shooters_place_does_not_reach_through_a_wall() {
    shot_at_a_wall(5.0).refuses(Refusal::NotThere, |_, _| {});
    // This near to another unit, the shooter counts as jostled.
    shot_at_a_wall(0.0).refuses(Refusal::NotFromThere, |report, _| {
        let [eye, point] = [-1.15, -1.3].map(|z| Vec3::from(report.point.0).with_z(z).into());
        (report.eye, report.point) = (Cell::at(eye), Position(point));
    });
}

#[test]
fn a_grenade_stuck_to_its_own_thrower() {
    let mut lab = Lab::playing("", "pickups = [{ at = [0, 0, 0], item = 'plasma' }]", link(0, 0));
    let (thrower, _) = (lab.enter([0.0; 3]), lab.enter([0.0, 0.0, -3.5]));
    let own = Target::Unit { unit: lab.truly(&thrower).id, head: false };
    meddle_up(&mut lab, move |message, _| {
        if let ToHost::Hits(reports) = message {
            reports.iter_mut().for_each(|it| it.target = own);
        }
        true
    });
    thrower.set(|it| it.aim.pitch = -0.2);
    lab.press(&thrower, 2, |it| &mut it.switch_grenade);
    lab.press(&thrower, 2, |it| &mut it.throw_grenade);
    lab.run(SECOND);
    assert_eq!(lab.verdicts(), [Verdict::Refused(Refusal::NotThere)]);
}
