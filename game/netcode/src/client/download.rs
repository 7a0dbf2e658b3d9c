//! Passes word between the host and the swarm, which gets the host's custom map and shares it.

use std::net::IpAddr;
use std::time::Duration;

use redoubt_protocol::{Farewell, Packet, ToHost};
use redoubt_share::Swarm;

use super::{Client, Parting};

impl Client {
    /// With the address that the host was dialled at, this machine trades pieces with other players,
    /// who learn its address. With None, as at first, it downloads from the host alone.
    pub fn set_sharing(&mut self, host: Option<IpAddr>) {
        if !self.swarm.set_sharing(host) {
            return;
        }
        let unsent = self.out.packets.iter_mut().find_map(|packet| match packet {
            Packet::Stream(ToHost::Join(request)) => Some(request),
            _ => None,
        });
        match unsent {
            Some(request) => request.shares = host.is_some(),
            None => self.out.packets.push(Packet::Stream(ToHost::Shares(host.is_some()))),
        }
    }

    pub fn swarm(&self) -> &Swarm {
        &self.swarm
    }

    /// For its chores and its peers. An owner that does no chores gets no downloads.
    pub fn swarm_mut(&mut self) -> &mut Swarm {
        &mut self.swarm
    }

    pub(super) fn run_swarm(&mut self, now: Duration) {
        if let Err(trouble) = self.swarm.advance(self.round.is_some(), now) {
            let name = self.game.settings.as_ref().map(|it| it.map.name.clone());
            self.go(Farewell::MissingMap, Parting::NoDownload(name.unwrap_or_default(), trouble));
        }
        self.send_swarms_word();
    }

    pub(super) fn send_swarms_word(&mut self) {
        self.out.packets.extend(self.swarm.take_output().into_iter().map(Packet::Stream));
    }
}
