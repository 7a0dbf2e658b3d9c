//! A record as text.

use std::fmt::{self, Display, Formatter};

use super::words::{bare, quote};
use super::{Digest, FORMAT, Record};
use crate::{
    Body, Fact, Fallback, Field, Flag, FlagStyle, Item, Key, Keys, Omit, Origin, Packing, Payload,
    Schema, Style, Tagging, Type, Variant, Version,
};

fn joined<T: Display>(entries: impl IntoIterator<Item = T>) -> String {
    entries.into_iter().map(|entry| entry.to_string()).collect::<Vec<_>>().join(", ")
}

/// The built-in types are lower-case words, so an item with such a name is quoted.
fn reference(name: &str) -> String {
    let is_plain = name.starts_with(char::is_uppercase) || name.contains("::");
    if is_plain { bare(name) } else { quote(name) }
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let names = |code: &[crate::Name]| joined(code.iter().map(|name| bare(name)));
        let arguments = |types: &[Type]| match types {
            [] => String::new(),
            _ => format!("<{}>", joined(types)),
        };
        match self {
            Self::Unit => f.write_str("unit"),
            Self::Scalar(scalar) => f.write_str(scalar.name()),
            Self::Packed(scalar, Packing::Bits(bits)) => {
                write!(f, "bits({bits})<{}>", scalar.name())
            }
            Self::Packed(scalar, Packing::Varint) => write!(f, "varint<{}>", scalar.name()),
            Self::Packed(scalar, Packing::Range { start, end, bits }) => {
                write!(f, "range({}, {}, {bits})<{}>", bare(start), bare(end), scalar.name())
            }
            Self::Option(ty) => write!(f, "option<{ty}>"),
            Self::Seq(ty) => write!(f, "seq<{ty}>"),
            Self::Map(key, value) => write!(f, "map<{key}, {value}>"),
            Self::Bounded(max, ty) => write!(f, "max({max})<{ty}>"),
            Self::Array(ty, length) => write!(f, "[{ty}; {length}]"),
            Self::Tuple(types) => write!(f, "({})", joined(types)),
            Self::Named(name) => f.write_str(&reference(name)),
            Self::Only(form, ty) => write!(f, "only({})<{ty}>", bare(form)),
            Self::Foreign { path, series, args } => {
                write!(f, "foreign({}, {}){}", bare(path), quote(series), arguments(args))
            }
            Self::Opaque(path) => write!(f, "opaque({})", bare(path)),
            Self::Coded { code, over } => write!(f, "coded({}){}", names(code), arguments(over)),
            Self::Via { code, ty } => write!(f, "via({})<{ty}>", names(code)),
            Self::Split { write, read } => write!(f, "split<{write}, {read}>"),
            Self::Either(choices) => {
                let choices = choices.iter().map(|(when, ty)| format!("{}: {ty}", quote(when)));
                write!(f, "either({})", joined(choices))
            }
        }
    }
}

impl Display for Key {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => f.write_str(&quote(name)),
        }
    }
}

impl Display for Tagging {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index => f.write_str("index"),
            Self::Counted => f.write_str("counted"),
            Self::Repr(scalar) => write!(f, "repr({})", scalar.name()),
            Self::Messages => f.write_str("messages"),
            Self::External => f.write_str("external"),
            Self::Internal(tag) => write!(f, "internal({})", quote(tag)),
            Self::Adjacent(tag, content) => {
                write!(f, "adjacent({}, {})", quote(tag), quote(content))
            }
            Self::Untagged => f.write_str("untagged"),
        }
    }
}

impl Display for Fact {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => write!(f, "named {}", bare(name)),
            Self::Wrote(key) => write!(f, "wrote {key}"),
            Self::Unread(key) => write!(f, "unread {key}"),
            Self::Required => f.write_str("required"),
            Self::Omitted => f.write_str("omitted"),
            Self::Strict => f.write_str("strict"),
            Self::Read(key) => write!(f, "read {key}"),
        }
    }
}

fn word_if(on: bool, word: &str) -> String {
    if on { format!(" {word}") } else { String::new() }
}

fn keys(name: &str, keys: &Keys) -> String {
    match (&keys.write, &keys.read[..]) {
        _ if *keys == Keys::named(name) => String::new(),
        (Some(write), [read]) if write == read => format!(" = {write}"),
        (write, read) => format!(" writes({}) reads({})", joined(write), joined(read)),
    }
}

fn condition(cfg: &Option<String>) -> String {
    cfg.as_ref().map_or_else(String::new, |cfg| format!(" when({})", quote(cfg)))
}

fn retired(numbers: &[u32]) -> String {
    word_if(!numbers.is_empty(), &format!("retired({})", joined(numbers)))
}

fn field(field: &Field) -> String {
    let fallback = match &field.fallback {
        None => String::new(),
        Some(Fallback::Standard) => " default".into(),
        Some(Fallback::Custom) => " default-custom".into(),
        Some(Fallback::Code(name)) => format!(" default-code({})", bare(name)),
    };
    let omit = match &field.omit {
        None => String::new(),
        Some(Omit::Standard(test)) => format!(" omit({})", bare(test)),
        Some(Omit::Code(name)) => format!(" omit-code({})", bare(name)),
    };
    let (name, keys) = (bare(&field.name), keys(&field.name, &field.keys));
    let (flatten, cfg) = (word_if(field.flatten, "flatten"), condition(&field.cfg));
    format!("{name}: {}{keys}{fallback}{omit}{flatten}{cfg}", field.ty)
}

