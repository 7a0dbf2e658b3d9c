//! What `#[derive(Wire)]` sends. The attributes are read by the derive's own parser.

use netfmt_schema::{
    Body, Enum, Flag, FlagStyle, Flags, Key, Keys, Packing, Payload, Scalar, Tagging, Type,
};
use netfmt_syntax as syntax;
use syn::Attribute;
use syn::spanned::Spanned;

use super::Lowerer;
use super::members::{Build, Member, Shape, flat_payload, style};
use crate::error::{Error, Result};
use crate::types::{Scope, Stuck, Ty, Value};

impl<'w> Lowerer<'w, '_> {
    pub(super) fn wire(&mut self, build: &Build<'w>) -> Result<Body> {
        let input = as_derived(build)?;
        let container = match syntax::parse(&input) {
            Ok(container) => container,
            Err(errors) => {
                errors
                    .into_iter()
                    .for_each(|error| _ = self.keep::<()>(Err(build.decl.error(error))));
                return Ok(Body::Alias(Type::Unit));
            }
        };
        if container.frozen {
            self.frozen.insert(build.decl.id);
        }
        let (tagging, retired, variants, members) = match (container.body, build.shape()?) {
            (syntax::Body::Struct(parsed), Shape::Struct(fields)) => {
                return self.wire_payload(build, fields, &parsed).map(Body::Struct);
            }
            (syntax::Body::Flags { width, retired, flags }, Shape::Struct(fields)) => {
                return wire_flags(&build.fields(fields)?, width, retired, &flags);
            }
            (syntax::Body::Enum(variants), Shape::Enum(members)) => {
                (Tagging::Index, Vec::new(), variants, members)
            }
            (syntax::Body::Messages { retired, variants }, Shape::Enum(members)) => {
                (Tagging::Messages, retired, variants, members)
            }
            _ => {
                return Err(Error::new("these attributes do not fit this kind of type")
                    .at(build.decl.place()));
            }
        };
        let mut lowered = Vec::new();
        for (variant, member) in variants.iter().zip(&members) {
            let payload = self.wire_payload(build, &member.syntax.fields, &variant.fields)?;
            lowered.push(member.plain(Keys::both(Key::Number(variant.number.into())), payload));
        }
        lowered.sort_by(|a, b| a.keys.write.cmp(&b.keys.write));
        Ok(Body::Enum(Enum { tagging, variants: lowered, retired: sorted(retired) }))
    }

    fn wire_payload(
        &mut self,
        build: &Build<'w>,
        fields: &'w syn::Fields,
        parsed: &[syntax::Field<'_>],
    ) -> Result<Payload> {
        let (scope, members) = (&build.scope, build.fields(fields)?);
        let mut lowered = Vec::new();
        for (member, field) in members.iter().zip(parsed) {
            let ty = match &field.coding {
                syntax::Coding::Skip => continue,
                syntax::Coding::With(module) => {
                    let functions = ["encode", "decode"].map(|name| {
                        let mut path = module.clone();
                        path.segments.push(syn::Ident::new(name, module.span()).into());
                        Some(syn::ExprPath { attrs: Vec::new(), qself: None, path })
                    });
                    self.at_field(scope, &member.syntax.ty, |this, ty| {
                        this.with_functions(scope, &functions, ty)
                    })
                }
                syntax::Coding::Packed { scalar, max } => {
                    self.at_field(scope, &member.syntax.ty, |this, ty| {
                        let plain = this.lower(ty)?;
                        let packed = this.packed(scope, plain, scalar)?;
                        max.iter().try_fold(packed, |ty, max| {
                            this.sized(&this.world.const_arg(scope, max)?, ty, bounded)
                        })
                    })
                }
            };
            lowered.push(member.plain(ty));
        }
        Ok(flat_payload(style(fields, members.len()), lowered))
    }

    fn packed(&mut self, scope: &Scope<'_>, ty: Type, scalar: &syntax::Scalar) -> Result<Type> {
        let narrow = |bits: u64| u32::try_from(bits).unwrap_or(u32::MAX);
        match scalar {
            syntax::Scalar::Plain => Ok(ty),
            syntax::Scalar::Varint => Ok(pack(ty, &Packing::Varint)),
            syntax::Scalar::Bits(bits) => {
                self.sized(&self.world.const_arg(scope, bits)?, ty, |ty, bits| {
                    pack(ty, &Packing::Bits(narrow(bits)))
                })
            }
            syntax::Scalar::Range { start, end, bits } => {
                let mut float = Scalar::F64;
                ty.walk(&mut |inner| {
                    float = if *inner == Type::Scalar(Scalar::F32) { Scalar::F32 } else { float }
                });
                let mut unknown = Vec::new();
                let mut ends = [String::new(), String::new()];
                for (text, expr) in ends.iter_mut().zip([start, end]) {
                    match self
                        .world
                        .eval(scope, expr, None)
                        .and_then(|value| value.cast(float).ok_or(Stuck::Unknown))
                    {
                        Ok(value @ Value::Float(..)) => *text = value.to_string(),
                        Err(Stuck::Failed(error)) => return Err(error),
                        _ => unknown.push(
                            self.lower(&self.world.const_arg(scope, expr).unwrap_or(Ty::Erased))?,
                        ),
                    }
                }
                let [start, end] = ends;
                let packed = self.sized(&self.world.const_arg(scope, bits)?, ty, |ty, bits| {
                    pack(ty, &Packing::Range { start, end, bits: narrow(bits) })
                })?;
                Ok(if unknown.is_empty() {
                    packed
                } else {
                    Type::Coded { code: vec![], over: [unknown, vec![packed]].concat() }
                })
            }
        }
    }
}

