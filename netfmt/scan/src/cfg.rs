//! Build conditions: `cfg` and `cfg_attr`.

use std::fmt;
use std::sync::Arc;

use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

use crate::text::{Source, Span, check_nesting};

/// A `cfg` predicate, with whatever netfmt takes for granted already worked out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Cond {
    Atom(String),
    Not(Box<Cond>),
    /// True when empty.
    All(Vec<Cond>),
    /// False when empty.
    Any(Vec<Cond>),
}

impl Cond {
    pub(crate) const TRUE: Self = Self::All(Vec::new());
    pub(crate) const FALSE: Self = Self::Any(Vec::new());

    fn truth(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    pub(crate) fn is_true(&self) -> bool {
        *self == Self::TRUE
    }

    pub(crate) fn is_false(&self) -> bool {
        *self == Self::FALSE
    }

    /// The text to record, for a condition that is still open.
    pub(crate) fn text(&self) -> Option<String> {
        (!self.is_true()).then(|| self.to_string())
    }

    pub(crate) fn and(&self, other: &Self) -> Self {
        match (self.is_true(), other.is_true()) {
            (true, _) => other.clone(),
            (_, true) => self.clone(),
            _ => Self::join(true, [self.clone(), other.clone()]),
        }
    }

    pub(crate) fn not(self) -> Self {
        match self {
            _ if self.is_true() || self.is_false() => Self::truth(self.is_false()),
            Self::Not(inner) => *inner,
            other => Self::Not(other.into()),
        }
    }

    /// `all` or `any` of `parts`, in one spelling whatever their order.
    fn join(is_all: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Self::All(inner) if is_all => kept.extend(inner),
                Self::Any(inner) if !is_all => kept.extend(inner),
                decisive if decisive == Self::truth(!is_all) => return decisive,
                other => kept.push(other),
            }
        }
        kept.sort();
        kept.dedup();
        match <[Self; 1]>::try_from(kept) {
            Ok([only]) => only,
            Err(kept) if is_all => Self::All(kept),
            Err(kept) => Self::Any(kept),
        }
    }

    /// What is left of it once `known` has settled what it can.
    pub(crate) fn settle(&self, known: &impl Fn(&Self) -> Option<bool>) -> Self {
        match (known(self), self) {
            (Some(value), _) => Self::truth(value),
            (None, Self::Atom(_)) => self.clone(),
            (None, Self::Not(inner)) => inner.settle(known).not(),
            (None, Self::All(parts)) => {
                Self::join(true, parts.iter().map(|part| part.settle(known)))
            }
            (None, Self::Any(parts)) => {
                Self::join(false, parts.iter().map(|part| part.settle(known)))
            }
        }
    }

    /// What is left of it in a build where `fact` holds.
    pub(crate) fn given(&self, fact: &Self) -> Self {
        let facts = match fact {
            Self::All(parts) => &parts[..],
            _ => std::slice::from_ref(fact),
        };
        self.settle(&|part| {
            let denied =
                || facts.iter().any(|fact| matches!(fact, Self::Not(inner) if **inner == *part));
            if facts.contains(part) { Some(true) } else { denied().then_some(false) }
        })
    }
}

impl Parse for Cond {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let name = input.call(syn::Ident::parse_any)?.to_string();
        if input.peek(syn::token::Paren) {
            let inner;
            syn::parenthesized!(inner in input);
            if !matches!(&*name, "all" | "any" | "not") {
                return Ok(Self::Atom(format!(
                    "{name}({})",
                    inner.parse::<proc_macro2::TokenStream>()?
                )));
            }
            let joined =
                Self::join(name != "any", Punctuated::<Self, Token![,]>::parse_terminated(&inner)?);
            return Ok(if name == "not" { joined.not() } else { joined });
        }
        let value = input
            .parse::<Option<Token![=]>>()?
            .map(|_| input.parse::<syn::LitStr>())
            .transpose()?;
        Ok(match (&*name, value.map(|value| value.value()).as_deref()) {
            ("test" | "doc" | "doctest" | "docsrs" | "false", None) => Self::FALSE,
            ("true", None) | ("feature", Some("serde")) => Self::TRUE,
            (_, Some(value)) => Self::Atom(format!("{name} = {value:?}")),
            (_, None) => Self::Atom(name),
        })
    }
}

