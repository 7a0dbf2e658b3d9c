//! Who is in the game, and on which team.

use std::collections::{BTreeMap, BTreeSet};

use redoubt_protocol::{GameMode, MAX_PLAYERS, MachineId, Player, PlayerId, Profile, Team};

use redoubt_world::PLAYERS_SIDE;

use crate::names::distinct;

#[derive(Default)]
pub(super) struct Roster {
    players: BTreeMap<PlayerId, Player>,
    /// Since they were last sent.
    changed: BTreeSet<PlayerId>,
    /// Ids are given in turn, so that a missile of someone who has left is not a newcomer's.
    next_id: usize,
    has_teams: bool,
    is_coop: bool,
}

impl Roster {
    pub(super) fn get(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(&id)
    }

    pub(super) fn name_of(&self, id: PlayerId) -> String {
        self.get(id).map(|it| it.profile.name.clone()).unwrap_or_default()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Player> {
        self.players.values()
    }

    pub(super) fn people(&self) -> impl Iterator<Item = &Player> {
        self.all().filter(|it| it.machine.is_some())
    }

    pub(super) fn len(&self) -> usize {
        self.players.len()
    }

    fn size_of(&self, team: Team) -> usize {
        self.all().filter(|it| it.team == Some(team)).count()
    }

    /// A person goes where there are fewest people, since bots make room and even the sides.
    fn team_for(&self, is_person: bool) -> Option<Team> {
        let people = |team| self.people().filter(|it| is_person && it.team == Some(team)).count();
        let smaller = Team::BOTH.into_iter().min_by_key(|&it| (people(it), self.size_of(it)));
        smaller.filter(|_| self.has_teams).or(self.is_coop.then_some(PLAYERS_SIDE))
    }

    /// None if every id is taken.
    pub(super) fn add(&mut self, machine: Option<MachineId>, profile: Profile) -> Option<Player> {
        let mut ids =
            (0..MAX_PLAYERS).map(|it| PlayerId(((self.next_id + it) % MAX_PLAYERS) as u8));
        let id = ids.find(|it| !self.players.contains_key(it))?;
        self.next_id = usize::from(id.0) + 1;
        let name = distinct(&profile.name, |name| self.all().any(|it| it.profile.name == name));
        let team = self.team_for(machine.is_some());
        let player = Player {
            id,
            machine,
            profile: Profile { name, ..profile },
            team,
            ready: machine.is_none(),
        };
        self.players.insert(id, player.clone());
        self.changed.insert(id);
        Some(player)
    }

    pub(super) fn remove(&mut self, id: PlayerId) -> Option<Player> {
        self.changed.remove(&id);
        self.players.remove(&id)
    }

    /// The bot whose going leaves the teams most even.
    pub(super) fn spare_bot(&self) -> Option<PlayerId> {
        let bots = self.all().filter(|it| it.machine.is_none());
        bots.max_by_key(|it| it.team.map(|team| self.size_of(team))).map(|it| it.id)
    }

    /// Whether a bot's going and another's coming would make the teams more even.
    pub(super) fn is_lopsided(&self) -> bool {
        let team = self.spare_bot().and_then(|id| self.players[&id].team);
        self.has_teams && team.is_some_and(|team| 2 * self.size_of(team) > self.len() + 1)
    }

    fn change(&mut self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        if let Some(player) = self.players.get_mut(&id) {
            let before = (player.team, player.ready);
            change(player);
            if (player.team, player.ready) != before {
                self.changed.insert(id);
            }
        }
    }

    /// With no team named, the player keeps theirs.
    pub(super) fn choose(&mut self, id: PlayerId, team: Option<Team>, ready: bool) {
        let team = team.filter(|_| self.has_teams);
        self.change(id, |player| (player.team, player.ready) = (team.or(player.team), ready));
    }

    /// Sets the teams up for a game of this mode. Those who have one keep it, and nobody is ready.
    pub(super) fn prepare(&mut self, mode: GameMode) {
        // After co-op everyone is on one side, so the teams are made anew.
        let keeps_teams = mode == GameMode::TeamDeathmatch && !self.is_coop;
        (self.has_teams, self.is_coop) = (mode == GameMode::TeamDeathmatch, mode == GameMode::Coop);
        if !keeps_teams {
            self.players
                .keys()
                .copied()
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|id| self.change(id, |it| it.team = None));
        }
        for id in self.players.keys().copied().collect::<Vec<_>>() {
            let Player { team, machine, .. } = self.players[&id];
            let team = team.or_else(|| self.team_for(machine.is_some()));
            self.change(id, |player| (player.team, player.ready) = (team, machine.is_none()));
        }
    }

    pub(super) fn take_changes(&mut self) -> Vec<Player> {
        std::mem::take(&mut self.changed).iter().map(|id| self.players[id].clone()).collect()
    }
}
