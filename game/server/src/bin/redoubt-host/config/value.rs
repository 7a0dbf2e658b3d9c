//! What each sort of setting may be, whether it comes from the file, a flag or the console.

use std::fmt::Display;
use std::net::{IpAddr, Ipv4Addr};
use std::str::FromStr;
use std::time::Duration;

use redoubt_netcode::{Sharing, is_good_name};
use redoubt_protocol::{Grenades, MAX_NAME_BYTES, MAX_PLAYERS, VoiceSettings};
use redoubt_server::reading::expected;
pub(super) use redoubt_server::reading::text;
use redoubt_server::reading::whole;

use toml::de::DeValue;

use crate::choice::Choice;

/// The whole numbers from the first to the second.
#[derive(Clone, Copy)]
pub(crate) struct Span<T = u16>(T, T);

pub(crate) const PORT: Span = Span(0, u16::MAX);
pub(crate) const PLAYERS: Span = Span(0, MAX_PLAYERS as u16);
pub(crate) const PLACES: Span = Span(1, MAX_PLAYERS as u16);
pub(crate) const LIMIT: Span = Span(0, u16::MAX);
pub(super) const GRENADES: Span<u8> = Span(0, Grenades::MOST);
/// The countdown is sent in a byte.
pub(super) const LOBBY_SECONDS: Span<u8> = Span(0, u8::MAX);
/// Headers, corrections and resting objects take 42 kbit/s before any state that moves.
pub(super) const KILOBITS: Span<u32> = Span(64, 10_000);
/// Thirty days. A wait is forgotten when the host stops, so a longer one is better as a ban.
const WAIT_SECONDS: Span<u64> = Span(0, 30 * 24 * 60 * 60);
pub(super) const NEAR_METRES: Span = Span(1, 10_000);
pub(super) const VOICE_KILOBITS: Span<u8> =
    Span(*VoiceSettings::KBIT.start(), *VoiceSettings::KBIT.end());
pub(super) const UPLOAD_KILOBITS: Span<u32> =
    Span(*Sharing::UPLOAD_KBIT.start(), *Sharing::UPLOAD_KBIT.end());

impl<T: Copy + PartialOrd + Display + FromStr + TryFrom<i64>> Span<T> {
    pub(crate) fn parse(self, text: &str) -> Result<T, String> {
        let number = text.trim().parse().ok().filter(|it| self.holds(*it));
        number.ok_or_else(|| format!("expected {}", self.words()))
    }

    pub(super) fn read(self, value: &DeValue) -> Result<T, String> {
        self.number(value).ok_or_else(|| expected(&self.words(), value))
    }

    /// None stands for `word`.
    pub(super) fn read_or(self, word: &str, value: &DeValue) -> Result<Option<T>, String> {
        if value.as_str().is_some_and(|it| it.trim().eq_ignore_ascii_case(word)) {
            return Ok(None);
        }
        let wanted = format!("\"{word}\" or {}", self.words());
        self.number(value).map(Some).ok_or_else(|| expected(&wanted, value))
    }

    fn number(self, value: &DeValue) -> Option<T> {
        whole(value).and_then(|it| T::try_from(it).ok()).filter(|it| self.holds(*it))
    }

    fn holds(self, number: T) -> bool {
        (self.0..=self.1).contains(&number)
    }

    fn words(self) -> String {
        format!("a whole number from {} to {}", self.0, self.1)
    }
}

pub(super) fn seconds(value: &DeValue) -> Result<Duration, String> {
    WAIT_SECONDS.read(value).map(Duration::from_secs)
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

pub(super) fn switch(value: &DeValue) -> Result<bool, String> {
    value.as_bool().ok_or_else(|| expected("true or false", value))
}

pub(super) fn choice<T: Choice>(value: &DeValue) -> Result<T, String> {
    let wanted = format!("a word in quotes, such as \"{}\"", T::NAMES[0].0);
    T::named(value.as_str().ok_or_else(|| expected(&wanted, value))?)
}
