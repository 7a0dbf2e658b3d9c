//! The figures of co-op, and that each goes bad when what it guards is defeated.

use std::time::Duration;

use glam::Vec3;
use redoubt_campaign::News;
use redoubt_content::{built_in_levels, catalog};
use redoubt_map::VehicleSpot;
use redoubt_netcode::{HostEvent, HostOptions};
use redoubt_nettest::Scenario;
use redoubt_nettest::coop::{self, Report, Watch};
use redoubt_protocol::{GameMode, Grant, PlayerId, Seat, SeatRole, ToClient};
use redoubt_world::{CoopRules, ExtraEnemies, World};

use crate::coop::{EXIT, level};
use crate::lab::{Lab, Person, SECOND, link, meddle_down};

fn scenario(players: usize, seconds: u16, games: usize) -> Scenario {
    let (conditions, games) = (link(100, 2), games as u32);
    Scenario {
        mode: GameMode::Coop,
        players,
        conditions,
        seconds,
        games,
        seed: 1,
        map: None,
        bandwidth: None,
    }
}

fn faults(report: &Report) -> [u64; 5] {
    let Report {
        zone_switches_by_clients,
        unsafe_respawns,
        enemies_left_out,
        enemies_off_map,
        objects_missing_on_clients,
        ..
    } = *report;
    [
        zone_switches_by_clients,
        unsafe_respawns,
        enemies_left_out,
        enemies_off_map,
        objects_missing_on_clients,
    ]
}

#[test]
fn four_bots_finish_the_campaign_over_a_bad_link() {
    let levels = built_in_levels().count();
    let report = coop::run(&scenario(4, 1800, levels), CoopRules::default(), false).unwrap();
    assert!(levels >= 2 && report.levels_finished == levels as u64, "{report}");
    assert!(
        report.zone_switches >= 2 * levels as u64 && report.script_errors.is_empty(),
        "{report}"
    );
    assert_eq!((faults(&report), report.disconnects), ([0; 5], 0), "{report}");
}

#[test]
fn sixty_five_players_get_all_their_enemies_and_see_everything() {
    let rules = CoopRules { extra_enemies: ExtraEnemies::PerPlayer(100), ..CoopRules::default() };
    let report = coop::run(&scenario(65, 40, 1), rules, false).unwrap();
    assert!(report.most_enemies >= 24, "{report}");
    assert_eq!((faults(&report), report.disconnects), ([0; 5], 0), "{report}");
}

/// A short game of two. The observer takes the first for the host's player, and the host does if it
/// has one.
struct Watched {
    lab: Lab,
    people: [Person; 2],
    watch: Watch,
}

impl Watched {
    fn start(has_own_player: bool) -> Watched {
        let options = HostOptions { lobby_wait: None, has_own_player, ..HostOptions::default() };
        let mut lab = Lab::hosting(options, level(""), Vec::new(), link(50, 0));
        let people = [(); 2].map(|()| lab.welcome("Tester"));
        let mut game = Watched { watch: Watch::new(&mut lab), lab, people };
        game.lab.host.start();
        game.run(5 * SECOND);
        game
    }

    fn run(&mut self, time: Duration) {
        self.lab.run_until(time, |it| {
            self.watch.look(it);
            false
        });
    }

    fn finish(mut self) -> Report {
        self.run(7 * SECOND);
        self.watch.close_level(&self.lab);
        self.watch.report(&self.lab)
    }
}

fn faults_after(has_own_player: bool, defeat: impl FnOnce(&mut Lab, &[Person; 2])) -> [u64; 5] {
    let mut game = Watched::start(has_own_player);
    defeat(&mut game.lab, &game.people);
    faults(&game.finish())
}

#[test]
fn a_host_that_does_not_know_its_player_lets_a_client_switch_the_zone() {
    let cross =
        |lab: &mut Lab, people: &[Person; 2]| lab.world_mut().place(people[1].id, EXIT.into());
    assert_eq!([faults_after(true, cross), faults_after(false, cross)], [[0; 5], [1, 0, 0, 0, 0]]);
}

#[test]
fn a_spawn_in_the_air_or_far_from_the_team_is_unsafe() {
    for feet in [Vec3::new(2.0, 3.0, 0.0), Vec3::new(40.0, 0.0, 0.0)] {
        let faults = faults_after(true, |lab, people| {
            _ = lab.world_mut().spawn(people[1].id, feet, 0.0, None)
        });
        assert_eq!(faults, [0, 1, 0, 0, 0]);
    }
}

#[test]
fn a_spawn_beside_one_in_the_air_in_an_exit_or_in_an_actors_vehicle_is_unsafe() {
    const FLOOR: Vec3 = Vec3::new(0.0, 0.0, -37.0);
    let unsafe_after = |put: fn(&mut World, PlayerId)| {
        let mut game = Watched::start(true);
        let [host, guest] = game.people.each_ref().map(|it| it.id);
        // So that the guest's standing in an exit switches nothing.
        put(game.lab.world_mut(), guest);
        game.run(SECOND / 2);
        game.lab.world_mut().spawn(host, FLOOR + Vec3::X * 4.0, 0.0, None);
        faults(&game.finish())[1]
    };
    let ride = |world: &mut World, guest| {
        let kind = catalog().vehicle_named("jackal").unwrap();
        let vehicle = world
            .add_vehicle(&VehicleSpot { position: FLOOR + Vec3::Z * 2.0, yaw: 0.0, kind })
            .unwrap();
        let driver =
            world.add_actor(catalog().actor_named("trooper").unwrap(), FLOOR, 0.0).unwrap();
        world.seat_actor(driver, Some(Seat { vehicle, role: SeatRole::Driver }));
        world.place(guest, FLOOR);
        world.offer(guest, Grant::Board { seat: Seat { vehicle, role: SeatRole::Gunner }, kind });
    };
    assert_eq!(unsafe_after(|world, guest| world.place(guest, FLOOR)), 0);
    assert_eq!(unsafe_after(|world, guest| world.place(guest, FLOOR + Vec3::Y * 5.0)), 1);
    assert_eq!(unsafe_after(|world, guest| world.place(guest, FLOOR - Vec3::Z * 2.0)), 1);
    assert_eq!(unsafe_after(ride), 1);
}

#[test]
fn a_level_whose_time_is_up_is_not_finished_and_the_report_says_where_it_stood() {
    let report = Watched::start(true).finish();
    assert_eq!(report.levels_finished, 0);
    assert!(report.to_string().contains("stopped in yard at no objective"), "{report}");
}

#[test]
fn an_order_that_is_not_filled_and_an_enemy_past_the_edge_are_counted() {
    let faults = faults_after(true, |lab, _| {
        lab.host_events
            .push(HostEvent::Campaign(News::Ordered { squad: "guards".to_owned(), count: 3 }));
        lab.world_mut().add_actor(catalog().actor_named("sentry").unwrap(), Vec3::X * 300.0, 0.0);
    });
    assert_eq!(faults, [0, 0, 2, 1, 0]);
}

#[test]
fn an_object_whose_states_never_arrive_is_missing_on_each_client() {
    let faults = faults_after(true, |lab, _| {
        lab.world_mut().add_item(redoubt_protocol::Item::Health, Vec3::X * 30.0);
        meddle_down(lab, |message, _| {
            if let ToClient::Snapshot(snapshot) = message {
                snapshot.objects.clear();
            }
            true
        });
    });
    assert_eq!(faults, [0, 0, 0, 0, 2]);
}
