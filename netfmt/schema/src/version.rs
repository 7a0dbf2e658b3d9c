//! A protocol's version, and the order of versions.

use std::cmp::Ordering;
use std::fmt;

/// The number that builds compare before they talk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Version {
    Number(i128),
    /// A package's compatibility series, such as "1" or "0.4".
    Series(String),
}

impl Version {
    /// The series of a package version or requirement: its parts up to the first that is not zero.
    pub fn series_of(version: &str) -> String {
        let digits = version.trim_start_matches(|c: char| !c.is_ascii_digit());
        let end = digits.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(digits.len());
        let parts: Vec<&str> = digits[..end].split('.').filter(|part| !part.is_empty()).collect();
        let last = parts.iter().position(|part| *part != "0").map_or(parts.len(), |at| at + 1);
        parts[..last].join(".")
    }

    /// The version that a bump would most likely take.
    pub fn next(&self) -> Self {
        match self {
            Self::Number(number) => Self::Number(number.saturating_add(1)),
            Self::Series(_) => {
                let mut parts = self.parts();
                if let Some(last) = parts.last_mut() {
                    *last = last.saturating_add(1);
                }
                Self::Series(parts.iter().map(i128::to_string).collect::<Vec<_>>().join("."))
            }
        }
    }

    /// Compares part by part, so that "0.10" follows "0.9".
    pub fn compare(&self, other: &Self) -> Ordering {
        self.parts().cmp(&other.parts())
    }

    fn parts(&self) -> Vec<i128> {
        match self {
            Self::Number(number) => vec![*number],
            Self::Series(series) => {
                series.split('.').map(|part| part.parse().unwrap_or(0)).collect()
            }
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Series(series) => series.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_ends_at_the_first_part_that_is_not_zero() {
        let cases = [("1.2.3", "1"), ("0.4.1", "0.4"), ("0.0.7", "0.0.7"), ("^2.0.0-rc.3", "2")];
        for (version, series) in cases {
            assert_eq!(Version::series_of(version), series);
        }
    }

    #[test]
    fn series_compare_as_numbers() {
        let series = |text: &str| Version::Series(text.into());
        assert!(series("0.10").compare(&series("0.9")).is_gt());
        assert!(series("1").compare(&series("0.99")).is_gt());
        assert_eq!(series("0.9").next(), series("0.10"));
    }
}
