//! The capitals and figures of the logo, headings and counters, drawn as strokes with cut corners.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::theme::{AMBER, INK, TEXT, write};

/// In steps of the grid: the height of a capital, a stroke's width, and the space between glyphs.
const HEIGHT: f32 = 6.0;
const WEIGHT: f32 = 1.05;
const SPACING: f32 = 2.3;

/// Strokes are parted by bars. Each point is a digit across and a digit down.
fn strokes(letter: char) -> Option<&'static str> {
    Some(match letter.to_ascii_uppercase() {
        'A' => "06 01 10 30 41 46|04 44",
        'B' => "00 30 41 42 33 44 45 36 06 00|03 33",
        'C' => "40 10 01 05 16 46",
        'D' => "00 30 41 45 36 06 00",
        'E' => "40 00 06 46|03 33",
        'F' => "40 00 06|03 33",
        'G' => "40 10 01 05 16 46 43 23",
        'H' => "00 06|40 46|03 43",
        'I' => "00 06",
        'J' => "40 45 36 16 05",
        'K' => "00 06|40 41 23 45 46|03 23",
        'L' => "00 06 46",
        'M' => "06 00 10 33 50 60 66",
        'N' => "06 00 10 46 56 50",
        'O' | '0' => "10 30 41 45 36 16 05 01 10",
        'P' => "06 00 30 41 42 33 03",
        'Q' => "10 30 41 45 36 16 05 01 10|35 47",
        'R' => "06 00 30 41 42 33 03|23 45 46",
        'S' => "40 10 01 02 13 33 44 45 36 06",
        'T' => "00 40|20 26",
        'U' => "00 05 16 36 45 40",
        'V' => "00 03 26 43 40",
        'W' => "00 06 16 33 56 66 60",
        'X' => "00 01 45 46|40 41 05 06",
        'Y' => "00 02 13 33 42 40|23 26",
        'Z' => "00 40 41 05 06 46",
        '1' => "00 20 26|06 46",
        '2' => "00 30 41 42 33 13 04 06 46",
        '3' => "00 30 41 42 33 44 45 36 06|13 33",
        '4' => "00 03 14 44|40 46",
        '5' => "40 00 03 33 44 45 36 06",
        '6' => "30 10 01 05 16 36 45 44 33 03",
        '7' => "00 40 42 24 26",
        '8' => "10 30 41 42 33 44 45 36 16 05 04 13 02 01 10|13 33",
        '9' => "16 36 45 41 30 10 01 02 13 43",
        ':' => "02|05",
        '.' => "06",
        '-' => "03 33",
        '/' => "06 30",
        '\'' => "00 01",
        ' ' => "",
        _ => return None,
    })
}

fn points(stroke: &str) -> impl Iterator<Item = Vec2> {
    let point = |it: &str| Vec2::from([0, 1].map(|axis| f32::from(it.as_bytes()[axis] - b'0')));
    stroke.split_whitespace().map(point)
}

fn advance(glyph: &str) -> f32 {
    glyph.split('|').flat_map(points).map(|it| it.x).reduce(f32::max).unwrap_or(1.5) + SPACING
}

fn draw(painter: &Painter, glyphs: &[&str], mut at: Pos2, step: f32, colour: Color32) {
    let stroke = Stroke::new(WEIGHT * step, colour);
    for glyph in glyphs {
        for line in glyph.split('|') {
            let mut path: Vec<Pos2> = points(line).map(|it| at + it * step).collect();
            match path[..] {
                [] => {}
                [dot] => {
                    _ = painter.rect_filled(
                        Rect::from_center_size(dot, Vec2::splat(stroke.width)),
                        0.0,
                        colour,
                    )
                }
                [first, .., last] if first == last => {
                    path.pop();
                    painter.add(Shape::closed_line(path, stroke));
                }
                _ => {
                    // Square ends, so that every stroke reaches the same lines.
                    for (end, inner) in [(0, 1), (path.len() - 1, path.len() - 2)] {
                        let way = (path[end] - path[inner]).normalized();
                        path[end] += way * stroke.width / 2.0 * way.abs().max_elem().powi(4);
                    }
                    painter.add(Shape::line(path, stroke));
                }
            }
        }
        at.x += advance(glyph) * step;
    }
}

/// Capitals of this height, or less if the box is narrow. Text with other letters is set in the font.
pub(super) fn letter(
    painter: &Painter,
    within: Rect,
    align: Align2,
    text: &str,
    height: f32,
    colour: Color32,
) -> Rect {
    let Some(glyphs) = text.chars().map(strokes).collect::<Option<Vec<_>>>() else {
        return write(painter, within, align, text, height * 1.4, colour);
    };
    let steps = vec2(glyphs.iter().map(|it| advance(it)).sum::<f32>() - SPACING, HEIGHT)
        + Vec2::splat(WEIGHT);
    let step = (height / steps.y).min(within.width() / steps.x.max(1.0));
    let rect = align.align_size_within_rect(steps * step, within);
    let at = rect.min + Vec2::splat(WEIGHT * step / 2.0);
    if colour != INK {
        draw(
            painter,
            &glyphs,
            at + Vec2::splat(1.0),
            step,
            Color32::from_black_alpha(colour.a() / 2),
        );
    }
    draw(painter, &glyphs, at, step, colour);
    rect
}

/// A fort with four bastions, seen from above.
pub(super) fn emblem(painter: &Painter, centre: Pos2, radius: f32) {
    let turns = [Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP];
    let place = |way: Vec2, [x, y]: [f32; 2]| centre + (way * x + way.rot90() * y) * radius;
    let bastion = [[0.6, 0.26], [0.84, 0.26], [1.0, 1.0], [0.26, 0.84], [0.26, 0.6]];
    let wall = turns.iter().rev().flat_map(|&way| bastion.map(|it| place(way, it))).collect();
    painter.add(Shape::closed_line(wall, Stroke::new(radius * 0.13, AMBER)));
    let keep = turns.map(|way| place(way, [0.33, 0.0])).into();
    painter.add(Shape::convex_polygon(keep, TEXT, Stroke::NONE));
}

/// The emblem and the name, as tall as the box and from its left.
pub(super) fn logo(painter: &Painter, mut within: Rect) {
    let height = within.height();
    emblem(painter, within.left_center() + vec2(height / 2.0, 0.0), height * 0.45);
    within.min.x += height * 1.28;
    letter(painter, within, Align2::LEFT_CENTER, "Redoubt", height * 0.74, TEXT);
}
