//! A bot's part in a co-op mission: it does what the objective's goal asks, and keeps with its team.

use glam::{Vec3, Vec3Swizzles};
use redoubt_protocol::{Goal, TICKS_PER_SECOND};
use redoubt_world::{Attack, Interaction, Probe, UnitView, Walker};

use crate::awareness::Foe;
use crate::situation::Situation;
use crate::{Progress, Traveller, armoury};

/// It stands and fights for this long at a time, and then goes on for this long, shooting as it goes.
const FIGHT_TICKS: u32 = 12 * TICKS_PER_SECOND;
const PUSH_TICKS: u32 = 6 * TICKS_PER_SECOND;
/// With most of its team farther behind than this, it waits for this long, and then goes on for this long.
const TOGETHER: f32 = 22.0;
const WAIT_TICKS: u32 = 6 * TICKS_PER_SECOND;
const LEAD_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// It waits in the same way while it has less shield than this.
const FIT_TO_GO_ON: u8 = 60;
/// With no goal, it keeps this near a teammate.
const COMPANY: f32 = 6.0;
/// It stands this near a place that it had to reach, and is not drawn away from this near.
const THERE: f32 = 0.8;
const NEARLY_THERE: f32 = 4.0;
/// A teammate this near is in its way.
const ELBOWS: f32 = 1.2;
/// It goes this far into a box, which may begin a little above the floor.
const MARGIN: Vec3 = Vec3::new(0.3, -0.5, 0.3);
/// Having got as near as it can to no effect, it tries another place after this long, and for this long.
const PAUSE_TICKS: u32 = TICKS_PER_SECOND;
const CAST_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// How far off those places are, but for one beside a switch.
const CAST: f32 = 14.0;
/// It looks among this many for one with a view of the goal.
const CAST_TRIES: usize = 8;
/// An object this near a place to reach is what the objective is about.
const MARKED: f32 = 0.5;
/// It shoots at a breakable from no farther than this, with a weapon of this effect there.
const DEMOLITION_RANGE: f32 = 25.0;
const DEMOLITION_EFFECT: f32 = 0.3;
/// Having had no safe shot at it for this long, it goes up to strike it.
const BALKED_TICKS: u32 = 3 * TICKS_PER_SECOND;

#[derive(Default)]
pub(crate) struct Quest {
    pub(crate) goal: Option<Goal>,
    leg: Leg,
    /// The ticks that it has stood fighting, and stood waiting, since it last went on regardless.
    fought: u32,
    waited: u32,
    pushes_until: u32,
    leads_until: u32,
    is_ahead: bool,
    /// A point of the breakable, while it has a shot at it.
    target: Option<Vec3>,
    /// The ticks that it has aimed at it since its last attack.
    balked: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Leg {
    /// It has yet to set off.
    #[default]
    Due,
    Going,
    /// It got no nearer than this to a goal that was there.
    Halted {
        goal: Vec3,
        until: u32,
    },
    /// It is trying another place.
    Casting {
        until: u32,
    },
}

impl Quest {
    /// Something else has had the traveller.
    pub(crate) fn interrupt(&mut self) {
        (self.leg, self.target) = (Leg::Due, None);
    }

    /// Keeps the traveller on the goal.
    pub(crate) fn pursue(
        &mut self,
        now: &Situation,
        foe: Option<&Foe>,
        (traveller, walker): (&mut Traveller, &Walker),
        rng: &mut fastrand::Rng,
    ) {
        if foe.is_none_or(|it| !it.in_sight) {
            self.fought = self.fought.saturating_sub(1);
        }
        let place = self.place(now, foe);
        if now.every(8) || !matches!(self.goal, Some(Goal::Destroy(_))) {
            self.target = self.shot_at_breakable(now);
        }
        let Some(place) = place.filter(|_| self.target.is_none()) else {
            self.leg = Leg::Due;
            return traveller.stop();
        };
        if walker.grounded && !traveller.needs_care() && self.waits(now, place) {
            self.leg = Leg::Due;
            return traveller.stop();
        }
        let underway = traveller.progress() == Progress::Underway;
        self.leg = match self.leg {
            Leg::Going if !underway => Leg::Halted { goal: place, until: now.tick + PAUSE_TICKS },
            Leg::Halted { goal, until } if goal.distance(place) < NEARLY_THERE => {
                match now.tick < until {
                    true => self.leg,
                    false => self.cast_about(now, place, (traveller, walker), rng),
                }
            }
            Leg::Casting { until } if underway && now.tick < until => self.leg,
            _ => {
                traveller.approach(walker, place);
                Leg::Going
            }
        };
    }

