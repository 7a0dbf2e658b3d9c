//! The impls that code calls without naming a method: by operators, loops and functions of std.

use rustc_hash::FxHashSet;

use super::Piece;
use crate::error::Result;
use crate::lower::members::Shape;
use crate::names::Decl;
use crate::text::{EntryKind, Kind, Token, mentions};
use crate::types::Ty;

/// Traits of std, and the words or operators that may call them. `u-` and `u*` are the unary ones.
const IMPLIED: [(&str, &str); 22] = [
    ("Add AddAssign Sum", "+ sum"),
    ("Sub SubAssign", "-"),
    ("Mul MulAssign Product", "* product"),
    ("Div DivAssign", "/"),
    ("Rem RemAssign", "%"),
    ("BitAnd BitAndAssign", "&"),
    ("BitOr BitOrAssign", "|"),
    ("BitXor BitXorAssign", "^"),
    ("Shl ShlAssign", "<<"),
    ("Shr ShrAssign", ">>"),
    ("Neg", "u-"),
    ("Not", "u!"),
    ("Deref DerefMut", "u* ."),
    ("Index IndexMut", "["),
    ("PartialEq", "== contains dedup"),
    ("PartialOrd Ord", ORDERING),
    ("IntoIterator Iterator", "in into_iter collect collect_seq collect_map extend chain zip map"),
    ("FromIterator", "collect"),
    ("Extend", "extend unzip"),
    ("Default", "default unwrap_or_default or_default take"),
    ("LowerHex UpperHex Binary Octal", "radix"),
    ("Hash", "hash hash_one"),
];

const ORDERING: &str =
    "< cmp partial_cmp min max clamp sort sort_unstable binary_search BTreeMap BTreeSet BinaryHeap";

/// Words after which an operator is a unary one, and `<` opens generics.
const KEYWORDS: &str = "as break else fn for if impl in let match move mut return while";

/// The operators in `all`, as [`IMPLIED`] spells them.
pub(super) fn operators(all: &[Token<'_>]) -> FxHashSet<&'static str> {
    let (mut found, mut generics) = (FxHashSet::default(), 0usize);
    for (at, token) in all.iter().enumerate() {
        let text = |at: usize| all.get(at).map_or("", Token::text);
        let (before, next) = (text(at.wrapping_sub(1)), text(at + 1));
        let follows_value = all.get(at.wrapping_sub(1)).is_some_and(|it| match it.kind {
            Kind::Ident => !mentions(KEYWORDS, before),
            kind => matches!(kind, Kind::Literal | Kind::Close) || before == "?",
        });
        let is_type = before.starts_with(char::is_uppercase)
            && (before.len() == 1 || before.contains(char::is_lowercase));
        found.extend(match (token.text(), follows_value) {
            ("<", _) if before == "<" && generics == 0 => None,
            ("<", _) if !follows_value || is_type || text(at.wrapping_sub(2)) == "fn" => {
                generics += 1;
                None
            }
            (">", _) if generics > 0 => {
                generics -= 1;
                None
            }
            ("<", true) if next == "<" => Some("<<"),
            (">", true) if next == ">" => Some(">>"),
            ("<" | ">", true) => Some("<"),
            ("=" | "!", true) if next == "=" => Some("=="),
            ("&" | "|", true) if next == token.text() => None,
            ("-", false) => Some("u-"),
            ("*", false) => Some("u*"),
            ("!", false) => Some("u!"),
            (mark, true) => ["+", "-", "*", "/", "%", "&", "|", "^", "[", "."]
                .into_iter()
                .find(|it| *it == mark),
            _ => None,
        });
    }
    found
}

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
        let used = IMPLIED.iter().filter(|(_, signs)| self.has_any(signs));
        let mut found = Vec::new();
        for of_trait in used.flat_map(|(traits, _)| traits.split(' ')) {
            let impls = world.impls_naming(krate, of_trait).iter().map(|id| world.decl(*id));
            let named = impls.filter_map(|it| Some((it, it.impl_head()?))).filter(|(it, head)| {
                Some(it.id) != reading.owner
                    && head.arguments.iter().chain([&head.self_name]).any(|it| it == name)
            });
            let mut named = Vec::from_iter(named);
            named.sort_by_key(|(_, head)| (head.self_name != name, &head.arguments));
            let open = named.into_iter().filter_map(|(it, _)| world.open_impl(it).ok());
            found.extend(open.filter(|it| {
                it.scope.self_ty.iter().chain(it.of_trait.iter().flat_map(Ty::parts)).any(is_it)
            }));
        }
        for it in found {
            let members = world.members(it.decl.id)?.iter().map(|id| world.decl(*id));
            let mut members =
                Vec::from_iter(members.filter(|it| it.kind() != EntryKind::MacroCall));
            members.sort_by_key(|it| it.name());
            members.into_iter().for_each(|it| self.refer_to_member(it));
        }
        Ok(())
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
