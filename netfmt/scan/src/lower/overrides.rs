//! The config's `opaque` and `types`: its word on types that netfmt cannot read.

use super::targets::{Role, Target, find};
use crate::corrections::Correction;
use crate::error::{Error, Result};
use crate::names::{DeclId, World};
use crate::request::{Request, Setting};
use crate::text::{Source, check_nesting};
use crate::types::{Scope, Ty};

pub(super) const HINT: &str = "say how the type is sent under `types` in the config, or list it under `opaque` to track it by name alone";

pub(super) struct Overrides(Vec<Override>);

pub(super) struct Override {
    pub(super) path: Setting,
    /// `None` for an opaque type.
    pub(super) sent_as: Option<Ty>,
    /// What the path names, if netfmt can tell.
    target: Option<Ty>,
    /// The functions or constants that it names instead.
    code: Vec<DeclId>,
}

/// Parses a type or path from the config.
pub(super) fn parse<T: syn::parse::Parse>(setting: &Setting, what: &str) -> Result<T> {
    let source = Source::built_in(&setting.text);
    let parsed = check_nesting(&source, source.whole())
        .ok()
        .and_then(|()| syn::parse_str(&setting.text).ok());
    parsed.ok_or_else(|| {
        Error::new(format!("`{}` is not {what}", setting.text)).at(setting.place.clone())
    })
}

/// Resolves a type from the config.
pub(super) fn resolve(world: &World<'_>, setting: &Setting) -> Result<Ty> {
    let ty = world.ty(&Scope::in_module(world.config_module()), &parse(setting, "a Rust type")?);
    ty.map_err(|error| error.at(setting.place.clone()))
}

impl Overrides {
    pub(super) fn read(world: &World<'_>, request: &Request) -> Result<Self> {
        let opaque = request.opaque.iter().map(|path| (path, None));
        let described = request.types.iter().map(|(path, ty)| (path, Some(ty)));
        let read = |(path, sent_as): (&Setting, Option<&Setting>)| {
            parse::<syn::Path>(path, "the path of a type")?;
            let target = resolve(world, path).ok().filter(|ty| !matches!(ty, Ty::Unresolved(_)));
            let names_code =
                target.is_none() && sent_as.is_none() && request.has(Correction::CodeText);
            let named = names_code.then(|| find(world, path, Role::Root).ok()).flatten();
            let code = named.into_iter().flatten().filter_map(|it| match it {
                Target::Code(decl, _) => Some(decl.id),
                _ => None,
            });
            Ok(Override {
                code: code.collect(),
                path: path.clone(),
                sent_as: sent_as.map(|ty| resolve(world, ty)).transpose()?,
                target,
            })
        };
        described.chain(opaque).map(read).collect::<Result<_>>().map(Self)
    }

    /// The path by which the config lists this function or constant as opaque, if it does.
    pub(super) fn opaque_code(&self, id: DeclId) -> Option<&str> {
        self.0.iter().find(|it| it.code.contains(&id)).map(|it| &*it.path.text)
    }

    pub(super) fn find(&self, world: &World<'_>, ty: &Ty) -> Option<&Override> {
        self.0.iter().find(|each| match (&each.target, ty) {
            (Some(Ty::Own(own, _)), Ty::Own(id, _)) => own == id,
            (Some(Ty::Foreign(own, _)), Ty::Foreign(foreign, _)) => {
                own.path[0] == foreign.path[0] && own.name() == foreign.name()
            }
            (Some(_), Ty::Own(..) | Ty::Foreign(..)) => false,
            // A path that leads nowhere, such as to what a build script makes, goes by its last name.
            _ => {
                let mut parts = each.path.text.rsplit("::").map(str::trim);
                parts.next() == Some(world.name_of(ty))
                    && (parts.next().is_none() || !matches!(ty, Ty::Own(..)))
            }
        })
    }
}
