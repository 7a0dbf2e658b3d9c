//! The console, which drops over the top of the screen.

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align2, EventFilter, FontId, Id, Key, RichText, ScrollArea, TextEdit, Ui, UiBuilder, vec2,
};

use crate::app::App;
use crate::ui::theme::*;

const MOST_TYPED: usize = 300;

pub(crate) fn console(ui: &mut Ui, app: &mut App) {
    let (font, id) = (FontId::monospace(13.0), Id::unique("console"));
    let rect = ui.max_rect().with_max_y((ui.max_rect().height() * 0.5).max(250.0));
    ui.painter().rect_filled(rect, 0.0, INK.gamma_multiply(0.95));
    ui.painter().hline(rect.x_range(), rect.bottom(), (2.0, AMBER));
    let mut rect = rect.shrink2(vec2(12.0, 6.0));
    let mut entry = rect.cut_bottom(22.0);

    let mut lines = ui.new_child(UiBuilder::new().id_salt("lines").max_rect(rect));
    lines.spacing_mut().item_spacing.y = 1.0;
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(&mut lines, |ui| {
        for line in app.console.lines() {
            ui.label(RichText::new(line).font(font.clone()).color(if line.starts_with('>') {
                DIM
            } else {
                TEXT
            }));
        }
    });

    let pressed = |key| ui.input(|it| it.key_pressed(key));
    let (has_entered, back) = (
        pressed(Key::Enter),
        isize::from(pressed(Key::ArrowUp)) - isize::from(pressed(Key::ArrowDown)),
    );
    ui.painter().text(
        entry.cut_left(14.0).left_center(),
        Align2::LEFT_CENTER,
        ">",
        font.clone(),
        AMBER,
    );
    ui.memory_mut(|it| it.request_focus(id));
    let edit = TextEdit::singleline(&mut app.console.typed)
        .id(id)
        .frame(egui::Frame::NONE)
        .font(font)
        .text_color(AMBER)
        .char_limit(MOST_TYPED)
        .return_key(None)
        .event_filter(EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            ..EventFilter::default()
        })
        .align(Align2::LEFT_CENTER)
        .min_size(entry.size());
    let mut state = edit
        .desired_width(entry.width())
        .show(&mut ui.new_child(UiBuilder::new().max_rect(entry)))
        .state;
    if back != 0 {
        app.console.recall(back);
        state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(
            app.console.typed.chars().count(),
        ))));
        state.store(ui.ctx(), id);
    }
    if has_entered {
        app.enter_command();
    }
}
