//! A generated table, summed up once for all the scans that share its file.

use std::collections::BTreeSet;
use std::sync::{Arc, PoisonError};

use netfmt_schema::Digest;

use super::{Kind, Source, Span, tokens};
use crate::error::Result;

#[derive(Clone)]
pub(crate) struct Table {
    /// Of its tokens.
    pub(crate) digest: Digest,
    /// Each path that it has, once, as code to resolve.
    pub(crate) paths: Arc<Source>,
}

impl Source {
    pub(crate) fn table(self: &Arc<Self>, span: Span) -> Result<Table> {
        let mut known = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, table)) = known.iter().find(|(at, _)| *at == span) {
            return Ok(table.clone());
        }
        let all = tokens(self, span)?;
        let is_trailing = |at: usize| {
            all[at].is(",") && all.get(at + 1).is_some_and(|next| next.kind == Kind::Close)
        };
        let text: String = (0..all.len())
            .filter(|at| !is_trailing(*at))
            .flat_map(|at| [all[at].text(), " "])
            .collect();
        let runs = all.chunk_by(|a, b| {
            (a.kind == Kind::Ident && b.is("::")) || (a.is("::") && b.kind == Kind::Ident)
        });
        let paths: BTreeSet<String> = runs
            .filter(|run| run[0].kind == Kind::Ident)
            .map(|run| run.iter().map(|it| it.text()).collect())
            .collect();
        let table = Table {
            digest: Digest::of(&text.replace("\r\n", "\n")),
            paths: Self::built_in(&Vec::from_iter(paths).join("; ")),
        };
        known.push((span, table.clone()));
        Ok(table)
    }
}
