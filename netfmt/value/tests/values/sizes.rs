//! The least and greatest sizes of types and variants.

use netfmt_schema::{Body, Codec};
use netfmt_value::{Size, size_bounds, variant_size_bounds};

use crate::{message, scan};

fn size(codec: Codec, source: &str) -> (u64, Option<u64>) {
    let Size { least, greatest } = size_bounds(&scan(codec, source), &message());
    (least, greatest)
}

#[test]
fn each_codec_has_its_own_bounds() {
    let source = "#[sent] struct Message { id: u32, seat: Option<bool> }";
    let expected = [
        (5, 5),
        (5, 6),
        (2, 7),
        (2, 7),
        (5, 6),
        (5, 6),
        (3, 7),
        (20, 30),
        (3, 7),
        (11, 15),
        (11, 15),
    ];
    for (codec, (least, greatest)) in Codec::ALL.into_iter().zip(expected) {
        assert_eq!(size(codec, source), (least, Some(greatest)), "{codec}");
    }
    assert_eq!(size(Codec::Toml, source), (0, None));
}

#[test]
fn a_list_has_a_greatest_size_only_under_a_max() {
    assert_eq!(size(Codec::Wire, "#[sent] struct Message(Vec<u8>);"), (1, None));
    let bounded = "#[sent] struct Message(#[wire(max = 3, bits = 10)] Vec<u16>);";
    assert_eq!(size(Codec::Wire, bounded), (1, Some(4)));
}

#[test]
fn a_recursive_type_has_only_a_least_size() {
    let source = "#[sent] enum Message { Both(Box<Message>, Box<Message>), Leaf(u32) }";
    assert_eq!(size(Codec::Borsh, source), (5, None));
}

#[test]
fn a_foreign_type_hides_the_greatest_size() {
    assert_eq!(size(Codec::Bcs, "#[sent] struct Message(u16, other::Id);"), (2, None));
}

#[test]
fn a_kind_is_sized_with_its_header() {
    let source = "#[sent] #[wire(messages)]
        enum Message { #[wire(kind = 1)] Ping, #[wire(kind = 200)] Data([u8; 130]) }";
    let schema = scan(Codec::Wire, source);
    let Body::Enum(choice) = &schema.items["Message"].body else { panic!("not an enum") };
    let sizes = choice.variants.iter().map(|it| variant_size_bounds(&schema, choice, it).greatest);
    assert_eq!(sizes.collect::<Vec<_>>(), [Some(2), Some(134)]);
    assert_eq!(size(Codec::Wire, source), (2, Some(134)));
}
