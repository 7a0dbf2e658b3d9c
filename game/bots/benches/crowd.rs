//! Times the thinking of 300 enemies who hunt 65 players' bots, while the dead of both are replaced.

use std::time::{Duration, Instant};

use glam::Vec3;
use redoubt_bots::{Actor, ActorSenses, Bot, Duty, Navigation, Orders, Senses, Skill};
use redoubt_content::{built_in_map, catalog};
use redoubt_protocol::{
    Command, Difficulty, GameMode, Goal, PlayerId, Position, Skin, Step, TICKS_PER_SECOND, UnitId,
};
use redoubt_world::{Entrant, Level, PLAYERS_SIDE, Rules, World};

const PLAYERS: u8 = 65;
const ENEMIES: usize = 300;
const TICKS: u32 = 40 * TICKS_PER_SECOND;
/// Every run does the same work, so the least time for each part leaves out what else the machine did.
const RUNS: usize = 3;

fn main() {
    println!("map        an actor's think   all {ENEMIES}: p99     worst   a bot's think");
    for name in ["foundry", "saltflat"] {
        let level = Level::new(built_in_map(name).expect("it is built in"));
        let navigation = Navigation::new(&level);
        let runs = (0..RUNS).map(|_| play(&level, &navigation));
        let least = |a: Vec<[Duration; 2]>, b| {
            a.iter()
                .zip::<Vec<[Duration; 2]>>(b)
                .map(|(a, b)| [a[0].min(b[0]), a[1].min(b[1])])
                .collect()
        };
        let mut ticks = runs.reduce(least).unwrap_or_default();
        ticks.sort();
        let mean = |side: usize, count: u32| {
            ticks.iter().map(|it| it[side]).sum::<Duration>() / TICKS / count
        };
        let (actor, bot) = (mean(0, ENEMIES as u32), mean(1, PLAYERS.into()));
        let (p99, worst) = (ticks[ticks.len() * 99 / 100][0], ticks[ticks.len() - 1][0]);
        println!("{name:10} {actor:>16.1?} {p99:>14.1?} {worst:>9.1?} {bot:>15.1?}");
    }
}

/// The time that all the actors took in each tick, and all the bots.
fn play(level: &Level, navigation: &Navigation) -> Vec<[Duration; 2]> {
    let mut world =
        World::new(level.clone(), Rules { mode: GameMode::Coop, ..Rules::default() }, 1);
    let (team, mut rng) = (Some(PLAYERS_SIDE), fastrand::Rng::with_seed(1));
    let mut bots: Vec<(PlayerId, Bot)> =
        (0..PLAYERS).map(|it| (PlayerId(it), Bot::new(Skill::Normal, it.into()))).collect();
    bots.iter()
        .for_each(|it| world.add_player(it.0, Entrant { skin: Skin(0), team, hosted: true }));
    let ground: Vec<Vec3> =
        navigation.level_ground(level, level.zone().spawns[0].position, 120.0, 1.5).collect();
    let (ours, theirs) = ground.split_at(ground.len() / 5);
    let skins: Vec<Skin> = catalog().actors().filter(|it| !it.2.ally).map(|it| it.0).collect();
    let mut actors: Vec<(UnitId, Actor)> = Vec::new();
    let tick = |step| {
        for player in world.awaiting_spawn().collect::<Vec<_>>() {
            world.spawn(player, ours[rng.usize(..ours.len())], 0.0, None);
        }
        actors.retain(|it| world.actor(it.0).is_some());
        for _ in actors.len()..ENEMIES {
            let (skin, feet) = (skins[rng.usize(..skins.len())], theirs[rng.usize(..theirs.len())]);
            let actor = Actor::new(skin, Difficulty::Normal, rng.u64(..));
            actors.extend(world.add_actor(skin, feet, 0.0).map(|it| (it, actor)));
        }
        let (level, scene, start) = (world.level(), world.scene(), Instant::now());
        let think = |&mut (unit, ref mut actor): &mut (UnitId, Actor)| {
            let senses = ActorSenses { unit, pawn: world.actor(unit)?, level, scene, navigation };
            Some((unit, actor.think(&senses, Orders::Hunt)))
        };
        let drives: Vec<_> = actors.iter_mut().filter_map(think).collect();
        let (of_actors, start) = (start.elapsed(), Instant::now());
        let goal =
            world.actor(actors[0].0).map(|it| Goal::Fight(Position(it.stance.feet().into())));
        let think = |&mut (player, ref mut bot): &mut (PlayerId, Bot)| {
            let pawn = world.pawn(player).map(|it| it.1);
            bot.set_duty(Duty::Mission(goal));
            (player, bot.think(&Senses { player, team, pawn, level, scene, navigation }))
        };
        let inputs: Vec<_> = bots.iter_mut().map(think).collect();
        let of_bots = start.elapsed();
        drives.iter().for_each(|(unit, input)| world.drive(*unit, input));
        for (player, input) in inputs {
            let grants = world.grants_offered(player);
            world.command(player, Step(step), &Command { input, grants });
        }
        world.step();
        world.take_events();
        [of_actors, of_bots]
    };
    (1..=TICKS).map(tick).collect()
}
