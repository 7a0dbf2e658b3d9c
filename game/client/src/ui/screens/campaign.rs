//! Starting a level of the campaign, and the rows of a form that set how it is played.

use egui::{Align2, Sense, Ui};
use redoubt_content::built_in_levels;
use redoubt_protocol::Difficulty;

use crate::app::{App, Order, Page, Shelved};
use crate::settings::{Campaign, Growth};
use crate::ui::chart::Charts;
use crate::ui::form::{choice, choice_at, count, count_at};
use crate::ui::theme::*;
use crate::ui::widgets::{Sheet, Tone, target};

pub(super) const DIFFICULTIES: [(Difficulty, &str); 4] = [
    (Difficulty::Easy, "Easy"),
    (Difficulty::Normal, "Normal"),
    (Difficulty::Hard, "Hard"),
    (Difficulty::Merciless, "Merciless"),
];
const GROWTHS: [(Growth, &str); 2] =
    [(Growth::PerPlayer, "For each player"), (Growth::Fixed, "Fixed")];
const TEAMS: [u16; 7] = [0, 2, 3, 4, 6, 8, 16];

pub(crate) fn campaign(ui: &Ui, app: &mut App, charts: &mut Charts) -> Option<Order> {
    let mut sheet = Sheet::new(ui, "Campaign");
    write(
        ui.painter(),
        sheet.beside_title,
        Align2::RIGHT_CENTER,
        "Pick a level to start",
        BODY,
        DIM,
    );
    let options = sheet.body.cut_bottom(TARGET);
    sheet.body.cut_bottom(sheet.body.height() / 30.0);
    let (mut order, places) = (None, sheet.body.columns(built_in_levels().count(), 2.0 * GAP));
    for ((number, name), rect) in (1..).zip(built_in_levels()).zip(places) {
        if target(ui, rect, name, Sense::click()).0.clicked() {
            order = Some(Order::QuickPlay(name.to_owned()));
        }
        if let Some(Shelved { map: Ok(map), .. }) = app.lists.maps.iter().find(|it| it.name == name)
        {
            charts.card(ui.painter(), rect, map);
        }
        super::front::tag(ui, rect, &format!("Level {number}"));
    }
    let (hosting, (left, right)) =
        (&mut app.settings.hosting, options.split_left_right_at_fraction(0.5));
    choice_at(
        ui,
        left.with_max_x(left.right() - GAP),
        "Difficulty",
        &mut hosting.campaign.difficulty,
        &DIFFICULTIES,
    );
    count_at(
        ui,
        right.with_min_x(right.left() + GAP),
        "Companions",
        &mut hosting.campaign.companions,
        &TEAMS,
        |it| match it {
            0 | 1 => "None".to_owned(),
            team => redoubt_server::words::count(usize::from(team) - 1, "bot"),
        },
    );
    if sheet.right_button(ui, "With others", Tone::Plain) {
        let is_level = app.lists.maps.iter().any(|it| it.name == hosting.map && it.is_level());
        built_in_levels()
            .next()
            .filter(|_| !is_level)
            .into_iter()
            .for_each(|it| it.clone_into(&mut hosting.map));
        order = Some(Order::Open(Page::Host));
    }
    sheet.left_button(ui, "Back").then_some(Order::Back).or(order)
}

/// For the host screen.
pub(super) fn rules(ui: &mut Ui, campaign: &mut Campaign) {
    choice(ui, "Difficulty", &mut campaign.difficulty, &DIFFICULTIES);
    count(ui, "Companion bots", &mut campaign.companions, &TEAMS, |it| {
        if it < 2 { "None".to_owned() } else { format!("Fill to {it}") }
    });
    choice(ui, "Extra enemies", &mut campaign.extra_enemies, &GROWTHS);
    match campaign.extra_enemies {
        Growth::PerPlayer => count(
            ui,
            "Each past the first adds",
            &mut campaign.percent_per_player,
            &[0, 10, 25, 50, 75, 100, 150, 200],
            |it| format!("{it}%"),
        ),
        Growth::Fixed => {
            count(ui, "Size of each squad", &mut campaign.multiplier, &[1, 2, 3, 4, 6, 8], |it| {
                if it == 1 { "Usual".to_owned() } else { format!("{it} times") }
            })
        }
    }
}
