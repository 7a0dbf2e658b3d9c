//! Each mistake is named, at its line and column.

use redoubt_map::FORMAT;

use crate::{load, with_floor};

/// `‸` marks where the error should point.
#[track_caller]
pub(crate) fn refuses_whole(marked: &str, words: &str) {
    let (before, _) = marked.split_once('‸').unwrap();
    let place =
        (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
    let error = load(&marked.replace('‸', "")).map(drop).unwrap_err();
    assert!(error.message.contains(words), "{error}");
    assert_eq!((error.line, error.column), place, "{error}");
}

#[track_caller]
pub(crate) fn refuses(body: &str, words: &str) {
    refuses_whole(&with_floor(body), words);
}

pub(crate) const CUBE: &str = "from = [0, 0, 0], to = [2, 2, 2]";

#[test]
fn a_newer_format_is_refused_before_its_keys_are_read() {
    let next = FORMAT + 1;
    refuses_whole(
        &format!("weather = 'rain'\nformat = ‸{next}"),
        &format!("format {next}, and this build reads up to format {FORMAT}"),
    );
    refuses_whole("format = ‸0", "a number from 1");
    refuses_whole("format = ‸'1'", "a number from 1");
    refuses_whole("‸", &format!("must start with `format = {FORMAT}`"));
}

#[test]
fn slips_of_syntax_and_type_have_their_place() {
    refuses("spawns = [{ at = [0, 0, 0] } ‸{ at = [1, 0, 0] }]", "comma");
    refuses("spawns = [{ at = [0, 0, 0], facing = ‸'north' }]", "expected a number");
    refuses("spawns = [{ at = ‸[0, 0, 0, 90] }]", "three numbers, [x, y, z], and found 4");
    refuses("spawns = [‸{ facing = 0 }]", "missing key `at`");
    refuses("spawns = [‸[[0, 0, 0], 0, 'red', 7]]", "expected a table");
    refuses("materials.neon = [‸'glow', 'red', true, 7]", "expected a table");
    refuses("description = ‸“Yard”", "U+201C");
    refuses("solids = [‸{ to = [1, 1, 1] }]", "missing key `from`");
}

#[test]
fn a_list_under_the_wrong_heading_is_explained() {
    refuses("[sky]\n‸spawns = []", "above the first [heading]");
    refuses("[colours]\n‸spawns = [{ at = [0, 0, 0] }]", "above the first [heading]");
}

#[test]
fn a_misspelt_name_brings_the_near_one() {
    refuses("‸spwans = []", "unknown key `spwans`; did you mean `spawns`?");
    refuses("lights = [{ at = [0, 0, 0], ‸color = 'red' }]", "did you mean `colour`?");
    refuses("spawns = [{ at = [0, 0, 0], team = ‸'Red' }]", "did you mean `red`?");
    refuses("pickups = [{ at = [0, 0, 0], item = ‸'scatergun' }]", "did you mean `scattergun`?");
    refuses("spawns = [{ at = [0, 0, 0], team = ‸'красный' }]", "the choices are `red`, `blue`");
    refuses("vehicles = [{ at = [0, 0, 0], kind = ‸'tank' }]", "the choices are `jackal`");
    refuses(&format!("solids = [{{ {CUBE}, material = ‸'metl' }}]"), "did you mean `metal`?");
    refuses("colours.amber = '#ffb347'\nsky.zenith = ‸'ambre'", "did you mean `amber`?");
    refuses("place = [{ piece = ‸'towr' }]\n[pieces.tower]", "did you mean `tower`?");
    let exit = format!("[[zones]]\nname = 'a'\nexits = [{{ {CUBE}, zone = ‸'frist' }}]");
    refuses(&exit, "unknown zone `frist`; did you mean `first`?");
}

#[test]
fn values_out_of_range_are_refused() {
    for number in ["nan", "inf", "-inf", "1e39", "99999999999999999999"] {
        refuses(&format!("spawns = [{{ at = [0, ‸{number}, 0] }}]"), "must be finite");
    }
    refuses("solids = [‸{ from = [0, 0, 0], to = [513, 1, 1] }]", "outside the world");
    refuses("lights = [‸{ at = [0, -600, 0], radius = 1 }]", "[0, -600, 0] is outside the world");
    refuses("lights = [{ at = [0, 0, 0], radius = ‸0 }]", "`radius` must be above 0");
    refuses("sky.sun = ‸[0, 0, 0]", "cannot be zero");
    refuses("sky.horizon = ‸'#fff'", "six hex digits");
}

#[test]
fn a_shape_must_make_sense() {
    refuses("solids = [‸{ from = [0, 1, 0], to = [4, 1, 4] }]", "must differ in y");
    let flat = "[[0, 0, 0], [1, 1, 0], [0, 0, 1], [1, 1, 1]]";
    refuses(&format!("solids = [{{ shape = 'hull', points = ‸{flat} }}]"), "one plane");
    refuses(&format!("solids = [{{ {CUBE}, rises = ‸'north' }}]"), "only for a ramp or stairs");
    refuses(&format!("solids = [‸{{ {CUBE}, shape = 'ramp' }}]"), "missing key `rises`");
    refuses(&format!("solids = [{{ {CUBE}, shape = 'cylinder', sides = ‸2 }}]"), "from 3 to 64");
    refuses(&format!("solids = [{{ {CUBE}, holes = ‸[{{ {CUBE} }}] }}]"), "leave nothing");
    let far = "{ from = [5, 0, 0], to = [6, 1, 1] }";
    refuses(&format!("solids = [{{ {CUBE}, holes = [‸{far}] }}]"), "misses its box");
    let squashed = "place = [{ piece = 'a', scale = [1, 0.0001, 1] }]";
    refuses(&format!("{squashed}\npieces.a.solids = [‸{{ {CUBE} }}]"), "no volume");
}

#[test]
fn things_need_room() {
    let beside_a_cube =
        |thing: &str, words| refuses(&format!("solids = [{{ {CUBE} }}]\n{thing}"), words);
    beside_a_cube("spawns = [‸{ at = [1, 0, 1] }]", "whose top is at y = 2; see line 3");
    beside_a_cube("spawns = [‸{ at = [2.2, 0, 1] }]", "spawn at [2.2, 0, 1] has no room");
    beside_a_cube("pickups = [‸{ at = [1, 1.9, 1], item = 'health' }]", "inside a solid");
    beside_a_cube("vehicles = [‸{ at = [3.2, 0, 1], kind = 'jackal', facing = 90 }]", "no room");
    beside_a_cube(
        "teleporters = [‸{ from.at = [9, 0, 9], to.at = [1, 0, 1] }]",
        "pad at [1, 0, 1]",
    );
    let snug =
        "spawns = [{ at = [2.4, 0, 1] }]\nvehicles = [{ at = [-1.2, 0, 1], kind = 'jackal' }]";
    load(&with_floor(&format!("solids = [{{ {CUBE} }}]\n{snug}"))).unwrap();
}

#[test]
fn things_need_a_floor_that_holds_them() {
    refuses("spawns = [‸{ at = [60, 0, 0] }]", "no floor within 7 m");
    let on_top = "pickups = [‸{ at = [1, 2, 1], item = 'health' }]";
    refuses(&format!("solids = [{{ {CUBE}, decoration = true }}]\n{on_top}"), "no floor");
    refuses(&format!("breakables = [{{ {CUBE}, kind = 'glass' }}]\n{on_top}"), "no floor");
    let cliff = "solids = [{ from = [0, 0, 0], to = [2, 3, 2], shape = 'ramp', rises = 'east' }]";
    refuses(&format!("{cliff}\n{on_top}"), "more than 45 degrees");
    let slope = format!("solids = [{{ {CUBE}, shape = 'ramp', rises = 'east' }}]");
    load(&with_floor(&format!("{slope}\nspawns = [{{ at = [1, 1, 1] }}]"))).unwrap();
}

#[test]
fn pads_keep_clear_of_pads_and_spawns() {
    let first = "{ from.at = [-0.5, 0, 0], to.at = [9, 0, 0] }";
    let second = "{ from.at = [0, 0, 9], to.at = [1, 0, 0] }";
    refuses(
        &format!("teleporters = [{first},\n‸{second}]"),
        "overlaps the pad at [-0.5, 0, 0]; see line 3",
    );
    refuses(
        &format!("teleporters = [{first}]\nspawns = [‸{{ at = [9, 0, 0.5] }}]"),
        "on a teleporter's pad",
    );
}

#[test]
fn a_faulty_copy_names_the_lines_that_placed_it() {
    let text = "place = [{ piece = 'outer' }]
        pieces.outer.place = [{ piece = 'inner', repeat = { count = 2, step = [70, 0, 0] } }]
        pieces.inner.spawns = [‸{ at = [0, 0, 0] }]";
    refuses(text, "[70, 0, 0] has no floor within 7 m below it (as placed by line 4, then line 3)");
}

#[test]
fn a_map_needs_a_spawn_and_zones_that_differ() {
    refuses_whole("format = 1\ntitle = 'a'\nspawns = ‸[]", "at least one of `spawns`");
    refuses_whole(
        "format = 1\ntitle = 'a'\nzones = [{ name = 'a' }, { name = ‸'a' }]",
        "already a zone",
    );
}

#[test]
fn pieces_cannot_loop_or_blow_up() {
    refuses(
        "pieces.a.place = [‸{ piece = 'b' }]\npieces.b.place = [{ piece = 'a' }]",
        "`b` > `a` > `b`",
    );
    let chain = |length: usize, more: &str| {
        let link = |n| format!("pieces.p{n}.place = [{{ piece = 'p{}'{more} }}]\n", n + 1);
        let links: String = (0..length).map(link).collect();
        load(&with_floor(&format!("place = [{{ piece = 'p0' }}]\n{links}[pieces.p{length}]")))
    };
    assert!(chain(31, "").is_ok());
    assert!(chain(32, "").unwrap_err().message.contains("32 deep"));
    let blow_up = chain(20, ", repeat = { count = 1000, turn = 1 }").unwrap_err();
    assert!(blow_up.message.contains("past 500000 things"), "{blow_up}");
}

#[test]
fn a_zone_holds_as_many_breakables_as_have_ids() {
    let panes = |count: usize| {
        let place =
            format!("place = [{{ piece = 'a', repeat = {{ count = {count}, turn = 1 }} }}]");
        format!("{place}\npieces.a.breakables = [‸{{ {CUBE}, kind = 'glass' }}]")
    };
    assert_eq!(crate::zone(&panes(1024).replace('‸', "")).breakables.len(), 1024);
    refuses(&panes(1025), "may have 1024 breakables, and this has 1025");
}

#[test]
fn a_huge_or_deep_file_is_refused() {
    let huge = " ".repeat(redoubt_map::MAX_FILE_BYTES + 1);
    assert!(load(&huge).unwrap_err().message.contains("32 MiB"));
    for deep in [format!("a = {}", "[".repeat(100_000)), format!("{}a = 1", "a.".repeat(100_000))] {
        assert!(load(&with_floor(&deep)).unwrap_err().message.contains("recurs"));
    }
}

#[test]
fn control_characters_reach_neither_the_screen_nor_the_error() {
    refuses(r#"description = ‸"\u001b[2J""#, r"without `\u{1b}`");
    refuses(r#"‸"a\nb" = 1"#, r"unknown key `a\nb`");
}

#[test]
fn a_script_at_the_end_of_the_file_is_told_where_it_belongs() {
    for (more, heading) in [("", "[[zones]]"), ("[pieces.tower]", "[pieces.tower]")] {
        let text = format!("{}\n{more}\nscript = 'finish()'", crate::with_floor(""));
        let message = crate::load(&text).unwrap_err().message;
        assert!(message.starts_with(&format!("`script` has fallen under {heading};")), "{message}");
    }
}
