//! Keeps the sound on the chosen device, and tells it what happens.

use redoubt_render::Camera;
use redoubt_sound::{Hearing, Sound, Volumes};

use crate::app::App;
use crate::job::Job;
use crate::play::own_player;

#[derive(Default)]
pub(super) struct Speaker {
    sound: Option<Sound>,
    /// What was last asked for, if anything has been.
    device: Option<Option<String>>,
    volumes: Option<Volumes>,
    opening: Option<Job<Sound>>,
}

impl Speaker {
    /// It takes the signals, and leaves the cues for the renderer.
    pub(super) fn update(&mut self, app: &mut App, camera: Option<Camera>, seconds: f32) {
        let (signals, audio) = (std::mem::take(&mut app.signals), &app.settings.audio);
        if self.opening.is_none() && self.device.as_ref() != Some(&audio.device) {
            let (old, device) = (self.sound.take(), audio.device.clone());
            (self.device, self.volumes) = (Some(device.clone()), None);
            self.opening = Some(Job::start(move || {
                drop(old);
                Ok(Sound::open(device.as_deref()))
            }));
        }
        if let Some(opened) = Job::finished(&mut self.opening) {
            self.sound = opened.ok();
        }
        let Some(sound) = &mut self.sound else { return };
        let [master, effects, interface] =
            [audio.master, audio.effects, audio.interface].map(|it| it.share());
        let volumes = Volumes { master, effects, interface };
        if self.volumes.replace(volumes) != Some(volumes) {
            sound.set_volumes(volumes);
        }
        let hearing = app.client().zip(camera).and_then(|(client, Camera { eye, aim, .. })| {
            let (level, scene) = client.level().zip(client.scene())?;
            Some(Hearing { eye, aim, player: own_player(client), level, scene })
        });
        sound.update(hearing, seconds);
        if let Some(hearing) = hearing {
            app.cues.iter().for_each(|it| sound.cue(it, hearing));
        }
        signals.into_iter().for_each(|it| sound.signal(it));
    }

    pub(super) fn is_silent(&self) -> bool {
        self.sound.as_ref().is_some_and(Sound::is_silent)
    }
}
