//! The protocol crate as syn alone reads it, so that what netfmt overlooks is still found.

use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, Fields, Ident, ImplItem, Item, Meta, Token};

use super::SOURCES;
use crate::project::{Project, repository};

const CONFIG: &str = "[protocol.game]
codec = \"wire\"
version = \"redoubt_protocol::NETWORK_VERSION\"
";

/// That crate alone, recorded. It is checked several times as fast as the whole game.
pub(super) fn project() -> Project {
    let project = Project::empty();
    project.copy(&repository().join(SOURCES), SOURCES).write("netfmt.toml", CONFIG);
    for path in ["Cargo.toml", "game/protocol/Cargo.toml"] {
        project.copy(&repository().join(path), path);
    }
    project.expect("record", 0);
    project
}

pub(super) struct File {
    pub(super) path: String,
    pub(super) text: String,
    pub(super) items: Vec<Item>,
}

/// Some bytes of a file, and the text to put there.
pub(super) type Edit = (Range<usize>, String);

/// A struct or variant that is sent.
pub(super) struct Holder<'f> {
    pub(super) name: &'f Ident,
    pub(super) fields: &'f Fields,
    /// Those of the struct or enum.
    pub(super) attrs: &'f [Attribute],
}

/// A constant or function.
pub(super) struct Member<'f> {
    pub(super) name: &'f Ident,
    pub(super) body: Body<'f>,
    pub(super) is_agreed: bool,
    pub(super) is_associated: bool,
}

pub(super) enum Body<'f> {
    Value(&'f Expr),
    Block(&'f syn::Block),
}

pub(super) fn files() -> Vec<File> {
    let paths = walkdir::WalkDir::new(repository().join(SOURCES)).sort_by_file_name();
    let read = |entry: walkdir::DirEntry| {
        let text = std::fs::read_to_string(entry.path()).unwrap();
        let items = syn::parse_file(&text).unwrap().items;
        let hides_items = |item: &Item| match item {
            Item::Mod(module) => module.content.is_some(),
            item => matches!(item, Item::Macro(_)),
        };
        assert!(!items.iter().any(hides_items), "{entry:?} has items that this test cannot see");
        let path = entry.path().strip_prefix(repository()).unwrap().to_str().unwrap();
        File { path: path.replace('\\', "/"), text, items }
    };
    paths.into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file()).map(read).collect()
}

impl File {
    pub(super) fn slice(&self, syntax: &impl Spanned) -> &str {
        &self.text[bytes(syntax)]
    }

    pub(super) fn swap(&self, a: &impl Spanned, b: &impl Spanned) -> Vec<Edit> {
        vec![(bytes(a), self.slice(b).to_owned()), (bytes(b), self.slice(a).to_owned())]
    }

    pub(super) fn structs(&self) -> impl Iterator<Item = &syn::ItemStruct> {
        self.items.iter().filter_map(|item| match item {
            Item::Struct(item) if derives_wire(&item.attrs) => Some(item),
            _ => None,
        })
    }

    pub(super) fn enums(&self) -> impl Iterator<Item = &syn::ItemEnum> {
        self.items.iter().filter_map(|item| match item {
            Item::Enum(item) if derives_wire(&item.attrs) => Some(item),
            _ => None,
        })
    }

    /// With the structs of flags.
    pub(super) fn holders(&self) -> impl Iterator<Item = Holder<'_>> {
        let variants = self.enums().flat_map(|item| {
            let variants = item.variants.iter();
            variants.map(|it| Holder { name: &it.ident, fields: &it.fields, attrs: &item.attrs })
        });
        let structs = self.structs();
        structs
            .map(|it| Holder { name: &it.ident, fields: &it.fields, attrs: &it.attrs })
            .chain(variants)
    }

    pub(super) fn members(&self) -> Vec<Member<'_>> {
        let is_agreed = |attrs: &[Attribute]| attrs.iter().any(|it| has_word(it.path(), "agreed"));
        let mut found = Vec::new();
        for item in &self.items {
            let is_associated = matches!(item, Item::Impl(_));
            let mut add =
                |name, body, is_agreed| found.push(Member { name, body, is_agreed, is_associated });
            match item {
                Item::Const(it) => add(&it.ident, Body::Value(&it.expr), is_agreed(&it.attrs)),
                Item::Static(it) => add(&it.ident, Body::Value(&it.expr), is_agreed(&it.attrs)),
                Item::Fn(it) => add(&it.sig.ident, Body::Block(&it.block), is_agreed(&it.attrs)),
                Item::Impl(holder) => {
                    for member in &holder.items {
                        let (name, body, attrs) = match member {
                            ImplItem::Const(it) => (&it.ident, Body::Value(&it.expr), &it.attrs),
                            ImplItem::Fn(it) => (&it.sig.ident, Body::Block(&it.block), &it.attrs),
                            _ => continue,
                        };
                        add(name, body, is_agreed(attrs) || is_agreed(&holder.attrs));
                    }
                }
                _ => {}
            }
        }
        found
    }
}

pub(super) fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    let mut text = text.to_owned();
    edits.sort_by_key(|(range, _)| range.start);
    edits.into_iter().rev().for_each(|(range, new)| text.replace_range(range, &new));
    text
}

pub(super) fn bytes(syntax: &impl Spanned) -> Range<usize> {
    syntax.span().byte_range()
}

pub(super) fn before(syntax: &impl Spanned, text: &str) -> Edit {
    let start = bytes(syntax).start;
    (start..start, text.to_owned())
}

pub(super) fn line(syntax: &impl Spanned) -> usize {
    syntax.span().start().line
}

/// Every token, with the groups opened.
pub(super) fn leaves(syntax: &impl ToTokens) -> Vec<TokenTree> {
    fn open(tokens: TokenStream) -> Vec<TokenTree> {
        let inner = |tree| match tree {
            TokenTree::Group(group) => open(group.stream()),
            leaf => vec![leaf],
        };
        tokens.into_iter().flat_map(inner).collect()
    }
    open(syntax.to_token_stream())
}

pub(super) fn has_word(syntax: &impl ToTokens, word: &str) -> bool {
    leaves(syntax).iter().any(|it| matches!(it, TokenTree::Ident(name) if name == word))
}

fn derives_wire(attrs: &[Attribute]) -> bool {
    attrs.iter().any(|it| it.path().is_ident("derive") && has_word(it, "Wire"))
}

/// What is inside `#[wire(..)]`.
pub(super) fn keys(attrs: &[Attribute]) -> Vec<Meta> {
    let lists = attrs.iter().filter(|it| it.path().is_ident("wire"));
    let parse = Punctuated::<Meta, Token![,]>::parse_terminated;
    lists.flat_map(|it| it.parse_args_with(parse).unwrap()).collect()
}

pub(super) fn key(attrs: &[Attribute], name: &str) -> Option<Meta> {
    keys(attrs).into_iter().find(|it| it.path().is_ident(name))
}

pub(super) fn value(key: &Meta) -> &Expr {
    &key.require_name_value().unwrap().value
}
