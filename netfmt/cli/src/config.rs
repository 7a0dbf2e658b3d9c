//! netfmt.toml.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use netfmt_compat::{Additions, Notice, Rule, Severity};
use netfmt_scan::{Error, Request, Setting, join, suggestion};
use netfmt_schema::{Codec, Place};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::failure::{Failure, Result, gather};

pub(crate) const FILE_NAME: &str = "netfmt.toml";

/// The `format` of a config. It rises only if a key has to change its meaning.
pub(crate) const FORMAT: i64 = 1;

const KEYS: [&str; 13] = [
    "codec",
    "derive",
    "version",
    "roots",
    "packages",
    "record",
    "notes",
    "released",
    "allow-additions",
    "frozen",
    "opaque",
    "types",
    "silence",
];

#[derive(Clone)]
pub(crate) struct Config {
    /// The file, as errors name it.
    name: Arc<str>,
    pub(crate) text: String,
    pub(crate) protocols: Vec<Protocol>,
}

#[derive(Clone)]
pub(crate) struct Protocol {
    pub(crate) name: String,
    pub(crate) place: Place,
    pub(crate) request: Request,
    pub(crate) record: String,
    pub(crate) notes: Option<String>,
    /// The tags of releases.
    pub(crate) released: Option<globset::GlobMatcher>,
    pub(crate) additions: Additions,
    /// Warnings to leave out, by rule and item.
    silence: Vec<(Rule, String)>,
}

impl Protocol {
    /// The same, to be read as an earlier revision of the reader did.
    pub(crate) fn read_as(&self, reader: u32) -> Self {
        Self { request: Request { reader, ..self.request.clone() }, ..self.clone() }
    }

    pub(crate) fn silences(&self, warning: &Notice) -> bool {
        let covers = |item: &str| {
            let rest = warning.item.as_deref().and_then(|own| own.strip_prefix(item));
            item == "*"
                || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', ':', '<']))
        };
        self.silence.iter().any(|(rule, item)| *rule == warning.rule && covers(item))
    }
}

/// Whether `name` can stand in a file name on every platform.
pub(crate) fn is_protocol_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && name.len() <= 100
        && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
}

type Value<'a> = Spanned<DeValue<'a>>;

