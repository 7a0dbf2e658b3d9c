//! Why a value was not encoded, or bytes were not decoded. Both types fit a register.

use core::fmt;

/// A value could not be encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EncodeError {
    /// The buffer is shorter than [`encoded_len`](crate::encoded_len).
    BufferFull,
    /// An integer does not fit its `bits`.
    DoesNotFit,
    /// A length is over its `max`, or over the encoding's own limit.
    TooLong,
    /// A float with a `range` is NaN.
    NotANumber,
    /// Pointers and collections nest more than 128 deep.
    TooDeep,
    /// Hand-written code refused the value.
    Invalid,
}

/// Bytes could not be decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecodeError {
    /// The input, or a message's payload, ends inside a value.
    UnexpectedEnd,
    /// The input, or a message's payload, goes on after the value.
    TrailingBytes,
    /// A padding bit is set.
    Padding,
    /// A plain enum has no variant at this position.
    UnknownVariant(u32),
    /// A message has a kind that this build lacks. [`messages`](crate::messages) skips it instead.
    UnknownKind(u32),
    /// A length is over its `max`, or over the encoding's own limit.
    TooLong,
    /// Pointers and collections nest more than 128 deep.
    TooDeep,
    /// A string is not UTF-8.
    NotUtf8,
    /// The bits are no value of the type, such as a zero `NonZero` or too large a varint.
    Invalid,
}

const TOO_LONG: &str = "a length is over its limit";
const TOO_DEEP: &str = "values nest too deeply";

impl fmt::Display for EncodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BufferFull => "the buffer is too short",
            Self::DoesNotFit => "an integer does not fit its `bits`",
            Self::TooLong => TOO_LONG,
            Self::NotANumber => "a float with a `range` is NaN",
            Self::TooDeep => TOO_DEEP,
            Self::Invalid => "the value has no encoding",
        })
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnexpectedEnd => f.write_str("the bytes end inside a value"),
            Self::TrailingBytes => f.write_str("bytes are left after the value"),
            Self::Padding => f.write_str("a padding bit is set"),
            Self::UnknownVariant(position) => write!(f, "unknown enum variant {position}"),
            Self::UnknownKind(kind) => write!(f, "unknown message kind {kind}"),
            Self::TooLong => f.write_str(TOO_LONG),
            Self::TooDeep => f.write_str(TOO_DEEP),
            Self::NotUtf8 => f.write_str("a string is not UTF-8"),
            Self::Invalid => f.write_str("the bits are no value of the type"),
        }
    }
}

impl core::error::Error for EncodeError {}
impl core::error::Error for DecodeError {}
