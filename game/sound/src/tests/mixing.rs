//! The mixer under load, through changes, and on odd devices.

use std::f32::consts::PI;

use redoubt_protocol::{BreakableId, WeaponKind};

use super::*;
use crate::ear::Place;
use crate::mixer::MOST_VOICES;
use crate::{Signal, Volumes};

/// All but the listener fire ten times a second, within 20 m, among explosions.
fn battle() -> (Rig, impl FnMut(&mut Rig)) {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut rig = Rig { ambience: true, ..Rig::new() };
    let mut spot = || Vec3::new(rng.f32() * 28.0 - 14.0, 0.0, rng.f32() * -14.0);
    rig.scene.units.extend((1..128).map(|it| unit(it, spot())));
    (rig, move |rig: &mut Rig| {
        for number in 1..128 {
            rig.scene.units[usize::from(number)].position.x += 0.1 * (rng.f32() - 0.5);
            if rng.u8(..6) == 0 {
                let weapon = &catalog().weapon(WeaponKind(number % 8)).name;
                let (eye, way) = (rig.scene.units[usize::from(number)].eye(), rng.f32() - 0.5);
                rig.cue(shot(weapon, number, eye, Vec3::new(way, -0.1, 1.0)));
            }
        }
        rig.cue(explosion("frag", Vec3::new(rng.f32() * 8.0 - 4.0, 0.0, -2.0)));
    })
}

#[test]
fn a_crowd_is_loud_and_does_not_clip() {
    let (mut rig, fight) = battle();
    let recording = rig.run_with(2.0, fight);
    assert!(recording.peak() <= 0.801, "{}", recording.peak());
    assert!(recording.level() > -20.0);
}

#[test]
fn the_audio_thread_does_not_allocate() {
    let (mut rig, mut fight) = battle();
    rig.adapter.suit(44_100, 2);
    let mut buffer = [0.0; 1470];
    for frame in 0..90 {
        fight(&mut rig);
        rig.in_world = frame < 70;
        rig.update();
        let counted = allocation_counter::measure(|| rig.adapter.fill(&mut buffer, |it| it));
        assert_eq!((counted.count_total, counted.count_current), (0, 0));
    }
}

fn send(rig: &mut Rig, note: Note) {
    rig.tap.1.push(Command::Play(note)).unwrap();
}

#[test]
fn the_loudest_sounds_get_the_voices() {
    let faint = Note::new(Clip::RocketBlast, Place::at(EYE + Vec3::X * 5.0)).gain(0.0005);
    let crowd = |count| {
        let mut rig = Rig::new();
        rig.run(FRAME);
        (0..count).for_each(|_| send(&mut rig, faint));
        (rig.run(0.2).level(), rig)
    };
    let ((full, _), (overfull, mut rig)) = (crowd(MOST_VOICES), crowd(10 * MOST_VOICES));
    assert!(full == overfull && full > crowd(MOST_VOICES / 2).0 + 5.0);
    rig.cue(shot_from(-5.0, 0.0));
    assert!(rig.run(0.1).lean() < -6.0);
}

/// While a smooth, low hum plays to the left.
fn sharpest_through(mut change: impl FnMut(&mut Rig)) -> f32 {
    let mut rig = Rig::new();
    rig.run(FRAME);
    let hum = Note::new(Clip::Countdown, Place::at(EYE + Vec3::NEG_X * 2.0)).pitch(0.1);
    send(&mut rig, hum.gain(4.0));
    rig.run(0.1);
    let mut frames = 0;
    let recording = rig.run_with(0.4, |rig| {
        frames += 1;
        if frames == 4 {
            change(rig);
        }
    });
    recording.sharpest() / recording.peak()
}

#[test]
fn no_sudden_change_clicks() {
    let volumes = Volumes::default();
    let inaudible_but_loud = Note::new(Clip::Countdown, Place::OWN).pitch(0.0);
    type Change<'a> = &'a dyn Fn(&mut Rig);
    let changes: [(&str, Change); 6] = [
        ("turning", &|rig| rig.aim.yaw = PI),
        ("teleporting", &|rig| rig.eye.x = 100.0),
        ("leaving", &|rig| rig.in_world = false),
        ("muting", &|rig| rig.director.set_volumes(Volumes { master: 0.0, ..volumes })),
        ("muting effects", &|rig| rig.director.set_volumes(Volumes { effects: 0.0, ..volumes })),
        ("losing the voice", &|rig| (0..MOST_VOICES).for_each(|_| send(rig, inaudible_but_loud))),
    ];
    for (name, change) in changes {
        let sharpest = sharpest_through(change);
        assert!(sharpest < 0.005, "{name}: {sharpest}");
    }
}

