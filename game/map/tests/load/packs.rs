//! A map takes colours, materials and pieces from packs.

use glam::vec3;
use redoubt_map::{Colour, FORMAT, MAX_FILE_BYTES, MAX_PACKS, Material, is_pack_name, packs_of};

use crate::{load_with, with_floor};

const MAP: &str = include_str!("../samples/format-2.toml");
const STREET: &str = include_str!("../samples/packs/street.toml");
const PAINTS: &str = include_str!("../samples/packs/paints.toml");

/// The map's body starts on its third line, and each pack's on its second.
fn refusal(body: &str, packs: &[(&str, &str)]) -> String {
    let texts: Vec<String> = packs.iter().map(|it| format!("format = 2\n{}", it.1)).collect();
    let packs: Vec<_> = packs.iter().zip(&texts).map(|(it, text)| (it.0, text.as_str())).collect();
    load_with(&with_floor(body), &packs).map(drop).unwrap_err().to_string()
}

#[test]
fn the_sample_of_format_2_opens_with_the_same_hash() {
    let map = load_with(MAP, &[("street", STREET), ("paints", PAINTS)]).unwrap();
    let (zone, slate) = (&map.zones[0], Colour([0.2, 0.4, 0.6]));
    assert_eq!((zone.solids[0].material, zone.solids[0].tint), (Material::Tile, slate));
    assert_eq!((zone.lights[0].position, zone.lights[0].colour), (vec3(5.0, 4.2, 0.0), slate));
    assert_eq!(zone.solids[1].tint, Colour([1.0, 0.0, 0.0]), "a pack takes the map's team colours");
    assert_eq!(
        blake3::Hash::from(map.hash.0).to_hex().as_str(),
        "124a3ff94a3e2dc570524829c4df224f8cf41bd89040b692b8877ae92f51db61"
    );
}

#[test]
fn the_hash_covers_the_values_of_the_packs_in_use_and_nothing_else() {
    let hash = |paints: &str, spare| {
        load_with(MAP, &[("street", STREET), ("paints", paints), ("spare", spare)]).unwrap().hash
    };
    let plain = hash(PAINTS, "");
    assert_eq!(hash(&format!("\u{feff}# Blue.\n{PAINTS}").replace('\n', "\r\n"), "[[["), plain);
    assert_ne!(hash(&PAINTS.replace("99", "98"), ""), plain);
}

#[test]
fn a_file_tells_which_packs_it_names() {
    assert_eq!(packs_of(MAP).unwrap(), ["street", "paints"]);
    assert_eq!(packs_of(&format!("\u{feff}{STREET}").replace('\n', "\r")).unwrap(), ["paints"]);
    assert!(packs_of(PAINTS).unwrap().is_empty());
    for (list, words) in [
        ("['../up']", "column 10: `../up` cannot name a pack"),
        ("['a', 'a']", "column 15: pack `a` is listed twice"),
        ("'a'", "expected a list"),
    ] {
        let error = packs_of(&format!("format = 2\npacks = {list}")).unwrap_err().to_string();
        assert!(error.starts_with("line 2") && error.contains(words), "{error}");
    }
}

#[test]
fn a_packs_name_is_a_plain_file_name_everywhere() {
    for name in ["city", "7-hills_b", "console", "com10", &"a".repeat(63)] {
        assert!(is_pack_name(name), "{name}");
    }
    let long = "a".repeat(64);
    for name in
        ["", ".", "..", "a.b", "a/b", "a\\b", "c:", "City", "-a", "a ", "é", "nul", "lpt1", &long]
    {
        assert!(!is_pack_name(name), "{name}");
    }
}

#[test]
fn a_missing_pack_is_named_where_it_is_asked_for() {
    assert_eq!(
        refusal("packs = ['a']", &[("a", "packs = ['b']")]),
        "pack `a`, line 2, column 10: pack `b` is missing; it belongs in packs/b.toml beside the map"
    );
}

#[test]
fn packs_cannot_loop() {
    assert_eq!(
        refusal("packs = ['a']", &[("a", "packs = ['b']"), ("b", "packs = ['a']")]),
        "pack `b`, line 2, column 10: a pack cannot use itself: `a` > `b` > `a`"
    );
}

