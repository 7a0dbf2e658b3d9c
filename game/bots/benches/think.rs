//! Times the making of each map's navigation, and a full game's thinking on it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use redoubt_bots::{Bot, Navigation, Senses, Skill};
use redoubt_content::{built_in_map, built_in_maps, load_map};
use redoubt_protocol::{
    Command, GameMode, MAX_PLAYERS, PlayerId, Skin, Step, TICKS_PER_SECOND, Team,
};
use redoubt_world::{Entrant, Level, Rules, World};

const TICKS: u32 = 60 * TICKS_PER_SECOND;
/// Every run does the same work, so the least time for each part leaves out what else the machine did.
const RUNS: usize = 5;

fn main() {
    println!("map        navigation   a think   a tick of {MAX_PLAYERS}: p99     worst");
    let rocks = load_map(include_str!("../tests/kilometre.toml")).expect("a test loads it");
    let built_in = built_in_maps().filter_map(|name| Some((name, built_in_map(name)?)));
    for (name, map) in built_in.chain([("kilometre", Arc::new(rocks))]) {
        let level = Level::new(map);
        let (mut making, mut ticks) = (Duration::MAX, vec![Duration::MAX; TICKS as usize]);
        for _ in 0..RUNS {
            let start = Instant::now();
            let navigation = Navigation::new(&level);
            making = making.min(start.elapsed());
            for (least, time) in ticks.iter_mut().zip(play(&level, &navigation)) {
                *least = time.min(*least);
            }
        }
        ticks.sort();
        let think = ticks.iter().sum::<Duration>() / TICKS / MAX_PLAYERS as u32;
        let (p99, worst) = (ticks[ticks.len() * 99 / 100], ticks[ticks.len() - 1]);
        println!("{name:10} {making:>10.1?} {think:>9.1?} {p99:>20.1?} {worst:>9.1?}");
    }
}

/// The time that all the bots took in each tick of a team game.
fn play(level: &Level, navigation: &Navigation) -> impl Iterator<Item = Duration> {
    let rules = Rules { mode: GameMode::TeamDeathmatch, score_limit: 0, ..Rules::default() };
    let mut world = World::new(level.clone(), rules, 1);
    let mut bots = Vec::new();
    for index in 0..MAX_PLAYERS {
        let (player, team) = (PlayerId(index as u8), Some(Team::BOTH[index % 2]));
        world.add_player(player, Entrant { skin: Skin(0), team, hosted: true });
        bots.push((player, team, Bot::new(Skill::Normal, index as u64)));
    }
    (1..=TICKS).map(move |step| {
        let (start, level, scene) = (Instant::now(), world.level(), world.scene());
        let think = |&mut (player, team, ref mut bot): &mut (PlayerId, _, Bot)| {
            let pawn = world.pawn(player).map(|it| it.1);
            (player, bot.think(&Senses { player, team, pawn, level, scene, navigation }))
        };
        let inputs: Vec<_> = bots.iter_mut().map(think).collect();
        let time = start.elapsed();
        for (player, input) in inputs {
            let grants = world.grants_offered(player);
            world.command(player, Step(step), &Command { input, grants });
        }
        world.step();
        world.take_events();
        time
    })
}
