//! Kicks, bans, and the ban file. Every guest is at 127.0.0.1.

use redoubt_netcode::{Ban, Parting};
use redoubt_protocol::{Bar, HardwareId};
use redoubt_server::BanList;

use crate::guest::Guest;
use crate::process::{Folder, LOOPBACK};

const FILE: &str = "redoubt-bans.toml";
const FORMAT_1: &str = include_str!("../samples/bans-1.toml");
const BANNED: Parting = Parting::Barred(Bar::Banned);

/// The hardware id of a guest whose name starts with A.
const COMPUTER_A: &str = "41414141414141414141414141414141";

fn with_bans(text: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::waiting("");
    folder.write(FILE, text);
    folder
}

fn bans_in(folder: &Folder) -> Vec<Ban> {
    BanList::open(&folder.path(FILE)).unwrap().all()
}

#[test]
fn a_kicked_player_is_told_and_may_come_back() {
    let folder = Folder::waiting("");
    let mut host = folder.host(&[]);
    let [ada, bo] = ["Ada", "Bo"].map(|name| Guest::join(host.address, name));
    assert_eq!(host.ask("kick ad"), "kicked \"Ada\"");
    assert_eq!(ada.parting(), Parting::Barred(Bar::Kicked));
    host.expect("\"Ada\" left: kicked");
    drop(bo);
    host.expect("\"Bo\" left: quit");
    Guest::join(host.address, "Ada");
    assert!(!folder.path(FILE).exists());
}

#[test]
fn a_ban_outlasts_a_restart_until_it_is_lifted() {
    let folder = Folder::waiting("");
    let mut host = folder.host(&[]);
    let ada = Guest::join(host.address, "Ada");
    assert_eq!(
        host.ask("ban Ada\nyes"),
        "ban #1 \"Ada\", by address and computer? Type `yes` or `no`\nbanned \"Ada\" at 127.0.0.1"
    );
    assert_eq!(ada.parting(), BANNED);
    host.expect("\"Ada\" left: banned");
    // It is killed, and so has no chance to save on its way out.
    drop(host);

    let mut host = folder.host(&[]);
    assert_eq!(Guest::dial(host.address, "Zed").parting(), BANNED);
    assert!(host.expect("refused 127.0.0.1:").ends_with(": banned"));
    assert!(host.ask("bans").ends_with(&format!("\n  #1  127.0.0.1  {COMPUTER_A}  Ada")));
    assert_eq!(host.ask("unban ada"), "lifted 1 ban");
    host.expect("lifted the ban on \"Ada\" at 127.0.0.1");
    Guest::join(host.address, "Ada");
    assert_eq!(bans_in(&folder), []);
}

#[test]
fn only_a_yes_straight_after_the_question_bans() {
    let folder = Folder::waiting("");
    let mut host = folder.host(&[]);
    let ada = Guest::join(host.address, "Ada");
    for lines in ["ban Ada\nno", "ban Ada\n\nyes", "ban 127.0.0.1\nmaps\nyes"] {
        assert!(host.ask(lines).contains("`no`\nnobody was banned"), "{lines}");
    }
    host.process.type_in("ban Ada");
    host.expect("Type `yes`");
    drop(ada);
    host.expect("\"Ada\" left: quit");
    assert!(host.ask("yes").starts_with("\"Ada\" has left; the log has their address"));
    assert_eq!(host.ask("bans"), "nobody is banned");
}

#[test]
fn a_bot_is_neither_kicked_nor_banned() {
    let folder = Folder::waiting("");
    let mut host = folder.host(&["--bots", "1", "--log-level", "debug"]);
    host.expect(" joined");
    for command in ["kick #1", "ban #1"] {
        assert!(host.ask(command).ends_with("is a bot; `bots N` sets how many play"));
    }
}

