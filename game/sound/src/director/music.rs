//! Fades from one piece of music to the next.

use redoubt_protocol::Music;

use super::outbox::Outbox;
use crate::clip::Clip;
use crate::command::{Command, Note, Source};
use crate::ear::Place;
use crate::mixer::taper;

const FADE_SECONDS: f32 = 2.0;

#[derive(Default)]
pub(super) struct Band {
    wanted: Option<Clip>,
    volume: f32,
    /// Each piece that is heard, with how far it has faded in.
    playing: Vec<(Clip, f32)>,
}

impl Band {
    pub(super) fn set(&mut self, music: Option<Music>, volume: f32) {
        self.volume = taper(volume);
        self.wanted = music.map(|it| match it {
            Music::Calm => Clip::CalmMusic,
            Music::Tension => Clip::TenseMusic,
            Music::Battle => Clip::BattleMusic,
        });
    }

    pub(super) fn update(&mut self, outbox: &mut Outbox, seconds: f32) {
        let new = self.wanted.filter(|&clip| self.playing.iter().all(|it| it.0 != clip));
        self.playing.extend(new.map(|it| (it, 0.0)));
        self.playing.retain_mut(|(clip, share)| {
            let way = if self.wanted == Some(*clip) { 1.0 } else { -1.0 };
            *share = (*share + way * seconds / FADE_SECONDS).clamp(0.0, 1.0);
            // By the root, so that two together are as loud as one.
            let note = Note::new(*clip, Place::Music).gain(share.sqrt() * self.volume);
            outbox.send(Command::Hold(Source::Listener, note));
            *share > 0.0
        });
    }
}
