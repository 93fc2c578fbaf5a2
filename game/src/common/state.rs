//! The parts of `--state` that both modes share.

use shortfuse::prelude::*;

/// A centre in tiles, with more keys beside `x` and `y`.
pub fn placed(at: Vec2, mut more: Value) -> Value {
    more["x"] = json!(at.x);
    more["y"] = json!(at.y);
    more
}

/// A row of text for each row of cells.
pub fn terrain(area: Area, material: impl Fn(IVec2) -> Material) -> Value {
    let letter = |cell| match material(cell) {
        Material::Solid => '#',
        Material::Breakable => '+',
        Material::Empty | Material::OneWay => '.',
    };
    let row = |y| -> String {
        (area.min.x..area.max.x)
            .map(|x| letter(ivec2(x, y)))
            .collect()
    };
    (area.min.y..area.max.y).map(row).collect()
}
