//! Reads the config file key by key, so that each error has its line.

use std::path::Path;
use std::time::Duration;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::value::{self, GRENADES, KILOBITS, LIMIT, LOBBY_SECONDS, PLACES, PLAYERS, PORT};
use super::{Config, Entry, GameType};
use crate::choice::unknown;
use crate::text::{self, FileError};

/// It rises when a key changes its meaning or goes, and not for a new key.
const FORMAT: i64 = 1;

/// Room for a rotation of thousands.
const MAX_BYTES: usize = 1 << 20;

type Key<T> = (&'static str, fn(&mut T, &DeValue) -> Result<(), String>);
type Value<'a> = Spanned<DeValue<'a>>;

const HOST_KEYS: &[Key<Config>] = &[
    ("name", |to, it| value::name(value::text(it)?).map(|it| to.options.name = it)),
    ("bind", |to, it| value::ip(value::text(it)?).map(|it| to.bind = it)),
    ("port", |to, it| PORT.read(it).map(|it| to.port = it)),
    ("discovery", |to, it| value::switch(it).map(|it| to.discovery = it)),
    ("max_players", |to, it| PLACES.read(it).map(|it| to.options.max_players = it.into())),
    ("min_players", |to, it| PLAYERS.read(it).map(|it| to.options.min_players = it.into())),
    ("lobby_seconds", |to, it| {
        let seconds = LOBBY_SECONDS.read_or("ready", it)?;
        to.options.lobby_wait = seconds.map(|it| Duration::from_secs(it.into()));
        Ok(())
    }),
    ("bots", |to, it| PLAYERS.read(it).map(|it| to.options.fill_to = it.into())),
    ("bot_skill", |to, it| value::choice(it).map(|it| to.options.bot_skill = it)),
    ("bandwidth_kbit", |to, it| {
        KILOBITS.read_or("auto", it).map(|it| to.options.bandwidth = it.map(u32::from))
    }),
    ("log_file", |to, it| {
        let path = Some(value::text(it)?.trim()).filter(|it| !it.is_empty());
        to.log_file = path.map(|it| folder(to).join(it));
        Ok(())
    }),
    ("log_level", |to, it| value::choice(it).map(|it| to.log_level = it)),
];

const GAME_KEYS: &[Key<GameType>] = &[
    ("mode", |to, it| value::choice(it).map(|it| to.mode = Some(it))),
    ("score_limit", |to, it| LIMIT.read(it).map(|it| to.score_limit = Some(it))),
    ("time_limit_seconds", |to, it| LIMIT.read(it).map(|it| to.time_limit_seconds = Some(it))),
    ("frag_grenades", |to, it| GRENADES.read(it).map(|it| to.frag_grenades = Some(it as u8))),
    ("plasma_grenades", |to, it| GRENADES.read(it).map(|it| to.plasma_grenades = Some(it as u8))),
    ("vehicles", |to, it| value::choice(it).map(|it| to.vehicles = Some(it))),
    ("friendly_fire", |to, it| value::switch(it).map(|it| to.friendly_fire = Some(it))),
];

/// An error, at an offset into the text.
struct Fault(usize, String);

fn fault<T>(place: &Spanned<T>, message: impl Into<String>) -> Fault {
    Fault(place.span().start, message.into())
}

pub(super) fn read(path: &Path) -> Result<Config, FileError> {
    let text = text::read(path, MAX_BYTES)?;
    let mut config = Config { file: Some(path.to_owned()), ..Config::default() };
    let read = DeTable::parse(&text).map_err(|error| syntax(&text, &error));
    match read.and_then(|root| read_root(&mut config, root.get_ref())) {
        Ok(()) => Ok(config),
        Err(Fault(offset, message)) => Err(FileError::at(path, &text, offset, message)),
    }
}

/// Where the file's relative paths start.
fn folder(config: &Config) -> &Path {
    config.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
}

fn syntax(text: &str, error: &toml::de::Error) -> Fault {
    let span = error.span().unwrap_or(0..0);
    let mut message = error.message().to_owned();
    let line_start =
        text[..text.floor_char_boundary(span.start)].rfind('\n').map_or(0, |it| it + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    if let Some(found) = line.chars().find(|it| "\u{a0}\u{200b}\u{feff}‘’“”−–".contains(*it))
    {
        let code = u32::from(found);
        message += &format!("; U+{code:04X} on this line only looks like a space, quote or minus");
    } else if message.contains("escape") {
        message += "; put a path that has backslashes in 'single quotes'";
    }
    Fault(span.start, message)
}

fn read_root(config: &mut Config, root: &DeTable) -> Result<(), Fault> {
    check_format(root)?;
    for (key, value) in in_order(root) {
        match key.get_ref().as_ref() {
            "format" => {}
            "game" => config.game = read_game(table(value, "a [game] heading")?, &[])?,
            "rotation" => read_rotation(config, value)?,
            _ => set(config, HOST_KEYS, &["game", "rotation"], key, value)?,
        }
    }
    let offset = root.get("min_players").map_or(0, |it| it.span().start);
    config.check_places().map_err(|message| Fault(offset, message))
}

/// Comes before the rest is read, since a newer format's keys would look like slips.
fn check_format(root: &DeTable) -> Result<(), Fault> {
    let Some(format) = root.get("format") else {
        return Err(Fault(0, format!("a config must start with `format = {FORMAT}`")));
    };
    let message = match value::whole(format.get_ref()) {
        Some(1..=FORMAT) => return Ok(()),
        Some(newer) if newer > FORMAT => format!(
            "this config is in format {newer}, and this build reads up to format {FORMAT}; \
             update redoubt-host"
        ),
        _ => format!("`format`: {}", value::expected("a whole number from 1", format.get_ref())),
    };
    Err(fault(format, message))
}

/// `others` are the table's keys that the caller reads.
fn read_game(table: &DeTable, others: &[&str]) -> Result<GameType, Fault> {
    let mut game = GameType::default();
    for (key, value) in in_order(table) {
        if !others.contains(&key.get_ref().as_ref()) {
            set(&mut game, GAME_KEYS, others, key, value)?;
        }
    }
    Ok(game)
}

fn read_rotation(config: &mut Config, rotation: &Value) -> Result<(), Fault> {
    let heading = "a [[rotation]] heading, in double brackets, for each round";
    let entries = rotation.get_ref().as_array();
    let entries =
        entries.ok_or_else(|| fault(rotation, value::expected(heading, rotation.get_ref())))?;
    if entries.is_empty() {
        return Err(fault(
            rotation,
            "the rotation is empty; leave it out to play the built-in maps",
        ));
    }
    let folder = folder(config).to_owned();
    for entry in entries {
        let (map, game) = if entry.get_ref().is_str() {
            (entry, GameType::default())
        } else {
            let table = table(entry, "a map's name or a table")?;
            let game = read_game(table, &["map"])?;
            (table.get("map").ok_or_else(|| fault(entry, "this round has no `map`"))?, game)
        };
        let arena = value::text(map.get_ref()).and_then(|it| config.maps.find(it, &folder));
        config.rotation.push(Entry { arena: arena.map_err(|it| fault(map, it))?, game });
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
    let home = match name {
        "map" => "under a [[rotation]] heading",
        _ if GAME_KEYS.iter().any(|it| it.0 == name) => "under [game] or [[rotation]]",
        _ if name == "rotation" || HOST_KEYS.iter().any(|it| it.0 == name) => {
            "above the first [heading]"
        }
        _ => {
            let known = others.iter().copied().chain(keys.iter().map(|it| it.0));
            return Err(fault(key, unknown("key", name, known)));
        }
    };
    Err(fault(key, format!("`{name}` belongs {home}")))
}

fn table<'a>(value: &'a Value, wanted: &str) -> Result<&'a DeTable<'a>, Fault> {
    value.get_ref().as_table().ok_or_else(|| fault(value, value::expected(wanted, value.get_ref())))
}

/// As written, so that the first error in the file is the one that is reported.
fn in_order<'a>(table: &'a DeTable) -> Vec<(&'a Spanned<DeString<'a>>, &'a Value<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::SAMPLE;

    #[test]
    fn the_sample_and_the_manual_have_every_key() {
        let manual = include_str!("../../../../../../docs/game/hosting.md");
        for key in HOST_KEYS.iter().map(|it| it.0).chain(GAME_KEYS.iter().map(|it| it.0)) {
            assert!(SAMPLE.contains(&format!("\n{key} = ")), "{key}");
            assert!(manual.contains(&format!("| `{key}` |")), "{key}");
        }
    }
}
