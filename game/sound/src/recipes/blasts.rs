//! Things that blow up or break.

use fastrand::Rng;

use super::{scatter, thump};
use crate::synth::{Recipe, bell, hiss, noise, rumble, tone, warble};

/// A hard bang, and grit coming down.
pub(crate) fn frag(rng: &mut Rng) -> Recipe {
    Recipe::of([
        hiss(1800.0, 0.1),
        rumble(5500.0, 1.1).glide(450.0, 0.3).hold(0.04).gain(1.3),
        thump(54.0, 0.6).gain(1.2),
        rumble(480.0, 2.4).glide(150.0, 1.8).rise(0.1).gain(0.45),
    ])
    .and(scatter(rng, 45, 1.2, [1200.0, 6000.0], |hz| noise(hz, 3.0, 0.04).at(0.14).gain(0.09)))
    .drive(6.0)
}

/// An electric howl that falls, and sparks.
pub(crate) fn plasma(rng: &mut Rng) -> Recipe {
    Recipe::of([
        warble(1700.0, 0.51, 3.5, 1.4).glide(95.0, 0.45).gain(0.8),
        noise(6000.0, 2.5, 0.9).glide(600.0, 0.7).flutter(43.0, 0.7).gain(0.7),
        thump(58.0, 0.6).gain(1.5),
        rumble(2000.0, 0.35).glide(300.0, 0.2),
        hiss(5500.0, 1.4).rise(0.06).flutter(27.0, 0.8).gain(0.09),
    ])
    .and(scatter(rng, 26, 1.0, [2500.0, 7000.0], |hz| tone(hz, 0.05).glide(900.0, 0.05).gain(0.1)))
    .drive(4.0)
}

/// A long, low roar.
pub(crate) fn rocket(rng: &mut Rng) -> Recipe {
    Recipe::of([
        hiss(1400.0, 0.07).gain(0.7),
        rumble(2800.0, 1.8).glide(280.0, 0.6).hold(0.1).gain(1.3),
        thump(40.0, 1.0).gain(1.2),
        noise(700.0, 0.8, 1.4).glide(300.0, 1.0).rise(0.12).flutter(17.0, 0.6).gain(0.3),
        rumble(220.0, 3.0).rise(0.15).flutter(5.0, 0.4).gain(0.45),
    ])
    .and(scatter(rng, 22, 1.4, [400.0, 2400.0], |hz| noise(hz, 2.0, 0.08).at(0.2).gain(0.1)))
    .drive(6.5)
}

/// The hull, then the fuel, then pieces landing.
pub(crate) fn vehicle(rng: &mut Rng) -> Recipe {
    Recipe::of([
        hiss(1500.0, 0.1).gain(0.7),
        rumble(3600.0, 0.7).glide(350.0, 0.25).gain(1.2),
        thump(50.0, 0.6).gain(1.4),
        bell(143.0, 1.6).gain(0.35),
        bell(367.0, 1.2).glide(330.0, 1.0).gain(0.22),
        rumble(2400.0, 2.0).glide(280.0, 0.7).rise(0.01).at(0.24).gain(1.1),
        thump(37.0, 1.1).at(0.24),
        rumble(230.0, 2.8).rise(0.3).flutter(6.0, 0.4).gain(0.35),
    ])
    .and(scatter(rng, 16, 1.5, [350.0, 2300.0], |hz| bell(hz, 0.28).at(0.6).gain(0.16)))
    .drive(6.0)
}

/// The crack, a burst of shards, and their fall to the floor.
pub(crate) fn glass(rng: &mut Rng) -> Recipe {
    Recipe::of([
        noise(2600.0, 0.8, 0.07).gain(1.3),
        hiss(4500.0, 0.45).flutter(61.0, 0.5).gain(0.5),
        thump(260.0, 0.07).gain(0.6),
    ])
    .and(scatter(rng, 40, 0.3, [1900.0, 9000.0], |hz| tone(hz, 0.22).gain(0.38)))
    .and(scatter(rng, 45, 0.8, [3000.0, 7500.0], |hz| bell(hz, 0.09).at(0.33).gain(0.24)))
    .drive(1.5)
}

/// Splintering, and boards that tumble.
pub(crate) fn scenery(rng: &mut Rng) -> Recipe {
    Recipe::of([thump(90.0, 0.24).gain(1.2), rumble(2400.0, 0.35).glide(500.0, 0.2).gain(0.7)])
        .and(scatter(rng, 22, 0.18, [1000.0, 4000.0], |hz| noise(hz, 2.0, 0.025)))
        .and(scatter(rng, 14, 0.65, [220.0, 900.0], |hz| noise(hz, 8.0, 0.11).at(0.16).gain(0.6)))
        .drive(2.0)
}

pub(crate) fn crash(rng: &mut Rng) -> Recipe {
    Recipe::of([thump(60.0, 0.3).gain(1.5), rumble(2200.0, 0.3).glide(400.0, 0.2)])
        .and(scatter(rng, 9, 0.22, [170.0, 1300.0], |hz| bell(hz, 0.35).gain(0.4)))
        .drive(2.5)
}
