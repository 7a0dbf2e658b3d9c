//! Builds a batch of families, and counts what is checked on them.

mod check;
mod edit;
mod generate;
mod leaves;
mod model;
mod probes;
mod real;
mod spell;

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::io;
use std::ops::Range;
use std::path::Path;

use generate::Family;
use real::Real;

#[derive(Debug, Default)]
pub struct Tally {
    pub programs: usize,
    /// Pairs of programs, each counted once.
    pub pairs: usize,
    /// Verdicts, one for each pair and codec, by the traits and codec.
    pub checks: BTreeMap<String, usize>,
    /// Verdicts of `breaking` that a real refusal or misreading bears out.
    pub breaking: usize,
    /// Verdicts of `breaking` by a rule that is strict on purpose.
    pub strict: usize,
    /// Milder verdicts, with no real refusal or misreading.
    pub harmless: usize,
    /// Verdicts left unjudged, since a program cannot read all that it writes itself.
    pub unsound: usize,
    /// Verdicts left unjudged, since a member gave way to a like one, which in the source is a rename.
    pub replaced: usize,
    /// Real messages that netfmt read and wrote again.
    pub messages: usize,
    /// Real messages that netfmt read as another version.
    pub crossings: usize,
    /// Counter-examples that the real codecs were given.
    pub examples: usize,
    pub faults: Vec<String>,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = [
            (self.programs, "programs"),
            (self.pairs, "pairs"),
            (self.checks.values().sum(), "verdicts, one for each pair and codec"),
            (self.breaking, "  breaking, and a real message shows it"),
            (self.strict, "  breaking by a rule that is strict on purpose"),
            (self.harmless, "  not breaking, and every real message arrives"),
            (self.unsound, "  not judged: a program cannot read its own messages"),
            (self.replaced, "  not judged: a member gave way to a like one, as in a rename"),
            (self.messages, "real messages read and written again"),
            (self.crossings, "real messages read as another version"),
            (self.examples, "counter-examples given to the real codecs"),
            (self.faults.len(), "disagreements"),
        ];
        rows.iter().try_for_each(|(count, what)| writeln!(f, "{count:>8} {what}"))?;
        write!(f, "verdicts by codec: {:?}", self.checks)
    }
}

/// Generates, builds and checks the family of each seed. `folder` keeps the build between runs.
pub fn run(seeds: Range<u64>, folder: &Path, tally: &mut Tally) -> io::Result<()> {
    let families: Vec<Family> = seeds.map(generate::family).collect();
    let (mut main, mut subjects) = ("#![allow(warnings)]\n".to_owned(), String::new());
    let mut sources = Vec::new();
    for family in &families {
        let mut texts = Vec::new();
        for (at, (program, _)) in (0..).zip(&family.versions) {
            let source = spell::spell(program, family.seed << 8 | at);
            let module = format!("f{}v{at}", family.seed);
            let text = source.text.clone() + &probes::probes(program, &source.paths);
            let text = text.replace("crate::", &format!("crate::{module}::"));
            _ = writeln!(main, "pub mod {module} {{\n{text}}}");
            for codec in &family.codecs {
                _ = writeln!(subjects, "{}::<{module}::Message>,", program.derive.subject(*codec));
            }
            texts.push(source.text);
        }
        sources.push(texts);
    }
    _ = writeln!(
        main,
        "fn main() {{ use netfmt_differential::probe::{{codecs::*, serve}}; serve(&[\n{subjects}]) }}"
    );
    let (mut real, mut first) = (Real::build(&main, folder)?, 0);
    for (family, texts) in families.iter().zip(&sources) {
        check::family(family, texts, first, &mut real, tally)?;
        let count = family.versions.len();
        first += count * family.codecs.len();
        tally.programs += count;
        tally.pairs += count * (count - 1) / 2;
    }
    Ok(())
}
