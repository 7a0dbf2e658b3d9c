//! `netfmt decode`.

use std::io::Read;

use netfmt_scan::{Cache, FILE_BYTES, Tree, suggestion};
use netfmt_schema::{Body, Schema, Type};

use crate::args::{Decode, Global};
use crate::failure::{Failure, Result, gather};
use crate::project::Project;
use crate::revisions::{self, Reader};
use crate::terminal;

pub(crate) fn run(global: &Global, args: &Decode) -> Result<bool> {
    let (project, repository) = match &args.at {
        Some(revision) => revisions::open(global, revision)
            .map(|(project, repository)| (project, Some(repository)))?,
        None => (Project::open(global)?, None),
    };
    let at = repository
        .as_ref()
        .zip(args.at.as_ref())
        .map(|(repository, name)| Ok::<_, Failure>(repository.tree(&repository.resolve(name)?)))
        .transpose()?;
    let tree: &dyn Tree = if let Some(tree) = &at { tree } else { &project.folder };
    let readers = Reader::all(&project, repository.as_ref(), global)?;
    let schemas = gather(
        readers.iter().map(|reader| Ok(reader.read(tree, &Cache::default())?.scanned.schema)),
    )?;
    let found: Vec<_> = schemas
        .iter()
        .zip(&readers)
        .filter_map(|(schema, reader)| Some((schema, find(schema, &args.ty)?, reader)))
        .collect();
    let (schema, ty) = match &found[..] {
        [(schema, ty, _)] => (schema, ty),
        [] => {
            let near = suggestion(
                &args.ty,
                schemas.iter().flat_map(|schema| schema.items.keys()).map(|name| &**name),
            );
            return Err(Failure::new(format!("no protocol sends a type `{}`", args.ty))
                .help(near.unwrap_or_else(|| "`netfmt docs` lists the types".into())));
        }
        several => {
            let names: Vec<&str> =
                several.iter().map(|(.., reader)| &*reader.protocol.name).collect();
            return Err(Failure::new(format!("several protocols send `{}`", args.ty))
                .help(format!("pass `--protocol` with one of: {}", names.join(", "))));
        }
    };
    let decode = |bytes: &[u8]| {
        netfmt_value::decode(schema, ty, bytes)
            .map_err(|error| Failure::new(format!("cannot decode `{}`: {error}", args.ty)))
    };
    let value = match args.hex.as_deref().filter(|hex| *hex != "-") {
        Some(hex) => decode(&from_hex(hex)?)?,
        None => {
            let bytes = standard_input()?;
            // A pipe may hold the bytes, or their hex as text.
            let as_hex = str::from_utf8(&bytes)
                .ok()
                .and_then(|text| from_hex(text).ok())
                .filter(|it| !it.is_empty());
            decode(&bytes).or_else(|failure| as_hex.map_or(Err(failure), |bytes| decode(&bytes)))?
        }
    };
    terminal::print_plain(&format!("{value:#}\n")).map(|()| true)
}

/// The type that the user means, by its name in the record or by a path that ends in that.
fn find(schema: &Schema, name: &str) -> Option<Type> {
    let root = schema
        .roots
        .iter()
        .find(|root| root.selector == name || root.name == name)
        .map(|root| root.ty.clone());
    let mut endings = std::iter::successors(Some(name), |name| Some(name.split_once("::")?.1));
    let is_data = |body: &Body| !matches!(body, Body::Code(_) | Body::Const(_));
    let item = endings
        .find_map(|name| schema.items.get_key_value(name).filter(|(_, item)| is_data(&item.body)));
    item.map(|(name, _)| Type::Named(name.clone())).or(root)
}

fn from_hex(text: &str) -> Result<Vec<u8>> {
    let groups = text.split(|c: char| c.is_whitespace() || matches!(c, ':' | ',' | '_'));
    let digit = |c: char| {
        c.to_digit(16)
            .map(|digit| digit as u8)
            .ok_or_else(|| Failure::new(format!("{c:?} is not a hex digit")))
    };
    let digits = groups
        .flat_map(|group| group.trim_start_matches("0x").chars())
        .map(digit)
        .collect::<Result<Vec<u8>>>()?;
    match digits.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|[high, low]| high << 4 | low).collect()),
        _ => Err(Failure::new(format!(
            "the hex has {} digits, and each byte takes two",
            digits.len()
        ))),
    }
}

fn standard_input() -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = std::io::stdin().take(FILE_BYTES + 1).read_to_end(&mut bytes);
    let read = read.and_then(|count| {
        if count as u64 > FILE_BYTES { Err(netfmt_scan::too_large()) } else { Ok(()) }
    });
    read.map(|()| bytes)
        .map_err(|cause| Failure::new(format!("cannot read standard input: {cause}")))
}
