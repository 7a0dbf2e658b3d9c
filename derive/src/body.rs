//! The methods of each of the four bodies: struct, plain enum, messages and flags.

use netfmt_syntax::{Body, Coding, Field, Flag, Variant};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, Fields};

use crate::coding::Constants;
use crate::fields::{self, Code};

/// The contents of an `impl Wire`. They refer to `__writer` and `__reader`.
pub(crate) struct Methods {
    pub(crate) encode: TokenStream,
    pub(crate) decode: TokenStream,
    pub(crate) is_message: TokenStream,
}

pub(crate) fn methods(body: &Body, constants: &mut Constants) -> Methods {
    match (body, &constants.input.data) {
        (Body::Struct(fields), _) => plain_struct(fields, constants),
        (Body::Enum(variants), _) => plain_enum(variants, constants),
        (Body::Messages { variants, .. }, _) => messages(variants, constants),
        (Body::Flags { width, flags, .. }, Data::Struct(data)) => {
            flags_struct(*width, flags, &data.fields)
        }
        (Body::Flags { .. }, _) => unreachable!("the grammar allows `flags` only on a struct"),
    }
}

/// The body of `Message::kind`.
pub(crate) fn kind(variants: &[Variant]) -> TokenStream {
    let names = variants.iter().map(|variant| &variant.syntax.ident);
    let kinds = variants.iter().map(|variant| variant.number);
    quote!(match *self { #(Self::#names { .. } => #kinds,)* })
}

fn plain_struct(fields: &[Field], constants: &mut Constants) -> Methods {
    let Code { pattern, encode, construct } = fields::code(quote!(Self), fields, constants);
    let sent: Vec<_> =
        fields.iter().filter(|field| !matches!(field.coding, Coding::Skip)).collect();
    let is_message = match sent[..] {
        [only] if fields::is_plain(only) => {
            let ty = &only.syntax.ty;
            quote!(<#ty as ::netfmt::Wire>::__IS_MESSAGE)
        }
        _ => quote!(false),
    };
    Methods {
        encode: quote!(match *self { #pattern => { #encode } }),
        decode: quote!(::core::result::Result::Ok(#construct)),
        is_message,
    }
}

/// The arms of an enum's two matches. `before` gives the statements that precede a variant's fields.
fn arms(
    variants: &[Variant],
    constants: &mut Constants,
    before: impl Fn(u32) -> TokenStream,
) -> (TokenStream, TokenStream) {
    let arms = variants.iter().map(|Variant { syntax, number, fields }| {
        let name = &syntax.ident;
        let Code { pattern, encode, construct } =
            fields::code(quote!(Self::#name), fields, constants);
        let before = before(*number);
        (
            quote!(#pattern => { #before #encode }),
            quote!(#number => ::core::result::Result::Ok(#construct),),
        )
    });
    arms.unzip()
}

fn plain_enum(variants: &[Variant], constants: &mut Constants) -> Methods {
    let (encode, decode) = arms(
        variants,
        constants,
        |position| quote!(::netfmt::__private::encode_tag(__writer, #position)?;),
    );
    Methods {
        encode: quote!(match *self { #encode }),
        decode: quote! {
            match ::netfmt::__private::decode_tag(__reader)? {
                #decode
                __other => ::core::result::Result::Err(::netfmt::DecodeError::UnknownVariant(__other)),
            }
        },
        is_message: quote!(false),
    }
}

fn messages(variants: &[Variant], constants: &mut Constants) -> Methods {
    let (encode, decode) = arms(variants, constants, |_| TokenStream::new());
    Methods {
        encode: quote! {
            let __kind = ::netfmt::Message::kind(self);
            ::netfmt::__private::encode_message(__writer, __kind, |__writer| match *self { #encode })
        },
        decode: quote! {
            ::netfmt::__private::decode_message(__reader, |__reader, __kind| match __kind {
                #decode
                _ => ::core::result::Result::Err(::netfmt::DecodeError::UnknownKind(__kind)),
            })
        },
        is_message: quote!(true),
    }
}

fn flags_struct(width: u32, flags: &[Flag], fields: &Fields) -> Methods {
    let word = format_ident!("u{width}");
    let word = quote!(::core::primitive::#word);
    let mut set = TokenStream::new();
    let mut construct = TokenStream::new();
    for (field, member) in fields.iter().zip(fields.members()) {
        let Some(Flag { bit, .. }) = flags.iter().find(|flag| std::ptr::eq(flag.syntax, field))
        else {
            let default = fields::default(&field.ty);
            construct.extend(quote!(#member: #default,));
            continue;
        };
        // Both directions fail alike for a field that is no bool, so the compiler says it once.
        let ty = &field.ty;
        let as_flag = quote_spanned!(ty.span()=> <#ty as ::netfmt::__private::Flag>);
        set.extend(quote!(| (#as_flag::get(&self.#member) as #word) << #bit));
        construct.extend(quote!(#member: #as_flag::new(__word >> #bit & 1 == 1),));
    }
    Methods {
        encode: quote!(<#word as ::netfmt::Wire>::encode(&(0 #set), __writer)),
        decode: quote! {
            let __word = <#word as ::netfmt::Wire>::decode(__reader)?;
            ::core::result::Result::Ok(Self { #construct })
        },
        is_message: quote!(false),
    }
}
