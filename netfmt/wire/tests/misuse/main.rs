//! Each misuse of an attribute is a compile error at the token. `TRYBUILD=overwrite` renews the output.

#[test]
fn misuse_is_refused_with_the_committed_words() {
    trybuild::TestCases::new().compile_fail("tests/misuse/cases/*.rs");
}
