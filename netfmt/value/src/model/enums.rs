//! What `#[derive(Deserialize)]` does with each kind of tagging.

use netfmt_schema::{Codec, Enum, Key, Name, Style, Tagging, Variant};
use serde::de::{
    DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, VariantAccess,
};

use super::buffered::{Any, Replay, Replays};
use super::reader::{Holder, Reader, Want};
use crate::Value;
use crate::fault::unknown;
use crate::shape::{Shape, Side, declared, shape, variant_for};
use crate::trail::Step;

fn holder<'a>(item: &'a Name, variant: &'a Variant) -> Holder<'a> {
    Holder { item, variant: Some(&variant.name), payload: &variant.payload }
}

impl<'a> Reader<'a> {
    pub(super) fn choice<'de, D: Deserializer<'de>>(
        self,
        item: &'a Name,
        choice: &'a Enum,
        from: D,
    ) -> Result<Value, D::Error> {
        self.trail().meet(item);
        if choice.tagging != Tagging::Untagged && choice.variants.iter().all(|it| !it.untagged) {
            return self.tagged(item, choice, from);
        }
        let buffered = Any(self).deserialize(from)?;
        let tagged = (choice.tagging != Tagging::Untagged).then_some(Want::Tagged(item, choice));
        let untagged = choice.variants.iter().filter(|it| it.untagged && !it.keys.read.is_empty());
        for want in tagged.into_iter().chain(untagged.map(|it| Want::Bare(holder(item, it)))) {
            if let Some(value) =
                self.attempt(|| self.replay(want, Replay(&buffered, Replays::Often)))?
            {
                return Ok(value);
            }
        }
        self.refuse(format!("it matches no variant of `{item}`"))
    }

    pub(super) fn tagged<'de, D: Deserializer<'de>>(
        self,
        item: &'a Name,
        choice: &'a Enum,
        from: D,
    ) -> Result<Value, D::Error> {
        let visitor = self.seed(Want::Tagged(item, choice));
        match &choice.tagging {
            Tagging::Repr(scalar) => {
                let number = self.check(self.scalar(*scalar, from)?.bits())?.cast_signed();
                let variant = self.check(variant_for(choice, &Key::Number(number)))?;
                Ok(holder(item, variant).with(Vec::new()))
            }
            Tagging::Internal(tag) => {
                self.internal(item, choice, tag, Any(self).deserialize(from)?)
            }
            Tagging::Adjacent(..) => from.deserialize_struct("", &["", ""], visitor),
            _ => from.deserialize_enum("", &[], visitor),
        }
    }

