//! Cuts the body of a module, impl or trait into items, without parsing them.

use super::lex::Lexer;
use super::{Flaw, Kind, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryKind {
    Use,
    ExternCrate,
    Mod,
    Struct,
    Enum,
    Union,
    Alias,
    Const,
    Static,
    Fn,
    Trait,
    Impl,
    MacroRules,
    MacroCall,
    /// An `extern` block.
    Other,
}

impl EntryKind {
    pub(crate) fn is_data(self) -> bool {
        matches!(self, Self::Struct | Self::Enum | Self::Union)
    }
}

/// Where the parts of one item lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) kind: EntryKind,
    /// From its first attribute to its end.
    pub(crate) whole: Span,
    pub(crate) attrs: Span,
    pub(crate) vis: Span,
    /// For a macro call, the macro's path; for an impl, the keyword.
    pub(crate) name: Span,
    /// The inside of its braces, or of a macro call's brackets.
    pub(crate) body: Option<Span>,
}

#[derive(Debug, Default)]
pub(crate) struct Outline {
    /// Each `#![..]`.
    pub(crate) inner_attrs: Vec<Span>,
    pub(crate) entries: Vec<Entry>,
}

pub(crate) fn outline(text: &str, span: Span) -> Result<Outline, Flaw> {
    let mut skimmer = Skimmer { text, lexer: Lexer::new(text, span), tree: None, end: span.start };
    skimmer.bump()?;
    let mut outline = Outline::default();
    while skimmer.tree.is_some() {
        if !skimmer.eat(";")? {
            outline.entries.extend(skimmer.entry(&mut outline.inner_attrs)?);
        }
    }
    Ok(outline)
}

#[derive(Clone)]
struct Skimmer<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    /// The next token, or the next group as one.
    tree: Option<(Kind, Span)>,
    /// Where the tree before it ended.
    end: usize,
}

impl<'a> Skimmer<'a> {
    fn bump(&mut self) -> Result<Span, Flaw> {
        let taken = self.tree.map_or(Span { start: self.end, end: self.end }, |(_, span)| span);
        self.end = taken.end;
        self.tree = loop {
            match self.lexer.next()? {
                Some((Kind::Doc, _)) => {}
                Some((Kind::Open, span)) => {
                    self.lexer.skip_group()?;
                    break Some((Kind::Open, Span { start: span.start, end: self.lexer.at }));
                }
                Some((Kind::Close, span)) => {
                    return Err(Flaw::new(span.start, "this bracket closes nothing"));
                }
                tree => break tree,
            }
        };
        Ok(taken)
    }

    fn start(&self) -> usize {
        self.tree.map_or(self.end, |(_, span)| span.start)
    }

    fn since(&self, start: usize) -> Span {
        Span { start, end: self.end.max(start) }
    }

    fn kind(&self) -> Option<Kind> {
        self.tree.map(|(kind, _)| kind)
    }

