//! Things to click or to walk through with keys, and the frame that pages share.

use egui::{
    Align2, Context, FocusDirection, Id, Key, Painter, Rect, Response, ScrollArea, Sense, Ui,
    UiBuilder, Vec2, vec2,
};

use super::lettering::letter;
use super::theme::*;

/// What the widgets of a frame have to tell.
#[derive(Clone, Default)]
pub(super) struct Notes {
    /// Each with its label and its place, and whether all of it shows.
    pub(super) targets: Vec<(String, Rect, bool)>,
    pub(super) has_clicked: bool,
    /// The focus is lit, and not what is under the mouse.
    by_keys: bool,
}

impl Notes {
    pub(super) fn with<T>(context: &Context, f: impl FnOnce(&mut Notes) -> T) -> T {
        context.data_mut(|it| f(it.get_temp_mut_or_default(Id::unique("notes"))))
    }

    /// Up and down go through the targets in order, so that none is out of a gamepad's reach.
    pub(super) fn begin(context: &Context, walks: bool) {
        let pressed = |key| context.input(|it| it.key_pressed(key));
        let moved =
            context.input(|it| it.pointer.delta() != Vec2::ZERO || it.pointer.any_pressed());
        let keyed =
            [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight, Key::Tab, Key::Enter]
                .into_iter()
                .any(pressed);
        Notes::with(context, |it| {
            *it = Notes { by_keys: keyed || (it.by_keys && !moved), ..Notes::default() }
        });
        for (key, way) in
            [(Key::ArrowUp, FocusDirection::Previous), (Key::ArrowDown, FocusDirection::Next)]
        {
            if walks && pressed(key) {
                context.memory_mut(|it| it.move_focus(way));
            }
        }
    }

    pub(super) fn use_keys(context: &Context) {
        Notes::with(context, |it| it.by_keys = true);
    }
}

/// Enters a widget in the notes, and returns whether it is lit.
pub(super) fn enrol(ui: &Ui, label: &str, rect: Rect, response: &Response) -> bool {
    if !ui.is_enabled() {
        return false;
    }
    let (shows, has_clicked) = (ui.clip_rect().expand(1.0).contains_rect(rect), response.clicked());
    let (is_first, by_keys) = Notes::with(ui.ctx(), |notes| {
        notes.targets.push((label.to_owned(), rect, shows));
        notes.has_clicked |= has_clicked;
        (notes.targets.len() == 1, notes.by_keys)
    });
    if is_first && by_keys && !response.lost_focus() && ui.memory(|it| it.focused().is_none()) {
        response.request_focus();
    }
    if by_keys && response.has_focus() && !shows {
        ui.scroll_to_rect(rect, None);
    }
    if by_keys { response.has_focus() } else { response.hovered() }
}

/// A plate that lights up. Its label is unique on the screen.
pub(super) fn target(ui: &Ui, rect: Rect, label: &str, sense: Sense) -> (Response, bool) {
    let response = ui.interact(rect, ui.make_persistent_id(label), sense);
    let is_lit = enrol(ui, label, rect, &response);
    light(ui, rect, is_lit);
    (response, is_lit)
}

