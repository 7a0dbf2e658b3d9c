//! Co-op as the host runs it: the campaign's turn in each tick, and a new round for each zone.

use std::time::Duration;

use redoubt_bots::Navigation;
use redoubt_campaign::{Campaign, Member, News};
use redoubt_protocol::{ConnectionId, CutsceneId, Show, ToClient};
use redoubt_world::{Event, World};

use super::machines::Stage;
use super::{Host, HostEvent};

/// The longest that everyone waits for a machine to load a zone. A slower one joins late.
pub const ZONE_WAIT: Duration = Duration::from_secs(20);

pub(super) struct Coop {
    campaign: Campaign,
    opening: Opening,
    /// The world's, since the campaign's last turn.
    pub(super) events: Vec<Event>,
    /// What the machines in the round have.
    pub(super) show: Show,
}

/// How far a round has got with letting its first players in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opening {
    /// The world stands still, and nobody enters.
    Waiting {
        until: Duration,
    },
    /// The campaign has yet to begin, so that it begins with everyone there.
    Admitting,
    Done,
}

impl Coop {
    pub(super) fn new(campaign: Campaign, now: Duration) -> Coop {
        let opening = Opening::Waiting { until: now + ZONE_WAIT };
        Coop { campaign, opening, events: Vec::new(), show: Show::default() }
    }

    pub(super) fn is_waiting(&self) -> bool {
        matches!(self.opening, Opening::Waiting { .. })
    }

    /// Returns what every machine in the round has to be told.
    pub(super) fn take_turn(
        &mut self,
        (world, navigation): (&mut World, &Navigation),
        party: &[Member],
        events: &mut Vec<HostEvent>,
    ) -> Vec<ToClient> {
        if self.opening != Opening::Done {
            return Vec::new();
        }
        self.campaign.step(world, navigation, party, &std::mem::take(&mut self.events));
        let mut messages = Vec::new();
        if *self.campaign.show() != self.show {
            self.show.clone_from(self.campaign.show());
            messages.push(ToClient::Show(Box::new(self.show.clone())));
        }
        for news in self.campaign.take_news() {
            if let News::Happened(happening) = news {
                messages.push(ToClient::Happened(happening));
            }
            events.push(HostEvent::Campaign(news));
        }
        messages
    }
}

impl Host {
    /// What the level's script shows. None but in a round of co-op.
    pub fn show(&self) -> Option<&Show> {
        Some(&self.round.as_ref()?.coop.as_ref()?.show)
    }

    pub(super) fn vote_to_skip(&mut self, from: ConnectionId, cutscene: CutsceneId) {
        let coop = self.round.as_mut().and_then(|it| it.coop.as_mut());
        if let Some((coop, machine)) = coop.zip(self.machines.all[&from].id) {
            coop.campaign.vote_to_skip(machine, cutscene);
        }
    }

    pub(super) fn open_zone(&mut self) {
        let Some(round) = &mut self.round else { return };
        let Some(coop) = &mut round.coop else { return };
        let all_have_loaded = || self.machines.joined().all(|it| it.1.stage() != Stage::Loading);
        coop.opening = match coop.opening {
            Opening::Waiting { until } if self.now >= until || all_have_loaded() => {
                Opening::Admitting
            }
            Opening::Admitting if round.queue.is_empty() => Opening::Done,
            same => same,
        };
    }

    /// Goes on to the zone or the checkpoint that the campaign calls for, if it calls for one.
    pub(super) fn change_zone(&mut self) {
        let Some(round) = self.round.as_mut().filter(|it| !it.is_over()) else { return };
        let zone = round.coop.as_ref().and_then(|it| it.campaign.next_zone());
        let Some(level) = zone.and_then(|it| self.rotation[0].arena.zone(it)) else { return };
        let Some(Coop { mut campaign, .. }) = round.coop.take() else { return };
        let world = campaign.change(&round.world, level.clone());
        self.events.extend(campaign.take_news().into_iter().map(HostEvent::Campaign));
        self.events.push(HostEvent::ZoneStarted(level.zone_id()));
        self.begin_round(world, Some(campaign));
    }
}
