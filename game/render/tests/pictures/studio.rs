//! Renders with no window, on whatever adapter there is. The examples use it too.

use glam::Vec3;
use redoubt_render::{Camera, Frame, Quality, Renderer};
use redoubt_world::space::aim_along;

pub(crate) struct Studio {
    pub(crate) renderer: Renderer,
    device: wgpu::Device,
    queue: wgpu::Queue,
    target: wgpu::Texture,
}

pub(crate) fn looking(eye: Vec3, at: Vec3) -> Camera {
    Camera { eye, aim: aim_along(at - eye), vertical_fov: 65_f32.to_radians() }
}

impl Studio {
    /// The width is a multiple of 64, so that rows can be copied out with no padding.
    pub(crate) fn new(
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        quality: Quality,
    ) -> Studio {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
            .expect("no graphics adapter; on Debian, install mesa-vulkan-drivers and libvulkan1");
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
        let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wanted)).expect("a device");
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        Studio { renderer: Renderer::new(&device, &queue, format, quality), device, queue, target }
    }

    fn finish(&self, encoder: wgpu::CommandEncoder) {
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device finishes");
    }

    /// Returns when the picture is done.
    pub(crate) fn draw(&mut self, frame: &Frame) {
        self.draw_as([self.target.width(), self.target.height()], frame);
    }

    pub(crate) fn draw_as(&mut self, size: [u32; 2], frame: &Frame) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.renderer.draw(
            &mut encoder,
            &self.target.create_view(&Default::default()),
            size,
            frame,
        );
        self.finish(encoder);
    }

    /// Of the last picture, in rows from the top.
    pub(crate) fn pixels(&self) -> Vec<[u8; 4]> {
        let row = 4 * self.target.width();
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (row * self.target.height()).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let into = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(self.target.as_image_copy(), into, self.target.size());
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., |it| it.expect("it maps"));
        self.finish(encoder);
        buffer.get_mapped_range(..).expect("it is mapped").as_chunks().0.to_vec()
    }
}
