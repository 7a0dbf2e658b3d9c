//! A `use` tree as a list of imports.

use crate::error::Result;
use crate::text::{Kind, Token};

#[derive(Clone, Debug, Default)]
pub(crate) struct Import {
    /// Whether it starts with `::`.
    pub(crate) is_global: bool,
    pub(crate) path: Vec<String>,
    /// The name that it binds, or `None` for a glob.
    pub(crate) name: Option<String>,
}

/// The imports of the tree between `use` and `;`.
pub(crate) fn imports(tree: &[Token<'_>]) -> Result<Vec<Import>> {
    let mut found = Vec::new();
    collect(tree, &Import::default(), &mut found)?;
    Ok(found)
}

/// Reads trees parted by commas, each of which continues `prefix`.
fn collect(mut rest: &[Token<'_>], prefix: &Import, found: &mut Vec<Import>) -> Result<()> {
    let mut import = prefix.clone();
    while let [token, after @ ..] = rest {
        rest = after;
        match (token.kind, token.text()) {
            (_, "::") => import.is_global |= import.path.is_empty(),
            (_, ",") => import = prefix.clone(),
            (_, "*") => found.push(import.clone()),
            (_, "{") => {
                collect(&after[..token.length - 2], &import, found)?;
                rest = &after[token.length - 1..];
            }
            (Kind::Ident, word) => {
                if word != "self" || import.path.is_empty() {
                    import.path.push(token.name().to_owned());
                }
                let name = match after {
                    [next, ..] if next.is("::") => continue,
                    [next, name, after @ ..] if next.is("as") => {
                        rest = after;
                        Some(name.name().to_owned())
                    }
                    [next, ..] if !next.is(",") => return Err(malformed(next)),
                    _ => import.path.last().cloned(),
                };
                found.push(Import { name, ..import.clone() });
            }
            _ => return Err(malformed(token)),
        }
    }
    Ok(())
}

fn malformed(token: &Token<'_>) -> crate::Error {
    token.source.syntax_error(token.span, &format!("unexpected `{}` in a `use`", token.text()))
}
