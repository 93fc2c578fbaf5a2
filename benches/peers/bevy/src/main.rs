//! cpu_submit here is the CPU time per frame summed over Bevy's own threads (main, render, task
//! pools): update, ECS, wgpu and present. lavapipe shades and rasterises on threads of its own.
#[path = "../../common/bench.rs"]
mod bench;
mod shapes;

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
    "tiles",
    "text",
    "text-still",
    "polygons",
    "polylines",
    "batch",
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
    match args.scene.as_str() {
        "tiles" => app
            .add_systems(Startup, spawn_tiles)
            .add_systems(PreUpdate, scroll_and_dig.run_if(is_moving)),
        "text" => app.add_systems(Startup, shapes::spawn_labels).add_systems(
            Update,
            (move_sprites, shapes::change_labels).run_if(is_moving),
        ),
        "text-still" => app
            .add_systems(Startup, shapes::spawn_labels)
            .add_systems(Update, move_sprites.run_if(is_moving)),
        "polygons" => app
            .add_systems(Startup, (shapes::spawn_stars, shapes::spawn_fans))
            .add_systems(
                Update,
                (shapes::move_stars.run_if(is_moving), shapes::fill_stars).chain(),
            ),
        "polylines" => app.add_systems(Startup, shapes::spawn_stars).add_systems(
            Update,
            (shapes::move_stars.run_if(is_moving), shapes::stroke_stars).chain(),
        ),
        "batch" => app
            .add_systems(Startup, spawn_sprites)
            .add_systems(Update, scroll.run_if(is_moving)),
        _ => app
            .add_systems(Startup, spawn_sprites)
            .add_systems(Update, move_sprites.run_if(is_moving)),
    };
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
        Transform::from_xyz(config.camera_x() + W / 2.0 - 4.0, 4.0 - H / 2.0, 0.0),
    ));
    // Each look is a material. With no bindless textures, as on lavapipe, each change of that is a
    // draw call, and 100 tints take 175 ms a frame. So here all sprites have one.
    let sprite = Sprite {
        image: images.add(load("sprite0")),
        color: Color::srgba(0.65, 0.65, 0.65, 0.8),
        custom_size: Some(Vec2::splat(8.0 * config.sprite_scale())),
        ..default()
    };
    let movers = bench::movers(config.n).into_iter().enumerate();
    commands.spawn_batch(movers.map(move |(i, m)| {
        // z fixes the draw order.
        let place = Transform::from_xyz(m.pos[0], -m.pos[1], i as f32 * 0.0005);
        (sprite.clone(), place, Velocity(m.vel.into()))
    }));
}

fn move_sprites(mut sprites: Query<(&mut Transform, &mut Velocity)>) {
    for (mut transform, mut velocity) in &mut sprites {
        bench::bounce(&mut transform.translation.x, &mut velocity.0.x, W);
        let mut y = -transform.translation.y;
        bench::bounce(&mut y, &mut velocity.0.y, H);
        transform.translation.y = -y;
    }
}

fn scroll(mut camera: Single<&mut Transform, With<Camera2d>>) {
    camera.translation.x -= 1.0;
}

/// Bevy draws blank frames at first. For a picture, it stops where the other engines end.
fn is_moving(mut steps: Local<usize>) -> bool {
    *steps += 1;
    bench::steps_to_picture().is_none_or(|last| *steps <= last)
}

/// The map is y-down and Bevy is y-up, so rows are flipped. In every scene, y is negated.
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
