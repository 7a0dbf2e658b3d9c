//! Copies the game's protocol with the other codecs' derives added, so that the game needs none of them.

use std::path::Path;
use std::{env, fs, io};

const PROTOCOL: &str = "../../game/protocol/src";
const DERIVES: &str = "#[derive(serde::Serialize, serde::Deserialize, bincode::Encode, \
    bincode::Decode, bitcode::Encode, bitcode::Decode, Wire";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={PROTOCOL}");
    copy(Path::new(PROTOCOL), Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")))
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        // `include!` takes no inner doc comments.
        let text = fs::read_to_string(from)?.replace("//!", "//");
        return fs::write(to, text.replace("#[derive(Wire", DERIVES));
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        copy(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}
