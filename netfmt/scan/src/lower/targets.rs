//! Finds what a path in the config names.

use std::collections::BTreeSet;
use std::fmt;

use super::overrides;
use crate::error::{Error, Result, suggestion};
use crate::names::{Decl, ModId, Namespace, Res, World};
use crate::request::Setting;
use crate::text::{EntryKind, mentions};
use crate::types::{Scope, Ty, segments};

/// What a path is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Root,
    Frozen,
    Version,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Root => "root",
            Self::Frozen => "frozen item",
            Self::Version => "version",
        })
    }
}

/// What a path in the config names.
pub(super) enum Target<'w> {
    Type(Ty),
    /// A constant or function.
    Code(&'w Decl, Scope<'w>),
    Module(ModId),
}

impl Target<'_> {
    fn is(&self, other: &Target<'_>) -> bool {
        match (self, other) {
            (Target::Type(own), Target::Type(other)) => own == other,
            (Target::Code(own, _), Target::Code(other, _)) => own.id == other.id,
            (Target::Module(own), Target::Module(other)) => own == other,
            _ => false,
        }
    }
}

/// Everything that `setting` names; at least one thing.
pub(super) fn find<'w>(
    world: &'w World<'_>,
    setting: &Setting,
    role: Role,
) -> Result<Vec<Target<'w>>> {
    let path = match overrides::parse(setting, "a Rust path")? {
        syn::Type::Path(ty)
            if ty.qself.is_none() && ty.path.segments.iter().all(|it| it.arguments.is_none()) =>
        {
            segments(&ty.path)
        }
        _ => return Ok(vec![Target::Type(overrides::resolve(world, setting)?)]),
    };
    let path: Vec<&str> = path.iter().map(String::as_str).collect();
    at_path(world, &path, setting, role).or_else(|error| moved(world, &path, role).ok_or(error))
}

fn at_path<'w>(
    world: &'w World<'_>,
    path: &[&str],
    setting: &Setting,
    role: Role,
) -> Result<Vec<Target<'w>>> {
    let place = || setting.place.clone();
    let missing = |cause: String| {
        Error::new(format!("cannot find the {role} `{}`: {cause}", setting.text)).at(place())
    };
    let crates = world.crates_named(path[0])?;
    let Some(first) = crates.first().map(|id| world.krate(*id).root) else {
        let names: Vec<&str> = world.packages.all().map(|package| &*package.lib_name).collect();
        let help =
            suggestion(path[0], names.iter().copied()).unwrap_or_else(|| match names.first() {
                Some(name) => format!("start the path with a crate's name, such as `{name}`"),
                None => "there is no Cargo.toml with a package in the project folder".to_owned(),
            });
        return Err(missing(format!("the project has no crate `{}`", path[0])).help(help));
    };
    for root in crates.iter().map(|id| world.krate(*id).root) {
        let found = inside(world, root, &path[1..], role).map_err(|error| error.at(place()))?;
        if !found.is_empty() {
            return Ok(found);
        }
    }
    for length in (1..path.len()).rev() {
        if let Some(Res::Module(module)) =
            world.resolve_within(first, &path[1..length], Namespace::Type)?.pop().map(|it| it.res)
        {
            let gap = world
                .gaps(module)
                .pop()
                .map(|gap| format!("a macro call may make it, but {}", gap.error));
            let help = suggestion(
                path[length],
                world
                    .visible_names(module)
                    .iter()
                    .map(String::as_str)
                    .filter(|it| *it != path[length]),
            );
            let whole = if length + 1 < path.len() {
                path[length..].join("::")
            } else {
                path[length].to_owned()
            };
            return Err(missing(format!("`{}` has no `{whole}`", path[..length].join("::")))
                .help(help.or(gap)));
        }
    }
    Err(missing("it names a crate".into()))
}

