//! serde's `rename_all` rules.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    Lower,
    Upper,
    Pascal,
    Camel,
    Snake,
    ScreamingSnake,
    Kebab,
    ScreamingKebab,
}

impl Case {
    pub(super) const NAMES: [(&'static str, Self); 8] = [
        ("lowercase", Self::Lower),
        ("UPPERCASE", Self::Upper),
        ("PascalCase", Self::Pascal),
        ("camelCase", Self::Camel),
        ("snake_case", Self::Snake),
        ("SCREAMING_SNAKE_CASE", Self::ScreamingSnake),
        ("kebab-case", Self::Kebab),
        ("SCREAMING-KEBAB-CASE", Self::ScreamingKebab),
    ];

    /// serde takes a variant's name to be in PascalCase, with a word at every capital.
    pub(crate) fn of_variant(self, name: &str) -> String {
        match self {
            Self::Pascal => name.to_owned(),
            Self::Lower => name.to_ascii_lowercase(),
            Self::Upper => name.to_ascii_uppercase(),
            Self::Camel => with_first(name, char::to_ascii_lowercase),
            _ => {
                let parted = name
                    .char_indices()
                    .flat_map(|(at, c)| [(at > 0 && c.is_uppercase()).then_some('_'), Some(c)]);
                self.of_field(&parted.flatten().collect::<String>().to_ascii_lowercase())
            }
        }
    }

    /// serde takes a field's name to be in snake_case.
    pub(crate) fn of_field(self, name: &str) -> String {
        match self {
            Self::Lower | Self::Snake => name.to_owned(),
            Self::Upper | Self::ScreamingSnake => name.to_ascii_uppercase(),
            Self::Pascal => {
                name.split('_').map(|word| with_first(word, char::to_ascii_uppercase)).collect()
            }
            Self::Camel => with_first(&Self::Pascal.of_field(name), char::to_ascii_lowercase),
            Self::Kebab => name.replace('_', "-"),
            Self::ScreamingKebab => name.to_ascii_uppercase().replace('_', "-"),
        }
    }
}

fn with_first(word: &str, change: fn(&char) -> char) -> String {
    word.chars().enumerate().map(|(at, c)| if at == 0 { change(&c) } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_capital_starts_a_word_and_digits_do_not() {
        assert_eq!(Case::Snake.of_variant("HTTPError2"), "h_t_t_p_error2");
        assert_eq!(Case::ScreamingKebab.of_variant("VeryTasty"), "VERY-TASTY");
        assert_eq!(Case::Camel.of_field("_id_2nd"), "id2nd");
        assert_eq!(Case::Lower.of_field("very_tasty"), "very_tasty");
    }
}
