//! What lies on the picture itself: the crosshair, the scope, wounds and the names over heads.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use glam::Vec3;
use redoubt_content::catalog;
use redoubt_netcode::Client;
use redoubt_render::Camera;
use redoubt_world::space::{aim_along, direction, heading};
use redoubt_world::{PLAYERS_SIDE, UnitView};

use super::Soldier;
use crate::app::App;
use crate::play::{Mark, Play, is_coop, own_player};
use crate::ui::lettering::letter;
use crate::ui::theme::*;
use crate::ui::voices;

/// The nearest teammates are marked, and the nearest of those are named if they are in range.
const MOST_MARKS: usize = 15;
const MOST_NAMES: usize = 6;
const NAME_RANGE: f32 = 45.0;
/// A weapon that strays this many degrees, or throws several pellets, has a ring.
const RING_SPREAD: f32 = 1.5;

/// Points on the screen for each unit of tangent from its centre.
fn focal(screen: Rect, camera: Camera) -> f32 {
    screen.height() / 2.0 / (camera.vertical_fov / 2.0).tan()
}

pub(super) fn project(screen: Rect, camera: Camera, point: Vec3) -> Option<Pos2> {
    let (ahead, right) = (direction(camera.aim), heading(camera.aim.yaw).cross(Vec3::Y));
    let offset = point - camera.eye;
    let depth = Some(offset.dot(ahead)).filter(|&it| it > 0.1)?;
    let across = vec2(offset.dot(right), -offset.dot(right.cross(ahead)));
    Some(screen.center() + across * focal(screen, camera) / depth).filter(|&it| screen.contains(it))
}

/// The way on the screen to a point that is off it. Down is behind.
pub(super) fn bearing(camera: Camera, point: Vec3) -> Vec2 {
    let (ahead, right) = (direction(camera.aim), heading(camera.aim.yaw).cross(Vec3::Y));
    let offset = point - camera.eye;
    let way =
        vec2(offset.dot(right), (-offset.dot(ahead)).max(0.0) - offset.dot(right.cross(ahead)));
    if way.length() > 1e-3 { way.normalized() } else { Vec2::DOWN }
}

/// With a dark edge, so that it shows on salt as well as at night.
fn stroke(painter: &Painter, points: Vec<Pos2>, width: f32, colour: Color32) {
    painter.add(Shape::line(
        points.clone(),
        Stroke::new(width + 2.2, Color32::from_black_alpha(colour.a() / 4 * 3)),
    ));
    painter.add(Shape::line(points, Stroke::new(width, colour)));
}

/// Angles go clockwise from the right.
fn arc(centre: Pos2, radius: f32, middle: f32, sweep: f32) -> Vec<Pos2> {
    (-6..=6).map(|it| centre + Vec2::angled(middle + sweep * it as f32 / 12.0) * radius).collect()
}

pub(super) fn crosshair(
    painter: &Painter,
    screen: Rect,
    play: &Play,
    soldier: Soldier,
    camera: Camera,
) {
    let centre = screen.center();
    let spoke = |angle: f32, from: f32, to: f32| {
        [from, to].map(|it| centre + Vec2::angled(angle) * it).to_vec()
    };
    let quarters = [0.0, 1.0, 2.0, 3.0].map(|it| it * TAU / 4.0);
    if let Some(def) = soldier.pawn.arms.weapon().map(|it| catalog().weapon(it)) {
        let spread = def.spread.to_radians().tan() * focal(screen, camera);
        for angle in quarters {
            let points = match def.bullets() {
                None => [(-5.0, 13.0), (0.0, 18.0), (5.0, 13.0)]
                    .map(|(side, out)| {
                        centre + Vec2::angled(angle) * out + Vec2::angled(angle).rot90() * side
                    })
                    .into(),
                Some(it) if it.count > 1 || def.spread > RING_SPREAD => {
                    arc(centre, spread.max(12.0), angle + TAU / 8.0, 1.1)
                }
                Some(_) if def.automatic => spoke(angle, spread.max(6.0), spread.max(6.0) + 7.0),
                Some(_) => spoke(angle, 4.0, 8.0),
            };
            stroke(painter, points, 1.5, TEXT);
        }
        painter.circle(centre, 1.2, TEXT, Stroke::new(1.1, Color32::from_black_alpha(190)));
    }
    if let Some(mark) = &play.news.mark {
        let (colour, length) = match mark.what {
            Mark::Shield => (SHIELD, 6.0),
            Mark::Flesh => (AMBER, 7.0),
            Mark::Kill => (DANGER, 12.0),
        };
        for angle in quarters {
            stroke(
                painter,
                spoke(angle + TAU / 8.0, 10.0, 10.0 + length),
                2.2,
                colour.gamma_multiply(mark.strength()),
            );
        }
    }
}

