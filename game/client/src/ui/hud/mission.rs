//! The HUD of co-op: the objective, what is said, cutscenes, and why the player has to wait.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use redoubt_netcode::Client;
use redoubt_protocol::{Cutscene, Goal};
use redoubt_render::Camera;

use super::sights::{bearing, project};
use super::{CORNER_WIDTH, banner, key_prompt};
use crate::app::App;
use crate::controls::Action;
use crate::play::{Viewing, show};
use crate::ui::lettering::letter;
use crate::ui::theme::*;

/// Each bar's share of the screen's height, and the seconds that it takes to come in.
const BAR: f32 = 0.12;
const BAR_SECONDS: f32 = 0.35;
/// A passage that is over sooner goes unmentioned.
const QUICK_PASSAGE_SECONDS: f32 = 0.6;
/// A marker that is out of view goes round an ellipse of this share of the screen.
const MARKER_ORBIT: Vec2 = vec2(0.34, 0.27);

/// A heading and some lines on a plate, placed in the box. Returns the plate's place.
fn plaque(
    painter: &Painter,
    within: Rect,
    align: Align2,
    [heading, text]: [&str; 2],
    size: f32,
    strength: f32,
) -> Rect {
    let body = lay_out(painter, text, size, within.width() - 24.0, 6);
    let head = lay_out(painter, heading, 13.0, within.width() - 24.0, 1);
    let rect = align.align_size_within_rect(
        vec2(body.size().x.max(head.size().x) + 24.0, body.size().y + 28.0),
        within,
    );
    plate(painter, rect, GLASS.gamma_multiply(strength));
    print(painter, rect.min + vec2(12.0, 5.0), head, AMBER.gamma_multiply(strength));
    print(painter, rect.min + vec2(12.0, 21.0), body, TEXT.gamma_multiply(strength));
    rect
}

/// The column between the corners.
fn middle(safe: Rect, most: f32) -> Rect {
    let width = (safe.width() - 2.0 * (CORNER_WIDTH + 10.0)).min(most);
    Rect::from_center_size(safe.center(), vec2(width, safe.height()))
}

pub(super) fn objective(painter: &Painter, safe: Rect, app: &App, client: &Client) {
    let mut free = middle(safe, 460.0);
    if let Some(objective) = &client.game().show.objective {
        free.min.y =
            plaque(painter, free, Align2::CENTER_TOP, ["Objective", &objective.text], 15.0, 1.0)
                .bottom()
                + GAP;
    }
    if let Some(checkpoint) = &app.play.news.checkpoint {
        let rect = Align2::CENTER_TOP.align_size_within_rect(vec2(124.0, 24.0), free);
        plate(painter, rect, GLASS.gamma_multiply(checkpoint.strength()));
        letter(
            painter,
            rect,
            Align2::CENTER_CENTER,
            "Checkpoint",
            10.0,
            GOOD.gamma_multiply(checkpoint.strength()),
        );
    }
}

/// Where the marker goes, and the way that it points if its place is out of view.
fn pin(screen: Rect, camera: Camera, place: glam::Vec3) -> (Pos2, Option<Vec2>) {
    match project(screen, camera, place)
        .filter(|&it| screen.shrink2(screen.size() * 0.06).contains(it))
    {
        Some(at) => (at, None),
        None => {
            let way = bearing(camera, place);
            (screen.center() + way * screen.size() * MARKER_ORBIT, Some(way))
        }
    }
}

