//! A real host and client, to show that the scenes and cues of play make the sounds that they should.

use std::time::Duration;

use redoubt_bots::{Bot, Senses, Skill};
use redoubt_content::built_in_map;
use redoubt_netcode::{Arena, Client, ClientEvent, Host, HostOptions, Output, RoundPlan, Sight};
use redoubt_protocol::{ConnectionId, Grenades, Profile, Skin};
use redoubt_world::Rules;

use super::*;

/// A bot plays for the listener.
fn listen_to(map: &str, players: usize, seconds: f32) -> (Recording, Vec<Note>) {
    let arena = Arena::new(map, built_in_map(map).unwrap());
    let starting_grenades = Grenades { frag: 2, plasma: 2 };
    let rules = Rules { score_limit: 0, starting_grenades, ..Rules::default() };
    let options =
        HostOptions { fill_to: players, max_players: players, seed: 1, ..HostOptions::default() };
    let (mut now, connection) = (Duration::ZERO, ConnectionId(1));
    let mut host = Host::new(options, RoundPlan { arena: arena.clone(), rules }, Vec::new(), now);
    let mut client = Client::new(&[Profile { name: "Ear".into(), skin: Skin(0) }], now);
    let mut bot = Bot::new(Skill::Normal, 1);
    host.connected(connection, ([127, 0, 0, 1], 0).into(), now);

    let mut rig = Rig { ambience: true, in_world: false, ..Rig::new() };
    let recording = rig.run_with(seconds, |rig| {
        now += Duration::from_secs_f32(FRAME);
        client.take_output().into_iter().for_each(|it| host.received(connection, it, now));
        host.advance(now);
        for output in host.take_output() {
            if let Output::Send(_, packet) = output {
                client.received(packet, now);
            }
        }
        client.advance(now, |&Sight { player, team, pawn, level, scene, .. }| {
            bot.think(&Senses { player, team, pawn, level, scene, navigation: arena.navigation() })
        });
        if let Some((level, scene)) = client.level().zip(client.scene()) {
            (rig.level, rig.scene, rig.in_world) = (level.clone(), scene.clone(), true);
            rig.player = client.game().own[0];
            if let Some(own) = scene.unit_of(rig.player) {
                (rig.eye, rig.aim) = (own.eye(), own.aim);
            }
        }
        for event in client.take_events() {
            match event {
                ClientEvent::Joined => _ = host.start(),
                ClientEvent::LoadMap(_) => client.load(arena.level().clone()),
                ClientEvent::Cue(cue) => rig.cue(cue),
                _ => {}
            }
        }
    });
    (recording, rig.notes)
}

#[test]
fn a_match_is_heard_in_full_and_does_not_clip() {
    use Clip::*;
    let (recording, notes) = listen_to("cistern", 8, 40.0);
    for clip in [Carbine, ShotStone, StepStone, MagazineIn, ShieldBreak, HitMarker, Alarm, Death] {
        assert!(notes.iter().any(|it| it.clip == clip), "no {clip:?}");
    }
    assert!(recording.peak() <= 0.801 && (-32.0..-14.0).contains(&recording.level()));
}
