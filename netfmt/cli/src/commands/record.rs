//! `netfmt record`.

use netfmt_compat::Verdict;
use netfmt_schema::{Record, conflict_sides};

use crate::args::{self, Global};
use crate::assess::Assessment;
use crate::config::Protocol;
use crate::failure::{Failure, Result, gather};
use crate::git::Repository;
use crate::project::Project;
use crate::report::{Outcome, Report, advice};
use crate::store::{self, Stored};

pub(crate) fn run(global: &Global, args: &args::Record) -> Result<bool> {
    let why = args.why.as_deref().unwrap_or_default().trim();
    if why.is_empty() && !args.accept.is_empty() {
        return Err(Failure::new("`--why` needs a reason that a reviewer can read"));
    }
    let project = Project::open(global)?;
    let assess = |protocol| {
        Assessment::new(&project, protocol, own_records(&project, protocol)?, args.base.as_deref())
    };
    let mut assessments =
        gather(project.config.chosen(global.protocol.as_deref())?.into_iter().map(assess))?;
    let refusals: Vec<String> =
        args.accept.iter().filter_map(|item| accept(&mut assessments, item, why)).collect();
    // Protocols often change together, so either all are written or none.
    let is_allowed = assessments.iter().all(Assessment::is_allowed);
    if let (true, Some(refusal)) = (is_allowed, refusals.first()) {
        return Err(
            Failure::new(refusal).help("`netfmt check` lists the changes under review".to_owned())
        );
    }
    let records = gather(assessments.iter_mut().map(Assessment::next_record))?;
    let mut reports = Vec::new();
    for (assessment, next) in assessments.iter().zip(records) {
        let (protocol, mut report) = (assessment.protocol, assessment.report());
        let text = next.to_string();
        report.outcome = Some(match &assessment.own[..] {
            _ if !is_allowed => Outcome::Refused(protocol.record.clone()),
            [record] if record.to_string() == text => Outcome::Kept(protocol.record.clone()),
            _ => store::write(&project.folder.0, &protocol.record, &text)
                .map(|()| Outcome::Wrote(protocol.record.clone()))?,
        });
        report.add_problems(&project.folder, assessment.notes_problem()?);
        report.is_ok = assessment.is_allowed();
        report.advice = advice::after_check(&report, protocol, is_allowed, args.base.as_deref());
        if !report.is_ok {
            report.advice.splice(0..0, refusals.iter().cloned());
        }
        reports.push(report);
    }
    Report::Protocols(reports).print(global, &project)
}

/// Accepts the reviews that `item` means, or says why there are none.
fn accept(assessments: &mut [Assessment<'_>], item: &str, why: &str) -> Option<String> {
    let mut judgements: Vec<_> = assessments
        .iter_mut()
        .flat_map(|it| &mut it.against)
        .map(|(_, judgement)| judgement)
        .collect();
    let count: usize = judgements.iter_mut().map(|judgement| judgement.accept(item, why)).sum();
    let mut changes = judgements.iter().flat_map(|judgement| &judgement.changes);
    (count == 0).then(|| {
        match changes.any(|change| change.verdict == Verdict::Breaking && change.is_called(item)) {
            true => format!("the change to `{item}` is breaking, so it cannot be accepted"),
            false => format!("no change to `{item}` is under review"),
        }
    })
}

/// The record in the work tree, or both sides of it after a merge conflict.
fn own_records(project: &Project, protocol: &Protocol) -> Result<Vec<Record>> {
    let text = match Stored::read(&project.folder, &protocol.record)? {
        Stored::Conflicted(text, _) => text,
        stored => return stored.whole().map(Vec::from_iter),
    };
    // The index has each side whole. In the file, what git could merge is mixed into both.
    let stages = Repository::around(&project.folder.0)
        .ok()
        .and_then(|repository| repository.conflict_stages(&protocol.record));
    let sides = match stages {
        Some(stages) => stages.map(|bytes| Record::parse(&String::from_utf8_lossy(&bytes))),
        None => conflict_sides(&text).map(|side| Record::parse_conflict_side(&side)),
    };
    sides
        .into_iter()
        .map(|side| side.map_err(|error| store::failure(&error, &protocol.record)))
        .collect()
}
