//! Builds the generated crate, and asks it what the real codecs do.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::probe::{hex, unhex};

/// The dependencies of the generated crate, and of the one that netfmt is shown. Their features come
/// from this crate's manifest.
pub(super) const DEPENDENCIES: &str = "bincode = \"2\"\nbitcode = \"0.6\"\nbitflags = \"2\"\n\
    borsh = \"1\"\nserde = \"1\"\nserde_bytes = \"0.11\"\nserde_repr = \"0.1\"\n";

pub(super) struct Real {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Real {
    pub(super) fn build(main: &str, folder: &Path) -> io::Result<Self> {
        let own = Path::new(env!("CARGO_MANIFEST_DIR"));
        let manifest = format!(
            "[package]\nname = \"generated\"\nedition = \"2021\"\n\n[workspace]\n\n\
             [profile.dev]\ndebug = false\nincremental = false\ndebug-assertions = false\n\n\
             [dependencies]\n{DEPENDENCIES}netfmt = {{ path = {:?} }}\n\
             netfmt-differential = {{ path = {own:?}, default-features = false }}\n",
            own.join("../wire"),
        );
        fs::create_dir_all(folder.join("src"))?;
        fs::copy(own.join("../../Cargo.lock"), folder.join("Cargo.lock"))?;
        for (name, text) in [("Cargo.toml", &*manifest), ("src/main.rs", main)] {
            // Left alone, an unchanged crate is not built again.
            if fs::read_to_string(folder.join(name)).ok().as_deref() != Some(text) {
                fs::write(folder.join(name), text)?;
            }
        }
        // Through rustup's proxy, bcs would be built by the toolchain that its package names.
        let rustc = Path::new(env!("CARGO")).with_file_name("rustc");
        let built = Command::new(env!("CARGO"))
            .envs(rustc.exists().then_some(("RUSTC", &rustc)))
            .args([
                "build",
                "--offline",
                "--quiet",
                "--message-format=short",
                "--target-dir=target",
            ])
            .current_dir(folder)
            .output()?;
        if !built.status.success() {
            let errors = String::from_utf8_lossy(&built.stderr);
            return Err(io::Error::other(format!(
                "{} does not build:\n{errors}",
                folder.display()
            )));
        }
        let mut command = Command::new(folder.join("target/debug/generated"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { child, answers: BufReader::new(answers) })
    }

    fn ask(&mut self, request: &str) -> io::Result<Option<String>> {
        self.child
            .stdin
            .as_mut()
            .ok_or(io::ErrorKind::BrokenPipe)?
            .write_all(request.as_bytes())?;
        let mut answer = String::new();
        if self.answers.read_line(&mut answer)? == 0 {
            return Err(io::Error::other(format!("the generated program died at: {request}")));
        }
        answer.pop();
        Ok((answer != "!").then_some(answer))
    }

    /// The bytes and leaves of a random value, unless the codec cannot write it.
    pub(super) fn make(
        &mut self,
        subject: usize,
        seed: u64,
    ) -> io::Result<Option<(Vec<u8>, String)>> {
        let answer = self.ask(&format!("make {subject} {seed}\n"))?;
        let parts = answer.as_ref().and_then(|answer| answer.split_once(' '));
        Ok(parts.map(|(bytes, leaves)| (unhex(bytes), leaves.to_owned())))
    }

    /// The leaves of what is read, unless the bytes are refused.
    pub(super) fn read(&mut self, subject: usize, bytes: &[u8]) -> io::Result<Option<String>> {
        self.ask(&format!("read {subject} {}\n", hex(bytes)))
    }
}

impl Drop for Real {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        _ = self.child.wait();
    }
}
