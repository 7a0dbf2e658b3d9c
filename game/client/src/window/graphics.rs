//! The adapter and the window's surface, and the putting together of the picture and the menus.

use std::sync::{Arc, OnceLock};

use redoubt_render::{Frame, Quality, Renderer};
use wgpu::CurrentSurfaceTexture as Got;
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::settings::{Detail, Video};

const ADVICE: &str = if cfg!(target_os = "linux") {
    "Install your graphics card's Vulkan or OpenGL driver. On Debian or Ubuntu, the packages \
     mesa-vulkan-drivers and libvulkan1 do for most cards, and draw slowly with no card at all."
} else {
    "Update your graphics driver: Redoubt needs Vulkan, Direct3D 12, Metal or OpenGL 3.3."
};

/// The menus' darkest colour, which the first map fades in from.
const BEFORE_A_MAP: wgpu::Color = wgpu::Color { r: 0.024, g: 0.051, b: 0.102, a: 1.0 };

/// What is needed to make a renderer, on any thread.
#[derive(Clone)]
pub(super) struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) format: wgpu::TextureFormat,
}

pub(super) struct Graphics {
    pub(super) gpu: Gpu,
    instance: wgpu::Instance,
    window: Arc<Window>,
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    kind: wgpu::DeviceType,
    painter: egui_wgpu::Renderer,
    /// The picture, when it is drawn smaller than the window.
    small: Option<wgpu::TextureView>,
    enlarger: TextureBlitter,
    /// Set by the device when it can go on no longer.
    fault: Arc<OnceLock<String>>,
}

/// The menus and the HUD of one frame.
pub(super) struct Overlay {
    pub(super) meshes: Vec<egui::ClippedPrimitive>,
    pub(super) textures: egui::TexturesDelta,
    pub(super) pixels_per_point: f32,
}

impl Gpu {
    pub(super) fn target(&self, [width, height]: [u32; 2]) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("picture"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: self.format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }
}

fn no_gpu(cause: impl ToString) -> String {
    log::info!("{}", cause.to_string());
    format!("Redoubt found no graphics driver that it can draw with.\n{ADVICE}")
}

