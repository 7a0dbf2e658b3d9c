//! The bottom corners: shield and health on the left, weapons and grenades on the right.

use std::time::Duration;

use egui::{Align2, Color32, Painter, Rect, Shape, Stroke, vec2};
use redoubt_content::catalog;
use redoubt_protocol::{GrenadeKind, Grenades, WeaponKind};
use redoubt_world::{Hands, Task};

use super::Soldier;
use crate::ui::lettering::letter;
use crate::ui::theme::*;

const PANEL_SIZE: egui::Vec2 = vec2(210.0, 58.0);
/// A fresh overshield, in hundredths of a shield.
const FULL_OVERSHIELD: f32 = 200.0;
/// A gauge turns red below this share.
const LOW: f32 = 0.3;

/// A row of slanted cells, filled from the left.
fn bar(painter: &Painter, rect: Rect, cells: usize, share: f32, colour: Color32, empty: Color32) {
    let lean = rect.height() * 0.3;
    let slab = |rect: Rect, colour| {
        let points = vec![
            rect.left_top() + vec2(lean, 0.0),
            rect.right_top() + vec2(lean, 0.0),
            rect.right_bottom(),
            rect.left_bottom(),
        ];
        painter.add(Shape::convex_polygon(points, colour, Stroke::NONE));
    };
    for (index, cell) in rect.with_max_x(rect.right() - lean).columns(cells, 2.0).enumerate() {
        slab(cell, empty);
        let filled = (share * cells as f32 - index as f32).min(1.0) * cell.width();
        if filled > 0.5 {
            slab(cell.with_max_x(cell.left() + filled), colour);
        }
    }
}

fn panel(painter: &Painter, rect: Rect) -> Rect {
    plate(painter, rect, GLASS);
    rect.shrink2(vec2(12.0, 9.0))
}

pub(super) fn vitals(
    painter: &Painter,
    mut safe: Rect,
    Soldier { pawn, unit, scene }: Soldier,
    now: Duration,
) {
    let mut corner = safe.cut_left(PANEL_SIZE.x);
    let mut rest = panel(painter, corner.cut_bottom(PANEL_SIZE.y));
    let [shield, health] = [unit.vitals.shield, unit.vitals.health].map(|it| f32::from(it) / 100.0);
    let (mut upper, mut lower) = (rest.cut_top(20.0), rest.cut_bottom(12.0));

    let is_blinking = shield == 0.0 && now.as_millis() % 500 < 250;
    let badge = upper.cut_left(22.0).left_center() + vec2(7.0, 0.0);
    let points = [(-7.0, -8.0), (7.0, -8.0), (7.0, 2.0), (0.0, 9.0), (-7.0, 2.0)]
        .map(|(x, y)| badge + vec2(x, y));
    painter.add(Shape::convex_polygon(
        points.into(),
        if shield == 0.0 { DANGER } else { SHIELD },
        Stroke::NONE,
    ));
    let (colour, empty) = (
        if unit.flags.flashing { TEXT } else { SHIELD },
        if is_blinking { DANGER.gamma_multiply(0.6) } else { LIT },
    );
    bar(painter, upper, 10, shield, colour, empty);
    bar(
        painter,
        upper,
        10,
        f32::from(unit.vitals.overshield) / FULL_OVERSHIELD,
        AMBER,
        Color32::TRANSPARENT,
    );

    let (cross, colour) = (
        lower.cut_left(22.0).left_center() + vec2(7.0, 0.0),
        if health < LOW { DANGER } else { GOOD },
    );
    for size in [vec2(12.0, 4.0), vec2(4.0, 12.0)] {
        painter.rect_filled(Rect::from_center_size(cross, size), 0.0, colour);
    }
    bar(painter, lower.shrink2(vec2(0.0, 1.0)), 5, health, colour, LIT);

    if let Some(ride) = pawn.stance.ride() {
        corner.cut_bottom(GAP);
        let mut rest = panel(painter, corner.cut_bottom(44.0));
        let health = scene.object(ride.seat.vehicle).and_then(|it| it.health).unwrap_or(1.0);
        bar(
            painter,
            rest.cut_bottom(9.0),
            8,
            health,
            if health < LOW { DANGER } else { TEXT },
            LIT,
        );
        letter(painter, rest, Align2::LEFT_TOP, &catalog().vehicle(ride.kind).title, 11.0, TEXT);
        letter(
            painter,
            rest,
            Align2::RIGHT_TOP,
            &format!("{:.0} km/h", ride.body.velocity.length() * 3.6),
            11.0,
            DIM,
        );
    }
}

