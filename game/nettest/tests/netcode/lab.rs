//! A session on a small map, with players who hold what they are told to.

use std::cell::{Cell, RefCell};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec3;
use redoubt_content::{catalog, load_map};
use redoubt_netcode::{
    Arena, Client, ClientEvent, Host, HostEvent, HostOptions, Parting, RoundPlan, TICK, Verdict,
};
use redoubt_nettest::{Conditions, Pilot, Session, Simulated};
use redoubt_protocol::{Buttons, Grant, Input, Packet, PlayerId, Profile, Skin, ToClient, ToHost};
use redoubt_world::space::aim_along;
use redoubt_world::{Cue, Event, Rules, Scene, UnitView, World};

pub(crate) const SECOND: Duration = Duration::from_secs(1);

pub(crate) fn link(round_trip_ms: u64, loss_percent: u8) -> Conditions {
    let round_trip = Duration::from_millis(round_trip_ms);
    Conditions { round_trip, loss: f64::from(loss_percent) / 100.0, ..Conditions::default() }
}

/// `solids` go beside a floor of 400 by 400 m, and `more` is further lines of the map.
pub(crate) fn arena(name: &str, solids: &str, more: &str) -> Arc<Arena> {
    let text = format!(
        "format = 1\ntitle = 'Lab'\n\
         solids = [{{ from = [-200, -1, -200], to = [200, 0, 200] }}, {solids}]\n\
         spawns = [{{ at = [90, 0, 90] }}, {{ at = [-90, 0, 90] }}]\n{more}"
    );
    Arena::new(name, Arc::new(load_map(&text).unwrap()))
}

pub(crate) fn plan(rules: Rules) -> RoundPlan {
    RoundPlan { arena: arena("lab", "", ""), rules }
}

/// The first player of a machine.
#[derive(Clone)]
pub(crate) struct Person {
    pub(crate) machine: usize,
    pub(crate) id: PlayerId,
    input: Rc<Cell<Input>>,
}

impl Person {
    pub(crate) fn set(&self, change: impl FnOnce(&mut Input)) {
        let mut input = self.input.get();
        change(&mut input);
        self.input.set(input);
    }
}

/// What a meddler has seen.
pub(crate) type Seen<T> = Rc<RefCell<Vec<T>>>;

pub(crate) struct Lab(Session);

impl Deref for Lab {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.0
    }
}

impl DerefMut for Lab {
    fn deref_mut(&mut self) -> &mut Session {
        &mut self.0
    }
}

/// Keeps the messages of a packet that pass, and returns whether any is left.
fn filter<M>(packet: &mut Packet<M>, keep: &mut impl FnMut(&mut M, bool) -> bool) -> bool {
    match packet {
        Packet::Stream(message) => keep(message, true),
        Packet::Datagram(messages) => {
            messages.retain_mut(|it| keep(it, false));
            !messages.is_empty()
        }
    }
}

/// `keep` gets each message to the host, and whether it is on the stream.
pub(crate) fn meddle_up(
    session: &mut Session,
    mut keep: impl FnMut(&mut ToHost, bool) -> bool + 'static,
) {
    session.meddler.up = Box::new(move |_, packet| filter(packet, &mut keep));
}

pub(crate) fn meddle_down(
    session: &mut Session,
    mut keep: impl FnMut(&mut ToClient, bool) -> bool + 'static,
) {
    session.meddler.down = Box::new(move |_, packet| filter(packet, &mut keep));
}

impl Lab {
    /// It waits in the lobby.
    pub(crate) fn hosting(
        options: HostOptions,
        first: RoundPlan,
        rest: Vec<RoundPlan>,
        link: Conditions,
    ) -> Lab {
        let network = match options.has_own_player {
            true => Simulated::with_the_first_on_loopback(),
            false => Simulated::default(),
        };
        let host = Host::new(options, first, rest, Duration::ZERO);
        let mut session = Session::new(host, Box::new(network), link);
        session.keeps_events = true;
        Lab(session)
    }

    pub(crate) fn lobby(rules: Rules) -> Lab {
        let options = HostOptions { lobby_wait: None, ..HostOptions::default() };
        Lab::hosting(options, plan(rules), Vec::new(), link(50, 0))
    }

    pub(crate) fn playing(solids: &str, more: &str, link: Conditions) -> Lab {
        Lab::playing_by(
            RoundPlan { arena: arena("lab", solids, more), rules: Rules::default() },
            link,
        )
    }

    pub(crate) fn playing_by(plan: RoundPlan, link: Conditions) -> Lab {
        let mut lab = Lab::hosting(HostOptions::default(), plan, Vec::new(), link);
        lab.host.start();
        lab
    }

    /// Adds a machine, and waits for nothing.
    pub(crate) fn dial(&mut self, names: &[&str], input: &Rc<Cell<Input>>) -> usize {
        let players = names.iter().map(|&name| {
            let input = Rc::clone(input);
            (
                Profile { name: name.to_owned(), skin: Skin(2) },
                Pilot::Script(Box::new(move |_| input.get())),
            )
        });
        self.0.join(players.collect())
    }

