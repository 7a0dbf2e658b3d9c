//! A host and clients wired straight together, each with an address and a hardware id of the test's choice.

use std::net::IpAddr;
use std::time::Duration;

use redoubt_netcode::{Client, ClientEvent, Host, HostOptions, Output, Parting, Phase, TICK};
use redoubt_protocol::{
    ConnectionId, HardwareId, Input, Packet, PlayerId, Profile, Skin, ToClient, ToHost, decode,
};
use redoubt_world::Rules;

use crate::lab::plan;

pub(crate) struct Member {
    pub(crate) client: Client,
    pub(crate) events: Vec<ClientEvent>,
    /// All that the host has sent it.
    pub(crate) mail: Vec<ToClient>,
}

pub(crate) struct Crowd {
    pub(crate) host: Host,
    pub(crate) members: Vec<Member>,
    now: Duration,
}

impl Crowd {
    /// It waits in the lobby.
    pub(crate) fn new(options: HostOptions, rules: Rules) -> Crowd {
        let options = HostOptions { lobby_wait: None, ..options };
        let rules = Rules { time_limit_seconds: None, ..rules };
        let host = Host::new(options, plan(rules), Vec::new(), Duration::ZERO);
        Crowd { host, members: Vec::new(), now: Duration::ZERO }
    }

    /// Adds machines that share nothing with any other.
    pub(crate) fn with(mut self, count: usize) -> Crowd {
        for _ in 0..count {
            let number = self.members.len() as u8;
            self.join(&format!("192.0.2.{number}"), Some(number));
        }
        self
    }

    pub(crate) fn playing(mut self) -> Crowd {
        self.host.start();
        self.run(TICK * 10);
        self
    }

    pub(crate) fn join(&mut self, address: &str, hardware: Option<u8>) -> usize {
        let index = self.members.len();
        let mut client =
            Client::new(&[Profile { name: format!("P{index}"), skin: Skin(0) }], self.now);
        if let Some(number) = hardware {
            client = client.identified(HardwareId([number; 16]));
        }
        let address = (address.parse::<IpAddr>().unwrap(), 40_000 + index as u16).into();
        self.host.connected(ConnectionId(index as u64), address, self.now);
        self.members.push(Member { client, events: Vec::new(), mail: Vec::new() });
        self.run(TICK * 3);
        index
    }

    /// Gives the host a packet as if from a member, by way of its bytes.
    pub(crate) fn forge(&mut self, from: usize, packet: &Packet<ToHost>) {
        let mut messages = decode(&packet.encode().unwrap()).unwrap();
        let packet = match packet {
            Packet::Stream(_) => Packet::Stream(messages.remove(0)),
            Packet::Datagram(_) => Packet::Datagram(messages),
        };
        self.host.received(ConnectionId(from as u64), packet, self.now);
    }

    pub(crate) fn run(&mut self, time: Duration) {
        let end = self.now + time;
        while self.now < end {
            self.now = end.min(self.now + TICK);
            for index in 0..self.members.len() {
                let client = &mut self.members[index].client;
                client.advance(self.now, |_| Input::default());
                client.take_output().iter().for_each(|it| self.forge(index, it));
            }
            self.host.advance(self.now);
            self.host.take_events();
            for output in self.host.take_output() {
                let Output::Send(to, packet) = output else { continue };
                let Member { client, events, mail } = &mut self.members[to.0 as usize];
                mail.extend(
                    packet
                        .messages()
                        .iter()
                        .filter(|it| {
                            !matches!(
                                it,
                                ToClient::Snapshot(_)
                                    | ToClient::Correction(_)
                                    | ToClient::Round(_)
                            )
                        })
                        .cloned(),
                );
                client.received(packet, self.now);
                for event in client.take_events() {
                    if let ClientEvent::LoadMap(_) = event {
                        client.load(self.host.rotation()[0].arena.level().clone());
                    }
                    events.push(event);
                }
            }
        }
    }

    /// Has a member do something, and lets the answer come.
    pub(crate) fn act(&mut self, member: usize, deed: impl FnOnce(&mut Client)) {
        deed(&mut self.members[member].client);
        self.run(TICK * 2);
    }

    pub(crate) fn id(&self, member: usize) -> PlayerId {
        self.members[member].client.game().own[0]
    }

    pub(crate) fn is_in(&self, member: usize) -> bool {
        !matches!(self.members[member].client.game().phase, Phase::Joining | Phase::Parted)
    }

    pub(crate) fn parting(&self, member: usize) -> Option<&Parting> {
        match self.members[member].events.last() {
            Some(ClientEvent::Parted(parting)) => Some(parting),
            _ => None,
        }
    }
}
