//! Why a value could not be written or read.

use std::fmt;

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

/// Only a refusal says something about the real program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The real codec fails too.
    Refused(String),
    /// netfmt cannot tell what the real codec does.
    Unknown(String),
}

pub(crate) fn refused<T>(cause: impl ToString) -> Result<T> {
    Err(Fault::Refused(cause.to_string()))
}

pub(crate) fn unknown<T>(cause: impl ToString) -> Result<T> {
    Err(Fault::Unknown(cause.to_string()))
}

/// For a value that was not made for the type it is written as.
pub(crate) fn misfit<T>() -> Result<T> {
    unknown("the value is not of this type")
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Refused(cause) | Self::Unknown(cause)) = self;
        f.write_str(cause)
    }
}

impl std::error::Error for Fault {}

/// Where and why decoding stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeError {
    /// The byte at which the failing value begins.
    pub offset: usize,
    /// The failing value, such as `Snapshot.units[2].id`.
    pub path: String,
    pub cause: String,
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at byte {}, in `{}`: {}", self.offset, self.path, self.cause)
    }
}

impl std::error::Error for DecodeError {}
