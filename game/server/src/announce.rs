//! Who may find the host by discovery, and what it tells them.

use std::net::Ipv4Addr;

use redoubt_netcode::Host;
use redoubt_protocol::{Beacon, DISCOVERY_PORT, DISCOVERY_PORTS, MAX_PLAYERS, NETWORK_VERSION};
use redoubt_transport::Announcer;

use crate::{Error, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Announce {
    Off,
    /// To this machine only.
    Loopback,
    Lan,
}

impl Announce {
    pub(crate) fn open(self) -> Option<Announcer> {
        let (opened, audience) = match self {
            Announce::Off => return None,
            Announce::Loopback => {
                (Announcer::bind((Ipv4Addr::LOCALHOST, DISCOVERY_PORT).into()), "this machine")
            }
            Announce::Lan => (Announcer::lan(), "the local network"),
        };
        let last = DISCOVERY_PORT + DISCOVERY_PORTS - 1;
        match &opened {
            Ok(it) => {
                let port = it.local_address().port();
                log::info!("players on {audience} can find this host (discovery on port {port})");
            }
            Err(Error::PortInUse(_)) => log::warn!(
                "discovery is off, since ports {DISCOVERY_PORT} to {last} are all in use; \
                 players can still join by address"
            ),
            Err(error) => {
                log::warn!("discovery is off; players can still join by address. {error}")
            }
        }
        opened.ok()
    }
}

/// Bots are not counted, since they give up their places.
pub(crate) fn beacon(host: &Host, port: u16) -> Beacon {
    let plan = &host.rotation()[0];
    Beacon {
        version: NETWORK_VERSION,
        port,
        host_name: host.options().name.clone(),
        map_title: plan.arena.level().map().title.clone(),
        mode: words::mode(plan.rules.mode).to_owned(),
        players: host.players().filter(|it| it.machine.is_some()).count() as u16,
        places: host.options().max_players.min(MAX_PLAYERS) as u16,
    }
}
