//! Picks a project's codec, roots and version from what a survey found, or lists the candidates.

mod codec;
mod roots;
mod version;
mod words;

use netfmt_scan::{SendableType, Survey};
use netfmt_schema::Codec;
pub(crate) use words::crate_of;
use words::split;

use crate::args::Init;
use crate::failure::{Failure, Result, gather};
use crate::terminal::shell_word;

const MAX_CANDIDATES: usize = 12;

pub(crate) struct Choice<T> {
    pub(crate) value: T,
    pub(crate) why: String,
}

fn given<T>(value: T, flag: &str) -> Result<Choice<T>> {
    Ok(Choice { value, why: format!("as {flag} says") })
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
        [] => roots::choose(survey, args.codec),
        paths => gather(paths.iter().map(|path| roots::complete(survey, path)))
            .and_then(|paths| given(paths, "--root")),
    };
    let is_root = |ty: &&SendableType| match &roots {
        Ok(roots) if !roots.value.is_empty() => roots.value.iter().any(|root| {
            let root = root.split('<').next().unwrap_or(root);
            crate_of(&ty.path) == crate_of(root)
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
        None => codec::choose(survey, &root_types),
    };
    // A root that is no derived type, or is misspelt, still names its crate.
    let is_beside_root = |ty: &&SendableType| {
        roots.iter().flat_map(|it| &it.value).any(|root| crate_of(root) == crate_of(&ty.path))
    };
    let near = survey.types.iter().filter(is_beside_root).chain(root_types.iter().copied());
    let packages = near.map(|ty| &*ty.package).collect();
    let version = args
        .version
        .clone()
        .map_or_else(|| version::choose(survey, &packages), |path| given(path, "--version"));
    // With no constant to choose from, the version follows from the roots.
    let no_version =
        version.as_ref().err().filter(|_| roots.is_ok() || !survey.versions.is_empty());
    gather(
        [codec.as_ref().err(), roots.as_ref().err(), no_version]
            .map(|failure| failure.cloned().map_or(Ok(()), Err)),
    )?;
    Ok((codec?, roots?, version?))
}
