//! A world on a flat floor, with players who hold what they are told to.

use std::sync::Arc;

use glam::Vec3;
use redoubt_content::{catalog, load_map};
use redoubt_protocol::{
    Buttons, Command, Damage, GameMode, Grant, Input, KillingBlow, ObjectKind, PlayerId, Skin,
    Step, Team, WeaponKind,
};
use redoubt_world::space::aim_along;
use redoubt_world::{Deed, Entrant, Event, Level, ObjectView, Pawn, Rules, UnitView, World};

pub(crate) const SECOND: u32 = 30;

pub(crate) struct Yard {
    pub(crate) world: World,
    pub(crate) events: Vec<Event>,
    inputs: Vec<Input>,
}

pub(crate) fn weapon(name: &str) -> WeaponKind {
    catalog().weapon_named(name).unwrap()
}

/// `solids` go beside a floor of 200 by 200 m, and `more` is further lines of the map.
pub(crate) fn level(solids: &str, more: &str) -> Level {
    let text = format!(
        "format = 1\ntitle = 'Yard'\n\
         solids = [{{ from = [-100, -1, -100], to = [100, 0, 100] }}, {solids}]\n\
         spawns = [{{ at = [90, 0, 90], team = 'red' }}, {{ at = [-90, 0, 90], team = 'blue' }}]\n{more}"
    );
    Level::new(Arc::new(load_map(&text).unwrap()))
}

impl Yard {
    pub(crate) fn new(solids: &str, more: &str) -> Yard {
        Yard::with_rules(solids, more, Rules::default())
    }

    pub(crate) fn with_rules(solids: &str, more: &str, rules: Rules) -> Yard {
        Yard {
            world: World::new(level(solids, more), rules, 1),
            events: Vec::new(),
            inputs: Vec::new(),
        }
    }

    /// A player who has spawned. In a team game, even ones are red.
    pub(crate) fn spawn(&mut self, skin: Skin) -> PlayerId {
        let id = PlayerId(self.inputs.len() as u8);
        let has_teams = self.world.rules().mode == GameMode::TeamDeathmatch;
        let team = has_teams.then(|| Team::BOTH[self.inputs.len() % 2]);
        self.world.add_player(id, Entrant { skin, team, hosted: true });
        self.inputs.push(Input::default());
        self.run(2);
        id
    }

    /// A player here, facing north with their weapon up.
    pub(crate) fn add(&mut self, feet: [f32; 3]) -> PlayerId {
        let id = self.spawn(Skin(0));
        self.run(SECOND / 2);
        self.world.place(id, feet.into());
        self.run(1);
        id
    }

    pub(crate) fn arm(&mut self, player: PlayerId, name: &str) {
        if self.pawn(player).arms.weapon() != Some(weapon(name)) {
            self.world.offer(player, Grant::Weapon(catalog().new_weapon(weapon(name))));
            self.run(SECOND + 2);
        }
    }

    pub(crate) fn input(&mut self, player: PlayerId) -> &mut Input {
        &mut self.inputs[usize::from(player.0)]
    }

    pub(crate) fn look_at(&mut self, player: PlayerId, point: Vec3) {
        self.input(player).aim = aim_along(point - self.unit(player).eye());
    }

    /// Holds a button for some ticks, and then lets it go for one.
    pub(crate) fn press(
        &mut self,
        player: PlayerId,
        ticks: u32,
        button: fn(&mut Buttons) -> &mut bool,
    ) {
        *button(&mut self.input(player).buttons) = true;
        self.run(ticks);
        *button(&mut self.input(player).buttons) = false;
        self.run(1);
    }

    pub(crate) fn walk(&mut self, player: PlayerId, ticks: u32) {
        self.input(player).movement = [0.0, 1.0];
        self.run(ticks);
        self.input(player).movement = [0.0, 0.0];
    }

    #[track_caller]
    pub(crate) fn walk_until(&mut self, player: PlayerId, is_there: impl Fn(&Yard) -> bool) {
        let arrives = (0..10 * SECOND).any(|_| {
            self.walk(player, 1);
            is_there(self)
        });
        assert!(arrives);
    }

    /// Shoots the victim in the head until they are dead.
    pub(crate) fn kill(&mut self, killer: PlayerId, victim: PlayerId) {
        self.arm(killer, "longrifle");
        self.look_at(killer, self.unit(victim).eye());
        self.press(killer, SECOND, |it| &mut it.fire);
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            for (player, &input) in (0..).map(PlayerId).zip(&self.inputs) {
                let command = Command { input, grants: self.world.grants_offered(player) };
                self.world.command(player, Step(self.world.tick().0), &command);
            }
            self.world.step();
            self.events.extend(self.world.take_events());
        }
    }

    pub(crate) fn is_alive(&self, player: PlayerId) -> bool {
        self.world.pawn(player).is_some()
    }

    pub(crate) fn unit(&self, player: PlayerId) -> UnitView {
        *self.world.scene().unit_of(player).unwrap()
    }

    pub(crate) fn pawn(&self, player: PlayerId) -> Pawn {
        *self.world.pawn(player).unwrap().1
    }

    pub(crate) fn objects(&self, wanted: fn(ObjectKind) -> bool) -> Vec<ObjectView> {
        self.world.scene().objects.iter().filter(|it| wanted(it.kind)).copied().collect()
    }

    pub(crate) fn deeds(&self) -> Vec<Deed> {
        self.gather(
            |it| if let Event::Attacked { attack, .. } = it { Some(attack.deed) } else { None },
        )
    }

    pub(crate) fn damage(&self) -> Vec<Damage> {
        self.gather(|it| if let Event::Damaged { damage, .. } = it { Some(damage) } else { None })
    }

    pub(crate) fn blows(&self) -> Vec<KillingBlow> {
        self.gather(|it| if let Event::Killed(blow) = it { Some(blow) } else { None })
    }

    pub(crate) fn gather<T>(&self, pick: impl Fn(Event) -> Option<T>) -> Vec<T> {
        self.events.iter().copied().filter_map(pick).collect()
    }
}

#[track_caller]
pub(crate) fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}
