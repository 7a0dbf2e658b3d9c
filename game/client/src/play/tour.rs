//! The camera that drifts through a map behind the menus. It finds its own views in any map.

use glam::Vec3;
use redoubt_protocol::Aim;
use redoubt_render::Camera;
use redoubt_world::space::{aim_along, direction, heading};
use redoubt_world::{Level, Probe};

use super::rig::reach;

const SHOTS: usize = 4;
const SHOT_SECONDS: f32 = 16.0;
const FADE_SECONDS: f32 = 0.7;
/// A shot that is less open than this share of the best has a wall in it.
const OPEN_ENOUGH: f32 = 0.9;
/// It looks this many radians to the left of the map's centre, which the menu would hide.
const ASIDE: f32 = 0.28;
/// In radians. On a map with one spawn, the centre is straight below.
const LOWEST_PITCH: f32 = -0.25;
/// The most places that are tried, so that a huge map takes no longer.
const MOST_TRIED: usize = 100;
/// In shares of the map's radius: how high it flies, how far it drifts, and how near two shots may be.
const HEIGHT: f32 = 0.1;
const DRIFT: f32 = 0.2;
const APART: f32 = 0.6;

pub(crate) struct Tour {
    /// Each from one point to another. There is one at least.
    shots: Vec<[Vec3; 2]>,
    centre: Vec3,
}

impl Tour {
    pub(crate) fn new(level: &Level) -> Tour {
        let zone = level.zone();
        let spots = zone
            .spawns
            .iter()
            .map(|it| it.position)
            .chain(zone.pickups.iter().map(|it| it.position));
        let spots: Vec<Vec3> = spots.collect();
        let centre = spots.iter().sum::<Vec3>() / spots.len().max(1) as f32 + Vec3::Y;
        let radius = spots.iter().map(|it| it.distance(centre)).fold(1.0, f32::max);

        let mut tried = Vec::new();
        for &spot in spots.iter().step_by(spots.len() / MOST_TRIED + 1) {
            let head = spot + Vec3::Y * 1.6;
            let start = head.midpoint(reach(level, head, Vec3::Y * 2.0 * HEIGHT * radius));
            let yaw = aim_along(centre - start).yaw;
            let end =
                start.midpoint(reach(level, start, heading(yaw + 0.7) * 2.0 * DRIFT * radius));
            let worst =
                [start, start.midpoint(end), end].map(|it| openness(level, it, centre, radius));
            let is_apart = f32::from(start.distance(centre) > radius / 3.0);
            tried.push((worst.into_iter().fold(f32::MAX, f32::min) * is_apart, [start, end]));
        }
        tried.sort_by(|a, b| b.0.total_cmp(&a.0));
        let best = tried.first().map_or(0.0, |it| it.0);
        tried.retain(|it| it.0 >= best * OPEN_ENOUGH);
        let mut shots: Vec<[Vec3; 2]> = Vec::new();
        for (_, shot) in tried {
            if shots.len() < SHOTS
                && shots.iter().all(|it| it[0].distance(shot[0]) > APART * radius)
            {
                shots.push(shot);
            }
        }
        if shots.is_empty() {
            shots.push([centre + Vec3::ONE; 2]);
        }
        Tour { shots, centre }
    }

    /// With how dark the picture should be, from 0 to 1, which hides the cuts.
    pub(crate) fn at(&self, seconds: f32) -> (Camera, f32) {
        let [start, end] = self.shots[(seconds / SHOT_SECONDS) as usize % self.shots.len()];
        let into = seconds % SHOT_SECONDS;
        let eye = start.lerp(end, into / SHOT_SECONDS);
        let aim = aim_along(self.centre - eye);
        let camera = Camera {
            eye,
            aim: Aim { yaw: aim.yaw + ASIDE, pitch: (aim.pitch / 2.0).max(LOWEST_PITCH) },
            vertical_fov: 1.0,
        };
        (camera, 1.0 - (into.min(SHOT_SECONDS - into) / FADE_SECONDS).min(1.0))
    }
}

/// How far one sees all over the picture. The logarithm makes a beam in the face count for most.
fn openness(level: &Level, eye: Vec3, centre: Vec3, radius: f32) -> f32 {
    let yaw = aim_along(centre - eye).yaw + ASIDE;
    let grid = (-6..=6).flat_map(|across| (-2..=3).map(move |up| (across as f32, up as f32)));
    let ways =
        grid.map(|(across, up)| direction(Aim { yaw: yaw + across * 0.12, pitch: up * 0.13 }));
    let depths =
        ways.map(|way| level.ray(eye, way, radius, Probe::Shot).map_or(radius, |it| it.distance));
    depths.map(f32::ln_1p).sum()
}
