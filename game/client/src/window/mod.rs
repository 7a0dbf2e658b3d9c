//! The window and its event loop.

mod clipboard;
mod events;
mod frame;
mod gamepads;
mod graphics;
mod scenery;
mod speaker;

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::KeyCode;
use winit::window::{Window, WindowId};

use self::clipboard::Clipboard;
use self::gamepads::Gamepads;
use self::graphics::Graphics;
use self::scenery::Scenery;
use self::speaker::Speaker;
use crate::app::App;
use crate::ui::{Interface, SMALLEST};

/// With no frames, as while minimised, the game still runs this often: twice a tick.
const UNSEEN_STEP: Duration = Duration::from_millis(16);

/// In points.
const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);

/// The game, from before its window opens until it has closed.
struct Program {
    app: App,
    size: Option<[u32; 2]>,
    shell: Option<Shell>,
    failure: Option<String>,
}

/// The window, and all the hardware behind it.
struct Shell {
    scenery: Scenery,
    graphics: Graphics,
    egui: egui_winit::State,
    window: Arc<Window>,
    interface: Interface,
    speaker: Speaker,
    gamepads: Gamepads,
    clipboard: Clipboard,
    began: Instant,
    /// When the game last ran, and when it was last drawn.
    stepped: Duration,
    drawn: Duration,
    has_focus: bool,
    is_covered: bool,
    is_grabbing: bool,
    is_fullscreen: bool,
    /// The last key that went down, if the menus were not told of it.
    taken_key: Option<KeyCode>,
    /// How far a touchpad has scrolled towards a notch of the wheel.
    scrolled: f64,
}

/// Returns when the player quits. An error is in words for them.
pub(crate) fn run(app: App, size: Option<[u32; 2]>) -> Result<(), String> {
    let mut program = Program { app, size, shell: None, failure: None };
    // winit panics if one of X11's libraries is missing.
    let events = std::panic::catch_unwind(|| EventLoop::new().map_err(no_display));
    let ran =
        events.unwrap_or_else(|_| Err(no_display("a library is missing"))).and_then(|events| {
            events
                .run_app(&mut program)
                .map_err(|cause| format!("Redoubt lost its window: {cause}."))
        });
    program.app.finish();
    program.failure.map_or(ran, Err)
}

fn no_display(cause: impl ToString) -> String {
    log::info!("{}", cause.to_string());
    let advice = if cfg!(target_os = "linux") {
        "Start it from a desktop, where DISPLAY or WAYLAND_DISPLAY is set. On Debian or Ubuntu, X11 \
         needs the packages libx11-xcb1, libxcursor1, libxi6 and libxkbcommon-x11-0."
    } else {
        "Start it from a desktop."
    };
    format!(
        "Redoubt cannot open a window.\n{advice}\nTo host a game with no screen, run redoubt-host."
    )
}

impl Shell {
    fn open(events: &ActiveEventLoop, size: Option<[u32; 2]>) -> Result<Shell, String> {
        let size = size.map_or(Size::from(USUAL_SIZE), |it| PhysicalSize::<u32>::from(it).into());
        let wanted = Window::default_attributes()
            .with_title("Redoubt")
            .with_inner_size(size)
            .with_min_inner_size(PhysicalSize::new(SMALLEST.x, SMALLEST.y));
        let window = Arc::new(events.create_window(wanted).map_err(no_display)?);
        let graphics = Graphics::new(window.clone(), events.owned_display_handle())?;
        let (context, side) = (egui::Context::default(), graphics.largest_side() as usize);
        Ok(Shell {
            scenery: Scenery::default(),
            graphics,
            interface: Interface::new(&context),
            egui: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                &window,
                None,
                None,
                Some(side),
            ),
            speaker: Speaker::default(),
            gamepads: Gamepads::new(),
            clipboard: Clipboard::default(),
            began: Instant::now(),
            stepped: Duration::ZERO,
            drawn: Duration::ZERO,
            has_focus: window.has_focus(),
            is_covered: false,
            is_grabbing: false,
            is_fullscreen: false,
            taken_key: None,
            scrolled: 0.0,
            window,
        })
    }

    fn is_hidden(&self) -> bool {
        let size = self.window.inner_size();
        self.is_covered || size.width == 0 || size.height == 0
    }
}

impl ApplicationHandler for Program {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.shell.is_none() {
            self.shell = Shell::open(events, self.size).map_err(|it| self.failure = Some(it)).ok();
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(shell) = self.shell.as_mut().filter(|_| self.failure.is_none()) else { return };
        match event {
            WindowEvent::RedrawRequested => self.failure = shell.frame(&mut self.app).err(),
            event => shell.take(&event, &mut self.app),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event
            && let Some(shell) = self.shell.as_ref().filter(|it| it.is_grabbing)
        {
            self.app.controls.move_mouse(glam::vec2(x as f32, y as f32) * shell.motion_share());
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.failure.is_some() || self.app.is_quitting() {
            return events.exit();
        }
        let Some(shell) = &mut self.shell else { return };
        // Wayland never says that a window is hidden. It only stops asking for frames.
        if shell.is_unseen() && shell.began.elapsed() >= shell.stepped + UNSEEN_STEP {
            shell.step(&mut self.app);
            self.app.cues.clear();
            if !shell.is_hidden() {
                shell.window.request_redraw();
            }
        }
        events.set_control_flow(ControlFlow::WaitUntil(Instant::now() + UNSEEN_STEP));
    }

    /// The surface has to go before the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(shell) = self.shell.take() {
            shell.scenery.finish();
        }
    }
}
