//! Real speech from espeak-ng: what is heard is compared with what was said.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::process::Command;

use redoubt_nettest::voice::{self, Call};
use redoubt_protocol::VoiceSettings;
use redoubt_voice::{FRAME, RATE, Talker, Trigger};

use super::*;

const ORDERS: &str = "Hold the far stairs, then follow me through the second hatch on your left";
const OTHER: &str = "Nobody is guarding their flag so take the buggy round by the water tower";
const HELD: Trigger = Trigger::Key { held: true };
/// Sound is compared in steps of 5 ms.
const STEP: usize = FRAME / 4;
/// The steps in a piece.
const PIECE: usize = 50;
/// Speech that is this like what was said is the same words.
const SAME: f32 = 0.94;

/// At the voice's rate, with half a second of silence before it.
fn say(text: &str) -> Vec<f32> {
    let output = Command::new("espeak-ng").args(["--stdout", text]).output();
    let wave = output.expect("these tests need espeak-ng").stdout;
    let rate = u32::from_le_bytes(wave[24..28].try_into().unwrap());
    let decode = |it: &[u8; 2]| f32::from(i16::from_le_bytes(*it)) / 65_536.0;
    let samples: Vec<f32> = wave[44..].as_chunks().0.iter().map(decode).collect();
    let resampled =
        (0..).map(|it| f64::from(it) * f64::from(rate) / f64::from(RATE)).map_while(|at| {
            let pair = samples.get(at as usize..at as usize + 2)?;
            Some(pair[0] + (pair[1] - pair[0]) * at.fract() as f32)
        });
    std::iter::repeat_n(0.0, RATE as usize / 2).chain(resampled).collect()
}

/// What a second machine hears of it, in the lobby.
fn relay(said: &[f32], trigger: Trigger, kbit: u8, link: Conditions) -> (Vec<f32>, voice::Report) {
    let scenario = scenario(2, 60, 0.0);
    let mut session = scenario.open(false).unwrap();
    voice::gather(&scenario, &mut session).unwrap();
    session.host.set_voice(VoiceSettings { kbit, ..VoiceSettings::default() });
    session.run(Duration::from_millis(200));
    session.conditions = link;
    let samples: Vec<_> = said.iter().map(|&it| (it, trigger)).collect();
    let mut call = Call::new(&mut session, vec![(0, Box::new(samples.into_iter()))], &[1]).unwrap();
    call.recordings = Some(BTreeMap::new());
    let length = Duration::from_secs_f32(said.len() as f32 / RATE as f32 + 0.6);
    session.run_until(length, |it| {
        call.attend(it);
        false
    });
    (call.recordings.take().unwrap().remove(&(1, 0)).unwrap(), call.report(&session))
}

fn link(loss: f64, jitter_ms: u64) -> Conditions {
    Conditions { jitter: Duration::from_millis(jitter_ms), ..scenario(2, 0, loss).conditions }
}

/// For each step, the loudness in twelve bands from 250 Hz to 3 kHz, which is what tells words apart.
fn bands(samples: &[f32]) -> Vec<[f32; 12]> {
    let turns: [f32; 12] = std::array::from_fn(|it| 250.0 * 1.25f32.powi(it as i32) * TAU / 48e3);
    let poles = turns.map(|it| (2.0 * (1.0 - it / 8.0) * it.cos(), (1.0 - it / 8.0).powi(2)));
    let (mut rings, mut powers) = ([(0.0, 0.0); 12], [0.0_f32; 12]);
    let step = |chunk: &[f32]| {
        for band in 0..12 {
            let ((mut a, mut b), (turn, damping), mut power) = (rings[band], poles[band], 0.0);
            for sample in chunk {
                (a, b) = (sample + 1e-9 + turn * a - damping * b, a);
                power += (a - b) * (a - b);
            }
            (rings[band], powers[band]) =
                ((a, b), powers[band] * 0.25 + power * turns[band].powi(2));
        }
        powers.map(|it| it.powf(0.3))
    };
    samples.chunks(STEP).map(step).collect()
}

