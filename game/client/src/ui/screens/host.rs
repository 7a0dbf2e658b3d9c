//! Setting up a game to host.

use egui::{Align2, Ui};
use redoubt_files::printable;
use redoubt_protocol::{Difficulty, MAX_NAME_BYTES};
use redoubt_server::words;
use redoubt_world::ExtraEnemies;

use crate::app::{App, Order, Page, Shelved};
use crate::settings::{Campaign, Hosting, Mode, Reach, Skill, Vehicles, Within};
use crate::ui::chart::Charts;
use crate::ui::form::{choice, count, cycle, field, remark, stepper, switch};
use crate::ui::theme::*;
use crate::ui::widgets::{Sheet, Tone, list, row};

pub(super) const MODES: [(Mode, &str); 2] =
    [(Mode::FreeForAll, "Free-for-all"), (Mode::TeamDeathmatch, "Teams")];
pub(super) const SKILLS: [(Skill, &str); 3] =
    [(Skill::Easy, "Easy"), (Skill::Normal, "Normal"), (Skill::Hard, "Hard")];
pub(super) const DIFFICULTIES: [(Difficulty, &str); 4] = [
    (Difficulty::Easy, "Easy"),
    (Difficulty::Normal, "Normal"),
    (Difficulty::Hard, "Hard"),
    (Difficulty::Merciless, "Merciless"),
];
pub(super) const TEAM_SIZES: [u16; 7] = [0, 2, 3, 4, 6, 8, 16];
const VEHICLES: [(Vehicles, &str); 3] =
    [(Vehicles::None, "None"), (Vehicles::Light, "Light"), (Vehicles::All, "All")];
const REACHES: [(Reach, &str); 3] = [
    (Reach::ThisComputer, "This computer"),
    (Reach::LocalNetwork, "Local network"),
    (Reach::AddressOnly, "Address only"),
];
const CROWDS: [u16; 14] = [0, 2, 4, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64, 128];

pub(crate) fn host(
    ui: &mut Ui,
    app: &mut App,
    charts: &mut Charts,
    port: &mut Option<String>,
) -> Option<Order> {
    let mut sheet = Sheet::new(ui, "Host a game");
    let (player, is_loopback) = (app.settings.profile().name, app.is_loopback());
    let own_maps =
        format!("Maps of your own go in {}", printable(&app.maps_folder().to_string_lossy()));
    let (hosting, maps) = (&mut app.settings.hosting, &app.lists.maps);
    if let Some(first) = maps
        .first()
        .filter(|_| app.lists.is_shelved() && maps.iter().all(|it| it.name != hosting.map))
    {
        hosting.map.clone_from(&first.name);
    }

    let card = sheet.body.cut_right(sheet.body.width() * 0.34);
    sheet.body.cut_right(2.0 * GAP);
    plate(ui.painter(), card, PLATE);
    match maps.iter().find(|it| it.name == hosting.map).map(|it| &it.map) {
        Some(Ok(map)) => charts.card(ui.painter(), card, map),
        Some(Err(problem)) => {
            _ = paragraph(ui.painter(), card.shrink(12.0), problem, SMALL, DANGER)
        }
        None => {}
    }
    let typed = port.get_or_insert_with(|| hosting.port.get().to_string());
    list(ui, sheet.body, "form", |ui| {
        rules(ui, hosting, maps);
        field(
            ui,
            "Server name",
            &mut hosting.server_name,
            &format!("{player}'s game"),
            MAX_NAME_BYTES,
        );
        count(ui, "Places", &mut hosting.max_players, &CROWDS[1..], |it| {
            words::count(it.into(), "player")
        });
        if is_loopback {
            choice(ui, "Open to", &mut Reach::ThisComputer, &REACHES[..1]);
        } else {
            choice(ui, "Open to", &mut hosting.open_to, &REACHES);
        }
        field(ui, "Port", typed, "", 8);
        remark(ui, &own_maps);
    });
    let port = typed.trim().parse::<i64>().ok().and_then(|it| Within::try_from(it).ok());
    hosting.port = port.unwrap_or(hosting.port);
    let (words, colour) = match if is_loopback { Reach::ThisComputer } else { hosting.open_to } {
        _ if port.is_none() => ("The port is a number from 1 to 65535", DANGER),
        Reach::ThisComputer => ("Only this computer can join", DIM),
        Reach::LocalNetwork => ("Your local network will see this game", DIM),
        Reach::AddressOnly => ("Players will need your address", DIM),
    };
    let starts =
        sheet.right_button(ui, "Open lobby", Tone::strong_if(port.is_some())) && port.is_some();
    let sets_up =
        sheet.right_button(ui, "Server setup", Tone::Plain).then_some(Order::Open(Page::Server));
    let goes_back = sheet.left_button(ui, "Back").then_some(Order::Back);
    write(ui.painter(), sheet.beside_title, Align2::RIGHT_CENTER, words, BODY, colour);
    starts.then_some(Order::Host).or(sets_up).or(goes_back)
}