#[test]
fn the_menus_stop_the_world_and_not_the_interface() {
    let mut rig = Rig { ambience: true, ..Rig::new() };
    rig.cue(explosion("rocket", Vec3::X));
    rig.run(0.1);
    rig.in_world = false;
    rig.run(1.0);
    assert!(rig.run(0.1).level() < -70.0);
    rig.director.signal(Signal::Victory);
    rig.run(0.6);
    assert!(rig.run(0.3).level() > -26.0);
}

#[test]
fn each_volume_governs_its_own_sounds() {
    let levels = |master, effects, interface| {
        [true, false].map(|worldly| {
            let mut rig = Rig::new();
            rig.director.set_volumes(Volumes { master, effects, interface });
            rig.run(0.2);
            if worldly {
                rig.cue(shot_from(3.0, 0.0))
            } else {
                rig.director.signal(Signal::Kill)
            }
            rig.run(0.2).level()
        })
    };
    let ([shot, kill], nothing) = (levels(1.0, 1.0, 1.0), -200.0);
    let near = |a: [f32; 2], b: [f32; 2]| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() < 0.2;
    assert!(near(levels(0.5, 1.0, 1.0), [shot - 12.0, kill - 12.0]));
    assert!(near(levels(1.0, 0.0, 1.0), [nothing, kill]));
    assert!(near(levels(7.0, 1.0, f32::NAN), [shot, nothing]));
}

#[test]
fn nonsense_leaves_the_mixer_sound() {
    let mut rig = Rig::new();
    rig.run(0.6);
    rig.cue(Cue::Broke(BreakableId(999)));
    for bad in [f32::NAN, f32::INFINITY, f32::MAX] {
        rig.cue(explosion("frag", Vec3::splat(bad)));
        rig.tell(|director, hearing| {
            director.update(Some(hearing), bad);
            director.update(Some(Hearing { eye: Vec3::splat(bad), ..hearing }), FRAME);
        });
    }
    assert!(rig.run(0.1).0.iter().all(|it| *it == [0.0; 2]));
    rig.cue(shot_from(3.0, 0.0));
    assert!(rig.run(0.1).level() > -30.0);
}

/// A fifth of a second.
fn on_device(note: Note, rate: u32, channels: u16) -> Vec<f32> {
    let mut rig = Rig::new();
    rig.adapter.suit(rate, channels);
    send(&mut rig, note);
    let mut samples = vec![f32::NAN; rate as usize / 5 * usize::from(channels)];
    samples.chunks_mut(37 * usize::from(channels)).for_each(|it| rig.adapter.fill(it, |it| it));
    samples
}

#[test]
fn pitch_and_level_are_the_same_at_any_rate_and_channel_count() {
    let measure = |rate, channels| {
        let samples = on_device(Note::new(Clip::Countdown, Place::Interface), rate, channels);
        let frames = samples.chunks(channels.into());
        assert!(frames.clone().all(|it| it.iter().skip(2).all(|&it| it == 0.0)));
        let first: Vec<f32> = frames.map(|it| it[0]).collect();
        let rises = first.windows(2).filter(|it| it[0] < 1e-4 && it[1] >= 1e-4).count();
        (rises, decibels(first.into_iter()))
    };
    let (rises, level) = measure(48_000, 2);
    assert!((112..=118).contains(&rises), "587 Hz: {rises}");
    for (rate, channels) in [(8000, 1), (22_050, 2), (44_100, 6), (96_000, 8), (384_000, 3)] {
        let other = measure(rate, channels);
        assert!(other.0.abs_diff(rises) <= 1 && (other.1 - level).abs() < 0.3, "{rate}: {other:?}");
    }
}

#[test]
fn a_slow_device_drops_what_is_too_high_for_it() {
    let whistle = Note::new(Clip::HeadMarker, Place::Interface).pitch(2.0);
    let [slow, fast] = [8000, 48_000].map(|it| decibels(on_device(whistle, it, 1).into_iter()));
    assert!(slow < fast - 30.0, "{slow} {fast}");
}
