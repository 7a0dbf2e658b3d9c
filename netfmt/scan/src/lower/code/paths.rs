//! Works out what the paths in hand-written code name.

use super::Piece;
use crate::corrections::Correction;
use crate::error::Result;
use crate::names::{Import, Namespace, PathUse, Res, Resolved};
use crate::text::{EntryKind, Kind, Token, tokens};

impl Piece<'_, '_, '_> {
    /// Writes the path that `rest` starts with, and returns how many tokens it has.
    pub(super) fn path(&mut self, rest: &[Token<'_>], follows_generics: bool) -> Result<usize> {
        let mut names = vec![rest[0].name()];
        while let Some([colons, name]) = rest.get(names.len() * 2 - 1..=names.len() * 2)
            && colons.is("::")
            && name.kind == Kind::Ident
        {
            names.push(name.name());
        }
        let length = names.len() * 2 - 1;
        let next = rest.get(length).map_or("", Token::text);
        let is_macro =
            next == "!" && rest.get(length + 1).is_some_and(|token| token.kind == Kind::Open);
        let is_local = self.locals.contains(names[0])
            && !is_macro
            && (names[0].starts_with(char::is_uppercase) || (length == 1 && next != "("));
        if follows_generics {
            // `Type::<T>::name` and `<Type as Trait>::name` are members of a type that was just written.
            self.methods.push(names[0].to_owned());
        }
        if is_local || follows_generics {
            names.iter().for_each(|name| self.write(name));
            return Ok(length);
        }
        let key = (self.scope.module, names.join("::"));
        if let Some(text) = self.written.get(&key).filter(|_| !is_macro) {
            self.text.push_str(text);
            return Ok(length);
        }
        let (start, uses) = (self.text.len(), self.uses.len());
        if !self.meaning(&names, is_macro)? {
            names.iter().for_each(|name| self.write(name));
        }
        if uses == self.uses.len() && !is_macro {
            self.written.insert(key, self.text[start..].to_owned());
        }
        Ok(length)
    }

    /// Writes what a path means, if that can be told.
    fn meaning(&mut self, names: &[&str], is_macro: bool) -> Result<bool> {
        if let Some(ty) = self.scope.param(names[0]).cloned() {
            return self.type_and_members(&ty, &names[1..]).map(|()| true);
        }
        let world = self.lowerer.world;
        let found = self.resolve(names, is_macro)?;
        for Resolved { res, rest, exists } in &found {
            self.write(&exists.text().unwrap_or_default());
            match res {
                Res::Foreign(foreign) => {
                    // A crate offers a type under several paths; a function's module tells more.
                    let from = foreign.path.iter().position(|part| {
                        part.starts_with(char::is_uppercase)
                            || crate::known::prelude(part).is_some()
                    });
                    let parts =
                        foreign.path[..1].iter().chain(&foreign.path[from.unwrap_or(1).max(1)..]);
                    parts.cloned().collect::<Vec<_>>().iter().for_each(|part| self.write(part));
                    let is_constant = |name: &str| {
                        world.request.has(Correction::Traits) && !name.contains(char::is_lowercase)
                    };
                    self.methods.extend(
                        names
                            .last()
                            .filter(|last| {
                                names.len() > 1
                                    && (last.starts_with(char::is_lowercase) || is_constant(last))
                            })
                            .map(|last| (*last).to_owned()),
                    );
                }
                Res::Module(_) => return Ok(false),
                Res::Decl(id) => match world.decl(*id).kind() {
                    EntryKind::MacroRules => {
                        for rules in world.macro_twins(world.decl(*id)) {
                            if self.macros.insert(rules.id) {
                                let outer = std::mem::replace(&mut self.scope.module, rules.module);
                                let body =
                                    tokens(&rules.source, rules.entry.body.unwrap_or_default())?;
                                world.link(|| self.read(&body))?;
                                self.scope.module = outer;
                            }
                        }
                    }
                    EntryKind::Fn | EntryKind::Const | EntryKind::Static => {
                        self.refer_to_code(world.decl(*id))
                    }
                    _ => self.type_and_members(
                        &world.instantiate(world.decl(*id), Vec::new())?,
                        &names[names.len() - rest.min(&names.len())..],
                    )?,
                },
            }
        }
        Ok(!found.is_empty())
    }

    fn resolve(&self, names: &[&str], is_macro: bool) -> Result<Vec<Resolved>> {
        let (world, module) = (self.lowerer.world, self.scope.module);
        if names == ["self"] || names[0] == "_" {
            return Ok(Vec::new());
        }
        let imported = self
            .imports
            .iter()
            .filter(|import| import.name.as_deref() == Some(names[0]))
            .map(|import| (import, 1));
        let globs =
            self.imports.iter().filter(|import| import.name.is_none()).map(|import| (import, 0));
        let through = |(import, skip): (&'_ Import, usize)| (import.path.clone(), skip);
        let candidates = imported.map(through).chain([(Vec::new(), 0)]).chain(globs.map(through));
        for (prefix, skip) in candidates {
            let path: Vec<&str> =
                prefix.iter().map(String::as_str).chain(names[skip..].iter().copied()).collect();
            let order: &[Namespace] = match path.last() {
                _ if is_macro => &[Namespace::Macro],
                Some(last) if last.starts_with(char::is_uppercase) => {
                    &[Namespace::Type, Namespace::Value]
                }
                _ => &[Namespace::Value, Namespace::Type],
            };
            for ns in order {
                let mut found = match ns {
                    Namespace::Macro => Vec::from_iter(
                        world.resolve_macro(module, &path, None)?.map(Resolved::certain),
                    ),
                    _ => world.resolve(module, &path, PathUse::from(*ns))?,
                };
                // A bare word that is also a module's or crate's name is a variable.
                found.retain(|it| {
                    path.len() > 1
                        || !matches!(&it.res, Res::Module(_))
                            && !matches!(&it.res, Res::Foreign(foreign) if foreign.path.len() == 1)
                });
                let is_guess = skip == 0
                    && !prefix.is_empty()
                    && found.iter().any(|it| it.rest > 0 || matches!(it.res, Res::Foreign(_)));
                if !found.is_empty() && !is_guess {
                    return Ok(found);
                }
            }
        }
        Ok(Vec::new())
    }
}
