//! Keeps track of where a reader is, and bounds how deep and how far it goes.

use std::cell::{Cell, RefCell};

use netfmt_schema::Name;

use crate::fault::{Result, unknown};

/// Levels of nesting in a value. An unoptimised build reads this many on a 2 MiB stack.
pub(crate) const DEPTH: usize = 200;
/// Values that any input may come to, such as elements that take no bytes.
const FREE_VALUES: usize = 1 << 16;
/// Further values for each byte: eight bits, each a few levels down.
const VALUES_PER_BYTE: usize = 32;

#[derive(Default)]
pub(crate) struct Trail {
    /// After a failure, the way to the value that failed.
    path: RefCell<String>,
    depth: Cell<usize>,
    allowed: usize,
    /// How many values were begun.
    begun: Cell<usize>,
    /// The byte at which the last of them began, for a reader that knows.
    pub(crate) offset: Cell<Option<usize>>,
    /// An item to look out for, until it is met.
    awaited: RefCell<Option<Name>>,
}

impl Trail {
    pub(crate) fn new(input_bytes: usize, awaited: Option<&Name>) -> Self {
        let allowed = FREE_VALUES.saturating_add(input_bytes.saturating_mul(VALUES_PER_BYTE));
        Self { allowed, awaited: awaited.cloned().into(), ..Self::default() }
    }

    /// Fails unless `count` more values are allowed.
    pub(crate) fn afford(&self, count: usize) -> Result<()> {
        match self.begun.get().saturating_add(count) <= self.allowed {
            true => Ok(()),
            false => unknown("it holds more values than netfmt reads from so few bytes"),
        }
    }

    pub(crate) fn spend(&self, count: usize) -> Result<()> {
        self.afford(count)?;
        self.begun.set(self.begun.get() + count);
        Ok(())
    }

    /// Begins a value, which [`Trail::leave`] ends.
    pub(crate) fn enter(&self) -> Result<()> {
        if self.depth.get() >= DEPTH {
            return unknown(format!("it is nested more than {DEPTH} levels deep"));
        }
        self.spend(1)?;
        self.depth.set(self.depth.get() + 1);
        Ok(())
    }

    pub(crate) fn leave(&self) {
        self.depth.set(self.depth.get() - 1);
    }

    /// Reads a part of a value. The step stays on the path if that fails.
    pub(crate) fn at<T, E>(
        &self,
        step: Step<'_>,
        read: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let mark = self.push(step);
        read().inspect(|_| self.back_to(mark))
    }

    fn push(&self, step: Step<'_>) -> usize {
        let (mark, mut path) = (self.mark(), self.path.borrow_mut());
        match step {
            Step::Field(name) => path.extend([".", name]),
            Step::Variant(name) => path.extend(["::", name]),
            Step::Index(index) => path.extend(["[", &index.to_string(), "]"]),
        }
        mark
    }

    pub(crate) fn mark(&self) -> usize {
        self.path.borrow().len()
    }

    /// Forgets a failure that the reader gets over.
    pub(crate) fn back_to(&self, mark: usize) {
        self.path.borrow_mut().truncate(mark);
    }

    pub(crate) fn meet(&self, item: &Name) {
        self.awaited.borrow_mut().take_if(|awaited| awaited == item);
    }

    pub(crate) fn has_met(&self) -> bool {
        self.awaited.borrow().is_none()
    }

    pub(crate) fn begun(&self) -> usize {
        self.begun.get()
    }

    pub(crate) fn path(&self) -> String {
        self.path.borrow().clone()
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Step<'a> {
    Field(&'a str),
    Variant(&'a str),
    Index(usize),
}
