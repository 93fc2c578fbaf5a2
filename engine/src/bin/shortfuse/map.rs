//! `shortfuse map`: a viewer, and pictures of maps. It draws as any game does.

use crate::Outcome;
use lexopt::{Arg, Parser, ValueExt};
use shortfuse::{image, prelude::*};
use std::path::{Path, PathBuf};

/// A picture is drawn in parts of this size, which every GPU can hold.
const MAX_PART_SIZE: IVec2 = IVec2::splat(2048);
const MAX_PIXELS: f32 = 16_384.0 * 16_384.0;

struct Viewer {
    path: String,
    map: Map,
    camera: Camera,
    pointer: Vec2,
}

/// The map's rectangle, grown by its layers' offsets, as Tiled exports it.
fn extent(map: &Map) -> Rect {
    let mut extent = map.bounds();
    for layer in &map.layers {
        extent = extent.union(map.bounds().moved(layer.offset));
    }
    extent
}

impl Viewer {
    fn load(path: &str, ctx: &mut Context) -> Result<Self> {
        let map = ctx.assets.map(path)?;
        let extent = extent(&map);
        let zoom_to_fit = (ctx.screen / extent.size()).min_element();
        let mut camera = Camera::new(ctx.screen);
        camera.zoom = zoom_to_fit.min(2.0);
        camera.jump_to(extent.center());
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
        let camera = &mut self.camera;
        let input = &ctx.input;
        let previous_pointer = self.pointer;
        self.pointer = input.pointer();
        camera.screen = ctx.screen;

        // What was under the pointer stays under it, through a drag and through a zoom.
        let is_dragging = input.held("click") && !input.pressed("click");
        let grabbed = if is_dragging {
            camera.to_world(previous_pointer)
        } else {
            camera.to_world(self.pointer)
        };
        let zoom_steps = input.wheel() + input.axis("zoom_out", "zoom_in") * 0.2;
        camera.zoom = (camera.zoom * 1.2f32.powf(zoom_steps)).clamp(1.0 / 256.0, 64.0);
        let center = camera.center() + grabbed - camera.to_world(self.pointer);
        let pan = input.arrows() * 12.0 / camera.zoom;
        camera.jump_to(center + pan);

        if input.pressed("quit") {
            ctx.quit();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(self.map.background.unwrap_or(Color::hex(0x241a33)));
        canvas.camera(&self.camera).map(&self.map);
        let at = self.camera.to_world(self.pointer).floor();
        let percent = self.camera.zoom * 100.0;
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

/// Draws the part of a map that has its top left at `corner`.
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
    let part_size = match view {
        Some(view) => view.size().min(MAX_PART_SIZE),
        None => MAX_PART_SIZE,
    };
    let app = app.window(part_size.x as u16, part_size.y as u16);
    let mut harness = Harness::new(app, move |ctx| {
        let mut map = ctx.assets.map(&path)?;
        for layer in &mut map.layers {
            layer.parallax = Vec2::ONE;
        }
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
        let cause = format!(
            "{}x{} is past the limit of 16384x16384 pixels; pick a part with --view",
            size.x, size.y
        );
        return Err(Error::at(out.display(), cause));
    }

    let mut picture = image::RgbaImage::new(size.x as u32, size.y as u32);
    for y in (0..size.y).step_by(part_size.y as usize) {
        for x in (0..size.x).step_by(part_size.x as usize) {
            harness.game_mut().corner = (view.min + ivec2(x, y)).as_vec2();
            let part = harness.picture()?;
            image::imageops::replace(&mut picture, &part, x.into(), y.into());
        }
    }
    harness.save_picture(out, &picture)
}

fn parse_view(text: &str) -> Result<Area, &'static str> {
    const EXPECTED: &str = "expected X,Y,W,H in whole pixels";
    let numbers: Result<Vec<i32>, _> = text
        .split(',')
        .map(|number| number.trim().parse())
        .collect();
    let Ok(&[x, y, width, height]) = numbers.as_deref() else {
        return Err(EXPECTED);
    };
    let lengths = 1..Area::LIMIT;
    if !Area::ALL.contains(ivec2(x, y)) || !lengths.contains(&width) || !lengths.contains(&height) {
        return Err(EXPECTED);
    }
    Ok(Area::at(ivec2(x, y), ivec2(width, height)))
}

pub fn run(mut args: Parser) -> Outcome {
    let mut path = None;
    let mut png = None;
    let mut view = None;
    let mut milliseconds = 0;
    while let Some(arg) = args.next()? {
        match arg {
            Arg::Value(file) if path.is_none() => path = Some(file.string()?),
            Arg::Long("png") => png = Some(PathBuf::from(args.value()?)),
            Arg::Long("view") => view = Some(args.value()?.parse_with(parse_view)?),
            Arg::Long("at") => milliseconds = args.value()?.parse()?,
            _ => return Err(arg.unexpected().into()),
        }
    }
    let path = path.ok_or("map needs a file")?;
    let app = App::new("shortfuse map").args(["--assets", "."]);
    if let Some(out) = png {
        write_picture(app, path, &out, view, milliseconds)?;
    } else {
        app.action("zoom_in", &[Button::Equal, Button::NumpadAdd])
            .action("zoom_out", &[Button::Minus, Button::NumpadSubtract])
            .action("quit", &[Button::Escape])
            .run(move |ctx| Viewer::load(&path, ctx))?;
    }
    Ok(())
}
