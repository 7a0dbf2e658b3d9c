//! Trait objects: `typetag` sends one as an enum of the trait's implementors.

use netfmt_schema::{Body, Field, Keys, Tagging, Type, Variant};

use super::options::Options;
use super::overrides::HINT;
use super::serde::{newtype, sorted_enum};
use super::{Lowerer, Subject};
use crate::error::{Error, Result};
use crate::names::Decl;
use crate::types::{Scope, Ty};

/// The attributes of `decl` that are typetag's, each renamed to `serde`.
fn typetag_metas(decl: &Decl) -> Result<Vec<syn::Meta>> {
    let own = decl.attrs()?.list.iter().filter(|(_, meta)| {
        meta.path().segments.first().is_some_and(|first| first.ident == "typetag")
    });
    let renamed = |meta: &syn::Meta| match meta {
        syn::Meta::List(list) => {
            syn::Meta::List(syn::MetaList { path: syn::parse_quote!(serde), ..list.clone() })
        }
        other => other.clone(),
    };
    Ok(own.map(|(_, meta)| renamed(meta)).collect())
}

impl<'w> Lowerer<'w, '_> {
    pub(super) fn trait_object(&mut self, ty: &Ty) -> Result<Type> {
        let Ty::Own(id, _) = ty else { return self.lower(ty) };
        let decl = self.world.decl(*id);
        if !typetag_metas(decl)?.is_empty() {
            return Ok(self.named(Subject::Implementors(*id)));
        }
        let object = Ty::Dyn(ty.clone().into());
        let impls = [
            self.mode.family.impls(self.world, &object, 0)?,
            self.mode.family.impls(self.world, &object, 1)?,
        ]
        .concat();
        if impls.is_empty() && !self.mode.is_coded {
            return Err(Error::new(format!(
                "netfmt cannot tell how a `dyn {}` is sent",
                decl.name()
            ))
            .help(HINT.to_owned()));
        }
        Ok(Type::Coded {
            code: self.impl_code(&impls)?,
            over: vec![Type::Opaque(format!("dyn {}", decl.name()))],
        })
    }

    /// Those in the crates that every build of the roots has. Others are their own crates' affair.
    pub(super) fn implementors(&mut self, decl: &'w Decl) -> Result<Body> {
        let world = self.world;
        let (scope, metas) = (Scope::of(decl), typetag_metas(decl)?);
        let options = Options::read(&scope, &metas, "serde")?;
        let tagging = match (options.text("tag"), options.text("content")) {
            (Some(tag), Some(content)) => Tagging::Adjacent(tag, content),
            (Some(tag), None) => Tagging::Internal(tag),
            (None, _) => Tagging::External,
        };
        let mut packages = world.packages.with_dependencies(self.root_packages.clone());
        packages.retain(|package| package.dependency("typetag").is_some());
        let mut crates: Vec<_> = packages
            .iter()
            .filter_map(|it| Some(world.load_crate(it, &world.packages.library(it)?)))
            .collect();
        crates.push(world.crate_of(decl.module));
        crates.sort();
        crates.dedup();
        let mut variants = Vec::new();
        for each in crates
            .into_iter()
            .flat_map(|krate| world.impls_of(krate, decl.name()))
            .map(|id| world.decl(*id))
        {
            let (it, metas) = (world.open_impl(each)?, typetag_metas(each)?);
            let (Some(Ty::Own(of, _)), Some(ty)) = (&it.of_trait, &it.scope.self_ty) else {
                continue;
            };
            if *of != decl.id || metas.is_empty() {
                continue;
            }
            let name = Options::read(&it.scope, &metas, "serde")?
                .text("name")
                .unwrap_or_else(|| world.name_of(ty).to_owned());
            let payload =
                newtype(Some(Field { place: each.place(), ..Field::plain("0", self.lower(ty)?) }));
            variants.push(Variant {
                place: each.place(),
                ..Variant::plain(&name, Keys::named(&name), payload)
            });
        }
        Ok(sorted_enum(tagging, variants))
    }
}
