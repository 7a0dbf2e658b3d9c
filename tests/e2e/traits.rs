//! Hand-written code that sends through the project's own traits.

use crate::project::{LIB, Project};

const TRAITS: &str = r#"
pub mod codec {
    pub struct Out;

    pub trait Tagged {
        const TAG: u8 = 10;
    }

    pub trait Put: Tagged {
        fn put(&self, out: &mut Out);
        fn framed(&self, out: &mut Out) {
            out.push(Self::TAG + 11);
            self.put(out);
        }
        fn describe(&self) -> u8 { 12 }
    }

    impl<T> Tagged for Vec<T> {}
    impl Put for u16 { fn put(&self, out: &mut Out) { out.push(13) } }
    impl Put for u64 { fn put(&self, out: &mut Out) { out.push(14) } }
    impl<T: Put> Put for Vec<T> {
        fn put(&self, out: &mut Out) { out.push(15); self.iter().for_each(|it| it.put(out)) }
    }
    macro_rules! put_as { ($($ty:ty = $n:expr),*) => { $(
        impl Put for $ty { fn put(&self, out: &mut Out) { out.push($n) } }
    )* } }
    put_as!(i8 = 16, i64 = 17);

    pub trait Varint { fn varint(&mut self, value: u32); }
    impl<W: std::io::Write> Varint for W { fn varint(&mut self, value: u32) { self.write(&[18]); } }

    pub trait Pad { fn pad(&mut self); }
    impl Pad for Vec<u8> { fn pad(&mut self) { self.push(19) } }

    pub fn put_all<T: Put>(items: &[T], out: &mut Out) {
        items.iter().for_each(|it| it.put(out));
    }

    pub fn hand_on<T>(items: &[T], out: &mut Out) where T: Put {
        put_all(items, out);
    }
}

mod shapes {
    use crate::codec::*;

    pub struct Point;
    impl Tagged for Point { const TAG: u8 = 20; }
    impl Put for Point { fn put(&self, out: &mut Out) { out.push(21) } }

    pub struct Unsent;
    impl Tagged for Unsent { const TAG: u8 = 22; }
    impl Put for Unsent { fn put(&self, out: &mut Out) { out.push(23) } }
}

pub struct Message {
    id: u16,
    tiny: Vec<i8>,
    point: shapes::Point,
    points: Vec<shapes::Point>,
    any: Box<dyn codec::Put>,
}
"#;

/// Each number above stands for one definition.
const MARKS: std::ops::RangeInclusive<u8> = 10..=23;

fn recorded(imports: &str, body: &str) -> Project {
    let source = format!(
        "{TRAITS}\n{imports}\nimpl serde::Serialize for Message {{
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {{
                let out = &mut vec![];\n{body}\nto.serialize_bytes(out)
            }}
        }}"
    );
    let project = Project::serde("postcard", "", &source);
    project.expect("record", 0);
    project
}

/// The definitions whose change is a review.
fn guarded(project: &Project) -> Vec<u8> {
    let source = project.read(LIB);
    let is_guarded = |mark: &u8| {
        let mark = mark.to_string();
        let at = source.match_indices(&mark).map(|it| it.0);
        let at = at.filter(|&at| !source[..at].ends_with(['u', 'i'])).min().unwrap();
        project.write(LIB, format!("{}99{}", &source[..at], &source[at + 2..]));
        project.run("check --format json").json()["ok"] == false
    };
    MARKS.filter(is_guarded).collect()
}

