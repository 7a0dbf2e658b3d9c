//! Which impls apply to a type, and the associated items that they give it.

use syn::{GenericParam, TypeParamBound, WherePredicate};

use super::{Scope, Ty};
use crate::cfg::Cond;
use crate::corrections::Correction;
use crate::error::{Error, Result};
use crate::names::{CrateId, Decl, DeclId, World};
use crate::text::{EntryKind, mentions};

/// An impl that applies to some type.
#[derive(Clone)]
pub(crate) struct Impl<'w> {
    pub(crate) decl: &'w Decl,
    /// Its parameters, bound by that type.
    pub(crate) scope: Scope<'w>,
    pub(crate) of_trait: Option<Ty>,
}

impl World<'_> {
    /// The name that a type or trait is declared with.
    pub(crate) fn name_of<'a>(&'a self, ty: &'a Ty) -> &'a str {
        match ty {
            Ty::Own(id, _) => self.decl(*id).name(),
            Ty::Foreign(foreign, _) => foreign.name(),
            Ty::Unresolved(unresolved) => unresolved.path.rsplit("::").next().unwrap_or_default(),
            _ => "",
        }
    }

    /// An impl with its parameters left open.
    pub(crate) fn open_impl<'w>(&'w self, decl: &'w Decl) -> Result<Impl<'w>> {
        if let Some((own, of_trait)) = decl.open_impl.get().map(|open| (**open).clone()) {
            return Ok(Impl {
                decl,
                scope: Scope { self_ty: Some(own), ..self.scope_in(decl, &[])? },
                of_trait,
            });
        }
        let open = self.bound_impl(decl, &[])?;
        decl.open_impl.get_or_init(|| {
            Box::new((open.scope.self_ty.clone().unwrap_or(Ty::Erased), open.of_trait.clone()))
        });
        Ok(open)
    }

    fn bound_impl<'w>(&'w self, decl: &'w Decl, args: &[Ty]) -> Result<Impl<'w>> {
        let syn::Item::Impl(header) = decl.item()? else {
            return Err(Error::new("cannot read this impl").at(decl.place()));
        };
        let mut scope = self.scope_in(decl, args)?;
        scope.self_ty = Some(self.ty(&scope, &header.self_ty)?);
        let of_trait = header
            .trait_
            .as_ref()
            .map(|(path, _)| self.type_path(&scope, path, path.segments.len()));
        Ok(Impl { decl, of_trait: of_trait.transpose()?, scope })
    }

    /// The impl `id`, if it is for `ty`, and of a trait that fits `wanted` if that is given.
    fn applied(&self, id: DeclId, ty: &Ty, wanted: Option<&Ty>) -> Option<Impl<'_>> {
        let open = self.open_impl(self.decl(id)).ok()?;
        let mut bound: Vec<Option<Ty>> = vec![None; open.scope.params.len()];
        let fits_trait = |bound: &mut [Option<Ty>]| match (&open.of_trait, wanted) {
            (Some(own), Some(wanted)) => {
                self.name_of(own) == self.name_of(wanted)
                    && own.parts().zip(wanted.parts()).all(|(a, b)| unify(a, b, bound))
            }
            (_, wanted) => wanted.is_none(),
        };
        if !(unify(open.scope.self_ty.as_ref()?, ty, &mut bound) && fits_trait(&mut bound)) {
            return None;
        }
        if bound.is_empty() {
            return Some(open);
        }
        let args: Vec<Ty> =
            bound.into_iter().enumerate().map(|(at, ty)| ty.unwrap_or(Ty::Param(at))).collect();
        self.bound_impl(open.decl, &args).ok()
    }

    fn home(&self, ty: &Ty) -> Option<CrateId> {
        match ty {
            Ty::Own(id, _) => Some(self.crate_of(self.decl(*id).module)),
            Ty::Dyn(inner) => self.home(inner),
            _ => None,
        }
    }

    /// The impls for `ty` beside its declaration. Most are there, and the rest of its crate can stay unread.
    fn impls_beside(&self, ty: &Ty, word: &str) -> Vec<Impl<'_>> {
        let Ty::Own(id, _) = ty else { return Vec::new() };
        let (decl, name) = (self.decl(*id), self.decl(*id).name());
        self.trace.name(word);
        self.trace.impls_for(name);
        let is_for = |each: &&Decl| {
            each.impl_head().is_some_and(|head| head.self_name == name)
                && each.text().contains(word)
        };
        self.all_decls(decl.module)
            .filter(is_for)
            .filter_map(|each| self.applied(each.id, ty, None))
            .collect()
    }

    /// The impls for `ty`, in its own crate, that have `word` in them.
    pub(crate) fn impls_mentioning(&self, ty: &Ty, word: &str) -> Vec<Impl<'_>> {
        self.trace.name(word);
        let all = self.home(ty).map_or(&[][..], |krate| self.impls_for(krate, self.name_of(ty)));
        let all = all.iter().filter(|id| mentions(self.decl(**id).text(), word));
        all.filter_map(|id| self.applied(*id, ty, None)).collect()
    }

    /// The impls for `ty` of a trait called `name`: several if the trait is generic or builds differ.
    pub(crate) fn trait_impls(&self, ty: &Ty, name: &str) -> Result<Vec<Impl<'_>>> {
        let Some(krate) = self.home(ty) else { return Ok(Vec::new()) };
        let is_of_trait =
            |it: &Impl<'_>| it.of_trait.as_ref().is_some_and(|of| self.name_of(of) == name);
        let mut found = self.impls_beside(ty, name);
        found.retain(is_of_trait);
        if found.iter().any(|it| {
            it.decl.exists.is_true() && it.of_trait.iter().all(|of| of.parts().next().is_none())
        }) {
            return Ok(found);
        }
        // The trait may be imported under another name, or the type may be: so try both ways.
        for by_trait in [false, true] {
            let candidates = if by_trait {
                self.impls_of(krate, name)
            } else {
                self.impls_for(krate, self.name_of(ty))
            };
            let has_trait = |id: &&DeclId| {
                self.decl(**id).impl_head().is_some_and(|head| head.trait_name.is_some())
            };
            found = candidates
                .iter()
                .filter(has_trait)
                .filter_map(|id| self.applied(*id, ty, None))
                .filter(is_of_trait)
                .collect();
            found.retain(|it| !is_blanket(self, it));
            if !found.is_empty() {
                return Ok(found);
            }
        }
        self.require_readable(self.all_modules(krate), &["impl", name, self.name_of(ty)])
            .map(|()| found)
    }

    pub(crate) fn member(
        &self,
        holder: DeclId,
        name: &str,
        kind: EntryKind,
    ) -> Result<Option<&Decl>> {
        self.trace.name(name);
        if !mentions(self.decl(holder).text(), name) && !self.decl(holder).text().contains('!') {
            return Ok(None);
        }
        let mut members = self.members(holder)?.iter().map(|id| self.decl(*id));
        Ok(members.find(|member| member.kind() == kind && member.name() == name))
    }

    /// The members of any kind that have this name: more than one if builds differ.
    pub(crate) fn members_named(&self, holder: DeclId, name: &str) -> Result<Vec<&Decl>> {
        self.trace.name(name);
        if !mentions(self.decl(holder).text(), name) && !self.decl(holder).text().contains('!') {
            return Ok(Vec::new());
        }
        let members = self.members(holder)?.iter().map(|id| self.decl(*id));
        let mut found = Vec::from_iter(
            members.filter(|it| it.name() == name && it.kind() != EntryKind::MacroCall),
        );
        found.sort_by_cached_key(|it| it.order());
        Ok(found)
    }

    /// An associated item of `ty` and those that other builds have in its place, each with its condition.
    pub(crate) fn twins<'w>(
        &'w self,
        ty: &Ty,
        (member, scope): (&'w Decl, Scope<'w>),
    ) -> Result<Vec<(Cond, &'w Decl, Scope<'w>)>> {
        let holder = member.owner.map(|id| self.decl(id)).filter(|it| it.kind() == EntryKind::Impl);
        let is_conditional = |it: &&Decl| !it.exists.and(&member.exists).is_true();
        let mut found = Vec::new();
        if let Some(holder) =
            holder.filter(is_conditional).filter(|_| self.request.has(Correction::Twins))
        {
            let of_trait = self.open_impl(holder)?.of_trait;
            let impls = self.impls_for(self.crate_of(holder.module), self.name_of(ty)).iter();
            let impls = impls.filter(|id| {
                self.open_impl(self.decl(**id)).is_ok_and(|it| it.of_trait == of_trait)
            });
            for it in impls.filter_map(|id| self.applied(*id, ty, None)) {
                let twins = self.members_named(it.decl.id, member.name())?.into_iter();
                found.extend(twins.map(|twin| {
                    (it.decl.exists.and(&twin.exists), twin, it.scope.for_member(twin))
                }));
            }
        }
        found.sort_by_cached_key(|it| it.0.to_string());
        Ok(if found.len() > 1 { found } else { vec![(Cond::TRUE, member, scope)] })
    }

    /// The member of an impl, or else the default that its trait gives.
    fn member_through<'w>(
        &'w self,
        it: &Impl<'w>,
        name: &str,
        kind: EntryKind,
    ) -> Result<Option<(&'w Decl, Scope<'w>)>> {
        if let Some(member) = self.member(it.decl.id, name, kind)? {
            return Ok(Some((member, it.scope.for_member(member))));
        }
        let Some(Ty::Own(id, args)) = &it.of_trait else { return Ok(None) };
        let Some(member) = self.member(*id, name, kind)? else { return Ok(None) };
        let scope =
            Scope { self_ty: it.scope.self_ty.clone(), ..self.scope_in(self.decl(*id), args)? };
        Ok(Some((member, scope.for_member(member))))
    }

    /// The item that `ty::name` means. `through` are the traits to try first.
    pub(crate) fn associated<'w>(
        &'w self,
        from: &Scope<'_>,
        ty: &Ty,
        through: &[Ty],
        name: &str,
        kind: EntryKind,
    ) -> Result<Option<(&'w Decl, Scope<'w>)>> {
        self.trace.name(name);
        let first = |mut impls: Vec<Impl<'w>>| {
            impls.sort_by_key(|it| (it.of_trait.is_some(), is_blanket(self, it)));
            impls.iter().find_map(|it| self.member_through(it, name, kind).transpose()).transpose()
        };
        for wanted in through {
            let crates =
                [wanted, ty].into_iter().chain(wanted.parts()).filter_map(|it| self.home(it));
            let candidates = crates.flat_map(|krate| self.impls_of(krate, self.name_of(wanted)));
            if let Some(found) =
                first(candidates.filter_map(|id| self.applied(*id, ty, Some(wanted))).collect())?
            {
                return Ok(Some(found));
            }
        }
        let mut beside = self.impls_beside(ty, name);
        beside.retain(|it| it.of_trait.is_none());
        if let Some(found) = first(beside)? {
            return Ok(Some(found));
        }
        // Any trait in scope may give it: look where the type is, where it is used, and in the
        // crates of the bounds, whose supertraits may be the ones.
        let mut crates: Vec<CrateId> =
            [ty].into_iter().chain(through).filter_map(|it| self.home(it)).collect();
        crates.push(self.crate_of(from.module));
        crates.dedup();
        for krate in crates {
            let candidates = self.impls_for(krate, self.name_of(ty)).iter().filter(|id| {
                let decl = self.decl(**id);
                kind != EntryKind::Fn
                    || decl.text().contains(name)
                    || decl.impl_head().is_some_and(|head| head.trait_name.is_some())
            });
            if let Some(found) =
                first(candidates.filter_map(|id| self.applied(*id, ty, None)).collect())?
            {
                return Ok(Some(found));
            }
            self.require_readable(self.all_modules(krate), &["impl", name, self.name_of(ty)])?;
        }
        Ok(None)
    }

    /// The traits that the parameter `name` is bound by; for `Self`, the one being implemented.
    pub(super) fn bounds(&self, scope: &Scope<'_>, name: &str) -> Vec<Ty> {
        if name == "Self" {
            let holder = scope.decl.and_then(|decl| decl.owner).map(|id| self.decl(id));
            return match holder {
                Some(holder) if holder.kind() == EntryKind::Trait => {
                    vec![Ty::Own(holder.id, Vec::new())]
                }
                Some(holder) => {
                    let args: Vec<Ty> = scope.params.iter().map(|(_, ty)| ty.clone()).collect();
                    self.bound_impl(holder, &args)
                        .ok()
                        .and_then(|it| it.of_trait)
                        .into_iter()
                        .collect()
                }
                None => Vec::new(),
            };
        }
        let Some(generics) = scope.generics else { return Vec::new() };
        let inline = generics.params.iter().filter_map(|param| match param {
            GenericParam::Type(param) if param.ident == name => Some(&param.bounds),
            _ => None,
        });
        let is_it = |ty: &syn::Type| matches!(ty, syn::Type::Path(ty) if ty.path.is_ident(name));
        let predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        let clauses = predicates.filter_map(|predicate| match predicate {
            WherePredicate::Type(it) if is_it(&it.bounded_ty) => Some(&it.bounds),
            _ => None,
        });
        // Without the generics, a bound that names `T::X` cannot lead back here.
        let scope = Scope { generics: None, ..scope.clone() };
        let resolve = |bound: &TypeParamBound| match bound {
            TypeParamBound::Trait(bound) => {
                self.type_path(&scope, &bound.path, bound.path.segments.len()).ok()
            }
            _ => None,
        };
        inline.chain(clauses).flatten().filter_map(resolve).collect()
    }
}