/// One hashed definition: a heading, and the indented lines under it.
pub(super) struct Block {
    heading: String,
    lines: Vec<String>,
}

impl Block {
    fn bare(heading: String) -> Self {
        Self { heading, lines: Vec::new() }
    }

    fn with_payload(heading: String, payload: &Payload) -> Self {
        let style = match payload.style {
            Style::Unit => " unit",
            Style::Newtype => " newtype",
            Style::Tuple => " tuple",
            Style::Named => "",
        };
        let heading = format!("{heading}{style}{}", word_if(payload.strict, "strict"));
        Self { heading, lines: payload.fields.iter().map(field).collect() }
    }

    fn text(&self, after_heading: &str) -> String {
        let lines: String = self.lines.iter().map(|line| format!("    {line}\n")).collect();
        format!("{}{after_heading}\n{lines}", self.heading)
    }

    pub(super) fn digest(&self) -> Digest {
        Digest::of(&self.text(""))
    }
}

fn variant(owner: &str, tagging: &Tagging, variant: &Variant) -> Block {
    let heading = format!(
        "{} {}{}{}{}{}",
        if *tagging == Tagging::Messages { "kind" } else { "variant" },
        bare(&format!("{owner}::{}", variant.name)),
        keys(&variant.name, &variant.keys),
        word_if(variant.catch_all, "catch-all"),
        word_if(variant.untagged, "untagged"),
        condition(&variant.cfg),
    );
    Block::with_payload(heading, &variant.payload)
}

fn flag(owner: &str, flag: &Flag) -> Block {
    let (name, cfg) = (bare(&format!("{owner}::{}", flag.name)), condition(&flag.cfg));
    Block::bare(match flag.mask.is_power_of_two() {
        true => format!("bit {name} = {}{cfg}", flag.mask.trailing_zeros()),
        false => format!("mask {name} = {}{cfg}", flag.mask),
    })
}

/// An item's own block, then one for each of its variants or flags.
pub(super) fn blocks(name: &str, item: &Item) -> Vec<Block> {
    let title = format!("{}{}", bare(name), word_if(item.frozen, "frozen"));
    match &item.body {
        Body::Struct(payload) => vec![Block::with_payload(format!("struct {title}"), payload)],
        Body::Enum(choice) => {
            let heading = format!("enum {title} {}{}", choice.tagging, retired(&choice.retired));
            let variants = choice.variants.iter().map(|each| variant(name, &choice.tagging, each));
            std::iter::once(Block::bare(heading)).chain(variants).collect()
        }
        Body::Flags(flags) => {
            let style = match flags.style {
                FlagStyle::Number => "number",
                FlagStyle::Names => "names",
                FlagStyle::Field => "field",
            };
            let heading =
                format!("flags {title} {style} {}{}", flags.repr.name(), retired(&flags.retired));
            let each = flags.flags.iter().map(|each| flag(name, each));
            std::iter::once(Block::bare(heading)).chain(each).collect()
        }
        Body::Alias(ty) => vec![Block::bare(format!("type {title} = {ty}"))],
        Body::Const(value) => vec![Block::bare(format!("const {title} = {}", bare(value)))],
        Body::Code(code) => vec![Block {
            heading: format!("code {title} tokens {}", code.digest),
            lines: code.uses.iter().map(|ty| format!("uses {ty}")).collect(),
        }],
    }
}

/// An item as the record shows it, without the hashes.
pub fn definition(name: &str, item: &Item) -> String {
    blocks(name, item).iter().map(|block| block.text("")).collect()
}

/// Two schemas are the same format, spelled the same, exactly when their texts are equal.
impl Display for Schema {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "codec {}", self.codec)?;
        for (package, series) in &self.codec_series {
            writeln!(f, "codec-series {} {}", bare(package), quote(series))?;
        }
        for selector in &self.selectors {
            writeln!(f, "covers {}", quote(selector))?;
        }
        writeln!(f)?;
        for root in &self.roots {
            let origin = if root.origin == Origin::Listed { "listed" } else { "found" };
            let ty = match &root.ty {
                Type::Named(name) if **name == root.name => String::new(),
                ty => format!(" = {ty}"),
            };
            writeln!(f, "root {}{ty} {origin} {}", bare(&root.name), quote(&root.selector))?;
        }
        for (name, item) in &self.items {
            writeln!(f)?;
            for block in blocks(name, item) {
                f.write_str(&block.text(&format!("  # {}", block.digest())))?;
            }
        }
        Ok(())
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "netfmt record {FORMAT}")?;
        writeln!(f, "# Written by `netfmt record`. Review its changes; do not edit it.")?;
        writeln!(f, "reader {}\nprotocol {}", self.reader, bare(&self.protocol))?;
        match &self.version {
            Version::Number(number) => writeln!(f, "version {number}")?,
            Version::Series(series) => writeln!(f, "version {}", quote(series))?,
        }
        writeln!(f, "{}", self.schema)?;
        for (path, facts) in &self.history {
            for fact in facts {
                writeln!(f, "former {} {fact}", bare(path))?;
            }
        }
        for each in &self.accepted {
            let (item, why) = (bare(&each.item), quote(&each.why));
            writeln!(f, "accepted {item} from {} to {} because {why}", each.old, each.new)?;
        }
        writeln!(f, "end")
    }
}
