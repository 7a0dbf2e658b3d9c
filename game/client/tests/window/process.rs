//! A program that a test runs, and waiting for what it says.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// Only a broken test waits this long, even on a machine that is busy building.
const PATIENCE: Duration = Duration::from_secs(180);
const PAUSE: Duration = Duration::from_millis(100);

#[track_caller]
pub(crate) fn until<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(PAUSE);
    }
}

/// Dropping it ends the program, and shows its last words if the test is failing.
pub(crate) struct Process {
    name: String,
    child: Child,
    /// Of both its outputs.
    lines: Arc<Mutex<Vec<String>>>,
}

impl Process {
    pub(crate) fn start(command: &mut Command) -> Process {
        let name = command.get_program().to_string_lossy().into_owned();
        let (reader, writer) = std::io::pipe().unwrap();
        command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer);
        let child = command.spawn().unwrap_or_else(|cause| {
            panic!("cannot run {name}: {cause}; docs/game/playing.md lists what the tests need")
        });
        let lines = Arc::<Mutex<Vec<String>>>::default();
        let heard = lines.clone();
        let listen = BufReader::new(reader).lines().map_while(Result::ok);
        thread::spawn(move || listen.for_each(|it| heard.lock().unwrap().push(it)));
        Process { name, child, lines }
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn lines(&self) -> Vec<String> {
        self.lines.lock().unwrap().clone()
    }

    /// What follows `words` in the last line that has them.
    #[track_caller]
    pub(crate) fn last(&mut self, words: &str) -> Option<String> {
        assert_eq!(self.exit_code(), None, "{} has ended", self.name);
        self.lines().iter().rev().find_map(|it| Some(it.split_once(words)?.1.to_owned()))
    }

    pub(crate) fn tell(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// None while it runs, and -1 if a signal ended it.
    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        self.child.try_wait().unwrap().map(|it| it.code().unwrap_or(-1))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
        if thread::panicking() {
            let lines = self.lines();
            eprintln!("--- {}\n{}", self.name, lines[lines.len().saturating_sub(25)..].join("\n"));
        }
    }
}
