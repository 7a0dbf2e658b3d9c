//! A client's part in co-op: it follows the host's show, watches a teammate, and asks to skip.

use redoubt_protocol::{
    GameMode, Happening, MAX_TEXT_BYTES, Packet, PlayerId, Show, ToHost, ZoneId,
};
use redoubt_world::Cue;

use super::{Client, ClientEvent};
use crate::names::{tidy_name, tidy_text};

impl Client {
    /// Of the map that [`ClientEvent::LoadMap`] named, until the machine has entered.
    pub fn zone_to_load(&self) -> Option<ZoneId> {
        self.loading.as_ref().map(|it| it.zone)
    }

    /// The cutscene ends once more than half of the machines have asked.
    pub fn skip_cutscene(&mut self) {
        self.out
            .packets
            .extend(self.game.show.cutscene.map(|it| Packet::Stream(ToHost::Skip(it.id))));
    }

    /// In co-op, the living teammate whose view to show while none of the machine's players lives.
    pub fn watched(&self) -> Option<PlayerId> {
        self.watched
    }

    /// Goes on to the next teammate, or back to the one before.
    pub fn watch_another(&mut self, onwards: bool) {
        let all = self.watchable();
        if let Some(index) = all.iter().position(|&it| Some(it) == self.watched) {
            self.watch(Some(all[(index + if onwards { 1 } else { all.len() - 1 }) % all.len()]));
        }
    }

    fn watchable(&self) -> Vec<PlayerId> {
        let is_coop = self.game.settings.as_ref().is_some_and(|it| it.mode == GameMode::Coop);
        let is_out = || self.game.own.iter().all(|&it| self.pawn(it).is_none());
        let scene = self.scene().filter(|_| is_coop && is_out());
        let mut all: Vec<PlayerId> = scene
            .into_iter()
            .flat_map(|it| it.living())
            .filter_map(|it| it.appearance.player)
            .collect();
        all.sort();
        all
    }

    /// Stays with a teammate for as long as they live.
    pub(super) fn keep_watch(&mut self) {
        let all = self.watchable();
        self.watch(self.watched.filter(|it| all.contains(it)).or(all.first().copied()));
    }

    fn watch(&mut self, player: Option<PlayerId>) {
        if std::mem::replace(&mut self.watched, player) != player && self.round.is_some() {
            self.out.packets.push(Packet::Stream(ToHost::Watch(player)));
        }
    }

    pub(super) fn note_show(&mut self, mut show: Show) {
        let texts = show.objective.iter_mut().map(|it| &mut it.text).chain(&mut show.setback);
        texts.for_each(|it| *it = tidy_text(it, MAX_TEXT_BYTES));
        if let Some(caption) = &mut show.caption {
            caption.text = tidy_text(&caption.text, MAX_TEXT_BYTES);
            caption.speaker = caption.speaker.as_deref().map(tidy_name);
        }
        self.game.show = show;
    }

    pub(super) fn note_happening(&mut self, happening: Happening) {
        self.out.events.push(match happening {
            Happening::Sound { sound, at } => {
                ClientEvent::Cue(Cue::Sound { sound, at: at.map(|it| it.0.into()) })
            }
            Happening::Checkpoint => ClientEvent::Checkpoint,
        });
    }
}
