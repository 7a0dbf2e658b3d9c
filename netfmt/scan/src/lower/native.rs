//! What the derives of borsh, bincode and bitcode send.

use netfmt_schema::{Body, Key, Keys, Payload, Tagging};

use super::derives::Family;
use super::members::{Build, Shape, flat_payload, style};
use super::options::Options;
use super::serde::sorted_enum;
use super::{Lowerer, Mode};
use crate::error::Result;

impl<'w> Lowerer<'w, '_> {
    pub(super) fn native(&mut self, build: &Build<'w>) -> Result<Body> {
        let variants = match build.shape()? {
            Shape::Struct(fields) => return self.native_payload(build, fields).map(Body::Struct),
            Shape::Enum(variants) => variants,
        };
        let metas = build.metas()?;
        let by_discriminant = self.mode.family == Family::Borsh
            && Options::read(&build.scope, &metas, "borsh")?.is_true("use_discriminant");
        let numbers = match by_discriminant {
            true => {
                match self.world.discriminants(&build.scope, variants.iter().map(|it| it.syntax)) {
                    Ok(numbers) => numbers,
                    Err(stuck) => return self.by_definition(build, stuck),
                }
            }
            false => (0..).take(variants.len()).collect(),
        };
        let mut lowered = Vec::new();
        for (member, number) in variants.iter().zip(numbers) {
            lowered.push(member.plain(
                Keys::both(Key::Number(number)),
                self.native_payload(build, &member.syntax.fields)?,
            ));
        }
        Ok(sorted_enum(
            if self.mode.family == Family::Bitcode { Tagging::Counted } else { Tagging::Index },
            lowered,
        ))
    }

    fn native_payload(&mut self, build: &Build<'w>, fields: &'w syn::Fields) -> Result<Payload> {
        let (scope, family) = (&build.scope, self.mode.family);
        let known = match family {
            Family::Borsh => "skip serialize_with deserialize_with bound schema",
            Family::Bincode => "with_serde",
            _ => "skip bound_type with_serde",
        };
        let members = build.fields(fields)?;
        let mut lowered = Vec::new();
        for member in &members {
            let options =
                Options::read(scope, &member.metas, family.attributes()[0])?.only(known)?;
            if options.has("skip")
                || (family == Family::Borsh
                    && member.metas.iter().any(|meta| meta.path().is_ident("borsh_skip")))
            {
                continue;
            }
            let functions =
                [options.parsed("serialize_with")?, options.parsed("deserialize_with")?];
            let mode = Mode {
                family: if options.has("with_serde") { Family::Serde } else { family },
                ..self.mode
            };
            let ty = self.in_mode(mode, |this| {
                this.at_field(scope, &member.syntax.ty, |this, ty| {
                    this.with_functions(scope, &functions, ty)
                })
            });
            lowered.push(member.plain(ty));
        }
        Ok(flat_payload(style(fields, members.len()), lowered))
    }
}
