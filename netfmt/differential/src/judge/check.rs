//! Holds netfmt's bytes, readings, verdicts and examples against the real ones.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use netfmt_compat::{Additions, Change, Rule, Verdict, compare};
use netfmt_scan::{Cache, Request};
use netfmt_schema::{Codec, History, Schema, Type};
use netfmt_value::{Fault, Format, Sender, example, size_bounds};

use super::Tally;
use super::generate::Family;
use super::leaves::{Members, agree, has_other_field, has_other_variant, is_nested, matches};
use super::real::{DEPENDENCIES, Real};
use crate::probe::hex;

/// Random values of each program.
const SAMPLES: u64 = 32;
/// Of those, how many netfmt also reads as each other version.
const CROSSED: usize = 6;

/// Whether a change is breaking even if every message arrives: a removal, or a count of variants that
/// bitcode packs differently, which shows only where an enum is repeated.
fn is_strict(change: &Change) -> bool {
    use Rule::{BitRemoved, FieldRemoved, KindRemoved, TaggingChanged, VariantRemoved};
    matches!(change.rule, FieldRemoved | VariantRemoved | KindRemoved | BitRemoved)
        || (change.rule == TaggingChanged && change.message.contains("bitcode packs"))
}

/// One program under one codec.
struct Version<'a> {
    text: &'a str,
    edit: &'static str,
    subject: usize,
    members: Members,
    schema: Schema,
    /// Real messages that it reads back as they were, with their leaves.
    samples: Vec<(Vec<u8>, String)>,
    /// Whether that is all that it writes.
    is_sound: bool,
}

impl Version<'_> {
    fn root(&self) -> &Type {
        &self.schema.roots[0].ty
    }
}

struct Checker<'a> {
    real: &'a mut Real,
    tally: &'a mut Tally,
    title: String,
    /// One fault would else show in every pair that has its version.
    reported: BTreeSet<&'static str>,
}

/// `first` is the subject of the first version under the first codec.
pub(super) fn family(
    family: &Family,
    texts: &[String],
    first: usize,
    real: &mut Real,
    tally: &mut Tally,
) -> io::Result<()> {
    for (offset, codec) in family.codecs.iter().enumerate() {
        let name = family.versions[0].0.derive.subject(*codec);
        let title = format!("seed {}, {name}", family.seed);
        let mut checker = Checker { real, tally, title, reported: BTreeSet::new() };
        let mut versions = Vec::new();
        for (at, ((program, edit), text)) in family.versions.iter().zip(texts).enumerate() {
            let (subject, members) = (first + at * family.codecs.len() + offset, program.members());
            match scan(text, *codec) {
                Ok(schema) => {
                    let samples = Vec::new();
                    let version =
                        Version { text, edit, subject, members, schema, samples, is_sound: true };
                    versions.push(checker.sampled(version)?);
                }
                Err(errors) => {
                    checker.tally.faults.push(format!("{}: {errors}\n{text}", checker.title))
                }
            }
        }
        let formats: Vec<Format<'_>> = versions.iter().map(|it| Format::new(&it.schema)).collect();
        for (at, old) in versions.iter().enumerate() {
            checker.own_messages(old, &formats[at]);
            for (new, format) in versions.iter().zip(&formats).skip(at + 1) {
                checker.pair([old, new], [&formats[at], format])?;
                *checker.tally.checks.entry(name.clone()).or_default() += 1;
            }
        }
    }
    Ok(())
}

fn scan(text: &str, codec: Codec) -> Result<Schema, String> {
    let manifest = format!(
        "[package]\nname = \"proto\"\nedition = \"2021\"\n[dependencies]\n{DEPENDENCIES}netfmt = \"0.1\"\n"
    );
    let files = [("Cargo.toml".to_owned(), manifest), ("src/lib.rs".to_owned(), text.to_owned())];
    let request = Request { roots: vec!["proto::Message".into()], ..Request::new(codec) };
    let scanned = netfmt_scan::scan(&BTreeMap::from(files), &request, &Cache::default());
    scanned.map(|it| it.schema).map_err(|errors| format!("the scan fails: {errors:?}"))
}

