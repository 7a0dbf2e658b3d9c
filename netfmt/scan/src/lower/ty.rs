//! Lowers one resolved type.

use netfmt_schema::{Scalar, Type};

use super::derives::Family;
use super::overrides::HINT;
use super::{Lowerer, Subject};
use crate::corrections::Correction;
use crate::error::{Error, Result};
use crate::known::INTRINSICS;
use crate::text::EntryKind;
use crate::types::{ForeignTy, Scope, Ty, Value};

/// Crates whose sets and maps are laid out by the variants of their first argument.
const BY_VARIANTS: [&str; 4] = ["enum_map", "enumflags2", "enumset", "flagset"];

impl Lowerer<'_, '_> {
    /// Runs `work` on the type of a field. An error is noted at that field, and gives a stand-in.
    pub(super) fn at_field(
        &mut self,
        scope: &Scope<'_>,
        ty: &syn::Type,
        work: impl FnOnce(&mut Self, &Ty) -> Result<Type>,
    ) -> Type {
        let outer = self.site.clone();
        self.site = scope.place(ty).or_else(|| outer.clone());
        let lowered = self.world.ty(scope, ty).and_then(|ty| work(self, &ty));
        let lowered = self.keep(lowered).unwrap_or(Type::Unit);
        self.site = outer;
        lowered
    }

    pub(super) fn lower(&mut self, ty: &Ty) -> Result<Type> {
        let world = self.world;
        if let Some(found) = self.overrides.find(world, ty) {
            let (path, sent_as) = (found.path.clone(), found.sent_as.clone());
            return match sent_as {
                Some(sent_as) => {
                    world.link(|| self.lower(&sent_as)).map_err(|error: Error| error.at(path.place))
                }
                None => Ok(Type::Opaque(path.text)),
            };
        }
        Ok(match ty {
            Ty::Own(id, _) if world.decl(*id).kind() == EntryKind::Trait => {
                self.trait_object(ty)?
            }
            Ty::Own(..) => {
                let subject = Subject::Data(self.erase(ty), self.mode.family);
                self.named(subject)
            }
            Ty::Foreign(foreign, args) => self.foreign(ty, foreign, args)?,
            Ty::Tuple(types) if types.is_empty() => Type::Unit,
            Ty::Tuple(types) => {
                Type::Tuple(types.iter().map(|ty| self.lower(ty)).collect::<Result<_>>()?)
            }
            Ty::Array(parts) => {
                let element = self.lower(&parts[0])?;
                self.sized(&parts[1], element, |element, length| {
                    Type::Array(element.into(), length)
                })?
            }
            Ty::Slice(element) => Type::Seq(self.lower(element)?.into()),
            Ty::Dyn(inner) => self.lower(inner)?,
            Ty::Either(choices) => {
                let choices = choices.iter().map(|(when, ty)| Ok((when.clone(), self.lower(ty)?)));
                let mut choices = choices.collect::<Result<Vec<_>>>()?;
                if choices.windows(2).all(|pair| pair[0].1 == pair[1].1) {
                    choices.swap_remove(0).1
                } else {
                    Type::Either(choices)
                }
            }
            Ty::Const(value) => Type::Only(value.to_string(), Type::Unit.into()),
            Ty::Expr(decl, span) => self.under_code(|this| Type::Coded {
                code: vec![this.name(Subject::Expr(*decl, *span))],
                over: vec![],
            }),
            Ty::Param(position) => Type::Only(format!("parameter-{position}"), Type::Unit.into()),
            Ty::Erased => Type::Unit,
            Ty::Unresolved(unresolved) => {
                return Err(unresolved.error.clone().help(HINT.to_owned()));
            }
        })
    }

    /// `make`s a type from `inner` and a count, or tracks the count as code if it has no value.
    pub(super) fn sized(
        &mut self,
        count: &Ty,
        inner: Type,
        make: impl FnOnce(Type, u64) -> Type,
    ) -> Result<Type> {
        match count {
            Ty::Const(value) => match value.as_int().and_then(|count| count.try_into().ok()) {
                Some(count) => Ok(make(inner, count)),
                None => Err(Error::new(format!("`{value}` is not a length"))),
            },
            _ => Ok(Type::Coded { code: vec![], over: vec![self.lower(count)?, make(inner, 0)] }),
        }
    }

    fn foreign(&mut self, ty: &Ty, foreign: &ForeignTy, args: &[Ty]) -> Result<Type> {
        if let Some(scalar) = ty.scalar() {
            return Ok(Type::Scalar(scalar));
        }
        if let Some(known) = foreign.known {
            return self.lower(&self.world.instantiate(self.world.decl(known), args.to_vec())?);
        }
        if foreign.path[0] == INTRINSICS {
            return self.intrinsic(foreign.name(), args);
        }
        let key = args.first().filter(|_| {
            BY_VARIANTS.contains(&&*foreign.path[0]) && self.world.request.has(Correction::Adapters)
        });
        let mut args = Vec::from_iter(args.iter().flat_map(|arg| self.given_to_code(arg, "")));
        if let Some(Ty::Own(id, _)) = key {
            args.push(Type::Named(self.code_name(*id)));
        }
        Ok(Type::Foreign { path: foreign.path.join("::"), series: foreign.series.clone(), args })
    }

    fn intrinsic(&mut self, name: &str, args: &[Ty]) -> Result<Type> {
        Ok(match (name, args) {
            ("option", [inner]) => Type::Option(self.lower(inner)?.into()),
            ("map", [key, value]) => Type::Map(self.lower(key)?.into(), self.lower(value)?.into()),
            ("only", [Ty::Const(Value::Str(form)), inner]) => {
                Type::Only(form.clone(), self.lower(inner)?.into())
            }
            ("bitcode_or", [own, other]) => {
                self.lower(if self.mode.family == Family::Bitcode { own } else { other })?
            }
            ("bytes", []) => Type::Scalar(Scalar::Bytes),
            ("elements", [Ty::Array(parts)]) => Type::Seq(self.lower(&parts[0])?.into()),
            ("elements", [other]) => Type::Seq(self.lower(other)?.into()),
            ("max", [max, inner]) => {
                let inner = self.lower(inner)?;
                self.sized(max, inner, |inner, max| Type::Bounded(max, inner.into()))?
            }
            ("byte_array", [length]) => {
                let array = self.sized(length, Type::Scalar(Scalar::U8), |byte, length| {
                    Type::Array(byte.into(), length)
                })?;
                self.as_bytes(array)
            }
            _ => {
                return Err(Error::new(format!(
                    "`{INTRINSICS}::{name}` does not take these arguments"
                )));
            }
        })
    }
}
