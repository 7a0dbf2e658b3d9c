//! Reads a protocol at any revision, from sources alone: what `diff` and `audit` have in common.

use netfmt_compat::{Notice, Rule, Snapshot, judge};
use netfmt_scan::{Cache, Folder, Footprint, Scanned, Tree};
use netfmt_schema::{Acceptance, Version};

use crate::args::Global;
use crate::config::{Config, Protocol};
use crate::failure::{Failure, Result};
use crate::git::Repository;
use crate::project::{Project, config_in, scan_traced, start_folder};
use crate::report::ProtocolReport;
use crate::store::Stored;

/// The project and its repository, for a command that may run in a bare one.
pub(crate) fn open(global: &Global, revision: &str) -> Result<(Project, Repository)> {
    let start = start_folder(global)?;
    let bare = Repository::around(&start).ok().filter(|it| it.is_bare() && global.config.is_none());
    if let Some(repository) = bare {
        let config = config_in(&repository.tree(&repository.resolve(revision)?))?
            .ok_or_else(|| Project::missing(global))?;
        return Ok((Project { folder: Folder(start), config, is_config_given: false }, repository));
    }
    let project = Project::open(global)?;
    let repository = Repository::around(&project.folder.0)?;
    Ok((project, repository))
}

/// Reads one protocol from any tree of a project.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'p> {
    config: &'p Config,
    pub(crate) protocol: &'p Protocol,
    /// Whether a revision is read with the config that it has itself, since roots move and codecs
    /// change. Not when the user names a config or is editing it.
    prefers_own_config: bool,
}

/// A protocol at one revision.
#[derive(Clone)]
pub(crate) struct Reading {
    pub(crate) scanned: Scanned,
    /// The config that it was read with.
    pub(crate) protocol: Protocol,
}

impl<'p> Reader<'p> {
    pub(crate) fn all(
        project: &'p Project,
        repository: Option<&Repository>,
        global: &Global,
    ) -> Result<Vec<Self>> {
        let committed = |repository: &Repository| {
            config_in(&repository.tree(&repository.resolve("HEAD").ok()?)).ok()?
        };
        let is_same = |config: Config| config.text.lines().eq(project.config.text.lines());
        let prefers_own_config = !project.is_config_given
            && repository.is_none_or(|it| it.is_bare() || committed(it).is_some_and(is_same));
        let reader = |protocol| Self { config: &project.config, protocol, prefers_own_config };
        Ok(project.config.chosen(global.protocol.as_deref())?.into_iter().map(reader).collect())
    }

    pub(crate) fn read(&self, tree: &dyn Tree, cache: &Cache) -> Result<Reading> {
        self.read_traced(tree, cache, &mut Vec::new())
    }

    /// As [`Reader::read`], adding to `footprints` what the answer depends on beside the config.
    pub(crate) fn read_traced(
        &self,
        tree: &dyn Tree,
        cache: &Cache,
        footprints: &mut Vec<Footprint>,
    ) -> Result<Reading> {
        let own = self
            .prefers_own_config
            .then(|| config_in(tree).ok())
            .flatten()
            .flatten()
            .filter(|own| own.text != self.config.text);
        let mut with = |config: &Config, protocol: &Protocol| {
            let (scanned, footprint) = scan_traced(tree, config, protocol, cache);
            footprints.push(footprint);
            Ok::<_, Failure>(Reading { scanned: scanned?, protocol: protocol.clone() })
        };
        let by_own = own.and_then(|own| {
            with(&own, own.protocols.iter().find(|it| it.name == self.protocol.name)?).ok()
        });
        by_own.map_or_else(|| with(self.config, self.protocol), Ok)
    }
}

impl Reading {
    pub(crate) fn version(&self) -> Option<&Version> {
        self.scanned.version.as_ref().map(|found| &found.value)
    }

    /// Judges the step from `old` to this reading, which is of `tree`. `released` is the version of
    /// the latest release, where one bump covers all changes until the next. `later` are the acceptances
    /// that other revisions of this version have.
    pub(crate) fn since(
        &self,
        old: &Self,
        tree: &dyn Tree,
        released: Option<&Version>,
        later: &[Acceptance],
    ) -> ProtocolReport {
        // The record is read only for the reviews that people have accepted.
        let record =
            Stored::read(tree, &self.protocol.record).and_then(Stored::whole).ok().flatten();
        let accepted = [&record.map(|record| record.accepted).unwrap_or_default(), later].concat();
        let (before, after) = (
            Snapshot::new(&old.scanned.schema, old.version()),
            Snapshot::new(&self.scanned.schema, self.version()),
        );
        let mut judgement = judge(before, after, self.protocol.additions, &accepted);
        let is_lowered = judgement.step.is_lt();
        if released.zip(self.version()).is_some_and(|(released, now)| now.compare(released).is_gt())
        {
            judgement.step = std::cmp::Ordering::Greater;
        }
        let mut report = ProtocolReport::new(
            &self.protocol,
            tree,
            &[(before, &judgement)],
            after.schema,
            self.scanned.version.as_ref(),
        );
        if let (true, Some(before), Some(found)) =
            (is_lowered, old.version(), &self.scanned.version)
        {
            let message = format!("the version went down from {before} to {}", found.value);
            report.add_problems(
                tree,
                [Notice::new(Rule::VersionLowered, message, found.place.clone())],
            );
        }
        report.is_ok = judgement.is_allowed();
        report
    }
}
