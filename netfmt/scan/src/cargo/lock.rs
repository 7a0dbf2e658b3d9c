//! The versions that a Cargo.lock pins.

use std::sync::Arc;

use netfmt_schema::Version;
use serde::Deserialize;

use super::manifest::parse;
use crate::error::Result;

pub(crate) struct Lock(Result<Contents>);

#[derive(Deserialize)]
struct Contents {
    #[serde(default)]
    package: Vec<Locked>,
}

#[derive(Deserialize)]
struct Locked {
    name: String,
    version: String,
    #[serde(default)]
    dependencies: Vec<String>,
}

impl Lock {
    pub(super) fn new(path: &str, bytes: &[u8]) -> Arc<Self> {
        Arc::new(Self(parse(path, String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}'))))
    }

    /// Each series of `package` that `user` may be built with: one, unless it takes several.
    pub(super) fn series(&self, user: &str, package: &str) -> Result<Vec<String>> {
        let all = &self.0.as_ref().map_err(Clone::clone)?.package;
        // The lock names a dependency's version only where it holds more than one.
        let named =
            all.iter().filter(|locked| locked.name == user).flat_map(|user| &user.dependencies);
        let mut versions: Vec<&str> = named
            .filter_map(|entry| entry.strip_prefix(package)?.strip_prefix(' ')?.split(' ').next())
            .collect();
        if versions.is_empty() {
            versions.extend(
                all.iter().filter(|locked| locked.name == package).map(|locked| &*locked.version),
            );
        }
        let mut series: Vec<String> = versions.into_iter().map(Version::series_of).collect();
        series.dedup();
        Ok(series)
    }
}
