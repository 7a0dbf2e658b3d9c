//! The host's own kicks and bans.

use redoubt_netcode::{Ban, HostOptions, Immune, Parting, TICK};
use redoubt_protocol::{Bar, Farewell, HardwareId, Packet, ToClient, ToHost};
use redoubt_world::Rules;

use crate::crowd::Crowd;

fn crowd() -> Crowd {
    Crowd::new(HostOptions { has_own_player: true, ..HostOptions::default() }, Rules::default())
}

#[test]
fn a_kicked_player_is_told_in_words_that_any_build_reads_and_may_come_back() {
    let mut crowd = crowd().with(2).playing();
    crowd.host.kick(crowd.id(1)).unwrap();
    crowd.run(TICK);
    assert_eq!(crowd.parting(1), Some(&Parting::Barred(Bar::Kicked)));
    assert_eq!(crowd.members[1].mail.last(), Some(&ToClient::Goodbye(Farewell::Quit)));
    assert_eq!(crowd.members[0].client.game().players.len(), 1);
    let again = crowd.join("192.0.2.1", Some(1));
    assert!(crowd.is_in(again));
}

#[test]
fn a_ban_holds_by_address_and_by_computer_until_it_is_lifted() {
    let mut crowd = crowd().with(2);
    let ban = crowd.host.ban(crowd.id(1)).unwrap();
    let (address, hardware) = ("192.0.2.1".parse().ok(), Some(HardwareId([1; 16])));
    assert_eq!(ban, Ban { name: "P1".to_owned(), address, hardware });
    let tries = [crowd.join("192.0.2.1", None), crowd.join("203.0.113.1", Some(1)), 1];
    for member in tries {
        assert_eq!(crowd.parting(member), Some(&Parting::Barred(Bar::Banned)));
    }
    let stranger = crowd.join("203.0.113.1", None);
    crowd.host.set_bans(Vec::new());
    let forgiven = crowd.join("192.0.2.1", Some(1));
    assert!(crowd.is_in(stranger) && crowd.is_in(forgiven));
}

#[test]
fn a_ban_puts_out_a_second_copy_on_the_same_computer_and_not_a_neighbour() {
    let mut crowd = crowd().with(2);
    let (copy, neighbour) = (crowd.join("203.0.113.1", Some(1)), crowd.join("192.0.2.1", Some(9)));
    crowd.host.ban(crowd.id(1)).unwrap();
    crowd.run(TICK);
    assert_eq!([0, 1, copy, neighbour].map(|it| crowd.is_in(it)), [true, false, false, true]);
}

#[test]
fn a_hardware_id_cannot_be_changed_after_joining() {
    let mut crowd = crowd().with(1);
    crowd.forge(0, &Packet::Stream(ToHost::Identify(HardwareId([9; 16]))));
    assert_eq!(crowd.host.ban(crowd.id(0)).unwrap().hardware, Some(HardwareId([0; 16])));
}

#[test]
fn a_new_entry_in_the_list_puts_out_those_it_holds_for() {
    let mut crowd = crowd().with(1);
    let banned = crowd.join("2001:db8::5", None);
    let ban = Ban { name: String::new(), address: "2001:db8::1".parse().ok(), hardware: None };
    crowd.host.set_bans(vec![ban]);
    crowd.run(TICK);
    assert!(crowd.is_in(0) && !crowd.is_in(banned));
}

#[test]
fn nothing_bars_the_hosts_own_player() {
    let mut crowd = crowd();
    let ban = Ban { name: String::new(), address: "127.0.0.1".parse().ok(), hardware: None };
    crowd.host.set_bans(vec![ban]);
    let [own, second] = [(); 2].map(|()| crowd.join("127.0.0.1", None));
    assert!(crowd.is_in(own) && !crowd.is_in(second));
    assert_eq!(crowd.host.kick(crowd.id(own)), Err(Immune::HostsPlayer));
    assert_eq!(crowd.host.ban(crowd.id(own)), Err(Immune::HostsPlayer));
}
