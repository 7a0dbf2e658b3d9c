//! The table of players, for the lobby, the scores key and the end of a round.

use egui::{Align2, Color32, Painter, Rect, Sense, Ui, vec2};
use redoubt_netcode::{Game, Phase};
use redoubt_protocol::{PlayerId, Team};

use super::lettering::letter;
use super::theme::*;
use super::voices;
use super::widgets::{list, row, target};
use crate::app::Company;
use crate::play::{Standing, is_coop, standings};

const HEAD: f32 = 28.0;
/// The rows of a table that is only looked at.
const ROW_HEIGHTS: [f32; 2] = [21.0, 30.0];
/// In a lobby of more than this, the player's own row goes first, where they need not scroll to it.
const FEW: usize = 12;
/// Above these, a ping is shown in amber and then in red.
const SLOW_MS: [u16; 2] = [100, 200];

/// A team, or everyone.
struct Side<'a> {
    team: Option<Team>,
    rows: Vec<Standing<'a>>,
}

fn sides(game: &Game) -> Vec<Side<'_>> {
    let all = standings(game);
    if is_coop(game) || all.iter().all(|it| it.player.team.is_none()) {
        return vec![Side { team: None, rows: all }];
    }
    let side = |team| Side {
        team,
        rows: all.iter().copied().filter(|it| it.player.team == team).collect(),
    };
    Team::BOTH.map(Some).map(side).into()
}

/// The places of the score, kills, deaths and ping. What is left of `rect` is the name's.
fn cells(rect: &mut Rect) -> [Rect; 4] {
    let width = (rect.width() / 9.0).clamp(34.0, 70.0);
    *rect = rect.shrink2(vec2(8.0, 0.0));
    rect.cut_right(4.0 * width).columns(4, 0.0).collect::<Vec<_>>().try_into().unwrap_or([*rect; 4])
}

fn heading(painter: &Painter, mut rect: Rect, side: &Side, game: &Game) {
    let colour = side.team.map_or(DIM, team_colour);
    painter.hline(rect.x_range(), rect.bottom() - 3.0, (2.0, side.team.map_or(EDGE, team_colour)));
    rect.cut_bottom(4.0);
    let labels = if rect.width() > 420.0 {
        ["Score", "Kills", "Deaths", "Ping"]
    } else {
        ["Pts", "K", "D", "Ping"]
    };
    for (cell, label) in cells(&mut rect).into_iter().zip(labels) {
        write(painter, cell, Align2::RIGHT_CENTER, label, 13.0, DIM);
    }
    let title = match side.team.zip(game.team_points) {
        Some((team, points)) => format!("{team:?}  {}", points[team.index()]),
        None => side.team.map_or(redoubt_server::words::count(side.rows.len(), "player"), |it| {
            format!("{it:?}")
        }),
    };
    letter(painter, rect, Align2::LEFT_CENTER, &title, 13.0, colour);
}

fn line(painter: &Painter, mut rect: Rect, standing: &Standing, game: &Game, company: &Company) {
    let Standing { place, player, score, is_own } = *standing;
    let size = (rect.height() * 0.6).clamp(SMALL, BODY);
    let colour = if is_own { AMBER } else { TEXT };
    let ping = match (player.machine, score.ping_ms) {
        (None, _) => ("bot".to_owned(), DIM),
        (_, ms) => {
            (ms.to_string(), [GOOD, AMBER, DANGER][SLOW_MS.iter().filter(|&&it| ms > it).count()])
        }
    };
    let figures = [
        (score.points.to_string(), colour),
        (score.kills.to_string(), DIM),
        (score.deaths.to_string(), DIM),
        ping,
    ];
    for (cell, (text, colour)) in cells(&mut rect).into_iter().zip(figures) {
        write(painter, cell, Align2::RIGHT_CENTER, &text, size, colour);
    }
    write(painter, rect.cut_left(24.0), Align2::RIGHT_CENTER, &place.to_string(), 13.0, DIM);
    let swatch = Rect::from_center_size(rect.cut_left(20.0).center(), vec2(6.0, 14.0));
    painter.rect_filled(swatch, 0.0, skin_colour(player.profile.skin));
    if player.ready && player.machine.is_some() && matches!(game.phase, Phase::Lobby { .. }) {
        letter(painter, rect.cut_right(48.0), Align2::RIGHT_CENTER, "Ready", 9.0, GOOD);
    }
    rect.cut_right(24.0);
    let name = write(painter, rect, Align2::LEFT_CENTER, &player.profile.name, size, colour);
    let icon = name.right_center() + vec2(15.0, 0.0);
    if company.muted.contains(&player.id) {
        voices::muted(painter, icon);
    } else if company.talkers.contains(&player.id) {
        voices::talking(painter, icon);
    }
}

