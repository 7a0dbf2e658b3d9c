//! Work that would hold up a frame, on a thread of its own.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::Duration;

/// Dropping it lets the work finish unheeded.
pub(crate) struct Job<T>(Receiver<Result<T, String>>);

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(work: impl FnOnce() -> Result<T, String> + Send + 'static) -> Job<T> {
        let (sender, receiver) = mpsc::channel();
        // If the thread cannot start, the sender is dropped and `poll` says so.
        _ = thread::Builder::new().spawn(move || drop(sender.send(work())));
        Job(receiver)
    }

    /// None while it runs. Once it has given a result, it gives only errors.
    pub(crate) fn poll(&self) -> Option<Result<T, String>> {
        match self.0.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Err("A part of the game stopped unexpectedly. Its log may say why.".into()))
            }
        }
    }

    /// Empties the slot and gives the result, if its job is done.
    pub(crate) fn finished(slot: &mut Option<Job<T>>) -> Option<Result<T, String>> {
        let result = slot.as_ref()?.poll()?;
        *slot = None;
        Some(result)
    }

    pub(crate) fn wait(self, longest: Duration) -> Option<T> {
        self.0.recv_timeout(longest).ok()?.ok()
    }
}
