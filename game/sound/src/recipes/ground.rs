//! Bullets and boots on each kind of surface.

use fastrand::Rng;

use super::{between, scatter, thump};
use crate::synth::{Layer, Recipe, bell, hiss, noise, rumble, tone};

pub(crate) fn shot_stone(rng: &mut Rng) -> Recipe {
    Recipe::of([noise(between(rng, 1900.0, 2800.0), 1.0, 0.06), thump(240.0, 0.05).gain(0.6)])
        .and(scatter(rng, 9, 0.2, [2500.0, 7000.0], |hz| noise(hz, 3.0, 0.02).at(0.02).gain(0.25)))
        .drive(2.0)
}

pub(crate) fn shot_metal(rng: &mut Rng) -> Recipe {
    let hz = between(rng, 1300.0, 2100.0);
    Recipe::of([
        hiss(3000.0, 0.02),
        bell(hz, 0.26).gain(0.7),
        tone(hz * 0.43, 0.14).gain(0.4),
        noise(hz * 2.6, 25.0, 0.3).glide(hz * 1.3, 0.4).rise(0.02).gain(0.3 * rng.f32()),
    ])
    .drive(1.5)
}

pub(crate) fn shot_wood(rng: &mut Rng) -> Recipe {
    let hz = between(rng, 380.0, 500.0);
    Recipe::of([tone(hz, 0.08), noise(hz * 2.3, 5.0, 0.08), noise(2600.0, 1.0, 0.018).gain(0.7)])
        .and(scatter(rng, 4, 0.08, [1500.0, 3500.0], |hz| noise(hz, 3.0, 0.02).gain(0.3)))
        .drive(2.0)
}

pub(crate) fn shot_soil(_: &mut Rng) -> Recipe {
    Recipe::of([
        rumble(1300.0, 0.09).glide(350.0, 0.05),
        thump(130.0, 0.07).gain(0.7),
        noise(3800.0, 0.8, 0.25).rise(0.02).gain(0.12),
    ])
    .drive(1.5)
}

pub(crate) fn shot_glass(rng: &mut Rng) -> Recipe {
    Recipe::of([hiss(3500.0, 0.025)])
        .and(scatter(rng, 7, 0.05, [2800.0, 8000.0], |hz| tone(hz, 0.15).gain(0.5)))
}

/// The heel, and a lighter toe after it.
fn tread(rng: &mut Rng, layers: &[Layer]) -> Recipe {
    let toe = between(rng, 0.05, 0.075);
    Recipe::of([thump(between(rng, 80.0, 100.0), 0.09).rise(0.002).gain(0.45)])
        .and(layers.iter().copied())
        .and(layers.iter().map(|it| it.at(toe).gain(0.45)))
}

pub(crate) fn step_stone(rng: &mut Rng) -> Recipe {
    tread(rng, &[noise(650.0, 1.2, 0.06), noise(2800.0, 0.9, 0.07).rise(0.004).gain(0.25)])
}

pub(crate) fn step_tile(rng: &mut Rng) -> Recipe {
    tread(rng, &[noise(1700.0, 4.0, 0.06), noise(4200.0, 2.0, 0.02).gain(0.6)])
}

pub(crate) fn step_metal(rng: &mut Rng) -> Recipe {
    let hz = between(rng, 250.0, 310.0);
    let ring = [bell(hz, 0.26).gain(0.45), bell(hz * 3.3, 0.2).gain(0.3)];
    tread(rng, &[noise(1800.0, 1.2, 0.03).gain(0.6)]).and(ring)
}

pub(crate) fn step_grating(rng: &mut Rng) -> Recipe {
    tread(rng, &[noise(2300.0, 4.0, 0.13).flutter(65.0, 0.9).gain(0.5)]).and(scatter(
        rng,
        6,
        0.12,
        [600.0, 1900.0],
        |hz| bell(hz, 0.11).gain(0.35),
    ))
}

pub(crate) fn step_wood(rng: &mut Rng) -> Recipe {
    let hz = between(rng, 180.0, 220.0);
    let knock = noise(1600.0, 1.0, 0.025).gain(0.5);
    tread(rng, &[tone(hz, 0.13).gain(0.55), noise(hz * 2.4, 7.0, 0.1).gain(0.7), knock])
}

pub(crate) fn step_sand(rng: &mut Rng) -> Recipe {
    tread(rng, &[noise(1300.0, 0.7, 0.15).rise(0.018).gain(0.45)]).and(scatter(
        rng,
        26,
        0.15,
        [2500.0, 7000.0],
        |hz| noise(hz, 2.0, 0.007).gain(0.3),
    ))
}

pub(crate) fn step_grass(rng: &mut Rng) -> Recipe {
    tread(rng, &[noise(4800.0, 0.9, 0.17).rise(0.03).gain(0.25), rumble(350.0, 0.08).gain(0.5)])
}

pub(crate) fn step_snow(rng: &mut Rng) -> Recipe {
    tread(rng, &[rumble(600.0, 0.12).rise(0.02).gain(0.3)]).and(scatter(
        rng,
        44,
        0.19,
        [750.0, 2300.0],
        |hz| noise(hz, 6.0, 0.016).at(0.01).gain(0.7),
    ))
}
