//! Hashes hand-written code by its tokens, with a placeholder for each thing of the project that it
//! names. Those become items of their own, so that moving or renaming one changes no hash.

mod arity;
mod implied;
mod included;
mod operators;
mod paths;
mod readable;
mod results;
mod traits;
mod types;

use netfmt_schema::{Body, Code, Digest, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lowerer, Subject};
use crate::corrections::Correction;
use crate::error::Result;
use crate::limits::TABLE_BYTES;
use crate::names::{Decl, DeclId, Import, ModId, imports};
use crate::text::{EntryKind, Kind, Source, Span, Token, tokens, trees};
use crate::types::{Scope, Stuck, Ty};

/// Attributes that have no bearing on what code does.
const IDLE_ATTRIBUTES: &str = "agreed allow automatically_derived clippy cold deny deprecated derive doc expect \
    inline must_use netfmt non_exhaustive rustfmt track_caller warn";

/// One item's code while it is being read.
struct Piece<'l, 'w, 't> {
    lowerer: &'l mut Lowerer<'w, 't>,
    scope: Scope<'w>,
    text: String,
    uses: Vec<Type>,
    /// Every name in it, and every position after a dot.
    words: FxHashSet<String>,
    operators: FxHashSet<String>,
    /// The names of members that it uses: once for all calls after a dot, and again for a use by
    /// path. So a name in `dotted` that is here twice is also used by path.
    methods: Vec<String>,
    /// Of those, the ones that have a receiver, with the arguments of each call.
    dotted: FxHashMap<String, FxHashSet<arity::Arity>>,
    /// The project's functions and constants that it uses.
    callees: Vec<DeclId>,
    /// Those of them whose results have been noted.
    called: Vec<DeclId>,
    /// Every type that it names, and that of each field that counts.
    handled: Vec<Ty>,
    /// The names of types that it only implies: `u8` by `1u8`, and those that its calls return.
    unwritten: Vec<String>,
    /// The project's types inside the fields that it uses of derived types.
    held: Vec<Ty>,
    /// The project's structs and enums that it has to do with.
    types: Vec<Ty>,
    calls_own_code: bool,
    locals: FxHashSet<String>,
    imports: Vec<Import>,
    macros: FxHashSet<DeclId>,
    /// What was written for a path in a module, where that added no use. Tables repeat their paths.
    written: FxHashMap<(ModId, String), String>,
}

