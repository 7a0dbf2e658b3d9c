//! Names the items: short, and qualified only where two would clash.

use std::collections::BTreeMap;

use netfmt_schema::{Item, Name, Origin, Root, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lowerer, Subject};
use crate::corrections::Correction;
use crate::names::{Decl, World};
use crate::text::EntryKind;
use crate::types::Ty;

/// Longer generic arguments are cut short, in characters.
const MAX_ARGUMENTS: usize = 100;

impl Lowerer<'_, '_> {
    /// The items that `roots` reach, with real names in place of every stand-in.
    pub(super) fn name_items(&mut self, roots: &mut Vec<Root>) -> BTreeMap<Name, Item> {
        let slot_of = |name: &Name| name.parse::<usize>().unwrap_or(0);
        let (mut reached, mut waiting) = (vec![false; self.slots.len()], Vec::new());
        roots.iter().for_each(|root| root.ty.names(&mut |name| waiting.push(slot_of(name))));
        while let Some(at) = waiting.pop() {
            if !std::mem::replace(&mut reached[at], true) {
                self.slots[at]
                    .item
                    .iter()
                    .for_each(|item| item.body.names(&mut |name| waiting.push(slot_of(name))));
            }
        }
        let names = self.names(&reached);
        let rename = |name: &mut Name| *name = names[slot_of(name)].clone();
        for root in roots.iter_mut() {
            root.ty.rename(&rename);
            if let Type::Named(name) = &root.ty {
                root.name = name.to_string();
            }
        }
        roots.sort_by(|a, b| {
            (&a.name, a.origin != Origin::Listed, &a.selector).cmp(&(
                &b.name,
                b.origin != Origin::Listed,
                &b.selector,
            ))
        });
        roots.dedup_by(|a, b| {
            a.name == b.name && (a.origin == Origin::Found || a.selector == b.selector)
        });
        let slots =
            std::mem::take(&mut self.slots).into_iter().enumerate().filter(|(at, _)| reached[*at]);
        let item = |(at, slot): (usize, super::Slot)| {
            let mut item = slot.item?;
            item.body.rename(&rename);
            item.frozen = slot.subject.decl().is_some_and(|id| self.frozen.contains(&id));
            Some((names[at].clone(), item))
        };
        slots.filter_map(item).collect()
    }

    fn names(&self, reached: &[bool]) -> Vec<Name> {
        let mut clashes: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (at, slot) in self.slots.iter().enumerate().filter(|(at, _)| reached[*at]) {
            clashes.entry(self.label(&slot.subject)).or_default().push(at);
        }
        let mut wanted = vec![String::new(); self.slots.len()];
        for (label, slots) in clashes {
            let path = |at: &usize| {
                self.slots[*at]
                    .subject
                    .decl()
                    .map(|id| self.world.module_path(self.world.decl(id).module))
                    .unwrap_or_default()
            };
            let paths: Vec<Vec<&str>> = slots.iter().map(path).collect();
            let distinct = |length: usize| {
                paths
                    .iter()
                    .map(|path| &path[path.len().saturating_sub(length)..])
                    .collect::<FxHashSet<_>>()
                    .len()
            };
            let length =
                (0..).find(|length| distinct(*length) == distinct(usize::MAX)).unwrap_or(0);
            for (at, path) in slots.iter().zip(&paths) {
                wanted[*at] =
                    [&path[path.len().saturating_sub(length)..], &[&*label]].concat().join("::");
            }
        }
        let mut taken: FxHashMap<String, usize> = FxHashMap::default();
        let numbered = |name: String| {
            let count = *taken.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            if count == 1 { name.into() } else { format!("{name} #{count}").into() }
        };
        wanted.into_iter().map(numbered).collect()
    }

    fn label(&self, subject: &Subject) -> String {
        let world = self.world;
        let name = |id: &crate::names::DeclId| world.decl(*id).name();
        match subject {
            Subject::Data(ty, family)
                if self.by_subject.contains_key(&Subject::Derived(
                    ty.clone(),
                    *family,
                    crate::cfg::Cond::TRUE,
                )) =>
            {
                format!("{} (both ways)", spell(world, ty))
            }
            Subject::Data(ty, _) => spell(world, ty),
            Subject::Derived(ty, _, when) => format!(
                "{}{}",
                spell(world, ty),
                when.text().map(|when| format!(" (when {when})")).unwrap_or_default()
            ),
            Subject::Flags(id) => format!("{} (flags)", name(id)),
            Subject::Implementors(id) => format!("dyn {}", name(id)),
            Subject::Dispatch(id, ty) => {
                format!("{} (for {})", code_label(world, world.decl(*id)), spell(world, ty))
            }
            Subject::Omission(_, of) => format!("{} (default)", name(of)),
            Subject::Expr(id, _) => format!("{} (constant)", name(id)),
            Subject::Code(id) => code_label(world, world.decl(*id)),
        }
    }
}

fn code_label(world: &World<'_>, decl: &Decl) -> String {
    let type_of = |holder: &Decl| {
        holder.impl_head().map_or_else(|| holder.name().to_owned(), |head| head.self_name.clone())
    };
    match (decl.owner, decl.kind(), decl.name()) {
        (Some(holder), _, name) if type_of(world.decl(holder)).is_empty() => name.to_owned(),
        (Some(holder), _, name) => format!("{}::{name}", type_of(world.decl(holder))),
        (_, EntryKind::Impl, _) => format!("impl {}", type_of(decl)),
        (_, kind, name) if kind.is_data() => format!("{name} (definition)"),
        // These say little without their module.
        (_, _, name @ ("serialize" | "deserialize" | "encode" | "decode"))
            if !(decl.has_attr("agreed") && world.request.has(Correction::AgreedNames)) =>
        {
            format!("{}::{name}", world.module_path(decl.module).pop().unwrap_or_default())
        }
        (_, _, name) => name.to_owned(),
    }
}

fn spell(world: &World<'_>, ty: &Ty) -> String {
    let parts: Vec<String> =
        ty.parts().filter(|part| **part != Ty::Erased).map(|part| spell(world, part)).collect();
    let mut list = parts.join(", ");
    if let Some((cut, _)) = list.char_indices().nth(MAX_ARGUMENTS) {
        list.replace_range(cut.., "..");
    }
    match ty {
        _ if ty.foreign_name() == Some("PhantomData") => "PhantomData".into(),
        Ty::Own(..) | Ty::Foreign(..) | Ty::Unresolved(_) if parts.is_empty() => {
            world.name_of(ty).to_owned()
        }
        Ty::Own(..) | Ty::Foreign(..) => format!("{}<{list}>", world.name_of(ty)),
        Ty::Tuple(_) => format!("({list})"),
        Ty::Array(_) => format!("[{}]", parts.join("; ")),
        Ty::Slice(_) => format!("[{list}]"),
        Ty::Dyn(_) => format!("dyn {list}"),
        Ty::Either(_) => parts.join(" | "),
        Ty::Const(value) => value.to_string(),
        _ => "_".into(),
    }
}
