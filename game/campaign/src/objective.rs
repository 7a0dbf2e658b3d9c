//! Keeps an objective's marker on its target.

use glam::Vec3;
use redoubt_protocol::{Goal, TICKS_PER_SECOND};

use crate::action::Target;
use crate::ground::floor_under;
use crate::play::Play;
use crate::stage::{Stage, nearest, on_the_wire};
use crate::stranded::leader;

/// The whole show is sent again when a marker moves, so it does so seldom, and never by a little.
const REFRESH_TICKS: u32 = TICKS_PER_SECOND;
const LEAST_MOVE: f32 = 3.0;

impl Play {
    /// Where the marker is.
    pub(crate) fn goal(&self, stage: &Stage) -> Option<Vec3> {
        let level = stage.world.level();
        let (min, max) = match self.show.objective.as_ref()?.goal? {
            Goal::Reach(at) | Goal::Fight(at) => return Some(at.0.into()),
            Goal::Use(id) => level.device_bounds(id)?,
            Goal::Destroy(id) => level.zone().breakables.get(usize::from(id.0))?.solid.bounds(),
        };
        Some(min.midpoint(max))
    }

    pub(crate) fn keep_marker(&mut self, stage: &Stage) {
        let has_one = self.show.objective.as_ref().is_some_and(|it| it.goal.is_some());
        if !has_one || stage.world.tick().0.is_multiple_of(REFRESH_TICKS) {
            self.move_marker(stage);
        }
    }

    pub(crate) fn move_marker(&mut self, stage: &Stage) {
        let (world, before) = (&*stage.world, self.goal(stage));
        let level = world.level();
        let steady =
            |at: Vec3| on_the_wire(before.filter(|it| it.distance(at) < LEAST_MOVE).unwrap_or(at));
        let from = || leader(stage, before).map_or(Vec3::ZERO, |it| it.feet);
        let goal = match &self.target {
            Target::Nothing => None,
            &Target::Point(at) => Some(Goal::Reach(on_the_wire(at))),
            &Target::Area(min, max) => {
                let middle = min.midpoint(max);
                let floor = floor_under(level, middle, max.y - min.y);
                Some(Goal::Reach(on_the_wire(floor.unwrap_or(middle))))
            }
            Target::Object(name) => {
                let object = self.objects.get(name).and_then(|it| world.scene().object(it));
                let soldier = || world.actor(self.squads.units(name).next()?);
                let at =
                    object.map(|it| it.body.position).or_else(|| Some(soldier()?.stance.feet()));
                at.map(|it| Goal::Reach(steady(it)))
            }
            Target::Switches(ids) => {
                let is_unused = |&id: &_| level.device(id).is_some_and(|it| !it.1.state.open);
                ids.iter().copied().find(is_unused).map(Goal::Use)
            }
            Target::Breakables(ids) => {
                ids.iter().copied().find(|&it| !level.is_broken(it)).map(Goal::Destroy)
            }
            Target::Squads(names) => {
                let units = names.iter().flat_map(|it| self.squads.units(it));
                let places = units.filter_map(|it| Some(((), world.actor(it)?.stance.feet())));
                nearest(from(), places).map(|it| Goal::Fight(steady(it.1)))
            }
        };
        self.show.objective.iter_mut().for_each(|it| it.goal = goal);
    }
}
