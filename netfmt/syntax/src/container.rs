//! Judges a whole struct or enum: which of the four bodies it has, and its members' numbers.

use syn::{Data, DataEnum, DeriveInput, Error, Fields, GenericParam, Result};

use crate::field::field;
use crate::keys::{Keys, Place};
use crate::model::{Body, Container, Flag, Variant};
use crate::numbers::Numbers;

/// Reads and validates the `#[wire(..)]` attributes of a type.
///
/// The error holds the first mistake of each field and variant; iterate over it to get them all.
pub fn parse(input: &DeriveInput) -> Result<Container<'_>> {
    let keys = Keys::read(&input.attrs, Place::Container)?;
    check_keys(input, &keys)?;
    let retired = keys.retired.as_ref();
    let body = match &input.data {
        Data::Struct(data) => match &keys.flags {
            Some(width) => flags(&data.fields, width.value, Numbers::bits(width.value, retired)?)?,
            None => Body::Struct(all(data.fields.iter().map(field))?),
        },
        Data::Enum(data) if keys.messages.is_some() => messages(data, Numbers::kinds(retired)?)?,
        Data::Enum(data) => plain_enum(data)?,
        Data::Union(data) => {
            return Err(Error::new(data.union_token.span, "a union cannot derive `Wire`"));
        }
    };
    Ok(Container { frozen: keys.frozen.is_some(), body })
}

fn check_keys(input: &DeriveInput, keys: &Keys) -> Result<()> {
    if let (Some(key), Data::Struct(_)) = (&keys.messages, &input.data) {
        return Err(key.error("`messages` goes on an enum"));
    }
    if let (Some(key), Data::Enum(_)) = (&keys.flags, &input.data) {
        return Err(key.error("`flags` goes on a struct of bools"));
    }
    if let (Some(key), None, None) = (&keys.retired, &keys.messages, &keys.flags) {
        return Err(key.error("`retired` needs `messages` or `flags`"));
    }
    let mut on_parameters = input.generics.params.iter().flat_map(|param| match param {
        GenericParam::Lifetime(param) => &param.attrs,
        GenericParam::Type(param) => &param.attrs,
        GenericParam::Const(param) => &param.attrs,
    });
    match on_parameters.find(|attr| attr.path().is_ident("wire")) {
        Some(attr) => Err(Error::new_spanned(attr, "a generic parameter takes no `wire` keys")),
        None => Ok(()),
    }
}

fn plain_enum(data: &DataEnum) -> Result<Body<'_>> {
    let variants = data.variants.iter().zip(0..).map(|(syntax, position)| {
        if let Some(kind) = Keys::read(&syntax.attrs, Place::Variant)?.kind {
            return Err(kind.error("`kind` needs `#[wire(messages)]` on the enum"));
        }
        variant(syntax, position)
    });
    Ok(Body::Enum(all(variants)?))
}

fn messages(data: &DataEnum, mut kinds: Numbers) -> Result<Body<'_>> {
    let variants = all(data.variants.iter().map(|syntax| {
        let name = &syntax.ident;
        let Some(kind) = Keys::read(&syntax.attrs, Place::Variant)?.kind else {
            let message = format!("message `{name}` needs a kind: add `#[wire(kind = N)]`");
            return Err(Error::new(name.span(), message));
        };
        variant(syntax, kinds.claim(&kind.value, name.to_string())?)
    }))?;
    Ok(Body::Messages { retired: kinds.into_retired(), variants })
}

fn variant(syntax: &syn::Variant, number: u32) -> Result<Variant<'_>> {
    Ok(Variant { syntax, number, fields: all(syntax.fields.iter().map(field))? })
}

fn flags(fields: &Fields, width: u32, mut bits: Numbers) -> Result<Body<'_>> {
    let flags = all(fields.iter().enumerate().map(|(index, syntax)| {
        let keys = Keys::read(&syntax.attrs, Place::Field)?;
        if keys.skip.is_some() {
            return keys.alone("skip").map(|()| None);
        }
        let name = syntax.ident.as_ref().map_or_else(|| index.to_string(), ToString::to_string);
        let Some(bit) = &keys.bit else {
            let message = format!("flag `{name}` needs a bit: add `#[wire(bit = N)]`");
            return Err(match (keys.names.first(), &syntax.ident) {
                (Some(token), _) | (None, Some(token)) => Error::new(token.span(), message),
                (None, None) => Error::new_spanned(&syntax.ty, message),
            });
        };
        keys.alone("bit")?;
        Ok(Some(Flag { syntax, bit: bits.claim(&bit.value, name)? }))
    }))?;
    let flags = flags.into_iter().flatten().collect();
    Ok(Body::Flags { width, retired: bits.into_retired(), flags })
}

/// Every value, or every error.
fn all<T>(results: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut values = Vec::new();
    let mut errors: Option<Error> = None;
    for result in results {
        match (result, &mut errors) {
            (Ok(value), _) => values.push(value),
            (Err(error), Some(errors)) => errors.combine(error),
            (Err(error), None) => errors = Some(error),
        }
    }
    errors.map_or(Ok(values), Err)
}
