//! The files that code takes in with `include!`, `include_bytes!` and `include_str!`.

use netfmt_schema::Digest;

use crate::error::Result;
use crate::names::{ModId, World};
use crate::text::{Kind, Token};
use crate::tree::{join, parent};

/// The hash of the file that `call` includes, if it is such a call and the project has the file.
/// With it, how many tokens the call has.
pub(super) fn digest(
    world: &World<'_>,
    module: ModId,
    call: &[Token<'_>],
) -> Result<Option<(Digest, usize)>> {
    let prefix = if matches!(call, [krate, colons, ..] if colons.is("::") && matches!(krate.text(), "std" | "core"))
    {
        2
    } else {
        0
    };
    let [name, bang, open, rest @ ..] = &call[prefix..] else { return Ok(None) };
    let is_call = matches!(name.text(), "include" | "include_bytes" | "include_str")
        && bang.is("!")
        && open.kind == Kind::Open;
    let Some(path) = is_call.then(|| path_in(world, module, &rest[..open.length - 2])).flatten()
    else {
        return Ok(None);
    };
    let bytes = world.read_data(&path).map_err(|error| error.at(name.source.place(name.span)))?;
    // Git may check a text out with either line ending.
    let digest = bytes.map(|bytes| match std::str::from_utf8(&bytes) {
        Ok(text) => Digest::of(&text.replace("\r\n", "\n")),
        Err(_) => Digest::of(&bytes.escape_ascii().to_string()),
    });
    Ok(digest.map(|it| (it, prefix + 2 + open.length)))
}

/// A literal, or a `concat!` of literals that may start at `CARGO_MANIFEST_DIR`.
fn path_in(world: &World<'_>, module: ModId, input: &[Token<'_>]) -> Option<String> {
    let literals = input.iter().filter(|it| it.kind == Kind::Literal);
    let texts = literals.map(|it| Some(syn::parse_str::<syn::LitStr>(it.text()).ok()?.value()));
    let texts: Vec<String> = texts.collect::<Option<_>>()?;
    match (&texts[..], input.iter().any(|it| it.is("env"))) {
        ([first, rest @ ..], true) if first == "CARGO_MANIFEST_DIR" => {
            Some(join(&world.package_of(module)?.folder, rest.concat().trim_start_matches('/')))
        }
        ([_, ..], false) => {
            let place = input[0].source.place(input[0].span)?;
            Some(join(parent(&place.file), &texts.concat()))
        }
        _ => None,
    }
}
