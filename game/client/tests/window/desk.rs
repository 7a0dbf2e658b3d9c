//! A screen of the test's own, with a mouse and a keyboard, and the game's window on it.

use std::path::Path;
use std::process::Command;

use crate::process::{Process, until};

pub(crate) struct Desk {
    display: String,
    _server: Process,
}

/// It keeps to this computer, and finds no sound device or display of the user's.
pub(crate) fn redoubt(config: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_redoubt"));
    command.args(["--loopback", "--size", "640x360", "--config-dir"]).arg(config);
    command.env("ALSA_CONFIG_PATH", "/dev/null").env("RUST_LOG", "error,redoubt=debug");
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(name);
    }
    command
}

impl Desk {
    pub(crate) fn new() -> Desk {
        let options = "-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset";
        let server = Process::start(Command::new("Xvfb").args(options.split(' ')));
        let number = until("Xvfb", || server.lines().iter().find_map(|it| it.parse::<u32>().ok()));
        Desk { display: format!(":{number}"), _server: server }
    }

    pub(crate) fn display(&self) -> &str {
        &self.display
    }

    /// Runs xdotool.
    pub(crate) fn act(&self, words: &str) -> String {
        let mut command = Command::new("xdotool");
        let output = command.args(words.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.expect("the test needs xdotool");
        assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    pub(crate) fn open(&self, command: &mut Command) -> Window<'_> {
        let mut game = Process::start(command.env("DISPLAY", &self.display));
        until("the first screen", || game.last("] screen "));
        // With no window manager, nothing else gives it the focus.
        let id = self.act(&format!("search --all --pid {} --name ^Redoubt$", game.id()));
        self.act(&format!("windowfocus {id}"));
        Window { desk: self, id, game }
    }
}

pub(crate) struct Window<'a> {
    desk: &'a Desk,
    id: String,
    pub(crate) game: Process,
}

impl Window<'_> {
    /// Waits for a screen, by the name in the game's log.
    pub(crate) fn expect(&mut self, screen: &str) {
        let shows = |line: String| (line.split(" | ").next() == Some(screen)).then_some(());
        until(&format!("the screen {screen}"), || shows(self.game.last("] screen ")?));
    }

    pub(crate) fn click(&mut self, label: &str) {
        let place = until(&format!("a target called {label}"), || {
            let line = self.game.last("] screen ")?;

            Some(line.split_once(&format!("| {label} @ "))?.1.split(" | ").next()?.to_owned())
        });
        self.desk.act(&format!("mousemove --window {} {place} click 1", self.id));
    }

    /// Clicks a text field, and types once it has the keys.
    pub(crate) fn fill_in(&mut self, label: &str, text: &str) {
        self.click(label);
        until("the field", || self.game.last("] screen ").filter(|it| it.ends_with("typing")));
        self.desk.act(&format!("type {text}"));
    }

    pub(crate) fn expect_mouse(&mut self, state: &str) {
        until(&format!("a {state} mouse"), || {
            self.game.last("the mouse is ").filter(|it| it == state)
        });
    }

    pub(crate) fn show(&self) {
        self.desk.act(&format!("windowmap --sync {0} windowfocus {0}", self.id));
    }

    pub(crate) fn hide(&self) {
        self.desk.act(&format!("windowunmap {}", self.id));
    }
}
