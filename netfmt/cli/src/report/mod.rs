//! What a command found, and the five forms that it is printed in.

pub(crate) mod advice;
mod excerpts;
pub(crate) mod github;
mod human;
mod json;
pub(crate) mod markdown;
mod protocol;
mod sarif;

pub(crate) use excerpts::Excerpts;
pub(crate) use human::diagnostic;
use protocol::{Finding, Level};
pub(crate) use protocol::{Outcome, ProtocolReport, coverage_line};

use crate::args::{Format, Global};
use crate::failure::Result;
use crate::git::{Commit, Repository};
use crate::project::Project;
use crate::terminal;

pub(crate) enum Report {
    Protocols(Vec<ProtocolReport>),
    Audit(Audit),
}

pub(crate) struct Audit {
    /// How many commits were looked at.
    pub(crate) total: usize,
    /// Those that changed a format or version, the oldest first.
    pub(crate) commits: Vec<CommitReport>,
    pub(crate) unreadable: Vec<(Commit, String)>,
}

pub(crate) struct CommitReport {
    pub(crate) commit: Commit,
    pub(crate) protocols: Vec<ProtocolReport>,
    /// For a break with no bump, the later commit that raised the version.
    pub(crate) caught_up_by: Option<Commit>,
}

impl CommitReport {
    pub(crate) fn is_ok(&self) -> bool {
        self.protocols.iter().all(|protocol| protocol.is_ok)
    }
}

impl Audit {
    fn summary(&self) -> String {
        let failed = self.commits.iter().filter(|commit| !commit.is_ok()).count();
        format!(
            "{}: {} changed a format or version, {failed} without the bump that {} needed, and {} could not be read",
            terminal::counted(self.total, "commit"),
            self.commits.len(),
            if failed == 1 { "it" } else { "they" },
            self.unreadable.len(),
        )
    }

    /// The unreadable commits, with those in a row that have one reason as one: first, last, count, reason.
    fn unreadable_runs(&self) -> impl Iterator<Item = (&Commit, &Commit, usize, &str)> {
        let cause = |reason: &str| reason.split(" (").next().map(str::to_owned);
        let runs = self
            .unreadable
            .chunk_by(move |a, b| b.0.first_parent == Some(a.0.id) && cause(&a.1) == cause(&b.1));
        runs.map(|run| (&run[0].0, &run[run.len() - 1].0, run.len(), &*run[0].1))
    }
}

/// A finding that stands alone at its line.
struct Annotation<'r> {
    protocol: &'r ProtocolReport,
    finding: Finding<'r>,
    /// In an audit, the commit that it is about.
    origin: Option<String>,
}

impl Annotation<'_> {
    fn message(&self, diff: &[String], has_advice: bool) -> String {
        let Finding { title, details, .. } = &self.finding;
        let lines = [title].into_iter().chain(&self.origin).chain(details).chain(diff).cloned();
        let advice = self.protocol.advice.iter().filter(|_| has_advice);
        Vec::from_iter(lines.chain(advice.map(|step| format!("help: {step}")))).join("\n")
    }
}

fn short(commit: &Commit) -> String {
    commit.id.to_hex_with_len(10).to_string()
}

impl Report {
    fn is_ok(&self) -> bool {
        self.protocols().all(|(_, protocol)| protocol.is_ok)
    }

    /// Every protocol's report, with the commit that it is about in an audit.
    fn protocols(&self) -> impl Iterator<Item = (Option<&Commit>, &ProtocolReport)> {
        let (own, commits) = match self {
            Self::Protocols(protocols) => (&protocols[..], &[][..]),
            Self::Audit(audit) => (&[][..], &audit.commits[..]),
        };
        let audited = commits
            .iter()
            .flat_map(|it| it.protocols.iter().map(|protocol| (Some(&it.commit), protocol)));
        own.iter().map(|protocol| (None, protocol)).chain(audited)
    }

    /// What a CI service marks in the sources. Of an audit, that is the errors alone.
    fn annotations(&self) -> impl Iterator<Item = Annotation<'_>> {
        self.protocols().flat_map(|(commit, protocol)| {
            let origin = commit.map(|commit| format!("in {} {}", short(commit), commit.subject));
            let findings = protocol.findings().into_iter();
            findings
                .filter(move |it| commit.is_none() || it.level == Level::Error)
                .map(move |finding| Annotation { protocol, finding, origin: origin.clone() })
        })
    }

    /// Prints it, and says whether all is well.
    pub(crate) fn print(&self, global: &Global, project: &Project) -> Result<bool> {
        let prefix = || Repository::prefix_of(&project.folder.0);
        match global.format {
            Format::Human => terminal::print(&human::render(self)),
            Format::Json => terminal::print_plain(&json::render(self)),
            Format::Github => terminal::print_plain(&github::render(self, &prefix())),
            Format::Markdown => terminal::print_plain(&markdown::render(self)),
            Format::Sarif => terminal::print_plain(&sarif::render(self, &prefix())),
        }?;
        Ok(self.is_ok())
    }
}
