//! Scripts with mistakes in them, and scripts that would take all that the host has.

use redoubt_campaign::ScriptError;

use crate::game::{FIELD, FIRST_LINE, Game, HOST, at, check, map};

/// What checking says of a handler whose body is on the script's second line.
#[track_caller]
fn fault_in(body: &str) -> String {
    let script = format!("on_start(\"yard\", || {{\n{body}\n}});");
    let ScriptError { line, message } = check(&map(FIELD, &script)).expect_err(body);
    assert_eq!(line, FIRST_LINE + 1, "{body}: {message}");
    message
}

#[test]
fn a_mistake_names_its_line_and_what_was_meant() {
    for (body, wanted) in [
        (r#"bring("gaurds");"#, "unknown squad `gaurds`; did you mean `guards`?"),
        (r#"brign("guards");"#, "unknown function `brign`; did you mean `bring`?"),
        (r#"open("dor");"#, "unknown device `dor`; did you mean `door`?"),
        (r#"music("batle");"#, "unknown music `batle`; did you mean `battle`?"),
        (r#"objective_reach("Go", "proch");"#, "unknown target `proch`; did you mean `porch`?"),
        (r#"put("guards", "altar");"#, "mark `altar` is in zone `hall`, and this runs in `yard`"),
        (r#"say("Hi");"#, "`say` is written `say(speaker, text)` or `say(speaker, text, seconds)`"),
        (r#"wait("long");"#, "in `wait(seconds)`, `seconds` must be a number from 0 to 1800"),
        (r#"camera("near", "far");"#, "`camera` belongs in a cutscene"),
        (r#"cutscene("a", || cutscene("b", || 1));"#, "a cutscene cannot be inside another"),
        (r#"cutscene("a", || hunt("gards"));"#, "unknown squad `gards`; did you mean `guards`?"),
        (r#"on_timer("a", || 1);"#, "`on_timer` belongs at the top level, not in a handler"),
        (r#"if get("n") == 2 { hunt("gards") }"#, "unknown squad `gards`; did you mean `guards`?"),
        (r#"if once("a") { camera("near", "far") }"#, "`camera` belongs in a cutscene"),
        (
            r#"if once("a") { hunt("wave7") }"#,
            "unknown squad `wave7`; the choices are `escort`, `guards`, `lookout`, `reserve`, `taxi`",
        ),
        (
            r#"start_timer("doom", 9); stop_timer("dom");"#,
            "unknown timer `dom`; did you mean `doom`?",
        ),
        (r#"remove("txai");"#, "unknown object `txai`; did you mean `taxi`?"),
        ("let x = 1 / 0;", "Division by zero: 1 / 0"),
        ("throw \"a\\x1b[2J\";", "a\\u{1b}[2J"),
    ] {
        assert_eq!(fault_in(body), wanted);
    }
    assert!(
        fault_in("bring(guards);").starts_with("unknown variable `guards`; names go in quotes")
    );
    assert!(fault_in("wait(1) wait(2)").contains("';'"));
}

#[test]
fn mistakes_at_the_top_level_are_found() {
    for (script, wanted) in [
        (r#"on_enter("proch", || 1);"#, "unknown trigger `proch`; did you mean `porch`?"),
        (r#"on_use("door", || 1);"#, "unknown switch `door`; the choices are `lever`"),
        (
            r#"on_destroyed("guards", || bring("guards"));"#,
            "squad `guards` has no vehicle, and so names no object",
        ),
        (
            r#"on_dead(["escort", "guards"], || explode("altar"));"#,
            "mark `altar` is in zone `hall`, and this runs in `yard`",
        ),
        (r#"bring("guards");"#, "`bring` belongs in a handler, such as `on_start`"),
        (
            r#"on_start("yard", 3);"#,
            "in `on_start(zone, handler)`, `handler` must be written `|| { … }`",
        ),
        (
            r#"on_timer("bel", || 1); on_start("yard", || start_timer("bell", 1));"#,
            "unknown timer `bel`; did you mean `bell`?",
        ),
    ] {
        let error = check(&map(FIELD, &format!("\n\n{script}"))).unwrap_err();
        assert_eq!(error.to_string(), format!("line {}: {wanted}", FIRST_LINE + 2));
    }
}

#[test]
fn what_only_made_up_answers_break_is_no_mistake() {
    let script = r#"on_start("yard", || { wait(10 / players()); bring("guard" + get("s")); });"#;
    assert_eq!(check(&map(FIELD, script)), Ok(()));
    let script = r#"on_start("yard", || explode("spot" + random(1)));
        on_start("hall", || explode("spot1"));"#;
    let field = FIELD.replace("\"near\"", "\"spot0\"").replace("\"altar\"", "\"spot1\"");
    assert_eq!(check(&map(&field, script)), Ok(()));
}

#[test]
fn numbers_and_texts_that_the_wire_cannot_carry_are_errors() {
    for body in [
        "wait(0.0 / 0.0);",
        "wait(-1);",
        "fade_in(1e30);",
        "explode([0, 600, 0]);",
        "explode([1, 2]);",
    ] {
        assert!(fault_in(body).contains("must be"), "{body}");
    }
    let text = "é".repeat(128);
    assert!(
        fault_in(&format!("objective(\"{text}\");"))
            .ends_with("at most 255 bytes long, and has 256")
    );
    assert!(
        fault_in(&format!("say(\"{}\", \"Hi\");", "a".repeat(64))).contains("at most 63 bytes")
    );
}

#[test]
fn a_script_cannot_print_evaluate_import_sleep_or_catch() {
    for body in [
        "print(1);",
        "debug(1);",
        "eval(\"1\");",
        "import \"a\" as a;",
        "sleep(9);",
        "timestamp();",
        "try { bring(\"guards\") } catch {}",
    ] {
        assert!(!fault_in(body).is_empty());
    }
}

#[test]
fn a_script_is_stopped_at_each_limit() {
    for (body, wanted) in [
        ("loop {}", "50000 operations"),
        ("for a in 0..400 { cutscene(\"a\", || { for b in 0..9000 {} }) }", "50000 operations"),
        ("let f = |f| f.call(f); f.call(f);", "too deeply"),
        ("let s = \"a\"; loop { s += s; }", "too large"),
        ("let a = [0]; loop { a = [a, a]; }", "too large"),
        ("let a = [0, 0]; loop { a[0] = a; a[1] = a; }", "too large"),
        ("let m = #{}; loop { m.a = m; m.b = m; }", "too large"),
        ("loop { wait(1) }", "at most 1000 steps"),
        ("for n in 0..2000 { set(\"c\" + n, 1) }", "at most 1024 counters"),
    ] {
        let error = check(&map(FIELD, &format!("\non_start(\"yard\", || {{ {body} }});")));
        let ScriptError { line, message } = error.expect_err(body);
        assert!(line == FIRST_LINE + 1 && message.contains(wanted), "{body}: {line}: {message}");
    }
}

#[test]
fn looking_through_a_large_maps_names_counts_towards_the_limit() {
    let script = r#"on_start("yard", || for n in 0..900 { explode("m3999") });"#;
    let checked = [3999, 0].map(|first| {
        let marks: Vec<String> =
            (first..4000).map(|it| format!("{{ name = 'm{it}', at = [0, 0, 0] }}")).collect();
        check(&map(&format!("marks = [{}]\n{FIELD}", marks.join(",")), script))
            .map_err(|it| it.message)
    });
    assert!(
        matches!(&checked, [Ok(()), Err(it)] if it.contains("50000 operations")),
        "{checked:?}"
    );
}

#[test]
fn steps_that_place_many_actors_are_spread_over_ticks() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || { for n in 0..25 { bring("guards") } idle("guards"); });
        on_enter("porch", || { objective("moving"); for n in 0..60 { put("guards", "far") } objective("moved"); });"#,
    );
    game.go(HOST, at(21, -25));
    assert_eq!(game.objective(), "moving");
    game.until(1, |it| it.objective() == "moved");
}

#[test]
fn deep_nesting_is_an_error_and_overflows_no_stack() {
    for piece in
        ["(", "[", "{", "-", "!", "|| ", "1 + ", "if true {} else ", "`${", "1.a().", "#{a:"]
    {
        let message = fault_in(&(piece.repeat(20_000) + "1"));
        assert!(message.len() < 200, "{piece}");
    }
}

#[test]
fn an_error_in_play_is_told_once_and_the_level_goes_on() {
    let mut game = Game::start(
        1,
        r#"on_start("yard", || start_timer("again", 0.1));
        on_timer("again", || { start_timer("again", 0.1); objective("round " + add("rounds", 1));
            bring("wave" + get("rounds"));
            finish(); });
        on_enter("porch", || cutscene("broken", || { stop_timer("again"); wait(1); throw "Oops" }));"#,
    );
    assert_eq!(game.errors().iter().map(|it| it.line).collect::<Vec<_>>(), [FIRST_LINE + 2]);
    assert_eq!((game.objective(), game.world.outcome()), ("round 14", None));
    game.go(HOST, at(21, -25));
    assert!(game.show().cutscene.is_some());
    game.run(1.0);
    assert_eq!((game.show().cutscene, &*game.errors()[1].message), (None, "Oops"));
}

#[test]
fn a_level_whose_script_does_not_compile_can_still_be_walked_in() {
    let game = Game::start(1, "on_start(");
    assert_eq!((game.errors().len(), game.lives(HOST)), (1, true));
}

#[test]
fn timers_sequences_objects_and_squads_cannot_pile_up() {
    for (body, wanted) in [
        (r#"for n in 0..200 { start_timer("t" + n, 99) }"#, "128 timers are running already"),
        (r#"start_timer("go", 0); wait(99); finish();"#, "128 sequences are under way already"),
        (
            r#"for n in 0..300 { place("o" + n, "frag", "far") }"#,
            "a zone has at most 256 named objects",
        ),
        (
            r#"for n in 0..500 { bring("guards") } idle("guards");"#,
            "256 squads are waiting to appear already",
        ),
    ] {
        let script = format!(
            r#"on_start("yard", || start_timer("go", 0)); on_timer("go", || {{ {body} }});"#
        );
        let mut game = Game::new(map(FIELD, &script), *Game::start(0, "").world.rules());
        game.join(HOST);
        game.until(6, |it| !it.errors().is_empty());
        assert_eq!(game.errors()[0].message, wanted);
    }
}
