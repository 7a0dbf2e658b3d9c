//! serde_with's `#[apply(Type => #[attribute], ..)]`, which gives attributes to fields by their type.

use quote::ToTokens;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Attribute, GenericArgument, Meta, PathArguments, Token, Type};

use super::members::Member;
use super::options::Options;
use crate::error::Result;
use crate::types::{Scope, segments};

/// Adds to `fields` what the `apply` among their container's `metas` gives them.
pub(super) fn apply(
    scope: &Scope<'_>,
    metas: &[Meta],
    fields: &mut [Member<'_, syn::Field>],
) -> Result<()> {
    let is_apply = |meta: &&Meta| {
        matches!(&segments(meta.path()).join("::")[..], "apply" | "serde_with::apply")
    };
    for meta in metas.iter().filter(is_apply) {
        let parse =
            |input: ParseStream<'_>| Punctuated::<_, Token![,]>::parse_terminated_with(input, rule);
        // Another crate has an attribute of this name, which takes a macro.
        let Ok(rules) = meta.require_list().and_then(|it| it.parse_args_with(parse)) else {
            continue;
        };
        for field in &mut *fields {
            if !Options::read(scope, &field.metas, "serde_with")?.has("skip_apply") {
                let rules = rules.iter().filter(|(pattern, _)| fits(pattern, &field.syntax.ty));
                field.metas.extend(rules.flat_map(|(_, attrs)| attrs).map(|it| it.meta.clone()));
            }
        }
    }
    Ok(())
}

fn rule(input: ParseStream<'_>) -> syn::Result<(Type, Vec<Attribute>)> {
    let pattern = input.parse()?;
    input.parse::<Token![=>]>()?;
    Ok((pattern, input.call(Attribute::parse_outer)?))
}

/// By how the two are written. `_` fits all, and so do generic arguments that are left out.
fn fits(pattern: &Type, ty: &Type) -> bool {
    match (pattern, ty) {
        (Type::Infer(_), _) => true,
        (Type::Reference(pattern), Type::Reference(ty)) => fits(&pattern.elem, &ty.elem),
        (Type::Array(pattern), Type::Array(ty)) => {
            let is_open = matches!(pattern.len, syn::Expr::Infer(_));
            fits(&pattern.elem, &ty.elem) && (is_open || is_spelt_alike(&pattern.len, &ty.len))
        }
        (Type::Tuple(pattern), Type::Tuple(ty)) => {
            pattern.elems.len() == ty.elems.len()
                && pattern.elems.iter().zip(&ty.elems).all(|(pattern, ty)| fits(pattern, ty))
        }
        (Type::Path(pattern), Type::Path(ty)) => {
            let mut pairs = pattern.path.segments.iter().zip(&ty.path.segments);
            segments(&pattern.path) == segments(&ty.path)
                && pairs.all(|(pattern, ty)| arguments_fit(&pattern.arguments, &ty.arguments))
        }
        _ => is_spelt_alike(pattern, ty),
    }
}

fn arguments_fit(pattern: &PathArguments, given: &PathArguments) -> bool {
    match (pattern, given) {
        (PathArguments::AngleBracketed(pattern), PathArguments::AngleBracketed(given)) => {
            pattern.args.iter().zip(&given.args).all(|pair| match pair {
                (GenericArgument::Type(pattern), GenericArgument::Type(ty)) => fits(pattern, ty),
                _ => true,
            })
        }
        _ => pattern.is_none(),
    }
}

fn is_spelt_alike(one: &impl ToTokens, other: &impl ToTokens) -> bool {
    one.to_token_stream().to_string() == other.to_token_stream().to_string()
}