/// From 0 to 1: how each band rises and falls in both. Each piece is found for itself, since
/// the delay moves.
fn likeness(said: &[f32], heard: &[f32]) -> f32 {
    let (said, heard) = (bands(said), bands(heard));
    let shape = |steps: &[[f32; 12]]| {
        let means: [f32; 12] =
            std::array::from_fn(|band| steps.iter().map(|it| it[band]).sum::<f32>() / PIECE as f32);
        let shape: Vec<f32> =
            steps.iter().flat_map(|it| (0..12).map(|band| it[band] - means[band])).collect();
        let size = shape.iter().map(|it| it * it).sum::<f32>().sqrt().max(1e-6);
        shape.into_iter().map(move |it| it / size)
    };
    let best = |start: usize| {
        let piece: Vec<f32> = shape(&said[start..start + PIECE]).collect();
        let later = heard.get(start..).unwrap_or_default().windows(PIECE).take(50);
        later.map(|it| shape(it).zip(&piece).map(|(a, b)| a * b).sum()).fold(0.0, f32::max)
    };
    let scores: Vec<f32> = (100..said.len() - 150).step_by(PIECE).map(best).collect();
    scores.iter().sum::<f32>() / scores.len() as f32
}

#[test]
fn speech_is_heard_as_it_was_said_within_150_ms_and_other_words_would_not_pass() {
    let said = say(ORDERS);
    for trigger in [HELD, Trigger::Speech] {
        let (heard, report) = relay(&said, trigger, 24, link(0.02, 0));
        let (same, other) = (likeness(&said, &heard), likeness(&say(OTHER), &heard));
        println!("{trigger:?}: {same:.2}, and {other:.2} with another sentence");
        assert!(same > SAME && other < 0.7, "{trigger:?}: {same} and {other}");
        assert!((76.5..=150.0).contains(&report.mouth_to_ear_p95_ms), "{trigger:?}: {report}");
    }
}

#[test]
fn speech_comes_through_at_the_lowest_and_highest_quality_and_over_a_jittery_link() {
    let said = say(ORDERS);
    let [low, high, jittery] = [(8, 0), (64, 0), (24, 20)]
        .map(|(kbit, jitter)| likeness(&said, &relay(&said, HELD, kbit, link(0.0, jitter)).0));
    println!("8 kbit/s: {low:.2}; 64 kbit/s: {high:.2}");
    assert!(low > SAME && high > low && jittery > SAME, "{low}, {high} and {jittery}");
}

#[test]
fn speech_survives_heavy_loss_and_would_not_without_concealment() {
    let said = say(ORDERS);
    let (heard, report) = relay(&said, HELD, 24, link(0.1, 0));
    let loss = 1.0 - report.frames_heard as f64 / report.frames_sent as f64;
    assert!(loss > 0.15, "{report}");
    // The same share of frames, left as silence.
    let (mut gapped, mut rng) =
        (relay(&said, HELD, 24, link(0.0, 0)).0, fastrand::Rng::with_seed(1));
    gapped.chunks_mut(FRAME).filter(|_| rng.f64() < loss).for_each(|it| it.fill(0.0));
    let (concealed, gapped) = (likeness(&said, &heard), likeness(&said, &gapped));
    println!("lost: {concealed:.2}; left as silence: {gapped:.2}");
    assert!(concealed > SAME && gapped < SAME, "{concealed} and {gapped}");
}

#[test]
fn an_open_microphone_sends_the_soft_start_of_a_word_and_not_the_silence_before() {
    for word in ["follow", "hold", "three", "south", "medic"] {
        let said: Vec<f32> = say(word).into_iter().map(|it| it * 0.6).collect();
        // It starts where it first comes within 40 dB of its peak.
        let peak = said.iter().fold(0.0, |peak, it| it.abs().max(peak));
        let first = said.iter().position(|it| it.abs() > peak / 100.0).unwrap() / FRAME;
        let frames = Talker::new().unwrap().record(said, Trigger::Speech, VoiceSettings::default());
        assert!(
            (first - 3..=first).contains(&frames[0].number.into()),
            "{word}: {first}, {}",
            frames[0].number
        );
        assert!(frames.windows(2).all(|it| it[1].number == it[0].number + 1), "{word}");
    }
}
