//! Lines from standard input, which may end, be missing or belong to another job.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

/// Room for a command and the longest path.
const MAX_LINE_BYTES: u64 = 8192;

/// How soon a terminal that gave nothing is read again.
const RETRY_EVERY: Duration = Duration::from_millis(500);

pub(crate) struct Input(Receiver<String>);

impl Input {
    pub(crate) fn open() -> Input {
        let (lines, input) = mpsc::sync_channel(0);
        thread::spawn(move || read(&lines));
        Input(input)
    }

    /// It takes its time even when the input has ended.
    pub(crate) fn wait(&self, patience: Duration) -> Option<String> {
        let line = self.0.recv_timeout(patience);
        if line == Err(RecvTimeoutError::Disconnected) {
            thread::sleep(patience);
        }
        line.ok()
    }
}

fn read(lines: &SyncSender<String>) {
    // Reading the terminal from a job in the background would suspend the whole game. With this
    // signal blocked, the read fails instead.
    #[cfg(unix)]
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGTTIN).thread_block();
    let mut stdin = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        match (&mut stdin).take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
            Ok(length) if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") => {
                log::warn!("ignored a line of over {MAX_LINE_BYTES} bytes at the console");
                _ = stdin.skip_until(b'\n');
            }
            Ok(1..) => _ = lines.send(String::from_utf8_lossy(&line).into_owned()),
            Err(_) if stdin.is_terminal() => thread::sleep(RETRY_EVERY),
            // Someone typed Ctrl-D, and may type more.
            Ok(0) if stdin.is_terminal() => thread::sleep(RETRY_EVERY),
            Ok(0) | Err(_) => return,
        }
    }
}
