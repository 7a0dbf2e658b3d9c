//! One direction of a machine's line to the internet, which all its connections share.

use std::time::Duration;

use netfmt::Message;
use redoubt_netcode::PACKET_OVERHEAD_BYTES;
use redoubt_protocol::MAX_DATAGRAM_BYTES;

/// It sends packets in turn and drops none, as a router with a deep buffer does.
#[derive(Default)]
pub(crate) struct Line {
    busy_until: Duration,
}

impl Line {
    /// When messages that are put on it now will have gone. With no `kbit`, that is at once.
    pub(crate) fn carry(
        &mut self,
        messages: &[impl Message],
        kbit: Option<u32>,
        now: Duration,
    ) -> Duration {
        let Some(kbit) = kbit else { return now };
        let bytes = size_of(messages);
        let bytes = bytes + bytes.div_ceil(MAX_DATAGRAM_BYTES) * PACKET_OVERHEAD_BYTES;
        self.busy_until = self.busy_until.max(now) + Duration::from_millis(8) * bytes as u32 / kbit;
        self.busy_until
    }
}

pub(crate) fn size_of(messages: &[impl Message]) -> usize {
    messages.iter().map(|it| netfmt::encoded_len(it).unwrap_or_default()).sum()
}
