//! What the generated crate links: it makes random values of real types, and says what they hold.
//!
//! It answers one request on each line of its input:
//!
//! | request | answer |
//! | --- | --- |
//! | `make SUBJECT SEED` | the bytes in hexadecimal, a space and the value's leaves; or `!` |
//! | `read SUBJECT BYTES` | the leaves; or `!` |

pub mod codecs;
mod types;

use std::fmt::{Display, Write};
use std::io::BufRead;

/// A type whose values can be made and shown with no help from any codec.
pub trait Probe: Sized {
    fn make(dice: &mut Dice) -> Self;
    fn show(&self, out: &mut Leaves);
}

pub struct Dice {
    random: fastrand::Rng,
    depth: u32,
    /// The width of integers, under `#[wire(bits)]`.
    bits: u32,
}

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.random.usize(..count)
    }

    /// A field whose integers have at most this many bits.
    pub fn field<T: Probe>(&mut self, bits: u32) -> T {
        (self.bits, self.depth) = (bits, self.depth + 1);
        let value = T::make(self);
        self.depth -= 1;
        value
    }
}

/// Lines of the form `/field/field=atom`, joined by spaces. Members go by numbers that no edit
/// changes, so two versions of a type can be compared whatever their names.
#[derive(Default)]
pub struct Leaves {
    path: String,
    text: String,
}

impl Leaves {
    pub fn atom(&mut self, atom: &dyn Display) {
        _ = write!(self.text, "{}={atom} ", self.path);
    }

    /// The number 0 is for a field that only wraps others.
    pub fn field<T: Probe>(&mut self, number: u32, value: &T) {
        let outer = self.path.len();
        if number != 0 {
            _ = write!(self.path, "/{number}");
        }
        value.show(self);
        self.path.truncate(outer);
    }
}

fn leaves<T: Probe>(value: &T) -> String {
    let mut out = Leaves::default();
    value.show(&mut out);
    out.text
}

/// One type under one codec.
pub type Subject = fn(Request<'_>) -> Option<String>;

pub enum Request<'a> {
    Make(u64),
    Read(&'a [u8]),
}

fn answer<T: Probe>(
    request: Request<'_>,
    write: fn(&T) -> Option<Vec<u8>>,
    read: fn(&[u8]) -> Option<T>,
) -> Option<String> {
    match request {
        Request::Make(seed) => {
            let value =
                T::make(&mut Dice { random: fastrand::Rng::with_seed(seed), depth: 0, bits: 128 });
            Some(format!("{} {}", hex(&write(&value)?), leaves(&value)))
        }
        Request::Read(bytes) => read(bytes).as_ref().map(leaves),
    }
}

pub fn hex(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"0123456789abcdef";
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.map(|digit| char::from(DIGITS[usize::from(digit)])).collect()
}

pub fn unhex(text: &str) -> Vec<u8> {
    (0..text.len() / 2).flat_map(|at| u8::from_str_radix(&text[2 * at..][..2], 16)).collect()
}

/// Answers requests until the input ends.
pub fn serve(subjects: &[Subject]) {
    // bitcode panics at some types, which counts as a refusal.
    std::panic::set_hook(Box::new(|_| {}));
    for line in std::io::stdin().lock().lines().map_while(Result::ok) {
        let answer = std::panic::catch_unwind(|| {
            let [verb, subject, rest] = line.splitn(3, ' ').collect::<Vec<_>>().try_into().ok()?;
            let subject = subjects[subject.parse::<usize>().ok()?];
            match verb {
                "make" => subject(Request::Make(rest.parse().ok()?)),
                _ => subject(Request::Read(&unhex(rest))),
            }
        });
        println!("{}", answer.ok().flatten().as_deref().unwrap_or("!"));
    }
}
