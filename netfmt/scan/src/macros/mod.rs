//! Expands the project's `macro_rules!` and a few well-known macros, from tokens to text.

mod built_in;
mod fragment;
mod matcher;
mod pattern;
mod transcribe;

use std::sync::Arc;

pub(crate) use built_in::{FLAGS_MARK, FLAGS_TYPE_MARK};
pub(crate) use fragment::visibility;
use pattern::Rule;

use crate::error::{Error, Result};
use crate::limits::{DEPTH, EXPANSION_BYTES};
use crate::names::{Decl, ModId, Res, World};
use crate::text::{Builder, Source, Span, tokens, tokens_with_docs};

/// What a macro call in item position comes to, or `None` if the macro is another crate's.
pub(crate) fn expand_item(world: &World<'_>, call: &Decl) -> Result<Option<Arc<Source>>> {
    if world.calls_behind(call).count() >= DEPTH {
        return Err(Error::new(format!(
            "`{}!` expands deeper than the limit of {DEPTH}",
            call.name()
        )));
    }
    let input = (&call.source, call.entry.body.unwrap_or_default());
    let output = expand(world, call.module, &call.macro_path(), input, Some(call))?;
    // A file that includes itself twice would double its calls at each level.
    let file_of = |source: &Source| match source.is_expansion() {
        true => None,
        false => source.place(source.whole()).map(|place| place.file),
    };
    let mut enclosing = std::iter::once(call).chain(world.calls_behind(call));
    if let Some(file) = output.as_deref().and_then(file_of)
        && enclosing.any(|call| file_of(&call.source).as_ref() == Some(&file))
    {
        return Err(Error::new("`include!` names a file that it is inside").at(call.place()));
    }
    Ok(output)
}

/// What the macro at `path` makes of `input`, or `None` if the macro is another crate's.
pub(crate) fn expand(
    world: &World<'_>,
    module: ModId,
    path: &[&str],
    (source, input): (&Arc<Source>, Span),
    call: Option<&Decl>,
) -> Result<Option<Arc<Source>>> {
    let mut name = path.last().copied().unwrap_or_default();
    let found =
        if name == built_in::IDENTITY { None } else { world.resolve_macro(module, path, call)? };
    let mut out = Builder::default();
    match &found {
        Some(Res::Decl(rules)) => match &world.macro_twins(world.decl(*rules))[..] {
            twins @ [_, _, ..] if call.is_some() => {
                for twin in twins {
                    out.write(&format!("#[cfg({})] {}! {{", twin.exists, built_in::IDENTITY));
                    apply(world, twin, (source, input), &mut out)?;
                    out.write("}");
                }
            }
            _ => apply(world, world.decl(*rules), (source, input), &mut out)?,
        },
        _ => {
            if let Some(Res::Foreign(foreign)) = &found {
                name = foreign.name();
            }
            if name == "include" {
                return built_in::include(world, module, &tokens(source, input)?);
            }
            let Some(expander) = built_in::named(name, world.request) else { return Ok(None) };
            expander(&tokens(source, input)?, &mut out)?;
        }
    }
    world.expanded_bytes.set(world.expanded_bytes.get() + out.len() + CALL_COST);
    check_size(world.expanded_bytes.get())?;
    Ok(Some(out.finish()))
}

/// What a call counts for beside its output, so that endless calls that make little also stop.
const CALL_COST: usize = 256;

fn check_size(bytes: usize) -> Result<()> {
    match bytes > EXPANSION_BYTES {
        true => Err(Error::new(format!(
            "macros expand to more than the limit of {} MiB",
            EXPANSION_BYTES >> 20
        ))),
        false => Ok(()),
    }
}

fn apply(
    world: &World<'_>,
    rules: &Decl,
    (source, input): (&Arc<Source>, Span),
    out: &mut Builder,
) -> Result<()> {
    check_size(world.expanded_bytes.get())?;
    let definition = tokens(&rules.source, rules.entry.body.unwrap_or_default())?;
    let input = tokens_with_docs(source, input)?;
    for rule in Rule::parse_all(&definition)? {
        if let Some(captures) = matcher::matches(&rule.pattern, &input)? {
            let krate = World::crate_token(world.crate_of(rules.module));
            return transcribe::write(&rule.output, &captures, &krate, out);
        }
    }
    Err(Error::new(format!("no rule of `{}!` matches this call", rules.name())))
}
