//! Draws small staged scenes and checks their pixels. It needs a graphics adapter, which may be a
//! software one.

mod actors;
mod cast;
mod devices;
mod effects;
mod enemies;
mod level;
mod lights;
mod odd_data;
mod studio;
mod zones;

use glam::Vec3;
use redoubt_protocol::PlayerId;
use redoubt_render::{Camera, FirstPerson, Frame, Quality};
use redoubt_world::{Arms, Cue, Level, Scene};

use crate::studio::{Studio, looking};

const SIZE: [u32; 2] = [192, 108];
const EYE: Vec3 = Vec3::new(0.0, 1.6, 4.0);
/// The middle of the wall that the camera starts out facing.
const WALL: Vec3 = Vec3::new(0.0, 1.6, -4.0);

const DAY: &str = "";
const NIGHT: &str = r##"
[sky]
zenith = "#000010"
horizon = "#000010"
ambient = "#303030"
sunlight = "#000000"
"##;

/// A floor and a wall, with more solids, and then any other text. The wall hides the sky, whose
/// clouds and stars would change from one picture to the next.
fn yard(solids: &str, rest: &str) -> Level {
    cast::level(&format!(
        r#"
        format = 1
        title = "Yard"
        spawns = [{{ at = [0, 0, 3] }}]
        solids = [
          {{ from = [-100, -1, -100], to = [100, 0, 100] }},
          {{ from = [-10, 0, -4.5], to = [10, 8, -4] }},
          {solids}
        ]
        {rest}"#
    ))
}

struct Shoot {
    studio: Studio,
    level: Level,
    scene: Scene,
    camera: Camera,
    /// Player 0's, if the picture is through their eyes.
    arms: Option<Arms>,
    zoomed: bool,
    /// Zero holds everything still, so that two pictures differ only by what a test changes.
    seconds: f32,
}

#[derive(Clone, PartialEq)]
struct Photo(Vec<[u8; 4]>);

impl Shoot {
    fn new(level: Level) -> Shoot {
        Shoot::with(level, wgpu::TextureFormat::Rgba8Unorm, Quality::Low)
    }

    fn with(level: Level, format: wgpu::TextureFormat, quality: Quality) -> Shoot {
        let (studio, camera) = (Studio::new(SIZE, format, quality), looking(EYE, WALL));
        Shoot {
            studio,
            level,
            scene: Scene::default(),
            camera,
            arms: None,
            zoomed: false,
            seconds: 0.0,
        }
    }

    fn cue(&mut self, cue: Cue) {
        self.studio.renderer.cue(&cue, &self.level, &self.scene);
    }

    fn draw(&mut self, seconds: f32) {
        let own = |arms| FirstPerson { player: PlayerId(0), arms, zoomed: self.zoomed };
        let (level, scene, first_person) = (&self.level, &self.scene, self.arms.as_ref().map(own));
        self.studio.draw(&Frame { level, scene, camera: self.camera, first_person, seconds });
    }

    fn wait(&mut self, seconds: f32) {
        const STEP: f32 = 0.1;
        (0..(seconds / STEP).round() as u32).for_each(|_| self.draw(STEP));
    }

    fn photo(&mut self) -> Photo {
        self.draw(self.seconds);
        Photo(self.studio.pixels())
    }

    /// The colour of a point, as the camera sees it when it turns there.
    fn colour_at(&mut self, point: Vec3) -> Vec3 {
        self.camera = looking(self.camera.eye, point);
        self.photo().middle()
    }

    /// From 0 to 255.
    fn brightness_at(&mut self, point: Vec3) -> f32 {
        self.colour_at(point).element_sum() / 3.0
    }
}

fn colour([red, green, blue, _]: [u8; 4]) -> Vec3 {
    Vec3::from([red, green, blue].map(f32::from))
}

impl Photo {
    /// The mean of the sixteen pixels there.
    fn middle(&self) -> Vec3 {
        let index = |it: u32| (SIZE[1] / 2 - 2 + it / 4) * SIZE[0] + SIZE[0] / 2 - 2 + it % 4;
        (0..16).map(|it| colour(self.0[index(it) as usize])).sum::<Vec3>() / 16.0
    }

    /// Its pixels that are plainly not the other's.
    fn changes(&self, other: &Photo) -> Vec<Vec3> {
        let pairs = self.0.iter().zip(&other.0).map(|(&a, &b)| (colour(a), colour(b)));
        pairs.filter(|(a, b)| (a - b).abs().max_element() > 12.0).map(|it| it.0).collect()
    }

    fn mean_change(&self, other: &Photo) -> Vec3 {
        let changes = self.changes(other);
        changes.iter().sum::<Vec3>() / changes.len() as f32
    }
}

/// Each two of them differ in more than so many pixels.
fn assert_all_differ(photos: &[(String, Photo)], pixels: usize) {
    for (index, (name, photo)) in photos.iter().enumerate() {
        for (other_name, other) in &photos[..index] {
            let count = photo.changes(other).len();
            assert!(count > pixels, "{name} and {other_name} differ in {count} pixels");
        }
    }
}
