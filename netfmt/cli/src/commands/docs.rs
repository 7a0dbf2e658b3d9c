//! `netfmt docs`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use netfmt_scan::{Scanned, Tree};
use netfmt_schema::{
    Body, Enum, FlagStyle, Flags, Item, Keys, Name, Payload, Place, Schema, Tagging, Type,
};
use netfmt_value::{Size, size_bounds, variant_size_bounds};

use crate::args::Global;
use crate::failure::{Result, gather};
use crate::project::Project;
use crate::report::markdown::{code, plain, sentence};
use crate::terminal::{self, counted};

pub(crate) fn run(global: &Global) -> Result<bool> {
    let project = Project::open(global)?;
    let comments = Comments { tree: &project.folder, files: RefCell::default() };
    let pages = project
        .config
        .chosen(global.protocol.as_deref())?
        .into_iter()
        .map(|it| Ok(page(&it.name, &project.scan(it)?, &comments)));
    terminal::print_plain(&gather(pages)?.join("\n")).map(|()| true)
}

/// Finds doc comments. A format holds none, so they are read from the lines above a place.
struct Comments<'t> {
    tree: &'t dyn Tree,
    files: RefCell<HashMap<Arc<str>, Vec<String>>>,
}

impl Comments<'_> {
    /// The comment on what is at `place`, unless that shares its line with its `holder`.
    fn at(&self, place: Option<&Place>, holder: Option<&Place>) -> String {
        let Some(place) = place.filter(|it| {
            holder.is_none_or(|holder| (&holder.file, holder.line) != (&it.file, it.line))
        }) else {
            return String::new();
        };
        let mut files = self.files.borrow_mut();
        let lines = files.entry(place.file.clone()).or_insert_with(|| {
            let bytes = self.tree.read(&place.file).ok().flatten().unwrap_or_default();
            String::from_utf8_lossy(&bytes)
                .trim_start_matches('\u{feff}')
                .lines()
                .map(|line| line.trim().to_owned())
                .collect()
        });
        let (mut found, mut open_brackets) = (Vec::new(), 0);
        for line in lines.iter().take(place.line as usize - 1).rev() {
            match line.strip_prefix("///") {
                Some(text) => found.push(text.trim()),
                None if line.starts_with("//") => {}
                // An attribute may take several lines.
                None if line.ends_with(']') || open_brackets > 0 => {
                    open_brackets += line.matches(']').count().cast_signed()
                        - line.matches('[').count().cast_signed();
                    if open_brackets <= 0 && !line.starts_with('#') {
                        break;
                    }
                }
                None => break,
            }
        }
        found.reverse();
        // A link to an item has nowhere to lead here.
        sentence(
            found.join(" ").replace("[`crate::", "`").replace("[`", "`").replace("`]", "`").trim(),
        )
    }
}

fn size(Size { least, greatest }: Size) -> String {
    let bytes = |count: u64| counted(usize::try_from(count).unwrap_or(usize::MAX), "byte");
    match greatest {
        Some(greatest) if greatest == least => bytes(least),
        Some(greatest) => format!("{least} to {}", bytes(greatest)),
        None => format!("{} or more", bytes(least)),
    }
}

/// Code inside a table, where a bar would end the cell.
fn cell(text: &str) -> String {
    code(text).replace('|', "\\|")
}

/// A type as the record writes it, without the quotes that only a parser needs.
fn type_cell(ty: &Type) -> String {
    cell(&ty.to_string().replace('"', ""))
}

fn table(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: String = rows.into_iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    if rows.is_empty() {
        rows
    } else {
        format!("| {} |\n|{}\n{rows}\n", heading.join(" | "), " --- |".repeat(heading.len()))
    }
}

fn page(name: &str, Scanned { schema, version }: &Scanned, comments: &Comments<'_>) -> String {
    let version = version
        .as_ref()
        .map(|found| format!("Version {}, sent", found.value))
        .unwrap_or_else(|| "Sent".into());
    let mut text = format!(
        "# The {} protocol\n\n{version} in {}.\n\n",
        plain(name),
        code(schema.codec.name())
    );
    let nested = schema.nested();
    let is_message =
        |name: &Name| !nested.contains(name) && schema.roots.iter().any(|it| it.name == **name);
    let is_data = |item: &Item| !matches!(item.body, Body::Const(_) | Body::Code(_));
    for (title, is_nested) in [("Messages", false), ("Types", true)] {
        let items = schema
            .items
            .iter()
            .filter(|(name, item)| is_data(item) && is_message(name) != is_nested);
        let sections: String =
            items.map(|(name, item)| section(schema, name, item, comments)).collect();
        text.extend((!sections.is_empty()).then(|| format!("## {title}\n\n{sections}")));
    }
    // What these use in turn is left out: it is the code's own business, and can run to hundreds.
    let roots = schema.roots.iter().filter_map(|root| schema.items.get_key_value(&*root.name));
    let others = roots.filter(|(_, item)| !is_data(item)).map(|(name, item)| {
        let value = match &item.body {
            Body::Const(value) => cell(value),
            _ => "hand-written code".into(),
        };
        let frozen = if item.frozen { ", frozen" } else { "" };
        vec![cell(name), value + frozen, comments.at(item.place.as_ref(), None)]
    });
    let others = table(&["name", "value", "description"], others);
    text.extend((!others.is_empty()).then(|| format!("## Constants and code\n\n{others}")));
    text.trim_end().to_owned() + "\n"
}

