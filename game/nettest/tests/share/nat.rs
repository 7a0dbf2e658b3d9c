//! Two players behind routers of their own, in Linux network namespaces that reach nothing else.
//!
//! It needs `unshare`, `ip` and `nft`, and either root or user namespaces. The test runs itself
//! again as the host, and as each player.

use std::net::SocketAddr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use redoubt_netcode::{Arena, Client, Host, HostOptions, Output, RoundPlan, Sharing};
use redoubt_nettest::share::write_yard;
use redoubt_protocol::{Farewell, Input, PeerEvent, Profile, Skin, ToPeer};
use redoubt_share::{Keeper, Store};
use redoubt_transport::{ClientEvent, Dialer, HostEvent, Listener};
use redoubt_world::{Level, Rules};
use tempfile::TempDir;

use crate::support::MIB;

const TEST: &str = "nat::players_behind_nat_reach_each_other_or_else_the_host_serves_them";
const ROLE: &str = "REDOUBT_NAT_ROLE";
const HOST: &str = "198.18.0.1:27450";
const PATIENCE: Duration = Duration::from_secs(90);
const FRAME: Duration = Duration::from_millis(5);

/// Each router lets in only answers to what has gone out. `$1` is how it chooses ports.
const NETWORK: &str = r#"
mount -t tmpfs none /run
ip link set lo up
ip link add internet type bridge
ip address add 198.18.0.1/24 dev internet
ip link set internet up
for n in 1 2; do
  ip netns add router$n
  ip netns add home$n
  ip link add line$n type veth peer name wan netns router$n
  ip link set line$n master internet up
  ip -n router$n link add lan type veth peer name cable netns home$n
  ip -n router$n address add 198.18.0.1$n/24 dev wan
  ip -n router$n address add 192.168.$n.1/24 dev lan
  ip -n home$n address add 192.168.$n.2/24 dev cable
  ip -n router$n link set wan up
  ip -n router$n link set lan up
  ip -n home$n link set cable up
  ip -n home$n route add default via 192.168.$n.1
  ip netns exec router$n sh -c 'echo 1 > /proc/sys/net/ipv4/ip_forward'
  ip netns exec router$n nft "
    table ip router {
      chain out { type nat hook postrouting priority srcnat; oifname wan masquerade $1; }
      chain own { type filter hook input priority filter; iifname wan drop; }
      chain through { type filter hook forward priority filter; iifname wan ct state != established drop; }
    }"
done
"#;

fn again(wrapper: &str, role: &str) -> Command {
    let mut words = wrapper.split(' ');
    let mut command = Command::new(words.next().unwrap());
    command.args(words).arg(env::current_exe().unwrap());
    command.args(["--ignored", "--exact", "--nocapture", TEST]).env(ROLE, role);
    command
}

#[test]
#[ignore = "it makes network namespaces, with unshare, ip and nft"]
fn players_behind_nat_reach_each_other_or_else_the_host_serves_them() {
    let pieces_from_the_holder = |ports| {
        let mut command = again("unshare --map-root-user --net --mount", &format!("host {ports}"));
        let output = command.stderr(Stdio::inherit()).output().unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success(), "{text}");
        let line = text.lines().find_map(|it| it.split_once("pieces from the holder: ")).unwrap();
        println!("routers with {ports} ports: {} pieces came from the other player", line.1);
        line.1.parse::<u32>().unwrap()
    };
    match env::var(ROLE).as_ref().ok().and_then(|it| it.split_once(' ')) {
        Some(("host", ports)) => host(ports),
        Some((role, folder)) => play(role == "holder", Path::new(folder)),
        None => {
            assert!(pieces_from_the_holder("persistent") > 0);
            // These take a new port for each destination, so the one that the host sees is no use.
            assert_eq!(pieces_from_the_holder("fully-random"), 0);
        }
    }
}

fn host(ports: &str) {
    assert!(Command::new("sh").args(["-ec", NETWORK, "sh", ports]).status().unwrap().success());
    let folder = TempDir::new().unwrap();
    let arena = Arena::read(&write_yard(folder.path(), "yard", MIB).unwrap()).unwrap();
    let sharing = Sharing { enabled: true, upload_kbit: 1000 };
    let (options, rules) = (HostOptions { sharing, ..HostOptions::default() }, Rules::default());
    let mut host = Host::new(options, RoundPlan { arena, rules }, Vec::new(), Duration::ZERO);
    host.start();
    let (mut listener, began) = (Listener::bind(HOST.parse().unwrap()).unwrap(), Instant::now());
    let [mut holder, mut joiner] =
        [("home1", "holder"), ("home2", "joiner")].map(|(home, role)| {
            let role = format!("{role} {}", folder.path().display());
            again(&format!("ip netns exec {home}"), &role).spawn().unwrap()
        });
    while joiner.try_wait().unwrap().is_none() {
        thread::sleep(FRAME);
        let now = began.elapsed();
        while let Some(event) = listener.poll() {
            match event {
                HostEvent::Connected { connection, address } => {
                    host.connected(connection, address, now)
                }
                HostEvent::Received(from, packet) => host.received(from, packet, now),
                HostEvent::Closed(connection, _) => host.disconnected(connection, Farewell::Quit),
            }
        }
        host.advance(now);
        for output in host.take_output() {
            match output {
                Output::Send(to, packet) => listener.send(to, &packet),
                Output::Close(connection) => listener.close(connection),
            }
        }
    }
    holder.kill().and_then(|()| holder.wait()).unwrap();
    assert!(joiner.wait().unwrap().success());
}

/// The joiner returns once it is in the round. The holder plays until it is stopped.
fn play(has_map: bool, folder: &Path) {
    let (address, began): (SocketAddr, _) = (HOST.parse().unwrap(), Instant::now());
    let own = has_map.then(|| folder.join("yard.toml"));
    let mut keeper = Keeper::new(Store::new(folder.join("downloads")), move |_| own.clone());
    let mut dialer = Dialer::connect(address).unwrap();
    assert_eq!(dialer.wait(began + PATIENCE), Some(ClientEvent::Connected));
    let mut client =
        Client::new(&[Profile { name: "Guest".to_owned(), skin: Skin(0) }], began.elapsed());
    client.set_sharing(Some(address.ip()));
    let mut pieces = 0;
    while has_map || client.level().is_none() {
        thread::sleep(FRAME);
        let now = began.elapsed();
        assert!(now < PATIENCE, "{:?}", client.take_events().last());
        while let Some(ClientEvent::Received(packet)) = dialer.poll() {
            client.received(packet, now);
        }
        let swarm = client.swarm_mut();
        while let Some(event) = dialer.poll_peers() {
            pieces += u32::from(matches!(event, PeerEvent::Received(_, ToPeer::Parcel(_))));
            swarm.peer_event(event, now);
        }
        for (attempt, chore) in swarm.take_chores() {
            keeper.run(chore).into_iter().for_each(|it| swarm.done(attempt, it, now));
        }
        if let Some(map) = swarm.map().cloned().filter(|_| client.level().is_none()) {
            client.load(Level::new(map));
        }
        client.advance(now, |_| Input::default());
        client.swarm_mut().take_peer_orders().into_iter().for_each(|it| dialer.obey(it));
        client.take_output().iter().for_each(|it| dialer.send(it));
    }
    println!("pieces from the holder: {pieces}");
}
