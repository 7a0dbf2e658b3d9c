//! Reads a record, and checks that it is whole.

use super::words::{Parsed, Words};
use super::{Digest, FORMAT, READER, Record, RecordError, conflict, write};
use crate::{Acceptance, Codec, Fact, Item, Name, Origin, Root, Schema, Type, Version};

impl Record {
    /// Reads a record. Line endings, a byte order mark and spacing do not matter.
    pub fn parse(text: &str) -> Result<Self, RecordError> {
        let reader = Reader::read(text)?;
        reader.verify()?;
        reader.finish()
    }

    /// Reads one of [`conflict_sides`](super::conflict_sides). Git merges the lines outside a
    /// conflict, so a side may mix two branches: hashes and references are not checked.
    pub fn parse_conflict_side(text: &str) -> Result<Self, RecordError> {
        Reader::read(text)?.finish()
    }
}

/// An item, with the line and stated hash of each of its blocks.
struct Entry {
    name: Name,
    item: Item,
    stated: Vec<(u32, Digest)>,
}

#[derive(Default)]
struct Reader {
    line: u32,
    reader: Option<u32>,
    protocol: Option<String>,
    version: Option<Version>,
    codec: Option<Codec>,
    codec_series: Vec<(String, String)>,
    selectors: Vec<String>,
    roots: Vec<(u32, Root)>,
    entries: Vec<Entry>,
    history: crate::History,
    accepted: Vec<Acceptance>,
    ended: bool,
}

fn damaged(line: u32, cause: impl Into<String>) -> RecordError {
    RecordError::Damaged { line, cause: cause.into() }
}

impl Reader {
    fn read(text: &str) -> Result<Self, RecordError> {
        let lines = || (1..).zip(text.trim_start_matches('\u{feff}').lines());
        if let Some((line, _)) = lines().find(|(_, text)| conflict::marker(text).is_some()) {
            return Err(RecordError::Conflict { line });
        }
        let mut lines =
            lines().filter(|(_, text)| !matches!(text.trim().chars().next(), None | Some('#')));
        let (line, first) = lines.next().ok_or_else(|| damaged(1, "it is empty"))?;
        match first.split_whitespace().collect::<Vec<_>>()[..] {
            ["netfmt", "record", number] if number.parse() == Ok(FORMAT) => {}
            ["netfmt", "record", number]
                if number.parse::<u64>().is_ok_and(|n| n > FORMAT.into()) =>
            {
                return Err(RecordError::Newer { line, what: format!("record format {number}") });
            }
            _ => {
                return Err(damaged(
                    line,
                    format!("it does not start with `netfmt record {FORMAT}`"),
                ));
            }
        }
        let mut reader = Self { line, ..Self::default() };
        for (line, text) in lines {
            reader.line = line;
            reader.statement(Words::new(text)).map_err(|cause| damaged(line, cause))?;
            if let Some(revision) = reader.reader.filter(|revision| *revision > READER) {
                return Err(RecordError::Newer { line, what: format!("reader {revision}") });
            }
        }
        Ok(reader)
    }

    fn statement(&mut self, mut words: Words<'_>) -> Parsed<()> {
        if self.ended {
            return Err("there is text after `end`".into());
        }
        if words.at_field() || words.at("uses") {
            let entry = self.entries.last_mut().ok_or("a field is not under an item")?;
            return words.detail(&mut entry.item.body).and_then(|()| words.end());
        }
        match words.word()? {
            "reader" => once(&mut self.reader, words.number()?)?,
            "protocol" => once(&mut self.protocol, words.text()?)?,
            "version" if words.at_quote() => {
                once(&mut self.version, Version::Series(words.text()?))?
            }
            "version" => once(&mut self.version, Version::Number(words.number()?))?,
            "codec" => {
                once(&mut self.codec, Codec::from_name(words.word()?).ok_or("unknown codec")?)?
            }
            "codec-series" => self.codec_series.push((words.text()?, words.text()?)),
            "covers" => self.selectors.push(words.text()?),
            "root" => self.roots.push((self.line, root(&mut words)?)),
            keyword @ ("struct" | "enum" | "flags" | "type" | "const" | "code") => {
                let (name, item) = words.item(keyword)?;
                let stated = vec![(self.line, stated_hash(&mut words)?)];
                self.entries.push(Entry { name, item, stated });
            }
            keyword @ ("kind" | "variant" | "bit" | "mask") => {
                let entry = self.entries.last_mut().ok_or("a member is not under an item")?;
                words.member(keyword, &entry.name, &mut entry.item.body)?;
                entry.stated.push((self.line, stated_hash(&mut words)?));
            }
            "former" => {
                self.history.entry(words.text()?).or_default().insert(fact(&mut words)?);
            }
            "accepted" => self.accepted.push(acceptance(&mut words)?),
            "end" => self.ended = true,
            word => return Err(format!("no line of a record starts with `{word}`")),
        }
        words.end()
    }