    /// The variant that a tag stands for. Where names are sent, a number is taken as a position.
    fn identify<E: Error>(self, choice: &'a Enum, tag: &Value) -> Result<&'a Variant, E> {
        let key = match tag {
            Value::Text(name) => Key::Name(name.clone()),
            Value::Natural(number) if self.schema.codec.is_flat() => Key::Number(*number as i128),
            Value::Natural(number) => {
                let Some(variants) = declared(&choice.variants, |it| &it.place) else {
                    return self.check(unknown("the order of the variants is not recorded"));
                };
                let mut keys = variants.iter().filter_map(|it| it.keys.read.first());
                keys.nth(*number as usize).cloned().unwrap_or(Key::Number(*number as i128))
            }
            other => return self.refuse(format!("{other} is not the name of a variant")),
        };
        self.check(variant_for(choice, &key))
    }

    pub(super) fn external<'de, A: VariantAccess<'de>>(
        self,
        item: &'a Name,
        choice: &'a Enum,
        tag: &Value,
        access: A,
    ) -> Result<Value, A::Error> {
        let variant = self.identify(choice, tag)?;
        let holder = holder(item, variant);
        let seed = self.seed(Want::Fields(holder));
        self.trail().at(Step::Variant(&variant.name), || match variant.payload.style {
            Style::Unit => access.unit_variant().map(|()| holder.with(Vec::new())),
            Style::Newtype => access.newtype_variant_seed(seed),
            // toml would hold the keys against a list that has to last for ever.
            Style::Named if holder.flattens() || self.schema.codec == Codec::Toml => {
                access.newtype_variant_seed(seed)
            }
            Style::Named if !self.schema.codec.is_flat() => access.struct_variant(&[], seed),
            Style::Named | Style::Tuple => access.tuple_variant(holder.count(), seed),
        })
    }

    pub(super) fn bare<'de, D: Deserializer<'de>>(
        self,
        holder: Holder<'a>,
        from: D,
    ) -> Result<Value, D::Error> {
        match holder.payload.style {
            Style::Unit | Style::Named => from.deserialize_any(self.seed(Want::Bare(holder))),
            Style::Newtype | Style::Tuple => self.fields(holder, from),
        }
    }

    fn internal<E: Error>(
        self,
        item: &'a Name,
        choice: &'a Enum,
        key: &str,
        mut rest: Value,
    ) -> Result<Value, E> {
        let tags: Vec<Value> = match &mut rest {
            Value::Map(entries) => {
                let is_tag = |(it, _): &mut (Value, _)| matches!(it, Value::Text(it) if it == key);
                entries.extract_if(.., is_tag).map(|(_, tag)| tag).collect()
            }
            Value::List(values) => values.drain(..values.len().min(1)).collect(),
            _ => return self.refuse(format!("expected the internally tagged `{item}`")),
        };
        let variant = match &tags[..] {
            [tag] => self.identify(choice, tag)?,
            [] => return self.refuse(format!("missing field `{key}`")),
            _ => return self.refuse(format!("duplicate field `{key}`")),
        };
        let holder = holder(item, variant);
        let is_spent = matches!(rest, Value::Map(_)) || rest.length() == Some(0);
        if variant.payload.style == Style::Unit && is_spent {
            return Ok(holder.with(Vec::new()));
        }
        self.trail().at(Step::Variant(&variant.name), || {
            self.replay(Want::Fields(holder), Replay(&rest, Replays::Once))
        })
    }

    pub(super) fn adjacent_pair<'de, A: SeqAccess<'de>>(
        self,
        item: &'a Name,
        choice: &'a Enum,
        mut seq: A,
    ) -> Result<Value, A::Error> {
        let Some(tag) = seq.next_element_seed(self.seed(Want::Identifier))? else {
            return self.refuse("the elements end before the tag");
        };
        let variant = self.identify(choice, &tag)?;
        let next = || seq.next_element_seed(self.seed(Want::Bare(holder(item, variant))));
        match self.trail().at(Step::Variant(&variant.name), next)? {
            Some(value) => Ok(value),
            None => self.refuse("the elements end before the content"),
        }
    }

    pub(super) fn adjacent_keys<'de, A: MapAccess<'de>>(
        self,
        item: &'a Name,
        choice: &'a Enum,
        mut map: A,
    ) -> Result<Value, A::Error> {
        let Tagging::Adjacent(tag_key, content_key) = &choice.tagging else {
            return self.refuse(format!("expected `{item}`, not a map"));
        };
        let (mut variant, mut early, mut value) = (None, None, None);
        while let Some(key) = map.next_key_seed(self.seed(Want::Identifier))? {
            let is = |known: &String| matches!(&key, Value::Text(name) if name == known);
            match variant {
                None if is(tag_key) => {
                    variant =
                        Some(self.identify(choice, &map.next_value_seed(self.seed(Want::Tag))?)?);
                }
                None if is(content_key) && early.is_none() => {
                    early = Some(map.next_value_seed(Any(self))?);
                }
                Some(variant) if is(content_key) && early.is_none() && value.is_none() => {
                    let next = || map.next_value_seed(self.seed(Want::Bare(holder(item, variant))));
                    value = Some(self.trail().at(Step::Variant(&variant.name), next)?);
                }
                _ if is(tag_key) || is(content_key) => {
                    return self.refuse(format!("duplicate field {key}"));
                }
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        let Some(variant) = variant else {
            return self.refuse(format!("missing field `{tag_key}`"));
        };
        let is_optional = match (variant.payload.style, variant.payload.fields.first()) {
            (Style::Newtype, Some(field)) => {
                matches!(shape(self.schema, &field.ty, Side::Read), Ok(Shape::Option(_)))
            }
            (style, _) => style == Style::Unit,
        };
        match (value, early.or(is_optional.then_some(Value::Unit))) {
            (Some(value), _) => Ok(value),
            (None, Some(buffered)) => {
                self.replay(Want::Bare(holder(item, variant)), Replay(&buffered, Replays::Once))
            }
            (None, None) => self.refuse(format!("missing field `{content_key}`")),
        }
    }
}
