//! Judges the keys on a field of a plain struct or of a variant.

use syn::{Error, Expr, Lit, RangeLimits, Result, UnOp};

use crate::keys::{Keys, Place};
use crate::model::{Coding, Field, Scalar};

pub(crate) fn field(syntax: &syn::Field) -> Result<Field<'_>> {
    let keys = Keys::read(&syntax.attrs, Place::Field)?;
    let coding = if let Some(bit) = &keys.bit {
        return Err(bit.error(
            "`bit` is for the fields of a `#[wire(flags = ..)]` struct; a number's width is `bits`",
        ));
    } else if keys.skip.is_some() {
        keys.alone("skip")?;
        Coding::Skip
    } else if let Some(with) = &keys.with {
        keys.alone("with")?;
        Coding::With(with.value.clone())
    } else {
        Coding::Packed { scalar: scalar(&keys)?, max: keys.max.map(|max| max.value) }
    };
    Ok(Field { syntax, coding })
}

fn scalar(keys: &Keys) -> Result<Scalar> {
    match (&keys.varint, &keys.range, &keys.bits) {
        (None, None, None) => Ok(Scalar::Plain),
        (Some(_), None, None) => Ok(Scalar::Varint),
        (Some(_), Some(other), _) | (Some(_), _, Some(other)) => {
            Err(other.error(format!("`{}` cannot be combined with `varint`", other.name)))
        }
        (None, Some(range), None) => {
            Err(range.error("`range` needs `bits`, as in `range = -1.0..=1.0, bits = 10`"))
        }
        (None, None, Some(bits)) => {
            within(&bits.value, 1.0, 128.0, "`bits` is from 1 to the width of the integer")?;
            Ok(Scalar::Bits(bits.value.clone()))
        }
        (None, Some(range), Some(bits)) => {
            within(&bits.value, 2.0, 32.0, "with `range`, `bits` is from 2 to 32")?;
            let (start, end) = ends(&range.value)?;
            Ok(Scalar::Range { start, end, bits: bits.value.clone() })
        }
    }
}

fn ends(range: &Expr) -> Result<(Expr, Expr)> {
    let Expr::Range(syn::ExprRange {
        start: Some(start),
        limits: RangeLimits::Closed(_),
        end: Some(end),
        ..
    }) = ungrouped(range)
    else {
        return Err(Error::new_spanned(range, "`range` includes both ends, as in `-1.0..=1.0`"));
    };
    if let (Some(start), Some(end)) = (literal(start), literal(end))
        && start >= end
    {
        return Err(Error::new_spanned(range, "a `range` is finite and starts below its end"));
    }
    Ok(((**start).clone(), (**end).clone()))
}

/// Checks a literal. The compiler checks any other expression, when it evaluates it.
fn within(expr: &Expr, least: f64, most: f64, message: &str) -> Result<()> {
    match literal(expr) {
        Some(value) if value < least || value > most => Err(Error::new_spanned(expr, message)),
        _ => Ok(()),
    }
}

fn literal(expr: &Expr) -> Option<f64> {
    match ungrouped(expr) {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(int), .. }) => int.base10_parse().ok(),
        Expr::Lit(syn::ExprLit { lit: Lit::Float(float), .. }) => float.base10_parse().ok(),
        Expr::Unary(syn::ExprUnary { op: UnOp::Neg(_), expr, .. }) => Some(-literal(expr)?),
        _ => None,
    }
}

/// Looks through parentheses, and the invisible ones around a `macro_rules!` argument.
fn ungrouped(mut expr: &Expr) -> &Expr {
    loop {
        match expr {
            Expr::Group(group) => expr = &group.expr,
            Expr::Paren(paren) => expr = &paren.expr,
            _ => return expr,
        }
    }
}
