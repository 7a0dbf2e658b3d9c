//! Limits on what is read. Each is far past what people write, and docs/sources.md states them.

/// The size of a file, in bytes.
pub const FILE_BYTES: u64 = 32 << 20;

/// Brackets and generics around one token of an item that is parsed.
pub(crate) const NESTING: usize = 256;

/// Operators in one expression or type. syn recurses on each.
pub(crate) const OPERATORS: usize = 2048;

/// Modules within modules, and macros within macros. rustc's own default for macros is 128.
pub(crate) const DEPTH: usize = 256;

/// The memory for the output of all macro calls together, in bytes.
pub(crate) const EXPANSION_BYTES: usize = 64 << 20;

/// The memory for the output of one call.
pub(crate) const CALL_BYTES: usize = 8 << 20;

/// The steps to match one macro call against its rules.
pub(crate) const MATCH_STEPS: usize = 1_000_000;

/// Aliases, imports or constants that lead to one another, and expressions within them.
pub(crate) const CHAIN: usize = 1024;

/// The depth of one type once its aliases are resolved.
pub(crate) const TYPE_DEPTH: usize = 128;

/// The parts of one type once its aliases are resolved.
pub(crate) const TYPE_PARTS: usize = 4096;

/// The parts of all instances of one generic type together.
pub(crate) const INSTANCE_PARTS: usize = 65_536;

/// The steps to resolve one type or evaluate one constant.
pub(crate) const STEPS: usize = 500_000;

/// A constant with more text than this is a generated table, which is hashed and not evaluated.
pub(crate) const TABLE_BYTES: usize = 16 << 10;

/// The items of one format, and the modules of one project.
pub(crate) const ITEMS: usize = 200_000;

/// The stack that a scan runs on, which the limits above keep it within.
pub(crate) const STACK_BYTES: usize = 64 << 20;
