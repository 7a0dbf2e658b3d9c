//! Runs the host from its first line of log to its last.

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use redoubt_netcode::HostOptions;
use redoubt_protocol::NETWORK_VERSION;
use redoubt_server::{Announce, BanList, Error, Server, Setup};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::Failure;
use crate::config::Config;
use crate::console::{Answer, Console, Input};
use crate::output::Output;
use crate::watch::Glance;

/// How soon a signal is noticed, or a change that has no event.
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub(crate) fn serve(config: Config, bans: BanList) -> Result<(), Failure> {
    let output = Output::install(config.log_file.as_deref(), config.log_level);
    let result = run(config, bans, output.map_err(Failure::Running)?);
    log::logger().flush();
    result
}

fn run(config: Config, bans: BanList, output: &Output) -> Result<(), Failure> {
    let stopping = catch_signals()
        .map_err(|error| Failure::Running(format!("cannot catch Ctrl-C: {error}")))?;
    let server = start(&config, bans)?;
    if io::stdin().is_terminal() {
        output.say(&["Type `help` for the commands, or press Ctrl-C to stop.".to_owned()]);
    }
    let input = Input::open();
    let mut console = Console::new(&server, config);
    let mut last = Glance::default();
    while !stopping.load(Ordering::Relaxed) {
        if let Some(line) = input.wait(LOOK_EVERY) {
            match console.obey(&line).ok_or_else(crashed)? {
                Answer::Say(lines) if lines.is_empty() => {}
                Answer::Say(lines) => output.say(&lines),
                Answer::Quit => stopping.store(true, Ordering::Relaxed),
            }
        }
        let glance = server.with_host(|host| Glance::at(host)).ok_or_else(crashed)?;
        glance.log_changes(&last);
        last = glance;
    }
    log::info!("shutting down");
    server.shut_down();
    log::info!("stopped");
    Ok(())
}

fn crashed() -> Failure {
    log::error!("the game has crashed");
    Failure::Running("the game has crashed; please report this, with the lines above".to_owned())
}

fn start(config: &Config, bans: BanList) -> Result<Server, Failure> {
    let (name, version) = (&config.options.name, env!("CARGO_PKG_VERSION"));
    log::info!("redoubt-host {version}, network version {NETWORK_VERSION}, hosting \"{name}\"");
    if let Some(file) = &config.file {
        log::info!("settings from {}", file.display());
    }
    let announce = config.announce();
    if config.discovery && announce == Announce::Off {
        log::warn!("discovery is off, since it cannot lead players to {}", config.bind);
    }
    let (first, rest) = config.plans();
    let options = HostOptions { seed: fastrand::u64(..), ..config.host_options() };
    let address = SocketAddr::new(config.bind, config.port);
    let setup = Setup { address, announce, options, first, rest };
    Server::start_with_bans(setup, bans).map_err(|error| {
        Failure::Running(match error {
            Error::PortInUse(_) => format!(
                "UDP port {} is in use, perhaps by another host; stop that program, or choose \
                 another port with --port",
                address.port()
            ),
            Error::Socket { cause, .. } if cause.kind() == io::ErrorKind::AddrNotAvailable => {
                format!("cannot listen on {}, which is not an address of this machine", config.bind)
            }
            Error::Socket { cause, .. } => format!("cannot listen on {address}: {cause}"),
            other => other.to_string(),
        })
    })
}

/// The first signal sets the flag. One that finds it set ends the process at once.
fn catch_signals() -> io::Result<Arc<AtomicBool>> {
    let stopping = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, 0, stopping.clone())?;
        flag::register(signal, stopping.clone())?;
    }
    Ok(stopping)
}
