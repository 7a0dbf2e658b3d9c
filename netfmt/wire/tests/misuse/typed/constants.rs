//! Limits that only the compiler can evaluate.

use netfmt::Wire;

const ONE: u32 = 1;

#[derive(Wire)]
struct Fields {
    #[wire(bits = 9)]
    //~ 9) => `bits` is from 1 to the width of the integer
    past_the_width: Option<u8>,
    #[wire(range = 0..=1, bits = ONE)]
    //~ ONE) => with `range`, `bits` is from 2 to 32
    too_coarse: f32,
    #[wire(range = ONE..=ONE, bits = 8)]
    //~ ONE.. => a `range` is finite and starts below its end
    empty: f32,
    #[wire(max = -1)]
    //~ -1 => `max` is from 0 to 4294967295
    negative: String,
}

fn main() {}
