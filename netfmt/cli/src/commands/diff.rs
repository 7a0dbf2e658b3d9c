//! `netfmt diff`.

use std::path::Path;

use netfmt_scan::{Cache, Folder, Tree};

use crate::args::{Diff, Global};
use crate::failure::{Failure, Result, gather};
use crate::git::Repository;
use crate::project::{Project, start_folder};
use crate::report::{Report, advice};
use crate::revisions::{self, Reader};

pub(crate) fn run(global: &Global, args: &Diff) -> Result<bool> {
    let start = start_folder(global)?;
    let folder = |name: &str| dunce::canonicalize(start.join(name)).ok().filter(|it| it.is_dir());
    // A name that is both is a revision, unless it is written as a path: `./main`.
    let around = Repository::around(&start).ok();
    let folder = |name: &str| {
        folder(name).filter(|_| around.as_ref().is_none_or(|it| it.resolve(name).is_err()))
    };
    let (old_folder, new_folder) = (folder(&args.old), args.new.as_deref().and_then(folder));
    let (project, repository) = if old_folder.is_some()
        && (args.new.is_none() || new_folder.is_some())
    {
        let inside = [&new_folder, &old_folder]
            .into_iter()
            .flatten()
            .find_map(|it| Project::at(it).transpose());
        let project = if global.config.is_some() {
            Project::find(global)?
        } else {
            inside.transpose()?.or(Project::find(global)?)
        };
        (project.ok_or_else(|| Project::missing(global))?, None)
    } else if around.is_none()
        && Project::find(global)?
            .is_none_or(|project| Repository::around(&project.folder.0).is_err())
    {
        let name =
            if old_folder.is_none() { &args.old } else { args.new.as_ref().unwrap_or(&args.old) };
        return Err(Failure::new(format!(
            "`{name}` is not a folder, and there is no git repository to look it up in"
        )));
    } else {
        let revision = args.new.as_deref().filter(|_| new_folder.is_none()).unwrap_or("HEAD");
        revisions::open(global, revision)
            .map(|(project, repository)| (project, Some(repository)))?
    };
    let tree = |name: Option<&str>, folder: Option<&Path>| -> Result<Box<dyn Tree>> {
        Ok(match (name, folder, &repository) {
            (_, Some(folder), _) => Box::new(Folder(folder.to_owned())),
            (name, None, Some(repository)) if name.is_some() || repository.is_bare() => {
                Box::new(repository.tree(&repository.resolve(name.unwrap_or("HEAD"))?))
            }
            _ => Box::new(Folder(
                Project::find(global)?.map_or_else(|| start.clone(), |project| project.folder.0),
            )),
        })
    };
    let (old, new) = (
        tree(Some(&args.old), old_folder.as_deref())?,
        tree(args.new.as_deref(), new_folder.as_deref())?,
    );
    let cache = Cache::default();
    let compare = |reader: Reader<'_>| {
        let before = reader.read(&*old, &cache).map_err(|failure| failure.within(&args.old))?;
        let after = reader
            .read(&*new, &cache)
            .map_err(|failure| failure.within(args.new.as_deref().unwrap_or("the work tree")))?;
        let mut report = after.since(&before, &*new, None, &[]);
        report.advice = advice::after_diff(&report);
        Ok(report)
    };
    let reports =
        gather(Reader::all(&project, repository.as_ref(), global)?.into_iter().map(compare))?;
    Report::Protocols(reports).print(global, &project)
}
