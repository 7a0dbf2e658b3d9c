//! What becomes of settings files, good and bad.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::controls::{Action, Trigger};

const FORMAT_1: &str = include_str!("../../tests/samples/settings-1.toml");

fn folder_with(content: impl AsRef<[u8]>) -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), content).unwrap();
    let store = Store::new(folder.path());
    (folder, store)
}

#[test]
fn a_file_of_format_1_opens_whole_and_is_saved_as_it_was_read() {
    let (folder, mut store) = folder_with(FORMAT_1);
    let (settings, notice) = store.load();
    assert_eq!(notice, None);
    assert_eq!((&*settings.profile().name, settings.profile().skin.0), ("Jörð", 6));
    assert_eq!(settings.keys.action(Trigger::WheelDown), Some(Action::Jump));
    store.save(&settings).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("settings.toml")).unwrap(), FORMAT_1);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

/// A key that was read and then dropped would be saved with its usual value, and go unnoticed.
#[test]
fn the_sample_leaves_no_setting_at_its_usual_value() {
    fn check(path: &str, usual: &toml::Value, sample: &toml::Value) {
        let Some(table) = usual.as_table() else {
            return assert!(usual != sample || path == ".format", "{path}");
        };
        for (key, usual) in table.iter().filter(|it| it.0 != "keys") {
            check(&format!("{path}.{key}"), usual, &sample[key]);
        }
    }
    let usual = toml::Value::try_from(Settings::default()).unwrap();
    check("", &usual, &toml::from_str(FORMAT_1).unwrap());
}

#[test]
fn every_word_of_format_1_still_opens() {
    let choices = [
        ("video.quality", "auto low medium high"),
        ("voice.talk", "push-to-talk open-microphone off"),
        ("hosting.mode", "free-for-all team-deathmatch"),
        ("hosting.vehicles", "none light all"),
        ("hosting.bot_skill", "easy normal hard"),
        ("hosting.open_to", "local-network address-only this-computer"),
        ("hosting.campaign.difficulty", "easy normal hard merciless"),
        ("hosting.campaign.extra_enemies", "0% 700% 1x 8x"),
        ("hosting.voice.mode", "off team-near anyone-near team team-and-enemies-near"),
        ("skin", "Ranger Slate Dune Ember Frost Orchid Lagoon Beacon"),
    ];
    let words = choices
        .iter()
        .flat_map(|(key, all)| all.split(' ').map(move |it| format!("{key} = '{it}'")));
    let keys = include_str!("../../tests/samples/settings-1-keys.txt").split(',');
    let keys = keys.map(|it| format!("keys.jump = ['{}']", it.trim()));

    for line in words.chain(keys) {
        assert_eq!(folder_with(format!("format = 1\n{line}")).1.load().1, None);
    }
}

#[test]
fn a_file_from_a_windows_editor_reads_like_a_clean_one() {
    let marked = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.into_bytes(), wide] {
        assert_eq!(folder_with(bytes).1.load(), folder_with(FORMAT_1).1.load());
    }
}

#[test]
fn a_first_run_has_the_usual_settings_and_makes_the_folder() {
    let home = tempfile::tempdir().unwrap();
    let mut store = Store::new(&home.path().join("new/redoubt"));
    assert_eq!(store.load(), (Settings::default(), None));
    let changed = Settings { name: "Wren".to_owned(), ..Settings::default() };
    store.save(&changed).unwrap();
    assert_eq!(store.load(), (changed, None));
}

#[test]
fn each_damaged_file_is_set_aside_with_its_reason() {
    let (folder, mut store) = folder_with("");
    let cases: [(&[u8], &str); 9] = [
        (b"", "missing field `format`"),
        (b"format = 1\nskin = 'Plaid'", "line 2: no skin is called"),
        (b"format = 1\nname = \"Wr", "line 2"),
        (b"format = 1\n\xff\x00", "not UTF-8"),
        (b"format = 1\n[video]\nfield_of_view = 500", "line 3: 500 is not from 70 to 120"),
        (b"format = 1\n[keys]\nfire = [\"Mouse 9\"]", "no key or button is called \"Mouse 9\""),
        (b"format = 1\n\"\\u001b[2J\" = 1", "\\u{1b}[2J"),
        (b"format = 0", "its format must be 1 or more"),
        (&[b' '; 2 << 20], "over the limit of 1 MiB"),
    ];
    for (index, (bytes, reason)) in cases.into_iter().enumerate() {
        fs::write(folder.path().join("settings.toml"), bytes).unwrap();
        let (settings, notice) = store.load();
        let (notice, name) = (notice.unwrap(), format!("settings.damaged-{}.toml", index + 1));
        assert!(notice.contains(reason) && notice.contains(&name), "{notice}");
        store.save(&settings).unwrap();
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), bytes);
    }
}

#[test]
fn a_file_of_a_newer_format_is_left_as_it_is() {
    let newer = "format = 999\nname = { given = \"Wren\" }";
    let (folder, mut store) = folder_with(newer);
    assert!(store.save(&Settings::default()).unwrap_err().contains("not saved"));
    let (settings, notice) = store.load();
    assert!(notice.unwrap().contains("newer Redoubt"));
    store.save(&settings).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("settings.toml")).unwrap(), newer);
}

#[test]
fn a_blank_name_plays_as_the_usual_one() {
    let settings = Settings { name: " \n".into(), ..Settings::default() };
    assert_eq!(settings.profile(), Settings::default().profile());
}
