//! Evaluates constant expressions.

use std::cell::RefCell;

use netfmt_schema::Scalar;
use rustc_hash::FxHashMap;
use syn::ext::IdentExt;
use syn::{BinOp, Expr, UnOp};

use super::ty::scalar_named;
use super::{Scope, Ty, Value, builtin_values as builtin, segments};
use crate::corrections::Correction;
use crate::error::Error;
use crate::limits::TABLE_BYTES;
use crate::names::{Decl, DeclId, Namespace, PathUse, Res, World};
use crate::text::EntryKind;

/// Why an expression has no value.
#[derive(Clone, Debug)]
pub(crate) enum Stuck {
    /// It is beyond this evaluator, so it is tracked as code.
    Unknown,
    Failed(Error),
}

impl From<Error> for Stuck {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

type Evaluated<T = Value> = Result<T, Stuck>;

/// The constants evaluated so far.
#[derive(Default)]
pub(crate) struct Constants(RefCell<FxHashMap<DeclId, Evaluated>>);

/// A larger value is tracked as code.
const MAX_VALUE_SIZE: usize = 4096;

/// What a path in an expression names.
pub(crate) enum Named<'w> {
    Value(Value),
    /// A constant, static, function or tuple struct.
    Item(&'w Decl, Scope<'w>),
    /// A variant of an enum, or a member that the type is not known to have.
    Member(Ty, String),
    Foreign(Vec<String>),
}

impl<'t> World<'t> {
    /// `hint` is the type that its place asks for.
    pub(crate) fn eval(&self, scope: &Scope<'_>, expr: &Expr, hint: Option<Scalar>) -> Evaluated {
        Evaluator { world: self, scope, locals: Vec::new() }.expr(expr, hint)
    }

    /// The value of a constant or static.
    pub(crate) fn constant(&self, decl: &Decl, scope: &Scope<'_>) -> Evaluated {
        let in_trait = decl.owner.is_some_and(|id| self.decl(id).kind() == EntryKind::Trait);
        let is_unique = scope.params.is_empty() && !in_trait;
        if let Some(known) = self.constants.0.borrow().get(&decl.id) {
            return known.clone();
        }
        if decl.text().len() > TABLE_BYTES {
            return Err(Stuck::Unknown);
        }
        let (ty, expr) = match decl.item()? {
            syn::Item::Const(item) => (&item.ty, &item.expr),
            syn::Item::Static(item) => (&item.ty, &item.expr),
            _ => return Err(Stuck::Unknown),
        };
        if is_unique && decl.busy.replace(true) {
            return Err(Error::new(format!(
                "the constant `{}` is defined by itself, in a cycle",
                decl.name()
            ))
            .at(decl.place())
            .into());
        }
        let value = self
            .ty(scope, ty)
            .map_err(Stuck::from)
            .and_then(|ty| self.eval(scope, expr, number_in(&ty)));
        decl.busy.set(false);
        if is_unique {
            self.constants.0.borrow_mut().insert(decl.id, value.clone());
        }
        value
    }

