//! Brings back those who are far behind, outside the zone, or shut out by a locked door.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use redoubt_map::DeviceKind;
use redoubt_protocol::{DeviceId, DeviceState, TICKS_PER_SECOND, UnitId};
use redoubt_world::Walker;

use crate::exits::Exits;
use crate::ground::is_open;
use crate::safety::{footing, rides_an_actors_vehicle};
use crate::spawning::bring_back;
use crate::stage::{Living, Stage, nearest};

/// From the leader to one who is far behind.
const FAR: f32 = 120.0;
/// How long one is left to find their own way back.
const GRACE_TICKS: u32 = 5 * TICKS_PER_SECOND;

#[derive(Default)]
pub(crate) struct Stranded {
    /// How long each has been far behind or outside.
    astray: BTreeMap<UnitId, u32>,
    /// The doors that are shut and locked.
    barred: Option<BTreeSet<DeviceId>>,
    /// Those whose way to the leader has yet to be looked for, since a door was last barred.
    doubtful: Vec<UnitId>,
}

/// The host's player, or with none the one who is nearest the goal.
pub(crate) fn leader(stage: &Stage, goal: Option<Vec3>) -> Option<Living> {
    let first = stage.living.first().copied()?;
    let ahead = goal.and_then(|it| nearest(it, stage.living.iter().map(|who| (*who, who.feet))));
    Some(ahead.filter(|_| !first.is_hosts).map_or(first, |it| it.0))
}

impl Stranded {
    /// It moves at most one player in a tick.
    pub(crate) fn step(&mut self, stage: &mut Stage, exits: &Exits, goal: Option<Vec3>) {
        self.watch_doors(stage);
        let Some(leader) = leader(stage, goal) else { return };
        let is_astray = |who: &&Living| {
            let is_behind = goal.is_none_or(|it| it.distance(who.feet) > it.distance(leader.feet));
            let is_far = is_behind && who.feet.distance(leader.feet) > FAR;
            (exits.is_outside(stage.world.level(), who)
                || (is_far && !who.is_hosts && !rides_an_actors_vehicle(stage.world, who)))
                && stage.world.spawning_at(who.player).is_none()
        };
        let astray = stage.living.iter().filter(is_astray);
        self.astray =
            astray.map(|it| (it.unit, self.astray.get(&it.unit).map_or(0, |it| it + 1))).collect();

        let Some(floor) = footing(stage.world, exits, &leader) else { return };
        let is_overdue = |who: &&Living| self.astray.get(&who.unit) >= Some(&GRACE_TICKS);
        if let Some(&who) = stage.living.iter().find(is_overdue) {
            self.astray.remove(&who.unit);
            bring_back(stage, who.player, floor, leader.yaw);
        } else if stage.world.spawning_at(leader.player).is_none() {
            self.look_for_one_shut_out(stage, exits, (leader, floor), goal);
        }
    }

    fn watch_doors(&mut self, stage: &Stage) {
        let doors = stage.world.level().devices().filter(|(_, device, placing)| {
            let DeviceState { open, locked, hidden, .. } = placing.state;
            device.kind == DeviceKind::Door && locked && !open && !hidden && placing.share == 0.0
        });
        let barred: BTreeSet<DeviceId> = doors.map(|it| it.0).collect();
        if self.barred.as_ref().is_some_and(|before| !barred.is_subset(before)) {
            self.doubt_all(stage);
        }
        self.barred = Some(barred);
    }

    fn doubt_all(&mut self, stage: &Stage) {
        self.doubtful = stage.living.iter().map(|it| it.unit).collect();
    }

    fn look_for_one_shut_out(
        &mut self,
        stage: &mut Stage,
        exits: &Exits,
        (leader, leaders_floor): (Living, Vec3),
        goal: Option<Vec3>,
    ) {
        let Some(unit) = self.doubtful.pop() else { return };
        let Some(&who) = stage.living.iter().find(|it| it.unit == unit) else { return };
        let floor = footing(stage.world, exits, &who);
        let Some(floor) = floor.filter(|_| stage.world.spawning_at(who.player).is_none()) else {
            return self.doubtful.insert(0, unit);
        };
        let (level, hip) = (stage.world.level(), Vec3::Y * Walker::HEIGHT / 2.0);
        let has_way = |level, from, to| stage.navigation.path(level, None, from, to).is_some();
        if is_open(level, floor + hip, leaders_floor + hip) || has_way(level, floor, leaders_floor)
        {
            return;
        }
        let mut unbarred = level.clone();
        for &id in self.barred.iter().flatten() {
            unbarred.set_device(id, DeviceState { hidden: true, ..DeviceState::default() });
        }
        if !has_way(&unbarred, floor, leaders_floor) {
            return;
        }
        // If it is the leader who is shut out, calling the others back would end all hope of winning.
        let leader_is_out = goal.is_some_and(|it| {
            !has_way(level, leaders_floor, it)
                && (has_way(level, floor, it) || floor.distance(it) < leaders_floor.distance(it))
        });
        match leader_is_out {
            true => bring_back(stage, leader.player, floor, who.yaw),
            false => bring_back(stage, who.player, leaders_floor, leader.yaw),
        };
        // Others may have appeared beside them meanwhile, or have been judged by the wrong side.
        let known: BTreeSet<UnitId> = self.doubtful.iter().copied().collect();
        let others = stage.living.iter().map(|it| it.unit).filter(|it| !known.contains(it));
        self.doubtful.splice(0..0, others);
    }
}
