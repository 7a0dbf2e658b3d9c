//! The attachments that a picture is drawn into on its way to the caller's target.
//!
//! Blending is always done on sRGB values. A target that would blend in linear gets a copy of the
//! finished picture, so that every target shows the same.

use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::pipelines::{self, DEPTH};

pub(super) struct Canvas {
    /// What the scene's pipelines draw to.
    pub(super) format: TextureFormat,
    samples: u32,
    decoder: Option<wgpu::RenderPipeline>,
    sheets: Option<Sheets>,
}

struct Sheets {
    size: [u32; 2],
    depth: TextureView,
    multisampled: Option<TextureView>,
    encoded: Option<(TextureView, wgpu::BindGroup)>,
}

fn attachment<'a>(
    view: &'a TextureView,
    resolve_target: Option<&'a TextureView>,
) -> Option<wgpu::RenderPassColorAttachment<'a>> {
    let store =
        if resolve_target.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store };
    Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })
}

impl Canvas {
    pub(super) fn new(device: &wgpu::Device, target: TextureFormat, samples: u32) -> Canvas {
        let is_linear = target.is_srgb() || target == TextureFormat::Rgba16Float;
        Canvas {
            format: if is_linear { TextureFormat::Rgba8Unorm } else { target },
            samples,
            decoder: is_linear.then(|| pipelines::decoder(device, target)),
            sheets: None,
        }
    }

    fn sheets(&self, device: &wgpu::Device, size @ [width, height]: [u32; 2]) -> Sheets {
        let sheet = |format, sample_count, usage| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: Some("canvas"),
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        };
        let encoded = self.decoder.as_ref().map(|decoder| {
            let view = sheet(self.format, 1, TextureUsages::TEXTURE_BINDING);
            let resource = wgpu::BindingResource::TextureView(&view);
            let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("decode"),
                layout: &decoder.get_bind_group_layout(0),
                entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
            });
            (view, group)
        });
        let sampled = |format| sheet(format, self.samples, TextureUsages::empty());
        let multisampled = (self.samples > 1).then(|| sampled(self.format));
        Sheets { size, depth: sampled(DEPTH), multisampled, encoded }
    }

    pub(super) fn paint(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        (target, size): (&TextureView, [u32; 2]),
        draw: impl FnOnce(&mut wgpu::RenderPass),
    ) {
        let kept = self.sheets.take().filter(|it| it.size == size);
        let sheets = kept.unwrap_or_else(|| self.sheets(device, size));
        let finished = sheets.encoded.as_ref().map_or(target, |it| &it.0);
        let colour = match &sheets.multisampled {
            Some(view) => attachment(view, Some(finished)),
            None => attachment(finished, None),
        };
        let (load, store) = (wgpu::LoadOp::Clear(0.0), wgpu::StoreOp::Discard);
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[colour],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &sheets.depth,
                depth_ops: Some(wgpu::Operations { load, store }),
                stencil_ops: None,
            }),
            ..Default::default()
        }));
        if let (Some(decoder), Some((_, group))) = (&self.decoder, &sheets.encoded) {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("decode"),
                color_attachments: &[attachment(target, None)],
                ..Default::default()
            });
            pass.set_pipeline(decoder);
            pass.set_bind_group(0, group, &[]);
            pass.draw(0..3, 0..1);
        }
        self.sheets = Some(sheets);
    }
}