/// The first `most` rows, with the player's own in place of the last if it is not among them.
fn leaders<'a>(rows: &[Standing<'a>], most: usize) -> Vec<Standing<'a>> {
    let mut shown: Vec<Standing> = rows.iter().copied().take(most).collect();
    if let Some((own, last)) = rows.iter().skip(most).find(|it| it.is_own).zip(shown.last_mut()) {
        *last = *own;
    }
    shown
}

/// As many as fit, with nothing to click.
pub(super) fn glance(painter: &Painter, within: Rect, game: &Game, company: &Company) {
    let sides = sides(game);
    let longest = sides.iter().map(|it| it.rows.len()).max().unwrap_or(0);
    let room = within.height() - HEAD;
    let height = (room / longest.max(1) as f32).clamp(ROW_HEIGHTS[0], ROW_HEIGHTS[1]);
    let fitting = (room / height + 0.01) as usize;
    for (side, mut rect) in sides.iter().zip(within.columns(sides.len(), 12.0)) {
        heading(painter, rect.cut_top(HEAD), side, game);
        let is_cut = side.rows.len() > fitting;
        let shown = leaders(&side.rows, fitting.saturating_sub(is_cut.into()));
        for standing in &shown {
            let rect = rect.cut_top(height).shrink2(vec2(0.0, 1.0));
            painter.rect_filled(rect, 0.0, if standing.is_own { LIT } else { PLATE });
            line(painter, rect, standing, game, company);
        }
        if is_cut {
            let more = format!("and {} more", side.rows.len() - shown.len());
            write(painter, rect.cut_top(height), Align2::CENTER_CENTER, &more, SMALL, DIM);
        }
    }
}

/// Everyone, in lists that scroll. If it `picks`, it returns the player whose row was clicked.
pub(super) fn table(
    ui: &mut Ui,
    within: Rect,
    game: &Game,
    company: &Company,
    picks: bool,
) -> Option<PlayerId> {
    let (mut sides, mut clicked) = (sides(game), None);
    if picks {
        // Rows that followed the score would move from under the mouse.
        sides.iter_mut().for_each(|side| {
            side.rows.sort_by_key(|it| (it.player.machine.is_none(), it.player.id))
        });
    } else if game.players.len() > FEW {
        sides.iter_mut().for_each(|side| side.rows.sort_by_key(|it| !it.is_own));
    }
    for (side, mut rect) in sides.iter().zip(within.columns(sides.len(), 12.0)) {
        let head = rect.cut_top(HEAD);
        list(ui, rect, &format!("{:?}", side.team), |ui| {
            let painter = Painter::new(ui.ctx().clone(), ui.layer_id(), head);
            heading(&painter, head.with_max_x(head.left() + ui.available_width()), side, game);
            for standing in &side.rows {
                let (rect, player) = (row(ui, if picks { TARGET } else { 26.0 }), standing.player);
                if picks {
                    let label = format!("{} #{}", player.profile.name, player.id.0);
                    if target(ui, rect, &label, Sense::click()).0.clicked() {
                        clicked = Some(player.id);
                    }
                    if company.picked == Some(player.id) {
                        rim(ui.painter(), rect, Color32::WHITE);
                    }
                } else {
                    ui.painter().rect_filled(rect, 0.0, if standing.is_own { LIT } else { PLATE });
                }
                if ui.is_rect_visible(rect) {
                    line(ui.painter(), rect, standing, game, company);
                }
            }
        });
    }
    clicked
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::game_of;

    #[test]
    fn the_last_of_128_players_still_sees_their_own_row() {
        let game = game_of(&(0..128).collect::<Vec<_>>());
        let places: Vec<_> = leaders(&standings(&game), 3).iter().map(|it| it.place).collect();
        assert_eq!(places, [1, 2, 128]);
    }
}
