//! Finds the packs that a map uses, and those that they use.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use redoubt_protocol::MAX_NAME_BYTES;

use crate::error::{MapError, Path};
use crate::limits::{MAX_BYTES_WITH_PACKS, MAX_PACKS};
use crate::scope::FileSet;
use crate::source::{Source, tidy};

/// Whether `NAME.toml` is a plain file of its own on every system. Capitals are left out because
/// some systems take them for small letters.
pub fn is_pack_name(name: &str) -> bool {
    let device = matches!(
        name.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    );
    let plain = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit();
    name.len() <= MAX_NAME_BYTES
        && name.starts_with(plain)
        && name.chars().all(|it| plain(it) || it == '-' || it == '_')
        && !device
}

/// The packs that the text of a map or pack names. Each passes [`is_pack_name`].
pub fn packs_of(text: &str) -> Result<Vec<String>, MapError> {
    named_by(&Source::parse(&tidy(text, None)?, None)?)
}

fn refusal(source: &Source, index: usize, message: &str) -> MapError {
    source.error_at(&Path::default().key("packs").index(index), message)
}

fn too_many() -> String {
    format!("a map may use {MAX_PACKS} packs in all, and this is one more")
}

fn named_by(source: &Source) -> Result<Vec<String>, MapError> {
    let names: Vec<String> = source.read_key("packs")?;
    for (index, name) in names.iter().enumerate() {
        let message = if index == MAX_PACKS {
            too_many()
        } else if !is_pack_name(name) {
            format!(
                "`{name}` cannot name a pack: use up to {MAX_NAME_BYTES} of a-z, 0-9, - and _, \
                 start with a letter or digit, and avoid Windows' devices, such as `con`"
            )
        } else if names[..index].contains(name) {
            format!("pack `{name}` is listed twice")
        } else {
            continue;
        };
        return Err(refusal(source, index, &message));
    }
    Ok(names)
}

/// Keeps the tidied text of each file while its tree borrows it.
pub(crate) type Texts = [OnceCell<String>; MAX_PACKS + 1];

/// A map, then its packs in the order that they are first named, depth first.
#[derive(Default)]
pub(crate) struct Files<'a> {
    pub sources: Vec<Source<'a>>,
    /// For each, the files whose names it may use: itself, its packs, and theirs.
    pub in_sight: Vec<FileSet>,
    bytes: usize,
    /// The packs that are being gathered, outermost first.
    open: Vec<&'a str>,
}

impl<'a> Files<'a> {
    pub(crate) fn gather(
        map: &str,
        packs: &'a BTreeMap<String, String>,
        texts: &'a Texts,
    ) -> Result<Files<'a>, MapError> {
        let mut files = Files::default();
        files.add(tidy(map, None)?, None, packs, texts)?;
        Ok(files)
    }

    fn add(
        &mut self,
        text: String,
        pack: Option<&'a str>,
        packs: &'a BTreeMap<String, String>,
        texts: &'a Texts,
    ) -> Result<usize, MapError> {
        let file = self.sources.len();
        self.bytes += text.len();
        self.sources.push(Source::parse(texts[file].get_or_init(|| text), pack)?);
        self.in_sight.push(FileSet::of(file));
        for (index, name) in named_by(&self.sources[file])?.iter().enumerate() {
            let refuse = |message: String| Err(refusal(&self.sources[file], index, &message));
            if let Some(first) = self.open.iter().position(|it| it == name) {
                let cycle = self.open[first..].join("` > `");
                return refuse(format!("a pack cannot use itself: `{cycle}` > `{name}`"));
            }
            let known = self.sources.iter().position(|it| it.pack == Some(name));
            let used = match (known, packs.get_key_value(name)) {
                (Some(known), _) => known,
                (None, None) => {
                    let place = format!("packs/{name}.toml beside the map");
                    return refuse(format!("pack `{name}` is missing; it belongs in {place}"));
                }
                (None, Some(_)) if self.sources.len() > MAX_PACKS => return refuse(too_many()),
                (None, Some((name, text))) => {
                    let text = tidy(text, Some(name))?;
                    if self.bytes + text.len() > MAX_BYTES_WITH_PACKS {
                        let most = MAX_BYTES_WITH_PACKS >> 20;
                        return refuse(format!("this takes the map and its packs past {most} MiB"));
                    }
                    self.open.push(name);
                    let used = self.add(text, Some(name), packs, texts)?;
                    self.open.pop();
                    used
                }
            };
            self.in_sight[file] = self.in_sight[file].and(self.in_sight[used]);
        }
        Ok(file)
    }
}
