//! The synthesised samples themselves.

use super::*;

fn takes() -> impl Iterator<Item = (Clip, &'static crate::synth::Take)> {
    let of =
        |&clip: &Clip| (0..clip.def().takes).map(move |it| (clip, Bank::prepare().take(clip, it)));
    Clip::ALL.iter().flat_map(of)
}

#[test]
fn every_take_is_audible_centred_and_within_full_scale() {
    for (clip, take) in takes() {
        let peak = take.samples.iter().fold(0.0, |peak, it| it.abs().max(peak));
        let mean = take.samples.iter().sum::<f32>() / take.samples.len() as f32;
        assert!((0.005..1.0).contains(&peak), "{clip:?} peaks at {peak}");
        assert!(mean.abs() < peak / 100.0, "{clip:?} is off centre by {mean}");
    }
}

#[test]
fn a_take_begins_and_ends_at_rest_unless_it_loops_without_a_seam() {
    for (clip, take) in takes() {
        let samples = &take.samples;
        let (first, last) = (samples[0], samples[samples.len() - 1]);
        if take.looped {
            let steps = decibels(samples.windows(2).map(|it| it[1] - it[0]));
            let seam = decibels([first - last].into_iter());
            assert!(seam < steps + 10.0, "{clip:?}: {seam} dB at the seam, {steps} dB elsewhere");
        } else {
            assert!(first.abs() < 1e-6 && last == 0.0, "{clip:?}: {first} and {last}");
        }
    }
}

#[test]
fn each_weapon_has_a_shot_of_its_own() {
    let mut heard = Vec::new();
    for (_, weapon) in catalog().weapons() {
        let clips = Rig::new().clips_of(shot(&weapon.name, 0, EYE, Vec3::Y));
        assert!(!heard.contains(&clips[0]), "{} sounds like another", weapon.name);
        heard.push(clips[0]);
    }
}

#[test]
fn explosions_are_of_four_sorts() {
    let sorts = ["frag", "plasma", "rocket", "no missile"];
    let heard = sorts.map(|it| Rig::new().clips_of(explosion(it, Vec3::X))[0]);
    assert_eq!(heard, [Clip::FragBlast, Clip::PlasmaBlast, Clip::RocketBlast, Clip::VehicleBlast]);
}

#[test]
fn no_shot_is_the_same_as_the_last() {
    let mut rig = Rig::new();
    rig.run_with(0.5, |rig| rig.cue(shot_from(0.0, -5.0)));
    assert_eq!(rig.notes.len(), 30);
    assert!(rig.notes.windows(2).all(|it| it[0].take != it[1].take && it[0].pitch != it[1].pitch));
}
