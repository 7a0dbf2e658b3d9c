//! The value of a constant expression, and arithmetic on it.

use std::fmt;

use netfmt_schema::Scalar;
use syn::BinOp;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    /// With its type, where that is known. A `u128` is kept as its bits.
    Int(i128, Option<Scalar>),
    /// The bits of an `f64`, and whether the type is `f32`.
    Float(u64, bool),
    Bool(bool),
    Char(char),
    Str(String),
    /// An array, slice or tuple.
    List(Vec<Value>),
    /// A struct's fields, or a variant's or another crate's constructor's with its name.
    Built(String, Vec<(String, Value)>),
    /// A variant with no fields, and its discriminant.
    Variant(String, i128),
}

impl Value {
    /// `number` wrapped into the type, as `as` does.
    pub(super) fn int(number: i128, ty: Option<Scalar>) -> Self {
        let spare = 128 - ty.and_then(Scalar::bits).unwrap_or(128);
        let wrapped = match ty.is_some_and(Scalar::is_signed) {
            true => (number << spare) >> spare,
            false => (((number << spare) as u128) >> spare) as i128,
        };
        Self::Int(wrapped, ty.filter(|ty| ty.bits().is_some()))
    }

    pub(super) fn float(number: f64, is_single: bool) -> Self {
        Self::Float(if is_single { f64::from(number as f32) } else { number }.to_bits(), is_single)
    }

    pub(super) fn untyped(self) -> Self {
        match self {
            Self::Int(number, _) => Self::Int(number, None),
            other => other,
        }
    }

    pub(super) fn scalar(&self) -> Option<Scalar> {
        match self {
            Self::Int(_, ty) => *ty,
            Self::Float(_, is_single) => Some(if *is_single { Scalar::F32 } else { Scalar::F64 }),
            _ => None,
        }
    }

    /// The integer that it is, or that it is a newtype around.
    pub(crate) fn as_int(&self) -> Option<i128> {
        match self {
            Self::Int(number, _) | Self::Variant(_, number) => Some(*number),
            Self::Built(_, fields) if fields.len() == 1 => fields[0].1.as_int(),
            _ => None,
        }
    }

    pub(crate) fn cast(&self, to: Scalar) -> Option<Self> {
        let is_float = matches!(to, Scalar::F32 | Scalar::F64);
        let number = match self {
            Self::Float(bits, _) if is_float => {
                return Some(Self::float(f64::from_bits(*bits), to == Scalar::F32));
            }
            Self::Float(bits, _) => {
                let (least, greatest) = bounds(to)?;
                (f64::from_bits(*bits) as i128).clamp(least, greatest.max(0))
            }
            Self::Int(number, _) | Self::Variant(_, number) => *number,
            Self::Bool(value) => (*value).into(),
            Self::Char(value) => u32::from(*value).into(),
            _ => return None,
        };
        match to {
            _ if is_float => Some(Self::float(number as f64, to == Scalar::F32)),
            Scalar::Char => Some(Self::Char(u8::try_from(number).ok()?.into())),
            _ => to.bits().map(|_| Self::int(number, Some(to))),
        }
    }

