//! The named parts of a format: structs, enums, flags, constants and hand-written code.

use crate::{Codec, Digest, Layout, Name, Place, Scalar, Type};

#[derive(Clone, Debug)]
pub struct Item {
    pub body: Body,
    /// No version bump may change it.
    pub frozen: bool,
    pub place: Option<Place>,
}

#[derive(Clone, Debug)]
pub enum Body {
    Struct(Payload),
    Enum(Enum),
    Flags(Flags),
    /// A type that is sent as another, or by hand-written code.
    Alias(Type),
    /// A constant's value, as text.
    Const(String),
    Code(Code),
}

/// The fields of a struct or variant.
#[derive(Clone, Debug, Default)]
pub struct Payload {
    pub style: Style,
    pub fields: Vec<Field>,
    /// The reader refuses keys that it does not know.
    pub strict: bool,
}

impl Payload {
    /// Whether its fields are sent by their keys.
    pub fn is_map(&self, codec: Codec) -> bool {
        match codec.layout() {
            _ if self.style != Style::Named => false,
            Layout::Maps => true,
            Layout::Arrays => self.fields.iter().any(|field| field.flatten),
            Layout::Flat => false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Unit,
    /// One field, sent as that field alone.
    Newtype,
    Tuple,
    Named,
}

/// What stands for a field or variant on the wire.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Number(i128),
    Name(String),
}

/// The key that a member is written with, and those that it is read by. A member whose key is not
/// sent has its own name for both, so that a missing key always means a skipped direction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keys {
    pub write: Option<Key>,
    pub read: Vec<Key>,
}

impl Keys {
    pub fn both(key: Key) -> Self {
        Self { write: Some(key.clone()), read: vec![key] }
    }

    pub fn named(name: &str) -> Self {
        Self::both(Key::Name(name.to_owned()))
    }

    /// The key to sort by and to show.
    pub fn first(&self) -> Option<&Key> {
        self.write.as_ref().or(self.read.first())
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    /// Its name in the source, or its position.
    pub name: String,
    pub keys: Keys,
    pub ty: Type,
    /// What the reader uses when the field is missing.
    pub fallback: Option<Fallback>,
    /// When the writer leaves it out.
    pub omit: Option<Omit>,
    /// Its own keys are sent among its parent's.
    pub flatten: bool,
    /// The build condition that it exists under.
    pub cfg: Option<String>,
    pub place: Option<Place>,
    /// The source asks for a default, whether or not the codec can use one. Never recorded.
    pub asks_default: bool,
}

impl Field {
    /// A field that is always sent, under its own name.
    pub fn plain(name: &str, ty: Type) -> Self {
        Self {
            name: name.to_owned(),
            keys: Keys::named(name),
            ty,
            fallback: None,
            omit: None,
            flatten: false,
            cfg: None,
            place: None,
            asks_default: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fallback {
    /// Zero, empty or `None`.
    Standard,
    /// A value of the project's choosing, for a field that this build always sends.
    Custom,
    /// A value of the project's choosing that stands for an omitted one, so its code is tracked.
    Code(Name),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Omit {
    /// A method of std, such as `is_none`.
    Standard(String),
    Code(Name),
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub tagging: Tagging,
    pub variants: Vec<Variant>,
    /// Numbers that may not be taken again.
    pub retired: Vec<u32>,
}

/// How a reader learns which variant it has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tagging {
    /// A number in the codec's own form.
    Index,
    /// A number, packed according to how many variants there are.
    Counted,
    /// A number of the given type.
    Repr(Scalar),
    /// A kind and a length, so that unknown kinds can be skipped.
    Messages,
    /// A name that wraps the payload.
    External,
    /// A name under the given key, among the payload's own.
    Internal(String),
    /// A name and the payload, under the two given keys.
    Adjacent(String, String),
    Untagged,
}

#[derive(Clone, Debug)]
pub struct Variant {
    pub name: String,
    pub keys: Keys,
    pub payload: Payload,
    /// Unknown tags are read as this variant.
    pub catch_all: bool,
    /// It is sent with no tag, and tried in order.
    pub untagged: bool,
    pub cfg: Option<String>,
    pub place: Option<Place>,
}

impl Variant {
    /// A tagged variant that exists in every build.
    pub fn plain(name: &str, keys: Keys, payload: Payload) -> Self {
        let name = name.to_owned();
        Self { name, keys, payload, catch_all: false, untagged: false, cfg: None, place: None }
    }
}

#[derive(Clone, Debug)]
pub struct Flags {
    pub style: FlagStyle,
    pub repr: Scalar,
    pub flags: Vec<Flag>,
    pub retired: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagStyle {
    Number,
    /// The names of the set flags, joined by `|`.
    Names,
    /// A struct with the one field `bits`.
    Field,
}

#[derive(Clone, Debug)]
pub struct Flag {
    pub name: String,
    pub mask: u128,
    pub cfg: Option<String>,
    pub place: Option<Place>,
}

/// A function, impl or constant, known by its tokens.
#[derive(Clone, Debug)]
pub struct Code {
    /// Of the tokens, with a placeholder for each of `uses`, so that renaming those changes nothing.
    pub digest: Digest,
    pub uses: Vec<Type>,
}

impl Body {
    pub fn payloads(&self) -> impl Iterator<Item = &Payload> {
        let (own, variants) = match self {
            Self::Struct(payload) => (Some(payload), &[][..]),
            Self::Enum(choice) => (None, &choice.variants[..]),
            _ => (None, &[][..]),
        };
        own.into_iter().chain(variants.iter().map(|variant| &variant.payload))
    }

    /// The types written in this definition.
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        let own = match self {
            Self::Alias(ty) => std::slice::from_ref(ty),
            Self::Code(code) => &code.uses,
            _ => &[],
        };
        own.iter().chain(self.payloads().flat_map(|payload| &payload.fields).map(|field| &field.ty))
    }

    /// Calls `visit` on the name of every item that this definition refers to.
    pub fn names<'a>(&'a self, visit: &mut impl FnMut(&'a Name)) {
        self.types().for_each(|ty| ty.names(visit));
        for field in self.payloads().flat_map(|payload| &payload.fields) {
            if let Some(Fallback::Code(name)) = &field.fallback {
                visit(name);
            }
            if let Some(Omit::Code(name)) = &field.omit {
                visit(name);
            }
        }
    }

    /// Lets `edit` change every name that [`Body::names`] visits.
    pub fn rename(&mut self, edit: &impl Fn(&mut Name)) {
        let in_payload = |payload: &mut Payload| {
            for field in &mut payload.fields {
                field.ty.rename(edit);
                if let Some(Fallback::Code(name)) = &mut field.fallback {
                    edit(name);
                }
                if let Some(Omit::Code(name)) = &mut field.omit {
                    edit(name);
                }
            }
        };
        match self {
            Self::Struct(payload) => in_payload(payload),
            Self::Enum(choice) => {
                choice.variants.iter_mut().for_each(|v| in_payload(&mut v.payload))
            }
            Self::Alias(ty) => ty.rename(edit),
            Self::Code(code) => code.uses.iter_mut().for_each(|ty| ty.rename(edit)),
            Self::Flags(_) | Self::Const(_) => {}
        }
    }
}
