//! The text of a map or pack as a TOML tree: its format number, its hash, and the line of each value.

use redoubt_files::{look_alike, plain_lines, unknown};
use redoubt_protocol::ContentHash;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::error::{Fault, MapError, Path, Step};
use crate::file::FORMAT;
use crate::limits::{MAX_FILE_BYTES, MAX_NUMBER};

const LISTS: [&str; 13] = [
    "packs",
    "solids",
    "breakables",
    "spawns",
    "pickups",
    "vehicles",
    "teleporters",
    "lights",
    "place",
    "devices",
    "marks",
    "triggers",
    "squads",
];

/// Makes a file as any editor saves it into a clean one. `pack` is its name, unless it is the map.
pub(crate) fn tidy(text: &str, pack: Option<&str>) -> Result<String, MapError> {
    if text.len() > MAX_FILE_BYTES {
        let message = format!("a file may be {} MiB, and this goes on", MAX_FILE_BYTES >> 20);
        return Err(MapError::at(text, MAX_FILE_BYTES, &message).within(pack));
    }
    Ok(plain_lines(text))
}

pub(crate) struct Source<'a> {
    /// Its name, unless it is the map.
    pub pack: Option<&'a str>,
    text: &'a str,
    root: Spanned<DeValue<'a>>,
}

impl<'a> Source<'a> {
    pub(crate) fn parse(text: &'a str, pack: Option<&'a str>) -> Result<Source<'a>, MapError> {
        let table = DeTable::parse(text).map_err(|error| explain(text, &error).within(pack))?;
        let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        let source = Source { pack, text, root };
        source.check_format()?;
        Ok(source)
    }

    /// Comes before the rest is read, since a newer format's keys would look like slips.
    fn check_format(&self) -> Result<(), MapError> {
        let Some(format) = self.root.get_ref().get("format") else {
            return Err(self.error(0, &format!("the file must start with `format = {FORMAT}`")));
        };
        let message = match number(format.get_ref()) {
            Some(newer) if newer > f64::from(FORMAT) => format!(
                "this file is in format {newer}, and this build reads up to format {FORMAT}; \
                 update Redoubt to play it"
            ),
            Some(1.0..) => return Ok(()),
            _ => format!("`format` must be a number from 1, such as {FORMAT}"),
        };
        Err(self.error(format.span().start, &message))
    }

    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, MapError> {
        self.check_headings()?;
        self.check_entries(&self.root, "")?;
        self.convert(&self.root)
    }

    /// One key of the file's own, without reading the rest.
    pub(crate) fn read_key<T: DeserializeOwned + Default>(&self, key: &str) -> Result<T, MapError> {
        self.root.get_ref().get(key).map_or_else(|| Ok(T::default()), |value| self.convert(value))
    }

    fn convert<T: DeserializeOwned>(&self, value: &Spanned<DeValue>) -> Result<T, MapError> {
        T::deserialize(ValueDeserializer::from(value.clone()))
            .map_err(|error| explain(self.text, &error).within(self.pack))
    }

    /// The commonest slip in TOML is to write a key of the file's own below some heading.
    fn check_headings(&self) -> Result<(), MapError> {
        let root = self.root.get_ref();
        let under = |heading| root.get(heading).map(Spanned::get_ref);
        let zones = under("zones").and_then(DeValue::as_array).into_iter().flatten();
        let pieces = under("pieces").and_then(DeValue::as_table).into_iter().flatten();
        // A zone or a piece has lists of its own.
        let plain = ["sky", "colours", "materials"]
            .map(|it| Some((it.to_owned(), under(it)?, LISTS.as_slice())));
        let tables = (plain.into_iter().flatten())
            .chain(zones.map(|it| ("[zones]".to_owned(), it.get_ref(), &[][..])))
            .chain(pieces.map(|(name, it)| (format!("pieces.{name}"), it.get_ref(), &[][..])));
        for (heading, table, lists) in tables {
            for (key, value) in table.as_table().into_iter().flatten() {
                let (name, value) = (key.get_ref().as_ref(), value.get_ref());
                let is_script =
                    name == "script" && value.as_str().is_some_and(|it| it.contains('('));
                if is_script || value.is_array() && lists.contains(&name) {
                    let message = format!(
                        "`{key}` has fallen under [{heading}]; move it above the first [heading]"
                    );
                    return Err(self.error(key.span().start, &message));
                }
            }
        }
        Ok(())
    }

    /// Serde would take a list for a table, by the order of the fields, and drop what is left over.
    fn check_entries(&self, value: &Spanned<DeValue>, key: &str) -> Result<(), MapError> {
        match value.get_ref() {
            DeValue::Table(table) => {
                table.iter().try_for_each(|(key, it)| self.check_entries(it, key.get_ref()))
            }
            DeValue::Array(entries) => entries.iter().try_for_each(|entry| {
                let found = match entry.get_ref() {
                    DeValue::Array(_) if key != "points" => "a list",
                    DeValue::String(_) if !["symmetry", "packs", "members"].contains(&key) => {
                        "a string"
                    }
                    _ => return self.check_entries(entry, ""),
                };
                let message = format!("expected a table in {{ }}, or a number, and found {found}");
                Err(self.error(entry.span().start, &message))
            }),
            _ => Ok(()),
        }
    }

    fn error(&self, offset: usize, message: &str) -> MapError {
        MapError::at(self.text, offset, message).within(self.pack)
    }

    pub(crate) fn error_at(&self, path: &Path, message: &str) -> MapError {
        self.error(self.offset(path), message)
    }

    /// Where the text of a string starts. TOML drops a line break that follows its opening quotes.
    pub(crate) fn first_line_of(&self, key: &str) -> usize {
        let offset = self.offset(&Path::default().key(key));
        let is_below = ["'''\n", "\"\"\"\n"].iter().any(|it| self.text[offset..].starts_with(it));
        self.error(offset, "").line + usize::from(is_below)
    }

    /// Of the value at `path`, or of the table that it was left out of.
    fn offset(&self, path: &Path) -> usize {
        let mut value = &self.root;
        for step in &path.steps {
            let inner = match step {
                Step::Key(key) => value.get_ref().get(key.as_str()),
                Step::Index(index) => value.get_ref().get(*index),
            };
            let Some(inner) = inner else { break };
            value = inner;
        }
        value.span().start
    }
}

