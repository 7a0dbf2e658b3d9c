//! Where a level's doors, lifts, switches and props are at a time.

use std::borrow::Cow;

use glam::{Affine3A, Quat, Vec3};
use redoubt_map::{Device, DeviceKind};
use redoubt_protocol::{DeviceId, DeviceState, TICKS_PER_SECOND, Tick};

use super::level::Level;

/// One device as a level has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    pub state: DeviceState,
    /// The share of its travel that it has made, at the level's time.
    pub share: f32,
}

#[netfmt::agreed]
impl Placing {
    pub(super) fn at_first(device: &Device) -> Placing {
        let Device { locked, hidden, .. } = *device;
        let open = device.kind == DeviceKind::Prop && device.automatic;
        Placing {
            state: DeviceState { open, locked, hidden, ..DeviceState::default() },
            share: 0.0,
        }
    }

    fn share_at(&self, device: &Device, ticks: f64) -> f32 {
        let DeviceState { open, from, since, .. } = self.state;
        let seconds = (ticks - f64::from(since.0)).max(0.0) / f64::from(TICKS_PER_SECOND);
        let (from, gone) = (f64::from(from), seconds / f64::from(device.seconds));
        let share = match (open, device.repeats) {
            (true, true) => (from + gone).fract(),
            (true, false) => (from + gone).min(1.0),
            (false, true) => from,
            (false, false) => (from - gone).max(0.0),
        };
        share as f32
    }
}

impl Placing {
    /// Whether it has yet to get where it is bound.
    pub fn is_moving(&self, device: &Device) -> bool {
        let end = if self.state.open { 1.0 } else { 0.0 };
        if device.repeats { self.state.open } else { self.share != end }
    }

    /// When it gets there, or got there.
    pub(crate) fn arrival(&self, device: &Device) -> Tick {
        let left = if self.state.open { 1.0 - self.state.from } else { self.state.from };
        let ticks = (left * device.seconds * TICKS_PER_SECOND as f32).ceil() as u32;
        Tick(self.state.since.0.saturating_add(ticks))
    }

    /// From where its solids are written to where they are.
    pub fn transform(&self, device: &Device) -> Affine3A {
        let turn = Quat::from_rotation_y(device.turn * self.share);
        let shift = device.pivot + device.travel * self.share - turn * device.pivot;
        Affine3A::from_rotation_translation(turn, shift)
    }
}

impl Level {
    pub fn devices(&self) -> impl Iterator<Item = (DeviceId, &Device, &Placing)> {
        let all = self.zone().devices.iter().zip(&self.placings);
        (0..=u8::MAX).zip(all).map(|(id, (device, placing))| (DeviceId(id), device, placing))
    }

    pub fn device(&self, id: DeviceId) -> Option<(&Device, &Placing)> {
        self.zone().devices.get(usize::from(id.0)).zip(self.placings.get(usize::from(id.0)))
    }

    /// The least and greatest corner of the box around a device that does not turn, where it is now.
    pub fn device_bounds(&self, id: DeviceId) -> Option<(Vec3, Vec3)> {
        let ((min, max), shift) =
            (self.geometry.device_bounds.get(usize::from(id.0))?, self.shift_of(id));
        Some((min + shift, max + shift))
    }

    /// It takes no notice of a device that the zone lacks, or of a state that is out of range.
    #[netfmt::agreed]
    pub fn set_device(&mut self, id: DeviceId, state: DeviceState) {
        if let Some(placing) = self.placings.get_mut(usize::from(id.0))
            && (0.0..=1.0).contains(&state.from)
        {
            placing.state = state;
            self.set_time(self.ticks);
        }
    }

    /// Puts each device where it is at this time, in the host's ticks.
    #[netfmt::agreed]
    pub fn set_time(&mut self, ticks: f64) {
        self.ticks = ticks;
        for (placing, device) in self.placings.iter_mut().zip(&self.map.zones[self.zone].devices) {
            placing.share = placing.share_at(device, ticks);
        }
    }

    /// The same at another time, as far as what collides goes.
    #[netfmt::agreed]
    pub fn at_time(&self, ticks: f64) -> Cow<'_, Level> {
        let mut level = Cow::Borrowed(self);
        let mut solid = self.devices().filter(|it| it.1.kind != DeviceKind::Prop);
        if solid.any(|(_, device, placing)| placing.share_at(device, ticks) != placing.share) {
            level.to_mut().set_time(ticks);
        }
        level
    }

    /// The same without the devices that have moved since a tick, which a client may have had anywhere.
    pub fn without_devices_moved_since(&self, tick: Tick) -> Cow<'_, Level> {
        let mut level = Cow::Borrowed(self);
        for (id, device, placing) in self.devices().filter(|it| it.1.kind != DeviceKind::Prop) {
            if placing.arrival(device) > tick {
                level.to_mut().placings[usize::from(id.0)].state.hidden = true;
            }
        }
        level
    }
}
