//! The screens round the table of players: the lobby, the scores and the end of a round.

use egui::{Align2, Ui};
use redoubt_content::built_in_map;
use redoubt_netcode::{Client, Phase};
use redoubt_protocol::Team;
use redoubt_server::words;
use redoubt_sound::Talk;

use super::download::progress_words;
use crate::app::{App, Order, Page};
use crate::controls::Action;
use crate::play::{is_coop, own_player, verdict};
use crate::session::HostOrder;
use crate::ui::lettering::letter;
use crate::ui::scoreboard::{glance, table};
use crate::ui::theme::*;
use crate::ui::widgets::{Sheet, Tone, sheet};
use crate::ui::{Surroundings, voices};

/// Such as `Cistern · free-for-all · first to 25`.
pub(super) fn summary(client: &Client) -> String {
    let Some(settings) = &client.game().settings else { return String::new() };
    let map = built_in_map(&settings.map.name).or_else(|| client.swarm().map().cloned());
    let mut parts = vec![
        map.map_or(settings.map.name.clone(), |it| it.title.clone()),
        words::mode(settings.mode).to_owned(),
    ];
    if is_coop(client.game()) {
        parts.push(words::difficulty(settings.difficulty).to_owned());
    } else if settings.score_limit > 0 {
        parts.push(format!("first to {}", settings.score_limit));
    }
    parts.join(" · ")
}

pub(super) fn titled(ui: &Ui, title: &str, client: &Client) -> Sheet {
    let sheet = Sheet::new(ui, title);
    sheet.subtitle(ui, &summary(client));
    sheet
}

pub(crate) fn lobby(ui: &mut Ui, app: &App, around: Surroundings) -> Option<Order> {
    let (session, client) = (app.session()?, app.client()?);
    let (game, mut sheet) = (client.game(), titled(ui, "Lobby", client));
    let me = game.players.get(&own_player(client)?)?;
    let round = if is_coop(game) { "mission" } else { "round" };
    let mut status = sheet.body.cut_bottom(26.0);
    if let Some(progress) = session.download() {
        let mut line = sheet.body.cut_bottom(34.0);
        gauge(ui.painter(), line.cut_bottom(6.0), progress_words(progress).0, AMBER);
        let words = format!("Downloading the map: {}", progress_words(progress).1);
        write(ui.painter(), line, Align2::LEFT_CENTER, &words, SMALL, TEXT);
    }
    let (words, colour) = match game.phase {
        Phase::Lobby { starts_in_seconds: Some(seconds) } => {
            (format!("The {round} starts in {seconds}"), AMBER)
        }
        _ if session.is_host() => ("Start when you like".to_owned(), TEXT),
        _ if me.ready => ("Waiting for the others".to_owned(), TEXT),
        _ => ("Press Ready when you are".to_owned(), TEXT),
    };
    status.max.x =
        write(ui.painter(), status, Align2::RIGHT_BOTTOM, &words, BODY, colour).left() - 12.0;
    let mut about = game.host_name.clone();
    about.extend(session.invitation().map(|it| format!(" at {it}")));
    match voices::hindrance(app, around) {
        Some(why) if app.company.wants_to_talk() => about = why.to_owned(),
        None if app.settings.voice.talk == Talk::PushToTalk => {
            about += &format!(" · hold {} to talk", app.key_for(Action::Talk))
        }
        _ => {}
    }
    if game.scores.values().any(|it| it.kills > 0 || it.deaths > 0) {
        about += &format!(" · scores of the last {round}");
    }
    write(ui.painter(), status, Align2::LEFT_BOTTOM, &about, SMALL, DIM);
    table(ui, sheet.body, game, &app.company, false);

    let other =
        Team::BOTH.into_iter().find(|&it| me.team.is_some_and(|own| own != it) && !is_coop(game));
    sheet.make_room_for(3 + usize::from(session.is_host()) + usize::from(other.is_some()));
    let mut order = None;
    if session.is_host() {
        if sheet.right_button(ui, "Start", Tone::Strong) {
            order = Some(Order::AsHost(HostOrder::Start));
        }
        if sheet.right_button(
            ui,
            if is_coop(game) { "Next level" } else { "Next map" },
            Tone::Plain,
        ) {
            order = next_map(app).map(|it| Order::AsHost(HostOrder::Map(it)));
        }
    } else if sheet.right_button(
        ui,
        if me.ready { "Not ready" } else { "Ready" },
        Tone::strong_if(!me.ready),
    ) {
        order = Some(Order::Choose { team: None, ready: !me.ready });
    }
    if other.is_some() && sheet.right_button(ui, "Switch team", Tone::Plain) {
        order = Some(Order::Choose { team: other, ready: me.ready });
    }
    if sheet.right_button(ui, "Players", Tone::Plain) {
        order = Some(Order::Open(Page::Players));
    }
    sheet.left_button(ui, "Leave").then_some(Order::Leave).or(order)
}

fn next_map(app: &App) -> Option<String> {
    let (now, maps) = (app.wanted_map().name, &app.lists.maps);
    let after = maps.iter().skip_while(|it| it.name != now).skip(1);
    let is_level = is_coop(app.client()?.game());
    after
        .chain(maps)
        .find(|it| it.map.is_ok() && it.is_level() == is_level)
        .map(|it| it.name.clone())
}

/// While the scores key is held.
pub(crate) fn scores(ui: &Ui, app: &App, client: &Client) {
    let mut sheet = titled(ui, "Scores", client);
    let hint = format!("{} to pick a player", if app.uses_pad { "Press A" } else { "Right click" });
    write(ui.painter(), sheet.foot.cut_bottom(20.0), Align2::CENTER_BOTTOM, &hint, SMALL, DIM);
    glance(ui.painter(), sheet.body.union(sheet.foot), client.game(), &app.company);
}

pub(crate) fn ended(ui: &Ui, app: &App) -> Option<Order> {
    let (game, painter) = (app.client()?.game(), ui.painter());
    let Phase::Ended(outcome) = game.phase else { return None };
    shade(painter, ui.max_rect(), VEIL);
    let (has_won, words) = verdict(outcome, game);
    let (title, colour) = match has_won {
        _ if is_coop(game) => (&*words, if has_won.is_some() { AMBER } else { TEXT }),
        Some(true) => ("Victory", AMBER),
        Some(false) if game.team_points.is_some() => ("Defeat", DANGER),
        Some(false) => ("Round over", TEXT),
        None => ("Draw", TEXT),
    };
    let (mut rest, about) = (sheet(ui.max_rect()), summary(app.client()?));
    let height = (rest.height() / 10.0).min(54.0);
    letter(painter, rest.cut_top(height + 8.0), Align2::CENTER_TOP, title, height, colour);
    write(
        painter,
        rest.cut_top(height * 0.8),
        Align2::CENTER_TOP,
        if is_coop(game) { &about } else { &words },
        20.0,
        TEXT,
    );
    write(
        painter,
        rest.cut_bottom(22.0),
        Align2::CENTER_BOTTOM,
        "The lobby opens in a moment",
        SMALL,
        DIM,
    );
    glance(painter, rest, game, &app.company);
    None
}
