//! From a type as it is written to the type that it means.

use std::rc::Rc;

use netfmt_schema::{Place, Scalar};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{GenericArgument, GenericParam, PathArguments};

use super::{ForeignTy, Stuck, Ty, Unresolved};
use crate::error::{Error, Result, suggestion};
use crate::known;
use crate::limits::{TYPE_DEPTH, TYPE_PARTS};
use crate::names::{Decl, Foreign, ModId, Namespace, PathUse, Res, World};
use crate::text::{EntryKind, Span, check_nesting};

/// Where a type or expression is written, and what its generic parameters stand for.
#[derive(Clone)]
pub(crate) struct Scope<'w> {
    pub(crate) module: ModId,
    /// The declaration whose syntax is being read, which its spans are relative to.
    pub(crate) decl: Option<&'w Decl>,
    pub(crate) params: Vec<(String, Ty)>,
    pub(crate) generics: Option<&'w syn::Generics>,
    pub(crate) self_ty: Option<Ty>,
}

impl<'w> Scope<'w> {
    pub(crate) fn in_module(module: ModId) -> Self {
        Self { module, decl: None, params: Vec::new(), generics: None, self_ty: None }
    }

    /// The scope of a declaration that has no parameters.
    pub(crate) fn of(decl: &'w Decl) -> Self {
        Self { decl: Some(decl), ..Self::in_module(decl.module) }
    }

    /// This scope, for a member of its impl or trait.
    pub(crate) fn for_member(&self, member: &'w Decl) -> Self {
        Self { decl: Some(member), ..self.clone() }
    }

    pub(crate) fn param(&self, name: &str) -> Option<&Ty> {
        match name {
            "Self" => self.self_ty.as_ref(),
            _ => self.params.iter().rfind(|(param, _)| param == name).map(|(_, ty)| ty),
        }
    }

    pub(crate) fn place(&self, syntax: &impl Spanned) -> Option<Place> {
        self.decl?.place_of(syntax.span())
    }

    pub(crate) fn error(&self, syntax: &impl Spanned, message: impl Into<String>) -> Error {
        Error::new(message).at(self.place(syntax))
    }
}

pub(crate) fn segments(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|segment| segment.ident.unraw().to_string()).collect()
}

fn spelled(syntax: &impl ToTokens) -> String {
    let spaced = syntax.to_token_stream().to_string();
    [" :: ", " < ", " >", " ,", " ("]
        .iter()
        .fold(spaced, |text, mark| text.replace(mark, mark.trim()))
}

impl<'t> World<'t> {
    pub(crate) fn ty(&self, scope: &Scope<'_>, ty: &syn::Type) -> Result<Ty> {
        let resolved = self
            .link(|| self.unmeasured(scope, ty))
            .map_err(|error: Error| error.at(scope.place(ty)))?;
        let (depth, parts) = resolved.measure();
        if depth > TYPE_DEPTH || parts > TYPE_PARTS {
            let message = format!(
                "this type grows past the limit of {TYPE_DEPTH} deep or {TYPE_PARTS} parts"
            );
            return Err(scope.error(ty, message));
        }
        Ok(resolved)
    }

    fn unmeasured(&self, scope: &Scope<'_>, ty: &syn::Type) -> Result<Ty> {
        Ok(match ty {
            syn::Type::Path(path) => match &path.qself {
                None => self.type_path(scope, &path.path, path.path.segments.len())?,
                Some(qself) => {
                    let (mut ty, mut through) = self.qualified(scope, qself, &path.path)?;
                    for segment in path.path.segments.iter().skip(qself.position) {
                        ty = self.project(scope, &ty, through.take().as_slice(), segment)?;
                    }
                    ty
                }
            },
            syn::Type::Array(array) => {
                Ty::Array([self.ty(scope, &array.elem)?, self.const_arg(scope, &array.len)?].into())
            }
            syn::Type::Slice(slice) => Ty::Slice(self.ty(scope, &slice.elem)?.into()),
            syn::Type::Tuple(tuple) => {
                Ty::Tuple(tuple.elems.iter().map(|ty| self.ty(scope, ty)).collect::<Result<_>>()?)
            }
            syn::Type::Reference(inner) => self.ty(scope, &inner.elem)?,
            syn::Type::Paren(inner) => self.ty(scope, &inner.elem)?,
            syn::Type::Group(inner) => self.ty(scope, &inner.elem)?,
            syn::Type::Never(_) => {
                self.foreign(&Foreign::new(&["std", "Infallible"]), Vec::new())?
            }
            syn::Type::Infer(_) => Ty::Erased,
            syn::Type::Macro(call) => self.macro_type(scope, &call.mac)?,
            syn::Type::TraitObject(object) => {
                let path = object.bounds.iter().find_map(|bound| match bound {
                    syn::TypeParamBound::Trait(bound) => Some(&bound.path),
                    _ => None,
                });
                Ty::Dyn(
                    path.map_or(Ok(Ty::Erased), |path| {
                        self.type_path(scope, path, path.segments.len())
                    })?
                    .into(),
                )
            }
            _ => self.unresolved(scope, ty, format!("`{}` cannot be sent", spelled(ty)), None),
        })
    }

