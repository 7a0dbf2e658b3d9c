//! The boxes in the middle of the screen: a notice to read, and a wait or a download to cancel.

use std::time::Duration;

use egui::{Align2, Color32, Painter, Pos2, Rect, Ui, vec2};
use redoubt_protocol::CUSTOM_MAP_PREFIX;
use redoubt_server::words;

use crate::app::{App, Notice, Order, Screen};
use crate::session::Progress;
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
    let shelved =
        app.lists.maps.iter().find(|it| it.name == map).and_then(|it| it.map.as_ref().ok());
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

fn megabytes(bytes: u64) -> String {
    format!("{:.*}", if bytes < 1_000_000 { 2 } else { 1 }, bytes as f64 / 1e6)
}

/// The share that is done, and the same in words.
pub(super) fn progress_words(
    Progress { done_bytes, total_bytes, bytes_per_second, .. }: Progress,
) -> (f32, String) {
    if total_bytes == 0 {
        return (0.0, "waiting for the host".to_owned());
    }
    let mut text = format!("{} of {} MB", megabytes(done_bytes), megabytes(total_bytes));
    if let Some(seconds) = total_bytes.saturating_sub(done_bytes).checked_div(bytes_per_second) {
        let left = words::clock(u32::try_from(seconds).unwrap_or(u32::MAX));
        text += &format!(" · {} MB/s · {left} left", megabytes(bytes_per_second));
    }
    (done_bytes as f32 / total_bytes as f32, text)
}

pub(crate) fn downloading(ui: &Ui, app: &App) -> Option<Order> {
    let (progress, name) =
        (app.session()?.download()?, &app.client()?.game().settings.as_ref()?.map.name);
    let others = match progress.sources.saturating_sub(1) {
        0 => String::new(),
        count => format!(" and {}", words::count(count, "other player")),
    };
    let name = name.strip_prefix(CUSTOM_MAP_PREFIX).unwrap_or(name);
    // The last lines are room for the bar.
    let text = format!("The map \"{name}\" is coming from the host{others}.\n\n ");
    let mut foot = dialog(ui, "Downloading", TEXT, &text);
    let (share, words) = progress_words(progress);
    let mut above = foot.translate(vec2(0.0, -TARGET - 10.0));
    gauge(ui.painter(), above.cut_top(12.0), share, AMBER);
    write(
        ui.painter(),
        above.cut_right(50.0),
        Align2::RIGHT_CENTER,
        &format!("{:.0}%", share * 100.0),
        SMALL,
        AMBER,
    );
    write(ui.painter(), above, Align2::LEFT_CENTER, &words, SMALL, TEXT);
    let cancels = button(ui, foot.cut_right(140.0), "Cancel", Tone::Plain);
    write(
        ui.painter(),
        foot,
        Align2::LEFT_CENTER,
        "If you cancel, what has come is kept for next time.",
        13.0,
        DIM,
    );
    cancels.then_some(Order::Leave)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_is_told_before_there_is_a_size_or_a_speed() {
        let words = |done_bytes, total_bytes, bytes_per_second| {
            progress_words(Progress { done_bytes, total_bytes, bytes_per_second, sources: 1 })
        };
        assert_eq!(words(0, 0, 0), (0.0, "waiting for the host".into()));
        assert_eq!(words(0, 40_000, 0), (0.0, "0.00 of 0.04 MB".into()));
        assert_eq!(
            words(5_000_000, 20_000_000, 200_000),
            (0.25, "5.0 of 20.0 MB · 0.20 MB/s · 1:15 left".into())
        );
    }
}
