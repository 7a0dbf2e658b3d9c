//! Which constant, or which package's version, is the protocol's.

use std::collections::BTreeSet;

use netfmt_scan::{Survey, VersionConstant};

use super::words::{PROTOCOL_WORDS, STORED_WORDS, has_word, split, words};
use super::{Choice, MAX_CANDIDATES, undecided};
use crate::failure::Result;

/// `packages` are those that the roots are in.
pub(super) fn choose(survey: &Survey, packages: &BTreeSet<&str>) -> Result<Choice<String>> {
    let rank = |it: &VersionConstant| {
        let (module, name) = split(&it.path);
        let is_bound =
            has_word(name, "min minimum max maximum oldest legacy old first minor patch");
        let is_near = packages.contains(&*it.package);
        let is_plain = words(name).iter().all(|word| ["version", "current"].contains(&&**word));
        let is_named = has_word(name, PROTOCOL_WORDS);
        (
            !is_bound && (is_named || (is_plain && (is_near || has_word(module, PROTOCOL_WORDS)))),
            is_near,
            is_named,
        )
    };
    let best = survey
        .versions
        .iter()
        .map(rank)
        .max()
        .filter(|(is_likely, ..)| *is_likely || survey.versions.len() == 1);
    if let [only] =
        survey.versions.iter().filter(|it| Some(rank(it)) == best).collect::<Vec<_>>()[..]
        && !has_word(split(&only.path).1, STORED_WORDS)
    {
        return Ok(Choice {
            value: only.path.clone(),
            why: format!("it is the constant whose name fits best, and is now {}", only.value),
        });
    }

    if let (true, [package]) = (survey.versions.is_empty(), &Vec::from_iter(packages)[..]) {
        let why = "no integer constant is named like a version, so a break will ask for a new series of this package";
        return Ok(Choice { value: format!("cargo:{package}"), why: why.into() });
    }
    let mut constants: Vec<&VersionConstant> = survey.versions.iter().collect();
    constants.sort_by_key(|it| std::cmp::Reverse(rank(it)));
    let own = |package| (format!("cargo:{package}"), "the package's own version".to_owned());
    let candidates = constants
        .iter()
        .take(MAX_CANDIDATES.saturating_sub(packages.len()))
        .map(|it| (it.path.clone(), format!("now {}", it.value)))
        .chain(packages.iter().map(own));
    Err(undecided(
        "which constant is the protocol's version",
        "--version",
        candidates.collect(),
        "pass `--version my_crate::PROTOCOL_VERSION`, or `--version cargo:PACKAGE`",
    ))
}