    /// The type and the trait of `<Type as Trait>::..`.
    pub(super) fn qualified(
        &self,
        scope: &Scope<'_>,
        qself: &syn::QSelf,
        path: &syn::Path,
    ) -> Result<(Ty, Option<Ty>)> {
        let through = (qself.position > 0)
            .then(|| self.type_path(scope, path, qself.position))
            .transpose()?;
        Ok((self.ty(scope, &qself.ty)?, through))
    }

    fn unresolved(
        &self,
        scope: &Scope<'_>,
        syntax: &impl ToTokens,
        message: String,
        help: Option<String>,
    ) -> Ty {
        let path = spelled(syntax);
        let path = path.split('<').next().unwrap_or_default().to_owned();
        Ty::Unresolved(Rc::new(Unresolved { path, error: scope.error(syntax, message).help(help) }))
    }

    /// The type that the first `length` segments of `path` name.
    pub(crate) fn type_path(
        &self,
        scope: &Scope<'_>,
        path: &syn::Path,
        length: usize,
    ) -> Result<Ty> {
        let names = segments(path);
        let names: Vec<&str> = names.iter().take(length).map(String::as_str).collect();
        let project = |mut ty: Ty, from: usize, mut through: Vec<Ty>| {
            for segment in path.segments.iter().take(length).skip(from) {
                ty = self.project(scope, &ty, &std::mem::take(&mut through), segment)?;
            }
            Ok::<_, Error>(ty)
        };
        if let Some(ty) = scope.param(names[0]).filter(|_| path.leading_colon.is_none()) {
            let bounds = if length > 1 { self.bounds(scope, names[0]) } else { Vec::new() };
            return project(ty.clone(), 1, bounds);
        }
        let how = PathUse { is_global: path.leading_colon.is_some(), ..Namespace::Type.into() };
        let mut choices = Vec::new();
        for found in self.resolve(scope.module, &names, how)? {
            let named = length - found.rest;
            let args = || self.arguments(scope, &path.segments[named - 1].arguments);
            let ty = match &found.res {
                Res::Decl(id) => {
                    project(self.instantiate(self.decl(*id), args()?)?, named, Vec::new())?
                }
                // `use std::u32` and a `mod char` do not hide the primitives.
                _ if length == 1 && super::ty::scalar_named(names[0]).is_some() => {
                    self.foreign(&Foreign::new(&["std", names[0]]), Vec::new())?
                }
                Res::Foreign(foreign) => self.foreign(foreign, args()?)?,
                Res::Module(_) => continue,
            };
            choices.push((found.exists.to_string(), ty));
        }
        if choices.is_empty() {
            let known = if length == 1 { self.visible_names(scope.module) } else { Vec::new() };
            let gap = self
                .gaps(scope.module)
                .into_iter()
                .next()
                .map(|gap| format!("it may be made by a macro call, but {}", gap.error));
            let help = suggestion(
                names[0],
                known.iter().map(String::as_str).filter(|name| *name != names[0]),
            );
            let message = format!(
                "cannot find the type `{}` in `{}`",
                names.join("::"),
                self.module_path(scope.module).join("::")
            );
            return Ok(self.unresolved(scope, path, message, gap.or(help)));
        }
        Ok(either(choices))
    }

