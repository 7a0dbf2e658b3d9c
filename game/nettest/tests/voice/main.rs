//! Voice from one machine's microphone, through the host, to another's loudspeaker.

mod figures;
mod speech;

use std::time::Duration;

use redoubt_nettest::{Conditions, Scenario, Session};
use redoubt_protocol::{GameMode, Packet, ToClient, Voice};

fn scenario(players: usize, seconds: u16, loss: f64) -> Scenario {
    let round_trip = Duration::from_millis(50);
    Scenario {
        mode: GameMode::TeamDeathmatch,
        players,
        conditions: Conditions { round_trip, loss, ..Conditions::default() },
        seconds,
        games: 1,
        seed: 1,
        map: None,
        bandwidth: None,
    }
}

/// `keep` gets each voice that the host sends, with the machine that it is for.
fn meddle(session: &mut Session, mut keep: impl FnMut(usize, &mut Voice) -> bool + 'static) {
    session.meddler.down = Box::new(move |machine, packet| match packet {
        Packet::Datagram(messages) => messages.iter_mut().all(|message| match message {
            ToClient::Voice(voice) => keep(machine, voice),
            _ => true,
        }),
        Packet::Stream(_) => true,
    });
}
