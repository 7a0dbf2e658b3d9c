//! Draws the menus and the HUD, and turns clicks into the game's orders.

mod ballot;
mod chart;
mod form;
mod hud;
mod lettering;
mod scoreboard;
mod screens;
#[cfg(test)]
mod tests;
mod theme;
mod voices;
mod widgets;

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Align2, Context, Ui, UiBuilder, Vec2, vec2};

use redoubt_render::{Camera, Quality};
use redoubt_sound::Signal;

use self::chart::Charts;
use self::screens::{ServerTab, Tab};
use self::widgets::Notes;
use crate::app::{App, Order, Page, Screen};

/// In points. Every screen fits in the first, and is shown at about the second if there is room.
pub(crate) const SMALLEST: Vec2 = vec2(640.0, 360.0);
const ROOMY: Vec2 = vec2(1000.0, 600.0);

/// What only the window knows.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings {
    pub(crate) now: Duration,
    /// The player's, in a round.
    pub(crate) camera: Option<Camera>,
    /// How much of the picture to hide, from 0 to 1.
    pub(crate) darkness: f32,
    /// What suits the adapter.
    pub(crate) quality: Quality,
    pub(crate) is_silent: bool,
    /// Its level from 0 to 1, or None if one is wanted and none opens.
    pub(crate) microphone: Option<f32>,
}

/// What the screens remember between frames.
#[derive(Default)]
pub(crate) struct Interface {
    charts: Charts,
    tab: Tab,
    server_tab: ServerTab,
    /// The port as it is being typed.
    port: Option<String>,
    /// When each frame of the last second was drawn.
    frames: VecDeque<Duration>,
    logged: String,
}

/// `native` is the system's own scale, and `wish` the player's.
pub(crate) fn pixels_per_point(pixels: Vec2, native: f32, wish: f32) -> f32 {
    ((pixels / ROOMY).min_elem().max(native) * wish).min((pixels / SMALLEST).min_elem()).max(0.25)
}

impl Interface {
    pub(crate) fn new(context: &Context) -> Interface {
        theme::install(context);
        Interface::default()
    }

    pub(crate) fn shows_meter(&self, app: &App) -> bool {
        app.screen() == Screen::Page(Page::Settings) && self.tab == Tab::Voice
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, app: &mut App, around: Surroundings) {
        let (screen, whole) = (app.screen(), ui.max_rect());
        Notes::begin(ui.ctx(), !app.console.is_open);
        if app.uses_pad {
            Notes::use_keys(ui.ctx());
        }
        theme::shade(ui.painter(), whole, around.darkness);
        let name = match (app.notice(), screen) {
            (Some(_), _) => "Notice".to_owned(),
            (_, Screen::Page(page)) => format!("{page:?}"),
            (_, screen) => format!("{screen:?}"),
        };
        let mut inner = ui.new_child(UiBuilder::new().id_salt(&name).max_rect(whole));
        if app.console.is_open && app.notice().is_none() {
            inner.disable();
        }
        let order = match app.notice() {
            Some(notice) => screens::notice(&inner, notice),
            None => self.screen(&mut inner, app, around),
        };
        ballot::show(ui.painter(), whole, app);
        if app.console.is_open && app.notice().is_none() {
            screens::console(ui, app);
        }
        self.count_frame(ui, app, around.now);
        if Notes::with(ui.ctx(), |it| it.has_clicked) {
            app.signals.push(Signal::Click);
        }
        self.log_targets(ui.ctx(), &name);
        order.into_iter().for_each(|it| app.obey(it));
    }

    fn screen(&mut self, ui: &mut Ui, app: &mut App, around: Surroundings) -> Option<Order> {
        match app.screen() {
            Screen::Main => screens::main_menu(ui, app),
            Screen::Page(Page::Quick) => screens::quick_play(ui, app, &mut self.charts),
            Screen::Page(Page::Campaign) => screens::campaign(ui, app, &mut self.charts),
            Screen::Page(Page::Host) => screens::host(ui, app, &mut self.charts, &mut self.port),
            Screen::Page(Page::Join) => screens::join(ui, app, around.now),
            Screen::Page(Page::Settings) => screens::settings(ui, app, &mut self.tab, around),
            Screen::Page(Page::Pause) => screens::pause(ui, app),
            Screen::Page(Page::Players) => screens::players(ui, app),
            Screen::Page(Page::Ban) => screens::confirm_ban(ui, app),
            Screen::Page(Page::Server) => {
                screens::server(ui, &mut app.settings.hosting, &mut self.server_tab)
            }
            Screen::Downloading => screens::downloading(ui, app),
            Screen::Connecting | Screen::Loading => screens::waiting(ui, app, around.now),
            Screen::Lobby => screens::lobby(ui, app, around),
            Screen::Ended => screens::ended(ui, app),
            Screen::Playing => {
                hud::show(ui, app, app.client()?, around);
                None
            }
        }
    }

    fn count_frame(&mut self, ui: &Ui, app: &App, now: Duration) {
        let is_new_second = self.frames.back().is_some_and(|it| it.as_secs() != now.as_secs());
        self.frames.retain(|&it| now - it < Duration::from_secs(1));
        self.frames.push_back(now);
        if app.settings.video.show_fps {
            let text = format!("{} fps", self.frames.len());
            if is_new_second {
                log::debug!("{text}");
            }
            theme::write(
                ui.painter(),
                ui.max_rect().shrink(2.0),
                Align2::RIGHT_TOP,
                &text,
                12.0,
                theme::GOOD,
            );
        }
    }

    /// Tells a script where to click, in pixels, whenever that changes.
    fn log_targets(&mut self, context: &Context, screen: &str) {
        if !log::log_enabled!(log::Level::Debug) {
            return;
        }
        let mut line = format!("screen {screen}");
        for (label, rect, _) in
            Notes::with(context, |it| it.targets.clone()).iter().filter(|it| it.2)
        {
            let centre = rect.center() * context.pixels_per_point();
            line += &format!(" | {} @ {:.0} {:.0}", label.escape_debug(), centre.x, centre.y);
        }
        if context.text_edit_focused() {
            line += " | typing";
        }
        if line != self.logged {
            log::debug!("{line}");
            self.logged = line;
        }
    }
}
