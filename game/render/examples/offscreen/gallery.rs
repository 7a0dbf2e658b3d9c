//! Sheets of staged pictures, two abreast, for judging the look.

use std::f32::consts::{FRAC_PI_2, PI};
use std::path::Path;

use glam::{Quat, Vec3, vec3};
use redoubt_content::{built_in_map, built_in_maps, catalog};
use redoubt_protocol::{
    BreakableId, Buttons, Input, ObjectKind, PlayerId, Seat, SeatRole, Skin, Step, Team,
    VehicleKind,
};
use redoubt_render::{Camera, FirstPerson, Frame, Quality};
use redoubt_world::space::heading;
use redoubt_world::{Arms, Cue, Level, Pawn, Rules, Scene, World, seat_position};

use crate::cast::{explosion, holding, level, object, shot, soldier};
use crate::studio::{Studio, looking};
use crate::{Outcome, campaign, save, tiled};

const SIZE: [u32; 2] = [960, 540];
const FRAME_SECONDS: f32 = 1.0 / 30.0;

pub(crate) const YARD: &str = r#"
format = 1
title = "Yard"
solids = [
  { from = [-60, -1, -60], to = [60, 0, 60], material = "concrete" },
  { from = [-14, 0, -11], to = [-10, 3, -10], material = "brick" },
  { from = [-10, 0, -11], to = [-6, 3, -10], material = "tile" },
  { from = [-6, 0, -11], to = [-2, 3, -10], material = "metal" },
  { from = [-2, 0, -11], to = [2, 3, -10], material = "rock" },
  { from = [2, 0, -11], to = [6, 3, -10], material = "grating" },
  { from = [6, 0, -11], to = [10, 3, -10], material = "hazard" },
  { from = [10, 0, -14], to = [18, 0.2, -6], material = "grass" },
]
breakables = [
  { from = [19, 0, 0], to = [22, 2.5, 0.05], kind = "glass" },
  { from = [23, 0, -1], to = [24.2, 1.2, 0.2], kind = "scenery" },
]
teleporters = [{ from = { at = [17, 0, -1], facing = 0 }, to = { at = [21, 0, -5], facing = 0 } }]
spawns = [{ at = [0, 0, 0] }]
"#;

pub(crate) const NIGHT: &str = r##"
[sky]
zenith = "#0a1030"
horizon = "#20284a"
ambient = "#384060"
sunlight = "#46527a"
sun = [-0.3, 0.4, -0.8]
"##;

pub(crate) struct Sheet<'a> {
    pub(crate) studio: &'a mut Studio,
    pub(crate) level: Level,
    pub(crate) scene: Scene,
    /// Player 0's, if the pictures are through their eyes.
    arms: Option<Arms>,
    pictures: Vec<Vec<[u8; 4]>>,
}

impl Sheet<'_> {
    pub(crate) fn cue(&mut self, cue: Cue) {
        self.studio.renderer.cue(&cue, &self.level, &self.scene);
    }

    /// Keeps the last of so many frames.
    pub(crate) fn snap(&mut self, camera: Camera, frames: u32) {
        for _ in 0..frames {
            for object in &mut self.scene.objects {
                object.body.position += object.body.velocity * FRAME_SECONDS;
            }
            let own = |arms| FirstPerson { player: PlayerId(0), arms, zoomed: false };
            let (level, scene, first_person) =
                (&self.level, &self.scene, self.arms.as_ref().map(own));
            self.studio.draw(&Frame { level, scene, camera, first_person, seconds: FRAME_SECONDS });
        }
        self.pictures.push(self.studio.pixels());
    }
}

pub(crate) fn close_up(eye: Vec3, at: Vec3) -> Camera {
    Camera { vertical_fov: 0.55, ..looking(eye, at) }
}

