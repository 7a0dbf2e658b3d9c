//! How much of a voice each ear gets.

use std::f32::consts::FRAC_PI_4;

/// The far ear is 10 dB down at most, so that words stay clear with one earpiece.
const WIDEST_PAN: f32 = 0.6;

/// Where a speaker is, from the listener.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bearing {
    /// From -1 on the left to 1.
    pub side: f32,
    /// As a share of the distance at which a voice is no longer near.
    pub distance: f32,
}

/// Left and right. A voice with no bearing is in the middle, and one on the radio does not fade.
pub(crate) fn gains(bearing: Option<Bearing>, radio: bool) -> [f32; 2] {
    let Bearing { side, distance } = bearing
        .filter(|it| !it.side.is_nan() && !it.distance.is_nan())
        .unwrap_or(Bearing { side: 0.0, distance: 0.0 });
    // It is gone where the host stops sending it, but stays easy to follow most of the way there.
    let gain = if radio { 1.0 } else { (1.0 - distance * distance).max(0.0) };
    let (right, left) = ((1.0 + side.clamp(-1.0, 1.0) * WIDEST_PAN) * FRAC_PI_4).sin_cos();
    [left * gain, right * gain]
}