impl Checker<'_> {
    fn fault(&mut self, kind: &'static str, detail: &str, versions: &[&Version<'_>]) {
        if self.reported.insert(kind) {
            let sources = versions.iter().map(|it| format!("\n--- edit: {}\n{}", it.edit, it.text));
            let sources: String = sources.collect();
            self.tally.faults.push(format!("{}: {kind}: {detail}{sources}", self.title));
        }
    }

    fn sampled<'v>(&mut self, mut version: Version<'v>) -> io::Result<Version<'v>> {
        let mut seen = BTreeSet::new();
        for seed in 0..SAMPLES {
            let Some((bytes, made)) = self.real.make(version.subject, seed)? else {
                version.is_sound = false;
                continue;
            };
            match self.real.read(version.subject, &bytes)? {
                // `wire` rounds a float to its range on purpose.
                Some(read) if read == made || version.schema.codec == Codec::Wire => {
                    version.samples.extend(seen.insert(bytes.clone()).then_some((bytes, read)));
                }
                _ => version.is_sound = false,
            }
        }
        version.is_sound &= !version.samples.is_empty();
        Ok(version)
    }

    fn own_messages(&mut self, version: &Version<'_>, format: &Format<'_>) {
        // bcs sends a map in the order of its keys' bytes.
        let is_ordered = version.schema.codec != Codec::Bcs;
        let size = size_bounds(&version.schema, version.root());
        for (bytes, leaves) in &version.samples {
            self.tally.messages += 1;
            let (kind, detail) = match format.decode(version.root(), bytes) {
                Err(error) => ("netfmt refuses a real message", error.to_string()),
                Ok(value) if !matches(&value, leaves, is_ordered) => {
                    ("netfmt misreads a message", value.to_string())
                }
                Ok(value) => match format.encode(version.root(), &value) {
                    Ok(ours) if ours != *bytes => ("the bytes differ", hex(&ours)),
                    Err(fault) => ("netfmt cannot write a real value", fault.to_string()),
                    _ if (size.least..=size.greatest.unwrap_or(u64::MAX))
                        .contains(&(bytes.len() as u64)) =>
                    {
                        continue;
                    }
                    _ => ("a size is out of bounds", format!("{size:?}")),
                },
            };
            self.fault(kind, &format!("{detail}; real: {} {leaves}", hex(bytes)), &[version]);
        }
    }

    fn pair(&mut self, versions: [&Version<'_>; 2], formats: [&Format<'_>; 2]) -> io::Result<()> {
        let [old, new] = versions;
        let changes = compare(&old.schema, &History::new(), &new.schema, Additions::All).changes;
        let breaks: Vec<&Change> =
            changes.iter().filter(|it| it.verdict >= Verdict::Review).collect();
        let adds_field = changes.iter().any(|change| change.rule == Rule::FieldAdded);
        let (mut witness, mut is_refused) = (None, false);
        for (from, to) in [(0, 1), (1, 0)] {
            let (sender, reader) = (versions[from], versions[to]);
            for (at, (bytes, sent)) in sender.samples.iter().enumerate() {
                if at >= CROSSED && witness.is_some() {
                    break;
                }
                let read = self.real.read(reader.subject, bytes)?;
                if at < CROSSED {
                    self.crossing(bytes, read.as_deref(), reader, formats[to]);
                }
                // What a new build sends through an addition is no break.
                let is_added = from == 1
                    && (has_other_variant(sent, &old.members)
                        || (read.is_none() && adds_field && has_other_field(sent, &old.members)));
                is_refused |= read.is_none() && !is_added;
                let is_lost = from == 0
                    && has_other_field(sent, &new.members)
                    && !read.as_ref().is_some_and(|read| is_nested(sent, read));
                if is_lost || (!is_added && !arrives(sent, read.as_deref(), versions)) {
                    witness.get_or_insert_with(|| {
                        format!("{} is {sent}and reads as {read:?}", hex(bytes))
                    });
                }
            }
        }
        let is_shown = match breaks.first() {
            Some(change) => self.example(change, versions)?,
            None => false,
        };
        let said =
            || Vec::from_iter(changes.iter().map(|it| format!("{:?}: {}", it.rule, it.message)));
        let [gone, fresh] = [&old.members - &new.members, &new.members - &old.members];
        let is_replacement = !gone.is_empty() && !fresh.is_empty();
        match (witness, breaks.is_empty()) {
            _ if !old.is_sound || !new.is_sound => self.tally.unsound += 1,
            (None, true) => self.tally.harmless += 1,
            (Some(_), true) if is_replacement && !is_refused => self.tally.replaced += 1,
            (Some(witness), true) => {
                self.fault("a missed break", &format!("{witness}; {:?}", said()), &versions);
            }
            (witness, false) if witness.is_some() || is_shown => self.tally.breaking += 1,
            _ if breaks.iter().all(|change| is_strict(change)) => self.tally.strict += 1,
            _ => self.fault("a false alarm", &format!("{:?}", said()), &versions),
        }
        Ok(())
    }

    /// netfmt has to read another version's message as the real reader does.
    fn crossing(
        &mut self,
        bytes: &[u8],
        real: Option<&str>,
        reader: &Version<'_>,
        format: &Format<'_>,
    ) {
        let ours = format.receive(reader.root(), bytes);
        let agrees = match (&ours, real) {
            (Err(Fault::Unknown(_)), _) => return,
            (Ok(value), Some(leaves)) => matches(value, leaves, false),
            (ours, real) => ours.is_ok() == real.is_some(),
        };
        self.tally.crossings += 1;
        if !agrees {
            let ours = ours.map(|value| value.to_string());
            self.fault(
                "the readings differ",
                &format!("{}: {ours:?}, really {real:?}", hex(bytes)),
                &[reader],
            );
        }
    }

    /// Whether netfmt has an example. It is a fault if the real codecs do not bear it out.
    fn example(&mut self, change: &Change, versions: [&Version<'_>; 2]) -> io::Result<bool> {
        let Ok(found) = example(&versions[0].schema, &versions[1].schema, change) else {
            return Ok(false);
        };
        let from = usize::from(found.sender == Sender::New);
        let (sender, reader) = (versions[from], versions[1 - from]);
        let sent = self.real.read(sender.subject, &found.bytes)?;
        let read = self.real.read(reader.subject, &found.bytes)?;
        let is_true = read.is_none() == found.error.is_some()
            && sent.as_ref().map_or(!sender.is_sound, |sent| {
                // To netfmt an address under bitcode's derive is a number, and not its octets.
                let is_address = read
                    .as_ref()
                    .is_some_and(|it| it.matches('~').count() != sent.matches('~').count());
                (is_address && sender.schema.codec == Codec::Bitcode)
                    || has_other_field(sent, &reader.members)
                    || !arrives(sent, read.as_deref(), versions)
            });
        self.tally.examples += 1;
        if !is_true && sender.is_sound {
            let detail = format!(
                "{}: {} {:?} {:?}; really {sent:?} {read:?}",
                hex(&found.bytes),
                found.value,
                found.read_as,
                found.error
            );
            self.fault("an untrue example", &detail, &[sender, reader]);
        }
        Ok(is_true)
    }
}

fn arrives(sent: &str, read: Option<&str>, [old, new]: [&Version<'_>; 2]) -> bool {
    read.is_some_and(|read| {
        agree(sent, read, &(&old.members & &new.members)) || is_nested(sent, read)
    })
}
