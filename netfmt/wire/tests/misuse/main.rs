//! Each misuse of an attribute is a compile error at the token.

use std::fs;
use std::path::Path;
use std::process::Command;

/// The derive words these errors itself. `TRYBUILD=overwrite` renews the output.
#[test]
fn misuse_is_refused_with_the_committed_words() {
    trybuild::TestCases::new().compile_fail("tests/misuse/cases/*.rs");
}

#[test]
fn a_limit_out_of_bounds_is_refused_at_the_limit() {
    assert_marked_errors("constants", include_str!("typed/constants.rs"));
}

#[test]
fn a_key_that_does_not_apply_is_refused_at_the_type() {
    assert_marked_errors("types", include_str!("typed/types.rs"));
}

#[test]
fn an_attribute_on_a_type_parameter_is_refused() {
    assert_marked_errors("parameter", include_str!("typed/parameter.rs"));
}

/// For errors that rustc wraps in words of its own, which differ between releases. Under the line
/// of each, `//~ TOKENS => WORDS` gives where it starts and a part of its message.
fn assert_marked_errors(name: &str, source: &str) {
    let lines: Vec<_> = source.lines().collect();
    let mut unmet: Vec<_> = (0..)
        .zip(&lines)
        .filter_map(|(index, line)| {
            let (tokens, words) = line.trim().strip_prefix("//~ ")?.split_once(" => ")?;
            let above = 1 + lines[..index].iter().rposition(|line| !line.contains("//~"))?;
            let column = lines[above - 1].rfind(tokens).expect("the tokens are there") + 1;
            Some((format!("src/main.rs:{above}:{column}: error"), words))
        })
        .collect();
    let output = check(name, source);
    for error in output.lines().filter(|line| line.starts_with("src/main.rs:")) {
        let mark =
            unmet.iter().position(|(at, words)| error.starts_with(at) && error.contains(words));
        unmet.remove(mark.unwrap_or_else(|| panic!("no mark expects {error}")));
    }
    assert_eq!(unmet, [], "{output}");
}

/// What `cargo check` says of a program that depends on this crate.
fn check(name: &str, source: &str) -> String {
    let library = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("misuse");
    let project = folder.join(name);
    let manifest = format!(
        "package = {{ name = {name:?}, edition = \"2024\" }}\n\
         dependencies.netfmt.path = {library:?}\n\
         [workspace]\n"
    );
    fs::create_dir_all(project.join("src")).unwrap();
    fs::write(project.join("Cargo.toml"), manifest).unwrap();
    fs::write(project.join("src/main.rs"), source).unwrap();
    // The locked versions are the ones that are sure to be there offline.
    let mut locks = library.ancestors().map(|folder| folder.join("Cargo.lock"));
    fs::copy(locks.find(|lock| lock.exists()).unwrap(), project.join("Cargo.lock")).unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["check", "--offline", "--color=never", "--message-format=short", "--target-dir"])
        .arg(folder.join("target"))
        .current_dir(project)
        .output()
        .unwrap();
    String::from_utf8_lossy(&output.stderr).replace('\\', "/")
}
