//! A director and a mixer with no device: a scene goes in, and samples come out.

mod bot_match;
mod campaign;
mod chatting;
mod clips;
mod mixing;
mod placing;
mod playing;

use std::sync::Arc;

use glam::Vec3;
use redoubt_content::{catalog, load_map};
use redoubt_protocol::{
    Aim, Appearance, Explosion, Life, ObjectId, ObjectKind, PlayerId, Position, Step, UnitFlags,
    UnitId, Vitals,
};
use redoubt_world::space::aim_along;
use redoubt_world::{Attack, Body, Cue, Deed, Level, ObjectView, Owner, Scene, UnitView};
use rtrb::{Consumer, Producer};

use crate::Hearing;
use crate::bank::Bank;
use crate::clip::Clip;
use crate::command::{self, Command, Note, Speech};
use crate::director::Director;
use crate::mixer::{Adapter, Frame, Mixer};
use crate::synth::Filter;

const FRAME: f32 = 1.0 / 60.0;
const EYE: Vec3 = Vec3::new(0.0, 1.6, 0.0);

/// The listener faces north. A pane is to the west, a crate to the east, and a wall to the south.
const MAP: &str = r#"
format = 1
title = "Range"
solids = [
  { from = [-150, -1, -150], to = [150, 0, 20] },
  { from = [-150, -1, 20], to = [150, 0, 40], material = "wood" },
  { from = [-4, 0, 10], to = [4, 8, 11], material = "metal" },
]
breakables = [
  { from = [-8.05, 0, -1], to = [-7.95, 3, 1], kind = "glass" },
  { from = [7, 0, 2], to = [8, 1, 3], kind = "scenery" },
]
spawns = [{ at = [0, 0, 0] }]
"#;

struct Rig {
    director: Director,
    /// The rig stands between the director and the mixer, and notes what passes.
    tap: (Consumer<Command>, Producer<Command>),
    speech: Producer<Speech>,
    adapter: Adapter,
    level: Level,
    /// Its first unit is the listener's.
    scene: Scene,
    eye: Vec3,
    aim: Aim,
    player: PlayerId,
    round: Option<u32>,
    in_world: bool,
    /// Whether the wind and hum reach the mixer. They would blur most measurements.
    ambience: bool,
    notes: Vec<Note>,
}

impl Rig {
    fn new() -> Rig {
        Bank::prepare();
        let ((sender, tapped), (passed, receiver)) = (command::queue(), command::queue());
        let (speech, spoken) = command::speech_queue();
        Rig {
            director: Director::new(sender),
            tap: (tapped, passed),
            speech,
            adapter: Adapter::new(Mixer::new(receiver, spoken)),
            level: Level::new(Arc::new(load_map(MAP).unwrap())),
            scene: Scene { units: vec![unit(0, Vec3::ZERO)], objects: Vec::new() },
            eye: EYE,
            aim: Aim::default(),
            player: PlayerId(0),
            round: Some(0),
            in_world: true,
            ambience: false,
            notes: Vec::new(),
        }
    }

    fn tell(&mut self, what: impl FnOnce(&mut Director, Hearing)) {
        let Rig { eye, aim, player, round, ref level, ref scene, .. } = *self;
        what(&mut self.director, Hearing { eye, aim, player: Some(player), level, scene, round });
    }

    fn cue(&mut self, cue: Cue) {
        self.tell(|director, hearing| director.cue(&cue, hearing));
    }

    fn update(&mut self) {
        let in_world = self.in_world;
        self.tell(|director, hearing| director.update(in_world.then_some(hearing), FRAME));
        while let Ok(command) = self.tap.0.pop() {
            if let Command::Play(note) | Command::Hold(_, note) = command {
                if !self.ambience && matches!(note.clip, Clip::Wind | Clip::Hum) {
                    continue;
                }
                self.notes.push(note);
            }
            self.tap.1.push(command).unwrap();
        }
    }

    /// Calls `change` before each frame.
    fn run_with(&mut self, seconds: f32, mut change: impl FnMut(&mut Rig)) -> Recording {
        let mut frames = Vec::new();
        for _ in 0..(seconds / FRAME).round() as usize {
            change(self);
            self.update();
            let mut buffer = [[0.0; 2]; 800];
            self.adapter.fill(buffer.as_flattened_mut(), |it| it);
            frames.extend(buffer);
        }
        Recording(frames)
    }

