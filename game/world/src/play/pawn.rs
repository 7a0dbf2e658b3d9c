//! The part of a unit that its player's commands and the host's grants decide.

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_protocol::{
    Aim, Appearance, Attacks, Buttons, Grant, Input, ObjectId, PlayerId, Seat, SeatRole, Skin,
    Step, UnitFlags, UnitId, VehicleKind, Vitals, Weapon,
};

use super::arms::{Arms, Hands, Task};
use super::attack::Attack;
use crate::physics::driving::drive;
use crate::{Body, Level, Owner, Stride, Surroundings, UnitView, Walker, seat_position};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pawn {
    pub stance: Stance,
    pub arms: Arms,
    pub aim: Aim,
    pub light_on: bool,
    attacks: Attacks,
    /// In the last step, for the buttons that act when they go down.
    held: Buttons,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    OnFoot(Walker),
    Seated(Ride),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ride {
    pub seat: Seat,
    pub kind: VehicleKind,
    /// The vehicle's. A driver's steps move it; for a gunner it is a copy that is kept fresh.
    pub body: Body,
}

#[netfmt::agreed]
impl Stance {
    pub fn ride(&self) -> Option<&Ride> {
        match self {
            Stance::OnFoot(_) => None,
            Stance::Seated(ride) => Some(ride),
        }
    }

    pub fn feet(&self) -> Vec3 {
        match self {
            Stance::OnFoot(walker) => walker.position,
            Stance::Seated(ride) => seat_position(ride.kind, &ride.body, ride.seat.role),
        }
    }

    pub fn velocity(&self) -> Vec3 {
        match self {
            Stance::OnFoot(walker) => walker.velocity,
            Stance::Seated(ride) => ride.body.velocity,
        }
    }

    fn is_crouched(&self) -> bool {
        !matches!(self, Stance::OnFoot(Walker { crouched: false, .. }))
    }

    pub fn eye(&self) -> Vec3 {
        self.feet() + Vec3::Y * Walker::eye_height(self.is_crouched())
    }

    /// The moving half of a step, which a client replays after a correction.
    pub fn travel(&mut self, input: &Input, around: Surroundings) -> Stride {
        match self {
            Stance::OnFoot(walker) => return walker.step(input, around),
            Stance::Seated(Ride { seat, kind, body }) if seat.role == SeatRole::Driver => {
                drive(body, (seat.vehicle, catalog().vehicle(*kind)), input, around);
            }
            Stance::Seated(_) => {}
        }
        Stride::default()
    }
}

#[netfmt::agreed]
impl Ride {
    /// Beside the vehicle if there is room and no wall between, or else in its middle, for the hull to push out.
    fn way_out(&self, level: &Level) -> Walker {
        let def = catalog().vehicle(self.kind);
        let clear = def.wheel.mount + Vec3::splat(def.hull.radius);
        let beside =
            [Vec3::NEG_X, Vec3::X, Vec3::Z, Vec3::NEG_Z].map(|it| self.body.point(it * clear));
        let open = |feet: &Vec3| {
            let (way, reach) = (*feet - self.body.position).normalize_and_length();
            Walker::fits(level, *feet, false)
                && level.ray(self.body.position, way, reach, crate::Probe::Body).is_none()
        };
        let feet = beside.into_iter().find(open).unwrap_or(self.body.position);
        Walker { velocity: self.body.velocity / 2.0, ..Walker::at(feet) }
    }
}

#[netfmt::agreed]
impl Pawn {
    /// It carries nothing until an inventory is granted.
    pub fn spawn(position: Vec3, yaw: f32, skin: Skin) -> Pawn {
        Pawn {
            stance: Stance::OnFoot(Walker::at(position)),
            arms: Arms::default(),
            aim: Aim { yaw, pitch: 0.0 },
            light_on: catalog().skin(skin).built_in_light,
            attacks: Attacks::default(),
            held: Buttons::default(),
        }
    }

    /// Applies any grant but a spawn, and returns the weapon that it had to drop.
    pub fn take(
        &mut self,
        grant: Grant,
        level: &Level,
        vehicle: impl FnOnce(ObjectId) -> Option<Body>,
    ) -> Option<Weapon> {
        match grant {
            Grant::Spawn { .. } => {}
            Grant::Inventory(inventory) => self.arms.replace(inventory),
            Grant::Weapon(weapon) => return self.arms.take_weapon(weapon),
            Grant::Grenade(kind) => self.arms.take_grenade(kind),
            Grant::Board { seat, kind } => {
                let here = Body::at(self.stance.feet() + Vec3::Y, self.aim.yaw);
                let body = vehicle(seat.vehicle).unwrap_or(here);
                self.stance = Stance::Seated(Ride { seat, kind, body });
                self.arms.occupy(match seat.role {
                    SeatRole::Driver => Hands::OnTheWheel,
                    SeatRole::Gunner => Hands::OnTheGun(catalog().gun_of(kind)),
                });
            }
            Grant::Alight => {
                if let Stance::Seated(ride) = self.stance {
                    self.stance = Stance::OnFoot(ride.way_out(level));
                    self.arms.occupy(Hands::Free);
                }
            }
        }
        None
    }

    /// The other half of a step, after [`Stance::travel`]. It is never replayed.
    pub fn act(&mut self, player: PlayerId, step: Step, input: &Input) -> Option<Attack> {
        self.act_as(Owner { player: Some(player), unit: None, vehicle: None }, step, input)
    }

    pub(crate) fn act_as(&mut self, by: Owner, step: Step, input: &Input) -> Option<Attack> {
        let before = std::mem::replace(&mut self.held, input.buttons);
        self.aim = input.aim;
        self.light_on ^= input.buttons.flashlight && !before.flashlight;
        let deed = self.arms.step(input.buttons, before)?;
        if matches!(deed, crate::Deed::Fired(_)) {
            self.attacks = self.attacks.next();
        }
        let vehicle = self.stance.ride().map(|it| it.seat.vehicle);
        let by = Owner { vehicle, ..by };
        Some(Attack { by, step, deed, eye: self.stance.eye(), aim: self.aim })
    }
}

impl Pawn {
    pub(crate) fn presses_interact(&self, input: &Input) -> bool {
        input.buttons.interact && !self.held.interact
    }

    /// As a living unit that does not flash.
    pub fn view(&self, id: UnitId, vitals: Vitals, appearance: Appearance) -> UnitView {
        let walker = match self.stance {
            Stance::OnFoot(walker) => Some(walker),
            Stance::Seated(_) => None,
        };
        let flags = UnitFlags {
            alive: true,
            crouched: self.stance.is_crouched(),
            airborne: walker.is_some_and(|it| !it.grounded),
            reloading: self.arms.task == Task::Reloading,
            striking: self.arms.task == Task::Striking,
            throwing: self.arms.task == Task::Throwing,
            light_on: self.light_on,
            teleport_parity: walker.is_some_and(|it| it.teleport_parity),
            ..UnitFlags::default()
        };
        UnitView {
            id,
            position: self.stance.feet(),
            velocity: self.stance.velocity(),
            aim: self.aim,
            seat: self.stance.ride().map(|it| it.seat),
            flags,
            attacks: self.attacks,
            vitals,
            appearance: Appearance { weapon_in_hand: self.arms.weapon(), ..appearance },
        }
    }
}