pub(super) fn marker(painter: &Painter, screen: Rect, client: &Client, camera: Camera) {
    let Some(goal) = client.game().show.objective.as_ref().and_then(|it| it.goal) else { return };
    let Some(place) = client.level().and_then(|it| show::marker(goal, it)) else { return };
    let (at, way) = pin(screen, camera, place);
    // Faint under the crosshair, so that it hides nothing that is aimed at.
    let strength = egui::remap_clamp(at.distance(screen.center()), 20.0..=70.0, 0.45..=1.0);
    let colour = if matches!(goal, Goal::Fight(_) | Goal::Destroy(_)) { DANGER } else { AMBER }
        .gamma_multiply(strength);
    let diamond = |radius: f32| {
        [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|it| at + it * radius).to_vec()
    };
    painter.add(Shape::closed_line(
        diamond(8.0),
        Stroke::new(4.5, Color32::from_black_alpha(150).gamma_multiply(strength)),
    ));
    painter.add(Shape::closed_line(diamond(8.0), Stroke::new(2.0, colour)));
    painter.add(Shape::convex_polygon(diamond(3.0), colour, Stroke::NONE));
    if let Some(way) = way {
        let tip = [(14.0, -6.0), (22.0, 0.0), (14.0, 6.0)]
            .map(|(out, side)| at + way * out + way.rot90() * side);
        painter.add(Shape::convex_polygon(tip.into(), colour, Stroke::new(0.8, INK)));
    }
    let below = if way.is_some_and(|it| it.y > 0.3) { -20.0 } else { 20.0 };
    let label = Rect::from_center_size(at + vec2(0.0, below), vec2(46.0, 16.0));
    plate(painter, label, GLASS.gamma_multiply(0.8 * strength));
    write(
        painter,
        label,
        Align2::CENTER_CENTER,
        &format!("{:.0} m", place.distance(camera.eye)),
        13.0,
        TEXT.gamma_multiply(strength),
    );
}

/// A line of speech ends at the bottom of `above`.
pub(super) fn caption(painter: &Painter, screen: Rect, above: Rect, client: &Client) {
    let ticks = client.showing().map_or(0.0, |it| it.ticks());
    let Some((caption, strength)) = show::caption(&client.game().show, ticks) else { return };
    let within = Rect::from_center_size(
        above.center(),
        vec2((above.width() - 40.0).min(620.0), above.height()),
    );
    if let Some(speaker) = &caption.speaker {
        plaque(painter, within, Align2::CENTER_BOTTOM, [speaker, &caption.text], BODY, strength);
        return;
    }
    /// A longer title would be too small on one line.
    const MOST_LETTERED: usize = 40;
    let line = Rect::from_center_size(
        screen.center() - vec2(0.0, screen.height() * 0.14),
        vec2(screen.width() - 80.0, 40.0),
    );
    let colour = TEXT.gamma_multiply(strength);
    let backing = painter.add(Shape::Noop);
    let drawn = if caption.text.chars().count() <= MOST_LETTERED {
        letter(
            painter,
            line,
            Align2::CENTER_CENTER,
            &caption.text,
            (screen.height() / 18.0).min(32.0),
            colour,
        )
    } else {
        let galley = lay_out(painter, &caption.text, 22.0, within.width(), 6);
        print(painter, line.center() - galley.size() / 2.0, galley, colour)
    };
    let band = Rect::from_x_y_ranges(screen.x_range(), drawn.expand(18.0).y_range());
    painter.set(backing, Shape::rect_filled(band, 0.0, INK.gamma_multiply(0.45 * strength)));
    painter.hline(drawn.x_range(), drawn.bottom() + 10.0, (2.0, AMBER.gamma_multiply(strength)));
}

