//! Types are judged by what they send, not by how they are spelled.

crate::fixture::verdicts! {
    a_field_may_cross_into_the_next_struct: Postcard Borsh => Compatible, Json Msgpack => Breaking,
        "@ struct A { x: u8, «y: u16|» } @ struct B { «|y: u16,» z: u8 } @ struct Message { a: A, b: B }";
    a_swap_inside_a_new_group_is_caught: Postcard => Breaking,
        "@ struct G { y: u8, x: u8 } @ struct Message { «x: u8, y: u8|g: G», z: u8 }";
    two_structs_of_one_type_may_not_swap: Postcard => Breaking,
        "@ struct P { x: u8, y: u8 } @ struct Message { «from: P, to: P|to: P, from: P» }";
    newtypes_tell_a_tuples_fields_apart: Postcard Json => Breaking,
        "@ struct A(u8); @ struct B(u8); @ struct Message(«A, B|B, A»);";
    a_types_name_may_pass_to_another_in_a_tuple: Postcard Json => Compatible,
        "@ struct «Id|Key»(u8); @ struct «Name|Id»(String); @ struct Message(«Id, Name|Key, Id»);";
    a_swap_in_a_tuple_is_caught_though_both_types_change: Postcard => Breaking,
        "@ struct A(«u8|u16»); @ struct B(«u16|u8»); @ struct Message(«A, B|B, A»);";
    toml_sends_keys_and_names: Toml => Breaking,
        "@ enum E { «A|B» } @ struct Message { e: E }";

    toml_takes_keys_in_any_order: Toml => Unchanged,
        "@ struct Message { «a: u8, b: bool|b: bool, a: u8» }";
    toml_leaves_out_none_so_its_default_matters: Json => Compatible, Toml => Review,
        r#"fn some() -> Option<u8> { Some(1) } @ struct Message { «|#[serde(default = "some")]» a: Option<u8> }"#;
    an_array_is_a_tuple: Postcard Json Msgpack => Compatible,
        "@ struct Message(«[u8; 2]|(u8, u8)», bool);";
    a_unit_sends_nothing_only_in_a_flat_codec: Postcard => Compatible, Json => Breaking,
        "@ struct Marker; @ struct Message { a: u8, «|b: Marker» }";
    an_empty_struct_may_not_grow: Postcard => Breaking,
        "@ struct A { «|x: u8» } @ struct Message { a: A, b: u8 }";
    an_empty_payload_may_not_grow: Postcard => Breaking,
        "@ struct A { «|x: u8» } @ enum Message { A(A), B }";
    a_bool_is_a_two_variant_enum_where_tags_are_one_byte: Postcard Bcs Borsh BincodeVarint => Compatible, BincodeFixint Wire => Breaking,
        "@ enum Switch { Off, On } @ struct Message(«bool|Switch»);";
    an_option_is_such_an_enum_too: Postcard => Compatible,
        "@ enum Maybe { No, Yes(u8) } @ struct Message(«Option<u8>|Maybe»);";
    text_is_not_any_bytes: Postcard Json => Breaking,
        "@ struct Message(«String|Vec<u8>»);";
    a_set_loses_what_a_list_repeats: Postcard => Breaking,
        "@ struct Message(«Vec|std::collections::HashSet»<u8>);";
    a_hasher_is_not_sent: Postcard => Unchanged,
        "use std::collections::*; @ struct Message(«HashMap<u8, u8, other::Hasher>|BTreeMap<u8, u8>»);";
    usize_is_sixty_four_bits: Postcard => Unchanged,
        "@ struct Message(«usize|u64»);";
    a_duration_is_two_fields: Postcard Json => Compatible,
        "@ struct Own { secs: u64, nanos: u32 } @ struct Message(«std::time::Duration|Own»);";
    an_address_is_text_only_in_json: Postcard => Unchanged, Json => Breaking,
        "@ struct Message(«std::net::Ipv4Addr|[u8; 4]»);";
    common_crates_containers_are_known: Postcard => Unchanged,
        "@ struct Message(«Vec<u8>, String|smallvec::SmallVec<[u8; 4]>, smol_str::SmolStr»);";
    a_capacity_is_a_limit: Postcard => Breaking,
        "@ struct Message(arrayvec::ArrayVec<u8, «4|8»>);";
    a_foreign_type_may_be_imported_by_a_shorter_path: Postcard => Compatible,
        "@ struct Message(other::«deep::|»Id);";
    another_foreign_type_needs_review: Postcard => Review,
        "@ struct Message(other::«v1|v2»::Id);";
    a_foreign_type_may_be_wrapped: Postcard => Compatible,
        "@ struct W { inner: other::Id } @ struct Message(«other::Id|W»);";
    a_foreign_types_argument_is_followed: Postcard => Review,
        "@ struct A(«u8|u16»); @ struct Message(other::List<A>);";
    a_variant_may_be_set_aside_for_a_new_one_of_its_name: Postcard => Compatible,
        "@ enum Message { «Login(u8)|LoginV1(u8), Login(u8, u8)» }";
    a_recursive_type_may_be_renamed: Postcard => Compatible,
        "@ enum «A|B» { End, More(Box<Self>) } @ struct Message(«A|B»);";
    a_namesake_in_another_module_is_another_type: Postcard => Breaking,
        "mod a { @ pub struct T(u8); } mod b { @ pub struct T(«u8|u16»); } @ struct Message(a::T, b::T);";
    bitcode_repacks_when_an_enum_outgrows_its_class: Bitcode => Breaking,
        "#[derive(Encode, Decode)] enum Message { A, B, «|C» }";
    bitcode_does_not_within_one: Bitcode => Compatible,
        "#[derive(Encode, Decode)] enum Message { A, B, C, D, E, «|F» }";
    an_annotated_type_may_be_renamed: Wire => Compatible,
        "@ struct «A|B» { x: u8 } @ struct C(u16);";
    an_annotated_type_may_be_inlined: Wire => Compatible,
        "«@ struct A { x: u8 }|» @ struct Message { «a: A|x: u8», y: u8 }";
    an_annotated_generic_counts_though_nothing_uses_it: Wire => Breaking,
        "@ struct Packet<T> { «id: u8, body: T|body: T, id: u8» }";
    two_annotated_types_that_hold_each_other_may_not_vanish: Wire => Breaking,
        "@ struct Message(u8); «@ struct A(Vec<B>); @ struct B(Vec<A>);|»";
}
