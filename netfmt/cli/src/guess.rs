//! Picks a project's codec, roots and version from what a survey found, or lists the candidates.

use std::collections::BTreeSet;

use netfmt_scan::{CodecUse, SendableType, Survey, VersionConstant};
use netfmt_schema::Codec;

use crate::args::Init;
use crate::failure::{Failure, Result, gather};
use crate::terminal::shell_word;

/// Words of a type's name that suggest it is sent.
const MESSAGE_WORDS: &str = "message messages msg packet request response reply frame pdu rpc envelope command cmd event hello handshake";

/// Words of a package's or module's name that suggest its types are sent.
const PROTOCOL_WORDS: &str =
    "protocol proto wire net network netcode codec packet packets message messages msg ipc rpc";

/// Words of a type's name that suggest it is stored instead.
const STORED_WORDS: &str = "config configuration settings options args save manifest";

/// With more likely roots than this in one module, the module is the root.
const MAX_LISTED: usize = 8;

const MAX_CANDIDATES: usize = 12;

pub(crate) struct Choice<T> {
    pub(crate) value: T,
    pub(crate) why: String,
}

fn given<T>(value: T, flag: &str) -> Result<Choice<T>> {
    Ok(Choice { value, why: format!("as {flag} says") })
}

/// The words of a name or path, in lower case.
fn words(name: &str) -> Vec<String> {
    let chars: Vec<char> = name.chars().collect();
    let starts_word =
        |at: usize| at > 0 && chars[at].is_uppercase() && chars[at - 1].is_lowercase();
    let spaced: String = (0..chars.len())
        .flat_map(|at| [starts_word(at).then_some(' '), Some(chars[at])])
        .flatten()
        .collect();
    spaced.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase).collect()
}

fn has_word(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| list.split(' ').any(|known| known == word))
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once("::").unwrap_or(("", path))
}

fn undecided(
    what: &str,
    flag: &str,
    candidates: Vec<(String, String)>,
    otherwise: &str,
) -> Failure {
    let lines = candidates
        .iter()
        .take(MAX_CANDIDATES)
        .map(|(value, note)| format!("\n  {flag} {}    ({note})", shell_word(value)));
    let more = (candidates.len() > MAX_CANDIDATES)
        .then(|| format!("\n  and {} more", candidates.len() - MAX_CANDIDATES));
    let help = if candidates.is_empty() {
        otherwise.to_owned()
    } else {
        format!(
            "run `netfmt init` again with what is right:{}",
            lines.chain(more).collect::<String>()
        )
    };
    Failure::new(format!("cannot tell {what}")).help(help)
}

type Protocol = (Choice<Codec>, Choice<Vec<String>>, Choice<String>);

pub(crate) fn protocol(survey: &Survey, args: &Init) -> Result<Protocol> {
    let is_wire = args.codec.map_or_else(
        || survey.types.iter().any(|it| it.codecs.contains(&Codec::Wire)),
        |codec| codec == Codec::Wire,
    );
    let roots = match &args.roots[..] {
        [] if is_wire => Ok(Choice {
            value: Vec::new(),
            why: "under `wire` the annotations say what is sent".into(),
        }),
        [] => roots(survey, args.codec),
        roots => given(roots.to_vec(), "--root"),
    };
    let is_root = |ty: &&SendableType| match &roots {
        Ok(roots) if !roots.value.is_empty() => roots.value.iter().any(|root| {
            ty.path.split("::").next() == root.split("::").next()
                && [split(&ty.path).1, "*"].contains(&split(root).1)
        }),
        _ => is_wire && ty.codecs.contains(&Codec::Wire),
    };
    let root_types: Vec<&SendableType> = survey.types.iter().filter(is_root).collect();
    let codec = match args.codec {
        Some(codec) => given(codec, "--codec"),
        None if is_wire => {
            Ok(Choice { value: Codec::Wire, why: "the project derives `netfmt::Wire`".into() })
        }
        None => codec(survey, &root_types),
    };
    let version = args
        .version
        .clone()
        .map_or_else(|| version(survey, &root_types), |path| given(path, "--version"));
    gather(
        [codec.as_ref().err(), roots.as_ref().err(), version.as_ref().err()]
            .map(|failure| failure.cloned().map_or(Ok(()), Err)),
    )?;
    Ok((codec?, roots?, version?))
}

