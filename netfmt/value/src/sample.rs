//! Makes small values that lead to a changed item, and say as little as they can elsewhere.

use netfmt_compat::Path;
use netfmt_schema::{Body, Enum, Flags, Name, Packing, Payload, Scalar, Schema, Type, Variant};

use crate::fault::{Result, refused, unknown};
use crate::packed::Steps;
use crate::shape::{Shape, Side, in_order, shape};
use crate::trail::DEPTH;
use crate::{Value, forms};

/// The most values in one sample, counting those that are tried and dropped.
const VALUES: usize = 10_000;
/// A longer `max` is not filled.
const LONGEST: u64 = 300;
/// How many items deep the changed part of a sample is filled in.
const RICH: u8 = 3;
/// Small numbers count up to this and start again, so that every type holds them.
const SMALL: u128 = 99;

/// What the changed part of a sample holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Taste {
    /// Distinct small numbers, `Some`, and one element.
    Small,
    /// Zero, `None` and no elements.
    Empty,
    /// The greatest numbers, and two equal elements.
    Greatest,
    /// The least numbers, and three elements.
    Least,
    /// Any of these for each value.
    Mixed,
}

/// What a part of a sample is for.
#[derive(Clone, Copy)]
struct Aim<'r> {
    /// What is left of the way to the change.
    route: &'r [&'r Path],
    /// For how many more items options and collections are filled.
    rich: u8,
    is_changed: bool,
}

const FILLER: Aim<'static> = Aim { route: &[], rich: 0, is_changed: false };

pub(crate) struct Sampler<'a> {
    schema: &'a Schema,
    reader: &'a Schema,
    taste: Taste,
    /// Which variant or flag to take where the route names none.
    turn: usize,
    random: fastrand::Rng,
    counter: u128,
    spent: usize,
    /// The items that are being made, and a blank for each other level.
    open: Vec<Option<&'a Name>>,
}

