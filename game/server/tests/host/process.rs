//! A folder to run `redoubt-host` in, and the running program.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(180);

pub(crate) const LOOPBACK: [&str; 5] = ["--bind", "127.0.0.1", "--port", "0", "--no-discovery"];

/// A room with nothing to hide behind.
pub(crate) const YARD: &str = r#"format = 1
title = "Yard"
solids = [
  { from = [-9, -1, -9], to = [9, 6, 9], holes = [{ from = [-8, 0, -8], to = [8, 6, 8] }] },
]
spawns = [{ at = [-5, 0, 5] }, { at = [5, 0, -5], facing = 180 }]
"#;

/// A campaign level of two zones, which a bot finishes by walking on.
pub(crate) const POST: &str = include_str!("../samples/post.toml");

#[track_caller]
pub(crate) fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

pub(crate) struct Folder(TempDir);

impl Folder {
    /// It holds `maps/yard.toml` and `maps/post.toml`.
    pub(crate) fn new() -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        folder.write("maps/yard.toml", YARD);
        folder.write("maps/post.toml", POST);
        folder
    }

    /// With the usual config, of these lines after its format number.
    pub(crate) fn with_config(lines: &str) -> Folder {
        let folder = Folder::new();
        folder.write("redoubt-host.toml", format!("format = 1\n{lines}\n"));
        folder
    }

    /// With a config whose lobby stays open until the test says otherwise, and then these lines.
    pub(crate) fn waiting(lines: &str) -> Folder {
        let rotation = "rotation = ['maps/yard.toml', 'cistern']";
        Folder::with_config(&format!("lobby_seconds = 'ready'\nbots = 0\n{rotation}\n{lines}"))
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_redoubt-host"));
        command.args(args).current_dir(self.0.path()).stdin(Stdio::piped());
        command
    }

    /// What a run that succeeds prints.
    #[track_caller]
    pub(crate) fn output(&self, args: &[&str]) -> String {
        let output = self.command(args).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().replace('\\', "/")
    }

    /// What a run that ends with `code` complains of.
    #[track_caller]
    pub(crate) fn error(&self, code: i32, args: &[&str]) -> String {
        let mut child =
            self.command(args).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        // A host that starts after all must not outlive the test.
        _ = writeln!(child.stdin.take().unwrap(), "quit");
        let output = child.wait_with_output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "{error}");
        error.trim_end().to_owned()
    }

    pub(crate) fn host(&self, args: &[&str]) -> Running {
        Running::start(self.command(&LOOPBACK).args(args))
    }
}

/// A child that is killed if the test ends first.
pub(crate) struct Process(pub Child);

impl Process {
    pub(crate) fn type_in(&mut self, line: &str) {
        writeln!(self.0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    #[cfg(unix)]
    pub(crate) fn signal(&self, signal: nix::sys::signal::Signal) {
        nix::sys::signal::kill(nix::unistd::Pid::from_raw(self.0.id() as i32), signal).unwrap();
    }

    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        eventually("the host to exit", || self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub(crate) struct Running {
    pub process: Process,
    pub address: SocketAddr,
    lines: Receiver<String>,
    /// The lines that have come and have not been expected.
    passed: Vec<String>,
}

impl Running {
    pub(crate) fn start(command: &mut Command) -> Running {
        let mut process = Process(command.stdout(Stdio::piped()).spawn().unwrap());
        let stdout = BufReader::new(process.0.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || stdout.lines().try_for_each(|it| sender.send(it.unwrap())));
        let address = ([127, 0, 0, 1], 0).into();
        let mut host = Running { process, address, lines, passed: Vec::new() };
        host.address = host.expect("listening on ").rsplit(' ').next().unwrap().parse().unwrap();
        host
    }

    /// The first line that holds `text` and has not been returned before.
    #[track_caller]
    pub(crate) fn expect(&mut self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(index) = self.passed.iter().position(|it| it.contains(text)) {
                return self.passed.remove(index);
            }
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => self.passed.push(line),
                Err(_) => panic!("no line has {text:?}:\n{}", self.passed.join("\n")),
            }
        }
    }

    /// The lines that have not been expected, once the host has ended.
    pub(crate) fn last_words(self) -> Vec<String> {
        self.passed.into_iter().chain(self.lines).collect()
    }

    /// The console's whole answer, without the log's lines.
    #[track_caller]
    pub(crate) fn ask(&mut self, command: &str) -> String {
        self.process.type_in(&format!("{command}\nend-of-the-answer"));
        self.expect("`end-of-the-answer`");
        let is_of_log =
            |line: &str| line.get(..20).is_some_and(|it| humantime::parse_rfc3339(it).is_ok());
        self.passed.extract_if(.., |it| !is_of_log(it)).collect::<Vec<_>>().join("\n")
    }
}
