//! Text, polygons and polylines.

use crate::{
    Config, Velocity,
    bench::{self, H, W},
};
use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    sprite::Anchor,
    sprite_render::AlphaMode2d,
};

#[derive(Component)]
pub struct Label(usize);

#[derive(Resource)]
pub struct Stars(Vec<bench::Mover>);

#[derive(Resource)]
pub struct Fans(Handle<Mesh>);

fn camera() -> impl Bundle {
    (
        Camera2d,
        Msaa::Off,
        Transform::from_xyz(W / 2.0, -H / 2.0, 0.0),
    )
}

pub fn spawn_labels(mut commands: Commands, mut fonts: ResMut<Assets<Font>>, config: Res<Config>) {
    commands.spawn(camera());
    let font = fonts.add(Font::from_bytes(std::fs::read(bench::FONT).unwrap()));
    for (index, m) in bench::movers(config.n).into_iter().enumerate() {
        commands.spawn((
            Label(index),
            Text2d::new(bench::label(index, 0).to_string()),
            TextFont {
                font: font.clone().into(),
                ..TextFont::from_font_size(bench::FONT_PIXELS)
            },
            TextColor(Srgba::from_f32_array(m.tint).into()),
            Anchor::TOP_LEFT,
            Transform::from_xyz(m.pos[0], -m.pos[1], index as f32 * 0.001),
            Velocity(m.vel.into()),
        ));
    }
}

pub fn change_labels(mut labels: Query<(&Label, &mut Text2d)>, mut frame: Local<usize>) {
    *frame += 1;
    for (label, mut text) in &mut labels {
        text.0 = bench::label(label.0, *frame).to_string();
    }
}

pub fn spawn_stars(
    mut commands: Commands,
    mut gizmos: ResMut<GizmoConfigStore>,
    config: Res<Config>,
) {
    commands.spawn(camera());
    commands.insert_resource(Stars(bench::movers(config.n)));
    gizmos.config_mut::<DefaultGizmoConfigGroup>().0.line.width = bench::LINE_WIDTH;
}

pub fn move_stars(mut stars: ResMut<Stars>) {
    for star in &mut stars.0 {
        star.step();
    }
}

pub fn stroke_stars(stars: Res<Stars>, mut gizmos: Gizmos) {
    for m in &stars.0 {
        let color = Srgba::from_f32_array(m.tint).with_alpha(1.0);
        gizmos.linestrip_2d(bench::star(m.pos).map(|[x, y]| vec2(x, -y)), color);
    }
}

/// Bevy has no call for a polygon that changes, so all are fans in one mesh that is made by hand.
pub fn spawn_fans(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    config: Res<Config>,
) {
    let color =
        |m: bench::Mover| [LinearRgba::from(Srgba::from_f32_array(m.tint)).to_f32_array(); 11];
    let colors: Vec<_> = bench::movers(config.n)
        .into_iter()
        .flat_map(color)
        .collect();
    let fan = |star: u32| {
        (0..10).flat_map(move |i| [10, i, (i + 1) % 10].map(|corner| star * 11 + corner))
    };
    let mesh = Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vec![[0.0; 3]; colors.len()])
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
    .with_inserted_indices(Indices::U32((0..config.n as u32).flat_map(fan).collect()));
    let mesh = meshes.add(mesh);
    let material = materials.add(ColorMaterial {
        alpha_mode: AlphaMode2d::Blend,
        ..default()
    });
    commands.spawn((
        Mesh2d(mesh.clone()),
        MeshMaterial2d(material),
        NoFrustumCulling,
    ));
    commands.insert_resource(Fans(mesh));
}

pub fn fill_stars(stars: Res<Stars>, fans: Res<Fans>, mut meshes: ResMut<Assets<Mesh>>) {
    let corners = stars
        .0
        .iter()
        .flat_map(|m| bench::star(m.pos).into_iter().chain([m.pos]));
    let positions: Vec<[f32; 3]> = corners.map(|[x, y]| [x, -y, 0.0]).collect();
    let mut mesh = meshes.get_mut(&fans.0).unwrap();
    mesh.insert_attribute(Mesh::ATTRIBUTE_POSITION, positions);
}
