//! cpu_submit here is the CPU time per frame summed over Bevy's own threads (main, render, task
//! pools): update, ECS, wgpu and present. lavapipe shades and rasterises on threads of its own.
#[path = "../../common/bench.rs"]
mod bench;

use bench::{Args, H, MAP, Recorder, TILE, View, W};
use bevy::{
    asset::RenderAssetUsages,
    image::{CompressedImageFormats, ImageSampler, ImageType},
    log::{Level, LogPlugin},
    prelude::*,
    render::{Render, RenderApp, RenderSystems, render_resource::PipelineCache},
    sprite_render::{AlphaMode2d, TileData, TilemapChunk, TilemapChunkTileData},
    window::{PresentMode, WindowResolution},
    winit::WinitSettings,
};

const SCENES: &[&str] = &[
    "sprites",
    "sprites-offscreen",
    "sprites-zero",
    "mixed",
    "sorted",
    "tiles",
];
const CHUNK: usize = 64;

#[derive(Resource, Deref)]
struct Config(Args);

#[derive(Component)]
struct Velocity(Vec2);

#[derive(Resource)]
struct Terrain {
    view: View,
    top_chunks: Vec<Entity>,
}

fn main() {
    let args = Args::parse(SCENES);
    let window = Window {
        resolution: WindowResolution::new(W as u32, H as u32).with_scale_factor_override(1.0),
        present_mode: PresentMode::AutoNoVsync,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(window),
                ..default()
            })
            .set(LogPlugin {
                level: Level::WARN,
                ..default()
            }),
    )
    .insert_resource(WinitSettings::continuous())
    .insert_resource(ClearColor(Color::BLACK))
    .insert_resource(Config(args.clone()));
    if args.scene == "tiles" {
        app.add_systems(Startup, spawn_tiles)
            .add_systems(PreUpdate, scroll_and_dig);
    } else {
        app.add_systems(Startup, spawn_sprites).add_systems(
            Update,
            (
                move_sprites,
                turn_and_sort.run_if(|config: Res<Config>| config.scene == "sorted"),
            )
                .chain(),
        );
    }
    app.sub_app_mut(RenderApp)
        .add_systems(Render, record(&args).in_set(RenderSystems::PostCleanup));
    app.run();
}

fn load(name: &str) -> Image {
    let (png, formats) = (ImageType::Extension("png"), CompressedImageFormats::NONE);
    Image::from_buffer(
        &bench::png(name),
        png,
        formats,
        true,
        ImageSampler::nearest(),
        RenderAssetUsages::default(),
    )
    .unwrap()
}

fn spawn_sprites(mut commands: Commands, mut images: ResMut<Assets<Image>>, config: Res<Config>) {
    // Bevy's default is 4x MSAA; the other peers have none.
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Transform::from_xyz(config.camera_x() + W / 2.0 - 4.0, H / 2.0 - 4.0, 0.0),
    ));
    let on_sheet = config.scene == "sorted";
    let images: Vec<_> = match on_sheet {
        true => vec![images.add(load("sheet"))],
        false => (0..config.textures())
            .map(|i| images.add(load(&format!("sprite{i}"))))
            .collect(),
    };
    let custom_size = Some(Vec2::splat(8.0 * config.sprite_scale()));
    commands.spawn_batch(
        bench::movers(config.n)
            .into_iter()
            .enumerate()
            .map(move |(i, m)| {
                let image = images[i % images.len()].clone();
                (
                    Sprite {
                        image,
                        color: Srgba::from_f32_array(m.tint).into(),
                        custom_size,
                        rect: on_sheet.then(|| {
                            Rect::new((i % 16 * 8) as f32, 0.0, (i % 16 * 8 + 8) as f32, 8.0)
                        }),
                        ..default()
                    },
                    Transform::from_xyz(m.pos[0], m.pos[1], i as f32 * 0.001), // z fixes the draw order
                    Velocity(m.vel.into()),
                )
            }),
    );
}

