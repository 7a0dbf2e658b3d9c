//! The lit sign that says what a door, lift or switch will do. Each state has a shape of its own as
//! well as a colour.

use glam::{Affine3A, Vec2, Vec3, Vec4};
use redoubt_map::{Device, DeviceKind};
use redoubt_world::Placing;

use super::devices::deck;
use super::{Facet, Stage};
use crate::colour::hex;
use crate::curves::ramp;
use crate::effects::Stamp;
use crate::picture::Picture;

const REFUSES: Vec3 = hex(0xff3828);
const WAITS: Vec3 = hex(0xffb428);
const ALLOWS: Vec3 = hex(0x48f070);
const INVITES: Vec3 = hex(0x58e8ff);
const PLATE: Vec4 = Vec4::new(0.03, 0.035, 0.045, 0.95);
/// Of a door's sign above its foot, if the door is low enough to be a person's.
const EYE_LEVEL: f32 = 1.55;
const MOST_ON_A_SWITCH: usize = 6;
/// In pixels of radius. The halo is never smaller, so that a switch is found from across a hall.
const LEAST_HALO: f32 = 5.0;

/// As the device is written.
pub(super) struct Sign {
    centre: Vec3,
    normal: Vec3,
    /// Half its side.
    size: f32,
}

impl Sign {
    /// On a facet, or on any of the device's that covers that place.
    fn on(facet: &Facet, normal: Vec3, near: Vec3, size: f32, all: &[Facet]) -> Sign {
        let mut sign =
            Sign { centre: near - facet.plane.normal * facet.plane.height(near), normal, size };
        let [x, y] = sign.axes();
        let points = [Vec3::ZERO, x, y, -x, -y].map(|it| sign.centre + it);
        let covers = all.iter().filter(|it| it.plane.normal.dot(normal) > 0.9);
        let lifts = covers.flat_map(|cover| {
            points.into_iter().filter(|&it| cover.spans(it)).map(|it| -cover.plane.height(it))
        });
        sign.centre += normal * (lifts.fold(0.0, f32::max) + 0.005);
        sign
    }

    /// To its right edge and to its top.
    fn axes(&self) -> [Vec3; 2] {
        let right = Vec3::Y.cross(self.normal).normalize_or(Vec3::X);
        [right, self.normal.cross(right)].map(|it| it * self.size)
    }
}

pub(super) fn of(device: &Device, facets: &[Facet]) -> Vec<Sign> {
    let (min, max) = device.bounds();
    let mut largest: Vec<&Facet> = facets.iter().filter(|it| it.plane.normal.y > -0.7).collect();
    largest.sort_by(|a, b| b.size.element_product().total_cmp(&a.size.element_product()));
    let Some(&first) = largest.first() else { return Vec::new() };
    let in_the_middle =
        |it: &Facet, size: f32| Sign::on(it, it.plane.normal, it.centre, size, facets);
    match device.kind {
        DeviceKind::Prop => Vec::new(),
        DeviceKind::Lift => {
            let sign = |it: &Facet| in_the_middle(it, (it.size.min_element() * 0.25).min(0.8));
            deck(facets).map(sign).into_iter().collect()
        }
        DeviceKind::Door => {
            let (middle, normal) = (min.midpoint(max), first.plane.normal);
            let size =
                ((max - min).with_y(0.0).length().min(max.y - min.y) * 0.13).clamp(0.24, 0.8);
            let near =
                middle.with_y(middle.y.max(min.y + EYE_LEVEL).min(max.y - size).max(middle.y));
            [normal, -normal].map(|it| Sign::on(first, it, near, size, facets)).into()
        }
        // It is not known from which side a player will come.
        DeviceKind::Switch => {
            let widest = largest.iter().map(|it| it.size.min_element()).fold(0.0, f32::max);
            largest.retain(|it| it.size.min_element() >= 0.6 * widest);
            let sign =
                |it: &&Facet| in_the_middle(it, (it.size.min_element() * 0.42).clamp(0.07, 0.25));
            largest.iter().take(MOST_ON_A_SWITCH).map(sign).collect()
        }
    }
}

fn legend(device: &Device, placing: &Placing, clock: f32) -> Option<(Stamp, Vec3)> {
    let open = placing.state.open;
    Some(match device.kind {
        DeviceKind::Switch if open => (Stamp::Tick, ALLOWS * 0.7),
        DeviceKind::Door if open => (Stamp::Chevrons, ALLOWS),
        _ if placing.state.locked => (Stamp::Padlock, REFUSES),
        DeviceKind::Switch => (Stamp::Button, INVITES * (0.85 + 0.15 * (clock * 5.0).cos())),
        DeviceKind::Door if device.automatic => (Stamp::Chevrons, ALLOWS),
        DeviceKind::Door => (Stamp::Bar, WAITS),
        DeviceKind::Lift | DeviceKind::Prop => return None,
    })
}

impl Stage {
    pub(super) fn show_signs(
        &self,
        signs: &[Sign],
        transform: Affine3A,
        (device, placing): (&Device, &Placing),
        picture: &mut Picture,
    ) {
        let Some((stamp, colour)) = legend(device, placing, picture.clock) else { return };
        let view = picture.view;
        for sign in signs {
            let centre = transform.transform_point3(sign.centre);
            let (to_eye, distance) = (view.eye - centre).normalize_and_length();
            let facing = transform.transform_vector3(sign.normal).dot(to_eye);
            if facing <= 0.0 {
                continue;
            }
            let [x, y] = sign.axes().map(|it| transform.transform_vector3(it));
            let clearness = self.daylight.clearness(distance);
            for (stamp, colour) in [(Stamp::Plate, PLATE), (stamp, colour.extend(1.0))] {
                picture.decals.add([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(
                    |(u, v)| {
                        stamp.vertex(centre + x * u + y * v, Vec2::new(u, v), colour * clearness)
                    },
                ));
            }
            // A halo is drawn from nearer the eye, and would show through the wall that a door is in.
            if stamp != Stamp::Tick && self.is_clear(view.eye, centre) {
                let radius = (sign.size * 2.6).max(LEAST_HALO * distance * view.pixel);
                let strength = (0.2 + 0.5 * ramp(4.0, 25.0, distance)) * ramp(0.0, 0.4, facing);
                picture.glow(centre, radius, colour * strength * clearness);
            }
        }
    }
}