#[test]
fn a_name_in_two_files_is_refused_with_both_lines() {
    assert_eq!(
        refusal("packs = ['a']\n[pieces.hut]", &[("a", "[pieces.hut]")]),
        "line 4, column 1: two files have `hut` in [pieces]; rename one; see line 2 of pack `a`"
    );
    let moss = "colours.moss = '#336633'";
    let error = refusal("packs = ['a', 'b']", &[("a", moss), ("b", moss)]);
    assert!(error.starts_with("pack `a`, line 2") && error.ends_with("of pack `b`"), "{error}");
}

#[test]
fn a_pack_sees_only_the_packs_that_it_names() {
    let packs = [("a", "pieces.town.place = [{ piece = 'hut' }]"), ("b", "[pieces.hut]")];
    let error = refusal("packs = ['a', 'b']", &packs);
    assert!(error.starts_with("pack `a`, line 2, column 32: unknown piece `hut`"), "{error}");
}

#[test]
fn an_error_in_a_pack_names_the_pack_and_its_line() {
    for (text, words) in [
        ("colours = [", "unclosed"),
        ("title = 'A map'", "unknown key `title`"),
        ("colours.moss = 'green'", "not a colour"),
        ("pieces.a.lights = [{ at = [0, 0, 0], radius = nan }]", "must be finite"),
        ("pieces.hut.spawns = [{ at = [99, 0, 0] }]", "(as placed by line 4 of the map)"),
    ] {
        let error = refusal("packs = ['a']\nplace = [{ piece = 'hut' }]", &[("a", text)]);
        assert!(error.starts_with("pack `a`, line 2") && error.contains(words), "{error}");
    }
    let newer = format!("format = {}", FORMAT + 1);
    let error = load_with(&with_floor("packs = ['a']"), &[("a", &newer)]).unwrap_err();
    assert!(error.pack.is_some() && error.message.contains("update Redoubt"), "{error}");
}

#[test]
fn too_many_packs_are_refused() {
    let chain = |length: usize| {
        let link = |n| match n {
            _ if n == length => (format!("p{n}"), "format = 2".to_owned()),
            _ => (format!("p{n}"), format!("format = 2\npacks = ['p{}']", n + 1)),
        };
        let links: Vec<_> = (1..=length).map(link).collect();
        let packs: Vec<_> = links.iter().map(|(name, text)| (&**name, &**text)).collect();
        load_with(&with_floor("packs = ['p1']"), &packs)
    };
    assert!(chain(MAX_PACKS).is_ok());
    assert!(chain(MAX_PACKS + 1).unwrap_err().message.contains("may use 32 packs"));
    let names: Vec<_> = (0..=MAX_PACKS).map(|n| format!("p{n}")).collect();
    let error = packs_of(&format!("format = 2\npacks = {names:?}")).unwrap_err();
    assert!(error.message.contains("may use 32 packs"), "{error}");
}

#[test]
fn packs_that_are_too_large_are_refused() {
    let huge = " ".repeat(MAX_FILE_BYTES);
    let error = refusal("packs = ['a']", &[("a", &huge)]);
    assert!(error.starts_with("pack `a`") && error.contains("32 MiB"), "{error}");
    let error = refusal("packs = ['a', 'b']", &[("a", &huge[20..]), ("b", &huge[20..])]);
    assert_eq!(error, "line 3, column 15: this takes the map and its packs past 64 MiB");
}

#[test]
fn a_map_far_larger_than_ours_keeps_all_that_it_lists() {
    let pack = "format = 2
        pieces.cell.solids = [{ from = [0, 0, 0], to = [1, 1, 1] }]
        pieces.cell.lights = [{ at = [0, 3, 0], radius = 2 }]
        pieces.cell.spawns = [{ at = [0.5, 1, 0.5] }]
        pieces.row.place = [{ piece = 'cell', repeat = { count = 270, step = [1.5, 0, 0] } }]";
    let rows = "{ piece = 'row', at = [0, 0, 60], repeat = { count = 20, step = [0, 0, 2] } }";
    let map = load_with(&with_floor(&format!("packs = ['a']\nplace = [{rows}]")), &[("a", pack)]);
    let zone = &map.unwrap().zones[0];
    assert_eq!((zone.solids.len(), zone.lights.len(), zone.spawns.len()), (5401, 5400, 5401));
}
