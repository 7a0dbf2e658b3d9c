//! What a level's script plays, its music, its devices and its enemies.

use redoubt_content::Figure;
use redoubt_map::{Device, DeviceKind};
use redoubt_protocol::{
    Cause, Damage, DamageFlags, DeviceId, DeviceState, Direction, KillingBlow, Music, Skin, Sound,
    Target, Tick,
};

use super::*;

#[test]
fn each_of_a_scripts_sounds_is_its_own_and_comes_from_its_place_if_it_has_one() {
    use Sound::*;
    let mut heard = Vec::new();
    for sound in [Alarm, Radio, Objective, Rumble, Flyover, PowerUp, PowerDown, Victory, Failure] {
        let clips = Rig::new().clips_of(Cue::Sound { sound, at: None });
        assert!(clips.len() == 1 && !heard.contains(&clips[0]), "{sound:?}");
        heard.push(clips[0]);
    }
    let lean = |at| Recording::of(Cue::Sound { sound: Alarm, at }).lean();
    assert!(lean(None).abs() < 1.0 && lean(Some(EYE + Vec3::X * 5.0)) > 6.0);
}

#[test]
fn music_loops_through_a_load_and_fades_from_piece_to_piece_and_out() {
    let mut rig = Rig::new();
    rig.director.set_music(Some(Music::Battle), 1.0);
    let (first, _, full) = (rig.run(0.2), rig.run(2.0), rig.run(2.0).level());
    assert!(first.level() < full - 6.0 && full > -40.0, "{} {full}", first.level());
    rig.in_world = false;
    rig.run(12.0);
    assert!((rig.run(2.0).level() - full).abs() < 3.0);

    rig.director.set_music(Some(Music::Calm), 1.0);
    assert_eq!(rig.clips(FRAME, |_| {}), [Clip::BattleMusic, Clip::CalmMusic]);
    rig.run(2.1);
    assert_eq!(rig.clips(FRAME, |_| {}), [Clip::CalmMusic]);
    rig.director.set_music(None, 1.0);
    rig.run(2.3);
    assert!(rig.run(0.2).level() < -150.0);
}

#[test]
fn music_has_a_volume_of_its_own() {
    let level = |volume, others| {
        let mut rig = Rig::new();
        rig.director.set_volumes(crate::Volumes {
            master: 1.0,
            effects: others,
            interface: others,
        });
        rig.director.set_music(Some(Music::Tension), volume);
        rig.run(1.0).level()
    };
    assert!((level(1.0, 0.0) - level(0.5, 1.0) - 12.0).abs() < 0.2);
}

/// With one device to the east, which takes a second from end to end.
fn with_device(kind: DeviceKind) -> Rig {
    let mut map = load_map(MAP).unwrap();
    let solids = vec![map.zones[0].breakables.remove(1).solid];
    map.zones[0].devices.push(Device {
        name: "it".into(),
        title: String::new(),
        kind,
        solids,
        travel: Vec3::Y,
        turn: 0.0,
        pivot: Vec3::ZERO,
        seconds: 1.0,
        automatic: false,
        repeats: false,
        locked: false,
        hidden: false,
    });
    Rig { level: Level::new(Arc::new(map)), ..Rig::new() }
}

/// The clips from when it sets off, with each loop counted once.
fn travel(rig: &mut Rig, state: DeviceState) -> Vec<Clip> {
    rig.level.set_device(DeviceId(0), state);
    let mut ticks = f64::from(state.since.0);
    let mut clips = rig.clips(1.5, |rig| {
        rig.level.set_time(ticks);
        ticks += 0.5;
    });
    clips.dedup();
    clips
}

#[test]
fn doors_and_lifts_start_run_and_stop_and_a_switch_sounds_when_used() {
    let open = DeviceState { open: true, ..DeviceState::default() };
    let shut = DeviceState { from: 1.0, since: Tick(100), ..DeviceState::default() };
    let door = [Clip::DoorStart, Clip::DoorSlide, Clip::DoorStop];
    let lift = [Clip::LiftStart, Clip::LiftMotor, Clip::LiftStop];
    for (kind, opening, closing) in [
        (DeviceKind::Door, &door[..], &door[..]),
        (DeviceKind::Lift, &lift, &lift),
        (DeviceKind::Switch, &[Clip::Switch], &[]),
        (DeviceKind::Prop, &[], &[]),
    ] {
        let mut rig = with_device(kind);
        assert_eq!(rig.clips(0.6, |_| {}), []);
        assert_eq!(travel(&mut rig, open), opening);
        let is_plain = |it: &Note| matches!(it.place, crate::ear::Place::World { cover: 0.0, .. });
        assert!(rig.notes.iter().all(is_plain));
        assert_eq!(travel(&mut rig, shut), closing);
        assert_eq!(travel(&mut rig, DeviceState { hidden: true, ..open }), []);
    }
}

#[test]
fn a_joiner_does_not_hear_what_opened_before_they_came() {
    for kind in [DeviceKind::Door, DeviceKind::Switch] {
        let mut rig = with_device(kind);
        rig.run(0.1);
        let open = DeviceState { open: true, from: 1.0, ..DeviceState::default() };
        assert_eq!(travel(&mut rig, open), []);
    }
}

#[test]
fn each_figure_walks_and_dies_with_sounds_of_its_own() {
    use Figure::*;
    let (mut heard, cause) = (Vec::new(), Cause::Shot(catalog().first_weapon()));
    for figure in [Soldier, Sentry, Stalker, Warden, Marksman] {
        let skin = (0..=u8::MAX).map(Skin).find(|&it| catalog().figure(it) == figure);
        let (mut rig, mut walker) = (Rig::new(), unit(1, Vec3::new(-3.0, 0.0, -3.0)));
        (walker.appearance.skin, walker.appearance.player) = (skin.unwrap(), None);
        rig.scene.units.push(walker);
        let mut clips = rig.clips(1.0, |rig| rig.scene.units[1].position.x += 0.1);
        clips.dedup();
        let wound = rig.clips_of(Cue::Damage(Damage {
            target: Target::Unit { unit: walker.id, head: false },
            attacker: None,
            cause,
            amount: 0.1,
            direction: Direction([1.0, 0.0, 0.0]),
            flags: DamageFlags { hit_health: true, ..DamageFlags::default() },
        }));
        assert_eq!(wound, [if figure == Soldier { Clip::Wound } else { Clip::Dent }]);
        let blow = Some(KillingBlow {
            tick: Tick(1),
            victim: walker.id,
            victim_player: None,
            killer: None,
            cause,
            headshot: false,
            push: Default::default(),
            body: None,
        });
        clips.extend(rig.clips_of(Cue::Died { unit: walker, blow }));
        assert!(clips.len() == 2 && !clips.iter().any(|it| heard.contains(it)), "{figure:?}");
        heard.extend(clips);
    }
}
