//! Gets maps ready to draw on another thread, so that the menus and the connection never wait.

use std::time::Duration;

use redoubt_render::{Frame, Quality, Renderer};
use redoubt_world::{Level, Rules, Scene, World};

use super::graphics::Gpu;
use crate::app::{App, Wanted};
use crate::job::Job;
use crate::play::Tour;

/// Long enough for the vehicles to settle on their springs.
const SETTLING_TICKS: usize = 30;
/// Quitting waits no longer for a map.
const LONGEST_BUILD: Duration = Duration::from_secs(10);

/// A map with its light baked.
pub(super) struct Set {
    pub(super) renderer: Renderer,
    pub(super) level: Level,
    /// Its vehicles and pickups with nobody there, and the camera that shows them.
    pub(super) empty: Scene,
    pub(super) tour: Tour,
    pub(super) toured_seconds: f32,
    /// Whether it last drew a round, whose effects must not outlast it.
    pub(super) shows_round: bool,
    made_for: Wanted,
    quality: Quality,
}

#[derive(Default)]
pub(super) struct Scenery {
    /// It stays until the next is ready.
    pub(super) set: Option<Set>,
    building: Option<(Wanted, Job<Set>)>,
    failed: Option<(Wanted, String)>,
}

impl Set {
    fn build(level: Level, made_for: Wanted, quality: Quality, gpu: &Gpu) -> Set {
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, gpu.format, quality);
        let (mut world, tour) = (World::new(level.clone(), Rules::default(), 0), Tour::new(&level));
        (0..SETTLING_TICKS).for_each(|_| world.step());
        let empty = world.scene().clone();

        // Some drivers compile a shader only when it first draws.
        let (mut encoder, size) = (gpu.device.create_command_encoder(&Default::default()), [64; 2]);
        let frame = Frame {
            level: &level,
            scene: &empty,
            camera: tour.at(0.0).0,
            first_person: None,
            seconds: 0.0,
        };
        renderer.draw(&mut encoder, &gpu.target(size), size, &frame);
        gpu.queue.submit([encoder.finish()]);
        Set {
            renderer,
            level,
            empty,
            tour,
            toured_seconds: 0.0,
            shows_round: false,
            made_for,
            quality,
        }
    }

    /// A file is read again if the host's copy differs, since the player may have just replaced it.
    fn is_of(&self, wanted: &Wanted) -> bool {
        let is_same = wanted.hash.is_none_or(|it| it == self.level.map().hash);
        self.made_for == *wanted || (self.made_for.name == wanted.name && is_same)
    }
}

impl Scenery {
    pub(super) fn is_building(&self) -> bool {
        self.building.is_some()
    }

    /// A driver can crash if the program ends while another thread is inside it.
    pub(super) fn finish(self) {
        self.building.into_iter().for_each(|it| drop(it.1.wait(LONGEST_BUILD)));
    }

    pub(super) fn update(&mut self, app: &mut App, quality: Quality, gpu: &Gpu) {
        if let Some(built) = self.building.as_ref().and_then(|it| it.1.poll())
            && let Some((wanted, _)) = self.building.take()
        {
            match built {
                Ok(set) => self.set = Some(set),
                Err(problem) => self.failed = Some((wanted, problem)),
            }
        }
        let wanted = app.wanted_map();
        self.failed.take_if(|it| it.0 != wanted);
        if let Some((_, problem)) = &self.failed {
            return app.offer_map(Err(problem));
        }
        if let Some(set) = self.set.as_mut().filter(|_| wanted.hash.is_none()) {
            set.made_for.hash = None;
        }
        let ready = self.set.as_ref().filter(|it| it.is_of(&wanted));
        if self.building.is_none() && ready.is_none_or(|it| it.quality != quality) {
            // A renderer knows a map by its address, and the client may be playing on this one.
            let level = ready.map(|it| it.level.clone());
            let (load, gpu, made_for) = (app.map_loader(), gpu.clone(), wanted.clone());
            let build = move || {
                let level = level.map_or_else(|| load().map(Level::new), Ok)?;
                Ok(Set::build(level, made_for, quality, &gpu))
            };
            self.building = Some((wanted, Job::start(build)));
        }
        if let Some(set) = ready {
            app.offer_map(Ok(&set.level));
        }
    }
}
