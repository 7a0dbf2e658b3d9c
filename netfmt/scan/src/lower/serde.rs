//! What serde's derives send, attribute by attribute.

use netfmt_schema::{
    Body, Codec, Enum, Fallback, Field, Key, Keys, Layout, Omit, Payload, Scalar, Style, Tagging,
    Type, Variant,
};

use super::data::combine;
use super::derives::Family;
use super::members::{Build, Member, Shape, flat_payload, style};
use super::options::{Both, Options};
use super::{Case, Lowerer, applied};
use crate::corrections::Correction;
use crate::error::{Error, Result};
use crate::text::mentions;
use crate::types::{Stuck, Ty, segments};

const CONTAINER: &str = "rename rename_all rename_all_fields deny_unknown_fields tag content untagged bound \
    default remote transparent from try_from into crate expecting variant_identifier field_identifier";
const VARIANT: &str = "rename alias rename_all skip skip_serializing skip_deserializing with serialize_with \
    deserialize_with bound borrow other untagged";
const FIELD: &str = "rename alias default flatten skip skip_serializing skip_deserializing skip_serializing_if \
    with serialize_with deserialize_with borrow bound getter";

/// What a container says about all of its fields.
#[derive(Clone, Copy)]
struct Rules<'o> {
    container: &'o Options<'o>,
    cases: Both<Case>,
    /// serde_with's `skip_serializing_none`.
    omits_none: bool,
    /// Whether the fields are sent by their keys.
    is_map: bool,
    /// `[writes, reads]`: the directions that go by the fields, not by hand or through a proxy.
    derived: [bool; 2],
}

impl Rules<'_> {
    /// Whether a member takes part in a direction that is derived.
    fn sends(&self, member: &Options<'_>) -> bool {
        member.directions().into_iter().zip(self.derived).any(|(own, derived)| own && derived)
    }
}