fn rules(ui: &mut Ui, hosting: &mut Hosting, maps: &[Shelved]) {
    let titles: Vec<String> = maps
        .iter()
        .map(|it| {
            let title = it
                .map
                .as_ref()
                .ok()
                .filter(|_| !it.name.contains('/'))
                .map_or(&it.name, |it| &it.title);
            format!("{title}{}", if it.is_level() { " (co-op)" } else { "" })
        })
        .collect();
    let titled = maps.iter().zip(&titles).map(|(it, title)| (it.name.clone(), &**title));
    let or_none = |number: u16, words: String| if number == 0 { "None".to_owned() } else { words };
    choice(ui, "Map", &mut hosting.map, &titled.collect::<Vec<_>>());
    if maps.iter().any(|it| it.name == hosting.map && it.is_level()) {
        campaign_rules(ui, &mut hosting.campaign);
        return switch(ui, "Friendly fire", &mut hosting.friendly_fire);
    }
    choice(ui, "Game type", &mut hosting.mode, &MODES);
    count(ui, "Bots", &mut hosting.bots, &CROWDS, |it| or_none(it, format!("Fill to {it}")));
    choice(ui, "Bot skill", &mut hosting.bot_skill, &SKILLS);
    let scores = [0, 5, 10, 15, 20, 25, 35, 50, 75, 100, 200, 500];
    count(ui, "Score limit", &mut hosting.score_limit, &scores, |it| or_none(it, it.to_string()));
    let minutes = [0, 2, 5, 8, 10, 12, 15, 20, 30, 45, 60];
    count(ui, "Time limit", &mut hosting.time_limit_minutes, &minutes, |it| {
        or_none(it, words::count(it.into(), "minute"))
    });
    for (label, grenades) in [
        ("Frag grenades", &mut hosting.frag_grenades),
        ("Plasma grenades", &mut hosting.plasma_grenades),
    ] {
        count(ui, label, grenades, &[0, 1, 2, 3, 4], |it| or_none(it, it.to_string()));
    }
    choice(ui, "Vehicles", &mut hosting.vehicles, &VEHICLES);
    if hosting.has_teams() {
        switch(ui, "Friendly fire", &mut hosting.friendly_fire);
    }
}

fn campaign_rules(ui: &mut Ui, campaign: &mut Campaign) {
    choice(ui, "Difficulty", &mut campaign.difficulty, &DIFFICULTIES);
    count(ui, "Companion bots", &mut campaign.bots, &TEAM_SIZES, |it| {
        if it < 2 { "None".to_owned() } else { format!("Fill to {it}") }
    });

    let growing = [0, 10, 25, 50, 100, 200].map(ExtraEnemies::PerPlayer);
    let fixed = [2, 3, 4, 6, 8].map(ExtraEnemies::Times);
    let (stops, extras) = ([&growing[..], &fixed].concat(), &mut campaign.extra_enemies);
    let shown = match *extras {
        ExtraEnemies::PerPlayer(percent @ 1..) => format!("+{percent}% a teammate"),
        ExtraEnemies::Times(times @ 2..) => format!("{times} times as many"),
        _ => "None".to_owned(),
    };
    let rect = row(ui, TARGET);
    let steps = stepper(ui, rect, "Extra enemies", &shown, AMBER);
    if steps != 0 {
        *extras = stops[cycle(stops.iter().position(|it| it == extras), steps, stops.len())];
    }
}
