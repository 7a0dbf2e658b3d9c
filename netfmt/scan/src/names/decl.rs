//! One item of a module, impl or trait, parsed only when asked.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::Arc;
use std::thread::LocalKey;

use netfmt_schema::Place;
use syn::parse::{ParseStream, Parser};

use super::{DeclId, ImplHead, ModId, World};
use crate::cfg::{Attrs, Cond};
use crate::corrections::Correction;
use crate::error::{Error, Result};
use crate::parsing::{self, ATTRS, ITEMS, Shelf};
use crate::text::{
    Entry, EntryKind, Source, Span, Token, check_nesting, outline, tokens, tokens_before,
};
use crate::types::Ty;

pub(crate) struct Decl {
    pub(crate) id: DeclId,
    pub(crate) module: ModId,
    pub(crate) source: Arc<Source>,
    pub(crate) entry: Entry,
    /// The impl or trait that it is a member of.
    pub(crate) owner: Option<DeclId>,
    /// The macro call that made it.
    pub(crate) made_by: Option<DeclId>,
    /// Its own `cfg`s, and those of the call that made it.
    pub(crate) exists: Cond,
    /// Set while it is being resolved or evaluated, to catch a cycle.
    pub(crate) busy: Cell<bool>,
    pub(super) submodules: OnceCell<Vec<(Cond, ModId)>>,
    parsed: OnceCell<Result<Rc<syn::Item>>>,
    attrs: OnceCell<Result<Rc<Attrs>>>,
    members: OnceCell<Result<Vec<DeclId>>>,
    impl_head: OnceCell<Option<Box<ImplHead>>>,
    /// For an impl, its type and trait with its parameters left open.
    pub(crate) open_impl: OnceCell<Box<(Ty, Option<Ty>)>>,
}

impl Decl {
    pub(crate) fn kind(&self) -> EntryKind {
        self.entry.kind
    }

    pub(crate) fn name(&self) -> &str {
        let name = self.source.slice(self.entry.name);
        name.strip_prefix("r#").unwrap_or(name)
    }

    /// The names in its header, if it is an impl.
    pub(crate) fn impl_head(&self) -> Option<&ImplHead> {
        self.impl_head
            .get_or_init(|| ImplHead::at(&self.source, &self.entry).map(Box::new))
            .as_deref()
    }

    /// The path that a macro call starts with.
    pub(crate) fn macro_path(&self) -> Vec<&str> {
        self.name().split("::").map(str::trim).filter(|part| !part.is_empty()).collect()
    }

    pub(crate) fn text(&self) -> &str {
        self.source.slice(self.entry.whole)
    }

    pub(crate) fn attr_text(&self) -> &str {
        self.source.slice(self.entry.attrs)
    }

    pub(crate) fn place(&self) -> Option<Place> {
        self.source.place(self.entry.name)
    }

    /// The place of a span of [`Decl::item`] or [`Decl::attrs`].
    pub(crate) fn place_of(&self, span: proc_macro2::Span) -> Option<Place> {
        self.span_of(span).map_or_else(|| self.place(), |span| self.source.place(span))
    }

    pub(crate) fn span_of(&self, span: proc_macro2::Span) -> Option<Span> {
        let (range, base) = (span.byte_range(), self.entry.whole.start);
        let span = Span { start: base + range.start, end: base + range.end };
        (!range.is_empty() && span.end <= self.entry.whole.end).then_some(span)
    }

    pub(crate) fn error(&self, error: syn::Error) -> Error {
        Error::new(error.to_string()).at(self.place_of(error.span()))
    }

    /// All of it after its attributes and visibility.
    pub(crate) fn bare(&self) -> Span {
        let Entry { whole, attrs, vis, .. } = self.entry;
        Span { start: attrs.end.max(vis.end), end: whole.end }
    }

    pub(crate) fn tokens(&self) -> Result<Vec<Token<'_>>> {
        tokens(&self.source, self.bare())
    }

    /// What tells it from others of its name wherever each is written: an impl's header, and its condition.
    pub(crate) fn order(&self) -> (String, String) {
        let head =
            (self.kind() == EntryKind::Impl).then(|| tokens_before(&self.source, self.bare(), "{"));
        let words = head.into_iter().flatten().flatten().map(|it| it.text());
        (words.collect(), self.exists.to_string())
    }

    /// What stands before its body.
    fn head(&self) -> Span {
        let Entry { whole, body, .. } = self.entry;
        Span { start: whole.start, end: body.map_or(whole.end, |body| body.start - 1) }
    }

    /// Its syntax. An impl, trait or module comes without its members.
    pub(crate) fn item(&self) -> Result<&syn::Item> {
        let parsed = self.parsed.get_or_init(|| {
            let is_holder =
                matches!(self.kind(), EntryKind::Impl | EntryKind::Trait | EntryKind::Mod);
            let (span, tail) = match self.entry.body {
                Some(_) if is_holder => (self.head(), "{}"),
                _ => (self.entry.whole, ""),
            };
            self.parse(&ITEMS, span, tail, |input: ParseStream<'_>| input.parse())
        });
        parsed.as_deref().map_err(Error::clone)
    }

    pub(crate) fn attrs(&self) -> Result<&Attrs> {
        let attrs = self.attrs.get_or_init(|| {
            self.parse(&ATTRS, self.entry.attrs, "", |input: ParseStream<'_>| {
                Attrs::read(&input.call(syn::Attribute::parse_outer)?)
            })
        });
        attrs.as_deref().map_err(Error::clone)
    }

    /// Whether it has an attribute whose path ends in `name`. Most items are told without parsing.
    pub(crate) fn has_attr(&self, name: &str) -> bool {
        self.attr_text().contains(name) && self.attrs().is_ok_and(|attrs| attrs.has(name))
    }

    fn parse<T>(
        &self,
        shelf: &'static LocalKey<Shelf<T>>,
        span: Span,
        tail: &str,
        parser: impl Parser<Output = T>,
    ) -> Result<Rc<T>> {
        parsing::once(shelf, [self.source.slice(span), tail].concat(), |text| {
            check_nesting(&self.source, span)?;
            parser.parse_str(text).map_err(|error| {
                let span = self.span_of(error.span()).unwrap_or(self.entry.name);
                self.source.syntax_error(span, &error.to_string())
            })
        })
    }

    pub(crate) fn generics(&self) -> Result<Option<&syn::Generics>> {
        Ok(match self.item()? {
            syn::Item::Struct(item) => Some(&item.generics),
            syn::Item::Enum(item) => Some(&item.generics),
            syn::Item::Union(item) => Some(&item.generics),
            syn::Item::Type(item) => Some(&item.generics),
            syn::Item::Trait(item) => Some(&item.generics),
            syn::Item::Impl(item) => Some(&item.generics),
            _ => None,
        })
    }
}

