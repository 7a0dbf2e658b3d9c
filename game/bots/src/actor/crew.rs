//! An actor in a vehicle: the driver takes it where the orders say, and the gunner shoots.

use glam::Vec3;
use redoubt_protocol::{Input, Seat, SeatRole};
use redoubt_world::Ride;
use redoubt_world::space::aim_along;

use super::{Mind, Orders};
use crate::awareness::Foe;
use crate::driver::Driver;
use crate::gaze;
use crate::situation::Situation;

/// It stops this far from one whom it follows.
const ESCORT_RANGE: f32 = 14.0;
/// With a gunner, it stops this far from its quarry.
const GUN_RANGE: f32 = 25.0;

impl Mind {
    pub(super) fn seated(
        &mut self,
        now: &Situation,
        ride: &Ride,
        orders: Orders,
        foe: Option<&Foe>,
        rng: &mut fastrand::Rng,
    ) -> Input {
        self.limbs.traveller.stop();
        self.tactics = Default::default();
        let ahead = ride.body.rotation * Vec3::NEG_Z;
        let way = self.company.lead(now).map_or(ahead, |it| it - now.feet);
        if ride.seat.role == SeatRole::Gunner {
            return self.limbs.man_the_gun(now, foe, way, rng);
        }
        let aim = gaze::turn(now, aim_along(way));
        let driver = self.driver.get_or_insert_with(|| Driver::new(now));
        let Some(mesh) = now.navigation.roads(ride.kind) else {
            return Input { aim, ..driver.halt() };
        };
        let beyond = |place: Vec3, range: f32| (place.distance(now.feet) > range).then_some(place);
        let place = match orders {
            Orders::Idle => None,
            Orders::Guard { at, radius } => beyond(at, radius),
            Orders::Advance(place) | Orders::Walk(place) => Some(place),
            Orders::Follow(id) => now.unit(id).and_then(|it| beyond(it.position, ESCORT_RANGE)),
            Orders::Hunt => {
                let has_gunner =
                    now.scene.rider(Seat { role: SeatRole::Gunner, ..ride.seat }).is_some();
                match foe.filter(|it| it.in_sight && has_gunner) {
                    Some(foe) => beyond(foe.unit.position, GUN_RANGE),
                    None => return Input { aim, ..driver.prowl(now, ride, mesh, foe, rng) },
                }
            }
        };
        let input = match place {
            Some(place) => driver.go_to(now, ride, mesh, place),
            None => driver.halt(),
        };
        Input { aim, ..input }
    }
}
