//! The gallery's sheets for the campaign.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3, vec3};
use redoubt_content::catalog;
use redoubt_map::DeviceKind;
use redoubt_protocol::{DeviceId, DeviceState, ObjectKind, Seat, SeatRole, Skin, VehicleKind};
use redoubt_world::space::heading;
use redoubt_world::{PLAYERS_SIDE, Scene, UnitView, seat_position};

use crate::cast::{
    MACHINES, POSES, actor, crowd, in_campaign, level, object, skin, soldier, with_device,
};
use crate::gallery::{NIGHT, Sheet, YARD, close_up};
use crate::studio::looking;

/// A wall, and then the solids of a lift, three switches, three doors and an aircraft.
const WORKS: &str = r##"
format = 1
title = "Works"
spawns = [{ at = [0, 0, 3] }]
solids = [
  { from = [-60, -1, -60], to = [60, 0, 60], material = "concrete" },
  { from = [-8, 3, -0.5], to = [8, 4.5, 0.5], material = "brick" },
  { from = [-8, 0, -0.5], to = [-6.5, 3, 0.5], material = "brick" },
  { from = [-3.5, 0, -0.5], to = [-1.5, 3, 0.5], material = "brick" },
  { from = [1.5, 0, -0.5], to = [3.5, 3, 0.5], material = "brick" },
  { from = [6.5, 0, -0.5], to = [8, 3, 0.5], material = "brick" },
  { from = [8.2, 0, -1], to = [11.2, 0.3, 2], material = "grating" },
  { from = [-2.7, 1.1, 0.5], to = [-2.3, 1.6, 0.6], material = "metal" },
  { from = [2.3, 1.1, 0.5], to = [2.7, 1.6, 0.6], material = "metal" },
  { from = [7, 1.1, 0.5], to = [7.4, 1.6, 0.6], material = "metal" },
  { from = [-6.5, 0, -0.15], to = [-3.5, 3, 0.15], material = "metal" },
  { from = [-1.5, 0, -0.15], to = [1.5, 3, 0.15], material = "metal" },
  { from = [3.5, 0, -0.15], to = [6.5, 3, 0.15], material = "hazard" },
  { from = [-2, 7, -6], to = [2, 9.5, 8], material = "metal" },
  { from = [-8, 9, -1], to = [8, 9.4, 3], material = "metal", tint = "#90a080" },
  { from = [-1, 7.6, 8], to = [1, 8.8, 8.3], material = "glow", tint = "#80c0ff" },
]
"##;

pub(crate) fn devices(sheet: &mut Sheet) {
    for sky in ["", NIGHT] {
        let works = level(&format!("{WORKS}{sky}"));
        sheet.level = with_device(&works, DeviceKind::Prop, 3, |it| {
            (it.travel, it.turn) = (vec3(-10.0, 4.0, 12.0), 2.0)
        });
        for (kind, count) in [(DeviceKind::Door, 3), (DeviceKind::Switch, 3), (DeviceKind::Lift, 1)]
        {
            for index in 0..count {
                sheet.level = with_device(&sheet.level, kind, 1, |it| {
                    it.travel = Vec3::Y * if kind == DeviceKind::Switch { 0.0 } else { 2.9 };
                    (it.automatic, it.locked) = (index == 1, index == 2);
                });
            }
        }
        sheet.scene.units.clear();
        sheet.snap(looking(vec3(1.0, 1.6, 8.0), vec3(1.0, 2.0, 0.0)), 1);
        for (id, from) in [(0, 0.5), (2, 0.3), (4, 1.0), (7, 0.3)] {
            sheet.level.set_device(
                DeviceId(id),
                DeviceState { open: true, from, ..DeviceState::default() },
            );
        }
        sheet.scene.units =
            vec![soldier(1, vec3(9.5, 1.17, 0.5), 2.0), soldier(2, vec3(3.0, 0.0, 5.0), -0.3)];
        sheet.scene.units[1].flags.light_on = true;
        sheet.snap(close_up(vec3(12.0, 3.5, 11.0), vec3(5.0, 1.5, 0.0)), 10);
        sheet.snap(looking(vec3(8.0, 1.6, 28.0), vec3(0.0, 4.0, 0.0)), 1);
    }
}

/// In a row along X, about the origin.
fn line_up(skins: impl IntoIterator<Item = Skin>, spacing: f32, yaw: f32) -> Vec<UnitView> {
    let skins: Vec<_> = skins.into_iter().collect();
    let first = -0.5 * spacing * (skins.len() - 1) as f32;
    let stand = |(slot, skin): (u16, Skin)| {
        let feet = Vec3::X * (first + spacing * f32::from(slot));
        if catalog().skin(skin).actor.is_some() {
            return actor(slot, skin, feet, yaw);
        }
        let mut player = soldier(slot as u8, feet, yaw);
        (player.appearance.skin, player.appearance.team) = (skin, Some(PLAYERS_SIDE));
        player
    };
    (0..).zip(skins).map(stand).collect()
}

