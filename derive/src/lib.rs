//! The macros of the netfmt crate. Use them through that crate.

mod body;
mod bounds;
mod coding;
mod expand;
mod fields;

use proc_macro::TokenStream;

/// Writes the encoder and decoder of a struct or enum.
///
/// | on | key | effect |
/// | --- | --- | --- |
/// | type | `frozen` | No version bump may change its bytes. |
/// | enum | `messages` | Frames each variant by kind and length; older builds skip unknown kinds. |
/// | struct | `flags = u8` | Sends its bools as that many bits; older builds ignore unknown ones. |
/// | either of those | `retired(4, 9)` | Keeps these kinds or bits from being used again. |
/// | message | `kind = 1` | Its number. |
/// | flag | `bit = 0` | Its bit. |
/// | field | `bits = 10` | Sends an integer in that many bits. |
/// | field | `varint` | Sends an integer in fewer bits the nearer it is to zero. |
/// | field | `range = -1.0..=1.0, bits = 10` | Clamps a float and sends the nearest step. |
/// | field | `max = 64` | Limits a length, and sends it in just enough bits. |
/// | field | `with = module` | Calls `module::encode` and `module::decode`. |
/// | field | `skip` | Sends nothing; the receiver takes the default. |
///
/// Keys are written inside `#[wire(..)]`. `bits`, `varint` and `range` reach the numbers inside
/// `Option`, pointers, arrays and sequences; `max` applies to the first length that it reaches.
#[proc_macro_derive(Wire, attributes(wire))]
pub fn derive_wire(input: TokenStream) -> TokenStream {
    let input = syn::parse_macro_input!(input as syn::DeriveInput);
    match netfmt_syntax::parse(&input) {
        Ok(container) => expand::implement(&input, &container),
        Err(error) => expand::refuse(&input, error),
    }
    .into()
}

/// Marks a const, static, fn, impl or inline mod that is not sent, yet must be the same on both sides.
///
/// The item compiles unchanged. To the checker a changed constant is breaking, and changed code asks
/// for a review. With `#[netfmt::agreed(frozen)]`, no version bump allows either.
#[proc_macro_attribute]
pub fn agreed(args: TokenStream, mut item: TokenStream) -> TokenStream {
    let checked =
        syn::parse(item.clone()).and_then(|item| netfmt_syntax::check_agreed(args.into(), &item));
    if let Err(error) = checked {
        item.extend(TokenStream::from(error.into_compile_error()));
    }
    item
}
