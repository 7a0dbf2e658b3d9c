//! The one thread that works every socket of the process.

use std::sync::{LazyLock, mpsc};
use std::time::Duration;
use std::{future, io, thread};

use tokio::runtime::{Builder, Handle};

use crate::Error;

pub(crate) fn runtime() -> Result<&'static Handle, Error> {
    static RUNTIME: LazyLock<io::Result<Handle>> = LazyLock::new(|| {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let handle = runtime.handle().clone();
        let thread = thread::Builder::new().name("network".into());
        thread.spawn(move || runtime.block_on(future::pending::<()>()))?;
        Ok(handle)
    });
    RUNTIME.as_ref().map_err(Error::start)
}

/// Work on that thread, which a caller with no runtime can wait for. It goes on if this is dropped.
pub(crate) struct Task(mpsc::Receiver<()>);

impl Task {
    pub(crate) fn spawn(runtime: &Handle, work: impl Future<Output = ()> + Send + 'static) -> Task {
        let (running, ended) = mpsc::channel();
        runtime.spawn(async move {
            work.await;
            drop(running);
        });
        Task(ended)
    }

    pub(crate) fn wait(self, at_most: Duration) {
        if self.0.recv_timeout(at_most) == Err(mpsc::RecvTimeoutError::Timeout) {
            log::debug!("stopped waiting for a connection to close");
        }
    }
}
