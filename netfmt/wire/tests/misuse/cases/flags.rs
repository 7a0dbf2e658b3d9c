//! Mistakes in the bits of flags.

use netfmt::Wire;

#[derive(Wire)]
#[wire(flags = u8, retired(2))]
struct Flags {
    #[wire(bit = 0)]
    first: bool,
    #[wire(bit = 0)]
    twice: bool,
    #[wire(bit = 2)]
    retired: bool,
    #[wire(bit = 8)]
    past_the_width: bool,
    missing: bool,
    #[wire(bit = 3, varint)]
    combined: bool,
}

#[derive(Wire)]
#[wire(flags = i8)]
struct Signed;

#[derive(Wire)]
#[wire(flags = u8, retired(8))]
struct RetiredPastTheWidth;

#[derive(Wire)]
struct Plain(#[wire(bit = 0)] bool);

fn main() {}
