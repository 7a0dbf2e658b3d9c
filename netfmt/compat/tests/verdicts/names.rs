//! Paths, generics and constants mean what they mean to rustc.

crate::fixture::verdicts! {
    a_path_attribute_picks_the_file: Postcard => Breaking,
        r#"#[path = "«a|b».rs"] mod m; @ struct Message(m::T);
        //- src/a.rs
        pub type T = u8;
        //- src/b.rs
        pub type T = u16;"#;
    a_file_loaded_by_path_keeps_its_modules_beside_it: Postcard => Breaking,
        r#"#[path = "x/y.rs"] mod m; @ struct Message(m::inner::T);
        //- src/x/y.rs
        pub mod inner;
        //- src/x/inner.rs
        pub type T = «u8|u16»;"#;
    a_missing_or_broken_file_elsewhere_does_not_matter: Postcard => Unchanged,
        "mod gone; mod broken; use broken::*; @ struct Message(String);
        //- src/broken.rs
        fn f( «|more» {";
    test_items_are_off: Postcard => Unchanged,
        "#[cfg(test)] type T = «u8|u16»; #[cfg(not(test))] type T = u32;
        @ struct Message { a: T, #[cfg(test)] b: «u8|u16» }";
    each_platforms_alternative_counts: Postcard => Breaking,
        "#[cfg(unix)] type T = u8; #[cfg(windows)] type T = «u16|u32»; @ struct Message(T);";
    each_platforms_module_counts: Postcard => Breaking,
        r#"#[cfg_attr(unix, path = "unix.rs")] #[cfg_attr(windows, path = "windows.rs")] mod sys;
        @ struct Message(sys::Id);
        //- src/unix.rs
        @ pub struct Id(u8);
        //- src/windows.rs
        @ pub struct Id(«u16|u32»);"#;
    a_conditional_item_and_the_glob_behind_it_both_count: Postcard => Breaking,
        "mod m { pub type T = u8; } use m::*; #[cfg(unix)] type T = «u16|u32»; @ struct Message(T);";
    a_derive_behind_a_feature_counts: Json => Breaking,
        r#"#[cfg_attr(feature = "net", derive(Serialize), serde(rename_all = "«lowercase|UPPERCASE»"))]
        struct Message { a: u8 }"#;
    an_attribute_behind_another_feature_is_judged_both_ways: Postcard => Breaking,
        r#"@ struct Message { #[cfg_attr(feature = "slim", serde(skip))] a: «u8|u16», b: u8 }"#;
    globs_that_import_each_other_end: Postcard => Breaking,
        "mod a { pub use super::b::*; } mod b { pub use super::a::*; pub type T = «u8|u16»; }
        use a::*; @ struct Message(T, String);";
    a_glob_may_need_another_glob: Postcard => Breaking,
        "mod a { pub mod b { pub type T = «u8|u16»; } } use b::*; use a::*; @ struct Message(T);";
    a_glob_sees_its_parents_private_imports: Postcard => Breaking,
        "mod t { pub type T = «u8|u16»; } use t::T; pub use m::Message;
        mod m { use super::*; @ pub struct Message(T); }";
    a_restricted_item_stays_out_of_a_glob: Postcard => Unchanged,
        "mod a { pub mod b { pub(super) type T = «u8|u16»; } } mod c { pub type T = u32; }
        use a::b::*; use c::*; @ struct Message(T);";
    an_own_type_may_hide_the_prelude: Postcard => Breaking,
        "mod m { @ pub struct Option<T>(T, «u8|u16»); } use m::*; @ struct Message(Option<u8>);";
    a_function_does_not_hide_a_type: Postcard => Breaking,
        "mod m { pub type id = «u8|u16»; } use m::*; fn id() {} @ struct Message(id);";
    importing_a_primitives_module_leaves_the_primitive: Postcard => Unchanged,
        "«|use std::u32; mod str {}» @ struct Message(u32, Box<str>);";
    self_imports_and_raw_names_resolve: Postcard => Breaking,
        "mod r#type { pub type T = «u8|u16»; } use self::r#type::{self as t}; @ struct Message(t::T);";
    a_crate_may_name_itself: Postcard => Breaking,
        "extern crate self as me; type T = «u8|u16»; mod m { @ pub struct M(me::T); } type Message = m::M;";
    an_included_file_counts: Postcard => Breaking,
        r#"include!("made.rs");
        //- src/made.rs
        @ struct Message(«u8|u16»);"#;
    a_parameters_associated_type_follows_its_bound: Postcard => Breaking,
        "trait A { type T; } trait B { type T; } struct X;
        impl B for X { type T = u8; } impl A for X { type T = «u8|u16»; }
        @ struct W<P: A>(P::T); @ struct Message(W<X>);";
    another_traits_namesake_does_not_count: Postcard => Unchanged,
        "trait A { type T; } trait B { type T; } struct X;
        impl B for X { type T = «u8|u16»; } impl A for X { type T = u8; }
        @ struct Message(<X as A>::T);";
    a_generic_impl_passes_its_parameters_on: Postcard => Breaking,
        "trait A { type T; } impl<P: A> A for Vec<P> { type T = (P::T, u8); }
        impl A for bool { type T = «u8|u16»; } @ struct Message(<Vec<bool> as A>::T);";
    a_traits_default_constant_counts: Postcard => Breaking,
        "trait Size { const N: usize = «2|3»; } struct X; impl Size for X {} @ struct Message([u8; X::N]);";
    a_constant_may_be_a_generic_argument: Postcard => Breaking,
        "const N: usize = «2|3»; @ struct W<const L: usize>([u8; L]); @ struct Message(W<N>);";
    constant_expressions_are_evaluated: Postcard => Unchanged,
        r#"const fn twice(n: usize) -> usize { let m = n * 2; if m > 4 { m } else { 4 } }
        enum K { A = 3, B } const NAME: &str = "abcd";
        @ struct Message([u8; «14|twice(K::B as usize) + NAME.len() + std::mem::size_of::<u16>()»], [u8; «15|(!0u8 >> 4) as usize»]);"#;
    a_length_beyond_the_evaluator_is_tracked_as_code: Postcard => Review,
        "const fn n() -> usize { let mut n = 0; while n < «3|4» { n += 1; } n } @ struct Message([u8; n()]);";
    a_phantom_argument_need_not_exist: Postcard => Unchanged,
        "use std::marker::PhantomData; @ struct Id<T>(u8, PhantomData<T>); @ struct Ref<T>(Id<T>);
        struct A; @ struct Message(Ref<«A|Missing»>);";
    another_crates_glob_changes_no_code: Postcard => Unchanged,
        "«|use other::*;» struct Message(u8);
        impl<'de> Deserialize<'de> for Message { fn deserialize<D>(d: D) -> Result<Self, D::Error> {
        match f(d) { Some(n) => Ok(Self(n)), None => Err(g()) } } }";
    a_derive_imported_under_another_name_counts: Postcard => Breaking,
        "use serde::Serialize as Ser; #[derive(Ser)] struct Message(«u8|u16»);";
    odd_literals_and_comments_do_not_confuse_the_outline: Postcard => Breaking,
        r##"fn f<'a>(x: &'a str) { let _ = ('}', '\'', b'{', r#"}"}"#, "\\"); /* } /* } */ */ 'a: loop {} }
        @ struct Message(«u8|u16»);"##;
}
