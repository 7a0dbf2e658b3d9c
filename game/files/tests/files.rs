//! Reading and replacing real files.

use std::fs;

use redoubt_files::{Blame, printable, read_text, replace_text};

const LIMIT: usize = 1 << 20;

fn read(bytes: &[u8]) -> Result<String, redoubt_files::FileError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    read_text(file.path(), LIMIT)
}

#[test]
fn a_file_reads_the_same_however_an_editor_saved_it() {
    let saved = "\u{feff}a = \"é\"\r\nb = 2\r";
    let wide = |unit: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    for bytes in [saved.as_bytes().to_vec(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        assert_eq!(read(&bytes).unwrap(), "a = \"é\"\nb = 2\n");
    }
}

#[test]
fn bytes_that_are_not_text_are_pointed_at() {
    let error = read(b"one\r\ntw\xe9").unwrap_err();
    assert_eq!((error.place, error.blame), (Some((2, 3)), Blame::Content));
}

#[test]
fn a_file_over_the_limit_is_refused_and_not_cut() {
    assert_eq!(read(&vec![b' '; LIMIT]).unwrap().len(), LIMIT);
    assert_eq!(read(&vec![b' '; LIMIT + 1]).unwrap_err().message, "it is over the limit of 1 MiB");
}

#[test]
fn a_missing_file_is_told_from_one_that_cannot_be_read() {
    let folder = tempfile::tempdir().unwrap();
    let blame = |name: &str| read_text(&folder.path().join(name), LIMIT).unwrap_err().blame;
    assert_eq!((blame("absent"), blame("")), (Blame::Missing, Blame::Access));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("nowhere", folder.path().join("link")).unwrap();
        assert_eq!(blame("link"), Blame::Access);
    }
}

#[cfg(unix)]
#[test]
fn replacing_keeps_a_link_and_spares_a_file_that_is_marked_read_only() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("new/real"), folder.path().join("link"));
    replace_text(&real, "one").unwrap();
    symlink(&real, &link).unwrap();
    replace_text(&link, "two").unwrap();
    assert!(link.is_symlink());
    fs::set_permissions(&real, fs::Permissions::from_mode(0o444)).unwrap();
    assert_eq!(replace_text(&link, "three").unwrap_err().blame, Blame::Access);
    assert_eq!(fs::read_to_string(&real).unwrap(), "two");
}

#[test]
fn controls_are_escaped_and_ordinary_text_is_not() {
    assert_eq!(printable("a\n\u{1b}[2J\u{9b}\u{202e}"), r"a\n\u{1b}[2J\u{9b}\u{202e}");
    let ordinary = "C:\\maps \"Jörð's\" हिन्दी 👩\u{200d}🚀";
    assert_eq!(printable(ordinary), ordinary);
}
