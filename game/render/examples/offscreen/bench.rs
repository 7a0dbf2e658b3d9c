//! Times the drawing of a team game through the eyes of its bots, and of a crowd.

use std::path::Path;
use std::time::Instant;

use glam::Vec3;
use redoubt_bots::{Bot, Navigation, Senses, Skill};
use redoubt_content::{built_in_map, catalog};
use redoubt_protocol::{Command, GameMode, PlayerId, Skin, Step, Team};
use redoubt_render::{Camera, FirstPerson, Frame, Quality};
use redoubt_world::{Cue, Entrant, Event, Level, Rules, Scene, World};

use crate::cast::{crowd, in_campaign, level};
use crate::gallery::YARD;
use crate::studio::{Studio, looking};
use crate::{Outcome, save};

const SIZE: [u32; 2] = [960, 540];
/// The bots find each other before the first frame, and shaders compile in the first few.
const UNDRAWN_TICKS: u32 = 450;
const UNTIMED_FRAMES: u32 = 30;
const TIMED_FRAMES: u32 = 600;
const CROWD_FRAMES: u32 = 60;
/// Then the camera moves to another bot, and a picture is saved.
const FRAMES_FOR_EACH_BOT: u32 = 50;

struct Match {
    world: World,
    navigation: Navigation,
    bots: Vec<(PlayerId, Team, Bot)>,
}

impl Match {
    fn new(level: Level, players: u8) -> Match {
        let navigation = Navigation::new(&level);
        let rules = Rules { mode: GameMode::TeamDeathmatch, score_limit: 0, ..Rules::default() };
        let mut world = World::new(level, rules, 1);
        let enter = |index: u8| {
            let team = [Team::Red, Team::Blue][usize::from(index % 2)];
            let skin = Skin(index / 2 % catalog().skins().count() as u8);
            world.add_player(PlayerId(index), Entrant { skin, team: Some(team), hosted: true });
            (PlayerId(index), team, Bot::new(Skill::Normal, index.into()))
        };
        let bots = (0..players).map(enter).collect();
        Match { world, navigation, bots }
    }

    fn step(&mut self) -> Vec<Cue> {
        let (world, navigation) = (&mut self.world, &self.navigation);
        for &mut (player, team, ref mut bot) in &mut self.bots {
            let (level, scene, pawn) =
                (world.level(), world.scene(), world.pawn(player).map(|it| it.1));
            let input =
                bot.think(&Senses { player, team: Some(team), pawn, level, scene, navigation });
            let command = Command { input, grants: world.grants_offered(player) };
            world.command(player, Step(world.tick().0), &command);
        }
        world.step();
        let cue = |event| match event {
            Event::Attacked { attack, .. } => Some(Cue::Attack(attack)),
            Event::Damaged { damage, .. } => Some(Cue::Damage(damage)),
            Event::Exploded { explosion, .. } => Some(Cue::Explosion(explosion)),
            Event::Broke(id) => Some(Cue::Broke(id)),
            Event::Teleported { player, pads: [from, to], .. } => {
                Some(Cue::Teleported { player: Some(player), from: from.position, to: to.position })
            }
            _ => None,
        };
        world.take_events().into_iter().filter_map(cue).collect()
    }
}

/// Of all this process's threads, on Linux. Other programs' load changes it little.
fn processor_milliseconds() -> Option<f64> {
    let threads = std::fs::read_dir("/proc/self/task").ok()?;
    let milliseconds = threads.flatten().filter_map(|thread| {
        let figures = std::fs::read_to_string(thread.path().join("schedstat")).ok()?;
        Some(figures.split(' ').next()?.parse::<f64>().ok()? / 1e6)
    });
    Some(milliseconds.sum())
}

fn report(name: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    if let Some(most) = times.last() {
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        let p95 = times[times.len() * 95 / 100];
        println!("{name}: mean {mean:.1} ms, 95% within {p95:.1} ms, most {most:.1} ms");
    }
}

/// In milliseconds.
#[derive(Default)]
struct Timings {
    wall: Vec<f64>,
    processor: Vec<f64>,
}

impl Timings {
    fn time(&mut self, frame: u32, draw: impl FnOnce()) {
        let (before, start) = (processor_milliseconds(), Instant::now());
        draw();
        if frame >= UNTIMED_FRAMES {
            self.wall.push(start.elapsed().as_secs_f64() * 1e3);
            self.processor
                .extend(processor_milliseconds().zip(before).map(|(after, before)| after - before));
        }
    }

    fn report(self) {
        report("frame", self.wall);
        report("processor", self.processor);
    }
}

/// Bare ground, and then the same with a whole campaign's crowd running on it, all ahead of the camera.
pub(crate) fn crowded(quality: Quality) {
    let level = &in_campaign(&level(YARD));
    let mut studio = Studio::new(SIZE, wgpu::TextureFormat::Rgba8Unorm, quality);
    let camera = looking(Vec3::new(0.0, 3.0, 46.0), Vec3::new(0.0, 1.0, 30.0));
    for mut units in [Vec::new(), crowd(40.0)] {
        units.iter_mut().for_each(|it| it.velocity = Vec3::X * 5.0);
        let (scene, mut timings) = (&Scene { units, objects: Vec::new() }, Timings::default());
        for index in 0..UNTIMED_FRAMES + CROWD_FRAMES {
            timings.time(index, || {
                studio.draw(&Frame {
                    level,
                    scene,
                    camera,
                    first_person: None,
                    seconds: 1.0 / 30.0,
                })
            });
        }
        println!("{} figures", scene.units.len());
        timings.report();
    }
}

pub(crate) fn run(map: &str, players: u8, quality: Quality, folder: Option<&Path>) -> Outcome {
    let level = Level::new(built_in_map(map).ok_or(format!("no built-in map is called {map:?}"))?);
    let mut studio = Studio::new(SIZE, wgpu::TextureFormat::Rgba8Unorm, quality);
    let start = Instant::now();
    studio.renderer.load(&level);
    println!("load: {:.2} s", start.elapsed().as_secs_f64());

    let mut game = Match::new(level, players);
    for _ in 0..UNDRAWN_TICKS {
        game.step();
    }
    let mut timings = Timings::default();
    for index in 0..UNTIMED_FRAMES + TIMED_FRAMES {
        let cues = game.step();
        let (level, scene) = (game.world.level(), game.world.scene());
        let in_turn = game.bots.iter().cycle().skip((index / FRAMES_FOR_EACH_BOT) as usize);
        let mut living =
            in_turn.take(players.into()).filter_map(|it| Some((it.0, game.world.pawn(it.0)?.1)));
        let Some((player, pawn)) = living.next() else { continue };
        let camera =
            Camera { eye: pawn.stance.eye(), aim: pawn.aim, vertical_fov: 65_f32.to_radians() };
        let first_person = Some(FirstPerson { player, arms: &pawn.arms, zoomed: false });

        timings.time(index, || {
            cues.iter().for_each(|cue| studio.renderer.cue(cue, level, scene));
            studio.draw(&Frame { level, scene, camera, first_person, seconds: 1.0 / 30.0 });
        });
        if let Some(folder) = folder.filter(|_| (index + 1) % FRAMES_FOR_EACH_BOT == 0) {
            save(folder, &format!("{map}-{index:03}"), SIZE[0], &studio.pixels())?;
        }
    }
    timings.report();
    Ok(())
}
