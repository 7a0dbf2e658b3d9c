//! Finds the protocol's version.

use netfmt_schema::Version;

use super::targets::{Role, Target, find};
use crate::error::{Error, Result, suggestion};
use crate::names::World;
use crate::request::{FoundVersion, Setting};
use crate::text::EntryKind;
use crate::types::{Scope, Stuck, Value};

pub(super) fn read(world: &World<'_>, setting: &Setting) -> Result<FoundVersion> {
    if let Some(name) = setting.text.strip_prefix("cargo:") {
        world.trace.package_version();
        let (version, place) =
            &package(world, &Setting { text: name.trim().to_owned(), ..setting.clone() })?.version;
        let name = format!("the version of {}", name.trim());
        return Ok(FoundVersion {
            value: Version::Series(Version::series_of(version)),
            name,
            place: Some(place.clone()),
        });
    }
    let (decl, scope) = match find(world, setting, Role::Version)?.pop() {
        Some(Target::Code(decl, scope))
            if matches!(decl.kind(), EntryKind::Const | EntryKind::Static) =>
        {
            (decl, scope)
        }
        _ => {
            return Err(Error::new(format!("the version `{}` is not a constant", setting.text))
                .at(setting.place.clone()));
        }
    };
    let number = match world.constant(decl, &scope) {
        Err(Stuck::Failed(error)) => return Err(error),
        Ok(Value::Str(text)) => text.parse().ok(),
        Ok(value) => value.as_int(),
        Err(Stuck::Unknown) => match decl.item()? {
            syn::Item::Const(item) => wrapped(world, &scope, &item.expr),
            _ => None,
        },
    };
    let number = number.ok_or_else(|| {
        let help = "write it as an integer, or as a newtype around one; to go by a package's own \
                    version, set `version = \"cargo:PACKAGE\"`"
            .to_owned();
        Error::new(format!("the version `{}` does not come to an integer", decl.name()))
            .at(decl.place())
            .help(help)
    })?;
    Ok(FoundVersion {
        value: Version::Number(number),
        name: decl.name().to_owned(),
        place: decl.place(),
    })
}

/// The integer in `Version::new(3)`, where the function is more than netfmt can run.
fn wrapped(world: &World<'_>, scope: &Scope<'_>, expr: &syn::Expr) -> Option<i128> {
    match expr {
        syn::Expr::Call(call) if call.args.len() == 1 => world
            .eval(scope, &call.args[0], None)
            .ok()
            .and_then(|value| value.as_int())
            .or_else(|| wrapped(world, scope, &call.args[0])),
        syn::Expr::MethodCall(call) if call.method == "unwrap" || call.method == "expect" => {
            wrapped(world, scope, &call.receiver)
        }
        _ => None,
    }
}

/// The package that a setting names.
pub(super) fn package<'w>(
    world: &'w World<'_>,
    setting: &Setting,
) -> Result<&'w crate::cargo::Package> {
    world.packages.named(&setting.text)?.ok_or_else(|| {
        let help = suggestion(&setting.text, world.packages.all().map(|package| &*package.name));
        Error::new(format!("the project has no package `{}`", setting.text))
            .at(setting.place.clone())
            .help(help)
    })
}
