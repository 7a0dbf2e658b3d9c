//! From Rust's types to what a codec sends for them.
//!
//! Each item gets a slot as soon as it is referred to and is filled in from a queue, so neither
//! recursive types nor long chains of them need a deep stack.

mod adapters;
mod applied;
mod case;
mod code;
mod data;
mod derives;
mod flags;
mod generics;
mod members;
mod naming;
mod native;
mod options;
mod overrides;
mod roots;
mod serde;
mod targets;
mod ty;
mod typetag;
mod version;
mod wire;

use std::collections::VecDeque;
use std::rc::Rc;

pub(crate) use case::Case;
pub(crate) use derives::{Family, Traits};
use members::default_variant;
use netfmt_schema::{Body, Code, Digest, Item, Name, Place, Type};
use overrides::Overrides;
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use targets::namesakes;

use crate::cargo::Package;
use crate::cfg::Cond;
use crate::error::{Error, Result};
use crate::limits::ITEMS;
use crate::names::{DeclId, ModId, World};
use crate::request::Scanned;
use crate::text::Span;
use crate::types::Ty;

/// After this many errors, more would only hide the first.
const MAX_ERRORS: usize = 20;

pub(crate) fn lower(world: &World<'_>) -> Result<Scanned, Vec<Error>> {
    let request = world.request;
    let mut lowerer =
        Lowerer::new(world, Overrides::read(world, request).map_err(|error| vec![error])?);
    let version =
        request.version.as_ref().and_then(|setting| lowerer.keep(version::read(world, setting)));
    if request.needs_version_first && !lowerer.errors.is_empty() {
        return Err(lowerer.errors);
    }
    let schema = lowerer.schema(request);
    if lowerer.errors.is_empty() { Ok(Scanned { schema, version }) } else { Err(lowerer.errors) }
}

/// What an item is made from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Subject {
    /// A struct or enum as it is sent, by whatever means.
    Data(Ty, Family),
    /// What its derive sends, in the builds where the condition holds.
    Derived(Ty, Family, Cond),
    /// The flags of a `bitflags!` type that is sent by hand.
    Flags(DeclId),
    /// The implementors of a `typetag` trait.
    Implementors(DeclId),
    /// A declaration's value if it is a constant that has one, else its tokens.
    Code(DeclId),
    /// The function that says when to leave out an enum, and the enum, whose default then stands in.
    Omission(DeclId, DeclId),
    /// What a generic function runs for a type, through the traits that bound it.
    Dispatch(DeclId, Ty),
    /// An expression inside a declaration.
    Expr(DeclId, Span),
}

impl Subject {
    fn decl(&self) -> Option<DeclId> {
        match self {
            Self::Data(Ty::Own(id, _), _) | Self::Derived(Ty::Own(id, _), ..) => Some(*id),
            Self::Data(..) | Self::Derived(..) => None,
            Self::Flags(id)
            | Self::Implementors(id)
            | Self::Code(id)
            | Self::Dispatch(id, _)
            | Self::Omission(id, _)
            | Self::Expr(id, _) => Some(*id),
        }
    }
}

struct Slot {
    subject: Subject,
    mode: Mode,
    /// Where it was first used.
    used_at: Option<Place>,
    item: Option<Item>,
}

/// How the item being filled in was reached.
#[derive(Clone, Copy)]
struct Mode {
    family: Family,
    /// Only through hand-written code, which may name types that it never sends.
    is_coded: bool,
}

struct Lowerer<'w, 't> {
    world: &'w World<'t>,
    overrides: Overrides,
    slots: Vec<Slot>,
    by_subject: FxHashMap<Subject, usize>,
    /// What is sent directly goes first, so that each slot's mode is final when it is filled.
    direct: VecDeque<usize>,
    coded: VecDeque<usize>,
    mode: Mode,
    /// The field being lowered.
    site: Option<Place>,
    frozen: FxHashSet<DeclId>,
    root_packages: Vec<&'w Package>,
    checked_modules: FxHashSet<ModId>,
    /// The project's traits that are in scope in each module.
    scopes: FxHashMap<ModId, Rc<[DeclId]>>,
    used_params: FxHashMap<(DeclId, usize), bool>,
    instance_parts: FxHashMap<DeclId, usize>,
    errors: Vec<Error>,
}

