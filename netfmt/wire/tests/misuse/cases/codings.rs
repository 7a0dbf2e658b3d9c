//! Field keys that conflict, or whose literals are out of bounds.

use netfmt::Wire;

#[derive(Wire)]
struct Fields {
    #[wire(skip, bits = 3)]
    skipped: u8,
    #[wire(with = module, max = 3)]
    by_module: String,
    #[wire(varint, bits = 3)]
    two_widths: u8,
    #[wire(bits = 0)]
    no_bits: u8,
    #[wire(range = 0.0..=1.0)]
    range_alone: f32,
    #[wire(range = 0.0..1.0, bits = 8)]
    half_open: f32,
    #[wire(range = 1.0..=-1.0, bits = 8)]
    backwards: f32,
    #[wire(range = 0.0..=1.0, bits = 33)]
    too_fine: f32,
}

fn main() {}
