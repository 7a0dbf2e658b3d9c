//! What a soldier does and suffers.

use fastrand::Rng;

use super::{between, clack, scatter, thump};
use crate::synth::{Recipe, bell, brass, hiss, noise, rumble, tone, warble};

pub(crate) fn jump(_: &mut Rng) -> Recipe {
    Recipe::of([
        thump(110.0, 0.07).gain(0.7),
        noise(600.0, 1.0, 0.18).glide(1700.0, 0.2).rise(0.035).gain(0.6),
    ])
    .and(clack(0.05, 1900.0, 0.15))
}

pub(crate) fn land(rng: &mut Rng) -> Recipe {
    Recipe::of([thump(68.0, 0.2), rumble(1100.0, 0.16).glide(300.0, 0.1)])
        .and(scatter(rng, 5, 0.12, [1100.0, 2800.0], |hz| noise(hz, 5.0, 0.04).at(0.03).gain(0.3)))
        .drive(1.5)
}

pub(crate) fn shield_hit(rng: &mut Rng) -> Recipe {
    Recipe::of([
        warble(between(rng, 850.0, 1000.0), 1.5, 1.8, 0.22).glide(560.0, 0.15).gain(0.7),
        noise(5200.0, 1.5, 0.16).flutter(110.0, 0.9).gain(0.6),
        thump(150.0, 0.09).gain(0.8),
    ])
    .drive(1.5)
}

/// A pop, and the power draining away.
pub(crate) fn shield_break(rng: &mut Rng) -> Recipe {
    Recipe::of([
        hiss(3000.0, 0.14).gain(0.8),
        thump(110.0, 0.2),
        warble(1900.0, 0.5, 1.8, 0.8).glide(130.0, 0.55).hold(0.08).flutter(24.0, 0.6).gain(0.7),
    ])
    .and(scatter(rng, 16, 0.4, [2500.0, 7000.0], |hz| tone(hz, 0.09).gain(0.25)))
    .drive(2.0)
}

pub(crate) fn wound(rng: &mut Rng) -> Recipe {
    Recipe::of([
        thump(between(rng, 90.0, 110.0), 0.16).gain(0.9),
        noise(1400.0, 2.0, 0.12).glide(380.0, 0.07),
        noise(2800.0, 1.0, 0.02).gain(0.4),
    ])
    .drive(2.5)
}

/// The suit runs down, and the armour meets the floor.
pub(crate) fn death(rng: &mut Rng) -> Recipe {
    Recipe::of([
        thump(75.0, 0.25),
        brass(390.0, 0.7).glide(60.0, 0.7).rise(0.01).hold(0.12).gain(0.5),
        thump(62.0, 0.25).at(0.42),
        rumble(900.0, 0.2).at(0.42).gain(0.6),
        rumble(600.0, 0.16).at(0.6).gain(0.35),
    ])
    .and(scatter(rng, 8, 0.32, [700.0, 2200.0], |hz| bell(hz, 0.07).at(0.42).gain(0.25)))
    .drive(1.5)
}

/// Narrow and high, where it is heard over the shot that earned it.
pub(crate) fn hit_marker(_: &mut Rng) -> Recipe {
    Recipe::of([tone(2350.0, 0.07).hold(0.012), tone(3525.0, 0.045).gain(0.4)])
}

pub(crate) fn head_marker(_: &mut Rng) -> Recipe {
    Recipe::of([tone(3130.0, 0.22).hold(0.012), tone(4700.0, 0.15).gain(0.45)])
}

pub(crate) fn take_weapon(_: &mut Rng) -> Recipe {
    Recipe::of([thump(140.0, 0.1), noise(1500.0, 1.0, 0.1).rise(0.03).gain(0.25)])
        .and(clack(0.0, 1050.0, 0.8))
        .and(clack(0.09, 1600.0, 0.7))
        .and([tone(880.0, 0.2).rise(0.004).at(0.09).gain(0.2)])
}

pub(crate) fn take_grenade(_: &mut Rng) -> Recipe {
    Recipe::of([bell(1500.0, 0.11).gain(0.5), bell(2000.0, 0.16).at(0.07).gain(0.5)])
        .and(clack(0.0, 900.0, 0.6))
}

pub(crate) fn take_health(_: &mut Rng) -> Recipe {
    let notes = [(0.0, 523.3), (0.08, 659.3), (0.16, 1046.5)];
    Recipe::of(notes.map(|(start, hz)| tone(hz, 0.5).rise(0.01).at(start))).and([hiss(
        5000.0, 0.35,
    )
    .rise(0.03)
    .gain(0.15)])
}

pub(crate) fn take_overshield(_: &mut Rng) -> Recipe {
    let swell = |hz: f32| warble(hz / 2.0, 2.0, 1.0, 0.8).glide(hz, 0.35).rise(0.25).hold(0.1);
    Recipe::of([220.0, 330.0, 442.0, 880.0].map(swell))
        .and([noise(1500.0, 4.0, 0.7).glide(7000.0, 0.7).rise(0.3).gain(0.5)])
}

pub(crate) fn flashlight(_: &mut Rng) -> Recipe {
    Recipe::of([noise(3400.0, 3.0, 0.018), noise(2100.0, 4.0, 0.03).at(0.035).gain(0.8)])
}

pub(crate) fn teleport(rng: &mut Rng) -> Recipe {
    Recipe::of([
        thump(70.0, 0.3).rise(0.004),
        warble(180.0, 1.5, 2.0, 0.55).glide(1500.0, 0.5).rise(0.05).flutter(28.0, 0.6).gain(0.7),
        noise(500.0, 4.0, 0.6).glide(6000.0, 0.6).rise(0.1).gain(0.6),
    ])
    .and(scatter(rng, 12, 0.45, [1800.0, 5500.0], |hz| {
        tone(hz, 0.25).rise(0.005).at(0.1).gain(0.15)
    }))
}
