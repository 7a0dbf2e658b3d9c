//! A damaged map is refused with a place in it, or loads soundly. It never panics.

use fastrand::Rng;

use crate::{LEVEL, SAMPLE, assert_closed_and_convex, load};

const NUMBERS: [&str; 12] =
    ["0", "-0.0", "1", "-1", "0.005", "1e-30", "3", "64", "511.99", "999999", "-1e6", "nan"];
const SCRAPS: [&str; 10] = ["[", "]", "{", "}", ",", "\"", "\n", "=", "\u{1b}", "é"];

fn damage(text: &mut String, random: &mut Rng) {
    let at = text.floor_char_boundary(random.usize(..text.len()));
    let around = |belongs: fn(char) -> bool| {
        let start = at + text[at..].find(belongs).unwrap_or(0);
        start..text.len() - text[start..].trim_start_matches(belongs).len()
    };
    match random.u8(..8) {
        0 => text.insert_str(at, random.choice(SCRAPS).unwrap()),
        1 => text.replace_range(around(|it| it != '\n'), ""),
        2 => {
            let word = SAMPLE.split('"').skip(1).step_by(2).collect::<Vec<_>>();
            text.replace_range(around(char::is_alphabetic), random.choice(word).unwrap());
        }
        // Most damage is to numbers, since that gets past the parser to the geometry.
        _ => {
            let number = around(|it| it.is_ascii_digit() || it == '-' || it == '.');
            text.replace_range(number, random.choice(NUMBERS).unwrap());
        }
    }
}

#[test]
fn a_damaged_sample_is_refused_at_a_line_or_loads_soundly() {
    const ROUNDS: usize = 1500;
    let mut random = Rng::with_seed(5);
    let mut loaded = 0;
    for sample in [SAMPLE, LEVEL].into_iter().cycle().take(ROUNDS) {
        let mut text = sample.to_owned();
        (0..random.u8(1..4)).for_each(|_| damage(&mut text, &mut random));
        match load(&text) {
            Ok(map) => {
                map.zones[0].solids.iter().for_each(assert_closed_and_convex);
                loaded += 1;
            }
            Err(error) => {
                let line = text.split('\n').nth(error.line - 1).unwrap();
                assert!(error.column <= line.chars().count() + 1, "{error}");
                assert!(!error.message.is_empty() && !error.message.contains(char::is_control));
            }
        }
    }
    assert!((ROUNDS / 10..ROUNDS * 9 / 10).contains(&loaded), "{loaded} loaded");
}