impl<'a> Sampler<'a> {
    pub(crate) fn new([schema, reader]: [&'a Schema; 2], taste: Taste, turn: usize) -> Self {
        let random = fastrand::Rng::with_seed(turn as u64);
        Self { schema, reader, taste, turn, random, counter: 0, spent: 0, open: Vec::new() }
    }

    pub(crate) fn sample(mut self, ty: &'a Type, route: &[&Path]) -> Result<Value> {
        let is_changed = route.len() <= 1;
        self.value(ty, Aim { route, rich: RICH, is_changed })
    }

    fn taste(&mut self, aim: Aim<'_>) -> Taste {
        use Taste::{Empty, Greatest, Least, Mixed, Small};
        match self.taste {
            _ if !aim.is_changed || !aim.route.is_empty() => Small,
            Mixed => [Small, Small, Empty, Greatest, Least][self.random.usize(..5)],
            taste => taste,
        }
    }

    fn next(&mut self) -> u128 {
        self.counter = self.counter % SMALL + 1;
        self.counter
    }

    fn value(&mut self, ty: &'a Type, aim: Aim<'_>) -> Result<Value> {
        self.spent += 1;
        if self.spent > VALUES || self.open.len() >= DEPTH {
            return unknown("the smallest message that holds it is too large");
        }
        let shape = shape(self.schema, ty, Side::Write)?;
        let item = match shape {
            Shape::Struct(item, _) | Shape::Enum(item, _) => Some(item),
            _ => None,
        };
        let is_again = item.is_some() && self.open.iter().filter(|it| **it == item).count() > 1;
        if is_again && aim.rich == 0 {
            return unknown("it holds itself without end");
        }
        self.open.push(item);
        let value = self.shaped(shape, aim);
        self.open.pop();
        value
    }

    fn shaped(&mut self, shape: Shape<'a>, aim: Aim<'_>) -> Result<Value> {
        Ok(match shape {
            Shape::Unit => Value::Unit,
            Shape::Scalar(scalar) => self.scalar(scalar, aim),
            Shape::Packed(scalar, packing) => self.packed(scalar, packing, aim)?,
            Shape::Option(ty) => Value::Option(self.some(ty, aim, 1)?.pop().map(Box::new)),
            Shape::Seq(ty) => Value::List(self.some(ty, aim, usize::MAX)?),
            Shape::Map(key, ty) => {
                let mut entries = Vec::new();
                for value in self.some(ty, aim, 1)? {
                    entries.push((self.value(key, aim)?, value));
                }
                Value::Map(entries)
            }
            Shape::Array(ty, length) => {
                let each = (0..length).map(|at| self.value(ty, if at == 0 { aim } else { FILLER }));
                Value::List(each.collect::<Result<_>>()?)
            }
            Shape::Tuple(types) => {
                Value::Tuple(types.iter().map(|ty| self.value(ty, aim)).collect::<Result<_>>()?)
            }
            Shape::Bounded(max, ty) => {
                let is_wanted_full = self.taste(aim) == Taste::Greatest && max <= LONGEST;
                let value = self.value(ty, aim)?;
                let copies = max as usize / value.length().unwrap_or(1).max(1);
                let is_full = is_wanted_full && self.affords(&value, copies);
                let value = bounded(value, max, is_full);
                match crate::shape::shape(self.schema, ty, Side::Write)? {
                    Shape::Only(form, _) => forms::conform(form, value),
                    _ => value,
                }
            }
            Shape::Only(forms::ANY, _) => Value::Natural(self.next()),
            Shape::Only(form, ty) => forms::conform(form, self.value(ty, aim)?),
            Shape::Struct(item, payload) => self.payload(item, None, payload, aim)?,
            Shape::Enum(item, choice) => self.variant(item, choice, aim)?,
            Shape::Flags(item, flags) => self.flags(item, flags, aim),
        })
    }

    /// The contents of an option or collection.
    fn some(&mut self, ty: &'a Type, aim: Aim<'_>, most: usize) -> Result<Vec<Value>> {
        let taste = self.taste(aim);
        if aim.rich == 0 || taste == Taste::Empty {
            return Ok(Vec::new());
        }
        let first = match self.value(ty, aim) {
            Ok(first) => first,
            Err(_) if !aim.is_changed && aim.route.is_empty() => return Ok(Vec::new()),
            Err(fault) => return Err(fault),
        };
        let count = match taste {
            Taste::Greatest => 2,
            Taste::Least => 3,
            // Several, for the codecs that pack elements together.
            _ if self.taste == Taste::Mixed => self.random.usize(1..=3),
            _ => 1,
        };
        let count = count.min(most);
        let is_repeated = self.affords(&first, count - 1);
        Ok(vec![first; if is_repeated { count } else { 1 }])
    }

    /// Pays for more copies of a value, if that leaves room for the rest. Lists in lists multiply.
    fn affords(&mut self, value: &Value, copies: usize) -> bool {
        let spent = self.spent.saturating_add(value.to_string().len().saturating_mul(copies));
        if spent <= VALUES / 2 {
            self.spent = spent;
        }
        self.spent == spent
    }

    fn scalar(&mut self, scalar: Scalar, aim: Aim<'_>) -> Value {
        if let Some(width) = scalar.bits() {
            return self.integer(width, scalar.is_signed(), aim);
        }
        let (taste, count) = (self.taste(aim), self.next());
        let letter = char::from(b'a' + ((count - 1) % 26) as u8);
        let float = match taste {
            Taste::Empty => 0.0,
            // An `f32` cannot hold this.
            Taste::Greatest => 16_777_217.0,
            Taste::Least => -0.1,
            _ => count as f64 + 0.5,
        };
        match (scalar, taste) {
            (Scalar::Bool, Taste::Small) => Value::Bool(count % 2 == 1),
            (Scalar::Bool, _) => Value::Bool(taste == Taste::Greatest),
            (Scalar::F32, _) => Value::F32(float as f32),
            (Scalar::F64, _) => Value::F64(float),
            (Scalar::Char, Taste::Greatest) => Value::Char('é'),
            (Scalar::Char, _) => Value::Char(letter),
            (Scalar::String, Taste::Empty) => Value::Text(String::new()),
            (Scalar::String, Taste::Greatest) => Value::Text(format!("{letter}é")),
            (Scalar::String, _) => Value::Text(letter.to_string()),
            (_, Taste::Empty) => Value::Bytes(Vec::new()),
            (_, Taste::Greatest) => Value::Bytes(vec![u8::MAX; 2]),
            _ => Value::Bytes(vec![count as u8]),
        }
    }

    fn integer(&mut self, width: u32, is_signed: bool, aim: Aim<'_>) -> Value {
        let spare = 128 - width.clamp(1, 128) + u32::from(is_signed);
        let greatest = u128::MAX.checked_shr(spare).unwrap_or(0);
        match self.taste(aim) {
            Taste::Greatest => Value::Natural(greatest),
            Taste::Least if is_signed => Value::Negative((!greatest).cast_signed()),
            Taste::Least | Taste::Empty => Value::Natural(0),
            _ => Value::Natural(self.next() & greatest),
        }
    }

    fn packed(&mut self, scalar: Scalar, packing: &Packing, aim: Aim<'_>) -> Result<Value> {
        let (steps, taste) = match packing {
            Packing::Bits(width) => return Ok(self.integer(*width, scalar.is_signed(), aim)),
            Packing::Varint => return Ok(self.scalar(scalar, aim)),
            Packing::Range { start, end, bits } => {
                (Steps::new(scalar, start, end, *bits)?, self.taste(aim))
            }
        };
        // The ends and the middle come back exactly, and so make short numbers.
        let half = match taste {
            Taste::Least => 0,
            Taste::Empty => 1,
            Taste::Greatest => 2,
            _ => 2 - (self.next() + 2) % 3,
        };
        let number = steps.number(steps.last / 2 * half)?;
        Ok(if scalar == Scalar::F32 { Value::F32(number as f32) } else { Value::F64(number) })
    }

    fn payload(
        &mut self,
        item: &'a Name,
        variant: Option<&str>,
        payload: &'a Payload,
        aim: Aim<'_>,
    ) -> Result<Value> {
        let here = steer(aim.route, item);
        let mut fields = Vec::new();
        for field in in_order(self.schema, payload) {
            if field.keys.write.is_none() {
                continue;
            }
            let inner = match here {
                // Not every `u32` is a count of nanoseconds.
                _ if field.name.starts_with("nanos") => FILLER,
                None => Aim { rich: aim.rich.saturating_sub(1), ..aim },
                Some((path, route)) => {
                    let named = path
                        .field
                        .as_ref()
                        .filter(|it| payload.fields.iter().any(|field| field.name == **it));
                    match named.is_none_or(|name| *name == field.name) {
                        true => Aim { route, rich: RICH, is_changed: route.is_empty() },
                        false => Aim { rich: route.is_empty().into(), ..FILLER },
                    }
                }
            };
            fields.push((field.name.clone(), self.value(&field.ty, inner)?));
        }
        Ok(Value::record(item, variant, payload.style, fields))
    }

    fn variant(&mut self, item: &'a Name, choice: &'a Enum, aim: Aim<'_>) -> Result<Value> {
        let mut variants: Vec<&Variant> =
            choice.variants.iter().filter(|it| it.keys.write.is_some()).collect();
        let here = steer(aim.route, item);
        let named = here.and_then(|(path, _)| path.variant.as_ref());
        let is_last = here.is_some_and(|(_, route)| route.is_empty());
        let is_free = is_last || (aim.is_changed && aim.rich > 0);
        match variants.iter().position(|it| Some(&it.name) == named) {
            // A variant that is added, moved or removed may show best in its neighbours.
            Some(at) if !is_last || self.taste != Taste::Mixed => variants = vec![variants[at]],
            _ if is_free && self.taste == Taste::Mixed => self.random.shuffle(&mut variants),
            _ if is_free => {
                let first = self.turn % variants.len().max(1);
                variants.rotate_left(first);
            }
            _ => variants.sort_by_cached_key(|it| {
                (!self.is_shared(item, it), it.catch_all, it.payload.fields.len())
            }),
        }
        let mut result = refused(format!("`{item}` has no variant that is sent"));
        for variant in variants {
            result = self.payload(item, Some(&variant.name), &variant.payload, aim);
            if result.is_ok() || self.spent > VALUES {
                break;
            }
        }
        result
    }

    /// Whether the reader has this variant under the same key, so that it brings no fault of its own.
    fn is_shared(&self, item: &Name, variant: &Variant) -> bool {
        let Some(Body::Enum(other)) = self.reader.items.get(item).map(|it| &it.body) else {
            return true;
        };
        other.variants.iter().any(|it| it.name == variant.name && it.keys == variant.keys)
    }

    fn flags(&mut self, item: &Name, flags: &Flags, aim: Aim<'_>) -> Value {
        let here = steer(aim.route, item);
        let name = here.and_then(|(path, _)| path.field.as_ref().or(path.variant.as_ref()));
        let named = flags.flags.iter().find(|flag| Some(&flag.name) == name);
        let in_turn = flags.flags.get(self.turn % flags.flags.len().max(1));
        let chosen = named.or(in_turn.filter(|_| here.is_some() || aim.is_changed));
        let bits = match chosen {
            Some(_) if named.is_none() && self.taste == Taste::Greatest => {
                flags.flags.iter().fold(0, |all, flag| all | flag.mask)
            }
            _ => chosen.map_or(0, |flag| flag.mask),
        };
        Value::flags(item, flags, bits)
    }
}

/// The last of the route's next steps within `item`, and the route after it.
fn steer<'r>(route: &'r [&'r Path], item: &Name) -> Option<(&'r Path, &'r [&'r Path])> {
    let start = route.iter().position(|path| path.item == *item)?;
    let mut last = start;
    // A field ends the stay, even if it leads to the same item again.
    while route[last].field.is_none() && route.get(last + 1).is_some_and(|it| it.item == *item) {
        last += 1;
    }
    Some((route[last], &route[last + 1..]))
}

/// `value` within `max`, and as long as that if it is to be full.
fn bounded(value: Value, max: u64, is_full: bool) -> Value {
    let now = value.length().unwrap_or(0) as u64;
    let length = if is_full { max } else { now.min(max) } as usize;
    match value {
        Value::Text(text) => {
            Value::Text(text.chars().filter(char::is_ascii).cycle().take(length).collect())
        }
        Value::List(values) => Value::List(values.into_iter().cycle().take(length).collect()),
        Value::Bytes(bytes) => Value::Bytes(bytes.into_iter().cycle().take(length).collect()),
        Value::Map(entries) => Value::Map(entries.into_iter().take(length).collect()),
        other => other,
    }
}
