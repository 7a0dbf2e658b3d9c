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

/// The `inline` attributes of `encode` and `decode`, forced where a call costs more than the method.
pub(crate) fn inlining(body: &Body) -> [TokenStream; 2] {
    let is_forced = match body {
        Body::Struct(fields) => [fields.len() <= 1; 2],
        Body::Enum(variants) => [variants.iter().all(|variant| variant.fields.is_empty()); 2],
        Body::Flags { .. } => [true; 2],
        // Its `decode` reads the header, and leaves the rest to a closure.
        Body::Messages { .. } => [false, true],
    };
    is_forced.map(|is_forced| if is_forced { quote!(#[inline(always)]) } else { quote!(#[inline]) })
}

/// The body of `Message::kind`.
pub(crate) fn kind(variants: &[Variant]) -> TokenStream {
    let names = variants.iter().map(|variant| &variant.syntax.ident);
    let kinds = variants.iter().map(|variant| variant.number);
    quote!(match *self { #(Self::#names { .. } => #kinds,)* })
}

fn plain_struct(fields: &[Field], constants: &mut Constants) -> Methods {
    let Code { pattern, encode, decode, construct } = fields::code(quote!(Self), fields, constants);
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
        decode: quote!(#decode ::core::result::Result::Ok(#construct)),
        is_message,
    }
}

/// The arms of an enum's two matches. `arm` makes their bodies from a variant's number and code.
fn arms(
    variants: &[Variant],
    constants: &mut Constants,
    arm: impl Fn(u32, &Code) -> [TokenStream; 2],
) -> (TokenStream, TokenStream) {
    let arms = variants.iter().map(|Variant { syntax, number, fields }| {
        let name = &syntax.ident;
        let code = fields::code(quote!(Self::#name), fields, constants);
        let ([encode, decode], pattern) = (arm(*number, &code), &code.pattern);
        (quote!(#pattern => { #encode }), quote!(#number => { #decode }))
    });
    arms.unzip()
}

fn plain_enum(variants: &[Variant], constants: &mut Constants) -> Methods {
    let decode_tag = quote!(::netfmt::__private::decode_tag(__reader)?);
    let unknown = quote!(::core::result::Result::Err(::netfmt::DecodeError::UnknownVariant(__tag)));
    let is_message = quote!(false);
    if variants.is_empty() {
        let decode = quote!(let __tag = #decode_tag; #unknown);
        return Methods { encode: quote!(match *self {}), decode, is_message };
    }
    let (encode, decode) = arms(variants, constants, |_, code| {
        let Code { encode, decode, construct, .. } = code;
        [encode.clone(), quote!(#decode #construct)]
    });
    let names = variants.iter().map(|variant| &variant.syntax.ident);
    let positions = variants.iter().map(|variant| variant.number);
    Methods {
        encode: quote! {
            let __tag = match *self {
                #(Self::#names { .. } => const { ::netfmt::__private::Tag::new(#positions) },)*
            };
            __tag.encode(__writer);
            match *self { #encode }
        },
        decode: quote! {
            ::core::result::Result::Ok(match #decode_tag { #decode __tag => return #unknown })
        },
        is_message,
    }
}

fn messages(variants: &[Variant], constants: &mut Constants) -> Methods {
    let (encode, decode) = arms(variants, constants, |kind, code| {
        let Code { encode, decode, construct, .. } = code;
        [
            quote!(::netfmt::__private::encode_message(__writer, #kind, |__writer| { #encode })),
            quote! {
                let __reader = &mut __payload.reader();
                #decode
                ::netfmt::__private::close_message(__reader)?;
                ::core::result::Result::Ok(#construct)
            },
        ]
    });
    Methods {
        encode: quote! {
            ::netfmt::__private::align_message(__writer);
            match *self { #encode }
        },
        decode: quote! {
            ::netfmt::__private::decode_message(__reader, |__kind, __payload| match __kind {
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
