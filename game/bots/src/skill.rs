//! How well a bot plays.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Skill {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// Angles are degrees here.
#[derive(Clone)]
pub(crate) struct Talent {
    /// From noticing an enemy to turning on them.
    pub(crate) reaction_ticks: u32,
    /// From straight ahead to the edge of what it sees.
    pub(crate) half_view: f32,
    /// In metres, in clear air.
    pub(crate) sight: f32,
    /// The most that it turns in a tick.
    pub(crate) turn: f32,
    /// The share of a target's movement that it keeps up with, and leads a missile by.
    pub(crate) tracking: f32,
    /// The most that its settled aim is off.
    pub(crate) aim_error: f32,
    /// The shortest and longest rest between bursts or single shots.
    pub(crate) rest_ticks: [u32; 2],
    /// The chance that it notices a grenade or a vehicle each time it looks for one.
    pub(crate) wariness: f32,
    /// The chance that a sidestep in a fight ends in a jump.
    pub(crate) jumpiness: f32,
    /// It goes for the head once the shield is down.
    pub(crate) aims_high: bool,
}

impl Skill {
    pub(crate) fn talent(self) -> &'static Talent {
        match self {
            Skill::Easy => &Talent {
                reaction_ticks: 20,
                half_view: 50.0,
                sight: 70.0,
                turn: 6.0,
                tracking: 0.3,
                aim_error: 4.5,
                rest_ticks: [1, 22],
                wariness: 0.1,
                jumpiness: 0.03,
                aims_high: false,
            },
            Skill::Normal => &Talent {
                reaction_ticks: 11,
                half_view: 60.0,
                sight: 110.0,
                turn: 11.0,
                tracking: 0.7,
                aim_error: 2.4,
                rest_ticks: [1, 10],
                wariness: 0.35,
                jumpiness: 0.12,
                aims_high: false,
            },
            Skill::Hard => &Talent {
                reaction_ticks: 6,
                half_view: 70.0,
                sight: 160.0,
                turn: 18.0,
                tracking: 0.95,
                aim_error: 1.1,
                rest_ticks: [1, 3],
                wariness: 0.8,
                jumpiness: 0.2,
                aims_high: true,
            },
        }
    }
}
