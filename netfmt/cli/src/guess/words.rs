//! What the words in a name suggest.

/// Words of a type's name that suggest it is sent.
pub(super) const MESSAGE_WORDS: &str = "message messages msg packet request response reply frame pdu rpc envelope command cmd event hello handshake";

/// Words of a package's or module's name that suggest its types are sent.
pub(super) const PROTOCOL_WORDS: &str =
    "protocol proto wire net network netcode codec packet packets message messages msg ipc rpc";

/// Words of a type's name that suggest it is stored instead.
pub(super) const STORED_WORDS: &str = "config configuration settings options args save manifest";

/// The words of a name or path, in lower case.
pub(super) fn words(name: &str) -> Vec<String> {
    let chars: Vec<char> = name.chars().collect();
    let starts_word =
        |at: usize| at > 0 && chars[at].is_uppercase() && chars[at - 1].is_lowercase();
    let spaced: String = (0..chars.len())
        .flat_map(|at| [starts_word(at).then_some(' '), Some(chars[at])])
        .flatten()
        .collect();
    spaced.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase).collect()
}

pub(super) fn has_word(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| list.split(' ').any(|known| known == word))
}

/// A path's module and name.
pub(super) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once("::").unwrap_or(("", path))
}

/// The first name of a path.
pub(crate) fn crate_of(path: &str) -> &str {
    path.split_once("::").map_or(path, |(first, _)| first)
}