impl Config {
    pub(crate) fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        let text = String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned();
        let mut config = Self { name: name.into(), text, protocols: Vec::new() };
        let protocols = match std::str::from_utf8(bytes) {
            Ok(_) => config.read(),
            Err(cause) => Err(config
                .error(cause.valid_up_to()..cause.valid_up_to(), format!("{name} is not UTF-8"))),
        };
        config.protocols = protocols.map_err(|failure| config.quote(failure))?;
        Ok(config)
    }

    /// Adds the lines of this file that `failure` points at.
    pub(crate) fn quote(&self, failure: Failure) -> Failure {
        failure.quoting(&BTreeMap::from([(self.name.to_string(), self.text.clone())]))
    }

    fn place(&self, span: Range<usize>) -> Place {
        Place::in_text(self.name.clone(), &self.text, span.start, span.end)
    }

    fn error(&self, span: Range<usize>, message: impl Into<String>) -> Failure {
        Error::new(message).at(self.place(span)).into()
    }

    fn unknown<'a>(
        &self,
        span: Range<usize>,
        what: &str,
        word: &str,
        known: impl IntoIterator<Item = &'a str> + Clone,
    ) -> Failure {
        let all = || {
            format!("expected one of: {}", known.clone().into_iter().collect::<Vec<_>>().join(", "))
        };
        self.error(span, format!("unknown {what} `{word}`"))
            .help(suggestion(word, known.clone()).unwrap_or_else(all))
    }

    fn read(&self) -> Result<Vec<Protocol>> {
        let top = DeTable::parse(&self.text);
        let top = top.map_err(|cause| {
            self.error(
                cause.span().unwrap_or_default(),
                format!("cannot parse {}: {}", self.name, cause.message()),
            )
        })?;
        // First, since nothing else can be judged in a later format.
        top.get_ref().get("format").map(|value| self.check_format(value)).transpose()?;
        let mut protocols = Vec::new();
        for (key, value) in top.get_ref() {
            match &**key.get_ref() {
                "format" => {}
                "protocol" => protocols.extend(
                    self.table(value, "protocol")?
                        .iter()
                        .map(|(name, table)| self.protocol(name.get_ref(), name.span(), table)),
                ),
                word if KEYS.contains(&word) => {
                    return Err(self.error(
                        key.span(),
                        format!("`{word}` belongs under a `[protocol.NAME]` line"),
                    ));
                }
                word => return Err(self.unknown(key.span(), "key", word, ["format", "protocol"])),
            }
        }
        let mut protocols = gather(protocols)?;
        protocols.sort_by(|a, b| a.place.cmp(&b.place));
        for (at, protocol) in protocols.iter().enumerate() {
            // On Windows and macOS, names that differ only in case are one file.
            let record = protocol.record.to_lowercase();
            if let Some(other) =
                protocols[..at].iter().find(|it| it.record.to_lowercase() == record)
            {
                let message = format!(
                    "`{}` and `{}` have the same record, {}",
                    other.name, protocol.name, protocol.record
                );
                return Err(Failure::new(message).at(protocol.place.clone()));
            }
        }
        if protocols.is_empty() {
            return Err(self
                .error(0..0, format!("{} has no protocol", self.name))
                .help("start one with `[protocol.NAME]`".to_owned()));
        }
        Ok(protocols)
    }

    fn check_format(&self, value: &Value<'_>) -> Result<()> {
        let number = value.get_ref().as_integer();
        match number.and_then(|it| i64::from_str_radix(it.as_str(), it.radix()).ok()) {
            Some(1..=FORMAT) => Ok(()),
            Some(number) if number > FORMAT => Err(self
                .error(
                    value.span(),
                    format!("{} is for a newer netfmt (format {number})", self.name),
                )
                .help("upgrade netfmt".to_owned())),
            _ => Err(self
                .error(value.span(), "`format` is the number of this file's own format")
                .help(format!("write `format = {FORMAT}`"))),
        }
    }

    fn table<'v, 'a>(&self, value: &'v Value<'a>, key: &str) -> Result<&'v DeTable<'a>> {
        value
            .get_ref()
            .as_table()
            .ok_or_else(|| self.error(value.span(), format!("`{key}` must be a table")))
    }

    fn text(&self, value: &Value<'_>, key: &str) -> Result<Setting> {
        match value.get_ref().as_str().map(str::trim) {
            Some("") => Err(self.error(value.span(), format!("`{key}` must not be empty"))),
            Some(text) => {
                Ok(Setting { text: text.to_owned(), place: Some(self.place(value.span())) })
            }
            None => Err(self.error(
                value.span(),
                format!("`{key}` takes text in quotes, not this {}", value.get_ref().type_str()),
            )),
        }
    }

    fn list(&self, value: &Value<'_>, key: &str) -> Result<Vec<Setting>> {
        let list = value.get_ref().as_array().ok_or_else(|| {
            self.error(value.span(), format!("`{key}` must be a list, such as [\"a\", \"b\"]"))
        })?;
        list.iter().map(|entry| self.text(entry, key)).collect()
    }

    fn choice<T: Copy>(&self, value: &Value<'_>, key: &str, choices: &[(&str, T)]) -> Result<T> {
        let word = self.text(value, key)?.text;
        let found = choices.iter().find(|(name, _)| *name == word).map(|(_, choice)| *choice);
        let what = if key == "codec" { key.to_owned() } else { format!("`{key}` setting") };
        found.ok_or_else(|| {
            self.unknown(value.span(), &what, &word, choices.iter().map(|(name, _)| *name))
        })
    }

    fn protocol(&self, name: &str, span: Range<usize>, table: &Value<'_>) -> Result<Protocol> {
        if KEYS.contains(&name) && !table.get_ref().is_table() {
            return Err(self.error(span, "a protocol needs a name: write `[protocol.NAME]`"));
        }
        if !is_protocol_name(name) {
            return Err(
                self.error(span, "a protocol's name is made of letters, digits, `-`, `_` and `.`")
            );
        }
        let mut protocol = Protocol {
            name: name.to_owned(),
            place: self.place(span.clone()),
            request: Request::new(Codec::Wire),
            record: format!("format/{name}.txt"),
            notes: None,
            released: None,
            additions: Additions::default(),
            silence: Vec::new(),
        };
        let table = self.table(table, name)?;
        gather(
            table
                .iter()
                .map(|(key, value)| self.set(&mut protocol, key.get_ref(), key.span(), value)),
        )?;
        if !table.keys().any(|key| key.get_ref() == "codec") {
            let help = format!(
                "add `codec = \"..\"`, with one of: {}",
                Codec::ALL.map(Codec::name).join(", ")
            );
            return Err(self.error(span, format!("`{name}` has no `codec`")).help(help));
        }
        if protocol.request.prefers_serde
            && matches!(protocol.request.codec, Codec::Wire | Codec::Borsh)
        {
            let message = format!(
                "`{name}` has `derive = \"serde\"`, but {} does not use serde",
                protocol.request.codec
            );
            return Err(self.error(span, message));
        }
        if protocol.request.codec != Codec::Wire && protocol.request.roots.is_empty() {
            let help = "name the types that are sent: `roots = [\"my_crate::Message\"]`".to_owned();
            return Err(self.error(span, format!("`{name}` has no `roots`")).help(help));
        }
        Ok(protocol)
    }

    fn set(
        &self,
        protocol: &mut Protocol,
        key: &str,
        span: Range<usize>,
        value: &Value<'_>,
    ) -> Result<()> {
        let request = &mut protocol.request;
        match key {
            "codec" => {
                request.codec =
                    self.choice(value, key, &Codec::ALL.map(|codec| (codec.name(), codec)))?
            }
            "derive" => {
                request.prefers_serde =
                    self.choice(value, key, &[("own", false), ("serde", true)])?
            }
            "version" => request.version = Some(self.text(value, key)?),
            "roots" => request.roots = self.list(value, key)?,
            "packages" => request.packages = self.list(value, key)?,
            "frozen" => request.frozen = self.list(value, key)?,
            "opaque" => request.opaque = self.list(value, key)?,
            "types" => {
                for (path, ty) in self.table(value, key)? {
                    let path = Setting {
                        text: path.get_ref().trim().to_owned(),
                        place: Some(self.place(path.span())),
                    };
                    request.types.push((path, self.text(ty, key)?));
                }
            }
            "record" => protocol.record = join("", &self.text(value, key)?.text),
            "notes" => protocol.notes = Some(join("", &self.text(value, key)?.text)),
            "released" => {
                let glob = globset::Glob::new(&self.text(value, key)?.text)
                    .map_err(|cause| self.error(value.span(), cause.to_string()))?;
                protocol.released = Some(glob.compile_matcher());
            }
            "allow-additions" => {
                protocol.additions = self.choice(
                    value,
                    key,
                    &[
                        ("ignored", Additions::Ignored),
                        ("all", Additions::All),
                        ("none", Additions::None),
                    ],
                )?;
            }
            "silence" => {
                let warnings = Rule::ALL.iter().filter(|rule| rule.severity() == Severity::Warning);
                for (id, items) in self.table(value, key)? {
                    let rule = warnings.clone().find(|rule| rule.id() == id.get_ref());
                    let rule = rule.ok_or_else(|| {
                        self.unknown(
                            id.span(),
                            "warning",
                            id.get_ref(),
                            warnings.clone().map(|rule| rule.id()),
                        )
                    })?;
                    protocol.silence.extend(
                        self.list(items, id.get_ref())?.into_iter().map(|item| (*rule, item.text)),
                    );
                }
            }
            _ => return Err(self.unknown(span, "key", key, KEYS)),
        }
        Ok(())
    }

    /// The protocols that a command works on.
    pub(crate) fn chosen(&self, name: Option<&str>) -> Result<Vec<&Protocol>> {
        let chosen: Vec<&Protocol> =
            self.protocols.iter().filter(|it| name.is_none_or(|name| it.name == name)).collect();
        if let (Some(name), true) = (name, chosen.is_empty()) {
            let names: Vec<&str> = self.protocols.iter().map(|protocol| &*protocol.name).collect();
            return Err(Failure::new(format!("{} has no protocol `{name}`", self.name))
                .help(format!("it has: {}", names.join(", "))));
        }
        Ok(chosen)
    }
}