fn map(sheet: &mut Sheet, name: &str) {
    let Some(map) = built_in_map(name) else { return };
    sheet.level = Level::new(map.clone());
    sheet.scene = World::new(sheet.level.clone(), Rules::default(), 1).scene().clone();
    sheet.arms = Some(holding(catalog().first_weapon(), &sheet.level));
    let (spawns, objects) = (&map.zones[0].spawns, sheet.scene.objects.clone());
    for index in 0..6 {
        let spawn = spawns[index * spawns.len() / 11];
        let eye = spawn.position + Vec3::Y * 1.62;
        let mut player = soldier(0, spawn.position, spawn.yaw);
        (player.appearance.team, player.flags.light_on) = (Some(Team::Red), index == 3);
        let mut rival =
            soldier(1, spawn.position + heading(spawn.yaw + 0.3) * 4.0, spawn.yaw + 2.6);
        (rival.appearance.team, rival.flags.light_on) = (Some(Team::Blue), index == 1);
        sheet.scene = Scene { units: vec![player, rival], objects: objects.clone() };
        let at = if index < 4 { eye + heading(spawn.yaw) } else { Vec3::Y * 3.0 };
        sheet.snap(looking(eye, at), 12);
    }
}

fn figures(sheet: &mut Sheet) {
    let weapons: Vec<_> =
        catalog().weapons().filter(|it| !it.1.is_mounted()).map(|it| it.0).collect();
    let dress = |index: u8| {
        let mut unit = soldier(index, vec3(f32::from(index) * 1.1 - 3.85, 0.0, 0.0), 2.6);
        unit.appearance.skin = Skin(index);
        unit.appearance.weapon_in_hand = Some(weapons[usize::from(index) % weapons.len()]);
        unit
    };
    sheet.scene.units = (0..8).map(dress).collect();
    let front = close_up(vec3(0.0, 1.8, 9.0), Vec3::Y);
    sheet.snap(front, 2);
    sheet.snap(close_up(vec3(-3.0, 1.6, 3.2), vec3(-3.0, 1.1, 0.0)), 1);
    for (unit, team) in
        sheet.scene.units.iter_mut().zip([Team::Red, Team::Blue].into_iter().cycle())
    {
        (unit.appearance.team, unit.aim.yaw) = (Some(team), 2.0);
    }
    let units = &mut sheet.scene.units;
    (units[0].velocity, units[1].velocity) = (heading(2.0) * 7.0, Vec3::X * 7.0);
    (units[2].flags.crouched, units[3].flags.airborne, units[3].position.y) = (true, true, 0.5);
    (units[4].flags.reloading, units[5].flags.throwing, units[6].flags.striking) =
        (true, true, true);
    units[7].aim.pitch = 0.8;
    sheet.snap(front, 7);
    (sheet.scene.units[4].flags.flashing, sheet.scene.units[5].vitals.overshield) = (true, 100);
    sheet.snap(close_up(vec3(2.0, 2.5, -8.5), Vec3::Y), 4);
    sheet.snap(looking(vec3(0.0, 1.6, 16.0), Vec3::Y), 1);
    sheet.scene.units.clear();
    for (slot, tip) in [(0, FRAC_PI_2), (1, -FRAC_PI_2), (2, 0.8)] {
        let kind = ObjectKind::Body { skin: Skin(slot as u8 + 2), team: None };
        let at = vec3(f32::from(slot) * 1.7 - 1.7, 0.18 + 0.72 * tip.cos(), 0.0);
        let mut fallen = object(slot, kind, at, f32::from(slot) + 0.5);
        fallen.body.rotation *= Quat::from_rotation_x(tip);
        sheet.scene.objects.push(fallen);
    }
    sheet.snap(close_up(vec3(0.0, 3.0, 5.0), Vec3::Y * 0.3), 25);
}

fn through_eyes(sheet: &mut Sheet) -> Camera {
    let mut player = soldier(0, Vec3::ZERO, 0.0);
    player.appearance.team = Some(Team::Blue);
    sheet.scene.units = vec![player];
    looking(player.eye(), vec3(-3.0, 1.5, -10.0))
}

fn weapons(sheet: &mut Sheet, firing: bool) {
    let camera = through_eyes(sheet);
    for (kind, _) in catalog().weapons().filter(|it| !it.1.is_mounted()) {
        sheet.arms = Some(holding(kind, &sheet.level));
        if firing {
            sheet.studio.renderer.load(&sheet.level);
            sheet.cue(shot(0, kind, camera.eye, camera.aim));
        }
        sheet.snap(camera, 2);
    }
}

