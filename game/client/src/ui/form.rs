//! The rows of a form: a label on the left, and a value that a click or an arrow key changes.

use egui::{
    Align2, Color32, EventFilter, FontId, Key, Rect, Response, Sense, Shape, Stroke, TextEdit, Ui,
    UiBuilder, vec2,
};

use super::theme::*;
use super::widgets::{Notes, enrol, light, row, target};
use crate::settings::Within;

const INSET: f32 = 14.0;

/// Writes the label, and returns the place of the value.
pub(super) fn caption(ui: &Ui, mut rect: Rect, label: &str) -> Rect {
    let value = rect.cut_right((rect.width() * 0.56).min(380.0));
    rect.cut_left(INSET);
    write(ui.painter(), rect, Align2::LEFT_CENTER, label, BODY, TEXT);
    value
}

/// -1 for the left arrow key and 1 for the right, which a focused row keeps for itself.
fn nudge(ui: &Ui, response: &Response) -> i64 {
    if !response.has_focus() {
        return 0;
    }
    let filter = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
    ui.memory_mut(|it| it.set_focus_lock_filter(response.id, filter));
    let presses = |key| ui.input(|it| it.num_presses(key)) as i64;
    let steps = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
    if steps != 0 {
        // The filter holds only from the second frame of a focus.
        ui.memory_mut(|it| it.move_focus(egui::FocusDirection::None));
        Notes::with(ui.ctx(), |it| it.has_clicked = true);
    }
    steps
}

/// A value between two arrows. Returns how many steps to move it.
pub(super) fn stepper(ui: &Ui, rect: Rect, label: &str, shown: &str, colour: Color32) -> i64 {
    let (response, is_lit) = target(ui, rect, label, Sense::click());
    let mut value = caption(ui, rect, label);
    let (less, more) = (value.cut_left(TARGET), value.cut_right(TARGET));
    for (arrow, way) in [(less, -1.0), (more, 1.0)] {
        let points =
            [(-3.0, -6.0), (3.0, 0.0), (-3.0, 6.0)].map(|(x, y)| arrow.center() + vec2(x * way, y));
        ui.painter()
            .add(Shape::line(points.into(), Stroke::new(2.0, if is_lit { AMBER } else { DIM })));
    }
    write(ui.painter(), value.expand2(vec2(12.0, 0.0)), Align2::CENTER_CENTER, shown, BODY, colour);
    match response.interact_pointer_pos() {
        _ if !response.clicked() => nudge(ui, &response),
        Some(at) if less.contains(at) => -1,
        _ => 1,
    }
}

/// The index that is some steps on from another, round and round.
pub(super) fn cycle(index: Option<usize>, steps: i64, count: usize) -> usize {
    index.map_or(0, |it| (it as i64 + steps).rem_euclid(count.max(1) as i64) as usize)
}

pub(super) fn choice_at<T: Clone + PartialEq>(
    ui: &Ui,
    rect: Rect,
    label: &str,
    value: &mut T,
    options: &[(T, &str)],
) {
    let index = options.iter().position(|it| it.0 == *value);
    let steps = stepper(ui, rect, label, index.map_or("", |it| options[it].1), AMBER);
    if let Some((next, _)) = options.get(cycle(index, steps, options.len())).filter(|_| steps != 0)
    {
        value.clone_from(next);
    }
}

pub(super) fn choice<T: Clone + PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    options: &[(T, &str)],
) {
    let rect = row(ui, TARGET);
    choice_at(ui, rect, label, value, options);
}

pub(super) fn switch(ui: &mut Ui, label: &str, value: &mut bool) {
    let rect = row(ui, TARGET);
    let (shown, colour) = if *value { ("On", AMBER) } else { ("Off", DIM) };
    *value ^= stepper(ui, rect, label, shown, colour) != 0;
}

/// A number that goes through `stops`, which rise. The file may have put it between two.
pub(super) fn count_at<const LEAST: u16, const MOST: u16>(
    ui: &Ui,
    rect: Rect,
    label: &str,
    value: &mut Within<LEAST, MOST>,
    stops: &[u16],
    words: impl Fn(u16) -> String,
) {
    let now = value.get();
    let next = match stepper(ui, rect, label, &words(now), AMBER) {
        0 => None,
        1.. => stops.iter().find(|&&it| it > now).or(stops.first()),
        _ => stops.iter().rfind(|&&it| it < now).or(stops.last()),
    };
    *value = next.map_or(*value, |&it| Within::nearest(it.into()));
}

