//! The main menu and the pause menu.

use egui::{Align2, Color32, Direction, Rect, Shape, Ui, vec2};
use redoubt_netcode::Phase;

use super::round::summary;
use crate::app::{App, Order, Page};
use crate::play::is_coop;
use crate::session::HostOrder;
use crate::ui::lettering::{letter, logo};
use crate::ui::theme::*;
use crate::ui::widgets::menu;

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
