//! The options in attributes such as `#[serde(a, b = "c")]`.

use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Expr, Lit, LitStr, Meta, Token};

use super::Case;
use crate::error::{Result, suggestion};
use crate::types::Scope;

/// All the options of one attribute name on one item, field or variant.
pub(super) struct Options<'s> {
    scope: &'s Scope<'s>,
    list: Vec<Meta>,
}

/// A setting for writing, and one for reading.
pub(super) type Both<T> = [Option<T>; 2];

fn inside(scope: &Scope<'_>, meta: &Meta) -> Result<Vec<Meta>> {
    let Meta::List(list) = meta else { return Ok(Vec::new()) };
    let parsed = list.parse_args_with(|input: ParseStream<'_>| {
        Punctuated::<Meta, Token![,]>::parse_terminated_with(input, option)
    });
    parsed
        .map(Vec::from_iter)
        .map_err(|cause| scope.error(meta, format!("cannot parse this attribute: {cause}")))
}

/// An option may be named by a keyword, as serde_as's `as` is.
fn option(input: ParseStream<'_>) -> syn::Result<Meta> {
    if !input.peek(Token![as]) {
        return input.parse();
    }
    let path = input.call(syn::Ident::parse_any)?.into();
    Ok(Meta::NameValue(syn::MetaNameValue {
        path,
        eq_token: input.parse()?,
        value: input.parse()?,
    }))
}

impl<'s> Options<'s> {
    pub(super) fn read(scope: &'s Scope<'s>, metas: &[Meta], attribute: &str) -> Result<Self> {
        let mut list = Vec::new();
        for meta in metas
            .iter()
            .filter(|meta| meta.path().segments.last().is_some_and(|last| last.ident == attribute))
        {
            list.extend(inside(scope, meta)?);
        }
        Ok(Self { scope, list })
    }

    /// Refuses an option that is not among the words of `known`, since it may change the bytes.
    pub(super) fn only(self, known: &str) -> Result<Self> {
        let is_known =
            |meta: &&Meta| known.split_whitespace().any(|name| meta.path().is_ident(name));
        let Some(unknown) = self.list.iter().find(|meta| !is_known(meta)) else { return Ok(self) };
        let name = crate::types::segments(unknown.path()).join("::");
        let help = suggestion(&name, known.split_whitespace())
            .unwrap_or_else(|| super::overrides::HINT.to_owned());
        Err(self
            .scope
            .error(unknown.path(), format!("netfmt does not know the option `{name}` here"))
            .help(help))
    }

    pub(super) fn get(&self, name: &str) -> Option<&Meta> {
        self.list.iter().find(|meta| meta.path().is_ident(name))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Whether it is `name = true`.
    pub(super) fn is_true(&self, name: &str) -> bool {
        matches!(self.get(name).and_then(literal), Some(Lit::Bool(value)) if value.value)
    }

    pub(super) fn text(&self, name: &str) -> Option<String> {
        self.get(name).and_then(string).map(LitStr::value)
    }

    /// The text of every option with this name.
    pub(super) fn texts(&self, name: &str) -> Vec<String> {
        self.list
            .iter()
            .filter(|meta| meta.path().is_ident(name))
            .filter_map(string)
            .map(LitStr::value)
            .collect()
    }

    /// The Rust syntax in `name = "..."`.
    pub(super) fn parsed<T: syn::parse::Parse>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &LitStr| {
            let source = crate::text::Source::built_in(&text.value());
            crate::text::check_nesting(&source, source.whole())
                .map_err(|error| error.at(self.scope.place(text)))?;
            text.parse()
                .map_err(|cause| self.scope.error(text, format!("cannot parse `{name}`: {cause}")))
        };
        self.get(name).and_then(string).map(parse).transpose()
    }

    /// `name = ".."`, or `name(serialize = "..", deserialize = "..")`.
    pub(super) fn both(&self, name: &str) -> Result<Both<String>> {
        let mut both = [None, None];
        for meta in self.list.iter().filter(|meta| meta.path().is_ident(name)) {
            let inner = Self { scope: self.scope, list: inside(self.scope, meta)? };
            for (slot, side) in both.iter_mut().zip(["serialize", "deserialize"]) {
                *slot = slot
                    .take()
                    .or_else(|| inner.text(side))
                    .or_else(|| string(meta).map(LitStr::value));
            }
        }
        Ok(both)
    }

    pub(super) fn cases(&self, name: &str) -> Result<Both<Case>> {
        let case = |text: Option<String>| {
            let Some(text) = text else { return Ok(None) };
            let found = Case::NAMES.iter().find(|(known, _)| *known == text).map(|(_, case)| *case);
            let error = || {
                self.scope.error(&self.get(name), format!("`{text}` is not a rule for `{name}`"))
            };
            found
                .map(Some)
                .ok_or_else(|| error().help(suggestion(&text, Case::NAMES.map(|(name, _)| name))))
        };
        let [write, read] = self.both(name)?;
        Ok([case(write)?, case(read)?])
    }

    /// `[writes, reads]`, by serde's three `skip` options.
    pub(super) fn directions(&self) -> [bool; 2] {
        ["skip_serializing", "skip_deserializing"].map(|name| !self.has(name) && !self.has("skip"))
    }
}

fn literal(meta: &Meta) -> Option<&Lit> {
    match meta {
        Meta::NameValue(syn::MetaNameValue { value: Expr::Lit(value), .. }) => Some(&value.lit),
        _ => None,
    }
}

fn string(meta: &Meta) -> Option<&LitStr> {
    match literal(meta)? {
        Lit::Str(text) => Some(text),
        _ => None,
    }
}