fn roots(survey: &Survey, codec: Option<Codec>) -> Result<Choice<Vec<String>>> {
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
    outermost
        .sort_by_cached_key(|at| std::cmp::Reverse((score(&types[*at]), reach(types, &[*at]))));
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
        .filter_map(|module| module.split("::").next())
        .filter(|name| has_word(name, PROTOCOL_WORDS))
        .collect();
    let is_likely = |at: &usize| {
        let path = &types[*at].path;
        (modules.contains(split(path).0)
            || path.split("::").next().is_some_and(|name| crates.contains(name)))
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
    ranked.sort_by_key(|(reach, _)| std::cmp::Reverse(*reach));
    let chosen = match &ranked[..] {
        [(_, only)] => only,
        [(most, first), (next, _), ..] if *most >= 2 * next => first,
        _ => {
            let candidates = outermost.iter().map(|at| {
                (
                    types[*at].path.clone(),
                    format!("reaches {}", crate::terminal::counted(reach(types, &[*at]), "type")),
                )
            });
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

fn codec(survey: &Survey, roots: &[&SendableType]) -> Result<Choice<Codec>> {
    let possible: Vec<&CodecUse> = survey
        .codecs
        .iter()
        .filter(|it| roots.iter().all(|root| root.codecs.contains(&it.codec)))
        .collect();
    let in_root_file = |it: &CodecUse| {
        it.calls.iter().any(|call| roots.iter().any(|root| *root.file == *call.file))
    };
    let in_root_package = |it: &CodecUse| roots.iter().any(|root| root.package == it.package);
    let in_protocol_file =
        |it: &CodecUse| it.calls.iter().any(|call| has_word(&call.file, PROTOCOL_WORDS));
    // Most projects also read some JSON, so it is the codec only where nothing else is as near.
    let rank = |it: &CodecUse| {
        (
            in_root_file(it),
            in_root_package(it) && !it.calls.is_empty() && it.codec != Codec::Json,
            it.codec != Codec::Json && !it.calls.is_empty(),
            in_root_package(it),
            in_protocol_file(it),
            !it.calls.is_empty(),
            it.codec != Codec::Json,
        )
    };
    let best = possible.iter().map(|it| rank(it)).max();
    let leaders: Vec<&&CodecUse> = possible.iter().filter(|it| Some(rank(it)) == best).collect();
    let evidence = |it: &CodecUse| {
        let call = it.calls.iter().max_by_key(|call| {
            (
                roots.iter().any(|root| *root.file == *call.file),
                has_word(&call.file, PROTOCOL_WORDS),
            )
        });
        call.map_or_else(
            || format!("{} depends on its crate", it.package),
            |call| format!("{call} uses it"),
        )
    };
    let is_clear = |first: &CodecUse| {
        leaders.iter().all(|it| it.codec == first.codec)
            && !(first.codec == Codec::Msgpack && first.calls.is_empty())
    };
    if let Some(first) = leaders.first().filter(|first| is_clear(first)) {
        let others: BTreeSet<&str> = possible
            .iter()
            .map(|it| it.codec.name())
            .filter(|name| *name != first.codec.name())
            .collect();
        let others = if others.is_empty() {
            String::new()
        } else {
            format!("; pass --codec if it is {}", Vec::from_iter(others).join(" or "))
        };
        return Ok(Choice { value: first.codec, why: format!("{}{others}", evidence(first)) });
    }
    let mut candidates: Vec<(String, String)> =
        possible.iter().map(|it| (it.codec.name().to_owned(), evidence(it))).collect();
    let unwritten = possible.iter().find(|it| it.codec == Codec::Msgpack && it.calls.is_empty());
    candidates.extend(unwritten.map(|it| (Codec::MsgpackNamed.name().to_owned(), evidence(it))));
    candidates.sort();
    candidates.dedup_by(|a, b| a.0 == b.0);
    Err(undecided(
        "which codec is used",
        "--codec",
        candidates,
        &format!("pass `--codec` with one of: {}", Codec::ALL.map(Codec::name).join(", ")),
    ))
}

fn version(survey: &Survey, roots: &[&SendableType]) -> Result<Choice<String>> {
    let rank = |it: &VersionConstant| {
        let (module, name) = split(&it.path);
        let is_bound =
            has_word(name, "min minimum max maximum oldest legacy old first minor patch");
        let is_near = roots.iter().any(|root| root.package == it.package);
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
    let mut constants: Vec<&VersionConstant> = survey.versions.iter().collect();
    constants.sort_by_key(|it| std::cmp::Reverse(rank(it)));
    let package = roots
        .first()
        .map(|root| (format!("cargo:{}", root.package), "the package's own version".to_owned()));
    let candidates = constants
        .iter()
        .take(MAX_CANDIDATES - 1)
        .map(|it| (it.path.clone(), format!("now {}", it.value)))
        .chain(package);
    Err(undecided(
        "which constant is the protocol's version",
        "--version",
        candidates.collect(),
        "pass `--version my_crate::PROTOCOL_VERSION`, or `--version cargo:PACKAGE`",
    ))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn survey(source: &str) -> Survey {
        let source = source.replace('@', "#[derive(serde::Serialize)]");
        let files = [("Cargo.toml", "package.name = 'app-net'"), ("src/lib.rs", &source)];
        let tree = BTreeMap::from(files.map(|(path, text)| (path.to_owned(), text.to_owned())));
        netfmt_scan::survey(&tree).unwrap()
    }

    #[test]
    fn a_protocol_crate_is_taken_whole() {
        let survey = survey("@ enum Update {} @ struct Config; mod auth { @ struct Response; }");
        let roots = roots(&survey, None).ok().unwrap().value;
        assert_eq!(roots, ["app_net::Update", "app_net::auth::Response"]);
    }

    #[test]
    fn the_current_value_of_a_version_type_is_the_version() {
        let survey = survey(
            "struct Version(u16); impl Version { const ZERO: Self = Self(0); const CURRENT: Self = Self(5); }",
        );
        assert_eq!(version(&survey, &[]).ok().unwrap().value, "app_net::Version::CURRENT");
    }
}
