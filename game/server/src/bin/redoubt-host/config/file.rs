//! Reads the config file key by key, so that each error has its line.

use std::path::Path;

use redoubt_files::{FileError, read_text, unknown};
use redoubt_server::reading::{Fault, Value, expected, fault, in_order, parse, table};
use toml::Spanned;
use toml::de::{DeString, DeTable};

use super::keys::{GAME_KEYS, HOST_KEYS, Key, SHARING_KEYS, TOP, VOICE_KEYS, VOTE_KEYS, homes};
use super::value;
use super::{Config, Entry, GameType};

/// It rises when a key changes its meaning or goes, and not for a new key.
const FORMAT: i64 = 1;

/// Room for a rotation of thousands.
const MAX_BYTES: usize = 1 << 20;

pub(super) fn read(path: &Path) -> Result<Config, FileError> {
    let text = read_text(path, MAX_BYTES)?;
    let mut config = Config::beside(path);
    let root = parse(&text, "config", FORMAT);
    root.and_then(|it| read_root(&mut config, &it)).map_err(|it| it.in_file(path, &text))?;
    Ok(Config { text, ..config })
}

fn read_root(config: &mut Config, root: &DeTable) -> Result<(), Fault> {
    for (key, value) in in_order(root) {
        let name = key.get_ref().as_ref();
        let section = || table(value, &format!("a [{name}] heading"));
        match name {
            "format" => {}
            "game" => read_table(&mut config.game, GAME_KEYS, &[], section()?)?,
            "votes" => read_table(&mut config.options.votes, VOTE_KEYS, &[], section()?)?,
            "voice" => read_table(&mut config.options.voice, VOICE_KEYS, &[], section()?)?,
            "sharing" => read_table(&mut config.options.sharing, SHARING_KEYS, &[], section()?)?,
            "rotation" => read_rotation(config, value)?,
            _ => set(
                config,
                HOST_KEYS,
                &["game", "rotation", "votes", "voice", "sharing"],
                key,
                value,
            )?,
        }
    }
    let offset = root.get("min_players").map_or(0, |it| it.span().start);
    config.check_places().map_err(|message| Fault(offset, message))
}

/// `others` are the table's keys that the caller reads.
fn read_table<T>(
    target: &mut T,
    keys: &[Key<T>],
    others: &[&str],
    table: &DeTable,
) -> Result<(), Fault> {
    let mut own =
        in_order(table).into_iter().filter(|it| !others.contains(&it.0.get_ref().as_ref()));
    own.try_for_each(|(key, value)| set(target, keys, others, key, value))
}

fn read_rotation(config: &mut Config, rotation: &Value) -> Result<(), Fault> {
    let heading = "a [[rotation]] heading, in double brackets, for each round";
    let entries = rotation.get_ref().as_array();
    let entries = entries.ok_or_else(|| fault(rotation, expected(heading, rotation.get_ref())))?;
    if entries.is_empty() {
        return Err(fault(
            rotation,
            "the rotation is empty; leave it out to play the built-in maps",
        ));
    }
    let folder = config.folder().to_owned();
    for entry in entries {
        let (map, game) = if entry.get_ref().is_str() {
            (entry, GameType::default())
        } else {
            let table = table(entry, "a map's name or a table")?;
            let mut game = GameType::default();
            read_table(&mut game, GAME_KEYS, &["map"], table)?;
            (table.get("map").ok_or_else(|| fault(entry, "this round has no `map`"))?, game)
        };
        let name = value::text(map.get_ref()).map_err(|it| fault(map, it))?;
        let arena = config.maps.find(name, &folder).map_err(|it| fault(map, it))?;
        config.rotation.push(Entry { arena, game, offset: Some(map.span().start) });
    }
    Ok(())
}

fn set<T>(
    target: &mut T,
    keys: &[Key<T>],
    others: &[&str],
    key: &Spanned<DeString>,
    value: &Value,
) -> Result<(), Fault> {
    let name = key.get_ref().as_ref();
    if let Some((_, set)) = keys.iter().find(|it| it.0 == name) {
        return set(target, value.get_ref()).map_err(|it| fault(value, format!("`{name}`: {it}")));
    }
    // In TOML a key belongs to the last heading above it, which is the commonest slip.
    let of_rotation = [("map", "under a [[rotation]] heading"), ("rotation", TOP)];
    let known = others.iter().copied().chain(keys.iter().map(|it| it.0));
    let homes: Vec<_> =
        homes().chain(of_rotation).filter(|it| it.0 == name).map(|it| it.1).collect();
    let message = match homes[..] {
        [] => unknown("key", name, known),
        _ => format!("`{name}` belongs {}", homes.join(", or ")),
    };
    Err(fault(key, message))
}