#[test]
fn an_address_from_the_log_bans_everyone_there_even_with_no_file() {
    let folder = Folder::waiting("ban_file = ''");
    let mut host = folder.host(&[]);
    let guests = ["Ada", "Bo"].map(|name| Guest::join(host.address, name));
    let joined = host.expect("\"Ada\" joined from ");
    let answer = host.ask(&format!("ban {}\nY", joined.rsplit(' ').next().unwrap()));
    assert!(answer.ends_with("\nbanned 127.0.0.1"), "{answer}");
    assert_eq!(guests.map(|it| it.parting()), [BANNED, BANNED]);
    assert!(!folder.path(FILE).exists());
    assert_eq!(host.ask("unban 127.0.0.1"), "lifted 1 ban");
    Guest::join(host.address, "Ada");
}

#[test]
fn an_edit_by_hand_takes_effect_without_a_restart() {
    let folder = Folder::waiting("");
    let mut host = folder.host(&[]);
    let [ada, bo] = ["Ada", "Bo"].map(|name| Guest::join(host.address, name));
    folder.write(FILE, format!("format = 1\n[[ban]]\nhardware = '{COMPUTER_A}'"));
    assert_eq!(ada.parting(), BANNED);
    host.expect("redoubt-bans.toml has changed, and holds 1 ban");
    assert_eq!(Guest::dial(host.address, "Another name").parting(), BANNED);
    bo.sees("itself alone", |it| it.players.len() == 1);

    std::fs::remove_file(folder.path(FILE)).unwrap();
    host.expect("holds 0 bans");
    assert_eq!(host.ask("bans"), "nobody is banned");
    Guest::join(host.address, "Ada");
}

#[test]
fn a_damaged_file_is_reported_and_left_alone_and_no_ban_is_lost() {
    let good = format!("format = 1\n[[ban]]\nname = 'Ada'\nhardware = '{COMPUTER_A}'\n");
    let folder = with_bans(&good);
    let mut host = folder.host(&[]);
    let damaged = good.replace("hardware", "hardwear");
    folder.write(FILE, &damaged);
    host.expect("ERROR redoubt-bans.toml:4:1: unknown key `hardwear`; did you mean `hardware`?");
    assert_eq!(Guest::dial(host.address, "Ada").parting(), BANNED);

    let _bo = Guest::join(host.address, "Bo");
    assert!(host.ask("ban Bo\nyes").contains("is not saved yet: redoubt-bans.toml:4:1:"));
    assert_eq!(Guest::dial(host.address, "Bo").parting(), BANNED);
    assert!(host.ask("unban Ada").starts_with("no ban was lifted: redoubt-bans.toml:4:1:"));
    assert!(host.ask("bans").contains("needs putting right"));
    assert_eq!(folder.read(FILE), damaged);

    folder.write(FILE, &good);
    host.expect("is in order again");
    assert_eq!(bans_in(&folder).iter().map(|it| &it.name).collect::<Vec<_>>(), ["Ada", "Bo"]);
}

#[test]
fn a_host_does_not_start_with_a_damaged_file() {
    for (text, wanted) in [
        ("", "1:1: a ban file must start with `format = 1`"),
        ("format = 2", "1:10: this ban file is in format 2"),
        ("format = 1\n[ban]", "2:1: expected a [[ban]] heading, in double brackets"),
        ("format = 1\naddress = '::1'", "2:1: `address` belongs under a [[ban]] heading"),
        ("format = 1\n[[ban]]\nname = 'Ada'", "2:1: this ban needs an `address` or a `hardware`"),
        ("format = 1\n[[ban]]\naddress = '10.0.0.0/8'", "3:11: `address`: expected one IP address"),
        ("format = 1\n[[ban]]\nhardware = 'abc'", "3:12: `hardware`: expected 32 hexadecimal"),
        ("format = 1\n[[ban]]\nname = 7", "3:8: `name`: expected text in quotes"),
        ("format = 1\n[[ban]]\nname = 'Ad", "3:"),
        (&"#".repeat(5 << 20), " it is over the limit of 4 MiB"),
    ] {
        let error = with_bans(text).error(2, &LOOPBACK);
        assert!(error.starts_with(&format!("error: {FILE}:{wanted}")), "{error}");
    }
}

