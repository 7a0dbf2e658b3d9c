//! A real `redoubt-host` on loopback, and what its console says of a player.

use std::path::Path;
use std::process::Command;

use redoubt_protocol::NETWORK_VERSION;

use crate::process::{Process, until};

pub(crate) struct Host {
    pub(crate) process: Process,
    pub(crate) address: String,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Seen {
    pub(crate) place: glam::Vec3,
    pub(crate) facing: f32,
    pub(crate) loaded: f32,
}

impl Host {
    pub(crate) fn start(folder: &Path) -> Host {
        // Cargo has built it if the whole workspace is being tested.
        let program = Path::new(env!("CARGO_BIN_EXE_redoubt")).with_file_name("redoubt-host");
        let version = Command::new(&program)
            .arg("--version")
            .output()
            .map(|it| it.stdout)
            .unwrap_or_default();
        if !String::from_utf8_lossy(&version)
            .contains(&format!("network version {NETWORK_VERSION}"))
        {
            let mut build = Command::new(env!("CARGO"));
            build.args(["build", "--package", "redoubt-server"]);
            assert!(
                build
                    .args((!cfg!(debug_assertions)).then_some("--release"))
                    .status()
                    .unwrap()
                    .success()
            );
        }
        let config = "format = 1\nbind = '127.0.0.1'\nport = 0\ndiscovery = false\nbots = 0\n\
                      lobby_seconds = 'ready'\nrotation = ['cistern']";
        std::fs::write(folder.join("redoubt-host.toml"), config).unwrap();
        let mut process = Process::start(Command::new(program).current_dir(folder));
        let address = until("the host", || process.last("listening on "));
        Host { process, address }
    }

    /// The player as the host has them, once `is_awaited`.
    pub(crate) fn sees(
        &mut self,
        name: &str,
        what: &str,
        is_awaited: impl Fn(Seen) -> bool,
    ) -> Seen {
        let read = |line: &String| {
            let words: Vec<&str> = line.strip_suffix(name)?.split_whitespace().collect();
            let [x, y, z, facing, _, loaded] = words[..] else { return None };
            let place = glam::vec3(x.parse().ok()?, y.parse().ok()?, z.parse().ok()?);
            Some(Seen { place, facing: facing.parse().ok()?, loaded: loaded.parse().ok()? })
        };
        let old = self.process.lines().len();
        until(what, || {
            self.process.tell("where");
            self.process.lines()[old..].iter().rev().find_map(read).filter(|&it| is_awaited(it))
        })
    }
}
