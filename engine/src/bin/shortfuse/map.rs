//! `shortfuse map`: a viewer, and pictures of maps. It draws as any game does.

use crate::Outcome;
use lexopt::{Arg, Parser, ValueExt};
use shortfuse::{image, prelude::*};
use std::path::{Path, PathBuf};

/// A picture is drawn in parts of this size, which every GPU can hold.
const PART: i32 = 2048;
const MAX_PIXELS: f32 = 16_384.0 * 16_384.0;

struct Viewer {
    path: String,
    map: Map,
    camera: Camera,
    pointer: Vec2,
}

/// The map's rectangle, grown by its layers' offsets, as Tiled exports it.
fn extent(map: &Map) -> Rect {
    let shifted = map
        .layers
        .iter()
        .map(|layer| map.bounds().moved(layer.offset));
    shifted.fold(map.bounds(), Rect::union)
}

impl Viewer {
    fn load(path: &str, ctx: &mut Context) -> Result<Self> {
        let (map, mut camera) = (ctx.assets.map(path)?, Camera::new(ctx.screen));
        camera.zoom = (ctx.screen / extent(&map).size()).min_element().min(2.0);
        camera.jump_to(extent(&map).center());
        Ok(Self {
            path: path.to_owned(),
            map,
            camera,
            pointer: Vec2::ZERO,
        })
    }
}

impl Game for Viewer {
    fn update(&mut self, ctx: &mut Context) {
        let (camera, input) = (&mut self.camera, &ctx.input);
        let before = std::mem::replace(&mut self.pointer, input.pointer());
        camera.screen = ctx.screen;
        // What was under the pointer stays under it, through a drag and through a zoom.
        let grabbed = camera.to_world(if input.held("click") && !input.pressed("click") {
            before
        } else {
            self.pointer
        });
        camera.zoom = (camera.zoom
            * 1.2f32.powf(input.wheel() + input.axis("zoom_out", "zoom_in") * 0.2))
        .clamp(1.0 / 256.0, 64.0);
        camera.jump_to(
            camera.center() + grabbed - camera.to_world(self.pointer)
                + input.arrows() * 12.0 / camera.zoom,
        );
        if input.pressed("quit") {
            ctx.quit();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(self.map.background.unwrap_or(Color::hex(0x241a33)));
        canvas.camera(&self.camera).map(&self.map);
        let (at, percent) = (
            self.camera.to_world(self.pointer).floor(),
            self.camera.zoom * 100.0,
        );
        let status = format_args!("{}, {}   {percent:.0}%", at.x, at.y);
        canvas
            .text(status, vec2(8.0, 6.0))
            .scale(2.0)
            .outline(Color::BLACK)
            .layer(i32::MAX);
    }

    fn reload(&mut self, ctx: &mut Context) -> Result<bool> {
        self.map = ctx.assets.map(&self.path)?;
        Ok(true)
    }
}

struct Part {
    map: Map,
    corner: Vec2,
    milliseconds: u64,
}

impl Game for Part {
    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::CLEAR);
        canvas.animate_tiles_at(self.milliseconds);
        canvas.transformed(-self.corner, 1.0).map(&self.map);
    }
}

fn write_picture(
    app: App,
    path: String,
    out: &Path,
    view: Option<Area>,
    milliseconds: u64,
) -> Result<()> {
    let side = view.map_or(IVec2::splat(PART), |view| {
        view.size().min(IVec2::splat(PART))
    });
    let mut harness = Harness::new(app.window(side.x as u16, side.y as u16), move |ctx| {
        let mut map = ctx.assets.map(&path)?;
        map.layers
            .iter_mut()
            .for_each(|layer| layer.parallax = Vec2::ONE);
        Ok(Part {
            map,
            corner: Vec2::ZERO,
            milliseconds,
        })
    })?;
    harness.clear_messages();
    let view = view.unwrap_or_else(|| Area::covering(extent(&harness.game().map), Vec2::ONE));
    let size = view.size().max(IVec2::ONE);
    if size.as_vec2().element_product() > MAX_PIXELS {
        return Err(Error::at(
            out.display(),
            format_args!(
                "{}x{} is past the limit of 16384x16384 pixels; pick a part with --view",
                size.x, size.y
            ),
        ));
    }
    let mut picture = image::RgbaImage::new(size.x as u32, size.y as u32);
    for place in Area::at(IVec2::ZERO, (size + side - 1) / side)
        .cells()
        .map(|part| part * side)
    {
        harness.game_mut().corner = (view.min + place).as_vec2();
        image::imageops::replace(
            &mut picture,
            &harness.picture()?,
            place.x.into(),
            place.y.into(),
        );
    }
    harness.save_picture(out, &picture)
}

fn view(text: &str) -> Result<Area, &'static str> {
    let numbers: Result<Vec<i32>, _> = text
        .split(',')
        .map(|number| number.trim().parse())
        .collect();
    match numbers.as_deref() {
        Ok(&[x, y, width @ 1..Area::LIMIT, height @ 1..Area::LIMIT])
            if Area::ALL.contains(ivec2(x, y)) =>
        {
            Ok(Area::at(ivec2(x, y), ivec2(width, height)))
        }
        _ => Err("expected X,Y,W,H in whole pixels"),
    }
}

pub fn run(mut args: Parser) -> Outcome {
    let (mut path, mut png, mut area, mut milliseconds) = (None, None, None, 0);
    while let Some(arg) = args.next()? {
        match arg {
            Arg::Value(file) if path.is_none() => path = Some(file.string()?),
            Arg::Long("png") => png = Some(PathBuf::from(args.value()?)),
            Arg::Long("view") => area = Some(args.value()?.parse_with(view)?),
            Arg::Long("at") => milliseconds = args.value()?.parse()?,
            _ => return Err(arg.unexpected().into()),
        }
    }
    let path = path.ok_or("map needs a file")?;
    let app = App::new("shortfuse map").args(["--assets", "."]);
    if let Some(out) = png {
        return Ok(write_picture(app, path, &out, area, milliseconds)?);
    }
    let app = app
        .action("zoom_in", &[Button::Equal, Button::NumpadAdd])
        .action("zoom_out", &[Button::Minus, Button::NumpadSubtract]);
    Ok(app
        .action("quit", &[Button::Escape])
        .run(move |ctx| Viewer::load(&path, ctx))?)
}
