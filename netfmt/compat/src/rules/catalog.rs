//! The text of every rule.

use netfmt_schema::Codec;

use super::Severity::{Change, Problem, Warning};
use super::{Entry, Example};
use crate::Verdict::{Breaking, Compatible, Review};

macro_rules! rules {
    ($($name:ident $id:literal, $severity:expr, $summary:literal, $explanation:literal
        $(, $codec:ident: $old:literal => $new:literal)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule { $($name),* }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub(super) fn entry(self) -> Entry {
                match self {
                    $(Self::$name => Entry {
                        id: $id,
                        severity: $severity,
                        summary: $summary,
                        explanation: $explanation,
                        example: None$(.or(Some(Example { codec: Codec::$codec, old: $old, new: $new })))?,
                    }),*
                }
            }
        }
    };
}

rules! {
    FieldInserted "field-inserted", Change(Breaking),
        "A struct or variant gained a field that older builds cannot do without or pass over.",
        "Where fields go by position, older builds read the new field's bytes as the next field, \
         and `#[serde(default)]` or an `Option` changes nothing. Where they go by name, the \
         field is required or the old reader refuses unknown keys. Raise the version, or send \
         the new data as a new kind of message.",
        Postcard: "#[derive(Serialize, Deserialize)]\n\
             struct Message { id: u8, health: u8 }"
        => "#[derive(Serialize, Deserialize)]\n\
             struct Message { id: u8, skin: u8, health: u8 }";
    FieldRemoved "field-removed", Change(Breaking),
        "A sent field is gone, or is now skipped.",
        "Older builds still send it and expect it. Even where the rest of the message survives, \
         what they say in that field is lost without an error. Raise the version, or keep \
         sending the field.",
        Json: "#[derive(Serialize, Deserialize)]\n\
             struct Message { id: u8, name: Option<String> }"
        => "#[derive(Serialize, Deserialize)]\n\
             struct Message { id: u8 }";
    FieldMoved "field-moved", Change(Breaking),
        "Fields that go by position are in another order.",
        "Each build reads one field's bytes as the other's. Between fields of one type there is \
         no error at all, so netfmt goes by their names, and remembers former names until the \
         next bump. Put the order back, or raise the version.",
        Postcard: "#[derive(Serialize, Deserialize)]\n\
             struct Message { x: u8, y: u8 }"
        => "#[derive(Serialize, Deserialize)]\n\
             struct Message { y: u8, x: u8 }";
    FieldTypeChanged "field-type-changed", Change(Breaking),
        "Something is sent as another type.",
        "Either the bytes differ, or one build can send a value that the other refuses: a wider \
         integer, a zero, a longer list. The cause may be elsewhere, in an alias, a constant or \
         an import. Raise the version.",
        Postcard: "#[derive(Serialize, Deserialize)]\n\
             struct Message { score: u32 }"
        => "#[derive(Serialize, Deserialize)]\n\
             struct Message { score: i32 }";
    FieldKeyChanged "field-key-changed", Change(Breaking),
        "A field is sent under a key that the other build does not read.",
        "A required field is then refused, and an optional one is lost without an error. Keep \
         the old key with `#[serde(rename)]`, or raise the version. An alias helps only if every \
         build of the version already has it.",
        Json: "#[derive(Serialize, Deserialize)]\n\
             struct Message { colour: u32 }"
        => "#[derive(Serialize, Deserialize)]\n\
             struct Message { color: u32 }";
    FieldPresenceChanged "field-presence-changed", Change(Breaking),
        "One build may leave out a field that the other requires.",
        "`skip_serializing_if` needs a default in every reader, and a codec that sends names. \
         Taking a default away breaks the builds that do not send the field. Undo the change, or \
         raise the version.",
        Json: "#[derive(Serialize, Deserialize)]\n\
             struct Message { tags: Vec<u8> }"
        => "#[derive(Serialize, Deserialize)]\n\
             struct Message { #[serde(skip_serializing_if = \"Vec::is_empty\")] tags: Vec<u8> }";
    FieldAdded "field-added", Change(Compatible),
        "A struct whose fields go by name gained an optional one.",
        "Older builds pass over the key, and newer ones fill in the default. Run `netfmt \
         record`.",
        Json: "#[derive(Serialize, Deserialize)]\n\
             struct Message { id: u8 }"
        => "#[derive(Serialize, Deserialize)]\n\
             struct Message { id: u8, name: Option<String> }";
    VariantAdded "variant-added", Change(Compatible),
        "An enum gained a variant, and the others kept their tags.",
        "Everything that older builds send is still read, but most of them refuse a message that \
         uses the new variant. So it needs a bump unless `allow-additions` is \"all\" or they \
         have a `#[serde(other)]` variant to read it as.",
        Postcard: "#[derive(Serialize, Deserialize)]\n\
             enum Message { Ping, Pong }"
        => "#[derive(Serialize, Deserialize)]\n\
             enum Message { Ping, Pong, Bye }";
    VariantInserted "variant-inserted", Change(Breaking),
        "A new variant takes a tag that stood for another.",
        "Older builds read it as that other variant, and where tags are positions every later \
         variant shifts too. Add variants at the end, or raise the version.",
        Postcard: "#[derive(Serialize, Deserialize)]\n\
             enum Message { Ping, Pong }"
        => "#[derive(Serialize, Deserialize)]\n\
             enum Message { Ping, Bye, Pong }";
    VariantRemoved "variant-removed", Change(Breaking),
        "An enum lost a variant.",
        "Older builds still send it, and where tags are positions every later variant shifts. \
         Keep the variant, or raise the version.",
        Json: "#[derive(Serialize, Deserialize)]\n\
             enum Message { Ping, Pong }"
        => "#[derive(Serialize, Deserialize)]\n\
             enum Message { Ping }";
    VariantRenumbered "variant-renumbered", Change(Breaking),
        "A variant is sent with another number.",
        "serde, bincode, bitcode and `Wire` number variants by position and ignore `= N`. \
         serde_repr, and borsh with `use_discriminant`, send the discriminant. Put the order or \
         number back, or raise the version.",
        Postcard: "#[derive(Serialize, Deserialize)]\n\
             enum Message { Ping, Pong }"
        => "#[derive(Serialize, Deserialize)]\n\
             enum Message { Pong, Ping }";
    VariantKeyChanged "variant-key-changed", Change(Breaking),
        "A variant is sent under a name that the other build does not read.",
        "Keep the old name with `#[serde(rename)]`, or raise the version.",
        Json: "#[derive(Serialize, Deserialize)]\n\
             enum Message { Ping, Pong }"
        => "#[derive(Serialize, Deserialize)]\n\
             #[serde(rename_all = \"lowercase\")]\n\
             enum Message { Ping, Pong }";
    VariantShadowed "variant-shadowed", Change(Breaking),
        "An untagged variant now catches another's values.",
        "A reader takes the first untagged variant that fits. Put the more demanding variant \
         first and new ones last, or raise the version.",
        Json: "#[derive(Serialize, Deserialize)]\n\
             #[serde(untagged)]\n\
             enum Message { Whole(u8) }"
        => "#[derive(Serialize, Deserialize)]\n\
             #[serde(untagged)]\n\
             enum Message { Real(f32), Whole(u8) }";
    TaggingChanged "tagging-changed", Change(Breaking),
        "An enum's tag, or a set of flags, is sent in another form.",
        "This changes every value of the type. Under bitcode it also happens when the number of \
         variants passes 1, 2, 3, 4, 6 or 16. Raise the version.",
        Json: "#[derive(Serialize, Deserialize)]\n\
             enum Message { Ping, Pong }"
        => "#[derive(Serialize, Deserialize)]\n\
             #[serde(tag = \"type\")]\n\
             enum Message { Ping, Pong }";
    KindAdded "kind-added", Change(Compatible),
        "A `messages` enum gained a kind.",
        "Older builds skip it by its length. Run `netfmt record`.",
        Wire: "#[derive(Wire)]\n\
             #[wire(messages)]\n\
             enum Message { #[wire(kind = 1)] Ping }"
        => "#[derive(Wire)]\n\
             #[wire(messages)]\n\
             enum Message { #[wire(kind = 1)] Ping, #[wire(kind = 2)] Bye }";
    KindRemoved "kind-removed", Change(Breaking),
        "A `messages` enum lost a kind.",
        "Older builds still send it and count on it being acted on. Raise the version, and list \
         the number under `retired` so that nothing takes it again.",
        Wire: "#[derive(Wire)]\n\
             #[wire(messages)]\n\
             enum Message { #[wire(kind = 1)] Ping, #[wire(kind = 2)] Bye }"
        => "#[derive(Wire)]\n\
             #[wire(messages)]\n\
             enum Message { #[wire(kind = 1)] Ping }";
    KindRenumbered "kind-renumbered", Change(Breaking),
        "A kind of message has another number.",
        "Each build skips the other's message, or reads it as another kind. Put the number back, \
         or raise the version.",
        Wire: "#[derive(Wire)]\n\
             #[wire(messages)]\n\
             enum Message { #[wire(kind = 1)] Ping }"
        => "#[derive(Wire)]\n\
             #[wire(messages)]\n\
             enum Message { #[wire(kind = 2)] Ping }";
    NumberReused "number-reused", Change(Breaking),
        "A new kind or bit takes a number that was retired.",
        "Some build gave that number another meaning. Take one that was never used.",
        Wire: "#[derive(Wire)]\n\
             #[wire(messages, retired(2))]\n\
             enum Message { #[wire(kind = 1)] Ping }"
        => "#[derive(Wire)]\n\
             #[wire(messages)]\n\
             enum Message { #[wire(kind = 1)] Ping, #[wire(kind = 2)] Bye }";
    BitAdded "bit-added", Change(Compatible),
        "A set of flags gained one.",
        "Older builds ignore unknown bits. Where flags are sent by name, as `bitflags` does in \
         JSON, they refuse an unknown name. Run `netfmt record`.",
        Wire: "#[derive(Wire)]\n\
             #[wire(flags = u8)]\n\
             struct Message { #[wire(bit = 0)] alive: bool }"
        => "#[derive(Wire)]\n\
             #[wire(flags = u8)]\n\
             struct Message { #[wire(bit = 0)] alive: bool, #[wire(bit = 1)] hidden: bool }";
    BitRemoved "bit-removed", Change(Breaking),
        "A set of flags lost one.",
        "Older builds still set it and read it. Raise the version, and list the bit under \
         `retired`.",
        Wire: "#[derive(Wire)]\n\
             #[wire(flags = u8)]\n\
             struct Message { #[wire(bit = 0)] alive: bool, #[wire(bit = 1)] hidden: bool }"
        => "#[derive(Wire)]\n\
             #[wire(flags = u8)]\n\
             struct Message { #[wire(bit = 0)] alive: bool }";
    BitMoved "bit-moved", Change(Breaking),
        "A flag is sent as another bit.",
        "Each build misses the other's flag, or reads it as another. Put the bit back, or raise \
         the version.",
        Wire: "#[derive(Wire)]\n\
             #[wire(flags = u8)]\n\
             struct Message { #[wire(bit = 0)] alive: bool }"
        => "#[derive(Wire)]\n\
             #[wire(flags = u8)]\n\
             struct Message { #[wire(bit = 1)] alive: bool }";
    ConditionChanged "condition-changed", Change(Breaking),
        "A sent field, variant or flag has another `cfg`.",
        "Some kind of build gained or lost it. Raise the version.",
        Postcard: "#[derive(Serialize, Deserialize)]\n\
             struct Message { id: u8, mode: u8 }"
        => "#[derive(Serialize, Deserialize)]\n\
             struct Message { id: u8, #[cfg(unix)] mode: u8 }";
    ConstantChanged "constant-changed", Change(Breaking),
        "A constant that both sides must agree on has another value.",
        "It is marked `#[netfmt::agreed]` or named as a root. Put the value back, or raise the \
         version.",
        Wire: "#[netfmt::agreed]\n\
             const TICKS_PER_SECOND: u32 = 30;"
        => "#[netfmt::agreed]\n\
             const TICKS_PER_SECOND: u32 = 60;";
    CodeChanged "code-changed", Change(Review),
        "Hand-written code that sends something, or that is agreed on, changed.",
        "netfmt hashes such code by its tokens and cannot tell what it does. If builds would \
         disagree, raise the version. If not, run `netfmt record --accept ITEM --why TEXT`.",
        Wire: "#[netfmt::agreed]\n\
             fn fall(speed: f32) -> f32 { speed - 0.3 }"
        => "#[netfmt::agreed]\n\
             fn fall(speed: f32) -> f32 { speed - 0.4 }";
    ForeignChanged "foreign-changed", Change(Review),
        "Another crate's type changed, or its crate had a breaking upgrade.",
        "netfmt knows the type by path and series alone. Read that crate's changes, then raise \
         the version or accept the change. To have the type checked by shape, describe it under \
         `types` in the config.",
        Postcard: "#[derive(Serialize, Deserialize)]\n\
             struct Message { at: chrono::Weekday }"
        => "#[derive(Serialize, Deserialize)]\n\
             struct Message { at: chrono::Month }";
    CodecChanged "codec-changed", Change(Breaking),
        "The protocol uses another codec.",
        "No two codecs send the same bytes. Raise the version.";
    CodecUpgraded "codec-upgraded", Change(Review),
        "The codec's own crate had a breaking upgrade.",
        "A new series may encode differently, or have other defaults: bincode 2 sends integers \
         as varints where bincode 1 did not. Read its changes, then raise the version or accept \
         the change.";
    RootAdded "root-added", Change(Compatible),
        "A type or constant is new to the protocol.",
        "Nothing that was sent before has changed. Run `netfmt record`.",
        Wire: "#[derive(Wire)]\n\
             struct Message { id: u8 }"
        => "#[derive(Wire)]\n\
             struct Message { id: u8 }\n\
             #[derive(Wire)]\n\
             struct Chat { text: String }";
    RootRemoved "root-removed", Change(Breaking),
        "A type that was sent in its own right is gone.",
        "A glob root or an annotation covered it, and older builds may still send it. Raise the \
         version.",
        Wire: "#[derive(Wire)]\n\
             struct Message { id: u8 }\n\
             #[derive(Wire)]\n\
             struct Chat { text: String }"
        => "#[derive(Wire)]\n\
             struct Message { id: u8 }";
    ProtectionRemoved "protection-removed", Change(Review),
        "Something is no longer frozen, retired, agreed on, a root, or read by shape.",
        "This changes no bytes, but it would let a later break pass unseen. Raise the version, \
         or run `netfmt record --accept ITEM --why TEXT`.",
        Wire: "#[derive(Wire)]\n\
             #[wire(frozen)]\n\
             struct Message { version: u16 }"
        => "#[derive(Wire)]\n\
             struct Message { version: u16 }";
    Renamed "renamed", Change(Compatible),
        "A name that is not sent changed.",
        "The record keeps the former name until the next bump, so that a swap made by two \
         renames is caught. If the meaning changed with the name, raise the version yourself. \
         Run `netfmt record`.",
        Postcard: "#[derive(Serialize, Deserialize)]\n\
             struct Message { colour: u32 }"
        => "#[derive(Serialize, Deserialize)]\n\
             struct Message { color: u32 }";
    Respelled "respelled", Change(Compatible),
        "A definition changed in a way that no build can notice.",
        "A wrapper, an alias for a key or a default came or went. Run `netfmt record`.",
        Json: "#[derive(Serialize, Deserialize)]\n\
             struct Message { id: u8 }"
        => "#[derive(Serialize, Deserialize)]\n\
             struct Message { #[serde(default)] id: u8 }";
    RecordMissing "record-missing", Problem,
        "The protocol has no record yet.",
        "Run `netfmt record` and commit the file that it writes.";
    RecordOutdated "record-outdated", Problem,
        "The record is of another version, or of another protocol.",
        "Run `netfmt record`, so that later changes are judged against this version.";
    VersionLowered "version-lowered", Problem,
        "The version went down.",
        "Builds with the lower number exist, and have its old format. To undo a break, go up to \
         a new number.";
    NotesMissing "notes-missing", Problem,
        "The notes do not describe the current version.",
        "Write \"Version N\" in the file that `notes` names, with what changed on that line or \
         under it.";
    VersionTaken "version-taken", Problem,
        "Two branches raised the version to the same number, for different formats.",
        "Git merges the two equal edits without a conflict, and one number would then stand for \
         two formats. Merge the other branch, raise the version again, and run `netfmt record`.";
    NumberTaken "number-taken", Problem,
        "Two branches took the same kind, bit, tag or key for different things.",
        "Each is harmless alone, but builds of the two would misread each other. Take another \
         number.";
    BaseWithoutRecord "base-without-record", Warning,
        "The base revision has no record.",
        "That is so for the change that adopts netfmt. There is nothing to compare with, so only \
         the record in the work tree counts.";
    EarlierReader "earlier-reader", Warning,
        "An earlier netfmt wrote the record, and this one reads sources more exactly.",
        "The sources are still read as that netfmt read them, so upgrading is no change. Run \
         `netfmt record` to have them guarded by the later reader. It needs no bump, but an \
         earlier netfmt cannot read the record afterwards.";
    ConditionalField "conditional-field", Warning,
        "A `cfg` decides whether or how a field is sent.",
        "Two builds of one commit, for other platforms or with other features, misread each \
         other, and no version number tells them apart. Send the field in every build, as an \
         `Option` if need be.",
        Postcard: ""
        => "#[derive(Serialize, Deserialize)]\n\
             struct Message { id: u8, #[cfg(unix)] mode: u32 }";
    ConditionalVariant "conditional-variant", Warning,
        "A `cfg` on a variant shifts the numbers of others.",
        "Builds with and without it number the later variants differently. Keep the variant in \
         every build, or put it last.",
        Postcard: ""
        => "#[derive(Serialize, Deserialize)]\n\
             enum Message { Ping, #[cfg(feature = \"voice\")] Voice, Bye }";
    SkippedVariant "skipped-variant", Warning,
        "A skipped variant stands before others.",
        "serde counts it when writing and not when reading, so a build misreads even itself. Put \
         skipped variants last.",
        Postcard: ""
        => "#[derive(Serialize, Deserialize)]\n\
             enum Message { Ping, #[serde(skip)] Local, Bye }";
    UnsupportedAttribute "unsupported-attribute", Warning,
        "A serde attribute needs a codec that sends names.",
        "`skip_serializing_if`, `flatten`, `tag` and `untagged` compile under any codec. Under \
         one that goes by position, the message fails or is misread when it is sent. Take the \
         attribute away.",
        Postcard: ""
        => "#[derive(Serialize, Deserialize)]\n\
             struct Message { #[serde(skip_serializing_if = \"Option::is_none\")] name: Option<u8> }";
    OpenParameter "open-parameter", Warning,
        "A generic root is named without its arguments.",
        "Whatever is sent in the parameter's place can change unseen. Name the root as it is \
         used, such as `a::Envelope<a::Payload>`, once for each use.",
        Postcard: ""
        => "#[derive(Serialize, Deserialize)]\n\
             enum Message<T> { Ping, Data(T) }";
    PlatformString "platform-string", Warning,
        "An `OsString` is sent.",
        "serde tags it as Unix bytes or Windows code units, and each platform refuses the \
         other's. Send a `String`, or a `Vec<u8>` in an encoding of your choice.",
        Postcard: ""
        => "#[derive(Serialize, Deserialize)]\n\
             struct Message { program: std::ffi::OsString }";
}