impl<'w, 't> Lowerer<'w, 't> {
    fn new(world: &'w World<'t>, overrides: Overrides) -> Self {
        Self {
            world,
            overrides,
            slots: Vec::new(),
            by_subject: FxHashMap::default(),
            direct: VecDeque::new(),
            coded: VecDeque::new(),
            mode: Mode { family: Family::asked_for(world)[0], is_coded: false },
            site: None,
            frozen: FxHashSet::default(),
            root_packages: Vec::new(),
            checked_modules: FxHashSet::default(),
            scopes: FxHashMap::default(),
            used_params: FxHashMap::default(),
            instance_parts: FxHashMap::default(),
            errors: Vec::new(),
        }
    }

    /// Notes an error and goes on, so that one run reports them all.
    fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        let note = |error: Error| {
            let error = error.at(self.site.clone());
            if self.errors.len() < MAX_ERRORS && !self.errors.contains(&error) {
                self.errors.push(error);
            }
        };
        result.map_err(note).ok()
    }

    /// A stand-in for the item's name, which is chosen once all are known.
    fn name(&mut self, subject: Subject) -> Name {
        let next = self.slots.len();
        let at = *self.by_subject.entry(subject.clone()).or_insert(next);
        if at == next {
            self.slots.push(Slot {
                subject,
                mode: self.mode,
                used_at: self.site.clone(),
                item: None,
            });
            if self.mode.is_coded { &mut self.coded } else { &mut self.direct }.push_back(at);
        } else if self.slots[at].mode.is_coded && !self.mode.is_coded {
            self.slots[at].mode = self.mode;
            self.direct.push_back(at);
        }
        at.to_string().into()
    }

    fn named(&mut self, subject: Subject) -> Type {
        Type::Named(self.name(subject))
    }

    fn in_mode<T>(&mut self, mode: Mode, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.mode, mode);
        let result = work(self);
        self.mode = outer;
        result
    }

    fn under_code<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_mode(Mode { is_coded: true, ..self.mode }, work)
    }

    fn code_name(&mut self, decl: DeclId) -> Name {
        self.under_code(|this| this.name(Subject::Code(decl)))
    }

    /// Fills in every slot that is waiting, and those that they lead to.
    fn drain(&mut self) {
        while let Some(at) = self.direct.pop_front().or_else(|| self.coded.pop_front()) {
            if self.slots[at].item.is_some() || self.errors.len() >= MAX_ERRORS {
                continue;
            }
            let (subject, mode) = (self.slots[at].subject.clone(), self.slots[at].mode);
            self.site = self.slots[at].used_at.clone();
            if self.slots.len() > ITEMS {
                self.keep::<()>(Err(Error::new(format!(
                    "the format grows past the limit of {ITEMS} items"
                ))));
                self.direct.clear();
                self.coded.clear();
                return;
            }
            let body = self.in_mode(mode, |this| this.body(&subject));
            let body = self.keep(body).unwrap_or(Body::Alias(Type::Unit));
            let place = subject.decl().and_then(|id| self.world.decl(id).place());
            self.slots[at].item = Some(Item { body, frozen: false, place });
        }
        self.site = None;
    }

    fn body(&mut self, subject: &Subject) -> Result<Body> {
        let world = self.world;
        match subject {
            Subject::Data(ty, _) => self.data(ty),
            Subject::Derived(ty, _, when) => self.derived(ty, when),
            Subject::Flags(id) => self.flags(world.decl(*id), netfmt_schema::FlagStyle::Number),
            Subject::Implementors(id) => self.implementors(world.decl(*id)),
            Subject::Code(id) => self.code(world.decl(*id)),
            Subject::Dispatch(id, ty) => self.dispatch_code(world.decl(*id), ty),
            Subject::Omission(test, of) => {
                let digest = Digest::of(&default_variant(world.decl(*of)).unwrap_or_default());
                Ok(Body::Code(Code { digest, uses: vec![Type::Named(self.code_name(*test))] }))
            }
            Subject::Expr(id, span) => self.expression_code(world.decl(*id), *span),
        }
    }
}
