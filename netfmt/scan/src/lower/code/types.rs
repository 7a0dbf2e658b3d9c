//! The types that hand-written code has to do with, and the parts of them that it depends on.
//!
//! With no type inference, a field or method counts when its name is in the code and it belongs to
//! a type that the code names, to the type of a field that counts, or to what a call returns.

use netfmt_schema::Type;

use super::Piece;
use crate::cfg::Cond;
use crate::corrections::Correction;
use crate::error::Result;
use crate::lower::members::{Build, Member, Shape};
use crate::lower::{Lowerer, Subject};
use crate::names::Decl;
use crate::text::{EntryKind, mentions};
use crate::types::Ty;

/// A trait that code uses without naming a method of it, and the words that show it.
const IMPLIED: [(&str, &str); 2] = [
    ("Display", "Display ToString to_string collect_str format format_args write writeln as_ref"),
    ("FromStr", "FromStr from_str parse"),
];

/// How code comes by a type.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reached {
    /// It may build and match the type, and call any function of it.
    ByName,
    /// It only holds values, so only what follows a dot counts.
    ByValue,
}

impl Lowerer<'_, '_> {
    /// Whether every part of `ty` has the codec's traits, as far as netfmt can tell.
    pub(in crate::lower) fn is_sendable(&self, ty: &Ty) -> Result<bool> {
        let is_own_sendable = match ty {
            _ if self.overrides.find(self.world, ty).is_some() => return Ok(true),
            _ if ty.foreign_name() == Some("PhantomData") => return Ok(true),
            Ty::Own(id, _) if self.world.decl(*id).kind() == EntryKind::Trait => {
                self.world.attr_words(self.world.decl(*id)).contains("typetag")
            }
            Ty::Own(..) => self.mode.family.sends(self.world, ty)?,
            Ty::Unresolved(_) => false,
            _ => true,
        };
        ty.parts().try_fold(is_own_sendable, |all, part| Ok(all && self.is_sendable(part)?))
    }

    /// What to track of a type that is handed to `code`, which may be generic or another crate's.
    pub(in crate::lower) fn given_to_code(&mut self, ty: &Ty, code: &str) -> Vec<Type> {
        let mut found = Vec::new();
        let result = self.under_code(|this| {
            let ty = this.erase(ty);
            this.take_apart(&ty, code, &mut found)?;
            let mut own = Vec::new();
            ty.any(&mut |part| {
                own.extend(matches!(part, Ty::Own(..)).then(|| part.clone()));
                false
            });
            for (name, _) in IMPLIED
                .iter()
                .filter(|(_, words)| words.split(' ').any(|word| mentions(code, word)))
            {
                for ty in &own {
                    found.extend(this.text_code(ty, name, false)?.into_iter().map(Type::Named));
                }
            }
            Ok(())
        });
        self.keep(result);
        found
    }

    fn take_apart(&mut self, ty: &Ty, code: &str, found: &mut Vec<Type>) -> Result<()> {
        if self.is_sendable(ty)? {
            found.push(self.lower(ty)?);
            return Ok(());
        }
        match ty {
            Ty::Own(id, args) if self.mode.family.sends(self.world, ty)? => {
                found.push(self.lower(&opened(*id, args))?)
            }
            // Code that names the type shows which parts of it matter.
            Ty::Own(id, _) if mentions(code, self.world.decl(*id).name()) => {}
            Ty::Own(id, _) if self.world.decl(*id).kind().is_data() => {
                found.push(self.named(Subject::Code(*id)))
            }
            _ => found.push(Type::Only(self.world.name_of(ty).to_owned(), Type::Unit.into())),
        }
        ty.parts().try_for_each(|part| self.take_apart(part, code, found))
    }
}

/// The type with nothing in particular for its parameters.
fn opened(id: crate::names::DeclId, args: &[Ty]) -> Ty {
    Ty::Own(id, (0..args.len()).map(Ty::Param).collect())
}

impl<'w> Piece<'_, 'w, '_> {
    fn note(&mut self, ty: &Ty) -> usize {
        let is_same = |known: &Ty| matches!((known, ty), (Ty::Own(a, _), Ty::Own(b, _)) if a == b);
        self.types.iter().position(is_same).unwrap_or_else(|| {
            self.types.push(ty.clone());
            self.types.len() - 1
        })
    }

