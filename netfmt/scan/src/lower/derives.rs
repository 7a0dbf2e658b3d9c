//! Which of a codec's traits a type derives.

use std::cell::RefCell;
use std::hash::Hash;

use netfmt_schema::Codec;
use rustc_hash::FxHashMap;
use syn::punctuated::Punctuated;

use crate::cfg::Cond;
use crate::error::Result;
use crate::names::{Decl, DeclId, Namespace, Res, World};
use crate::types::{Impl, Ty, segments};

/// A pair of traits that writes and reads values, with its derives and attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Serde,
    Borsh,
    Bincode,
    Bitcode,
    Wire,
}

/// What a derive sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Derive {
    Fields,
    /// The discriminant, by serde_repr.
    Repr,
    /// What `Display` writes or `FromStr` reads, by serde_with.
    Text,
}

/// A type's derives for writing and for reading.
#[derive(Clone)]
pub(super) struct Derives {
    pub(super) sides: [Option<Derive>; 2],
    /// What holds in every build that has them.
    pub(super) facts: Cond,
}

/// What is known so far of which types have which traits.
#[derive(Default)]
pub(crate) struct Traits {
    derives: RefCell<FxHashMap<(Family, DeclId), Derives>>,
    sends: RefCell<FxHashMap<(Family, Ty), bool>>,
}

fn remembered<K: Hash + Eq, V: Clone>(
    known: &RefCell<FxHashMap<K, V>>,
    key: K,
    find: impl FnOnce() -> Result<V>,
) -> Result<V> {
    if let Some(value) = known.borrow().get(&key) {
        return Ok(value.clone());
    }
    let value = find()?;
    known.borrow_mut().insert(key, value.clone());
    Ok(value)
}