    pub(crate) fn arguments(
        &self,
        scope: &Scope<'_>,
        arguments: &PathArguments,
    ) -> Result<Vec<Ty>> {
        let PathArguments::AngleBracketed(arguments) = arguments else { return Ok(Vec::new()) };
        let resolve = |argument: &GenericArgument| match argument {
            GenericArgument::Const(expr) => Some(self.const_arg(scope, expr)),
            // A constant's bare name parses as a type.
            GenericArgument::Type(ty) => Some(self.ty(scope, ty).and_then(|found| {
                match (found, ty) {
                    (found @ Ty::Unresolved(_), syn::Type::Path(path))
                        if self.names_a_value(scope, &path.path) =>
                    {
                        syn::parse2(path.to_token_stream())
                            .map_or(Ok(found), |expr| self.const_arg(scope, &expr))
                    }
                    (found, _) => Ok(found),
                }
            })),
            _ => None,
        };
        arguments.args.iter().filter_map(resolve).collect()
    }

    fn names_a_value(&self, scope: &Scope<'_>, path: &syn::Path) -> bool {
        let names = segments(path);
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        self.resolve(scope.module, &names, Namespace::Value.into())
            .is_ok_and(|found| found.iter().any(|it| it.rest == 0))
    }

    pub(crate) fn const_arg(&self, scope: &Scope<'_>, expr: &syn::Expr) -> Result<Ty> {
        match self.eval(scope, expr, Some(Scalar::U64).filter(|_| !is_negative(expr))) {
            Ok(value) => Ok(Ty::Const(value.untyped())),
            Err(Stuck::Failed(error)) => Err(error),
            Err(Stuck::Unknown) => {
                if let syn::Expr::Path(path) = expr
                    && let Some(passed) =
                        path.path.get_ident().and_then(|name| scope.param(&name.to_string()))
                {
                    return Ok(passed.clone());
                }
                let written =
                    scope.decl.and_then(|decl| Some(Ty::Expr(decl.id, decl.span_of(expr.span())?)));
                written.ok_or_else(|| {
                    scope.error(expr, format!("cannot evaluate `{}`", spelled(expr)))
                })
            }
        }
    }

    pub(crate) fn foreign(&self, foreign: &Foreign, args: Vec<Ty>) -> Result<Ty> {
        let known = known::description(self, &foreign.path);
        let (path, series) = match known {
            Some(_) => (vec![foreign.path[0].clone(), foreign.name().to_owned()], String::new()),
            None if foreign.path[0] == "std"
                && super::ty::scalar_named(foreign.name()).is_some() =>
            {
                (vec!["std".into(), foreign.name().to_owned()], String::new())
            }
            None => (foreign.path.clone(), self.series(foreign)?),
        };
        Ok(Ty::Foreign(Rc::new(ForeignTy { path, series, known }), args))
    }

    /// The scope inside `decl`. A parameter with no argument takes its default, or stays open.
    pub(crate) fn scope_in<'w>(&'w self, decl: &'w Decl, args: &[Ty]) -> Result<Scope<'w>> {
        let mut scope = Scope { generics: decl.generics()?, ..Scope::of(decl) };
        for param in scope.generics.iter().flat_map(|generics| &generics.params) {
            let given = args.get(scope.params.len()).cloned().map(Ok);
            let (name, bound) = match param {
                GenericParam::Type(param) => (
                    &param.ident,
                    given.or_else(|| Some(self.ty(&scope, &param.default.as_ref()?.1))),
                ),
                GenericParam::Const(param) => (
                    &param.ident,
                    given.or_else(|| Some(self.const_arg(&scope, &param.default.as_ref()?.1))),
                ),
                GenericParam::Lifetime(_) => continue,
            };
            scope.params.push((
                name.unraw().to_string(),
                bound.unwrap_or(Ok(Ty::Param(scope.params.len())))?,
            ));
        }
        if decl.kind().is_data() {
            scope.self_ty =
                Some(Ty::Own(decl.id, scope.params.iter().map(|(_, ty)| ty.clone()).collect()));
        }
        Ok(scope)
    }