fn inside<'w>(
    world: &'w World<'_>,
    root: ModId,
    path: &[&str],
    role: Role,
) -> Result<Vec<Target<'w>>> {
    let mut targets = Vec::new();
    for ns in if role == Role::Version {
        [Namespace::Value, Namespace::Type]
    } else {
        [Namespace::Type, Namespace::Value]
    } {
        for found in world.resolve_within(root, path, ns)? {
            match (found.res, found.rest) {
                (Res::Module(module), _) => targets.push(Target::Module(module)),
                (Res::Foreign(foreign), _) if !world.is_guess(root, path) => {
                    targets.push(Target::Type(world.foreign(&foreign, Vec::new())?))
                }
                (Res::Decl(id), 0) if ns == Namespace::Value => {
                    targets.push(Target::Code(world.decl(id), Scope::of(world.decl(id))))
                }
                (Res::Decl(id), 0) => {
                    targets.push(Target::Type(world.instantiate(world.decl(id), Vec::new())?))
                }
                (Res::Decl(id), 1) => {
                    let (ty, name) =
                        (world.instantiate(world.decl(id), Vec::new())?, path[path.len() - 1]);
                    for kind in [EntryKind::Const, EntryKind::Fn] {
                        let member =
                            world.associated(&Scope::of(world.decl(id)), &ty, &[], name, kind)?;
                        targets.extend(member.map(|(decl, scope)| Target::Code(decl, scope)));
                    }
                }
                _ => {}
            }
        }
        if !targets.is_empty() {
            break;
        }
    }
    Ok(targets)
}

/// The part of a path that stays when its item moves: from the type on, or else the last name.
fn own_part<'p>(path: &'p [&'p str]) -> &'p [&'p str] {
    let of_type = path.iter().position(|name| name.starts_with(char::is_uppercase));
    &path[of_type.unwrap_or(path.len().saturating_sub(1))..]
}

/// What the workspace's members declare under `name`.
fn declared_as<'w>(world: &'w World<'_>, name: &str) -> Vec<&'w Decl> {
    world.trace.name(name);
    let packages = world.packages.members().unwrap_or_default();
    let crates = packages.into_iter().flat_map(|package| {
        let targets = world.packages.targets(package).into_iter();
        targets.map(move |target| world.load_crate(package, &target))
    });
    let mut waiting: Vec<ModId> = crates.map(|id| world.krate(id).root).collect();
    let mut found = Vec::new();
    while let Some(module) = waiting.pop() {
        // Expanding every call of a workspace takes longer than the rest of a scan.
        let may_make_it = |decl: &Decl| {
            matches!(decl.kind(), EntryKind::MacroCall | EntryKind::MacroRules)
                && [name, "mod", "include"].iter().any(|word| mentions(decl.text(), word))
        };
        if world.known_decls(module).any(may_make_it) {
            world.expand(module);
        }
        let is_it = |decl: &&Decl| decl.name() == name && decl.kind() != EntryKind::MacroCall;
        found.extend(world.known_decls(module).filter(is_it));
        waiting.extend(world.inner_modules(module));
    }
    found
}

/// What `path` would name if it led to the one other place that has such an item.
fn moved<'w>(world: &'w World<'_>, path: &[&str], role: Role) -> Option<Vec<Target<'w>>> {
    let (namesakes, own) = (world.request.follows_moves.as_ref()?, own_part(path));
    let mut decls = declared_as(world, own.first()?);
    decls.retain(|decl| !namesakes.contains(&world.path_of(decl)));
    decls.dedup_by_key(|decl| decl.module);
    let [decl] = decls[..] else { return None };
    inside(world, decl.module, own, role).ok().filter(|found| !found.is_empty())
}

pub(crate) fn namesakes(world: &World<'_>) -> BTreeSet<String> {
    let request = world.request;
    let mut found = BTreeSet::new();
    for setting in request.roots.iter().chain(&request.frozen).chain(&request.version) {
        let path: Vec<&str> =
            setting.text.split("::").map(str::trim).filter(|name| *name != "*").collect();
        let own = own_part(&path);
        let Some(name) = own.first() else { continue };
        let meant = at_path(world, &path, setting, Role::Root).unwrap_or_default();
        let is_meant = |it: &Target<'_>| meant.iter().any(|meant| it.is(meant));
        for decl in declared_as(world, name) {
            if !inside(world, decl.module, own, Role::Root).is_ok_and(|it| it.iter().any(is_meant))
            {
                found.insert(world.path_of(decl));
            }
        }
    }
    found
}