    /// Where to go. None if it is where it should be.
    fn place(&self, now: &Situation, foe: Option<&Foe>) -> Option<Vec3> {
        match self.goal {
            Some(Goal::Reach(place)) => Some(place.0.into()).filter(|&it| !is_at(now, it)),
            Some(Goal::Fight(place)) => Some(place.0.into()),
            Some(Goal::Use(id)) => {
                now.level.device_bounds(id).map(|(min, max)| min.midpoint(max).with_y(min.y))
            }
            Some(Goal::Destroy(id)) => {
                let breakable = now
                    .level
                    .zone()
                    .breakables
                    .get(usize::from(id.0))
                    .filter(|_| !now.level.is_broken(id));
                breakable
                    .map(|it| it.solid.bounds())
                    .map(|(min, max)| min.midpoint(max).with_y(min.y))
            }
            None => {
                let leader = teammates(now).min_by_key(|it| it.appearance.player);
                let far = leader.map(|it| it.position).filter(|it| it.distance(now.feet) > COMPANY);
                foe.map(|it| it.unit.position).or(far)
            }
        }
    }

    /// After a journey that has not done it, from wherever that ended.
    fn cast_about(
        &self,
        now: &Situation,
        place: Vec3,
        (traveller, walker): (&mut Traveller, &Walker),
        rng: &mut fastrand::Rng,
    ) -> Leg {
        let is_near = place.distance(now.feet) < NEARLY_THERE;
        let reach = match self.goal {
            Some(Goal::Reach(_)) if is_near => return Leg::Due,
            Some(Goal::Use(_)) if is_near => NEARLY_THERE,
            Some(Goal::Reach(_)) | None => NEARLY_THERE,
            _ => CAST,
        };
        let mesh = &now.navigation.on_foot;
        let places = mesh
            .footing(now.feet)
            .map(|here| mesh.places_near(now.level, here, (reach, CAST_TRIES), rng))
            .unwrap_or_default();
        let has_a_view = |feet: &&Vec3| {
            let eye = **feet + Vec3::Y * Walker::eye_height(false);
            match self.goal {
                Some(Goal::Destroy(_)) => self.sight_of_breakable(now, eye).is_some(),
                _ => now.level.is_clear(eye, place + Vec3::Y, 0.0),
            }
        };
        let other = places.iter().find(has_a_view).or(places.first()).copied();
        other.map_or(Leg::Due, |it| {
            traveller.head_for(walker, it);
            Leg::Casting { until: now.tick + CAST_TICKS }
        })
    }

    /// For its team, or for its shield.
    fn waits(&mut self, now: &Situation, place: Vec3) -> bool {
        if now.every(TICKS_PER_SECOND / 2) {
            let own = now.feet.distance(place);
            let is_behind = |it: &UnitView| {
                it.position.distance(now.feet) > TOGETHER && it.position.distance(place) > own
            };
            let lean: i32 = teammates(now).map(|it| if is_behind(it) { 1 } else { -1 }).sum();
            self.is_ahead = lean > 0 && own > NEARLY_THERE;
        }
        let waits =
            (self.is_ahead || now.vitals.shield < FIT_TO_GO_ON) && now.tick >= self.leads_until;
        self.waited += u32::from(waits);
        if self.waited > WAIT_TICKS {
            (self.waited, self.leads_until) = (0, now.tick + LEAD_TICKS);
        }
        waits
    }

    /// The breakable's middle, and how far off its surface is.
    fn sight_of_breakable(&self, now: &Situation, eye: Vec3) -> Option<(Vec3, f32)> {
        let Some(Goal::Destroy(id)) = self.goal else { return None };
        let centre = now.level.zone().breakables.get(usize::from(id.0))?.solid.centre();
        let way = (centre - eye).normalize_or_zero();
        let met = |probe| {
            now.level.ray(eye, way, DEMOLITION_RANGE, probe).filter(|it| it.breakable == Some(id))
        };
        Some((centre, met(Probe::Shot).or_else(|| met(Probe::Body))?.distance))
    }

