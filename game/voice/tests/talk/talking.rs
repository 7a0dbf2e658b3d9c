//! What is sent, and when.

use fastrand::Rng;

use super::*;

const RELEASED: Trigger = Trigger::Key { held: false };

fn hiss(gain: f32, frames: usize) -> impl Iterator<Item = f32> {
    let mut rng = Rng::with_seed(1);
    (0..frames * FRAME).map(move |_| (rng.f32() * 2.0 - 1.0) * gain)
}

fn sent(talker: &mut Talker, samples: impl Iterator<Item = f32>, trigger: Trigger) -> Vec<u16> {
    talker.record(samples, trigger, quality(24)).iter().map(|it| it.number).collect()
}

#[test]
fn push_to_talk_sends_while_the_key_is_held_and_a_moment_more() {
    let mut talker = Talker::new().unwrap();
    assert_eq!(sent(&mut talker, tone(200.0, 0.5, 10), RELEASED), [0; 0]);
    assert_eq!(sent(&mut talker, tone(200.0, 0.5, 3), HELD), [10, 11, 12]);
    assert!(talker.is_speaking());
    assert_eq!(sent(&mut talker, tone(200.0, 0.5, 10), RELEASED), [13, 14, 15, 16]);
    assert!(!talker.is_speaking());
}

#[test]
fn an_open_microphone_sends_a_word_with_what_is_just_before_and_after_it() {
    let mut talker = Talker::new().unwrap();
    let samples = hiss(0.002, 50).chain(tone(200.0, 0.1, 10)).chain(hiss(0.002, 50));
    let sent = sent(&mut talker, samples, Trigger::Speech);
    assert!(sent.iter().copied().eq(47..76), "{sent:?}");
}

#[test]
fn steady_noise_does_not_hold_the_gate_open_but_speech_over_it_opens_it() {
    let mut talker = Talker::new().unwrap();
    sent(&mut talker, hiss(0.0, 10).chain(hiss(0.05, 200)), Trigger::Speech);
    assert_eq!(sent(&mut talker, hiss(0.05, 100).map(|it| it + 0.001), Trigger::Speech), [0; 0]);
    assert_eq!(sent(&mut talker, tone(200.0, 0.3, 5), Trigger::Speech).len(), 8);
}

#[test]
fn what_was_said_while_nothing_could_be_sent_is_never_sent() {
    let mut talker = Talker::new().unwrap();
    assert_eq!(sent(&mut talker, tone(200.0, 0.3, 1), HELD), [0]);
    assert_eq!(
        sent(&mut talker, hiss(0.001, 5).chain(tone(200.0, 0.3, 4)), Trigger::Never),
        [0; 0]
    );
    assert_eq!(sent(&mut talker, tone(200.0, 0.3, 1), Trigger::Speech), [10]);
}

#[test]
fn no_frame_is_larger_than_the_host_takes_at_any_quality() {
    let mut talker = Talker::new().unwrap();
    for settings in (8..=64).map(quality) {
        let wild = [f32::NAN, f32::INFINITY, -1e30, 0.0].into_iter().cycle().take(FRAME);
        let frames = talker.record(hiss(0.0, 2).chain(hiss(1.0, 5)).chain(wild), HELD, settings);
        assert_eq!(frames.len(), 8);
        assert!(frames.iter().all(|it| it.opus.len() <= settings.frame_bytes()));
        assert!(frames.iter().all(|it| Parcel::new(&voice(1, it)).is_some()));
    }
}

#[test]
fn the_meter_follows_the_microphone_while_nothing_is_sent() {
    let mut talker = Talker::new().unwrap();
    // A sine of this height is 30 dB under full scale.
    sent(&mut talker, tone(500.0, 0.0447, 5), Trigger::Never);
    assert!((talker.level() - 0.5).abs() < 0.01, "{}", talker.level());
    sent(&mut talker, tone(500.0, 0.0, 30), Trigger::Never);
    assert_eq!(talker.level(), 0.0);
}
