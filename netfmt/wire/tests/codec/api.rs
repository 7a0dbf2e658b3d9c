//! The released signatures. A change that stops this file compiling would break users' programs too.

use std::error::Error;
use std::iter::FusedIterator;

use netfmt::{DecodeError, EncodeError, Message, Messages, Reader, Received, Wire, Writer};

type Encoded<T> = Result<T, EncodeError>;
type Decoded<T> = Result<T, DecodeError>;

#[derive(Wire, Debug, PartialEq)]
#[wire(messages)]
enum Ping {
    #[wire(kind = 3)]
    Ping(ByHand),
}

#[derive(Debug, PartialEq)]
struct ByHand(u64, [u8; 1]);

impl Wire for ByHand {
    fn encode(&self, writer: &mut Writer<'_>) -> Encoded<()> {
        writer.write_bits(self.0, 8_u32)?;
        writer.nested(|writer| writer.write_bytes(&self.1))
    }

    fn decode(reader: &mut Reader<'_>) -> Decoded<Self> {
        let mut value = ByHand(reader.read_bits(8_u32)?, [0]);
        reader.nested(|reader| reader.read_bytes(&mut value.1))?;
        Ok(value)
    }
}

#[test]
fn each_function_keeps_its_signature() {
    let (ping, bytes) = (Ping::Ping(ByHand(1, [2])), [3, 2, 1, 2]);
    assert_eq!(netfmt::to_vec::<Ping>(&ping), Encoded::<Vec<u8>>::Ok(bytes.to_vec()));
    assert_eq!(netfmt::to_slice::<Ping>(&ping, &mut [0; 4]), Encoded::<usize>::Ok(4));
    assert_eq!(netfmt::encoded_len::<Ping>(&ping), Encoded::<usize>::Ok(4));
    assert_eq!(netfmt::message_len(&bytes), Decoded::<Option<usize>>::Ok(Some(4)));
    assert_eq!(netfmt::from_prefix::<u16>(&bytes), Decoded::Ok((0x0203, &bytes[2..])));
    assert_eq!(Message::kind(&ping), 3_u32);
    assert_eq!(netfmt::from_bytes::<Ping>(&bytes), Decoded::Ok(ping));
}

#[test]
fn what_is_received_can_be_matched_with_no_wildcard() {
    fn kinds(all: impl FusedIterator<Item = Decoded<Received<Ping>>> + Send + Sync) -> Vec<u32> {
        let kind = |received| match received {
            Received::Known(ping) => Ping::kind(&ping),
            Received::Skipped { kind } => kind,
        };
        all.map(Result::unwrap).map(kind).collect()
    }
    let messages: Messages<'_, Ping> = netfmt::messages(&[9, 0, 3, 2, 1, 2]);
    assert_eq!(kinds(messages), [9, 3]);
}

#[test]
fn each_error_keeps_its_name_and_has_words_of_its_own() {
    fn assert_distinct<const N: usize>(errors: [impl Error + Copy + Eq + Send + Sync; N]) {
        assert_eq!(std::collections::BTreeSet::from(errors.map(|it| it.to_string())).len(), N);
    }
    use {DecodeError as D, EncodeError as E};
    assert_distinct([
        E::BufferFull,
        E::DoesNotFit,
        E::TooLong,
        E::NotANumber,
        E::TooDeep,
        E::Invalid,
    ]);
    assert_distinct([
        D::UnexpectedEnd,
        D::TrailingBytes,
        D::Padding,
        D::UnknownVariant(0_u32),
        D::UnknownKind(0_u32),
        D::TooLong,
        D::TooDeep,
        D::NotUtf8,
        D::Invalid,
    ]);
}
