//! One stay in one game, from dialling to leaving. Nothing here blocks.

mod company;
mod download;
mod hosting;
mod orders;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use redoubt_map::Map;
use redoubt_netcode::{Client, ClientEvent, Parting, Phase, Sight};
use redoubt_protocol::{HardwareId, Input, Profile};
use redoubt_server::Server;
use redoubt_share::Progress;
use redoubt_transport::{ClientEvent as Arrival, Closed, Dialer, resolve};

use self::download::Downloads;
pub(crate) use self::hosting::Plan;
pub(crate) use self::orders::{HostOrder, sentence};
use crate::job::Job;
use crate::maps::Library;
use redoubt_files::printable;

/// Longer than a host takes to tell its players that it is closing.
pub(crate) const LONGEST_CLOSING: Duration = Duration::from_secs(8);

pub(crate) struct Session {
    /// What the player asked for, for the screen that they wait at.
    title: String,
    profile: Profile,
    hardware: Option<HardwareId>,
    opening: Option<Job<(SocketAddr, Option<Server>)>>,
    server: Option<Arc<Server>>,
    invitation: Option<SocketAddr>,
    dialer: Option<Dialer>,
    client: Option<Client>,
    /// None until [`Session::share`] has been called.
    downloads: Option<Downloads>,
    /// Of a game that the player hosts.
    plan: Option<Plan>,
    /// For the player's own host. One is carried out at a time, so that they keep their order.
    orders: VecDeque<HostOrder>,
    ordering: Option<Job<String>>,
}

impl Session {
    pub(crate) fn join(address: String, profile: Profile) -> Session {
        let title = format!("Connecting to {}", printable(address.trim()));
        let find = move || Ok((resolve(&address).map_err(|it| it.to_string())?, None));
        Session::new(title, profile, Job::start(find), None)
    }

    /// It waits for `closing`, which may hold the port.
    pub(crate) fn host(
        plan: Plan,
        profile: Profile,
        library: Library,
        closing: Vec<Job<()>>,
    ) -> Session {
        let (player, kept) = (profile.name.clone(), plan.clone());
        let start = move || {
            closing.into_iter().for_each(|it| _ = it.wait(LONGEST_CLOSING));
            let server = plan.start(&library, &player)?;
            Ok(((Ipv4Addr::LOCALHOST, server.address().port()).into(), Some(server)))
        };
        Session::new("Starting the game".to_owned(), profile, Job::start(start), Some(kept))
    }