#[test]
fn code_is_tracked_with_the_definitions_that_it_can_reach_and_no_others() {
    for (imports, body, expected) in [
        ("use codec::Put;", "self.id.put(out);", &[13][..]),
        ("use codec::Put as _;", "7u64.put(out);", &[14]),
        ("use codec::*;", "self.tiny.put(out);", &[15, 16]),
        ("", "use codec::Put; self.points.put(out);", &[15, 21]),
        ("", "codec::Put::put(&self.id, out);", &[13]),
        ("use codec::Put;", "self.point.framed(out);", &[10, 11, 20, 21]),
        ("use codec::Varint;", "out.varint(1);", &[18]),
        ("use codec::Pad;", "out.pad();", &[19]),
        ("", "codec::put_all(&[self.point], out);", &[21]),
        ("", "codec::hand_on(&[self.id], out);", &[10, 11, 12, 13]),
        ("", "self.any.put(out);", &[13, 14, 15, 16, 17, 21, 23]),
        ("fn any() -> impl codec::Put {}", "any().put(out);", &[13, 14, 15, 16, 17, 21, 23]),
        ("use codec::Put; fn big() -> u64 {}", "self.id.put(out); big().put(out);", &[13, 14]),
        ("fn keep(_: Box<dyn codec::Put>) {}", "keep(Box::new(self.id));", &[]),
        ("", "out.pad();", &[]),
    ] {
        assert_eq!(guarded(&recorded(imports, body)), expected, "{imports} {body}");
    }
}

#[test]
fn a_method_counts_only_where_a_call_can_have_its_number_of_arguments() {
    let imports = "use codec::{Pad, Varint}; const N: u32 = 1;";
    for (body, expected) in [
        ("out.pad(1); out.varint(); out.varint(1, 2);", &[][..]),
        ("out.varint(1,);", &[18]),
        ("out.varint(1, 2); out.varint(N);", &[18]),
        ("out.varint(size::<u8, u16>());", &[18]),
        ("out.varint(|a, b| a + b);", &[18]),
        ("out.varint::<u8, u16>(f(1, 2));", &[18]),
        ("out.varint(#[cfg(unix)] 1, #[cfg(windows)] 2);", &[18]),
        ("out.pad(1); Pad::pad(out);", &[19]),
        ("out.pad(1); <Vec<u8> as Pad>::pad(out);", &[19]),
    ] {
        assert_eq!(guarded(&recorded(imports, body)), expected, "{body}");
    }
    for signature in [
        "varint(self: &mut Self, value: Map<u8, u8>,)",
        "varint<F: Fn(u8, u8) -> u8>(&mut self, value: F)",
        "varint(&mut self, #[cfg(unix)] a: u8, #[cfg(windows)] b: u8)",
    ] {
        let project = recorded(imports, "");
        let source = project.read(LIB).replace("varint(&mut self, value: u32)", signature);
        project.write(LIB, source.replace("to.serialize", "out.varint(1); to.serialize"));
        project.expect("record --accept Message --why test", 0);
        assert_eq!(guarded(&project), [18], "{signature}");
    }
}

#[test]
fn another_impl_trait_or_method_changes_nothing() {
    let project = recorded("use codec::*;", "self.id.put(out); put_all(&self.points, out);");
    let more = "impl Put for u128 { fn put(&self, _: &mut Out) {} }
        impl Put for (u8, u8) { fn put(&self, _: &mut Out) {} }
        pub struct Other;
        impl Put for Other { fn put(&self, _: &mut Out) {} }
        pub trait Log { fn log(&self) {} }
        pub trait Pad {";
    project.edit(LIB, "pub trait Pad {", more).edit(LIB, "fn describe", "fn more() {} fn describe");
    assert_eq!(project.report("check", 0)["verdict"], "unchanged");
}

#[test]
fn audit_sees_a_change_behind_a_trait() {
    let project = recorded("use codec::*;", "self.id.put(out);");
    project.commit("first");
    project.edit(LIB, "push(13)", "push(99)").commit("second");
    project.expect("audit", 1).says("`u16::put`");

    let project = recorded("", "out.pad();");
    project.commit("first");
    project
        .edit(LIB, "pub struct Message", "use codec::Pad; pub struct Message")
        .commit("imported");
    project.edit(LIB, "push(19)", "push(99)").commit("changed");
    project.expect("audit HEAD~2..", 1).says("`Vec::pad`");
}
