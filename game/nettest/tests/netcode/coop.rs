//! What clients see and do in co-op. The rules themselves are tested in `game/campaign`.

use std::sync::Arc;

use glam::Vec3;
use redoubt_campaign::News;
use redoubt_content::load_map;
use redoubt_netcode::{
    Arena, ClientEvent, HostEvent, HostOptions, Phase, RoundPlan, TICK, ZONE_WAIT,
};
use redoubt_protocol::{
    Cause, GameMode, Goal, Music, ObjectKind, Outcome, Pose, Sound, ToClient, ToHost, ZoneId,
};
use redoubt_world::{CoopRules, Cue, ExtraEnemies, PLAYERS_SIDE, Rules, Scene, UnitView};

use crate::lab::{Lab, Person, SECOND, link, meddle_up};

pub(crate) const EXIT: [f32; 3] = [0.0, 0.0, -42.0];
const TRIGGER: [f32; 3] = [20.0, 0.0, 0.0];

pub(crate) fn level(script: &str) -> RoundPlan {
    let text = format!(
        "format = 3\ntitle = 'Lab'\nscript = '''\n{script}\n'''
solids = [{{ from = [-200, -1, -200], to = [200, 0, 200] }}]
[[zones]]
name = 'yard'
spawns = [{{ at = [0, 0, 0] }}]
marks = [{{ name = 'near', at = [-10, 0, 0] }}, {{ name = 'far', at = [170, 0, 150] }}, {{ name = 'eye', at = [150, 5, 140] }}]
triggers = [{{ name = 'spot', from = [18, 0, -2], to = [22, 3, 2] }}]
breakables = [
  {{ name = 'pane', from = [8, 0, 9], to = [10, 3, 9.1], kind = 'glass' }},
  {{ name = 'mast', from = [12, 0, 9], to = [13, 3, 10], kind = 'scenery' }},
]
devices = [
  {{ name = 'door', kind = 'door', travel = [0, 4, 0], solids = [{{ from = [-8, 0, 9], to = [-5, 4, 9.3] }}] }},
  {{ name = 'dish', kind = 'prop', turn = 360, seconds = 60, hidden = true, solids = [{{ from = [0, 9, 0], to = [2, 10, 1] }}] }},
]
squads = [
  {{ name = 'guards', at = [0, 0, 25], members = ['sentry', 'sentry-veteran'] }},
  {{ name = 'escort', at = [-15, 0, 5], members = ['trooper'] }},
  {{ name = 'taxi', at = [-30, 0, 30], members = ['trooper'], vehicle = 'jackal' }},
  {{ name = 'parade', at = [140, 0, 150], members = ['sentry'] }},
]
exits = [{{ from = [-6, 0, -46], to = [6, 4, -38], zone = 'hall' }}]
[[zones]]
name = 'hall'
pickups = [{{ at = [0, 0, -70], item = 'health' }}]"
    );
    let coop = CoopRules { extra_enemies: ExtraEnemies::Times(1), ..CoopRules::default() };
    let rules = Rules { mode: GameMode::Coop, coop, ..Rules::default() };
    RoundPlan { arena: Arena::new("lab", Arc::new(load_map(&text).unwrap())), rules }
}

/// The first is the host's own player.
fn party<const N: usize>(script: &str) -> (Lab, [Person; N]) {
    let options = HostOptions { lobby_wait: None, has_own_player: true, ..HostOptions::default() };
    let mut lab = Lab::hosting(options, level(script), Vec::new(), link(100, 2));
    let people = [(); N].map(|()| lab.welcome("Tester"));
    lab.host.start();
    lab.wait_until_all_stand(&people);
    (lab, people)
}

fn actors(scene: &Scene) -> Vec<UnitView> {
    scene.living().filter(|it| it.appearance.player.is_none()).copied().collect()
}

