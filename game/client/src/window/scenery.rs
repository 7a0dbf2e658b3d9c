//! Gets maps ready to draw on another thread, so that the menus and the connection never wait.

use std::sync::Arc;
use std::time::Duration;

use redoubt_protocol::ZoneId;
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

/// How many of the zones that a zone leads to are baked ahead.
const MOST_AHEAD: usize = 3;

/// A zone with its light baked.
pub(super) struct Set {
    pub(super) renderer: Renderer,
    pub(super) level: Level,
    /// Its vehicles and pickups with nobody there, and the camera that shows them.
    pub(super) empty: Scene,
    pub(super) tour: Tour,
    pub(super) toured_seconds: f32,
    /// The round that it last drew, whose effects must not outlast it.
    pub(super) round: Option<u32>,
    made_for: Wanted,
    quality: Quality,
}

#[derive(Default)]
pub(super) struct Scenery {
    /// The one that was last wanted comes first, and stays until the next is ready. After it come
    /// zones that the player may walk into, and the one that is still showing.
    sets: Vec<Set>,
    building: Option<(Wanted, Job<Set>)>,
    is_awaited: bool,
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
        Set { renderer, level, empty, tour, toured_seconds: 0.0, round: None, made_for, quality }
    }

    /// A file is read again if the host's copy differs, since the player may have just replaced it.
    fn is_of_map(&self, wanted: &Wanted) -> bool {
        let is_same = wanted.hash.is_none_or(|it| it == self.level.map().hash);
        self.made_for.name == wanted.name && (is_same || self.made_for.hash == wanted.hash)
    }

    fn shows(&self, level: &Level) -> bool {
        Arc::ptr_eq(self.level.map(), level.map()) && self.level.zone_id() == level.zone_id()
    }
}

/// The zone itself, and then those that its exits lead to.
fn within_reach(level: &Level) -> Vec<ZoneId> {
    let mut zones = vec![level.zone_id()];
    for zone in level.zone().exits.iter().map(|it| ZoneId(it.zone as u32)) {
        if !zones.contains(&zone) && zones.len() <= MOST_AHEAD {
            zones.push(zone);
        }
    }
    zones
}

impl Scenery {
    /// Whether the player has to wait for what is being built.
    pub(super) fn is_awaited(&self) -> bool {
        self.is_awaited && self.building.is_some()
    }

    /// The one that is baked for a level, or else the last that was wanted.
    pub(super) fn set_for(&mut self, level: Option<&Level>) -> Option<&mut Set> {
        let index = level.and_then(|level| self.sets.iter().position(|it| it.shows(level)));
        self.sets.get_mut(index.unwrap_or(0))
    }

    /// A driver can crash if the program ends while another thread is inside it.
    pub(super) fn finish(self) {
        self.building.into_iter().for_each(|it| drop(it.1.wait(LONGEST_BUILD)));
    }

    pub(super) fn update(&mut self, app: &mut App, quality: Quality, gpu: &Gpu) {
        self.take_built();
        let wanted = app.wanted_map();
        self.failed.take_if(|it| (&it.0.name, it.0.hash) != (&wanted.name, wanted.hash));
        if let Some((_, problem)) = self.failed.as_ref().filter(|it| it.0 == wanted) {
            return app.offer_map(Err(problem));
        }
        if wanted.hash.is_none() {
            self.sets.iter_mut().for_each(|it| it.made_for.hash = None);
        }
        let ready = self
            .sets
            .iter()
            .position(|it| it.is_of_map(&wanted) && it.level.zone_id() == wanted.zone);
        self.is_awaited = ready.is_none();
        let mut zones = vec![wanted.zone];
        if let Some(index) = ready {
            self.sets.swap(0, index);
            let level = self.sets[0].level.clone();
            if wanted.hash.is_some() && level.map().mission.is_some() && self.failed.is_none() {
                zones = within_reach(&level);
            }
            let showing = app.client().and_then(|it| app.play.view(it));
            self.sets.retain(|set| {
                let is_near = Arc::ptr_eq(set.level.map(), level.map())
                    && zones.contains(&set.level.zone_id());
                is_near || showing.as_ref().is_some_and(|it| set.shows(it.level))
            });
            app.offer_map(Ok(&level));
        }
        let of_map = || self.sets.iter().filter(|it| it.is_of_map(&wanted));
        zones.retain(|&zone| {
            !of_map().any(|it| it.level.zone_id() == zone && it.quality == quality)
        });
        if let (None, Some(&zone)) = (&self.building, zones.first()) {
            // A renderer knows a map by its address, and the client may be playing on this one.
            let map = of_map().next().map(|it| it.level.map().clone());
            let wanted = Wanted { zone, ..wanted };
            let (load, gpu, made_for) = (app.map_loader(), gpu.clone(), wanted.clone());
            let build = move || {
                Ok(Set::build(
                    made_for.level_of(map.map_or_else(load, Ok)?)?,
                    made_for,
                    quality,
                    &gpu,
                ))
            };
            self.building = Some((wanted, Job::start(build)));
        }
    }

    fn take_built(&mut self) {
        let Some(built) = self.building.as_ref().and_then(|it| it.1.poll()) else { return };
        let Some((wanted, _)) = self.building.take() else { return };
        match built {
            Ok(set) => {
                log::debug!("baked zone {} of {}", wanted.zone.0, wanted.name);
                match self.sets.iter_mut().find(|it| it.shows(&set.level)) {
                    Some(old) => *old = set,
                    None => self.sets.push(set),
                }
            }
            Err(problem) => self.failed = Some((wanted, problem)),
        }
    }
}
