//! Loads and draws a map. Its tilesets can use the template's `art.png`.
#![no_main]

use shortfuse::prelude::*;

struct Viewer(Map);

impl Game for Viewer {
    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, canvas: &mut Canvas) {
        canvas.map(&self.0);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = std::env::temp_dir().join(format!("fuzz-{}", std::process::id()));
    if std::fs::create_dir(&folder).is_ok() {
        let art = include_bytes!("../../../engine/template/assets/art.png");
        std::fs::write(folder.join("art.png"), art).unwrap();
    }
    std::fs::write(folder.join("a.tmx"), bytes).unwrap();
    let app = App::new("Fuzz")
        .resolution(64, 64)
        .args(["--assets".as_ref(), folder.as_os_str()]);
    let Ok(mut harness) = Harness::new(app, |ctx| ctx.assets.map("a.tmx").map(Viewer)) else {
        return;
    };
    harness.frame(std::time::Duration::ZERO);
    let Viewer(map) = harness.game();
    assert!(!map.bounds().size().is_nan());
    if let Ok(mut terrain) = Terrain::new(map.clone(), &[("a", Material::Breakable)]) {
        terrain.carve(Vec2::ZERO, 20.0);
        let mut mover = Mover::new(Vec2::ZERO, Vec2::ONE);
        mover.velocity = vec2(60.0, 60.0);
        mover.slide(&terrain, &[], 0.1);
    }
});
