//! The sounds of doors, lifts and switches, which follow from how each has changed.

use redoubt_map::DeviceKind;
use redoubt_protocol::ZoneId;

use super::stage::Stage;
use crate::clip::Clip;
use crate::command::{Note, Source};
use crate::ear::Place;

/// The loudest motors are kept.
const MOST_LOOPS: usize = 4;

#[derive(Default)]
pub(super) struct Devices {
    zone: Option<ZoneId>,
    before: Vec<Motion>,
}

#[derive(Clone, Copy, PartialEq)]
struct Motion {
    open: bool,
    moving: bool,
}

impl Devices {
    /// Until it has settled, a change is only news of how things stand.
    pub(super) fn update(&mut self, stage: &mut Stage, has_settled: bool) {
        let level = stage.hearing.level;
        if self.zone.replace(level.zone_id()) != Some(level.zone_id()) || !has_settled {
            self.before.clear();
        }
        let before = std::mem::take(&mut self.before);
        let mut loops = Vec::new();
        for (id, device, placing) in level.devices() {
            let now = Motion { open: placing.state.open, moving: placing.is_moving(device) };
            let was = before.get(usize::from(id.0)).copied().unwrap_or(now);
            self.before.push(now);
            let Some((min, max)) = level.device_bounds(id).filter(|_| !placing.state.hidden) else {
                continue;
            };
            // From its nearest point, so that it is not behind itself.
            let note = |clip| Note::new(clip, Place::at(stage.ear.position.clamp(min, max)));
            let [start, motor, stop] = match device.kind {
                DeviceKind::Door => [Clip::DoorStart, Clip::DoorSlide, Clip::DoorStop].map(note),
                DeviceKind::Lift => [Clip::LiftStart, Clip::LiftMotor, Clip::LiftStop].map(note),
                DeviceKind::Switch if now.open && !was.open => {
                    stage.play(note(Clip::Switch));
                    continue;
                }
                // A prop may be anything, so its script gives it what sound it needs.
                DeviceKind::Switch | DeviceKind::Prop => continue,
            };
            if now != was {
                stage.play(if now.moving { start } else { stop });
            }
            if now.moving {
                loops.push((Source::Device(id), motor));
            }
        }
        stage.hold_loudest(loops, MOST_LOOPS);
    }
}
