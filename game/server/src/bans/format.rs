//! The ban file's text: reading it, and changing it around what people have written there.

use std::net::{IpAddr, SocketAddr};

use redoubt_files::unknown;
use redoubt_netcode::{Ban, tidy_name};
use redoubt_protocol::HardwareId;
use toml_edit::{ArrayOfTables, DocumentMut, Item, RawString, Table, value};

use crate::reading::{self, Fault, Value, expected, fault, in_order};
use crate::words::hex;

/// It rises when a key changes its meaning or goes.
const FORMAT: i64 = 1;

pub(super) const EMPTY: &str = "\
# Who may not join this Redoubt host. Edits take effect within a second, and comments are kept.
# Each [[ban]] holds for a machine that has its `address` or its `hardware` id.
format = 1
";

const KEYS: [&str; 3] = ["name", "address", "hardware"];

pub(super) fn read(text: &str) -> Result<Vec<Ban>, Fault> {
    let root = reading::parse(text, "ban file", FORMAT)?;
    let mut bans = Vec::new();
    for (key, value) in in_order(&root) {
        match key.get_ref().as_ref() {
            "format" => {}
            "ban" => {
                let wanted = "a [[ban]] heading, in double brackets, for each ban";
                let entries = value.get_ref().as_array();
                let entries =
                    entries.ok_or_else(|| fault(value, expected(wanted, value.get_ref())))?;
                bans = entries.iter().map(read_ban).collect::<Result<_, _>>()?;
            }
            name if KEYS.contains(&name) => {
                return Err(fault(key, format!("`{name}` belongs under a [[ban]] heading")));
            }
            name => return Err(fault(key, unknown("key", name, ["format", "ban"].into_iter()))),
        }
    }
    Ok(bans)
}

fn read_ban(entry: &Value) -> Result<Ban, Fault> {
    let mut ban = Ban { name: String::new(), address: None, hardware: None };
    for (key, value) in in_order(reading::table(entry, "a [[ban]] heading")?) {
        let name = key.get_ref().as_ref();
        let text = reading::text(value.get_ref()).map(str::trim);
        let read = match name {
            _ if !KEYS.contains(&name) => {
                return Err(fault(key, unknown("key", name, KEYS.into_iter())));
            }
            _ if text == Ok("") => Ok(()),
            "address" => text.and_then(address).map(|it| ban.address = Some(it)),
            "hardware" => text.and_then(hardware).map(|it| ban.hardware = Some(it)),
            _ => text.map(|it| ban.name = tidy_name(it)),
        };
        read.map_err(|it| fault(value, format!("`{name}`: {it}")))?;
    }
    if ban.address.is_none() && ban.hardware.is_none() {
        let message =
            "this ban needs an `address` or a `hardware` id, since anyone can change a name";
        return Err(fault(entry, message));
    }
    Ok(ban)
}

/// A port is passed over, so that an address can be copied from the log.
pub fn address(text: &str) -> Result<IpAddr, String> {
    let bare = text.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(text);
    let address = bare.parse().or_else(|_| text.parse().map(|it: SocketAddr| it.ip()));
    let wanted = "expected one IP address, such as 203.0.113.7";
    address.map(|it: IpAddr| it.to_canonical()).map_err(|_| wanted.to_owned())
}

pub(super) fn hardware(text: &str) -> Result<HardwareId, String> {
    let is_whole = text.len() == 32 && text.bytes().all(|it| it.is_ascii_hexdigit());
    let number = u128::from_str_radix(text, 16).ok().filter(|_| is_whole);
    let id = number.map(|it| HardwareId(it.to_be_bytes()));
    id.ok_or_else(|| "expected 32 hexadecimal digits".to_owned())
}

/// `keep` has an answer for each ban that [`read`] finds in the text.
pub(super) fn edit(text: &str, keep: &[bool], added: &[Ban]) -> Result<String, Fault> {
    let mut document: DocumentMut = text.parse().map_err(|it: toml_edit::TomlError| {
        Fault(it.span().map_or(0, |it| it.start), it.message().to_owned())
    })?;
    let mut keep = keep.iter().copied();
    if let Some(list) = document.get_mut("ban").and_then(Item::as_array_mut) {
        list.retain(|_| keep.next() == Some(true));
        list.extend(added.iter().map(|it| table_of(it).into_inline_table()));
        return Ok(document.to_string());
    }
    let old = document.remove("ban").and_then(|it| it.into_array_of_tables().ok());
    let (mut tables, mut loose) = (ArrayOfTables::new(), String::new());
    for mut table in old.unwrap_or_default() {
        let above = written(table.decor().prefix());
        if keep.next() == Some(true) {
            table.decor_mut().set_prefix(std::mem::take(&mut loose) + above.as_str());
            tables.push(table);
        } else {
            loose += set_apart(&above);
        }
    }
    loose += &written(Some(document.trailing()));
    document.set_trailing("");
    document.insert("ban", Item::ArrayOfTables(tables));
    let mut text = document.to_string() + loose.as_str();
    for ban in added {
        text = format!("{}\n\n[[ban]]\n{}", text.trim_end(), table_of(ban));
    }
    Ok(text)
}

fn written(text: Option<&RawString>) -> String {
    text.and_then(RawString::as_str).unwrap_or_default().to_owned()
}

/// Of the comments above a heading, those with a blank line after them. The rest are about that ban,
/// and go with it.
fn set_apart(above: &str) -> &str {
    let (mut offset, mut end) = (0, 0);
    for line in above.split_inclusive('\n') {
        if line.ends_with('\n') && line.trim().is_empty() {
            end = offset;
        }
        offset += line.len();
    }
    &above[..end]
}

fn table_of(ban: &Ban) -> Table {
    let name = Some(ban.name.clone()).filter(|it| !it.is_empty());
    let values = [name, ban.address.map(|it| it.to_string()), ban.hardware.map(|it| hex(&it.0))];
    KEYS.into_iter().zip(values).filter_map(|(key, text)| Some((key, value(text?)))).collect()
}
