//! What is drawn over a round: the score at the top, the player's state below, and words between.

mod gauges;
mod mission;
mod sights;
mod tidings;

use std::time::Duration;

use egui::{Align2, Painter, Rect, Ui, vec2};
use redoubt_content::catalog;
use redoubt_netcode::Client;
use redoubt_protocol::SeatRole;
use redoubt_world::{Interaction, Pawn, Scene, UnitView};

use super::lettering::letter;
use super::theme::*;
use super::widgets::keycap;
use super::{Surroundings, screens, voices};
use crate::app::App;
use crate::controls::Action;
use crate::play::{is_coop, own_pawn, own_player};

/// The host sends thirty times a second, so this much silence is no mere lost packet.
const WORRYING_SILENCE: Duration = Duration::from_millis(700);
/// Above this, hits are noticeably late.
const WORRYING_PING_MS: u16 = 250;

/// A fade that is darker than this takes the gauges with it.
const BLACKED_OUT: f32 = 0.8;

/// Of what stands in the top left corner. On the smallest screen it just clears the score.
pub(super) const CORNER_WIDTH: f32 = 204.0;

/// The player while they live.
#[derive(Clone, Copy)]
struct Soldier<'a> {
    pawn: &'a Pawn,
    unit: &'a UnitView,
    scene: &'a Scene,
}

/// The part of the screen that the HUD keeps to.
pub(super) fn safe_area(screen: Rect) -> Rect {
    screen.shrink((screen.height() / 30.0).min(24.0))
}

pub(super) fn show(ui: &Ui, app: &App, client: &Client, around: Surroundings) {
    if app.controls.holds(Action::Scores) {
        return screens::scores(ui, app, client);
    }
    let (painter, screen) = (ui.painter(), ui.max_rect());
    let safe = safe_area(screen);
    // Between the vote and the gauges.
    let is_seated = own_pawn(client).is_some_and(|it| it.stance.ride().is_some());
    let mut free = safe.with_max_y(safe.bottom() - if is_seated { 110.0 } else { 66.0 });
    match app.play.cutscene().zip(client.game().show.cutscene) {
        Some((viewing, cutscene)) => {
            let picture = mission::letterbox(painter, screen, app, viewing, cutscene);
            free.max.y = picture.bottom() - 2.0 * GAP;
        }
        None => action(painter, screen, app, client, around),
    }
    mission::caption(painter, screen, free, client);
    voices::list(painter, free.with_min_y(safe.top() + 124.0).cut_left(CORNER_WIDTH), app, around);
    // A host's own ping tells only of their frame rate.
    if app.session().is_some_and(|it| !it.is_host()) && app.play.passage().is_none() {
        warning(painter, safe, client, around.now);
    }
}

/// All that a cutscene hides.
fn action(painter: &Painter, screen: Rect, app: &App, client: &Client, around: Surroundings) {
    let (safe, game) = (safe_area(screen), client.game());
    let soldier = || {
        let scene = client.scene()?;
        Some(Soldier { pawn: own_pawn(client)?, unit: scene.unit_of(own_player(client)?)?, scene })
    };
    let camera =
        around.camera.filter(|_| around.darkness < BLACKED_OUT && app.play.passage().is_none());
    if let Some(camera) = camera {
        sights::scope(painter, screen, &app.play);
        sights::names(painter, screen, client, camera);
        sights::talkers(painter, screen, app, camera);
        if soldier().is_some() || app.play.watched().is_some() {
            mission::marker(painter, screen, client, camera);
        }
    }
    if let Some((soldier, camera)) = soldier().zip(camera) {
        sights::wounds(painter, screen, &app.play, soldier, camera);
        sights::crosshair(painter, screen, &app.play, soldier, camera);
        gauges::vitals(painter, safe, soldier, around.now);
        gauges::arms(painter, safe, soldier);
        prompt(painter, screen, app, soldier);
    }
    let is_held_up = mission::holdup(painter, screen, app, client);
    let has_room = game.vote.is_none() && app.company.bulletin.is_none() && !is_held_up;
    let wants_hint = app.settings.show_hint && !app.play.has_had_hint() && !app.play.is_scoped();
    if wants_hint && has_room && soldier().and(camera).is_some() {
        hint(painter, safe, app);
    }
    if app.play.watched().is_some() {
        mission::spectating(painter, safe, app, client);
    } else if soldier().is_none() && !is_held_up {
        death(painter, screen, app, is_coop(game));
    }
    if is_coop(game) {
        mission::objective(painter, safe, app, client);
    } else {
        tidings::score(painter, safe, client);
    }
    tidings::feed(painter, safe, &app.play.news);
    tidings::flashes(painter, screen, &app.play.news);
}

/// A line of this height across the screen, this far below its centre.
fn band(screen: Rect, below: f32, height: f32) -> Rect {
    Rect::from_center_size(screen.center() + vec2(0.0, below), vec2(screen.width() - 40.0, height))
}

