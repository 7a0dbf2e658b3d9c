//! Convex polygons in plan view, where a point is its X and Z.

use glam::Vec2;

/// A corner this near a line is on it. It is many times the spacing of `f32` at the world's edge.
const ON_THE_LINE: f32 = 0.002;

/// The edge of a half-plane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    /// Outwards, of unit length.
    pub(super) normal: Vec2,
    pub(super) offset: f32,
}

impl Line {
    /// How far outside a point is.
    pub(super) fn beyond(self, point: Vec2) -> f32 {
        self.normal.dot(point) - self.offset
    }
}

/// Its inside is to the side of each edge that `Vec2::perp` gives.
#[derive(Clone, Debug, Default)]
pub(super) struct Outline(Vec<Vec2>);

impl Outline {
    /// The convex hull of the points.
    pub(super) fn around(points: impl Iterator<Item = Vec2>) -> Outline {
        let mut points: Vec<Vec2> = points.collect();
        points.sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
        let mut hull: Vec<Vec2> = Vec::new();
        for _ in 0..2 {
            let start = hull.len();
            for &point in &points {
                while let [.., a, b] = hull[start..]
                    && (b - a).perp_dot(point - a) <= 0.0
                {
                    hull.pop();
                }
                hull.push(point);
            }
            hull.pop();
            points.reverse();
        }
        Outline(hull)
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.0.iter().copied()
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.corners().zip(self.corners().skip(1).chain(self.0.first().copied()))
    }

    pub(super) fn bounds(&self) -> (Vec2, Vec2) {
        let nothing = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        self.corners().fold(nothing, |(min, max), it| (min.min(it), max.max(it)))
    }

    pub(super) fn centre(&self) -> Vec2 {
        self.corners().sum::<Vec2>() / self.0.len() as f32
    }

    /// In square metres.
    pub(super) fn size(&self) -> f32 {
        self.edges().map(|(a, b)| (a - self.0[0]).perp_dot(b - self.0[0])).sum::<f32>() / 2.0
    }

    pub(super) fn contains(&self, point: Vec2) -> bool {
        self.edges().all(|(a, b)| (b - a).perp_dot(point - a) >= -1e-4)
    }

    pub(super) fn nearest(&self, point: Vec2) -> Vec2 {
        if self.contains(point) {
            return point;
        }
        let on_edges = self.edges().map(|(a, b)| a.lerp(b, share_along(a, b, point)));
        let apart = |it: &Vec2| it.distance_squared(point);
        on_edges.min_by(|a, b| apart(a).total_cmp(&apart(b))).unwrap_or(point)
    }

    /// The share of `span` after which a line from `from` has left it.
    pub(super) fn exit(&self, from: Vec2, span: Vec2) -> f32 {
        let leaving = self.edges().filter(|&(a, b)| span.perp_dot(b - a) > 1e-6);
        leaving.map(|(a, b)| (a - from).perp_dot(b - a) / span.perp_dot(b - a)).fold(1.0, f32::min)
    }

    pub(super) fn is_beyond(&self, line: Line) -> bool {
        self.corners().all(|it| line.beyond(it) >= -ON_THE_LINE)
    }

    /// The parts inside and outside a line.
    pub(super) fn split(self, line: Line) -> (Option<Outline>, Option<Outline>) {
        if self.is_beyond(line) {
            return (None, Some(self));
        }
        if self.corners().all(|it| line.beyond(it) <= ON_THE_LINE) {
            return (Some(self), None);
        }
        let (mut inside, mut outside) = (Vec::new(), Vec::new());
        for (a, b) in self.edges() {
            let (from, to) = (line.beyond(a), line.beyond(b));
            if from <= ON_THE_LINE {
                inside.push(a);
            }
            if from >= -ON_THE_LINE {
                outside.push(a);
            }
            if from.min(to) < -ON_THE_LINE && from.max(to) > ON_THE_LINE {
                let crossing = a.lerp(b, from / (from - to));
                inside.push(crossing);
                outside.push(crossing);
            }
        }
        (Some(Outline(inside)), Some(Outline(outside)))
    }
}

/// How far along a segment, from 0 to 1, it is nearest to a point.
pub(super) fn share_along(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    ((point - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0)
}
