//! Finds a message that one build sends and the other refuses or misreads.

use std::fmt;

use netfmt_compat::{Change, Path, Rule, Verdict};
use netfmt_schema::{Layout, Schema, Type};

use crate::fault::Fault;
use crate::format::{Rest, root_name};
use crate::sample::{Sampler, Taste};
use crate::show::brief;
use crate::{Format, Value, survives};

/// How many variants or flags are tried in turn, with each taste.
const TURNS: usize = 4;
/// How many samples are then drawn at random.
const DRAWS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sender {
    Old,
    New,
}

impl Sender {
    pub fn name(self) -> &'static str {
        match self {
            Self::Old => "old",
            Self::New => "new",
        }
    }
}

/// A message that does not arrive as it was sent. It has either `read_as` or `error`.
#[derive(Clone, Debug)]
pub struct Example {
    pub sender: Sender,
    /// The whole message.
    pub value: serde_json::Value,
    pub bytes: Vec<u8>,
    pub read_as: Option<serde_json::Value>,
    pub error: Option<String>,
    /// The part of the message around the change, on one line.
    pub shown_value: String,
    pub shown_read_as: Option<String>,
}

/// Why a change has no example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoExample {
    NotBreaking,
    Code,
    Foreign,
    Constant,
    /// Something is gone, or is no longer covered, and no message shows it.
    Removal,
    /// The change lies in the builds or the config, not in any one message.
    NotInAMessage,
    /// Every message that holds it needs something that netfmt cannot write or read.
    Unreadable(String),
    /// Every message that was tried fails for some other reason first.
    Hidden,
    /// Every message that was tried arrives as it was sent.
    NotFound,
}

impl fmt::Display for NoExample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotBreaking => "the change breaks nothing",
            Self::Code => "netfmt does not run hand-written code",
            Self::Foreign => "netfmt cannot see what another crate sends",
            Self::Constant => "an agreed constant is never sent",
            Self::Removal => "a plain removal leaves nothing to misread",
            Self::NotInAMessage => "the change lies in no one message",
            Self::Unreadable(cause) => cause,
            Self::Hidden => "each message that netfmt tried fails for another reason first",
            Self::NotFound => "each message that netfmt tried arrives as it was sent",
        })
    }
}

impl std::error::Error for NoExample {}

/// How well an example shows its change, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// The changed item reads as something else, with no error.
    Misread,
    /// The reader fails at the changed field.
    RefusedThere,
    Refused,
    /// The changed item arrives, but something after it does not.
    MisreadElsewhere,
}

/// Tries small messages in both directions, and gives the one that shows `change` best.
pub fn example(old: &Schema, new: &Schema, change: &Change) -> Result<Example, NoExample> {
    let roots = roots(old, new, change)?;
    let route = |side: usize| {
        let mut route: Vec<&Path> = change.route.iter().map(|step| &step[side]).collect();
        // The route may end at the holder of what changed.
        let is_inside = |last: &&Path| {
            let item = &change.item;
            change.route.last().is_some_and(|step| step[1].item == item.item)
                && last.field.is_none()
                && (item.field.is_some() || last.variant.is_none())
        };
        let own = route.last().copied().filter(is_inside).map(|last| Path {
            item: last.item.clone(),
            variant: last.variant.clone().or_else(|| change.item.variant.clone()),
            field: change.item.field.clone(),
        });
        route.dedup();
        route.into_iter().cloned().chain(own).collect()
    };
    let ends = [(old, 0), (new, 1)].map(|(schema, side)| End {
        format: Format::new(schema),
        root: roots[side],
        route: route(side),
    });
    let tastes = [Taste::Small, Taste::Empty, Taste::Greatest, Taste::Least];
    let planned = (0..TURNS).flat_map(|turn| tastes.map(|taste| (taste, turn)));
    let (mut best, mut reason) = (None::<(Rank, Example)>, None);
    for (taste, turn) in planned.chain((0..DRAWS).map(|turn| (Taste::Mixed, turn))) {
        for (sender, from, to) in [(Sender::New, 1, 0), (Sender::Old, 0, 1)] {
            let found = ends[from].send(&ends[to], sender, taste, turn);
            match found.map(|(rank, example)| (weighed(rank, &example, change, new), example)) {
                Ok((Rank::Misread, example)) => return Ok(example),
                Ok(found) if best.as_ref().is_none_or(|(rank, _)| found.0 < *rank) => {
                    best = Some(found)
                }
                Ok(_) => {}
                Err(NoExample::NotFound) => {}
                Err(other) => _ = reason.get_or_insert(other),
            }
        }
    }
    let is_removal =
        [Rule::FieldRemoved, Rule::VariantRemoved, Rule::KindRemoved, Rule::BitRemoved];
    let plain =
        if is_removal.contains(&change.rule) { NoExample::Removal } else { NoExample::NotFound };
    best.map(|(_, example)| example).ok_or(reason.unwrap_or(plain))
}