fn restart(sheet: &mut Sheet, units: Vec<UnitView>) {
    sheet.scene = Scene { units, objects: Vec::new() };
    sheet.studio.renderer.load(&sheet.level);
}

pub(crate) fn ranks(sheet: &mut Sheet) {
    sheet.level = in_campaign(&sheet.level);
    let camera = close_up(vec3(0.0, 1.6, 5.4), Vec3::Y * 1.1);
    for name in MACHINES {
        restart(
            sheet,
            line_up(
                ["", "-veteran", "-elite", ""].map(|rank| skin(&format!("{name}{rank}"))),
                1.35,
                2.8,
            ),
        );
        (sheet.scene.units[0].aim.yaw, sheet.scene.units[3].aim.yaw) = (4.2, 0.6);
        sheet.snap(camera, 1);
    }
    restart(sheet, line_up([skin("trooper"), skin("sergeant"), Skin(0), Skin(3)], 1.3, 2.8));
    sheet.snap(camera, 1);
    restart(
        sheet,
        line_up(
            catalog().skins().map(|it| it.0).chain(catalog().actors().map(|it| it.0)),
            1.2,
            2.9,
        ),
    );
    sheet.snap(looking(vec3(0.0, 1.6, 13.0), Vec3::Y), 1);
}

pub(crate) fn machines(sheet: &mut Sheet) {
    let camera = close_up(vec3(0.0, 1.8, 9.0), Vec3::Y);
    for pair in MACHINES.chunks(2) {
        let mut units = line_up(pair.iter().flat_map(|&it| [skin(it); 4]), 1.15, 2.0);
        for [running, crouched, striking, throwing] in units.as_chunks_mut().0 {
            running.velocity = heading(2.0) * 6.0;
            (crouched.flags.crouched, striking.flags.striking, throwing.flags.throwing) =
                (true, true, true);
            throwing.flags.flashing = true;
        }
        restart(sheet, units);
        sheet.snap(camera, 6);
    }
    restart(sheet, Vec::new());
    for (slot, name) in (0..).zip(MACHINES) {
        let kind = ObjectKind::Body { skin: skin(&format!("{name}-veteran")), team: None };
        let mut fallen = object(slot, kind, vec3(f32::from(slot) * 1.8 - 2.7, 0.18, 0.0), 0.4);
        fallen.body.rotation *= Quat::from_rotation_x(FRAC_PI_2 + PI * f32::from(slot));
        sheet.scene.objects.push(fallen);
    }
    sheet.snap(close_up(vec3(0.0, 4.0, 6.5), Vec3::Y * 0.3), 20);
    let kind = VehicleKind(0);
    let vehicle = object(9, ObjectKind::Vehicle(kind), Vec3::Y * 0.75, 2.3);
    let ride = |(slot, name, role)| {
        let mut unit = actor(slot, skin(name), seat_position(kind, &vehicle.body, role), 2.3);
        (unit.seat, unit.flags.crouched) = (Some(Seat { vehicle: vehicle.id, role }), true);
        unit
    };
    let units =
        [(0, "sentry", SeatRole::Driver), (1, "warden-elite", SeatRole::Gunner)].map(ride).into();
    sheet.scene = Scene { units, objects: vec![vehicle] };
    sheet.snap(close_up(vec3(0.0, 3.0, 8.0), Vec3::Y * 1.2), 1);
    for sky in ["", NIGHT] {
        sheet.level = in_campaign(&level(&format!("{YARD}{sky}")));
        restart(sheet, crowd(40.0));
        sheet.snap(looking(vec3(0.0, 3.0, 46.0), vec3(0.0, 1.0, 30.0)), 1);
        restart(sheet, line_up(catalog().actors().map(|it| it.0), 1.5, 2.9));
        (0..)
            .zip(&mut sheet.scene.units)
            .for_each(|(index, it): (u8, _)| it.position.z = f32::from(index % 3) * 14.0);
        sheet.snap(looking(vec3(2.0, 1.6, 41.0), Vec3::Y), 1);
    }
}

pub(crate) fn poses(sheet: &mut Sheet) {
    for name in ["trooper", "sergeant"].into_iter().chain(MACHINES) {
        let mut units = line_up([skin(name); 6], 1.25, if name == "sergeant" { 1.9 } else { 2.7 });
        units.iter_mut().zip(POSES).for_each(|(unit, pose)| unit.appearance.pose = Some(pose));
        restart(sheet, units);
        sheet.snap(close_up(vec3(0.0, 1.7, 7.8), Vec3::Y * 1.1), 1);
    }
}