impl Graphics {
    pub(super) fn new(
        window: Arc<Window>,
        display: OwnedDisplayHandle,
    ) -> Result<Graphics, String> {
        let mut wanted = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display));
        wanted.flags = wgpu::InstanceFlags::empty();
        let instance = wgpu::Instance::new(wanted.with_env());
        let surface = instance.create_surface(window.clone()).map_err(no_gpu)?;
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&wanted)).map_err(no_gpu)?;
        let info = adapter.get_info();
        log::info!("drawing with {} ({:?}, {:?})", info.name, info.backend, info.device_type);
        let required_limits =
            wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wanted)).map_err(no_gpu)?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device
            .on_uncaptured_error(Arc::new(move |it: wgpu::Error| _ = on_error.set(it.to_string())));
        device.set_device_lost_callback(move |_, reason| _ = on_loss.set(reason));

        let config = surface.get_default_config(&adapter, 1, 1);
        let mut config = config.ok_or_else(|| no_gpu("the adapter cannot draw in the window"))?;
        // Both the renderer and egui work in gamma space.
        let formats = surface.get_capabilities(&adapter).formats;
        config.format = egui_wgpu::preferred_framebuffer_format(&formats).map_err(no_gpu)?;
        config.desired_maximum_frame_latency = 1;
        let format = config.format;
        Ok(Graphics {
            painter: egui_wgpu::Renderer::new(
                &device,
                format,
                egui_wgpu::RendererOptions { dithering: false, ..Default::default() },
            ),
            enlarger: TextureBlitterBuilder::new(&device, format)
                .sample_type(wgpu::FilterMode::Linear)
                .build(),
            gpu: Gpu { device, queue, format },
            instance,
            window,
            surface: Some(surface),
            config,
            is_configured: false,
            kind: info.device_type,
            small: None,
            fault,
        })
    }

    pub(super) fn quality(&self, detail: Detail) -> Quality {
        match (detail, self.kind) {
            (Detail::Low, _) | (Detail::Auto, wgpu::DeviceType::Cpu) => Quality::Low,
            (Detail::High, _) | (Detail::Auto, wgpu::DeviceType::DiscreteGpu) => Quality::High,
            (Detail::Medium | Detail::Auto, _) => Quality::Medium,
        }
    }

    pub(super) fn is_software(&self) -> bool {
        self.kind == wgpu::DeviceType::Cpu
    }

    pub(super) fn largest_side(&self) -> u32 {
        self.gpu.device.limits().max_texture_dimension_2d
    }

    /// None if there is nothing to draw on just now.
    fn acquire(&mut self, vsync: bool) -> Result<Option<wgpu::SurfaceTexture>, String> {
        let [width, height] =
            <[u32; 2]>::from(self.window.inner_size()).map(|it| it.clamp(1, self.largest_side()));
        let present_mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        let config =
            wgpu::SurfaceConfiguration { width, height, present_mode, ..self.config.clone() };
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(self.instance.create_surface(self.window.clone()).map_err(no_gpu)?),
        };
        if !self.is_configured || config != self.config {
            // It fails if the window changes meanwhile, or a map is being sent to the device.
            let scope = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
            surface.configure(&self.gpu.device, &config);
            let error = pollster::block_on(scope.pop()).inspect(|it| log::warn!("{it}"));
            (self.config, self.is_configured) = (config, error.is_none());
            if !self.is_configured {
                return Ok(None);
            }
        }
        let got = surface.get_current_texture();
        self.is_configured = matches!(got, Got::Success(_) | Got::Timeout | Got::Occluded);
        match got {
            Got::Success(texture) | Got::Suboptimal(texture) => return Ok(Some(texture)),
            Got::Lost => self.surface = None,
            Got::Timeout | Got::Occluded | Got::Outdated | Got::Validation => {}
        }
        Ok(None)
    }

    /// Returns whether anything was shown.
    pub(super) fn draw(
        &mut self,
        world: Option<(&mut Renderer, Frame)>,
        mut overlay: Overlay,
        video: Video,
    ) -> Result<bool, String> {
        let Gpu { device, queue, .. } = self.gpu.clone();
        for (id, changes) in overlay.textures.set.drain() {
            changes.iter().for_each(|it| self.painter.update_texture(&device, &queue, id, it));
        }
        let freed: Vec<_> = overlay.textures.free.drain().collect();
        if let Some(fault) = self.fault.get() {
            return Err(format!("The graphics driver failed: {fault}\n{ADVICE}"));
        }
        let mut encoder = device.create_command_encoder(&Default::default());
        let texture = self.acquire(video.vsync)?;
        let mut commands = Vec::new();
        if let Some(texture) = &texture {
            let target = texture.texture.create_view(&Default::default());
            let load = match world {
                Some(world) => {
                    self.draw_world(&mut encoder, &target, world, video.render_scale.share());
                    wgpu::LoadOp::Load
                }
                None => wgpu::LoadOp::Clear(BEFORE_A_MAP),
            };
            let screen = egui_wgpu::ScreenDescriptor {
                size_in_pixels: [self.config.width, self.config.height],
                pixels_per_point: overlay.pixels_per_point,
            };
            commands = self.painter.update_buffers(
                &device,
                &queue,
                &mut encoder,
                &overlay.meshes,
                &screen,
            );
            let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
            let colour = wgpu::RenderPassColorAttachment {
                view: &target,
                depth_slice: None,
                resolve_target: None,
                ops,
            };
            let pass = wgpu::RenderPassDescriptor {
                color_attachments: &[Some(colour)],
                ..Default::default()
            };
            self.painter.render(
                &mut encoder.begin_render_pass(&pass).forget_lifetime(),
                &overlay.meshes,
                &screen,
            );
        }
        queue.submit(commands.into_iter().chain([encoder.finish()]));
        freed.iter().for_each(|it| self.painter.free_texture(it));
        let Some(texture) = texture else { return Ok(false) };
        self.window.pre_present_notify();
        queue.present(texture);
        Ok(true)
    }

    fn draw_world(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        (renderer, frame): (&mut Renderer, Frame),
        scale: f32,
    ) {
        let whole = [self.config.width, self.config.height];
        let size = whole.map(|it| (it as f32 * scale).ceil() as u32);
        self.small.take_if(|it| [it.texture().width(), it.texture().height()] != size);
        if size == whole {
            return renderer.draw(encoder, target, size, &frame);
        }
        let small = self.small.get_or_insert_with(|| self.gpu.target(size));
        renderer.draw(encoder, small, size, &frame);
        self.enlarger.copy(&self.gpu.device, encoder, small, target);
    }
}
