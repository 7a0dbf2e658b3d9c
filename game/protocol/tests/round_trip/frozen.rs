//! What builds of every version must read: the handshake and discovery.

use netfmt::{encoded_len, to_vec};
use redoubt_protocol::*;

#[test]
fn the_handshake_keeps_its_bytes() {
    let refusal = HelloReply::Refused(VersionRefusal { host: 2, client: 1 });
    assert_eq!(to_vec(&Hello { version: 0x0102 }).unwrap(), [0x02, 0x01]);
    assert_eq!(to_vec(&HelloReply::Accepted).unwrap(), [0x01]);
    assert_eq!(to_vec(&refusal).unwrap(), [0x0b, 0x00, 0x04, 0x00, 0x00]);
}

#[test]
fn another_version_is_refused_with_who_should_update() {
    assert_eq!(Hello::CURRENT.reply(), HelloReply::Accepted);
    for (client, older) in [(NETWORK_VERSION - 1, Side::Client), (NETWORK_VERSION + 1, Side::Host)]
    {
        let refusal = VersionRefusal { host: NETWORK_VERSION, client };
        assert_eq!(Hello { version: client }.reply(), HelloReply::Refused(refusal));
        assert_eq!(refusal.who_should_update(), older);
    }
}

#[test]
fn a_refusal_gives_both_numbers_and_what_to_do() {
    assert_eq!(
        VersionRefusal { host: 3, client: 2 }.to_string(),
        "The host has network version 3, and your game has 2. Update your game to join."
    );
    assert_eq!(
        VersionRefusal { host: 2, client: 3 }.to_string(),
        "The host has network version 2, and your game has 3. The host has to update."
    );
}

fn reply(text: &str) -> ProbeReply {
    let beacon = Beacon {
        version: 2,
        port: 0x0403,
        host_name: text.into(),
        map_title: text.into(),
        mode: text.into(),
        players: 0,
        places: 0,
    };
    ProbeReply { magic: ProbeReply::MAGIC, token: 1, instance: 7, beacon }
}

/// `frozen` guards the shapes, but a new version would be free to change the constants.
#[test]
fn discovery_keeps_its_ports_and_opening_bytes() {
    assert_eq!((DISCOVERY_PORT, DISCOVERY_PORTS, Probe::PADDED_BYTES), (27_440, 8, 256));
    assert_eq!(to_vec(&Probe { magic: Probe::MAGIC, token: 1 }).unwrap(), b"RDB?\x01\0\0\0");
    assert_eq!(
        to_vec(&reply("")).unwrap()[..20],
        *b"RDB!\x01\0\0\0\x07\0\0\0\0\0\0\0\x02\0\x03\x04"
    );
}

#[test]
fn the_longest_reply_is_no_longer_than_a_padded_probe() {
    let longest = reply(&"x".repeat(Beacon::MAX_TEXT_BYTES));
    assert!(encoded_len(&longest).unwrap() <= Probe::PADDED_BYTES);
}
