//! Sends a [`Picture`] to the GPU, in one pass and a few dozen draws.

mod canvas;
mod pipelines;
mod textures;

use std::ops::Range;

use bytemuck::Pod;
use glam::Vec4;
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages, IndexFormat};

use self::canvas::Canvas;
use self::pipelines::Pipelines;
use crate::colour::paint;
use crate::frame::Budget;
use crate::models::{self, Meshes};
use crate::picture::Picture;
use crate::stage::{Daylight, Lightmap};
use crate::vertices::Polygons;

/// As in `shaders.wgsl`.
type Globals = [Vec4; 10];

pub(crate) struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    canvas: Canvas,
    pipelines: Pipelines,
    globals: wgpu::Buffer,
    materials: wgpu::TextureView,
    stamps: wgpu::TextureView,
    samplers: [wgpu::Sampler; 3],
    model_vertices: wgpu::Buffer,
    model_indices: wgpu::Buffer,
    meshes: Meshes,
    /// Each is written anew in every frame.
    vertices: Stream,
    indices: Stream,
    has_drawn: bool,
}

/// What the shaders read while one level is drawn.
pub(crate) struct Bindings(wgpu::BindGroup);

struct Stream {
    buffer: wgpu::Buffer,
    bytes: Vec<u8>,
}

fn buffer(device: &wgpu::Device, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
    device.create_buffer(&descriptor)
}

impl Stream {
    fn new(device: &wgpu::Device, usage: BufferUsages) -> Stream {
        Stream { buffer: buffer(device, 1 << 16, usage), bytes: Vec::new() }
    }

    fn push<T: Pod>(&mut self, items: &[T]) -> Range<u64> {
        let start = self.bytes.len() as u64;
        self.bytes.extend_from_slice(bytemuck::cast_slice(items));
        start..self.bytes.len() as u64
    }

    fn send(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) {
        let size = self.bytes.len() as u64;
        if size > self.buffer.size() {
            self.buffer = buffer(device, size.next_power_of_two(), self.buffer.usage());
        }
        queue.write_buffer(&self.buffer, 0, &self.bytes);
        self.bytes.clear();
    }
}

/// Where some polygons are in the streams.
struct Batch {
    vertices: Range<u64>,
    indices: Range<u64>,
    count: u32,
}

fn globals(picture: &Picture, daylight: &Daylight) -> Globals {
    let (view, sky) = (&picture.view, &daylight.sky);
    [
        view.eye.extend(picture.clock),
        view.right.extend(view.spread.x),
        view.up.extend(view.spread.y),
        view.ahead.extend(0.0),
        sky.sun.extend(0.0),
        daylight.sun.extend(0.0),
        daylight.from_above.extend(0.0),
        daylight.from_below.extend(0.0),
        paint(sky.zenith).extend(daylight.night),
        paint(sky.horizon).extend(sky.fog_distance.recip()),
    ]
}

impl Gpu {
    pub(crate) fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
        budget: Budget,
    ) -> Gpu {
        let canvas = Canvas::new(device, format, budget.samples);
        let (polygons, meshes) = models::build();
        let filled = |contents, usage| {
            let label = Some("models");
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label, contents, usage })
        };
        Gpu {
            device: device.clone(),
            queue: queue.clone(),
            pipelines: Pipelines::new(device, canvas.format, budget.samples),
            canvas,
            globals: buffer(device, size_of::<Globals>() as u64, BufferUsages::UNIFORM),
            materials: textures::materials((device, queue)),
            stamps: textures::stamps((device, queue)),
            samplers: textures::samplers(device, budget.anisotropy),
            model_vertices: filled(bytemuck::cast_slice(&polygons.vertices), BufferUsages::VERTEX),
            model_indices: filled(bytemuck::cast_slice(&polygons.indices), BufferUsages::INDEX),
            meshes,
            vertices: Stream::new(device, BufferUsages::VERTEX),
            indices: Stream::new(device, BufferUsages::INDEX),
            has_drawn: false,
        }
    }

    pub(crate) fn bind(&self, lightmap: &Lightmap) -> Bindings {
        let lightmap = textures::lightmap((&self.device, &self.queue), lightmap);
        let resources = std::iter::once(self.globals.as_entire_binding())
            .chain([&self.materials, &self.stamps, &lightmap].map(BindingResource::TextureView))
            .chain(self.samplers.iter().map(BindingResource::Sampler));
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        Bindings(self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("scene"),
            layout: &self.pipelines.bindings,
            entries: &(0..).zip(resources).map(entry).collect::<Vec<_>>(),
        }))
    }

    fn batch<V: Pod>(&mut self, polygons: &Polygons<V>) -> Batch {
        // Some drivers compile a shader when it first draws, which should not be at the first shot.
        if !self.has_drawn && polygons.indices.is_empty() {
            return self.batch(&Polygons { vertices: vec![V::zeroed()], indices: vec![0; 3] });
        }
        Batch {
            vertices: self.vertices.push(&polygons.vertices),
            indices: self.indices.push(&polygons.indices),
            count: polygons.indices.len() as u32,
        }
    }

    pub(crate) fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: (&wgpu::TextureView, [u32; 2]),
        picture: &Picture,
        (daylight, bindings): (&Daylight, &Bindings),
    ) {
        let (parts, instances): (Vec<_>, Vec<_>) = picture.instances().into_iter().unzip();
        let instances = self.vertices.push(&instances);
        let (surfaces, decals) = (self.batch(&picture.surfaces), self.batch(&picture.decals));
        let (lit, sprites) = (self.batch(&picture.lit), self.batch(&picture.sprites));
        self.has_drawn = true;
        self.vertices.send(&self.device, &self.queue);
        self.indices.send(&self.device, &self.queue);
        self.queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(&globals(picture, daylight)));

        let (vertices, indices) = (&self.vertices.buffer, &self.indices.buffer);
        let draw = |pass: &mut wgpu::RenderPass, pipeline, batch: Batch| {
            if batch.count > 0 {
                pass.set_pipeline(pipeline);
                pass.set_vertex_buffer(0, vertices.slice(batch.vertices));
                pass.set_index_buffer(indices.slice(batch.indices), IndexFormat::Uint32);
                pass.draw_indexed(0..batch.count, 0, 0..1);
            }
        };
        // What is cheap to shade goes first, so that it hides what is dear.
        self.canvas.paint(&self.device, encoder, target, |pass| {
            pass.set_bind_group(0, &bindings.0, &[]);
            if !parts.is_empty() {
                pass.set_pipeline(&self.pipelines.model);
                pass.set_vertex_buffer(0, self.model_vertices.slice(..));
                pass.set_vertex_buffer(1, vertices.slice(instances));
                pass.set_index_buffer(self.model_indices.slice(..), IndexFormat::Uint32);
            }
            let mut first = 0;
            for run in parts.chunk_by(|a, b| a == b) {
                let end = first + run.len() as u32;
                pass.draw_indexed(self.meshes[&run[0]].clone(), 0, first..end);
                first = end;
            }
            draw(pass, &self.pipelines.surface, surfaces);
            pass.set_pipeline(&self.pipelines.sky);
            pass.draw(0..3, 0..1);
            draw(pass, &self.pipelines.lit, lit);
            draw(pass, &self.pipelines.sprite, decals);
            draw(pass, &self.pipelines.sprite, sprites);
        });
    }
}
