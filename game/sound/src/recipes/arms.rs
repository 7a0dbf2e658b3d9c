//! Weapons. A shot is a crack, a body that gives it its voice, a thump, and a tail.

use fastrand::Rng;

use super::{between, clack, scatter, thump};
use crate::synth::{Recipe, bell, hiss, noise, rumble, tone, warble};

/// Tight and dry, so that ten a second stay apart.
pub(crate) fn carbine(rng: &mut Rng) -> Recipe {
    Recipe::of([
        hiss(3000.0, 0.03).gain(0.8),
        noise(between(rng, 2000.0, 2400.0), 1.0, 0.16).glide(800.0, 0.07).hold(0.008),
        rumble(500.0, 0.14).gain(0.6),
        thump(110.0, 0.11).gain(0.75),
        rumble(1800.0, 0.55).glide(500.0, 0.3).gain(0.15),
    ])
    .and(clack(0.045, 2600.0, 0.12))
    .drive(3.0)
}

/// A high snap, with a ring and the slide after it.
pub(crate) fn pistol(_: &mut Rng) -> Recipe {
    Recipe::of([
        hiss(4000.0, 0.04),
        noise(3400.0, 1.6, 0.2).glide(1500.0, 0.08).hold(0.008),
        noise(520.0, 1.5, 0.14).gain(0.7),
        thump(170.0, 0.1).gain(0.7),
        bell(1180.0, 0.25).gain(0.14),
        noise(1500.0, 0.8, 0.65).glide(600.0, 0.5).gain(0.14),
    ])
    .and(clack(0.085, 3100.0, 0.16))
    .drive(3.5)
}

/// A wide boom, then the pump.
pub(crate) fn scattergun(_: &mut Rng) -> Recipe {
    Recipe::of([
        hiss(1800.0, 0.09).gain(0.7),
        rumble(4500.0, 0.36).glide(600.0, 0.18).hold(0.015).gain(1.2),
        thump(72.0, 0.32).gain(1.5),
        rumble(700.0, 0.95).glide(220.0, 0.6).gain(0.16),
        noise(1300.0, 2.0, 0.08).rise(0.05).at(0.36).gain(0.07),
    ])
    .and(clack(0.42, 1300.0, 0.3))
    .and(clack(0.56, 1750.0, 0.38))
    .drive(4.0)
}

/// A whip's crack that rolls away and comes back twice.
pub(crate) fn long_rifle(_: &mut Rng) -> Recipe {
    Recipe::of([
        hiss(2500.0, 0.07).gain(1.4),
        noise(5000.0, 1.2, 0.3).glide(900.0, 0.14).hold(0.01),
        tone(3600.0, 0.3).glide(420.0, 0.16).gain(0.35),
        thump(85.0, 0.3).gain(1.3),
        noise(1300.0, 0.7, 1.8).glide(260.0, 1.2).gain(0.17),
        rumble(1600.0, 0.35).rise(0.008).at(0.21).gain(0.13),
        rumble(900.0, 0.5).rise(0.015).at(0.47).gain(0.06),
    ])
    .and(clack(0.68, 1900.0, 0.1))
    .drive(4.5)
}

/// Zaps that run together into a crackling beam.
pub(crate) fn arc(rng: &mut Rng) -> Recipe {
    Recipe::of([
        warble(between(rng, 1700.0, 2200.0), 0.37, 4.0, 0.16).glide(520.0, 0.09),
        warble(120.0, 1.0, 7.0, 0.12).rise(0.004).hold(0.04).gain(0.45),
        hiss(5000.0, 0.1).flutter(170.0, 1.0).gain(0.4),
    ])
    .and(scatter(rng, 7, 0.08, [3000.0, 8000.0], |hz| noise(hz, 2.0, 0.008)))
    .drive(1.5)
}

/// A hollow pop from the tube, and the motor catching.
pub(crate) fn launcher(_: &mut Rng) -> Recipe {
    Recipe::of([
        thump(62.0, 0.3).gain(1.6),
        noise(310.0, 5.0, 0.25),
        hiss(2000.0, 0.04).gain(0.5),
        noise(500.0, 1.2, 0.85).glide(2600.0, 0.4).rise(0.07).hold(0.05).gain(0.6),
        rumble(400.0, 0.9).rise(0.04).flutter(31.0, 0.5).gain(0.45),
    ])
    .drive(2.5)
}

/// Lower than the carbine, with the belt's clatter.
pub(crate) fn chain_gun(rng: &mut Rng) -> Recipe {
    Recipe::of([
        hiss(2200.0, 0.025).gain(0.6),
        noise(between(rng, 950.0, 1150.0), 1.1, 0.2).glide(380.0, 0.08).hold(0.012).gain(1.2),
        thump(78.0, 0.17),
        bell(430.0, 0.14).gain(0.3),
        rumble(900.0, 0.6).glide(300.0, 0.3).gain(0.18),
    ])
    .and(clack(0.052, 1500.0, 0.22))
    .drive(3.5)
}

