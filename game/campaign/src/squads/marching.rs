//! Runs each actor for a tick, by its squad's order.

use glam::Vec3;
use redoubt_bots::{ActorSenses, Orders};
use redoubt_protocol::{Aim, Input, Region};
use redoubt_world::{Pawn, Stance};

use super::{Soldier, Squads};
use crate::action::Order;
use crate::safety::Hits;
use crate::stage::{Stage, nearest};

/// An actor farther than this from every player sleeps.
const WAKING_REACH: f32 = 100.0;
/// How far from its post an actor goes to fight.
const POST_RADIUS: f32 = 10.0;
/// How near a lone walker, and a vehicle, have to come to a place of their route.
const WALKER_REACH: f32 = 1.2;
const VEHICLE_REACH: f32 = 7.0;
/// And how much less near, for a place that is not the last.
const PASSING_REACH: f32 = 1.5;

pub(crate) struct Conditions<'a> {
    /// All stand still, but for those whom a cutscene has told to walk.
    pub(crate) is_truce: bool,
    pub(crate) active: Option<Region>,
    pub(crate) hits: &'a Hits,
}

impl Conditions<'_> {
    fn is_watched(&self, stage: &Stage, feet: Vec3) -> bool {
        let is_near = |point: Vec3, reach: f32| point.distance_squared(feet) < reach * reach;
        self.active.is_some_and(|it| is_near(it.centre.0.into(), it.metres.into()))
            || stage.living.iter().any(|it| is_near(it.feet, WAKING_REACH))
    }
}

fn is_at_rest(pawn: &Pawn) -> bool {
    match pawn.stance {
        Stance::OnFoot(walker) => walker.grounded && walker.velocity == Vec3::ZERO,
        Stance::Seated(ride) => ride.body.is_at_rest(),
    }
}

impl Soldier {
    /// `spread` is the radius of the ground that its whole squad needs. It may turn the pawn.
    fn orders(&mut self, stage: &Stage, pawn: &mut Pawn, order: &Order, spread: f32) -> Orders {
        let feet = pawn.stance.feet();
        match *order {
            Order::Idle => Orders::Idle,
            Order::Hold => Orders::Guard { at: self.post, radius: POST_RADIUS },
            Order::Guard { at, radius } => Orders::Guard { at, radius: radius.max(spread) },
            Order::Hunt => Orders::Hunt,
            Order::Follow => {
                let players = stage.living.iter().map(|it| (it.unit, it.feet));
                let kept = self.leader.filter(|&unit| players.clone().any(|it| it.0 == unit));
                self.leader = kept.or_else(|| Some(nearest(feet, players)?.0));
                self.leader.map_or(Orders::Guard { at: feet, radius: POST_RADIUS }, Orders::Follow)
            }
            Order::Travel { ref route, fights } => {
                if let Some(place) = route.get(self.leg) {
                    let is_last = self.leg + 1 == route.len();
                    let reach =
                        if pawn.stance.ride().is_some() { VEHICLE_REACH } else { WALKER_REACH };
                    let reach = reach + spread + if is_last { 0.0 } else { PASSING_REACH };
                    // A mark may be at the height of the eyes.
                    if ((place.position - feet) * Vec3::new(1.0, 0.4, 1.0)).length() < reach {
                        self.leg += 1;
                        pawn.aim.yaw =
                            place.yaw().filter(|_| is_last && !fights).unwrap_or(pawn.aim.yaw);
                    }
                }
                match (route.get(self.leg), route.last()) {
                    (Some(next), _) if fights => Orders::Advance(next.position),
                    (Some(next), _) => Orders::Walk(next.position),
                    (None, Some(end)) if fights => {
                        Orders::Guard { at: end.position, radius: POST_RADIUS.max(spread) }
                    }
                    // A driver has yet to brake.
                    (None, Some(end))
                        if pawn.stance.ride().is_some_and(|it| !it.body.is_at_rest()) =>
                    {
                        Orders::Walk(end.position)
                    }
                    _ => Orders::Idle,
                }
            }
        }
    }
}

impl Squads {
    pub(crate) fn march(&mut self, stage: &mut Stage, conditions: &Conditions) {
        for (name, squad) in &mut self.0 {
            let is_held = conditions.is_truce && !squad.is_staged;
            let order = if is_held { &Order::Idle } else { &squad.order };
            let spread = 0.6 * (squad.soldiers.len().saturating_sub(1) as f32).sqrt();
            for soldier in &mut squad.soldiers {
                let Some(mut pawn) = stage.world.actor(soldier.unit).copied() else { continue };
                let orders = soldier.orders(stage, &mut pawn, order, spread);
                // A script may be waiting for one that has somewhere to go.
                let is_bound = !matches!(orders, Orders::Idle | Orders::Guard { .. });
                let is_awake = (is_bound && !conditions.is_truce)
                    || conditions.is_watched(stage, pawn.stance.feet())
                    || conditions.hits.latest(soldier.unit, &pawn.stance).is_some();
                let input = if is_awake && orders != Orders::Idle {
                    let (level, scene) = (stage.world.level(), stage.world.scene());
                    let (unit, navigation) = (soldier.unit, stage.navigation);
                    soldier
                        .mind
                        .think(&ActorSenses { unit, pawn: &pawn, level, scene, navigation }, orders)
                } else if is_awake || !is_at_rest(&pawn) {
                    Input { aim: Aim { pitch: 0.0, ..pawn.aim }, ..Input::default() }
                } else {
                    continue;
                };
                stage.world.drive(soldier.unit, &input);
            }
            let legs = squad.soldiers.iter().map(|it| it.leg).max();
            squad.announce(stage, name, legs.unwrap_or(0));
        }
    }
}