    fn ty(&mut self, ty: &Ty) -> Result<()> {
        let world = self.lowerer.world;
        let is_data = |ty: &Ty| matches!(ty, Ty::Own(id, _) if world.decl(*id).kind().is_data());
        self.handled.push(ty.clone());
        if let Ty::Param(position) = ty {
            self.write(&format!("${position}"));
        } else if self.lowerer.is_sendable(ty)? {
            self.lowerer.own_data_in(ty).iter().for_each(|part| _ = self.note(part));
            let lowered = self.lowerer.lower(ty)?;
            self.refer(lowered);
        } else {
            match ty {
                Ty::Own(id, args) if is_data(ty) => {
                    let position = self.note(ty);
                    self.write(&format!("%{position}"));
                    if self.lowerer.mode.family.sends(world, ty)? {
                        let lowered = self.lowerer.lower(&opened(*id, args))?;
                        self.refer(lowered);
                    }
                }
                _ => self.write(world.name_of(ty)),
            }
            self.write("<");
            ty.parts().try_for_each(|part| self.ty(part))?;
            self.write(">");
        }
        Ok(())
    }

    /// Writes `Type::member::..`.
    pub(super) fn type_and_members(&mut self, ty: &Ty, members: &[&str]) -> Result<()> {
        let world = self.lowerer.world;
        self.ty(ty)?;
        let Some((name, rest)) = members.split_first() else { return Ok(()) };
        let is_trait = matches!(ty, Ty::Own(id, _) if world.decl(*id).kind() == EntryKind::Trait);
        let kinds: &[EntryKind] = match name.starts_with(char::is_lowercase) {
            _ if !matches!(ty, Ty::Own(..)) || is_trait || self.is_variant(ty, name) => &[],
            true if matches!(*name, "from" | "try_from" | "serialize" | "deserialize") => &[],
            true => &[EntryKind::Fn],
            false => &[EntryKind::Const, EntryKind::Alias],
        };
        let found = kinds
            .iter()
            .find_map(|kind| world.associated(&self.scope, ty, &[], name, *kind).transpose())
            .transpose()?;
        match found {
            Some(found) => {
                for (when, member, _) in world.twins(ty, found)? {
                    self.write(&when.text().unwrap_or_default());
                    self.refer_to_code(member);
                }
            }
            None => {
                if let (Ty::Own(id, _), false) = (ty, kinds.is_empty()) {
                    self.made_by_a_derive(world.decl(*id), name)?;
                }
                self.write(name);
                self.methods.push((*name).to_owned());
            }
        }
        rest.iter().for_each(|name| self.write(name));
        Ok(())
    }

    /// An enum's member that no impl has, such as `COUNT` or `from_repr`, goes by all its variants.
    /// The functions of one that is sent are most likely its codec's.
    fn made_by_a_derive(&mut self, of: &Decl, name: &str) -> Result<()> {
        let world = self.lowerer.world;
        let is_plain =
            matches!(name, "default" | "clone" | "eq" | "cmp" | "fmt" | "into" | "to_string");
        if of.kind() == EntryKind::Enum
            && world.request.has(Correction::ImpliedCode)
            && !is_plain
            && (name.starts_with(char::is_uppercase)
                || self.lowerer.mode.family.derives(world, of)?.sides == [None; 2])
        {
            self.refer_to_member(of);
        }
        Ok(())
    }

    fn is_variant(&self, ty: &Ty, name: &str) -> bool {
        let Ty::Own(id, _) = ty else { return false };
        let Ok(syn::Item::Enum(item)) = self.lowerer.world.decl(*id).item() else { return false };
        item.variants.iter().any(|it| it.ident == name)
    }

