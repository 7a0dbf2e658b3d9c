//! Which voices the host takes, and whom it passes them to.

use std::time::Duration;

use glam::Vec3;
use redoubt_netcode::{ClientEvent, HostOptions, TICK};
use redoubt_protocol::{
    GameMode, Packet, Team, ToClient, ToHost, Voice, VoiceFrame, VoiceKey, VoiceMode, VoiceSettings,
};
use redoubt_world::Rules;

use crate::crowd::Crowd;
use crate::lab::SECOND;

const FRAME: Duration = Duration::from_millis(20);

fn frame(bytes: usize) -> VoiceFrame {
    // No decoder would take these, which shows that the host runs none.
    VoiceFrame { number: 7, opus: vec![0xff; bytes] }
}

/// In the lobby of a team game, all listening.
fn crowd(voice: VoiceSettings, people: usize) -> Crowd {
    let rules = Rules { mode: GameMode::TeamDeathmatch, ..Rules::default() };
    let mut crowd = Crowd::new(HostOptions { voice, ..HostOptions::default() }, rules).with(people);
    (0..people).for_each(|member| crowd.act(member, |it| it.listen(true)));
    crowd
}

impl Crowd {
    /// What the host has sent a member since the last call.
    fn voices(&mut self, member: usize) -> Vec<Voice> {
        let voices =
            self.members[member].mail.extract_if(.., |it| matches!(it, ToClient::Voice(_)));
        voices.filter_map(|it| if let ToClient::Voice(it) = it { Some(it) } else { None }).collect()
    }

    fn key(&self, member: usize) -> VoiceKey {
        let mut mail = self.members[member].mail.iter();
        mail.find_map(
            |it| if let ToClient::VoiceTerms { key, .. } = it { Some(*key) } else { None },
        )
        .unwrap()
    }
}

#[test]
fn each_mode_reaches_whom_it_says() {
    // Near and by radio, for a near teammate, a far one, a near enemy and a far one.
    let [near, radio, both] = [(true, false), (false, true), (true, true)].map(Some);
    for (mode, expected) in [
        (VoiceMode::Off, [None; 4]),
        (VoiceMode::TeamNear, [near, None, None, None]),
        (VoiceMode::AnyoneNear, [near, None, near, None]),
        (VoiceMode::Team, [both, radio, None, None]),
        (VoiceMode::TeamAndEnemiesNear, [both, radio, near, None]),
    ] {
        let mut crowd =
            crowd(VoiceSettings { mode, near_metres: 30, ..VoiceSettings::default() }, 5);
        for member in 0..5 {
            let (player, team) =
                (crowd.id(member), if member < 3 { Team::Red } else { Team::Blue });
            crowd.act(member, |it| it.choose(player, Some(team), false));
        }
        let mut crowd = crowd.playing();
        for (member, x) in [0.0, 29.0, 31.0, -29.0, -31.0].into_iter().enumerate() {
            let player = crowd.id(member);
            crowd.host.world_mut().unwrap().place(player, Vec3::X * x);
        }
        crowd.run(TICK * 2);
        let speak = ToHost::Speak { key: crowd.key(0), frame: frame(40) };
        crowd.forge(0, &Packet::Datagram(vec![speak]));
        crowd.run(TICK);
        let heard = [1, 2, 3, 4].map(|it| crowd.voices(it).pop().map(|it| (it.near, it.radio)));
        assert_eq!(heard, expected, "{mode:?}");
        assert!(crowd.voices(0).is_empty());
    }
}

#[test]
fn in_the_lobby_both_teams_hear_a_frame_unchanged_unless_the_host_has_that_off() {
    let mut crowd = crowd(VoiceSettings::default(), 2);
    crowd.act(0, |it| it.speak(frame(60)));
    let voice = Voice { speaker: crowd.id(0), near: false, radio: true, frame: frame(60) };
    assert_eq!(crowd.members[1].events.last(), Some(&ClientEvent::Voice(voice.clone())));

    let quiet = VoiceSettings { in_lobby: false, ..VoiceSettings::default() };
    crowd.host.set_voice(quiet);
    crowd.act(0, |it| it.speak(frame(60)));
    assert_eq!((crowd.voices(1), crowd.members[1].client.game().voice), (vec![voice], Some(quiet)));
}

#[test]
fn voices_go_only_to_machines_that_asked() {
    let mut crowd = crowd(VoiceSettings::default(), 3).with(1);
    crowd.act(2, |it| it.listen(false));
    crowd.act(0, |it| it.speak(frame(60)));
    assert_eq!([1, 2, 3].map(|it| crowd.voices(it).len()), [1, 0, 0]);
}

#[test]
fn a_frame_needs_its_own_machines_key() {
    let mut crowd = crowd(VoiceSettings::default(), 3);
    for (key, passed) in [(VoiceKey(0), 0), (crowd.key(1), 0), (crowd.key(0), 1)] {
        crowd.forge(0, &Packet::Datagram(vec![ToHost::Speak { key, frame: frame(60) }]));
        crowd.run(TICK);
        assert_eq!(crowd.voices(2).len(), passed);
    }
}

#[test]
fn a_frame_may_be_as_long_as_the_quality_allows_and_no_longer() {
    for (kbit, most) in [(8, 20), (24, 60), (63, 157)] {
        let mut crowd = crowd(VoiceSettings { kbit, ..VoiceSettings::default() }, 2);
        [0, most, most + 1].into_iter().for_each(|bytes| crowd.act(0, |it| it.speak(frame(bytes))));
        assert_eq!(
            crowd.voices(1).iter().map(|it| it.frame.opus.len()).collect::<Vec<_>>(),
            [most]
        );
    }
}

#[test]
fn a_machine_gets_fifty_frames_a_second_through_and_no_more() {
    for (each_time, passed) in [(1, 500..=500), (4, 500..=510)] {
        let mut crowd = crowd(VoiceSettings::default(), 2);
        for _ in 0..500 {
            (0..each_time).for_each(|_| crowd.members[0].client.speak(frame(60)));
            crowd.run(FRAME);
        }
        assert!(passed.contains(&crowd.voices(1).len()));
    }
}

#[test]
fn eight_talk_at_once_and_a_ninth_gets_the_place_of_one_who_stops() {
    let mut crowd = crowd(VoiceSettings::default(), 10);
    let mut talk = |talkers: std::ops::Range<usize>| {
        for _ in 0..SECOND.as_millis() / FRAME.as_millis() {
            crowd.voices(9);
            talkers.clone().rev().for_each(|it| crowd.members[it].client.speak(frame(60)));
            crowd.run(FRAME);
        }
        crowd.voices(9).iter().map(|it| it.speaker.0).collect::<Vec<u8>>()
    };
    assert_eq!(talk(1..9), [1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(talk(0..9), [1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(talk(0..8), [0, 1, 2, 3, 4, 5, 6, 7]);
}
