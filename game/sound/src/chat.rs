//! Voice chat as the window sees it: the microphone, who is talking, and voices to the mixer.

use redoubt_protocol::{PlayerId, Voice, VoiceFrame, VoiceMode, VoiceSettings};
use redoubt_voice::{Bearing, Roster, Talker, Trigger};
use rtrb::Producer;

use crate::command::Speech;
use crate::device::{self, Microphone, Way};
use crate::ear::Ear;
use crate::{Hearing, Sound};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Talk {
    #[default]
    PushToTalk,
    OpenMicrophone,
    /// The player neither talks nor hears.
    Off,
}

#[derive(Clone, Copy, Debug)]
pub struct ChatSettings<'a> {
    pub talk: Talk,
    /// Of others' voices, as in [`crate::Volumes`].
    pub volume: f32,
    /// One of [`Chat::microphones`], or None for the system's default.
    pub microphone: Option<&'a str>,
    pub muted: &'a [PlayerId],
    /// None outside a game.
    pub host: Option<VoiceSettings>,
    pub in_lobby: bool,
    pub key_held: bool,
    /// Opens the microphone for [`Chat::level`], even where nothing may be sent.
    pub metering: bool,
}

impl ChatSettings<'_> {
    /// Whether to ask the host for voices.
    pub fn listens(&self) -> bool {
        self.talk != Talk::Off
    }

    fn trigger(&self) -> Trigger {
        let allows =
            |it: VoiceSettings| it.mode != VoiceMode::Off && (it.in_lobby || !self.in_lobby);
        match self.talk {
            _ if !self.host.is_some_and(allows) => Trigger::Never,
            Talk::PushToTalk => Trigger::Key { held: self.key_held },
            Talk::OpenMicrophone => Trigger::Speech,
            Talk::Off => Trigger::Never,
        }
    }
}

/// Nothing in it waits for a device.
pub struct Chat {
    /// None if Opus did not start.
    talker: Option<Talker>,
    /// With the name that was asked for.
    microphone: Option<(Option<String>, Microphone)>,
    roster: Roster,
}

impl Default for Chat {
    fn default() -> Chat {
        let talker = Talker::new().inspect_err(|it| log::warn!("no voice will be sent: {it}"));
        Chat { talker: talker.ok(), microphone: None, roster: Roster::default() }
    }
}

impl Chat {
    /// It asks the system, which is too slow for each frame.
    pub fn microphones() -> Vec<String> {
        device::names(Way::In)
    }

    /// For each frame, with the voices and the time since the last. Returns what to send.
    pub fn update(
        &mut self,
        settings: ChatSettings,
        voices: impl IntoIterator<Item = Voice>,
        sound: Option<&mut Sound>,
        hearing: Option<Hearing>,
        seconds: f32,
    ) -> Vec<VoiceFrame> {
        self.hear(settings, voices, sound.map(|it| &mut it.speech), hearing, seconds);
        self.record(settings)
    }

    pub(crate) fn hear(
        &mut self,
        settings: ChatSettings,
        voices: impl IntoIterator<Item = Voice>,
        mixer: Option<&mut Producer<Speech>>,
        hearing: Option<Hearing>,
        seconds: f32,
    ) {
        let voices = voices.into_iter().filter(|_| settings.listens());
        let parcels = self.roster.admit(voices, settings.muted, seconds);
        let Some(mixer) = mixer else { return };
        let near_metres = settings.host.unwrap_or_default().near_metres;
        let place = |speaker| {
            Speech::Place(speaker, hearing.and_then(|it| bearing(speaker, it, near_metres)))
        };
        let speech = parcels.into_iter().map(Speech::Frame).chain(self.talkers().map(place));
        // The queue is full only if the device has stopped.
        for speech in [Speech::Volume(settings.volume)].into_iter().chain(speech) {
            _ = mixer.push(speech);
        }
    }

    fn record(&mut self, settings: ChatSettings) -> Vec<VoiceFrame> {
        let Some(talker) = &mut self.talker else { return Vec::new() };
        let trigger = settings.trigger();
        // It is open before the key is pressed, since opening would take the first word.
        let is_wanted = trigger != Trigger::Never || settings.metering;
        self.microphone.take_if(|it| !is_wanted || it.0.as_deref() != settings.microphone);
        match &mut self.microphone {
            Some((_, microphone)) if !microphone.is_silent() => {
                return talker.record(
                    microphone.take(),
                    trigger,
                    settings.host.unwrap_or_default(),
                );
            }
            None if is_wanted => {
                let name = settings.microphone;
                self.microphone = Some((name.map(str::to_owned), Microphone::open(name)));
            }
            _ => {}
        }
        talker.stop();
        Vec::new()
    }

    /// The other players who are talking and not muted, in order of id.
    pub fn talkers(&self) -> impl Iterator<Item = PlayerId> {
        self.roster.talkers()
    }

    /// Whether this machine is sending.
    pub fn is_speaking(&self) -> bool {
        self.talker.as_ref().is_some_and(Talker::is_speaking)
    }

    /// The microphone's, for a meter: from 0 at 60 dB under full scale, to 1.
    pub fn level(&self) -> f32 {
        self.talker.as_ref().map_or(0.0, Talker::level)
    }

    /// Whether one is wanted, but none has opened, or none since the last was lost.
    pub fn lacks_microphone(&self) -> bool {
        self.microphone.as_ref().is_some_and(|it| it.1.is_silent())
    }
}

/// None if the speaker has no body.
fn bearing(speaker: PlayerId, hearing: Hearing, near_metres: u16) -> Option<Bearing> {
    let ear = Ear::of(&hearing)?;
    let mouth = hearing.scene.unit_of(speaker)?.eye();
    let distance = mouth.distance(ear.position) / f32::from(near_metres.max(1));
    Some(Bearing { side: ear.way_to(mouth).dot(ear.right()), distance })
}
