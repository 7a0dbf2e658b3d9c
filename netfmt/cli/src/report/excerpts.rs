//! The source lines that a report quotes.

use std::collections::BTreeMap;
use std::sync::Arc;

use netfmt_scan::Tree;
use netfmt_schema::Place;

#[derive(Clone, Debug, Default)]
pub(crate) struct Excerpts(BTreeMap<(Arc<str>, u32), String>);

impl Excerpts {
    /// Reads the lines at `places` that are not here yet, each file once.
    pub(crate) fn add<'p>(&mut self, tree: &dyn Tree, places: impl IntoIterator<Item = &'p Place>) {
        let mut wanted: BTreeMap<&Arc<str>, Vec<u32>> = BTreeMap::new();
        places
            .into_iter()
            .for_each(|place| wanted.entry(&place.file).or_default().push(place.line));
        for (file, numbers) in wanted {
            let bytes = tree.read(file).ok().flatten().unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes);
            let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().collect();
            for (number, line) in numbers
                .into_iter()
                .filter_map(|number| Some((number, lines.get(number.checked_sub(1)? as usize)?)))
            {
                self.0.entry((file.clone(), number)).or_insert_with(|| (*line).to_owned());
            }
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub(super) fn line(&self, place: &Place) -> Option<&str> {
        self.0.get(&(place.file.clone(), place.line)).map(String::as_str)
    }
}
