//! The world as the listener has it: drops what is too faint, and finds the walls in between.

use glam::Vec3;
use redoubt_protocol::PlayerId;

use super::outbox::Outbox;
use crate::Hearing;
use crate::command::{Command, Note, Source};
use crate::ear::{Ear, Place};

/// About 60 dB under full scale, and well under the ambience.
const FAINTEST: f32 = 0.001;
/// A sound on a surface is not behind it. In metres.
const GRAZE: f32 = 0.04;
/// What a path this many metres higher clears is low cover, which muffles only a little.
const OVER_THE_TOP: f32 = 1.2;
const LOW_COVER: f32 = 0.35;

pub(super) struct Stage<'a> {
    outbox: &'a mut Outbox,
    pub(super) hearing: Hearing<'a>,
    pub(super) ear: Ear,
}

impl<'a> Stage<'a> {
    pub(super) fn new(outbox: &'a mut Outbox, hearing: Hearing<'a>) -> Option<Stage<'a>> {
        Some(Stage { outbox, hearing, ear: Ear::of(&hearing)? })
    }

    pub(super) fn is_listener(&self, player: Option<PlayerId>) -> bool {
        player.is_some() && player == self.hearing.player
    }

    /// Where a player's sound comes from. The listener's own move with them.
    pub(super) fn place_of(&self, player: Option<PlayerId>, point: Vec3) -> Place {
        if self.is_listener(player) { Place::OWN } else { Place::at(point) }
    }

    pub(super) fn listen(&mut self, indoors: f32) {
        self.outbox.send(Command::Listen(Ear { indoors, ..self.ear }));
    }

    /// As a share of full scale, if nothing is in the way.
    pub(super) fn loudness(&self, note: &Note) -> f32 {
        note.clip.loudness() * note.gain * self.ear.hear(note.place, note.clip.def().reach).gain
    }

    pub(super) fn is_audible(&self, note: &Note) -> bool {
        let somewhere = !matches!(note.place, Place::World { point, .. } if !point.is_finite());
        somewhere && note.pitch.is_finite() && self.loudness(note) > FAINTEST
    }

    pub(super) fn play(&mut self, note: Note) {
        if let Some(note) = self.prepare(note) {
            self.outbox.play(note);
        }
    }

    pub(super) fn hold(&mut self, source: Source, note: Note) {
        if let Some(note) = self.prepare(note) {
            self.outbox.send(Command::Hold(source, note));
        }
    }

    /// The rest are not heard, which leaves most voices for shots.
    pub(super) fn hold_loudest(&mut self, loops: Vec<(Source, Note)>, most: usize) {
        let audible = loops.into_iter().filter(|it| self.is_audible(&it.1));
        let mut loops: Vec<_> = audible.map(|it| (self.loudness(&it.1), it)).collect();
        loops.sort_by(|a, b| b.0.total_cmp(&a.0));
        loops.into_iter().take(most).for_each(|(_, (source, note))| self.hold(source, note));
    }

    fn prepare(&self, mut note: Note) -> Option<Note> {
        if !self.is_audible(&note) {
            return None;
        }
        if let Place::World { point, cover } = &mut note.place {
            let is_clear = |lift: f32| {
                let (from, to) = (self.ear.position + Vec3::Y * lift, *point + Vec3::Y * lift);
                self.hearing.level.is_clear(from, to, GRAZE)
            };
            if !is_clear(0.0) {
                *cover = if is_clear(OVER_THE_TOP) { LOW_COVER } else { 1.0 };
            }
        }
        Some(note)
    }
}