impl Lab {
    fn wait_until_all_stand(&mut self, people: &[Person]) {
        self.wait_for(|it| {
            people.iter().all(|person| it.host.world().unwrap().pawn(person.id).is_some())
        });
        self.run(SECOND);
    }

    fn put(&mut self, person: &Person, feet: [f32; 3]) {
        self.world_mut().place(person.id, feet.into());
        self.run(SECOND);
    }

    fn slay(&mut self, person: &Person) {
        let unit = self.truly(person).id;
        self.world_mut().kill(unit);
    }

    fn zone_of(&self, person: &Person) -> Option<ZoneId> {
        self.client(person).level().map(|it| it.zone_id())
    }

    fn cross(&mut self, person: &Person) {
        self.world_mut().place(person.id, EXIT.into());
        self.wait_for(|it| it.host.world().unwrap().level().zone_id() == ZoneId(1));
    }
}

#[test]
fn clients_see_the_hosts_actors_move_and_shoot_and_can_kill_them() {
    let (mut lab, [host, guest]) = party(
        r#"on_enter("spot", || { bring("guards"); hunt("guards"); wait(5); idle("guards"); });"#,
    );
    lab.put(&host, TRIGGER);
    let start = actors(lab.scene(&guest));
    lab.run(4 * SECOND);
    let (shown, truly) = (actors(lab.scene(&guest)), actors(lab.world().scene()));
    assert_eq!((start.len(), shown.len()), (2, 2));
    assert!(
        shown
            .iter()
            .zip(&truly)
            .all(|(a, b)| a.appearance == b.appearance && a.position.distance(b.position) < 1.5)
    );
    assert!(start.iter().zip(&shown).any(|(a, b)| a.position.distance(b.position) > 2.0));
    assert_ne!(shown[0].appearance.skin, shown[1].appearance.skin);
    let shots = lab
        .cues(&guest, |it| matches!(it, Cue::Attack(it) if it.by.player.is_none()).then_some(()));
    assert!(!shots.is_empty());

    guest.set(|it| it.buttons.fire = true);
    for _ in 0..300 {
        actors(lab.scene(&guest))
            .first()
            .into_iter()
            .for_each(|it| lab.look_at(&guest, it.centre()));
        lab.run(TICK);
    }
    let kill = lab
        .events_of(host.machine)
        .find_map(|it| if let ClientEvent::Kill(it) = it { Some(*it) } else { None });
    assert!(kill.is_some_and(|it| (it.killer, it.victim_player) == (Some(guest.id), None)
        && matches!(it.cause, Cause::Shot(_))));
    assert!(lab.world().standing(guest.id).unwrap().kills > 0);
}

#[test]
fn a_late_joiner_gets_all_that_lasts_and_none_of_what_happened_once() {
    let (mut lab, [host]) = party(
        r#"on_enter("spot", || {
            smash("mast"); reveal("dish"); open("dish"); explode("near");
            open("door"); smash("pane"); place("truck", "jackal", "near"); bring("escort"); pose("escort", "salute");
            music("tension"); sound("alarm"); objective_reach("Go", "far"); fade_out(1);
            cutscene("long", || { camera("eye", "far"); say("Sergeant", "Hold.", 60); });
        });"#,
    );
    lab.put(&host, TRIGGER);
    lab.run(3 * SECOND);
    let late = lab.welcome("Late");
    lab.run(3 * SECOND);
    for person in [&host, &late] {
        let (client, scene) = (lab.client(person), lab.scene(person));
        let (show, level) = (&client.game().show, client.level().unwrap());
        assert_eq!(
            Some(show.music),
            lab.host.show().map(|it| it.music).filter(|it| *it == Some(Music::Tension))
        );
        assert!(matches!(show.objective.as_ref().unwrap().goal, Some(Goal::Reach(_))));
        assert!(show.fade.unwrap().to_black && show.cutscene.unwrap().shot.is_some());
        assert_eq!(show.caption.as_ref().unwrap().text, "Hold.");
        assert_eq!((level.broken().count(), level.devices().next().unwrap().2.share), (2, 1.0));
        let [dish, truly] = [level, lab.world().level()].map(|it| *it.devices().last().unwrap().2);
        assert!(!dish.state.hidden && dish.share > 0.1 && (dish.share - truly.share).abs() < 0.01);
        assert!(scene.objects.iter().any(|it| matches!(it.kind, ObjectKind::Vehicle(_))));
        assert_eq!(actors(scene)[0].appearance.pose, Some(Pose::Salute));
    }
    let once = |person| {
        let cues = lab.cues(person, |it| {
            matches!(it, Cue::Sound { sound: Sound::Alarm, .. } | Cue::Broke(_) | Cue::Explosion(_))
                .then_some(())
        });
        cues.len()
    };
    assert_eq!([once(&host), once(&late)], [4, 0]);
}

