//! Reads a value as `wire` or borsh.

use netfmt_schema::{Codec, Enum, Key, Name, Packing, Payload, Scalar, Schema, Tagging, Type};

use super::bits::Input;
use super::{EMPTY_ELEMENTS, LENGTH_ORDER, Steps, TAG_ORDER, bounded_width, width};
use crate::fault::{Result, refused};
use crate::format::TRAILING;
use crate::shape::{Shape, Side, shape, variant_for};
use crate::trail::{DEPTH, Step, Trail};
use crate::{Value, forms};

pub(crate) fn read(schema: &Schema, ty: &Type, bytes: &[u8], trail: &Trail) -> Result<Value> {
    let mut reader = Reader { schema, trail, input: Input { bytes, position: 0 }, skipped: false };
    let value = reader.value(ty, None)?;
    reader.finish().map(|()| value)
}

struct Reader<'a> {
    schema: &'a Schema,
    trail: &'a Trail,
    input: Input<'a>,
    /// The failure on its way up is a message of an unknown kind, which has been stepped over.
    skipped: bool,
}

impl<'a> Reader<'a> {
    fn finish(&mut self) -> Result<()> {
        self.trail.offset.set(Some(self.input.position / 8));
        self.input.align()?;
        self.trail.offset.set(Some(self.input.position / 8));
        if self.input.left() == 0 { Ok(()) } else { refused(TRAILING) }
    }

    /// `max` bounds the first length.
    fn value(&mut self, ty: &'a Type, max: Option<u64>) -> Result<Value> {
        self.trail.offset.set(Some(self.input.position / 8));
        self.trail.enter()?;
        let value = shape(self.schema, ty, Side::Read).and_then(|shape| self.shaped(shape, max));
        self.trail.leave();
        value
    }

    fn shaped(&mut self, shape: Shape<'a>, max: Option<u64>) -> Result<Value> {
        match shape {
            Shape::Unit => Ok(Value::Unit),
            Shape::Scalar(Scalar::Bytes) => self.bytes(max).map(Value::Bytes),
            Shape::Scalar(Scalar::String) => {
                String::from_utf8(self.bytes(max)?).map(Value::Text).or(refused("it is not UTF-8"))
            }
            Shape::Scalar(scalar) => self.scalar(scalar),
            Shape::Packed(scalar, packing) => self.packed(scalar, packing),
            Shape::Option(ty) => match self.scalar(Scalar::Bool)? {
                Value::Bool(true) => self.value(ty, None).map(Value::some),
                _ => Ok(Value::Option(None)),
            },
            Shape::Seq(ty) => self.sequence(ty, max),
            Shape::Map(key, ty) => {
                let entries = (0..self.length(max)?)
                    .map(|index| Ok((self.element(index, key)?, self.element(index, ty)?)));
                entries.collect::<Result<_>>().map(Value::map)
            }
            Shape::Array(ty, length) => {
                let values = (0..length).map(|index| self.element(index as usize, ty));
                values.collect::<Result<_>>().map(Value::List)
            }
            Shape::Tuple(types) => {
                let values = types.iter().enumerate().map(|(index, ty)| self.element(index, ty));
                values.collect::<Result<_>>().map(Value::Tuple)
            }
            Shape::Bounded(max, ty) => self.value(ty, Some(max)),
            Shape::Only(form, ty) => forms::accept(form, self.value(ty, max)?),
            Shape::Struct(item, payload) => self.payload(item, None, payload),
            Shape::Enum(item, choice) => self.variant(item, choice),
            Shape::Flags(item, flags) => {
                self.trail.meet(item);
                let bits = self.input.take(width(self.schema.codec, flags.repr))?;
                Ok(Value::flags(item, flags, bits))
            }
        }
    }

    fn element(&mut self, index: usize, ty: &'a Type) -> Result<Value> {
        self.trail.at(Step::Index(index), || self.value(ty, None))
    }

    fn scalar(&mut self, scalar: Scalar) -> Result<Value> {
        let count = width(self.schema.codec, scalar);
        let bits = self.input.take(count)?;
        let value = match scalar {
            Scalar::Bool if bits > 1 => return refused(format!("{bits} is neither 0 nor 1")),
            Scalar::Bool => Value::Bool(bits == 1),
            Scalar::F32 => Value::F32(f32::from_bits(bits as u32)),
            Scalar::F64 => Value::F64(f64::from_bits(bits as u64)),
            Scalar::Char => Value::Char(char::try_from(bits as u32).or(refused("it is no char"))?),
            _ => Value::from_bits(bits, count, scalar.is_signed()),
        };
        match self.schema.codec {
            Codec::Borsh => forms::accept("not-nan", value),
            _ => Ok(value),
        }
    }