    fn new(
        title: String,
        profile: Profile,
        opening: Job<(SocketAddr, Option<Server>)>,
        plan: Option<Plan>,
    ) -> Session {
        Session {
            title,
            profile,
            hardware: None,
            opening: Some(opening),
            server: None,
            invitation: None,
            dialer: None,
            client: None,
            downloads: None,
            plan,
            orders: VecDeque::new(),
            ordering: None,
        }
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    pub(crate) fn is_host(&self) -> bool {
        self.plan.is_some()
    }

    /// What others type to join a game that the player hosts.
    pub(crate) fn invitation(&self) -> Option<SocketAddr> {
        self.invitation
    }

    pub(crate) fn client(&self) -> Option<&Client> {
        self.client.as_ref()
    }

    pub(crate) fn client_mut(&mut self) -> Option<&mut Client> {
        self.client.as_mut()
    }

    pub(crate) fn phase(&self) -> Phase {
        self.client().map_or(Phase::Joining, |it| it.game().phase)
    }

    /// Call it before each [`Session::receive`], with the player's setting. With that off, maps come
    /// from the host alone.
    pub(crate) fn share(&mut self, library: &Library, shares: bool) {
        self.downloads.get_or_insert_with(|| Downloads::start(library.keeper())).shares = shares;
    }

    pub(crate) fn download(&self) -> Option<Progress> {
        self.client()?.swarm().progress()
    }

    /// Whether the host's custom map is being looked for, downloaded or checked.
    pub(crate) fn seeks_map(&self) -> bool {
        self.client().is_some_and(|it| it.swarm().seeks_map())
    }

    /// The host's custom map, once this machine has it.
    pub(crate) fn custom_map(&self) -> Option<&Arc<Map>> {
        self.client()?.swarm().map()
    }

    pub(crate) fn order(&mut self, order: HostOrder) {
        self.orders.push_back(order);
    }

    /// Those of the level that the player hosts, since the last call.
    pub(crate) fn take_script_errors(&self) -> Vec<String> {
        self.server.as_ref().map(|it| it.take_script_errors()).unwrap_or_default()
    }

    /// Passes the next order on, and returns what came of the last.
    pub(crate) fn run_orders(&mut self, library: &Library) -> Option<Result<String, String>> {
        if let (None, Some(server), Some(plan)) = (&self.ordering, &self.server, &self.plan)
            && let Some(order) = self.orders.pop_front()
        {
            let (server, plan, library) = (server.clone(), plan.clone(), library.clone());
            self.ordering = Some(Job::start(move || order.carry_out(&server, &plan, &library)));
        }
        Job::finished(&mut self.ordering)
    }

    /// Takes what has arrived. An error is the end of the session, in words for the player.
    pub(crate) fn receive(&mut self, now: Duration) -> Result<Vec<ClientEvent>, String> {
        if let Some((address, server)) = Job::finished(&mut self.opening).transpose()? {
            self.invitation = server.as_ref().map(|it| hosting::invitation(it.address()));
            self.server = server.map(Arc::new);
            self.dialer = Some(Dialer::connect(address).map_err(|it| it.to_string())?);
        }
        let Some(dialer) = &mut self.dialer else { return Ok(Vec::new()) };
        let mut closed = None;
        while let Some(arrival) = dialer.poll() {
            match (arrival, &mut self.client) {
                (Arrival::Connected, client) => {
                    let new = Client::new(std::slice::from_ref(&self.profile), now);
                    *client = Some(self.hardware.into_iter().fold(new, Client::identified));
                }
                (Arrival::Received(packet), Some(client)) => client.received(packet, now),
                (Arrival::Received(_), None) => {}
                (Arrival::Closed(cause), _) => closed = Some(cause),
            }
        }
        // The host's own reason comes first, since the closing only follows from it.
        let events = self.flush(now)?;
        match closed {
            None => Ok(events),
            Some(Closed::ByPeer) => Err("The host closed the connection.".to_owned()),
            Some(Closed::TimedOut) => Err(Parting::HostSilent.to_string()),
            Some(cause) => Err(cause.to_string()),
        }
    }

    /// Takes the steps that are due, and sends them. An error is as for [`Session::receive`].
    pub(crate) fn step(
        &mut self,
        now: Duration,
        controls: impl FnMut(&Sight) -> Input,
    ) -> Result<Vec<ClientEvent>, String> {
        if let Some(client) = &mut self.client {
            client.advance(now, controls);
        }
        self.flush(now)
    }

    fn flush(&mut self, now: Duration) -> Result<Vec<ClientEvent>, String> {
        let (Some(client), Some(dialer)) = (&mut self.client, &mut self.dialer) else {
            return Ok(Vec::new());
        };
        if let Some(downloads) = &self.downloads {
            downloads.exchange(client, dialer, now)?;
        }
        client.take_output().iter().for_each(|it| dialer.send(it));
        let events = client.take_events();
        match events.last() {
            Some(ClientEvent::Parted(parting)) => Err(parting.to_string()),
            _ => Ok(events),
        }
    }

    /// Says goodbye, and stops any host of the player's.
    pub(crate) fn close(self) -> Job<()> {
        let Session { opening, server, mut dialer, client, plan, .. } = self;
        if let Some((mut client, dialer)) = client.zip(dialer.as_mut()) {
            client.leave();
            client.take_output().iter().for_each(|it| dialer.send(it));
        }
        Job::start(move || {
            dialer.into_iter().for_each(Dialer::close);
            drop((
                server,
                opening.filter(|_| plan.is_some()).and_then(|it| it.wait(LONGEST_CLOSING)),
            ));
            Ok(())
        })
    }
}
