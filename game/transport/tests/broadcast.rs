//! Real broadcasts, between two network namespaces that the test makes and that reach nothing else.
//!
//! As root, with iproute2: `cargo test -p redoubt-transport --test broadcast -- --ignored`.

use std::io::Read;
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use redoubt_protocol::{Beacon, NETWORK_VERSION};
use redoubt_transport::{Announcer, Finder};

/// The test runs itself again inside each namespace, with this variable set.
const ROLE: &str = "REDOUBT_BROADCAST_ROLE";
const TEST: &str = "hosts_here_and_across_a_network_with_no_gateway_are_each_found_once";

#[test]
#[ignore = "needs root and iproute2"]
fn hosts_here_and_across_a_network_with_no_gateway_are_each_found_once() {
    match env::var(ROLE).as_deref() {
        Ok("hosts") => {
            let _announcers = [announce(1), announce(2)];
            io::stdin().read_to_end(&mut Vec::new()).unwrap();
        }
        Ok("finder") => find(),
        _ => {
            let [near, far] = ["near", "far"].map(Namespace::new);
            ip(&format!("-n {} link add lan type veth peer name lan netns {}", near.0, far.0));
            near.bring_up("192.0.2.1/24");
            far.bring_up("192.0.2.2/24");
            let mut hosts = far.run("hosts").stdin(Stdio::piped()).spawn().unwrap();
            let found = near.run("finder").status().unwrap();
            // Waiting closes its input, which ends it.
            assert!(hosts.wait().unwrap().success() && found.success());
        }
    }
}

fn announce(port: u16) -> Announcer {
    let mut announcer = Announcer::lan().unwrap();
    announcer.set(Beacon {
        version: NETWORK_VERSION,
        port,
        host_name: "Friday night".into(),
        map_title: "Cistern".into(),
        mode: "Free for all".into(),
        players: 0,
        places: 16,
    });
    announcer
}

fn find() {
    let _announcers = [announce(3), announce(4)];
    let mut finder = Finder::lan().unwrap();
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        finder.poll();
        let found: Vec<_> = finder.hosts().iter().map(|it| it.address.to_string()).collect();
        if found == ["127.0.0.1:3", "127.0.0.1:4", "192.0.2.2:1", "192.0.2.2:2"] {
            return;
        }
        assert!(Instant::now() < deadline, "found {found:?}");
        thread::sleep(Duration::from_millis(20));
    }
}

fn ip(arguments: &str) {
    let status = Command::new("ip").args(arguments.split(' ')).status().unwrap();
    assert!(status.success(), "`ip {arguments}` failed");
}

struct Namespace(String);

impl Namespace {
    fn new(side: &str) -> Namespace {
        let name = format!("redoubt-{}-{side}", process::id());
        ip(&format!("netns add {name}"));
        Namespace(name)
    }

    fn bring_up(&self, address: &str) {
        ip(&format!("-n {} address add {address} broadcast + dev lan", self.0));
        ip(&format!("-n {} link set lan up", self.0));
        ip(&format!("-n {} link set lo up", self.0));
    }

    fn run(&self, role: &str) -> Command {
        let mut command = Command::new("ip");
        command.args(["netns", "exec", &self.0]).arg(env::current_exe().unwrap());
        command.args(["--ignored", "--exact", TEST]).env(ROLE, role);
        command
    }
}

impl Drop for Namespace {
    fn drop(&mut self) {
        ip(&format!("netns delete {}", self.0));
    }
}
