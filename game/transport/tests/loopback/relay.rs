//! A link on loopback that delays packets and loses some, between one client and its host.

use std::collections::VecDeque;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::support::any_port;

pub(crate) struct Relay {
    /// Where the client dials.
    pub(crate) address: SocketAddr,
    loss_percent: Arc<AtomicU8>,
}

impl Relay {
    pub(crate) fn to(host: SocketAddr, round_trip: Duration) -> Relay {
        let socket = UdpSocket::bind(any_port()).unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(2))).unwrap();
        let relay = Relay { address: socket.local_addr().unwrap(), loss_percent: Arc::default() };
        let loss_percent = Arc::downgrade(&relay.loss_percent);
        thread::spawn(move || {
            let mut rng = fastrand::Rng::with_seed(1);
            let (mut client, mut under_way, mut buffer) = (None, VecDeque::new(), [0; 2048]);
            while let Some(loss_percent) = loss_percent.upgrade() {
                if let Ok((length, from)) = socket.recv_from(&mut buffer)
                    && rng.u8(..100) >= loss_percent.load(Ordering::Relaxed)
                {
                    let first_heard = *client.get_or_insert(from);
                    let to = if from == host { first_heard } else { host };
                    let due = Instant::now() + round_trip / 2;
                    under_way.push_back((due, to, buffer[..length].to_vec()));
                }
                while let Some((_, to, bytes)) = under_way.pop_front_if(|it| it.0 <= Instant::now())
                {
                    socket.send_to(&bytes, to).unwrap();
                }
            }
        });
        relay
    }

    /// In each direction.
    pub(crate) fn lose(&self, percent: u8) {
        self.loss_percent.store(percent, Ordering::Relaxed);
    }
}
