//! The parts of a Cargo.toml that bear on names and versions.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use netfmt_schema::Place;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

/// A manifest's text, parsed when first asked for.
pub(crate) struct ManifestFile {
    pub(super) path: String,
    pub(super) text: String,
    parsed: OnceLock<Result<Manifest>>,
}

impl ManifestFile {
    pub(crate) fn new(path: &str, bytes: &[u8]) -> Arc<Self> {
        let text = String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned();
        Arc::new(Self { path: path.to_owned(), text, parsed: OnceLock::new() })
    }

    pub(super) fn parsed(&self) -> Result<&Manifest> {
        self.parsed.get_or_init(|| parse(&self.path, &self.text)).as_ref().map_err(Error::clone)
    }

    pub(crate) fn is_workspace(&self) -> bool {
        self.parsed().is_ok_and(|manifest| manifest.workspace.is_some())
    }

    /// All that it says, apart from the dependencies that do not matter. `matters` is given a
    /// dependency's name, and whether it may be one of the project's own packages.
    pub(crate) fn gist(
        &self,
        matters: &impl Fn(&str, bool) -> bool,
        with_version: bool,
    ) -> Option<String> {
        let manifest = self.parsed().ok()?;
        let Manifest { package, workspace, lib, bin, dependencies, target, patch } = manifest;
        let told = |it: &PackageTable| {
            format!(
                "{:?}",
                (
                    &it.name,
                    it.version.as_ref().filter(|_| with_version),
                    &it.edition,
                    &it.workspace
                )
            )
        };
        let package = package.as_ref().map(told);
        let shared = workspace.as_ref().map(|it| (&it.members, &it.exclude, told(&it.package)));
        let tables = target
            .values()
            .map(|it| &it.dependencies)
            .chain(patch.values())
            .chain(workspace.iter().map(|it| &it.dependencies));
        let kept = tables.chain([dependencies]).flatten().filter_map(|(key, requirement)| {
            let table = requirement.table();
            let series = table
                .version
                .as_deref()
                .filter(|_| table.path.is_none())
                .map(netfmt_schema::Version::series_of);
            let is_local = table.path.is_some() || table.workspace;
            let is_kept = table.package.iter().chain([key]).any(|name| matters(name, is_local));
            is_kept.then_some((key, series, table.path, table.package, table.workspace))
        });
        Some(format!("{package:?} {shared:?} {lib:?} {bin:?} {:?}", kept.collect::<Vec<_>>()))
    }

    /// The line that sets `key`, or else the first.
    pub(super) fn place_of(&self, key: &str) -> Place {
        let sets_key = |line: &str| {
            line.trim_start()
                .strip_prefix(key)
                .is_some_and(|rest| rest.trim_start().starts_with(['=', '.']))
        };
        let line = (1..).zip(self.text.lines()).find(|(_, line)| sets_key(line));
        Place::line(&self.path, line.map_or(1, |(number, _)| number))
    }
}

pub(super) fn parse<T: DeserializeOwned>(path: &str, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let place = Place::in_text(path.into(), text, span.start, span.end);
        Error::new(format!("cannot parse {path}: {}", error.message())).at(place)
    })
}

pub(super) type Dependencies = BTreeMap<String, Requirement>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Manifest {
    #[serde(alias = "project")]
    pub(super) package: Option<PackageTable>,
    pub(super) workspace: Option<WorkspaceTable>,
    pub(super) lib: Option<TargetTable>,
    pub(super) bin: Vec<TargetTable>,
    pub(super) dependencies: Dependencies,
    pub(super) target: BTreeMap<String, PlatformTable>,
    pub(super) patch: BTreeMap<String, Dependencies>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct PackageTable {
    pub(super) name: String,
    pub(super) version: Option<Inheritable>,
    pub(super) edition: Option<Inheritable>,
    pub(super) workspace: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "a string, or `workspace = true`")]
pub(super) enum Inheritable {
    Own(String),
    Inherited {},
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct WorkspaceTable {
    pub(super) members: Vec<String>,
    pub(super) exclude: Vec<String>,
    pub(super) package: PackageTable,
    pub(super) dependencies: Dependencies,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct TargetTable {
    pub(super) name: Option<String>,
    pub(super) path: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct PlatformTable {
    pub(super) dependencies: Dependencies,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a version or a table")]
pub(super) enum Requirement {
    Version(String),
    Table(RequirementTable),
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct RequirementTable {
    pub(super) version: Option<String>,
    pub(super) path: Option<String>,
    pub(super) package: Option<String>,
    pub(super) workspace: bool,
}

impl Requirement {
    pub(super) fn table(&self) -> RequirementTable {
        match self {
            Self::Version(version) => {
                RequirementTable { version: Some(version.clone()), ..Default::default() }
            }
            Self::Table(table) => table.clone(),
        }
    }
}
