//! The main menu, quick play and the pause menu.

use egui::{Align2, Color32, Direction, Rect, Sense, Shape, Ui, vec2};
use redoubt_content::built_in_maps;
use redoubt_netcode::Phase;

use super::host::{MODES, SKILLS};
use super::round::summary;
use crate::app::{App, Order, Page, Shelved};
use crate::play::is_coop;
use crate::session::{HostOrder, Plan};
use crate::ui::chart::Charts;
use crate::ui::form::choice_at;
use crate::ui::lettering::{letter, logo};
use crate::ui::theme::*;
use crate::ui::widgets::{Sheet, menu, target};

/// Darkens the left of the screen. Returns the places of a title, a menu and a last line there.
fn wing(ui: &Ui) -> [Rect; 3] {
    let screen = ui.max_rect();
    let dark = [INK.gamma_multiply(0.92), Color32::TRANSPARENT];
    ui.painter().add(Shape::gradient_rect(screen.with_max_x(680.0), Direction::LeftToRight, dark));
    let room = ((screen.height() - 360.0) / 240.0).min(1.0);
    let mut rest = screen.shrink2(vec2(24.0 + 40.0 * room, 4.0 + 20.0 * room));
    let foot = rest.cut_bottom(18.0);
    rest.cut_top((screen.height() - 360.0) * 0.18);
    let title = rest.cut_top(42.0 + 30.0 * room);
    rest.cut_top(6.0 + 32.0 * room);
    [title, rest.cut_left(250.0 + 40.0 * room), foot]
}

pub(crate) fn main_menu(ui: &Ui, app: &App) -> Option<Order> {
    let [title, buttons, foot] = wing(ui);
    logo(ui.painter(), title);
    let name = format!("Playing as {}", app.settings.profile().name);
    write(
        ui.painter(),
        foot.with_max_x(foot.right() - 80.0),
        Align2::LEFT_BOTTOM,
        &name,
        SMALL,
        DIM,
    );
    write(ui.painter(), foot, Align2::RIGHT_BOTTOM, env!("CARGO_PKG_VERSION"), SMALL, TEXT);
    let entries = vec![
        ("Quick play", Order::Open(Page::Quick)),
        ("Campaign", Order::Open(Page::Campaign)),
        ("Host a game", Order::Open(Page::Host)),
        ("Join a game", Order::Open(Page::Join)),
        ("Settings", Order::Open(Page::Settings)),
        ("Quit", Order::Quit),
    ];
    menu(ui, buttons, entries)
}

pub(crate) fn pause(ui: &Ui, app: &App) -> Option<Order> {
    shade(ui.painter(), ui.max_rect(), 0.3);
    let [mut title, buttons, foot] = wing(ui);
    let (session, game) = (app.session()?, app.client()?.game());
    write(
        ui.painter(),
        title.cut_bottom(18.0),
        Align2::LEFT_BOTTOM,
        &summary(app.client()?),
        SMALL,
        DIM,
    );
    letter(ui.painter(), title, Align2::LEFT_TOP, &game.host_name, title.height() * 0.75, TEXT);
    let mut entries = vec![
        ("Resume", Order::Back),
        ("Players", Order::Open(Page::Players)),
        ("Settings", Order::Open(Page::Settings)),
    ];
    if game.phase == Phase::Playing {
        write(
            ui.painter(),
            foot,
            Align2::LEFT_BOTTOM,
            "The game goes on while this is open.",
            SMALL,
            DIM,
        );
        let end = if is_coop(game) { "End mission" } else { "End round" };
        entries.extend(session.is_host().then_some((end, Order::AsHost(HostOrder::End))));
    }
    entries.push((if session.is_host() { "Close game" } else { "Leave game" }, Order::Leave));
    menu(ui, buttons, entries)
}

pub(crate) fn quick_play(ui: &Ui, app: &mut App, charts: &mut Charts) -> Option<Order> {
    let mut sheet = Sheet::new(ui, "Quick play");
    write(
        ui.painter(),
        sheet.beside_title,
        Align2::RIGHT_CENTER,
        "Pick a map to play against bots",
        BODY,
        DIM,
    );
    let options = sheet.body.cut_bottom(TARGET);
    sheet.body.cut_bottom(sheet.body.height() / 30.0);
    let mut order = None;
    for (name, rect) in built_in_maps().zip(sheet.body.columns(built_in_maps().count(), 2.0 * GAP))
    {
        if target(ui, rect, name, Sense::click()).0.clicked() {
            order = Some(Order::QuickPlay(name.to_owned()));
        }
        if let Some(Shelved { map: Ok(map), .. }) = app.lists.maps.iter().find(|it| it.name == name)
        {
            charts.card(ui.painter(), rect, map);
        }
        tag(ui, rect, &format!("{} bots", Plan::quick_crowd(name) - 1));
    }
    let (mode, skill) = options.split_left_right_at_fraction(0.56);
    choice_at(
        ui,
        mode.with_max_x(mode.right() - 2.0 * GAP),
        "Game type",
        &mut app.settings.hosting.teams,
        &MODES,
    );
    choice_at(ui, skill, "Bot skill", &mut app.settings.hosting.bot_skill, &SKILLS);
    sheet.left_button(ui, "Back").then_some(Order::Back).or(order)
}

/// In the top right corner of a map's card.
pub(super) fn tag(ui: &Ui, card: Rect, words: &str) {
    let tag = Rect::from_min_size(card.right_top() + vec2(-74.0, 10.0), vec2(64.0, 20.0));
    ui.painter().rect_filled(tag, 0.0, PANEL);
    write(ui.painter(), tag, Align2::CENTER_CENTER, words, 13.0, TEXT);
}