    fn verify(&self) -> Result<(), RecordError> {
        if !self.ended {
            return Err(damaged(self.line, "it stops before its `end` line"));
        }
        let mut defined = std::collections::BTreeSet::new();
        for Entry { name, item, stated } in &self.entries {
            for (block, (line, hash)) in write::blocks(name, item).iter().zip(stated) {
                if block.digest() != *hash {
                    return Err(damaged(
                        *line,
                        format!("the definition of `{name}` does not match its hash"),
                    ));
                }
            }
            if !defined.insert(name) {
                return Err(damaged(stated[0].0, format!("`{name}` is defined twice")));
            }
        }
        let mut references = Vec::new();
        for (line, root) in &self.roots {
            root.ty.names(&mut |name| references.push((*line, name)));
        }
        for entry in &self.entries {
            entry.item.body.names(&mut |name| references.push((entry.stated[0].0, name)));
        }
        if let Some((line, name)) = references.iter().find(|(_, name)| !defined.contains(name)) {
            return Err(damaged(*line, format!("`{name}` is used but not defined")));
        }
        references.iter().for_each(|(_, name)| _ = defined.remove(name));
        match self.entries.iter().find(|entry| defined.contains(&entry.name)) {
            Some(entry) => {
                Err(damaged(entry.stated[0].0, format!("no root reaches `{}`", entry.name)))
            }
            None => Ok(()),
        }
    }

    fn finish(self) -> Result<Record, RecordError> {
        let missing = |word: &str| damaged(1, format!("it has no `{word}` line"));
        Ok(Record {
            reader: self.reader.ok_or_else(|| missing("reader"))?,
            protocol: self.protocol.ok_or_else(|| missing("protocol"))?,
            version: self.version.ok_or_else(|| missing("version"))?,
            schema: Schema {
                codec: self.codec.ok_or_else(|| missing("codec"))?,
                codec_series: self.codec_series.into_iter().collect(),
                selectors: self.selectors.into_iter().collect(),
                roots: self.roots.into_iter().map(|(_, root)| root).collect(),
                items: self.entries.into_iter().map(|entry| (entry.name, entry.item)).collect(),
            },
            history: self.history,
            accepted: self.accepted,
        })
    }
}

fn once<T>(slot: &mut Option<T>, value: T) -> Parsed<()> {
    slot.replace(value).map_or(Ok(()), |_| Err("this line is there twice".into()))
}

fn stated_hash(words: &mut Words<'_>) -> Parsed<Digest> {
    words.expect("#")?;
    words.digest()
}

fn root(words: &mut Words<'_>) -> Parsed<Root> {
    let name = words.text()?;
    let ty = if words.eat("=") { words.ty(0)? } else { Type::Named(name.as_str().into()) };
    let origin = if words.eat("listed") {
        Origin::Listed
    } else {
        words.expect("found").map(|()| Origin::Found)?
    };
    Ok(Root { name, ty, origin, selector: words.text()?, place: None })
}

fn fact(words: &mut Words<'_>) -> Parsed<Fact> {
    Ok(match words.word()? {
        "named" => Fact::Named(words.text()?),
        "wrote" => Fact::Wrote(words.key()?),
        "unread" => Fact::Unread(words.key()?),
        "required" => Fact::Required,
        "omitted" => Fact::Omitted,
        "strict" => Fact::Strict,
        "read" => Fact::Read(words.key()?),
        word => return Err(format!("`{word}` is not a fact about former builds")),
    })
}

fn acceptance(words: &mut Words<'_>) -> Parsed<Acceptance> {
    let item = words.text()?;
    let old = words.expect("from").and_then(|()| words.digest())?;
    let new = words.expect("to").and_then(|()| words.digest())?;
    let why = words.expect("because").and_then(|()| words.text())?;
    Ok(Acceptance { item, old, new, why })
}
