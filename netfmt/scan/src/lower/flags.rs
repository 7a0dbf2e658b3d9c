//! What a `bitflags!` type sends.

use netfmt_schema::{Body, Flag, FlagStyle, Flags, Type};

use super::Lowerer;
use super::derives::Family;
use super::members::Build;
use super::options::Options;
use crate::error::{Error, Result};
use crate::macros::{FLAGS_MARK, FLAGS_TYPE_MARK};
use crate::names::Decl;
use crate::text::EntryKind;
use crate::types::{Scope, Stuck};

impl<'w> Lowerer<'w, '_> {
    /// The impl that `bitflags!` makes for a struct, if it does.
    pub(super) fn flags_impl(&self, decl: &Decl) -> Option<&'w Decl> {
        if decl.kind() != EntryKind::Struct || decl.entry.body.is_some() {
            return None;
        }
        let is_for = |it: &&Decl| {
            it.has_attr(FLAGS_MARK)
                && it.impl_head().is_some_and(|head| head.self_name == decl.name())
        };
        self.world
            .all_decls(decl.module)
            .filter(|it| it.made_by.is_some() && it.kind() == EntryKind::Impl)
            .find(is_for)
    }

    pub(super) fn derived_flags(&mut self, build: &Build<'w>) -> Result<Body> {
        let (world, metas) = (self.world, build.metas()?);
        let package = world.package_of(build.decl.module);
        let series = package
            .and_then(|package| {
                Some(world.packages.series(package, package.dependency("bitflags")?))
            })
            .transpose()?;
        let is_first = series.is_some_and(|series| series == "1" || series.starts_with("0."));
        // bitflags 1 declares `struct Flags { bits: T }`; bitflags 2 wraps a type that writes names.
        let style = match self.mode.family == Family::Serde
            && build.decl.has_attr(FLAGS_TYPE_MARK)
            && !world.codec.is_flat()
        {
            true if is_first
                && !Options::read(&build.scope, &metas, "serde")?.has("transparent") =>
            {
                FlagStyle::Field
            }
            true if !is_first && world.codec.is_readable() => FlagStyle::Names,
            _ => FlagStyle::Number,
        };
        self.flags(build.decl, style)
    }

    pub(super) fn flags(&mut self, decl: &'w Decl, style: FlagStyle) -> Result<Body> {
        let world = self.world;
        let unreadable =
            || Error::new(format!("cannot read the flags of `{}`", decl.name())).at(decl.place());
        let (holder, syn::Item::Struct(item)) =
            (self.flags_impl(decl).ok_or_else(unreadable)?, decl.item()?)
        else {
            return Err(unreadable());
        };
        let repr = world
            .ty(&Scope::of(decl), &item.fields.iter().next().ok_or_else(unreadable)?.ty)?
            .scalar();
        let scope = world.open_impl(holder)?.scope;
        let mut flags: Vec<Flag> = Vec::new();
        for member in world
            .members(holder.id)?
            .iter()
            .map(|id| world.decl(*id))
            .filter(|member| member.name() != "_")
        {
            let (mask, width) = match (
                world.constant(member, &scope.for_member(member)).map(|it| it.as_int()),
                repr.and_then(|it| it.bits()),
            ) {
                (Err(Stuck::Failed(error)), _) => return Err(error),
                (Ok(Some(mask)), Some(width)) => (mask as u128, width),
                _ => {
                    return Ok(Body::Alias(Type::Coded {
                        code: vec![self.code_name(holder.id)],
                        over: vec![],
                    }));
                }
            };
            let cfg = member.exists.given(&holder.exists).text();
            flags.push(Flag {
                name: member.name().to_owned(),
                mask: mask & (u128::MAX >> (128 - width)),
                cfg,
                place: member.place(),
            });
        }
        Ok(Body::Flags(Flags {
            style,
            repr: repr.ok_or_else(unreadable)?,
            flags: sent(flags, style),
            retired: Vec::new(),
        }))
    }
}

/// The flags that say something on the wire: not one that only sums up others.
fn sent(mut flags: Vec<Flag>, style: FlagStyle) -> Vec<Flag> {
    // Names are written in the order of their declaration, so there an early sum is sent.
    if style != FlagStyle::Names {
        flags.sort_by_key(|flag| flag.mask.count_ones());
    }
    let mut covered = 0;
    flags.retain(|flag| {
        let is_new = flag.mask & !covered != 0;
        covered |= flag.mask;
        is_new
    });
    match style {
        FlagStyle::Names => flags.sort_by(|a, b| a.name.cmp(&b.name)),
        _ => flags.sort_by_key(|flag| flag.mask),
    }
    flags
}
