//! What a campaign level has beyond a multiplayer map: a script, and the things that it names.

use glam::Vec3;
use redoubt_protocol::{Skin, VehicleKind};

use crate::Solid;

#[derive(Clone, Debug, PartialEq)]
pub struct Mission {
    /// In Rhai, with plain line feeds.
    pub script: String,
    /// The line of the map's file that the script's first line is on, counted from 1.
    pub first_line: usize,
}

/// Solids that move as one, from where they are written to the end of their travel and back.
#[derive(Clone, Debug, PartialEq)]
pub struct Device {
    pub name: String,
    /// What a switch's prompt says that it does.
    pub title: String,
    pub kind: DeviceKind,
    /// Never empty.
    pub solids: Vec<Solid>,
    pub travel: Vec3,
    /// How far a prop turns over its travel, about the upright through `pivot`.
    pub turn: f32,
    pub pivot: Vec3,
    /// From end to end. It is above zero.
    pub seconds: f32,
    /// A door opens for whoever comes near, and a lift goes to and fro while a player is near.
    /// A prop is moving from the start.
    pub automatic: bool,
    /// A prop starts its travel again whenever it gets to the end.
    pub repeats: bool,
    /// At first.
    pub locked: bool,
    pub hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceKind {
    Door,
    /// It travels straight up or down.
    Lift,
    /// A player uses it with the interact button, which opens it.
    Switch,
    /// Everything passes through it.
    Prop,
}

impl Device {
    /// The least and greatest corner of the box around it, where it is written.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let all = self.solids.iter().map(Solid::bounds);
        all.fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}

/// A point for a camera, an objective, or something that the script puts down.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub name: String,
    pub position: Vec3,
    pub yaw: f32,
}

/// A box that tells the script when a player comes into it.
#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub name: String,
    pub min: Vec3,
    pub max: Vec3,
}

/// Enemies or allies that the script brings in together.
#[derive(Clone, Debug, PartialEq)]
pub struct Squad {
    pub name: String,
    /// Its start, on the floor.
    pub position: Vec3,
    pub yaw: f32,
    /// One for each of them. An actor's skin says what kind it is, of what rank, and on which side.
    pub members: Vec<Skin>,
    /// It stands at the start. The first member drives it, and the second has its gun.
    pub vehicle: Option<VehicleKind>,
}
