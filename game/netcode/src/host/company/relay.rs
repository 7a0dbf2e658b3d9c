//! Passes voices on to those who may hear them. It never opens a frame.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use glam::Vec3;
use redoubt_protocol::{
    ConnectionId, MAX_TALKERS, Team, ToClient, VOICE_FRAME_MS, Voice, VoiceFrame, VoiceKey,
    VoiceMode, VoiceSettings,
};

use crate::bucket::Bucket;
use crate::host::Host;
use crate::host::machines::Machine;

/// The frames that a link may deliver at once, after it has held them up.
const BURST: f32 = 10.0;
/// A talker keeps their place through a pause this long.
const PAUSE: Duration = Duration::from_millis(400);

/// One machine's part in voice chat.
pub(crate) struct Line {
    key: VoiceKey,
    /// It has asked for voices.
    pub(crate) listens: bool,
    allowance: Bucket,
    filled_at: Duration,
    talked_at: Option<Duration>,
    /// Where its first player is in this round, or where they died.
    pub(crate) place: Option<Vec3>,
}

impl Line {
    pub(crate) fn new(now: Duration) -> Line {
        Line {
            // Not from the game's seed, which a host's config may give away.
            key: VoiceKey(RandomState::new().hash_one(now)),
            listens: false,
            allowance: Bucket::full(BURST),
            filled_at: now,
            talked_at: None,
            place: None,
        }
    }

    fn is_talking(&self, now: Duration) -> bool {
        self.talked_at.is_some_and(|at| now < at + PAUSE)
    }

    fn pays_for_frame(&mut self, now: Duration) -> bool {
        let since = now.saturating_sub(std::mem::replace(&mut self.filled_at, now));
        self.allowance.fill(since.as_secs_f32() * 1000.0 / VOICE_FRAME_MS as f32);
        self.allowance.take(1.0)
    }
}

/// Whether a voice in a round is heard for being near, and whether at any distance.
fn reach(mode: VoiceMode, is_teammate: bool, is_near: bool) -> (bool, bool) {
    match mode {
        VoiceMode::Off => (false, false),
        VoiceMode::TeamNear => (is_near && is_teammate, false),
        VoiceMode::AnyoneNear => (is_near, false),
        VoiceMode::Team => (is_near && is_teammate, is_teammate),
        VoiceMode::TeamAndEnemiesNear => (is_near, is_teammate),
    }
}

impl Host {
    /// It takes effect at once.
    pub fn set_voice(&mut self, settings: VoiceSettings) {
        self.options.voice = settings;
        for connection in self.machines.joined().map(|it| it.0).collect::<Vec<_>>() {
            self.send_voice_terms(connection);
        }
    }

    pub(crate) fn send_voice_terms(&mut self, to: ConnectionId) {
        let (key, settings) = (self.machines.all[&to].line.key, self.options.voice);
        self.machines.send(to, ToClient::VoiceTerms { key, settings });
    }

    /// Notes where each machine speaks and listens from.
    pub(crate) fn follow_speakers(&mut self) {
        for machine in self.machines.all.values_mut() {
            machine.line.place = self.round.as_ref().and_then(|round| {
                let pawn = machine.players.iter().find_map(|&it| round.world.pawn(it));
                pawn.map(|it| it.1.stance.feet()).or(machine.line.place)
            });
        }
    }

    /// It goes on at once, since waiting for the tick would add up to 33 ms.
    pub(crate) fn relay(&mut self, from: ConnectionId, key: VoiceKey, frame: VoiceFrame) {
        let (settings, now) = (self.options.voice, self.now);
        let in_play = self.round.as_ref().is_some_and(|it| !it.is_over());
        let is_open = settings.mode != VoiceMode::Off && (in_play || settings.in_lobby);
        let fits = (1..=settings.frame_bytes()).contains(&frame.opus.len());
        let Some(Machine { line, players, .. }) = self.machines.all.get_mut(&from) else { return };
        let Some(&speaker) = players.first() else { return };
        if !(is_open && fits && key == line.key && line.pays_for_frame(now)) {
            return;
        }
        let place = line.place;
        let talkers = self.machines.joined().filter(|it| it.0 != from && it.1.line.is_talking(now));
        if talkers.count() >= MAX_TALKERS {
            return;
        }
        self.machines.all.entry(from).and_modify(|it| it.line.talked_at = Some(now));

        let team = self.team_of(&self.machines.all[&from]);
        let listeners = self.machines.joined().filter(|it| it.0 != from && it.1.line.listens);
        let voices = listeners.filter_map(|(to, listener)| {
            let distance = place.zip(listener.line.place).map(|(a, b)| a.distance(b));
            let is_near = distance.is_some_and(|it| it <= settings.near_metres.into());
            let is_teammate = team.is_some() && self.team_of(listener) == team;
            let (near, radio) =
                if in_play { reach(settings.mode, is_teammate, is_near) } else { (false, true) };
            (near || radio).then(|| (to, Voice { speaker, near, radio, frame: frame.clone() }))
        });
        for (to, voice) in voices.collect::<Vec<_>>() {
            self.machines.send_datagram(to, vec![ToClient::Voice(voice)]);
        }
    }

    fn team_of(&self, machine: &Machine) -> Option<Team> {
        self.roster.get(*machine.players.first()?)?.team
    }
}
