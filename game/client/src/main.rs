//! Redoubt in a window. `docs/game/playing.md` is the player's manual.
//!
//! `app` is the whole game without a screen, `ui` draws it, and only `window` knows of hardware.

mod app;
mod args;

mod controls;
mod hardware;
mod job;
mod maps;
mod play;
mod session;
mod settings;
mod ui;
mod window;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use app::{App, Order};
use args::Args;
use maps::Library;
use settings::Store;

fn main() -> ExitCode {
    let args = Args::parse();
    let filter = env_logger::Env::default().default_filter_or("error,redoubt=warn");
    env_logger::Builder::from_env(filter).init();
    match run(args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            _ = writeln!(std::io::stderr(), "{problem}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: Args) -> Result<(), String> {
    let (config, data) = args.folders()?;
    let store = Store::new(&config);
    if args.print_settings {
        return write!(std::io::stdout(), "{}", store.print()?).map_err(|it| it.to_string());
    }
    let mut app = App::new(store, Library::new(&data), args.loopback);
    if let Some(name) = args.name {
        app.borrow_name(name);
    }
    if let Some(address) = args.join {
        app.obey(Order::Join(address));
    }
    window::run(app, args.size)
}
