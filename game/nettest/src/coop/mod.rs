//! Bots play the campaign, one of them as the host's own player.

mod absences;
mod enemies;
mod report;
mod watch;

use std::time::Duration;

use redoubt_bots::Skill;
use redoubt_content::{built_in_levels, built_in_map};
use redoubt_netcode::{Arena, Host, HostOptions, RoundPlan};
use redoubt_protocol::{Difficulty, GameMode, ZoneId};
use redoubt_world::{CoopRules, Rules};

pub use self::report::{Attempt, Report};
pub use self::watch::Watch;
use crate::scenario::JOINING;
use crate::{Network, Scenario, Session, Simulated, Sockets};

/// The scenario's `seconds` are the longest that a level may take, and its `games` how many are played.
pub fn run(scenario: &Scenario, coop: CoopRules, real: bool) -> Result<Report, String> {
    let names: Vec<&str> =
        scenario.map.as_deref().map_or(built_in_levels().collect(), |it| vec![it]);
    let plan = |name: &str| {
        let map = built_in_map(name).filter(|it| it.mission.is_some());
        let arena = Arena::new(name, map.ok_or(format!("{name} is not a level of the campaign"))?);
        Ok(RoundPlan { arena, rules: Rules { mode: GameMode::Coop, coop, ..Rules::default() } })
    };
    let plans = names.into_iter().map(plan).collect::<Result<Vec<RoundPlan>, String>>()?;
    let network: Box<dyn Network> = match real {
        true => Box::new(Sockets::bind().map_err(|it| it.to_string())?),
        false => Box::new(Simulated::with_the_first_on_loopback()),
    };
    Ok(play(scenario, &mut session(scenario, &plans, network).ok_or("there is no level")?))
}

/// None if there is no plan. The first machine is the host's own, if the network has it on loopback.
pub fn session(
    scenario: &Scenario,
    plans: &[RoundPlan],
    network: Box<dyn Network>,
) -> Option<Session> {
    for arena in plans.iter().map(|it| &it.arena) {
        (0..).map_while(|it| arena.zone(ZoneId(it))).for_each(|it| _ = arena.navigation_of(it));
    }
    let (&Scenario { seed, bandwidth, .. }, (first, rest)) = (scenario, plans.split_first()?);
    let options = HostOptions {
        lobby_wait: None,
        has_own_player: true,
        seed,
        bandwidth,
        ..HostOptions::default()
    };
    let host = Host::new(options, first.clone(), rest.to_vec(), Duration::ZERO);
    Some(Session::new(host, network, scenario.conditions))
}

pub fn play(scenario: &Scenario, session: &mut Session) -> Report {
    // As with people, those who choose a hard game are good at it.
    let skill = match session.host.rotation()[0].rules.coop.difficulty {
        Difficulty::Easy | Difficulty::Normal => Skill::Normal,
        Difficulty::Hard | Difficulty::Merciless => Skill::Hard,
    };
    scenario.add_bot(session, skill);
    session.run_until(JOINING, |it| !it.machines[0].players().is_empty());
    (1..scenario.players).for_each(|_| scenario.add_bot(session, skill));
    session.run_until(JOINING, |it| it.host.players().count() >= scenario.players);

    let (mut watch, limit) = (Watch::new(session), Duration::from_secs(scenario.seconds.into()));
    for _ in 0..scenario.games {
        session.host.start();
        session.run_until(limit, |it| {
            watch.look(it);
            it.host.world().is_none_or(|it| it.outcome().is_some())
        });
        watch.close_level(session);
        session.host.next_round();
    }
    watch.report(session)
}
