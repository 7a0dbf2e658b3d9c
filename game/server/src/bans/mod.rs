//! The bans in force, and keeping them in step with a file that people edit.

mod disk;
mod format;
mod keeper;

use std::path::{Path, PathBuf};

use redoubt_files::FileError;
use redoubt_netcode::Ban;

pub use self::format::address as parse_address;
pub(crate) use self::keeper::Keeper;
use crate::choose::{echo, marked_number, unquoted};
use crate::words::{self, count};

/// The default has no file, and lasts until the host stops.
#[derive(Clone, Debug, Default)]
pub struct BanList {
    path: Option<PathBuf>,
    /// The file as it was when it was last good, and its bans.
    text: String,
    saved: Vec<Ban>,
    unsaved: Vec<Ban>,
    trouble: Option<String>,
}

impl BanList {
    /// A file that is not there holds no bans, and is made at the first.
    pub fn open(path: &Path) -> Result<BanList, FileError> {
        let mut list = BanList { path: Some(path.to_owned()), ..BanList::default() };
        list.read(path)?;
        Ok(list)
    }

    pub fn all(&self) -> Vec<Ban> {
        [&self.saved[..], &self.unsaved].concat()
    }

    pub(crate) fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// Returns whether the bans have changed.
    fn read(&mut self, path: &Path) -> Result<bool, FileError> {
        let text = disk::read(path)?.unwrap_or_else(|| format::EMPTY.to_owned());
        if text == self.text && !text.is_empty() {
            return Ok(false);
        }
        let bans = format::read(&text).map_err(|it| it.in_file(path, &text))?;
        self.text = text;
        Ok(std::mem::replace(&mut self.saved, bans) != self.saved)
    }

    /// Takes in any edit, and then saves what is unsaved. Each new trouble is logged once.
    fn refresh(&mut self) {
        let Some(path) = self.path.clone() else { return };
        let trouble = self.catch_up(&path).err().map(|it| it.to_string());
        match &trouble {
            _ if trouble == self.trouble => {}
            Some(trouble) => log::error!("{trouble}; until that is put right, {}", self.holding()),
            None => log::info!("{} is in order again", path.display()),
        }
        self.trouble = trouble;
    }

    fn holding(&self) -> String {
        format!("the host keeps to the {} that it has", count(self.all().len(), "ban"))
    }

    fn catch_up(&mut self, path: &Path) -> Result<(), FileError> {
        if self.read(path)? {
            log::info!(
                "{} has changed, and holds {}",
                path.display(),
                count(self.saved.len(), "ban")
            );
        }
        self.unsaved.retain(|it| !self.saved.contains(it));
        if !self.unsaved.is_empty() {
            self.rewrite(path, &[], &self.unsaved.clone())?;
            self.unsaved.clear();
        }
        Ok(())
    }

    fn rewrite(&mut self, path: &Path, lifted: &[Ban], added: &[Ban]) -> Result<(), FileError> {
        let keep: Vec<bool> = self.saved.iter().map(|it| !lifted.contains(it)).collect();
        let in_file = |it: crate::reading::Fault| it.in_file(path, &self.text);
        let text = format::edit(&self.text, &keep, added).map_err(in_file)?;
        let saved = format::read(&text).map_err(in_file)?;
        disk::write(path, &text)?;
        (self.text, self.saved) = (text, saved);
        Ok(())
    }

    /// It holds even if it cannot be saved.
    fn add(&mut self, ban: Ban) -> Result<Ban, String> {
        let who = words::ban(&ban);
        log::info!("banned {who}");
        if !self.unsaved.contains(&ban) {
            self.unsaved.push(ban.clone());
        }
        self.refresh();
        match &self.trouble {
            None => Ok(ban),
            Some(trouble) => Err(format!("banned {who}, but the ban is not saved yet: {trouble}")),
        }
    }

    fn lift(&mut self, which: &str) -> Result<usize, String> {
        self.refresh();
        let lifted = self.find(which.trim())?;
        if let Some(path) = self.path.clone()
            && lifted.iter().any(|it| self.saved.contains(it))
        {
            let trouble = self.trouble.clone();
            let trouble =
                trouble.or_else(|| Some(self.rewrite(&path, &lifted, &[]).err()?.to_string()));
            if let Some(trouble) = trouble {
                return Err(format!("no ban was lifted: {trouble}"));
            }
        }
        self.unsaved.retain(|it| !lifted.contains(it));
        lifted.iter().for_each(|it| log::info!("lifted the ban on {}", words::ban(it)));
        Ok(lifted.len())
    }

    /// What reads as a number, an address or an id is never a name, since players choose those.
    fn find(&self, which: &str) -> Result<Vec<Ban>, String> {
        let (mut bans, name) = (self.all(), unquoted(which).to_lowercase());
        if name.is_empty() {
            return Err("give a ban's name, address or number".to_owned());
        } else if let Some(number) = marked_number(which) {
            let ban = number.checked_sub(1).and_then(|it| bans.get(it)).cloned();
            bans.retain(|it| Some(it) == ban.as_ref());
        } else if let Ok(address) = format::address(which) {
            bans.retain(|it| it.covers(address));
        } else if let Ok(hardware) = format::hardware(which) {
            bans.retain(|it| it.hardware == Some(hardware));
        } else {
            bans.retain(|it| it.name.to_lowercase() == name);
        }
        if bans.is_empty() {
            return Err(format!("no ban is for {}; `bans` lists them", echo(unquoted(which))));
        }
        Ok(bans)
    }
}
