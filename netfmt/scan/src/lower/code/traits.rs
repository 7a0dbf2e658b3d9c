//! What code reaches through the project's own traits: default methods, impls for other crates'
//! types, and what a generic function or a trait object dispatches to.

use std::rc::Rc;

use netfmt_schema::Name;
use rustc_hash::FxHashSet;

use super::results::outputs;
use super::{Piece, arity};
use crate::corrections::Correction;
use crate::error::Result;
use crate::lower::{Lowerer, Subject};
use crate::names::{Decl, DeclId, ModId, Namespace, Res, World};
use crate::text::{EntryKind, Kind, Token, mentions, tokens_before};
use crate::types::Ty;

/// A trait, and the name of a member of it that may be used.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Use {
    of_trait: DeclId,
    member: String,
}

/// What a member of a trait is used on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Receiver {
    /// Some type with an impl, which is likely among those that the code has to do with.
    Concrete,
    /// A type parameter, which stands for one of those if for any that is known here.
    Generic,
    /// Any type with an impl.
    Object,
}

impl Lowerer<'_, '_> {
    fn traits_in_scope(&mut self, module: ModId) -> Rc<[DeclId]> {
        let world = self.world;
        self.scopes.entry(module).or_insert_with(|| world.traits_in_scope(module).into()).clone()
    }

    /// The code that those of `functions` which are generic over the project's traits run for `ty`.
    pub(in crate::lower) fn dispatched(&mut self, functions: &[&Decl], ty: &Ty) -> Vec<Name> {
        let world = self.world;
        let generic = functions.iter().filter(|it| {
            world.request.has(Correction::Traits)
                && it.kind() == EntryKind::Fn
                && !bounds_of(world, it).is_empty()
        });
        let subjects = Vec::from_iter(generic.map(|it| Subject::Dispatch(it.id, ty.clone())));
        self.under_code(|this| subjects.into_iter().map(|it| this.name(it)).collect())
    }
}

/// The project's traits that are named before the body of `decl`, but for those of objects.
fn traits_in_head(world: &World<'_>, decl: &Decl) -> Vec<DeclId> {
    let head = tokens_before(&decl.source, decl.bare(), "{").unwrap_or_default();
    let runs = head.chunk_by(|a, b| a.is("dyn") || a.is("::") || b.is("::"));
    runs.filter(|run| !run[0].is("dyn")).flat_map(|run| traits_among(world, decl, run)).collect()
}

fn traits_among(world: &World<'_>, decl: &Decl, tokens: &[Token<'_>]) -> Vec<DeclId> {
    let mut found = Vec::new();
    for run in tokens.chunk_by(|a, b| a.is("::") || b.is("::")) {
        let names = run.iter().filter(|it| it.kind == Kind::Ident && it.span != decl.entry.name);
        let path: Vec<&str> = names.map(|it| it.name()).collect();
        if path.last().is_some_and(|name| name.starts_with(char::is_uppercase)) {
            let meanings = world.resolve(decl.module, &path, Namespace::Type.into());
            found.extend(meanings.into_iter().flatten().filter_map(|it| match it.res {
                Res::Decl(id) if world.decl(id).kind() == EntryKind::Trait => Some(id),
                _ => None,
            }));
        }
    }
    found
}

fn with_supertraits(world: &World<'_>, mut traits: Vec<DeclId>) -> Vec<DeclId> {
    let (mut seen, mut next) = (FxHashSet::default(), 0);
    traits.retain(|id| seen.insert(*id));
    while let Some(&id) = traits.get(next) {
        next += 1;
        traits.extend(
            traits_in_head(world, world.decl(id)).into_iter().filter(|it| seen.insert(*it)),
        );
    }
    traits.sort_by_key(|id| world.decl(*id).name());
    traits
}

/// The traits through which a function may use types that only its caller knows.
fn bounds_of(world: &World<'_>, function: &Decl) -> Vec<DeclId> {
    let (mut bounds, mut others) =
        (traits_in_head(world, function), traits_among(world, function, &outputs(function)));
    match function.owner.map(|id| world.decl(id)) {
        Some(holder) if holder.kind() == EntryKind::Trait => bounds.push(holder.id),
        Some(holder) => {
            bounds.extend(traits_in_head(world, holder));
            let own = world.open_impl(holder).ok().and_then(|it| it.of_trait);
            others.extend(own.and_then(|it| trait_of(world, &it)));
        }
        None => {}
    }
    // A trait that it implements or returns is no bound.
    for other in others {
        if let Some(at) = bounds.iter().position(|it| *it == other) {
            bounds.remove(at);
        }
    }
    with_supertraits(world, bounds)
}

