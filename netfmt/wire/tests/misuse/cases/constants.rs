//! Limits that only the compiler can evaluate.

use netfmt::Wire;

const ONE: u32 = 1;

#[derive(Wire)]
struct Fields {
    #[wire(bits = 9)]
    past_the_width: Option<u8>,
    #[wire(range = 0..=1, bits = ONE)]
    too_coarse: f32,
    #[wire(range = ONE..=ONE, bits = 8)]
    empty: f32,
    #[wire(max = -1)]
    negative: String,
}

fn main() {}
