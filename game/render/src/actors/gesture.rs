//! How the hands and weapon move in each task. A figure and the player's own hands share it.

use glam::{Affine3A, EulerRot, Quat, Vec3};
use redoubt_world::Task;

use super::skeleton::placed;
use crate::curves::{hump, ramp};
use crate::models::Gun;

/// In the space of a weapon at rest.
pub(super) struct Gesture {
    pub(super) weapon: Affine3A,
    /// Left and right.
    pub(super) hands: [Vec3; 2],
    /// Of the shoulders, to the left.
    pub(super) twist: f32,
}

impl Gesture {
    /// `done` is the share of the task, and `recoil` what is left of the last shot's.
    pub(super) fn new(gun: Gun, task: Task, done: f32, recoil: f32) -> Gesture {
        let handling = gun.handling();
        // The turn is yaw, pitch and roll.
        let (share, shift, turn) = match task {
            Task::None => (0.0, [0.0; 3], [0.0; 3]),
            Task::Readying => ((1.0 - done).powi(2), [0.02, -0.26, 0.1], [0.3, -0.8, 0.0]),
            Task::Reloading => {
                let slap = 0.15 * hump([0.66, 0.7, 0.7, 0.8], done);
                let share = hump([0.0, 0.15, 0.82, 1.0], done) + slap;
                (share, [0.01, 0.0, -0.03], [0.28, 0.17, -0.6])
            }
            Task::Striking => {
                (hump([0.0, 0.14, 0.3, 0.9], done), [-0.1, 0.08, -0.22], [1.15, 0.2, 0.7])
            }
            Task::Throwing => {
                (hump([0.0, 0.12, 0.55, 1.0], done), [0.08, -0.1, 0.06], [-0.3, -0.2, -0.3])
            }
        };
        let kick = handling.kick * recoil;
        let turn = Vec3::from(turn) * share + Vec3::Y * 0.03 * kick;
        let rotation = Quat::from_euler(EulerRot::YXZ, turn.x, turn.y, turn.z);
        let weapon = placed(rotation, Vec3::from(shift) * share + Vec3::Z * 0.022 * kick);

        let holding = weapon.transform_point3(handling.foregrip - Vec3::X * 0.015);
        let left = match task {
            Task::Reloading => {
                let loading = weapon.transform_point3(handling.magazine);
                let at_weapon = holding.lerp(loading, hump([0.02, 0.18, 0.76, 0.95], done));
                at_weapon.lerp(Vec3::new(-0.22, -0.4, 0.05), hump([0.24, 0.42, 0.48, 0.68], done))
            }
            // The grenade has left at the start, so this is the end of the swing.
            Task::Throwing => {
                let (high, low) = (Vec3::new(-0.4, 0.3, -0.15), Vec3::new(-0.22, -0.05, -0.45));
                holding
                    .lerp(high.lerp(low, ramp(0.08, 0.5, done)), hump([0.0, 0.08, 0.55, 1.0], done))
            }
            _ => holding,
        };
        let twist = match task {
            Task::Striking => 1.1 * share,
            Task::Throwing => -0.4 * share,
            _ => 0.0,
        };
        Gesture {
            weapon,
            twist,
            hands: [left, weapon.transform_point3(Vec3::new(0.005, -0.015, 0.015))],
        }
    }
}
