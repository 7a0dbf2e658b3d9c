//! The whole game but for its window: what is showing, what the player orders, and what follows.

mod commands;
mod company;
mod console;
mod input;
mod lists;
mod round;
mod terms;
#[cfg(test)]
pub(crate) mod tests;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Duration;

use redoubt_netcode::{Client, Phase};
use redoubt_protocol::HardwareId;
use redoubt_sound::Signal;
use redoubt_world::Cue;

pub(crate) use self::company::{Company, Measure};
use self::console::Console;
pub(crate) use self::lists::{Lists, Shelved};
pub(crate) use self::round::Wanted;
pub(crate) use self::terms::{Notice, Order, Page, Screen};

use crate::controls::{Action, Controls};
use crate::hardware::hardware_id;
use crate::job::Job;
use crate::maps::Library;
use crate::play::{Play, own_player};
use crate::session::{LONGEST_CLOSING, Plan, Session};
use crate::settings::{Reach, Settings, Store};

/// A change is saved this long after it begins, so that a dragged slider is not many writes.
const SAVE_AFTER: Duration = Duration::from_secs(1);

/// The map behind the menus until another is played. It has the longest views.
const FIRST_BACKDROP: &str = "saltflat";

/// Of the games that the player hosts, beside the settings.
const BANS_FILE: &str = "bans.toml";

/// Quick play starts its first round without showing the lobby.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lobby {
    Show,
    Skip,
    Skipping,
}

pub(crate) struct App {
    pub(crate) settings: Settings,
    pub(crate) console: Console,
    pub(crate) controls: Controls,
    pub(crate) lists: Lists,
    pub(crate) play: Play,
    pub(crate) company: Company,
    /// The action and slot that wait for a key.
    pub(crate) rebinding: Option<(Action, usize)>,
    /// Whether a gamepad was touched last, so that prompts name its buttons.
    pub(crate) uses_pad: bool,
    /// For the window to show and sound. It takes them in each frame.
    pub(crate) cues: Vec<Cue>,
    pub(crate) signals: Vec<Signal>,
    /// Nothing is sought or offered beyond this computer.
    loopback: bool,
    hardware: HardwareId,
    library: Library,
    store: Store,
    saved: Settings,
    save_at: Option<Duration>,
    /// The last reason that saving failed, which the player is told only once.
    save_fault: Option<String>,
    /// The name from the command line, and the one that is saved in its place.
    loan: Option<(String, String)>,
    page: Option<Page>,
    /// Where the player goes back to if the session does not get them in.
    origin: Option<Page>,
    notices: VecDeque<Notice>,
    session: Option<Session>,
    closing: Vec<Job<()>>,
    awaits_map: bool,
    /// The map behind the menus.
    backdrop: String,
    lobby: Lobby,
    is_quitting: bool,
}

impl App {
    pub(crate) fn new(mut store: Store, library: Library, loopback: bool) -> App {
        let (settings, problem) = store.load();
        let mut app = App {
            saved: settings.clone(),
            backdrop: FIRST_BACKDROP.to_owned(),
            settings,
            console: Console::default(),
            controls: Controls::default(),
            lists: Lists::new(&library),
            play: Play::default(),
            company: Company::default(),
            hardware: hardware_id(store.folder()),
            rebinding: None,
            uses_pad: false,
            cues: Vec::new(),
            signals: Vec::new(),
            loopback,
            library,
            store,
            save_at: None,
            save_fault: None,
            loan: None,
            page: None,
            origin: None,
            notices: VecDeque::new(),
            session: None,
            closing: Vec::new(),
            awaits_map: false,
            lobby: Lobby::Show,
            is_quitting: false,
        };
        app.console.print("Type help for the commands.");
        problem.into_iter().for_each(|it| app.notify("Settings not loaded", it));
        app
    }

    /// The name is not saved, unless the player goes on to change it.
    pub(crate) fn borrow_name(&mut self, name: String) {
        self.saved.name.clone_from(&name);
        self.loan = Some((name.clone(), std::mem::replace(&mut self.settings.name, name)));
    }

    pub(crate) fn screen(&self) -> Screen {
        match (self.page, self.session.as_ref().map(Session::phase)) {
            (Some(page), _) => Screen::Page(page),
            (_, None | Some(Phase::Parted)) => Screen::Main,
            (_, Some(Phase::Joining)) => Screen::Connecting,
            (_, Some(Phase::Lobby { .. })) if self.lobby == Lobby::Show => Screen::Lobby,
            (_, Some(Phase::Loading)) if self.play.passage().is_some() => Screen::Playing,
            (_, Some(Phase::Loading)) if self.session().and_then(Session::download).is_some() => {
                Screen::Downloading
            }
            (_, Some(Phase::Lobby { .. } | Phase::Loading)) => Screen::Loading,
            (_, Some(Phase::Playing)) => Screen::Playing,
            (_, Some(Phase::Ended(_))) => Screen::Ended,
        }
    }

    /// Whether the mouse and the keys are the soldier's, and not the menus'.
    pub(crate) fn is_playing(&self) -> bool {
        self.screen() == Screen::Playing && !self.console.is_open && self.notices.is_empty()
    }

    pub(crate) fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    pub(crate) fn client(&self) -> Option<&Client> {
        self.session.as_ref()?.client()
    }

