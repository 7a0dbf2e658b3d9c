//! Runs the differential test at any length.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use netfmt_differential::{Tally, run};

/// Families to a crate. Larger crates link less often, and take more memory to compile.
const BATCH: u64 = 12;

/// Tests netfmt against the compiler and the real codecs, on generated types.
#[derive(Parser)]
struct Arguments {
    /// The seed of the first family of types
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many families to generate; each gives 45 pairs
    #[arg(long, default_value_t = 240)]
    families: u64,
    /// Where to build the generated crate
    #[arg(long, default_value = "target/tmp/differential")]
    folder: PathBuf,
}

fn main() -> ExitCode {
    let Arguments { seed, families, folder } = Arguments::parse();
    let (mut tally, end) = (Tally::default(), seed + families);
    for first in (seed..end).step_by(BATCH as usize) {
        let known = tally.faults.len();
        if let Err(error) = run(first..end.min(first + BATCH), &folder, &mut tally) {
            eprintln!("error: {error}");
            return ExitCode::from(2);
        }
        tally.faults[known..].iter().for_each(|fault| println!("{fault}\n"));
        eprintln!("{} pairs, {} disagreements", tally.pairs, tally.faults.len());
    }
    println!("{tally}");
    if tally.faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