pub(super) fn count<const LEAST: u16, const MOST: u16>(
    ui: &mut Ui,
    label: &str,
    value: &mut Within<LEAST, MOST>,
    stops: &[u16],
    words: impl Fn(u16) -> String,
) {
    let rect = row(ui, TARGET);
    count_at(ui, rect, label, value, stops, words);
}

pub(super) fn slider<const LEAST: u16, const MOST: u16>(
    ui: &mut Ui,
    label: &str,
    value: &mut Within<LEAST, MOST>,
    unit: &str,
) {
    const STEP: i64 = 5;
    let rect = row(ui, TARGET);
    let (response, _) = target(ui, rect, label, Sense::click_and_drag());
    let mut zone = caption(ui, rect, label);
    let figure = zone.cut_right(64.0).translate(vec2(-INSET, 0.0));
    let track = Rect::from_center_size(zone.center(), vec2(zone.width() - 36.0, 4.0));
    let range = f32::from(LEAST)..=f32::from(MOST);
    let began = ui
        .input(|it| it.pointer.press_origin())
        .or(response.interact_pointer_pos().filter(|_| response.clicked()));
    let number = match response
        .interact_pointer_pos()
        .filter(|_| began.is_some_and(|it| zone.contains(it)))
    {
        Some(at) => {
            (egui::remap(at.x, track.x_range(), range.clone()) / STEP as f32).round() as i64 * STEP
        }
        None => i64::from(value.get()) + nudge(ui, &response) * STEP,
    };
    *value = Within::nearest(number);
    let x = egui::remap(value.get().into(), range, track.x_range());
    ui.painter().rect_filled(track, 0.0, EDGE);
    ui.painter().rect_filled(track.with_max_x(x), 0.0, AMBER);
    plate(
        ui.painter(),
        Rect::from_center_size(egui::pos2(x, track.center().y), vec2(12.0, 22.0)),
        TEXT,
    );
    write(
        ui.painter(),
        figure,
        Align2::RIGHT_CENTER,
        &format!("{}{unit}", value.get()),
        BODY,
        AMBER,
    );
}

/// Text of up to `most_bytes`.
pub(super) fn field_at(
    ui: &mut Ui,
    rect: Rect,
    label: &str,
    text: &mut String,
    hint: &str,
    most_bytes: usize,
) -> Response {
    let id = ui.make_persistent_id(label);
    light(ui, rect, ui.memory(|it| it.has_focus(id)));
    let zone = caption(ui, rect, label).shrink2(vec2(INSET, 0.0));
    ui.painter().hline(zone.x_range(), zone.bottom() - 8.0, (1.0, EDGE));
    if text.is_empty() {
        write(ui.painter(), zone, Align2::LEFT_CENTER, hint, BODY, DIM.gamma_multiply(0.6));
    }
    let whole = ui.interact(rect, id.with("row"), Sense::CLICK);
    let edit = TextEdit::singleline(text)
        .id(id)
        .frame(egui::Frame::NONE)
        .font(FontId::proportional(BODY))
        .text_color(AMBER)
        .align(Align2::LEFT_CENTER)
        .min_size(zone.size())
        .desired_width(zone.width());
    let response = ui.new_child(UiBuilder::new().max_rect(zone)).add(edit);
    if whole.clicked() {
        response.request_focus();
    }
    text.truncate(text.floor_char_boundary(most_bytes));
    enrol(ui, label, rect, &response);
    response
}

pub(super) fn field(
    ui: &mut Ui,
    label: &str,
    text: &mut String,
    hint: &str,
    most_bytes: usize,
) -> Response {
    let rect = row(ui, TARGET);
    field_at(ui, rect, label, text, hint, most_bytes)
}

/// A line or two of explanation.
pub(super) fn remark(ui: &mut Ui, text: &str) {
    let galley = lay_out(ui.painter(), text, SMALL, ui.available_width() - 2.0 * INSET, 4);
    let rect = row(ui, galley.size().y + 2.0 * GAP);
    print(ui.painter(), rect.min + vec2(INSET, GAP), galley, DIM);
}