/// A deep boom, the barrel's ring, and the breech.
pub(crate) fn cannon(_: &mut Rng) -> Recipe {
    Recipe::of([
        hiss(1500.0, 0.07).gain(0.8),
        rumble(3000.0, 0.7).glide(230.0, 0.22).hold(0.02).gain(1.3),
        thump(46.0, 0.7).gain(1.5),
        bell(175.0, 0.9).gain(0.2),
        rumble(260.0, 1.9).rise(0.05).flutter(7.0, 0.4).gain(0.28),
    ])
    .and(clack(0.95, 620.0, 0.2))
    .and(clack(1.25, 840.0, 0.24))
    .drive(4.5)
}

pub(crate) fn near_miss(rng: &mut Rng) -> Recipe {
    let hz = between(rng, 4200.0, 6000.0);
    Recipe::of([
        noise(hz, 7.0, 0.18).glide(hz * 0.25, 0.16).rise(0.03),
        hiss(4000.0, 0.014).at(0.026).gain(1.3),
    ])
}

pub(crate) fn magazine_out(_: &mut Rng) -> Recipe {
    Recipe::of(clack(0.0, 2300.0, 0.8))
        .and([noise(1900.0, 3.0, 0.14).glide(1000.0, 0.15).rise(0.04).at(0.04).gain(0.3)])
        .and(clack(0.17, 1200.0, 0.35))
}

pub(crate) fn magazine_in(_: &mut Rng) -> Recipe {
    Recipe::of([
        noise(1000.0, 3.0, 0.05).glide(1900.0, 0.1).rise(0.06).gain(0.25),
        thump(160.0, 0.08).at(0.075).gain(0.8),
    ])
    .and(clack(0.075, 1450.0, 1.0))
}

pub(crate) fn bolt(_: &mut Rng) -> Recipe {
    Recipe::of(clack(0.0, 1700.0, 0.6))
        .and([noise(2600.0, 3.0, 0.06).rise(0.06).at(0.02).flutter(90.0, 0.7).gain(0.2)])
        .and(clack(0.12, 2250.0, 1.0))
        .and([thump(190.0, 0.06).at(0.12).gain(0.5)])
}

pub(crate) fn cartridge(_: &mut Rng) -> Recipe {
    Recipe::of([noise(1500.0, 2.0, 0.04).rise(0.03).gain(0.3), noise(520.0, 6.0, 0.09).at(0.04)])
        .and(clack(0.04, 1900.0, 0.5))
}

pub(crate) fn charge(_: &mut Rng) -> Recipe {
    Recipe::of([warble(300.0, 2.0, 1.2, 0.12).glide(1900.0, 0.5).rise(0.18).hold(0.06).gain(0.4)])
        .and(clack(0.0, 2000.0, 0.7))
}

pub(crate) fn draw(_: &mut Rng) -> Recipe {
    Recipe::of([noise(900.0, 0.9, 0.16).glide(2400.0, 0.2).rise(0.07).gain(0.35)])
        .and(clack(0.13, 1350.0, 0.8))
        .and(clack(0.19, 2100.0, 0.45))
}

pub(crate) fn swing(_: &mut Rng) -> Recipe {
    Recipe::of([
        noise(350.0, 2.2, 0.14).glide(1500.0, 0.16).rise(0.08),
        noise(1300.0, 2.0, 0.2).glide(400.0, 0.2).rise(0.03).at(0.07).gain(0.6),
    ])
}

pub(crate) fn punch(_: &mut Rng) -> Recipe {
    Recipe::of([
        thump(82.0, 0.22).gain(1.1),
        rumble(2200.0, 0.19).glide(450.0, 0.06),
        noise(2600.0, 1.0, 0.03).gain(0.6),
        bell(520.0, 0.13).gain(0.3),
    ])
    .drive(3.0)
}

/// The pin, and the arm.
pub(crate) fn throw(_: &mut Rng) -> Recipe {
    Recipe::of([
        bell(3300.0, 0.18).gain(0.45),
        noise(500.0, 1.6, 0.22).glide(1300.0, 0.25).rise(0.1).at(0.02).gain(0.7),
    ])
    .and(clack(0.0, 2700.0, 0.6))
}

pub(crate) fn bounce(rng: &mut Rng) -> Recipe {
    let hz = between(rng, 1150.0, 1350.0);
    Recipe::of([
        bell(hz, 0.2),
        tone(hz * 2.7, 0.12).gain(0.4),
        noise(2500.0, 1.0, 0.015),
        thump(230.0, 0.06).gain(0.7),
    ])
}

/// A splat, and a whine that warns.
pub(crate) fn stick(_: &mut Rng) -> Recipe {
    Recipe::of([
        noise(2400.0, 3.0, 0.1).glide(500.0, 0.06).gain(1.4),
        warble(1100.0, 0.5, 0.8, 0.3).glide(3000.0, 0.6).rise(0.08).hold(0.15).gain(0.45),
    ])
}
