//! Setting up a game to host.

use egui::{Align2, Ui};
use redoubt_protocol::MAX_NAME_BYTES;
use redoubt_server::words;

use super::campaign;
use crate::app::{App, Order, Page, Shelved};
use crate::settings::{Hosting, Reach, Skill, Vehicles, Within};
use crate::ui::chart::Charts;
use crate::ui::form::{choice, count, field, switch};
use crate::ui::theme::*;
use crate::ui::widgets::{Sheet, Tone, list};

pub(super) const MODES: [(bool, &str); 2] = [(false, "Free-for-all"), (true, "Teams")];
pub(super) const SKILLS: [(Skill, &str); 3] =
    [(Skill::Easy, "Easy"), (Skill::Normal, "Normal"), (Skill::Hard, "Hard")];
const VEHICLES: [(Vehicles, &str); 3] =
    [(Vehicles::None, "None"), (Vehicles::Light, "Light"), (Vehicles::All, "All")];
const REACHES: [(Reach, &str); 3] = [
    (Reach::ThisComputer, "This computer"),
    (Reach::Lan, "Local network"),
    (Reach::ByAddress, "Address only"),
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
        field(ui, "Server name", &mut hosting.name, &format!("{player}'s game"), MAX_NAME_BYTES);
        count(ui, "Places", &mut hosting.places, &CROWDS[1..], |it| {
            words::count(it.into(), "player")
        });
        if is_loopback {
            choice(ui, "Open to", &mut Reach::ThisComputer, &REACHES[..1]);
        } else {
            choice(ui, "Open to", &mut hosting.reach, &REACHES);
        }
        field(ui, "Port", typed, "", 8);
    });
    let port = typed.trim().parse::<i64>().ok().and_then(|it| Within::try_from(it).ok());
    hosting.port = port.unwrap_or(hosting.port);
    let (remark, colour) = match if is_loopback { Reach::ThisComputer } else { hosting.reach } {
        _ if port.is_none() => ("The port is a number from 1 to 65535", DANGER),
        Reach::ThisComputer => ("Only this computer can join", DIM),
        Reach::Lan => ("Your local network will see this game", DIM),
        Reach::ByAddress => ("Players will need your address", DIM),
    };
    let starts =
        sheet.right_button(ui, "Open lobby", Tone::strong_if(port.is_some())) && port.is_some();
    let sets_up =
        sheet.right_button(ui, "Server setup", Tone::Plain).then_some(Order::Open(Page::Server));
    let goes_back = sheet.left_button(ui, "Back").then_some(Order::Back);
    write(ui.painter(), sheet.beside_title, Align2::RIGHT_CENTER, remark, BODY, colour);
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
        campaign::rules(ui, &mut hosting.campaign);
        return switch(ui, "Friendly fire", &mut hosting.friendly_fire);
    }
    choice(ui, "Game type", &mut hosting.teams, &MODES);
    count(ui, "Bots", &mut hosting.bots, &CROWDS, |it| or_none(it, format!("Fill to {it}")));
    choice(ui, "Bot skill", &mut hosting.bot_skill, &SKILLS);
    let scores = [0, 5, 10, 15, 20, 25, 35, 50, 75, 100, 200, 500];
    count(ui, "Score limit", &mut hosting.score_limit, &scores, |it| or_none(it, it.to_string()));
    let minutes = [0, 2, 5, 8, 10, 12, 15, 20, 30, 45, 60];
    count(ui, "Time limit", &mut hosting.minutes, &minutes, |it| {
        or_none(it, words::count(it.into(), "minute"))
    });
    for (label, grenades) in [
        ("Frag grenades", &mut hosting.frag_grenades),
        ("Plasma grenades", &mut hosting.plasma_grenades),
    ] {
        count(ui, label, grenades, &[0, 1, 2, 3, 4], |it| or_none(it, it.to_string()));
    }
    choice(ui, "Vehicles", &mut hosting.vehicles, &VEHICLES);
    if hosting.teams {
        switch(ui, "Friendly fire", &mut hosting.friendly_fire);
    }
}
