//! How a struct or enum of the project is sent: by its derives, through a proxy, or by hand.

use netfmt_schema::{Body, Name, Scalar, Type};

use super::derives::{Derive, Family};
use super::members::Build;
use super::options::Options;
use super::overrides::HINT;
use super::{Lowerer, Subject};
use crate::cfg::Cond;
use crate::error::{Error, Result};
use crate::limits::INSTANCE_PARTS;
use crate::macros::FLAGS_TYPE_MARK;
use crate::names::{Decl, DeclId, Gap};
use crate::text::{EntryKind, Kind};
use crate::types::{Impl, Ty};

/// How one direction is done.
enum Side {
    Fields,
    Other(Type),
    Absent,
}

impl<'w> Lowerer<'w, '_> {
    /// The definition of `ty` in the builds that derive for it and in which `when` holds.
    pub(super) fn build(&self, ty: &Ty, when: &Cond) -> Result<Build<'w>> {
        let Ty::Own(id, args) = ty else {
            return Err(Error::new("this is neither a struct nor an enum"));
        };
        let (decl, family) = (self.world.decl(*id), self.mode.family);
        let facts = family.derives(self.world, decl)?.facts.and(when);
        Ok(Build {
            decl,
            scope: self.world.scope_in(decl, args)?,
            facts,
            has_serde: family == Family::Serde,
        })
    }

    pub(super) fn data(&mut self, ty: &Ty) -> Result<Body> {
        let build = self.build(ty, &Cond::TRUE)?;
        self.check_neighbours(build.decl)?;
        let parts = self.instance_parts.entry(build.decl.id).or_default();
        *parts += ty.measure().1;
        if *parts > INSTANCE_PARTS {
            let message = format!(
                "the instances of `{}` grow past the limit of {INSTANCE_PARTS} parts",
                build.decl.name()
            );
            return Err(Error::new(message).at(build.decl.place()));
        }
        let family = self.mode.family;
        let open = build.open_conditions(family.attributes())?;
        if open.is_empty() {
            return self.sent(ty, &Cond::TRUE);
        }
        let otherwise = open.iter().fold(Cond::TRUE, |rest, when| rest.and(&when.clone().not()));
        let mut choices: Vec<(String, Type)> = Vec::new();
        for when in open.into_iter().chain([otherwise]) {
            choices
                .push((when.to_string(), self.named(Subject::Derived(ty.clone(), family, when))));
        }
        Ok(Body::Alias(Type::Either(choices)))
    }

    /// With no condition this is the derived half of a type whose other half is written by hand.
    pub(super) fn derived(&mut self, ty: &Ty, when: &Cond) -> Result<Body> {
        match when.is_true() {
            true => self.fields_of(ty, when),
            false => self.sent(ty, when),
        }
    }

    /// A file that holds something sent is read for its other types too, so that a syntax error
    /// which hides where one item ends cannot pass unseen.
    pub(super) fn check_neighbours(&mut self, decl: &Decl) -> Result<()> {
        if self.checked_modules.insert(decl.module) && !self.world.is_built_in(decl.module) {
            self.world.expand(decl.module);
            if let Some(gap) = self.world.gaps(decl.module).into_iter().find(Gap::is_past_limit) {
                return Err(gap.error);
            }
            for other in self
                .world
                .known_decls(decl.module)
                .filter(|it| it.kind().is_data() && it.made_by.is_none())
            {
                other.item()?;
            }
        }
        Ok(())
    }

    fn sent(&mut self, ty: &Ty, when: &Cond) -> Result<Body> {
        let build = self.build(ty, when)?;
        let derives = self.mode.family.derives(self.world, build.decl)?.sides;
        let sides = [self.side(ty, &build, derives[0], 0)?, self.side(ty, &build, derives[1], 1)?];
        match &sides {
            [Side::Absent, Side::Absent] => return self.unsendable(build.decl),
            [Side::Fields | Side::Absent, Side::Fields | Side::Absent] => {
                return self.fields_of(ty, when);
            }
            _ => {}
        }
        let [write, read] = sides.map(|side| match side {
            Side::Fields => {
                Some(self.named(Subject::Derived(ty.clone(), self.mode.family, Cond::TRUE)))
            }
            Side::Other(ty) => Some(ty),
            Side::Absent => None,
        });
        Ok(Body::Alias(combine(write, read).unwrap_or(Type::Unit)))
    }

    fn unsendable(&mut self, decl: &Decl) -> Result<Body> {
        if self.mode.is_coded {
            return Ok(Body::Alias(Type::Coded {
                code: vec![self.code_name(decl.id)],
                over: vec![],
            }));
        }
        let [write, read] = self.mode.family.traits();
        let traits =
            if write == read { format!("`{write}`") } else { format!("`{write}` or `{read}`") };
        let message = format!(
            "`{}` is sent, but netfmt finds no derive or impl of {traits} for it",
            decl.name()
        );
        Err(Error::new(message).at(decl.place()).help(HINT.to_owned()))
    }

    fn side(
        &mut self,
        ty: &Ty,
        build: &Build<'w>,
        derive: Option<Derive>,
        side: usize,
    ) -> Result<Side> {
        let metas = if self.mode.family == Family::Serde { build.metas()? } else { Vec::new() };
        let options = Options::read(&build.scope, &metas, "serde")?;
        // `remote` makes plain functions, which an impl of the real trait may then call.
        if derive.is_none() || options.has("remote") {
            let impls = self.mode.family.impls(self.world, ty, side)?;
            if !impls.is_empty() {
                let code = self.impl_code(&impls)?;
                return Ok(Side::Other(match derive {
                    Some(_) => Type::Via {
                        code,
                        ty: self
                            .named(Subject::Derived(ty.clone(), self.mode.family, Cond::TRUE))
                            .into(),
                    },
                    None => Type::Coded {
                        code,
                        over: ty
                            .parts()
                            .filter(|arg| **arg != Ty::Erased)
                            .flat_map(|arg| self.given_to_code(arg, ""))
                            .collect(),
                    },
                }));
            }
        }
        let proxy: Option<syn::Type> = match side {
            0 => options.parsed("into")?,
            _ => options
                .parsed("from")?
                .map_or_else(|| options.parsed("try_from"), |ty| Ok(Some(ty)))?,
        };
        Ok(match (derive, proxy) {
            (None, _) => Side::Absent,
            (Some(Derive::Text), _) => {
                let code = self.text_code(ty, ["Display", "FromStr"][side], true)?;
                Side::Other(Type::Via { code, ty: Type::Scalar(Scalar::String).into() })
            }
            (Some(_), Some(proxy)) => {
                Side::Other(self.at_field(&build.scope, &proxy, |this, proxy| {
                    let [from, to] = if side == 0 { [ty, proxy] } else { [proxy, ty] };
                    let mut code = this.impl_code(&this.conversions(Some(from), to))?;
                    if code.is_empty() {
                        code.push(this.code_name(build.decl.id));
                    }
                    Ok(Type::Via { code, ty: this.lower(proxy)?.into() })
                }))
            }
            (Some(_), None) => Side::Fields,
        })
    }

    fn fields_of(&mut self, ty: &Ty, when: &Cond) -> Result<Body> {
        let build = self.build(ty, when)?;
        if build.decl.has_attr(FLAGS_TYPE_MARK) || self.flags_impl(build.decl).is_some() {
            return self.derived_flags(&build);
        }
        match self.mode.family {
            Family::Serde => {
                let is_repr = Family::Serde
                    .derives(self.world, build.decl)?
                    .sides
                    .contains(&Some(Derive::Repr));
                self.serde(&build, is_repr)
            }
            Family::Wire => self.wire(&build),
            _ => self.native(&build),
        }
    }

    /// The code of some impls: their members, and the items of their parameters that they name.
    pub(super) fn impl_code(&mut self, impls: &[Impl<'w>]) -> Result<Vec<Name>> {
        let world = self.world;
        let (mut found, mut dispatched): (Vec<DeclId>, _) = (Vec::new(), Vec::new());
        for it in impls {
            let mut members: Vec<&Decl> =
                world.members(it.decl.id)?.iter().map(|id| world.decl(*id)).collect();
            // A visitor's `expecting` only words an error.
            members.retain(|member| {
                matches!(member.kind(), EntryKind::Fn | EntryKind::Const)
                    && member.name() != "expecting"
            });
            members.sort_by_key(|member| member.name());
            found.extend(members.iter().map(|member| member.id));
            if it.scope.params.is_empty() {
                continue;
            }
            for (_, argument) in
                it.scope.params.iter().filter(|it| !matches!(it.1, Ty::Param(_) | Ty::Erased))
            {
                dispatched.extend(self.dispatched(&members, argument));
            }
            for path in it
                .decl
                .tokens()?
                .windows(3)
                .filter(|path| path[1].is("::") && path[2].kind == Kind::Ident)
            {
                let Some(arg @ Ty::Own(..)) =
                    it.scope.param(path[0].name()).filter(|_| !path[0].is("Self"))
                else {
                    continue;
                };
                for kind in [EntryKind::Const, EntryKind::Fn, EntryKind::Alias] {
                    found.extend(
                        world
                            .associated(&it.scope, arg, &[], path[2].name(), kind)?
                            .map(|(member, _)| member.id),
                    );
                }
            }
        }
        Ok(found.into_iter().map(|id| self.code_name(id)).chain(dispatched).collect())
    }

    /// The code behind `Display` or `FromStr` for `ty`. A derived one depends on the whole definition.
    pub(super) fn text_code(&mut self, ty: &Ty, name: &str, is_certain: bool) -> Result<Vec<Name>> {
        const TEXT_DERIVES: [&str; 7] =
            ["Display", "FromStr", "Error", "EnumString", "AsRefStr", "IntoStaticStr", "ToString"];
        let Ty::Own(id, _) = ty else { return Ok(Vec::new()) };
        let impls = self.world.trait_impls(ty, name)?;
        let derives = self
            .world
            .decl(*id)
            .attrs()?
            .named("derive")
            .map(|(_, meta)| quote::ToTokens::to_token_stream(meta).to_string());
        let is_derived = derives
            .into_iter()
            .any(|list| TEXT_DERIVES.iter().any(|name| crate::text::mentions(&list, name)));
        if impls.is_empty() && (is_certain || is_derived) {
            Ok(vec![self.code_name(*id)])
        } else {
            self.impl_code(&impls)
        }
    }

    /// The impls that convert `from`, or anything, into `to`.
    pub(super) fn conversions(&self, from: Option<&Ty>, to: &Ty) -> Vec<Impl<'w>> {
        let world = self.world;
        let own: Vec<&Decl> = from
            .into_iter()
            .chain([to])
            .filter_map(|ty| match ty {
                Ty::Own(id, _) => Some(world.decl(*id)),
                _ => None,
            })
            .collect();
        own.iter().for_each(|decl| world.trace.impls_for(decl.name()));
        let mut crates: Vec<_> = own.iter().map(|decl| world.crate_of(decl.module)).collect();
        crates.dedup();
        let mut found = Vec::new();
        for (name, is_from) in
            [("From", true), ("TryFrom", true), ("Into", false), ("TryInto", false)]
        {
            let candidates = crates
                .iter()
                .flat_map(|krate| world.impls_naming(*krate, name))
                .map(|id| world.decl(*id));
            let candidates = candidates.filter(|it| {
                it.impl_head().is_some_and(|head| {
                    own.iter().any(|decl| {
                        head.arguments
                            .iter()
                            .chain([&head.self_name])
                            .any(|name| name == decl.name())
                    })
                })
            });
            found.extend(candidates.filter_map(|decl| world.open_impl(decl).ok()).filter(|it| {
                let other = it.of_trait.as_ref().and_then(|of| of.parts().next());
                let (source, target) = if is_from {
                    (other, it.scope.self_ty.as_ref())
                } else {
                    (it.scope.self_ty.as_ref(), other)
                };
                target.is_some_and(|it| is_like(it, to))
                    && from.is_none_or(|from| source.is_some_and(|it| is_like(it, from)))
            }));
        }
        found
    }
}

