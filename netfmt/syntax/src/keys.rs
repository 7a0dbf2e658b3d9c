//! Reads the keys of `#[wire(..)]`, keeping their tokens. Other files judge how they combine.

use syn::meta::ParseNestedMeta;
use syn::parse::ParseStream;
use syn::{Attribute, Error, Expr, Ident, LitInt, Path, Result, Token};

/// Where an attribute stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Container,
    Variant,
    Field,
}

impl Place {
    fn noun(self) -> &'static str {
        match self {
            Place::Container => "a struct or enum",
            Place::Variant => "a variant",
            Place::Field => "a field",
        }
    }
}

/// Each key with its place and an example of its form.
const GRAMMAR: [(&str, Place, &str); 12] = [
    ("frozen", Place::Container, "frozen"),
    ("messages", Place::Container, "messages"),
    ("flags", Place::Container, "flags = u8"),
    ("retired", Place::Container, "retired(4, 9)"),
    ("kind", Place::Variant, "kind = 1"),
    ("bit", Place::Field, "bit = 0"),
    ("bits", Place::Field, "bits = 10"),
    ("varint", Place::Field, "varint"),
    ("range", Place::Field, "range = -1.0..=1.0"),
    ("max", Place::Field, "max = 64"),
    ("with", Place::Field, "with = module"),
    ("skip", Place::Field, "skip"),
];

/// A key as written, and its value.
pub(crate) struct Key<T = ()> {
    pub(crate) name: Ident,
    pub(crate) value: T,
}

impl<T> Key<T> {
    /// An error that underlines the key's name.
    pub(crate) fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(self.name.span(), message)
    }
}

/// An integer literal that fits a `u32`.
pub(crate) struct Number {
    pub(crate) token: LitInt,
    pub(crate) value: u32,
}

impl Number {
    pub(crate) fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(self.token.span(), message)
    }
}

/// The keys of all `#[wire(..)]` attributes in one place.
#[derive(Default)]
pub(crate) struct Keys {
    /// Every key's name, in source order.
    pub(crate) names: Vec<Ident>,
    pub(crate) frozen: Option<Key>,
    pub(crate) messages: Option<Key>,
    pub(crate) flags: Option<Key<u32>>,
    pub(crate) retired: Option<Key<Vec<Number>>>,
    pub(crate) kind: Option<Key<Number>>,
    pub(crate) bit: Option<Key<Number>>,
    pub(crate) bits: Option<Key<Expr>>,
    pub(crate) varint: Option<Key>,
    pub(crate) range: Option<Key<Expr>>,
    pub(crate) max: Option<Key<Expr>>,
    pub(crate) with: Option<Key<Path>>,
    pub(crate) skip: Option<Key>,
}

impl Keys {
    pub(crate) fn read(attrs: &[Attribute], place: Place) -> Result<Keys> {
        let mut keys = Keys::default();
        for attr in attrs.iter().filter(|attr| attr.path().is_ident("wire")) {
            attr.parse_nested_meta(|meta| keys.read_one(&meta, place))?;
        }
        Ok(keys)
    }

    /// Refuses every key but `only`.
    pub(crate) fn alone(&self, only: &str) -> Result<()> {
        match self.names.iter().find(|name| *name != only) {
            Some(other) => {
                Err(Error::new(other.span(), format!("`{other}` cannot be combined with `{only}`")))
            }
            None => Ok(()),
        }
    }

    fn read_one(&mut self, meta: &ParseNestedMeta, place: Place) -> Result<()> {
        let Some(name) = meta.path.get_ident() else {
            return Err(Error::new_spanned(&meta.path, "a `wire` key is a single word"));
        };
        let Some(&(word, home, form)) = GRAMMAR.iter().find(|(word, ..)| name == word) else {
            return Err(unknown(name, place));
        };
        let refuse = |message: String| Err(Error::new(name.span(), message));
        if home != place {
            return refuse(format!("`{word}` goes on {}, not on {}", home.noun(), place.noun()));
        }
        if self.names.contains(name) {
            return refuse(format!("`{word}` is given twice"));
        }
        let input = meta.input;
        let well_formed = if form.contains(" = ") {
            input.parse::<Option<Token![=]>>()?.is_some() && !at_end(input)
        } else if form.contains('(') {
            input.peek(syn::token::Paren)
        } else {
            at_end(input)
        };
        if !well_formed && form == word {
            return refuse(format!("`{word}` takes no value"));
        } else if !well_formed {
            return refuse(format!("`{word}` is written as `{form}`"));
        }
        match word {
            "frozen" => self.frozen = key(name, ()),
            "messages" => self.messages = key(name, ()),
            "flags" => self.flags = key(name, width(input)?),
            "retired" => self.retired = key(name, numbers(input)?),
            "kind" => self.kind = key(name, number(input, "a kind")?),
            "bit" => self.bit = key(name, number(input, "a bit")?),
            "bits" => self.bits = key(name, input.parse()?),
            "varint" => self.varint = key(name, ()),
            "range" => self.range = key(name, input.parse()?),
            "max" => self.max = key(name, input.parse()?),
            "with" => self.with = key(name, module(input)?),
            _ => self.skip = key(name, ()),
        }
        self.names.push(name.clone());
        Ok(())
    }
}

fn key<T>(name: &Ident, value: T) -> Option<Key<T>> {
    Some(Key { name: name.clone(), value })
}

fn at_end(input: ParseStream) -> bool {
    input.is_empty() || input.peek(Token![,])
}

fn unknown(name: &Ident, place: Place) -> Error {
    let written = name.to_string();
    let words = || GRAMMAR.iter().filter(|(_, home, _)| *home == place).map(|(word, ..)| *word);
    let near = words()
        .map(|word| (strsim::damerau_levenshtein(&written.to_lowercase(), word), word))
        .filter(|(distance, word)| *distance <= word.len().div_ceil(3))
        .min();
    let advice = match near {
        Some((_, word)) => format!("did you mean `{word}`?"),
        None => {
            let list: Vec<_> = words().map(|word| format!("`{word}`")).collect();
            format!("{} takes {}", place.noun(), list.join(", "))
        }
    };
    Error::new(name.span(), format!("unknown `wire` key `{written}`; {advice}"))
}

fn number(input: ParseStream, what: &str) -> Result<Number> {
    let span = input.span();
    let refusal =
        || Error::new(span, format!("{what} is an integer literal from 0 to {}", u32::MAX));
    let token: LitInt = input.parse().map_err(|_| refusal())?;
    match token.base10_parse() {
        Ok(value) if at_end(input) => Ok(Number { token, value }),
        _ => Err(refusal()),
    }
}

fn numbers(input: ParseStream) -> Result<Vec<Number>> {
    let list;
    syn::parenthesized!(list in input);
    let numbers = list.parse_terminated(|input| number(input, "a retired number"), Token![,])?;
    Ok(numbers.into_iter().collect())
}

fn width(input: ParseStream) -> Result<u32> {
    let span = input.span();
    let name = input.parse::<Ident>().ok();
    [8, 16, 32, 64, 128]
        .into_iter()
        .find(|width| name.as_ref().is_some_and(|name| *name == format!("u{width}")))
        .ok_or_else(|| Error::new(span, "`flags` is one of `u8`, `u16`, `u32`, `u64` and `u128`"))
}

fn module(input: ParseStream) -> Result<Path> {
    if input.peek(syn::LitStr) {
        return Err(input.error("`with` takes a module's path, without quotes"));
    }
    input.call(Path::parse_mod_style)
}
