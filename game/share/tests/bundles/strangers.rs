//! A client whose host sends what it should not.

use std::fs;
use std::sync::Arc;

use redoubt_protocol::{Manifest, MapRef, PackEntry, Parcel, Part};
use redoubt_share::{Bundle, Texts, Trouble};
use tempfile::tempdir;

use crate::support::{Guest, Offer, dock};

#[test]
fn a_manifest_with_a_name_that_leads_anywhere_or_too_many_bytes_is_refused_before_the_disk() {
    let folder = tempdir().unwrap();
    let refusal = |map_bytes, packs: &[(&str, u32)]| {
        let packs = packs.iter().map(|&(name, bytes)| PackEntry { name: name.to_owned(), bytes });
        let manifest = Parcel::Manifest(Manifest { map_bytes, packs: packs.collect() });
        let mut guest = Guest::at(&folder.path().join("store"));
        guest.ask(&dock("Dock").map, |_| Some(manifest.clone())).unwrap_err()
    };
    for name in ["../up", "/root", "a\\b", "c:d", "con", "", "a\nb"] {
        assert_eq!(refusal(1, &[(name, 1)]), Trouble::BadManifest, "{name:?}");
    }
    assert_eq!(refusal(1, &[("twice", 1), ("twice", 1)]), Trouble::BadManifest);
    assert_eq!(refusal(0, &[]), Trouble::BadManifest);
    assert_eq!(refusal(u32::MAX, &[("a", u32::MAX)]), Trouble::TooLarge);
    assert_eq!(refusal(30 << 20, &[("a", 30 << 20), ("b", 5 << 20)]), Trouble::TooLarge);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_maps_name_is_no_part_of_its_path() {
    let (folder, Offer { map, bundle }) = (tempdir().unwrap(), dock("Dock"));
    let offer = Offer { map: MapRef { name: "custom/../up".to_owned(), ..map }, bundle };
    Guest::at(&folder.path().join("store")).fetch(&offer).unwrap();
    let count = |path| fs::read_dir(folder.path().join(path)).unwrap().count();
    assert_eq!([".", "store"].map(count), [1, 1]);
}

#[test]
fn nothing_is_downloaded_in_the_name_of_a_built_in_map() {
    let (folder, offer) = (tempdir().unwrap(), dock("Dock"));
    let map = MapRef { name: "cistern".to_owned(), ..offer.map };
    assert_eq!(Guest::at(folder.path()).ask(&map, |_| panic!("it asked")), Ok(false));
}

#[test]
fn a_page_with_too_few_hashes_is_refused() {
    let (folder, offer) = (tempdir().unwrap(), dock("Dock"));
    let answer = |part| match part {
        Part::Hashes(_) => Some(Parcel::Hashes(vec![offer.map.hash])),
        _ => offer.bundle.parcel(part),
    };
    assert_eq!(Guest::at(folder.path()).ask(&offer.map, answer), Err(Trouble::BadManifest));
}

#[test]
fn sound_pieces_that_do_not_make_the_hosts_map_are_not_kept() {
    let folder = tempdir().unwrap();
    let fetch = |bundle| Guest::at(folder.path()).fetch(&Offer { bundle, ..dock("Dock") });
    assert_eq!(fetch(dock("Other").bundle), Err(Trouble::WrongMap));
    let junk = Bundle::new(&Texts { map: "junk".to_owned(), ..Texts::default() }).unwrap();
    assert!(matches!(fetch(Arc::new(junk)), Err(Trouble::Unloadable(_))));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
