//! Keys on the wrong sort of type.

use netfmt::Wire;

#[derive(Wire)]
#[wire(messages)]
struct NotAnEnum;

#[derive(Wire)]
#[wire(flags = u8)]
enum NotAStruct {}

#[derive(Wire)]
#[wire(retired(1))]
enum NothingToRetire {}

#[derive(Wire)]
union Union {
    byte: u8,
}

fn main() {}
