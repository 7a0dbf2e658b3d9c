//! The score and the clock, the kill feed, and the words that flash up.

use egui::{Align2, Color32, Painter, Rect, vec2};
use redoubt_netcode::Client;
use redoubt_protocol::{TICKS_PER_SECOND, Team};
use redoubt_server::words;

use crate::play::{Line, Name, News, standings};
use crate::ui::lettering::letter;
use crate::ui::theme::*;

/// The clock turns red with this many seconds left.
const HURRY: u32 = 30;

pub(super) fn score(painter: &Painter, safe: Rect, client: &Client) {
    let game = client.game();
    let Some((settings, now)) = game.settings.as_ref().zip(client.showing()) else { return };
    let sides = match game.team_points {
        Some(points) => Team::BOTH.map(|team| {
            let is_own = game.own.iter().any(|&it| game.team_of(it) == Some(team));
            (points[team.index()], team_colour(team), if is_own { "You" } else { "Enemy" })
        }),
        None => {
            let rows = standings(game);
            let [own, rival] = [true, false]
                .map(|own| rows.iter().find(|it| it.is_own == own).map_or(0, |it| it.score.points));
            [(own, AMBER, "You"), (rival, TEXT, if rival > own { "Leader" } else { "Next" })]
        }
    };
    let mut rect = Align2::CENTER_TOP.align_size_within_rect(vec2(196.0, 42.0), safe);
    plate(painter, rect, GLASS);
    for ((points, colour, label), cell) in
        sides.into_iter().zip([rect.cut_left(62.0), rect.cut_right(62.0)])
    {
        letter(painter, cell.shrink(6.0), Align2::CENTER_TOP, &points.to_string(), 18.0, colour);
        write(painter, cell.shrink(2.0), Align2::CENTER_BOTTOM, label, 11.0, colour);
    }
    let played = now.tick.0 / TICKS_PER_SECOND;
    let left = settings.time_limit_seconds.map(|it| u32::from(it).saturating_sub(played));
    let colour = if left.is_some_and(|it| it <= HURRY) { DANGER } else { TEXT };
    letter(
        painter,
        rect.shrink2(vec2(4.0, 9.0)),
        Align2::CENTER_TOP,
        &words::clock(left.unwrap_or(played)),
        12.0,
        colour,
    );
    if settings.score_limit > 0 {
        write(
            painter,
            rect.shrink(2.0),
            Align2::CENTER_BOTTOM,
            &format!("First to {}", settings.score_limit),
            11.0,
            DIM,
        );
    }
}

fn named(name: &Name) -> (&str, Color32) {
    (&name.text, if name.is_own { AMBER } else { name.team.map_or(TEXT, team_colour) })
}

pub(super) fn feed(painter: &Painter, mut safe: Rect, news: &News) {
    // On a narrow screen it would run into the score.
    if safe.width() < 900.0 {
        safe.cut_top(46.0);
    }
    for passing in &news.feed {
        let Line { who, deed, whom } = &passing.what;
        let parts = [Some(named(who)), Some((&**deed, DIM)), whom.as_ref().map(named)];
        let parts: Vec<_> = parts
            .into_iter()
            .flatten()
            .map(|(text, colour)| (lay_out(painter, text, 13.0, 160.0, 1), colour))
            .collect();
        let width = parts.iter().map(|it| it.0.size().x + 8.0).sum::<f32>() + 8.0;
        let rect = safe.cut_top(22.0).cut_top(20.0).cut_right(width);
        plate(painter, rect, GLASS.gamma_multiply(passing.strength()));
        let mut at = rect.min + vec2(8.0, 2.0);
        for (galley, colour) in parts {
            at.x =
                print(painter, at, galley, colour.gamma_multiply(passing.strength())).right() + 8.0;
        }
    }
}

pub(super) fn flashes(painter: &Painter, screen: Rect, news: &News) {
    for (passing, below, size, colour) in
        [(&news.feat, -72.0, 19.0, AMBER), (&news.pickup, 52.0, 15.0, GOOD)]
    {
        if let Some(passing) = passing {
            let galley = lay_out(painter, &passing.what, size, screen.width() / 2.0, 1);
            let rect = Rect::from_center_size(screen.center() + vec2(0.0, below), galley.size());
            plate(
                painter,
                rect.expand2(vec2(9.0, 3.0)),
                GLASS.gamma_multiply(0.8 * passing.strength()),
            );
            print(painter, rect.min, galley, colour.gamma_multiply(passing.strength()));
        }
    }
}
