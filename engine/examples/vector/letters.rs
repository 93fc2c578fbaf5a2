//! Letters made of lines.

use shortfuse::prelude::*;

/// Each is a letter and its strokes, through the keys of a phone: 1 is the top left.
const GLYPHS: &str = "A:74269,46 B:7135697,45 C:3179 D:712687 E:3179,45 F:317,45 G:317965 \
    H:17,39,46 I:13,28,79 J:3984 K:17,349 L:179 M:71539 N:7193 O:13971 P:71364 Q:13971,59 \
    R:71364,59 S:314697 T:13,28 U:1793 V:183 W:17593 X:19,37 Y:153,58 Z:1379 -:46 0:13971 \
    1:128,79 2:136479 3:1397,56 4:146,39 5:3146987 6:317964 7:138 8:13971,46 9:793146";
/// As a share of the height.
const WIDTH: f32 = 0.66;

fn strokes(letter: char) -> impl Iterator<Item = &'static str> {
    let glyph = GLYPHS.split(' ').find(|glyph| glyph.starts_with(letter));
    glyph.map_or("", |glyph| &glyph[2..]).split_terminator(',')
}

pub fn write(canvas: &mut Canvas, text: &str, center: Vec2, height: f32, color: Color) {
    let step = vec2(WIDTH, 1.0) * height / 2.0;
    for (index, letter) in text.to_uppercase().chars().enumerate() {
        let column = index as f32 - (text.len() - 1) as f32 / 2.0;
        let middle = center + Vec2::X * column * height;
        let place = |key: u8| {
            let index = key - b'1';
            middle + (vec2(f32::from(index % 3), f32::from(index / 3)) - 1.0) * step
        };
        for stroke in strokes(letter) {
            let points: Vec<Vec2> = stroke.bytes().map(place).collect();
            canvas
                .polyline(&points, 1.2 + height / 28.0, color)
                .join(Join::Round)
                .cap(Cap::Round);
        }
    }
}
