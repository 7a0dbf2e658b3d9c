//! The first exchange of a connection. Builds of every version must read it, so it is frozen.

use std::fmt;

use netfmt::Wire;

use crate::NETWORK_VERSION;

/// The first bytes that a client sends.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
#[wire(frozen)]
pub struct Hello {
    pub version: u16,
}

impl Hello {
    /// The hello of this build.
    pub const CURRENT: Hello = Hello { version: NETWORK_VERSION };

    /// What a host of this build answers.
    pub fn reply(self) -> HelloReply {
        if self.version == NETWORK_VERSION {
            HelloReply::Accepted
        } else {
            HelloReply::Refused(VersionRefusal { host: NETWORK_VERSION, client: self.version })
        }
    }
}

/// The first bytes that a host sends.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
#[wire(frozen)]
pub enum HelloReply {
    Accepted,
    Refused(VersionRefusal),
}

/// The two network versions, which differ.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
#[wire(frozen)]
pub struct VersionRefusal {
    pub host: u16,
    pub client: u16,
}

impl VersionRefusal {
    /// The side with the older build.
    pub fn who_should_update(self) -> Side {
        if self.client < self.host { Side::Client } else { Side::Host }
    }
}

impl fmt::Display for VersionRefusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let advice = match self.who_should_update() {
            Side::Client => "Update your game to join.",
            Side::Host => "The host has to update.",
        };
        let VersionRefusal { host, client } = self;
        write!(f, "The host has network version {host}, and your game has {client}. {advice}")
    }
}

/// One end of a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Host,
    Client,
}