/// Clear inside one ellipse about the centre, and of a colour from another outwards.
fn vignette(painter: &Painter, screen: Rect, [clear, full]: [Vec2; 2], colour: Color32) {
    const SIDES: u32 = 64;
    let mut mesh = Mesh::default();
    let rings = [
        (clear, Color32::TRANSPARENT),
        (full, colour),
        (Vec2::splat(screen.size().length()), colour),
    ];
    for side in 0..SIDES {
        let way = Vec2::angled(side as f32 * TAU / SIDES as f32);
        rings.iter().for_each(|&(radii, colour)| {
            mesh.colored_vertex(screen.center() + way * radii, colour)
        });
        for ring in 0..2 {
            let [this, next] = [side, (side + 1) % SIDES].map(|it| it * 3 + ring);
            mesh.add_triangle(this, this + 1, next);
            mesh.add_triangle(next, this + 1, next + 1);
        }
    }
    painter.add(Shape::mesh(mesh));
}

pub(super) fn scope(painter: &Painter, screen: Rect, play: &Play) {
    if !play.is_scoped() {
        return;
    }
    let (centre, radius) = (screen.center(), screen.height() * 0.46);
    let darkness = (play.magnification() / 5.0).min(0.94);
    vignette(
        painter,
        screen,
        [0.93, 1.0].map(|it| Vec2::splat(radius * it)),
        INK.gamma_multiply(darkness),
    );
    painter.circle_stroke(centre, radius, Stroke::new(2.0, INK));
    for way in [Vec2::LEFT, Vec2::RIGHT, Vec2::DOWN, Vec2::UP] {
        for (from, width) in [(0.12, 0.8), (0.6, 2.5)] {
            painter.line_segment(
                [centre + way * radius * from, centre + way * radius],
                Stroke::new(width, INK),
            );
        }
    }
    let label = Rect::from_center_size(centre + vec2(radius + 36.0, 0.0), vec2(60.0, 14.0));
    letter(
        painter,
        label,
        Align2::CENTER_CENTER,
        &format!("{:.1}x", play.magnification()),
        11.0,
        AMBER,
    );
}

pub(super) fn wounds(
    painter: &Painter,
    screen: Rect,
    play: &Play,
    soldier: Soldier,
    camera: Camera,
) {
    if let Some(newest) = play.news.wounds.first().filter(|_| soldier.unit.vitals.shield == 0) {
        let colour = Color32::from_rgb(200, 16, 10).gamma_multiply(0.4 * newest.strength());
        vignette(painter, screen, [0.42, 0.72].map(|it| screen.size() * it), colour);
    }
    // A blow from straight above or below has no side to point to.
    for wound in play.news.wounds.iter().filter(|it| it.what.with_y(0.0).length() > 0.2) {
        let angle = camera.aim.yaw - aim_along(wound.what).yaw - TAU / 4.0;
        let (radius, colour) =
            (screen.height() * 0.2, DANGER.gamma_multiply(0.85 * wound.strength()));
        painter
            .add(Shape::line(arc(screen.center(), radius, angle, 0.6), Stroke::new(5.0, colour)));
        let tip = [(-0.07, 2.0), (0.0, 12.0), (0.07, 2.0)]
            .map(|(turn, out)| screen.center() + Vec2::angled(angle + turn) * (radius + out));
        painter.add(Shape::convex_polygon(tip.into(), colour, Stroke::NONE));
    }
}

