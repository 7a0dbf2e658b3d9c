//! The gallery's sheets for the campaign.

use glam::{Vec3, vec3};
use redoubt_map::DeviceKind;
use redoubt_protocol::{DeviceId, DeviceState};

use crate::cast::{level, soldier, with_device};
use crate::gallery::{NIGHT, Sheet, close_up};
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
