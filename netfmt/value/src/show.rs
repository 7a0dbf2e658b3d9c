//! Values as short lines of something like Rust.

use std::fmt::{self, Display, Write};

use netfmt_schema::Style;

use crate::{Record, Value};

/// The longest line that a report shows, in characters, unless the focus alone is longer.
const WIDTH: usize = 72;
/// How many elements of a list are shown once a line has to be cut.
const FEW: usize = 4;

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Detail { depth: usize::MAX, elements: usize::MAX }.show(self, &|_| true))
    }
}

/// Both values with the same parts left out. `focus` names the fields that matter most.
pub(crate) fn brief(sent: &Value, read: Option<&Value>, focus: &[&str]) -> [Option<String>; 2] {
    let with = |detail: Detail, keeps: &dyn Fn(&str) -> bool| {
        [Some(sent), read].map(|value| Some(detail.show(value?, keeps)))
    };
    let fits = |lines: &[Option<String>; 2]| {
        lines[0] != lines[1] && lines.iter().flatten().all(|line| line.chars().count() <= WIDTH)
    };
    let differing = differing(sent, read);
    let matters =
        |name: &str| focus.contains(&name) || differing.iter().take(2).any(|known| *known == name);
    let (whole, deep) = (Detail { depth: 6, elements: 8 }, Detail { depth: 6, elements: FEW });
    let shallow = Detail { depth: 2, elements: FEW };
    let tries = [with(whole, &|_| true), with(deep, &matters), with(shallow, &matters)];
    let telling = tries.iter().rev().find(|lines| lines[0] != lines[1]);
    let found = tries.iter().find(|lines| fits(lines)).or(telling).cloned();
    found.unwrap_or_else(|| [Some(sent.to_string()), read.map(Value::to_string)])
}

fn differing<'v>(sent: &'v Value, read: Option<&Value>) -> Vec<&'v str> {
    let (Value::Record(sent), Some(Value::Record(read))) = (sent, read) else { return Vec::new() };
    let changed = sent.fields.iter().filter(|(name, value)| {
        read.field(name).is_none_or(|other| other.to_string() != value.to_string())
    });
    changed.map(|(name, _)| name.as_str()).collect()
}

#[derive(Clone, Copy)]
struct Detail {
    depth: usize,
    elements: usize,
}

impl Detail {
    /// `keeps` chooses among the value's own named fields.
    fn show(self, value: &Value, keeps: &dyn Fn(&str) -> bool) -> String {
        let inner = |value: &Value| self.inner(value);
        match value {
            Value::Unit => "()".into(),
            Value::Bool(flag) => flag.to_string(),
            Value::Natural(number) => number.to_string(),
            Value::Negative(number) => number.to_string(),
            Value::F32(number) => format!("{number:?}"),
            Value::F64(number) => format!("{number:?}"),
            Value::Char(letter) => format!("{letter:?}"),
            Value::Text(text) => format!("{text:?}"),
            Value::Bytes(bytes) => format!("[{}]", self.list(bytes.iter().map(u8::to_string))),
            Value::Option(None) => "None".into(),
            Value::Option(Some(value)) => format!("Some({})", self.show(value, &|_| true)),
            Value::List(values) => format!("[{}]", self.list(values.iter().map(inner))),
            Value::Tuple(values) => format!("({})", self.list(values.iter().map(inner))),
            Value::Map(entries) => {
                let entry = |(key, it): &(Value, Value)| format!("{}: {}", inner(key), inner(it));
                format!("{{{}}}", self.list(entries.iter().map(entry)))
            }
            Value::Record(record) => self.record(record, keeps),
            Value::Flags { names, .. } if names.is_empty() => "no flags".into(),
            Value::Flags { names, .. } => names.join(" | "),
            Value::Default => "<default>".into(),
        }
    }

    fn inner(self, value: &Value) -> String {
        Self { depth: self.depth.saturating_sub(1), ..self }.show(value, &|_| true)
    }

    fn list(self, mut parts: impl Iterator<Item = String>) -> String {
        let count = if self.depth == 0 { 0 } else { self.elements };
        let mut shown: Vec<String> = parts.by_ref().take(count).collect();
        shown.extend(parts.next().map(|_| "..".to_owned()));
        shown.join(", ")
    }

    fn record(self, record: &Record, keeps: &dyn Fn(&str) -> bool) -> String {
        let mut line = record.variant.clone().unwrap_or_default();
        let values = record.fields.iter().map(|(_, value)| self.inner(value));
        match (record.style, &record.fields[..]) {
            (Style::Unit, _) if line.is_empty() => line += &record.item,
            (Style::Unit, _) => {}
            (Style::Newtype, [(_, value)]) if line.is_empty() => return self.show(value, keeps),
            (Style::Newtype | Style::Tuple, _) => _ = write!(line, "({})", self.list(values)),
            (Style::Named, fields) => {
                let keeps_any = fields.iter().any(|(name, _)| keeps(name));
                let part = |(at, (name, value)): (usize, &(String, Value))| match self.depth > 0
                    && (keeps(name) || (!keeps_any && at < FEW))
                {
                    true => format!("{name}: {}", self.inner(value)),
                    false => "..".to_owned(),
                };
                let mut parts: Vec<String> = fields.iter().enumerate().map(part).collect();
                parts.dedup();
                let gap = if line.is_empty() { "" } else { " " };
                _ = match parts.is_empty() {
                    true => write!(line, "{gap}{{}}"),
                    false => write!(line, "{gap}{{ {} }}", parts.join(", ")),
                };
            }
        }
        line
    }
}
