//! The project's types that a call hands to its caller, read from the callee's signature.

use crate::corrections::Correction;
use crate::lower::Lowerer;
use crate::names::{Decl, Namespace, Res};
use crate::text::{EntryKind, Kind, Token, tokens_before, trees};
use crate::types::Ty;

impl<'w> Lowerer<'w, '_> {
    /// The structs and enums in a constant's type, in a function's result, or in what it passes to
    /// a closure. What cannot be read here is reported with the callee itself.
    pub(super) fn results_of(&self, callee: &'w Decl) -> Vec<Ty> {
        let world = self.world;
        let tokens = match callee.kind() {
            EntryKind::Alias if world.request.has(Correction::ImpliedCode) => {
                callee.tokens().unwrap_or_default().into_iter().skip(2).collect()
            }
            _ => outputs(callee),
        };
        let mut found = Vec::new();
        for path in paths(&tokens) {
            let types: Vec<Ty> = match path[..] {
                ["Self"] => self.scope_of(callee).into_iter().flat_map(|it| it.self_ty).collect(),
                _ => world
                    .resolve(callee.module, &path, Namespace::Type.into())
                    .into_iter()
                    .flatten()
                    .filter_map(|it| match it.res {
                        Res::Decl(id) => world.instantiate(world.decl(id), Vec::new()).ok(),
                        _ => None,
                    })
                    .collect(),
            };
            found.extend(types.iter().flat_map(|ty| self.own_data_in(ty)));
        }
        // An error is handled or shown, not sent.
        found.retain(|ty| !world.name_of(ty).ends_with("Error"));
        found
    }

    /// The project's structs and enums in `ty`, itself included.
    pub(super) fn own_data_in(&self, ty: &Ty) -> Vec<Ty> {
        let mut found = Vec::new();
        ty.any(&mut |part| {
            if matches!(part, Ty::Own(id, _) if self.world.decl(*id).kind().is_data()) {
                found.push(part.clone());
            }
            false
        });
        found
    }
}

/// The tokens of a declaration that say what comes out of it.
pub(super) fn outputs(decl: &Decl) -> Vec<Token<'_>> {
    let (start, end) = match decl.kind() {
        EntryKind::Fn => ("->", "{"),
        EntryKind::Const | EntryKind::Static => (":", "="),
        _ => return Vec::new(),
    };
    let head = &tokens_before(&decl.source, decl.bare(), end).unwrap_or_default();
    let own = trees(head).skip_while(|it| !it[0].is(start)).take_while(|it| !it[0].is("where"));
    let of_closures = (1..head.len())
        .filter(|at| matches!(head[at - 1].text(), "Fn" | "FnMut" | "FnOnce"))
        .map(|at| &head[at..at + head[at].length]);
    own.chain(of_closures).flatten().copied().collect()
}

/// The paths that end in a name with a capital.
fn paths<'a>(tokens: &[Token<'a>]) -> Vec<Vec<&'a str>> {
    let runs = tokens.chunk_by(|a, b| a.is("::") || b.is("::"));
    let names = |run: &[Token<'a>]| -> Vec<&'a str> {
        run.iter().filter(|it| it.kind == Kind::Ident).map(Token::name).collect()
    };
    runs.map(names)
        .filter(|path| path.last().is_some_and(|name| name.starts_with(char::is_uppercase)))
        .collect()
}
