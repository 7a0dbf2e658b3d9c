//! Sources past the stated limits are refused, with little memory and no overflow of the stack.
#![cfg(target_os = "linux")]

use crate::project::{LIB, NETFMT, Project, Run};

/// Records `source` with a gigabyte of address space.
fn record(source: &str) -> Run {
    let project = Project::serde("postcard", "", source);
    project
        .command("sh")
        .args(["-c", "ulimit -v 1000000; exec \"$0\" record", NETFMT])
        .output()
        .unwrap()
        .into()
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

fn chain(count: usize, link: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|at| link(at, at + 1)).collect()
}

#[test]
fn what_nests_or_grows_without_end_is_refused() {
    let field = |ty: String| format!("@ struct Message({ty});");
    let sources = [
        field(nested("Vec<", "u8", ">", 20_000)),
        field(nested("Result<u8, ", "u8", ">", 20_000)),
        field(nested("(", "u8", ",)", 20_000)),
        field(nested("&", "u8", "", 20_000)),
        field(format!("[u8; {}]", nested("-", "1", "", 20_000))),
        field(format!("[u8; {}]", nested("1 + ", "1", "", 20_000))),
        "@ struct Grow<T>(Option<Box<Grow<(T, T)>>>, T); @ struct Message(Grow<u8>);".into(),
        "@ struct Grow<T>(Vec<Grow<Vec<T>>>, Vec<Grow<Option<T>>>, T); @ struct Message(Grow<u8>);"
            .into(),
        "macro_rules! m { ($($t:tt)*) => { m!($($t)* $($t)*); } } m!(Message);".into(),
        "macro_rules! m { ($t:tt) => { m!($t); m!($t); } } m!(Message);".into(),
        "macro_rules! m { ($t:tt) => { m!([$t]); } } m!(a); @ struct Message(u8);".into(),
        "@ struct Grow<const N: usize>(Vec<Grow<{ N + 1 }>>); @ struct Message(Grow<0>);".into(),
        chain(60, |a, b| format!("type T{a} = (T{b}, T{b});"))
            + "type T60 = u8; @ struct Message(T0);",
        chain(5000, |a, b| format!("type T{a} = T{b};")) + "type T5000 = u8; @ struct Message(T0);",
        "const fn f(n: usize) -> usize { f(n) + f(n) } @ struct Message([u8; f(1)]);".into(),
        " ".repeat(33 << 20),
    ];
    for source in sources {
        println!("{}", &source[..60]);
        record(&source).exits(2).says("limit of");
    }
}

#[test]
fn what_is_merely_large_is_read() {
    record(&format!("@ struct Message({});", nested("Vec<", "u8", ">", 100))).exits(0);
    record(&format!("@ struct Message(u8); fn f() {}", nested("{", "", "}", 100_000))).exits(0);
    let structs = chain(5000, |a, b| format!("@ struct T{a} {{ next: T{b} }}\n"));
    record(&format!("{structs} @ struct T5000(u8); @ struct Message(T0);"))
        .exits(0)
        .says("5002 items");
}

#[test]
fn a_deep_change_is_judged_on_a_main_stack_as_small_as_windows_gives() {
    let structs = chain(120, |a, b| format!("@ struct T{a} {{ next: T{b} }}\n"));
    let project =
        Project::serde("json", "", &format!("{structs} @ struct T120(u8); @ struct Message(T0);"));
    project.expect("record", 0);
    let mut check = project.edit(LIB, "(u8)", "(String)").command("sh");
    check.args(["-c", "ulimit -s 1024; exec \"$0\" check", NETFMT]);
    Run::from(check.output().unwrap()).exits(1).says("field-type-changed");
}