pub(super) fn light(ui: &Ui, rect: Rect, is_lit: bool) {
    plate(ui.painter(), rect, if is_lit { LIT } else { PLATE });
    if is_lit {
        rim(ui.painter(), rect, AMBER);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    Plain,
    /// What most players came for, or the one that is chosen.
    Strong,
}

impl Tone {
    pub(super) fn strong_if(is_strong: bool) -> Tone {
        if is_strong { Tone::Strong } else { Tone::Plain }
    }
}

pub(super) fn button(ui: &Ui, rect: Rect, label: &str, tone: Tone) -> bool {
    aligned_button(ui, rect, label, tone, Align2::CENTER_CENTER)
}

fn aligned_button(ui: &Ui, rect: Rect, label: &str, tone: Tone, align: Align2) -> bool {
    let (response, is_lit) = target(ui, rect, label, Sense::click());
    if tone == Tone::Strong {
        plate(ui.painter(), rect, AMBER.lerp_to_gamma(TEXT, if is_lit { 0.45 } else { 0.0 }));
    }
    let colour = if tone == Tone::Strong { INK } else { TEXT };
    let inset = (rect.width() / 12.0).min(20.0);
    letter(ui.painter(), rect.shrink2(vec2(inset, 0.0)), align, label, rect.height() * 0.3, colour);
    response.clicked()
}

pub(super) fn keycap(painter: &Painter, rect: Rect, key: &str) {
    plate(painter, rect, AMBER);
    let size = rect.height() * 0.68;
    let width = lay_out(painter, key, size, f32::INFINITY, 1).size().x;
    write(
        painter,
        rect,
        Align2::CENTER_CENTER,
        key,
        (size * (rect.width() - 8.0) / width).min(size).floor(),
        INK,
    );
}

/// Buttons down from the top of the box, the first of them strong. Returns the one that was clicked.
pub(super) fn menu<T>(ui: &Ui, mut within: Rect, entries: Vec<(&str, T)>) -> Option<T> {
    let step = (within.height() / entries.len() as f32).clamp(TARGET + GAP, 58.0);
    let mut chosen = None;
    for (index, (label, value)) in entries.into_iter().enumerate() {
        let rect = within.cut_top(step).cut_top(TARGET.max(step - 2.0 * GAP));
        if aligned_button(ui, rect, label, Tone::strong_if(index == 0), Align2::LEFT_CENTER) {
            chosen = Some(value);
        }
    }
    chosen
}

/// The part of the screen that pages keep to.
pub(super) fn sheet(screen: Rect) -> Rect {
    let margin = ((screen.height() - 300.0) / 8.0).clamp(8.0, 40.0);
    Rect::from_center_size(
        screen.center(),
        (screen.size() - vec2(3.0, 2.0) * margin).min(vec2(940.0, 620.0)),
    )
}

/// The parts of a page that are left once its title is drawn.
pub(super) struct Sheet {
    pub(super) beside_title: Rect,
    pub(super) body: Rect,
    pub(super) foot: Rect,
    button_width: f32,
}

impl Sheet {
    pub(super) fn new(ui: &Ui, title: &str) -> Sheet {
        shade(ui.painter(), ui.max_rect(), VEIL);
        let mut body = sheet(ui.max_rect());
        let gap = if body.height() > 400.0 { 14.0 } else { 6.0 };
        let mut head = body.cut_top(26.0 + gap);
        let drawn = letter(
            ui.painter(),
            head.with_max_x(head.center().x + 80.0),
            Align2::LEFT_TOP,
            title,
            16.0 + gap * 0.7,
            TEXT,
        );
        ui.painter().hline(head.x_range(), head.bottom(), (1.0, EDGE));
        ui.painter().hline(drawn.x_range(), head.bottom(), (3.0, AMBER));
        head.min.x = drawn.right() + 24.0;
        let foot = body.cut_bottom(TARGET);
        let button_width = if head.height() > 36.0 { 180.0 } else { 140.0 };
        Sheet { beside_title: head, body: body.shrink2(vec2(0.0, gap)), foot, button_width }
    }

    pub(super) fn subtitle(&self, ui: &Ui, words: &str) {
        write(ui.painter(), self.beside_title, Align2::RIGHT_CENTER, words, BODY, DIM);
    }

    /// Narrows the buttons, if the foot has no room for this many.
    pub(super) fn make_room_for(&mut self, buttons: usize) {
        let share = (self.foot.width() + 2.0 * GAP) / buttons as f32 - 2.0 * GAP;
        self.button_width = self.button_width.min(share);
    }

    /// Down the left of the body.
    pub(super) fn tabs<T: Copy + PartialEq>(&mut self, ui: &Ui, open: &mut T, all: &[(T, &str)]) {
        let is_cramped = self.body.height() < all.len() as f32 * (TARGET + GAP) - GAP;
        let (width, columns) = (self.foot.width().min(820.0) * 0.22, 1 + usize::from(is_cramped));
        let mut tabs = self.body.cut_left(if is_cramped { width * 1.25 } else { width });
        self.body.cut_left(3.0 * GAP);
        for row in all.chunks(columns) {
            for (&(each, label), rect) in row.iter().zip(tabs.cut_top(TARGET).columns(columns, GAP))
            {
                if button(ui, rect, label, Tone::strong_if(each == *open)) {
                    *open = each;
                }
            }
            tabs.cut_top(GAP);
        }
    }

    /// The buttons go from each end of the foot towards its middle.
    pub(super) fn left_button(&mut self, ui: &Ui, label: &str) -> bool {
        let rect = self.foot.cut_left(self.button_width);
        self.foot.cut_left(2.0 * GAP);
        button(ui, rect, label, Tone::Plain)
    }

    pub(super) fn right_button(&mut self, ui: &Ui, label: &str, tone: Tone) -> bool {
        let rect = self.foot.cut_right(self.button_width);
        self.foot.cut_right(2.0 * GAP);
        button(ui, rect, label, tone)
    }
}

/// Rows that scroll inside the box. Each is taken with [`row`].
pub(super) fn list(ui: &mut Ui, within: Rect, name: &str, rows: impl FnOnce(&mut Ui)) {
    let mut inner = ui.new_child(UiBuilder::new().id_salt(name).max_rect(within));
    inner.shrink_clip_rect(within);
    ScrollArea::vertical().auto_shrink(false).animated(false).show(&mut inner, rows);
}

pub(super) fn row(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height)).1
}
