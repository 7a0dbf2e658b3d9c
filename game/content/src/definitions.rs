//! What `definitions.toml` holds. Times are ticks, lengths metres, and harm is in full shields.

use glam::Vec3;
use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct File {
    pub(crate) first_weapon: String,
    pub(crate) frag: String,
    pub(crate) plasma: String,
    pub(crate) melee: Harm,
    pub(crate) weapon: Vec<WeaponDef>,
    pub(crate) missile: Vec<MissileDef>,
    pub(crate) vehicle: Vec<VehicleDef>,
    pub(crate) skin: Vec<SkinDef>,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponDef {
    /// What maps call it.
    pub name: String,
    pub title: String,
    /// It goes on firing while the trigger is held.
    #[serde(default)]
    pub automatic: bool,
    /// From one shot to the next.
    pub interval: u8,
    /// Zero for a vehicle's gun, which never runs out.
    #[serde(default)]
    pub magazine: u16,
    /// The rounds that come with it, beside the magazine. Twice as many can be carried.
    #[serde(default)]
    pub spare: u16,
    #[serde(default)]
    pub reload: u8,
    /// From taking it in hand to its first shot.
    pub ready: u8,
    /// The most that a shot strays from the aim, in degrees.
    pub spread: f32,
    /// Magnification.
    pub zoom: f32,
    pub fires: Fires,
}

impl WeaponDef {
    pub fn is_mounted(&self) -> bool {
        self.magazine == 0
    }

    pub fn most_spare(&self) -> u16 {
        2 * self.spare
    }

    /// None if it fires a missile.
    pub fn bullets(&self) -> Option<&Bullets> {
        match &self.fires {
            Fires::Bullets(bullets) => Some(bullets),
            Fires::Missile(_) => None,
        }
    }
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fires {
    Bullets(Bullets),
    /// A missile's name.
    Missile(String),
}

/// Shots that arrive at once.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Bullets {
    /// For each round.
    pub count: u8,
    pub range: f32,
    /// Past this, the harm falls off, to a quarter at `range`.
    pub full_range: f32,
    pub harm: Harm,
}

impl Bullets {
    /// The share of the harm that is left this far away.
    pub fn strength_at(&self, distance: f32) -> f32 {
        let fading = (self.range - self.full_range).max(f32::EPSILON);
        1.0 - 0.75 * ((distance - self.full_range) / fading).clamp(0.0, 1.0)
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Harm {
    pub amount: f32,
    /// Multiplies it against a shield.
    pub shield: f32,
    /// Multiplies what gets past the shield, when it hits the head.
    pub head: f32,
    /// Multiplies it against a vehicle.
    pub vehicle: f32,
    /// The speed that it gives, in metres a second. Only a shock wave or a vehicle pushes the living.
    pub push: f32,
}

impl Default for Harm {
    fn default() -> Harm {
        Harm { amount: 0.0, shield: 1.0, head: 1.0, vehicle: 1.0, push: 0.0 }
    }
}

impl Harm {
    pub fn scaled(self, share: f32) -> Harm {
        Harm { amount: self.amount * share, push: self.push * share, ..self }
    }
}

/// A grenade, rocket or shell.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct MissileDef {
    pub name: String,
    pub title: String,
    /// In metres a second.
    pub speed: f32,
    /// How far above the aim it is thrown, in degrees.
    pub lob: f32,
    /// The share of gravity that it feels.
    pub gravity: f32,
    /// From its launch until it explodes by itself.
    pub fuse: u16,
    pub contact: Contact,
    pub blast: Burst,
    pub shock_wave: Burst,
}

/// What a missile does when it meets something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Contact {
    Bounce,
    Stick,
    Explode,
}

/// One effect of an explosion. It is whole in the inner third of its radius, and then fades.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Burst {
    pub radius: f32,
    pub harm: Harm,
}

/// Places on it are from its centre of mass, with -Z ahead.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct VehicleDef {
    pub name: String,
    pub title: String,
    /// Whether it is in the light vehicle set.
    pub light: bool,
    pub health: f32,
    /// In light vehicles. It divides every push.
    pub mass: f32,
    /// In metres a second.
    pub top_speed: f32,
    /// In metres a second, each second.
    pub acceleration: f32,
    /// The front wheels' full turn at low speed, in degrees.
    pub steering: f32,
    /// The sideways acceleration that its tyres hold before they slide.
    pub grip: f32,
    pub hull: Hull,
    pub wheel: Wheel,
    /// Where the feet of each seat's unit are.
    pub driver: Vec3,
    pub gunner: Vec3,
    /// A weapon's name.
    pub gun: String,
}

/// Balls of one size, which together are what collides and what is shot.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Hull {
    pub radius: f32,
    pub centres: Vec<Vec3>,
}

/// The right rear wheel. The other three mirror it.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Wheel {
    pub radius: f32,
    /// The top of its spring.
    pub mount: Vec3,
    /// From the mount to the bottom of the tyre, with the spring at full length.
    pub reach: f32,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct SkinDef {
    pub name: String,
    /// Of the armour, in sRGB.
    pub colour: [f32; 3],
    /// It carries a lamp that shines all round and is on when it spawns, in place of a flashlight.
    #[serde(default)]
    pub built_in_light: bool,
    /// The enemy or ally that wears it. No player can choose such a skin.
    pub actor: Option<ActorDef>,
}

/// One rank of one kind of enemy or ally.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ActorDef {
    pub title: String,
    pub figure: Figure,
    /// From 1. A kill is worth this many points.
    pub rank: u8,
    /// The skin's name of the next rank up.
    pub promotion: Option<String>,
    #[serde(default)]
    pub ally: bool,
    /// A weapon's name.
    pub weapon: String,
    #[serde(default)]
    pub grenades: u8,
    /// A player has 0.7 and 1.
    pub health: f32,
    pub shield: f32,
}

/// What a unit looks like, and how it fights if it is an actor. All are a player's size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    /// A person.
    #[default]
    Soldier,
    /// A machine that fights from cover at middle range.
    Sentry,
    /// A light one that rushes in.
    Stalker,
    /// A slow and heavily shielded one.
    Warden,
    /// A frail one that shoots from afar.
    Marksman,
}