    /// Adds the fields, methods and impls that the code in `decl` may use.
    pub(super) fn follow_types(&mut self, decl: &'w Decl) -> Result<()> {
        let own = self
            .scope
            .self_ty
            .clone()
            .filter(|ty| matches!(ty, Ty::Own(..)) && self.words.contains("self"));
        if let Some(ty) = &own {
            self.note(ty);
        }
        let (mut next, mut reached, mut uses_own_fields) = (0, Reached::ByName, false);
        loop {
            while let Some(ty @ Ty::Own(id, _)) = &self.types.get(next).cloned() {
                next += 1;
                if self.lowerer.overrides.find(self.lowerer.world, ty).is_some() {
                    continue;
                }
                uses_own_fields |=
                    self.fields(ty, reached)? && matches!(&own, Some(Ty::Own(own, _)) if own == id);
                self.behaviour(ty, decl, reached)?;
                if self.lowerer.world.request.has(Correction::ImpliedCode) {
                    self.implied_impls(ty, decl)?;
                }
            }
            reached = Reached::ByValue;
            if !self.note_values() {
                break;
            }
        }
        if self.lowerer.world.request.has(Correction::Traits) {
            self.follow_traits(decl)?;
        }
        // Code that hands `self` whole to another crate may depend on any part of it.
        if let Some(Ty::Own(id, _)) = own.filter(|_| !uses_own_fields && !self.calls_own_code) {
            self.refer_to_code(self.lowerer.world.decl(id));
        }
        Ok(())
    }

    /// Notes the types that calls and fields have handed over since last time. Says whether any is new.
    fn note_values(&mut self) -> bool {
        let (world, known) = (self.lowerer.world, self.types.len());
        if world.request.has(Correction::Results) {
            let mut types = std::mem::take(&mut self.held);
            let callees = std::mem::take(&mut self.callees);
            types.extend(callees.iter().flat_map(|id| self.lowerer.results_of(world.decl(*id))));
            types.iter().for_each(|ty| _ = self.note(ty));
            self.called.extend(callees);
        }
        self.types.len() > known
    }

    /// Writes the types of the fields that count, and says whether any member does.
    fn fields(&mut self, ty: &Ty, reached: Reached) -> Result<bool> {
        let world = self.lowerer.world;
        let Ok(build) = self.lowerer.build(ty, &Cond::TRUE) else { return Ok(false) };
        if self.lowerer.flags_impl(build.decl).is_some() {
            let flags = self.lowerer.named(Subject::Flags(build.decl.id));
            self.refer(flags);
            return Ok(true);
        }
        let attrs = world.attr_words(build.decl);
        let is_derived =
            self.lowerer.mode.family.derives(world, build.decl)?.sides.iter().all(Option::is_some)
                && !["into", "from", "try_from", "remote", "SerializeDisplay"]
                    .iter()
                    .any(|word| mentions(&attrs, word));
        let Ok(shape) = build.shape() else { return Ok(false) };
        if reached == Reached::ByName && world.request.has(Correction::ImpliedCode) {
            self.implied_derives(build.decl, &shape, is_derived);
        }
        let mut variants = match shape {
            Shape::Struct(fields) => {
                let mut members = build.fields(fields)?;
                let is_built =
                    self.words.contains("Self") || self.words.contains(build.decl.name());
                self.keep_used(&mut members, reached, is_built);
                return self.payload(&build, members, is_derived);
            }
            Shape::Enum(variants) => variants,
        };
        let is_numbered = self.words.contains("as")
            || (reached == Reached::ByName
                && variants.iter().any(|it| it.syntax.discriminant.is_some()));
        if is_numbered
            && (!is_derived || self.words.contains("as"))
            && variants.iter().all(|it| it.syntax.fields.is_empty())
        {
            match world.discriminants(&build.scope, variants.iter().map(|it| it.syntax)) {
                Ok(numbers) => variants
                    .iter()
                    .zip(numbers)
                    .for_each(|(it, number)| self.write(&format!("{}={number}", it.name))),
                Err(_) => self.refer_to_code(build.decl),
            }
        }
        variants.retain(|variant| reached == Reached::ByName && self.words.contains(&variant.name));
        variants.sort_by(|a, b| a.name.cmp(&b.name));
        for variant in &variants {
            let mut members = build.fields(&variant.syntax.fields)?;
            self.keep_used(&mut members, reached, true);
            self.payload(&build, members, is_derived)?;
        }
        Ok(is_numbered || !variants.is_empty())
    }

    /// `is_built` says that the code may build or match the whole, and so use fields that it does not name.
    fn keep_used(
        &self,
        members: &mut Vec<Member<'w, syn::Field>>,
        reached: Reached,
        is_built: bool,
    ) {
        let is_alone = members.len() == 1;
        members.retain(|it| {
            let is_implied = is_alone || (it.syntax.ident.is_none() && is_built);
            self.words.contains(&it.name) || (reached == Reached::ByName && is_implied)
        });
    }