impl<'w> Lowerer<'w, '_> {
    pub(super) fn serde(&mut self, build: &Build<'w>, is_repr: bool) -> Result<Body> {
        let metas = build.metas()?;
        let options = Options::read(&build.scope, &metas, "serde")?.only(CONTAINER)?;
        let omits_none = metas
            .iter()
            .any(|meta| segments(meta.path()).ends_with(&["skip_serializing_none".into()]));
        let [write, read] = Family::Serde.derives(self.world, build.decl)?.sides;
        let rules = Rules {
            container: &options,
            cases: options.cases("rename_all")?,
            omits_none,
            is_map: false,
            derived: [
                write.is_some() && !options.has("into"),
                read.is_some() && !options.has("from") && !options.has("try_from"),
            ],
        };
        match build.shape()? {
            Shape::Enum(variants) if is_repr => self.repr_enum(build, &variants),
            Shape::Enum(variants) => self.serde_enum(build, &variants, rules),
            Shape::Struct(fields) => {
                let mut payload = self.payload(build, fields, rules)?;
                if options.has("transparent") {
                    payload
                        .fields
                        .retain(|field| !matches!(field.ty, Type::Unit | Type::Array(_, 0)));
                    payload = newtype(payload.fields.pop());
                }
                if let Some(tag) = options.text("tag") {
                    let name = options.both("rename")?[0]
                        .take()
                        .unwrap_or_else(|| build.decl.name().to_owned());
                    let mut field =
                        Field::plain(&tag, Type::Only(name, Type::Scalar(Scalar::String).into()));
                    field.keys.read.clear();
                    payload.fields.insert(0, field);
                }
                Ok(Body::Struct(payload))
            }
        }
    }

    /// serde_repr sends the discriminant.
    fn repr_enum(
        &mut self,
        build: &Build<'w>,
        variants: &[Member<'w, syn::Variant>],
    ) -> Result<Body> {
        let metas = build.metas()?;
        let reprs = Options::read(&build.scope, &metas, "repr")?;
        let names = [
            "u8", "u16", "u32", "u64", "usize", "u128", "i8", "i16", "i32", "i64", "isize", "i128",
        ];
        let repr = names
            .iter()
            .find(|name| reprs.has(name))
            .and_then(|name| Scalar::from_name(&name.replace("size", "64")));
        let repr = repr.ok_or_else(|| {
            Error::new("serde_repr needs a `#[repr]` with an integer type").at(build.decl.place())
        })?;
        let numbers =
            match self.world.discriminants(&build.scope, variants.iter().map(|it| it.syntax)) {
                Ok(numbers) => numbers,
                Err(stuck) => return self.by_definition(build, stuck),
            };
        let mut lowered = Vec::new();
        for (member, number) in variants.iter().zip(numbers) {
            let catch_all = Options::read(&build.scope, &member.metas, "serde")?.has("other");
            lowered.push(Variant {
                catch_all,
                ..member.plain(Keys::both(Key::Number(number)), Payload::default())
            });
        }
        Ok(sorted_enum(Tagging::Repr(repr), lowered))
    }

    /// A type whose numbers cannot be worked out is tracked by its tokens.
    pub(super) fn by_definition(&mut self, build: &Build<'w>, stuck: Stuck) -> Result<Body> {
        match stuck {
            Stuck::Failed(error) => Err(error),
            Stuck::Unknown => Ok(Body::Alias(Type::Coded {
                code: vec![self.code_name(build.decl.id)],
                over: vec![],
            })),
        }
    }

    fn serde_enum(
        &mut self,
        build: &Build<'w>,
        variants: &[Member<'w, syn::Variant>],
        rules: Rules<'_>,
    ) -> Result<Body> {
        let (container, is_flat) = (rules.container, self.world.codec.is_flat());
        let tagging = match (container.text("tag"), container.text("content")) {
            _ if container.has("untagged") => Tagging::Untagged,
            (Some(_), Some(_)) if is_flat => Tagging::Adjacent(String::new(), String::new()),
            (Some(tag), Some(content)) => Tagging::Adjacent(tag, content),
            (Some(tag), None) => Tagging::Internal(tag),
            (None, _) if is_flat => Tagging::Index,
            (None, _) => Tagging::External,
        };
        let is_numbered = is_flat && matches!(tagging, Tagging::Index | Tagging::Adjacent(..));
        let (mut lowered, mut readable) = (Vec::new(), 0);
        for (position, member) in (0..).zip(variants) {
            let options = Options::read(&build.scope, &member.metas, "serde")?.only(VARIANT)?;
            let [writes, reads] = options.directions();
            let untagged = options.has("untagged") || tagging == Tagging::Untagged;
            // The writer counts every variant, but the reader only those that it reads.
            let keys = match is_numbered && !untagged {
                true => Keys {
                    write: writes.then_some(Key::Number(position)),
                    read: Vec::from_iter(reads.then_some(Key::Number(readable))),
                },
                false => keys(
                    &member.name,
                    &options,
                    rules.cases.map(|case| Some(case?.of_variant(&member.name))),
                    untagged,
                )?,
            };
            readable += i128::from(reads);
            if rules.sends(&options) {
                let ([write, read], [all_write, all_read]) =
                    (options.cases("rename_all")?, container.cases("rename_all_fields")?);
                let mut payload = self.variant_payload(
                    build,
                    member,
                    &options,
                    Rules { cases: [write.or(all_write), read.or(all_read)], ..rules },
                )?;
                // toml checks the keys of a variant itself.
                payload.strict |= self.world.codec == Codec::Toml
                    && tagging == Tagging::External
                    && !untagged
                    && payload.style == Style::Named
                    && !payload.fields.iter().any(|it| it.flatten);
                lowered.push(Variant {
                    catch_all: options.has("other"),
                    untagged,
                    ..member.plain(keys, payload)
                });
            }
        }
        Ok(sorted_enum(tagging, lowered))
    }

    fn variant_payload(
        &mut self,
        build: &Build<'w>,
        member: &Member<'w, syn::Variant>,
        options: &Options<'_>,
        rules: Rules<'_>,
    ) -> Result<Payload> {
        let functions = self.used_functions(&build.scope, functions(options)?, rules.derived);
        if functions.iter().all(Option::is_none) {
            let payload = self.payload(build, &member.syntax.fields, rules)?;
            let is_skipped = payload.style == Style::Newtype && payload.fields.is_empty();
            return Ok(if is_skipped { Payload::default() } else { payload });
        }
        let types = build
            .fields(&member.syntax.fields)?
            .into_iter()
            .map(|field| self.world.ty(&build.scope, &field.syntax.ty));
        let mut types = types.collect::<Result<Vec<_>>>()?;
        let whole = if types.len() == 1 { types.remove(0) } else { Ty::Tuple(types) };
        let ty = self.with_functions(&build.scope, &functions, &whole)?;
        Ok(newtype(Some(Field { place: member.place.clone(), ..Field::plain("0", ty) })))
    }

    fn payload(
        &mut self,
        build: &Build<'w>,
        fields: &'w syn::Fields,
        rules: Rules<'_>,
    ) -> Result<Payload> {
        let mut members = build.fields(fields)?;
        if self.world.request.has(Correction::Adapters) && build.decl.attr_text().contains("apply")
        {
            applied::apply(&build.scope, &build.metas()?, &mut members)?;
        }
        let style = style(fields, members.len());
        let flattens = |it: &Member<'_, _>| {
            Options::read(&build.scope, &it.metas, "serde")
                .is_ok_and(|options| options.has("flatten"))
        };
        let is_map = style == Style::Named
            && (self.world.codec.layout() == Layout::Maps || members.iter().any(flattens));
        let mut lowered = Vec::new();
        for member in &members {
            lowered.extend(self.serde_field(build, member, style, Rules { is_map, ..rules })?);
        }
        if self.world.codec.is_flat() {
            return Ok(flat_payload(style, lowered));
        }
        if is_map {
            // The order of flattened fields decides which one takes a key, so the sort keeps it.
            lowered.sort_by(|a, b| {
                (a.flatten, a.keys.first().filter(|_| !a.flatten))
                    .cmp(&(b.flatten, b.keys.first().filter(|_| !b.flatten)))
            });
        }
        Ok(Payload {
            style,
            fields: lowered,
            strict: style == Style::Named && rules.container.has("deny_unknown_fields"),
        })
    }

    fn serde_field(
        &mut self,
        build: &Build<'w>,
        member: &Member<'w, syn::Field>,
        style: Style,
        rules: Rules<'_>,
    ) -> Result<Option<Field>> {
        let (scope, is_flat) = (&build.scope, self.world.codec.is_flat());
        let options = Options::read(scope, &member.metas, "serde")?.only(FIELD)?;
        if !rules.sends(&options) {
            return Ok(None);
        }
        let (functions, adapters) = (
            self.used_functions(scope, functions(&options)?, rules.derived),
            Options::read(scope, &member.metas, "serde_as")?,
        );
        let mut is_written_as_option = false;
        let ty = self.at_field(scope, &member.syntax.ty, |this, ty| {
            is_written_as_option = ty.foreign_name() == Some("Option");
            let mut sides = [None, None];
            for (side, key) in sides.iter_mut().zip(["serialize_as", "deserialize_as"]) {
                let adapter: Option<syn::Type> = adapters
                    .parsed(key)?
                    .map_or_else(|| adapters.parsed("as"), |it| Ok(Some(it)))?;
                *side = adapter
                    .map(|adapter| this.adapted(scope.module, &this.world.ty(scope, &adapter)?, ty))
                    .transpose()?;
            }
            match sides {
                [None, None] => this.with_functions(scope, &functions, ty),
                [Some(write), Some(read)] => {
                    Ok(combine(Some(write), Some(read)).unwrap_or(Type::Unit))
                }
                [write, read] => {
                    Ok(combine(write.or(this.lower(ty).ok()), read.or(this.lower(ty).ok()))
                        .unwrap_or(Type::Unit))
                }
            }
        });
        let getter =
            options.parsed("getter")?.filter(|_| self.world.request.has(Correction::Adapters));
        let ty = match getter.map(|it| self.function_code(scope, &it)).transpose()?.flatten() {
            Some(code) => Type::Via { code: vec![code], ty: ty.into() },
            None => ty,
        };
        let mut field = member.plain(ty);
        let cased = rules.cases.map(|case| Some(case?.of_field(&member.name)));
        field.asks_default = options.has("default") || rules.container.has("default");
        field.flatten = options.has("flatten");
        field.keys =
            keys(&member.name, &options, cased, is_flat || style != Style::Named || field.flatten)?;
        field.omit = match options.parsed::<syn::ExprPath>("skip_serializing_if")? {
            Some(test) => Some(self.omit(scope, &test, &member.syntax.ty)?),
            None if rules.omits_none
                && is_written_as_option
                && !member.metas.iter().any(|it| it.path().is_ident("serialize_always")) =>
            {
                Some(Omit::Standard("is_none".into()))
            }
            // TOML has no null, so its writer leaves out a field that is `None`.
            None if self.world.codec == Codec::Toml
                && rules.is_map
                && rules.derived[0]
                && matches!(field.ty, Type::Option(_)) =>
            {
                Some(Omit::Standard("is_none".into()))
            }
            None => None,
        };
        if !is_flat {
            // A missing `Option` is `None`, unless a function reads the field.
            let is_optional = rules.is_map
                && functions[1].is_none()
                && matches!(field.ty, Type::Option(_))
                && !adapters.has("no_default");
            let fallback =
                self.fallback(build, member, [&options, rules.container], field.omit.is_some())?;
            field.fallback = fallback.or(is_optional.then_some(Fallback::Standard));
        }
        Ok(Some(field))
    }

    fn fallback(
        &mut self,
        build: &Build<'w>,
        member: &Member<'w, syn::Field>,
        [own, container]: [&Options<'_>; 2],
        is_omitted: bool,
    ) -> Result<Option<Fallback>> {
        let Some(options) = [own, container].into_iter().find(|options| options.has("default"))
        else {
            return Ok(None);
        };
        let code = match options.parsed::<syn::ExprPath>("default")? {
            Some(function) if is_standard_default(&function) => {
                return Ok(Some(Fallback::Standard));
            }
            Some(function) if is_omitted => self.function_code(&build.scope, &function)?,
            Some(_) => return Ok(Some(Fallback::Custom)),
            None => {
                let ty = if own.has("default") {
                    Some(self.world.ty(&build.scope, &member.syntax.ty)?)
                } else {
                    build.scope.self_ty.clone()
                };
                let by_hand = |ty: &Ty| match ty {
                    Ty::Own(id, _) => {
                        !mentions(&self.world.attr_words(self.world.decl(*id)), "Default")
                    }
                    _ => false,
                };
                match ty.filter(by_hand) {
                    Some(_) if !is_omitted => None,
                    Some(ty) => self.impl_code(&self.world.trait_impls(&ty, "Default")?)?.pop(),
                    None => return Ok(Some(Fallback::Standard)),
                }
            }
        };
        Ok(Some(code.map_or(Fallback::Custom, Fallback::Code)))
    }
}

fn is_standard_default(function: &syn::ExprPath) -> bool {
    let path = segments(&function.path).join("::");
    ["Default::default", "Vec::new", "String::new", "Map::new", "Set::new"]
        .iter()
        .any(|known| path.ends_with(known))
}

/// The functions that write and read a field or variant in place of its type's own impls.
fn functions(options: &Options<'_>) -> Result<Both<syn::ExprPath>> {
    let in_module = |name: &str| {
        let mut path = options.parsed::<syn::ExprPath>("with")?;
        path.iter_mut().for_each(|it| {
            it.path
                .segments
                .push(syn::Ident::new(name, syn::spanned::Spanned::span(&it.path)).into())
        });
        Ok::<_, Error>(path)
    };
    Ok([
        options.parsed("serialize_with")?.or(in_module("serialize")?),
        options.parsed("deserialize_with")?.or(in_module("deserialize")?),
    ])
}

/// A member's keys. `cased` is its name under the container's `rename_all`.
fn keys(name: &str, options: &Options<'_>, cased: Both<String>, is_unsent: bool) -> Result<Keys> {
    let [writes, reads] = options.directions();
    let ([write, read], [cased_write, cased_read]) = (options.both("rename")?, cased);
    let key = |chosen: Option<String>| {
        Key::Name(chosen.filter(|_| !is_unsent).unwrap_or_else(|| name.to_owned()))
    };
    let mut read = vec![key(read.or(cased_read))];
    read.extend(options.texts("alias").into_iter().map(Some).map(key));
    read.sort();
    read.dedup();
    Ok(Keys {
        write: writes.then(|| key(write.or(cased_write))),
        read: if reads { read } else { Vec::new() },
    })
}

pub(super) fn newtype(field: Option<Field>) -> Payload {
    let plain = |field: Field| Field {
        place: field.place,
        cfg: field.cfg,
        ..Field::plain(&field.name, field.ty)
    };
    Payload { style: Style::Newtype, fields: field.map(plain).into_iter().collect(), strict: false }
}

/// Tagged variants go by their keys. Untagged ones are tried in order, and keep it.
pub(super) fn sorted_enum(tagging: Tagging, mut variants: Vec<Variant>) -> Body {
    variants.sort_by_cached_key(|variant| {
        (variant.untagged, variant.keys.first().filter(|_| !variant.untagged).cloned())
    });
    Body::Enum(Enum { tagging, variants, retired: Vec::new() })
}
