//! What can go wrong before there is a connection, in words for players.

use std::io;
use std::net::SocketAddr;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{text:?} is not an address: {problem}.")]
    BadAddress { text: String, problem: &'static str },
    #[error("No machine named {name:?} was found ({cause}).")]
    UnknownName { name: String, cause: io::Error },
    #[error("Port {} is in use. Close the program that has it, or choose another.", .0.port())]
    PortInUse(SocketAddr),
    #[error("The address {address} cannot be used: {cause}.")]
    Socket { address: SocketAddr, cause: io::Error },
    #[error("Networking could not start: {0}.")]
    Start(String),
}

impl Error {
    pub(crate) fn socket(address: SocketAddr, cause: io::Error) -> Error {
        match cause.kind() {
            io::ErrorKind::AddrInUse => Error::PortInUse(address),
            _ => Error::Socket { address, cause },
        }
    }

    pub(crate) fn start(cause: impl ToString) -> Error {
        Error::Start(cause.to_string())
    }
}
