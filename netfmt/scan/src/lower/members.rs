//! A struct's or enum's fields, variants and attributes, as one kind of build has them.

use netfmt_schema::{Place, Style};
use syn::ext::IdentExt;
use syn::{Attribute, Meta};

use crate::cfg::{Attrs, Cond};
use crate::error::{Error, Result};
use crate::names::Decl;
use crate::types::Scope;

/// A definition, and what is taken to hold in the builds that send it.
pub(super) struct Build<'w> {
    pub(super) decl: &'w Decl,
    pub(super) scope: Scope<'w>,
    pub(super) facts: Cond,
    /// Whether conditions on a feature with "serde" in its name hold.
    pub(super) has_serde: bool,
}

/// A field or variant that the build has.
pub(super) struct Member<'w, T> {
    pub(super) syntax: &'w T,
    /// Its name, or its position.
    pub(super) name: String,
    pub(super) metas: Vec<Meta>,
    /// The condition on it that is still open.
    pub(super) cfg: Option<String>,
    pub(super) place: Option<Place>,
}

pub(super) enum Shape<'w> {
    Struct(&'w syn::Fields),
    Enum(Vec<Member<'w, syn::Variant>>),
}

impl<'w> Build<'w> {
    fn settle(&self, cond: &Cond) -> Cond {
        let is_serde = |part: &Cond| match part {
            Cond::Atom(text) => text.starts_with("feature") && text.contains("serde"),
            _ => false,
        };
        cond.given(&self.facts).settle(&|part| (self.has_serde && is_serde(part)).then_some(true))
    }

    fn attrs(&self, attrs: &[Attribute]) -> Result<Attrs> {
        Attrs::read(attrs).map_err(|error| self.decl.error(error))
    }

    fn applying(&self, attrs: &Attrs) -> Vec<Meta> {
        attrs
            .list
            .iter()
            .filter(|(when, _)| self.settle(when).is_true())
            .map(|(_, meta)| meta.clone())
            .collect()
    }

    /// The attributes on the definition itself.
    pub(super) fn metas(&self) -> Result<Vec<Meta>> {
        Ok(self.applying(self.decl.attrs()?))
    }

    fn member<T>(
        &self,
        syntax: &'w T,
        attrs: &[Attribute],
        name: String,
        place: Option<Place>,
    ) -> Result<Option<Member<'w, T>>> {
        let attrs = self.attrs(attrs)?;
        let exists = self.settle(&attrs.exists);
        Ok((!exists.is_false()).then(|| Member {
            syntax,
            name,
            metas: self.applying(&attrs),
            cfg: exists.text(),
            place,
        }))
    }

    pub(super) fn shape(&self) -> Result<Shape<'w>> {
        let variant = |variant: &'w syn::Variant| {
            self.member(
                variant,
                &variant.attrs,
                variant.ident.unraw().to_string(),
                self.scope.place(&variant.ident),
            )
            .transpose()
        };
        match self.decl.item()? {
            syn::Item::Struct(item) => Ok(Shape::Struct(&item.fields)),
            syn::Item::Enum(item) => {
                item.variants.iter().filter_map(variant).collect::<Result<_>>().map(Shape::Enum)
            }
            _ => Err(Error::new(format!("`{}` is neither a struct nor an enum", self.decl.name()))
                .at(self.decl.place())),
        }
    }

    pub(super) fn fields(&self, fields: &'w syn::Fields) -> Result<Vec<Member<'w, syn::Field>>> {
        let mut members = Vec::new();
        for field in fields {
            let (name, place) = match &field.ident {
                Some(ident) => (ident.unraw().to_string(), self.scope.place(ident)),
                None => (members.len().to_string(), self.scope.place(&field.ty)),
            };
            members.extend(self.member(field, &field.attrs, name, place)?);
        }
        Ok(members)
    }

    /// The conditions, still open, under which an attribute with one of these names applies.
    pub(super) fn open_conditions(&self, names: &[&str]) -> Result<Vec<Cond>> {
        let mut open = Vec::new();
        if !self.decl.text().contains("cfg_attr") {
            return Ok(open);
        }
        let mut add = |attrs: &Attrs| {
            let relevant = names.iter().flat_map(|name| attrs.named(name));
            let changes_bytes = |meta: &Meta| !is_only_bounds(meta);
            open.extend(
                relevant.filter(|(_, meta)| changes_bytes(meta)).map(|(when, _)| self.settle(when)),
            );
        };
        add(self.decl.attrs()?);
        let holders: Vec<(&[Attribute], &syn::Fields)> = match self.shape()? {
            Shape::Struct(fields) => vec![(&[], fields)],
            Shape::Enum(variants) => {
                variants.iter().map(|it| (&it.syntax.attrs[..], &it.syntax.fields)).collect()
            }
        };
        for (own, fields) in holders {
            for attrs in fields.iter().map(|field| &field.attrs[..]).chain([own]) {
                add(&self.attrs(attrs)?);
            }
        }
        open.retain(|cond| !cond.is_true() && !cond.is_false());
        open.sort();
        open.dedup();
        Ok(open)
    }
}

fn is_only_bounds(meta: &Meta) -> bool {
    type List = syn::punctuated::Punctuated<Meta, syn::Token![,]>;
    let options = meta.require_list().and_then(|list| list.parse_args_with(List::parse_terminated));
    options.is_ok_and(|options| {
        options
            .iter()
            .all(|it| ["bound", "crate", "borrow"].iter().any(|name| it.path().is_ident(name)))
    })
}

/// `count` is how many of `fields` the build has, skipped ones included.
pub(super) fn style(fields: &syn::Fields, count: usize) -> Style {
    match fields {
        syn::Fields::Named(_) => Style::Named,
        syn::Fields::Unnamed(_) if count == 1 => Style::Newtype,
        syn::Fields::Unnamed(_) => Style::Tuple,
        syn::Fields::Unit => Style::Unit,
    }
}

impl Member<'_, syn::Field> {
    /// The field as it is sent when no attribute says otherwise.
    pub(super) fn plain(&self, ty: netfmt_schema::Type) -> netfmt_schema::Field {
        let (cfg, place) = (self.cfg.clone(), self.place.clone());
        netfmt_schema::Field { cfg, place, ..netfmt_schema::Field::plain(&self.name, ty) }
    }
}

impl Member<'_, syn::Variant> {
    pub(super) fn plain(
        &self,
        keys: netfmt_schema::Keys,
        payload: netfmt_schema::Payload,
    ) -> netfmt_schema::Variant {
        let (cfg, place) = (self.cfg.clone(), self.place.clone());
        netfmt_schema::Variant {
            cfg,
            place,
            ..netfmt_schema::Variant::plain(&self.name, keys, payload)
        }
    }
}

/// The payload of a flat codec, which sends nothing for a unit.
pub(super) fn flat_payload(
    style: Style,
    mut fields: Vec<netfmt_schema::Field>,
) -> netfmt_schema::Payload {
    fields.retain(|field| field.ty != netfmt_schema::Type::Unit);
    let style = if fields.is_empty() { Style::Unit } else { style };
    netfmt_schema::Payload { style, fields, strict: false }
}

/// The variant that an enum's derived `Default` gives.
pub(super) fn default_variant(decl: &Decl) -> Option<String> {
    let syn::Item::Enum(item) = decl.item().ok()? else { return None };
    let is_default = |it: &&syn::Variant| Attrs::read(&it.attrs).is_ok_and(|it| it.has("default"));
    item.variants.iter().find(is_default).map(|it| it.ident.unraw().to_string())
}
