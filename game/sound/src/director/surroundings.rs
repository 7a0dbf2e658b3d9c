//! Whether the listener is under a roof, which sets the echo and the ambience.

use glam::Vec3;
use redoubt_world::Probe;

use super::stage::Stage;
use crate::clip::Clip;
use crate::command::{Note, Source};
use crate::ear::Place;

/// A roof that is more metres away does not count.
const HIGHEST_ROOF: f32 = 30.0;
/// The seconds in which a change of surroundings is heard, so that a beam overhead is not a room.
const CHANGE_SECONDS: f32 = 0.8;
/// The share of the wind that is kept out of a room.
const SHELTER: f32 = 0.7;

#[derive(Default)]
pub(super) struct Surroundings {
    indoors: f32,
}

impl Surroundings {
    pub(super) fn update(&mut self, stage: &mut Stage, seconds: f32) {
        let leans = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
        let roofed = leans.iter().filter(|&&lean| {
            let way = (Vec3::Y + lean * 0.6).normalize();
            stage.hearing.level.ray(stage.ear.position, way, HIGHEST_ROOF, Probe::Shot).is_some()
        });
        let most = seconds / CHANGE_SECONDS;
        self.indoors +=
            (roofed.count() as f32 / leans.len() as f32 - self.indoors).clamp(-most, most);
        stage.listen(self.indoors);

        // The sides run at different speeds, so that the pair does not repeat.
        for (source, side, pitch) in
            [(Source::AirOnTheLeft, -1.0, 1.0), (Source::AirOnTheRight, 1.0, 0.89)]
        {
            let wind = Note::new(Clip::Wind, Place::Head { side });
            stage.hold(source, wind.pitch(pitch).gain(1.0 - SHELTER * self.indoors));
        }
        stage.hold(Source::Listener, Note::new(Clip::Hum, Place::OWN).gain(self.indoors));
    }
}
