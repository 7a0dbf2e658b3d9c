//! Erases the generic arguments that have no effect on the bytes, such as a phantom's.

use rustc_hash::FxHashSet;

use super::Lowerer;
use crate::names::{DeclId, World};
use crate::types::Ty;

impl Lowerer<'_, '_> {
    pub(super) fn erase(&mut self, ty: &Ty) -> Ty {
        let Ty::Own(id, args) = ty else { return ty.clone() };
        let world = self.world;
        let each = |(position, arg): (usize, &Ty)| {
            let key = (*id, position);
            match *self.used_params.entry(key).or_insert_with(|| is_used(world, key)) {
                true => self.erase(arg),
                false => Ty::Erased,
            }
        };
        Ty::Own(*id, args.iter().enumerate().map(each).collect())
    }
}

/// Whether a type's parameter reaches a field, other than through `PhantomData`.
fn is_used(world: &World<'_>, start: (DeclId, usize)) -> bool {
    let (mut waiting, mut seen) = (vec![start], FxHashSet::default());
    while let Some((id, position)) = waiting.pop() {
        if seen.insert((id, position))
            && uses_directly(world, id, position, &mut waiting).unwrap_or(true)
        {
            return true;
        }
    }
    false
}

/// Adds to `passed_to` the parameters of other types that it is passed on to. `None` if in doubt.
fn uses_directly(
    world: &World<'_>,
    id: DeclId,
    position: usize,
    passed_to: &mut Vec<(DeclId, usize)>,
) -> Option<bool> {
    let decl = world.decl(id);
    let mut scope = world.scope_in(decl, &[]).ok()?;
    scope.params.iter_mut().enumerate().for_each(|(at, (_, ty))| *ty = Ty::Param(at));
    let name = &scope.params.get(position)?.0;
    let fields: Vec<&syn::Field> = match decl.item().ok()? {
        syn::Item::Struct(item) => item.fields.iter().collect(),
        syn::Item::Enum(item) => item.variants.iter().flat_map(|variant| &variant.fields).collect(),
        _ => return None,
    };
    // A constant, or a type whose associated items are named, may be used in ways that no field shows.
    let is_const = scope.generics?.const_params().any(|param| param.ident == name);
    let names_members = |text: &str| {
        text.contains(&format!("{name}::"))
            || text.contains(&format!("{name} ::"))
            || text.contains(&format!("{name} as "))
    };
    let by_hand = || {
        let impls = world
            .impls_for(world.crate_of(decl.module), decl.name())
            .iter()
            .map(|id| world.decl(*id));
        impls
            .filter(|it| {
                it.impl_head()
                    .and_then(|head| head.trait_name.as_deref())
                    .is_some_and(is_codec_trait)
            })
            .any(|it| names_members(&world.words(it)))
    };
    if is_const
        || names_members(&world.words(decl))
        || (!world.attr_words(decl).contains("Serialize") && by_hand())
    {
        return Some(true);
    }
    let mut is_used = false;
    for field in fields {
        is_used |= reaches(&world.ty(&scope, &field.ty).ok()?, position, passed_to);
    }
    Some(is_used)
}

fn is_codec_trait(text: &str) -> bool {
    ["erialize", "ncode", "ecode", "Display", "From"].iter().any(|word| text.contains(word))
}

fn reaches(ty: &Ty, position: usize, passed_to: &mut Vec<(DeclId, usize)>) -> bool {
    match ty {
        Ty::Param(at) => *at == position,
        Ty::Own(id, args) => {
            for (at, arg) in args.iter().enumerate() {
                if reaches(arg, position, passed_to) {
                    passed_to.push((*id, at));
                }
            }
            false
        }
        Ty::Expr(..) | Ty::Unresolved(_) => true,
        _ if ty.foreign_name() == Some("PhantomData") => false,
        _ => ty.parts().any(|part| reaches(part, position, passed_to)),
    }
}
