//! One frame: run the game, lay out the menus, and draw both.

use std::time::Duration;

use redoubt_render::{Camera, Frame};
use winit::window::Fullscreen;

use super::Shell;
use super::graphics::Overlay;
use crate::app::App;
use crate::play::View;
use crate::settings::Detail;
use crate::ui::{Surroundings, pixels_per_point};

/// With no frame for this long, the window is taken to be out of sight.
const UNSEEN_AFTER: Duration = Duration::from_millis(50);
/// After a stall, what moves by the frame's time does not jump further than this, in seconds.
const LONGEST_FRAME: f32 = 0.25;

impl Shell {
    pub(super) fn is_unseen(&self) -> bool {
        self.began.elapsed() > self.drawn + UNSEEN_AFTER
    }

    /// All but the drawing. Returns the seconds since the last step, and the player's camera.
    pub(super) fn step(&mut self, app: &mut App) -> (f32, Option<Camera>) {
        let now = self.began.elapsed();
        let seconds =
            (now - std::mem::replace(&mut self.stepped, now)).as_secs_f32().min(LONGEST_FRAME);
        for key in self.gamepads.poll(app, self.has_focus, now) {
            let modifiers = egui::Modifiers::NONE;
            let event = |pressed| egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            };
            self.egui.egui_input_mut().events.extend([true, false].map(event));
        }
        app.update(now, seconds);
        let video = app.settings.video;
        self.scenery.update(app, self.graphics.quality(video.quality), &self.graphics.gpu);
        let in_round = app.client().and_then(|it| app.play.view(it));
        let camera = in_round.and(app.play.camera(video.field_of_view.get()));
        let is_metered = self.interface.shows_meter(app) && self.has_focus;
        self.speaker.update(app, camera, is_metered, seconds);
        self.hold_mouse(app.is_playing() && self.has_focus);
        if std::mem::replace(&mut self.is_fullscreen, video.fullscreen) != video.fullscreen {
            self.window.set_fullscreen(video.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        (seconds, camera)
    }

    pub(super) fn frame(&mut self, app: &mut App) -> Result<(), String> {
        if self.is_hidden() {
            return Ok(());
        }
        let (seconds, own_camera) = self.step(app);
        let tour = self.scenery.set_for(None).map(|set| {
            set.toured_seconds = (set.toured_seconds + seconds) % 3600.0;
            set.tour.at(set.toured_seconds)
        });
        let overlay = self.lay_out(
            app,
            Surroundings {
                now: self.stepped,
                camera: own_camera,
                darkness: if own_camera.is_some() {
                    app.play.darkness()
                } else {
                    tour.map_or(0.0, |it| it.1)
                },
                quality: self.graphics.quality(Detail::Auto),
                is_silent: self.speaker.is_silent(),
                microphone: self.speaker.microphone_level(),
            },
        );

        let cues = std::mem::take(&mut app.cues);
        let camera = own_camera.or(tour.map(|it| it.0));
        let view = app.client().and_then(|it| app.play.view(it));
        let world = self.scenery.set_for(view.as_ref().map(|it| it.level)).zip(camera).map(
            |(set, camera)| {
                let Some(View { level, scene, first_person, round }) = view else {
                    if set.round.take().is_some() {
                        set.renderer.load(&set.level);
                    }
                    return (
                        &mut set.renderer,
                        Frame {
                            level: &set.level,
                            scene: &set.empty,
                            camera,
                            first_person: None,
                            seconds,
                        },
                    );
                };
                if round.is_some() {
                    if std::mem::replace(&mut set.round, round) != round {
                        set.renderer.load(level);
                    }
                    cues.iter().for_each(|it| set.renderer.cue(it, level, scene));
                }
                (&mut set.renderer, Frame { level, scene, camera, first_person, seconds })
            },
        );
        if self.graphics.draw(world, overlay, app.settings.video)? {
            self.drawn = self.began.elapsed();
            // Drawing in software takes every core, and would starve the map that is loading.
            if !(self.graphics.is_software() && self.scenery.is_awaited()) {
                self.window.request_redraw();
            }
        }
        Ok(())
    }

    fn lay_out(&mut self, app: &mut App, around: Surroundings) -> Overlay {
        let (size, native) = (self.window.inner_size(), self.window.scale_factor() as f32);
        let size = egui::vec2(size.width as f32, size.height as f32);
        let context = self.egui.egui_ctx().clone();
        // Not during a drag, or the slider that sets it would run from under the mouse.
        if context.dragged_id().is_none() {
            let scale = pixels_per_point(size, native, app.settings.video.ui_scale.share());
            context.options_mut(|it| it.zoom_factor = scale / native);
        }
        let input = self.egui.take_egui_input(&self.window);
        let mut output = context.run_ui(input, |ui| self.interface.show(ui, app, around));
        if self.is_grabbing {
            output.platform_output.cursor_icon = egui::CursorIcon::None;
        }
        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.copy(text);
            }
        }
        self.egui.handle_platform_output(&self.window, output.platform_output);
        let meshes = context.tessellate(output.shapes, output.pixels_per_point);
        Overlay {
            meshes,
            textures: output.textures_delta,
            pixels_per_point: output.pixels_per_point,
        }
    }
}
