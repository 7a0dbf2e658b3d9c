//! Every clip's samples. They are made once and never freed, so the audio thread only borrows them.

use std::sync::OnceLock;

use crate::clip::Clip;
use crate::synth::{self, Take};

static BANK: Bank = Bank([const { OnceLock::new() }; Clip::ALL.len()]);

pub(crate) struct Bank([OnceLock<Vec<Take>>; Clip::ALL.len()]);

impl Bank {
    /// The first call synthesises it, which is too slow for the window's thread.
    pub(crate) fn prepare() -> &'static Bank {
        Clip::ALL.iter().for_each(|&clip| _ = BANK.take(clip, 0));
        &BANK
    }

    /// It never waits. Each clip is ready by itself, so that a menu's click does not wait for music.
    pub(crate) fn ready(clip: Clip) -> Option<&'static Bank> {
        BANK.0[clip as usize].get().map(|_| &BANK)
    }

    pub(crate) fn take(&self, clip: Clip, number: u8) -> &Take {
        let takes = self.0[clip as usize].get_or_init(|| takes(clip));
        &takes[usize::from(number) % takes.len()]
    }
}

fn takes(clip: Clip) -> Vec<Take> {
    let def = clip.def();
    let mut rng = fastrand::Rng::with_seed(clip as u64);
    (0..def.takes)
        .map(|_| synth::render(&(def.recipe)(&mut rng), clip.loudness(), &mut rng))
        .collect()
}
