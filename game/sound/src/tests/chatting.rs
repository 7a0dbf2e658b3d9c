//! Voices through the mixer, and a microphone's samples on their way to the encoder.

use std::f32::consts::TAU;

use redoubt_protocol::{Voice, VoiceSettings};
use redoubt_voice::{Talker, Trigger};
use rtrb::RingBuffer;

use super::*;
use crate::recorder::Recorder;
use crate::{Chat, ChatSettings, Talk, Volumes};

const SPEAKER: PlayerId = PlayerId(1);

fn sine(hz: f32, rate: u32) -> impl Iterator<Item = f32> {
    (0..rate).map(move |it| ((it as f32 * hz / rate as f32).fract() * TAU).sin() * 0.3)
}

fn listening() -> ChatSettings<'static> {
    ChatSettings {
        talk: Talk::PushToTalk,
        volume: 1.0,
        microphone: None,
        muted: &[],
        host: Some(VoiceSettings { near_metres: 20, ..VoiceSettings::default() }),
        in_lobby: false,
        key_held: false,
        metering: false,
    }
}

/// Half a second in the middle of a hum from there. The window looks in one frame of `every`.
fn hum_from(place: Vec3, settings: ChatSettings, every: usize, mut rig: Rig) -> Recording {
    let held = Trigger::Key { held: true };
    let frames = Talker::new().unwrap().record(sine(200.0, 48_000), held, VoiceSettings::default());
    let voice = |frame| Voice { speaker: SPEAKER, near: true, radio: false, frame };
    let (mut voices, mut chat, mut count) = (frames.into_iter().map(voice), Chat::default(), 0);
    rig.scene.units.push(unit(SPEAKER.0, place));
    let mut window = |rig: &mut Rig| {
        count += 1;
        if count % every == 0 {
            let Rig { eye, aim, ref level, ref scene, ref mut speech, .. } = *rig;
            let hearing = Hearing { eye, aim, player: None, level, scene, round: Some(0) };
            let due = voices.by_ref().take(count * 5 / 6 - (count - every) * 5 / 6);
            chat.hear(settings, due, Some(speech), Some(hearing), FRAME);
        }
    };
    rig.run_with(0.5, &mut window);
    rig.run_with(0.5, &mut window)
}

fn hum(settings: ChatSettings) -> Recording {
    hum_from(Vec3::NEG_Z, settings, 1, Rig::new())
}

#[test]
fn a_near_voice_comes_from_where_its_speaker_stands() {
    let [east, west, far] = [Vec3::X * 3.0, Vec3::X * -3.0, Vec3::X * 19.0]
        .map(|it| hum_from(it, listening(), 1, Rig::new()));
    assert!(east.lean() > 8.0 && west.lean() < -8.0, "{} {}", east.lean(), west.lean());
    assert!(east.level() > -20.0 && far.level() < east.level() - 15.0);
}

#[test]
fn voices_obey_their_own_volume_the_master_and_muting_but_not_the_effects() {
    let full = hum(listening()).level();
    assert!((full - hum(ChatSettings { volume: 0.5, ..listening() }).level() - 12.0).abs() < 0.2);
    assert!(hum(ChatSettings { muted: &[SPEAKER], ..listening() }).level() < -150.0);
    assert!(hum(ChatSettings { talk: Talk::Off, ..listening() }).level() < -150.0);
    let with = |volumes| {
        let mut rig = Rig::new();
        rig.director.set_volumes(volumes);
        full - hum_from(Vec3::NEG_Z, listening(), 1, rig).level()
    };
    assert!(with(Volumes { effects: 0.0, ..Volumes::default() }).abs() < 0.2);
    assert!((with(Volumes { master: 0.5, ..Volumes::default() }) - 12.0).abs() < 0.2);
}

#[test]
fn a_voice_is_unbroken_at_ten_frames_a_second() {
    let heard = hum_from(Vec3::NEG_Z, listening(), 6, Rig::new());
    let levels: Vec<f32> = heard.0.chunks(240).map(|it| Recording(it.to_vec()).level()).collect();
    assert!(levels.iter().all(|it| (it - heard.level()).abs() < 1.5), "{levels:?}");
}

/// A second of a tone on the last channel.
fn recorded(hz: f32, rate: u32, channels: u16) -> Vec<f32> {
    let (sender, mut receiver) = RingBuffer::new(50_000);
    let mut recorder = Recorder::new(sender);
    recorder.suit(rate, channels);
    let frame = |it| (1..channels).map(|_| 0.0).chain([it]);
    let samples: Vec<f32> = sine(hz, rate).flat_map(frame).collect();
    samples.chunks(37 * usize::from(channels)).for_each(|it| recorder.take(it, |it| it));
    std::iter::from_fn(|| receiver.pop().ok()).collect()
}

#[test]
fn a_microphone_of_any_rate_and_width_keeps_its_pitch_and_its_time() {
    for (rate, channels) in [(8000, 1), (16_000, 1), (44_100, 2), (48_000, 2), (192_000, 8)] {
        let samples = recorded(440.0, rate, channels);
        assert!(samples.len().abs_diff(48_000) <= 1, "{rate}");
        let waves = samples[4800..].windows(2).filter(|it| it[0] < 0.0 && it[1] >= 0.0).count();
        assert!(waves.abs_diff(396) <= 1, "{rate}: {waves}");
        assert!((-20.0..-13.0).contains(&decibels(samples.into_iter())), "{rate}");
    }
}

#[test]
fn what_is_too_high_to_record_makes_no_false_tone() {
    assert!(decibels(recorded(44_000.0, 96_000, 1).into_iter().skip(500)) < -60.0);
}
