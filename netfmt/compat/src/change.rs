//! What a comparison finds.

use std::fmt;

use netfmt_schema::{Digest, Key, Name, Place, Type};

use crate::Rule;

/// From the mildest to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Unchanged,
    Compatible,
    Review,
    Breaking,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Unchanged => "unchanged",
            Self::Compatible => "compatible",
            Self::Review => "review",
            Self::Breaking => "breaking",
        }
    }
}

/// Which additions need no bump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Additions {
    None,
    /// Those that older builds ignore.
    #[default]
    Ignored,
    All,
}

/// An item, or a variant, flag or field of one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    pub item: Name,
    pub variant: Option<String>,
    pub field: Option<String>,
}

impl Path {
    pub fn item(name: &str) -> Self {
        Self { item: name.into(), variant: None, field: None }
    }

    pub fn variant(&self, name: &str) -> Self {
        Self { item: self.item.clone(), variant: Some(name.to_owned()), field: None }
    }

    pub fn field(&self, name: &str) -> Self {
        Self { field: Some(name.to_owned()), ..self.clone() }
    }

    /// The struct or variant that holds a field.
    pub fn holder(&self) -> Self {
        Self { field: None, ..self.clone() }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.item)?;
        self.variant.iter().try_for_each(|name| write!(f, "::{name}"))?;
        self.field.iter().try_for_each(|name| write!(f, ".{name}"))
    }
}

/// One difference between two formats. Pairs are `[old, new]`.
#[derive(Clone, Debug)]
pub struct Change {
    pub rule: Rule,
    pub verdict: Verdict,
    /// What changed, by its name in the new format if it is still there.
    pub item: Path,
    pub message: String,
    /// A few words to put under the place.
    pub label: String,
    /// What else a reader should know.
    pub notes: Vec<String>,
    pub place: Option<Place>,
    /// The way to it from a root, the root first.
    pub route: Vec<[Path; 2]>,
    pub roots: Option<[Type; 2]>,
    /// What an acceptance names.
    pub hashes: [Digest; 2],
    /// It changes the bytes of a frozen item, so no bump allows it.
    pub is_frozen: bool,
    /// For an addition, the number or key that it takes.
    pub claim: Option<Claim>,
}

/// A key that an addition takes in an item of the old format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub holder: Path,
    pub key: Key,
    /// What it is taken for: the member's name and what it sends.
    pub meaning: String,
}

impl Change {
    pub fn new(rule: Rule, item: Path, message: String) -> Self {
        Self {
            rule,
            verdict: rule.verdict(),
            hashes: [Digest::of(&item.to_string()), Digest::of(&message)],
            item,
            message,
            label: String::new(),
            notes: Vec::new(),
            place: None,
            route: Vec::new(),
            roots: None,
            is_frozen: false,
            claim: None,
        }
    }

    /// The structs and variants that it is sent inside, from the root on.
    pub fn sent_by(&self) -> Vec<String> {
        let mut names: Vec<Path> = Vec::new();
        for [_, path] in &self.route {
            // An enum's variant says more than the enum.
            names.pop_if(|last| {
                last.item == path.item && (last.variant.is_none() || last.variant == path.variant)
            });
            names.push(path.holder());
        }
        names.iter().map(Path::to_string).collect()
    }

    /// Whether `--accept name` means this change: by its item, or by a type or code that leads to it.
    pub fn is_called(&self, name: &str) -> bool {
        let is_under = |path: &Path| {
            let rest = path.to_string().strip_prefix(name).map(str::to_owned);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', ':', '<', ' ']))
        };
        is_under(&self.item) || self.route.iter().flatten().any(is_under)
    }
}

/// A problem or warning that is not a change.
#[derive(Clone, Debug)]
pub struct Notice {
    pub rule: Rule,
    pub message: String,
    pub item: Option<String>,
    pub place: Option<Place>,
}

impl Notice {
    pub fn new(rule: Rule, message: String, place: Option<Place>) -> Self {
        Self { rule, message, item: None, place }
    }
}