    /// A derived type is tracked whole, so its fields matter here only for the types that they lead to.
    fn payload(
        &mut self,
        build: &Build<'w>,
        mut members: Vec<Member<'w, syn::Field>>,
        is_derived: bool,
    ) -> Result<bool> {
        members.sort_by(|a, b| a.name.cmp(&b.name));
        for member in &members {
            let ty = self.lowerer.world.ty(&build.scope, &member.syntax.ty)?;
            self.handled.push(ty.clone());
            if !is_derived {
                self.write(member.cfg.as_deref().unwrap_or(":"));
                self.ty(&ty)?;
            } else if matches!(ty, Ty::Own(..)) && self.words.contains(&member.name) {
                self.note(&ty);
            } else {
                self.held.extend(self.lowerer.own_data_in(&ty));
            }
        }
        Ok(!members.is_empty())
    }

    fn behaviour(&mut self, ty: &Ty, reading: &'w Decl, reached: Reached) -> Result<()> {
        let world = self.lowerer.world;
        let mut code = Vec::new();
        let mut seen = rustc_hash::FxHashSet::default();
        let mut methods = self.methods.clone();
        methods.retain(|name| {
            seen.insert(name.clone())
                && (reached == Reached::ByName || self.dotted.contains_key(name))
        });
        for name in methods {
            match &*name {
                "from" | "try_from" | "into" | "try_into" => {
                    let is_named = |ty: &Ty| {
                        self.words.contains(world.name_of(ty))
                            || self.types.iter().any(|it| world.name_of(it) == world.name_of(ty))
                    };
                    let mut impls = self.lowerer.conversions(None, ty);
                    impls.extend(self.lowerer.conversions(Some(ty), &Ty::Erased));
                    impls.retain(|it| {
                        let mut ends =
                            it.scope.self_ty.iter().chain(it.of_trait.iter().flat_map(Ty::parts));
                        Some(it.decl.id) != reading.owner
                            && ends.all(|end| {
                                is_named(end)
                                    || (!matches!(end, Ty::Own(..)) && name.ends_with("into"))
                            })
                    });
                    code.extend(self.lowerer.impl_code(&impls)?);
                }
                // The codec's own traits are tracked with the type.
                "serialize" | "deserialize" | "clone" | "fmt" => {}
                _ => {
                    let mut impls = world.impls_mentioning(ty, &name);
                    if world.request.has(Correction::Twins) {
                        impls.sort_by_cached_key(|it| it.decl.order());
                    }
                    let mut members = Vec::new();
                    for it in impls {
                        match world.request.has(Correction::Twins) {
                            true => members.extend(world.members_named(it.decl.id, &name)?),
                            false => {
                                members.extend(world.member(it.decl.id, &name, EntryKind::Fn)?)
                            }
                        }
                    }
                    self.callees.extend(members.iter().map(|it| it.id));
                    code.extend(
                        members
                            .iter()
                            .filter(|it| it.id != reading.id)
                            .map(|it| self.lowerer.code_name(it.id)),
                    );
                }
            }
        }
        // An error is formatted to be shown, not to be sent.
        let is_error = world.name_of(ty).ends_with("Error")
            && self
                .scope
                .self_ty
                .as_ref()
                .is_none_or(|own| world.name_of(own) != world.name_of(ty));
        for (name, words) in IMPLIED.into_iter().filter(|_| !is_error) {
            if words.split(' ').any(|word| self.words.contains(word))
                || (name == "Display" && self.methods.iter().any(|it| it == "fmt"))
            {
                code.extend(self.lowerer.text_code(ty, name, false)?);
            }
        }
        for name in ["Visitor", "DeserializeSeed"] {
            let mut impls = world.impls_mentioning(ty, name);
            impls.retain(|it| it.of_trait.as_ref().is_some_and(|of| world.name_of(of) == name));
            code.extend(self.lowerer.impl_code(&impls)?);
        }
        let own = self.lowerer.code_name(reading.id);
        for name in code.into_iter().filter(|name| *name != own) {
            self.calls_own_code = true;
            self.refer(Type::Named(name));
        }
        Ok(())
    }
}
