//! What hosts know this computer by, for their votes and bans.

use std::path::Path;

use redoubt_files::{read_text, replace_text};
use redoubt_protocol::HardwareId;
use serde::Deserialize;

/// It makes the key, so that the id is of no use outside Redoubt. A change would void every ban.
const PURPOSE: &str = "Redoubt hardware id 1";

const FORMAT: i64 = 1;
const MOST_BYTES: usize = 4096;

/// `folder` is that of the settings.
pub(crate) fn hardware_id(folder: &Path) -> HardwareId {
    derive(machine_uid::get().ok(), folder)
}

fn derive(machine_id: Option<String>, folder: &Path) -> HardwareId {
    let id = machine_id.filter(|it| !it.trim().is_empty()).unwrap_or_else(|| stand_in(folder));
    let hash = blake3::keyed_hash(&blake3::derive_key(PURPOSE, &[]), id.trim().as_bytes());
    HardwareId(std::array::from_fn(|index| hash.as_bytes()[index]))
}

/// A random id, which is kept for later runs if it can be.
fn stand_in(folder: &Path) -> String {
    #[derive(Deserialize)]
    struct File {
        id: String,
    }

    let path = folder.join("machine.toml");
    let text = read_text(&path, MOST_BYTES).ok();
    if let Some(File { id }) = text.and_then(|it| toml::from_str(&it).ok()) {
        return id;
    }
    let id = format!("{:032x}", fastrand::u128(..));
    let text = format!("format = {FORMAT}\nid = \"{id}\"\n");
    if let Err(error) = replace_text(&path, &text) {
        log::warn!("{error}");
    }
    id
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_id_is_a_keyed_hash_and_never_the_machines_own() {
        let (folder, raw) = (tempfile::tempdir().unwrap(), "0123456789abcdef0123456789abcdef");
        let of = |text: &str| derive(Some(text.to_owned()), folder.path());
        let id = of(raw).0;
        assert_ne!(id, u128::from_str_radix(raw, 16).unwrap().to_be_bytes());
        assert!(raw.as_bytes().windows(4).all(|part| id.windows(4).all(|it| it != part)));
        assert_ne!(id, blake3::hash(raw.as_bytes()).as_bytes()[..16]);
        assert_eq!(of(&format!("{raw}\n")).0, id);
        assert_ne!(of(&raw.replace('f', "e")).0, id);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    /// Hosts keep it in their lists of bans.
    #[test]
    fn a_kept_id_of_format_1_gives_the_hash_that_it_always_has() {
        let folder = tempfile::tempdir().unwrap();
        let sample = include_str!("../tests/samples/machine-1.toml");
        fs::write(folder.path().join("machine.toml"), sample).unwrap();
        assert_eq!(
            redoubt_server::words::hex(&derive(None, folder.path()).0),
            "a214a99818e0144cfa54cc3f52eb1506"
        );
    }

    #[test]
    fn with_no_machine_id_a_random_one_is_kept_beside_the_settings() {
        let home = tempfile::tempdir().unwrap();
        let [one, other] = ["one", "other"].map(|it| home.path().join(it));
        let id = derive(None, &one);
        assert_eq!(derive(Some("\n".to_owned()), &one), id);
        assert_ne!(derive(None, &other), id);
        fs::write(one.join("machine.toml"), [0xff]).unwrap();
        assert_eq!(derive(None, &one), derive(None, &one));
    }
}