/// Teammates show through walls.
pub(super) fn names(painter: &Painter, screen: Rect, client: &Client, camera: Camera) {
    let (game, Some(me), Some(scene)) = (client.game(), own_player(client), client.scene()) else {
        return;
    };
    let Some(team) = game.team_of(me).or(is_coop(game).then_some(PLAYERS_SIDE)) else { return };
    let colour = if is_coop(game) { SHIELD } else { team_colour(team) };
    let mates = scene
        .living()
        .filter(|it| it.appearance.team == Some(team) && it.appearance.player != Some(me));
    let seen = mates.filter_map(|it| {
        Some((
            it.eye().distance(camera.eye),
            project(screen, camera, it.eye() + Vec3::Y * 0.45)?,
            it,
        ))
    });
    let mut seen: Vec<_> = seen.collect();
    // A player counts for more than an ally.
    let is_actor = |it: &UnitView| it.appearance.player.is_none();
    seen.sort_by(|a, b| is_actor(a.2).cmp(&is_actor(b.2)).then(a.0.total_cmp(&b.0)));
    let mut labels: Vec<Rect> = Vec::new();
    for (distance, at, mate) in seen.into_iter().take(MOST_MARKS) {
        let points = [(-4.5, -6.0), (4.5, -6.0), (0.0, 0.0)]
            .map(|(x, y)| at + vec2(x, y) * if is_actor(mate) { 0.7 } else { 1.0 });
        painter.add(Shape::convex_polygon(
            points.into(),
            if is_actor(mate) { GOOD } else { colour },
            Stroke::new(0.8, INK),
        ));
        let player = mate.appearance.player.and_then(|it| client.game().players.get(&it));
        let Some(player) = player.filter(|_| labels.len() < MOST_NAMES && distance < NAME_RANGE)
        else {
            continue;
        };
        let galley = lay_out(painter, &player.profile.name, 13.0, 150.0, 1);
        let label = Rect::from_center_size(at - vec2(0.0, 15.0), galley.size());
        if labels.iter().all(|it| !it.expand2(vec2(7.0, 0.0)).intersects(label)) {
            plate(painter, label.expand2(vec2(3.0, 0.0)), GLASS.gamma_multiply(0.5));
            labels.push(print(painter, label.min, galley, colour.lerp_to_gamma(TEXT, 0.7)));
        }
    }
}

/// Over the heads of those who talk nearby. Only one who is in plain sight, so it gives nobody away.
pub(super) fn talkers(painter: &Painter, screen: Rect, app: &App, camera: Camera) {
    let Some(client) = app.client() else { return };
    let (game, Some((level, scene))) = (client.game(), client.level().zip(client.scene())) else {
        return;
    };
    let near = f32::from(game.voice.map_or(0, |it| it.near_metres));
    let others = app.company.talkers.iter().filter(|it| !game.own.contains(it));
    for head in others.filter_map(|&it| scene.unit_of(it)).map(|it| it.eye()) {
        if head.distance(camera.eye) < near
            && level.is_clear(camera.eye, head, 0.0)
            && let Some(at) = project(screen, camera, head + Vec3::Y * 0.45)
        {
            // It clears a teammate's name.
            let at = at
                - vec2(
                    0.0,
                    if game.own.iter().any(|&it| game.team_of(it).is_some()) { 38.0 } else { 12.0 },
                );
            painter.circle_filled(at, 13.0, GLASS);
            voices::talking(painter, at);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_at_the_top_right_of_the_view_is_drawn_there_and_one_behind_is_not() {
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(200.0, 100.0));
        let camera = Camera { eye: Vec3::ZERO, aim: Default::default(), vertical_fov: TAU / 4.0 };
        let drawn = project(screen, camera, Vec3::new(1.0, 0.5, -1.0)).unwrap();
        assert!(drawn.distance(Pos2::new(150.0, 25.0)) < 0.01);
        assert_eq!(project(screen, camera, Vec3::Z), None);
    }
}
