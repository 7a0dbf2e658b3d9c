//! Looks over a project with no config, for the codecs, types and constants that a protocol may have.

use std::collections::BTreeMap;

use netfmt_schema::{Codec, Place};
use rustc_hash::FxHashMap;

use crate::cargo::{Package, crate_name};
use crate::error::Result;
use crate::lower::Family;
use crate::names::{Decl, World};
use crate::text::{EntryKind, Kind, Span};
use crate::types::Scope;

#[derive(Debug, Default)]
pub struct Survey {
    pub codecs: Vec<CodecUse>,
    pub types: Vec<SendableType>,
    pub versions: Vec<VersionConstant>,
}

/// A package's use of a codec.
#[derive(Debug)]
pub struct CodecUse {
    pub codec: Codec,
    pub package: String,
    /// The files that call it. None if only a dependency shows it.
    pub calls: Vec<Place>,
}

/// A struct or enum that derives some codec's traits.
#[derive(Debug)]
pub struct SendableType {
    pub path: String,
    pub package: String,
    pub file: String,
    pub codecs: Vec<Codec>,
    /// The positions of the other sendable types that its definition names.
    pub holds: Vec<usize>,
}

/// An integer constant with "version" in its name, or the current one of a type that has.
#[derive(Debug)]
pub struct VersionConstant {
    pub path: String,
    pub package: String,
    pub value: i128,
}

pub(crate) fn survey(world: &World<'_>) -> Result<Survey> {
    let (mut survey, mut sendable) = (Survey::default(), Vec::new());
    for package in world.packages.members()? {
        let targets = world.packages.targets(package);
        let modules: Vec<_> = targets
            .iter()
            .flat_map(|target| world.all_modules(world.load_crate(package, target)))
            .collect();
        let mut files: Vec<&str> = modules.iter().map(|id| &*world.module(**id).file).collect();
        files.sort_unstable();
        files.dedup();
        survey.codecs.extend(codec_uses(world, package, &files)?);
        for decl in modules.iter().flat_map(|id| world.known_decls(**id)) {
            survey.versions.extend(version_constants(world, decl).into_iter().map(
                |(path, value)| VersionConstant { path, package: package.name.clone(), value },
            ));
            let is_derived = |family: &Family| family.is_derived(world, decl);
            let is_candidate = decl.kind().is_data() && decl.attr_text().contains("derive");
            let codecs: Vec<Codec> = Codec::ALL
                .into_iter()
                .filter(|codec| is_candidate && Family::of(*codec).iter().any(is_derived))
                .collect();
            if !codecs.is_empty() {
                let (package, file) =
                    (package.name.clone(), world.module(decl.module).file.clone());
                survey.types.push(SendableType {
                    path: world.path_of(decl),
                    package,
                    file,
                    codecs,
                    holds: Vec::new(),
                });
                sendable.push(decl);
            }
        }
    }
    let positions: FxHashMap<_, usize> =
        sendable.iter().enumerate().map(|(at, decl)| (decl.id, at)).collect();
    for (each, decl) in survey.types.iter_mut().zip(&sendable) {
        let Ok(scope) = world.scope_in(decl, &[]) else { continue };
        let fields: Vec<&syn::Field> = match decl.item() {
            Ok(syn::Item::Struct(item)) => item.fields.iter().collect(),
            Ok(syn::Item::Enum(item)) => {
                item.variants.iter().flat_map(|variant| &variant.fields).collect()
            }
            _ => continue,
        };
        for ty in fields.iter().filter_map(|field| world.ty(&scope, &field.ty).ok()) {
            ty.any(&mut |part| {
                each.holds.extend(if let crate::types::Ty::Own(id, _) = part {
                    positions.get(id).filter(|_| *id != decl.id)
                } else {
                    None
                });
                false
            });
        }
    }
    Ok(survey)
}

