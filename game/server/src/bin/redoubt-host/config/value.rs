//! What each sort of setting may be, whether it comes from the file, a flag or the console.

use std::net::{IpAddr, Ipv4Addr};

use redoubt_netcode::is_good_name;
use redoubt_protocol::{Grenades, MAX_NAME_BYTES, MAX_PLAYERS};
use toml::de::DeValue;

use crate::choice::Choice;

/// The whole numbers from the first to the second.
#[derive(Clone, Copy)]
pub(crate) struct Span(u16, u16);

pub(crate) const PORT: Span = Span(0, u16::MAX);
pub(crate) const PLAYERS: Span = Span(0, MAX_PLAYERS as u16);
pub(crate) const PLACES: Span = Span(1, MAX_PLAYERS as u16);
pub(crate) const LIMIT: Span = Span(0, u16::MAX);
pub(super) const GRENADES: Span = Span(0, Grenades::MOST as u16);
/// The countdown is sent in a byte.
pub(super) const LOBBY_SECONDS: Span = Span(0, u8::MAX as u16);
/// Thirty datagrams a second spend 14 kbit on their headers alone.
pub(super) const KILOBITS: Span = Span(32, 10_000);

impl Span {
    pub(crate) fn parse(self, text: &str) -> Result<u16, String> {
        let number = text.trim().parse().ok().filter(|it| self.holds(*it));
        number.ok_or_else(|| format!("expected {}", self.words()))
    }

    pub(super) fn read(self, value: &DeValue) -> Result<u16, String> {
        self.number(value).ok_or_else(|| expected(&self.words(), value))
    }

    /// None stands for `word`.
    pub(super) fn read_or(self, word: &str, value: &DeValue) -> Result<Option<u16>, String> {
        if value.as_str().is_some_and(|it| it.trim().eq_ignore_ascii_case(word)) {
            return Ok(None);
        }
        let wanted = format!("\"{word}\" or {}", self.words());
        self.number(value).map(Some).ok_or_else(|| expected(&wanted, value))
    }

    fn number(self, value: &DeValue) -> Option<u16> {
        whole(value).and_then(|it| u16::try_from(it).ok()).filter(|it| self.holds(*it))
    }

    fn holds(self, number: u16) -> bool {
        (self.0..=self.1).contains(&number)
    }

    fn words(self) -> String {
        format!("a whole number from {} to {}", self.0, self.1)
    }
}

pub(crate) fn name(text: &str) -> Result<String, String> {
    let name = Some(text.trim()).filter(|it| is_good_name(it)).map(str::to_owned);
    name.ok_or_else(|| format!("expected 1 to {MAX_NAME_BYTES} bytes, with no control characters"))
}

pub(crate) fn ip(text: &str) -> Result<IpAddr, String> {
    let text = text.trim();
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    let bare = text.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(text);
    let wanted = "expected an IP address with no port, such as 192.168.1.20, or :: for all";
    bare.parse().map_err(|_| wanted.to_owned())
}

pub(super) fn whole(value: &DeValue) -> Option<i64> {
    value.as_integer().and_then(|it| i64::from_str_radix(it.as_str(), it.radix()).ok())
}

pub(super) fn text<'a>(value: &'a DeValue) -> Result<&'a str, String> {
    value.as_str().ok_or_else(|| expected("text in quotes", value))
}

pub(super) fn switch(value: &DeValue) -> Result<bool, String> {
    value.as_bool().ok_or_else(|| expected("true or false", value))
}

pub(super) fn choice<T: Choice>(value: &DeValue) -> Result<T, String> {
    let wanted = format!("a word in quotes, such as \"{}\"", T::NAMES[0].0);
    T::named(value.as_str().ok_or_else(|| expected(&wanted, value))?)
}

pub(super) fn expected(wanted: &str, found: &DeValue) -> String {
    let found = match found {
        DeValue::Integer(_) => whole(found).map_or("a huge number".to_owned(), |it| it.to_string()),
        DeValue::Boolean(it) => it.to_string(),
        DeValue::Float(_) => "a number with a decimal point".to_owned(),
        DeValue::String(_) => "text in quotes".to_owned(),
        DeValue::Datetime(_) => "a date or time".to_owned(),
        DeValue::Array(_) => "a list".to_owned(),
        DeValue::Table(_) => "a table".to_owned(),
    };
    format!("expected {wanted}, and found {found}")
}
