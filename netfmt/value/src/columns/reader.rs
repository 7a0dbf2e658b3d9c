//! Reads a value as bitcode's derive does.

use netfmt_schema::{Enum, Name, Payload, Scalar, Schema, Type};

use super::numbers::Input;
use super::{LONG, width};
use crate::fault::{Result, misfit, refused};
use crate::format::TRAILING;
use crate::shape::{Shape, Side, shape};
use crate::trail::{Step, Trail};
use crate::{Value, forms};

pub(crate) fn read(schema: &Schema, ty: &Type, bytes: &[u8], trail: &Trail) -> Result<Value> {
    let mut reader = Reader { schema, trail, input: Input { unread: bytes }, total: bytes.len() };
    let value = reader.column(ty, 1)?.pop().map_or_else(misfit, Ok);
    reader.note_offset();
    if reader.input.unread.is_empty() { value } else { refused(TRAILING) }
}

struct Reader<'a> {
    schema: &'a Schema,
    trail: &'a Trail,
    input: Input<'a>,
    total: usize,
}

/// Cuts a column into runs of the given lengths.
fn cut<T>(all: Vec<T>, lengths: impl IntoIterator<Item = usize>) -> impl Iterator<Item = Vec<T>> {
    let mut all = all.into_iter();
    lengths.into_iter().map(move |length| all.by_ref().take(length).collect())
}

fn sum(lengths: &[usize]) -> usize {
    lengths.iter().fold(0, |sum, length| sum.saturating_add(*length))
}

impl<'a> Reader<'a> {
    fn note_offset(&self) {
        self.trail.offset.set(Some(self.total - self.input.unread.len()));
    }

    fn column(&mut self, ty: &'a Type, count: usize) -> Result<Vec<Value>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        self.note_offset();
        self.trail.spend(count - 1)?;
        self.trail.enter()?;
        let values = self.shaped(shape(self.schema, ty, Side::Read)?, count);
        self.trail.leave();
        values
    }

    fn shaped(&mut self, shape: Shape<'a>, count: usize) -> Result<Vec<Value>> {
        Ok(match shape {
            Shape::Unit => vec![Value::Unit; count],
            Shape::Scalar(scalar) | Shape::Packed(scalar, _) => self.scalars(scalar, count)?,
            Shape::Flags(item, flags) => {
                self.trail.meet(item);
                let numbers = self.input.integers(count, width(flags.repr))?;
                numbers.into_iter().map(|bits| Value::flags(item, flags, bits)).collect()
            }
            Shape::Option(ty) => {
                let lengths: Vec<_> =
                    self.input.below(count, 2)?.iter().map(|it| *it as usize).collect();
                let runs = cut(self.column(ty, sum(&lengths))?, lengths);
                runs.map(|mut run| Value::Option(run.pop().map(Box::new))).collect()
            }
            Shape::Seq(ty) => {
                let lengths = self.lengths(count)?;
                cut(self.column(ty, sum(&lengths))?, lengths).map(Value::List).collect()
            }
            Shape::Array(ty, length) => {
                let lengths = vec![usize::try_from(length).unwrap_or(usize::MAX); count];
                cut(self.column(ty, sum(&lengths))?, lengths).map(Value::List).collect()
            }
            Shape::Map(key, ty) => {
                let lengths = self.lengths(count)?;
                let keys = self.column(key, sum(&lengths))?;
                let entries = keys.into_iter().zip(self.column(ty, sum(&lengths))?).collect();
                cut(entries, lengths).map(Value::map).collect()
            }
            Shape::Tuple(types) => {
                let parts = types.iter().enumerate().map(|(index, ty)| (Step::Index(index), ty));
                self.rows(parts.collect(), count)?.into_iter().map(Value::Tuple).collect()
            }
            Shape::Bounded(max, ty) => match self.column(ty, count)? {
                values if values.iter().any(|it| it.length().unwrap_or(0) as u64 > max) => {
                    return refused(format!("it is longer than {max}"));
                }
                values => values,
            },
            Shape::Only(form, ty) => {
                return self
                    .column(ty, count)?
                    .into_iter()
                    .map(|it| forms::accept(form, it))
                    .collect();
            }
            Shape::Struct(item, payload) => self.payloads(item, None, payload, count)?,
            Shape::Enum(item, choice) => self.variants(item, choice, count)?,
        })
    }

