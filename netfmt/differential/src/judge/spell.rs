//! Writes a program as Rust, by a random choice of modules, imports, aliases, constants and macros.

use std::fmt::Write;

use fastrand::Rng;

use super::model::{Attr, Body, Def, Derive, Field, Fields, Program, Tagging, Ty, Variant};

const MODULES: [&str; 4] = ["crate", "crate::a", "crate::a::b", "crate::c"];

pub(super) struct Source {
    /// A whole crate root.
    pub(super) text: String,
    /// The path of each definition.
    pub(super) paths: Vec<String>,
}

pub(super) fn spell(program: &Program, seed: u64) -> Source {
    let mut random = Rng::with_seed(seed);
    let homes: Vec<usize> = program.defs.iter().map(|_| random.usize(..MODULES.len())).collect();
    let paths =
        program.defs.iter().zip(&homes).map(|(it, at)| format!("{}::{}", MODULES[*at], it.name));
    let mut speller = Speller {
        program,
        random,
        paths: paths.collect(),
        bodies: Default::default(),
        module: 0,
        names: 0,
    };
    let (mut prelude, mut decoys) = (String::new(), String::new());
    for at in program.reached() {
        speller.module = homes[at];
        speller.def(&program.defs[at]);
        _ = write!(prelude, "pub use {}; ", speller.paths[at]);
        // Every module imports these by a glob, which its own names and imports must win over.
        _ = write!(decoys, "pub struct {}; ", program.defs[at].name);
    }
    let [root, a, b, c] = speller.bodies.map(|body| format!("use crate::decoys::*;\n{body}"));
    let export = if homes[0] == 0 { "" } else { "pub use self::all::Message;\n" };
    let text = format!(
        "{root}{export}pub mod a {{\n{a}pub mod b {{\n{b}}}\n}}\npub mod c {{\n{c}}}\n\
         pub mod all {{ pub use super::prelude::*; }}\npub mod prelude {{ {prelude}}}\n\
         pub mod decoys {{ {decoys}}}\npub trait Kind {{ type Of; const N: usize = 1; }}\n"
    );
    Source { text, paths: speller.paths }
}

struct Speller<'a> {
    program: &'a Program,
    random: Rng,
    paths: Vec<String>,
    bodies: [String; MODULES.len()],
    module: usize,
    names: u32,
}

