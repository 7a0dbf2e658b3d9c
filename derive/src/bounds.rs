//! Works out what a generic type's `impl` asks of its parameters.

use netfmt_syntax::{Body, Coding, Field, Scalar};
use proc_macro2::Span;
use syn::visit::{self, Visit};
use syn::{Data, DeriveInput, Generics, Type, TypePath, WherePredicate, parse_quote};

use crate::coding::coding_type;

/// The type's generics, with a bound for each use that a field makes of a parameter.
pub(crate) fn generics(input: &DeriveInput, body: &Body) -> Generics {
    let declared = &input.generics;
    let of_field = |field: &Field| bounds(declared, &field.syntax.ty, &field.coding);
    let bounds: Vec<_> = match (body, &input.data) {
        (Body::Struct(fields), _) => fields.iter().flat_map(of_field).collect(),
        (Body::Enum(variants) | Body::Messages { variants, .. }, _) => {
            variants.iter().flat_map(|variant| &variant.fields).flat_map(of_field).collect()
        }
        // Only a skipped field of a flags struct can be generic.
        (Body::Flags { .. }, Data::Struct(data)) => data
            .fields
            .iter()
            .flat_map(|field| bounds(declared, &field.ty, &Coding::Skip))
            .collect(),
        (Body::Flags { .. }, _) => Vec::new(),
    };
    let mut generics = declared.clone();
    generics.make_where_clause().predicates.extend(bounds);
    generics
}

fn bounds(generics: &Generics, ty: &Type, coding: &Coding) -> Vec<WherePredicate> {
    let mut uses = Uses { generics, found: Vec::new() };
    uses.visit_type(ty);
    let is_parameter = matches!(ty, Type::Path(path) if uses.is_parameter(path));
    match coding {
        Coding::With(_) => Vec::new(),
        _ if uses.found.is_empty() => Vec::new(),
        Coding::Skip => vec![parse_quote!(#ty: ::core::default::Default)],
        // A bound on the field's whole type would be circular if the type is recursive.
        Coding::Packed { scalar: Scalar::Plain, max } if max.is_none() || !is_parameter => {
            uses.found.iter().map(|used| parse_quote!(#used: ::netfmt::Wire)).collect()
        }
        Coding::Packed { scalar, max } => {
            let coding = coding_type(scalar, max.as_ref(), Span::call_site());
            vec![parse_quote!(#coding: ::netfmt::__private::Coding<#ty>)]
        }
    }
}

/// Finds type parameters and their associated types, outside `PhantomData`.
struct Uses<'a> {
    generics: &'a Generics,
    found: Vec<&'a TypePath>,
}

impl Uses<'_> {
    /// Whether `ty` is `T`, `T::Item` or `<T as Trait>::Item`.
    fn is_parameter(&self, ty: &TypePath) -> bool {
        match &ty.qself {
            Some(qself) => matches!(&*qself.ty, Type::Path(ty) if self.is_parameter(ty)),
            None => {
                let first = ty.path.segments.first().filter(|_| ty.path.leading_colon.is_none());
                self.generics
                    .type_params()
                    .any(|param| first.is_some_and(|s| s.ident == param.ident))
            }
        }
    }
}

impl<'a> Visit<'a> for Uses<'a> {
    fn visit_type_path(&mut self, ty: &'a TypePath) {
        if self.is_parameter(ty) {
            self.found.push(ty);
        } else if ty.path.segments.last().is_none_or(|last| last.ident != "PhantomData") {
            visit::visit_type_path(self, ty);
        }
    }

    // An array's length may name a parameter, and sends none.
    fn visit_expr(&mut self, _: &'a syn::Expr) {}
}