    fn packed(&mut self, scalar: Scalar, packing: &Packing) -> Result<Value> {
        let is_signed = scalar.is_signed();
        Ok(match packing {
            Packing::Bits(count) => Value::from_bits(self.input.take(*count)?, *count, is_signed),
            Packing::Varint => match self.input.take_code(LENGTH_ORDER)? {
                code if code.checked_shr(scalar.bits().unwrap_or(128)).unwrap_or(0) != 0 => {
                    return refused(format!("it is too large for a {}", scalar.name()));
                }
                code if is_signed => Value::integer((code >> 1) as i128 ^ -((code & 1) as i128)),
                code => Value::Natural(code),
            },
            Packing::Range { start, end, bits } => {
                let number =
                    Steps::new(scalar, start, end, *bits)?.number(self.input.take(*bits)?)?;
                if scalar == Scalar::F32 { Value::F32(number as f32) } else { Value::F64(number) }
            }
        })
    }

    fn length(&mut self, max: Option<u64>) -> Result<usize> {
        let length = match (max, self.schema.codec) {
            (_, Codec::Borsh) => self.input.take(32)?,
            (Some(max), _) => self.input.take(bounded_width(max))?,
            (None, _) => self.input.take_code(LENGTH_ORDER)?,
        };
        match max.unwrap_or(u32::MAX.into()) {
            max if length > max.into() => refused(format!("a length of {length} is over {max}")),
            _ => Ok(length as usize),
        }
    }

    fn bytes(&mut self, max: Option<u64>) -> Result<Vec<u8>> {
        (0..self.length(max)?).map(|_| Ok(self.input.take(8)? as u8)).collect()
    }

    fn sequence(&mut self, ty: &'a Type, max: Option<u64>) -> Result<Value> {
        let (length, mark, mut values) = (self.length(max)?, self.trail.mark(), Vec::new());
        for index in 0..length {
            let start = self.input.position;
            match self.element(index, ty) {
                Ok(_) if self.input.position == start && length > EMPTY_ELEMENTS => {
                    return refused(format!("{length} elements take no bits"));
                }
                Ok(value) => values.push(value),
                Err(_) if self.skipped && self.is_message(ty) => {
                    self.skipped = false;
                    self.trail.back_to(mark);
                }
                Err(fault) => return Err(fault),
            }
        }
        Ok(Value::List(values))
    }

    /// Whether `ty` is a message and nothing more, so that a sequence can drop it.
    fn is_message(&self, mut ty: &'a Type) -> bool {
        for _ in 0..DEPTH {
            ty = match shape(self.schema, ty, Side::Read) {
                Ok(Shape::Enum(_, choice)) => return choice.tagging == Tagging::Messages,
                Ok(Shape::Array(only, 1) | Shape::Tuple([only])) => only,
                Ok(Shape::Struct(_, payload)) if payload.fields.len() == 1 => &payload.fields[0].ty,
                _ => break,
            };
        }
        false
    }

    fn payload(
        &mut self,
        item: &Name,
        variant: Option<&str>,
        payload: &'a Payload,
    ) -> Result<Value> {
        self.trail.meet(item);
        let mut fields = Vec::new();
        for field in &payload.fields {
            let value = self.trail.at(Step::Field(&field.name), || self.value(&field.ty, None))?;
            fields.push((field.name.clone(), value));
        }
        Ok(Value::record(item, variant, payload.style, fields))
    }

    fn variant(&mut self, item: &Name, choice: &'a Enum) -> Result<Value> {
        self.trail.meet(item);
        let tag = match (&choice.tagging, self.schema.codec) {
            (Tagging::Messages, _) => return self.message(item, choice),
            (_, Codec::Borsh) => self.input.take(8)?,
            _ => self.input.take_code(TAG_ORDER)?,
        };
        let variant = variant_for(choice, &Key::Number(tag.try_into().unwrap_or(i128::MAX)))?;
        let step = Step::Variant(&variant.name);
        self.trail.at(step, || self.payload(item, Some(&variant.name), &variant.payload))
    }

    fn message(&mut self, item: &Name, choice: &'a Enum) -> Result<Value> {
        self.input.align()?;
        let (kind, length) = (self.input.take_leb128()?, self.input.take_leb128()? as usize);
        if length > self.input.left() / 8 {
            return refused(format!("the bytes end inside a message of {length}"));
        }
        let (whole, end) = (self.input.bytes, self.input.position / 8 + length);
        self.input.bytes = &whole[..end];
        let result = match variant_for(choice, &Key::Number(kind.into())) {
            Ok(variant) => self.trail.at(Step::Variant(&variant.name), || {
                let value = self.payload(item, Some(&variant.name), &variant.payload)?;
                self.finish().map(|()| value)
            }),
            Err(_) => {
                self.skipped = true;
                refused(format!("kind {kind} is unknown, so the message is skipped"))
            }
        };
        self.input = Input { bytes: whole, position: end * 8 };
        result
    }
}