/// An older build passes over a new key. What breaks is that the new build cannot do without it.
fn weighed(rank: Rank, example: &Example, change: &Change, schema: &Schema) -> Rank {
    let is_passed_over = change.rule == Rule::FieldInserted
        && schema.codec.layout() == Layout::Maps
        && example.sender == Sender::New
        && example.error.is_none();
    if is_passed_over { Rank::MisreadElsewhere } else { rank }
}

fn roots<'a>(
    old: &'a Schema,
    new: &'a Schema,
    change: &'a Change,
) -> Result<[&'a Type; 2], NoExample> {
    match (change.rule, &change.roots) {
        (Rule::ConstantChanged, _) => Err(NoExample::Constant),
        (Rule::ForeignChanged | Rule::CodecUpgraded, _) => Err(NoExample::Foreign),
        (Rule::RootRemoved, _) => Err(NoExample::Removal),
        (Rule::ConditionChanged | Rule::ProtectionRemoved, _) => Err(NoExample::NotInAMessage),
        _ if change.verdict < Verdict::Review => Err(NoExample::NotBreaking),
        _ if change.verdict == Verdict::Review || change.rule == Rule::CodeChanged => {
            Err(NoExample::Code)
        }
        (_, Some(roots)) => Ok(roots.each_ref()),
        (Rule::CodecChanged, None) => {
            let shared = old.roots.iter().find_map(|old| {
                Some([&old.ty, &new.roots.iter().find(|new| new.name == old.name)?.ty])
            });
            shared.ok_or(NoExample::NotInAMessage)
        }
        (_, None) => Err(NoExample::NotInAMessage),
    }
}

/// One of the two builds.
struct End<'a> {
    format: Format<'a>,
    root: &'a Type,
    route: Vec<Path>,
}

