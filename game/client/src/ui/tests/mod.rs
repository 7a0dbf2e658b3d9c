//! The screens, laid out with no window.

mod company;
mod coop;

use std::time::Instant;

use egui::{Event, Key, Modifiers, Pos2, RawInput, Rect, Shape};

use super::*;
use crate::app::tests::{Bench, PATIENCE};
use crate::settings::{Mode, Skill};

struct Desk {
    bench: Bench,
    context: Context,
    interface: Interface,
    size: Vec2,
    /// What the last frame wrote in the font.
    words: Vec<String>,
}

impl Desk {
    fn new(size: Vec2) -> Desk {
        let (mut bench, context) = (Bench::new(), Context::default());
        bench.until(|it| !it.lists.maps.is_empty());
        Desk { bench, interface: Interface::new(&context), context, size, words: Vec::new() }
    }

    /// Runs a few frames, the first with the events, and returns the targets of the last.
    fn settle(&mut self, mut events: Vec<Event>) -> Vec<(String, Rect, bool)> {
        let camera = self.bench.app.play.camera(90);
        let around = Surroundings {
            now: Duration::ZERO,
            camera,
            darkness: 0.0,
            quality: Quality::Low,
            is_silent: true,
            microphone: None,
        };
        for _ in 0..4 {
            let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
            let input = RawInput {
                screen_rect,
                events: std::mem::take(&mut events),
                ..RawInput::default()
            };
            let mut output = self
                .context
                .run_ui(input, |ui| self.interface.show(ui, &mut self.bench.app, around));
            output.textures_delta.clear();
            let texts = output.shapes.into_iter().filter_map(|it| match it.shape {
                Shape::Text(text) => Some(text.galley.text().to_owned()),
                _ => None,
            });
            self.words = texts.collect();
        }
        Notes::with(&self.context, |it| it.targets.clone())
    }

    fn shows(&mut self, words: &str) -> bool {
        self.settle(Vec::new());
        self.words.iter().any(|it| it.contains(words))
    }

    /// Runs the game until the screen has these words.
    #[track_caller]
    fn read(&mut self, words: &str) {
        let deadline = Instant::now() + PATIENCE;
        while !self.shows(words) {
            assert!(
                Instant::now() < deadline,
                "{:?} {:?}",
                self.words,
                Vec::from_iter(self.bench.app.console.lines())
            );
            std::thread::sleep(Duration::from_millis(20));
            self.bench.frame();
        }
    }

    fn key(&mut self, key: Key) -> Vec<(String, Rect, bool)> {
        let event = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.settle([true, false].map(event).into())
    }

    fn click(&mut self, label: &str) {
        let target = self.settle(Vec::new()).into_iter().find(|it| it.0 == label && it.2);
        let pos = target.unwrap_or_else(|| panic!("{label} is not showing")).1.center();
        let event = |pressed| Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.settle(vec![Event::PointerMoved(pos)]);
        self.settle([true, false].map(event).into());
    }

    /// Each target is large enough, and comes into view as the down key goes through them.
    fn check(&mut self) {
        let screen = self.bench.app.screen();
        let mut unseen = self.settle(Vec::new());
        assert!(!unseen.is_empty(), "{screen:?}");
        for _ in 0..=unseen.len() {
            for (label, rect, shows) in self.key(Key::ArrowDown) {
                assert!(
                    rect.size().min_elem() > theme::TARGET - 0.1,
                    "{screen:?} {label} {rect:?}"
                );
                let is_on_screen = Rect::from_min_size(Pos2::ZERO, self.size).contains_rect(rect);
                unseen.retain(|it| it.0 != label || !shows || !is_on_screen);
            }
        }
        assert_eq!(unseen, [], "{screen:?}");
    }
}

#[test]
fn on_the_smallest_screen_every_target_fits_a_finger_and_is_in_reach_of_the_keys() {
    let mut desk = Desk::new(SMALLEST);
    desk.check();
    for page in [Page::Quick, Page::Campaign, Page::Host, Page::Server, Page::Join, Page::Settings]
    {
        desk.bench.app.obey(Order::Open(page));
        desk.check();
    }
    for (tab, _) in Tab::ALL {
        desk.interface.tab = tab;
        desk.check();
    }
    desk.bench.app.obey(Order::Open(Page::Server));
    for (tab, _) in ServerTab::ALL {
        desk.interface.server_tab = tab;
        desk.check();
    }
    desk.bench.app.settings.hosting.mode = Mode::TeamDeathmatch;
    desk.bench.quick_play();
    desk.bench.command("map cistern");
    desk.bench.reach(Screen::Lobby);
    desk.bench.command("bots 128");
    desk.bench.until(|it| it.client().unwrap().game().players.len() == 128);
    desk.check();
    for page in [Page::Pause, Page::Players] {
        desk.bench.app.obey(Order::Open(page));
        desk.check();
    }
}

#[test]
fn arrows_and_enter_alone_change_a_choice_and_start_a_match() {
    let mut desk = Desk::new(ROOMY);
    desk.bench.app.uses_pad = true;
    desk.settle(Vec::new());
    use Key::{ArrowDown, ArrowRight, ArrowUp, Enter};
    for key in [Enter, ArrowUp, ArrowUp, ArrowRight, ArrowDown, ArrowDown, ArrowRight, Enter] {
        desk.key(key);
    }
    assert_eq!(desk.bench.app.settings.hosting.bot_skill, Skill::Hard);
    assert_eq!(
        (desk.bench.app.screen(), &*desk.bench.app.wanted_map().name),
        (Screen::Connecting, "foundry")
    );
}

#[test]
fn no_scale_leaves_the_menus_less_room_than_they_need() {
    for (pixels, native) in
        [(SMALLEST, 1.0), (SMALLEST, 2.0), (vec2(3840.0, 2160.0), 2.0), (vec2(800.0, 1400.0), 1.0)]
    {
        for wish in [0.7, 1.0, 1.6] {
            let points = pixels / pixels_per_point(pixels, native, wish);
            assert!(points.x >= SMALLEST.x && points.y >= SMALLEST.y, "{pixels} {wish}");
        }
    }
    assert_eq!(pixels_per_point(vec2(3840.0, 2160.0), 1.0, 1.0), 3.6);
}
