//! Runs one target under libFuzzer. The `run` script builds and starts it.

#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

use netfmt_fuzz::{Target, mutate};
use netfmt_schema::Digest;

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = env::var("NETFMT_FUZZ_TARGET").unwrap_or_default();
    Target::ALL.into_iter().find(|target| target.name == name).unwrap_or_else(|| {
        eprintln!("error: there is no target `{name}`; choose wire, record or scan");
        std::process::exit(2)
    })
});

static SEEDS: LazyLock<Vec<Vec<u8>>> =
    LazyLock::new(|| [(TARGET.seeds)(), TARGET.regressions()].concat());

fn fill_corpus() {
    let folder = PathBuf::from(env::var_os("NETFMT_FUZZ_CORPUS").expect("`run` names the corpus"));
    fs::create_dir_all(&folder).expect("the corpus is writable");
    for seed in &*SEEDS {
        let name = format!("seed-{}", Digest::of(&seed.escape_ascii().to_string()));
        fs::write(folder.join(name), seed).expect("the corpus is writable");
    }
}

libfuzzer_sys::fuzz_target!(init: fill_corpus(), |input: &[u8]| {
    (TARGET.check)(input);
});

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], length: usize, most: usize, seed: u32| {
    let mut rng = fastrand::Rng::with_seed(seed.into());
    if rng.bool() {
        return libfuzzer_sys::fuzzer_mutate(bytes, length, most);
    }
    let mut input = bytes[..length].to_vec();
    let donor = if rng.bool() { &bytes[..length] } else { &SEEDS[rng.usize(..SEEDS.len())] };
    mutate(&mut input, donor, &mut rng);
    input.truncate(most);
    bytes[..input.len()].copy_from_slice(&input);
    input.len()
});
