//! An attribute in a place where rustc objects as well.

#[derive(netfmt::Wire)]
struct OnParameter<#[wire(skip)] T>(T);
//~ #[wire => a generic parameter takes no `wire` keys
//~ wire => `wire`

fn main() {}
