//! The ground that is taken, by units, by vehicles and by those about to appear.

use std::collections::HashMap;

use glam::{IVec2, Vec3, Vec3Swizzles};
use redoubt_content::catalog;
use redoubt_map::VehicleSpot;
use redoubt_world::{Body, Walker, World, hull_balls};

use crate::Member;

/// Two units nearer than this push each other apart.
const ELBOW_ROOM: f32 = 2.0 * Walker::RADIUS + 0.05;
/// No two things that touch are farther apart.
const CELL: f32 = 3.0;

/// The centre and radius of each thing, by the square of ground that it is on.
#[derive(Default)]
pub(crate) struct Crowd(HashMap<IVec2, Vec<(Vec3, f32)>>);

fn cell(point: Vec3) -> IVec2 {
    (point.xz() / CELL).floor().as_ivec2()
}

pub(crate) fn parked_hull(spot: &VehicleSpot) -> impl Iterator<Item = (Vec3, f32)> + use<> {
    let height = catalog().vehicle(spot.kind).wheel.reach;
    hull_balls(spot.kind, Body::at(spot.position + Vec3::Y * height, spot.yaw))
}

impl Crowd {
    pub(crate) fn of(world: &World, party: &[Member]) -> Crowd {
        let mut crowd = Crowd::default();
        let coming = party.iter().filter_map(|it| world.spawning_at(it.player));
        // The scene lacks a player who has taken a new unit in this very tick.
        let players = party.iter().filter_map(|it| Some(world.pawn(it.player)?.1.stance.feet()));
        let actors = world.scene().living().filter(|it| it.appearance.player.is_none());
        actors.map(|it| it.position).chain(players).chain(coming).for_each(|it| crowd.add(it));
        for (vehicle, kind) in world.scene().vehicles() {
            hull_balls(kind, vehicle.body).for_each(|it| crowd.add_ball(it));
        }
        crowd
    }

    fn add_ball(&mut self, ball: (Vec3, f32)) {
        self.0.entry(cell(ball.0)).or_default().push(ball);
    }

    pub(crate) fn add(&mut self, feet: Vec3) {
        self.add_ball((feet, ELBOW_ROOM / 2.0));
    }

    pub(crate) fn remove(&mut self, feet: Vec3) {
        self.0.entry(cell(feet)).or_default().retain(|it| it.0 != feet);
    }

    pub(crate) fn park(&mut self, spot: &VehicleSpot) {
        parked_hull(spot).for_each(|it| self.add_ball(it));
    }

    pub(crate) fn has_room(&self, (centre, radius): (Vec3, f32)) -> bool {
        let around = (-1..=1).flat_map(|x| (-1..=1).map(move |y| cell(centre) + IVec2::new(x, y)));
        !around.filter_map(|it| self.0.get(&it)).flatten().any(|&(other, reach)| {
            other.xz().distance(centre.xz()) < radius + reach
                && (other.y - centre.y).abs() < Walker::HEIGHT + reach.max(radius) / 2.0
        })
    }

    pub(crate) fn is_free(&self, feet: Vec3) -> bool {
        self.has_room((feet, ELBOW_ROOM / 2.0))
    }
}