#[test]
fn clients_see_an_actor_drive_and_a_named_object_go() {
    let (mut lab, [host, guest]) = party(
        r#"on_start("yard", || { bring("taxi"); idle("taxi"); place("gift", "launcher", "near"); });
        on_enter("spot", || { walk("taxi", [-30, 0, -20]); remove("gift"); });"#,
    );
    assert_eq!(lab.scene(&guest).objects.len(), 2);
    lab.put(&host, TRIGGER);
    lab.run(8 * SECOND);
    let scene = lab.scene(&guest);
    let ([car], [driver]) = (&scene.objects[..], &actors(scene)[..]) else { panic!("{scene:?}") };
    assert_eq!(driver.seat.map(|it| it.vehicle), Some(car.id));
    assert!(car.body.position.z < -10.0 && driver.position.distance(car.body.position) < 1.0);
}

#[test]
fn a_return_to_a_checkpoint_keeps_what_broke_before_it_and_tells_of_nothing_again() {
    let (mut lab, people @ [_, _, _]) =
        party(r#"on_enter("spot", || { smash("pane"); sound("alarm"); checkpoint(); });"#);
    let [host, guest, leaver] = &people;
    lab.put(host, TRIGGER);
    lab.client_mut(leaver).leave();
    [host, guest].into_iter().for_each(|it| lab.slay(it));
    lab.wait_for(|it| it.host_events.contains(&HostEvent::Campaign(News::Reverted)));
    lab.wait_until_all_stand(&people[..2]);
    assert_eq!(lab.client(guest).level().unwrap().broken().count(), 1);
    assert_eq!(lab.scene(guest).living().count(), 2, "one who has left is not brought back");
    assert!(lab.shown(guest, guest).position.distance(TRIGGER.into()) < 4.0);
    let told = lab.events_of(guest.machine).filter(|it| {
        matches!(
            it,
            ClientEvent::Checkpoint
                | ClientEvent::Cue(Cue::Broke(_) | Cue::Sound { sound: Sound::Alarm, .. })
        )
    });
    assert_eq!(told.count(), 3);
}

const CUTSCENE: &str = r#"on_enter("spot", || {
    bring("parade");
    cutscene("long", || { camera("eye", "far"); walk("parade", "far"); wait(60); });
});"#;

#[test]
fn a_cutscene_holds_players_still_and_its_far_stage_is_sent_as_if_they_stood_there() {
    let (mut lab, [host]) = party(CUTSCENE);
    lab.put(&host, TRIGGER);
    host.set(|it| it.movement = [0.0, 1.0]);
    let walker = actors(lab.world().scene())[0];
    let states = lab.watch(&host, move |packet| {
        let snapshots = packet
            .messages()
            .iter()
            .filter_map(|it| if let ToClient::Snapshot(it) = it { Some(it) } else { None });
        snapshots
            .flat_map(|it| &it.units)
            .filter(|it| it.unit == walker.id)
            .map(drop)
            .collect::<Vec<()>>()
    });
    lab.run(SECOND);
    assert!(lab.truly(&host).position.distance(TRIGGER.into()) < 0.01);
    assert!(actors(lab.scene(&host))[0].position.distance(walker.position) > 1.0);
    assert!(states.borrow().len() >= 28);
}

