//! The makes of figure, their proportions, and the parts that each is jointed from.
//!
//! A part has its joint at the origin; a limb hangs down from it, with the point of its knee or
//! elbow towards -Z. Every make has its head where a player's is hit.

use glam::{Vec3, vec3};
use redoubt_content::{Figure, catalog};
use redoubt_protocol::Skin;

use super::shaper::Shaper;
use super::{machines, soldier, trooper};

pub(crate) const ANKLE_HEIGHT: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Make {
    /// A player, in a suit of armour.
    #[default]
    Soldier,
    /// An ally, in cloth and an open helmet.
    Trooper,
    Sentry,
    Stalker,
    Warden,
    Marksman,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Limb {
    Head,
    Chest,
    Hips,
    UpperArm,
    Forearm,
    Thigh,
    Shin,
    Boot,
    /// A machine's, on its head until it dies.
    Eye,
    /// The built-in light, on the chest.
    Lantern,
    /// On the head from the second rank.
    Crest,
    /// On the chest from the third.
    Regalia,
    /// The hips, chest and head as one, from far off.
    Outline,
}

pub(crate) struct Build {
    /// From the feet, standing.
    pub(crate) waist: Vec3,
    /// The right ones, from the waist.
    pub(crate) shoulder: Vec3,
    pub(crate) hip: Vec3,
    pub(crate) neck: Vec3,
    /// From the neck.
    pub(crate) eye: Vec3,
    /// Of a weapon at rest, from between the shoulders.
    pub(crate) grip: Vec3,
    /// The upper bone and the lower. An arm ends in the middle of the fist.
    pub(crate) arm: [f32; 2],
    pub(crate) leg: [f32; 2],
    /// The way that the right knee points.
    pub(crate) knee: Vec3,
    /// How far the chest leans forward, in radians.
    pub(crate) hunch: f32,
    /// Of its steps and of its limbs, where a soldier's are 1.
    pub(crate) stride: f32,
    pub(crate) girth: f32,
}

#[rustfmt::skip]
pub(crate) const PERSON: Build = Build {
    waist: vec3(0.0, 0.93, 0.0), shoulder: vec3(0.26, 0.46, 0.0), hip: vec3(0.11, -0.03, 0.0),
    neck: vec3(0.0, 0.56, -0.01), eye: vec3(0.0, 0.135, -0.16), grip: vec3(0.15, -0.13, -0.27),
    arm: [0.29, 0.34], leg: [0.43, 0.42], knee: vec3(0.3, 0.2, -1.0), hunch: 0.0, stride: 1.0, girth: 1.0,
};
#[rustfmt::skip]
pub(super) const SENTRY: Build = Build {
    shoulder: vec3(0.3, 0.45, 0.0), hip: vec3(0.15, -0.03, 0.0), eye: vec3(0.0, 0.13, -0.18),
    arm: [0.31, 0.37], girth: 0.85, ..PERSON
};
#[rustfmt::skip]
pub(super) const STALKER: Build = Build {
    waist: vec3(0.0, 1.06, 0.24), shoulder: vec3(0.24, 0.42, 0.0), hip: vec3(0.15, -0.02, 0.0),
    neck: vec3(0.0, 0.58, 0.0), eye: vec3(0.0, 0.08, -0.2), grip: vec3(0.12, -0.26, -0.24),
    arm: [0.36, 0.42], leg: [0.5, 0.66], knee: vec3(0.45, 0.2, 1.0), hunch: 0.6, stride: 0.85, girth: 0.8,
};
#[rustfmt::skip]
pub(super) const WARDEN: Build = Build {
    waist: vec3(0.0, 0.8, 0.0), shoulder: vec3(0.38, 0.55, 0.0), hip: vec3(0.2, -0.03, 0.0),
    neck: vec3(0.0, 0.7, -0.04), eye: vec3(0.0, 0.11, -0.19), grip: vec3(0.25, -0.27, -0.36),
    arm: [0.37, 0.44], leg: [0.38, 0.36], knee: vec3(0.4, 0.2, -1.0), hunch: 0.0, stride: 0.8, girth: 1.6,
};
#[rustfmt::skip]
pub(super) const MARKSMAN: Build = Build {
    waist: vec3(0.0, 1.06, 0.0), shoulder: vec3(0.2, 0.36, 0.0), hip: vec3(0.1, -0.03, 0.0),
    neck: vec3(0.0, 0.45, 0.0), eye: vec3(0.04, 0.09, -0.26), grip: vec3(0.12, -0.07, -0.3),
    arm: [0.31, 0.36], leg: [0.48, 0.5], stride: 1.15, girth: 0.6, ..PERSON
};

impl Make {
    pub(super) const ALL: [Make; 6] = {
        use Make::*;
        [Soldier, Trooper, Sentry, Stalker, Warden, Marksman]
    };

    pub(crate) fn of(skin: Skin) -> Make {
        match catalog().skin(skin).actor.as_ref().map(|it| it.figure) {
            None => Make::Soldier,
            Some(Figure::Soldier) => Make::Trooper,
            Some(Figure::Sentry) => Make::Sentry,
            Some(Figure::Stalker) => Make::Stalker,
            Some(Figure::Warden) => Make::Warden,
            Some(Figure::Marksman) => Make::Marksman,
        }
    }

    pub(crate) fn is_machine(self) -> bool {
        !matches!(self, Make::Soldier | Make::Trooper)
    }

    pub(crate) fn build(self) -> &'static Build {
        match self {
            Make::Soldier | Make::Trooper => &PERSON,
            Make::Sentry => &SENTRY,
            Make::Stalker => &STALKER,
            Make::Warden => &WARDEN,
            Make::Marksman => &MARKSMAN,
        }
    }

    pub(super) fn shape(self, limb: Limb, it: &mut Shaper) {
        match self {
            Make::Soldier => soldier::shape(limb, it),
            Make::Trooper => trooper::shape(limb, it),
            Make::Sentry => machines::sentry(limb, it),
            Make::Stalker => machines::stalker(limb, it),
            Make::Warden => machines::warden(limb, it),
            Make::Marksman => machines::marksman(limb, it),
        }
    }
}

impl Limb {
    pub(super) const ALL: [Limb; 13] = {
        use Limb::*;
        [
            Head, Chest, Hips, UpperArm, Forearm, Thigh, Shin, Boot, Eye, Lantern, Crest, Regalia,
            Outline,
        ]
    };
}