/// Hashes the values as written, and refuses a number that is not a usable one.
pub(crate) fn hash(sources: &[Source]) -> Result<ContentHash, MapError> {
    let mut bytes = Vec::new();
    for source in sources {
        write_canonical(&source.root, &mut bytes).map_err(|offset| {
            let message = format!("a number must be finite, and within {MAX_NUMBER} of zero");
            source.error(offset, &message)
        })?;
    }
    Ok(ContentHash(blake3::hash(&bytes).into()))
}

/// Gives a fault its line, and the lines of the other values that it speaks of.
pub(crate) fn locate(sources: &[Source], fault: &Fault) -> MapError {
    let line = |path: &Path| {
        let source = &sources[path.file];
        let line = source.error_at(path, "").line;
        match source.pack {
            _ if path.file == fault.path.file => format!("line {line}"),
            Some(pack) => format!("line {line} of pack `{pack}`"),
            None => format!("line {line} of the map"),
        }
    };
    let lines: Vec<_> = fault.placed_by.iter().map(line).collect();
    let mut message = fault.message.clone();
    if let Some(other) = &fault.other {
        message += &format!("; see {}", line(other));
    }
    if !lines.is_empty() {
        message += &format!(" (as placed by {})", lines.join(", then "));
    }
    sources[fault.path.file].error_at(&fault.path, &message)
}

fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(it) => {
            i64::from_str_radix(it.as_str(), it.radix()).ok().map(|it| it as f64)
        }
        DeValue::Float(it) => it.as_str().parse().ok(),
        _ => None,
    }
}

/// The form that `format/map.md` lays down. An error is the offset of an unusable number.
fn write_canonical(value: &Spanned<DeValue>, out: &mut Vec<u8>) -> Result<(), usize> {
    fn head(tag: u8, size: u64, out: &mut Vec<u8>) {
        out.push(tag);
        out.extend(size.to_le_bytes());
    }
    fn string(text: &str, out: &mut Vec<u8>) {
        head(b's', text.len() as u64, out);
        out.extend(text.as_bytes());
    }
    match value.get_ref() {
        DeValue::Integer(_) | DeValue::Float(_) => {
            let usable = number(value.get_ref()).filter(|it| it.abs() <= MAX_NUMBER);
            // Adding zero makes -0 into 0.
            head(b'n', (usable.ok_or(value.span().start)? + 0.0).to_bits(), out);
        }
        DeValue::Boolean(it) => head(b'b', u64::from(*it), out),
        DeValue::String(it) => string(it, out),
        DeValue::Datetime(it) => string(&it.to_string(), out),
        DeValue::Array(values) => {
            head(b'a', values.len() as u64, out);
            values.iter().try_for_each(|it| write_canonical(it, out))?;
        }
        DeValue::Table(table) => {
            let mut entries: Vec<_> = table.iter().collect();
            entries.sort_by_key(|(key, _)| key.get_ref());
            head(b't', entries.len() as u64, out);
            for (key, value) in entries {
                string(key.get_ref(), out);
                write_canonical(value, out)?;
            }
        }
    }
    Ok(())
}

/// Puts an error of `toml` or serde into a map maker's words.
fn explain(text: &str, error: &toml::de::Error) -> MapError {
    let span = error.span().unwrap_or(0..0);
    let message = error.message();
    let misspelt = [("unknown field `", "key"), ("unknown variant `", "name")]
        .into_iter()
        .find_map(|(opening, what)| {
            let (name, choices) = message.strip_prefix(opening)?.rsplit_once("`, expected ")?;
            Some(unknown(what, name, choices.split('`').skip(1).step_by(2)))
        });
    let mut message = misspelt.unwrap_or_else(|| {
        let plain = [
            ("missing field", "missing key"),
            ("expected f32", "expected a number"),
            ("expected u32", "expected a whole number"),
            ("expected a sequence", "expected a list in [ ]"),
            ("type: sequence", "type: list"),
            ("type: map", "type: table"),
            ("wanted string or table", "expected a name in quotes"),
        ];
        plain.iter().fold(message.to_owned(), |message, (from, to)| message.replace(from, to))
    });
    if let Some(found) = text.get(span.clone()).and_then(look_alike) {
        let code = u32::from(found);
        message += &format!("; U+{code:04X} here only looks like a plain space, quote or minus");
    }
    MapError::at(text, span.start, &message)
}