/// Returns the picture between the bars.
pub(super) fn letterbox(
    painter: &Painter,
    screen: Rect,
    app: &App,
    viewing: Viewing,
    cutscene: Cutscene,
) -> Rect {
    let (mut picture, height) =
        (screen, screen.height() * BAR * (viewing.seconds / BAR_SECONDS).min(1.0));
    let bars = [picture.cut_top(height), picture.cut_bottom(height)];
    bars.into_iter().for_each(|it| _ = painter.rect_filled(it, 0.0, Color32::BLACK));
    if viewing.can_be_skipped() {
        let Cutscene { skips, skips_needed, .. } = cutscene;
        let words = match viewing.has_asked_to_skip {
            _ if skips_needed <= 1 => "Skip".to_owned(),
            false => format!("Vote to skip: {skips} of {skips_needed}"),
            true => format!("You voted to skip: {skips} of {skips_needed}"),
        };
        let corner = bars[1].shrink2(vec2(20.0, 0.0));
        if viewing.has_asked_to_skip {
            write(painter, corner, Align2::RIGHT_CENTER, &words, SMALL, DIM);
        } else {
            key_prompt(
                painter,
                corner,
                Align2::RIGHT_CENTER,
                &app.key_for(Action::Interact),
                &words,
                SMALL,
            );
        }
    }
    picture
}

pub(super) fn spectating(painter: &Painter, safe: Rect, app: &App, client: &Client) {
    let Some(player) = app.play.watched().and_then(|it| client.game().players.get(&it)) else {
        return;
    };
    let mut rect = Align2::CENTER_BOTTOM.align_size_within_rect(vec2(380.0, 62.0), safe);
    plate(painter, rect, PANEL);
    rect = rect.shrink2(vec2(14.0, 7.0));
    let why = if app.play.news.death.is_some() {
        "You come back beside a teammate once it is safe"
    } else {
        "You join beside a teammate once it is safe"
    };
    write(painter, rect.cut_bottom(17.0), Align2::LEFT_CENTER, why, 13.0, DIM);
    let living = client
        .scene()
        .map_or(0, |it| it.living().filter(|it| it.appearance.player.is_some()).count());
    if living > 1 {
        rect.max.x = key_prompt(
            painter,
            rect,
            Align2::RIGHT_CENTER,
            &app.key_for(Action::Fire),
            "Next",
            13.0,
        )
        .left()
            - GAP;
    }
    write(
        painter,
        rect,
        Align2::LEFT_CENTER,
        &format!("Watching {}", player.profile.name),
        19.0,
        TEXT,
    );
}

/// Why the game does not go on, if it does not. Returns whether it said anything.
pub(super) fn holdup(painter: &Painter, screen: Rect, app: &App, client: &Client) -> bool {
    let game = client.game();
    match (&game.show.setback, app.play.passage()) {
        (Some(why), _) => banner(painter, screen, why, "Back to the last checkpoint"),
        (_, Some(seconds)) if seconds < QUICK_PASSAGE_SECONDS => {}
        (_, Some(_)) => {
            let words =
                if client.level().is_some() { "Waiting for the others to load" } else { "Loading" };
            plaque(
                painter,
                screen.with_max_y(screen.center().y - 50.0),
                Align2::CENTER_BOTTOM,
                ["One moment", words],
                BODY,
                1.0,
            );
        }
        _ if game.own.iter().any(|it| game.show.waiting_for_host.contains(it)) => {
            let words = ["Waiting for the host", "The team moves on when the host gets here"];
            plaque(
                painter,
                screen.with_max_y(screen.center().y - 50.0),
                Align2::CENTER_BOTTOM,
                words,
                BODY,
                1.0,
            );
        }
        _ => return false,
    }
    true
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn a_marker_that_is_out_of_view_stays_on_the_screen_and_points_the_way_to_turn() {
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(640.0, 360.0));
        let camera = Camera { eye: Vec3::ZERO, aim: Default::default(), vertical_fov: 1.0 };
        assert_eq!(pin(screen, camera, Vec3::NEG_Z), (screen.center(), None));
        for (place, way) in [
            (Vec3::X, Vec2::RIGHT),
            (Vec3::NEG_X, Vec2::LEFT),
            (Vec3::Z, Vec2::DOWN),
            (Vec3::Y, Vec2::UP),
            (Vec3::ZERO, Vec2::DOWN),
        ] {
            let (at, points) = pin(screen, camera, place);
            assert!(screen.contains(at) && points.unwrap().dot(way) > 0.99, "{place} {points:?}");
        }
    }
}
