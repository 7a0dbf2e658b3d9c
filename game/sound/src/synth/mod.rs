//! Turns a recipe, which is a list of layers of noise and tone, into samples.

mod filter;
mod layer;

pub(crate) use filter::{Filter, LowPass};
pub(crate) use layer::{Layer, bell, brass, hiss, noise, rumble, tone, warble};

/// Clips are made and mixed at this many samples a second, whatever the device takes.
pub(crate) const RATE: f32 = redoubt_voice::RATE as f32;
/// The samples in each step of a take's outline.
const OUTLINE_STEP: usize = 2400;
/// Speakers waste their travel on what is lower.
const LOWEST_HZ: f32 = 28.0;
/// Loudness is measured above this, since ears and small speakers make little of the bass.
const WEIGHTING_HZ: f32 = 90.0;
const LAST_FADE_SECONDS: f32 = 0.02;

pub(crate) fn samples_in(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

pub(crate) struct Recipe {
    layers: Vec<Layer>,
    /// How hard the peak is pushed into saturation, which makes a bang dense. Zero is clean.
    drive: f32,
    /// A loop's length in seconds. A layer that runs past its end comes round to the start.
    period: Option<f32>,
}

impl Recipe {
    pub(crate) fn of(layers: impl IntoIterator<Item = Layer>) -> Recipe {
        Recipe { layers: layers.into_iter().collect(), drive: 0.0, period: None }
    }

    pub(crate) fn and(mut self, layers: impl IntoIterator<Item = Layer>) -> Recipe {
        self.layers.extend(layers);
        self
    }

    pub(crate) fn drive(self, drive: f32) -> Recipe {
        Recipe { drive, ..self }
    }

    pub(crate) fn looped(self, seconds: f32) -> Recipe {
        Recipe { period: Some(seconds), ..self }
    }
}

/// One version of a clip.
pub(crate) struct Take {
    pub(crate) samples: Vec<f32>,
    pub(crate) looped: bool,
    /// The loudest that it still gets, from each step on.
    outline: Vec<f32>,
}

impl Take {
    pub(crate) fn loudness_from(&self, sample: usize) -> f32 {
        let step = if self.looped { 0 } else { sample / OUTLINE_STEP };
        self.outline.get(step).copied().unwrap_or(0.0)
    }
}

pub(crate) fn render(recipe: &Recipe, loudness: f32, rng: &mut fastrand::Rng) -> Take {
    let end = || recipe.layers.iter().map(Layer::end).fold(0.0, f32::max) + LAST_FADE_SECONDS;
    let mut samples = vec![0.0; samples_in(recipe.period.unwrap_or_else(end))];
    recipe.layers.iter().for_each(|layer| layer.add_to(&mut samples, rng));
    if recipe.drive > 0.0 {
        let push = recipe.drive / samples.iter().fold(0.0, |peak, it| it.abs().max(peak));
        samples.iter_mut().for_each(|it| *it = (*it * push).tanh());
    }
    let looped = recipe.period.is_some();
    tidy(&mut samples, looped);
    let gain = loudness / measure(&samples);
    samples.iter_mut().for_each(|it| *it *= gain);
    Take { outline: outline(&samples), samples, looped }
}

/// Takes out what is too low to hear, and leaves no step at the ends.
fn tidy(samples: &mut [f32], looped: bool) {
    let mut filter = Filter::new(LOWEST_HZ, Filter::FLAT);
    if looped {
        // A lap beforehand leaves the filter as the loop's end will.
        samples.iter().for_each(|&it| _ = filter.step(it));
    }
    samples.iter_mut().for_each(|it| *it = filter.step(*it).high);
    if !looped {
        let fade = samples_in(LAST_FADE_SECONDS);
        for (index, sample) in samples.iter_mut().rev().take(fade).enumerate() {
            *sample *= index as f32 / fade as f32;
        }
    }
}

/// The root mean square of the loudest tenth of a second.
fn measure(samples: &[f32]) -> f32 {
    let mut filter = Filter::new(WEIGHTING_HZ, Filter::FLAT);
    let energies: Vec<f32> = samples
        .chunks(samples_in(0.01))
        .map(|chunk| chunk.iter().map(|&it| filter.step(it).high.powi(2)).sum())
        .collect();
    let windows = energies.windows(energies.len().min(10)).map(|it| it.iter().sum());
    (windows.fold(0.0, f32::max) / samples_in(0.1) as f32).sqrt()
}

fn outline(samples: &[f32]) -> Vec<f32> {
    let mut loudest = 0.0;
    let steps = samples.chunks(OUTLINE_STEP).rev().map(|chunk| {
        let power = chunk.iter().map(|it| it * it).sum::<f32>() / OUTLINE_STEP as f32;
        loudest = power.sqrt().max(loudest);
        loudest
    });
    let mut outline: Vec<f32> = steps.collect();
    outline.reverse();
    outline
}
