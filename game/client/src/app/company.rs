//! The other people in a game: votes, kicks and bans, and who is heard.

use redoubt_netcode::{ClientEvent, Phase};
use redoubt_protocol::{Ballot, Bar, PlayerId, Tally, Voice, VoiceFrame, VoteState};
use redoubt_sound::{ChatSettings, Signal};

use super::{App, Order, Page};
use crate::controls::Source;
use crate::play::Passing;
use crate::session::HostOrder;

const BULLETIN_SECONDS: f32 = 7.0;

/// What a player can do about another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// Or hear them again.
    Mute,
    VoteOut,
    Kick,
    /// It asks first.
    Ban,
}

/// It lasts for one game. An id is forgotten when its player leaves, since the next may get it.
#[derive(Default)]
pub(crate) struct Company {
    /// On the scoreboard, or for a ban.
    pub(crate) picked: Option<PlayerId>,
    pub(crate) muted: Vec<PlayerId>,
    /// What came of the last vote or order. It shows over any screen.
    pub(crate) bulletin: Option<Passing<String>>,
    /// Those that came in this frame, for the window to play.
    pub(crate) voices: Vec<Voice>,
    /// As the window last told, with the player's own.
    pub(crate) talkers: Vec<PlayerId>,
    /// What is held down for push to talk.
    pub(super) talk_key: Option<Source>,
}

impl Company {
    pub(crate) fn wants_to_talk(&self) -> bool {
        self.talk_key.is_some()
    }
}

fn account(tally: &Tally) -> String {
    let Tally { target_name: target, starter_name: starter, yes, needed, .. } = tally;
    match tally.state {
        VoteState::Open { .. } => format!("{starter} has started a vote to kick {target}."),
        VoteState::Passed => format!("The players have voted {target} out."),
        VoteState::Failed => {
            format!("{target} stays: the vote needed {needed} in favour, and got {yes}.")
        }
    }
}

impl App {
    pub(super) fn take_measure(&mut self, measure: Measure, player: PlayerId) {
        let Some(session) = &mut self.session else { return };
        let is_host = session.is_host();
        let Some(client) = session.client_mut() else { return };
        let game = client.game();
        let Some(target) = game.players.get(&player) else { return };
        match measure {
            Measure::VoteOut => client.call_vote(player),
            Measure::Kick | Measure::Ban if !is_host => {
                self.console.print("Only the host can do that. Try: votekick NAME")
            }
            _ if game.own.contains(&player) => self.console.print("That is you."),
            _ if target.machine.is_none() => self.console.print("That is a bot."),
            Measure::Kick => self.obey(Order::AsHost(HostOrder::Kick(player))),
            Measure::Ban => {
                (self.company.picked, self.page, self.console.is_open) =
                    (Some(player), Some(Page::Ban), false);
            }
            Measure::Mute => {
                // A machine has one microphone, however many play at it.
                let theirs = game.players.values().filter(|it| it.machine == target.machine);
                let (theirs, muted): (Vec<_>, _) =
                    (theirs.map(|it| it.id).collect(), &mut self.company.muted);
                let was_muted = muted.contains(&player);
                muted.retain(|it| !theirs.contains(it));
                muted.extend(theirs.into_iter().filter(|_| !was_muted));
                let state = if was_muted { "no longer muted" } else { "muted" };
                self.console.print(&format!("{} is {state}.", target.profile.name));
            }
        }
    }

    pub(super) fn vote(&mut self, yes: bool) {
        if let Some(client) = self.client_mut()
            && client.game().vote.as_ref().is_some_and(|it| it.ballot == Ballot::Awaited)
        {
            client.vote(yes);
            self.signals.push(Signal::Click);
        }
    }

    pub(super) fn announce(&mut self, text: String) {
        self.console.print(&text);
        self.company.bulletin = Some(Passing::new(text, BULLETIN_SECONDS));
    }

    pub(super) fn note_company(&mut self, event: &ClientEvent) {
        match event {
            ClientEvent::Voice(voice) => self.company.voices.push(voice.clone()),
            ClientEvent::Vote(tally) => {
                log::info!("{}", account(tally));
                self.signals.push(Signal::Notice);
                self.announce(account(tally));
                // The panel says as much.
                self.company.bulletin.take_if(|_| matches!(tally.state, VoteState::Open { .. }));
            }
            ClientEvent::VoteRefused(refusal) => self.announce(refusal.to_string()),
            ClientEvent::PlayerLeft { player, .. } => self.forget(player.id),
            ClientEvent::Expelled { player, bar } => {
                let name = &player.profile.name;
                match bar {
                    Bar::Kicked => self.announce(format!("The host has kicked {name}.")),
                    Bar::Banned => self.announce(format!("The host has banned {name}.")),
                    // The vote's own result tells of it.
                    Bar::VotedOut { .. } => {}
                }
                self.forget(player.id);
            }
            _ => {}
        }
    }

    fn forget(&mut self, player: PlayerId) {
        self.company.muted.retain(|&it| it != player);
        if self.company.picked.take_if(|it| *it == player).is_some() && self.page == Some(Page::Ban)
        {
            self.page = Some(Page::Players);
        }
    }

    /// `is_metered` says that the microphone's level is showing.
    pub(crate) fn chat_settings(&self, is_metered: bool) -> ChatSettings<'_> {
        let (voice, game) = (&self.settings.voice, self.client().map(|it| it.game()));
        ChatSettings {
            talk: voice.talk,
            volume: voice.volume.share(),
            microphone: voice.microphone.as_deref(),
            muted: &self.company.muted,
            host: game.and_then(|it| it.voice),
            in_lobby: game.is_none_or(|it| !matches!(it.phase, Phase::Loading | Phase::Playing)),
            key_held: self.company.wants_to_talk(),
            metering: is_metered,
        }
    }

    /// For each frame, with what the microphone has given.
    pub(crate) fn speak(&mut self, frames: Vec<VoiceFrame>) {
        let listens = self.chat_settings(false).listens();
        if let Some(session) = &mut self.session {
            session.speak(frames, listens);
        }
    }
}
