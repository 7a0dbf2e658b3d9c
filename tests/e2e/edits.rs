//! One small edit at a time, to what is sent by roundabout means. `«old¦new»` marks the edit.

use crate::project::{LIB, MANIFEST, Project};

const DEPENDENCIES: &str = "[dependencies]\nenum-map = \"2\"\nenumflags2 = \"0.7\"\nserde = \"1\"\n\
    serde_json = \"1\"\nserde_with = \"3\"\nstrum = \"0.27\"\ntime = \"0.3\"\n";

fn side(source: &str, at: usize) -> String {
    let choose = |part: &str| match part.split_once('»') {
        Some((edit, rest)) => format!("{}{rest}", edit.split('¦').nth(at).unwrap()),
        None => part.to_owned(),
    };
    source.split('«').map(choose).collect()
}

fn recorded(codec: &str, settings: &str, source: &str) -> Project {
    let project = Project::serde(codec, &format!("allow-additions = \"all\"\n{settings}"), source);
    project.write("Cargo.toml", format!("{MANIFEST}{DEPENDENCIES}")).expect("record", 0);
    project
}

fn verdict(project: &Project) -> String {
    let report = project.run("check --format json").json();
    report["protocols"][0]["verdict"].as_str().unwrap().to_owned()
}

#[track_caller]
fn assert_verdicts(codec: &str, expected: &str, sources: &[impl AsRef<str>]) {
    for source in sources.iter().map(AsRef::as_ref) {
        let project = recorded(codec, "", &side(source, 0));
        project.write(LIB, Project::serde(codec, "", &side(source, 1)).read(LIB));
        assert_eq!(verdict(&project), expected, "{source}");
    }
}

/// `Message` sends the value of `expression`.
fn sending(expression: &str, items: &str) -> String {
    format!(
        "pub struct Message {{ a: Fixed, b: Fixed }}\npub struct Fixed(i32);\n{items}
        impl serde::Serialize for Message {{
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {{
                let (a, b) = (self.a, self.b);
                ({expression}).serialize(to)
            }}
        }}"
    )
}

#[test]
fn an_impl_counts_only_where_the_code_may_call_it() {
    for (of_trait, method, calls, does_not) in [
        ("Add", "add", "a + b", "a * b"),
        ("AddAssign", "add_assign", "a += b", "a -= b"),
        ("MulAssign", "mul_assign", "a *= 2", "a * 2"),
        ("BitOr", "bitor", "a | b", "(|it| it)(a)"),
        ("PartialOrd", "partial_cmp", "a.min(b)", "a.0.min(5) < 3"),
        ("Sub", "sub", "a - b", "-a"),
        ("Neg", "neg", "-a", "a - b"),
        ("Mul<i32>", "mul", "a * 2", "*a"),
        ("Shr<u8>", "shr", "a >> 2", "Vec::<Vec<u8>>::new()"),
        ("BitAnd", "bitand", "a & b", "&a"),
        ("Not", "not", "!a", "a != b"),
        ("Index<usize>", "index", "a[0]", "[a]"),
        ("PartialEq", "eq", "a == b", "a + b"),
        ("PartialOrd", "partial_cmp", "a < b", "None::<u8>"),
        ("Ord", "cmp", "[a, b].sort()", "[a, b].len()"),
        ("IntoIterator", "into_iter", "for it in a {}", "a"),
        ("FromIterator<u8>", "from_iter", "[1].into_iter().collect()", "a"),
        ("Default", "default", "Default::default()", "a"),
        ("LowerHex", "fmt", "format!(\"{a:04x}\")", "format!(\"{a:04}\")"),
    ] {
        let item = format!("impl {of_trait} for Fixed {{ fn {method}(self) -> u8 {{ «1¦2» }} }}");
        assert_verdicts("postcard", "review", &[sending(calls, &item)]);
        assert_verdicts("postcard", "unchanged", &[sending(does_not, &item)]);
    }
}

