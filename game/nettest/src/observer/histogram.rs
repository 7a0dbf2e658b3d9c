//! Quantiles of many measurements, to a thousandth of their unit.

const STEPS_PER_UNIT: f64 = 1000.0;
/// Anything greater counts as this.
const MOST: f64 = 1000.0;

#[derive(Default)]
pub(super) struct Histogram(Vec<u64>);

impl Histogram {
    pub(super) fn add(&mut self, value: f64) {
        let step = (value.min(MOST) * STEPS_PER_UNIT).round() as usize;
        if self.0.len() <= step {
            self.0.resize(step + 1, 0);
        }
        self.0[step] += 1;
    }

    /// The least value that this share of the measurements do not exceed. Zero if there are none.
    pub(super) fn quantile(&self, share: f64) -> f64 {
        let wanted = (self.0.iter().sum::<u64>() as f64 * share).ceil() as u64;
        let mut so_far = 0;
        let step = self.0.iter().position(|count| {
            so_far += count;
            so_far >= wanted
        });
        step.unwrap_or(0) as f64 / STEPS_PER_UNIT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_are_those_of_the_measurements() {
        let mut histogram = Histogram::default();
        (1..100).for_each(|it| histogram.add(f64::from(it) / 100.0));
        histogram.add(f64::INFINITY);
        assert_eq!([0.5, 0.95, 1.0].map(|it| histogram.quantile(it)), [0.5, 0.95, MOST]);
    }
}
