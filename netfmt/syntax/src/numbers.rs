//! Keeps the kinds of a message enum, or the bits of a flags struct, distinct and unretired.

use std::collections::BTreeMap;

use syn::Result;

use crate::keys::{Key, Number};

pub(crate) struct Numbers {
    /// "kind" or "bit".
    noun: &'static str,
    /// The width of a flags struct.
    width: Option<u32>,
    retired: Vec<u32>,
    owners: BTreeMap<u32, String>,
}

impl Numbers {
    pub(crate) fn kinds(retired: Option<&Key<Vec<Number>>>) -> Result<Numbers> {
        Numbers::new("kind", None, retired)
    }

    pub(crate) fn bits(width: u32, retired: Option<&Key<Vec<Number>>>) -> Result<Numbers> {
        Numbers::new("bit", Some(width), retired)
    }

    fn new(
        noun: &'static str,
        width: Option<u32>,
        retired: Option<&Key<Vec<Number>>>,
    ) -> Result<Numbers> {
        let mut numbers = Numbers { noun, width, retired: Vec::new(), owners: BTreeMap::new() };
        for number in retired.iter().flat_map(|key| &key.value) {
            numbers.check_width(number)?;
            if numbers.retired.contains(&number.value) {
                return Err(number.error(format!("{noun} {} is retired twice", number.value)));
            }
            numbers.retired.push(number.value);
        }
        Ok(numbers)
    }

    /// Gives `number` to the variant or field named `owner`.
    pub(crate) fn claim(&mut self, number: &Number, owner: String) -> Result<u32> {
        let (noun, value) = (self.noun, number.value);
        self.check_width(number)?;
        if self.retired.contains(&value) {
            return Err(number.error(format!("{noun} {value} is retired and cannot be used again")));
        }
        if let Some(first) = self.owners.get(&value) {
            return Err(number.error(format!("{noun} {value} is already used by `{first}`")));
        }
        self.owners.insert(value, owner);
        Ok(value)
    }

    pub(crate) fn into_retired(self) -> Vec<u32> {
        self.retired
    }

    fn check_width(&self, number: &Number) -> Result<()> {
        match self.width {
            Some(width) if number.value >= width => Err(number.error(format!(
                "bit {} is past the width of `u{width}`, whose last bit is {}",
                number.value,
                width - 1
            ))),
            _ => Ok(()),
        }
    }
}
