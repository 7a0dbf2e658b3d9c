//! Direction, distance and walls, as they show in the samples.

use std::f32::consts::PI;

use redoubt_protocol::BreakableId;

use super::*;

const TREBLE: f32 = 4000.0;

#[test]
fn left_is_left_and_right_is_right() {
    let [left, ahead, right] =
        [(-6.0, 0.0), (0.0, -6.0), (6.0, 0.0)].map(|(x, z)| Recording::of(shot_from(x, z)));
    assert!(left.lean() < -9.0 && right.lean() > 9.0, "{} {}", left.lean(), right.lean());
    assert!(ahead.lean().abs() < 1.0);
    assert!((ahead.level() - left.level()).abs() < 1.0);
}

#[test]
fn a_sound_stays_in_its_place_as_the_listener_turns() {
    let mut rig = Rig::new();
    rig.cue(explosion("rocket", EYE + Vec3::NEG_X * 6.0));
    assert!(rig.run(0.1).lean() < -6.0);
    rig.aim.yaw = PI;
    rig.run(0.05);
    assert!(rig.run(0.1).lean() > 6.0);
}

#[test]
fn far_is_quiet_and_dull() {
    let [near, far, beyond] = [-4.0, -70.0, -300.0].map(|it| Recording::of(shot_from(0.0, it)));
    assert!((12.0..24.0).contains(&(near.level() - far.level())));
    assert!(far.share_over(TREBLE) < near.share_over(TREBLE) - 3.0);
    assert_eq!(beyond.peak(), 0.0);
}

#[test]
fn behind_is_duller_than_ahead() {
    let [ahead, behind] = [-6.0, 6.0].map(|it| Recording::of(shot_from(0.0, it)));
    assert!(behind.share_over(TREBLE) < ahead.share_over(TREBLE) - 2.0);
}

#[test]
fn a_wall_muffles() {
    let [open, walled] = [(6.0, 12.0), (0.0, 13.4)].map(|(x, z)| Recording::of(shot_from(x, z)));
    assert!(walled.level() < open.level() - 5.0);
    assert!(walled.share_over(TREBLE) < open.share_over(TREBLE) - 15.0);
}

#[test]
fn glass_sounds_from_its_pane_and_scenery_from_where_it_stood() {
    let [pane, chest] = [0, 1].map(|it| Recording::of(Cue::Broke(BreakableId(it))));
    assert!(pane.lean() < -9.0 && chest.lean() > 6.0, "{} {}", pane.lean(), chest.lean());
    assert!(pane.share_over(TREBLE) > chest.share_over(TREBLE) + 6.0);
}

#[test]
fn a_cue_of_the_next_world_is_not_heard_over_a_still_picture() {
    let mut rig = Rig::new();
    rig.round = None;
    assert_eq!(rig.clips_of(Cue::Broke(BreakableId(0))), []);
}

#[test]
fn a_bullet_is_heard_on_what_it_meets() {
    let impacts = |way| Rig::new().clips_of(shot("pistol", 0, EYE, way)).split_off(1);
    assert_eq!(impacts(Vec3::new(0.0, -1.0, -2.0)), [Clip::ShotStone]);
    assert_eq!(impacts(Vec3::Z), [Clip::ShotMetal]);
    assert_eq!(impacts(Vec3::NEG_X), [Clip::ShotGlass]);
    assert_eq!(impacts(Vec3::Y), []);
}

#[test]
fn only_a_bullet_that_passes_close_is_a_near_miss() {
    let whizzes = |east, way| {
        let from = EYE + Vec3::new(east, 0.0, -30.0);
        Rig::new().clips_of(shot("longrifle", 1, from, way)).contains(&Clip::NearMiss)
    };
    assert!(whizzes(1.0, Vec3::Z));
    assert!(!whizzes(5.0, Vec3::Z) && !whizzes(1.0, Vec3::NEG_Z));
    assert!(!whizzes(0.0, Vec3::Z), "that one hits");
}
