//! The `netfmt` command: arguments, config, git and reports.
//!
//! The command line is the interface. This library exists so that the end-to-end tests can build
//! the same program, and is not stable.

mod args;
mod assess;
mod commands;
mod config;
mod failure;
mod git;
mod guess;
mod history;
mod project;
mod report;
mod revisions;
mod store;
mod terminal;

use std::process::ExitCode;

use args::{Args, Command};
use clap::Parser;
use failure::{Failure, Result};

/// A scan makes and drops many small things, and glibc's allocator took a third of an audit's time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Comparing and decoding recurse as deeply as types nest, and Windows gives `main` only 1 MiB.
const STACK_BYTES: usize = 32 << 20;

#[doc(hidden)]
pub fn run() -> ExitCode {
    let args = Args::parse();
    terminal::set_color(args.global.color);
    let outcome = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let thread = thread
            .spawn_scoped(scope, || dispatch(&args))
            .map_err(|cause| Failure::new(format!("cannot start a thread: {cause}")))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(failure) => {
            terminal::print_error(&failure.render(&args.global));
            ExitCode::from(2)
        }
    }
}

/// Runs the command, and says whether all is well.
fn dispatch(Args { global, command }: &Args) -> Result<bool> {
    if !command.prints(global.format) {
        return Err(Failure::new("this command cannot print that `--format`")
            .help("`--format` is for `check`, `record`, `diff` and `audit`".to_owned()));
    }
    match command {
        Command::Init(args) => commands::init::run(global, args),
        Command::Check(args) => commands::check::run(global, args),
        Command::Record(args) => commands::record::run(global, args),
        Command::Diff(args) => commands::diff::run(global, args),
        Command::Audit(args) => commands::audit::run(global, args),
        Command::Decode(args) => commands::decode::run(global, args),
        Command::Docs => commands::docs::run(global),
        Command::Explain { rule } => commands::explain::run(rule.as_deref()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(
                *shell,
                &mut <Args as clap::CommandFactory>::command(),
                "netfmt",
                &mut script,
            );
            terminal::print_plain(&String::from_utf8_lossy(&script)).map(|()| true)
        }
    }
}
