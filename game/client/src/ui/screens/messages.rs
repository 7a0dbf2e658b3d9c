//! The boxes in the middle of the screen: a notice to read, and a wait to cancel.

use std::time::Duration;

use egui::{Align2, Color32, Painter, Pos2, Rect, Ui, vec2};

use crate::app::{App, Notice, Order, Screen};
use crate::ui::lettering::letter;
use crate::ui::theme::*;
use crate::ui::widgets::{Tone, button};

/// Draws the box, and returns the row for its button.
pub(super) fn dialog(ui: &Ui, title: &str, colour: Color32, text: &str) -> Rect {
    const WIDTH: f32 = 520.0;
    let painter = ui.painter();
    shade(painter, ui.max_rect(), 0.5);
    let galley = lay_out(painter, text, BODY, WIDTH - 48.0, 10);
    let rect = Rect::from_center_size(ui.max_rect().center(), vec2(WIDTH, galley.size().y + 150.0));
    plate(painter, rect, PANEL);
    rim(painter, rect, EDGE);
    let mut inside = rect.shrink(24.0);
    letter(painter, inside.cut_top(38.0), Align2::LEFT_TOP, title, 20.0, colour);
    print(painter, inside.min, galley, TEXT);
    inside.cut_bottom(TARGET)
}

/// A light that runs along a row of five.
pub(super) fn pulse(painter: &Painter, centre: Pos2, now: Duration) {
    for index in 0..5 {
        let faded = (now.as_secs_f64() - f64::from(index) * 0.14).rem_euclid(1.0) as f32;
        let rect =
            Rect::from_center_size(centre + vec2((index - 2) as f32 * 20.0, 0.0), vec2(16.0, 8.0));
        plate(painter, rect, AMBER.lerp_to_gamma(LIT, faded.sqrt()));
    }
}

pub(crate) fn notice(ui: &Ui, notice: &Notice) -> Option<Order> {
    let mut foot = dialog(ui, notice.title, AMBER, &notice.text);
    button(ui, foot.cut_right(140.0), "OK", Tone::Strong).then_some(Order::Back)
}

pub(crate) fn waiting(ui: &Ui, app: &App, now: Duration) -> Option<Order> {
    let map = app.wanted_map().name;
    let shelved = app.lists.map(&map).or(app.session()?.custom_map().map(|it| &**it));
    let (title, text) = match app.screen() {
        Screen::Loading => (
            "Loading",
            shelved.map_or(map.clone(), |it| format!("{}. {}", it.title, it.description)),
        ),
        _ => ("One moment", app.session()?.title().to_owned()),
    };
    let mut foot = dialog(ui, title, TEXT, &text);
    pulse(ui.painter(), foot.left_center() + vec2(48.0, 0.0), now);
    button(ui, foot.cut_right(140.0), "Cancel", Tone::Plain).then_some(Order::Leave)
}
