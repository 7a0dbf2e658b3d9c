//! The look: slate plates with cut corners, lit in amber.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, Context, FontId, Galley, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2,
};
use redoubt_content::catalog;
use redoubt_protocol::{Skin, Team};

pub(super) const INK: Color32 = Color32::from_rgb(6, 13, 26);
pub(super) const PANEL: Color32 = Color32::from_rgba_premultiplied(11, 16, 24, 225);
/// Behind the HUD, which lets more of the world through.
pub(super) const GLASS: Color32 = Color32::from_rgba_premultiplied(8, 14, 24, 200);
pub(super) const PLATE: Color32 = Color32::from_rgba_premultiplied(24, 33, 46, 232);
pub(super) const LIT: Color32 = Color32::from_rgb(45, 61, 82);
pub(super) const EDGE: Color32 = Color32::from_rgb(72, 90, 112);
pub(super) const TEXT: Color32 = Color32::from_rgb(238, 242, 246);
pub(super) const DIM: Color32 = Color32::from_rgb(160, 175, 193);
pub(super) const AMBER: Color32 = Color32::from_rgb(255, 178, 56);
pub(super) const SHIELD: Color32 = Color32::from_rgb(104, 216, 255);
pub(super) const GOOD: Color32 = Color32::from_rgb(126, 226, 140);
pub(super) const DANGER: Color32 = Color32::from_rgb(255, 92, 78);

/// The least side of anything to click, in points: a fingertip.
pub(super) const TARGET: f32 = 44.0;
/// How much a page hides of the picture. Dim text has to read over sunlit salt.
pub(super) const VEIL: f32 = 0.83;
pub(super) const GAP: f32 = 4.0;
pub(super) const BODY: f32 = 17.0;
pub(super) const SMALL: f32 = 14.0;

pub(super) fn team_colour(team: Team) -> Color32 {
    match team {
        Team::Red => Color32::from_rgb(255, 112, 100),
        Team::Blue => Color32::from_rgb(112, 168, 255),
    }
}

pub(super) fn srgb(colour: [f32; 3]) -> Color32 {
    let [red, green, blue] = colour.map(|it| (it * 255.0) as u8);
    Color32::from_rgb(red, green, blue)
}

pub(super) fn skin_colour(skin: Skin) -> Color32 {
    srgb(catalog().skin(skin).colour)
}

/// For what egui draws itself: text fields and scroll bars.
pub(super) fn install(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|it| it.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(GAP, GAP);
        style.spacing.scroll = egui::style::ScrollStyle {
            bar_width: 8.0,
            foreground_color: true,
            ..egui::style::ScrollStyle::solid()
        };
        (style.interaction.selectable_labels, style.animation_time) = (false, 0.0);
        let visuals = &mut style.visuals;
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (AMBER, INK);
        (visuals.text_cursor.stroke.color, visuals.extreme_bg_color) = (AMBER, PLATE);
        visuals.widgets.inactive.fg_stroke.color = EDGE;
        visuals.widgets.inactive.corner_radius = egui::CornerRadius::ZERO;
    });
}

fn outline(rect: Rect) -> Vec<Pos2> {
    let (Rect { min, max }, cut) = (rect, (rect.size().min_elem() / 4.0).min(10.0));
    vec![
        pos2(min.x + cut, min.y),
        pos2(max.x, min.y),
        pos2(max.x, max.y - cut),
        pos2(max.x - cut, max.y),
        pos2(min.x, max.y),
        pos2(min.x, min.y + cut),
    ]
}

pub(super) fn plate(painter: &Painter, rect: Rect, fill: Color32) {
    painter.add(Shape::convex_polygon(outline(rect), fill, Stroke::NONE));
}

pub(super) fn rim(painter: &Painter, rect: Rect, colour: Color32) {
    painter.add(Shape::closed_line(outline(rect.shrink(0.75)), Stroke::new(1.5, colour)));
}