#[test]
fn code_counts_with_what_it_names_in_other_ways() {
    let id = "trait Id { const ID: u8; type As; }";
    let ranks = "#[derive(Default, PartialOrd, strum::EnumCount)] enum Rank";
    let edits = [
        sending(
            "a.0 as <Self as Id>::As",
            &format!("{id} impl Id for Message {{ type As = «u8¦u16»; }}"),
        ),
        sending(
            "2 * a",
            "impl std::ops::Mul<Fixed> for i32 { fn mul(self, by: Fixed) -> i32 { «1¦2» } }",
        ),
        sending("a.len()", "impl Deref for Fixed { fn deref(&self) -> &[u8] { &[«1¦2»] } }"),
        sending("Rank::default()", &format!("{ranks} {{ «#[default] ¦»Low, «¦#[default] »High }}")),
        sending("Rank::from(a) < b.into()", &format!("{ranks} {{ «Low, High¦High, Low» }}")),
        sending("Rank::Low < a.into()", &format!("{ranks} {{ «Low, High¦High, Low» }}")),
        sending(
            "a.half()",
            "impl Deref for Fixed { type Target = Other; } struct Other; impl Other { fn half(&self) { «1¦2» } }",
        ),
        sending("Rank::COUNT", &format!("{ranks} {{ Low«¦, High» }}")),
        sending(
            "scale!(a)",
            "#[cfg(unix)] macro_rules! scale { ($a:expr) => { «1¦2» } }
             #[cfg(not(unix))] macro_rules! scale { ($a:expr) => { 1 } }",
        ),
        sending(
            "<Self as Id>::ID",
            &format!("{id} impl Id for Message {{ const ID: u8 = «1¦2»; }}"),
        ),
        sending("<Fixed>::ONE", "impl Fixed { const ONE: i32 = «256¦512»; }"),
        sending("format!(\"{:0WIDTH$}\", a.0)", "const WIDTH: usize = «4¦8»;"),
        sending("STEP.with(|it| *it)", "thread_local! { static STEP: u8 = «1¦2» }"),
    ];
    assert_verdicts("postcard", "review", &edits);
    let [own, lent] =
        ["Fixed", "&Fixed"].map(|it| format!("impl Add for {it} {{ fn add() {{ \"{it}\" }} }}"));
    let edits = [
        sending("half(a)", "«¦const »fn half(of: Fixed) -> i32 { of.0 / 2 }"),
        sending("a + b", &format!("«{own} {lent}¦{lent} {own}»")),
        sending("a.0", "«¦impl Deref for Message { fn deref(&self) {} }»"),
        sending("a.len()", "«¦trait Unused { fn len(&self) {} }»"),
    ];
    assert_verdicts("postcard", "unchanged", &edits);
}

#[test]
fn each_build_that_has_its_own_member_or_macro_is_checked() {
    for (first, second) in [("«2¦4»", "1"), ("1", "«2¦4»")] {
        let twins = |item: &str| {
            let [first, second] = [first, second].map(|it| item.replace('?', it));
            format!("#[cfg(unix)] {first} #[cfg(not(unix))] {second}")
        };
        let edits = [format!(
            "@ struct Message([u8; Message::N]); impl Message {{ {} }}",
            twins("const N: usize = ?;")
        )];
        assert_verdicts("postcard", "review", &edits);
        let holder = "struct X; trait T { type A; } @ struct Message(<X as T>::A);";
        let edits = [
            format!("{holder} impl T for X {{ {} }}", twins("type A = [u8; ?];")),
            format!("{holder} {}", twins("impl T for X { type A = [u8; ?]; }")),
            format!(
                "{} sent!(Message);",
                twins("macro_rules! sent { ($name:ident) => { @ struct $name([u8; ?]); } }")
            ),
        ];
        assert_verdicts("postcard", "breaking", &edits);
    }
}