    /// The discriminants of the variants of one enum, in order.
    pub(crate) fn discriminants<'v>(
        &self,
        scope: &Scope<'_>,
        variants: impl IntoIterator<Item = &'v syn::Variant>,
    ) -> Evaluated<Vec<i128>> {
        let mut next = 0;
        let each = |variant: &syn::Variant| {
            let own = match &variant.discriminant {
                Some((_, expr)) => self.eval(scope, expr, None)?.as_int().ok_or(Stuck::Unknown)?,
                None => next,
            };
            next = own.wrapping_add(1);
            Ok(own)
        };
        variants.into_iter().map(each).collect()
    }

    /// What `path` names as a value. `kind` is the kind of associated item to look for.
    pub(crate) fn value_path<'w>(
        &'w self,
        scope: &Scope<'_>,
        path: &syn::ExprPath,
        kind: EntryKind,
    ) -> Evaluated<Named<'w>> {
        let names = segments(&path.path);
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let (&name, before) = names.split_last().ok_or(Stuck::Unknown)?;
        let member = |ty: Ty, through: &[Ty]| {
            let is_variant =
                matches!(&ty, Ty::Own(id, _) if variant_position(self.decl(*id), name).is_some());
            let found =
                if is_variant { None } else { self.associated(scope, &ty, through, name, kind)? };
            if let Some(found) = found.clone().filter(|_| kind == EntryKind::Const)
                && self.twins(&ty, found)?.len() > 1
            {
                return Err(Stuck::Unknown);
            }
            Ok(found.map_or_else(
                || Named::Member(ty, name.to_owned()),
                |(decl, scope)| Named::Item(decl, scope),
            ))
        };
        if let Some(qself) = &path.qself {
            let (ty, through) = self.qualified(scope, qself, &path.path)?;
            return member(ty, through.as_slice());
        }
        match (scope.param(names[0]), before) {
            (Some(Ty::Const(value)), []) => return Ok(Named::Value(value.clone())),
            (Some(Ty::Own(id, _)), []) => {
                return Ok(Named::Item(self.decl(*id), Scope::of(self.decl(*id))));
            }
            (Some(_), []) => return Err(Stuck::Unknown),
            (Some(_), _) => {
                return member(
                    self.type_path(scope, &path.path, before.len())?,
                    &self.bounds(scope, names[0]),
                );
            }
            (None, []) if matches!(name, "Some" | "None" | "Ok" | "Err" | "size_of") => {
                return Ok(Named::Foreign(vec![name.into()]));
            }
            (None, _) => {}
        }
        let how =
            PathUse { is_global: path.path.leading_colon.is_some(), ..Namespace::Value.into() };
        let found = self.resolve(scope.module, &names, how)?;
        match &found[..] {
            [] => Err(scope
                .error(path, format!("cannot find the constant `{}`", names.join("::")))
                .into()),
            [only] => match &only.res {
                Res::Decl(id) if only.rest == 0 => {
                    Ok(Named::Item(self.decl(*id), Scope::of(self.decl(*id))))
                }
                Res::Decl(_) => member(self.type_path(scope, &path.path, before.len())?, &[]),
                Res::Foreign(foreign) => Ok(Named::Foreign(foreign.path.clone())),
                Res::Module(_) => Err(Stuck::Unknown),
            },
            _ => Err(Stuck::Unknown),
        }
    }
}

/// The type of the numbers in a value of type `ty`.
fn number_in(ty: &Ty) -> Option<Scalar> {
    match ty {
        Ty::Array(parts) => number_in(&parts[0]),
        Ty::Slice(element) => number_in(element),
        _ => ty.scalar(),
    }
}

fn variant_position(decl: &Decl, name: &str) -> Option<usize> {
    let syn::Item::Enum(item) = decl.item().ok()? else { return None };
    item.variants.iter().position(|variant| variant.ident.unraw() == name)
}

struct Evaluator<'e, 'w, 't> {
    world: &'e World<'t>,
    scope: &'e Scope<'w>,
    locals: Vec<(String, Value)>,
}

fn known<T>(value: Option<T>) -> Evaluated<T> {
    value.ok_or(Stuck::Unknown)
}