    fn client_mut(&mut self) -> Option<&mut Client> {
        self.session.as_mut()?.client_mut()
    }

    pub(crate) fn bans_file(&self) -> PathBuf {
        self.store.folder().join(BANS_FILE)
    }

    pub(crate) fn maps_folder(&self) -> &Path {
        self.library.folder()
    }

    pub(crate) fn notice(&self) -> Option<&Notice> {
        self.notices.front()
    }

    pub(crate) fn is_loopback(&self) -> bool {
        self.loopback
    }

    pub(crate) fn is_quitting(&self) -> bool {
        self.is_quitting
    }

    pub(crate) fn obey(&mut self, order: Order) {
        match order {
            Order::Open(page) => self.page = Some(page),
            Order::Back => self.back(),
            Order::QuickPlay(map) => self.host(Plan::quick(&map, &self.settings.hosting)),
            Order::Host => {
                let mut hosting = self.settings.hosting.clone();
                if self.loopback {
                    hosting.open_to = Reach::ThisComputer;
                }
                self.host(Plan { hosting, bans: Some(self.bans_file()), is_quick: false });
            }
            Order::Join(address) => {
                self.leave();
                self.begin(Session::join(address, self.settings.profile()));
            }
            Order::Choose { team, ready } => {
                if let Some(client) = self.client_mut()
                    && let Some(player) = own_player(client)
                {
                    client.choose(player, team, ready);
                }
            }
            Order::Watch { onwards } => {
                self.client_mut().into_iter().for_each(|it| it.watch_another(onwards))
            }
            Order::SkipCutscene => {
                if self.play.ask_to_skip() {
                    self.client_mut().into_iter().for_each(Client::skip_cutscene);
                }
            }
            Order::Vote(yes) => self.vote(yes),
            Order::Against(measure, player) => self.take_measure(measure, player),
            Order::AsHost(order) => match self.session.as_mut().filter(|it| it.is_host()) {
                Some(session) => session.order(order),
                None => self.console.print("That takes a game that you host."),
            },
            Order::Leave => self.leave(),
            Order::Quit => self.is_quitting = true,
        }
    }

    fn back(&mut self) {
        if self.notices.pop_front().is_some() || self.rebinding.take().is_some() {
            return;
        }
        match self.screen() {
            _ if self.console.is_open => self.console.is_open = false,
            Screen::Page(Page::Settings) if self.session.is_some() => self.page = Some(Page::Pause),
            Screen::Page(Page::Server) => self.page = Some(Page::Host),
            Screen::Page(Page::Ban) => self.page = Some(Page::Players),
            Screen::Page(_) => self.page = None,
            Screen::Connecting | Screen::Downloading | Screen::Loading => self.leave(),
            Screen::Lobby | Screen::Playing | Screen::Ended => self.page = Some(Page::Pause),
            Screen::Main => {}
        }
    }

    fn host(&mut self, plan: Plan) {
        self.leave();
        self.lobby = if plan.is_quick { Lobby::Skip } else { Lobby::Show };
        self.backdrop.clone_from(&plan.hosting.map);
        let closing = std::mem::take(&mut self.closing);
        self.begin(Session::host(plan, self.settings.profile(), self.library.clone(), closing));
    }

    fn begin(&mut self, session: Session) {
        self.console.print(session.title());
        let session = session.identified(self.hardware);
        (self.origin, self.session, self.play) = (self.page.take(), Some(session), Play::default());
    }

    fn leave(&mut self) {
        if let Some(session) = self.session.take() {
            self.closing.push(session.close());
            (self.page, self.awaits_map, self.lobby) = (self.origin.take(), false, Lobby::Show);
            (self.rebinding, self.cues, self.company) = Default::default();
            self.settings.show_hint &= !self.play.has_had_hint();
        }
    }

    fn notify(&mut self, title: &'static str, text: String) {
        log::warn!("{title}: {text}");
        self.console.print(&text);
        self.signals.push(Signal::Notice);
        self.notices.push_back(Notice { title, text });
    }

    /// For each frame, and as often without one. `seconds` is the time since the last call.
    pub(crate) fn update(&mut self, now: Duration, seconds: f32) {
        if !self.is_playing() {
            self.controls = Controls::default();
        }
        self.company.voices.clear();
        self.company.bulletin.take_if(|it| !it.outlasts(seconds));
        self.advance(now, seconds);
        self.closing.retain(|it| it.poll().is_none());
        self.lists.update(self.page, &self.library, self.loopback);
        if self.settings != self.saved && *self.save_at.get_or_insert(now + SAVE_AFTER) <= now {
            self.save();
        }
    }

    fn save(&mut self) {
        (self.saved, self.save_at) = (self.settings.clone(), None);
        let mut settings = self.settings.clone();
        if let Some((_, own)) = self.loan.as_ref().filter(|it| it.0 == settings.name) {
            settings.name.clone_from(own);
        }
        let fault = self.store.save(&settings).err();
        if std::mem::replace(&mut self.save_fault, fault.clone()) != fault {
            fault.into_iter().for_each(|it| self.notify("Settings not saved", it));
        }
    }

    /// It blocks until the host, or the player's own guests, have been told.
    pub(crate) fn finish(mut self) {
        self.leave();
        if self.settings != self.saved {
            self.save();
        }
        self.closing.into_iter().for_each(|it| _ = it.wait(LONGEST_CLOSING));
    }
}