fn is_defined(member: &Decl) -> bool {
    match member.kind() {
        EntryKind::Fn => !member.text().ends_with(';'),
        _ => member.tokens().is_ok_and(|all| all.iter().any(|it| it.is("="))),
    }
}

/// What `callee` may use of its bounds: the members that it names, or else all, as it hands them on.
fn uses_of(world: &World<'_>, callee: &Decl) -> Result<Vec<Use>> {
    let mut uses = Vec::new();
    for of_trait in bounds_of(world, callee) {
        let members = world.members(of_trait)?.iter().map(|id| world.decl(*id));
        let members = members.filter(|it| it.kind() != EntryKind::MacroCall);
        uses.extend(members.map(|it| Use { of_trait, member: it.name().to_owned() }));
    }
    uses.sort_by(|a, b| a.member.cmp(&b.member));
    if uses.is_empty() {
        return Ok(uses);
    }
    let words = world.words(callee);
    let body = words.split_once('{').map_or("", |(_, body)| body);
    let is_default = callee.owner.is_some_and(|id| world.decl(id).kind() == EntryKind::Trait);
    if is_default || uses.iter().any(|it| mentions(body, &it.member)) {
        uses.retain(|it| mentions(body, &it.member));
    }
    Ok(uses)
}

impl<'w> Piece<'_, 'w, '_> {
    /// Adds the members of traits and of their impls that the code in `decl` may use.
    pub(super) fn follow_traits(&mut self, decl: &'w Decl) -> Result<()> {
        let world = self.lowerer.world;
        let bounds = bounds_of(world, decl);
        let mut objects = self.trait_objects();
        for callee in self.called.iter().map(|id| world.decl(*id)) {
            let outputs = outputs(callee);
            self.unwritten.extend(outputs.iter().map(|it| it.name().to_owned()));
            objects.extend(traits_among(world, callee, &outputs));
        }
        let objects = with_supertraits(world, objects);
        let mut uses = Vec::new();
        if !self.methods.is_empty() {
            let in_scope = self.lowerer.traits_in_scope(decl.module);
            let own = decl.owner.and_then(|id| world.open_impl(world.decl(id)).ok()?.of_trait);
            let mut named = [&in_scope[..], &bounds, &objects].concat();
            named.extend(self.handled.iter().chain(&own).filter_map(|it| trait_of(world, it)));
            for import in &self.imports {
                let path: Vec<&str> = import.path.iter().map(String::as_str).collect();
                let found = world.resolve(decl.module, &path, Namespace::Type.into());
                named.extend(found.into_iter().flatten().flat_map(|it| match it.res {
                    Res::Decl(id) if world.decl(id).kind() == EntryKind::Trait => vec![id],
                    Res::Module(module) if import.name.is_none() => world.traits_in_scope(module),
                    _ => Vec::new(),
                }));
            }
            let traits = with_supertraits(world, named);
            for name in &self.methods {
                for &of_trait in &traits {
                    if world.members_named(of_trait, name)?.iter().any(|it| self.may_call(it)) {
                        uses.push(Use { of_trait, member: name.clone() });
                    }
                }
            }
        }
        let (mut seen, mut done, mut next) = (FxHashSet::default(), FxHashSet::default(), 0);
        let direct = uses.len();
        let mut at = 0;
        loop {
            self.called.append(&mut self.callees);
            while let Some(&callee) = self.called.get(next) {
                next += 1;
                if world.decl(callee).kind() == EntryKind::Fn && done.insert(callee) {
                    uses.extend(uses_of(world, world.decl(callee))?);
                }
            }
            let Some(each) = uses.get(at).cloned() else { return Ok(()) };
            // Where the code itself is generic over the trait, its callers know the types.
            let receiver = match at < direct && !bounds.contains(&each.of_trait) {
                _ if objects.contains(&each.of_trait) => Receiver::Object,
                true => Receiver::Concrete,
                false => Receiver::Generic,
            };
            at += 1;
            if seen.insert(each.clone()) {
                for member in self.definitions(&each, receiver)? {
                    if member.id != decl.id {
                        self.refer_to_member(member);
                    }
                }
            }
        }
    }