#[test]
fn a_cutscene_is_skipped_by_more_than_half_of_the_machines() {
    let (mut lab, people) = party::<4>(CUTSCENE);
    lab.put(&people[0], TRIGGER);
    let mut skips_after = |voter: usize| {
        lab.client_mut(&people[voter]).skip_cutscene();
        lab.run(SECOND);
        lab.client(&people[3]).game().show.cutscene.map(|it| (it.skips, it.skips_needed))
    };
    assert_eq!(
        [0, 0, 1, 2].map(&mut skips_after),
        [Some((1, 3)), Some((1, 3)), Some((2, 3)), None]
    );
}

#[test]
fn a_client_in_an_exit_is_told_to_wait_and_the_hosts_player_brings_everyone_along() {
    let (mut lab, people @ [_, _, _]) = party("");
    let [host, guest, idler] = &people;
    lab.arm(idler, "scattergun");
    lab.put(host, [0.0, 0.0, -20.0]);
    lab.put(guest, EXIT);
    lab.run(3 * SECOND);
    assert_eq!(lab.client(guest).game().show.waiting_for_host, [guest.id]);
    assert!(people.iter().all(|it| lab.zone_of(it) == Some(ZoneId(0))));

    lab.cross(host);
    lab.wait_until_all_stand(&people);
    for person in &people {
        assert_eq!(lab.zone_of(person), Some(ZoneId(1)));
        assert!(lab.shown(person, person).position.distance(EXIT.into()) < 8.0);
        assert!(lab.client(person).game().show.waiting_for_host.is_empty());
    }
    assert!(
        lab.client(idler)
            .pawn(idler.id)
            .unwrap()
            .arms
            .inventory
            .weapons
            .iter()
            .all(Option::is_some)
    );
}

