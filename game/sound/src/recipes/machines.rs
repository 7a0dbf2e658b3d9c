//! The campaign's enemies, and what opens and moves in its levels.

use fastrand::Rng;

use super::steady::{EVER, bed};
use super::{between, clack, scatter, thump};
use crate::synth::{Layer, Recipe, bell, hiss, noise, rumble, tone, warble};

/// A small motor that runs from one pitch to another.
fn servo(from: f32, to: f32, seconds: f32) -> Layer {
    warble(from, 1.0, 2.5, 0.06).glide(to, seconds).rise(0.015).hold(seconds)
}

/// A machine's power fails with a spray of sparks, and then it falls. The heavier, the lower.
fn collapse(rng: &mut Rng, hz: f32, seconds: f32) -> Recipe {
    let whine = warble(hz * 8.0, 1.5, 2.0, seconds).glide(hz, seconds).hold(seconds * 0.3);
    let spark = |hz| noise(hz, 3.0, 0.015).gain(0.9);
    let piece = |hz| bell(hz, 0.14).at(seconds * 0.7).gain(0.35);
    Recipe::of([thump(hz, 0.2), whine.flutter(19.0, 0.7).gain(0.5)])
        .and([thump(hz * 0.8, 0.35), rumble(hz * 11.0, 0.25)].map(|it| it.at(seconds * 0.7)))
        .and(scatter(rng, 18, seconds * 0.6, [2500.0, 8000.0], spark))
        .and(scatter(rng, 10, 0.4, [hz * 5.0, hz * 20.0], piece))
        .drive(1.8)
}

pub(crate) fn sentry_step(rng: &mut Rng) -> Recipe {
    Recipe::of([thump(105.0, 0.11), servo(380.0, 520.0, 0.09).at(0.06).gain(0.12)]).and(clack(
        0.0,
        between(rng, 850.0, 1000.0),
        0.7,
    ))
}

/// Claws, which skitter.
pub(crate) fn stalker_step(rng: &mut Rng) -> Recipe {
    let claws = [(0.0, 1.0), (0.045, 0.6), (0.075, 0.4)];
    let claw = |(start, gain)| clack(start, between(rng, 2300.0, 3100.0), gain);
    Recipe::of(claws.into_iter().flat_map(claw))
}

pub(crate) fn warden_step(rng: &mut Rng) -> Recipe {
    Recipe::of([
        thump(52.0, 0.35).gain(1.3),
        rumble(420.0, 0.2),
        bell(between(rng, 190.0, 220.0), 0.25).gain(0.35),
        hiss(3500.0, 0.2).rise(0.03).at(0.16).gain(0.12),
    ])
    .drive(2.0)
}

/// Thin legs on pads.
pub(crate) fn marksman_step(rng: &mut Rng) -> Recipe {
    let joint = servo(between(rng, 1150.0, 1300.0), 900.0, 0.05).at(0.02).gain(0.2);
    Recipe::of([thump(190.0, 0.06), noise(900.0, 2.0, 0.04).gain(0.5), joint])
}

pub(crate) fn sentry_death(rng: &mut Rng) -> Recipe {
    collapse(rng, 95.0, 0.65)
}

pub(crate) fn stalker_death(rng: &mut Rng) -> Recipe {
    let screech = warble(2600.0, 0.25, 2.5, 0.3).glide(1500.0, 0.2).flutter(45.0, 0.8);
    collapse(rng, 170.0, 0.35).and([screech.gain(0.6)])
}

pub(crate) fn warden_death(rng: &mut Rng) -> Recipe {
    let steam = hiss(2500.0, 1.0).rise(0.1).at(0.9).gain(0.2);
    collapse(rng, 55.0, 1.2).and([rumble(500.0, 0.7).glide(120.0, 0.4), steam])
}

/// Its lens goes first.
pub(crate) fn marksman_death(rng: &mut Rng) -> Recipe {
    let shards = scatter(rng, 12, 0.2, [3500.0, 7500.0], |hz| tone(hz, 0.15).gain(0.35));
    collapse(rng, 135.0, 0.5).and(shards)
}

/// A wound, to a machine.
pub(crate) fn dent(rng: &mut Rng) -> Recipe {
    Recipe::of([thump(130.0, 0.1), bell(between(rng, 520.0, 680.0), 0.2).gain(0.7)])
        .and(scatter(rng, 5, 0.1, [3000.0, 7000.0], |hz| noise(hz, 3.0, 0.015).gain(0.7)))
        .drive(2.0)
}

/// A bolt is drawn, and a seal lets go.
pub(crate) fn door_start(_: &mut Rng) -> Recipe {
    let seal = noise(4200.0, 1.0, 0.45).glide(2200.0, 0.4).rise(0.02).at(0.05).gain(0.45);
    Recipe::of([thump(120.0, 0.1), seal]).and(clack(0.0, 700.0, 0.8))
}

pub(crate) fn door_slide(_: &mut Rng) -> Recipe {
    let rail = noise(900.0, 2.5, EVER).flutter(23.0, 0.5).gain(0.4);
    bed(1.0, [warble(150.0, 1.0, 2.0, EVER).gain(0.5), rumble(260.0, EVER).gain(0.7), rail])
}

pub(crate) fn door_stop(_: &mut Rng) -> Recipe {
    Recipe::of([thump(70.0, 0.3), rumble(700.0, 0.18).gain(0.7), bell(240.0, 0.3).gain(0.25)])
        .and(clack(0.09, 950.0, 0.35))
        .drive(1.5)
}

pub(crate) fn lift_start(_: &mut Rng) -> Recipe {
    Recipe::of([thump(60.0, 0.25), servo(45.0, 98.0, 0.4).gain(0.4)]).and(clack(0.0, 480.0, 0.6))
}

pub(crate) fn lift_motor(_: &mut Rng) -> Recipe {
    let cable = noise(1700.0, 9.0, EVER).flutter(3.0, 0.7).gain(0.12);
    let motor = warble(98.0, 0.5, 2.5, EVER).flutter(7.0, 0.25).gain(0.6);
    bed(2.0, [motor, rumble(180.0, EVER), cable])
}

pub(crate) fn lift_stop(_: &mut Rng) -> Recipe {
    let chime = tone(880.0, 0.9).rise(0.003).at(0.2).gain(0.3);
    Recipe::of([thump(55.0, 0.35), servo(98.0, 40.0, 0.25).gain(0.35), chime])
}

pub(crate) fn switch(_: &mut Rng) -> Recipe {
    let beep = |hz, start| warble(hz, 2.0, 0.4, 0.08).rise(0.004).hold(0.05).at(start).gain(0.4);
    Recipe::of(clack(0.0, 1300.0, 1.0)).and([beep(880.0, 0.08), beep(1175.0, 0.18)])
}
