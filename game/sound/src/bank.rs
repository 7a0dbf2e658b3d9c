//! Every clip's samples. They are made once and never freed, so the audio thread only borrows them.

use std::sync::OnceLock;

use crate::clip::Clip;
use crate::synth::{self, Take};

static BANK: OnceLock<Bank> = OnceLock::new();

pub(crate) struct Bank(Vec<Vec<Take>>);

impl Bank {
    /// The first call synthesises it, which is too slow for the window's thread.
    pub(crate) fn prepare() -> &'static Bank {
        BANK.get_or_init(|| Bank(Clip::ALL.iter().map(|&clip| takes(clip)).collect()))
    }

    /// It never waits.
    pub(crate) fn ready() -> Option<&'static Bank> {
        BANK.get()
    }

    pub(crate) fn take(&self, clip: Clip, number: u8) -> &Take {
        let takes = &self.0[clip as usize];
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
