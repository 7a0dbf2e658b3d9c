//! Mistakes in the kinds of messages.

use netfmt::Wire;

#[derive(Wire)]
#[wire(messages, retired(4, 9))]
enum Message {
    #[wire(kind = 1)]
    First,
    #[wire(kind = 1)]
    Twice,
    #[wire(kind = 9)]
    Retired,
    Missing,
    #[wire(kind = NEXT)]
    Named,
    #[wire(kind = 4294967296)]
    Huge,
    #[wire(kind = -1)]
    Negative,
}

#[derive(Wire)]
#[wire(messages, retired(4, 4))]
enum RetiredTwice {}

#[derive(Wire)]
enum Plain {
    #[wire(kind = 1)]
    Numbered,
}

fn main() {}
