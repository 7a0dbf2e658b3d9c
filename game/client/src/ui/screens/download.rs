//! How far the host's map has come.

use egui::{Align2, Ui, vec2};
use redoubt_protocol::CUSTOM_MAP_PREFIX;
use redoubt_server::words;
use redoubt_share::Progress;

use super::messages::dialog;
use crate::app::{App, Order};
use crate::ui::theme::*;
use crate::ui::widgets::{Tone, button};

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
