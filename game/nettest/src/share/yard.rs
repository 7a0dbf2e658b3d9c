//! Makes a custom map of any size, with a pack.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{fs, io, iter};

use fastrand::Rng;

const MAP: &str = r#"format = 2
packs = ["crates"]
solids = [
  { from = [-31, -1, -31], to = [31, 8, 31], holes = [{ from = [-30, 0, -30], to = [30, 8, 30] }] },
]
place = [
  { piece = "crate", at = [-20, 0, -8], repeat = { count = 5, step = [10, 0, 0] } },
  { piece = "crate", at = [-20, 0, 8], repeat = { count = 5, step = [10, 0, 0] } },
  { piece = "start", at = [-24, 0, -22], repeat = { count = 9, step = [6, 0, 0] } },
  { piece = "start", at = [-24, 0, 22], repeat = { count = 9, step = [6, 0, 0] } },
]
"#;

const PACK: &str = "format = 2

[pieces.crate]
solids = [{ from = [-1, 0, -1], to = [1, 2, 1] }]

[pieces.start]
spawns = [{ at = [0, 0, 0] }]
";

/// Writes `NAME.toml` and its pack into a folder, and returns the map's path. Random comments bring
/// the two to about `bytes`: they are sent like any other text, and leave bots a small map to learn.
pub fn write_yard(folder: &Path, name: &str, bytes: usize) -> io::Result<PathBuf> {
    let mut rng = Rng::with_seed(name.bytes().map(u64::from).sum());
    let mut padded = |mut text: String| {
        while text.len() < bytes / 2 {
            let line: String = iter::repeat_with(|| rng.alphanumeric()).take(90).collect();
            _ = writeln!(text, "# {line}");
        }
        text
    };
    let path = folder.join(format!("{name}.toml"));
    fs::create_dir_all(folder.join("packs"))?;
    fs::write(folder.join("packs/crates.toml"), padded(PACK.to_owned()))?;
    fs::write(&path, padded(format!("{MAP}title = \"{name}\"\n")))?;
    Ok(path)
}
