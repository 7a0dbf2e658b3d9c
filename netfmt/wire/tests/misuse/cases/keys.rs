//! Keys that are unknown, misplaced, repeated or malformed.

use netfmt::Wire;

#[derive(Wire)]
#[wire(mesages)]
enum Near {}

#[derive(Wire)]
#[wire(bits = 3)]
struct Misplaced(u8);

#[derive(Wire)]
struct Fields {
    #[wire(varnit)]
    near: u8,
    #[wire(rename = "x")]
    far: u8,
    #[wire(a::b)]
    path: u8,
    #[wire(kind = 1)]
    misplaced: u8,
    #[wire(bits = 1)]
    #[wire(bits = 2)]
    twice: u8,
    #[wire(bits)]
    no_value: u8,
    #[wire(skip = true)]
    needless_value: u8,
    #[wire(with = "module")]
    quoted: u8,
    #[wire]
    empty: u8,
}

// A refused type causes no further errors where it is used.
#[derive(Wire)]
struct User(Fields);

fn main() {}
