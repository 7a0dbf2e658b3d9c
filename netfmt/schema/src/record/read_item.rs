//! Reads the lines of a record that define items.

use super::Digest;
use super::words::{Parsed, Words};
use crate::{
    Body, Code, Enum, Fallback, Field, Flag, FlagStyle, Flags, Item, Key, Keys, Name, Omit,
    Packing, Payload, Scalar, Style, Tagging, Type, Variant,
};

/// How deep a type may nest. The source reader stops sooner, so every record it writes is readable.
const MAX_DEPTH: u32 = 400;

const ROUND: [&str; 2] = ["(", ")"];
const ANGLE: [&str; 2] = ["<", ">"];

impl Words<'_> {
    fn within<T>(
        &mut self,
        [open, close]: [&str; 2],
        inner: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        self.expect(open)?;
        let value = inner(self)?;
        self.expect(close).map(|()| value)
    }

    fn two<T>(
        &mut self,
        marks: [&str; 2],
        entry: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<[T; 2]> {
        self.list(marks, entry)?.try_into().map_err(|_| "expected two entries".to_owned())
    }

    pub(super) fn name(&mut self) -> Parsed<Name> {
        self.text().map(Name::from)
    }

    pub(super) fn digest(&mut self) -> Parsed<Digest> {
        Digest::from_hex(self.word()?).ok_or_else(|| "a hash is not 32 hex digits".into())
    }

    pub(super) fn key(&mut self) -> Parsed<Key> {
        if self.at_quote() { self.text().map(Key::Name) } else { self.number().map(Key::Number) }
    }

    fn scalar(&mut self) -> Parsed<Scalar> {
        let word = self.word()?;
        Scalar::from_name(word).ok_or_else(|| format!("`{word}` is not a kind of number"))
    }

    pub(super) fn ty(&mut self, depth: u32) -> Parsed<Type> {
        if depth > MAX_DEPTH {
            return Err(format!("a type nests more than {MAX_DEPTH} deep"));
        }
        let inner = |words: &mut Self| words.ty(depth + 1);
        if self.at_quote() {
            return self.name().map(Type::Named);
        }
        if self.eat("[") {
            let element = inner(self)?;
            return Ok(Type::Array(element.into(), self.within([";", "]"], Self::number)?));
        }
        if self.at("(") {
            return self.list(ROUND, inner).map(Type::Tuple);
        }
        let word = self.word()?;
        self.worded_type(word, inner)
    }

    fn worded_type(
        &mut self,
        word: &str,
        inner: impl Fn(&mut Self) -> Parsed<Type> + Copy,
    ) -> Parsed<Type> {
        let one = |words: &mut Self| words.within(ANGLE, inner).map(Box::new);
        let any =
            |words: &mut Self| if words.at("<") { words.list(ANGLE, inner) } else { Ok(vec![]) };
        Ok(match word {
            "unit" => Type::Unit,
            "bits" | "varint" | "range" => {
                let packing = self.packing(word)?;
                Type::Packed(self.within(ANGLE, Self::scalar)?, packing)
            }
            "option" => Type::Option(one(self)?),
            "seq" => Type::Seq(one(self)?),
            "map" | "split" => {
                let [first, second] = self.two(ANGLE, inner)?.map(Box::new);
                if word == "map" {
                    Type::Map(first, second)
                } else {
                    Type::Split { write: first, read: second }
                }
            }
            "max" => Type::Bounded(self.within(ROUND, Self::number)?, one(self)?),
            "only" => Type::Only(self.within(ROUND, Self::text)?, one(self)?),
            "foreign" => {
                let [path, series] = self.two(ROUND, Self::text)?;
                Type::Foreign { path, series, args: any(self)? }
            }
            "opaque" => Type::Opaque(self.within(ROUND, Self::text)?),
            "coded" => Type::Coded { code: self.list(ROUND, Self::name)?, over: any(self)? },
            "via" => Type::Via { code: self.list(ROUND, Self::name)?, ty: one(self)? },
            "either" => Type::Either(self.list(ROUND, |words| {
                let when = words.text()?;
                words.expect(":")?;
                Ok((when, inner(words)?))
            })?),
            _ => Scalar::from_name(word).map_or_else(|| Type::Named(word.into()), Type::Scalar),
        })
    }

    fn packing(&mut self, word: &str) -> Parsed<Packing> {
        match word {
            "bits" => self.within(ROUND, Self::number).map(Packing::Bits),
            "varint" => Ok(Packing::Varint),
            _ => {
                let start = self.within(["(", ","], Self::text)?;
                let end = self.text()?;
                Ok(Packing::Range { start, end, bits: self.within([",", ")"], Self::number)? })
            }
        }
    }

    fn keys(&mut self, name: &str) -> Parsed<Keys> {
        if self.eat("=") {
            self.key().map(Keys::both)
        } else if self.eat("writes") {
            let write = self.list(ROUND, Self::key)?.pop();
            self.expect("reads")?;
            Ok(Keys { write, read: self.list(ROUND, Self::key)? })
        } else {
            Ok(Keys::named(name))
        }
    }

    /// The text in `word(text)`, if that is next.
    fn option(&mut self, word: &str) -> Parsed<Option<String>> {
        self.eat(word).then(|| self.within(ROUND, Self::text)).transpose()
    }

    fn retired(&mut self) -> Parsed<Vec<u32>> {
        if self.eat("retired") { self.list(ROUND, Self::number) } else { Ok(Vec::new()) }
    }

    fn payload(&mut self) -> Payload {
        let styles = [("unit", Style::Unit), ("newtype", Style::Newtype), ("tuple", Style::Tuple)];
        let style = styles.into_iter().find(|(word, _)| self.eat(word));
        let style = style.map_or(Style::Named, |(_, style)| style);
        Payload { style, fields: Vec::new(), strict: self.eat("strict") }
    }

    fn field(&mut self) -> Parsed<Field> {
        let name = self.text()?;
        self.expect(":")?;
        let mut field = Field::plain(&name, self.ty(0)?);
        field.keys = self.keys(&name)?;
        field.fallback = if self.eat("default") {
            Some(Fallback::Standard)
        } else if self.eat("default-custom") {
            Some(Fallback::Custom)
        } else {
            self.option("default-code")?.map(|name| Fallback::Code(name.into()))
        };
        field.omit = match self.option("omit")? {
            Some(test) => Some(Omit::Standard(test)),
            None => self.option("omit-code")?.map(|name| Omit::Code(name.into())),
        };
        field.flatten = self.eat("flatten");
        field.cfg = self.option("when")?;
        Ok(field)
    }

    fn tagging(&mut self) -> Parsed<Tagging> {
        Ok(match self.word()? {
            "index" => Tagging::Index,
            "counted" => Tagging::Counted,
            "repr" => Tagging::Repr(self.within(ROUND, Self::scalar)?),
            "messages" => Tagging::Messages,
            "external" => Tagging::External,
            "internal" => Tagging::Internal(self.within(ROUND, Self::text)?),
            "adjacent" => {
                let [tag, content] = self.two(ROUND, Self::text)?;
                Tagging::Adjacent(tag, content)
            }
            "untagged" => Tagging::Untagged,
            word => return Err(format!("`{word}` is not a way to tag an enum")),
        })
    }

    /// The heading of an item, after its first word.
    pub(super) fn item(&mut self, keyword: &str) -> Parsed<(Name, Item)> {
        let name = self.name()?;
        let frozen = self.eat("frozen");
        let body = match keyword {
            "struct" => Body::Struct(self.payload()),
            "enum" => Body::Enum(Enum {
                tagging: self.tagging()?,
                variants: vec![],
                retired: self.retired()?,
            }),
            "flags" => {
                let style = match self.word()? {
                    "number" => FlagStyle::Number,
                    "names" => FlagStyle::Names,
                    "field" => FlagStyle::Field,
                    word => return Err(format!("`{word}` is not a way to send flags")),
                };
                let repr = self.scalar()?;
                Body::Flags(Flags { style, repr, flags: vec![], retired: self.retired()? })
            }
            "type" => self.expect("=").and_then(|()| self.ty(0)).map(Body::Alias)?,
            "const" => self.expect("=").and_then(|()| self.text()).map(Body::Const)?,
            _ => {
                self.expect("tokens")?;
                Body::Code(Code { digest: self.digest()?, uses: vec![] })
            }
        };
        Ok((name, Item { body, frozen, place: None }))
    }

    /// The heading of a variant or flag of the item `owner`, after its first word.
    pub(super) fn member(&mut self, keyword: &str, owner: &str, body: &mut Body) -> Parsed<()> {
        let path = self.text()?;
        let name = path.strip_prefix(owner).and_then(|rest| rest.strip_prefix("::"));
        match (name, keyword, body) {
            (Some(name), "kind" | "variant", Body::Enum(choice)) => {
                let mut variant = Variant::plain(name, self.keys(name)?, Payload::default());
                variant.catch_all = self.eat("catch-all");
                variant.untagged = self.eat("untagged");
                variant.cfg = self.option("when")?;
                variant.payload = self.payload();
                choice.variants.push(variant);
            }
            (Some(name), "bit" | "mask", Body::Flags(flags)) => {
                self.expect("=")?;
                let mask = match keyword {
                    "bit" => 1u128.checked_shl(self.number()?).ok_or("a bit is past 127")?,
                    _ => self.number()?,
                };
                flags.flags.push(Flag {
                    name: name.into(),
                    mask,
                    cfg: self.option("when")?,
                    place: None,
                });
            }
            _ => return Err(format!("`{path}` is not under its own item")),
        }
        Ok(())
    }

    /// A line under a heading.
    pub(super) fn detail(&mut self, body: &mut Body) -> Parsed<()> {
        let payload = match body {
            Body::Code(code) => {
                self.expect("uses")?;
                code.uses.push(self.ty(0)?);
                return Ok(());
            }
            Body::Struct(payload) => Some(payload),
            Body::Enum(choice) => choice.variants.last_mut().map(|variant| &mut variant.payload),
            _ => None,
        };
        payload.ok_or("a field is not under a struct or variant")?.fields.push(self.field()?);
        Ok(())
    }
}
