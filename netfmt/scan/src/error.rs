//! Why sources could not be read.

use netfmt_schema::Place;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A cause, where it lies, and how to go on.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub message: String,
    pub place: Option<Place>,
    pub help: Option<String>,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, help: None }
    }

    /// Gives it a place, unless it has one.
    pub fn at(mut self, place: impl Into<Option<Place>>) -> Self {
        self.place = self.place.or(place.into());
        self
    }

    /// Gives it a next step, unless it has one.
    pub fn help(mut self, help: impl Into<Option<String>>) -> Self {
        self.help = self.help.or(help.into());
        self
    }
}

/// "did you mean ..?", if one of `known` is near enough to `word`.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let fold = |text: &str| text.to_lowercase().replace('_', "-");
    let word = fold(word);
    let scored = known.into_iter().map(|known| (strsim::jaro_winkler(&word, &fold(known)), known));
    let (score, best) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (score > 0.8).then(|| format!("did you mean `{best}`?"))
}
