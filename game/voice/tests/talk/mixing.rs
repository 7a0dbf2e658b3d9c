//! Volume, places, muting and many speakers.

use redoubt_voice::{Bearing, Roster};

use super::*;

/// How strongly each ear gets a voice from there.
fn from(side: f32, distance: f32, near: bool, radio: bool) -> [f32; 2] {
    let mut arrivals = Arrivals::of(&hum(200.0, 25), |_| Some(0));
    arrivals.0.values_mut().flatten().for_each(|it| (it.near, it.radio) = (near, radio));
    let bearing = Some(Bearing { side, distance });
    arrivals.play_with(|it, _| it.place(PlayerId(1), bearing)).strength(200.0, 300, 350)
}

#[test]
fn a_near_voice_comes_from_its_side_and_fades_towards_the_near_distance() {
    let [left, right] = from(-1.0, 0.1, true, false);
    assert!(left > 2.5 * right && right > 0.05, "{left} {right}");
    let [close, half, far, gone] = [0.0, 0.5, 0.9, 1.2].map(|it| from(0.0, it, true, false)[0]);
    assert!(close > half && half > 0.7 * close && far < 0.25 * close && far > 0.0 && gone == 0.0);
}

#[test]
fn a_voice_on_the_radio_never_fades_and_has_a_side_only_when_near() {
    assert_eq!(from(1.0, 0.95, true, true), from(1.0, 0.0, true, false));
    assert_eq!(from(1.0, 5.0, false, true), from(0.0, 0.0, true, false));
    assert_eq!(from(f32::NAN, f32::NAN, true, false), from(0.0, 0.0, true, false));
}

#[test]
fn the_volume_changes_with_no_click() {
    let arrivals = Arrivals::of(&hum(210.0, 60), |_| Some(0));
    let plain = arrivals.play();
    let turned = arrivals.play_with(|it, ms| it.set_volume([1.0, 0.5, 0.0][(ms / 401).min(2)]));
    let share = turned.strength(210.0, 600, 700)[0] / plain.strength(210.0, 600, 700)[0];
    assert!((share - 0.5).abs() < 0.01, "{share}");
    assert!(turned.during(1000, 1200).iter().all(|it| *it == [0.0; 2]));
    assert!(turned.steepest() <= plain.steepest() * 1.1);
}

#[test]
fn sixteen_are_heard_at_once_and_the_rest_when_those_stop() {
    let hz = |speaker: u8| 300.0 + 100.0 * f64::from(speaker);
    let arrivals = (0..20).fold(Arrivals::default(), |arrivals, it| {
        let samples = tone(hz(it), 0.3, if it < 16 { 20 } else { 50 });
        arrivals.and(it, &Talker::new().unwrap().record(samples, HELD, quality(64)), |_| Some(0))
    });
    let heard = arrivals.play();
    let heard = &heard;
    let at = |ms| (0..20).filter(move |&it| heard.strength(hz(it), ms, ms + 20)[0] > 0.1);
    assert!(at(300).eq(0..16) && at(900).eq(16..20));
}

#[test]
fn a_speaker_is_shown_through_short_gaps_unless_muted() {
    let (frame, mut roster) = (hum(200.0, 1).remove(0), Roster::default());
    let mut step = |speakers: &[u8], muted: &[PlayerId], seconds| {
        let played = roster.admit(speakers.iter().map(|&it| voice(it, &frame)), muted, seconds);
        (played.len(), roster.talkers().map(|it| it.0).collect::<Vec<_>>())
    };
    assert_eq!(step(&[5, 2, 3], &[PlayerId(3)], 0.02), (2, vec![2, 5]));
    assert_eq!(step(&[], &[], 0.1), (0, vec![2, 5]));
    assert_eq!(step(&[5], &[PlayerId(5)], 0.02), (0, vec![2]));
    assert_eq!(step(&[], &[], 0.2), (0, vec![]));
}
