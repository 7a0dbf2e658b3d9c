//! Gets the host's custom map for the client, and shares it. The disk is worked on another thread.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use redoubt_netcode::Client;
use redoubt_protocol::Attempt;
use redoubt_share::{Chore, Done, Keeper};
use redoubt_transport::Dialer;

/// Dropping it lets the thread save what has come, and end.
pub(super) struct Downloads {
    pub(super) shares: bool,
    chores: Sender<(Attempt, Chore)>,
    done: Receiver<(Attempt, Done)>,
}

impl Downloads {
    pub(super) fn start(keeper: Keeper) -> Downloads {
        let ((chores, taken), (answers, done)) = (mpsc::channel(), mpsc::channel());
        // If the thread cannot start, its channels close and `exchange` says so.
        _ = thread::Builder::new()
            .name("maps".into())
            .spawn(move || work(keeper, &taken, &answers));
        Downloads { shares: false, chores, done }
    }

    /// Carries all that the swarm has to and from the disk and the other players.
    pub(super) fn exchange(
        &self,
        client: &mut Client,
        dialer: &mut Dialer,
        now: Duration,
    ) -> Result<(), String> {
        client.set_sharing(self.shares.then_some(dialer.host_address().ip()));
        let swarm = client.swarm_mut();
        while let Some(event) = dialer.poll_peers() {
            swarm.peer_event(event, now);
        }
        swarm.take_peer_orders().into_iter().for_each(|it| dialer.obey(it));
        swarm.take_chores().into_iter().for_each(|it| _ = self.chores.send(it));
        loop {
            match self.done.try_recv() {
                Ok((attempt, done)) => swarm.done(attempt, done, now),
                Err(TryRecvError::Disconnected) if swarm.seeks_map() => {
                    return Err(
                        "Fetching the map stopped unexpectedly. The log may say why.".into()
                    );
                }
                Err(_) => return Ok(()),
            }
        }
    }
}

fn work(mut keeper: Keeper, chores: &Receiver<(Attempt, Chore)>, done: &Sender<(Attempt, Done)>) {
    while let Ok(first) = chores.recv() {
        let batch: Vec<_> = [first].into_iter().chain(chores.try_iter()).collect();
        let newest = batch.last().map(|it| it.0);
        for (attempt, chore) in batch {
            // A host may name maps faster than they can be loaded. Nothing follows a search that
            // has had no answer.
            if Some(attempt) == newest || !matches!(chore, Chore::Find(_)) {
                keeper.run(chore).into_iter().for_each(|it| _ = done.send((attempt, it)));
            }
        }
    }
}