    /// A machine with one player, that has been welcomed.
    pub(crate) fn welcome(&mut self, name: &str) -> Person {
        let input = Rc::default();
        let machine = self.dial(&[name], &input);
        self.wait_for(|it| !it.machines[machine].players().is_empty());
        Person { machine, id: self.machines[machine].players()[0], input }
    }

    /// A player who stands here facing north, with their weapon up.
    pub(crate) fn enter(&mut self, feet: [f32; 3]) -> Person {
        let person = self.welcome("Tester");
        self.wait_for(|it| it.host.world().is_some_and(|it| it.pawn(person.id).is_some()));
        self.world_mut().place(person.id, feet.into());
        self.run(SECOND * 3 / 2);
        person
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, is_done: impl FnMut(&mut Session) -> bool) {
        assert!(self.run_until(30 * SECOND, is_done), "it did not happen");
    }

    pub(crate) fn arm(&mut self, person: &Person, name: &str) {
        let weapon = catalog().new_weapon(catalog().weapon_named(name).unwrap());
        self.world_mut().offer(person.id, Grant::Weapon(weapon));
        self.run(SECOND * 3 / 2);
    }

    pub(crate) fn press(
        &mut self,
        person: &Person,
        ticks: u32,
        button: fn(&mut Buttons) -> &mut bool,
    ) {
        person.set(|it| *button(&mut it.buttons) = true);
        self.run(TICK * ticks);
        person.set(|it| *button(&mut it.buttons) = false);
        self.run(TICK);
    }

    pub(crate) fn look_at(&self, person: &Person, point: Vec3) {
        let eye = self.client(person).pawn(person.id).unwrap().stance.eye();
        person.set(|it| it.aim = aim_along(point - eye));
    }

    /// Fires the long rifle at the victim's head, as the killer's machine shows it.
    pub(crate) fn snipe(&mut self, killer: &Person, victim: &Person) {
        self.look_at(killer, self.shown(killer, victim).eye());
        self.press(killer, 2, |it| &mut it.fire);
    }

    pub(crate) fn world(&self) -> &World {
        self.host.world().unwrap()
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        self.host.world_mut().unwrap()
    }

    pub(crate) fn client(&self, person: &Person) -> &Client {
        self.machines[person.machine].client.as_ref().unwrap()
    }

    pub(crate) fn client_mut(&mut self, person: &Person) -> &mut Client {
        self.machines[person.machine].client.as_mut().unwrap()
    }

    pub(crate) fn scene(&self, person: &Person) -> &Scene {
        self.client(person).scene().unwrap()
    }

    /// How one's machine shows the other.
    pub(crate) fn shown(&self, to: &Person, of: &Person) -> UnitView {
        *self.scene(to).unit_of(of.id).unwrap()
    }

    pub(crate) fn truly(&self, person: &Person) -> UnitView {
        *self.world().scene().unit_of(person.id).unwrap()
    }

    pub(crate) fn events_of(&self, machine: usize) -> impl Iterator<Item = &ClientEvent> {
        self.client_events.iter().filter(move |it| it.0 == machine).map(|it| &it.1)
    }

    pub(crate) fn cues<T>(&self, person: &Person, pick: impl Fn(Cue) -> Option<T>) -> Vec<T> {
        let cues = self
            .events_of(person.machine)
            .filter_map(|it| if let ClientEvent::Cue(cue) = it { Some(*cue) } else { None });
        cues.filter_map(pick).collect()
    }

    pub(crate) fn parting(&self, machine: usize) -> Option<Parting> {
        self.events_of(machine)
            .find_map(|it| if let ClientEvent::Parted(why) = it { Some(why.clone()) } else { None })
    }

    pub(crate) fn verdicts(&self) -> Vec<Verdict> {
        let all = self.host_events.iter();
        all.filter_map(|it| {
            if let HostEvent::Judged { verdict, .. } = it { Some(*verdict) } else { None }
        })
        .collect()
    }

    pub(crate) fn count(&self, wanted: fn(&Event) -> bool) -> usize {
        self.host_events
            .iter()
            .filter(|it| matches!(it, HostEvent::World(event) if wanted(event)))
            .count()
    }

    /// Keeps what `pick` makes of each packet to one machine, from now on.
    pub(crate) fn watch<T: 'static, I: IntoIterator<Item = T>>(
        &mut self,
        person: &Person,
        pick: impl Fn(&Packet<ToClient>) -> I + 'static,
    ) -> Seen<T> {
        let (seen, wanted) = (Seen::default(), person.machine);
        let kept = Rc::clone(&seen);
        self.meddler.down = Box::new(move |machine, packet| {
            kept.borrow_mut().extend(pick(packet).into_iter().filter(|_| machine == wanted));
            true
        });
        seen
    }
}