#[test]
fn a_ban_file_of_format_1_keeps_its_meaning_however_it_is_saved() {
    let ban = |name: &str, address: &str, id: Option<u128>| Ban {
        name: name.to_owned(),
        address: address.parse().ok(),
        hardware: id.map(|it| HardwareId(it.to_be_bytes())),
    };
    let meant = [
        ban("Ada", "203.0.113.7", Some(0x000102030405060708090a0b0c0d0e0f)),
        ban(r##"Bo "#1" \ [[ban]]"##, "2001:db8:0:7::", None),
        ban("", "", Some(0xffeeddccbbaa99887766554433221100)),
    ];
    assert_eq!(bans_in(&with_bans(FORMAT_1)), meant);
    let windows = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
    assert_eq!(bans_in(&with_bans(windows)), meant);
}

#[test]
fn the_host_writes_around_peoples_comments() {
    let folder = with_bans(FORMAT_1);
    let mut host = folder.host(&[]);
    host.ask("ban 192.0.2.1\nyes");
    let added = format!("{FORMAT_1}\n[[ban]]\naddress = \"192.0.2.1\"\n");
    assert_eq!(folder.read(FILE), added);

    assert_eq!(host.ask("unban #1"), "lifted 1 ban");
    let (start, end) = (added.find("# Shot").unwrap(), added.find("[[ban]]\nname = 'Bo").unwrap());
    assert_eq!(folder.read(FILE), [&added[..start], &added[end..]].concat());

    host.ask("unban 192.0.2.1\nunban 2001:db8:0:7::abc\nunban FFEEDDCCBBAA99887766554433221100");
    assert_eq!(
        folder.read(FILE).lines().filter(|it| !it.is_empty()).skip(1).collect::<Vec<_>>(),
        ["format = 1", "# From the Friday games.", "# Ask before lifting any of these."]
    );
}

#[test]
fn bans_written_as_a_list_are_changed_too() {
    let folder = with_bans("format = 1\nban = [{ address = '192.0.2.1' }, { address = '::2' }]");
    folder.host(&[]).ask("unban #1\nban 192.0.2.3\nyes");
    let addresses = bans_in(&folder).into_iter().map(|it| it.address.unwrap().to_string());
    assert_eq!(addresses.collect::<Vec<_>>(), ["::2", "192.0.2.3"]);
}

#[test]
fn a_name_stays_text_in_the_file_and_cannot_pass_for_an_address() {
    let folder = with_bans("format = 1\n[[ban]]\nname = '192.0.2.1'\naddress = '192.0.2.2'");
    let mut host = folder.host(&[]);
    let name = r#"''' """ \n[[ban]] # \u0041"#;
    let _guest = Guest::join(host.address, name);
    host.ask("ban #1\nyes");
    assert!(host.ask("unban 192.0.2.1").starts_with("no ban is for"));
    assert_eq!(bans_in(&folder).iter().map(|it| &it.name).collect::<Vec<_>>(), ["192.0.2.1", name]);
    assert_eq!(host.ask("unban '192.0.2.1'"), "lifted 1 ban");
}

#[cfg(unix)]
#[test]
fn the_file_is_replaced_whole_through_its_link_unless_it_is_read_only() {
    use std::fs::{self, File, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::waiting("");
    let real = folder.path("kept/bans.toml");
    folder.write("kept/bans.toml", FORMAT_1);
    symlink(&real, folder.path(FILE)).unwrap();
    fs::set_permissions(&real, Permissions::from_mode(0o440)).unwrap();
    let opened_before = File::open(&real).unwrap();
    let mut host = folder.host(&[]);
    assert!(host.ask("ban 192.0.2.1\nyes").ends_with("cannot be written: permission denied"));

    fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    host.expect("is in order again");
    assert!(folder.path(FILE).is_symlink() && folder.read(FILE).contains("192.0.2.1"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(std::io::read_to_string(opened_before).unwrap(), FORMAT_1);
    assert_eq!(fs::read_dir(folder.path("kept")).unwrap().count(), 1);
}
