//! What valid attributes parse to. The `netfmt` crate's `tests/misuse` pins every refusal.

use netfmt_syntax::{Body, Coding, Scalar, check_agreed, parse};
use quote::{ToTokens, quote};
use syn::{DeriveInput, parse_quote};

fn text(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string().replace(' ', "")
}

#[test]
fn plain_variants_are_numbered_by_position_and_not_by_discriminant() {
    let input: DeriveInput = parse_quote! { #[wire(frozen)] enum Team { Red = 7, Blue = 3 } };
    let container = parse(&input).unwrap();
    let Body::Enum(variants) = container.body else { panic!("not a plain enum") };
    assert!(container.frozen);
    assert_eq!(variants.iter().map(|variant| variant.number).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn messages_are_numbered_by_kind() {
    let input: DeriveInput = parse_quote! {
        #[wire(messages)]
        #[wire(retired(4, 9,))]
        enum Message { #[wire(kind = 0x10)] Ping, #[wire(kind = 2)] Pong(u8) }
    };
    let Body::Messages { retired, variants } = parse(&input).unwrap().body else {
        panic!("not messages")
    };
    assert_eq!(retired, [4, 9]);
    assert_eq!(variants.iter().map(|variant| variant.number).collect::<Vec<_>>(), [16, 2]);
}

#[test]
fn a_skipped_field_of_a_flags_struct_is_no_flag() {
    let input: DeriveInput = parse_quote! {
        #[wire(flags = u16)]
        struct Flags { #[wire(skip)] seen: u8, #[wire(bit = 15)] alive: bool }
    };
    let Body::Flags { width, flags, .. } = parse(&input).unwrap().body else { panic!("not flags") };
    assert_eq!((width, flags.len(), flags[0].bit), (16, 1, 15));
}

#[test]
fn limits_take_any_constant_expression() {
    let input: DeriveInput = parse_quote! {
        struct Path(#[wire(range = -EDGE..=2.0 * EDGE, bits = B + 1, max = 1 << N)] Vec<f32>);
    };
    let Body::Struct(fields) = parse(&input).unwrap().body else { panic!("not a struct") };
    let Coding::Packed { scalar: Scalar::Range { start, end, bits }, max: Some(max) } =
        &fields[0].coding
    else {
        panic!("not a range with a limit")
    };
    assert_eq!([start, end, bits, max].map(text), ["-EDGE", "2.0*EDGE", "B+1", "1<<N"]);
}

#[test]
fn one_run_reports_the_mistake_of_every_field() {
    let input: DeriveInput = parse_quote! {
        struct Unit { #[wire(varnit)] a: u8, fine: u8, #[wire(bits = 0)] b: u8 }
    };
    let errors: Vec<_> = parse(&input).err().unwrap().into_iter().map(|e| e.to_string()).collect();
    assert_eq!(
        errors,
        [
            "unknown `wire` key `varnit`; did you mean `varint`?",
            "`bits` is from 1 to the width of the integer"
        ]
    );
}

#[test]
fn a_module_is_agreed_only_with_its_body_in_place() {
    assert!(check_agreed(quote!(), &parse_quote! { mod rules {} }).is_ok());
    assert!(check_agreed(quote!(), &parse_quote! { mod rules; }).is_err());
}