fn sorted(mut numbers: Vec<u32>) -> Vec<u32> {
    numbers.sort_unstable();
    numbers
}

fn wire_flags(
    members: &[Member<'_, syn::Field>],
    width: u32,
    retired: Vec<u32>,
    parsed: &[syntax::Flag<'_>],
) -> Result<Body> {
    let repr = Scalar::from_name(&format!("u{width}"))
        .ok_or_else(|| Error::new(format!("flags cannot be {width} bits wide")))?;
    let flag = |flag: &syntax::Flag<'_>| {
        let member = members.iter().find(|member| {
            member.syntax.span().byte_range().end == flag.syntax.span().byte_range().end
        })?;
        Some(Flag {
            name: member.name.clone(),
            mask: 1u128.checked_shl(flag.bit)?,
            cfg: member.cfg.clone(),
            place: member.place.clone(),
        })
    };
    let mut flags: Vec<Flag> = parsed.iter().filter_map(flag).collect();
    flags.sort_by_key(|flag| flag.mask);
    Ok(Body::Flags(Flags { style: FlagStyle::Number, repr, flags, retired: sorted(retired) }))
}

/// Applies `edit` to what is inside options and arrays, as the attributes do.
fn inside(ty: Type, edit: &impl Fn(Type) -> Type) -> Type {
    match ty {
        Type::Option(inner) => Type::Option(inside(*inner, edit).into()),
        Type::Array(inner, length) => Type::Array(inside(*inner, edit).into(), length),
        Type::Only(form, inner) => Type::Only(form, inside(*inner, edit).into()),
        Type::Either(choices) => {
            Type::Either(choices.into_iter().map(|(when, ty)| (when, inside(ty, edit))).collect())
        }
        other => edit(other),
    }
}

fn pack(ty: Type, packing: &Packing) -> Type {
    inside(ty, &|ty| match ty {
        Type::Scalar(scalar) if scalar.bits().map(Packing::Bits).as_ref() == Some(packing) => ty,
        Type::Scalar(scalar) => Type::Packed(scalar, packing.clone()),
        Type::Seq(inner) => Type::Seq(pack(*inner, packing).into()),
        // A type that netfmt cannot see into still shows the attribute.
        other => Type::Coded {
            code: vec![],
            over: vec![Type::Packed(Scalar::U64, packing.clone()), other],
        },
    })
}

fn bounded(ty: Type, max: u64) -> Type {
    inside(ty, &|ty| Type::Bounded(max, ty.into()))
}

/// The definition as the derive is given it: with what `cfg` and `cfg_attr` leave.
fn as_derived(build: &Build<'_>) -> Result<syn::DeriveInput> {
    let attributes = |metas: &[syn::Meta]| -> Vec<Attribute> {
        metas.iter().map(|meta| syn::parse_quote_spanned!(meta.span()=> #[#meta])).collect()
    };
    let fields = |all| {
        let kept = build
            .fields(all)?
            .into_iter()
            .map(|it| syn::Field { attrs: attributes(&it.metas), ..it.syntax.clone() })
            .collect();
        Ok::<_, Error>(match all {
            syn::Fields::Named(all) => {
                syn::Fields::Named(syn::FieldsNamed { brace_token: all.brace_token, named: kept })
            }
            syn::Fields::Unnamed(all) => syn::Fields::Unnamed(syn::FieldsUnnamed {
                paren_token: all.paren_token,
                unnamed: kept,
            }),
            syn::Fields::Unit => syn::Fields::Unit,
        })
    };
    let mut input: syn::DeriveInput = match (build.decl.item()?.clone(), build.shape()?) {
        (syn::Item::Struct(mut item), Shape::Struct(all)) => {
            item.fields = fields(all)?;
            item.into()
        }
        (syn::Item::Enum(mut item), Shape::Enum(variants)) => {
            let kept = variants.iter().map(|it| {
                Ok(syn::Variant {
                    attrs: attributes(&it.metas),
                    fields: fields(&it.syntax.fields)?,
                    ..it.syntax.clone()
                })
            });
            item.variants = kept.collect::<Result<_>>()?;
            item.into()
        }
        _ => {
            return Err(
                Error::new("`Wire` is derived for structs and enums").at(build.decl.place())
            );
        }
    };
    input.attrs = attributes(&build.metas()?);
    Ok(input)
}
