//! Judges a use of `#[netfmt::agreed]`.

use proc_macro2::TokenStream;
use syn::{Error, Item, Result};

/// What the attribute's arguments ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Agreed {
    pub frozen: bool,
}

/// Checks the attribute's arguments and the item that it stands on.
pub fn check_agreed(args: TokenStream, item: &Item) -> Result<Agreed> {
    let agreed = Agreed { frozen: !args.is_empty() };
    if agreed.frozen && args.to_string().trim_end_matches([',', ' ']) != "frozen" {
        return Err(Error::new_spanned(args, "`agreed` takes `frozen`, or nothing"));
    }
    let message = "`agreed` goes on a const, static, fn, impl or inline mod";
    match item {
        Item::Const(_) | Item::Static(_) | Item::Fn(_) | Item::Impl(_) => Ok(agreed),
        Item::Mod(module) if module.content.is_some() => Ok(agreed),
        Item::Mod(item) => Err(Error::new(item.mod_token.span, message)),
        Item::Struct(item) => Err(Error::new(item.struct_token.span, message)),
        Item::Enum(item) => Err(Error::new(item.enum_token.span, message)),
        Item::Union(item) => Err(Error::new(item.union_token.span, message)),
        Item::Trait(item) => Err(Error::new(item.trait_token.span, message)),
        Item::Type(item) => Err(Error::new(item.type_token.span, message)),
        Item::Use(item) => Err(Error::new(item.use_token.span, message)),
        other => Err(Error::new_spanned(other, message)),
    }
}