    fn rows(&mut self, parts: Vec<(Step<'_>, &'a Type)>, count: usize) -> Result<Vec<Vec<Value>>> {
        let mut rows = vec![Vec::new(); count];
        for (step, ty) in parts {
            let column = self.trail.at(step, || self.column(ty, count))?;
            rows.iter_mut().zip(column).for_each(|(row, value)| row.push(value));
        }
        Ok(rows)
    }

    fn payloads(
        &mut self,
        item: &Name,
        variant: Option<&str>,
        payload: &'a Payload,
        count: usize,
    ) -> Result<Vec<Value>> {
        self.trail.meet(item);
        let parts = payload.fields.iter().map(|field| (Step::Field(&field.name), &field.ty));
        let record = |row| {
            let fields = payload.fields.iter().map(|field| field.name.clone()).zip(row);
            Value::record(item, variant, payload.style, fields.collect())
        };
        Ok(self.rows(parts.collect(), count)?.into_iter().map(record).collect())
    }

    fn variants(&mut self, item: &Name, choice: &'a Enum, count: usize) -> Result<Vec<Value>> {
        self.trail.meet(item);
        let tags = match choice.variants.len() {
            0 => return refused(format!("`{item}` has no variants")),
            1 => vec![0; count],
            variants => self.input.below(count, variants)?,
        };
        let (trail, mut columns) = (self.trail, Vec::new());
        for (tag, variant) in (0..).zip(&choice.variants) {
            let count = tags.iter().filter(|it| **it == tag).count();
            let read = || self.payloads(item, Some(&variant.name), &variant.payload, count);
            columns.push(trail.at(Step::Variant(&variant.name), read)?.into_iter());
        }
        Ok(tags.into_iter().filter_map(|tag| columns[tag as usize].next()).collect())
    }

    fn lengths(&mut self, count: usize) -> Result<Vec<usize>> {
        let short = self.input.integers(count, 1)?;
        let is_long = |length: &u128| *length == LONG.into();
        let mut long =
            self.input.integers(short.iter().filter(|it| is_long(it)).count(), 8)?.into_iter();
        let lengths =
            short.iter().filter_map(|it| if is_long(it) { long.next() } else { Some(*it) });
        Ok(lengths.map(|length| usize::try_from(length).unwrap_or(usize::MAX)).collect())
    }

    fn scalars(&mut self, scalar: Scalar, count: usize) -> Result<Vec<Value>> {
        let numbers = match scalar {
            Scalar::String => {
                let lengths = self.lengths(count)?;
                let texts = cut(self.input.bytes(sum(&lengths))?.to_vec(), lengths);
                let texts = texts.map(|bytes| String::from_utf8(bytes).map(Value::Text));
                return texts.collect::<Result<_, _>>().or(refused("it is not UTF-8"));
            }
            Scalar::Bytes => {
                let lengths = self.lengths(count)?;
                let bytes =
                    self.input.integers(sum(&lengths), 1)?.iter().map(|it| *it as u8).collect();
                return Ok(cut(bytes, lengths).map(Value::Bytes).collect());
            }
            Scalar::Bool => self.input.below(count, 2)?,
            Scalar::F32 => {
                let low = self.input.plain(count, 3)?.into_iter();
                low.zip(self.input.plain(count, 1)?).map(|(low, high)| high << 24 | low).collect()
            }
            _ => self.input.integers(count, width(scalar))?,
        };
        let value = |bits: u128| match scalar {
            Scalar::Bool => Ok(Value::Bool(bits == 1)),
            Scalar::F32 => Ok(Value::F32(f32::from_bits(bits as u32))),
            Scalar::F64 => Ok(Value::F64(f64::from_bits(bits as u64))),
            Scalar::Char => {
                char::try_from(bits as u32).map(Value::Char).or(refused("it is no char"))
            }
            _ => Ok(Value::from_bits(bits, 8 * width(scalar) as u32, scalar.is_signed())),
        };
        numbers.into_iter().map(value).collect()
    }
}
