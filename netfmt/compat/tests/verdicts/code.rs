//! Hand-written code is tracked with what it depends on, and no more.

crate::fixture::verdicts! {
    layout_and_lints_change_nothing: Postcard => Unchanged,
        "struct Message(u8);
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> {
        «match self.0 { 1_000 => f(1, 2), _ => g(|x| x) }¦#[allow(unused)] match self.0 { 1000 => { f(1, 2,) } _ => g(|x| { x }), }» } }";
    a_conditional_lint_changes_nothing: Wire => Unchanged,
        "#[netfmt::agreed] «|#[cfg_attr(clippy, allow(unused), inline)]» fn f() {}";
    the_wording_of_an_error_changes_nothing: Postcard => Unchanged,
        r#"struct Message(u8); #[derive(Error)] enum BadError { #[error("«a|b»")] Odd }
        impl Serialize for Message { fn serialize(&self) { self.0; BadError::Odd.to_string() } }"#;
    a_type_declared_in_the_function_is_not_a_globs: Wire => Unchanged,
        "«|use other::*;» #[netfmt::agreed] fn f() { struct Local(u8); Local(1) }";
    a_helper_may_move: Postcard => Unchanged,
        "struct Message(u8); «fn f() {}|mod m { pub fn f() {} }»
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> { «f|m::f»() } }";
    a_helper_may_be_renamed: Postcard => Compatible,
        "struct Message(u8); fn «f|g»() {}
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> { «f|g»() } }";
    a_traits_path_may_be_spelled_out: Postcard => Unchanged,
        "struct Message(u8); use serde::Serializer;
        impl «Serialize|serde::ser::Serialize» for Message { fn serialize<S: «Serializer|serde::ser::Serializer»>(&self, s: S) {} }";
    a_constant_is_compared_by_value: Postcard => Unchanged,
        "struct Message(u8); const N: u8 = «64|8 * 8»;
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> { N } }";
    a_constant_in_a_format_string_counts: Postcard => Review,
        r#"struct Message(u8); const P: &str = "«a|b»";
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> { format!("{P}") } }"#;
    a_local_import_is_followed: Postcard => Review,
        "struct Message(u8); mod m { pub fn f() { «1|2» } }
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> { use m::f; f() } }";
    an_own_method_is_followed_into_another_file: Postcard => Review,
        "pub struct Message(u8); mod more;
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> { self.bits() } }
        //- src/more.rs
        impl crate::Message { fn bits(&self) -> u8 { Self::K } const K: u8 = «1|2»; }";
    an_impl_in_another_file_is_found: Postcard => Review,
        "pub struct Message(u8); mod more;
        //- src/more.rs
        use crate::Message as M; impl serde::Serialize for M { fn serialize(&self) { «1|2» } }";
    a_field_that_is_used_counts: Postcard => Review,
        "struct Message { a: «u8|u16», cache: u8 }
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> { self.a.serialize(s) } }";
    a_field_that_is_not_does_not: Postcard => Unchanged,
        "struct Message { a: u8, cache: «u8|u16» }
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> { self.a.serialize(s) } }";
    a_field_of_a_plain_field_counts: Postcard => Review,
        "struct Inner { x: «u8|u16», y: u8 } struct Message { a: Inner, b: u8 }
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> { self.a.x.serialize(s) } }";
    a_cast_depends_on_the_order_of_variants: Postcard => Review,
        "enum Message { «A, B|B, A» }
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> { s.serialize_u8(*self as u8) } }";
    display_counts_when_it_is_what_is_sent: Postcard => Review,
        "struct Message(u8); impl fmt::Display for Message { fn fmt(&self) { «1|2» } }
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> { s.collect_str(self) } }";
    display_does_not_count_otherwise: Postcard => Unchanged,
        "struct Message(u8); impl fmt::Display for Message { fn fmt(&self) { «1|2» } }
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> { s.serialize_u8(self.0) } }";
    a_derived_display_depends_on_the_definition: Postcard => Review,
        "#[derive(strum::Display)] enum Message { «A|B» }
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> { s.serialize_str(&self.to_string()) } }";
    a_visitor_outside_the_function_counts: Postcard => Review,
        "struct Message(u8); struct V; impl<'de> Visitor<'de> for V { fn visit_u8(self, v: u8) { v + «1|2» } }
        impl<'de> Deserialize<'de> for Message { fn deserialize<D>(d: D) { d.deserialize_u8(V) } }";
    a_visitors_error_text_does_not: Postcard => Unchanged,
        r#"struct Message(u8); struct V; impl<'de> Visitor<'de> for V { fn expecting(&self) { "«a|b»" } fn visit_u8(self) {} }
        impl<'de> Deserialize<'de> for Message { fn deserialize<D>(d: D) { d.deserialize_u8(V) } }"#;
    a_conversion_that_it_calls_counts: Postcard => Review,
        "struct Message(u8); @ struct Raw(u8); impl From<&Message> for Raw { fn from(m: &Message) -> Self { Raw(m.0 + «1|2») } }
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> { Raw::from(self).serialize(s) } }";
    an_own_macro_in_it_counts: Postcard => Review,
        "struct Message(u8); macro_rules! put { ($s:expr) => { $s.serialize_u8(«1|2») } }
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> { put!(s) } }";
    a_parameters_constant_counts: Postcard => Review,
        "trait K { const N: u8; } struct A; impl K for A { const N: u8 = «1|2»; } struct W<T>(std::marker::PhantomData<T>);
        impl<T: K> Serialize for W<T> { fn serialize<S>(&self, s: S) { s.serialize_u8(T::N) } } @ struct Message(W<A>);";
    the_derived_half_of_a_type_is_judged_by_shape: Postcard => Breaking,
        "#[derive(Serialize)] struct Message { a: «u8|u16» }
        impl<'de> Deserialize<'de> for Message { fn deserialize<D>(d: D) {} }";
    the_other_half_by_its_code: Postcard => Review,
        "#[derive(Serialize)] struct Message { a: u8 }
        impl<'de> Deserialize<'de> for Message { fn deserialize<D>(d: D) { «1|2» } }";
    a_derive_replaced_by_hand_needs_review: Postcard => Review,
        "«@ |»struct Message(u8); «|impl Serialize for Message { fn serialize(&self) {} }»";
    a_type_under_a_with_module_counts: Postcard => Review,
        r#"mod m { pub fn serialize<T>(v: &T) {} pub fn deserialize<T>() {} } @ struct Message { #[serde(with = "m")] a: «u8|u16» }"#;
    methods_of_an_agreed_impl_may_be_reordered: Wire => Unchanged,
        "struct U; #[netfmt::agreed] impl U { «fn a() { 1 } fn b() { 2 }|fn b() { 2 } fn a() { 1 }» }";
    one_agreed_method_counts: Wire => Review,
        "struct U; impl U { #[netfmt::agreed] fn a() { «1|2» } }";
    an_agreed_module_counts_whole: Wire => Review,
        "#[netfmt::agreed] mod m { mod n { fn a() { «1|2» } } }";
    an_agreed_table_is_compared_by_value: Wire => Breaking,
        "struct W { damage: f32 } #[netfmt::agreed] const ALL: [W; 1] = [W { damage: «1.0|1.5» }];";
    an_agreed_constant_follows_the_ones_it_is_made_of: Wire Postcard => Breaking,
        "@ struct Message; const A: u8 = «1|2»; #[netfmt::agreed] const B: u8 = A + 1;";
    an_agreed_duration_may_be_respelled: Wire => Unchanged,
        "use std::time::Duration; #[netfmt::agreed] const T: Duration = «Duration::from_secs(1)|Duration::from_millis(1000)»;";
    a_method_of_a_calls_result_counts: Wire => Review,
        "struct A; struct B; fn a() -> &'static A {} impl A { fn b(&self) -> Option<m::C> {} } mod m { pub type C = super::B; }
        impl B { fn go(&self) { «1|2» } } #[netfmt::agreed] fn f() { a().b().unwrap().go() }";
    a_method_of_what_an_iterator_yields_counts: Wire => Review,
        "struct A; fn all() -> impl Iterator<Item = (u8, A)> {} impl A { fn go(&self) { «1|2» } }
        #[netfmt::agreed] fn f() { for (_, it) in all() { it.go() } }";
    a_method_of_what_a_closure_is_given_counts: Wire => Review,
        "struct A; fn each(visit: impl FnMut(&A)) {} impl A { fn go(&self) { «1|2» } }
        #[netfmt::agreed] fn f() { each(|it| it.go()) }";
    a_method_of_a_constant_counts: Wire => Review,
        "struct A; static ONE: LazyLock<A> = make(); impl A { fn go(&self) { «1|2» } } #[netfmt::agreed] fn f() { ONE.go() }";
    a_method_of_what_a_derived_field_holds_counts: Wire => Review,
        "@ struct A; @ struct M { all: Vec<A>, n: u8 } impl A { fn go(&self) { «1|2» } } #[netfmt::agreed] fn f(m: M) { m.all[0].go() }";
    a_field_of_a_calls_result_counts: Postcard => Review,
        "struct Message; struct P { x: «u8|u16», y: u8 } fn p() -> P {}
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) { p().x.serialize(s) } }";
    a_cast_of_a_calls_result_depends_on_the_order_of_variants: Wire => Review,
        "enum K { «A, B|B, A» } fn k() -> K {} #[netfmt::agreed] fn f() -> u8 { k() as u8 }";
    the_rest_of_a_calls_result_does_not_count: Wire => Unchanged,
        "struct A { x: u8, y: «u8|u16» } fn a() -> A {} impl A { fn new() { «1|2» } fn stop(&self) { «1|2» } }
        #[netfmt::agreed] fn f() { Vec::new().push(a().x) }";
    the_readable_branch_counts_only_where_it_may_run: Postcard Bcs => Unchanged, Json Cbor => Review,
        "struct Message(u8); impl fmt::Display for Message { fn fmt(&self) { «1|2» } }
        impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) {
            if s.is_human_readable() { s.collect_str(self) } else { s.serialize_u8(self.0) } } }";
    a_negated_test_for_readable_is_understood: Postcard => Unchanged,
        "struct Message(u8); impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) {
            if !s.is_human_readable() { a() } else { «b|c»() } if s.is_human_readable() { return «b|c»(); } } }";
    the_binary_branch_counts: Postcard Json => Review,
        "struct Message(u8); impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) {
            if s.is_human_readable() { a() } else if x { «b|c»() } } }";
    the_binary_branch_counts_when_it_comes_first: Postcard => Review,
        "struct Message(u8); impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) {
            if !s.is_human_readable() { «b|c»() } else { a() } } }";
    a_wider_condition_keeps_both_branches: Postcard => Review,
        "struct Message(u8); impl Serialize for Message { fn serialize<S: Serializer>(&self, s: S) {
            if s.is_human_readable() || x { «b|c»() } else { a() } } }";
    a_message_that_agreed_code_names_is_still_judged_by_shape: Wire => Breaking,
        "@ struct Inner(«u8|u16»); @ struct Hello(Inner); #[netfmt::agreed] fn greet(hello: Hello) {}";
    a_constant_of_an_agreed_impl_is_agreed_on: Wire => Breaking,
        "struct U; #[netfmt::agreed] impl U { const N: u8 = «1|2»; }";
    a_constant_deep_in_an_agreed_module_is_agreed_on: Wire => Breaking,
        "#[netfmt::agreed] mod m { mod n { struct U; impl U { const N: u8 = «1|2»; } } }";
    an_agreed_range_is_compared_by_value: Wire => Breaking,
        "#[netfmt::agreed] const R: RangeInclusive<u8> = 8..=«64|65»;";
    an_agreed_range_may_be_respelled: Wire => Unchanged,
        "const R: RangeInclusive<u8> = «8|2 * 4»..=64; #[netfmt::agreed] const S: u8 = «8|*R.start()»;";
    an_agreed_decode_may_move: Wire => Unchanged,
        "mod «a|b» { #[netfmt::agreed] fn decode() {} }";
    a_comment_among_attributes_changes_nothing: Wire => Unchanged,
        "@ «|/* counted from one */» #[repr(C)] struct T { n: u8, m: u8 } #[netfmt::agreed] fn f(t: T) { t.n }";
    a_comment_in_a_with_function_changes_nothing: Postcard => Unchanged,
        r#"struct Id(u8); impl fmt::Display for Id { fn fmt(&self) {} } fn put<T>(v: &T) { «|/* write an Id */» }
        #[derive(Serialize)] struct Message { #[serde(serialize_with = "put")] id: Id }"#;
    no_longer_agreeing_needs_review: Wire => Review,
        "@ struct Message; «#[netfmt::agreed]|» const B: u8 = 1;";
}

#[test]
fn a_generated_table_counts_with_what_it_names() {
    use netfmt_compat::Verdict::{Review, Unchanged};

    use crate::fixture::{changes_with, request, worst};
    for (last, constant, verdict) in
        [("«1|2»", "1", Review), ("K", "«1|2»", Review), ("K«|,»", "1", Unchanged)]
    {
        let text = format!(
            "const K: u8 = {constant}; #[netfmt::agreed] static T: &[u8] = &[{}{last}];",
            "100, ".repeat(5000)
        );
        assert_eq!(worst(&changes_with(&request(netfmt_schema::Codec::Wire), &text)), verdict);
    }
}
