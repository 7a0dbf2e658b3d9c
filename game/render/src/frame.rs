//! What the caller says about a picture.

use glam::Vec3;
use redoubt_protocol::{Aim, PlayerId};
use redoubt_world::{Arms, Level, Scene};

#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub level: &'a Level,
    pub scene: &'a Scene,
    pub camera: Camera,
    /// None for a chase, death or menu camera.
    pub first_person: Option<FirstPerson<'a>>,
    /// Since the last frame.
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    pub aim: Aim,
    /// In radians, with any zoom already applied.
    pub vertical_fov: f32,
}

/// That player's figure is hidden, and their weapon is drawn in hand.
#[derive(Clone, Copy, Debug)]
pub struct FirstPerson<'a> {
    pub player: PlayerId,
    pub arms: &'a Arms,
    /// The weapon is lowered out of the way.
    pub zoomed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// For a software adapter.
    Low,
    Medium,
    High,
}

/// What a quality allows. `docs/game/graphics.md` lists it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub(crate) samples: u32,
    pub(crate) anisotropy: u16,
    pub(crate) lightmap_texels: f32,
    pub(crate) lights: usize,
    pub(crate) particles: usize,
    /// How many times over the large sprites may cover the screen.
    pub(crate) sprite_screens: f32,
    /// A thing has its fine model while its radius is this share of half the screen's height.
    pub(crate) fine_size: f32,
    /// So many of the nearest figures in sight are jointed, and as many bodies.
    pub(crate) figures: usize,
}

impl Quality {
    pub(crate) fn budget(self) -> Budget {
        match self {
            Quality::Low => Budget {
                samples: 1,
                anisotropy: 1,
                lightmap_texels: 1.5e6,
                lights: 8,
                particles: 600,
                sprite_screens: 2.0,
                fine_size: 0.13,
                figures: 32,
            },
            Quality::Medium => Budget {
                samples: 4,
                anisotropy: 4,
                lightmap_texels: 2.4e6,
                lights: 24,
                particles: 2000,
                sprite_screens: 8.0,
                fine_size: 0.05,
                figures: 96,
            },
            Quality::High => Budget {
                samples: 4,
                anisotropy: 16,
                lightmap_texels: 3.4e6,
                lights: 64,
                particles: 4000,
                sprite_screens: 24.0,
                fine_size: 0.02,
                figures: 192,
            },
        }
    }
}
