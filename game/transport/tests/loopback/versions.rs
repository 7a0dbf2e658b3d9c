//! Meeting other builds and other programs. The bytes of the hello are spelled out, being frozen.

use std::sync::Mutex;

use redoubt_protocol::*;
use redoubt_transport::*;

use crate::raw::{ALPN, Raw, raw_host, run};
use crate::support::*;

struct Recorder(Mutex<Vec<String>>);

impl log::Log for Recorder {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

#[test]
fn a_host_refuses_another_version_with_both_numbers_and_logs_it() {
    static LOG: Recorder = Recorder(Mutex::new(Vec::new()));
    log::set_logger(&LOG).unwrap();
    log::set_max_level(log::LevelFilter::Info);

    let mut host = listener();
    let mut newer = Raw::dial(host.local_address());
    newer.write(&[0xe7, 0x03]);
    let refusal = VersionRefusal { host: NETWORK_VERSION, client: 999 };
    assert_eq!(netfmt::from_bytes(&newer.read::<5>()), Ok(HelloReply::Refused(refusal)));
    run(newer.connection.closed());
    let line = format!("it has network version 999, and this host {NETWORK_VERSION}");
    eventually(|| LOG.0.lock().unwrap().iter().any(|it| it.ends_with(&line)).then_some(()));
    assert_eq!(host.poll(), None);
}

#[test]
fn a_refused_client_is_told_both_numbers() {
    let newer = raw_host(ALPN, true);
    let mut client = Dialer::connect(newer.local_addr().unwrap()).unwrap();
    let mut host = Raw::accept(&newer);
    assert_eq!(host.read(), NETWORK_VERSION.to_le_bytes());
    let refusal = VersionRefusal { host: 999, client: NETWORK_VERSION };
    host.write(&netfmt::to_vec(&HelloReply::Refused(refusal)).unwrap());
    assert_eq!(at_client(&mut client), ClientEvent::Closed(Closed::Version(refusal)));
    assert_eq!(Closed::Version(refusal).to_string(), refusal.to_string());
}

#[test]
fn a_message_straight_after_the_reply_is_not_lost() {
    let endpoint = raw_host(ALPN, true);
    let mut client = Dialer::connect(endpoint.local_addr().unwrap()).unwrap();
    let mut host = Raw::accept(&endpoint);
    host.write(&[vec![0x01], ping(5).encode().unwrap()].concat());
    assert_eq!(at_client(&mut client), ClientEvent::Connected);
    assert_eq!(at_client(&mut client), ClientEvent::Received(ping(5)));
}

#[test]
fn another_program_or_a_host_without_its_certificates_key_is_not_joined() {
    for endpoint in [raw_host(b"h3", true), raw_host(ALPN, false)] {
        let mut client = Dialer::connect(endpoint.local_addr().unwrap()).unwrap();
        assert!(run(async { endpoint.accept().await.unwrap().await }).is_err());
        assert_eq!(at_client(&mut client), ClientEvent::Closed(Closed::Malformed(Fault::Foreign)));
    }
}

#[test]
fn kinds_of_a_newer_build_are_skipped() {
    const UNKNOWN: [u8; 4] = [0x7f, 2, 0xaa, 0xbb];
    let mut host = listener();
    let (mut newer, id) = Raw::join(&mut host);
    let mixed = [&UNKNOWN[..], &pong(1).encode().unwrap(), &UNKNOWN].concat();
    newer.write(&mixed);
    assert_eq!(at_host(&mut host), HostEvent::Received(id, pong(1)));
    let heard = eventually(|| {
        newer.datagram(&UNKNOWN);
        newer.datagram(&mixed);
        host.wait(soon())
    });
    assert_eq!(heard, HostEvent::Received(id, Packet::Datagram(vec![ToHost::Pong(1)])));
}
