//! Fields that something other than their own type sends: `with` functions and `serde_as` adapters.

use netfmt_schema::{Name, Omit, Scalar, Type};

use super::data::combine;
use super::options::Both;
use super::{Lowerer, Subject, default_variant};
use crate::corrections::Correction;
use crate::error::{Error, Result};
use crate::macros::visibility;
use crate::names::{Decl, ModId, Namespace, PathUse, Res};
use crate::text::{EntryKind, tokens};
use crate::types::{Named, Scope, Stuck, Ty, segments};

/// What a function's path leads to.
enum Function<'w> {
    /// One for each kind of build that has its own.
    Own(Vec<&'w Decl>),
    /// A function that a derive makes for this type.
    Derived(Ty),
    Foreign {
        path: Vec<String>,
        series: String,
    },
}

impl<'w> Lowerer<'w, '_> {
    fn function(&self, scope: &Scope<'_>, path: &syn::ExprPath) -> Result<Function<'w>> {
        let world = self.world;
        let names = segments(&path.path);
        let how =
            PathUse { is_global: path.path.leading_colon.is_some(), ..Namespace::Value.into() };
        let found = match path.qself.is_none() && scope.param(&names[0]).is_none() {
            true => world.resolve(
                scope.module,
                &names.iter().map(String::as_str).collect::<Vec<_>>(),
                how,
            )?,
            false => Vec::new(),
        };
        let own: Vec<&Decl> = found
            .iter()
            .filter_map(|it| match it.res {
                Res::Decl(id) if it.rest == 0 => Some(world.decl(id)),
                _ => None,
            })
            .collect();
        match found.first().map(|it| &it.res) {
            _ if !own.is_empty() => return Ok(Function::Own(own)),
            Some(Res::Foreign(foreign)) => {
                return Ok(Function::Foreign {
                    path: foreign.path.clone(),
                    series: world.series(foreign)?,
                });
            }
            _ => {}
        }
        match world.value_path(scope, path, EntryKind::Fn) {
            Ok(Named::Item(decl, _)) => Ok(Function::Own(vec![decl])),
            Ok(Named::Member(ty @ Ty::Own(..), _)) => Ok(Function::Derived(ty)),
            Ok(_) | Err(Stuck::Unknown) => {
                Ok(Function::Foreign { path: names, series: String::new() })
            }
            Err(Stuck::Failed(_)) => {
                let module = names.iter().rev().nth(1);
                let maker = module.and_then(|name| self.maker_of(scope.module, name));
                let error = || {
                    let help = "if a glob brings it in from another crate, import it by name";
                    scope
                        .error(path, format!("cannot find the function `{}`", names.join("::")))
                        .help(help.to_owned())
                };
                maker.map(|call| Function::Own(vec![call])).ok_or_else(error)
            }
        }
    }

    /// The code of the function at `path`, if the project has it.
    pub(super) fn function_code(
        &mut self,
        scope: &Scope<'_>,
        path: &syn::ExprPath,
    ) -> Result<Option<Name>> {
        Ok(match self.function(scope, path)? {
            Function::Own(found) => found.first().map(|decl| self.code_name(decl.id)),
            _ => None,
        })
    }

    /// What `skip_serializing_if = "test"` goes by, on a field of type `ty`.
    pub(super) fn omit(
        &mut self,
        scope: &Scope<'_>,
        test: &syn::ExprPath,
        ty: &syn::Type,
    ) -> Result<Omit> {
        let world = self.world;
        let Function::Own(found) = self.function(scope, test)? else {
            return Ok(Omit::Standard(segments(&test.path).pop().unwrap_or_default()));
        };
        let subject = match world.ty(scope, ty) {
            Ok(Ty::Own(id, _))
                if world.request.has(Correction::Adapters)
                    && default_variant(world.decl(id)).is_some() =>
            {
                Subject::Omission(found[0].id, id)
            }
            _ => Subject::Code(found[0].id),
        };
        Ok(Omit::Code(self.under_code(|this| this.name(subject))))
    }

    /// A `with` module needs no function for a direction that is not `derived`. The other stands in.
    pub(super) fn used_functions(
        &self,
        scope: &Scope<'_>,
        mut functions: Both<syn::ExprPath>,
        derived: [bool; 2],
    ) -> Both<syn::ExprPath> {
        for side in (0..2).filter(|side| !derived[*side]) {
            if functions[side].as_ref().is_some_and(|it| self.function(scope, it).is_err()) {
                functions[side] = functions[1 - side].clone();
            }
        }
        functions
    }

    /// The call of another crate's macro that starts with `name`, and so is taken to declare it.
    fn maker_of(&self, module: ModId, name: &str) -> Option<&'w Decl> {
        let world = self.world;
        let modules = world.all_modules(world.crate_of(module)).iter().filter(|it| **it != module);
        let decls = [&module].into_iter().chain(modules).flat_map(|id| world.known_decls(*id));
        decls.filter(|it| it.kind() == EntryKind::MacroCall).find(|call| {
            let input =
                tokens(&call.source, call.entry.body.unwrap_or_default()).unwrap_or_default();
            input.get(visibility(&input)).is_some_and(|first| first.is(name))
                && matches!(
                    world.resolve_macro(call.module, &call.macro_path(), Some(call)),
                    Ok(None | Some(Res::Foreign(_)))
                )
        })
    }

    /// What is sent for a `ty` that these functions write and read.
    pub(super) fn with_functions(
        &mut self,
        scope: &Scope<'_>,
        functions: &Both<syn::ExprPath>,
        ty: &Ty,
    ) -> Result<Type> {
        if functions.iter().all(Option::is_none) {
            return self.lower(ty);
        }
        let mut sides = [None, None];
        for (at, function) in functions.iter().enumerate() {
            sides[at] = match function {
                Some(path) => Some(self.with_function(scope, path, ty)?),
                // A type that goes one way only needs no impl for the other.
                None if self.is_sendable(ty)? => Some(self.lower(ty)?),
                None => None,
            };
        }
        let [write, read] = sides;
        Ok(combine(write, read).unwrap_or(Type::Unit))
    }

    fn with_function(&mut self, scope: &Scope<'_>, path: &syn::ExprPath, ty: &Ty) -> Result<Type> {
        let arguments = path
            .path
            .segments
            .iter()
            .flat_map(|segment| self.world.arguments(scope, &segment.arguments));
        let arguments: Vec<Ty> = arguments.flatten().collect();
        match self.function(scope, path)? {
            Function::Own(found) => {
                let text: String = found.iter().map(|decl| self.world.words(decl)).collect();
                let over = arguments
                    .iter()
                    .chain([ty])
                    .flat_map(|ty| self.given_to_code(ty, &text))
                    .collect();
                let mut code = Vec::from_iter(found.iter().map(|decl| self.code_name(decl.id)));
                code.extend(self.dispatched(&found, ty));
                Ok(Type::Coded { code, over })
            }
            // A `remote` definition has the same parameters as the type that it stands for.
            Function::Derived(Ty::Own(id, own))
                if own.iter().any(|arg| matches!(arg, Ty::Param(_))) =>
            {
                self.lower(
                    &self.world.instantiate(self.world.decl(id), ty.parts().cloned().collect())?,
                )
            }
            Function::Derived(definition) => self.lower(&definition),
            Function::Foreign { mut path, series } => {
                path.pop_if(|last| {
                    matches!(&**last, "serialize" | "deserialize" | "encode" | "decode")
                });
                match (
                    path.first().map_or("", |krate| krate),
                    path.last().map_or("", |name| name),
                    &arguments[..],
                ) {
                    ("serde_bytes", ..) => self.lower(ty).map(|ty| self.as_bytes(ty)),
                    ("serde_big_array" | "serde_arrays", ..) => self.lower(ty),
                    ("serde_with", "As", [adapter]) => self.adapted(scope.module, adapter, ty),
                    _ => {
                        let hint = if path
                            .iter()
                            .any(|part| part.contains("display") || part.contains("str"))
                        {
                            "Display FromStr"
                        } else {
                            ""
                        };
                        let args = arguments
                            .iter()
                            .chain([ty])
                            .flat_map(|ty| self.given_to_code(ty, hint))
                            .collect();
                        Ok(Type::Foreign { path: path.join("::"), series, args })
                    }
                }
            }
        }
    }

    /// What serde_bytes makes of a type.
    pub(super) fn as_bytes(&self, ty: Type) -> Type {
        let bytes = Type::Scalar(Scalar::Bytes);
        match ty {
            Type::Seq(_) => bytes,
            // The other codecs' readers take a byte string and an array of numbers alike.
            Type::Array(_, length) if self.world.codec.is_flat() => {
                Type::Only(format!("length-{length}"), bytes.into())
            }
            Type::Option(inner) => Type::Option(self.as_bytes(*inner).into()),
            other => other,
        }
    }

    /// What `#[serde_as(as = "adapter")]` sends for a `ty`.
    pub(super) fn adapted(&mut self, module: ModId, adapter: &Ty, ty: &Ty) -> Result<Type> {
        let (world, inner) = (self.world, Vec::from_iter(ty.parts()));
        let is_corrected = world.request.has(Correction::Adapters);
        let mut each = |adapters: &[Ty], types: &[&Ty]| {
            adapters
                .iter()
                .zip(types)
                .map(|(adapter, ty)| self.adapted(module, adapter, ty))
                .collect::<Result<Vec<_>>>()
        };
        let one = |mut types: Vec<Type>| Box::new(types.pop().unwrap_or(Type::Unit));
        let is_map = |name: &str| name.ends_with("Map");
        Ok(match (adapter, self_name(adapter)) {
            (Ty::Erased, _) | (_, "Same") => self.lower(ty)?,
            (_, "Bytes") => self.lower(ty).map(|ty| self.as_bytes(ty))?,
            (Ty::Tuple(adapters), _) => Type::Tuple(each(adapters, &inner)?),
            (Ty::Array(parts), _) if matches!(ty, Ty::Array(_)) => {
                let element = *one(each(&parts[..1], &inner)?);
                self.sized(inner[1], element, |element, length| {
                    Type::Array(element.into(), length)
                })?
            }
            (Ty::Foreign(_, adapters), "Option") => Type::Option(one(each(adapters, &inner)?)),
            (Ty::Foreign(_, adapters), "Box" | "Arc" | "Rc") => *one(each(adapters, &inner)?),
            (Ty::Foreign(_, adapters), "Vec" | "Seq") if is_map(self_name(ty)) => Type::Seq(one(
                each(adapters, &[&Ty::Tuple(inner.iter().take(2).copied().cloned().collect())])?,
            )),
            (Ty::Foreign(_, adapters), "Vec" | "VecDeque") => {
                Type::Seq(one(each(adapters, &inner)?))
            }
            (Ty::Foreign(_, adapters), name) if is_map(name) && is_map(self_name(ty)) => {
                let [key, value] = each(adapters, &inner[..inner.len().min(2)])?
                    .try_into()
                    .map_err(|_| Error::new("a map needs two types"))?;
                Type::Map(key.into(), value.into())
            }
            (
                Ty::Foreign(_, proxy),
                "FromInto" | "TryFromInto" | "FromIntoRef" | "TryFromIntoRef",
            ) if is_corrected && let [proxy] = &proxy[..] => {
                let impls = [self.conversions(Some(ty), proxy), self.conversions(Some(proxy), ty)];
                Type::Via { code: self.impl_code(&impls.concat())?, ty: self.lower(proxy)?.into() }
            }
            (Ty::Unresolved(_), _)
                if is_corrected
                    && let Some(call) = self.maker_of(module, world.name_of(adapter)) =>
            {
                let over = self.given_to_code(ty, &world.words(call));
                Type::Coded { code: vec![self.code_name(call.id)], over }
            }
            (Ty::Own(..), _) => {
                let impls = [
                    self.world.trait_impls(adapter, "SerializeAs")?,
                    self.world.trait_impls(adapter, "DeserializeAs")?,
                ]
                .concat();
                let text: String = impls.iter().map(|it| self.world.words(it.decl)).collect();
                let given = [adapter]
                    .into_iter()
                    .filter(|_| impls.is_empty())
                    .chain(adapter.parts())
                    .chain([ty]);
                let over = given.flat_map(|ty| self.given_to_code(ty, &text)).collect();
                Type::Coded { code: self.impl_code(&impls)?, over }
            }
            _ => {
                let is_text = adapter.any(&mut |it| self_name(it).contains("Str"));
                let mut over = self.given_to_code(adapter, "");
                over.extend(self.given_to_code(ty, if is_text { "Display FromStr" } else { "" }));
                Type::Coded { code: vec![], over }
            }
        })
    }
}

fn self_name(ty: &Ty) -> &str {
    ty.foreign_name().unwrap_or_default()
}
