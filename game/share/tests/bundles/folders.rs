//! Reading a map with its packs.

use std::fs;

use redoubt_share::{CustomMap, read_map};

use crate::support::{MAP, PACK};

/// An error has the folder left out.
fn read(map: impl AsRef<[u8]>, packs: &[(&str, &str)]) -> Result<CustomMap, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("packs")).unwrap();
    fs::write(folder.path().join("dock.toml"), map).unwrap();
    for (name, text) in packs {
        fs::write(folder.path().join(format!("packs/{name}.toml")), text).unwrap();
    }
    read_map(&folder.path().join("dock.toml")).map_err(|mut error| {
        error.path = error.path.strip_prefix(folder.path()).unwrap().to_owned();
        error.to_string().replace('\\', "/")
    })
}

#[test]
fn a_bundle_has_the_packs_that_the_map_uses_through_others_and_no_more() {
    let outer = "format = 2\npacks = ['stone']";
    let found = read(MAP, &[("quay", outer), ("stone", PACK), ("private", "notes")]).unwrap();
    let texts = found.bundle.texts().unwrap();
    assert_eq!((&*texts.map, &*texts.packs["stone"], texts.packs.len()), (MAP, PACK, 2));
}

#[test]
fn files_as_windows_saves_them_make_the_same_pieces() {
    let plain = read(MAP, &[("quay", PACK)]).unwrap().bundle;
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide: Vec<u8> = saved(MAP).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(wide, &[("quay", &saved(PACK))]).unwrap().bundle, plain);
}

#[test]
fn an_error_names_the_file_and_the_line_that_are_at_fault() {
    let error = |packs| read(MAP, packs).unwrap_err();
    assert!(error(&[]).starts_with("dock.toml:3:10: pack `quay` is missing"));
    assert!(error(&[("quay", "format = 2\npices = 1")]).starts_with("packs/quay.toml:2:1: "));
    assert!(error(&[("quay", "format = 2\npacks = ['quay']")]).contains("cannot use itself"));
    for name in ["../dock", &"q".repeat(64)] {
        let error = read(MAP.replace("['quay']", &format!("['{name}']")), &[]).unwrap_err();
        assert!(
            error.starts_with("dock.toml:3:") && error.contains("cannot name a pack"),
            "{error}"
        );
    }
}
