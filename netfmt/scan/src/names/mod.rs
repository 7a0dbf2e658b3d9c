//! Crates, modules and declarations, and what a path means among them.
//!
//! Everything is loaded on first use: a module's file is read when a path passes through it.

mod decl;
mod globs;
mod impls;
mod imports;
mod lookup;
mod modules;
mod paths;
mod traits;
mod world;

pub(crate) use decl::Decl;
pub(crate) use impls::ImplHead;
pub(crate) use imports::{Import, imports};
pub(crate) use lookup::{Foreign, Namespace, Res};
pub(crate) use modules::Gap;
pub(crate) use paths::{PathUse, Resolved};
pub(crate) use world::{CrateId, DeclId, ModId, World};
