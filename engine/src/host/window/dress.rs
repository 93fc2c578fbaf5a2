//! Gives the window the title, icon, size and cursor that the game asks for.

use crate::{
    app::{Context, CursorImage, WindowWishes},
    draw::{Readback, Sprite},
    os,
};
use glam::{UVec2, Vec2};
use image::RgbaImage;
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event_loop::ActiveEventLoop,
    window::{CursorGrabMode, CursorIcon, CustomCursor, Icon, Window},
};

/// Browsers take no larger cursor.
const MAX_CURSOR_SIDE: f32 = 128.0;
/// X11 takes an icon in one request of limited size.
const MAX_ICON_SIDE: f32 = 256.0;

#[derive(Default)]
pub(super) struct Dresser {
    granted: WindowWishes,
    cursor_zoom: f32,
    /// Pixels that are on their way.
    icon: Option<Readback>,
    cursor: Option<Readback>,
}

fn read(sprite: Sprite, ctx: &mut Context) -> Option<Readback> {
    ctx.assets
        .read(sprite)
        .inspect_err(|error| ctx.notify(error))
        .ok()
}

/// The picture enlarged by `zoom`, or by as much as fits, and the factor that was used.
fn zoomed(picture: &RgbaImage, zoom: f32, max_side: f32) -> (RgbaImage, f32) {
    let size = UVec2::from(picture.dimensions());
    let zoom = zoom.min(max_side / size.max_element() as f32);
    let new_size = (size.as_vec2() * zoom).round().max(Vec2::ONE).as_uvec2();
    let nearest = |x, y| {
        let from = UVec2::new(x, y) * size / new_size;
        picture[(from.x, from.y)]
    };
    (RgbaImage::from_fn(new_size.x, new_size.y, nearest), zoom)
}

impl Dresser {
    /// `zoom` is how many of the window's pixels one of the game's takes. Gives the window's new size,
    /// where that changed at once and no event will tell.
    pub fn update(
        &mut self,
        event_loop: &ActiveEventLoop,
        window: &Window,
        ctx: &mut Context,
        zoom: f32,
    ) -> Option<PhysicalSize<u32>> {
        let wanted_size = ctx.requests.window.size.take();
        // These two measure cursors in points.
        let is_in_points = cfg!(any(target_arch = "wasm32", target_os = "macos"));
        let zoom = if is_in_points {
            zoom / window.scale_factor() as f32
        } else {
            zoom
        };
        if ctx.requests.window != self.granted || zoom != self.cursor_zoom {
            self.grant(window, ctx, zoom);
        }
        self.show_icon(window);
        self.show_cursor(event_loop, window);
        let size = wanted_size.filter(|_| cfg!(not(target_arch = "wasm32")))?;
        window.request_inner_size(LogicalSize::new(size.x, size.y))
    }

    fn grant(&mut self, window: &Window, ctx: &mut Context, zoom: f32) {
        let wishes = ctx.requests.window.clone();
        let before = std::mem::replace(&mut self.granted, wishes.clone());
        if wishes.title != before.title
            && let Some(title) = &wishes.title
        {
            window.set_title(title);
            os::name_page(title);
        }
        if wishes.icon != before.icon {
            self.icon = wishes.icon.and_then(|icon| read(icon, ctx));
        }
        if wishes.cursor != before.cursor || zoom != self.cursor_zoom {
            self.cursor_zoom = zoom;
            self.cursor = wishes.cursor.and_then(|cursor| read(cursor.sprite, ctx));
            if self.cursor.is_none() {
                window.set_cursor(CursorIcon::Default);
            }
        }
        if wishes.grabs_cursor != before.grabs_cursor {
            self.grab(window);
        }
        window.set_cursor_visible(!wishes.hides_cursor && !wishes.grabs_cursor);
    }

    /// Call it again after focus or a click, since systems take a grab away.
    pub fn grab(&self, window: &Window) {
        // Each system has one of the two. If it refuses, the cursor stays free until the next try.
        if !self.granted.grabs_cursor {
            self.let_go(window);
        } else if window.set_cursor_grab(CursorGrabMode::Locked).is_err() {
            let _ = window.set_cursor_grab(CursorGrabMode::Confined);
        }
    }

    /// X11 would keep the cursor in a window that has lost the focus.
    pub fn let_go(&self, window: &Window) {
        let _ = window.set_cursor_grab(CursorGrabMode::None);
    }

    pub fn is_grabbing(&self) -> bool {
        self.granted.grabs_cursor
    }

    fn show_icon(&self, window: &Window) {
        if let Some(picture) = self.icon.as_ref().and_then(Readback::take) {
            let (picture, _) = zoomed(&picture, 1.0, MAX_ICON_SIDE);
            let (width, height) = picture.dimensions();
            window.set_window_icon(Icon::from_rgba(picture.into_raw(), width, height).ok());
        }
    }

    fn show_cursor(&self, event_loop: &ActiveEventLoop, window: &Window) {
        let Some(picture) = self.cursor.as_ref().and_then(Readback::take) else {
            return;
        };
        let Some(CursorImage { hotspot, .. }) = self.granted.cursor else {
            return;
        };
        let (picture, zoom) = zoomed(&picture, self.cursor_zoom, MAX_CURSOR_SIDE);
        let size = UVec2::from(picture.dimensions());
        let spot = (hotspot * zoom).as_uvec2().min(size - 1);
        let [width, height, x, y] = [size.x, size.y, spot.x, spot.y].map(|pixels| pixels as u16);
        if let Ok(source) = CustomCursor::from_rgba(picture.into_raw(), width, height, x, y) {
            window.set_cursor(event_loop.create_custom_cursor(source));
        }
    }
}
