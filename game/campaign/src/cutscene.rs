//! A cutscene's camera, the vote to skip it, and an ending that is the same either way.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use redoubt_map::DeviceKind;
use redoubt_protocol::{
    Cutscene, CutsceneId, DeviceId, MachineId, Position, Region, Shot, Span, Viewpoint,
};
use redoubt_world::Walker;

use crate::action::Occasion;
use crate::ground::is_within;
use crate::play::Play;
use crate::stage::{Stage, on_the_wire};

/// About what the camera looks at, unless the script names a region.
const ACTIVE_METRES: u16 = 60;

#[derive(Clone, Default)]
pub(crate) struct Playing {
    votes: BTreeSet<MachineId>,
    is_skipped: bool,
    has_own_region: bool,
    /// Those that it has sent to an end of their travel, and whether that is the far one.
    pub(crate) devices: BTreeMap<DeviceId, bool>,
}

impl Play {
    pub(crate) fn is_skipping(&self) -> bool {
        self.cutscene.as_ref().is_some_and(|it| it.is_skipped)
    }

    pub(crate) fn begin_cutscene(&mut self, stage: &Stage) {
        let id = CutsceneId(self.last_cutscene.0.wrapping_add(1));
        (self.last_cutscene, self.cutscene, self.show.caption) =
            (id, Some(Playing::default()), None);
        self.show.cutscene =
            Some(Cutscene { id, shot: None, active: None, skips: 0, skips_needed: 1 });
        self.count_votes(stage);
    }

    pub(crate) fn vote_to_skip(&mut self, machine: MachineId, id: CutsceneId) {
        if let Some(playing) = self.cutscene.as_mut().filter(|_| id == self.last_cutscene) {
            playing.votes.insert(machine);
        }
    }

    /// A machine that has left has no vote, and is not counted among those who might.
    pub(crate) fn count_votes(&mut self, stage: &Stage) {
        let (Some(playing), Some(shown)) = (&mut self.cutscene, &mut self.show.cutscene) else {
            return;
        };
        let machines: BTreeSet<MachineId> =
            stage.party.iter().filter_map(|it| it.machine).collect();
        playing.votes.retain(|it| machines.contains(it));
        (shown.skips, shown.skips_needed) =
            (playing.votes.len() as u8, (machines.len() / 2 + 1) as u8);
        playing.is_skipped |= shown.skips >= shown.skips_needed;
    }

    pub(crate) fn aim_camera(&mut self, to: Viewpoint, span: Span) {
        let (Some(playing), Some(shown)) = (&self.cutscene, &mut self.show.cutscene) else {
            return;
        };
        let from =
            shown.shot.filter(|_| span.ticks > 0).map_or(to, |Shot { from, to, span: last }| {
                let share = last.share_at(span.start.0.into());
                let between =
                    |a: Position, b: Position| on_the_wire(Vec3::from(a.0).lerp(b.0.into(), share));
                Viewpoint {
                    eye: between(from.eye, to.eye),
                    looks_at: between(from.looks_at, to.looks_at),
                }
            });
        shown.shot = Some(Shot { from, to, span });
        if !playing.has_own_region {
            shown.active = Some(Region { centre: to.looks_at, metres: ACTIVE_METRES });
        }
    }

    pub(crate) fn keep_active(&mut self, region: Region) {
        if let (Some(playing), Some(shown)) = (&mut self.cutscene, &mut self.show.cutscene) {
            (playing.has_own_region, shown.active) = (true, Some(region));
        }
    }

    pub(crate) fn end_cutscene(&mut self, stage: &mut Stage, name: String) {
        let Some(playing) = self.cutscene.take() else { return };
        (self.show.cutscene, self.show.caption) = (None, None);
        if playing.is_skipped {
            self.show.fade.iter_mut().for_each(|it| it.span.ticks = 0);
        }
        playing.devices.into_iter().for_each(|(id, open)| end_travel(stage, id, open));
        self.squads.end_staged_walks(stage);
        stage.occasions.push(Occasion::CutsceneEnd(name));
    }
}

/// Puts a device where it was sent, with whoever stands on it.
fn end_travel(stage: &mut Stage, id: DeviceId, open: bool) {
    let level = stage.world.level();
    let Some(((device, placing), bounds)) = level.device(id).zip(level.device_bounds(id)) else {
        return;
    };
    if device.repeats || placing.state.open != open || !placing.is_moving(device) {
        return;
    }
    let shift = device.travel * (f32::from(u8::from(open)) - placing.share);
    let riders = stage.world.scene().living().filter(|it| {
        device.kind == DeviceKind::Lift && is_within(bounds, it.position - Vec3::Y * Walker::STEP)
    });
    for rider in riders.copied().collect::<Vec<_>>() {
        match rider.appearance.player {
            Some(player) => stage.world.place(player, rider.position + shift),
            None => stage.world.put_actor(rider.id, rider.position + shift, rider.aim.yaw),
        }
    }
    stage.world.put_device(id, open);
}
