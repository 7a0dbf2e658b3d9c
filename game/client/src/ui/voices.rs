//! The speaker icon, and the list of who is talking.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use redoubt_protocol::VoiceMode;
use redoubt_sound::Talk;

use super::Surroundings;
use super::theme::*;
use crate::app::App;

const ROW: f32 = 22.0;

fn horn(painter: &Painter, centre: Pos2, colour: Color32) {
    let cone = [(-4.5, -2.5), (0.0, -6.5), (0.0, 6.5), (-4.5, 2.5)].map(|it| centre + it.into());
    painter.add(Shape::convex_polygon(cone.into(), colour, Stroke::NONE));
    painter.rect_filled(
        Rect::from_center_size(centre - vec2(5.5, 0.0), vec2(4.0, 5.0)),
        0.0,
        colour,
    );
}

/// It is 16 points across, as is the next.
pub(super) fn talking(painter: &Painter, centre: Pos2) {
    horn(painter, centre, GOOD);
    for radius in [4.0, 7.5] {
        let wave = (-3..=3).map(|it| centre + Vec2::angled(it as f32 * 0.28) * radius);
        painter.add(Shape::line(wave.collect(), Stroke::new(1.5, GOOD)));
    }
}

pub(super) fn muted(painter: &Painter, centre: Pos2) {
    horn(painter, centre, DIM);
    for slope in [-3.0, 3.0] {
        painter
            .line_segment([centre + vec2(2.5, slope), centre + vec2(8.5, -slope)], (1.5, DANGER));
    }
}

/// Why the player's key for talking would do nothing.
pub(super) fn hindrance(app: &App, around: Surroundings) -> Option<&'static str> {
    let chat = app.chat_settings(false);
    match chat.host.filter(|it| it.mode != VoiceMode::Off) {
        None => Some("This host has voice off"),
        Some(_) if chat.talk == Talk::Off => Some("You have voice off"),
        Some(host) if chat.in_lobby && !host.in_lobby => Some("No voice between rounds"),
        Some(_) => around.microphone.is_none().then_some("No microphone"),
    }
}

/// Upwards from the bottom left of the box, as many as it holds.
pub(super) fn list(painter: &Painter, mut within: Rect, app: &App, around: Surroundings) {
    let Some(game) = app.client().map(|it| it.game()) else { return };
    let trouble = hindrance(app, around).filter(|_| app.company.wants_to_talk());
    let names = app.company.talkers.iter().filter_map(|id| {
        Some((
            &*game.players.get(id)?.profile.name,
            if game.own.contains(id) { AMBER } else { TEXT },
        ))
    });
    let fitting = (within.height() / ROW) as usize;
    for (text, colour) in trouble.map(|it| (it, DANGER)).into_iter().chain(names).take(fitting) {
        let galley = lay_out(painter, text, 13.0, within.width() - 38.0, 1);
        let rect = within.cut_bottom(ROW).cut_top(ROW - 2.0).cut_left(galley.size().x + 38.0);
        plate(painter, rect, GLASS);
        let icon = if colour == DANGER { muted } else { talking };
        icon(painter, rect.left_center() + vec2(15.0, 0.0));
        print(painter, rect.min + vec2(30.0, 2.0), galley, colour);
    }
}
