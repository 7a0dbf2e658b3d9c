//! The game type: what a host chooses for a round.

use redoubt_protocol::{Difficulty, GameMode, Grenades, VehicleSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub mode: GameMode,
    /// The points that win, for a player or a team. Zero is no limit.
    pub score_limit: u16,
    pub time_limit_seconds: Option<u16>,
    pub starting_grenades: Grenades,
    pub vehicles: VehicleSet,
    pub friendly_fire: bool,
    pub coop: CoopRules,
}

/// A game of co-op goes by these, and has no limit of score or time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CoopRules {
    pub difficulty: Difficulty,
    pub extra_enemies: ExtraEnemies,
}

/// How the squads of a level's enemies grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExtraEnemies {
    /// By this percentage for each player past the first, up to eight times the squad.
    PerPlayer(u16),
    /// To this many times the squad, however many play.
    Times(u8),
}

impl Default for ExtraEnemies {
    fn default() -> ExtraEnemies {
        ExtraEnemies::PerPlayer(25)
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            mode: GameMode::FreeForAll,
            score_limit: 25,
            time_limit_seconds: Some(12 * 60),
            starting_grenades: Grenades { frag: 2, plasma: 0 },
            vehicles: VehicleSet::All,
            friendly_fire: false,
            coop: CoopRules::default(),
        }
    }
}
