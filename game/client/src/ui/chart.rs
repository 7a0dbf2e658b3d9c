//! A map's card: its floors seen from above, its title and its description.

use std::collections::HashMap;

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Vec2, pos2};
use glam::Vec3;
use redoubt_map::{Map, Material, Zone};
use redoubt_protocol::ContentHash;

use super::lettering::letter;
use super::theme::*;

/// What begins this far above the highest spawn or pickup is a roof, and is left off.
const HEADROOM: f32 = 1.5;

/// It shows at least this many metres round the places where people go, and no far scenery.
const MARGIN: f32 = 12.0;
/// North is to the right if that draws it this many times as large.
const WORTH_TURNING: f32 = 1.3;

struct Chart {
    /// In metres, with north up.
    floors: Mesh,
    bounds: Rect,
}

#[derive(Default)]
pub(super) struct Charts(HashMap<ContentHash, Chart>);

/// Places where people go.
fn spots_of(zone: &Zone) -> impl Iterator<Item = Vec3> {
    let (spawns, squads) =
        (zone.spawns.iter().map(|it| it.position), zone.squads.iter().map(|it| it.position));
    spawns.chain(squads).chain(zone.pickups.iter().map(|it| it.position))
}

impl Chart {
    fn new(map: &Map) -> Chart {
        let spots = || map.zones.iter().flat_map(spots_of);
        let (low, high) =
            spots().fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it.y), high.max(it.y)));
        let bounds = Rect::from_points(&spots().map(|it| pos2(it.x, it.z)).collect::<Vec<_>>());
        let solids = map.zones.iter().flat_map(|zone| {
            let roof = spots_of(zone).map(|it| it.y).fold(f32::MIN, f32::max) + HEADROOM;
            zone.solids
                .iter()
                .filter(move |it| it.material != Material::Invisible && it.bounds().0.y < roof)
        });
        let faces = solids.flat_map(|it| &it.faces).filter(|it| it.normal.y > 0.2);
        let mut faces: Vec<_> = faces
            .map(|it| (it.corners.iter().map(|it| it.y).fold(f32::MIN, f32::max), it))
            .collect();
        faces.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut floors = Mesh::default();
        for (_, face) in faces {
            let first = floors.vertices.len() as u32;
            for corner in &face.corners {
                let height = ((corner.y - low) / (high + HEADROOM * 2.0 - low)
                    + 0.12 * face.normal.x)
                    .clamp(0.0, 1.0);
                let colour = Color32::from_rgb(30, 45, 65)
                    .lerp_to_gamma(Color32::from_rgb(122, 152, 184), height.powf(0.8));
                floors.colored_vertex(pos2(corner.x, corner.z), colour);
            }
            (2..face.corners.len() as u32)
                .for_each(|it| floors.add_triangle(first, first + it - 1, first + it));
        }
        let near = bounds.expand((bounds.size().max_elem() * 0.1).max(MARGIN));
        Chart { bounds: near.intersect(floors.calc_bounds()).union(bounds).expand(0.5), floors }
    }
}

impl Charts {
    pub(super) fn card(&mut self, painter: &Painter, rect: Rect, map: &Map) {
        let mut rect = rect.shrink(10.0);
        let mut words = rect.cut_bottom(if rect.width() > 320.0 { 68.0 } else { 84.0 });
        letter(painter, words.cut_top(34.0), Align2::LEFT_CENTER, &map.title, 16.0, TEXT);
        paragraph(painter, words, &map.description, SMALL, DIM);

        let chart = self.0.entry(map.hash).or_insert_with(|| Chart::new(map));
        let [upright, lying] =
            [chart.bounds.size(), chart.bounds.size().yx()].map(|it| (rect.size() / it).min_elem());
        let (scale, east) = if lying > upright * WORTH_TURNING {
            (lying, Vec2::DOWN)
        } else {
            (upright, Vec2::RIGHT)
        };
        let place = |at: Pos2| {
            let offset = (at - chart.bounds.center()) * scale;
            rect.center() + east * offset.x - east.rot90() * offset.y
        };
        painter.rect_filled(rect, 0.0, INK);
        let painter = painter
            .with_clip_rect(Rect::from_two_pos(place(chart.bounds.min), place(chart.bounds.max)));
        let dot = Vec2::splat((rect.height() / 70.0).min(3.0));
        let mut floors = chart.floors.clone();
        floors.vertices.iter_mut().for_each(|it| it.pos = place(it.pos));
        painter.add(Shape::mesh(floors));
        let spawns = map
            .zones
            .iter()
            .flat_map(|it| &it.spawns)
            .filter_map(|it| Some((it.position, team_colour(it.team?))));
        for (at, colour) in
            spawns.chain(map.zones.iter().flat_map(|it| &it.pickups).map(|it| (it.position, AMBER)))
        {
            painter.rect_filled(Rect::from_center_size(place(pos2(at.x, at.z)), dot), 0.0, colour);
        }
    }
}