/// Where a list of entries stands.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) module: ModId,
    pub(super) owner: Option<DeclId>,
    pub(super) made_by: Option<DeclId>,
}

impl World<'_> {
    /// The text of a declaration, to look for words in. It has no comments.
    pub(crate) fn words<'d>(&self, decl: &'d Decl) -> Cow<'d, str> {
        self.uncommented(decl, decl.entry.whole)
    }

    /// As [`World::words`], of its attributes alone.
    pub(crate) fn attr_words<'d>(&self, decl: &'d Decl) -> Cow<'d, str> {
        self.uncommented(decl, decl.entry.attrs)
    }

    fn uncommented<'d>(&self, decl: &'d Decl, span: Span) -> Cow<'d, str> {
        let text = decl.source.slice(span);
        if text.contains('/')
            && self.request.has(Correction::Comments)
            && let Ok(tokens) = tokens(&decl.source, span)
        {
            return Vec::from_iter(tokens.iter().map(Token::text)).join(" ").into();
        }
        text.into()
    }

    /// Makes a declaration of each entry that some build has.
    pub(super) fn declare(
        &self,
        source: &Arc<Source>,
        entries: &[Entry],
        site: Site,
    ) -> Vec<DeclId> {
        let declare = |entry: &Entry| {
            let mut decl = Box::new(Decl {
                id: DeclId(self.decls.len()),
                module: site.module,
                source: source.clone(),
                entry: *entry,
                owner: site.owner,
                made_by: site.made_by,
                exists: site.made_by.map_or(Cond::TRUE, |call| self.decl(call).exists.clone()),
                busy: Cell::new(false),
                submodules: OnceCell::new(),
                parsed: OnceCell::new(),
                attrs: OnceCell::new(),
                members: OnceCell::new(),
                impl_head: OnceCell::new(),
                open_impl: OnceCell::new(),
            });
            // Attributes that do not parse are reported if the item turns out to matter.
            if has_cfg(decl.attr_text())
                && let Ok(attrs) = decl.attrs()
            {
                decl.exists = self.settle(site.module, &decl.exists.and(&attrs.exists));
            }
            (!decl.exists.is_false()).then(|| self.decls.push_get(decl).id)
        };
        entries.iter().filter_map(declare).collect()
    }

    /// netfmt's own descriptions of types choose between shapes by codec.
    pub(crate) fn settle(&self, module: ModId, cond: &Cond) -> Cond {
        if !self.is_built_in(module) {
            return cond.clone();
        }
        cond.settle(&|part| match part {
            Cond::Atom(name) => Some(crate::known::holds(name, self.codec)),
            _ => None,
        })
    }

    /// The members of an impl or trait, with those that its macro calls make.
    pub(crate) fn members(&self, holder: DeclId) -> Result<&[DeclId]> {
        let decl = self.decl(holder);
        let members = decl.members.get_or_init(|| {
            let body = outline(&decl.source.text, decl.entry.body.unwrap_or_default());
            let body = body.map_err(|flaw| decl.source.error(&flaw))?;
            let site = Site { module: decl.module, owner: Some(holder), made_by: None };
            let mut members = self.declare(&decl.source, &body.entries, site);
            let mut next = 0;
            while let Some(&member) = members.get(next) {
                if self.decl(member).kind() == EntryKind::MacroCall {
                    members.extend(self.expand_call(member)?);
                }
                next += 1;
            }
            Ok(members)
        });
        members.as_deref().map_err(Error::clone)
    }

    /// The declarations that a macro call makes; none if the macro is another crate's.
    pub(super) fn expand_call(&self, call: DeclId) -> Result<Vec<DeclId>> {
        let decl = self.decl(call);
        let Some(output) = crate::macros::expand_item(self, decl)? else { return Ok(Vec::new()) };
        let site = Site { module: decl.module, owner: decl.owner, made_by: Some(call) };
        Ok(self.declare(&output, &output.outline()?.entries, site))
    }

    /// The calls that made `decl`, the innermost first.
    pub(crate) fn calls_behind(&self, decl: &Decl) -> impl Iterator<Item = &Decl> {
        let call = |id: Option<DeclId>| id.map(|id| self.decl(id));
        std::iter::successors(call(decl.made_by), move |made| call(made.made_by))
    }
}

fn has_cfg(attrs: &str) -> bool {
    attrs.match_indices("cfg").any(|(at, _)| attrs[at + 3..].trim_start().starts_with('('))
}