    /// The next token's text; for a group, its opening bracket.
    fn peek(&self) -> &'a str {
        match self.tree {
            Some((Kind::Open, span)) => &self.text[span.start..=span.start],
            Some((_, span)) => &self.text[span.start..span.end],
            None => "",
        }
    }

    fn peek_second(&self) -> Result<&'a str, Flaw> {
        let second = self.lexer.clone().next()?;
        Ok(second.map_or("", |(_, span)| &self.text[span.start..span.end]))
    }

    fn eat(&mut self, text: &str) -> Result<bool, Flaw> {
        if self.peek() == text { self.bump().map(|_| true) } else { Ok(false) }
    }

    fn expected<T>(&self, what: &str) -> Result<T, Flaw> {
        Err(match self.peek() {
            "" => Flaw::new(self.end.saturating_sub(1), format!("expected {what} after this")),
            found => Flaw::new(
                self.start(),
                format!("expected {what}, found `{}`", &found[..found.floor_char_boundary(40)]),
            ),
        })
    }

    fn take(&mut self, kind: Kind, what: &str) -> Result<Span, Flaw> {
        if self.kind() == Some(kind) { self.bump() } else { self.expected(what) }
    }

    fn group(&mut self) -> Result<Span, Flaw> {
        let span = self.take(Kind::Open, "a bracket")?;
        Ok(Span { start: span.start + 1, end: span.end - 1 })
    }

    /// An item, or `None` for an inner attribute.
    fn entry(&mut self, inner_attrs: &mut Vec<Span>) -> Result<Option<Entry>, Flaw> {
        let start = self.start();
        while self.eat("#")? {
            let is_inner = self.eat("!")?;
            self.group()?;
            if is_inner {
                inner_attrs.push(self.since(start));
                return Ok(None);
            }
        }
        let (attrs, vis_start) = (self.since(start), self.start());
        if self.eat("pub")? {
            self.eat("(")?;
        }
        let vis = self.since(vis_start);
        let is_extern = self.qualifiers()?;
        let (kind, name, body) = self.rest(is_extern)?;
        Ok(Some(Entry { kind, whole: self.since(start), attrs, vis, name, body }))
    }

    /// Skips the words before an item's keyword, and says whether `extern` was one.
    fn qualifiers(&mut self) -> Result<bool, Flaw> {
        let mut is_extern = false;
        loop {
            match self.peek() {
                "extern" => is_extern = true,
                "unsafe" | "async" => {}
                "const"
                    if matches!(
                        self.peek_second()?,
                        "fn" | "unsafe" | "async" | "extern" | "trait"
                    ) => {}
                "default" | "safe" | "auto" if !matches!(self.peek_second()?, "!" | "::") => {}
                _ if is_extern && self.kind() == Some(Kind::Literal) => {}
                _ => return Ok(is_extern),
            }
            self.bump()?;
        }
    }

    fn rest(&mut self, is_extern: bool) -> Result<(EntryKind, Span, Option<Span>), Flaw> {
        let kind = match self.peek() {
            "{" if is_extern => {
                return Ok((EntryKind::Other, Span::default(), Some(self.group()?)));
            }
            "crate" if is_extern => EntryKind::ExternCrate,
            "use" => EntryKind::Use,
            "mod" => EntryKind::Mod,
            "struct" => EntryKind::Struct,
            "enum" => EntryKind::Enum,
            "union" if !matches!(self.peek_second()?, "!" | "::") => EntryKind::Union,
            "type" => EntryKind::Alias,
            "const" => EntryKind::Const,
            "static" => EntryKind::Static,
            "fn" | "macro" => EntryKind::Fn,
            "trait" => EntryKind::Trait,
            "impl" => EntryKind::Impl,
            _ => return self.macro_item(),
        };
        let mut name = self.bump()?;
        if !matches!(kind, EntryKind::Use | EntryKind::Impl) {
            self.eat("mut")?;
            name = self.take(Kind::Ident, "a name")?;
        }
        let has_braces = !matches!(
            kind,
            EntryKind::Use | EntryKind::Alias | EntryKind::Const | EntryKind::Static
        );
        let mut generics = 0usize;
        loop {
            match self.peek() {
                ";" => return self.bump().map(|_| (kind, name, None)),
                "{" if has_braces && generics == 0 => return Ok((kind, name, Some(self.group()?))),
                "<" => generics += 1,
                ">" => generics = generics.saturating_sub(1),
                "" | "pub" | "struct" | "enum" | "mod" | "trait" => {
                    return self.expected(if has_braces { "`{` or `;`" } else { "`;`" });
                }
                _ => {}
            }
            self.bump()?;
        }
    }

    fn macro_item(&mut self) -> Result<(EntryKind, Span, Option<Span>), Flaw> {
        let before = self.clone();
        self.eat("::")?;
        while self.kind() == Some(Kind::Ident) {
            self.bump()?;
            if !self.eat("::")? {
                break;
            }
        }
        let path = self.since(before.start());
        if path.is_empty() || !self.eat("!")? {
            return before.expected("an item");
        }
        if &self.text[path.start..path.end] == "macro_rules" {
            let name = self.take(Kind::Ident, "a name")?;
            return Ok((EntryKind::MacroRules, name, Some(self.group()?)));
        }
        Ok((EntryKind::MacroCall, path, Some(self.group()?)))
    }
}
