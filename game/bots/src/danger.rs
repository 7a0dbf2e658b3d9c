//! Getting out of the way of grenades, rockets and vehicles.

use glam::{Quat, Vec3};
use redoubt_content::{Contact, catalog};
use redoubt_protocol::{ObjectId, ObjectKind};
use redoubt_world::{HARMLESS_SPEED, ObjectView};

use crate::Gait;
use crate::armoury::safe_distance;
use crate::situation::Situation;

const LOOK_TICKS: u32 = 5;
/// How far ahead it foresees a thing's path, in seconds.
const FORESIGHT: f32 = 0.9;
const VEHICLE_BERTH: f32 = 3.0;
/// It stands this far outside a blast's reach until the grenade has gone off.
const WAITING_BAND: f32 = 1.0;

#[derive(Clone, Default)]
pub(crate) struct Danger {
    threat: Option<ObjectId>,
}

impl Danger {
    /// The way to go, if something threatens. `wish` is how it would move otherwise.
    pub(crate) fn dodge(
        &mut self,
        now: &Situation,
        wish: Gait,
        rng: &mut fastrand::Rng,
    ) -> Option<Gait> {
        if now.every(LOOK_TICKS) && rng.f32() < now.talent.wariness {
            let threats =
                now.scene.objects.iter().filter_map(|it| Some((it, threat_of(it, now)?.1)));
            let seen = threats.filter(|it| now.level.is_clear(now.eye, it.0.body.position, 0.1));
            self.threat = seen.max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0.id);
        }
        let object = now.scene.object(self.threat.take()?)?;
        let (away, depth) = threat_of(object, now)?;
        self.threat = Some(object.id);
        if depth < WAITING_BAND {
            return (wish.way.dot(away) < 0.0).then(Gait::default);
        }
        let ways =
            [0.0, 0.7, -0.7, 1.4, -1.4, 2.1, -2.1].map(|it| Quat::from_rotation_y(it) * away);
        let open =
            ways.into_iter().find(|&it| now.navigation.has_room(now.level, now.feet, it * 2.0));
        open.map(Gait::along)
    }
}

/// The way out from a thing's path, and how far it is to safety.
fn threat_of(object: &ObjectView, now: &Situation) -> Option<(Vec3, f32)> {
    let (apart, velocity) = (now.feet + Vec3::Y * 0.5 - object.body.position, object.body.velocity);
    let (reach, passing) = match object.kind {
        ObjectKind::Missile(kind) => {
            let def = catalog().missile(kind);
            (safe_distance(def), def.contact == Contact::Explode)
        }
        ObjectKind::Vehicle(_) if velocity.length() > HARMLESS_SPEED => (VEHICLE_BERTH, true),
        _ => return None,
    };
    let velocity = velocity.with_y(0.0);
    let nearest_in = apart.dot(velocity) / velocity.length_squared().max(0.01);
    // What is flying away is no danger, and that includes its own throw.
    if nearest_in < 0.0 && (passing || velocity.length() > 8.0) {
        return None;
    }
    let miss = apart - velocity * nearest_in.clamp(0.0, FORESIGHT);
    let depth = reach + WAITING_BAND - miss.length();
    let aside = velocity.cross(Vec3::Y).normalize_or(Vec3::X);
    let away = if passing {
        aside * aside.dot(miss).signum()
    } else {
        miss.with_y(0.0).normalize_or(aside)
    };
    (depth > 0.0).then_some((away, depth))
}
