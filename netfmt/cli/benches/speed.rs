//! Times netfmt beside grep and git. docs/speed.md has the method and the figures.

use std::error::Error;
use std::fmt::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str =
    "usage: cargo bench -p netfmt-cli -- check FOLDER [CONFIG] | audit FOLDER [CONFIG] | scale";

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let config = args.get(2).map(|file| vec!["--config", file]).unwrap_or_default();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["check", folder, ..] => {
            let peer = ["grep", "-rc", "--include=*.rs", "Serialize", folder];
            beside(&netfmt(&[&["-C", folder, "check"], &config[..]].concat()), &peer, 30)
        }
        ["audit", folder, ..] => {
            let peer = ["git", "-C", folder, "log", "--first-parent", "--raw"];
            beside(&netfmt(&[&["-C", folder, "audit"], &config[..]].concat()), &peer, 3)
        }
        ["scale"] => scale(),
        _ => Err(USAGE.into()),
    }
}

fn netfmt<'a>(args: &[&'a str]) -> Vec<&'a str> {
    [&[env!("CARGO_BIN_EXE_netfmt")], args].concat()
}

fn seconds(command: &[&str]) -> Result<f64> {
    let start = Instant::now();
    // grep stops at a file's first match when its output is /dev/null, so the output is read.
    let output = Command::new(command[0]).args(&command[1..]).stdin(Stdio::null()).output()?;
    match output.status.code() {
        Some(0 | 1) => Ok(start.elapsed().as_secs_f64()),
        _ => Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into()),
    }
}

/// The least time of each command, run in turn so that both meet the same noise.
fn least(commands: [&[&str]; 2], rounds: usize) -> Result<[f64; 2]> {
    (0..rounds).try_fold([f64::MAX; 2], |[a, b], _| {
        Ok([a.min(seconds(commands[0])?), b.min(seconds(commands[1])?)])
    })
}

fn beside(own: &[&str], peer: &[&str], rounds: usize) -> Result<()> {
    let [ours, theirs] = least([own, peer], rounds)?;
    println!(
        "netfmt {:.0} ms, {} {:.0} ms: {:.1} times",
        ours * 1e3,
        peer[0],
        theirs * 1e3,
        ours / theirs
    );
    let timed = Command::new("time").args(["-f", "%M"]).args(own).output().ok();
    match timed
        .and_then(|it| String::from_utf8_lossy(&it.stderr).lines().last()?.parse::<u64>().ok())
    {
        Some(kibibytes) => println!("peak memory {} MB", kibibytes * 1024 / 1_000_000),
        None => println!("peak memory needs GNU time"),
    }
    Ok(())
}

/// A project with `types` types in a tree, and `commits` commits of which each tenth edits one.
fn generated(types: usize, commits: usize) -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    let mut stream = String::new();
    for commit in 0..commits {
        writeln!(
            stream,
            "commit refs/heads/main\ncommitter test <test@example.invalid> {commit} +0000\ndata 0"
        )?;
        let mut source =
            format!("pub const VERSION: u32 = {};\nfn idle() {{ {commit} }}\n", commit / 10);
        for at in 0..types {
            let inner = (1..4).map(|child| 3 * at + child).filter(|child| *child < types);
            let fields: String = inner.map(|child| format!("f{child}: Vec<T{child}>, ")).collect();
            writeln!(
                source,
                "#[derive(Serialize, Deserialize)]\npub struct T{at} {{ {fields}id: [u8; {}] }}",
                if at == 0 { commit / 10 % 2 + 1 } else { 1 }
            )?;
        }
        let config =
            "[protocol.p]\ncodec = \"postcard\"\nversion = \"p::VERSION\"\nroots = [\"p::T0\"]\n";
        for (path, text) in [
            ("Cargo.toml", "package.name = \"p\"\n"),
            ("netfmt.toml", config),
            ("src/lib.rs", &source),
        ] {
            writeln!(stream, "M 644 inline {path}\ndata {}\n{text}", text.len())?;
        }
    }
    let (path, import) = (folder.path().to_string_lossy(), folder.path().join("import"));
    std::fs::write(&import, stream)?;
    seconds(&["git", "init", "-q", "-b", "main", &path])?;
    Command::new("git")
        .args(["-C", &path, "fast-import", "--quiet"])
        .stdin(std::fs::File::open(import)?)
        .status()?;
    seconds(&["git", "-C", &path, "reset", "-q", "--hard"])?;
    seconds(&netfmt(&["-C", &path, "record"]))?;
    Ok(folder)
}

fn scale() -> Result<()> {
    for (command, what, sizes) in [
        ("check", "types", [(2000, 1), (20_000, 1)]),
        ("audit", "commits", [(50, 1000), (50, 10_000)]),
    ] {
        let folders = [generated(sizes[0].0, sizes[0].1)?, generated(sizes[1].0, sizes[1].1)?];
        let paths = folders.each_ref().map(|folder| folder.path().to_string_lossy());
        let [small, large] =
            least([&netfmt(&["-C", &paths[0], command]), &netfmt(&["-C", &paths[1], command])], 3)?;
        println!(
            "{command}: {:.0} ms, and {:.0} ms for ten times the {what}: {:.1} times",
            small * 1e3,
            large * 1e3,
            large / small
        );
    }
    Ok(())
}
