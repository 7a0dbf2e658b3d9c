//! Congestion control that leaves room for a game's steady traffic.
//!
//! Cubic takes every loss for congestion. At 10% loss and 100 ms it passes only about one full datagram
//! a tick, with nothing to spare. Here it keeps a floor, and governs only what is sent beyond that,
//! such as a download.

use std::any::Any;
use std::sync::Arc;
use std::time::Instant;

use quinn::congestion::{Controller, ControllerFactory, CubicConfig};
use quinn_proto::RttEstimator;

/// Twenty full packets: one a tick over a round trip of 300 ms, and as much again for the time that
/// a loss takes to be noticed.
const LEAST_WINDOW: u64 = 20 * 1200;

pub(crate) struct FlooredCubic;

impl ControllerFactory for FlooredCubic {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        Box::new(Floored(Arc::new(CubicConfig::default()).build(now, mtu)))
    }
}

struct Floored(Box<dyn Controller>);

impl Controller for Floored {
    fn window(&self) -> u64 {
        self.0.window().max(LEAST_WINDOW)
    }

    fn initial_window(&self) -> u64 {
        self.0.initial_window().max(LEAST_WINDOW)
    }

    fn on_sent(&mut self, now: Instant, bytes: u64, last_packet: u64) {
        self.0.on_sent(now, bytes, last_packet);
    }

    fn on_ack(&mut self, now: Instant, sent: Instant, bytes: u64, idle: bool, rtt: &RttEstimator) {
        self.0.on_ack(now, sent, bytes, idle, rtt);
    }

    fn on_end_acks(&mut self, now: Instant, in_flight: u64, idle: bool, largest: Option<u64>) {
        self.0.on_end_acks(now, in_flight, idle, largest);
    }

    fn on_congestion_event(&mut self, now: Instant, sent: Instant, persistent: bool, lost: u64) {
        self.0.on_congestion_event(now, sent, persistent, lost);
    }

    fn on_mtu_update(&mut self, mtu: u16) {
        self.0.on_mtu_update(mtu);
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Floored(self.0.clone_box()))
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
