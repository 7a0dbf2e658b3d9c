//! Literals, and the constants, functions and methods of std that constants commonly use.

use netfmt_schema::Scalar;

use super::Value;
use super::ty::scalar_named;
use super::value::bounds;

pub(super) fn literal(lit: &syn::Lit, hint: Option<Scalar>) -> Option<Value> {
    let byte = |byte: u8| Value::Int(byte.into(), Some(Scalar::U8));
    let float = |digits: &str, suffix: &str| match scalar_named(suffix).or(hint) {
        Some(Scalar::F32) => Some(Value::float(digits.parse::<f32>().ok()?.into(), true)),
        _ => Some(Value::float(digits.parse().ok()?, false)),
    };
    match lit {
        syn::Lit::Int(int) if int.suffix().starts_with('f') => {
            float(int.base10_digits(), int.suffix())
        }
        syn::Lit::Int(int) => {
            let number = int
                .base10_parse::<i128>()
                .or_else(|_| int.base10_parse::<u128>().map(|bits| bits as i128))
                .ok()?;
            Some(Value::Int(
                number,
                scalar_named(int.suffix()).or(hint).filter(|ty| ty.bits().is_some()),
            ))
        }
        syn::Lit::Float(number) => float(number.base10_digits(), number.suffix()),
        syn::Lit::Bool(value) => Some(Value::Bool(value.value)),
        syn::Lit::Char(value) => Some(Value::Char(value.value())),
        syn::Lit::Byte(value) => Some(byte(value.value())),
        syn::Lit::Str(text) => Some(Value::Str(text.value())),
        syn::Lit::ByteStr(bytes) => {
            Some(Value::List(bytes.value().into_iter().map(byte).collect()))
        }
        _ => None,
    }
}

/// A constant of a primitive type, such as `u16::MAX` or `f32::consts::PI`.
pub(super) fn constant(ty: Scalar, name: &str) -> Option<Value> {
    use std::f64::consts;
    if let Some((least, greatest)) = bounds(ty) {
        return match name {
            "MIN" | "min_value" => Some(Value::Int(least, Some(ty))),
            "MAX" | "max_value" => Some(Value::Int(greatest, Some(ty))),
            "BITS" => Some(Value::Int(ty.bits()?.into(), Some(Scalar::U32))),
            _ => None,
        };
    }
    let number = match name {
        "PI" => consts::PI,
        "TAU" => consts::TAU,
        "FRAC_PI_2" => consts::FRAC_PI_2,
        "FRAC_PI_4" => consts::FRAC_PI_4,
        "SQRT_2" => consts::SQRT_2,
        "E" => consts::E,
        "INFINITY" => f64::INFINITY,
        _ => return None,
    };
    Some(Value::float(number, ty == Scalar::F32))
}

/// A call of another crate's function. An unknown one stands for itself, with its arguments.
pub(super) fn call(path: &[String], args: Vec<Value>) -> Option<Value> {
    let (name, before) = path.split_last()?;
    let owner = before.last().map_or("", |owner| owner);
    if let Some(ty) = scalar_named(owner) {
        return match (name.as_str(), &args[..]) {
            ("from_be_bytes" | "from_le_bytes", [Value::List(bytes)]) => {
                let mut bytes: Vec<i128> =
                    bytes.iter().map(Value::as_int).collect::<Option<_>>()?;
                if name == "from_le_bytes" {
                    bytes.reverse();
                }
                ty.bits().map(|_| {
                    Value::int(bytes.iter().fold(0, |number, byte| number << 8 | byte), Some(ty))
                })
            }
            (_, []) => constant(ty, name),
            (_, [receiver, args @ ..]) => method(&receiver.cast(ty)?, name, args),
        };
    }
    let units = [
        ("from_secs", 1_000_000_000),
        ("from_millis", 1_000_000),
        ("from_micros", 1000),
        ("from_nanos", 1),
    ];
    if let (Some((_, unit)), "Duration", [Value::Int(count, _)]) =
        (units.iter().find(|(unit, _)| unit == name), owner, &args[..])
    {
        return Some(Value::Built(
            "nanoseconds".into(),
            vec![("0".into(), Value::Int(count.checked_mul(*unit)?, None))],
        ));
    }
    let is_constructor =
        name == "new" || name == "new_unchecked" || name.starts_with(char::is_uppercase);
    let label = if owner.starts_with(char::is_uppercase) {
        format!("{owner}::{name}")
    } else {
        name.clone()
    };
    is_constructor.then(|| Value::Built(label, positional(args)))
}

pub(super) fn positional(args: Vec<Value>) -> Vec<(String, Value)> {
    args.into_iter().enumerate().map(|(at, value)| (at.to_string(), value)).collect()
}

pub(super) fn method(receiver: &Value, name: &str, args: &[Value]) -> Option<Value> {
    let length = |length: usize| Some(Value::Int(length.try_into().ok()?, Some(Scalar::U64)));
    let (number, ty) = match (receiver, name) {
        (Value::List(values), "len") => return length(values.len()),
        (Value::Str(text), "len") => return length(text.len()),
        (Value::Built(..), "unwrap" | "expect") => return Some(receiver.clone()),
        (Value::Built(label, fields), "get") if label.starts_with("NonZero") => {
            return Some(fields.first()?.1.clone());
        }
        (Value::Built(label, ends), "start" | "end") if label == "RangeInclusive" => {
            return Some(ends.iter().find(|(key, _)| key == name)?.1.clone());
        }
        (Value::Int(number, ty), _) => (*number, *ty),
        _ => return None,
    };
    let result = match (name, args.first().and_then(Value::as_int)) {
        // A `bitflags!` value is kept as its integer.
        ("bits", None) => number,
        ("union", Some(other)) => number | other,
        ("intersection", Some(other)) => number & other,
        ("difference", Some(other)) => number & !other,
        ("pow", Some(power)) => number.checked_pow(power.try_into().ok()?)?,
        ("min", Some(other)) => number.min(other),
        ("max", Some(other)) => number.max(other),
        ("abs", None) => number.checked_abs()?,
        ("wrapping_add", Some(other)) => number.wrapping_add(other),
        ("wrapping_sub", Some(other)) => number.wrapping_sub(other),
        ("wrapping_mul", Some(other)) => number.wrapping_mul(other),
        ("div_ceil", Some(other)) if number >= 0 && other > 0 => {
            (number as u128).div_ceil(other as u128) as i128
        }
        ("next_power_of_two", None) => {
            u128::try_from(number).ok()?.checked_next_power_of_two()? as i128
        }
        ("ilog2", None) => {
            return Some(Value::Int(number.checked_ilog2()?.into(), Some(Scalar::U32)));
        }
        ("trailing_zeros", None) if number != 0 => {
            return Some(Value::Int(number.trailing_zeros().into(), Some(Scalar::U32)));
        }
        _ => return None,
    };
    Some(Value::int(result, ty))
}
