//! What the menus list and the system is slow to tell: maps, hosts and sound devices.

use std::net::Ipv4Addr;
use std::sync::Arc;

use redoubt_map::Map;
use redoubt_protocol::{DISCOVERY_PORT, DISCOVERY_PORTS};
use redoubt_sound::{Chat, Sound};
use redoubt_transport::{Finder, FoundHost};

use super::Page;
use crate::job::Job;
use crate::maps::Library;

pub(crate) struct Shelved {
    pub(crate) name: String,
    pub(crate) map: Result<Arc<Map>, String>,
}

impl Shelved {
    pub(crate) fn is_level(&self) -> bool {
        self.map.as_ref().is_ok_and(|it| it.mission.is_some())
    }
}

/// Each is made afresh when its page opens.
#[derive(Default)]
pub(crate) struct Lists {
    pub(crate) maps: Vec<Shelved>,
    pub(crate) devices: Vec<String>,
    pub(crate) microphones: Vec<String>,
    finder: Option<Result<Finder, String>>,
    shelving: Option<Job<Vec<Shelved>>>,
    asking: Option<Job<[Vec<String>; 2]>>,
    page: Option<Page>,
}

fn shelve(library: &Library) -> Job<Vec<Shelved>> {
    let library = library.clone();
    let load = move || {
        Ok(library
            .names()
            .into_iter()
            .map(|name| Shelved { map: library.load(&name), name })
            .collect())
    };
    Job::start(load)
}

fn search(loopback: bool) -> Result<Finder, String> {
    let ports = DISCOVERY_PORT..DISCOVERY_PORT + DISCOVERY_PORTS;
    let here = ports.map(|port| (Ipv4Addr::LOCALHOST, port).into()).collect();
    if loopback { Finder::new(here) } else { Finder::lan() }.map_err(|it| it.to_string())
}

impl Lists {
    pub(super) fn new(library: &Library) -> Lists {
        Lists { shelving: Some(shelve(library)), ..Lists::default() }
    }

    /// Whether the maps are up to date.
    pub(crate) fn is_shelved(&self) -> bool {
        self.shelving.is_none()
    }

    /// None if it is not shelved, or does not load.
    pub(crate) fn map(&self, name: &str) -> Option<&Map> {
        self.maps.iter().find(|it| it.name == name)?.map.as_deref().ok()
    }

    pub(crate) fn is_level(&self, name: &str) -> bool {
        self.maps.iter().any(|it| it.name == name && it.is_level())
    }

    /// Or why there can be no search.
    pub(crate) fn hosts(&self) -> Result<&[FoundHost], &str> {
        self.finder
            .as_ref()
            .map_or(Ok(&[]), |it| it.as_ref().map(Finder::hosts).map_err(|it| &**it))
    }

    pub(super) fn update(&mut self, page: Option<Page>, library: &Library, loopback: bool) {
        if std::mem::replace(&mut self.page, page) != page {
            self.finder = (page == Some(Page::Join)).then(|| search(loopback));
            match page {
                Some(Page::Host) => _ = self.shelving.get_or_insert_with(|| shelve(library)),
                Some(Page::Settings) => {
                    self.asking.get_or_insert_with(|| {
                        Job::start(|| Ok([Sound::devices(), Chat::microphones()]))
                    });
                }
                _ => {}
            }
        }
        if let Some(Ok(finder)) = &mut self.finder {
            finder.poll();
        }
        if let Some(Ok(maps)) = Job::finished(&mut self.shelving) {
            self.maps = maps;
        }
        if let Some(Ok(devices)) = Job::finished(&mut self.asking) {
            [self.devices, self.microphones] = devices;
        }
    }
}
