//! Other crates' macros that declare sent items, rewritten as plain Rust.

use std::sync::Arc;

use super::fragment::visibility;
use crate::corrections::Correction;
use crate::error::Result;
use crate::lower::Case;
use crate::names::{ModId, World};
use crate::request::Request;
use crate::text::{Builder, Kind, Source, Token, trees};
use crate::tree::{join, parent};

/// A macro that stands for its input, so that one `cfg` can cover several items.
pub(super) const IDENTITY: &str = "__netfmt_items";

/// Marks the impl that holds a `bitflags!` type's flags, as constants of its integer type.
pub(crate) const FLAGS_MARK: &str = "__netfmt_flags";

/// Marks a struct that `bitflags!` itself declares.
pub(crate) const FLAGS_TYPE_MARK: &str = "__netfmt_flags_type";

type Expander = fn(&[Token<'_>], &mut Builder) -> Result<()>;

pub(super) fn named(name: &str, request: &Request) -> Option<Expander> {
    Some(match name {
        IDENTITY => |input, out| {
            out.copy(input);
            Ok(())
        },
        "bitflags" => bitflags,
        "cfg_if" => cfg_if,
        "paste" => paste,
        "lazy_static" => lazy_static,
        "thread_local" if request.has(Correction::CodeText) => |input, out| {
            out.copy(input);
            out.write(if input.last().is_some_and(|it| !it.is(";")) { ";" } else { "" });
            Ok(())
        },
        _ => return None,
    })
}

/// The file that `include!("..")` names. One that a build script makes cannot be known.
pub(super) fn include(
    world: &World<'_>,
    module: ModId,
    input: &[Token<'_>],
) -> Result<Option<Arc<Source>>> {
    let Some(Ok(path)) = input.first().map(|path| syn::parse_str::<syn::LitStr>(path.text()))
    else {
        return Ok(None);
    };
    let place = input[0].source.place(input[0].span);
    let file = join(
        parent(place.as_ref().map_or(&*world.module(module).file, |place| &place.file)),
        &path.value(),
    );
    world.trace.open(&file);
    let source = world.read(&file)?.ok_or_else(|| input[0].error(format!("{file} is missing")))?;
    world.expanded_bytes.set(world.expanded_bytes.get() + source.text.len() + super::CALL_COST);
    super::check_size(world.expanded_bytes.get()).map(|()| Some(source))
}

/// Splits the attributes and visibility off the front of `input`.
fn preamble<'t, 'a>(input: &'t [Token<'a>]) -> (&'t [Token<'a>], &'t [Token<'a>]) {
    let mut at = 0;
    while let [hash, open, ..] = &input[at..]
        && hash.is("#")
    {
        at += 1 + open.length;
    }
    input.split_at(at + visibility(&input[at..]))
}

/// The tokens before the first top-level `mark`, and the rest from that mark on.
fn until<'t, 'a>(input: &'t [Token<'a>], mark: &str) -> (&'t [Token<'a>], &'t [Token<'a>]) {
    input.split_at(trees(input).take_while(|tree| !tree[0].is(mark)).map(<[_]>::len).sum())
}

fn bitflags(mut input: &[Token<'_>], out: &mut Builder) -> Result<()> {
    while let Some(first) = input.first() {
        let (front, rest) = preamble(input);
        let (head, rest) = until(rest, "{");
        let ([keyword, name, _, repr @ ..], Some(open)) = (head, rest.first()) else {
            return Err(
                first.error("cannot parse this `bitflags!`: expected `struct Name: Type { .. }`")
            );
        };
        if keyword.is("struct") {
            out.write(&format!("#[{FLAGS_TYPE_MARK}]"));
            out.copy(front);
            out.copy(&[*keyword, *name]);
            out.write("(");
            out.copy(repr);
            out.write(");");
        }
        out.write(&format!("#[{FLAGS_MARK}] impl"));
        out.copy(&[*name, *open]);
        let mut flags = &rest[1..open.length - 1];
        while let Some(first) = flags.first() {
            let (left, rest) = until(flags, "=");
            let (value, [end, rest @ ..]) = until(rest, ";") else {
                return Err(
                    first.error("cannot parse this `bitflags!`: expected `const NAME = VALUE;`")
                );
            };
            out.copy(left);
            out.write(":");
            out.copy(repr);
            out.copy(value);
            out.copy(&[*end]);
            flags = rest;
        }
        out.write("}");
        input = &rest[open.length..];
    }
    Ok(())
}

fn cfg_if(input: &[Token<'_>], out: &mut Builder) -> Result<()> {
    let (mut earlier, mut own) = (Vec::<&[Token<'_>]>::new(), None);
    for tree in trees(input) {
        match tree {
            [open, _, _, cond @ .., _, _] if open.is("[") => own = Some(cond),
            [open, ..] if open.is("{") => {
                out.write("#[cfg(all(");
                for cond in &earlier {
                    out.write("not(");
                    out.copy(cond);
                    out.write("),");
                }
                out.copy(own.unwrap_or_default());
                out.write("))]");
                out.write_for(IDENTITY, open);
                out.write("!");
                out.copy(tree);
                earlier.extend(own.take());
            }
            _ => {}
        }
    }
    Ok(())
}

fn paste(mut input: &[Token<'_>], out: &mut Builder) -> Result<()> {
    while let [first, after @ ..] = input {
        let [_, open, parts @ .., close, _] = &input[..first.length] else {
            out.copy(&[*first]);
            input = after;
            continue;
        };
        if !(first.is("[") && open.is("<") && close.is(">")) {
            out.copy(&[*first]);
            input = after;
            continue;
        }
        let mut words: Vec<String> = Vec::new();
        for (at, part) in parts.iter().enumerate().filter(|(_, part)| part.kind != Kind::Punct) {
            match words.last_mut().filter(|_| parts[at.saturating_sub(1)].is(":")) {
                Some(word) if part.is("snake") => *word = Case::Snake.of_variant(word),
                Some(word) if part.is("camel") => *word = Case::Pascal.of_field(word),
                Some(word) if part.is("upper") => *word = word.to_uppercase(),
                Some(word) => *word = word.to_lowercase(),
                None => words.push(part.name().trim_matches('"').to_owned()),
            }
        }
        out.write_for(&words.concat(), parts.first().unwrap_or(first));
        input = &input[first.length..];
    }
    Ok(())
}

/// `static ref NAME` is a static like any other, as far as hashing code goes.
fn lazy_static(input: &[Token<'_>], out: &mut Builder) -> Result<()> {
    for (at, token) in input.iter().enumerate() {
        if !(token.is("ref") && input[at.saturating_sub(1)].is("static")) {
            out.copy(&[*token]);
        }
    }
    Ok(())
}
