//! One direction of a bad connection: delay, jitter, loss and corruption.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use netfmt::Message;
use redoubt_netcode::{PACKET_OVERHEAD_BYTES, STREAM_OVERHEAD_BYTES, TICK};
use redoubt_protocol::{MAX_DATAGRAM_BYTES, Packet, decode};

/// Even at total loss, a message gets a time to arrive.
const MOST_RESENDS: usize = 64;
const SPOILING_TRIES: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    pub round_trip: Duration,
    /// Each packet is delayed by up to this much more or less, so some overtake others.
    pub jitter: Duration,
    /// The chance that a packet is lost, each way.
    pub loss: f64,
    /// The chance that a message has bits flipped, after decryption.
    pub corruption: f64,
}

/// A message on the stream that no longer decodes. The transport closes such a connection.
pub(crate) struct Malformed;

pub(crate) struct Link<M> {
    rng: Rng,
    /// By when they arrive, and then by when they were sent.
    on_the_way: BTreeMap<(Duration, u64), Result<Packet<M>, Malformed>>,
    sent: u64,
    /// When the stream was last sent on, and when all of it will have arrived.
    stream_sent: Option<Duration>,
    stream_arrives: Duration,
    /// With headers, and with what had to be sent again.
    pub(crate) bytes: u64,
}

impl<M: Message> Link<M> {
    pub(crate) fn new(seed: u64) -> Link<M> {
        Link {
            rng: Rng::with_seed(seed),
            on_the_way: BTreeMap::new(),
            sent: 0,
            stream_sent: None,
            stream_arrives: Duration::ZERO,
            bytes: 0,
        }
    }

    /// Loses all that is on the way.
    pub(crate) fn cut(&mut self) {
        self.on_the_way.clear();
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.on_the_way.is_empty()
    }

    pub(crate) fn send(&mut self, packet: Packet<M>, conditions: &Conditions, now: Duration) {
        let jitter = conditions.jitter.mul_f64(2.0 * self.rng.f64());
        let mut arrives =
            now + (conditions.round_trip / 2 + jitter).saturating_sub(conditions.jitter);
        let size = |message| netfmt::encoded_len(message).unwrap_or_default() as u64;
        let size: u64 = packet.messages().iter().map(size).sum();
        if let Packet::Stream(_) = packet {
            // What is sent at one moment shares a packet.
            let is_first = self.stream_sent.replace(now) != Some(now);
            // A long message is as late as the unluckiest of its packets.
            let packets = size.div_ceil(MAX_DATAGRAM_BYTES as u64).max(1);
            let headers = packets - u64::from(!is_first);
            let cost = size + STREAM_OVERHEAD_BYTES as u64 + headers * PACKET_OVERHEAD_BYTES as u64;
            let (mut lost, mut resent) = (0, 0);
            for _ in 0..packets {
                let times =
                    (0..MOST_RESENDS).take_while(|_| self.rng.f64() < conditions.loss).count();
                (lost, resent) = (lost.max(times as u32), resent + times as u64);
            }
            // QUIC sees a loss when a later packet is acknowledged and an eighth more has passed.
            arrives += (conditions.round_trip * 9 / 8 + TICK) * lost;
            arrives = arrives.max(self.stream_arrives);
            (self.stream_arrives, self.bytes) =
                (arrives, self.bytes + cost + cost * resent / packets);
        } else {
            self.bytes += size + PACKET_OVERHEAD_BYTES as u64;
            if self.rng.f64() < conditions.loss {
                return;
            }
        }
        let packet = if conditions.corruption > 0.0 {
            self.corrupt(&packet, conditions.corruption)
        } else {
            Some(Ok(packet))
        };
        self.sent += 1;
        self.on_the_way.extend(packet.map(|it| ((arrives, self.sent), it)));
    }

    /// None if the receiver's transport drops it.
    fn corrupt(&mut self, packet: &Packet<M>, chance: f64) -> Option<Result<Packet<M>, Malformed>> {
        let mut bytes = Vec::new();
        for message in packet.messages() {
            let whole = netfmt::to_vec(message).ok()?;
            bytes.extend(if self.rng.f64() < chance { self.spoil(&whole) } else { whole });
        }
        match (packet, decode(&bytes)) {
            (Packet::Datagram(_), decoded) => decoded.ok().map(|it| Ok(Packet::Datagram(it))),
            (Packet::Stream(_), Ok(mut messages)) => {
                messages.pop().map(|it| Ok(Packet::Stream(it)))
            }
            (Packet::Stream(_), Err(_)) => Some(Err(Malformed)),
        }
    }

    /// Flips one to three bits. It prefers flips that still decode, since only those get past the
    /// transport to try the netcode.
    fn spoil(&mut self, whole: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for _ in 0..SPOILING_TRIES {
            bytes = whole.to_vec();
            for _ in 0..self.rng.usize(1..=3) {
                bytes[self.rng.usize(..whole.len())] ^= 1 << self.rng.u8(..8);
            }
            if decode::<M>(&bytes).is_ok_and(|it| it.len() == 1) {
                break;
            }
        }
        bytes
    }

    pub(crate) fn receive(&mut self, now: Duration) -> Option<Result<Packet<M>, Malformed>> {
        self.on_the_way.first_entry().filter(|it| it.key().0 <= now).map(|it| it.remove())
    }
}

#[cfg(test)]
mod tests {
    use redoubt_protocol::ToHost;

    use super::*;

    /// The numbers that arrive, in order, each with its delay in milliseconds.
    fn arrivals(conditions: Conditions, packet: fn(ToHost) -> Packet<ToHost>) -> Vec<(u16, u32)> {
        let (mut link, mut arrived) = (Link::new(1), Vec::new());
        for ms in 0..15_000_u32 {
            let now = Duration::from_millis(ms.into());
            if ms % 10 == 0 && ms < 10_000 {
                link.send(packet(ToHost::Pong((ms / 10) as u16)), &conditions, now);
            }
            while let Some(Ok(packet)) = link.receive(now) {
                if let [ToHost::Pong(number)] = *packet.messages() {
                    arrived.push((number, ms.wrapping_sub(u32::from(number) * 10)));
                }
            }
        }
        arrived
    }

    const BAD: Conditions = Conditions {
        round_trip: Duration::from_millis(100),
        jitter: Duration::from_millis(20),
        loss: 0.1,
        corruption: 0.0,
    };

    #[test]
    fn datagrams_are_lost_delayed_and_overtaken() {
        let arrived = arrivals(BAD, |it| Packet::Datagram(vec![it]));
        assert!((860..940).contains(&arrived.len()), "{}", arrived.len());
        assert!(arrived.iter().all(|it| (30..=70).contains(&it.1)));
        assert!(!arrived.is_sorted());
    }

    #[test]
    fn a_lost_message_of_the_stream_comes_late_and_holds_up_those_behind_it() {
        let arrived = arrivals(BAD, Packet::Stream);
        assert!(arrived.iter().map(|it| it.0).eq(0..1000));
        assert!(arrived.iter().filter(|it| it.1 > 70).count() > 500);
    }

    #[test]
    fn corruption_spoils_its_share_of_messages() {
        let conditions = Conditions { corruption: 1.0 / 3.0, ..Conditions::default() };
        let whole = arrivals(conditions, |it| Packet::Datagram(vec![it]));
        assert!((620..710).contains(&whole.iter().filter(|it| it.1 == 0).count()));
    }
}
