//! A map that has been read and checked. Lengths are metres, angles radians, and Y is up.
//!
//! A yaw of zero faces -Z, and a greater one turns left.

use glam::Vec3;
use redoubt_protocol::{ContentHash, Item, Team, VehicleKind};
use serde::Deserialize;

use crate::{Device, Mark, Mission, Solid, Squad, Trigger};

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub title: String,
    /// A line for the map screen.
    pub description: String,
    /// Of the content, so that line endings, spacing and comments do not change it.
    pub hash: ContentHash,
    pub sky: Sky,
    /// Never empty. Each holds its own things and those that the whole map shares.
    pub zones: Vec<Zone>,
    /// Only a campaign level has one.
    pub mission: Option<Mission>,
}

/// The part of a map that is loaded at one time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Zone {
    pub name: String,
    pub solids: Vec<Solid>,
    /// A `BreakableId` is an index into these.
    pub breakables: Vec<Breakable>,
    pub spawns: Vec<Spawn>,
    pub pickups: Vec<Pickup>,
    pub vehicles: Vec<VehicleSpot>,
    pub teleporters: Vec<Teleporter>,
    pub lights: Vec<Light>,
    pub exits: Vec<Exit>,
    /// A `DeviceId` is an index into these.
    pub devices: Vec<Device>,
    pub marks: Vec<Mark>,
    pub triggers: Vec<Trigger>,
    pub squads: Vec<Squad>,
}

/// Red, green and blue from 0 to 1, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub [f32; 3]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    pub zenith: Colour,
    /// Also the colour of the fog.
    pub horizon: Colour,
    /// The light on what the sun does not reach.
    pub ambient: Colour,
    pub sunlight: Colour,
    /// A unit vector towards the sun or moon.
    pub sun: Vec3,
    /// How far off the fog hides about two thirds of a thing.
    pub fog_distance: f32,
}

/// What a solid is made of. It sets the texture, and the sound of steps and shots on it.
#[derive(Deserialize, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[serde(rename_all = "lowercase")]
pub enum Material {
    Concrete,
    Brick,
    Tile,
    Metal,
    Grating,
    /// Warning stripes.
    Hazard,
    Wood,
    Rock,
    Sand,
    Grass,
    Snow,
    Glass,
    /// It shines in its tint, whatever light falls on it.
    Glow,
    /// Not drawn. It stops units and vehicles, and lets shots through.
    Invisible,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Breakable {
    /// For a script. Several may share one.
    pub name: Option<String>,
    pub solid: Solid,
    pub kind: BreakableKind,
    /// In full shields.
    pub health: f32,
}

#[derive(Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum BreakableKind {
    /// Shots and missiles go through it as they harm it.
    Glass,
    /// It is cover until it breaks.
    Scenery,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spawn {
    /// Of the feet.
    pub position: Vec3,
    pub yaw: f32,
    /// In a team game, only this team uses it.
    pub team: Option<Team>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pickup {
    /// On the floor under the item.
    pub position: Vec3,
    pub item: Item,
    pub respawn_seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VehicleSpot {
    /// On the ground under its middle.
    pub position: Vec3,
    pub yaw: f32,
    pub kind: VehicleKind,
}

/// It takes a unit on foot from the first pad to the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Teleporter {
    pub pads: [Pad; 2],
    /// And from the second to the first.
    pub two_way: bool,
}

impl Teleporter {
    /// Each way through it: the pad to step on, and the pad to arrive at.
    pub fn routes(&self) -> impl Iterator<Item = [Pad; 2]> + use<> {
        let [first, second] = self.pads;
        std::iter::once([first, second]).chain(self.two_way.then_some([second, first]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pad {
    /// Its centre, on the floor.
    pub position: Vec3,
    /// The way that a unit faces when it arrives here.
    pub yaw: f32,
}

impl Pad {
    pub const RADIUS: f32 = 0.9;

    /// Whether a unit with its feet here is on the pad.
    pub fn holds(&self, feet: Vec3) -> bool {
        let offset = feet - self.position;
        offset.with_y(0.0).length() < Pad::RADIUS && (-0.5..1.5).contains(&offset.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub position: Vec3,
    pub colour: Colour,
    /// Where it has faded to nothing.
    pub radius: f32,
}

/// A box that leads to another zone in the campaign. A multiplayer game takes no notice of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exit {
    pub min: Vec3,
    pub max: Vec3,
    /// An index into [`Map::zones`].
    pub zone: usize,
}
