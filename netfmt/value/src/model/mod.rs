//! Drives the real codec crates through serde's data model, as serde's derives would.

mod buffered;
mod enums;
mod flatten;
mod reader;
mod sent;
mod structs;
mod writer;

use std::cell::RefCell;
use std::rc::Rc;

use bincode1::Options;
use netfmt_schema::{Codec, Schema, Type};
use reader::{Reader, Want};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error};

use crate::fault::{Fault, Result, refused};
use crate::format::{Rest, TRAILING};
use crate::trail::Trail;
use crate::{Format, Value};

pub(crate) fn write(schema: &Schema, ty: &Type, value: &Value) -> Result<Vec<u8>> {
    let sent = writer::Writer { schema }.value(ty, value)?;
    let bincode = bincode1::DefaultOptions::new();
    match schema.codec {
        Codec::BincodeFixint => bincode.with_fixint_encoding().serialize(&sent).or_else(refused),
        Codec::BincodeVarint => bincode.serialize(&sent).or_else(refused),
        Codec::Postcard => postcard::to_allocvec(&sent).or_else(refused),
        Codec::Bcs => bcs::to_bytes(&sent).or_else(refused),
        Codec::Bitcode => bitcode::serialize(&sent).or_else(refused),
        Codec::Msgpack | Codec::MsgpackNamed => rmp_serde::to_vec(&sent).or_else(refused),
        Codec::Cbor => {
            let mut bytes = Vec::new();
            ciborium::into_writer(&sent, &mut bytes).map(|()| bytes).or_else(refused)
        }
        Codec::Toml => toml::to_string(&sent).map(String::into_bytes).or_else(refused),
        _ => serde_json::to_vec(&sent).or_else(refused),
    }
}

pub(crate) fn read(
    format: &Format<'_>,
    ty: &Type,
    bytes: &[u8],
    rest: Rest,
    trail: Trail,
) -> (Result<Value>, Trail) {
    let state = Rc::new(State { trail, fault: RefCell::new(None) });
    let result = run(format, ty, bytes, rest, &state);
    JOB.take();
    let State { trail, fault } = Rc::into_inner(state).unwrap_or_default();
    // Some codecs drop the words of an error that is not their own.
    (result.map_err(|cause| fault.take().unwrap_or(Fault::Refused(cause))), trail)
}

/// What a reader leaves behind.
#[derive(Default)]
struct State {
    trail: Trail,
    fault: RefCell<Option<Fault>>,
}

fn run(
    format: &Format<'_>,
    ty: &Type,
    bytes: &[u8],
    rest: Rest,
    state: &Rc<State>,
) -> Result<Value, String> {
    fn text(error: impl ToString) -> String {
        error.to_string()
    }
    let root = Root(Reader { schema: format.schema, state }, ty);
    let bincode = bincode1::DefaultOptions::new();
    let hand_over = || JOB.set(Some((format.owned(), ty.clone(), state.clone())));
    let mut unread = bytes;
    let value = match format.schema.codec {
        Codec::BincodeFixint | Codec::BincodeVarint => {
            // The limit keeps a false length from being allocated.
            let bincode = bincode.with_limit(bytes.len() as u64);
            let result = match format.schema.codec == Codec::BincodeFixint {
                true => bincode.with_fixint_encoding().deserialize_from_seed(root, &mut unread),
                false => bincode.deserialize_from_seed(root, &mut unread),
            };
            result.map_err(|error| match *error {
                bincode1::ErrorKind::SizeLimit | bincode1::ErrorKind::Io(_) => ENDED.to_owned(),
                other => text(other).lines().find(|it| !it.is_empty()).unwrap_or_default().into(),
            })?
        }
        Codec::Postcard => {
            let mut deserializer = postcard::Deserializer::from_bytes(bytes);
            let value = root.deserialize(&mut deserializer).map_err(|error| match error {
                postcard::Error::DeserializeUnexpectedEnd => ENDED.to_owned(),
                postcard::Error::WontImplement => "postcard cannot read this type".to_owned(),
                postcard::Error::DeserializeBadVarint => "a number is too large".to_owned(),
                other => text(other),
            })?;
            unread = deserializer.finalize().map_err(text)?;
            value
        }
        Codec::Msgpack | Codec::MsgpackNamed => {
            root.deserialize(&mut rmp_serde::Deserializer::new(&mut unread)).map_err(text)?
        }
        Codec::Cbor => {
            hand_over();
            let result = ciborium::from_reader(&mut unread).map(|Unseeded(value)| value);
            result.map_err(|error| match error {
                ciborium::de::Error::Io(_) => ENDED.to_owned(),
                ciborium::de::Error::Semantic(_, cause) => cause,
                ciborium::de::Error::Syntax(_) => "it is not valid CBOR".to_owned(),
                ciborium::de::Error::RecursionLimitExceeded => "it is nested too deep".to_owned(),
            })?
        }
        Codec::Bitcode => {
            hand_over();
            return bitcode::deserialize(bytes).map(|Unseeded(value)| value).map_err(text);
        }
        Codec::Bcs => return bcs::from_bytes_seed(root, bytes).map_err(text),
        Codec::Toml => {
            let document = toml::Deserializer::parse(str::from_utf8(bytes).map_err(text)?);
            return document.and_then(|it| root.deserialize(it)).map_err(|error| {
                state.trail.offset.set(Some(error.span().map_or(0, |span| span.start)));
                text(error.message())
            });
        }
        _ => {
            let mut deserializer = serde_json::Deserializer::from_slice(bytes);
            let result = root.deserialize(&mut deserializer);
            return result.and_then(|value| deserializer.end().map(|()| value)).map_err(|error| {
                let place = format!(" at line {} column {}", error.line(), error.column());
                text(error).trim_end_matches(&place).to_owned()
            });
        }
    };
    if rest == Rest::Refused && !unread.is_empty() { Err(TRAILING.to_owned()) } else { Ok(value) }
}

const ENDED: &str = "the bytes end too soon";

/// The whole message.
struct Root<'a>(Reader<'a>, &'a Type);

impl<'de> DeserializeSeed<'de> for Root<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        let value = self.0.seed(Want::Type(self.1)).deserialize(deserializer)?;
        // What follows counts as begun, so that an error about it points past the value.
        self.0.check(self.0.trail().spend(1)).map(|()| value)
    }
}

type Job = (Rc<Schema>, Type, Rc<State>);

thread_local! {
    /// ciborium and bitcode take no seed, so [`Unseeded`] finds its schema here.
    static JOB: RefCell<Option<Job>> = const { RefCell::new(None) };
}

struct Unseeded(Value);

impl<'de> Deserialize<'de> for Unseeded {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (schema, ty, state) = JOB.take().ok_or_else(|| D::Error::custom("nothing to read"))?;
        Root(Reader { schema: &schema, state: &state }, &ty).deserialize(deserializer).map(Self)
    }
}