    fn shot_at_breakable(&self, now: &Situation) -> Option<Vec3> {
        let (centre, distance) = self.sight_of_breakable(now, now.eye)?;
        let weapon = now.pawn.arms.held().filter(armoury::has_rounds);
        let shoots =
            weapon.is_some_and(|it| armoury::effect(it.kind, distance) > DEMOLITION_EFFECT);
        (shoots && self.balked < BALKED_TICKS || distance < Attack::MELEE_REACH - 0.3)
            .then_some(centre)
    }

    /// What to shoot at, unless an enemy comes first.
    pub(crate) fn target(&self, now: &Situation, foe: Option<&Foe>) -> Option<Vec3> {
        let is_beset = foe.is_some_and(|it| it.in_sight) && now.tick >= self.pushes_until;
        self.target.filter(|_| !is_beset)
    }

    /// Call it in each tick that it aims at its target.
    pub(crate) fn note_attack(&mut self, attacks: bool) {
        self.balked = if attacks { 0 } else { self.balked + 1 };
    }

    /// Whether it stands where it was sent, which may be an exit.
    pub(crate) fn is_posted(&self, now: &Situation) -> bool {
        matches!(self.goal, Some(Goal::Reach(it)) if now.feet.distance(it.0.into()) < NEARLY_THERE)
    }

    /// Whether it goes on with the mission while it shoots. Call it in each tick with an enemy in sight.
    pub(crate) fn presses_on(&mut self, now: &Situation) -> bool {
        let pushes = now.tick < self.pushes_until;
        self.fought += u32::from(!pushes && self.goal.is_some());
        if self.fought > FIGHT_TICKS {
            (self.fought, self.pushes_until) = (0, now.tick + PUSH_TICKS);
        }
        pushes || self.is_posted(now)
    }

    /// Whether the interact button would now use the switch, or take the weapon or the seat that it was sent to.
    pub(crate) fn calls_for_interaction(&self, now: &Situation) -> bool {
        let offer = || Interaction::find(now.pawn, now.team, now.level, now.scene);
        match self.goal {
            Some(Goal::Use(id)) => {
                let is_near = |(min, max)| now.eye.clamp(min, max).distance(now.eye) < NEARLY_THERE;
                now.level.device_bounds(id).is_some_and(is_near)
                    && offer() == Some(Interaction::Use(id))
            }
            Some(Goal::Reach(place)) if now.every(8) && self.is_posted(now) => {
                let object = match offer() {
                    Some(Interaction::Swap(id, _)) => {
                        now.scene.object(id).filter(|it| it.flags.placed)
                    }
                    Some(Interaction::Board(seat, _)) => now.scene.object(seat.vehicle),
                    _ => None,
                };
                object.is_some_and(|it| it.body.position.distance(place.0.into()) < MARKED)
            }
            _ => false,
        }
    }
}

fn teammates<'a>(now: &Situation<'a>) -> impl Iterator<Item = &'a UnitView> {
    now.friends().filter(|it| it.appearance.player.is_some())
}

/// Whether it is as near a place as a crowd allows, and inside any exit or trigger that the place is in.
fn is_at(now: &Situation, place: Vec3) -> bool {
    let apart = |feet: Vec3| feet.xz().distance(place.xz());
    let own = apart(now.feet);
    if own > NEARLY_THERE {
        return false;
    }
    let zone = now.level.zone();
    let boxes = zone
        .exits
        .iter()
        .map(|it| (it.min, it.max))
        .chain(zone.triggers.iter().map(|it| (it.min, it.max)));
    let holds = |(min, max): (Vec3, Vec3), point: Vec3| {
        point.cmpge(min + MARGIN).all() && point.cmple(max - MARGIN).all()
    };
    let mut boxes = boxes.filter(|&it| holds(it, place)).peekable();
    let is_level = boxes.peek().is_some() || (place.y - now.feet.y).abs() < Walker::HEIGHT;
    let is_blocked = || {
        now.friends().any(|it| it.position.distance(now.feet) < ELBOWS && apart(it.position) < own)
    };
    is_level && boxes.all(|it| holds(it, now.feet)) && (own < THERE || is_blocked())
}
