//! The host's settings for votes, voice and map sharing.

use egui::Ui;
use redoubt_protocol::VoiceMode;
use redoubt_server::words;

use crate::app::Order;
use crate::settings::{Hosting, Relay, Uploads, Votes};
use crate::ui::form::{choice, count, remark, switch};
use crate::ui::widgets::{Sheet, list};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ServerTab {
    #[default]
    Votes,
    Voice,
    Sharing,
}

impl ServerTab {
    pub(crate) const ALL: [(ServerTab, &str); 3] =
        [(ServerTab::Votes, "Votes"), (ServerTab::Voice, "Voice"), (ServerTab::Sharing, "Sharing")];
}

const VOICE_MODES: [(VoiceMode, &str); 5] = [
    (VoiceMode::Off, "Nobody"),
    (VoiceMode::TeamNear, "Team, if near"),
    (VoiceMode::AnyoneNear, "Anyone near"),
    (VoiceMode::Team, "Team"),
    (VoiceMode::TeamAndEnemiesNear, "Team, and enemies near"),
];

pub(crate) fn server(ui: &mut Ui, hosting: &mut Hosting, tab: &mut ServerTab) -> Option<Order> {
    let mut sheet = Sheet::new(ui, "Server setup");
    sheet.subtitle(ui, "For the games that you host");
    sheet.tabs(ui, tab, &ServerTab::ALL);
    list(ui, sheet.body, &format!("{tab:?}"), |ui| match tab {
        ServerTab::Votes => votes(ui, &mut hosting.votes),
        ServerTab::Voice => voice(ui, &mut hosting.voice),
        ServerTab::Sharing => sharing(ui, &mut hosting.sharing),
    });
    sheet.left_button(ui, "Back").then_some(Order::Back)
}

/// In the largest unit that says it exactly.
fn span(seconds: usize) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second")];
    let unit = units.into_iter().find(|it| seconds > 0 && seconds.is_multiple_of(it.0));
    unit.map_or("None".to_owned(), |(size, name)| words::count(seconds / size, name))
}

fn votes(ui: &mut Ui, votes: &mut Votes) {
    switch(ui, "Votes to kick", &mut votes.enabled);
    if !votes.enabled {
        return remark(ui, "You can still kick and ban players yourself.");
    }
    for (label, seconds) in [
        ("Time played to start one", &mut votes.played_to_start_seconds),
        ("Time played to vote", &mut votes.played_to_vote_seconds),
        ("Starter's cooldown", &mut votes.starter_cooldown_seconds),
        ("Target's cooldown", &mut votes.target_cooldown_seconds),
    ] {
        count(ui, label, seconds, &[0, 30, 60, 120, 180, 300, 600, 900, 1800, 3600], |it| {
            span(it.into())
        });
    }
    let minutes = [0, 5, 10, 15, 30, 60, 120, 360, 1440, 10_080];
    count(ui, "Time kept out", &mut votes.kept_out_minutes, &minutes, |it| {
        span(usize::from(it) * 60)
    });
    remark(
        ui,
        "A vote passes with more than half of the players, and at least two. The cooldowns follow one that fails.",
    );
}

fn voice(ui: &mut Ui, voice: &mut Relay) {
    choice(ui, "Who hears a player", &mut voice.mode, &VOICE_MODES);
    if voice.mode == VoiceMode::Off {
        return;
    }
    count(
        ui,
        "Near is within",
        &mut voice.near_metres,
        &[5, 10, 15, 20, 30, 40, 60, 100, 200],
        |it| format!("{it} m"),
    );
    count(ui, "Quality", &mut voice.quality_kbit, &[8, 12, 16, 24, 32, 48, 64], |it| {
        format!("{it} kbit/s")
    });
    switch(ui, "Voice in the lobby", &mut voice.in_lobby);
    remark(
        ui,
        "In the lobby, everyone hears everyone. In a free-for-all, everyone else is an enemy.",
    );
}

fn sharing(ui: &mut Ui, sharing: &mut Uploads) {
    switch(ui, "Send custom maps", &mut sharing.enabled);
    if !sharing.enabled {
        return remark(ui, "Only those who already have your custom map can play on it.");
    }
    count(
        ui,
        "Upload limit",
        &mut sharing.upload_mbit,
        &[1, 2, 4, 8, 16, 32, 64, 100, 250, 1000],
        |it| format!("{it} Mbit/s"),
    );
    remark(
        ui,
        "Those who join without your custom map get it from you and from each other. The limit is for all of them together.",
    );
}