pub(super) fn arms(painter: &Painter, mut safe: Rect, Soldier { pawn, .. }: Soldier) {
    let (arms, mut corner) = (&pawn.arms, safe.cut_right(PANEL_SIZE.x));
    let Some(kind) = arms.weapon() else { return };
    let def = catalog().weapon(kind);
    let mut rest = panel(painter, corner.cut_bottom(PANEL_SIZE.y));
    let Some(held) = arms.held().filter(|_| arms.hands == Hands::Free) else {
        letter(painter, rest, Align2::CENTER_CENTER, &def.title, 16.0, TEXT);
        return;
    };
    let share = f32::from(held.loaded) / f32::from(def.magazine.max(1));
    let colour = if share < LOW { DANGER } else { TEXT };
    let magazine = rest.cut_bottom(5.0);
    match arms.task {
        Task::Reloading => bar(painter, magazine, 1, arms.progress(), AMBER, LIT),
        _ => bar(painter, magazine, usize::from(def.magazine).min(16), share, colour, LIT),
    }
    rest.cut_bottom(5.0);
    letter(
        painter,
        rest.cut_right(34.0),
        Align2::RIGHT_BOTTOM,
        &held.spare.to_string(),
        12.0,
        if held.spare == 0 { DANGER } else { DIM },
    );
    letter(
        painter,
        rest.cut_right(50.0),
        Align2::RIGHT_BOTTOM,
        &held.loaded.to_string(),
        28.0,
        colour,
    );
    silhouette(painter, rest.cut_top(16.0), kind, TEXT);
    write(painter, rest, Align2::LEFT_BOTTOM, &def.title, 12.0, DIM);

    corner.cut_bottom(GAP);
    let mut upper = corner.cut_bottom(30.0);
    for (kind, colour) in [(GrenadeKind::Plasma, SHIELD), (GrenadeKind::Frag, GOOD)] {
        grenades(
            painter,
            upper.cut_right(46.0),
            arms.inventory.grenades,
            kind,
            colour,
            arms.inventory.next_grenade,
        );
        upper.cut_right(GAP);
    }
    if let Some(other) = arms.inventory.weapons.into_iter().flatten().find(|it| it.kind != kind) {
        let inside = panel(painter, upper);
        silhouette(painter, inside, other.kind, DIM);
        letter(
            painter,
            inside,
            Align2::RIGHT_CENTER,
            &other.loaded.saturating_add(other.spare).to_string(),
            10.0,
            DIM,
        );
    }
}

fn grenades(
    painter: &Painter,
    rect: Rect,
    all: Grenades,
    kind: GrenadeKind,
    colour: Color32,
    next: GrenadeKind,
) {
    let (inside, count) = (panel(painter, rect).expand2(vec2(3.0, 0.0)), all.of(kind));
    let (colour, centre) =
        (if count == 0 { EDGE } else { colour }, inside.left_center() + vec2(6.0, 1.0));
    match kind {
        GrenadeKind::Frag => {
            painter.circle_filled(centre, 6.0, colour);
            painter.rect_filled(
                Rect::from_center_size(centre + vec2(1.0, -7.5), vec2(7.0, 3.0)),
                0.0,
                colour,
            );
        }
        GrenadeKind::Plasma => {
            _ = painter.circle(
                centre - vec2(0.0, 1.0),
                5.5,
                colour.gamma_multiply(0.4),
                Stroke::new(2.0, colour),
            )
        }
    }
    letter(
        painter,
        inside,
        Align2::RIGHT_CENTER,
        &count.to_string(),
        12.0,
        if count == 0 { EDGE } else { TEXT },
    );
    if kind == next && count > 0 {
        rim(painter, rect, AMBER);
    }
}

/// From the left of the box, as tall as it is.
fn silhouette(painter: &Painter, within: Rect, kind: WeaponKind, colour: Color32) {
    // Each block is left, top, right and bottom, on a grid that is 10 tall.
    let blocks: &[[u8; 4]] = match &*catalog().weapon(kind).name {
        "pistol" => &[[0, 2, 17, 5], [1, 5, 5, 10], [5, 5, 8, 7], [4, 0, 11, 1], [6, 1, 9, 2]],
        "scattergun" => {
            &[[0, 3, 6, 8], [6, 2, 16, 6], [16, 2, 34, 4], [19, 5, 29, 7], [8, 6, 11, 9]]
        }
        "longrifle" => &[
            [0, 4, 8, 8],
            [8, 3, 22, 6],
            [22, 4, 42, 5],
            [39, 3, 43, 6],
            [10, 0, 20, 2],
            [14, 2, 16, 3],
            [10, 6, 13, 10],
        ],
        "arc" => &[
            [0, 2, 15, 7],
            [3, 7, 6, 10],
            [15, 3, 27, 6],
            [17, 1, 19, 8],
            [21, 1, 23, 8],
            [25, 1, 31, 3],
            [25, 6, 31, 8],
        ],
        "launcher" => &[
            [0, 1, 4, 8],
            [4, 2, 30, 7],
            [30, 1, 36, 8],
            [13, 7, 16, 10],
            [22, 7, 24, 10],
            [16, 0, 21, 2],
        ],
        _ => &[
            [0, 3, 6, 8],
            [6, 2, 25, 6],
            [25, 3, 33, 5],
            [8, 6, 11, 10],
            [15, 6, 19, 10],
            [10, 0, 18, 1],
            [10, 1, 12, 2],
            [16, 1, 18, 2],
        ],
    };
    for block in blocks {
        let [left, top, right, bottom] = block.map(|it| f32::from(it) * within.height() / 10.0);
        painter.rect_filled(
            Rect::from_min_max(within.min + vec2(left, top), within.min + vec2(right, bottom)),
            0.0,
            colour,
        );
    }
}
