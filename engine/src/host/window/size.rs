//! How large the window opens.

use crate::app::App;
use glam::UVec2;
use winit::{
    dpi::{LogicalSize, PhysicalSize, Size},
    monitor::MonitorHandle,
};

pub(super) struct Opening {
    pub size: Size,
    /// The share of the screen's scale that the game follows, unless it keeps to the window's own pixels.
    pub share_of_scale: Option<f64>,
}

/// A size in the game's code looks as large on any screen. One on the command line is in real pixels.
pub(super) fn opening(
    app: &App,
    from_flag: Option<UVec2>,
    monitor: Option<MonitorHandle>,
) -> Opening {
    let exactly = |size: UVec2| Opening {
        size: PhysicalSize::new(size.x, size.y).into(),
        share_of_scale: None,
    };
    if let Some(size) = from_flag {
        return exactly(size);
    }
    let size = app.window_size(App::USUAL_WINDOW).as_dvec2();
    let mut share = 1.0;
    if let Some(monitor) = monitor
        && cfg!(not(target_arch = "wasm32"))
    {
        let room = UVec2::new(monitor.size().width, monitor.size().height) * 9 / 10;
        if app.resolution.is_some() && app.window.is_none() {
            return exactly(app.window_size(room));
        }
        // Whole quarters, since X11 works out scales such as 13/12 that would only blur the picture.
        let fitting = monitor
            .scale_factor()
            .min((room.as_dvec2() / size).min_element());
        share = ((fitting * 4.0).floor() / 4.0).max(1.0) / monitor.scale_factor();
    }
    Opening {
        size: LogicalSize::new(size.x * share, size.y * share).into(),
        share_of_scale: Some(share),
    }
}
