//! Why a command could not do its job.

use annotate_snippets::Level;
use netfmt_scan::{Error, Tree};
use netfmt_schema::Place;

use crate::args::{Format, Global};
use crate::git::Repository;
use crate::project;
use crate::report::{Excerpts, diagnostic, github};

pub(crate) type Result<T> = std::result::Result<T, Failure>;

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) errors: Vec<Error>,
    excerpts: Excerpts,
}

impl Failure {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Error::new(message).into()
    }

    pub(crate) fn help(mut self, help: impl Into<Option<String>>) -> Self {
        let last = self.errors.pop().map(|error| error.help(help));
        self.errors.extend(last);
        self
    }

    pub(crate) fn at(mut self, place: impl Into<Option<Place>>) -> Self {
        let last = self.errors.pop().map(|error| error.at(place));
        self.errors.extend(last);
        self
    }

    /// Says which revision or folder the errors are in.
    pub(crate) fn within(mut self, name: &str) -> Self {
        self.errors
            .iter_mut()
            .for_each(|error| error.message = format!("in {name}: {}", error.message));
        self
    }

    /// Adds the lines of `tree` that the errors point at.
    pub(crate) fn quoting(mut self, tree: &dyn Tree) -> Self {
        self.excerpts.add(tree, self.errors.iter().filter_map(|error| error.place.as_ref()));
        self
    }

    /// The first error on one line, with its place.
    pub(crate) fn reason(&self) -> String {
        let first = self.errors.first();
        let place = first.and_then(|error| error.place.as_ref()).map(|place| format!(" ({place})"));
        format!("{}{}", first.map_or("", |error| &error.message), place.unwrap_or_default())
    }

    pub(crate) fn render(&self, global: &Global) -> String {
        let prefix = (global.format == Format::Github).then(|| {
            project::folder(global).map(|it| Repository::prefix_of(&it)).unwrap_or_default()
        });
        let each = |error: &Error| {
            let notes = Vec::from_iter(error.help.iter().map(|help| format!("help: {help}")));
            let annotation = prefix.as_ref().map(|prefix| {
                github::command("error", "netfmt", &error.message, error.place.as_ref(), prefix)
            });
            diagnostic(
                Level::ERROR,
                None,
                &error.message,
                (error.place.as_ref(), "", &self.excerpts),
                &notes,
            ) + &annotation.unwrap_or_default()
        };
        self.errors.iter().map(each).collect::<Vec<_>>().join("\n")
    }
}

impl From<Vec<Error>> for Failure {
    fn from(errors: Vec<Error>) -> Self {
        Self { errors, excerpts: Excerpts::default() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        vec![error].into()
    }
}

/// Every value, or every failure: one run reports all that is wrong.
pub(crate) fn gather<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let (mut values, mut all) = (Vec::new(), Failure::from(Vec::new()));
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(failure) => {
                let fresh: Vec<Error> = failure
                    .errors
                    .into_iter()
                    .filter(|error| !all.errors.contains(error))
                    .collect();
                all.errors.extend(fresh);
                all.excerpts.merge(failure.excerpts);
            }
        }
    }
    if all.errors.is_empty() { Ok(values) } else { Err(all) }
}
