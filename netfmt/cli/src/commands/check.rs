//! `netfmt check`.

use crate::args::{Check, Global};
use crate::assess::Assessment;
use crate::config::Protocol;
use crate::failure::{Result, gather};
use crate::project::Project;
use crate::report::{ProtocolReport, Report, advice};
use crate::store::Stored;

pub(crate) fn run(global: &Global, args: &Check) -> Result<bool> {
    let project = Project::open(global)?;
    let protocols = project.config.chosen(global.protocol.as_deref())?;
    let reports = gather(
        protocols.into_iter().map(|protocol| check(&project, protocol, args.base.as_deref())),
    )?;
    Report::Protocols(reports).print(global, &project)
}

fn check(project: &Project, protocol: &Protocol, base: Option<&str>) -> Result<ProtocolReport> {
    let own = Stored::read(&project.folder, &protocol.record)?.whole()?;
    let assessment = Assessment::new(project, protocol, Vec::from_iter(own), base)?;
    let mut report = assessment.report();
    report.add_problems(
        &project.folder,
        assessment.record_problem().into_iter().chain(assessment.notes_problem()?),
    );
    report.warnings.extend(assessment.reader_warning());
    report.is_ok = assessment.is_allowed() && assessment.is_recorded && report.problems.is_empty();
    report.advice = advice::after_check(&report, protocol, assessment.is_recorded, base);
    Ok(report)
}
