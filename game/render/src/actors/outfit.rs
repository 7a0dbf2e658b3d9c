//! What a skin and a team make a figure look like.

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_protocol::{Skin, Team};
use redoubt_world::Level;

use crate::colour::{brightness, hex};
use crate::models::Make;
use crate::picture::Coat;

/// Of a machine's marks of rank.
const IVORY: Vec3 = hex(0xf4ecd4);

#[derive(Clone, Copy, Debug)]
pub(super) struct Outfit {
    pub(super) make: Make,
    /// From 1.
    pub(super) rank: u8,
    pub(super) lantern: bool,
    pub(super) coat: Coat,
}

pub(super) fn team_colour(team: Team) -> Vec3 {
    hex(match team {
        Team::Red => 0xd8342c,
        Team::Blue => 0x2f6fe4,
    })
}

impl Outfit {
    pub(super) fn new(skin: Skin, team: Option<Team>, level: &Level) -> Outfit {
        let (make, def) = (Make::of(skin), catalog().skin(skin));
        let own = Vec3::from(def.colour);
        let (main, trim) = match team.map(team_colour) {
            _ if make.is_machine() => (own, IVORY),
            // In the campaign all people are on one side, and it matters more who is who.
            Some(team) if def.actor.is_some() || level.map().mission.is_some() => (own, team),
            Some(team) => (team, own),
            None => (own, hex(if brightness(own) > 0.6 { 0x4a5260 } else { 0xdcdcd0 })),
        };
        let rank = def.actor.as_ref().map_or(1, |it| it.rank);
        Outfit {
            make,
            rank,
            lantern: def.built_in_light,
            coat: Coat { main, trim, ..Coat::default() },
        }
    }
}
