//! The jitter buffer, and what fills its gaps.

use std::ops::Range;

use fastrand::Rng;

use super::*;

fn count(heard: &[(usize, usize)], frames: Range<usize>) -> usize {
    frames.filter(|&frame| heard.iter().any(|it| it.0 == frame)).count()
}

fn longest_delay(heard: &[(usize, usize)], frames: Range<usize>) -> usize {
    heard.iter().filter(|it| frames.contains(&it.0)).map(|it| it.1).max().unwrap()
}

#[test]
fn on_a_steady_link_frames_hardly_wait() {
    let heard = Arrivals::of(&scale(100), |_| Some(30)).play().frames();
    assert!(heard.iter().map(|it| it.0).eq(0..100), "{heard:?}");
    // The frame itself, the link and Opus's look-ahead come to 57.
    assert!(longest_delay(&heard, 50..100) <= 70, "{heard:?}");
}

#[test]
fn frames_that_overtake_each_other_are_heard_in_order() {
    let mut rng = Rng::with_seed(1);
    let heard = Arrivals::of(&scale(300), |_| Some(rng.usize(10..90))).play().frames();
    assert!(heard.is_sorted(), "{heard:?}");
    assert!(count(&heard, 50..300) >= 243, "{heard:?}");
    assert!(longest_delay(&heard, 50..300) <= 145, "{heard:?}");
}

#[test]
fn the_wait_shrinks_again_when_the_link_calms_down() {
    let mut rng = Rng::with_seed(2);
    let delay = |frame| Some(if frame < 100 { rng.usize(10..150) } else { 10 });
    let heard = Arrivals::of(&scale(350), delay).play().frames();
    assert!(longest_delay(&heard, 50..100) > 150, "{heard:?}");
    assert!(longest_delay(&heard, 325..350) <= 50, "{heard:?}");
}

#[test]
fn frames_that_come_in_bursts_are_heard_evenly() {
    // As from a window that draws ten times a second.
    let heard = Arrivals::of(&scale(200), |frame| Some(80 - frame % 5 * 20)).play().frames();
    assert_eq!(count(&heard, 20..200), 180, "{heard:?}");
    assert!(heard.iter().filter(|it| it.0 > 50).all(|it| (100..=120).contains(&it.1)), "{heard:?}");
}

#[test]
fn a_frame_that_comes_twice_is_heard_once() {
    let frames = scale(60);
    let once = Arrivals::of(&frames, |_| Some(30)).play();
    for again in [30, 35, 90, 900] {
        let twice = Arrivals::of(&frames, |_| Some(30)).and(1, &frames, |_| Some(again)).play();
        let (same, after) = twice.0.split_at(once.0.len());
        assert!(same == once.0 && after.iter().all(|it| *it == [0.0; 2]), "{again}");
    }
}

#[test]
fn the_wrap_of_the_numbers_is_not_heard() {
    let frames = scale(60);
    let delay = |frame| Some(30 + frame * 17 % 40);
    for first in [u16::MAX - 30, 32_750] {
        let shift =
            |it: &VoiceFrame| VoiceFrame { number: it.number.wrapping_add(first), ..it.clone() };
        let shifted: Vec<_> = frames.iter().map(shift).collect();
        assert!(Arrivals::of(&shifted, delay).play() == Arrivals::of(&frames, delay).play());
    }
}

#[test]
fn a_clock_that_runs_fast_or_slow_neither_piles_up_delay_nor_loses_words() {
    // One in a hundred is a hundred times a real clock's error. In all it comes to 120 ms.
    let frames = scale(600);
    for delay in [|frame| 10 + frame / 5, |frame| 130 - frame / 5] as [fn(usize) -> usize; 2] {
        let heard = Arrivals::of(&frames, |it| Some(delay(it))).play().frames();
        assert!(count(&heard, 0..600) >= 595, "{heard:?}");
        assert!(heard.iter().all(|it| it.1 <= delay(it.0) + 70), "{heard:?}");
    }
}

#[test]
fn after_a_long_stall_it_catches_up() {
    let delay =
        |frame: usize| Some(if (50..150).contains(&frame) { 3000 - 20 * frame } else { 20 });
    let heard = Arrivals::of(&scale(400), delay).play().frames();
    assert!(count(&heard, 200..400) >= 190, "{heard:?}");
    assert!(longest_delay(&heard, 350..400) <= 60, "{heard:?}");
}

