//! Picking a player from the scoreboard, and what can be done about them.

use egui::{Align2, Painter, Rect, Ui, vec2};
use redoubt_content::catalog;
use redoubt_netcode::Game;

use super::messages::dialog;
use super::round::titled;
use crate::app::{App, Measure, Order};
use crate::play::{Standing, standings};
use crate::session::HostOrder;
use crate::ui::scoreboard::table;
use crate::ui::theme::*;
use crate::ui::widgets::{Tone, button};
use redoubt_files::printable;

pub(crate) fn players(ui: &mut Ui, app: &mut App) -> Option<Order> {
    let (session, client) = (app.session()?, app.client()?);
    let (game, mut sheet) = (client.game(), titled(ui, "Players", client));
    let place = sheet.body.cut_bottom(TARGET);
    sheet.body.cut_bottom(GAP);
    let clicked = table(ui, sheet.body, game, &app.company, true);
    sheet.make_room_for(if session.is_host() { 5 } else { 3 });
    let mut order = None;
    plate(ui.painter(), place, PANEL);
    match standings(game).into_iter().find(|it| Some(it.player.id) == app.company.picked) {
        Some(row) => {
            card(ui.painter(), place, row, game);
            let is_muted = app.company.muted.contains(&row.player.id);
            let measures = [
                (if is_muted { "Unmute" } else { "Mute" }, Measure::Mute),
                ("Vote to kick", Measure::VoteOut),
                ("Kick", Measure::Kick),
                ("Ban", Measure::Ban),
            ];
            let offered = match session.is_host() {
                _ if row.is_own || row.player.machine.is_none() => 0,
                true => 4,
                false => 2,
            };
            for &(label, measure) in &measures[..offered] {
                if sheet.right_button(ui, label, Tone::Plain) {
                    order = Some(Order::Against(measure, row.player.id));
                }
            }
        }
        None => {
            let hint = "Pick a player to mute them, or to start a vote";
            write(ui.painter(), place, Align2::CENTER_CENTER, hint, BODY, DIM);
        }
    }
    let order = sheet.left_button(ui, "Back").then_some(Order::Back).or(order);
    app.company.picked = clicked.or(app.company.picked);
    order
}

fn card(
    painter: &Painter,
    rect: Rect,
    Standing { place, player, score, .. }: Standing,
    game: &Game,
) {
    let rect = rect.shrink2(vec2(14.0, 4.0));
    write(painter, rect, Align2::LEFT_TOP, &player.profile.name, BODY, TEXT);
    let facts = [
        format!("Place {place} of {}", game.players.len()),
        format!("{:.1} kills a death", f32::from(score.kills) / f32::from(score.deaths.max(1))),
        format!("{} armour", catalog().skin(player.profile.skin).name),
        player.machine.map_or("a bot".to_owned(), |_| format!("ping {} ms", score.ping_ms)),
    ];
    write(painter, rect, Align2::LEFT_BOTTOM, &facts.join(" · "), SMALL, DIM);
}

pub(crate) fn confirm_ban(ui: &Ui, app: &mut App) -> Option<Order> {
    let player = app.client()?.game().players.get(&app.company.picked?)?;
    let text = format!(
        "{} will be put out. Their computer, and any other at their address, cannot join your games \
 again.\n\nTo lift the ban, type unban in the console, or edit {}",
        player.profile.name,
        printable(&app.bans_file().to_string_lossy())
    );
    let (id, mut foot) = (player.id, dialog(ui, "Ban this player", DANGER, &text));
    // First, so that it is where the keys begin.
    let cancels = button(ui, foot.cut_right(140.0), "Cancel", Tone::Strong);
    foot.cut_right(2.0 * GAP);
    let bans = button(ui, foot.cut_right(140.0), "Ban them", Tone::Plain);
    if bans {
        app.obey(Order::AsHost(HostOrder::Ban(id)));
    }
    (cancels || bans).then_some(Order::Back)
}
