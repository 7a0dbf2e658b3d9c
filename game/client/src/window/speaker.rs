//! Keeps the sound on the chosen device, tells it what happens, and carries voices both ways.

use std::mem::take;

use redoubt_render::Camera;
use redoubt_sound::{Chat, Hearing, Sound, Volumes};

use crate::app::App;
use crate::job::Job;
use crate::play::{View, own_player};
use crate::settings::Audio;

#[derive(Default)]
pub(super) struct Speaker {
    sound: Option<Sound>,
    /// What was last asked for, if anything has been.
    device: Option<Option<String>>,
    volumes: Option<Volumes>,
    opening: Option<Job<Sound>>,
    chat: Chat,
}

impl Speaker {
    /// It takes the signals and the voices, and leaves the cues for the renderer.
    pub(super) fn update(
        &mut self,
        app: &mut App,
        camera: Option<Camera>,
        is_metered: bool,
        seconds: f32,
    ) {
        let (signals, voices) = (take(&mut app.signals), take(&mut app.company.voices));
        self.tune(&app.settings.sound);
        let player = app.client().and_then(own_player);
        let hearing = app.client().zip(camera).and_then(|(client, Camera { eye, aim, .. })| {
            let View { level, scene, round, .. } = app.play.view(client)?;
            Some(Hearing { eye, aim, player, level, scene, round })
        });
        if let Some(sound) = &mut self.sound {
            sound.set_music(app.client().and(app.play.music()), app.settings.sound.music.share());
            sound.update(hearing, seconds);
            if let Some(hearing) = hearing {
                app.cues.iter().for_each(|it| sound.cue(it, hearing));
            }
            signals.into_iter().for_each(|it| sound.signal(it));
        }
        let settings = app.chat_settings(is_metered);
        let frames = self.chat.update(settings, voices, self.sound.as_mut(), hearing, seconds);
        app.speak(frames);
        let own = player.filter(|_| self.chat.is_speaking());
        app.company.talkers = own.into_iter().chain(self.chat.talkers()).collect();
    }

    fn tune(&mut self, audio: &Audio) {
        if self.opening.is_none() && self.device.as_ref() != Some(&audio.output) {
            let (old, device) = (self.sound.take(), audio.output.clone());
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
    }

    pub(super) fn is_silent(&self) -> bool {
        self.sound.as_ref().is_some_and(Sound::is_silent)
    }

    /// None if one is wanted and none opens.
    pub(super) fn microphone_level(&self) -> Option<f32> {
        (!self.chat.lacks_microphone()).then(|| self.chat.level())
    }
}
