//! Judges when a paired field may be missing, and what stands in for it then.

use netfmt_schema::{Fact, Fallback, Field, Omit};

use super::{Finding, NEW, OLD, Pair, Walk};
use crate::Rule;

fn may_be_missing(field: &Field) -> bool {
    field.omit.is_some() || field.keys.write.is_none()
}

pub(super) fn is_required(field: &Field) -> bool {
    field.fallback.is_none() && !field.keys.read.is_empty()
}

impl<'a> Walk<'a> {
    /// `can_be_left_out` says whether a reader can tell that the field is missing.
    pub(super) fn presence(
        &mut self,
        pair: &Pair<'a>,
        [old, new]: [&'a Field; 2],
        can_be_left_out: bool,
    ) {
        let (was, at) = (&pair.sides[OLD].path, &pair.sides[NEW]);
        let was_missing = may_be_missing(old) || self.was(was, &Fact::Omitted);
        let was_required = is_required(old) || self.was(was, &Fact::Required);
        let fault = if !can_be_left_out {
            (old.omit.is_some() != new.omit.is_some())
                .then_some("is left out by one build and not the other, where no reader can tell")
        } else if may_be_missing(new) && !may_be_missing(old) && was_required {
            Some("may now be left out, and older builds require it")
        } else {
            (is_required(new) && !is_required(old) && was_missing)
                .then_some("is now required, and older builds may leave it out")
        };
        if let Some(fault) = fault {
            return self.report(
                pair,
                Finding::new(Rule::FieldPresenceChanged, at, format!("`{}` {fault}", at.path)),
            );
        }
        let facts = [
            (may_be_missing(old) && !may_be_missing(new), Fact::Omitted),
            (is_required(old) && !is_required(new), Fact::Required),
        ];
        self.remember(
            &at.path,
            facts.into_iter().filter(|(holds, _)| *holds).map(|(_, fact)| fact),
        );
        if let (Some(Omit::Code(before)), Some(Omit::Code(after))) = (&old.omit, &new.omit) {
            self.code_named(pair, [before, after]);
        }
        match (&old.fallback, &new.fallback) {
            (Some(Fallback::Code(before)), Some(Fallback::Code(after))) => {
                self.code_named(pair, [before, after])
            }
            (Some(before), Some(after))
                if (old.omit.is_some() || new.omit.is_some())
                    && (*before == Fallback::Standard) != (*after == Fallback::Standard) =>
            {
                let message = format!(
                    "`{}` may be left out, and the default that stands in for it changed",
                    at.path
                );
                self.report(
                    pair,
                    Finding::new(Rule::CodeChanged, at, message)
                        .between(format!("{before:?}"), format!("{after:?}")),
                );
            }
            _ => {}
        }
    }
}