#[test]
fn the_code_behind_an_attribute_counts() {
    let edits = [
        "struct Pair(u8, u8); @ struct Sent(u8, u8);
         impl From<Pair> for Sent { fn from(it: Pair) -> Sent { Sent(«it.0, it.1¦it.1, it.0») } }
         @ struct Message { #[serde_as(as = \"serde_with::FromInto<Sent>\")] a: Pair }",
        "serde_with::serde_conv!(pub Text, u8, |it: &u8| «*it¦it.to_string()», read);
         @ struct Message { #[serde_as(as = \"Text\")] a: u8 }",
        "time::serde::format_description!(day, Date, \"«[year]¦[month]»\");
         @ struct Message { #[serde(with = \"day\")] a: time::Date }",
        "fn seconds(of: &Other) -> u64 { of.0«¦ / 1000» }
         @ #[serde(remote = \"Other\")] struct Message { #[serde(getter = \"seconds\")] a: u64 }",
        "mod read { pub fn deserialize() -> u8 { «1¦2» } }
         #[derive(Deserialize)] struct Message { #[serde(with = \"read\")] a: u8 }",
        "@ #[derive(Default)] enum Mode { «#[default] ¦»Off, «¦#[default] »On }
         fn is_usual<T: Default + PartialEq>(it: &T) -> bool { *it == T::default() }
         @ struct Message { #[serde(default, skip_serializing_if = \"is_usual\")] a: Mode }",
        "trait Zig { fn zig(&self); } impl Zig for u32 { fn zig(&self) { «1¦2» } }
         fn zigged<T: Zig>(it: &T) { it.zig() }
         @ struct Message { #[serde(serialize_with = \"zigged\")] a: u32 }",
        "trait Zig { fn zig(&self); } impl Zig for u32 { fn zig(&self) { «1¦2» } }
         struct Zigged<T>(T); impl<T: Zig> Serialize for Zigged<T> { fn serialize(&self) { self.0.zig() } }
         @ struct Message(Zigged<u32>);",
        "@ enum Key { A«¦, B» } @ struct Message(enum_map::EnumMap<Key, u8>);",
        "@ enum Bit { A = «1¦2» } @ struct Message(enumflags2::BitFlags<Bit>);",
    ];
    assert_verdicts("json", "review", &edits);
    let edits = ["@ #[derive(Default)] enum Mode { #[default] Off«¦, On» } fn is_usual() {}
         @ struct Message { #[serde(default, skip_serializing_if = \"is_usual\")] a: Mode }"];
    assert_verdicts("json", "compatible", &edits);
}

#[test]
fn apply_gives_its_attributes_to_the_fields_that_fit() {
    let applied = |pattern: &str, field: &str| {
        format!(
            "«¦#[serde_with::apply({pattern} => #[serde(skip)])]» @ struct Message {{ {field}, z: bool }}"
        )
    };
    let edits = [
        applied("Option", "a: Option<u8>"),
        applied("Option<_>", "a: Option<u8>"),
        applied("[u8; _]", "a: [u8; 4]"),
    ];
    assert_verdicts("postcard", "breaking", &edits);
    let edits =
        [applied("Option<u16>", "a: Option<u8>"), applied("u8", "#[serde_with(skip_apply)] a: u8")];
    assert_verdicts("postcard", "unchanged", &edits);
}

#[test]
fn a_new_key_lands_in_an_older_builds_flattened_map() {
    let beside = |values: &str, field: &str| {
        format!(
            "@ struct Message {{ «¦{field},» #[serde(flatten)] more: std::collections::BTreeMap<String, {values}> }}"
        )
    };
    let edits = [
        beside("String", "a: Option<u8>"),
        beside("u8", "a: Option<u8>"),
        beside("u8", "#[serde(default)] a: u8").replace("<String", "<u32"),
    ];
    assert_verdicts("json", "breaking", &edits);
    let edits = [
        beside("serde_json::Value", "a: Option<u8>"),
        beside("String", "#[serde(default)] a: String"),
        beside("Option<u64>", "a: Option<u8>"),
    ];
    assert_verdicts("json", "compatible", &edits);
}

#[test]
fn an_included_file_counts_by_its_contents_unless_its_constant_is_opaque() {
    for path in ["\"data.txt\"", "concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/src/data.txt\")"] {
        let source = sending("DATA", &format!("const DATA: &str = std::include_str!({path});"));
        for (settings, expected) in [("", "review"), ("opaque = [\"proto::DATA\"]", "unchanged")] {
            let project = Project::serde("postcard", settings, &source);
            project.write("src/data.txt", "one\n").expect("record", 0);
            project.commit("one");
            assert_eq!(verdict(project.write("src/data.txt", "one\r\n")), "unchanged");
            assert_eq!(verdict(project.write("src/data.txt", "two\n")), expected);
            project.commit("two");
            project.expect("audit", (expected == "review").into());
        }
    }
}

#[test]
fn making_code_opaque_is_a_review() {
    let project = recorded("postcard", "", &sending("half(a)", "fn half(of: Fixed) {}"));
    project.edit("netfmt.toml", "roots =", "opaque = [\"proto::half\"]\nroots =");
    assert_eq!(project.report("check", 1)["changes"][0]["rule"], "protection-removed");
}

#[test]
fn a_retired_number_cannot_be_freed_unseen() {
    for source in [
        "#[derive(Wire)] #[wire(messages, retired(4«, 9¦»))] enum Message { #[wire(kind = 1)] A }",
        "#[derive(Wire)] #[wire(flags = u8«, retired(4)¦»)] struct Message { #[wire(bit = 0)] a: bool }",
    ] {
        let project = recorded("wire", "", &side(source, 0));
        project.write(LIB, Project::serde("wire", "", &side(source, 1)).read(LIB));
        assert_eq!(project.report("check", 1)["changes"][0]["rule"], "protection-removed");
        project.expect("record", 1);
        project.expect("record --accept Message --why never-used", 0);
    }
}

#[test]
fn audit_sees_two_macros_of_one_name_change_places() {
    let [narrow, wide] = ["u8", "u32"]
        .map(|it| format!("macro_rules! sent {{ () => {{ @ struct Message({it}); }} }}"));
    let source = format!("«{narrow} {wide}¦{wide} {narrow}» sent!();");
    let project = recorded("postcard", "", &side(&source, 0));
    project.commit("first");
    project
        .write(LIB, Project::serde("postcard", "", &side(&source, 1)).read(LIB))
        .commit("swapped");
    project.expect("audit", 1).says("field-type-changed");
}
