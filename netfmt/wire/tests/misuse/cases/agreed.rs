//! `agreed` with arguments, or on an item that it cannot track.

#[netfmt::agreed(strictly)]
const RATE: u32 = 30;

#[netfmt::agreed]
struct Rules;

#[netfmt::agreed]
type Tick = u32;

fn main() {}
