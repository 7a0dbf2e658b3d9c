//! The vote that is open, and what came of the last. They are drawn over every screen.

use egui::{Align2, Painter, Rect, Vec2, vec2};
use redoubt_protocol::{Ballot, Tally, VoteState};

use super::hud::{CORNER_WIDTH, safe_area};
use super::lettering::letter;
use super::theme::*;
use super::widgets::{keycap, sheet};
use crate::app::{App, Screen};
use crate::controls::Action;

const CARD: Vec2 = vec2(CORNER_WIDTH, 118.0);
/// It fits beside the title of any page.
const STRIP: Vec2 = vec2(410.0, 38.0);

pub(super) fn show(painter: &Painter, screen: Rect, app: &App) {
    let Some(game) = app.client().map(|it| it.game()) else { return };
    let is_over_play = app.screen() == Screen::Playing && !app.controls.holds(Action::Scores);
    let page = sheet(screen);
    // Above the page if there is room, and else in place of the words beside its title.
    let top =
        Some(page.top() - STRIP.y - 2.0 * GAP).filter(|&it| it > 0.0).unwrap_or(page.top() - 6.0);
    let mut free = page.with_min_y(top).cut_right(STRIP.x.max(page.width() / 2.0));
    match &game.vote {
        Some(tally) if is_over_play => {
            card(painter, Rect::from_min_size(safe_area(screen).min, CARD), tally, app)
        }
        Some(tally) => strip(painter, free.cut_top(STRIP.y + 2.0).cut_top(STRIP.y), tally, app),
        None => {}
    }
    if let Some(bulletin) = &app.company.bulletin {
        let width = if is_over_play { CORNER_WIDTH } else { free.width() };
        let galley = lay_out(painter, &bulletin.what, 15.0, width - 24.0, 5);
        let size = vec2(width, galley.size().y + 20.0);
        let below = vec2(0.0, if game.vote.is_some() { CARD.y + GAP } else { 0.0 });
        let rect = Rect::from_min_size(
            if is_over_play { safe_area(screen).min + below } else { free.min },
            size,
        );
        plate(painter, rect, INK.gamma_multiply(bulletin.strength()));
        rim(painter, rect, EDGE.gamma_multiply(bulletin.strength()));
        print(
            painter,
            rect.min + vec2(12.0, 10.0),
            galley,
            TEXT.gamma_multiply(bulletin.strength()),
        );
    }
}

fn question(tally: &Tally, app: &App) -> String {
    let is_own = app.client().is_some_and(|it| it.game().own.contains(&tally.target));
    format!("Kick {}?", if is_own { "you" } else { &tally.target_name })
}

fn figures(Tally { yes, no, needed, .. }: &Tally) -> String {
    format!("{yes} of {needed} needed · {no} against")
}

fn time_left(tally: &Tally) -> String {
    let VoteState::Open { seconds_left } = tally.state else { return String::new() };
    format!("{seconds_left} s")
}

fn card(painter: &Painter, rect: Rect, tally: &Tally, app: &App) {
    plate(painter, rect, PANEL);
    rim(painter, rect, if tally.ballot == Ballot::Awaited { AMBER } else { EDGE });
    let mut rest = rect.shrink2(vec2(12.0, 8.0));
    let mut head = rest.cut_top(16.0);
    letter(painter, head.cut_right(34.0), Align2::RIGHT_CENTER, &time_left(tally), 9.0, AMBER);
    write(
        painter,
        head,
        Align2::LEFT_CENTER,
        &format!("Vote by {}", tally.starter_name),
        12.0,
        DIM,
    );
    write(painter, rest.cut_top(26.0), Align2::LEFT_CENTER, &question(tally, app), BODY, TEXT);
    gauge(
        painter,
        rest.cut_top(9.0).shrink2(vec2(0.0, 2.0)),
        f32::from(tally.yes) / f32::from(tally.needed.max(1)),
        GOOD,
    );
    write(painter, rest.cut_top(21.0), Align2::LEFT_CENTER, &figures(tally), 13.0, DIM);
    answers(painter, rest.cut_bottom(24.0), tally, app);
}

fn strip(painter: &Painter, rect: Rect, tally: &Tally, app: &App) {
    plate(painter, rect, INK);
    rim(painter, rect, if tally.ballot == Ballot::Awaited { AMBER } else { EDGE });
    let mut rest = rect.shrink2(vec2(12.0, 3.0));
    answers(painter, rest.cut_right(150.0).shrink2(vec2(0.0, 5.0)), tally, app);
    rest.cut_right(2.0 * GAP);
    write(painter, rest, Align2::LEFT_TOP, &question(tally, app), 15.0, TEXT);
    let standing = format!("{} · {}", figures(tally), time_left(tally));
    write(painter, rest, Align2::LEFT_BOTTOM, &standing, 12.0, DIM);
}

/// The keys to vote with, or why there are none.
fn answers(painter: &Painter, rect: Rect, tally: &Tally, app: &App) {
    let (words, colour) = match tally.ballot {
        Ballot::Cast { yes: true } => ("You voted yes", GOOD),
        Ballot::Cast { yes: false } => ("You voted no", DANGER),
        Ballot::TooNew => ("Too new here to vote", DIM),
        Ballot::Awaited => {
            let choices = [(Action::VoteYes, "Yes"), (Action::VoteNo, "No")];
            for ((action, word), mut cell) in choices.into_iter().zip(rect.columns(2, GAP)) {
                let key = app.key_for(action).replace("D-pad ", "Pad ");
                let width =
                    lay_out(painter, &key, cell.height() * 0.68, cell.width(), 1).size().x + 14.0;
                keycap(painter, cell.cut_left(width.min(cell.width() - 26.0)), &key);
                write(
                    painter,
                    cell.translate(vec2(GAP, 0.0)),
                    Align2::LEFT_CENTER,
                    word,
                    SMALL,
                    TEXT,
                );
            }
            return;
        }
    };
    write(painter, rect, Align2::LEFT_CENTER, words, SMALL, colour);
}