impl fmt::Display for Cond {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list =
            |parts: &[Self]| parts.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Self::Atom(text) => f.write_str(text),
            Self::Not(inner) => write!(f, "not({inner})"),
            Self::All(parts) => write!(f, "all({})", list(parts)),
            Self::Any(parts) => write!(f, "any({})", list(parts)),
        }
    }
}

/// Attributes with each `cfg_attr` opened.
pub(crate) struct Attrs {
    /// All of its `cfg`s.
    pub(crate) exists: Cond,
    /// The others, each with the condition that it applies under.
    pub(crate) list: Vec<(Cond, Meta)>,
}

impl Attrs {
    pub(crate) const NONE: Self = Self { exists: Cond::TRUE, list: Vec::new() };

    pub(crate) fn read(attrs: &[Attribute]) -> syn::Result<Self> {
        let mut read = Self::NONE;
        for attr in attrs {
            read.add(&Cond::TRUE, &attr.meta)?;
        }
        Ok(read)
    }

    fn add(&mut self, when: &Cond, meta: &Meta) -> syn::Result<()> {
        if meta.path().is_ident("cfg") {
            let conds = meta
                .require_list()?
                .parse_args_with(Punctuated::<Cond, Token![,]>::parse_terminated)?;
            self.exists =
                self.exists.and(&Cond::join(false, [when.clone().not(), Cond::join(true, conds)]));
        } else if meta.path().is_ident("cfg_attr") {
            let (cond, metas) =
                meta.require_list()?.parse_args_with(|input: ParseStream<'_>| {
                    let cond: Cond = input.parse()?;
                    input.parse::<Option<Token![,]>>()?;
                    Ok((cond, Punctuated::<Meta, Token![,]>::parse_terminated(input)?))
                })?;
            for meta in &metas {
                self.add(&when.and(&cond), meta)?;
            }
        } else if !when.is_false() && !meta.path().is_ident("doc") {
            self.list.push((when.clone(), meta.clone()));
        }
        Ok(())
    }

    /// The attributes whose path ends in `name`.
    pub(crate) fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a (Cond, Meta)> {
        self.list.iter().filter(move |(_, meta)| {
            meta.path().segments.last().is_some_and(|last| last.ident == name)
        })
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.named(name).next().is_some()
    }
}

/// Whether the attributes in `span`, inner or outer, have a `cfg` that no build meets.
pub(crate) fn is_switched_off(source: &Arc<Source>, span: Span) -> bool {
    let text = source.slice(span);
    let attrs = |input: ParseStream<'_>| {
        Attrs::read(
            &[input.call(Attribute::parse_inner)?, input.call(Attribute::parse_outer)?].concat(),
        )
    };
    text.contains("cfg")
        && check_nesting(source, span).is_ok()
        && attrs.parse_str(text).is_ok_and(|attrs| attrs.exists.is_false())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cond(text: &str) -> Cond {
        syn::parse_str(text).unwrap()
    }

    #[test]
    fn one_condition_has_one_spelling() {
        assert_eq!(cond("all(b, all(a,), not(test))"), cond("all(a, b)"));
        assert_eq!(cond("any(test, not(not(unix)))").to_string(), "unix");
        assert!(cond("all(unix, test)").is_false());
    }

    #[test]
    fn a_fact_settles_its_parts_and_their_negations() {
        let fact = cond("all(a, not(b))");
        assert!(cond("any(b, not(a))").given(&fact).is_false());
        assert_eq!(cond("all(a, c)").given(&fact), cond("c"));
    }
}