#[test]
fn a_driver_who_crosses_is_still_driving_and_can_drive_on() {
    let (mut lab, people @ [_, _]) =
        party(r#"on_start("yard", || { place("truck", "jackal", [0, 0, -20]); });"#);
    let [host, guest] = &people;
    lab.put(host, [2.2, 0.0, -20.5]);
    lab.press(host, 2, |it| &mut it.interact);
    lab.run(SECOND);
    host.set(|it| it.movement = [0.0, 1.0]);
    lab.wait_for(|it| it.host.world().unwrap().level().zone_id() == ZoneId(1));
    lab.wait_until_all_stand(&people);
    lab.run(SECOND);
    let (shown, truly) = (lab.shown(host, host), lab.truly(host));
    assert!(shown.seat.is_some() && shown.seat == truly.seat && truly.position.z < -50.0);
    assert!(shown.position.distance(truly.position) < 4.0);
    assert!(lab.truly(guest).position.distance(EXIT.into()) < 15.0);
}

#[test]
fn the_host_waits_for_every_machine_to_load_but_only_up_to_its_limit() {
    for (loads_after, waits) in [(5 * SECOND, 5 * SECOND), (2 * ZONE_WAIT, ZONE_WAIT)] {
        let (mut lab, people @ [_, _]) = party("");
        let [host, slow] = &people;
        lab.machines[slow.machine].is_slow_to_load = true;
        lab.cross(host);
        let (began, tick) = (lab.now(), lab.world().tick());
        lab.run(waits - SECOND);
        assert_eq!((lab.world().tick(), lab.client(host).game().phase), (tick, Phase::Loading));
        lab.run(SECOND);
        lab.machines[slow.machine].is_slow_to_load = loads_after > waits;
        lab.run(2 * SECOND);
        assert!(lab.world().pawn(host.id).is_some());

        let left = (began + loads_after).saturating_sub(lab.now());
        lab.run(left);
        lab.machines[slow.machine].is_slow_to_load = false;
        lab.wait_until_all_stand(&people);
        assert!(lab.truly(slow).position.distance(lab.truly(host).position) < 8.0);
    }
}

#[test]
fn after_a_wipe_or_a_failure_clients_follow_the_host_back_to_the_checkpoint() {
    for is_wipe in [true, false] {
        let (mut lab, people @ [_, _]) = party(
            r#"on_enter("spot", || { smash("pane"); open("door"); wait(3); fail("Too slow."); });"#,
        );
        lab.put(&people[1], TRIGGER);
        assert_eq!(lab.client(&people[0]).level().unwrap().broken().count(), 1);
        people.iter().filter(|_| is_wipe).for_each(|it| lab.slay(it));
        lab.wait_for(|it| it.machines[1].client.as_ref().unwrap().game().show.setback.is_some());
        lab.wait_for(|it| it.host_events.contains(&HostEvent::Campaign(News::Reverted)));
        lab.wait_until_all_stand(&people);
        for person in &people {
            let (client, level) = (lab.client(person), lab.client(person).level().unwrap());
            assert_eq!((level.broken().count(), level.devices().next().unwrap().2.share), (0, 0.0));
            assert!(
                client.game().show.setback.is_none()
                    && lab.shown(person, person).position.length() < 8.0
            );
            assert_eq!(client.game().scores[&person.id].deaths, u16::from(is_wipe));
        }
    }
}

#[test]
fn a_dead_player_watches_a_teammate_and_comes_back_beside_the_hosts_player() {
    let (mut lab, [host, other, dead]) = party("");
    lab.put(&other, [-20.0, 0.0, 0.0]);
    lab.put(&host, [0.0, 0.0, -25.0]);
    let told = std::rc::Rc::new(std::cell::Cell::new(None));
    let noted = told.clone();
    meddle_up(&mut lab, move |message, _| {
        if let ToHost::Watch(player) = message {
            noted.set(*player);
        }
        true
    });
    assert_eq!(lab.client(&dead).watched(), None);
    lab.slay(&dead);
    lab.run(SECOND);
    assert_eq!(lab.client(&dead).watched(), Some(host.id));
    lab.client_mut(&dead).watch_another(true);
    lab.run(TICK * 3);
    assert_eq!((lab.client(&dead).watched(), told.get()), (Some(other.id), Some(other.id)));
    lab.wait_until_all_stand(std::slice::from_ref(&dead));
    assert_eq!(lab.client(&dead).watched(), None);
    assert!(lab.truly(&dead).position.distance(Vec3::new(0.0, 0.0, -25.0)) < 6.0);
}

#[test]
fn a_script_error_names_its_line_and_the_level_can_still_be_finished() {
    let (mut lab, [host]) = party(
        "on_start(\"yard\", || {\nhunt(\"guards\" + players());\n});\non_start(\"yard\", || { loop {} });\non_enter(\"spot\", || { finish(); });",
    );
    let lines = lab.host_events.iter().filter_map(|it| match it {
        HostEvent::Campaign(News::ScriptFailed(error)) => Some(error.line),
        _ => None,
    });
    assert_eq!(lines.collect::<Vec<_>>(), [5, 7]);
    lab.put(&host, TRIGGER);
    assert_eq!(lab.client(&host).game().phase, Phase::Ended(Outcome::Team(PLAYERS_SIDE)));
}

#[test]
fn a_multiplayer_game_on_a_level_runs_no_script_and_stays_in_its_first_zone() {
    let plan = RoundPlan {
        rules: Rules::default(),
        ..level(r#"on_start("yard", || { bring("guards"); });"#)
    };
    let mut lab = Lab::playing_by(plan, link(50, 0));
    let person = lab.enter(EXIT);
    lab.run(3 * SECOND);
    assert_eq!((lab.zone_of(&person), actors(lab.world().scene()).len()), (Some(ZoneId(0)), 0));
}
