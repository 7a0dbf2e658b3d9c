//! Keys on a type that they do not apply to.

use netfmt::Wire;

struct Local;

#[derive(Wire)]
struct BitsOnFloat(#[wire(bits = 8)] f32);
//~ f32 => these `wire` keys do not apply to `f32`

#[derive(Wire)]
struct RangeOnInteger(#[wire(range = 0..=9, bits = 4)] u8);
//~ u8 => these `wire` keys do not apply to `u8`

#[derive(Wire)]
struct VarintOnTuple(#[wire(varint)] (u8, u8));
//~ (u8, u8) => these `wire` keys do not apply to `(u8, u8)`

#[derive(Wire)]
struct MaxOnNumber(#[wire(max = 9)] u8);
//~ u8 => these `wire` keys do not apply to `u8`

#[derive(Wire)]
struct NoEncoding(Local);
//~ Local => `Local` has no wire encoding

#[derive(Wire)]
struct NoDefault(#[wire(skip)] Local);
//~ Local => Default

#[derive(Wire)]
#[wire(flags = u8)]
struct NotBool(#[wire(bit = 0)] u8);
//~ u8 => a flag is a `bool`, not `u8`

#[derive(Wire)]
struct Unframed;

impl netfmt::Message for Unframed {
    //~ Unframed => `Message` cannot be implemented by hand
    fn kind(&self) -> u32 {
        0
    }
}

fn main() {}
