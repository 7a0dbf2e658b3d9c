//! How one rank of one kind of actor fights.

use redoubt_content::{Figure, catalog};
use redoubt_protocol::{Difficulty, Skin};

use crate::skill::Talent;

/// The grade of the highest rank on the hardest difficulty. The lowest on the easiest is zero.
const BEST_GRADE: f32 = 5.0;
/// The most of the way round an enemy that it tries to get with each move, in radians.
const FLANKING: f32 = 0.7;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    /// It moves from post to post, and hides when it is hit or has to reload.
    Skirmish,
    /// It weaves as it runs at an enemy, and strikes.
    Rush,
    /// It walks straight at an enemy, whatever hits it.
    March,
    /// It stands still to shoot, and runs from whoever comes near.
    Snipe,
}

#[derive(Clone)]
pub(super) struct Style {
    pub(super) manner: Manner,
    pub(super) talent: Talent,
    /// The distance that it likes to fight at.
    pub(super) range: f32,
    /// Its share of a run.
    pub(super) pace: f32,
    pub(super) flanking: f32,
}

impl Style {
    pub(super) fn new(skin: Skin, difficulty: Difficulty) -> Style {
        let def = catalog().skin(skin).actor.as_ref();
        let rank = def.map_or(1, |it| it.rank);
        let boost = match difficulty {
            _ if def.is_some_and(|it| it.ally) => 2,
            Difficulty::Easy => 0,
            Difficulty::Normal => 1,
            Difficulty::Hard => 2,
            Difficulty::Merciless => 3,
        };
        let grade = (f32::from(rank.saturating_sub(1) + boost) / BEST_GRADE).min(1.0);
        let graded = |worst: f32, best: f32| worst + (best - worst) * grade;
        let ticks = |worst, best| graded(worst, best) as u32;
        let talent = Talent {
            reaction_ticks: ticks(24.0, 9.0),
            half_view: graded(55.0, 75.0),
            sight: graded(45.0, 70.0),
            turn: graded(6.0, 14.0),
            tracking: graded(0.3, 0.9),
            aim_error: graded(4.5, 1.6),
            rest_ticks: [ticks(18.0, 4.0), ticks(40.0, 14.0)],
            wariness: graded(0.05, 0.6),
            jumpiness: 0.0,
            aims_high: false,
        };
        let flanking = if rank > 1 { FLANKING } else { 0.0 };
        let style = Style {
            manner: Manner::Skirmish,
            talent: talent.clone(),
            range: 16.0,
            pace: 0.7,
            flanking,
        };
        match catalog().figure(skin) {
            Figure::Sentry => style,
            Figure::Soldier => Style { pace: 1.0, flanking: 0.0, ..style },
            Figure::Stalker => {
                let talent =
                    Talent { jumpiness: graded(0.1, 0.3), turn: talent.turn * 1.5, ..talent };
                Style { manner: Manner::Rush, talent, range: 8.0, pace: graded(0.85, 1.0), ..style }
            }
            Figure::Warden => {
                let talent = Talent { wariness: 0.0, turn: talent.turn * 0.6, ..talent };
                Style { manner: Manner::March, talent, range: 10.0, pace: 0.33, ..style }
            }
            Figure::Marksman => {
                let talent = Talent {
                    reaction_ticks: ticks(60.0, 30.0),
                    sight: graded(80.0, 120.0),
                    aim_error: graded(2.0, 0.8),
                    rest_ticks: [ticks(45.0, 20.0), ticks(70.0, 35.0)],
                    ..talent
                };
                Style { manner: Manner::Snipe, talent, range: 35.0, pace: 0.8, flanking: 0.0 }
            }
        }
    }
}
