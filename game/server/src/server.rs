//! The handle on a host that runs on a thread of its own.

use std::net::{IpAddr, SocketAddr};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use redoubt_netcode::{Ban, Host, HostOptions, Immune, RoundPlan};
use redoubt_protocol::PlayerId;
use redoubt_transport::Listener;

use crate::bans::Keeper;
use crate::paths::find_paths_ahead;
use crate::runner::{Order, Runner};
use crate::{Announce, BanList, Error, words};

/// The most that wait for [`Server::take_script_errors`].
const MOST_SCRIPT_ERRORS: usize = 64;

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
    remote: Remote,
    bans: Keeper,
    script_errors: Mutex<Receiver<String>>,
    thread: Option<JoinHandle<()>>,
}

/// Reaches the host from another thread.
#[derive(Clone)]
pub(crate) struct Remote(Sender<Order>);

impl Remote {
    pub(crate) fn run<T: Send + 'static>(
        &self,
        f: impl FnOnce(&mut Host) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        self.0.send(Order::Run(Box::new(move |host| drop(reply.send(f(host)))))).ok()?;
        answer.recv().ok()
    }
}

impl Server {
    /// Clients can connect once it returns. If discovery cannot start, it warns and goes without.
    /// Its bans last until it stops.
    pub fn start(setup: Setup) -> Result<Server, Error> {
        Server::start_with_bans(setup, BanList::default())
    }

    /// The bans are in force before anyone can join, and follow their file from then on.
    pub fn start_with_bans(setup: Setup, bans: BanList) -> Result<Server, Error> {
        let Setup { address, announce, options, first, rest } = setup;
        let listener = Listener::bind(address)?;
        let address = listener.local_address();
        log::info!("listening on {address}");
        let announcer = announce.open();
        find_paths_ahead([&first].into_iter().chain(&rest), options.fill_to > 0);
        let (orders, taken) = mpsc::channel();
        let (remote, in_force) = (Remote(orders), bans.all());
        let unstarted = |cause: std::io::Error| Error::Start(cause.to_string());
        let bans = Keeper::start(bans, remote.clone()).map_err(unstarted)?;
        let (report, script_errors) = mpsc::sync_channel(MOST_SCRIPT_ERRORS);
        let run = move || {
            // Made here, since it may work out the bots' paths over the first map.
            let mut host = Host::new(options, first, rest, Duration::ZERO);
            host.set_bans(in_force);
            Runner::new(host, listener, announcer, report).run(&taken);
        };
        let thread = thread::Builder::new().name("host".to_owned()).spawn(run);
        Ok(Server {
            address,
            remote,
            bans,
            script_errors: Mutex::new(script_errors),
            thread: Some(thread.map_err(unstarted)?),
        })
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
        self.remote.run(f)
    }

    /// Those of a level's script since the last call, for a host that has no log on show.
    pub fn take_script_errors(&self) -> Vec<String> {
        self.script_errors.lock().map(|it| it.try_iter().collect()).unwrap_or_default()
    }

    /// Puts out the player's machine, which may join again. Returns their name.
    pub fn kick(&self, player: PlayerId) -> Result<String, String> {
        self.put_out(player, move |host, name| host.kick(player).map(|()| name))
    }

    /// Puts out the player's machine, and keeps out its address and its computer. A ban that cannot
    /// be saved gives an error, holds all the same, and is saved once it can be.
    pub fn ban(&self, player: PlayerId) -> Result<Ban, String> {
        self.bans.add(|| self.put_out(player, move |host, _| host.ban(player)))
    }

    /// As [`Server::ban`], for all who are at the address now or later.
    pub fn ban_address(&self, address: IpAddr) -> Result<Ban, String> {
        let address = Some(address.to_canonical());
        self.bans.add(|| Ok(Ban { name: String::new(), address, hardware: None }))
    }

    /// Lifts each ban that has this name, address or hardware id, or the one that is `#N` in
    /// [`Server::bans`]. Returns how many. It is an error if there is none.
    pub fn unban(&self, which: &str) -> Result<usize, String> {
        self.bans.lift(which)
    }

    /// Those in force, in the file's order.
    pub fn bans(&self) -> Vec<Ban> {
        self.bans.with_list(|it| it.all())
    }

    /// Why the ban file cannot be read or written at present.
    pub fn ban_trouble(&self) -> Option<String> {
        self.bans.with_list(|it| it.trouble().map(str::to_owned))
    }

    fn put_out<T: Send + 'static>(
        &self,
        player: PlayerId,
        how: impl FnOnce(&mut Host, String) -> Result<T, Immune> + Send + 'static,
    ) -> Result<T, String> {
        let answer = self.with_host(move |host| {
            let name = host.player(player).map(|it| it.profile.name.clone()).unwrap_or_default();
            how(host, name.clone()).map_err(|why| words::immune(&name, why))
        });
        answer.unwrap_or_else(|| Err("the host has stopped".to_owned()))
    }

    /// Tells each client that the host is closing, and blocks until they have heard and the port is
    /// free: a few round trips as a rule, and five seconds if one does not answer.
    pub fn shut_down(self) {}
}

impl Drop for Server {
    fn drop(&mut self) {
        // Either fails only if the thread has panicked, and then it has said so.
        _ = self.remote.0.send(Order::Stop);
        _ = self.thread.take().map(JoinHandle::join);
    }
}