    fn run(&mut self, seconds: f32) -> Recording {
        self.run_with(seconds, |_| {})
    }

    /// What is asked for in this time, in order. A loop counts once a frame.
    fn clips(&mut self, seconds: f32, change: impl FnMut(&mut Rig)) -> Vec<Clip> {
        self.notes.clear();
        self.run_with(seconds, change);
        self.notes.iter().map(|it| it.clip).collect()
    }

    fn clips_of(&mut self, cue: Cue) -> Vec<Clip> {
        self.clips(FRAME, |rig| rig.cue(cue))
    }
}

struct Recording(Vec<Frame>);

fn decibels(samples: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = samples.len() as f32;
    10.0 * (samples.map(|it| it * it).sum::<f32>() / count + 1e-20).log10()
}

impl Recording {
    /// Of a cue alone, once the round has settled.
    fn of(cue: Cue) -> Recording {
        let mut rig = Rig::new();
        rig.run(0.6);
        rig.cue(cue);
        rig.run(0.3)
    }

    fn mono(&self) -> impl ExactSizeIterator<Item = f32> {
        self.0.iter().map(|[left, right]| (left + right) / 2.0)
    }

    fn level(&self) -> f32 {
        decibels(self.0.as_flattened().iter().copied())
    }

    /// By how many dB the right is louder than the left.
    fn lean(&self) -> f32 {
        decibels(self.0.iter().map(|it| it[1])) - decibels(self.0.iter().map(|it| it[0]))
    }

    /// The level of what is over a frequency, against that of the whole.
    fn share_over(&self, hz: f32) -> f32 {
        let mut filters = [Filter::new(hz, Filter::FLAT); 3];
        let high = |it| filters.iter_mut().fold(it, |it, filter| filter.step(it).high);
        decibels(self.mono().map(high)) - decibels(self.mono())
    }

    fn peak(&self) -> f32 {
        self.0.as_flattened().iter().fold(0.0, |peak, it| it.abs().max(peak))
    }

    /// The sharpest corner in the wave. A click is one.
    fn sharpest(&self) -> f32 {
        let bend = |it: &[Frame], ear: usize| (it[0][ear] - 2.0 * it[1][ear] + it[2][ear]).abs();
        self.0.windows(3).map(|it| bend(it, 0).max(bend(it, 1))).fold(0.0, f32::max)
    }

    /// The frequency over which half of its power is.
    fn middle_hz(&self) -> f32 {
        let mut rising = (0..100).map(|it| 20.0 * 1.07f32.powi(it));
        rising.find(|&hz| self.share_over(hz) < -3.0).unwrap()
    }
}

fn unit(number: u8, position: Vec3) -> UnitView {
    UnitView {
        id: UnitId { slot: number.into(), life: Life(0) },
        position,
        velocity: Vec3::ZERO,
        aim: Aim::default(),
        seat: None,
        flags: UnitFlags { alive: true, ..UnitFlags::default() },
        attacks: Default::default(),
        vitals: Vitals { health: 100, shield: 100, overshield: 0 },
        appearance: Appearance {
            pose: None,
            player: Some(PlayerId(number)),
            weapon_in_hand: Some(catalog().first_weapon()),
            ..Appearance::default()
        },
    }
}

fn object(kind: ObjectKind, position: Vec3) -> ObjectView {
    let (id, body) = (ObjectId { slot: 1, life: Life(0) }, Body::at(position, 0.0));
    ObjectView { id, kind, flags: Default::default(), body, health: None, thrower: None }
}

fn shot(weapon: &str, by: u8, eye: Vec3, way: Vec3) -> Cue {
    let deed = Deed::Fired(catalog().weapon_named(weapon).unwrap());
    let by = Owner { player: Some(PlayerId(by)), unit: None, vehicle: None };
    Cue::Attack(Attack { by, step: Step(1), deed, eye, aim: aim_along(way) })
}

/// Another player's shot at the sky, from this far east and south of the listener.
fn shot_from(east: f32, south: f32) -> Cue {
    shot("carbine", 1, EYE + Vec3::new(east, 0.0, south), Vec3::Y)
}

fn explosion(missile: &str, centre: Vec3) -> Cue {
    let missile = catalog().missile_named(missile);
    Cue::Explosion(Explosion { missile, centre: Position(centre.into()) })
}
