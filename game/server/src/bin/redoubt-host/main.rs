//! `redoubt-host`: a dedicated host with a console. `docs/game/hosting.md` is its manual.

mod args;
mod choice;
mod config;
mod console;
mod maps;
mod output;
mod serve;
mod summary;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use redoubt_files::{FileError, printable};
use redoubt_netcode::Arena;

use crate::args::Args;
use crate::config::Config;

#[derive(Debug, thiserror::Error)]
enum Failure {
    /// The flags, the config, a map or the ban file must change.
    #[error("{0}")]
    Input(String),
    #[error("{0}")]
    Running(String),
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Failure {
        Failure::Input(error.to_string())
    }
}

/// In the network test of 128 players, the slowest ticks take a quarter less than with glibc's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let Err(failure) = run(&Args::parse()) else { return ExitCode::SUCCESS };
    _ = writeln!(io::stderr(), "error: {}", printable(&failure.to_string()));
    match failure {
        Failure::Input(_) => ExitCode::from(2),
        Failure::Running(_) => ExitCode::FAILURE,
    }
}

fn run(args: &Args) -> Result<(), Failure> {
    if args.print_config {
        return print(config::SAMPLE.lines().map(str::to_owned).collect());
    }
    if let Some(path) = &args.check_map {
        let arena = Arena::read(path)?;
        return print(summary::of_map(path, &arena));
    }
    let mut config = Config::find(args.config.as_deref())?;
    args.apply(&mut config).map_err(Failure::Input)?;
    let bans = config.bans()?;
    if args.check_config {
        return print(summary::of_config(&config, &bans.all()));
    }
    serve::serve(config, bans)
}

fn print(lines: Vec<String>) -> Result<(), Failure> {
    match lines.iter().try_for_each(|it| writeln!(io::stdout(), "{}", printable(it))) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Running(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
