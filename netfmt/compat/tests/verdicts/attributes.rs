//! serde's, borsh's and the other derives' attributes.

crate::fixture::verdicts! {
    a_field_that_the_only_derive_skips_is_not_sent: Postcard Json => Unchanged,
        "#[derive(Serialize)] struct Message { a: u8, «|#[serde(skip_serializing)] hash: u64» }
        impl<'de> Deserialize<'de> for Message { fn deserialize<D>(d: D) {} }";
    nor_is_one_that_is_read_through_a_proxy: Postcard Json => Unchanged,
        r#"@ #[serde(from = "u8")] struct Message { a: u8, #[serde(skip_serializing)] hash: «u8|u64» }
        impl From<u8> for Message { fn from(a: u8) -> Self { make(a) } }"#;
    a_field_that_one_of_two_derives_skips_is: Postcard Json => Breaking,
        "@ struct Message { a: u8, «|#[serde(skip_serializing)] hash: u64» }";
    an_alias_on_one_side_is_not_enough: Json => Breaking,
        r#"@ struct Message { «a|#[serde(alias = "a")] b»: u8 }"#;
    adding_an_alias_is_harmless: Json => Compatible,
        r#"@ enum Message { «|#[serde(alias = "b")]» A }"#;
    a_rename_that_keeps_the_key_is_harmless: Json => Compatible,
        r#"@ struct Message { «a|#[serde(rename = "a")] b»: u8 }"#;
    keys_swapped_between_two_fields_break: Json => Breaking,
        r#"@ struct Message { #[serde(rename = "«a|b»")] a: u8, #[serde(rename = "«b|a»")] b: u8 }"#;
    a_rename_in_one_direction_breaks: Json => Breaking,
        r#"@ struct Message { «|#[serde(rename(serialize = "b"))]» a: u8 }"#;
    a_raw_name_is_sent_without_its_prefix: Json => Compatible,
        r#"@ struct Message { «r#type|#[serde(rename = "type")] kind»: u8 }"#;
    a_default_on_the_container_covers_a_new_field: Json => Compatible,
        "@ #[serde(default)] struct Message { a: u8, «|b: u8» }";
    an_option_read_by_a_function_is_required: Json => Breaking,
        r#"mod m { pub fn serialize() {} pub fn deserialize() {} }
        @ struct Message { a: u8, «|#[serde(with = "m")] b: Option<u8>» }"#;
    an_option_behind_an_alias_is_optional: Json => Compatible,
        "type Maybe = Option<u8>; @ struct Message { a: u8, «|b: Maybe» }";
    omitting_none_is_harmless_only_by_name: Json Cbor MsgpackNamed => Compatible, Msgpack Postcard => Breaking,
        r#"@ struct Message { «|#[serde(skip_serializing_if = "Option::is_none")]» a: Option<u8>, b: u8 }"#;
    a_last_field_with_a_default_may_be_left_out_of_an_array: Msgpack => Compatible,
        r#"@ struct Message { a: u8, #[serde(default«|, skip_serializing_if = "Vec::is_empty"»)] b: Vec<u8> }"#;
    the_default_of_an_omitted_field_is_tracked: Json => Review,
        r#"fn d() -> u8 { «1|2» } fn is_d(v: &u8) -> bool { *v == d() }
        @ struct Message { #[serde(default = "d", skip_serializing_if = "is_d")] a: u8 }"#;
    the_default_of_a_field_that_is_always_sent_is_not: Json => Unchanged,
        r#"fn d() -> u8 { «1|2» } @ struct Message { #[serde(default = "d")] a: u8 }"#;
    a_field_that_is_no_longer_read_is_lost: Json Postcard => Breaking,
        "@ struct Message { «|#[serde(skip_deserializing)]» a: u8 }";
    a_skipped_field_may_be_anything: Json Postcard Msgpack => Unchanged,
        "@ struct Message { a: u8, «|#[serde(skip)] b: Missing» }";
    refusing_unknown_fields_changes_nothing_yet: Json => Compatible,
        "@ «|#[serde(deny_unknown_fields)]» struct Message { a: u8 }";
    a_field_may_move_between_flattened_structs: Json Msgpack => Compatible,
        "@ struct A { x: u8, «y: u8|» } @ struct B { z: u8, «|y: u8» }
        @ struct Message { #[serde(flatten)] a: A, #[serde(flatten)] b: B }";
    a_flattened_struct_is_sent_by_name_even_in_compact_msgpack: Msgpack => Breaking,
        "@ struct A { «x|y»: u8 } @ struct Message { #[serde(flatten)] a: A }";
    a_flattened_enum_is_followed: Json => Breaking,
        "@ enum A { X(«u8|String») } @ struct Message { #[serde(flatten)] a: A }";
    the_content_key_counts_where_it_is_sent: Json => Breaking, Msgpack => Compatible,
        r#"@ #[serde(tag = "t", content = "«c|d»")] enum Message { A(u8) }"#;
    a_tagged_unit_variant_may_gain_optional_fields: Json => Compatible,
        r#"@ #[serde(tag = "t")] enum Message { A «|{ a: Option<u8> }» }"#;
    an_external_unit_variant_may_not: Json => Breaking,
        "@ enum Message { A «|{ a: Option<u8> }» }";
    a_tagged_struct_sends_its_name: Json => Breaking,
        r#"@ #[serde(tag = "t", rename = "«A|B»")] struct Message { a: u8 }"#;
    untagged_variants_that_cannot_be_confused_may_swap: Json => Compatible,
        "@ #[serde(untagged)] enum Message { «A(u8), B(String)|B(String), A(u8)» }";
    untagged_variants_that_overlap_may_not: Json => Breaking,
        "@ #[serde(untagged)] enum Message { «A { x: u8, y: u8 }, B { x: u8 }|B { x: u8 }, A { x: u8, y: u8 }» }";
    an_untagged_variant_may_be_put_first_if_it_catches_nothing: Json => Compatible,
        "@ #[serde(untagged)] enum Message { «|B { y: u8 },» A { x: u8 } }";
    an_untagged_variant_that_loosens_catches_later_ones: Json => Breaking,
        "@ #[serde(untagged)] enum Message { A { «|#[serde(default)]» x: u8 }, B { y: u8 } }";
    untagging_one_variant_breaks: Json => Breaking,
        "@ enum Message { A, «|#[serde(untagged)]» B(u8) }";
    a_skipped_variant_shifts_what_is_written: Postcard => Breaking, Json => Unchanged,
        "@ enum Message { A, «|#[serde(skip)] X,» B }";
    a_skipped_last_variant_changes_nothing: Postcard => Unchanged,
        "@ enum Message { A, B, «|#[serde(skip)] X» }";
    a_repr_enum_may_become_a_plain_one_with_the_same_bytes: Postcard => Compatible, BincodeFixint Json => Breaking,
        "«#[derive(Serialize_repr, Deserialize_repr)] #[repr(u8)]|@ » enum Message { A, B }";
    serde_as_adapters_are_seen_through: Postcard => Breaking,
        r#"use serde_with::*; #[serde_as] @ struct Message { #[serde_as(as = "Vec<(_, Bytes)>")] a: std::collections::HashMap<«u8|u16», Vec<u8>> }"#;
    serde_as_text_depends_on_display: Json => Review,
        r#"struct Id(u8); impl std::fmt::Display for Id { fn fmt(&self, f: &mut F) { write!(f, "«a|b»{}", self.0) } }
        #[serde_as] @ struct Message { #[serde_as(as = "serde_with::DisplayFromStr")] a: Id }"#;
    typetag_sends_the_implementors_names: Json => Breaking,
        r#"#[typetag::serde(tag = "t")] trait Shape {} @ struct «Disc|Round»; #[typetag::serde] impl Shape for «Disc|Round» {}
        @ struct Message(Box<dyn Shape>);"#;
    borsh_ignores_serdes_attributes: Borsh => Unchanged,
        "@ struct Message { «|#[serde(skip)]» a: u8 }";
    borsh_sends_err_as_zero: Borsh => Compatible,
        "@ enum Own { Err(u8), Ok(u16) } @ struct Message(«Result<u16, u8>|Own»);";
    borsh_functions_are_hashed: Borsh => Review,
        r#"fn w() { «1|2» } @ struct Message { #[borsh(serialize_with = "w")] a: u8 }"#;
    bincodes_own_derive_ignores_serdes_attributes: BincodeVarint => Breaking,
        "#[derive(bincode::Encode, bincode::Decode, Serialize)] struct Message { #[serde(skip)] a: «u8|u16» }";
    with_serde_switches_to_serdes: BincodeVarint => Unchanged,
        "@ struct A { #[serde(skip)] a: «u8|u16», b: u8 } #[derive(Encode)] struct Message { #[bincode(with_serde)] a: A }";
    another_crates_encode_is_not_bincodes: BincodeFixint => Unchanged,
        "use other::Encode; #[derive(Encode, Serialize)] struct Message { #[serde(skip)] a: «u8|u16», b: u8 }";
    wire_attributes_pass_through_containers: Wire => Breaking,
        "const B: u32 = «4|5»; @ struct Message { #[wire(bits = B, max = 3)] a: Option<Vec<[u8; 2]>> }";
    the_same_bits_in_a_wider_integer_are_the_same_bytes: Wire => Compatible,
        "@ struct Message { #[wire(bits = 7)] a: «u8|u32» }";
    a_range_is_compared_by_value: Wire => Unchanged,
        "const E: f32 = 0.1; @ struct Message { #[wire(range = «-0.1..=0.1|-E..=E», bits = 8)] a: f32 }";
    another_max_breaks: Wire => Breaking,
        "@ struct Message { #[wire(max = «5|6»)] a: String }";
    a_wire_module_is_hashed: Wire => Review,
        "mod m { pub fn encode() { «1|2» } pub fn decode() {} } @ struct Message { #[wire(with = m)] a: u8 }";
}
