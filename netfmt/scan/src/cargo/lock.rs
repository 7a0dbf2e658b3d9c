//! The versions that a Cargo.lock pins.

use std::sync::{Arc, OnceLock};

use netfmt_schema::Version;
use serde::Deserialize;

use super::manifest::parse;
use crate::error::Result;

/// A lock file's text, parsed when first asked for.
pub(crate) struct Lock {
    path: String,
    text: String,
    parsed: OnceLock<Result<Contents>>,
}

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
    pub(crate) fn new(path: &str, bytes: &[u8]) -> Arc<Self> {
        let text = String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned();
        Arc::new(Self { path: path.to_owned(), text, parsed: OnceLock::new() })
    }

    /// The entries of these packages alone, if each has one that is as cargo writes it. Parsing a
    /// whole lock file is a large part of a scan.
    fn entries_of(&self, names: [&str; 2]) -> Option<Contents> {
        let mut text = String::new();
        for name in names {
            let head = format!("[[package]]\nname = \"{name}\"\n");
            let starts = memchr::memmem::find_iter(self.text.as_bytes(), &head);
            let entries = starts.map(|at| self.text[at..].split_inclusive("\n\n").next());
            text += Some(&entries.flatten().collect::<String>()).filter(|it| !it.is_empty())?;
        }
        parse(&self.path, &text).ok().filter(|_| !self.text.contains("\n<<<<<<<"))
    }

    /// Each series of `package` that `user` may be built with: one, unless it takes several.
    pub(super) fn series(&self, user: &str, package: &str) -> Result<Vec<String>> {
        let few = self.entries_of([user, package]);
        let all = match &few {
            Some(few) => &few.package,
            None => {
                let whole = self.parsed.get_or_init(|| parse(&self.path, &self.text));
                &whole.as_ref().map_err(Clone::clone)?.package
            }
        };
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

/// The series that a lock file gives `package`, wherever it gives one, without parsing the file.
pub(crate) fn lock_lines(lock: &Lock, package: &str) -> Vec<String> {
    let needle = format!("\"{package}");
    let after = memchr::memmem::find_iter(lock.text.as_bytes(), &needle)
        .map(|at| &lock.text[at + needle.len()..]);
    let version = |rest: &str| {
        let text = rest
            .strip_prefix(' ')
            .or_else(|| rest.strip_prefix('"')?.trim_start().strip_prefix("version"))?;
        Some(Version::series_of(text.lines().next()?))
    };
    after.filter_map(version).collect()
}
