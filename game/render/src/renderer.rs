//! The way in: a level, its cues and its frames.

use redoubt_world::{Cue, Deed, Level, Scene};

use crate::actors::Actors;
use crate::effects::Effects;
use crate::frame::Budget;
use crate::gpu::{Bindings, Gpu};
use crate::models::{Gun, Make};
use crate::picture::Picture;
use crate::stage::Stage;
use crate::view::View;
use crate::{Camera, Frame, Quality};

/// After a longer pause, effects go on from where they were.
const LONGEST_FRAME: f32 = 0.25;
/// The clock starts again before it is too large to count milliseconds.
const CLOCK_LAP: f32 = 4000.0;

pub struct Renderer {
    gpu: Gpu,
    budget: Budget,
    largest_side: u32,
    show: Option<Show>,
}

/// All that belongs to one level.
struct Show {
    stage: Stage,
    bindings: Bindings,
    actors: Actors,
    effects: Effects,
    clock: f32,
}

impl Show {
    fn new(level: &Level, gpu: &Gpu, budget: Budget) -> Show {
        let (stage, lightmap) = Stage::new(level, budget.lightmap_texels);
        let (actors, effects) = (Actors::default(), Effects::new(budget.particles));
        Show { stage, bindings: gpu.bind(&lightmap), actors, effects, clock: 0.0 }
    }

    /// What is in `slot`, once that shows the level.
    fn of<'a>(
        slot: &'a mut Option<Show>,
        level: &Level,
        gpu: &Gpu,
        budget: Budget,
    ) -> &'a mut Show {
        slot.take_if(|it| !it.stage.shows(level));
        slot.get_or_insert_with(|| Show::new(level, gpu, budget))
    }

    fn picture(&mut self, frame: &Frame, view: View, budget: Budget) -> Picture {
        self.clock = (self.clock + frame.seconds) % CLOCK_LAP;
        let mut picture = Picture::new(view, budget, self.clock);
        self.stage.arrange(frame.level, frame.seconds);
        self.stage.draw(frame.level, &mut picture);
        self.actors.draw(frame, &self.stage, &mut self.effects, &mut picture);
        self.effects.draw(frame.level, &self.stage, frame.seconds, &mut picture);
        picture.shine_lights(frame.level, &self.stage);
        picture
    }
}

/// With zero for whatever is not a number, so that one bad frame leaves no trace on the next.
fn mended<'a>(frame: &Frame<'a>) -> Frame<'a> {
    let number = |it: f32| if it.is_finite() { it } else { 0.0 };
    let Camera { eye, mut aim, vertical_fov } = frame.camera;
    (aim.yaw, aim.pitch) = (number(aim.yaw), number(aim.pitch));
    let camera = Camera { eye: eye.map(number), aim, vertical_fov: number(vertical_fov) };
    Frame { camera, seconds: number(frame.seconds).clamp(0.0, LONGEST_FRAME), ..*frame }
}

impl Renderer {
    /// Any target of this format shows the same picture. One that is not sRGB saves a pass.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
        quality: Quality,
    ) -> Renderer {
        let (budget, largest_side) = (quality.budget(), device.limits().max_texture_dimension_2d);
        Renderer { gpu: Gpu::new(device, queue, format, budget), budget, largest_side, show: None }
    }

    /// Bakes the level's light, unless it is of the zone that is loaded, and clears all effects.
    /// Call it as each round starts.
    /// `cue` and `draw` load a level that is new to them.
    pub fn load(&mut self, level: &Level) {
        let show = Show::of(&mut self.show, level, &self.gpu, self.budget);
        (show.actors, show.effects) = (Actors::default(), Effects::new(self.budget.particles));
    }

    pub fn cue(&mut self, cue: &Cue, level: &Level, scene: &Scene) {
        let Show { stage, actors, effects, .. } =
            Show::of(&mut self.show, level, &self.gpu, self.budget);
        match *cue {
            Cue::Attack(attack) => {
                let Deed::Fired(weapon) = attack.deed else { return };
                let (gun, trails) = (Gun::of(weapon), attack.trails(level, scene));
                actors.shots.fire(&attack, gun, trails.iter().map(|it| it.end));
                for trail in &trails {
                    effects.impact(gun, trail, 1.0 / (trails.len() as f32).sqrt(), stage);
                }
            }
            Cue::Damage(damage) => effects.damage(&damage, scene),
            Cue::Explosion(explosion) => effects.explode(&explosion, level, stage),
            Cue::Died { unit, blow: Some(_) } if Make::of(unit.appearance.skin).is_machine() => {
                effects.short_out(unit.centre(), stage)
            }
            // Its body comes with the scene.
            Cue::Died { .. } => {}
            Cue::Broke(id) => {
                if let Some(breakable) = level.zone().breakables.get(usize::from(id.0)) {
                    effects.shatter(breakable, level, stage);
                }
            }
            Cue::Teleported { from, to, .. } => {
                [from, to].into_iter().for_each(|it| effects.teleport(it))
            }
            Cue::Sound { .. } => {}
            Cue::PickedUp { player, .. } => {
                if let Some(unit) = scene.unit_of(player) {
                    effects.pick_up(unit.position);
                }
            }
        }
    }

    /// Fills the whole target, whose size is `size`. Submit the encoder before the next `draw`.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        size: [u32; 2],
        frame: &Frame,
    ) {
        if !size.iter().all(|side| (1..=self.largest_side).contains(side)) {
            return;
        }
        let frame = mended(frame);
        let show = Show::of(&mut self.show, frame.level, &self.gpu, self.budget);
        let picture = show.picture(&frame, View::new(frame.camera, size), self.budget);
        self.gpu.draw(encoder, (target, size), &picture, (&show.stage.daylight, &show.bindings));
    }
}
