//! Crates as real repositories have them.

crate::fixture::verdicts! {
    a_renamed_inherited_path_dependency_is_read: Postcard => Breaking,
        r#"@ struct Message(base::T);
        //- Cargo.toml
        package = { name = "proto", edition = "2021" }
        workspace.dependencies.base = { package = "the-base", path = "crates/base" }
        dependencies.base.workspace = true
        //- crates/base/Cargo.toml
        package.name = "the-base"
        lib.path = "root.rs"
        //- crates/base/root.rs
        pub type T = «u8|u16»;"#;
    a_library_may_have_its_own_name: Postcard => Breaking,
        r#"@ struct Message(short::T);
        //- Cargo.toml
        package = { name = "proto", edition = "2021" }
        target.'cfg(unix)'.dependencies.long-name.path = "dep"
        //- dep/Cargo.toml
        package.name = "long-name"
        lib.name = "short"
        //- dep/src/lib.rs
        pub type T = «u8|u16»;"#;
    a_patched_dependency_is_read: Postcard => Breaking,
        r#"@ struct Message(dep::T);
        //- Cargo.toml
        package = { name = "proto", edition = "2021" }
        dependencies.dep = "1"
        patch.crates-io.dep.path = "dep"
        //- dep/Cargo.toml
        package.name = "dep"
        //- dep/src/lib.rs
        pub type T = «u8|u16»;"#;
    edition_2015_imports_start_at_the_root: Postcard => Breaking,
        r#"#[macro_use] extern crate dep; mod a { pub type T = «u8|u16»; } pub use b::Message;
        mod b { use a::T; make!(Message, T, ::a::T); mod a { pub type T = u8; } }
        //- Cargo.toml
        package.name = "proto"
        dependencies.dep.path = "dep"
        //- dep/Cargo.toml
        package.name = "dep"
        //- dep/src/lib.rs
        mod inner { #[macro_export] macro_rules! make { ($n:ident, $($t:ty),*) => { @ pub struct $n($($t),*); } } }"#;
    a_binary_holds_the_root_where_the_library_does_not: Postcard => Breaking,
        "pub type T = «u8|u16»;
        //- src/main.rs
        @ struct Message(proto::T);";
    a_project_needs_no_manifest_at_the_top: Postcard => Breaking,
        r#"//- Cargo.toml
        workspace = {}
        //- a/b/Cargo.toml
        package.name = "proto"
        //- a/b/src/main.rs
        @ struct Message(«u8|u16»);"#;
    a_new_series_in_the_lock_needs_review: Postcard => Review,
        r#"@ struct Message(other::Id);
        //- Cargo.lock
        package = [{ name = "other", version = "«0.3.1|0.4.0»" }]"#;
    a_new_release_in_one_series_does_not: Postcard => Unchanged,
        r#"@ struct Message(other::Id);
        //- Cargo.lock
        package = [{ name = "other", version = "«1.3.1|1.4.0»" }]"#;
    another_packages_version_of_the_crate_does_not: Postcard => Unchanged,
        r#"@ struct Message(other::Id);
        //- Cargo.lock
        package = [{ name = "other", version = "«2|3».0.0" }, { name = "other", version = "1.0.0" },
        { name = "proto", version = "0.1.0", dependencies = ["other 1.0.0"] }]"#;
    a_new_series_of_the_codec_needs_review: BincodeFixint => Review, Postcard => Unchanged,
        r#"@ struct Message(u8);
        //- Cargo.toml
        package.name = "proto"
        dependencies.bincode = "«1.3|2»""#;
}
