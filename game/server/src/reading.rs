//! What the config and the ban file have in common: TOML with a format number, read key by key so
//! that each error has its line.

use std::path::Path;

use redoubt_files::{FileError, look_alike};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

pub type Value<'a> = Spanned<DeValue<'a>>;

/// An error, at an offset into the text.
#[derive(Debug)]
pub struct Fault(pub usize, pub String);

impl Fault {
    pub fn in_file(self, path: &Path, text: &str) -> FileError {
        FileError::at(path, text, self.0, self.1)
    }
}

pub fn fault<T>(place: &Spanned<T>, message: impl Into<String>) -> Fault {
    Fault(place.span().start, message.into())
}

/// `kind` is what the file is called. Its format is checked before the rest is read, since a newer
/// format's keys would look like slips.
pub fn parse<'a>(text: &'a str, kind: &str, newest: i64) -> Result<DeTable<'a>, Fault> {
    let root = DeTable::parse(text).map_err(|error| syntax(text, &error))?.into_inner();
    let Some(format) = root.get("format") else {
        return Err(Fault(0, format!("a {kind} must start with `format = {newest}`")));
    };
    let message = match whole(format.get_ref()) {
        Some(known) if (1..=newest).contains(&known) => return Ok(root),
        Some(newer) if newer > newest => format!(
            "this {kind} is in format {newer}, and this build reads up to format {newest}; \
             update Redoubt"
        ),
        _ => format!("`format`: {}", expected("a whole number from 1", format.get_ref())),
    };
    Err(fault(format, message))
}

fn syntax(text: &str, error: &toml::de::Error) -> Fault {
    let span = error.span().unwrap_or(0..0);
    let mut message = error.message().to_owned();
    let line_start =
        text[..text.floor_char_boundary(span.start)].rfind('\n').map_or(0, |it| it + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    if let Some(found) = look_alike(line) {
        let code = u32::from(found);
        message += &format!("; U+{code:04X} on this line only looks like a space, quote or minus");
    } else if message.contains("escape") {
        message += "; put a path that has backslashes in 'single quotes'";
    }
    Fault(span.start, message)
}

pub fn table<'a>(value: &'a Value, wanted: &str) -> Result<&'a DeTable<'a>, Fault> {
    value.get_ref().as_table().ok_or_else(|| fault(value, expected(wanted, value.get_ref())))
}

/// As written, so that the first error in the file is the one that is reported.
pub fn in_order<'a>(table: &'a DeTable) -> Vec<(&'a Spanned<DeString<'a>>, &'a Value<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

pub fn whole(value: &DeValue) -> Option<i64> {
    value.as_integer().and_then(|it| i64::from_str_radix(it.as_str(), it.radix()).ok())
}

pub fn text<'a>(value: &'a DeValue) -> Result<&'a str, String> {
    value.as_str().ok_or_else(|| expected("text in quotes", value))
}

pub fn expected(wanted: &str, found: &DeValue) -> String {
    let found = match found {
        DeValue::Integer(_) => whole(found).map_or("a huge number".to_owned(), |it| it.to_string()),
        DeValue::Boolean(it) => it.to_string(),
        DeValue::Float(_) => "a number with a decimal point".to_owned(),
        DeValue::String(_) => "text in quotes".to_owned(),
        DeValue::Datetime(_) => "a date or time".to_owned(),
        DeValue::Array(_) => "a list".to_owned(),
        DeValue::Table(_) => "a table".to_owned(),
    };
    format!("expected {wanted}, and found {found}")
}
