//! Reads a wire format from Rust sources, without building them.
//!
//! Internal to netfmt: nothing here is a stable interface. Each layer uses those before it:
//! `text` cuts files into items, `cargo` finds crates, `names` and `macros` resolve paths, `types`
//! resolves types and constants, and `lower` works out what a codec sends for them.

mod cache;
mod cargo;
mod cfg;
mod corrections;
mod error;
mod known;
mod limits;
mod lower;
mod macros;
mod names;
mod parsing;
mod request;
mod survey;
mod text;
mod trace;
mod tree;
mod types;

use std::collections::BTreeSet;

pub use cache::Cache;
pub use error::{Error, suggestion};
pub use limits::FILE_BYTES;
pub use parsing::in_series;
use parsing::on_own_thread;
pub use request::{FoundVersion, Request, Scanned, Setting};
pub use survey::{CodecUse, SendableType, Survey, VersionConstant};
pub use trace::Footprint;
pub use tree::{ContentId, Folder, Tree, is_searched, join, too_large};

/// Reads the format that `request` describes, or says everything that stands in the way.
pub fn scan(tree: &dyn Tree, request: &Request, cache: &Cache) -> Result<Scanned, Vec<Error>> {
    scan_traced(tree, request, cache).0
}

/// As [`scan`], with what the answer depends on.
pub fn scan_traced(
    tree: &dyn Tree,
    request: &Request,
    cache: &Cache,
) -> (Result<Scanned, Vec<Error>>, Footprint) {
    let traced = on_own_thread(|| {
        let trace = trace::Trace::default();
        let scanned = lower::lower(&names::World::new(tree, cache, &trace, request));
        Ok((scanned, trace.finish()))
    });
    traced.unwrap_or_else(|errors| (Err(errors), Footprint::default()))
}

/// The paths of the items that have the name of something that `request` asks for. In an earlier
/// revision, none of them is that thing before it moved.
pub fn namesakes(tree: &dyn Tree, request: &Request) -> BTreeSet<String> {
    let found = on_own_thread(|| {
        let (cache, trace) = Default::default();
        Ok(lower::namesakes(&names::World::new(tree, &cache, &trace, request)))
    });
    found.unwrap_or_default()
}

/// Looks over a project that has no config yet.
pub fn survey(tree: &dyn Tree) -> Result<Survey, Vec<Error>> {
    on_own_thread(|| {
        let (cache, trace) = Default::default();
        let request = Request::new(netfmt_schema::Codec::Json);
        survey::survey(&names::World::new(tree, &cache, &trace, &request))
            .map_err(|error| vec![error])
    })
}
