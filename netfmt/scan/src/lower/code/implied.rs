//! The impls that code calls without naming a method: by operators, loops and functions of std.

use super::Piece;
use crate::error::Result;
use crate::lower::members::Shape;
use crate::names::Decl;
use crate::text::{EntryKind, mentions};
use crate::types::Ty;

/// Traits of std, and the words or [operators](super::operators) that may call them.
const IMPLIED: [(&str, &str); 35] = [
    ("Add", "+"),
    ("AddAssign", "+="),
    ("Sub", "-"),
    ("SubAssign", "-="),
    ("Mul", "*"),
    ("MulAssign", "*="),
    ("Div", "/"),
    ("DivAssign", "/="),
    ("Rem", "%"),
    ("RemAssign", "%="),
    ("BitAnd", "&"),
    ("BitAndAssign", "&="),
    ("BitOr", "|"),
    ("BitOrAssign", "|="),
    ("BitXor", "^"),
    ("BitXorAssign", "^="),
    ("Shl", "<<"),
    ("ShlAssign", "<<="),
    ("Shr", ">>"),
    ("ShrAssign", ">>="),
    ("Sum", "sum"),
    ("Product", "product"),
    ("Neg", "u-"),
    ("Not", "u!"),
    ("Deref", "u* ."),
    ("DerefMut", "u* ."),
    ("Index IndexMut", "["),
    ("PartialEq", "== contains dedup"),
    ("PartialOrd Ord", ORDERING),
    ("IntoIterator Iterator", "in into_iter collect collect_seq collect_map extend chain zip"),
    ("FromIterator", "collect"),
    ("Extend", "extend unzip"),
    ("Default", "default unwrap_or_default or_default take"),
    ("LowerHex UpperHex Binary Octal", "radix"),
    ("Hash", "hash hash_one"),
];

const ORDERING: &str = "< lt le gt ge cmp partial_cmp sort sort_unstable sort_by_key min_by_key max_by_key \
    binary_search BTreeMap BTreeSet BinaryHeap";

impl<'w> Piece<'_, 'w, '_> {
    fn has_any(&self, signs: &str) -> bool {
        signs.split(' ').any(|it| self.operators.contains(it) || self.words.contains(it))
    }

    /// Adds the hand-written impls for `ty` that the code in `reading` may call unseen.
    pub(super) fn implied_impls(&mut self, ty: &Ty, reading: &'w Decl) -> Result<()> {
        let (world, Ty::Own(id, _)) = (self.lowerer.world, ty) else { return Ok(()) };
        let (name, krate) = (world.decl(*id).name(), world.crate_of(world.decl(*id).module));
        world.trace.impls_for(name);
        let is_it = |ty: &Ty| matches!(ty, Ty::Own(other, _) if other == id);
        let used = IMPLIED.iter().filter(|(name, signs)| match *name {
            "DerefMut" if !self.words.contains("mut") => false,
            "Deref" | "DerefMut" if self.scope.self_ty.as_ref().is_some_and(is_it) => {
                self.may_deref_self(ty)
            }
            _ => self.has_any(signs),
        });
        let mut found = Vec::new();
        for of_trait in used.flat_map(|(traits, _)| traits.split(' ')) {
            let impls = world.impls_naming(krate, of_trait).iter().map(|id| world.decl(*id));
            let named = impls.filter_map(|it| Some((it, it.impl_head()?))).filter(|(it, head)| {
                Some(it.id) != reading.owner
                    && head.arguments.iter().chain([&head.self_name]).any(|it| it == name)
            });
            let mut named = Vec::from_iter(named);
            named.sort_by_cached_key(|(it, head)| (head.self_name != name, it.order()));
            let open = named.into_iter().filter_map(|(it, _)| world.open_impl(it).ok());
            found.extend(open.filter(|it| {
                it.scope.self_ty.iter().chain(it.of_trait.iter().flat_map(Ty::parts)).any(is_it)
            }));
        }
        for it in found {
            let members = world.members(it.decl.id)?.iter().map(|id| world.decl(*id));
            let mut members =
                Vec::from_iter(members.filter(|it| it.kind() != EntryKind::MacroCall));
            members.sort_by_cached_key(|it| (it.name(), it.order()));
            members.into_iter().for_each(|it| self.refer_to_member(it));
        }
        Ok(())
    }

    /// Whether the code has a `*`, or calls a method of `self` that its own type `ty` lacks.
    fn may_deref_self(&self, ty: &Ty) -> bool {
        let world = self.lowerer.world;
        let has = |name: &str| {
            let mut impls = world.impls_mentioning(ty, name).into_iter();
            impls.any(|it| world.members_named(it.decl.id, name).is_ok_and(|it| !it.is_empty()))
        };
        let mut called = self.operators.iter().filter_map(|it| it.strip_prefix("self."));
        self.has_any("u*") || called.any(|name| !has(name))
    }

    /// Writes what a derived `Default` or `PartialOrd` of a type that the code names goes by.
    pub(super) fn implied_derives(&mut self, decl: &Decl, shape: &Shape<'_>, is_sent: bool) {
        if self.has_any("default unwrap_or_default or_default") {
            self.write(&crate::lower::default_variant(decl).unwrap_or_default());
        }
        // The order of what is sent is judged with its shape, where an addition can pass.
        if is_sent || !self.has_any(ORDERING) {
            return;
        }
        let names: Vec<String> = match shape {
            Shape::Enum(variants) => variants.iter().map(|it| it.name.clone()).collect(),
            Shape::Struct(fields) => {
                fields.iter().filter_map(|it| Some(it.ident.as_ref()?.to_string())).collect()
            }
        };
        if names.len() > 1 && mentions(&self.lowerer.world.attr_words(decl), "PartialOrd") {
            self.write(&names.join("<"));
        }
    }
}
