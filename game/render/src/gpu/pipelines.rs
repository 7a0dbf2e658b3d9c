//! The render pipelines, and the bindings that they share.

use wgpu::{BlendComponent, BlendFactor, BlendState, vertex_attr_array};

use crate::models::ModelVertex;
use crate::vertices::{Instance, LitVertex, SpriteVertex, SurfaceVertex};

pub(super) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// Light adds less to what is already bright, so that many lights never burn out.
const SCREEN: BlendState = BlendState {
    color: BlendComponent {
        src_factor: BlendFactor::OneMinusDst,
        dst_factor: BlendFactor::One,
        operation: wgpu::BlendOperation::Add,
    },
    alpha: BlendComponent::OVER,
};

pub(super) struct Pipelines {
    pub(super) bindings: wgpu::BindGroupLayout,
    pub(super) surface: wgpu::RenderPipeline,
    pub(super) model: wgpu::RenderPipeline,
    pub(super) sky: wgpu::RenderPipeline,
    pub(super) lit: wgpu::RenderPipeline,
    pub(super) sprite: wgpu::RenderPipeline,
}

fn buffer<V>(attributes: &[wgpu::VertexAttribute]) -> wgpu::VertexBufferLayout<'_> {
    let step_mode = wgpu::VertexStepMode::Vertex;
    wgpu::VertexBufferLayout { array_stride: size_of::<V>() as u64, step_mode, attributes }
}

fn bindings(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let texture = |view_dimension| wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension,
        multisampled: false,
    };
    let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let globals = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let layers = texture(wgpu::TextureViewDimension::D2Array);
    let lightmap = texture(wgpu::TextureViewDimension::D2);
    let entry = |(binding, ty)| {
        let stages = [wgpu::ShaderStages::VERTEX_FRAGMENT, wgpu::ShaderStages::FRAGMENT];
        let visibility = stages[usize::from(binding > 0)];
        wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
    };
    let types = [globals, layers, layers, lightmap, sampler, sampler, sampler];
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("scene"),
        entries: &entries,
    })
}

impl Pipelines {
    pub(super) fn new(device: &wgpu::Device, format: wgpu::TextureFormat, samples: u32) -> Self {
        let module = device.create_shader_module(wgpu::include_wgsl!("shaders.wgsl"));
        let bindings = bindings(device);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("scene"),
            bind_group_layouts: &[Some(&bindings)],
            immediate_size: 0,
        });
        let pipeline = |name: &str, buffers: &[_], blend: Option<BlendState>| {
            let solid = blend.is_none() && !buffers.is_empty();
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(name),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(&format!("{name}_vertex")),
                    compilation_options: Default::default(),
                    buffers,
                },
                primitive: wgpu::PrimitiveState {
                    cull_mode: solid.then_some(wgpu::Face::Back),
                    ..Default::default()
                },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH,
                    depth_write_enabled: Some(solid),
                    depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(&format!("{name}_fragment")),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let surface =
            vertex_attr_array![0 => Float32x3, 1 => Float32x4, 2 => Unorm8x4, 3 => Float32];
        let model = vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Unorm8x4, 3 => Unorm8x4];
        let instance = vertex_attr_array![
            4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Unorm8x4, 8 => Unorm8x4,
            9 => Float32x4, 10 => Float32x4, 11 => Float32x4,
        ];
        let instance = wgpu::VertexBufferLayout {
            step_mode: wgpu::VertexStepMode::Instance,
            ..buffer::<Instance>(&instance)
        };
        let lit = vertex_attr_array![
            0 => Float32x3, 1 => Float32x2, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
        ];
        let sprite = vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4];
        let over = BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        Pipelines {
            surface: pipeline("surface", &[Some(buffer::<SurfaceVertex>(&surface))], None),
            model: pipeline("model", &[Some(buffer::<ModelVertex>(&model)), Some(instance)], None),
            sky: pipeline("sky", &[], None),
            lit: pipeline("lit", &[Some(buffer::<LitVertex>(&lit))], Some(SCREEN)),
            sprite: pipeline("sprite", &[Some(buffer::<SpriteVertex>(&sprite))], Some(over)),
            bindings,
        }
    }
}

pub(super) fn decoder(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = device.create_shader_module(wgpu::include_wgsl!("decode.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("decode"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}