fn gestures(sheet: &mut Sheet) {
    let (camera, none) = (through_eyes(sheet), Buttons::default());
    let (reload, melee) = (Buttons { reload: true, ..none }, Buttons { melee: true, ..none });
    let throw = Buttons { throw_grenade: true, ..none };
    for (buttons, steps) in
        [(reload, 12), (reload, 36), (melee, 5), (throw, 4), (throw, 10), (none, 1)]
    {
        let mut pawn = Pawn::spawn(Vec3::ZERO, 0.0, Skin(0));
        pawn.arms = holding(catalog().first_weapon(), &sheet.level);
        pawn.arms.inventory.grenades.frag = 1;
        pawn.arms.inventory.weapons.iter_mut().flatten().for_each(|it| it.loaded = 1);
        for step in 0..steps {
            pawn.act(PlayerId(0), Step(step), &Input { buttons, ..Input::default() });
        }
        sheet.scene.units[0].flags.flashing = buttons == none;
        sheet.arms = Some(pawn.arms);
        sheet.snap(camera, 1);
    }
}

fn vehicles(sheet: &mut Sheet) {
    for (kind, def) in catalog().vehicles() {
        let at = Vec3::Y * (def.wheel.reach - 0.25);
        let mut vehicle = object(kind.0.into(), ObjectKind::Vehicle(kind), at, 2.3);
        vehicle.flags.light_on = true;
        let ride = |(player, role, yaw)| {
            let mut unit = soldier(player, seat_position(kind, &vehicle.body, role), yaw);
            (unit.seat, unit.flags.crouched) = (Some(Seat { vehicle: vehicle.id, role }), true);
            unit.appearance.team = Some(Team::Red);
            unit
        };
        let units = [(0, SeatRole::Driver, 2.3), (1, SeatRole::Gunner, 1.7)].map(ride).into();
        sheet.scene = Scene { units, objects: vec![vehicle] };
        sheet.snap(close_up(vec3(0.0, 3.0, 9.0), Vec3::Y * 1.2), 2);
        sheet.snap(looking(heading(2.3) * -7.0 + Vec3::Y * 3.5, Vec3::Y * 2.0), 1);
        sheet.arms = Some(Arms::default());
        sheet.scene.units.remove(0);
        sheet.scene.units[0].appearance.player = Some(PlayerId(0));
        let gunner = sheet.scene.units[0];
        sheet.snap(looking(gunner.eye(), gunner.eye() + heading(gunner.aim.yaw)), 1);
        (sheet.arms, sheet.scene.objects[0].flags.wrecked) = (None, true);
        sheet.scene.units.clear();
        sheet.snap(looking(vec3(3.0, 1.6, 6.0), Vec3::Y * 1.5), 40);
        sheet.studio.renderer.load(&sheet.level);
    }
}

fn things(sheet: &mut Sheet) {
    for (slot, (_, item)) in (0..).zip(catalog().items()) {
        let at = vec3(f32::from(slot % 5) * 1.4 - 2.8, 0.6, f32::from(slot / 5) * 2.0);
        let mut thing = object(slot, ObjectKind::Item(item), at, 0.0);
        thing.flags.placed = true;
        sheet.scene.objects.push(thing);
    }
    sheet.snap(close_up(vec3(0.0, 2.8, 7.5), vec3(0.0, 0.5, 1.0)), 1);
    let launch = |(kind, _): (redoubt_protocol::MissileKind, _)| {
        let at = vec3(3.0, 0.5 + 0.6 * f32::from(kind.0), 0.0);
        let mut missile = object(20 + u16::from(kind.0), ObjectKind::Missile(kind), at, PI / 2.0);
        missile.body.velocity = Vec3::NEG_X * 15.0;
        missile
    };
    sheet.scene.objects = catalog().missiles().map(launch).collect();
    sheet.snap(looking(vec3(-1.0, 1.5, 3.5), vec3(-0.5, 1.5, 0.0)), 11);
    let camera = looking(vec3(20.0, 1.6, 5.0), vec3(20.5, 1.0, 0.0));
    sheet.snap(camera, 1);
    for id in [0, 1].map(BreakableId) {
        sheet.level.shatter(id);
        sheet.cue(Cue::Broke(id));
    }
    sheet.cue(Cue::Teleported {
        player: None,
        from: vec3(17.0, 0.0, -1.0),
        to: vec3(21.0, 0.0, -5.0),
    });
    sheet.snap(camera, 7);
}