fn is_blanket(world: &World<'_>, it: &Impl<'_>) -> bool {
    !it.scope.params.is_empty()
        && world
            .open_impl(it.decl)
            .is_ok_and(|open| matches!(open.scope.self_ty, Some(Ty::Param(_))))
}

/// Whether `ty` fits `pattern`, whose parameters are then in `bound`.
fn unify(pattern: &Ty, ty: &Ty, bound: &mut [Option<Ty>]) -> bool {
    let same_head = match (pattern, ty) {
        (Ty::Param(at), _) => {
            return bound.get_mut(*at).is_none_or(|slot| {
                let known = slot.get_or_insert_with(|| ty.clone());
                known == ty
                    || [&*known, ty].iter().any(|it| matches!(it, Ty::Param(_) | Ty::Erased))
            });
        }
        (_, Ty::Param(_) | Ty::Erased) => return true,
        (Ty::Either(choices), _) => {
            return choices.iter().any(|(_, choice)| unify(choice, ty, bound));
        }
        (Ty::Own(a, _), Ty::Own(b, _)) => a == b,
        (Ty::Foreign(a, _), Ty::Foreign(b, _)) => a.path[0] == b.path[0] && a.name() == b.name(),
        (Ty::Tuple(a), Ty::Tuple(b)) => a.len() == b.len(),
        (Ty::Array(_), Ty::Array(_)) | (Ty::Slice(_), Ty::Slice(_)) | (Ty::Dyn(_), Ty::Dyn(_)) => {
            true
        }
        _ => return pattern == ty,
    };
    same_head && pattern.parts().zip(ty.parts()).all(|(pattern, ty)| unify(pattern, ty, bound))
}
