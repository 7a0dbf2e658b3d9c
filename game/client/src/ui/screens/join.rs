//! Choosing a game from the local network's list, or by its address.

use std::cmp::Ordering;
use std::time::Duration;

use egui::{Align2, Key, Sense, Ui, vec2};
use redoubt_netcode::tidy_name;
use redoubt_protocol::NETWORK_VERSION;
use redoubt_transport::FoundHost;

use super::messages::pulse;
use crate::app::{App, Order};
use crate::ui::form::field_at;
use crate::ui::theme::*;
use crate::ui::widgets::{Sheet, Tone, button, list, row, target};

/// The longest name in the DNS, and a port.
const MOST_ADDRESS_BYTES: usize = 260;

pub(crate) fn join(ui: &mut Ui, app: &mut App, now: Duration) -> Option<Order> {
    let mut sheet = Sheet::new(ui, "Join a game");
    let place = if app.is_loopback() { "this computer" } else { "your local network" };
    sheet.subtitle(ui, &format!("Games on {place}"));
    let mut direct = sheet.body.cut_bottom(TARGET);
    sheet.body.cut_bottom(2.0 * GAP);
    plate(ui.painter(), sheet.body, PANEL);
    let (mut order, inside) = (None, sheet.body.shrink(2.0 * GAP));
    match app.lists.hosts() {
        Err(problem) => _ = paragraph(ui.painter(), inside, problem, BODY, DANGER),
        Ok([]) => {
            write(
                ui.painter(),
                inside,
                Align2::CENTER_CENTER,
                "No games found yet. Still looking.",
                BODY,
                DIM,
            );
            pulse(ui.painter(), inside.center() + vec2(0.0, 30.0), now);
        }
        Ok(hosts) => list(ui, inside, "hosts", |ui| {
            for host in hosts {
                if entry(ui, host) {
                    order = Some(Order::Join(host.address.to_string()));
                }
            }
        }),
    }

    let (go, address) = (direct.cut_right(140.0), &mut app.settings.last_address);
    direct.cut_right(2.0 * GAP);
    let field =
        field_at(ui, direct, "Address", address, "such as 192.168.1.20", MOST_ADDRESS_BYTES);
    let has_entered = field.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
    let is_blank = address.trim().is_empty();
    match button(ui, go, "Connect", Tone::strong_if(!is_blank)) || has_entered {
        true if is_blank => field.request_focus(),
        true => order = Some(Order::Join(address.clone())),
        false => {}
    }
    sheet.left_button(ui, "Back").then_some(Order::Back).or(order)
}

fn entry(ui: &mut Ui, FoundHost { address, beacon, ping }: &FoundHost) -> bool {
    let (rect, name) = (row(ui, 52.0), tidy_name(&beacon.host_name));
    let (response, _) = target(ui, rect, &format!("{name} at {address}"), Sense::click());
    let (mark, colour) = match beacon.version.cmp(&NETWORK_VERSION) {
        Ordering::Less => ("Older version".to_owned(), DANGER),
        Ordering::Greater => ("Newer version".to_owned(), DANGER),
        Ordering::Equal if beacon.players >= beacon.places => ("Full".to_owned(), AMBER),
        Ordering::Equal => (format!("{} ms", ping.as_millis()), GOOD),
    };
    let (painter, mut rect) = (ui.painter(), rect.shrink2(vec2(14.0, 6.0)));
    let right = rect.cut_right(130.0);
    write(
        painter,
        right,
        Align2::RIGHT_TOP,
        &format!("{} of {} players", beacon.players, beacon.places),
        SMALL,
        TEXT,
    );
    write(painter, right, Align2::RIGHT_BOTTOM, &mark, SMALL, colour);
    write(painter, rect, Align2::LEFT_TOP, &name, BODY, if colour == DANGER { DIM } else { TEXT });
    let game =
        format!("{} · {} · {address}", tidy_name(&beacon.map_title), tidy_name(&beacon.mode));
    write(painter, rect, Align2::LEFT_BOTTOM, &game, SMALL, DIM);
    response.clicked()
}
