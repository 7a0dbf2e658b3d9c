//! The thread that syn runs on, and what it has parsed there.
//!
//! syn recurses deeply, and its trees and their spans belong to the thread that made them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::thread::LocalKey;

use rustc_hash::FxHashMap;

use crate::cfg::Attrs;
use crate::error::{Error, Result};
use crate::limits::STACK_BYTES;

/// The text whose trees are kept for later scans. A tree takes some thirty times as much memory.
const KEPT_BYTES: usize = 1 << 20;

/// Trees by their text.
pub(crate) type Shelf<T> = RefCell<FxHashMap<String, Rc<T>>>;

thread_local! {
    pub(crate) static ITEMS: Shelf<syn::Item> = Shelf::default();
    pub(crate) static ATTRS: Shelf<Attrs> = Shelf::default();
    static PARSED_BYTES: Cell<usize> = const { Cell::new(0) };
    static IS_OWN: Cell<bool> = const { Cell::new(false) };
}

/// What `parse` makes of `text`, now or earlier.
pub(crate) fn once<T>(
    shelf: &'static LocalKey<Shelf<T>>,
    text: String,
    parse: impl FnOnce(&str) -> Result<T>,
) -> Result<Rc<T>> {
    if let Some(known) = shelf.with_borrow(|it| it.get(&text).cloned()) {
        return Ok(known);
    }
    PARSED_BYTES.set(PARSED_BYTES.get() + text.len());
    let parsed = Rc::new(parse(&text)?);
    shelf.with_borrow_mut(|it| it.insert(text, parsed.clone()));
    Ok(parsed)
}

/// Runs one scan, on a thread with room for it.
pub(crate) fn on_own_thread<T: Send>(
    work: impl FnOnce() -> Result<T, Vec<Error>> + Send,
) -> Result<T, Vec<Error>> {
    if IS_OWN.get() {
        if PARSED_BYTES.get() > KEPT_BYTES {
            forget();
        }
        return work();
    }
    let work = || {
        IS_OWN.set(true);
        let result = work();
        forget();
        result
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let thread =
            thread.map_err(|cause| vec![Error::new(format!("cannot start a thread: {cause}"))])?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Only between scans, when no span is in use.
fn forget() {
    drop((ITEMS.take(), ATTRS.take(), PARSED_BYTES.take()));
    proc_macro2::extra::invalidate_current_thread_spans();
}

/// Runs `work`, whose scans then parse only the items that an earlier one of them has not.
pub fn in_series(mut work: impl FnMut() + Send) {
    let started = on_own_thread(|| {
        work();
        Ok(())
    });
    // Each scan then tries for a thread, and reports the failure in its own place.
    if started.is_err() {
        work();
    }
}
