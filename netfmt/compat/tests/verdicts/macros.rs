//! The project's macros, and the well-known ones, are expanded.

crate::fixture::verdicts! {
    a_macro_use_module_lends_its_macros: Postcard => Breaking,
        "#[macro_use] mod macros; mod ids; @ struct Message(ids::Id);
        //- src/macros.rs
        macro_rules! id { ($(#[$a:meta])* $v:vis $n:ident: $t:ty) => { $(#[$a])* @ $v struct $n($t); } }
        //- src/ids.rs
        id! { /** An id. */ pub Id: Vec<(u8, «u8|u16»)> }";
    a_macro_is_found_by_path: Postcard => Breaking,
        "mod m { macro_rules! make { () => { @ struct Message($crate::m::T); } } pub(crate) use make; pub type T = «u8|u16»; }
        m::make!();";
    the_definition_before_the_call_counts: Postcard => Unchanged,
        "macro_rules! t { () => { @ struct Message(u8); } } t!(); macro_rules! t { () => { @ struct Message(«u8|u16»); } }";
    a_macro_may_munch_its_input: Postcard => Breaking,
        "macro_rules! e { ([$($d:tt)*]) => { @ enum Message { $($d)* } };
        ([$($d:tt)*] $h:ident $($r:tt)*) => { e!([$($d)* $h,] $($r)*); } }
        e!([] «A B|B A» C);";
    nested_repetitions_keep_their_rounds: Postcard => Breaking,
        "macro_rules! e { ($($v:ident $({ $($f:ident: $t:ty),* })?),+ $(,)?) => { @ enum Message { $($v $({ $($f: $t),* })?),+ } } }
        e!(A, B { x: u8, y: «u8|u16» }, C { z: u8 },);";
    an_expression_keeps_its_precedence: Postcard => Unchanged,
        "macro_rules! s { ($n:expr) => { @ struct Message([u8; $n * 2]); } } s!(«1 + 1|2»);";
    a_macro_may_stand_for_a_type_or_a_length: Postcard => Breaking,
        "macro_rules! t { ($t:ty) => { Vec<$t> } } macro_rules! n { () => { «2|3» } } @ struct Message(t!([u8; n!()]));";
    a_statement_may_be_an_item: Postcard => Breaking,
        "macro_rules! m { ($s:stmt, $t:ty) => { @ struct Message($t); } } m!(struct X;, «u8|u16»);";
    items_pass_through_a_macro: Postcard => Breaking,
        "macro_rules! sent { ($($i:item)*) => { $(@ $i)* } } sent! { struct A(«u8|u16»); struct Message { a: A } }";
    an_impl_that_a_macro_makes_is_hashed: Postcard => Review,
        "struct Message(u8); macro_rules! m { ($t:ty, $n:literal) => { const _: () = {
        impl Serialize for $t { fn serialize<S>(&self, s: S) { s.serialize_u8(self.0 + $n) } } }; } } m!(Message, «1|2»);";
    cfg_if_gives_alternatives: Postcard => Breaking,
        "cfg_if::cfg_if! { if #[cfg(unix)] { type T = u8; } else if #[cfg(test)] { type T = bool; } else { type T = «u16|u32»; } }
        @ struct Message(T);";
    paste_joins_names: Postcard => Breaking,
        "macro_rules! m { ($n:ident) => { paste::paste! { @ struct [<$n Id>](«u8|u16»); } } } m!(Unit); @ struct Message(UnitId);";
    a_sum_of_flags_is_not_a_flag: Postcard Json => Unchanged,
        "bitflags::bitflags! { @ struct Message: u8 { const A = 1; const B = 1 << 1; «¦const ALL = Self::A.bits() | Self::B.bits(); const _ = !0;» } }";
    flag_values_matter_only_where_numbers_are_sent: Postcard Cbor => Breaking, Json => Compatible,
        "bitflags::bitflags! { @ struct Message: u8 { const A = «1|2»; const B = «2|1»; } }";
    bitflags_one_sends_a_number_in_json: Json => Compatible,
        r#"bitflags::bitflags! { @ struct Message: u8 { const «A|B» = 1; } }
        //- Cargo.toml
        package = { name = "proto", edition = "2018" }
        dependencies = { bitflags = "1.3" }"#;
}