#[test]
fn each_sentence_is_heard_whole_even_if_the_speakers_count_has_jumped() {
    for jump in [0, 25, 40_000, u16::MAX - 25, u16::MAX - 1000] {
        let mut frames = scale(140);
        frames[100..].iter_mut().for_each(|it| it.number = it.number.wrapping_add(jump));
        let heard = Arrivals::of(&frames, |it| (!(40..100).contains(&it)).then_some(30)).play();
        assert!(heard.during(1000, 2000).iter().all(|it| *it == [0.0; 2]));
        let heard = heard.frames();
        assert_eq!(count(&heard, 0..40) + count(&heard, 100..140), 80, "{jump}: {heard:?}");
        assert!(longest_delay(&heard, 100..140) <= 80, "{jump}: {heard:?}");
    }
}

#[test]
fn a_lost_frame_is_filled_with_the_sound_before_it() {
    let heard = Arrivals::of(&hum(200.0, 100), |it| (it != 60).then_some(30)).play();
    for ms in (1200..1400).step_by(10) {
        assert!(heard.strength(200.0, ms, ms + 10)[0] > 0.04, "{ms}");
    }
}

#[test]
fn under_heavy_loss_a_frame_is_recovered_from_the_next() {
    // Each lost frame has a pitch of its own, which no concealment could guess.
    let is_lost = |frame: usize| frame % 5 == 4;
    let samples = (0..400).flat_map(|it| buzz(if is_lost(it) { 300.0 } else { 200.0 }, 1));
    let frames = Talker::new().unwrap().record(samples, HELD, quality(24));
    let heard = Arrivals::of(&frames, |it| (!is_lost(it)).then_some(30)).play();
    let found = (6000..8000).step_by(10).filter(|&ms| heard.strength(300.0, ms, ms + 10)[0] > 0.08);
    let found = found.count();
    assert!(found >= 20, "{found}");
}

#[test]
fn catching_up_keeps_the_pitch_and_makes_no_click() {
    let frames = hum(200.0, 250);
    let steady = Arrivals::of(&frames, |_| Some(100)).play();
    let hurried = Arrivals::of(&frames, |it| Some(100 - it.saturating_sub(20).min(80))).play();
    let end = |it: &Heard| it.0.iter().rposition(|it| it[0] != 0.0).unwrap() / MILLISECOND;
    assert!(end(&hurried) + 70 <= end(&steady));
    assert!(hurried.steepest() < 1.3 * steady.steepest());
    assert!((500..4900).step_by(50).all(|ms| hurried.strength(200.0, ms, ms + 50)[0] > 0.12));
}

#[test]
fn hostile_frames_stay_in_range_need_no_memory_and_spoil_no_other_voice() {
    let (mut rng, mut listener) = (Rng::with_seed(3), Listener::new().unwrap());
    let (honest, mut heard) = (hum(200.0, 400), vec![[0.0; 2]; 500 * FRAME]);
    for (index, stretch) in heard.chunks_mut(FRAME).enumerate() {
        let mut voices: Vec<Voice> = honest.get(index).iter().map(|it| voice(0, it)).collect();
        for _ in 0..if index < 300 { 40 } else { 0 } {
            let mut frame = rng.choice(&honest).unwrap().clone();
            frame.number = if rng.bool() { rng.u16(..) } else { index as u16 + rng.u16(..40) };
            frame.opus.resize(if rng.bool() { frame.opus.len() } else { rng.usize(..400) }, 255);
            frame
                .opus
                .iter_mut()
                .for_each(|it| *it ^= if rng.u8(..8) == 0 { rng.u8(..) } else { 0 });
            voices.push(voice(rng.u8(1..30), &frame));
        }
        let parcels: Vec<Parcel> = voices.iter().filter_map(Parcel::new).collect();
        let allocations = allocation_counter::measure(|| {
            parcels.iter().for_each(|it| listener.receive(it));
            listener.add_to(stretch);
        });
        assert_eq!(allocations.count_total, 0);
    }
    let heard = Heard(heard);
    assert!(heard.0.as_flattened().iter().all(|it| it.abs() <= 16.0));
    assert!(heard.strength(200.0, 7500, 7600)[0] > 0.12);
    assert!(heard.during(9000, 10_000).iter().all(|it| *it == [0.0; 2]));
}

#[test]
fn only_one_frames_worth_of_opus_is_taken() {
    let frame = hum(200.0, 1).remove(0);
    let takes = |opus: Vec<u8>| Parcel::new(&voice(1, &VoiceFrame { number: 0, opus })).is_some();
    assert!(takes(frame.opus.clone()));
    assert!(takes([&frame.opus[..], &[0; 999]].concat()[..quality(64).frame_bytes()].to_vec()));
    // The first byte gives the length: 60 ms, and then two frames of 20.
    for opus in [vec![], vec![0b0001_1000, 1, 2], vec![0b0000_1001, 1, 2], vec![frame.opus[0]; 999]]
    {
        assert!(!takes(opus));
    }
}
