//! The handle on a host that runs on a thread of its own.

use std::net::SocketAddr;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use redoubt_netcode::{Host, HostOptions, RoundPlan};
use redoubt_transport::Listener;

use crate::runner::{Order, Runner};
use crate::{Announce, Error};

pub struct Setup {
    /// Port 0 takes any that is free.
    pub address: SocketAddr,
    pub announce: Announce,
    pub options: HostOptions,
    pub first: RoundPlan,
    pub rest: Vec<RoundPlan>,
}

/// Dropping it is the same as [`Server::shut_down`].
pub struct Server {
    address: SocketAddr,
    orders: Sender<Order>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    /// Clients can connect once it returns. If discovery cannot start, it warns and goes without.
    pub fn start(setup: Setup) -> Result<Server, Error> {
        let Setup { address, announce, options, first, rest } = setup;
        let listener = Listener::bind(address)?;
        let address = listener.local_address();
        log::info!("listening on {address}");
        let announcer = announce.open();
        if options.fill_to > 0 {
            find_paths_ahead(&rest);
        }
        let (orders, taken) = mpsc::channel();
        let run = move || {
            // Made here, since it may work out the bots' paths over the first map.
            let host = Host::new(options, first, rest, Duration::ZERO);
            Runner::new(host, listener, announcer).run(&taken);
        };
        let thread = thread::Builder::new().name("host".to_owned()).spawn(run);
        let thread = thread.map_err(|cause| Error::Start(cause.to_string()))?;
        Ok(Server { address, orders, thread: Some(thread) })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Runs `f` on the host's thread before its next tick, so it blocks for up to a tick as a rule.
    /// The game stands still while `f` runs. None if that thread has panicked.
    pub fn with_host<T: Send + 'static>(
        &self,
        f: impl FnOnce(&mut Host) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        self.orders.send(Order::Run(Box::new(move |host| drop(reply.send(f(host)))))).ok()?;
        answer.recv().ok()
    }

    /// Tells each client that the host is closing, and blocks until they have heard and the port is
    /// free: a few round trips as a rule, and five seconds if one does not answer.
    pub fn shut_down(self) {}
}

/// The host would otherwise work out the bots' paths over each map as its lobby opens, and not tick
/// meanwhile. It still does if this thread cannot start.
fn find_paths_ahead(plans: &[RoundPlan]) {
    let arenas: Vec<_> = plans.iter().map(|it| Arc::downgrade(&it.arena)).collect();
    let find = move || arenas.iter().filter_map(Weak::upgrade).for_each(|it| _ = it.navigation());
    _ = thread::Builder::new().name("paths".to_owned()).spawn(find);
}

impl Drop for Server {
    fn drop(&mut self) {
        // Either fails only if the thread has panicked, and then it has said so.
        _ = self.orders.send(Order::Stop);
        _ = self.thread.take().map(JoinHandle::join);
    }
}