fn version_constants(world: &World<'_>, decl: &Decl) -> Vec<(String, i128)> {
    let is_version_type = decl.impl_head().is_some_and(|head| head.self_name.contains("Version"));
    let value = |constant: &Decl, scope: &Scope<'_>| {
        let is_named = constant.name().contains("VERSION")
            || (is_version_type && constant.name() == "CURRENT");
        (is_named && constant.kind() == EntryKind::Const)
            .then(|| world.constant(constant, scope).ok()?.as_int())?
    };
    let Some(head) =
        decl.impl_head().filter(|_| is_version_type || decl.text().contains("VERSION"))
    else {
        return Vec::from_iter(
            value(decl, &Scope::of(decl)).map(|value| (world.path_of(decl), value)),
        );
    };
    let member = |member: &Decl| {
        let path = [world.module_path(decl.module), vec![&head.self_name, member.name()]]
            .concat()
            .join("::");
        Some((path, value(member, &world.open_impl(decl).ok()?.scope.for_member(member))?))
    };
    world
        .members(decl.id)
        .unwrap_or_default()
        .iter()
        .filter_map(|id| member(world.decl(*id)))
        .collect()
}

fn codec_uses(world: &World<'_>, package: &Package, files: &[&str]) -> Result<Vec<CodecUse>> {
    let mut found: BTreeMap<&str, (Codec, Vec<Place>)> = BTreeMap::new();
    let usual = [
        Codec::BincodeVarint,
        Codec::Postcard,
        Codec::Bcs,
        Codec::Borsh,
        Codec::Bitcode,
        Codec::Json,
        Codec::Msgpack,
        Codec::Cbor,
    ];
    for (codec, dependency) in usual.into_iter().flat_map(|codec| {
        codec.packages().iter().filter_map(move |name| Some((codec, package.dependency(name)?)))
    }) {
        let is_first_bincode =
            codec == Codec::BincodeVarint && world.packages.series(package, dependency)? == "1";
        let before = found.len();
        for source in files
            .iter()
            .filter_map(|file| world.read(file).ok().flatten())
            .filter(|it| it.text.contains(&crate_name(&dependency.key)))
        {
            // Comments often speak of a codec that is not the one in use.
            let tokens = crate::text::tokens(&source, source.whole()).unwrap_or_default();
            let word = |words: &[&str]| {
                tokens
                    .iter()
                    .find(|token| token.kind == Kind::Ident && words.contains(&token.text()))
                    .map(|token| token.span)
            };
            let Some(mention) = word(&[&dependency.key]) else { continue };
            if let Some((codec, span)) = variety(codec, is_first_bincode, mention, word) {
                found
                    .entry(codec.name())
                    .or_insert((codec, Vec::new()))
                    .1
                    .extend(source.place(span));
            }
        }
        if found.len() == before {
            let codec = if is_first_bincode { Codec::BincodeFixint } else { codec };
            found.insert(codec.name(), (codec, Vec::new()));
        }
    }
    Ok(found
        .into_values()
        .map(|(codec, calls)| CodecUse { codec, package: package.name.clone(), calls })
        .collect())
}

/// Which of a crate's encodings a file uses, and the word that shows it. `None` if it does not say.
fn variety(
    codec: Codec,
    is_first_bincode: bool,
    mention: Span,
    word: impl Fn(&[&str]) -> Option<Span>,
) -> Option<(Codec, Span)> {
    let shown = |codec: Codec, words: &[&str]| word(words).map(|span| (codec, span));
    match codec {
        Codec::BincodeVarint => shown(
            Codec::BincodeFixint,
            &["with_fixint_encoding", "with_fixed_int_encoding", "legacy"],
        )
        .or_else(|| {
            shown(
                codec,
                &[
                    "with_varint_encoding",
                    "with_variable_int_encoding",
                    "DefaultOptions",
                    "standard",
                ],
            )
        })
        .or_else(|| {
            shown(codec, &["Options"]).filter(|_| is_first_bincode && word(&["options"]).is_some())
        })
        .or_else(|| {
            shown(
                Codec::BincodeFixint,
                &["serialize", "deserialize", "serialize_into", "deserialize_from"],
            )
            .filter(|_| is_first_bincode)
        }),
        // The reader takes both forms, so only a writer tells.
        Codec::Msgpack => {
            shown(Codec::MsgpackNamed, &["to_vec_named", "write_named", "with_struct_map"])
                .or_else(|| shown(codec, &["to_vec", "encode", "Serializer"]))
        }
        _ => Some((codec, mention)),
    }
}
