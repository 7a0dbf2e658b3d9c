//! A quick run of each target on seeded mutations of its seeds, and on the inputs that once failed.

use std::panic::catch_unwind;

use fastrand::Rng;
use netfmt_fuzz::{Target, mutate};

#[test]
fn what_the_wire_decoder_accepts_survives_a_round_trip() {
    fuzz(Target::WIRE, 50_000);
}

#[test]
fn what_the_record_reader_accepts_reads_back_and_compares() {
    fuzz(Target::RECORD, 4_000);
}

#[test]
fn what_the_scanner_accepts_records_and_equals_itself() {
    fuzz(Target::SCAN, 1_000);
}

#[test]
fn no_kept_input_shows_its_fault() {
    for target in Target::ALL {
        for input in target.regressions() {
            check(target, &input);
        }
    }
}

fn fuzz(target: Target, runs: usize) {
    let seeds = (target.seeds)();
    let accepted = seeds.iter().filter(|seed| check(target, seed)).count();
    assert!(accepted * 10 >= seeds.len() * 9, "{accepted} of {} seeds are accepted", seeds.len());

    let mut rng = Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..runs {
        let mut input = seeds[rng.usize(..seeds.len())].clone();
        for _ in 0..rng.u8(1..=3) {
            let donor = &seeds[rng.usize(..seeds.len())];
            mutate(&mut input, donor, &mut rng);
        }
        accepted += usize::from(check(target, &input));
    }
    assert!(accepted * 20 >= runs, "only {accepted} of {runs} mutations get past the first error");
}

fn check(target: Target, input: &[u8]) -> bool {
    catch_unwind(|| (target.check)(input))
        .unwrap_or_else(|_| panic!("the input was b\"{}\"", input.escape_ascii()))
}
