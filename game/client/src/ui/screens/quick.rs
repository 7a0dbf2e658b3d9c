//! Quick play and the campaign: a card for each map, which starts it with one click.

use egui::{Align2, Rect, Sense, Ui, vec2};
use redoubt_content::{built_in_levels, built_in_maps};
use redoubt_server::words;

use super::host::{DIFFICULTIES, MODES, SKILLS, TEAM_SIZES};
use crate::app::{App, Order, Page};
use crate::session::Plan;
use crate::ui::chart::Charts;
use crate::ui::form::{choice_at, count_at};
use crate::ui::theme::*;
use crate::ui::widgets::{Sheet, Tone, target};

/// Each map comes with the words for its corner. Returns the places of two rows of a form too.
fn cards(
    ui: &Ui,
    sheet: &mut Sheet,
    app: &App,
    charts: &mut Charts,
    maps: &[(&str, String)],
) -> (Option<Order>, [Rect; 2]) {
    let (left, right) = sheet.body.cut_bottom(TARGET).split_left_right_at_fraction(0.53);
    sheet.body.cut_bottom(sheet.body.height() / 30.0);
    let mut order = None;
    for ((name, words), rect) in maps.iter().zip(sheet.body.columns(maps.len(), 2.0 * GAP)) {
        if target(ui, rect, name, Sense::click()).0.clicked() {
            order = Some(Order::QuickPlay((*name).to_owned()));
        }
        if let Some(map) = app.lists.map(name) {
            charts.card(ui.painter(), rect, map);
        }
        let tag = Rect::from_min_size(rect.right_top() + vec2(-74.0, 10.0), vec2(64.0, 20.0));
        ui.painter().rect_filled(tag, 0.0, PANEL);
        write(ui.painter(), tag, Align2::CENTER_CENTER, words, 13.0, TEXT);
    }
    (order, [left.with_max_x(left.right() - 2.0 * GAP), right])
}

pub(crate) fn quick_play(ui: &Ui, app: &mut App, charts: &mut Charts) -> Option<Order> {
    let mut sheet = Sheet::new(ui, "Quick play");
    sheet.subtitle(ui, "Pick a map to play against bots");
    let maps = built_in_maps().map(|it| (it, format!("{} bots", Plan::quick_crowd(it) - 1)));
    let (order, [left, right]) = cards(ui, &mut sheet, app, charts, &maps.collect::<Vec<_>>());
    let hosting = &mut app.settings.hosting;
    choice_at(ui, left, "Game type", &mut hosting.mode, &MODES);
    choice_at(ui, right, "Bot skill", &mut hosting.bot_skill, &SKILLS);
    sheet.left_button(ui, "Back").then_some(Order::Back).or(order)
}

pub(crate) fn campaign(ui: &Ui, app: &mut App, charts: &mut Charts) -> Option<Order> {
    let mut sheet = Sheet::new(ui, "Campaign");
    sheet.subtitle(ui, "Pick a level to start");
    let levels: Vec<_> = built_in_levels().zip((1..).map(|it| format!("Level {it}"))).collect();
    let (mut order, [left, right]) = cards(ui, &mut sheet, app, charts, &levels);
    let hosting = &mut app.settings.hosting;
    choice_at(ui, left, "Difficulty", &mut hosting.campaign.difficulty, &DIFFICULTIES);
    count_at(ui, right, "Companions", &mut hosting.campaign.bots, &TEAM_SIZES, |it| match it {
        0 | 1 => "None".to_owned(),
        team => words::count(usize::from(team) - 1, "bot"),
    });
    if sheet.right_button(ui, "With others", Tone::Plain) {
        if let Some((first, _)) = levels.first().filter(|_| !app.lists.is_level(&hosting.map)) {
            (*first).clone_into(&mut hosting.map);
        }
        order = Some(Order::Open(Page::Host));
    }
    sheet.left_button(ui, "Back").then_some(Order::Back).or(order)
}
