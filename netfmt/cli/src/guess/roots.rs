//! Which types are sent.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use netfmt_scan::{SendableType, Survey, suggestion};
use netfmt_schema::Codec;

use super::words::{MESSAGE_WORDS, PROTOCOL_WORDS, STORED_WORDS, crate_of, has_word, split};
use super::{Choice, undecided};
use crate::failure::{Failure, Result};
use crate::terminal::counted;

/// With more likely roots than this in one module, the module is the root.
const MAX_LISTED: usize = 8;

/// The path for what the user gave, which may be a type's name alone or the end of its path.
pub(super) fn complete(survey: &Survey, given: &str) -> Result<String> {
    let (path, arguments) = given.split_at(given.find('<').unwrap_or(given.len()));
    let starts_at_crate =
        |ty: &SendableType| path.contains("::") && crate_of(&ty.path) == crate_of(path);
    let ending = format!("::{path}");
    let matches = survey.types.iter().enumerate().filter(|(_, ty)| ty.path.ends_with(&ending));
    match Vec::from_iter(matches)[..] {
        _ if survey.types.iter().any(starts_at_crate) => Ok(given.to_owned()),
        [] if given.chars().all(|c| c.is_alphanumeric() || c == '_') => {
            let near = suggestion(given, survey.types.iter().map(|ty| split(&ty.path).1));
            Err(Failure::new(format!("no type called `{given}` derives a codec's traits"))
                .help(near.unwrap_or_else(|| "give its path, from the crate's name on".into())))
        }
        [] => Ok(given.to_owned()),
        [(_, only)] => Ok(format!("{}{arguments}", only.path)),
        ref several => {
            let candidates = several.iter().map(|(at, _)| candidate(&survey.types, *at));
            Err(undecided(&format!("which `{path}` is meant"), "--root", candidates.collect(), ""))
        }
    }
}

fn candidate(types: &[SendableType], at: usize) -> (String, String) {
    (types[at].path.clone(), format!("reaches {}", counted(reach(types, &[at]), "type")))
}

pub(super) fn choose(survey: &Survey, codec: Option<Codec>) -> Result<Choice<Vec<String>>> {
    let types = &survey.types;
    let fits = |ty: &SendableType| codec.is_none_or(|codec| ty.codecs.contains(&codec));
    let score = |ty: &SendableType| {
        let (module, name) = split(&ty.path);
        let place = i32::from(has_word(module, PROTOCOL_WORDS)) * 2;
        place + i32::from(has_word(name, MESSAGE_WORDS)) * 2
            - i32::from(has_word(name, STORED_WORDS)) * 3
    };
    let held: BTreeSet<usize> = types
        .iter()
        .filter(|it| fits(it) && score(it) >= 0)
        .flat_map(|it| it.holds.iter().copied())
        .collect();
    let mut outermost: Vec<usize> =
        (0..types.len()).filter(|at| fits(&types[*at]) && !held.contains(at)).collect();
    let order = |at: &usize| Reverse((score(&types[*at]), reach(types, &[*at])));
    outermost.sort_by_cached_key(order);
    let best = outermost.first().map_or(0, |at| score(&types[*at]));

    // The modules with the best names are the protocol's, and all that is outermost in them is sent.
    let modules: BTreeSet<&str> = outermost
        .iter()
        .filter(|at| score(&types[**at]) == best)
        .map(|at| split(&types[*at].path).0)
        .collect();
    // A crate that is itself named for a protocol is taken whole.
    let crates: BTreeSet<&str> = modules
        .iter()
        .map(|module| crate_of(module))
        .filter(|name| has_word(name, PROTOCOL_WORDS))
        .collect();
    let is_likely = |at: &usize| {
        let path = &types[*at].path;
        (modules.contains(split(path).0) || crates.contains(crate_of(path)))
            && (score(&types[*at]) > 0 || outermost.len() == 1)
    };
    let likely: Vec<usize> = outermost.iter().copied().filter(is_likely).collect();
    let packages: BTreeSet<&str> = likely.iter().map(|at| &*types[*at].package).collect();
    let in_package = |package: &str| {
        likely.iter().copied().filter(|at| types[*at].package == package).collect::<Vec<_>>()
    };
    let mut ranked: Vec<(usize, Vec<usize>)> = packages
        .iter()
        .map(|package| (reach(types, &in_package(package)), in_package(package)))
        .collect();
    ranked.sort_by_key(|(reach, _)| Reverse(*reach));
    let chosen = match &ranked[..] {
        [(_, only)] => only,
        [(most, first), (next, _), ..] if *most >= 2 * next => first,
        _ => {
            // What is really sent is often held by a type that only passes between threads.
            let inner = held.iter().filter(|at| best > 0 && score(&types[**at]) >= best);
            let mut all = Vec::from_iter(outermost.iter().chain(inner).copied());
            all.retain(|at| fits(&types[*at]));
            all.sort_by_cached_key(order);
            let candidates = all.iter().map(|at| candidate(types, *at));
            return Err(undecided(
                "which types are sent",
                "--root",
                candidates.collect(),
                "no type derives a codec's traits; name what is sent with `--root my_crate::Message`",
            ));
        }
    };
    let root = |at: &usize| {
        let module = split(&types[*at].path).0;
        let neighbours =
            chosen.iter().filter(|other| split(&types[**other].path).0 == module).count();
        if neighbours > MAX_LISTED { format!("{module}::*") } else { types[*at].path.clone() }
    };
    let value = Vec::from_iter(chosen.iter().map(root).collect::<BTreeSet<_>>());
    let passed_over: Vec<&str> = outermost
        .iter()
        .filter(|at| !chosen.contains(at) && score(&types[**at]) > 0)
        .take(4)
        .map(|at| &*types[*at].path)
        .collect();
    let others = if passed_over.is_empty() {
        String::new()
    } else {
        format!("; pass --root for others, such as {}", passed_over.join(", "))
    };
    let reason = if best > 0 {
        "no other sendable type holds these, and their names or modules speak of a protocol"
    } else {
        "it is the one sendable type that no other holds"
    };
    Ok(Choice { value, why: format!("{reason}{others}") })
}

/// How many types `roots` lead to, themselves included.
fn reach(types: &[SendableType], roots: &[usize]) -> usize {
    let (mut seen, mut waiting) = (BTreeSet::new(), roots.to_vec());
    while let Some(at) = waiting.pop() {
        waiting.extend(seen.insert(at).then(|| &types[at].holds).into_iter().flatten());
    }
    seen.len()
}