    /// Whether a use of the name of `member` can be one of it. A use by path always can.
    fn may_call(&self, member: &Decl) -> bool {
        let Some(calls) = self.dotted.get(member.name()) else { return true };
        let has_path = self.methods.iter().filter(|it| *it == member.name()).count() > 1;
        has_path || calls.iter().any(|it| arity::fits(it, member))
    }

    /// The traits that it handles objects of.
    fn trait_objects(&self) -> Vec<DeclId> {
        let (world, mut found) = (self.lowerer.world, Vec::new());
        for ty in &self.handled {
            ty.any(&mut |part| {
                found.extend(
                    part.parts()
                        .filter(|_| matches!(part, Ty::Dyn(_)))
                        .filter_map(|it| trait_of(world, it)),
                );
                false
            });
            found.extend(trait_of(world, ty).filter(|_| self.words.contains("dyn")));
        }
        found
    }

    /// The default of a member, and its definitions for the types that the code has to do with.
    /// If a concrete receiver is none of those, it may be any of other crates' types.
    fn definitions(&self, each: &Use, receiver: Receiver) -> Result<Vec<&'w Decl>> {
        let world = self.lowerer.world;
        let mut found = world.members_named(each.of_trait, &each.member)?;
        if found.is_empty() {
            return Ok(found);
        }
        found.retain(|it| is_defined(it));
        let own_types = self.types.iter().filter_map(|it| match it {
            Ty::Own(id, _) => Some(*id),
            _ => None,
        });
        let homes = own_types.clone().chain([each.of_trait]).map(|id| world.decl(id).module);
        let mut crates =
            Vec::from_iter(homes.chain([self.scope.module]).map(|it| world.crate_of(it)));
        crates.sort();
        crates.dedup();
        let (mut sure, mut blanket, mut others) = (Vec::new(), Vec::new(), Vec::new());
        let name = world.decl(each.of_trait).name();
        for id in crates.into_iter().flat_map(|krate| world.impls_of(krate, name)) {
            let Ok(it) = world.open_impl(world.decl(*id)) else { continue };
            if it.of_trait.as_ref().and_then(|of| trait_of(world, of)) != Some(each.of_trait) {
                continue;
            }
            let list = match &it.scope.self_ty {
                _ if receiver == Receiver::Object => &mut sure,
                Some(Ty::Own(id, _)) if own_types.clone().all(|own| own != *id) => continue,
                Some(Ty::Param(_)) => &mut blanket,
                Some(ty) if !ty.any(&mut |part| !self.handles(part)) => &mut sure,
                _ => &mut others,
            };
            list.push(it.decl);
        }
        let is_guess = sure.is_empty() && receiver == Receiver::Concrete;
        let mut impls = [if is_guess { others } else { sure }, blanket].concat();
        if impls.is_empty() && receiver == Receiver::Concrete {
            return Ok(Vec::new());
        }
        impls.sort_by_cached_key(|it| it.order());
        for it in impls {
            found.extend(world.members_named(it.id, &each.member)?);
        }
        Ok(found)
    }

    /// Whether the code has to do with a type like `ty`, whatever is inside it.
    fn handles(&self, ty: &Ty) -> bool {
        let has = |name: &str| {
            self.words.contains(name)
                || self.unwritten.iter().any(|it| it == name)
                || self.handled.iter().any(|ty| ty.any(&mut |it| it.foreign_name() == Some(name)))
        };
        let has_like = |is_like: &dyn Fn(&Ty) -> bool| {
            self.handled.iter().any(|ty| ty.any(&mut |it| is_like(it)))
        };
        match ty {
            Ty::Own(id, _) => {
                self.types.iter().any(|it| matches!(it, Ty::Own(own, _) if own == id))
            }
            Ty::Foreign(foreign, _) => match foreign.name() {
                "str" => has("str") || has("String"),
                "usize" => has("usize") || has("len") || has("count"),
                name => has(name),
            },
            Ty::Tuple(parts) => {
                has_like(&|it| matches!(it, Ty::Tuple(own) if own.len() == parts.len()))
            }
            Ty::Array(_) => has_like(&|it| matches!(it, Ty::Array(_))),
            Ty::Slice(_) => has("Vec") || has_like(&|it| matches!(it, Ty::Array(_) | Ty::Slice(_))),
            _ => true,
        }
    }
}

fn trait_of(world: &World<'_>, ty: &Ty) -> Option<DeclId> {
    match ty {
        Ty::Own(id, _) if world.decl(*id).kind() == EntryKind::Trait => Some(*id),
        _ => None,
    }
}
