//! Passes each change of the bans on to the host. The file is never touched on the host's thread,
//! so a slow disk does not hold the game up.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use redoubt_netcode::Ban;

use super::BanList;
use crate::server::Remote;
use crate::words::count;

/// The file is read and not only dated, since two edits can have the same time and size.
const READ_EVERY: Duration = Duration::from_secs(1);

pub(crate) struct Keeper {
    shared: Arc<Shared>,
    /// The thread that reads the file ends when this is dropped.
    _alive: Sender<()>,
}

struct Shared {
    list: Mutex<BanList>,
    host: Remote,
}

impl Shared {
    /// The lock is held until the host has heard, so that changes reach it in order.
    fn with_list<T>(&self, f: impl FnOnce(&mut BanList) -> T) -> T {
        let mut list = self.list.lock().unwrap_or_else(PoisonError::into_inner);
        let before = list.all();
        let answer = f(&mut list);
        let after = list.all();
        if after != before {
            self.host.run(|host| host.set_bans(after));
        }
        answer
    }
}

impl Keeper {
    pub(crate) fn start(list: BanList, host: Remote) -> io::Result<Keeper> {
        let (alive, ended) = mpsc::channel();
        let has_file = list.path.is_some();
        if let Some(path) = &list.path {
            log::info!("{} in {}", count(list.saved.len(), "ban"), path.display());
        }
        let shared = Arc::new(Shared { list: Mutex::new(list), host });
        let keeper = Keeper { shared: shared.clone(), _alive: alive };
        if has_file {
            thread::Builder::new().name("bans".to_owned()).spawn(move || {
                while ended.recv_timeout(READ_EVERY) == Err(RecvTimeoutError::Timeout) {
                    shared.with_list(BanList::refresh);
                }
            })?;
        }
        Ok(keeper)
    }

    /// Any edit is taken in first.
    pub(crate) fn with_list<T>(&self, f: impl FnOnce(&BanList) -> T) -> T {
        self.shared.with_list(|list| {
            list.refresh();
            f(list)
        })
    }

    /// `make` runs under the lock, since it may add to the host's own copy of the list.
    pub(crate) fn add(&self, make: impl FnOnce() -> Result<Ban, String>) -> Result<Ban, String> {
        self.shared.with_list(|list| list.add(make()?))
    }

    pub(crate) fn lift(&self, which: &str) -> Result<usize, String> {
        self.shared.with_list(|list| list.lift(which))
    }
}
