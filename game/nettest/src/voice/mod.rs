//! Players talk through the host while they play, and an observer times it from mouth to ear.

mod babble;
mod call;
mod delays;

use std::fmt;
use std::time::Duration;

use redoubt_bots::{Bot, Skill};
use redoubt_netcode::TICK;
use redoubt_protocol::{MAX_TALKERS, Profile, Skin, VoiceMode, VoiceSettings};
use serde::Serialize;

pub use call::{Call, Mouth};

use crate::report::write_costs;
use crate::{Pilot, Scenario, Session};

/// Opus is what costs, so only this many machines talk, and this many decode what they get.
const MOUTHS: usize = MAX_TALKERS + 4;
const EARS: usize = 3;
/// A round starts after this even if the link is too bad for everyone to have joined.
const JOINING: Duration = Duration::from_secs(10);

/// The names of the fields are the JSON keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    pub frames_sent: u64,
    /// Over all machines, so a frame counts once for each that it reaches.
    pub frames_heard: u64,
    /// At once, on any one machine.
    pub most_talkers: usize,
    /// Zero if nothing was heard.
    pub mouth_to_ear_p95_ms: f64,
    pub host_tick_p99_ms: f64,
    pub down_kbit_per_client: f64,
    pub disconnects: u64,
}

pub fn run(scenario: &Scenario, real: bool) -> Result<Report, String> {
    let mut session = scenario.open(real)?;
    let mut call = gather(scenario, &mut session)?;
    Ok(play(scenario, &mut session, &mut call))
}

/// Has the bots join, and gives some of them things to say.
pub fn gather(scenario: &Scenario, session: &mut Session) -> Result<Call, String> {
    // Everyone hears everyone, which is the most that voice asks of a host.
    let (mode, near_metres) = (VoiceMode::AnyoneNear, u16::MAX);
    session.host.set_voice(VoiceSettings { mode, near_metres, ..VoiceSettings::default() });
    let Scenario { players, seed, .. } = *scenario;
    for index in 0..players {
        let bot = Box::new(Bot::new(Skill::Normal, seed.wrapping_shl(8) | index as u64));
        let profile = Profile { name: redoubt_bots::name(index), skin: Skin(0) };
        session.join(vec![(profile, Pilot::Bot(bot))]);
        session.machines[index].redials = true;
        session.run(TICK / 7);
    }
    session.run_until(JOINING, |it| it.host.players().count() >= players);
    let cast = players.min(MOUTHS);
    let mouths = (0..cast).map(|it| (it, babble::mouth(it, cast, seed))).collect();
    let ears: Vec<usize> = (0..players).rev().take(EARS).collect();
    Call::new(session, mouths, &ears).map_err(|it| format!("Opus did not start: {it}"))
}

/// The talk goes on between the games too.
pub fn play(scenario: &Scenario, session: &mut Session, call: &mut Call) -> Report {
    session.run_until(Duration::MAX / 2, |session| {
        call.attend(session);
        if session.host.world().is_none() {
            session.host.start();
        }
        session.rounds_ended() >= scenario.games
    });
    call.report(session)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Report { frames_sent, frames_heard, .. } = self;
        writeln!(f, "frames          {frames_sent} sent; {frames_heard} heard, over all machines")?;
        writeln!(f, "most talkers    {} at once", self.most_talkers)?;
        match frames_heard {
            0 => writeln!(f, "mouth to ear    nothing was heard")?,
            _ => writeln!(f, "mouth to ear    {:.0} ms at p95", self.mouth_to_ear_p95_ms)?,
        }
        write_costs(f, self.down_kbit_per_client, self.host_tick_p99_ms, self.disconnects)
    }
}
