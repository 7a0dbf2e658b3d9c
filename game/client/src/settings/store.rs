//! The settings file. Nothing that this build cannot read is ever written over.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use redoubt_files::{Blame, FileError, printable, read_text, replace_text};
use serde::Deserialize;

use super::{FORMAT, Settings};

/// Hundreds of times what the game writes.
const MOST_BYTES: usize = 1 << 20;

/// A longer reason can only be quoting a huge value.
const MOST_REASON_CHARS: usize = 300;

pub(crate) struct Store {
    folder: PathBuf,
    /// False if the file in the way has to be kept.
    may_write: bool,
}

enum Fault {
    Damaged(String),
    Newer(i64),
    /// It cannot be read, or cannot be written.
    Unreachable(String),
}

impl Store {
    pub(crate) fn new(folder: &Path) -> Store {
        Store { folder: folder.to_owned(), may_write: true }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The settings, or else the usual ones and what to tell the player.
    pub(crate) fn load(&mut self) -> (Settings, Option<String>) {
        let fault = match self.read() {
            Ok(settings) => return (settings, None),
            Err(fault) => fault,
        };
        let aside = matches!(fault, Fault::Damaged(_)).then(|| self.set_aside().ok()).flatten();
        self.may_write = aside.is_some();
        let outcome = match aside {
            Some(name) => format!("It has been kept as {name}, and you have the usual settings."),
            None => "It is left as it is. You have the usual settings, and changes are not saved."
                .to_owned(),
        };
        (Settings::default(), Some(format!("{} {outcome}", self.explain(&fault))))
    }

    /// The settings as they would be saved. It changes nothing.
    pub(crate) fn print(&self) -> Result<String, String> {
        toml::to_string(&self.read().map_err(|it| self.explain(&it))?).map_err(|it| it.to_string())
    }

    /// The file is whole at every moment: either the old one or the new.
    pub(crate) fn save(&self, settings: &Settings) -> Result<(), String> {
        let text = toml::to_string(settings).map_err(|it| it.to_string())?;
        // The file may have been edited, or written by a newer build, since it was loaded.
        match self.read().err() {
            _ if !self.may_write => Ok(()),
            Some(fault) => Err(format!("{} Your changes are not saved.", self.explain(&fault))),
            None => replace_text(&self.path(), &text)
                .map_err(|it| self.explain(&Fault::Unreachable(it.message))),
        }
    }

    fn path(&self) -> PathBuf {
        self.folder.join("settings.toml")
    }

    fn read(&self) -> Result<Settings, Fault> {
        match read_text(&self.path(), MOST_BYTES) {
            Ok(text) => parse(&text),
            Err(FileError { blame, message, .. }) => match blame {
                Blame::Missing => Ok(Settings::default()),
                Blame::Access => Err(Fault::Unreachable(message)),
                Blame::Content => Err(Fault::Damaged(message)),
            },
        }
    }

    /// Returns its new name, which no earlier one has.
    fn set_aside(&self) -> io::Result<String> {
        let mut names = (1..).map(|number: u32| format!("settings.damaged-{number}.toml"));
        let name = names.find(|it| self.folder.join(it).symlink_metadata().is_err());
        let name = name.ok_or(ErrorKind::AlreadyExists)?;
        fs::rename(self.path(), self.folder.join(&name)).map(|()| name)
    }

    fn explain(&self, fault: &Fault) -> String {
        let what = match fault {
            Fault::Damaged(reason) => format!("is damaged: {reason}"),
            Fault::Newer(format) => {
                format!("is from a newer Redoubt: it has format {format}, and this reads {FORMAT}")
            }
            Fault::Unreachable(trouble) => trouble.clone(),
        };
        format!("The settings file {} {what}.", printable(&self.path().to_string_lossy()))
    }
}

fn parse(text: &str) -> Result<Settings, Fault> {
    #[derive(Deserialize)]
    struct Head {
        format: i64,
    }

    let damaged = |error: toml::de::Error| {
        let before = &text[..text.floor_char_boundary(error.span().map_or(0, |it| it.start))];
        let reason: String = error.message().chars().take(MOST_REASON_CHARS).collect();
        Fault::Damaged(format!("line {}: {}", before.matches('\n').count() + 1, printable(&reason)))
    };
    match toml::from_str::<Head>(text).map_err(damaged)?.format {
        ..FORMAT => Err(Fault::Damaged("its format must be 1 or more".to_owned())),
        FORMAT => toml::from_str(text).map_err(damaged),
        newer => Err(Fault::Newer(newer)),
    }
}
