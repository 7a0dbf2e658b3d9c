//! Addresses as players type them. The only name looked up is this machine's.

use redoubt_protocol::DEFAULT_PORT;
use redoubt_transport::resolve;

#[test]
fn every_spelling_of_an_address_is_read() {
    for (text, expected) in [
        ("192.0.2.1", format!("192.0.2.1:{DEFAULT_PORT}")),
        ("\u{feff} 192.0.2.1 : 80\r\n", "192.0.2.1:80".into()),
        ("2001:db8::1", format!("[2001:db8::1]:{DEFAULT_PORT}")),
        ("[::1]", format!("[::1]:{DEFAULT_PORT}")),
        ("[fe80::1%2]:80", "[fe80::1%2]:80".into()),
        ("localhost", format!("127.0.0.1:{DEFAULT_PORT}")),
        ("localhost:80", "127.0.0.1:80".into()),
    ] {
        assert_eq!(resolve(text).unwrap().to_string(), expected);
    }
}

#[test]
fn a_mistake_is_named_and_the_text_stays_text() {
    for (text, problem) in [
        ("", "no host"),
        (":80", "no host"),
        ("localhost:", "port"),
        ("localhost:0", "port"),
        ("localhost:65536", "port"),
        ("192.0.2", "four numbers"),
        ("192.0.2.256", "four numbers"),
        ("[::1", "not closed"),
        ("[::1]80", "follow the bracket"),
        ("1:2:3", "IPv6"),
        ("a\u{1b}b", r#""a\u{1b}b" is not an address: a name has only"#),
    ] {
        let error = resolve(text).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
}