fn explosions(sheet: &mut Sheet) {
    let camera = looking(vec3(0.0, 1.6, 9.0), Vec3::Y * 2.0);
    for missile in ["frag", "plasma", "rocket", "wreck"] {
        sheet.studio.renderer.load(&sheet.level);
        sheet.cue(explosion(missile, Vec3::Y * 0.2));
        sheet.snap(camera, 5);
        sheet.snap(camera, 9);
    }
}

fn night(sheet: &mut Sheet) {
    sheet.level = level(&format!("{YARD}{NIGHT}"));
    let camera = through_eyes(sheet);
    sheet.arms = Some(holding(catalog().first_weapon(), &sheet.level));
    sheet.scene.units[0].flags.light_on = true;
    sheet.snap(camera, 1);
    let mut lit = [(1, -3.0, 0.3), (2, 0.0, 2.8), (3, 3.0, 2.0)]
        .map(|(id, x, yaw)| soldier(id, vec3(x, 0.0, -5.0), yaw));
    lit.iter_mut().for_each(|it| it.flags.light_on = true);
    lit[2].appearance.skin =
        catalog().skins().find(|it| it.1.built_in_light).map_or(Skin(0), |it| it.0);
    (sheet.arms, sheet.scene.units) = (None, lit.into());
    sheet.snap(looking(camera.eye, vec3(0.0, 1.0, -5.0)), 1);
    let mut vehicle = object(0, ObjectKind::Vehicle(VehicleKind(0)), vec3(-1.0, 0.75, 0.0), 0.3);
    vehicle.flags.light_on = true;
    sheet.scene = Scene { units: Vec::new(), objects: vec![vehicle] };
    sheet.snap(looking(vec3(4.0, 3.0, 5.0), vec3(-2.0, 1.0, -5.0)), 1);
    sheet.cue(explosion("rocket", vec3(3.0, 0.3, -6.0)));
    sheet.snap(looking(vec3(4.0, 1.6, 3.0), vec3(1.0, 1.0, -5.0)), 7);
    for level in [sheet.level.clone(), level(YARD)] {
        (sheet.level, sheet.scene) = (level, Scene::default());
        sheet.studio.renderer.load(&sheet.level);
        for (kind, _) in catalog().weapons().take(5) {
            let mut unit = soldier(kind.0, vec3(f32::from(kind.0) * 2.6 - 9.0, 0.0, -2.0), 0.3);
            unit.appearance.weapon_in_hand = Some(kind);
            sheet.scene.units.push(unit);
            sheet.cue(shot(kind.0, kind, unit.eye(), unit.aim));
        }
        sheet.snap(looking(vec3(3.5, 3.0, 1.0), vec3(-4.0, 1.0, -6.0)), 2);
    }
}

pub(crate) fn run(folder: &Path, wanted: &[&str]) -> Outcome {
    let staged = [
        "figures",
        "weapons",
        "firing",
        "gestures",
        "vehicles",
        "things",
        "explosions",
        "night",
        "devices",
        "ranks",
        "machines",
        "poses",
    ];
    let all: Vec<&str> = staged.into_iter().chain(built_in_maps()).collect();
    if let Some(unknown) = wanted.iter().find(|it| !all.contains(it)) {
        return Err(format!("no sheet is called {unknown:?}; there are {}", all.join(", ")).into());
    }
    let (mut studio, yard) =
        (Studio::new(SIZE, wgpu::TextureFormat::Rgba8Unorm, Quality::Low), level(YARD));
    for &name in if wanted.is_empty() { &all } else { wanted } {
        studio.renderer.load(&yard);
        let (level, scene) = (yard.clone(), Scene::default());
        let sheet =
            &mut Sheet { studio: &mut studio, level, scene, arms: None, pictures: Vec::new() };
        match name {
            "figures" => figures(sheet),
            "weapons" => weapons(sheet, false),
            "firing" => weapons(sheet, true),
            "gestures" => gestures(sheet),
            "vehicles" => vehicles(sheet),
            "things" => things(sheet),
            "explosions" => explosions(sheet),
            "night" => night(sheet),
            "devices" => campaign::devices(sheet),
            "ranks" => campaign::ranks(sheet),
            "machines" => campaign::machines(sheet),
            "poses" => campaign::poses(sheet),
            _ => map(sheet, name),
        }
        save(folder, name, 2 * SIZE[0], &tiled(&sheet.pictures, SIZE[0], 2))?;
    }
    Ok(())
}