impl Speller<'_> {
    fn fresh(&mut self) -> String {
        self.names += 1;
        format!("N{}", self.names)
    }

    fn add(&mut self, item: &str) {
        _ = writeln!(self.bodies[self.module], "{item}");
    }

    fn path(&mut self, at: usize) -> String {
        let (path, name) = (self.paths[at].clone(), &self.program.defs[at].name);
        let here = MODULES[self.module];
        match self.random.u32(..5) {
            0 | 1 if path == format!("{here}::{name}") => name.clone(),
            0 => path,
            1 | 2 => path.replace(
                "crate::",
                &format!("self::{}", "super::".repeat(here.matches("::").count())),
            ),
            3 => format!("crate::all::{name}"),
            _ => {
                let alias = self.fresh();
                self.add(&format!(
                    "use {}::{{{name} as {alias}}};",
                    &path[..path.len() - name.len() - 2]
                ));
                alias
            }
        }
    }

    fn count(&mut self, count: usize) -> String {
        let name = self.fresh();
        match self.random.u32(..4) {
            0 => {
                self.add(&format!("pub const {name}: usize = ({count} << 2) / 2 - {count};"));
                name
            }
            1 => {
                self.add(&format!(
                    "pub struct {name}; impl {name} {{ pub const N: u8 = {count} + 1; }}"
                ));
                format!("({name}::N - 1) as usize")
            }
            _ => count.to_string(),
        }
    }

    fn ty(&mut self, ty: &Ty) -> String {
        let parts: Vec<String> = ty.parts().iter().map(|part| self.ty(part)).collect();
        let parts = parts.join(", ");
        let text = match ty {
            Ty::Plain(name) => (*name).to_owned(),
            Ty::Of(name, _) => format!("{name}<{parts}>"),
            Ty::Array(_, length) => format!("[{parts}; {}]", self.count(*length)),
            Ty::Pair(_) => format!("({parts})"),
            Ty::Def(at, argument) if self.program.defs[*at].is_generic() => {
                format!("{}<{argument}>", self.path(*at))
            }
            Ty::Def(at, _) => self.path(*at),
            Ty::Param => "T".to_owned(),
        };
        let name = self.fresh();
        match self.random.u32(..16) {
            _ if ty.is_generic() => text,
            0 | 1 => {
                self.add(&format!("pub type {name} = {text};"));
                name
            }
            2 => {
                self.add(&format!("pub type {name}<X = {text}> = X;"));
                name
            }
            3 => {
                self.add(&format!(
                    "pub struct {name}; impl crate::Kind for {name} {{ type Of = {text}; }}"
                ));
                format!("<{name} as crate::Kind>::Of")
            }
            _ => text,
        }
    }

    fn attr(&mut self, holder: &Fields, field: &Field) -> String {
        let first_name = field.name.replace("new", "old");
        let Some(attr) = self.program.attr(holder, field) else { return String::new() };
        let words = match attr {
            Attr::Skip => "skip".into(),
            Attr::Default => "default".into(),
            Attr::Omit if matches!(field.ty, Ty::Of("Vec", _)) => {
                "default, skip_serializing_if = \"Vec::is_empty\"".into()
            }
            Attr::Omit => "default, skip_serializing_if = \"Option::is_none\"".into(),
            Attr::KeepKey => format!("rename = \"{first_name}\""),
            Attr::Alias => format!("alias = \"{first_name}\""),
            Attr::Flatten => "flatten".into(),
            Attr::Bytes => "with = \"serde_bytes\"".into(),
            Attr::Bits(bits) => format!("bits = {bits}"),
            Attr::Varint => "varint".into(),
            Attr::Range(bits) => format!("range = -{bits}.0..=2.5, bits = {bits}"),
            Attr::Max(max) => format!("max = {}", self.count(max as usize)),
        };
        let owner = match self.program.derive {
            Derive::Bitcode => "bitcode",
            Derive::Borsh => "borsh",
            Derive::Wire => "wire",
            _ => "serde",
        };
        format!("#[{owner}({words})] ")
    }

    fn fields(&mut self, fields: &Fields, visibility: &str) -> String {
        let mut text = String::new();
        for field in &fields.list {
            let name = if fields.is_named { format!("{}: ", field.name) } else { String::new() };
            _ = write!(
                text,
                "{}{visibility}{name}{}, ",
                self.attr(fields, field),
                self.ty(&field.ty)
            );
        }
        match (fields.is_named, text.is_empty()) {
            (true, _) => format!(" {{ {text}}}"),
            (false, false) => format!("({text})"),
            (false, true) => text,
        }
    }

    fn def(&mut self, def: &Def) {
        let (program, name) = (self.program, &def.name);
        let mut derives = match program.derive {
            Derive::Bincode => "bincode::Encode, bincode::Decode",
            Derive::Bitcode => "bitcode::Encode, bitcode::Decode",
            Derive::Borsh => "borsh::BorshSerialize, borsh::BorshDeserialize",
            Derive::Wire => "netfmt::Wire",
            _ => "serde::Serialize, serde::Deserialize",
        };
        let generics = if def.is_generic() { "<T>" } else { "" };
        let is_allowed = |attr: &&str| match (*attr, &def.body) {
            ("transparent", Body::Struct(it)) => {
                matches!(&it.list[..], [only] if only.attr.is_none())
            }
            ("transparent", _) => false,
            // serde does not support it beside `flatten`.
            ("deny_unknown_fields", _) => def.fields().all(|it| it.attr != Some(Attr::Flatten)),
            _ => true,
        };
        let attr = def.attr.filter(|_| program.derive.is_serde()).filter(is_allowed);
        let mut attrs = attr.map(|attr| format!("#[serde({attr})] ")).unwrap_or_default();
        let (keyword, body) = match &def.body {
            Body::Struct(fields) => {
                ("struct", self.fields(fields, "pub ") + if fields.is_named { "" } else { ";" })
            }
            Body::Enum(asked, variants) => {
                let tagging = program.tagging(*asked, variants);
                match (tagging, program.derive) {
                    (Tagging::Flags, _) => return self.flags(name, derives, variants),
                    (Tagging::Plain, _) | (Tagging::Valued, Derive::Bincode) => {}
                    (Tagging::Valued, Derive::Wire) => attrs += "#[wire(messages)] ",
                    (Tagging::Valued, Derive::Borsh) => {
                        attrs += "#[borsh(use_discriminant = true)] "
                    }
                    (Tagging::Valued, _) => {
                        derives = "serde_repr::Serialize_repr, serde_repr::Deserialize_repr";
                        attrs = "#[repr(u8)] ".into();
                    }
                    (Tagging::Internal, _) => attrs += "#[serde(tag = \"t\")] ",
                    (Tagging::Adjacent, _) => attrs += "#[serde(tag = \"t\", content = \"c\")] ",
                    (Tagging::Untagged, _) => attrs += "#[serde(untagged)] ",
                }
                let each = (0..variants.len()).map(|at| self.variant(tagging, variants, at));
                ("enum", format!(" {{ {}}}", each.collect::<String>()))
            }
        };
        let item = |name: &str| {
            format!("#[derive({derives})] {attrs}pub {keyword} {name}{generics}{body}")
        };
        let maker = self.fresh().to_lowercase();
        self.add(&match self.random.clone().u32(..8) {
            0 => format!(
                "macro_rules! {maker} {{ ($name:ident) => {{ {} }}; }}\n{maker}!({name});",
                item("$name")
            ),
            1 => format!(
                "macro_rules! {maker} {{ ($($it:item)*) => {{ $($it)* }}; }}\n{maker}! {{ {} }}",
                item(name)
            ),
            _ => item(name),
        });
    }

    fn variant(&mut self, tagging: Tagging, variants: &[Variant], at: usize) -> String {
        let Variant { name, value, fields, attr, .. } = &variants[at];
        let (derive, first_name) = (self.program.derive, name.replace("New", "Old"));
        let body = self.fields(fields, "");
        match (tagging, attr) {
            (Tagging::Valued, _) if derive == Derive::Wire => {
                format!("#[wire(kind = {value})] {name}{body}, ")
            }
            (Tagging::Valued, _) => format!("{name} = {value}, "),
            _ if self.program.is_skipped(tagging, variants, at) => {
                format!("#[serde(skip)] {name}{body}, ")
            }
            (_, Some(Attr::KeepKey)) if derive.is_serde() => {
                format!("#[serde(rename = \"{first_name}\")] {name}{body}, ")
            }
            (_, Some(Attr::Alias)) if derive.is_serde() => {
                format!("#[serde(alias = \"{first_name}\")] {name}{body}, ")
            }
            _ => format!("{name}{body}, "),
        }
    }

    fn flags(&mut self, name: &str, derives: &str, bits: &[Variant]) {
        let each = |line: fn(&Variant) -> String| bits.iter().map(line).collect::<String>();
        self.add(&if self.program.derive == Derive::Wire {
            let bits = each(|it| format!("#[wire(bit = {})] pub {}: bool, ", it.value, it.name));
            format!("#[derive({derives})] #[wire(flags = u32)] pub struct {name} {{ {bits}}}")
        } else {
            let bits = each(|it| format!("const {} = 1 << {}; ", it.name, it.value));
            format!(
                "bitflags::bitflags! {{ #[derive({derives})] pub struct {name}: u32 {{ {bits}}} }}"
            )
        });
    }
}
