//! Turns `bits`, `varint`, `range` and `max` into a constant of one of the library's coding types.

use netfmt_syntax::Scalar;
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, Expr, Type};

/// The constants of one type's fields.
pub(crate) struct Constants<'a> {
    pub(crate) input: &'a DeriveInput,
    items: Vec<TokenStream>,
}

impl<'a> Constants<'a> {
    pub(crate) fn new(input: &'a DeriveInput) -> Self {
        Constants { input, items: Vec::new() }
    }

    /// An expression for the field's coding.
    ///
    /// `cargo check` evaluates a `const` item, and so reports a bad limit at once. An item cannot
    /// name generic parameters, so a generic type gets a `const` block, evaluated where it is used.
    pub(crate) fn declare(
        &mut self,
        ty: &Type,
        scalar: &Scalar,
        max: Option<&Expr>,
    ) -> TokenStream {
        let value = value(ty, scalar, max);
        if !self.input.generics.params.is_empty() {
            return quote!(const { #value });
        }
        let name = format_ident!("__CODING{}", self.items.len());
        let coding = coding_type(scalar, max, Span::call_site());
        let value = replace_self(value, &self.input.ident);
        self.items.push(quote!(const #name: #coding = #value;));
        name.into_token_stream()
    }
}

impl ToTokens for Constants<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.items.iter().cloned());
    }
}

pub(crate) fn coding_type(scalar: &Scalar, max: Option<&Expr>, span: Span) -> TokenStream {
    let numbers = match scalar {
        Scalar::Plain => quote_spanned!(span=> ::netfmt::__private::Plain),
        Scalar::Bits(_) => quote_spanned!(span=> ::netfmt::__private::Bits),
        Scalar::Varint => quote_spanned!(span=> ::netfmt::__private::Varint),
        Scalar::Range { .. } => quote_spanned!(span=> ::netfmt::__private::Range),
    };
    match max {
        Some(_) => quote_spanned!(span=> ::netfmt::__private::Max<#numbers>),
        None => numbers,
    }
}

/// `<C as Coding<T>>`, placed so that a mismatch underlines the field's type.
pub(crate) fn qualified(ty: &Type, scalar: &Scalar, max: Option<&Expr>) -> TokenStream {
    let coding = coding_type(scalar, max, ty.span());
    quote!(<#coding as ::netfmt::__private::Coding<#ty>>)
}

fn value(ty: &Type, scalar: &Scalar, max: Option<&Expr>) -> TokenStream {
    let as_coding = qualified(ty, scalar, max);
    let numbers = match scalar {
        Scalar::Plain | Scalar::Varint => coding_type(scalar, None, Span::call_site()),
        Scalar::Bits(bits) => {
            let count = cast(bits, "i128");
            quote_spanned!(bits.span()=> ::netfmt::__private::Bits::new(#count, #as_coding::WIDTH))
        }
        Scalar::Range { start, end, bits } => {
            let count = cast(bits, "i128");
            let count =
                quote_spanned!(bits.span()=> ::netfmt::__private::Range::checked_bits(#count));
            let arguments = [cast(start, "f64"), cast(end, "f64"), count];
            quote_spanned! {start.span()=>
                ::netfmt::__private::Range::new(#(#arguments,)* #as_coding::WIDTH)
            }
        }
    };
    let Some(max) = max else { return numbers };
    let limit = cast(max, "i128");
    quote_spanned!(max.span()=> ::netfmt::__private::Max::new(#limit, #numbers))
}

/// Lets a limit be a constant of any number type.
fn cast(expr: &Expr, primitive: &str) -> TokenStream {
    let primitive = format_ident!("{primitive}");
    quote!((#expr) as ::core::primitive::#primitive)
}

/// Spells `Self` out, for use outside the `impl`.
fn replace_self(tokens: TokenStream, name: &Ident) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(ident) if ident == "Self" => TokenTree::Ident(name.clone()),
        TokenTree::Group(group) => {
            let mut replaced = Group::new(group.delimiter(), replace_self(group.stream(), name));
            replaced.set_span(group.span());
            TokenTree::Group(replaced)
        }
        other => other,
    };
    tokens.into_iter().map(replace).collect()
}
