//! What a download leaves on the disk.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use redoubt_protocol::Part;
use redoubt_share::Store;
use tempfile::tempdir;

use crate::support::{Guest, MAP, Offer, PACK, dock};

fn path(folder: &Path, offer: &Offer, extension: &str) -> PathBuf {
    let name: String = offer.map.hash.0.iter().map(|it| format!("{it:02x}")).collect();
    folder.join(format!("{name}.{extension}"))
}

fn stop_after(pieces: usize, folder: &Path, offer: &Offer) {
    let mut sent = 0;
    let answer = |part| {
        sent += usize::from(matches!(part, Part::Piece(_)));
        offer.bundle.parcel(part).filter(|_| sent <= pieces)
    };
    assert_eq!(Guest::at(folder).ask(&offer.map, answer), Ok(false));
}

#[test]
fn a_map_is_downloaded_once() {
    let (folder, offer) = (tempdir().unwrap(), dock("Dock"));
    assert_eq!([(); 2].map(|()| Guest::at(folder.path()).fetch(&offer)), [Ok(10), Ok(0)]);
}

#[test]
fn a_file_of_format_1_opens() {
    let (folder, offer) = (tempdir().unwrap(), dock("Dock"));
    let file =
        format!("redoubt download, format 1\n{}\n{} quay\n\n{MAP}{PACK}", MAP.len(), PACK.len());
    fs::write(path(folder.path(), &offer, "map"), file).unwrap();
    assert_eq!(Guest::at(folder.path()).fetch(&offer), Ok(0));
}

#[test]
fn half_a_download_is_never_loaded_and_resumes_from_its_sound_pieces() {
    let (folder, offer) = (tempdir().unwrap(), dock("Dock"));
    stop_after(6, folder.path(), &offer);
    assert!(!path(folder.path(), &offer, "map").exists());
    let partial = path(folder.path(), &offer, "part");
    let damaged = fs::read_to_string(&partial).unwrap().replacen("# note", "# vote", 1);
    fs::write(&partial, damaged).unwrap();
    assert_eq!(Guest::at(folder.path()).fetch(&offer), Ok(5));
    assert!(!partial.exists());
}

#[test]
fn a_stored_map_that_is_cut_short_changed_or_of_a_later_format_is_downloaded_again() {
    let (folder, offer) = (tempdir().unwrap(), dock("Dock"));
    Guest::at(folder.path()).fetch(&offer).unwrap();
    let path = path(folder.path(), &offer, "map");
    let whole = fs::read_to_string(&path).unwrap();
    let later = whole.replace("format 1", "format 2");
    for damaged in [&whole[..9000], &whole.replace("Dock", "Duck"), &later, ""] {
        fs::write(&path, damaged).unwrap();
        assert_eq!(Guest::at(folder.path()).fetch(&offer), Ok(10));
    }
}

#[test]
fn a_full_store_evicts_what_has_gone_unused_longest_and_only_its_own_files() {
    let folder = tempdir().unwrap();
    let [old, idle, new] = ["Old", "Idle", "New"].map(dock);
    let guest = || Guest::new(Store::with_capacity(folder.path().to_owned(), 100_000));
    fs::write(folder.path().join("mine.map"), vec![0; 200_000]).unwrap();
    for (offer, days) in [(&old, 2), (&idle, 1)] {
        guest().fetch(offer).unwrap();
        let file = File::options().write(true).open(path(folder.path(), offer, "map")).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_hours(24 * days)).unwrap();
    }
    assert_eq!([&old, &new].map(|it| guest().fetch(it)), [Ok(0), Ok(10)]);
    let kept = [&old, &idle, &new].map(|it| path(folder.path(), it, "map").exists());
    assert_eq!((kept, folder.path().join("mine.map").exists()), ([true, false, true], true));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_explained() {
    let (folder, offer) = (tempdir().unwrap(), dock("Dock"));
    std::os::unix::fs::symlink("/dev/full", path(folder.path(), &offer, "part")).unwrap();
    assert_eq!(
        Guest::at(folder.path()).fetch(&offer).unwrap_err().to_string(),
        format!(
            "The disk is full. The download needs 1 MiB in {}. Make room, and join again to go on.",
            folder.path().display()
        )
    );
}
