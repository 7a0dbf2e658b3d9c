//! Doors that open by themselves, lifts that go to and fro, and the host's word on any device.

use glam::Vec3;
use redoubt_map::{Device, DeviceKind};
use redoubt_protocol::{DeviceId, DeviceState, TICKS_PER_SECOND};

use super::{Event, World};
use crate::{Placing, Stance, Walker};

/// A device sets off this long after it is told to, so that most clients hear of it beforehand.
const NOTICE_TICKS: u32 = 6;
/// From a door to a unit that opens it. One at a run finds it open.
const DOOR_REACH: f32 = 6.0;
/// And to one in a vehicle.
const GATE_REACH: f32 = 16.0;
/// From a lift's shaft to a player who keeps it going.
const LIFT_REACH: f32 = 8.0;
/// A lift stands this long at each end.
const LIFT_WAIT_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// What is this near a moving device may lie or lean on it.
const CONTACT_REACH: f32 = 2.0;

fn is_near((min, max): (Vec3, Vec3), point: Vec3, reach: f32) -> bool {
    point.distance_squared(point.clamp(min, max)) < reach * reach
}

impl World {
    /// Sends it to the far end of its travel, or back.
    pub fn move_device(&mut self, id: DeviceId, open: bool) {
        let since = self.tick + NOTICE_TICKS;
        self.change_device(id, |it| match it.state.open == open {
            true => it.state,
            false => DeviceState { open, from: it.share, since, ..it.state },
        });
    }

    /// Puts it at one end at once.
    pub fn put_device(&mut self, id: DeviceId, open: bool) {
        let since = self.tick;
        self.change_device(id, |it| DeviceState { open, from: open.into(), since, ..it.state });
    }

    pub fn lock_device(&mut self, id: DeviceId, locked: bool) {
        self.change_device(id, |it| DeviceState { locked, ..it.state });
    }

    pub fn hide_device(&mut self, id: DeviceId, hidden: bool) {
        self.change_device(id, |it| DeviceState { hidden, ..it.state });
    }

    fn change_device(&mut self, id: DeviceId, change: impl FnOnce(&Placing) -> DeviceState) {
        let Some((_, placing)) = self.level.device(id) else { return };
        let state = change(placing);
        if state != placing.state {
            self.level.set_device(id, state);
            self.events.push(Event::Device(id, state));
            self.stir_around(id);
        }
    }

    /// Where an automatic device wants to be.
    fn wish_of(&self, id: DeviceId, device: &Device, placing: &Placing) -> Option<bool> {
        let (min, max) = self.level.device_bounds(id)?;
        let shift = device.travel * placing.share;
        let (min, max, mut living) = (min - shift, max - shift, self.scene.living());
        match device.kind {
            DeviceKind::Door => Some(living.any(|it| {
                let reach = if it.seat.is_some() { GATE_REACH } else { DOOR_REACH };
                is_near((min, max), it.position, reach)
            })),
            DeviceKind::Lift if self.tick.since(placing.arrival(device)) >= LIFT_WAIT_TICKS => {
                let shaft = (min.min(min + device.travel), max.max(max + device.travel));
                let is_called = living.any(|it| {
                    it.appearance.player.is_some() && is_near(shaft, it.position, LIFT_REACH)
                });
                is_called.then_some(!placing.state.open)
            }
            _ => None,
        }
    }

    pub(super) fn step_devices(&mut self) {
        let solid =
            self.level.devices().filter(|it| it.1.kind != DeviceKind::Prop && !it.2.state.hidden);
        let plans = solid.map(|(id, device, placing)| {
            let is_free = device.automatic && !placing.state.locked;
            let wish = is_free.then(|| self.wish_of(id, device, placing)).flatten();
            (id, placing.is_moving(device), wish)
        });
        for (id, is_moving, wish) in plans.collect::<Vec<_>>() {
            wish.into_iter().for_each(|open| self.move_device(id, open));
            if is_moving {
                self.stir_around(id);
                self.free_those_under(id);
            }
        }
    }

    /// What comes down on a unit would press it through the floor. A lift takes it aboard instead,
    /// and anything else puts it aside.
    fn free_those_under(&mut self, id: DeviceId) {
        let level = &self.level;
        let Some(((device, _), (min, max))) = level.device(id).zip(level.device_bounds(id)) else {
            return;
        };
        let (low, high) = (min - Walker::RADIUS, max + Walker::RADIUS);
        for (_, unit) in self.units.iter_mut().filter(|it| it.1.is_alive()) {
            let Stance::OnFoot(walker) = &mut unit.pawn.stance else { continue };
            let feet = walker.position;
            let is_under =
                feet.y < min.y && is_near((min, max), feet.with_y(min.y), Walker::RADIUS);
            if !is_under
                || feet.y + Walker::HEIGHT < min.y
                || Walker::fits(level, feet, walker.crouched)
            {
                continue;
            }
            let mut aside =
                [feet.with_x(low.x), feet.with_x(high.x), feet.with_z(low.z), feet.with_z(high.z)];
            aside.sort_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)));
            let aboard =
                (device.kind == DeviceKind::Lift).then_some(feet.clamp(min, max).with_y(max.y));
            if let Some(place) =
                aboard.into_iter().chain(aside).find(|&it| Walker::fits(level, it, false))
            {
                walker.put(place);
            }
        }
    }

    fn stir_around(&mut self, id: DeviceId) {
        if let Some(bounds) = self.level.device_bounds(id) {
            self.stir(|point| is_near(bounds, point, CONTACT_REACH));
        }
    }
}
