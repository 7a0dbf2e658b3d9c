//! A map as it is written: the keys of the TOML file. Angles are degrees here.

mod staging;

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Deserialize;

pub(crate) use self::staging::{Device, DeviceKind, Mark, Squad, StagingLists, Trigger};
use crate::{BreakableKind, Material};

/// The newest format that this build reads. `format/map.md` describes each one.
pub const FORMAT: u32 = 3;

/// Declares a table that holds things. Serde's `flatten` would let misspelt keys through.
macro_rules! group {
    ($name:ident { $($own:tt)* }) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, expecting = "a table")]
        pub(crate) struct $name {
            $($own)*
            #[serde(default)]
            solids: Vec<Solid>,
            #[serde(default)]
            breakables: Vec<Breakable>,
            #[serde(default)]
            spawns: Vec<Spawn>,
            #[serde(default)]
            pickups: Vec<Pickup>,
            #[serde(default)]
            vehicles: Vec<Vehicle>,
            #[serde(default)]
            teleporters: Vec<Teleporter>,
            #[serde(default)]
            lights: Vec<Light>,
            #[serde(default)]
            place: Vec<Placement>,
        }

        impl $name {
            pub(crate) fn lists(&self) -> Lists<'_> {
                let $name {
                    solids, breakables, spawns, pickups, vehicles, teleporters, lights, place, ..
                } = self;
                Lists { solids, breakables, spawns, pickups, vehicles, teleporters, lights, place }
            }
        }
    };
}

group!(File {
    /// Checked before the rest is read.
    #[serde(rename = "format")]
    _format: u32,
    pub title: String,
    #[serde(default)]
    pub description: String,
    /// Read before the rest, as the packs are gathered.
    #[serde(default, rename = "packs")]
    _packs: Vec<String>,
    #[serde(default)]
    pub sky: Sky,
    #[serde(default)]
    pub colours: BTreeMap<String, String>,
    #[serde(default)]
    pub materials: BTreeMap<String, OwnMaterial>,
    #[serde(default)]
    pub pieces: BTreeMap<String, Piece>,
    #[serde(default)]
    pub zones: Vec<Zone>,
    pub script: Option<String>,
    #[serde(default)]
    devices: Vec<Device>,
    #[serde(default)]
    marks: Vec<Mark>,
    #[serde(default)]
    triggers: Vec<Trigger>,
    #[serde(default)]
    squads: Vec<Squad>,
});

/// A file of colours, materials and pieces that maps share.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Pack {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default, rename = "packs")]
    _packs: Vec<String>,
    #[serde(default)]
    pub colours: BTreeMap<String, String>,
    #[serde(default)]
    pub materials: BTreeMap<String, OwnMaterial>,
    #[serde(default)]
    pub pieces: BTreeMap<String, Piece>,
}

group!(Piece {});

group!(Zone {
    pub name: String,
    #[serde(default)]
    pub exits: Vec<Exit>,
    #[serde(default)]
    devices: Vec<Device>,
    #[serde(default)]
    marks: Vec<Mark>,
    #[serde(default)]
    triggers: Vec<Trigger>,
    #[serde(default)]
    squads: Vec<Squad>,
});

impl File {
    pub(crate) fn staging(&self) -> StagingLists<'_> {
        let File { devices, marks, triggers, squads, .. } = self;
        StagingLists { devices, marks, triggers, squads }
    }
}

impl Zone {
    pub(crate) fn staging(&self) -> StagingLists<'_> {
        let Zone { devices, marks, triggers, squads, .. } = self;
        StagingLists { devices, marks, triggers, squads }
    }
}

/// What the whole map, a piece and a zone all hold.
#[derive(Default)]
pub(crate) struct Lists<'a> {
    pub solids: &'a [Solid],
    pub breakables: &'a [Breakable],
    pub spawns: &'a [Spawn],
    pub pickups: &'a [Pickup],
    pub vehicles: &'a [Vehicle],
    pub teleporters: &'a [Teleporter],
    pub lights: &'a [Light],
    pub place: &'a [Placement],
}

/// Read as a list, since `toml` drops the numbers past the end of an array without a word.
#[derive(Deserialize, Clone, Copy, Default)]
#[serde(try_from = "Vec<f32>")]
pub(crate) struct Point(pub Vec3);

impl TryFrom<Vec<f32>> for Point {
    type Error = String;

    fn try_from(numbers: Vec<f32>) -> Result<Point, String> {
        match numbers[..] {
            [x, y, z] => Ok(Point(Vec3::new(x, y, z))),
            _ => Err(format!("expected three numbers, [x, y, z], and found {}", numbers.len())),
        }
    }
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Sky {
    pub zenith: Option<String>,
    pub horizon: Option<String>,
    pub ambient: Option<String>,
    pub sunlight: Option<String>,
    pub sun: Option<Point>,
    pub fog_distance: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct OwnMaterial {
    pub base: Material,
    pub tint: Option<String>,
    #[serde(default)]
    pub decoration: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Solid {
    #[serde(default)]
    pub shape: Shape,
    pub from: Option<Point>,
    pub to: Option<Point>,
    pub points: Option<Vec<Point>>,
    pub holes: Option<Vec<Hole>>,
    pub rises: Option<Compass>,
    pub axis: Option<Axis>,
    pub sides: Option<u32>,
    pub taper: Option<f32>,
    #[serde(default)]
    pub turn: f32,
    pub material: Option<String>,
    pub tint: Option<String>,
    pub decoration: Option<bool>,
}

#[derive(Deserialize, Clone, Copy, Default, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shape {
    #[default]
    Box,
    Ramp,
    Stairs,
    Cylinder,
    Arch,
    Hull,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Hole {
    pub from: Point,
    pub to: Point,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Compass {
    North,
    East,
    South,
    West,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Axis {
    X,
    Y,
    Z,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Breakable {
    pub name: Option<String>,
    pub from: Point,
    pub to: Point,
    pub kind: BreakableKind,
    pub health: Option<f32>,
    #[serde(default)]
    pub turn: f32,
    pub material: Option<String>,
    pub tint: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Spawn {
    pub at: Point,
    #[serde(default)]
    pub facing: f32,
    pub team: Option<Team>,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Team {
    Red,
    Blue,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Pickup {
    pub at: Point,
    pub item: String,
    pub respawn: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Vehicle {
    pub at: Point,
    pub kind: String,
    #[serde(default)]
    pub facing: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Teleporter {
    pub from: Pad,
    pub to: Pad,
    #[serde(default)]
    pub two_way: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [0, 0, 0] }")]
pub(crate) struct Pad {
    pub at: Point,
    #[serde(default)]
    pub facing: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Light {
    pub at: Point,
    pub colour: Option<String>,
    pub radius: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Exit {
    pub from: Point,
    pub to: Point,
    pub zone: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Placement {
    pub piece: String,
    #[serde(default)]
    pub at: Point,
    #[serde(default)]
    pub turn: f32,
    pub scale: Option<Point>,
    pub repeat: Option<Repeat>,
    #[serde(default)]
    pub symmetry: Vec<Symmetry>,
    pub rival: Option<Symmetry>,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields, expecting = "a table such as { count = 4, step = [2, 0, 0] }")]
pub(crate) struct Repeat {
    pub count: u32,
    #[serde(default)]
    pub step: Point,
    #[serde(default)]
    pub turn: f32,
}

#[derive(Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Symmetry {
    MirrorX,
    MirrorZ,
    HalfTurn,
}
