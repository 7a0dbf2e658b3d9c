//! Paints the textures, with their mipmaps, and hands them to the GPU.

use std::sync::LazyLock;

use glam::{UVec2, Vec2, Vec4};
use wgpu::util::DeviceExt;

use crate::colour::bytes;
use crate::effects::Stamp;
use crate::stage::{Lightmap, materials};

/// A square and each of its halvings.
fn mipmapped(side: u32, colour: impl Fn(Vec2) -> Vec4) -> Vec<[u8; 4]> {
    let grid = |side: u32| (0..side * side).map(move |it| UVec2::new(it % side, it / side));
    let mut level: Vec<_> =
        grid(side).map(|at| colour((at.as_vec2() + 0.5) / side as f32)).collect();
    let mut texels = Vec::new();
    for side in (0..=side.ilog2()).map(|it| side >> it) {
        texels.extend(level.iter().copied().map(bytes));
        let mean = |at: UVec2| {
            let first = 2 * (at.y * side + at.x);
            [0, 1, side, side + 1].iter().map(|it| level[(first + it) as usize]).sum::<Vec4>() / 4.0
        };
        level = grid(side / 2).map(mean).collect();
    }
    texels
}

fn upload(
    (device, queue): (&wgpu::Device, &wgpu::Queue),
    [width, height, layers]: [u32; 3],
    mip_level_count: u32,
    texels: &[[u8; 4]],
) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let order = wgpu::util::TextureDataOrder::LayerMajor;
    let texture = device.create_texture_with_data(queue, &descriptor, order, texels.as_flattened());
    texture.create_view(&Default::default())
}

pub(super) fn materials(gpu: (&wgpu::Device, &wgpu::Queue)) -> wgpu::TextureView {
    use materials::{LAYERS, SIDE};
    // Kept, since each zone has a renderer of its own.
    static TEXELS: LazyLock<Vec<[u8; 4]>> = LazyLock::new(|| {
        LAYERS.iter().flat_map(|layer| mipmapped(SIDE, |at| layer(at).extend(1.0))).collect()
    });
    upload(gpu, [SIDE, SIDE, LAYERS.len() as u32], SIDE.ilog2() + 1, &TEXELS)
}

pub(super) fn stamps(gpu: (&wgpu::Device, &wgpu::Queue)) -> wgpu::TextureView {
    const SIDE: u32 = Stamp::SIDE;
    let layer = |stamp: &Stamp| mipmapped(SIDE, |at| stamp.texel(at * 2.0 - 1.0));
    let texels: Vec<_> = Stamp::ALL.iter().flat_map(layer).collect();
    upload(gpu, [SIDE, SIDE, Stamp::ALL.len() as u32], SIDE.ilog2() + 1, &texels)
}

pub(super) fn lightmap(gpu: (&wgpu::Device, &wgpu::Queue), it: &Lightmap) -> wgpu::TextureView {
    upload(gpu, [it.size[0], it.size[1], 1], 1, &it.texels)
}

/// For materials, stamps and the lightmap.
pub(super) fn samplers(device: &wgpu::Device, anisotropy: u16) -> [wgpu::Sampler; 3] {
    // In software, the work of an anisotropic sample grows with how far the face slants away.
    let is_software = device.adapter_info().device_type == wgpu::DeviceType::Cpu;
    let anisotropy = if is_software { 1 } else { anisotropy };
    let smooth = wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    };
    let tiled = wgpu::SamplerDescriptor {
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        anisotropy_clamp: anisotropy,
        // Blending two mipmaps doubles what a software adapter spends on a texture.
        mipmap_filter: match anisotropy {
            1 => wgpu::MipmapFilterMode::Nearest,
            _ => wgpu::MipmapFilterMode::Linear,
        },
        ..smooth.clone()
    };
    // A stamp's smaller mipmaps no longer fade out at the edge.
    let clamped = wgpu::SamplerDescriptor { lod_max_clamp: 4.0, ..smooth.clone() };
    let flat = wgpu::SamplerDescriptor { lod_max_clamp: 0.0, ..smooth };
    [tiled, clamped, flat].map(|it| device.create_sampler(&it))
}
