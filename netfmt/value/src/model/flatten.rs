//! How a `#[serde(flatten)]` field takes its share of the keys that its parent did not know.

use netfmt_schema::{Key, Style, Tagging, Type};
use serde::de::Error;

use super::buffered::{Replay, Replays};
use super::reader::{Holder, Reader, Want};
use crate::Value;
use crate::shape::{Shape, Side, shape};

type Entries = Vec<(Value, Value)>;

impl<'a> Reader<'a> {
    pub(super) fn flattened<E: Error>(self, ty: &'a Type, left: &mut Entries) -> Result<Value, E> {
        self.nested(|| self.share(ty, left))
    }

    fn share<E: Error>(self, ty: &'a Type, left: &mut Entries) -> Result<Value, E> {
        let is_among = |keys: &[Key], key: &Value| matches!(key, Value::Text(name) if keys.contains(&Key::Name(name.clone())));
        self.check(self.trail().spend(left.len()))?;
        let share: Entries = match self.check(shape(self.schema, ty, Side::Read))? {
            Shape::Unit => return Ok(Value::Unit),
            Shape::Option(inner) => {
                return Ok(Value::Option(
                    self.attempt(|| self.flattened(inner, left))?.map(Box::new),
                ));
            }
            Shape::Struct(item, payload) => {
                let holder = Holder { item, variant: None, payload };
                match payload.style {
                    Style::Unit => return Ok(holder.with(Vec::new())),
                    Style::Newtype => {
                        return self.only_field(holder, |ty| self.flattened(ty, left));
                    }
                    _ if holder.flattens() => left.clone(),
                    _ => {
                        let is_own = |(key, _): &mut (Value, Value)| {
                            payload.fields.iter().any(|field| is_among(&field.keys.read, key))
                        };
                        left.extract_if(.., is_own).collect()
                    }
                }
            }
            Shape::Enum(_, choice) if choice.variants.iter().all(|it| !it.untagged) => {
                match &choice.tagging {
                    Tagging::External => {
                        let is_variant = |(key, _): &mut (Value, Value)| {
                            choice.variants.iter().any(|it| is_among(&it.keys.read, key))
                        };
                        left.extract_if(.., is_variant).take(1).collect()
                    }
                    Tagging::Adjacent(tag, content) => {
                        let keys = [tag, content].map(|key| Key::Name(key.clone()));
                        left.extract_if(.., |(key, _)| is_among(&keys, key)).collect()
                    }
                    _ => left.clone(),
                }
            }
            // A map looks at every key, and takes none away.
            _ => left.clone(),
        };
        self.replay(Want::Type(ty), Replay(&Value::Map(share), Replays::Once))
    }
}