fn move_sprites(mut sprites: Query<(&mut Transform, &mut Velocity)>) {
    for (mut transform, mut velocity) in &mut sprites {
        bench::bounce(&mut transform.translation.x, &mut velocity.0.x, W);
        bench::bounce(&mut transform.translation.y, &mut velocity.0.y, H);
    }
}

fn turn_and_sort(mut sprites: Query<&mut Transform, With<Velocity>>) {
    for mut transform in &mut sprites {
        transform.rotation = Quat::from_rotation_z(bench::angle(transform.translation.x));
        transform.translation.z = -transform.translation.y * 0.5;
    }
}

/// The map is y-down and Bevy is y-up, so rows are flipped and world y is negated.
fn spawn_tiles(mut commands: Commands, mut images: ResMut<Assets<Image>>, config: Res<Config>) {
    let view = View::new(config.n);
    let projection = OrthographicProjection {
        scale: view.w / W,
        ..OrthographicProjection::default_2d()
    };
    commands.spawn((Camera2d, Msaa::Off, Projection::Orthographic(projection)));
    let mut tileset = load("tiles");
    tileset.reinterpret_stacked_2d_as_array(8).unwrap();
    let tileset = images.add(tileset);
    let mut top_chunks = Vec::new();
    for (z, layer) in bench::map().iter().enumerate() {
        for (cx, cy) in (0..MAP / CHUNK).flat_map(|y| (0..MAP / CHUNK).map(move |x| (x, y))) {
            let tiles = (0..CHUNK * CHUNK).map(|i| {
                let (x, y) = (cx * CHUNK + i % CHUNK, cy * CHUNK + CHUNK - 1 - i / CHUNK);
                layer[y * MAP + x]
                    .checked_sub(1)
                    .map(|t| TileData::from_tileset_index(t.into()))
            });
            let centre = (vec2(cx as f32, cy as f32) + 0.5) * CHUNK as f32 * TILE;
            let chunk = commands.spawn((
                TilemapChunk {
                    chunk_size: UVec2::splat(CHUNK as u32),
                    tile_display_size: UVec2::splat(TILE as u32),
                    tileset: tileset.clone(),
                    alpha_mode: if z == 0 {
                        AlphaMode2d::Opaque
                    } else {
                        AlphaMode2d::Blend
                    },
                },
                TilemapChunkTileData(tiles.collect()),
                Transform::from_xyz(centre.x, -centre.y, z as f32),
            ));
            if z == 1 {
                top_chunks.push(chunk.id());
            }
        }
    }
    commands.insert_resource(Terrain { view, top_chunks });
}

fn scroll_and_dig(
    mut terrain: ResMut<Terrain>,
    mut camera: Single<&mut Transform, With<Camera2d>>,
    mut chunks: Query<&mut TilemapChunkTileData>,
) {
    for (x, y) in terrain.view.step() {
        let chunk = terrain.top_chunks[y / CHUNK * (MAP / CHUNK) + x / CHUNK];
        chunks.get_mut(chunk).unwrap().0[(CHUNK - 1 - y % CHUNK) * CHUNK + x % CHUNK] = None;
    }
    let view = &terrain.view;
    camera.translation = vec3(view.x + view.w / 2.0, -view.y - view.h / 2.0, 0.0);
}

/// Runs on the render thread after each present (it is an exclusive system). Bevy presents blank
/// frames while pipelines compile, so counting starts when none is waiting.
fn record(args: &Args) -> impl FnMut(&mut World) + use<> {
    let mut recorder = Recorder::new(args);
    let mut threads = Vec::new();
    move |world| {
        if threads.is_empty() {
            let cache = world.resource::<PipelineCache>();
            if cache.pipelines().next().is_none() || cache.waiting_pipelines().next().is_some() {
                return;
            }
            threads = bench::threads_named(&["Compute Task", "Async Compute", "IO Task"]);
        }
        recorder.presented(threads.iter().map(|&tid| bench::thread_cpu_ms(tid)).sum());
    }
}