impl<'w, 't> Lowerer<'w, 't> {
    pub(super) fn scope_of(&self, decl: &'w Decl) -> Result<Scope<'w>> {
        let world = self.world;
        Ok(match decl.owner.map(|id| world.decl(id)) {
            Some(holder) if holder.kind() == EntryKind::Impl => {
                world.open_impl(holder)?.scope.for_member(decl)
            }
            Some(holder) => world.scope_in(holder, &[])?.for_member(decl),
            None if decl.kind() == EntryKind::Impl => world.open_impl(decl)?.scope,
            None => Scope::of(decl),
        })
    }

    pub(super) fn code(&mut self, decl: &'w Decl) -> Result<Body> {
        let (world, scope) = (self.world, self.scope_of(decl)?);
        if let Some(path) = self.overrides.opaque_code(decl.id) {
            return Ok(Body::Alias(Type::Opaque(path.to_owned())));
        }
        if matches!(decl.kind(), EntryKind::Const | EntryKind::Static) {
            match world.constant(decl, &scope) {
                Ok(value) => return Ok(Body::Const(value.to_string())),
                Err(Stuck::Failed(error)) if !self.mode.is_coded => return Err(error),
                Err(_) => {}
            }
        }
        self.piece(scope, |piece| match decl.kind() {
            EntryKind::Impl => {
                piece.members(world.members(decl.id)?.iter().map(|id| world.decl(*id)))
            }
            EntryKind::Mod => piece
                .members(world.submodules(decl).iter().flat_map(|(_, id)| world.all_decls(*id))),
            _ => piece.declaration(decl),
        })
    }

    pub(super) fn expression_code(&mut self, decl: &'w Decl, span: Span) -> Result<Body> {
        self.piece(self.scope_of(decl)?, |piece| piece.read(&tokens(&decl.source, span)?))
    }

    /// What a generic `function` comes to run for `ty`, through the traits that bound it.
    pub(super) fn dispatch_code(&mut self, function: &'w Decl, ty: &Ty) -> Result<Body> {
        self.piece(self.scope_of(function)?, |piece| {
            piece.types = piece.lowerer.own_data_in(ty);
            piece.handled.push(ty.clone());
            piece.called.push(function.id);
            piece.follow_traits(function)
        })
    }

    fn piece(
        &mut self,
        scope: Scope<'w>,
        read: impl FnOnce(&mut Piece<'_, 'w, 't>) -> Result<()>,
    ) -> Result<Body> {
        self.under_code(|lowerer| {
            let mut piece = Piece {
                lowerer,
                scope,
                text: String::new(),
                uses: Vec::new(),
                words: FxHashSet::default(),
                operators: FxHashSet::default(),
                methods: Vec::new(),
                dotted: FxHashMap::default(),
                callees: Vec::new(),
                called: Vec::new(),
                handled: Vec::new(),
                unwritten: Vec::new(),
                held: Vec::new(),
                types: Vec::new(),
                calls_own_code: false,
                locals: FxHashSet::default(),
                imports: Vec::new(),
                macros: FxHashSet::default(),
                written: FxHashMap::default(),
            };
            read(&mut piece)?;
            Ok(Body::Code(Code { digest: Digest::of(&piece.text), uses: piece.uses }))
        })
    }
}

impl<'w> Piece<'_, 'w, '_> {
    fn write(&mut self, word: &str) {
        if !word.is_empty() {
            self.text.extend([word, " "]);
        }
    }

    fn refer(&mut self, ty: Type) {
        let known = self.uses.iter().position(|known| matches!(ty, Type::Named(_)) && *known == ty);
        self.write(&format!("@{}", known.unwrap_or(self.uses.len())));
        if known.is_none() {
            self.uses.push(ty);
        }
    }

    fn refer_to_code(&mut self, decl: &Decl) {
        self.calls_own_code |= decl.kind() == EntryKind::Fn;
        self.callees.push(decl.id);
        let code = self.lowerer.named(Subject::Code(decl.id));
        self.refer(code);
    }

    /// As [`Piece::refer_to_code`], for one that it only may call. That is referred to once.
    fn refer_to_member(&mut self, member: &Decl) {
        if !self.called.contains(&member.id) && !self.callees.contains(&member.id) {
            self.callees.push(member.id);
            let code = self.lowerer.named(Subject::Code(member.id));
            self.refer(code);
        }
    }

    /// An impl or module is the sum of its members, in whatever order they are written.
    fn members(&mut self, members: impl Iterator<Item = &'w Decl>) -> Result<()> {
        use EntryKind::{ExternCrate, MacroCall, MacroRules, Other, Use};
        let mut members: Vec<&Decl> = members
            .filter(|it| !matches!(it.kind(), Use | ExternCrate | MacroCall | MacroRules | Other))
            .collect();
        members.sort_by_key(|member| member.name());
        members.into_iter().for_each(|member| self.refer_to_code(member));
        Ok(())
    }

    fn declaration(&mut self, decl: &'w Decl) -> Result<()> {
        let world = self.lowerer.world;
        if decl.kind() == EntryKind::Fn {
            decl.item()?;
        }
        if decl.kind() != EntryKind::Fn && !decl.kind().is_data() && decl.text().len() > TABLE_BYTES
        {
            let table =
                decl.source.table(Span { start: decl.entry.name.end, ..decl.entry.whole })?;
            self.write(&table.digest.to_string());
            return self.read(&tokens(&table.paths, table.paths.whole())?);
        }
        let mut all = tokens(&decl.source, decl.entry.attrs)?;
        all.extend(decl.tokens()?);
        // Its own name matters only where a trait gives it a meaning.
        let is_of_trait = decl.owner.is_some_and(|id| {
            world.open_impl(world.decl(id)).is_ok_and(|it| it.of_trait.is_some())
        });
        if let Some(at) = all.iter().position(|token| token.span == decl.entry.name) {
            let name = all.remove(at);
            self.write(if is_of_trait { name.name() } else { "_" });
        }
        if world.codec.is_flat() && world.request.has(Correction::ReadableBranches) {
            all = readable::without_readable(&all);
        }
        self.read(&all)?;
        if decl.kind().is_data() { Ok(()) } else { self.follow_types(decl) }
    }

    fn read(&mut self, all: &[Token<'_>]) -> Result<()> {
        for (at, token) in all.iter().enumerate() {
            let is = |at: usize, texts: &[&str]| {
                all.get(at).is_some_and(|token| texts.contains(&token.text()))
            };
            let before = at.wrapping_sub(1);
            if token.kind == Kind::Ident || is(before, &["."]) {
                self.words.insert(token.name().to_owned());
            }
            let is_bound = is(before, &["let", "mut", "for", "ref", "|"])
                && token.name().starts_with(char::is_lowercase);
            if token.kind == Kind::Ident
                && (is_bound || is(before, &["struct", "enum"]) || is(at + 1, &[":"]))
            {
                self.locals.insert(token.name().to_owned());
            }
            if token.is("use") && !is(at + 1, &["<"]) {
                self.imports.extend(
                    imports(
                        all.get(at + 1..at + statement_length(&all[at..]) - 1).unwrap_or_default(),
                    )
                    .unwrap_or_default(),
                );
            }
        }
        self.operators.extend(operators::operators(all));
        self.sequence(all)
    }

    /// Writes the tokens inside one pair of brackets, without what rustfmt may add or take away.
    fn sequence(&mut self, all: &[Token<'_>]) -> Result<()> {
        let world = self.lowerer.world;
        let (mut at, is_corrected) = (0, world.request.has(Correction::CodeText));
        while let Some(token) = all.get(at) {
            let (rest, before) = (&all[at..], all[..at].last().map_or("", Token::text));
            let next = rest.get(1).map_or("", Token::text);
            at += match token.kind {
                Kind::Open => {
                    let inner = &rest[1..token.length - 1];
                    let is_bare = token.is("{")
                        && matches!(before, "=>" | "|")
                        && !inner.is_empty()
                        && trees(inner).all(|tree| !tree[0].is(";"));
                    if !is_bare {
                        self.write(token.text());
                    }
                    self.sequence(inner)?;
                    if !is_bare {
                        self.write(rest[token.length - 1].text());
                    } else if before == "=>"
                        && rest.len() > token.length
                        && !rest[token.length].is(",")
                    {
                        self.comma();
                    }
                    token.length
                }
                Kind::Punct if token.is(",") => {
                    if !matches!(next, "" | ">" | "{")
                        || (next == "{" && !all[..at].iter().any(|it| it.is("where")))
                    {
                        self.comma();
                    }
                    1
                }
                Kind::Punct
                    if token.is("#") && next == "[" && is_idle(&rest[2..rest[1].length]) =>
                {
                    1 + rest[1].length
                }
                Kind::Ident if token.is("use") && next != "<" => statement_length(rest),
                Kind::Ident if token.is("fn") && next == "expecting" => trees(rest)
                    .scan(false, |done, tree| {
                        (!std::mem::replace(done, tree[0].is("{"))).then_some(tree.len())
                    })
                    .sum(),
                Kind::Ident if is_corrected && token.is("const") && next == "fn" => 1,
                Kind::Ident
                    if is_corrected
                        && let Some((digest, length)) =
                            included::digest(world, self.scope.module, rest)? =>
                {
                    self.write(&digest.to_string());
                    length
                }
                Kind::Ident if token.is("pub") => crate::macros::visibility(rest),
                Kind::Ident if before == "." || before == "fn" || before == "$" => {
                    if before == "." && matches!(next, "(" | "::") {
                        let calls = self.dotted.entry(token.name().to_owned()).or_default();
                        self.methods.extend(calls.is_empty().then(|| token.name().to_owned()));
                        calls.insert(arity::after_name(&rest[1..]));
                    }
                    self.write(token.name());
                    1
                }
                Kind::Ident => {
                    self.path(rest, before == "::" && all[..at].len() > 1 && all[at - 2].is(">"))?
                }
                Kind::Literal => {
                    self.literal(token, all[..at].iter().rev().nth(1).filter(|_| before == "="))?;
                    1
                }
                _ => {
                    self.write(token.text());
                    1
                }
            };
        }
        Ok(())
    }

    fn comma(&mut self) {
        if !self.text.ends_with("} ") {
            self.write(",");
        }
    }

    /// `key` is the name before the `=` that the literal follows.
    fn literal(&mut self, token: &Token<'_>, key: Option<&Token<'_>>) -> Result<()> {
        let text = token.text();
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            self.write(&text.replace('_', ""));
            self.unwritten.extend(text.rfind(['u', 'i', 'f']).map(|at| text[at..].to_owned()));
            return Ok(());
        }
        self.write(&text.replace("\r\n", "\n"));
        let content = text.trim_matches('"');
        let mut named: Vec<String> = match key.map(Token::text) {
            Some("with") => vec![
                format!("{content}::serialize"),
                format!("{content}::deserialize"),
                content.into(),
            ],
            Some(
                "serialize_with"
                | "deserialize_with"
                | "default"
                | "skip_serializing_if"
                | "from"
                | "try_from"
                | "into",
            ) => vec![content.into()],
            _ => Vec::new(),
        };
        // A format string names what it captures.
        for capture in content.split('{').skip(1).filter_map(|rest| rest.split(['}', ':']).next()) {
            self.words.insert("format".into());
            if capture.starts_with(char::is_uppercase)
                && capture.chars().all(|c| c.is_alphanumeric() || c == '_')
            {
                named.push(capture.into());
            }
        }
        let specs =
            content.split('{').skip(1).filter_map(|it| it.split('}').next()?.split_once(':'));
        for (_, spec) in specs.filter(|_| self.lowerer.world.request.has(Correction::CodeText)) {
            self.operators.extend(spec.ends_with(['x', 'X', 'b', 'o']).then(|| "radix".to_owned()));
            let widths = spec.split_inclusive('$').filter_map(|it| it.strip_suffix('$'));
            named.extend(
                widths.filter_map(|it| Some(it[it.find(char::is_uppercase)?..].to_owned())),
            );
        }
        for path in named {
            let source = Source::built_in(&path);
            self.sequence(&tokens(&source, source.whole()).unwrap_or_default())?;
        }
        Ok(())
    }
}

/// Whether the inside of `#[..]` has no bearing on what code does, under any condition.
fn is_idle(attribute: &[Token<'_>]) -> bool {
    match attribute {
        [name, _, inner @ .., _] if name.is("cfg_attr") => {
            let starts =
                trees(inner).zip(trees(inner).skip(1)).filter(|(comma, _)| comma[0].is(","));
            starts.map(|(_, name)| name).all(is_idle)
        }
        [name, ..] => IDLE_ATTRIBUTES.split_whitespace().any(|idle| name.is(idle)),
        [] => false,
    }
}

/// The tokens up to and with the first `;`.
fn statement_length(rest: &[Token<'_>]) -> usize {
    let before: usize = trees(rest)
        .take_while(|tree| !tree[0].is(";") && tree[0].kind != Kind::Close)
        .map(<[_]>::len)
        .sum();
    (before + 1).min(rest.len())
}