    pub(super) fn apply(&self, op: &BinOp, right: &Self) -> Option<Self> {
        if let Some(order) = self.order(right) {
            let answer = match op {
                BinOp::Eq(_) => Some(order.is_eq()),
                BinOp::Ne(_) => Some(order.is_ne()),
                BinOp::Lt(_) => Some(order.is_lt()),
                BinOp::Le(_) => Some(order.is_le()),
                BinOp::Gt(_) => Some(order.is_gt()),
                BinOp::Ge(_) => Some(order.is_ge()),
                _ => None,
            };
            if let Some(answer) = answer {
                return Some(Self::Bool(answer));
            }
        }
        match (self, right) {
            (Self::Int(a, ty), Self::Int(b, other)) => {
                let is_shift = matches!(op, BinOp::Shl(_) | BinOp::Shr(_));
                Some(Self::int(arithmetic(*a, op, *b)?, if is_shift { *ty } else { ty.or(*other) }))
            }
            (Self::Float(a, is_single), Self::Float(b, other)) => {
                let narrow = |bits: &u64| {
                    if *is_single || *other {
                        f64::from(f64::from_bits(*bits) as f32)
                    } else {
                        f64::from_bits(*bits)
                    }
                };
                let (a, b) = (narrow(a), narrow(b));
                let number = match op {
                    BinOp::Add(_) => a + b,
                    BinOp::Sub(_) => a - b,
                    BinOp::Mul(_) => a * b,
                    BinOp::Div(_) => a / b,
                    BinOp::Rem(_) => a % b,
                    _ => return None,
                };
                Some(Self::float(number, *is_single || *other))
            }
            (Self::Bool(a), Self::Bool(b)) => match op {
                BinOp::And(_) | BinOp::BitAnd(_) => Some(Self::Bool(*a && *b)),
                BinOp::Or(_) | BinOp::BitOr(_) => Some(Self::Bool(*a || *b)),
                _ => None,
            },
            _ => None,
        }
    }

    fn order(&self, other: &Self) -> Option<std::cmp::Ordering> {
        match (self, other) {
            (Self::Int(a, _), Self::Int(b, _)) => Some(a.cmp(b)),
            (Self::Float(a, _), Self::Float(b, _)) => {
                f64::from_bits(*a).partial_cmp(&f64::from_bits(*b))
            }
            (Self::Bool(a), Self::Bool(b)) => Some(a.cmp(b)),
            _ => None,
        }
    }

    /// How many parts it has, to keep constants that double one another from filling memory.
    pub(super) fn size(&self) -> usize {
        match self {
            Self::List(values) => 1 + values.iter().map(Self::size).sum::<usize>(),
            Self::Built(_, fields) => {
                1 + fields.iter().map(|(_, value)| value.size()).sum::<usize>()
            }
            Self::Str(text) => 1 + text.len() / 16,
            _ => 1,
        }
    }
}

/// An integer type's least and greatest values.
pub(super) fn bounds(ty: Scalar) -> Option<(i128, i128)> {
    let spare = 128 - ty.bits()?;
    Some(if ty.is_signed() {
        (i128::MIN >> spare, i128::MAX >> spare)
    } else {
        (0, (u128::MAX >> spare) as i128)
    })
}

fn arithmetic(a: i128, op: &BinOp, b: i128) -> Option<i128> {
    match op {
        BinOp::Add(_) => a.checked_add(b),
        BinOp::Sub(_) => a.checked_sub(b),
        BinOp::Mul(_) => a.checked_mul(b),
        BinOp::Div(_) => a.checked_div(b),
        BinOp::Rem(_) => a.checked_rem(b),
        BinOp::BitAnd(_) => Some(a & b),
        BinOp::BitOr(_) => Some(a | b),
        BinOp::BitXor(_) => Some(a ^ b),
        BinOp::Shl(_) => a.checked_shl(b.try_into().ok()?),
        BinOp::Shr(_) => a.checked_shr(b.try_into().ok()?),
        _ => None,
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number, Some(Scalar::U128)) => (*number as u128).fmt(f),
            Self::Int(number, _) => number.fmt(f),
            Self::Float(bits, true) => write!(f, "{:?}", f64::from_bits(*bits) as f32),
            Self::Float(bits, false) => write!(f, "{:?}", f64::from_bits(*bits)),
            Self::Bool(value) => value.fmt(f),
            // Rust's own escapes follow its Unicode tables, which a record must not depend on.
            Self::Char(value) => write!(f, "'{value}'"),
            Self::Str(text) => f.write_str(&netfmt_schema::quote(text)),
            Self::List(values) => {
                write!(f, "[{}]", values.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Variant(name, _) => f.write_str(name),
            Self::Built(name, fields) if name.is_empty() && fields.len() == 1 => fields[0].1.fmt(f),
            Self::Built(name, fields) => {
                let field = |(name, value): &(String, Self)| match name.parse::<usize>() {
                    Ok(_) => value.to_string(),
                    Err(_) => format!("{name}: {value}"),
                };
                write!(f, "{name}({})", fields.iter().map(field).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
