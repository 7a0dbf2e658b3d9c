//! Putting machines out and keeping them out: kicks, bans, and the wait after a vote.

use std::net::IpAddr;

use redoubt_protocol::{Bar, ConnectionId, Farewell, HardwareId, PlayerId, ToClient};

use super::identity::{Identity, Waits, household};
use crate::host::{Host, HostEvent};

/// It holds for a machine that has either the address or the hardware id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    /// Only to tell whoever reads the list who it was.
    pub name: String,
    /// An IPv6 address on the internet stands for its whole /64.
    pub address: Option<IpAddr>,
    pub hardware: Option<HardwareId>,
}

impl Ban {
    /// Whether it keeps out whoever is at this address.
    pub fn covers(&self, address: IpAddr) -> bool {
        self.address.map(household) == Some(household(address))
    }

    fn holds_for(&self, identity: Identity) -> bool {
        self.covers(identity.address)
            || (self.hardware.is_some() && self.hardware == identity.hardware)
    }
}

/// Why a player cannot be kicked or banned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Immune {
    NoSuchPlayer,
    Bot,
    HostsPlayer,
}

#[derive(Default)]
pub(crate) struct Bars {
    bans: Vec<Ban>,
    pub(super) voted_out: Waits,
}

impl Host {
    pub fn bans(&self) -> &[Ban] {
        &self.bars.bans
    }

    /// Replaces the list, and puts out the machines that its new entries hold for.
    pub fn set_bans(&mut self, bans: Vec<Ban>) {
        let new: Vec<&Ban> = bans.iter().filter(|it| !self.bars.bans.contains(it)).collect();
        let banned = self.machines.joined().filter(|(_, machine)| {
            !machine.is_hosts && new.iter().any(|it| it.holds_for(machine.identity))
        });
        for connection in banned.map(|it| it.0).collect::<Vec<_>>() {
            self.expel(connection, Bar::Banned);
        }
        self.bars.bans = bans;
    }

    /// Puts the player's machine out. It may join again at once.
    pub fn kick(&mut self, player: PlayerId) -> Result<(), Immune> {
        self.expellable(player).map(|connection| self.expel(connection, Bar::Kicked))
    }

    /// Puts out the player's machine and any other on their computer, and adds it to the list. The
    /// caller stores the new entry. Others at the address play on until they leave.
    pub fn ban(&mut self, player: PlayerId) -> Result<Ban, Immune> {
        let connection = self.expellable(player)?;
        let Identity { address, hardware } = self.machines.all[&connection].identity;
        let ban = Ban { name: self.roster.name_of(player), address: Some(address), hardware };
        self.bars.bans.push(ban.clone());
        let twins = self.machines.joined().filter(|&(id, it)| {
            id != connection
                && !it.is_hosts
                && hardware.is_some()
                && it.identity.hardware == hardware
        });
        for connection in twins.map(|it| it.0).chain([connection]).collect::<Vec<_>>() {
            self.expel(connection, Bar::Banned);
        }
        Ok(ban)
    }

    pub(super) fn expellable(&self, player: PlayerId) -> Result<ConnectionId, Immune> {
        self.roster.get(player).ok_or(Immune::NoSuchPlayer)?;
        let connection = self.machines.owner_of(player).ok_or(Immune::Bot)?;
        if self.machines.all[&connection].is_hosts {
            Err(Immune::HostsPlayer)
        } else {
            Ok(connection)
        }
    }

    pub(crate) fn bar_on(&self, identity: Identity) -> Option<Bar> {
        if self.bars.bans.iter().any(|it| it.holds_for(identity)) {
            return Some(Bar::Banned);
        }
        let seconds = self.bars.voted_out.seconds_left(identity, self.now)?;
        Some(Bar::VotedOut { seconds })
    }

    pub(crate) fn expel(&mut self, connection: ConnectionId, bar: Bar) {
        let Some(machine) = self.machines.all.get(&connection) else { return };
        let players = machine.players.clone();
        self.events.push(HostEvent::Barred { connection, bar });
        self.machines.send(connection, ToClient::Barred(bar));
        for player in players {
            self.machines.broadcast(&ToClient::Expelled { player, bar });
        }
        // A build that skips the word above still hears this.
        self.send_away(connection, Farewell::Quit);
    }
}