fn section(schema: &Schema, name: &Name, item: &Item, comments: &Comments<'_>) -> String {
    let place = item.place.as_ref();
    let comment = Some(comments.at(place, None))
        .filter(|text| !text.is_empty())
        .map(|text| text + "\n\n")
        .unwrap_or_default();
    let frozen = if item.frozen { " Frozen: no version changes it." } else { "" };
    let members = match &item.body {
        Body::Struct(payload) => fields(payload, place, comments),
        Body::Enum(choice) => variants(schema, name, choice, place, comments),
        Body::Flags(flags) => bits(flags, place, comments),
        Body::Alias(ty) => format!("Sent as {}.\n\n", code(&ty.to_string())),
        Body::Const(_) | Body::Code(_) => String::new(),
    };
    format!(
        "### {}\n\n{comment}Size: {}.{frozen}\n\n{members}",
        code(name),
        size(size_bounds(schema, &Type::Named(name.clone())))
    )
}

fn fields(payload: &Payload, holder: Option<&Place>, comments: &Comments<'_>) -> String {
    let row = |field: &netfmt_schema::Field| {
        let key = field
            .keys
            .first()
            .filter(|_| field.keys != Keys::named(&field.name))
            .map(|key| format!(", sent as {}", cell(&key.to_string())));
        let manner = [(field.fallback.is_some(), ", optional"), (field.flatten, ", flattened")]
            .map(|(holds, word)| if holds { word } else { "" });
        let name = format!("{}{}{}", cell(&field.name), key.unwrap_or_default(), manner.concat());
        vec![name, type_cell(&field.ty), comments.at(field.place.as_ref(), holder)]
    };
    table(&["field", "type", "description"], payload.fields.iter().map(row))
}

fn variants(
    schema: &Schema,
    name: &str,
    choice: &Enum,
    holder: Option<&Place>,
    comments: &Comments<'_>,
) -> String {
    let row = |variant: &netfmt_schema::Variant| {
        let tag = variant
            .keys
            .first()
            .filter(|_| !variant.untagged)
            .map(|key| cell(&key.to_string()))
            .unwrap_or_default();
        let types: Vec<String> =
            variant.payload.fields.iter().map(|field| type_cell(&field.ty)).collect();
        vec![
            tag,
            cell(&variant.name),
            types.join(", "),
            size(variant_size_bounds(schema, choice, variant)),
            comments.at(variant.place.as_ref(), holder),
        ]
    };
    let heading = [
        if choice.tagging == Tagging::Messages { "kind" } else { "tag" },
        "name",
        "holds",
        "size",
        "description",
    ];
    let with_fields =
        choice.variants.iter().filter(|it| it.payload.style == netfmt_schema::Style::Named);
    let details = with_fields.map(|it| {
        format!(
            "#### {}\n\n{}",
            code(&format!("{name}::{}", it.name)),
            fields(&it.payload, it.place.as_ref(), comments)
        )
    });
    table(&heading, choice.variants.iter().map(row))
        + &retired(&choice.retired)
        + &details.collect::<String>()
}

fn bits(flags: &Flags, holder: Option<&Place>, comments: &Comments<'_>) -> String {
    let row = |flag: &netfmt_schema::Flag| {
        let bit = if flag.mask.is_power_of_two() {
            flag.mask.trailing_zeros().to_string()
        } else {
            format!("mask {:#x}", flag.mask)
        };
        vec![bit, cell(&flag.name), comments.at(flag.place.as_ref(), holder)]
    };
    let by_name = if flags.style == FlagStyle::Names { "Sent by name.\n\n" } else { "" };
    format!(
        "{by_name}{}{}",
        table(&["bit", "name", "description"], flags.flags.iter().map(row)),
        retired(&flags.retired)
    )
}

fn retired(numbers: &[u32]) -> String {
    let list: Vec<String> = numbers.iter().map(u32::to_string).collect();
    if list.is_empty() { String::new() } else { format!("Retired: {}.\n\n", list.join(", ")) }
}
