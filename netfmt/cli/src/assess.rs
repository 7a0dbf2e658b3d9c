//! Judges the work tree against its record, and against a base revision's: what `check` and
//! `record` have in common.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use netfmt_compat::{Judgement, Notice, Rule, Snapshot, collisions, describes, judge};
use netfmt_scan::FoundVersion;
use netfmt_schema::{Acceptance, Place, READER, Record, Schema};

use crate::config::Protocol;
use crate::failure::{Failure, Result};
use crate::git::{Commit, Repository};
use crate::project::{Project, read};
use crate::report::ProtocolReport;
use crate::store::Stored;

pub(crate) struct Assessment<'p> {
    project: &'p Project,
    pub(crate) protocol: &'p Protocol,
    pub(crate) version: FoundVersion,
    /// The sources, as each reader that wrote one of the records sees them.
    schemas: BTreeMap<u32, Schema>,
    /// Whether the work tree has one record, and it is of these sources.
    pub(crate) is_recorded: bool,
    /// What is in the work tree: no record, one, or the two sides of a conflict.
    pub(crate) own: Vec<Record>,
    /// The records that the sources have to be able to follow, each with its judgement.
    pub(crate) against: Vec<(Record, Judgement)>,
    /// The revision that those are from, if not from the work tree.
    base: Option<String>,
    /// What stands in the way of recording, beside changes.
    pub(crate) problems: Vec<Notice>,
    warnings: Vec<Notice>,
}

impl<'p> Assessment<'p> {
    pub(crate) fn new(
        project: &'p Project,
        protocol: &'p Protocol,
        own: Vec<Record>,
        base: Option<&str>,
    ) -> Result<Self> {
        let reader = own.first().map_or(READER, |record| record.reader);
        let scanned = project.scan(&protocol.read_as(reader))?;
        let version = scanned.version.ok_or_else(|| {
            let help =
                "add `version = \"my_crate::PROTOCOL_VERSION\"`, or `version = \"cargo:PACKAGE\"`"
                    .to_owned();
            project.config.quote(
                Failure::new(format!("`{}` has no `version`", protocol.name))
                    .at(protocol.place.clone())
                    .help(help),
            )
        })?;
        let is_recorded = matches!(&own[..], [record] if record.version == version.value && record.protocol == protocol.name && record.schema.to_string() == scanned.schema.to_string());
        let (against, problems, warnings) = Default::default();
        let mut this = Self {
            project,
            protocol,
            version,
            schemas: BTreeMap::from([(reader, scanned.schema)]),
            is_recorded,
            own,
            against,
            base: None,
            problems,
            warnings,
        };
        let earlier = if base.is_some() || protocol.released.is_some() {
            this.read_bases(base)?
        } else {
            None
        };
        // The work tree's acceptances date from its last bump, and count against a base before it too.
        let is_current = |record: &&Record| record.version == this.version.value;
        let accepted: Vec<Acceptance> =
            this.own.iter().filter(is_current).flat_map(|record| record.accepted.clone()).collect();
        for record in earlier.map_or_else(|| this.own.clone(), |record| vec![record]) {
            this.read_as(record.reader)?;
            let judgement =
                judge((&record).into(), this.now(record.reader), protocol.additions, &accepted);
            this.against.push((record, judgement));
        }
        let highest = this
            .against
            .iter()
            .filter(|(_, it)| it.step.is_lt())
            .map(|(record, _)| &record.version)
            .max_by(|a, b| a.compare(b));
        if let Some(highest) = highest {
            let message = format!("the version went down from {highest} to {}", this.version.value);
            this.problems.push(Notice::new(
                Rule::VersionLowered,
                message,
                this.version.place.clone(),
            ));
        }
        Ok(this)
    }

    /// Reads the sources as that revision of the reader does, unless that has been done.
    fn read_as(&mut self, reader: u32) -> Result<()> {
        if !self.schemas.contains_key(&reader) {
            self.schemas.insert(reader, self.project.scan(&self.protocol.read_as(reader))?.schema);
        }
        Ok(())
    }

