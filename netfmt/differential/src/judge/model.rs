//! Type definitions as data, apart from how they are spelled.

use std::collections::BTreeSet;

use netfmt_schema::Codec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Derive {
    /// serde, under codecs that go by position.
    SerdeFlat,
    /// serde, under codecs that describe themselves.
    SerdeKeyed,
    Bincode,
    Bitcode,
    Borsh,
    Wire,
}

impl Derive {
    pub(super) fn is_serde(self) -> bool {
        matches!(self, Self::SerdeFlat | Self::SerdeKeyed)
    }

    /// The name of its function for `codec` in [`crate::probe::codecs`].
    pub(super) fn subject(self, codec: Codec) -> String {
        let traits = if self.is_serde() { "serde" } else { "own" };
        format!("{traits}_{}", codec.name().replace('-', "_"))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Ty {
    /// A type of std with no parameters, by its path.
    Plain(&'static str),
    /// A type of std with parameters.
    Of(&'static str, Vec<Ty>),
    Array(Box<Ty>, usize),
    Pair(Box<[Ty; 2]>),
    /// A definition, with the argument that it takes if it is generic.
    Def(usize, &'static str),
    Param,
}

pub(super) const SET: &str = "std::collections::BTreeSet";
pub(super) const MAP: &str = "std::collections::BTreeMap";
pub(super) const DEQUE: &str = "std::collections::VecDeque";

impl Ty {
    pub(super) fn parts(&self) -> &[Ty] {
        match self {
            Self::Of(_, parts) => parts,
            Self::Array(element, _) => std::slice::from_ref(element),
            Self::Pair(parts) => &parts[..],
            _ => &[],
        }
    }

    pub(super) fn any(&self, test: &mut dyn FnMut(&Ty) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.any(test))
    }

    pub(super) fn is_generic(&self) -> bool {
        self.any(&mut |ty| *ty == Ty::Param)
    }

    pub(super) fn has_default(&self) -> bool {
        match self {
            Self::Plain(name) => !name.contains("::"),
            Self::Of(name, _) => !matches!(*name, "Result" | "Box") && !self.is_generic(),
            _ => false,
        }
    }

    /// The type that `#[wire(bits)]` and its kin would reach.
    pub(super) fn innermost(&self) -> &Ty {
        match self {
            Self::Of("Option" | "Vec" | "Box", _) | Self::Array(..) => self.parts()[0].innermost(),
            _ => self,
        }
    }
}

/// An attribute of a field. One that does not suit the derive or the type is not written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attr {
    Skip,
    Default,
    /// `skip_serializing_if`, with a default.
    Omit,
    /// The key stays what the field's first name was.
    KeepKey,
    Alias,
    Flatten,
    Bytes,
    Bits(u32),
    Varint,
    Range(u32),
    Max(u32),
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    /// What it means, whatever it is called; 0 if it only wraps other fields.
    pub(super) number: u32,
    pub(super) name: String,
    pub(super) ty: Ty,
    pub(super) attr: Option<Attr>,
}

#[derive(Clone, Debug)]
pub(super) struct Fields {
    pub(super) is_named: bool,
    pub(super) list: Vec<Field>,
}

#[derive(Clone, Debug)]
pub(super) struct Variant {
    pub(super) number: u32,
    pub(super) name: String,
    /// Its discriminant, kind or bit, where one is written.
    pub(super) value: u32,
    pub(super) fields: Fields,
    /// `Skip`, `KeepKey` or `Alias`.
    pub(super) attr: Option<Attr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tagging {
    Plain,
    /// By `value`: serde_repr, borsh's `use_discriminant` or wire's `messages`.
    Valued,
    Internal,
    Adjacent,
    Untagged,
    /// The variants are bits: `bitflags!` or wire's `flags`.
    Flags,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    Struct(Fields),
    Enum(Tagging, Vec<Variant>),
}

#[derive(Clone, Debug)]
pub(super) struct Def {
    pub(super) name: String,
    pub(super) body: Body,
    /// One of serde's container attributes.
    pub(super) attr: Option<&'static str>,
}

impl Def {
    pub(super) fn holders(&self) -> Vec<&Fields> {
        match &self.body {
            Body::Struct(fields) => vec![fields],
            Body::Enum(_, variants) => variants.iter().map(|it| &it.fields).collect(),
        }
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = &Field> {
        self.holders().into_iter().flat_map(|fields| &fields.list)
    }

    pub(super) fn is_generic(&self) -> bool {
        self.fields().any(|field| field.ty.is_generic())
    }
}

/// One version of a protocol. Its first definition is the root.
#[derive(Clone, Debug)]
pub(super) struct Program {
    pub(super) derive: Derive,
    pub(super) defs: Vec<Def>,
}

impl Program {
    /// The definitions that the root reaches.
    pub(super) fn reached(&self) -> BTreeSet<usize> {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![0]);
        while let Some(at) = waiting.pop() {
            for field in self.defs[at].fields().filter(|_| !reached.contains(&at)) {
                field.ty.any(&mut |ty| {
                    waiting.extend(if let Ty::Def(at, _) = ty { Some(*at) } else { None });
                    false
                });
            }
            reached.insert(at);
        }
        reached
    }

    /// A field's attribute, if it compiles there.
    pub(super) fn attr(&self, holder: &Fields, field: &Field) -> Option<Attr> {
        let (derive, ty) = (self.derive, &field.ty);
        let by_key = derive.is_serde() && holder.is_named;
        let inner = if let Ty::Plain(name) = ty.innermost() { *name } else { "" };
        let width: u32 = inner.strip_prefix(['u', 'i']).and_then(|it| it.parse().ok()).unwrap_or(0);
        field.attr.filter(|attr| match attr {
            Attr::Skip => {
                derive != Derive::Bincode
                    && ty.has_default()
                    && (holder.is_named || holder.list.len() > 1)
            }
            Attr::Default => by_key && ty.has_default(),
            Attr::Omit => by_key && matches!(ty, Ty::Of("Option" | "Vec", _)) && ty.has_default(),
            Attr::KeepKey | Attr::Alias => by_key,
            Attr::Flatten => {
                let is_struct =
                    |at: usize| matches!(&self.defs[at].body, Body::Struct(it) if it.is_named);
                by_key
                    && derive == Derive::SerdeKeyed
                    && matches!(ty, Ty::Def(at, _) if is_struct(*at))
            }
            Attr::Bytes => derive.is_serde() && *ty == Ty::Of("Vec", vec![Ty::Plain("u8")]),
            _ if derive != Derive::Wire => false,
            Attr::Bits(bits) => *bits <= width,
            Attr::Varint => width > 0,
            Attr::Range(_) => inner.starts_with('f'),
            Attr::Max(_) => matches!(ty, Ty::Of("Vec" | MAP, _) | Ty::Plain("String")),
        })
    }

    /// An enum's tagging, if it compiles there.
    pub(super) fn tagging(&self, tagging: Tagging, variants: &[Variant]) -> Tagging {
        let is_bare = variants.iter().all(|it| it.fields.list.is_empty());
        let is_wire = self.derive == Derive::Wire;
        let suits = match tagging {
            Tagging::Valued => is_wire || (is_bare && self.derive != Derive::Bitcode),
            Tagging::Flags => {
                is_bare
                    && (is_wire || self.derive.is_serde())
                    && variants.iter().all(|it| it.value < 32)
            }
            Tagging::Internal => {
                self.derive == Derive::SerdeKeyed
                    && variants.iter().all(|it| it.fields.is_named || it.fields.list.len() < 2)
            }
            _ => self.derive == Derive::SerdeKeyed,
        };
        if suits { tagging } else { Tagging::Plain }
    }

    /// Whether a variant is left out in both directions.
    pub(super) fn is_skipped(&self, tagging: Tagging, variants: &[Variant], at: usize) -> bool {
        let by_derive =
            !matches!(self.tagging(tagging, variants), Tagging::Valued | Tagging::Flags);
        let is_generic = variants[at].fields.list.iter().any(|field| field.ty.is_generic());
        at > 0
            && by_derive
            && !is_generic
            && self.derive.is_serde()
            && variants[at].attr == Some(Attr::Skip)
    }

    /// The numbers of the fields and variants that are sent.
    pub(super) fn members(&self) -> BTreeSet<u32> {
        let mut numbers = BTreeSet::new();
        for def in self.reached().into_iter().map(|at| &self.defs[at]) {
            for holder in def.holders() {
                let sent =
                    holder.list.iter().filter(|it| self.attr(holder, it) != Some(Attr::Skip));
                numbers.extend(sent.map(|field| field.number));
            }
            if let Body::Enum(tagging, variants) = &def.body {
                let sent =
                    (0..variants.len()).filter(|at| !self.is_skipped(*tagging, variants, *at));
                numbers.extend(sent.map(|at| variants[at].number));
            }
        }
        numbers
    }
}
