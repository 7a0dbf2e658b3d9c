//! The config's `opaque` and `types`: its word on types that netfmt cannot read.

use crate::error::{Error, Result};
use crate::names::World;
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
            Ok(Override {
                path: path.clone(),
                sent_as: sent_as.map(|ty| resolve(world, ty)).transpose()?,
                target,
            })
        };
        described.chain(opaque).map(read).collect::<Result<_>>().map(Self)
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