impl Evaluator<'_, '_, '_> {
    fn expr(&mut self, expr: &Expr, hint: Option<Scalar>) -> Evaluated {
        let value = self.world.link(|| self.step(expr, hint)).map_err(|stuck| match stuck {
            Stuck::Failed(error) if error.place.is_none() => {
                Stuck::Failed(error.at(self.scope.place(expr)))
            }
            stuck => stuck,
        })?;
        known((value.size() <= MAX_VALUE_SIZE).then_some(value))
    }

    fn all<'x>(
        &mut self,
        exprs: impl IntoIterator<Item = &'x Expr>,
        hint: Option<Scalar>,
    ) -> Evaluated<Vec<Value>> {
        exprs.into_iter().map(|expr| self.expr(expr, hint)).collect()
    }

    fn index(&mut self, expr: &Expr) -> Evaluated<usize> {
        known(
            self.expr(expr, Some(Scalar::U64))?.as_int().and_then(|number| number.try_into().ok()),
        )
    }

    fn step(&mut self, expr: &Expr, hint: Option<Scalar>) -> Evaluated {
        match expr {
            Expr::Lit(lit) => known(builtin::literal(&lit.lit, hint)),
            Expr::Paren(inner) => self.expr(&inner.expr, hint),
            Expr::Group(inner) => self.expr(&inner.expr, hint),
            Expr::Reference(inner) => self.expr(&inner.expr, hint),
            Expr::Block(inner) => self.block(&inner.block, hint),
            Expr::Const(inner) => self.block(&inner.block, hint),
            Expr::Unsafe(inner) => self.block(&inner.block, hint),
            Expr::Unary(unary) => match (&unary.op, self.expr(&unary.expr, hint)?) {
                (UnOp::Neg(_), Value::Int(number, ty)) => Ok(Value::Int(number.wrapping_neg(), ty)),
                (UnOp::Neg(_), Value::Float(bits, is_single)) => {
                    Ok(Value::float(-f64::from_bits(bits), is_single))
                }
                (UnOp::Not(_), Value::Int(number, ty)) => Ok(Value::int(!number, ty)),
                (UnOp::Not(_), Value::Bool(value)) => Ok(Value::Bool(!value)),
                (UnOp::Deref(_), value) => Ok(value),
                _ => Err(Stuck::Unknown),
            },
            Expr::Binary(binary) => {
                let left = self.expr(&binary.left, hint)?;
                let is_shift = matches!(binary.op, BinOp::Shl(_) | BinOp::Shr(_));
                known(left.apply(
                    &binary.op,
                    &self.expr(&binary.right, left.scalar().or(hint).filter(|_| !is_shift))?,
                ))
            }
            Expr::Cast(cast) => {
                let to = match self.world.ty(self.scope, &cast.ty)? {
                    Ty::Erased => hint,
                    ty => ty.scalar(),
                };
                known(self.expr(&cast.expr, None)?.cast(known(to)?))
            }
            Expr::If(choice) => match (self.expr(&choice.cond, None)?, &choice.else_branch) {
                (Value::Bool(true), _) => self.block(&choice.then_branch, hint),
                (Value::Bool(false), Some((_, otherwise))) => self.expr(otherwise, hint),
                _ => Err(Stuck::Unknown),
            },
            Expr::Array(array) => self.all(&array.elems, hint).map(Value::List),
            Expr::Tuple(tuple) => self.all(&tuple.elems, None).map(Value::List),
            Expr::Repeat(repeat) => {
                let (value, count) = (self.expr(&repeat.expr, hint)?, self.index(&repeat.len)?);
                known(
                    (count.saturating_mul(value.size()) < MAX_VALUE_SIZE)
                        .then(|| Value::List(vec![value; count])),
                )
            }
            Expr::Index(index) => match self.expr(&index.expr, hint)? {
                Value::List(values) => known(values.get(self.index(&index.index)?).cloned()),
                _ => Err(Stuck::Unknown),
            },
            Expr::Field(access) => {
                let name = member_name(&access.member);
                known(match self.expr(&access.base, None)? {
                    Value::Built(_, fields) => {
                        fields.into_iter().find(|(field, _)| *field == name).map(|(_, value)| value)
                    }
                    Value::List(values) => {
                        name.parse().ok().and_then(|at: usize| values.get(at).cloned())
                    }
                    flags @ Value::Int(..) => Some(flags),
                    _ => None,
                })
            }
            Expr::Struct(built) if built.rest.is_none() => self.build(built),
            Expr::Range(range) if self.world.request.has(Correction::Ranges) => {
                let name = match range.limits {
                    syn::RangeLimits::HalfOpen(_) => "Range",
                    syn::RangeLimits::Closed(_) => "RangeInclusive",
                };
                let (start, end) = known(range.start.as_ref().zip(range.end.as_ref()))?;
                let ends = [("start", self.expr(start, hint)?), ("end", self.expr(end, hint)?)];
                Ok(Value::Built(
                    name.into(),
                    ends.map(|(key, value)| (key.to_owned(), value)).into(),
                ))
            }
            Expr::Path(path) => self.path(path),
            Expr::Call(call) => self.call(call, hint),
            Expr::MethodCall(call) => {
                let receiver = self.expr(&call.receiver, hint)?;
                known(builtin::method(
                    &receiver,
                    &call.method.to_string(),
                    &self.all(&call.args, None)?,
                ))
            }
            Expr::Macro(call) => {
                let output: Expr = known(self.world.expand_inline(self.scope, &call.mac)?)?;
                self.world.eval(&Scope { decl: None, ..self.scope.clone() }, &output, hint)
            }
            _ => Err(Stuck::Unknown),
        }
    }

    fn block(&mut self, block: &syn::Block, hint: Option<Scalar>) -> Evaluated {
        let Some((syn::Stmt::Expr(last, None), before)) = block.stmts.split_last() else {
            return Err(Stuck::Unknown);
        };
        let outer = self.locals.len();
        for statement in before {
            let syn::Stmt::Local(syn::Local { pat, init: Some(init), .. }) = statement else {
                return Err(Stuck::Unknown);
            };
            let (pat, hint) = match pat {
                syn::Pat::Type(typed) => {
                    (&*typed.pat, number_in(&self.world.ty(self.scope, &typed.ty)?))
                }
                pat => (pat, None),
            };
            let local = (binding(pat)?, self.expr(&init.expr, hint)?);
            self.locals.push(local);
        }
        let value = self.expr(last, hint);
        self.locals.truncate(outer);
        value
    }

    fn build(&mut self, built: &syn::ExprStruct) -> Evaluated {
        let each = |field: &syn::FieldValue| {
            Ok((member_name(&field.member), self.expr(&field.expr, None)?))
        };
        let mut fields = built.fields.iter().map(each).collect::<Evaluated<Vec<_>>>()?;
        fields.sort_by(|a, b| a.0.cmp(&b.0));
        let is_struct = matches!(
            self.world.type_path(self.scope, &built.path, built.path.segments.len()),
            Ok(Ty::Own(..))
        );
        Ok(Value::Built(
            segments(&built.path).pop().filter(|_| !is_struct).unwrap_or_default(),
            fields,
        ))
    }

    fn path(&mut self, path: &syn::ExprPath) -> Evaluated {
        if let Some((_, value)) = self.locals.iter().rfind(|(name, _)| path.path.is_ident(name)) {
            return Ok(value.clone());
        }
        match self.world.value_path(self.scope, path, EntryKind::Const)? {
            Named::Value(value) => Ok(value),
            Named::Item(decl, scope) => self.world.constant(decl, &scope),
            Named::Foreign(path) if path == ["None"] => Ok(Value::Built("None".into(), Vec::new())),
            Named::Foreign(path) => {
                let ty = known(
                    path.iter().find_map(|part| scalar_named(part)).filter(|_| path[0] == "std"),
                )?;
                known(path.last().and_then(|name| builtin::constant(ty, name)))
            }
            Named::Member(Ty::Own(id, args), name) => {
                let decl = self.world.decl(id);
                let (syn::Item::Enum(item), Some(at)) =
                    (decl.item()?, variant_position(decl, &name))
                else {
                    return Err(Stuck::Unknown);
                };
                let is_conditional = |variant: &syn::Variant| {
                    variant.attrs.iter().any(|attr| attr.path().is_ident("cfg"))
                };
                let start = item
                    .variants
                    .iter()
                    .take(at + 1)
                    .rposition(|variant| variant.discriminant.is_some())
                    .unwrap_or(0);
                let variants = || item.variants.iter().take(at + 1).skip(start);
                known((!variants().any(is_conditional)).then_some(()))?;
                let number =
                    self.world.discriminants(&self.world.scope_in(decl, &args)?, variants())?.pop();
                Ok(Value::Variant(name, known(number)?))
            }
            Named::Member(ty, name) => known(builtin::constant(known(ty.scalar())?, &name)),
        }
    }

    fn call(&mut self, call: &syn::ExprCall, hint: Option<Scalar>) -> Evaluated {
        let Expr::Path(path) = &*call.func else { return Err(Stuck::Unknown) };
        match self.world.value_path(self.scope, path, EntryKind::Fn)? {
            Named::Item(decl, scope) if decl.kind() == EntryKind::Fn => {
                self.function(decl, &scope, call)
            }
            Named::Item(decl, _) if decl.kind().is_data() => {
                Ok(Value::Built(String::new(), builtin::positional(self.all(&call.args, None)?)))
            }
            Named::Foreign(name) if name.last().is_some_and(|name| name == "size_of") => {
                let arguments = path.path.segments.last().map(|last| &last.arguments);
                let Some(syn::PathArguments::AngleBracketed(arguments)) = arguments else {
                    return Err(Stuck::Unknown);
                };
                let Some(syn::GenericArgument::Type(ty)) = arguments.args.first() else {
                    return Err(Stuck::Unknown);
                };
                Ok(Value::Int(known(size_of(&self.world.ty(self.scope, ty)?))?, Some(Scalar::U64)))
            }
            Named::Foreign(path) => known(builtin::call(&path, self.all(&call.args, None)?)),
            Named::Member(Ty::Foreign(foreign, _), name) => known(builtin::call(
                &[foreign.name().to_owned(), name],
                self.all(&call.args, None)?,
            )),
            Named::Member(_, name) => match (&*name, &self.all(&call.args, hint)?[..]) {
                ("empty", []) => Ok(Value::int(0, hint)),
                ("from_bits_retain", [bits]) => Ok(bits.clone()),
                (_, args) if name.starts_with(char::is_uppercase) => {
                    Ok(Value::Built(name, builtin::positional(args.to_vec())))
                }
                _ => Err(Stuck::Unknown),
            },
            _ => Err(Stuck::Unknown),
        }
    }

    /// Runs a `const fn` that is no more than `let`s and an expression.
    fn function(&mut self, decl: &Decl, scope: &Scope<'_>, call: &syn::ExprCall) -> Evaluated {
        let syn::Item::Fn(function) = decl.item()? else { return Err(Stuck::Unknown) };
        known(function.sig.generics.params.is_empty().then_some(()))?;
        let mut locals = Vec::new();
        for (input, arg) in function.sig.inputs.iter().zip(&call.args) {
            let syn::FnArg::Typed(input) = input else { return Err(Stuck::Unknown) };
            locals.push((
                binding(&input.pat)?,
                self.expr(arg, number_in(&self.world.ty(scope, &input.ty)?))?,
            ));
        }
        let hint = match &function.sig.output {
            syn::ReturnType::Type(_, ty) => number_in(&self.world.ty(scope, ty)?),
            syn::ReturnType::Default => None,
        };
        Evaluator { world: self.world, scope, locals }.block(&function.block, hint)
    }
}

fn binding(pat: &syn::Pat) -> Evaluated<String> {
    match pat {
        syn::Pat::Ident(name) => Ok(name.ident.to_string()),
        _ => Err(Stuck::Unknown),
    }
}

fn member_name(member: &syn::Member) -> String {
    match member {
        syn::Member::Named(name) => name.unraw().to_string(),
        syn::Member::Unnamed(index) => index.index.to_string(),
    }
}

fn size_of(ty: &Ty) -> Option<i128> {
    match (ty, ty.scalar()) {
        (Ty::Array(parts), _) => match &parts[1] {
            Ty::Const(length) => size_of(&parts[0])?.checked_mul(length.as_int()?),
            _ => None,
        },
        (_, Some(Scalar::Bool)) => Some(1),
        (_, Some(Scalar::F32 | Scalar::Char)) => Some(4),
        (_, Some(Scalar::F64)) => Some(8),
        (_, scalar) => Some((scalar?.bits()? / 8).into()),
    }
}
