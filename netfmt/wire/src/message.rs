//! Messages: values framed by kind and length, so that a reader can skip a kind it lacks.

use core::iter::FusedIterator;
use core::marker::PhantomData;

use crate::{DecodeError, EncodeError, Reader, Wire, Writer};

/// An enum that derives `Wire` with `#[wire(messages)]`.
///
/// Its encodings are whole bytes that state their own length, so a packet is any number of them
/// one after another. Only the derive implements this trait, so a release may add methods.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a message enum",
    note = "derive `Wire` for it with `#[wire(messages)]`"
)]
pub trait Message: Wire + Derived {
    /// The `kind` of this variant.
    fn kind(&self) -> u32;
}

/// Seals [`Message`]: [`messages`] counts on a decoder that moves past one whole frame.
#[diagnostic::on_unimplemented(
    message = "`Message` cannot be implemented by hand",
    note = "derive `Wire` for `{Self}` with `#[wire(messages)]`"
)]
pub trait Derived {}

/// One message of a packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Received<M> {
    /// A message that this build knows.
    Known(M),
    /// A message from a newer build, which was skipped.
    Skipped {
        /// The unknown kind: the message's own, or that of a message inside it.
        kind: u32,
    },
}

/// Reads the messages that make up `bytes`, skipping unknown kinds. An error ends the iteration.
///
/// ```
/// use netfmt::{Received, Wire};
///
/// #[derive(Wire, Debug, PartialEq)]
/// #[wire(messages)]
/// enum ToHost {
///     #[wire(kind = 1)]
///     Ping(u8),
/// }
///
/// let packet = [9, 2, 0xaa, 0xbb, 1, 1, 42];
/// let received: Vec<_> = netfmt::messages(&packet).collect::<Result<_, _>>()?;
/// assert_eq!(received, [Received::Skipped { kind: 9 }, Received::Known(ToHost::Ping(42))]);
/// # Ok::<(), netfmt::DecodeError>(())
/// ```
#[inline]
pub fn messages<M: Message>(bytes: &[u8]) -> Messages<'_, M> {
    Messages { reader: Reader::new(bytes), message: PhantomData }
}

/// The iterator that [`messages`] returns.
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Messages<'a, M> {
    reader: Reader<'a>,
    message: PhantomData<fn() -> M>,
}

impl<M: Message> Iterator for Messages<'_, M> {
    type Item = Result<Received<M>, DecodeError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.reader.remaining() == 0 {
            return None;
        }
        Some(match M::decode(&mut self.reader) {
            Ok(message) => Ok(Received::Known(message)),
            Err(DecodeError::UnknownKind(kind)) => Ok(Received::Skipped { kind }),
            Err(error) => {
                self.reader = Reader::new(&[]);
                Err(error)
            }
        })
    }
}

impl<M: Message> FusedIterator for Messages<'_, M> {}

/// The whole length of the message that `bytes` starts with, or `None` until its header is complete.
///
/// This cuts a stream into messages. The length is the sender's claim: limit it before buffering.
pub fn message_len(bytes: &[u8]) -> Result<Option<usize>, DecodeError> {
    let mut reader = Reader::new(bytes);
    match decode_header(&mut reader) {
        Ok((_, length)) => usize::try_from(reader.position() / 8 + u64::from(length))
            .map(Some)
            .map_err(|_| DecodeError::TooLong),
        Err(DecodeError::UnexpectedEnd) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Starts a message at a whole byte.
#[inline(always)]
pub fn align_message(writer: &mut Writer<'_>) {
    writer.flush();
}

/// After [`align_message`], frames what `payload` writes.
#[inline]
pub fn encode_message(
    writer: &mut Writer<'_>,
    kind: u32,
    payload: impl FnOnce(&mut Writer<'_>) -> Result<(), EncodeError>,
) -> Result<(), EncodeError> {
    let (kind, kind_bytes) = leb128(kind);
    let start = writer.flushed().wrapping_add(kind_bytes as usize + 1);
    let mut frame = writer.fork();
    // One byte is kept for the length. A payload that needs more moves up to make room.
    frame.put(kind, 8 * (kind_bytes + 1));
    payload(&mut frame)?;
    let end = frame.flush();
    writer.join(end);
    match end.wrapping_sub(start) {
        length @ ..0x80 => writer.patch(start.wrapping_sub(1), length as u8),
        _ => insert_long_length(writer, start)?,
    }
    Ok(())
}

fn insert_long_length(writer: &mut Writer<'_>, start: usize) -> Result<(), EncodeError> {
    let length = writer.flushed().checked_sub(start).and_then(|length| u32::try_from(length).ok());
    let (length, length_bytes) = leb128(length.ok_or(EncodeError::TooLong)?);
    writer.open_gap(start, length_bytes as usize - 1);
    for index in 0..length_bytes {
        writer.patch(start - 1 + index as usize, (length >> (8 * index)) as u8);
    }
    Ok(())
}

/// Moves past a message, and gives `decode` its kind and payload.
#[inline(always)]
pub fn decode_message<T>(
    reader: &mut Reader<'_>,
    decode: impl FnOnce(u32, &Payload<'_>) -> Result<T, DecodeError>,
) -> Result<T, DecodeError> {
    reader.align()?;
    let (kind, length) = decode_header(reader)?;
    decode(kind, &Payload(reader.split_off(length)?))
}

/// A message's payload, unread.
pub struct Payload<'a>(Reader<'a>);

impl<'a> Payload<'a> {
    /// Each kind makes its own, so that one kind's calls do not force another's out of registers.
    #[inline(always)]
    pub fn reader(&self) -> Reader<'a> {
        self.0.copy()
    }
}

/// Refuses a payload that goes on after its fields.
#[inline(always)]
pub fn close_message(payload: &mut Reader<'_>) -> Result<(), DecodeError> {
    payload.finish()
}

/// Whether `bytes` are a two-byte header and exactly the payload that it announces.
#[inline(always)]
pub(crate) fn is_one_short_message(bytes: &[u8]) -> bool {
    matches!(*bytes, [kind, length, ..] if (kind | length) < 0x80 && bytes.len() == 2 + length as usize)
}

#[inline(always)]
fn decode_header(reader: &mut Reader<'_>) -> Result<(u32, u32), DecodeError> {
    // Most headers are a byte of kind and a byte of length.
    if let Some(&[kind, length]) = reader.aligned(2)
        && (kind | length) < 0x80
    {
        reader.advance(16)?;
        return Ok((kind.into(), length.into()));
    }
    reader.aside(|reader| Ok((decode_leb128(reader)?, decode_leb128(reader)?)))
}

/// The code's bytes as a little-endian number, and their count.
#[inline]
fn leb128(mut value: u32) -> (u64, u32) {
    let (mut code, mut count) = (0, 0);
    while value >= 0x80 {
        code |= u64::from(value & 0x7f | 0x80) << (8 * count);
        value >>= 7;
        count += 1;
    }
    (code | u64::from(value) << (8 * count), count + 1)
}

fn decode_leb128(reader: &mut Reader<'_>) -> Result<u32, DecodeError> {
    let mut value = 0;
    for index in 0..5 {
        let byte = reader.read_bits(8)?;
        value |= (byte & 0x7f) << (7 * index);
        if byte == 0 && index > 0 {
            break;
        } else if byte < 0x80 {
            return u32::try_from(value).map_err(|_| DecodeError::Invalid);
        }
    }
    Err(DecodeError::Invalid)
}