impl Family {
    /// The families that a codec works with, its own first.
    pub(crate) fn of(codec: Codec) -> &'static [Self] {
        match codec {
            Codec::Wire => &[Self::Wire],
            Codec::Borsh => &[Self::Borsh],
            Codec::BincodeFixint | Codec::BincodeVarint => &[Self::Bincode, Self::Serde],
            Codec::Bitcode => &[Self::Bitcode, Self::Serde],
            _ => &[Self::Serde],
        }
    }

    /// The families that may send the protocol, the preferred one first.
    pub(super) fn asked_for(world: &World<'_>) -> &'static [Self] {
        if world.request.prefers_serde { &[Self::Serde] } else { Self::of(world.codec) }
    }

    /// The names of the trait that writes and of the one that reads.
    pub(super) fn traits(self) -> [&'static str; 2] {
        match self {
            Self::Serde => ["Serialize", "Deserialize"],
            Self::Borsh => ["BorshSerialize", "BorshDeserialize"],
            Self::Bincode | Self::Bitcode => ["Encode", "Decode"],
            Self::Wire => ["Wire", "Wire"],
        }
    }

    /// The names of the attributes that its derives obey; the first is also its crate's.
    pub(super) fn attributes(self) -> &'static [&'static str] {
        match self {
            Self::Serde => &["serde", "serde_as", "skip_serializing_none"],
            Self::Borsh => &["borsh", "borsh_skip"],
            Self::Bincode => &["bincode"],
            Self::Bitcode => &["bitcode"],
            Self::Wire => &["wire"],
        }
    }

    /// The sides that a derive of this name covers.
    fn derive(self, name: &str) -> Option<([bool; 2], Derive)> {
        let (name, derive) = match (self, name) {
            (Self::Serde, "Serialize_repr") => ("Serialize", Derive::Repr),
            (Self::Serde, "Deserialize_repr") => ("Deserialize", Derive::Repr),
            (Self::Serde, "SerializeDisplay") => ("Serialize", Derive::Text),
            (Self::Serde, "DeserializeFromStr") => ("Deserialize", Derive::Text),
            (Self::Borsh, "AnchorSerialize") => ("BorshSerialize", Derive::Fields),
            (Self::Borsh, "AnchorDeserialize") => ("BorshDeserialize", Derive::Fields),
            (Self::Bincode, "BorrowDecode") => ("Decode", Derive::Fields),
            _ => (name, Derive::Fields),
        };
        let sides = self.traits().map(|own| own == name);
        sides.contains(&true).then_some((sides, derive))
    }

    /// Whether a trait or derive of the right name, at this path in another crate, is this family's.
    fn owns(self, path: &[String]) -> bool {
        const RIVALS: [&str; 7] =
            ["rkyv", "miniserde", "nanoserde", "merde", "deser", "tls_codec", "cookie_factory"];
        match self {
            Self::Bincode | Self::Bitcode => {
                path.iter().any(|part| part.starts_with(self.attributes()[0]))
            }
            _ => !RIVALS.contains(&&*path[0]),
        }
    }

    pub(crate) fn is_derived(self, world: &World<'_>, decl: &Decl) -> bool {
        self.derives(world, decl).is_ok_and(|derives| derives.sides != [None; 2])
    }

    pub(super) fn derives(self, world: &World<'_>, decl: &Decl) -> Result<Derives> {
        remembered(&world.traits.derives, (self, decl.id), || self.read_derives(world, decl))
    }

    fn read_derives(self, world: &World<'_>, decl: &Decl) -> Result<Derives> {
        let mut found = Derives { sides: [None; 2], facts: decl.exists.clone() };
        if world.is_built_in(decl.module) {
            found.sides = [Some(Derive::Fields); 2];
        }
        for (when, meta) in decl.attrs()?.named("derive") {
            let parse = Punctuated::<syn::Path, syn::Token![,]>::parse_terminated;
            let paths = meta.require_list().and_then(|list| list.parse_args_with(parse));
            for path in paths.map_err(|error| decl.error(error))? {
                let Some((sides, derive)) = self.derive_at(world, decl, &segments(&path)) else {
                    continue;
                };
                for (side, _) in found.sides.iter_mut().zip(sides).filter(|(_, covered)| *covered) {
                    side.get_or_insert(derive);
                }
                found.facts = found.facts.and(when);
            }
        }
        Ok(found)
    }

    fn derive_at(
        self,
        world: &World<'_>,
        decl: &Decl,
        written: &[String],
    ) -> Option<([bool; 2], Derive)> {
        const OF_STD: [&str; 9] =
            ["Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];
        let names: Vec<&str> = written.iter().map(String::as_str).collect();
        let name = names.last().filter(|name| !OF_STD.contains(name))?;
        // A derive that `#[macro_use]` or a glob brings in has no path to go by.
        match world
            .resolve(decl.module, &names, Namespace::Macro.into())
            .ok()
            .and_then(|mut found| found.pop())
            .map(|it| it.res)
        {
            Some(Res::Foreign(foreign)) => {
                self.derive(foreign.name()).filter(|_| self.owns(&foreign.path))
            }
            _ => self.derive(name).filter(|_| written.len() == 1 || self.owns(written)),
        }
    }

    /// The hand-written impls of the trait for one side: 0 for writing, 1 for reading.
    pub(super) fn impls<'w>(
        self,
        world: &'w World<'_>,
        ty: &Ty,
        side: usize,
    ) -> Result<Vec<Impl<'w>>> {
        let mut found = world.trait_impls(ty, self.traits()[side])?;
        if found.is_empty() && (self, side) == (Self::Bincode, 1) {
            found = world.trait_impls(ty, "BorrowDecode")?;
        }
        found.retain(|it| match &it.of_trait {
            Some(Ty::Foreign(foreign, _)) => self.owns(&foreign.path),
            Some(Ty::Own(id, _)) => {
                world.module_path(world.decl(*id).module)[0].starts_with(self.attributes()[0])
            }
            _ => true,
        });
        Ok(found)
    }

    /// Whether `ty`, a struct or enum of the project, has either trait by any means.
    pub(super) fn sends(self, world: &World<'_>, ty: &Ty) -> Result<bool> {
        let Ty::Own(id, _) = ty else { return Ok(false) };
        remembered(&world.traits.sends, (self, ty.clone()), || {
            Ok(self.derives(world, world.decl(*id))?.sides != [None; 2]
                || !self.impls(world, ty, 0)?.is_empty()
                || !self.impls(world, ty, 1)?.is_empty())
        })
    }
}
