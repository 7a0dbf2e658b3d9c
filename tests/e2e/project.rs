//! A project in a temporary folder, and what `netfmt` and `git` do there.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::rc::Rc;

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const NETFMT: &str = env!("CARGO_BIN_EXE_netfmt-under-test");
pub(crate) const LIB: &str = "src/lib.rs";
pub(crate) const RECORD: &str = "format/proto.txt";

pub(crate) const MANIFEST: &str =
    "[package]\nname = \"proto\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";

const WIRE_SOURCE: &str = "\
pub const VERSION: u32 = 1;

#[derive(Wire)]
#[wire(frozen)]
pub struct Hello {
    pub version: u16,
}

/// What is sent.
#[derive(Wire)]
#[wire(messages)]
pub enum Message {
    /// Where a unit is.
    #[wire(kind = 1)]
    Unit(Unit),
    // after the first
    #[wire(kind = 5)]
    Chat(String),
    #[wire(kind = 6)]
    Ping,
    // after the last
}

#[derive(Wire)]
pub struct Unit {
    pub id: u8,
    /// Out of 100.
    pub health: u8,
}

#[netfmt::agreed]
pub fn fall(speed: f32) -> f32 {
    speed - 0.3
}
";

pub(crate) struct Project {
    pub(crate) folder: PathBuf,
    temporary: Rc<TempDir>,
}

pub(crate) struct Run {
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Project {
    pub(crate) fn empty() -> Self {
        let temporary = Rc::new(TempDir::new().unwrap());
        let folder = temporary.path().join("project");
        fs::create_dir(&folder).unwrap();
        Self { folder, temporary }
    }

    /// Another folder, which lasts as long as this one.
    pub(crate) fn at(&self, path: &str) -> Self {
        Self { folder: self.folder.join(path), temporary: self.temporary.clone() }
    }

    /// A small recorded `wire` protocol, with `settings` added to its config.
    pub(crate) fn wire(settings: &str) -> Self {
        let project = Self::empty();
        project.lay_out_wire(settings).expect("record", 0);
        project
    }

    pub(crate) fn lay_out_wire(&self, settings: &str) -> &Self {
        let config = format!(
            "[protocol.proto]\ncodec = \"wire\"\nversion = \"proto::VERSION\"\n{settings}\n"
        );
        self.write("Cargo.toml", MANIFEST).write("netfmt.toml", config).write(LIB, WIRE_SOURCE)
    }

    /// An unrecorded protocol whose root is `Message`. `@ ` in the source stands for serde's derives.
    pub(crate) fn serde(codec: &str, settings: &str, source: &str) -> Self {
        let project = Self::empty();
        let config = format!(
            "[protocol.proto]\ncodec = \"{codec}\"\nversion = \"proto::VERSION\"\nroots = [\"proto::Message\"]\n{settings}\n"
        );
        let source = source.replace("@ ", "#[derive(Serialize, Deserialize)] ")
            + "\npub const VERSION: u32 = 1;\n";
        project.write("Cargo.toml", MANIFEST).write("netfmt.toml", config).write(LIB, source);
        project
    }

    pub(crate) fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.folder.join(path)).unwrap()
    }

    pub(crate) fn remove(&self, path: &str) -> &Self {
        fs::remove_file(self.folder.join(path)).unwrap();
        self
    }

    pub(crate) fn copy(&self, from: &Path, to: &str) -> &Self {
        for file in walkdir::WalkDir::new(from)
            .into_iter()
            .map(Result::unwrap)
            .filter(|it| it.file_type().is_file())
        {
            let path = Path::new(to).join(file.path().strip_prefix(from).unwrap());
            self.write(
                path.to_str().unwrap().trim_end_matches('/'),
                fs::read(file.path()).unwrap(),
            );
        }
        self
    }

    #[track_caller]
    pub(crate) fn edit(&self, path: &str, old: &str, new: &str) -> &Self {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no {old:?}");
        self.write(path, text.replacen(old, new, 1))
    }

    pub(crate) fn bump(&self, from: u32, to: u32) -> &Self {
        self.edit(LIB, &format!("VERSION: u32 = {from}"), &format!("VERSION: u32 = {to}"))
    }

    /// Adds a field to `Unit`, which breaks.
    pub(crate) fn add_field(&self, name: &str) -> &Self {
        self.edit(LIB, "    pub id: u8,\n", &format!("    pub id: u8,\n    pub {name}: u8,\n"))
    }

    pub(crate) fn add_kind(&self, after: &str, number: u32, name: &str) -> &Self {
        let mark = format!("// after the {after}");
        self.edit(LIB, &mark, &format!("#[wire(kind = {number})]\n    {name},\n    {mark}"))
    }

    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.folder)
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap());
        command.env("HOME", self.temporary.path()).env("GIT_CONFIG_NOSYSTEM", "1");
        command
    }

    /// Runs netfmt with arguments parted by spaces.
    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.command(NETFMT).args(arguments.split_whitespace()).output().unwrap().into()
    }

    #[track_caller]
    pub(crate) fn expect(&self, arguments: &str, code: i32) -> Run {
        self.run(arguments).exits(code)
    }

    /// The first protocol of a JSON report.
    #[track_caller]
    pub(crate) fn report(&self, arguments: &str, code: i32) -> Value {
        let report = self.expect(&format!("{arguments} --format json"), code).json();
        assert_eq!((&report["schema"], &report["ok"]), (&1.into(), &(code == 0).into()));
        report["protocols"][0].clone()
    }

    pub(crate) fn try_git(&self, arguments: &str) -> Run {
        let settings = [
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.invalid",
            "-c",
            "init.defaultBranch=main",
        ];
        self.command("git")
            .args(settings)
            .args(arguments.split_whitespace())
            .output()
            .unwrap()
            .into()
    }

    #[track_caller]
    pub(crate) fn git(&self, arguments: &str) -> &Self {
        self.try_git(arguments).exits(0);
        self
    }

    /// Commits everything, in a new repository if need be, and gives the commit's id.
    pub(crate) fn commit(&self, subject: &str) -> String {
        if self.try_git("rev-parse --git-dir").code != Some(0) {
            self.git("init -q");
        }
        self.git("add -A")
            .git(&format!("commit -q --allow-empty -m {subject}"))
            .try_git("rev-parse HEAD")
            .out
            .trim()
            .to_owned()
    }

    /// Records, and commits.
    #[track_caller]
    pub(crate) fn land(&self, subject: &str) -> String {
        self.expect("record", 0);
        self.commit(subject)
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub(crate) fn says(self, words: &str) -> Self {
        assert!(
            self.out.contains(words) || self.err.contains(words),
            "no {words:?} in\n{}\n{}",
            self.out,
            self.err
        );
        self
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// The top of this repository.
pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).canonicalize().unwrap().parent().unwrap().to_owned()
}
