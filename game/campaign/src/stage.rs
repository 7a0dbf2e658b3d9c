//! All that the rules act on in one tick.

use glam::Vec3;
use redoubt_bots::Navigation;
use redoubt_protocol::{Happening, PlayerId, Position, Sound, Span, UnitId, WORLD_EDGE};
use redoubt_world::{Stance, World};

use crate::action::Occasion;
use crate::crowd::Crowd;
use crate::{Member, News};

pub(crate) struct Stage<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) navigation: &'a Navigation,
    pub(crate) party: &'a [Member],
    /// The host's players come first.
    pub(crate) living: Vec<Living>,
    pub(crate) rng: &'a mut fastrand::Rng,
    pub(crate) news: &'a mut Vec<News>,
    /// What the script has yet to be told of.
    pub(crate) occasions: &'a mut Vec<Occasion>,
    /// Made when it is first needed, which in most ticks is never.
    pub(crate) crowd: Option<Crowd>,
}

/// A living player.
#[derive(Clone, Copy)]
pub(crate) struct Living {
    pub(crate) player: PlayerId,
    pub(crate) is_hosts: bool,
    pub(crate) unit: UnitId,
    pub(crate) stance: Stance,
    /// In the world, whether they are on foot or seated.
    pub(crate) feet: Vec3,
    pub(crate) yaw: f32,
}

impl Living {
    pub(crate) fn all(world: &World, party: &[Member]) -> Vec<Living> {
        let living = party.iter().filter_map(|&Member { player, is_hosts, .. }| {
            let (unit, pawn) = world.pawn(player)?;
            let (stance, feet, yaw) = (pawn.stance, pawn.stance.feet(), pawn.aim.yaw);
            Some(Living { player, is_hosts, unit, stance, feet, yaw })
        });
        let mut living: Vec<Living> = living.collect();
        living.sort_by_key(|it| !it.is_hosts);
        living
    }
}

impl Stage<'_> {
    /// Whether they live, or have been offered a unit.
    pub(crate) fn is_in_play(&self, player: PlayerId) -> bool {
        self.world.pawn(player).is_some() || self.world.spawning_at(player).is_some()
    }

    pub(crate) fn crowd(&mut self) -> &mut Crowd {
        self.crowd.get_or_insert_with(|| Crowd::of(self.world, self.party))
    }

    /// One that starts now.
    pub(crate) fn span(&self, ticks: u16) -> Span {
        Span { start: self.world.tick(), ticks }
    }

    pub(crate) fn sound(&mut self, sound: Sound, at: Option<Vec3>) {
        self.news.push(News::Happened(Happening::Sound { sound, at: at.map(on_the_wire) }));
    }
}

pub(crate) fn on_the_wire(point: Vec3) -> Position {
    Position(point.clamp(Vec3::splat(-WORLD_EDGE), Vec3::splat(WORLD_EDGE)).into())
}

pub(crate) fn nearest<T>(to: Vec3, all: impl Iterator<Item = (T, Vec3)>) -> Option<(T, Vec3)> {
    all.min_by(|a, b| a.1.distance_squared(to).total_cmp(&b.1.distance_squared(to)))
}
