//! A client's dealings with the other people in the game: votes and voices.

use redoubt_protocol::{
    HardwareId, Packet, PlayerId, Tally, ToHost, VoiceFrame, VoiceMode, VoteState,
};

use super::{Client, ClientEvent};
use crate::tidy_name;

impl Client {
    /// Names the computer to the host, ahead of the request to join. Call it on a new client.
    pub fn identified(mut self, hardware: HardwareId) -> Client {
        self.out.packets.insert(0, Packet::Stream(ToHost::Identify(hardware)));
        self
    }

    /// The host answers with a vote, or with [`ClientEvent::VoteRefused`].
    pub fn call_vote(&mut self, target: PlayerId) {
        let call = self.game.own.first().map(|&starter| ToHost::CallVote { starter, target });
        self.out.packets.extend(call.map(Packet::Stream));
    }

    /// On the vote that is open, if there is one.
    pub fn vote(&mut self, yes: bool) {
        let ballot = self.game.vote.as_ref().map(|it| ToHost::Vote { vote: it.vote, yes });
        self.out.packets.extend(ballot.map(Packet::Stream));
    }

    /// The host sends no voices until it is asked. Only a change is passed on.
    pub fn listen(&mut self, on: bool) {
        if std::mem::replace(&mut self.listens, on) != on {
            self.out.packets.push(Packet::Stream(ToHost::Listen(on)));
        }
    }

    /// Sends nothing until the host has given its terms, or if it has voice off.
    pub fn speak(&mut self, frame: VoiceFrame) {
        let is_on = self.game.voice.is_some_and(|it| it.mode != VoiceMode::Off);
        if let Some(key) = self.voice_key.filter(|_| is_on) {
            self.out.packets.push(Packet::Datagram(vec![ToHost::Speak { key, frame }]));
        }
    }

    pub(super) fn note_tally(&mut self, mut tally: Tally) {
        tally.target_name = tidy_name(&tally.target_name);
        tally.starter_name = tidy_name(&tally.starter_name);
        let is_open = matches!(tally.state, VoteState::Open { .. });
        let before = std::mem::replace(&mut self.game.vote, is_open.then(|| tally.clone()));
        if !is_open || before.is_none_or(|it| it.vote != tally.vote) {
            self.out.events.push(ClientEvent::Vote(tally));
        }
    }
}
