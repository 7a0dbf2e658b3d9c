//! The code that sends and rebuilds the fields of one struct or variant.

use netfmt_syntax::{Coding, Field, Scalar};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Member, Type};

use crate::coding::{self, Constants};

pub(crate) struct Code {
    /// Binds the sent fields by reference.
    pub(crate) pattern: TokenStream,
    /// Statements that encode those bindings, and then `Ok(())`.
    pub(crate) encode: TokenStream,
    /// Statements that decode the sent fields in order, each into a binding.
    pub(crate) decode: TokenStream,
    /// An expression that builds the value from those.
    pub(crate) construct: TokenStream,
}

/// `path` is `Self` or `Self::Variant`. Braces serve for named, tuple and unit forms alike.
pub(crate) fn code(path: TokenStream, fields: &[Field], constants: &mut Constants) -> Code {
    let (mut bindings, mut encode, mut values) = (Vec::new(), Vec::new(), Vec::new());
    let mut decode = TokenStream::new();
    for (index, field) in fields.iter().enumerate() {
        let member = field.syntax.ident.clone().map_or_else(|| index.into(), Member::Named);
        let binding = format_ident!("__field{index}");
        let ty = &field.syntax.ty;
        let (put, get) = match &field.coding {
            Coding::Skip => {
                let default = default(ty);
                values.push(quote!(#member: #default));
                continue;
            }
            Coding::With(module) => {
                let put = quote_spanned!(module.span()=> #module::encode);
                let get = quote_spanned!(module.span()=> #module::decode);
                (
                    quote!(__writer.nested(|__writer| #put(#binding, __writer))),
                    quote!(__reader.nested::<#ty>(#get)),
                )
            }
            Coding::Packed { scalar: Scalar::Plain, max: None } => (
                quote!(<#ty as ::netfmt::Wire>::encode(#binding, __writer)),
                quote!(<#ty as ::netfmt::Wire>::decode(__reader)),
            ),
            Coding::Packed { scalar, max } => {
                let as_coding = coding::qualified(ty, scalar, max.as_ref());
                let constant = constants.declare(ty, scalar, max.as_ref());
                (
                    quote!(#as_coding::encode(#constant, #binding, __writer)),
                    quote!(#as_coding::decode(#constant, __reader)),
                )
            }
        };
        bindings.push(quote!(#member: ref #binding));
        encode.push(put);
        decode.extend(quote!(let #binding = #get?;));
        values.push(quote!(#member: #binding));
    }
    Code {
        pattern: quote!(#path { #(#bindings,)* .. }),
        encode: quote!(#(#encode?;)* ::core::result::Result::Ok(())),
        decode,
        construct: quote!(#path { #(#values),* }),
    }
}

/// Whether the field is sent by its type alone.
pub(crate) fn is_plain(field: &Field) -> bool {
    matches!(field.coding, Coding::Packed { scalar: Scalar::Plain, max: None })
}

/// The value of a skipped field.
pub(crate) fn default(ty: &Type) -> TokenStream {
    quote!(<#ty as ::core::default::Default>::default())
}