fn prompt(painter: &Painter, screen: Rect, app: &App, Soldier { pawn, unit, scene }: Soldier) {
    let Some(level) = app.client().and_then(|it| it.level()) else { return };
    let (words, below) = match Interaction::find(pawn, unit.appearance.team, level, scene) {
        None => return,
        Some(Interaction::Use(switch)) => {
            (level.device(switch).map(|it| it.0.title.clone()).unwrap_or_default(), 84.0)
        }
        Some(Interaction::Alight) => ("Get out".to_owned(), screen.height() / 2.0 - 34.0),
        Some(Interaction::Swap(_, kind)) => {
            (format!("Take the {}", catalog().weapon(kind).title.to_lowercase()), 84.0)
        }
        Some(Interaction::Board(seat, kind)) => {
            let deed = if seat.role == SeatRole::Driver { "Drive" } else { "Take the gun of" };
            (format!("{deed} the {}", catalog().vehicle(kind).title), 84.0)
        }
    };
    key_prompt(
        painter,
        band(screen, below, 32.0),
        Align2::CENTER_CENTER,
        &app.key_for(Action::Interact),
        &words,
        BODY,
    );
}

/// A key and what it does, placed in the box. Returns its place.
fn key_prompt(
    painter: &Painter,
    within: Rect,
    align: Align2,
    key: &str,
    words: &str,
    size: f32,
) -> Rect {
    let [key_width, width] =
        [key, words].map(|it| lay_out(painter, it, size, within.width(), 1).size().x + 16.0);
    let whole =
        align.align_size_within_rect(vec2(key_width + width + 8.0, size * 1.4 + 8.0), within);
    let mut rect = whole;
    plate(painter, rect, PANEL);
    keycap(painter, rect.cut_left(key_width + 8.0).shrink(4.0), key);
    write(painter, rect.translate(vec2(4.0, 0.0)), Align2::LEFT_CENTER, words, size, TEXT);
    whole
}

fn hint(painter: &Painter, safe: Rect, app: &App) {
    use Action::*;
    let walk = match app.uses_pad {
        true => "Left stick".to_owned(),
        false => [Forward, Left, Backward, Right].map(|it| app.key_for(it)).join(" "),
    };
    let keys = [Fire, Zoom, Jump, Reload, Grenade, Melee, SwitchWeapon, Scores]
        .map(|it| (app.key_for(it), it.title()));
    let menu = if app.uses_pad { "Start" } else { "Escape" };
    let rows: Vec<_> =
        [(walk, "Move")].into_iter().chain(keys).chain([(menu.to_owned(), "Menu")]).collect();
    let rect = Rect::from_min_size(safe.min, vec2(CORNER_WIDTH, rows.len() as f32 * 18.0 + 14.0));
    plate(painter, rect, GLASS);
    let mut rest = rect.shrink2(vec2(10.0, 7.0));
    for (key, title) in rows {
        let mut row = rest.cut_top(18.0);
        write(painter, row.cut_left(88.0), Align2::LEFT_CENTER, &key, 13.0, AMBER);
        write(painter, row, Align2::LEFT_CENTER, title, 13.0, TEXT);
    }
}

/// A dark strip across the screen, with what has happened and what comes next.
fn banner(painter: &Painter, screen: Rect, words: &str, next: &str) {
    let galley = lay_out(painter, words, 22.0, screen.width() - 60.0, 4);
    let strip = band(screen, screen.height() * -0.2, galley.size().y + 43.0);
    shade(painter, strip.expand2(vec2(20.0, 0.0)), 0.7);
    print(painter, strip.center_top() + vec2(-galley.size().x / 2.0, 11.0), galley, TEXT);
    letter(painter, strip.shrink(13.0), Align2::CENTER_BOTTOM, next, 12.0, AMBER);
}

fn death(painter: &Painter, screen: Rect, app: &App, is_coop: bool) {
    match &app.play.news.death {
        Some(death) => banner(
            painter,
            screen,
            &death.words,
            if is_coop { "You are down" } else { "Respawning" },
        ),
        None => banner(painter, screen, "Get ready", "Entering the round"),
    }
}

fn warning(painter: &Painter, safe: Rect, client: &Client, now: Duration) {
    let ping =
        own_player(client).and_then(|it| client.game().scores.get(&it)).map_or(0, |it| it.ping_ms);
    let words = match client.silence(now) {
        silence if silence > WORRYING_SILENCE => {
            format!("No word from the host for {:.0} s", silence.as_secs_f32())
        }
        _ if ping > WORRYING_PING_MS => format!("Slow connection: {ping} ms"),
        _ => return,
    };
    let rect = Rect::from_center_size(safe.center_top() + vec2(0.0, 70.0), vec2(230.0, 26.0));
    plate(painter, rect, PANEL);
    rim(painter, rect, DANGER);
    write(painter, rect, Align2::CENTER_CENTER, &words, SMALL, DANGER);
}