impl End<'_> {
    fn send(
        &self,
        to: &Self,
        sender: Sender,
        taste: Taste,
        turn: usize,
    ) -> Result<(Rank, Example), NoExample> {
        let unusable = |fault| match fault {
            Fault::Unknown(cause) => NoExample::Unreadable(cause),
            Fault::Refused(_) => NoExample::NotFound,
        };
        let schemas = [self.format.schema, to.format.schema];
        let route: Vec<&Path> = self.route.iter().collect();
        let value =
            Sampler::new(schemas, taste, turn).sample(self.root, &route).map_err(unusable)?;
        let bytes = self.format.encode(self.root, &value).map_err(unusable)?;
        let awaited =
            to.route.iter().rev().map(|path| &path.item).find(|item| to.has_members(item));
        let (read, trail) = to.format.read(to.root, &bytes, Rest::AsCodec, awaited);
        let fields: Vec<&str> =
            [self, to].iter().filter_map(|end| end.route.last()?.field.as_deref()).collect();
        let sent_parts = self.parts(&value);
        let (rank, [shown_value, shown_read_as], error) = match &read {
            Ok(read) if survives(&value, read, schemas) => return Err(NoExample::NotFound),
            Ok(read) => {
                let pairs = sent_parts.iter().zip(to.parts(read));
                let mut pairs: Vec<_> = pairs.filter_map(|(sent, read)| sent.zip(read)).collect();
                pairs.insert(0, (&value, read));
                // The innermost part that went wrong.
                let at = pairs.iter().rposition(|(sent, read)| !survives(sent, read, schemas));
                let at = at.unwrap_or(0);
                let rank =
                    if at + 1 == pairs.len() { Rank::Misread } else { Rank::MisreadElsewhere };
                (rank, brief(pairs[at].0, Some(pairs[at].1), &fields), None)
            }
            Err(Fault::Unknown(cause)) => return Err(NoExample::Unreadable(cause.clone())),
            Err(Fault::Refused(_)) if !trail.has_met() => return Err(NoExample::Hidden),
            Err(Fault::Refused(cause)) => {
                let path = trail.path();
                let mut words = path.split(['.', '[', ':']).chain(cause.split(['`', '"']));
                let is_there = words.any(|word| fields.contains(&word));
                let part = sent_parts.iter().rev().find_map(|part| *part).unwrap_or(&value);
                let error = match path.is_empty() {
                    true => cause.clone(),
                    false => format!("{cause}, in `{}{path}`", root_name(to.root)),
                };
                let rank = if is_there { Rank::RefusedThere } else { Rank::Refused };
                (rank, brief(part, None, &fields), Some(error))
            }
        };
        if self.fails_alike(&value, &bytes, &read) && to.fails_alone(self, taste, turn) {
            return Err(NoExample::Hidden);
        }
        let (value, read_as) = (value.to_json(), read.ok().map(|read| read.to_json()));
        let shown_value = shown_value.unwrap_or_default();
        Ok((rank, Example { sender, value, bytes, read_as, error, shown_value, shown_read_as }))
    }

    fn has_members(&self, item: &netfmt_schema::Name) -> bool {
        use netfmt_schema::Body::{Enum, Flags, Struct};
        let body = self.format.schema.items.get(item).map(|item| &item.body);
        matches!(body, Some(Struct(_) | Enum(_) | Flags(_)))
    }

    /// Whether this build does no better with its own message than the other did.
    fn fails_alike(&self, value: &Value, bytes: &[u8], other: &Result<Value, Fault>) -> bool {
        let own = self.format.receive(self.root, bytes);
        own == *other && !own.is_ok_and(|own| survives(value, &own, [self.format.schema; 2]))
    }

    /// Whether this build cannot read a like message of its own either. Then the fault is older than
    /// the change.
    fn fails_alone(&self, other: &Self, taste: Taste, turn: usize) -> bool {
        let route: Vec<&Path> = self.route.iter().collect();
        let schema = self.format.schema;
        let sampler = Sampler::new([schema, other.format.schema], taste, turn);
        sampler.sample(self.root, &route).is_ok_and(|value| {
            let bytes = self.format.encode(self.root, &value);
            let read = bytes.and_then(|bytes| self.format.receive(self.root, &bytes));
            !read.is_ok_and(|read| survives(&value, &read, [schema; 2]))
        })
    }

    /// The struct, variant or flags at each step of the route.
    fn parts<'v>(&self, value: &'v Value) -> Vec<Option<&'v Value>> {
        let mut within = Some(value);
        let part = |path: &Path| {
            let found = find(within?, path)?;
            within = match (found, &path.field) {
                (Value::Record(record), Some(name)) => record.field(name),
                _ => Some(found),
            };
            Some(found)
        };
        self.route.iter().map(part).collect()
    }
}

/// The first value of `path`'s item.
fn find<'v>(value: &'v Value, path: &Path) -> Option<&'v Value> {
    match value {
        Value::Record(record) if record.item == path.item => Some(value),
        Value::Flags { item, .. } if *item == path.item => Some(value),
        Value::Record(record) => record.fields.iter().find_map(|(_, it)| find(it, path)),
        Value::Option(inner) => find(inner.as_ref()?, path),
        Value::List(values) | Value::Tuple(values) => values.iter().find_map(|it| find(it, path)),
        Value::Map(all) => {
            all.iter().find_map(|(key, it)| find(key, path).or_else(|| find(it, path)))
        }
        _ => None,
    }
}