    /// The sources, once they have been read as `reader` does.
    fn now(&self, reader: u32) -> Snapshot<'_> {
        Snapshot::new(&self.schemas[&reader], Some(&self.version.value))
    }

    /// The record to judge against: the latest release's, or else the merge base's.
    fn read_bases(&mut self, base: Option<&str>) -> Result<Option<Record>> {
        let repository = match Repository::around(&self.project.folder.0) {
            Ok(repository) => repository,
            // A source archive has no releases to go by, and the record alone is the stricter judge.
            Err(_) if base.is_none() => return Ok(None),
            Err(failure) => return Err(failure),
        };
        let (project, protocol, path) = (self.project, self.protocol, &self.protocol.record);
        let record_at = |commit: &Commit, name: &str| {
            let tree = repository.tree(commit);
            Stored::read(&tree, &project.record_in(&tree, protocol))
                .and_then(Stored::whole)
                .map_err(|it| it.within(name))
        };
        let mut found = None;
        if let (Some(pattern), Ok(head)) = (&self.protocol.released, repository.resolve("HEAD")) {
            match repository.latest_tag(&repository.tags(pattern)?, head.id)? {
                Some((commit, tag)) => found = Some((record_at(&commit, &tag)?, tag)),
                None if repository.is_shallow() => {
                    return Err(Repository::shallow("the tags of releases"));
                }
                None => {}
            }
        }
        if let Some(name) = base {
            let tip = repository.resolve(name)?;
            let fork = repository.merge_base(&tip, name)?;
            let record = record_at(&fork, &format!("the merge base with {name}"))?;
            let shares_version = found.as_ref().is_some_and(|(record, _)| record.is_some());
            if let (Some(record), true) = (&record, fork.id != tip.id)
                && let Some(theirs) = record_at(&tip, name)?
                // While their branch is being merged in, the work tree already has what it did.
                && !repository.resolve("MERGE_HEAD").is_ok_and(|merged| merged.id == tip.id && self.version.value.compare(&theirs.version).is_gt())
            {
                self.read_as(theirs.reader)?;
                let taken =
                    collisions(record, self.now(theirs.reader), &theirs, name, shares_version);
                self.problems.extend(taken.into_iter().map(|it| Notice {
                    place: it.place.or_else(|| self.version.place.clone()),
                    ..it
                }));
            }
            found = found.filter(|_| shares_version).or(Some((record, name.to_owned())));
        }
        let Some((record, name)) = found else { return Ok(None) };
        match record {
            Some(_) => self.base = Some(name),
            None => self.warnings.push(Notice::new(
                Rule::BaseWithoutRecord,
                format!("{name} has no {path} to compare with"),
                None,
            )),
        }
        Ok(record)
    }

    pub(crate) fn is_allowed(&self) -> bool {
        self.problems.is_empty() && self.against.iter().all(|(_, judgement)| judgement.is_allowed())
    }

    /// The record as `netfmt record` leaves it.
    pub(crate) fn next_record(&mut self) -> Result<Record> {
        let readers: Vec<u32> =
            self.own.iter().map(|record| record.reader).chain([READER]).collect();
        readers.into_iter().try_for_each(|reader| self.read_as(reader))?;
        let mut next = Record::new(
            &self.protocol.name,
            self.version.value.clone(),
            self.schemas[&READER].clone(),
        );
        // Against a base, the work tree's record may still know of builds that the base does not.
        let own = self.own.iter().filter(|_| self.base.is_some()).map(|record| {
            judge(record.into(), self.now(record.reader), self.protocol.additions, &[]).history
        });
        let is_released = self.against.iter().all(|(_, judgement)| judgement.step.is_eq());
        let histories: Vec<_> = match &self.own[..] {
            [record] if self.is_recorded => vec![record.history.clone()],
            _ => self
                .against
                .iter()
                .map(|(_, it)| it.history.clone())
                .chain(own.filter(|_| is_released))
                .collect(),
        };
        for (path, facts) in histories.into_iter().flatten() {
            next.history.entry(path).or_default().extend(facts);
        }
        next.accepted =
            self.against.iter().flat_map(|(_, judgement)| judgement.accepted.clone()).collect();
        next.accepted.sort();
        next.accepted.dedup();
        Ok(next)
    }

    /// That `record` would write the work tree's record anew, though nothing has changed.
    pub(crate) fn reader_warning(&self) -> Option<Notice> {
        self.own.first().filter(|record| record.reader < READER)?;
        let path = &self.protocol.record;
        let message = format!(
            "{path} is from an earlier netfmt, which saw less: `netfmt record` upgrades it with no bump"
        );
        Some(Notice::new(Rule::EarlierReader, message, Some(Place::line(path, 2))))
            .filter(|it| !self.protocol.silences(it))
    }

    /// What is wrong with the notes, if anything is.
    pub(crate) fn notes_problem(&self) -> Result<Option<Notice>> {
        let Some(path) = &self.protocol.notes else { return Ok(None) };
        let version = &self.version.value;
        let (message, place) = match read(&self.project.folder, path)? {
            Some(bytes) if describes(&String::from_utf8_lossy(&bytes), version) => return Ok(None),
            Some(_) => {
                (format!("{path} does not describe version {version}"), Some(Place::line(path, 1)))
            }
            None => (
                format!("{path} is missing, and has to describe version {version}"),
                self.version.place.clone(),
            ),
        };
        Ok(Some(Notice::new(Rule::NotesMissing, message, place)))
    }

    /// Why the work tree's record is not of these sources, unless the changes say it.
    pub(crate) fn record_problem(&self) -> Option<Notice> {
        let (path, version) = (&self.protocol.record, &self.version.value);
        let (rule, message) = match self.own.first() {
            None => (
                Rule::RecordMissing,
                format!("`{}` has no record: {path} is missing", self.protocol.name),
            ),
            Some(record) if record.version.compare(version) == Ordering::Less => (
                Rule::RecordOutdated,
                format!(
                    "the version is {version}, and {path} is still of version {}",
                    record.version
                ),
            ),
            Some(record) if record.protocol != self.protocol.name => {
                (Rule::RecordOutdated, format!("{path} is the record of `{}`", record.protocol))
            }
            Some(_) if self.is_recorded => return None,
            Some(_)
                if self.base.is_none()
                    && (!self.is_allowed()
                        || self.against.iter().any(|(_, it)| !it.changes.is_empty())) =>
            {
                return None;
            }
            Some(_) => (Rule::RecordOutdated, format!("{path} is not the record of these sources")),
        };
        Some(Notice::new(rule, message, self.version.place.clone()))
    }

    pub(crate) fn report(&self) -> ProtocolReport {
        let judged: Vec<_> = self
            .against
            .iter()
            .map(|(record, judgement)| (Snapshot::from(record), judgement))
            .collect();
        let reader = self.against.first().map_or(READER, |(record, _)| record.reader);
        let mut report = ProtocolReport::new(
            self.protocol,
            &self.project.folder,
            &judged,
            self.now(reader).schema,
            Some(&self.version),
        );
        report.base.clone_from(&self.base);
        report
            .warnings
            .extend(self.warnings.iter().filter(|it| !self.protocol.silences(it)).cloned());
        report.add_problems(&self.project.folder, self.problems.iter().cloned());
        report
    }
}