/// Whether two types could be one, once their parameters are filled in.
fn is_like(a: &Ty, b: &Ty) -> bool {
    let is_open = |ty: &Ty| matches!(ty, Ty::Param(_) | Ty::Erased);
    let same_head = match (a, b) {
        (Ty::Own(a, _), Ty::Own(b, _)) => a == b,
        (Ty::Foreign(a, _), Ty::Foreign(b, _)) => a.name() == b.name(),
        _ => std::mem::discriminant(a) == std::mem::discriminant(b),
    };
    is_open(a) || is_open(b) || (same_head && a.parts().zip(b.parts()).all(|(a, b)| is_like(a, b)))
}

/// One type for both directions, where that can be said.
pub(super) fn combine(write: Option<Type>, read: Option<Type>) -> Option<Type> {
    fn joined<T: PartialEq>(mut first: Vec<T>, second: Vec<T>) -> Vec<T> {
        let fresh: Vec<T> = second.into_iter().filter(|it| !first.contains(it)).collect();
        first.extend(fresh);
        first
    }
    let (Some(write), Some(read)) = (write.clone(), read.clone()) else { return write.or(read) };
    Some(match (write, read) {
        (write, read) if write == read => write,
        (Type::Coded { code, over }, Type::Coded { code: more, over: also }) => {
            Type::Coded { code: joined(code, more), over: joined(over, also) }
        }
        (Type::Via { code, ty }, Type::Via { code: more, ty: same }) if ty == same => {
            Type::Via { code: joined(code, more), ty }
        }
        (write, read) => Type::Split { write: write.into(), read: read.into() },
    })
}