/// A bar that is filled from the left, by a share from 0 to 1.
pub(super) fn gauge(painter: &Painter, rect: Rect, share: f32, colour: Color32) {
    painter.rect_filled(rect, 0.0, LIT);
    painter.rect_filled(rect.split_left_right_at_fraction(share.clamp(0.0, 1.0)).0, 0.0, colour);
}

/// Darkens what is behind, by a share from 0 to 1.
pub(super) fn shade(painter: &Painter, rect: Rect, share: f32) {
    if share > 0.0 {
        painter.rect_filled(rect, 0.0, INK.gamma_multiply(share.min(1.0)));
    }
}

/// Text that ends in an ellipsis if it needs more than `rows` lines.
pub(super) fn lay_out(
    painter: &Painter,
    text: &str,
    size: f32,
    width: f32,
    rows: usize,
) -> Arc<Galley> {
    let mut job =
        LayoutJob::simple(text.to_owned(), FontId::proportional(size), Color32::PLACEHOLDER, width);
    job.wrap =
        TextWrapping { max_width: width, max_rows: rows, break_anywhere: rows == 1, ..job.wrap };
    painter.layout_job(job)
}

/// The font is light, so it is struck twice. Pale text has a shadow, to stand out from the world.
pub(super) fn print(painter: &Painter, at: Pos2, galley: Arc<Galley>, colour: Color32) -> Rect {
    if colour.r().max(colour.b()) > colour.a() / 3 {
        let shadow = Color32::from_black_alpha(colour.a() / 4 * 3);
        painter.galley(at + vec2(1.0, 1.0), galley.clone(), shadow);
    }
    painter.galley(at, galley.clone(), colour);
    painter.galley(at, galley.clone(), colour);
    Rect::from_min_size(at, galley.size())
}

/// One line, placed in a box and cut to its width.
pub(super) fn write(
    painter: &Painter,
    within: Rect,
    align: Align2,
    text: &str,
    size: f32,
    colour: Color32,
) -> Rect {
    let galley = lay_out(painter, text, size, within.width(), 1);
    print(painter, align.align_size_within_rect(galley.size(), within).min, galley, colour)
}

/// As many lines as the box holds, from its top left.
pub(super) fn paragraph(
    painter: &Painter,
    within: Rect,
    text: &str,
    size: f32,
    colour: Color32,
) -> Rect {
    let rows = (within.height() / (size * 1.15)).max(1.0) as usize;
    print(painter, within.min, lay_out(painter, text, size, within.width(), rows), colour)
}

/// Cutting pieces off a rectangle, which is how the screens are laid out.
pub(super) trait Cut {
    fn cut_top(&mut self, height: f32) -> Rect;
    fn cut_bottom(&mut self, height: f32) -> Rect;
    fn cut_left(&mut self, width: f32) -> Rect;
    fn cut_right(&mut self, width: f32) -> Rect;
    /// Equal columns, with a gap between.
    fn columns(self, count: usize, gap: f32) -> impl Iterator<Item = Rect>;
}

impl Cut for Rect {
    fn cut_top(&mut self, height: f32) -> Rect {
        let (top, rest) = self.split_top_bottom_at_y(self.min.y + height);
        *self = rest;
        top
    }

    fn cut_bottom(&mut self, height: f32) -> Rect {
        let (rest, bottom) = self.split_top_bottom_at_y(self.max.y - height);
        *self = rest;
        bottom
    }

    fn cut_left(&mut self, width: f32) -> Rect {
        let (left, rest) = self.split_left_right_at_x(self.min.x + width);
        *self = rest;
        left
    }

    fn cut_right(&mut self, width: f32) -> Rect {
        let (rest, right) = self.split_left_right_at_x(self.max.x - width);
        *self = rest;
        right
    }

    fn columns(self, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
        let step = (self.width() + gap) / count as f32;
        let size = vec2(step - gap, self.height());
        (0..count).map(move |it| Rect::from_min_size(self.min + vec2(step * it as f32, 0.0), size))
    }
}
