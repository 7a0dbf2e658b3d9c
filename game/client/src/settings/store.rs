//! The settings file. Nothing that this build cannot read is ever written over.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tempfile::NamedTempFile;

use super::{FORMAT, Settings};
use crate::text_file::{self, printable};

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
    Unreadable(io::Error),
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
        let write = || -> io::Result<()> {
            fs::create_dir_all(&self.folder)?;
            // A link stays a link, for those who keep their settings elsewhere.
            let path = self.path().canonicalize().unwrap_or(self.path());
            let mut file = NamedTempFile::new_in(path.parent().unwrap_or(&self.folder))?;
            file.write_all(toml::to_string(settings).map_err(io::Error::other)?.as_bytes())?;
            file.as_file().sync_all()?;
            file.persist(path).map(drop).map_err(|it| it.error)
        };
        // The file may have been edited, or written by a newer build, since it was loaded.
        let in_the_way = self.read().err().filter(|it| !matches!(it, Fault::Unreadable(_)));
        match in_the_way {
            _ if !self.may_write => Ok(()),
            Some(fault) => Err(format!("{} Your changes are not saved.", self.explain(&fault))),
            None => write().map_err(|cause| {
                format!("Your settings cannot be saved as {}: {cause}.", self.shown())
            }),
        }
    }

    fn path(&self) -> PathBuf {
        self.folder.join("settings.toml")
    }

    fn shown(&self) -> String {
        printable(&self.path().to_string_lossy())
    }

    fn read(&self) -> Result<Settings, Fault> {
        match text_file::read(&self.path(), MOST_BYTES) {
            Ok(text) => parse(&text),
            Err(cause) => match cause.kind() {
                ErrorKind::NotFound => Ok(Settings::default()),
                ErrorKind::InvalidData => Err(Fault::Damaged(cause.to_string())),
                _ => Err(Fault::Unreadable(cause)),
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
            Fault::Unreadable(cause) => format!("cannot be read: {cause}"),
        };
        format!("The settings file {} {what}.", self.shown())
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
        ..1 => Err(Fault::Damaged("its format must be 1 or more".to_owned())),
        1..=FORMAT => Ok(Settings { format: FORMAT, ..toml::from_str(text).map_err(damaged)? }),
        newer => Err(Fault::Newer(newer)),
    }
}
