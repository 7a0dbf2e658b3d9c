//! Assembles the `impl` blocks of a type.

use netfmt_syntax::{Body, Container};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Error, Generics};

use crate::body::{self, Methods};
use crate::bounds;
use crate::coding::Constants;

pub(crate) fn implement(input: &DeriveInput, container: &Container) -> TokenStream {
    let generics = bounds::generics(input, &container.body);
    let mut constants = Constants::new(input);
    let methods = body::methods(&container.body, &mut constants);
    let wire = wire_impl(input, &generics, methods, body::inlining(&container.body));
    let message = match &container.body {
        Body::Messages { variants, .. } => message_impl(input, &generics, body::kind(variants)),
        _ => TokenStream::new(),
    };
    quote! {
        const _: () = {
            #constants
            #wire
            #message
        };
    }
}

/// The error, beside an impl that keeps each use of the type from becoming another error.
pub(crate) fn refuse(input: &DeriveInput, error: Error) -> TokenStream {
    let error = error.into_compile_error();
    let never = quote!(::core::unreachable!());
    let methods = Methods { encode: never.clone(), decode: never, is_message: quote!(false) };
    let wire = wire_impl(input, &input.generics, methods, Default::default());
    quote!(#error #wire)
}

fn wire_impl(
    input: &DeriveInput,
    generics: &Generics,
    methods: Methods,
    [inline_encode, inline_decode]: [TokenStream; 2],
) -> TokenStream {
    let name = &input.ident;
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let Methods { encode, decode, is_message } = methods;
    quote! {
        #[automatically_derived]
        impl #parameters ::netfmt::Wire for #name #arguments #bounds {
            const __IS_MESSAGE: ::core::primitive::bool = #is_message;

            #inline_encode
            fn encode(
                &self,
                __writer: &mut ::netfmt::Writer<'_>,
            ) -> ::core::result::Result<(), ::netfmt::EncodeError> {
                #encode
            }

            #inline_decode
            fn decode(
                __reader: &mut ::netfmt::Reader<'_>,
            ) -> ::core::result::Result<Self, ::netfmt::DecodeError> {
                #decode
            }
        }
    }
}

fn message_impl(input: &DeriveInput, generics: &Generics, kind: TokenStream) -> TokenStream {
    let name = &input.ident;
    let (parameters, arguments, bounds) = generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #parameters ::netfmt::__private::Derived for #name #arguments #bounds {}

        #[automatically_derived]
        impl #parameters ::netfmt::Message for #name #arguments #bounds {
            #[inline]
            fn kind(&self) -> ::core::primitive::u32 {
                #kind
            }
        }
    }
}