    /// The type that a declaration names, given these arguments.
    pub(crate) fn instantiate(&self, decl: &Decl, args: Vec<Ty>) -> Result<Ty> {
        let is_generic = decl.source.text[decl.entry.name.end..].trim_start().starts_with('<');
        match decl.kind() {
            EntryKind::Alias => self.alias(&self.scope_in(decl, &args)?, decl, true),
            EntryKind::Trait => Ok(Ty::Own(decl.id, args)),
            _ if !is_generic => Ok(Ty::Own(decl.id, Vec::new())),
            _ => Ok(self.scope_in(decl, &args)?.self_ty.unwrap_or(Ty::Erased)),
        }
    }

    /// What the alias `decl` stands for. `is_unique` says that meeting it again means a cycle.
    pub(super) fn alias(&self, scope: &Scope<'_>, decl: &Decl, is_unique: bool) -> Result<Ty> {
        let syn::Item::Type(alias) = decl.item()? else {
            return Err(Error::new(format!("cannot tell what `{}` stands for", decl.name()))
                .at(decl.place()));
        };
        if is_unique && decl.busy.replace(true) {
            return Err(Error::new(format!(
                "the alias `{}` is defined by itself, in a cycle",
                decl.name()
            ))
            .at(decl.place()));
        }
        let ty = self.ty(scope, &alias.ty);
        decl.busy.set(false);
        ty
    }

    fn project(
        &self,
        scope: &Scope<'_>,
        ty: &Ty,
        through: &[Ty],
        segment: &syn::PathSegment,
    ) -> Result<Ty> {
        let name = segment.ident.unraw().to_string();
        if matches!(ty, Ty::Param(_) | Ty::Erased | Ty::Unresolved(_)) {
            return Ok(ty.clone());
        }
        if let Some(found) = self.associated(scope, ty, through, &name, EntryKind::Alias)? {
            let mut choices = Vec::new();
            for (when, member, outer) in self.twins(ty, found)? {
                let own = self.scope_in(member, &self.arguments(scope, &segment.arguments)?)?;
                let params = [outer.params.clone(), own.params].concat();
                let is_unique = params.is_empty();
                choices.push((
                    when.to_string(),
                    self.alias(&Scope { params, ..outer }, member, is_unique)?,
                ));
            }
            return Ok(either(choices));
        }
        Ok(match ty {
            Ty::Foreign(foreign, args)
                if through.iter().all(|it| matches!(it, Ty::Foreign(..))) =>
            {
                let path = [&foreign.path[..], &[name]].concat();
                Ty::Foreign(
                    Rc::new(ForeignTy { path, series: foreign.series.clone(), known: None }),
                    args.clone(),
                )
            }
            _ => self.unresolved(
                scope,
                segment,
                format!("cannot find the impl that sets the associated type `{name}`"),
                None,
            ),
        })
    }

    fn macro_type(&self, scope: &Scope<'_>, call: &syn::Macro) -> Result<Ty> {
        match self.expand_inline(scope, call)? {
            Some(ty) => self.ty(&Scope { decl: None, ..scope.clone() }, &ty),
            None => Ok(self.unresolved(
                scope,
                &call.path,
                format!("cannot expand `{}!`", spelled(&call.path)),
                None,
            )),
        }
    }

    /// What a macro call in a type or expression comes to, if the macro is the project's.
    pub(super) fn expand_inline<T: syn::parse::Parse>(
        &self,
        scope: &Scope<'_>,
        call: &syn::Macro,
    ) -> Result<Option<T>> {
        let names = segments(&call.path);
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let input = crate::text::Source::built_in(&call.tokens.to_string());
        let Some(output) =
            crate::macros::expand(self, scope.module, &names, (&input, input.whole()), None)?
        else {
            return Ok(None);
        };
        check_nesting(&output, output.whole())?;
        syn::parse_str(&output.text)
            .map(Some)
            .map_err(|cause| output.syntax_error(Span::default(), &cause.to_string()))
    }
}

fn is_negative(expr: &syn::Expr) -> bool {
    expr.to_token_stream().to_string().trim_start_matches(['{', ' ']).starts_with('-')
}

/// One type for each condition, or just the type if they are all the same.
fn either(mut choices: Vec<(String, Ty)>) -> Ty {
    choices.sort_by(|a, b| a.0.cmp(&b.0));
    match choices.windows(2).all(|pair| pair[0].1 == pair[1].1) {
        true => choices.pop().map_or(Ty::Erased, |(_, ty)| ty),
        false => Ty::Either(choices),
    }
}
