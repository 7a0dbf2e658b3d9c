//! What netfmt knows of std and of common crates.
//!
//! Their types are described in Rust, in `shapes.rs.txt`, and read by the same scanner as the
//! project's own.

use netfmt_schema::Codec;

use crate::names::{DeclId, Foreign, Namespace, Res, World};

/// The crate in which the descriptions find what no Rust type expresses, such as `sent::seq<T>`.
pub(crate) const INTRINSICS: &str = "sent";

const SHAPES: &str = include_str!("shapes.rs.txt");

/// Whether a condition in the descriptions holds under `codec`.
pub(crate) fn holds(condition: &str, codec: Codec) -> bool {
    match condition {
        "readable" => codec.is_readable(),
        "flat" => codec.is_flat(),
        "msgpack" => matches!(codec, Codec::Msgpack | Codec::MsgpackNamed),
        name => codec.name() == name,
    }
}

/// The description of the type at `path`. Crates offer a type under several paths, so the crate's
/// name and the type's decide.
pub(crate) fn description(world: &World<'_>, path: &[String]) -> Option<DeclId> {
    let ([krate, .., name] | [krate @ name]) = path else { return None };
    if !is_crate(krate) {
        return None;
    }
    let root = world.krate(world.built_in_crate("known", SHAPES)).root;
    let Res::Module(module) =
        world.resolve_within(root, &[krate], Namespace::Type).ok()?.pop()?.res
    else {
        return None;
    };
    // A member of a type, or a type of the same name for another purpose.
    let is_namesake = path[1..].iter().rev().skip(1).any(|part| {
        part.starts_with(char::is_uppercase) || matches!(&**part, "io" | "fmt" | "thread")
    });
    world.offered(module, name).ok()?.pop().filter(|_| !is_namesake)
}

pub(crate) fn describes(world: &World<'_>, path: &[String]) -> bool {
    description(world, path).is_some()
}

/// Whether some of this crate's types are described.
pub(crate) fn is_crate(name: &str) -> bool {
    static CRATES: std::sync::LazyLock<Vec<&str>> = std::sync::LazyLock::new(|| {
        SHAPES.lines().filter_map(|line| line.strip_prefix("pub mod ")?.split(' ').next()).collect()
    });
    CRATES.contains(&name)
}

/// Crates that have no sendable type beyond those described, so that a glob import from one cannot
/// explain a name that is otherwise unknown.
pub(crate) fn is_described_in_full(krate: &str) -> bool {
    #[rustfmt::skip]
    const CRATES: [&str; 18] = [
        "std", "serde", "serde_derive", "serde_repr", "borsh", "bincode", "bitcode", "postcard",
        "bitflags", "netfmt", "anyhow", "thiserror", "log", "tracing", "futures", "tokio", "rayon",
        "itertools",
    ];
    CRATES.contains(&krate)
}

/// Whether an unexplained name can be taken for another crate's type. A lone letter is a function's
/// type parameter, and the rest of the prelude needs no import.
pub(crate) fn may_be_imported(name: &str) -> bool {
    #[rustfmt::skip]
    const PRELUDE: [&str; 15] = [
        "Ok", "Err", "Some", "None", "AsMut", "Drop", "Eq", "Extend", "Fn", "FnMut", "FnOnce", "Ord",
        "PartialEq", "PartialOrd", "ToOwned",
    ];
    name.len() > 1 && name.starts_with(char::is_uppercase) && !PRELUDE.contains(&name)
}

/// A primitive, or a type or trait of std's prelude.
pub(crate) fn prelude(name: &str) -> Option<Foreign> {
    #[rustfmt::skip]
    const NAMES: [&str; 37] = [
        "bool", "char", "str", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8",
        "u16", "u32", "u64", "u128", "usize", "Box", "Option", "Result", "String", "Vec", "AsRef",
        "Clone", "Copy", "Default", "From", "FromIterator", "Into", "IntoIterator", "Iterator",
        "Send", "Sized", "Sync", "ToString", "TryFrom", "TryInto",
    ];
    NAMES.contains(&name).then(|| Foreign::new(&["std", name]))
}

/// A macro that every crate has, and so is not worth a search of the project.
pub(crate) fn is_std_macro(name: &str) -> bool {
    #[rustfmt::skip]
    const NAMES: [&str; 26] = [
        "assert", "assert_eq", "assert_ne", "cfg", "compile_error", "concat", "debug_assert",
        "debug_assert_eq", "env", "eprintln", "format", "format_args", "include", "include_bytes",
        "include_str", "matches", "panic", "println", "stringify", "thread_local", "todo",
        "unimplemented", "unreachable", "vec", "write", "writeln",
    ];
    NAMES.contains(&name)
}
