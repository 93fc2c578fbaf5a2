//! Blending, shaders on sprites, and the ready-made effects.

use crate::support::{as_people_save, assert_near, assert_says, error_of, scene::*};
use shortfuse::prelude::*;

pub const MIX: &str = "struct Params { amount: f32, color: vec4f, times: i32 }
var<uniform> params: Params;
/* var no: texture_2d<f32>; /* nested */ */
var pattern: texture_2d<f32>; // var nor: texture_2d<f32>;
fn paint(pixel: Pixel) -> vec4f {
    let own = mix(pixel.color, params.color, params.amount);
    return own + sample(pattern, pixel.uv * f32(params.times));
}
";

fn dot(x: f32) -> Rect {
    Rect::new(x, 0.0, 1.0, 1.0)
}

#[test]
fn every_blend_gives_its_colour() {
    let blends = [
        (Blend::Add, 0xff_a0_60),
        (Blend::Subtract, 0x00_60_00),
        (Blend::Multiply, 0x60_10_08),
        (Blend::Screen, 0xe0_90_58),
    ];
    let picture = Stage::new(6, 1).picture(move |canvas| {
        canvas.clear(Color::hex(0x80_80_20));
        for (x, (blend, _)) in blends.into_iter().enumerate() {
            canvas
                .rect(dot(x as f32), Color::hex(0xc0_20_40))
                .blend(blend);
        }
        canvas
            .blend(Blend::Multiply)
            .rect(dot(4.0), BLACK)
            .opacity(0.5);
        let mut viewport = canvas.viewport(dot(5.0));
        viewport.clear(BLUE);
        viewport.rect(dot(0.0), WHITE).blend(Blend::Erase);
    });
    for (x, (_, rgb)) in (0..).zip(blends) {
        assert_pixel(&picture, x, 0, Color::hex(rgb));
    }
    assert_pixel(&picture, 4, 0, Color::hex(0x40_40_10));
    assert_pixel(&picture, 5, 0, Color::hex(0x80_80_20));
}

#[test]
fn a_sprites_shader_has_named_parameters_and_textures_and_sorts_among_others() {
    let mut stage = Stage::new(32, 16);
    let quartered = stage.quartered();
    let black = stage.solid(16, BLACK);
    for text in as_people_save(MIX) {
        stage.folder.write("mix.wgsl", text);
        stage.harness.reload();
        let mix = stage.assets().shader("mix.wgsl").unwrap();
        let picture = stage.picture(move |canvas| {
            canvas.rect(dot(0.0), WHITE).depth(1.0);
            canvas
                .sprite(quartered, vec2(4.0, 4.0))
                .shader(mix.with("amount", 0.5).with("color", BLUE));
            canvas.rect(dot(1.0), WHITE).depth(-1.0);
            canvas
                .sprite(black, vec2(24.0, 8.0))
                .shader(mix.with("pattern", quartered).with("times", 2));
        });
        assert_pixel(&picture, 0, 0, WHITE);
        assert_pixel(&picture, 1, 0, Color::hex(0x80_00_80));
        assert_quarters(&picture, 16, 0, QUARTERS);
        assert_quarters(&picture, 24, 8, QUARTERS);
        assert_eq!(stage.messages(), "");
    }
}

#[test]
fn a_shader_reads_a_frame_of_a_sheet_or_this_frames_target_and_reloads() {
    let mut stage = Stage::new(16, 8);
    stage.folder.write("mix.wgsl", MIX);
    let mix = stage.assets().shader("mix.wgsl").unwrap().with("times", 1);
    let quartered = stage.quartered();
    let green = stage
        .assets()
        .part(quartered, Area::at(ivec2(4, 0), ivec2(4, 4)))
        .unwrap();
    let target = stage.assets().target(8, 8).unwrap();
    let picture = stage.picture(move |canvas| {
        canvas
            .rect(Rect::new(0.0, 0.0, 8.0, 8.0), WHITE)
            .shader(mix.with("amount", 1.0).with("pattern", target));
        canvas
            .rect(Rect::new(8.0, 0.0, 8.0, 8.0), WHITE)
            .shader(mix.with("amount", 1.0).with("pattern", green));
        canvas.target(target).sprite(quartered, vec2(4.0, 4.0));
    });
    assert_quarters(&picture, 0, 0, QUARTERS);
    assert_quarters(&picture, 8, 0, [GREEN; 4]);

    stage.folder.edit("mix.wgsl", "times));", "times)).gbra;");
    stage.harness.reload();
    assert_quarters(&stage.picture_again(), 8, 0, [RED; 4]);
}

#[test]
fn a_shader_can_use_any_name_and_draw_in_a_margin() {
    let mut stage = Stage::new(16, 16);
    let sprite = stage.quartered();
    let wgsl = "struct Record { margin: f32 }
        var<uniform> data: Record;
        const GLOW = 2.0;
        fn gradient() -> f32 { return data.margin; }
        fn paint(pixel: Pixel) -> vec4f { return picture(pixel.uv - gradient() * GLOW / 2.0 / pixel.size); }";
    let shadow = stage.assets().shader_from("shadow", wgsl).unwrap();
    let old = "fn sample(at: vec2f) -> vec4f { return scene(at); } fn effect(at: vec2f) -> vec4f { return sample(at); }";
    let unchanged = stage.assets().shader_from("unchanged", old).unwrap();
    let picture = stage.picture(move |canvas| {
        canvas
            .sprite(sprite, vec2(8.0, 8.0))
            .shader(shadow.with("margin", 3.0));
        canvas.effect(unchanged, &[]);
    });
    assert_quarters(&picture, 7, 7, QUARTERS);
    assert_eq!(count(&picture, BLACK), 256 - 64);
}

#[test]
fn a_wrong_parameter_or_declaration_is_named() {
    let mut stage = Stage::new(8, 8);
    let mix = stage.assets().shader_from("mix", MIX).unwrap();
    for (shading, says) in [
        (mix.with("amuont", 1.0), ["`amuont`", "amount"]),
        (mix.with("amount", RED), ["`amount`", "number"]),
        (mix.with("pattern", 1.0), ["`pattern`", "texture"]),
    ] {
        let picture = stage.picture(move |canvas| {
            canvas.rect(dot(0.0), RED).shader(shading);
        });
        assert_eq!(count(&picture, RED), 1);
        assert_says(&stage.messages(), &says);
    }
    stage.picture(move |canvas| canvas.effect(mix, &[]));
    assert_says(&stage.messages(), &["mix", "fn effect"]);
    for (from, to, says) in [
        ("times: i32", "times: i32, rest: mat4x4f", "`rest`"),
        ("var pattern", "var how: sampler; var pattern", "`how`"),
        (
            "var pattern",
            "@group(2) @binding(0) var pattern",
            "`pattern`",
        ),
        ("params.amount", "params.amuont", "bad:6"),
        ("var pattern", "override k: f32; var pattern", "`k`"),
    ] {
        assert_says(
            &error_of(stage.assets().shader_from("bad", &MIX.replace(from, to))),
            &[says],
        );
    }
}

#[test]
fn a_blur_keeps_the_light_and_spreads_it_by_its_radius() {
    let mut stage = Stage::new(256, 64);
    for radius in [2.0, 8.0, 20.0, 50.0] {
        let picture = stage.picture(move |canvas| {
            canvas.rect(Rect::new(128.0, 0.0, 128.0, 64.0), RED);
            canvas.blur(radius);
        });
        assert_near(amount(&picture, 0), 128.0 * 64.0, 60.0);
        // The radius is two deviations, and one from an edge leaves 16 %.
        let x = 128.0 - radius / 2.0;
        let [before, after] = [x - 1.0, x].map(|x| f32::from(picture[(x as u32, 32)][0]));
        assert_near(before.midpoint(after) / 255.0, 0.16, 0.03);
    }
}

#[test]
fn an_effect_keeps_to_its_clip_and_mask() {
    let mut stage = Stage::new(32, 8);
    let wgsl = "fn effect(at: vec2f) -> vec4f { return scene(at).gbra; }";
    let swap = stage.assets().shader_from("swap", wgsl).unwrap();
    let picture = stage.picture(move |canvas| {
        canvas.clear(RED);
        canvas.clip(Rect::new(4.0, 0.0, 4.0, 8.0)).effect(swap, &[]);
        let two_dots = |mask: &mut Canvas| {
            mask.rect(dot(12.0), WHITE);
            mask.rect(dot(20.0), WHITE);
        };
        canvas.masked(two_dots).effect(swap, &[]);
        canvas.clip(Rect::new(28.0, 0.0, 4.0, 8.0)).lighting(BLACK);
    });
    assert_eq!(
        [BLUE, BLACK, RED].map(|color| count(&picture, color)),
        [34, 32, 190]
    );
}

#[test]
fn only_what_is_bright_blooms_and_a_larger_radius_reaches_further() {
    let mut stage = Stage::new(256, 128);
    let mut bloom = |radius: f32| {
        stage.picture(move |canvas| {
            canvas.rect(Rect::new(56.0, 56.0, 16.0, 16.0), RED);
            canvas.rect(Rect::new(184.0, 56.0, 16.0, 16.0), Color::hex(0x009600));
            canvas.bloom(Bloom {
                radius,
                ..Bloom::DEFAULT
            });
        })
    };
    let (near, far) = (bloom(8.0), bloom(48.0));
    for picture in [&near, &far] {
        assert_near(amount(picture, 1), 256.0 * 150.0 / 255.0, 0.1);
        assert!(picture[(73, 64)][0] > 20);
        assert!(picture[(73, 64)][0].abs_diff(picture[(54, 64)][0]) <= 2);
    }
    assert_eq!(near[(90, 64)][0], 0);
    assert!(far[(90, 64)][0] > 1);
}

#[test]
fn an_outline_goes_round_a_sprite_even_past_its_edges() {
    let mut stage = Stage::new(32, 16);
    let square = stage.solid(6, RED);
    let picture = stage.picture(move |canvas| {
        canvas.sprite(square, vec2(8.0, 8.0)).outline(1.0, GREEN);
        canvas.sprite(square, vec2(24.0, 8.0)).outline(3.0, BLUE);
    });
    assert_eq!([RED, GREEN].map(|color| count(&picture, color)), [72, 24]);
    assert_pixel(&picture, 18, 8, BLUE);
    assert_pixel(&picture, 17, 8, BLACK);
    assert_pixel(&picture, 18, 2, BLACK);
}

#[test]
fn a_palette_swaps_the_colours_that_it_has() {
    for mut stage in [Stage::new(16, 8), Stage::smooth(16, 8)] {
        let sprite = stage.quartered();
        let rows = [
            [RED, GREEN],
            [Color::PINK, RED],
            [Color::CLEAR, Color::BROWN],
        ];
        let palettes = stage
            .assets()
            .paint(2, 3, |at| rows[at.y as usize][at.x as usize])
            .unwrap();
        let picture = stage.picture(move |canvas| {
            canvas.sprite(sprite, vec2(4.0, 4.0)).palette(palettes, 1);
            canvas.sprite(sprite, vec2(12.0, 4.0)).palette(palettes, 99);
        });
        assert_quarters(&picture, 0, 0, [Color::PINK, RED, BLUE, WHITE]);
        assert_quarters(&picture, 8, 0, [BLACK, Color::BROWN, BLUE, WHITE]);
    }
}

#[test]
fn a_tube_has_a_line_for_each_row_and_dark_corners() {
    let mut stage = Stage::of(App::new("").resolution(40, 20).window(160, 80));
    let picture = stage.picture(|canvas| {
        canvas.clear(Color::GRAY);
        canvas.crt(1.0);
    });
    let column: Vec<u8> = (20..60).map(|y| picture[(80, y)][0]).collect();
    let middle = (column.iter().min().unwrap()).midpoint(*column.iter().max().unwrap());
    assert_eq!(
        column
            .windows(2)
            .filter(|pair| pair[0] < middle && pair[1] >= middle)
            .count(),
        10
    );
    assert_pixel(&picture, 0, 0, BLACK);

    let in_viewport = stage.picture(|canvas| {
        canvas.clear(BLUE);
        let mut left = canvas.viewport(Rect::new(0.0, 0.0, 20.0, 20.0));
        left.clear(Color::GRAY);
        left.crt(1.0);
    });
    assert_eq!(count(&in_viewport, BLUE), 80 * 80);
    assert!(in_viewport[(2, 2)][0] < in_viewport[(40, 40)][0] / 2);
}

#[test]
fn effects_with_bad_values_change_nothing() {
    let picture = Stage::new(8, 8).picture(|canvas| {
        canvas.rect(dot(3.0), RED).outline(f32::NAN, GREEN);
        for bad in [f32::NAN, -1.0, 0.0] {
            canvas.blur(bad);
            canvas.crt(bad);
            canvas.bloom(Bloom {
                radius: bad,
                ..Bloom::DEFAULT
            });
            canvas.bloom(Bloom {
                strength: bad,
                ..Bloom::DEFAULT
            });
        }
    });
    assert_eq!([RED, BLACK].map(|color| count(&picture, color)), [1, 63]);
}

#[test]
fn any_valid_wgsl_loads_and_a_whole_number_arrives_whole() {
    let mut stage = Stage::new(1, 1);
    let wgsl = "\u{feff}struct Inner { @align(16) length: i32, }
        alias Params = Inner;
        // It needs no @group or @binding (the engine adds them)
        var<uniform> params: Params;
        const length = 0x1234567;
        fn saturate(level: f32) -> f32 { return level; }
        fn effect(pixel: Pixel) -> vec4f { return pixel.color; }
        fn paint(pixel: Pixel) -> vec4f { return effect(pixel) * saturate(f32(params.length == length)); }";
    let shader = stage.assets().shader_from("odd", wgsl).unwrap();
    let picture = stage.picture(move |canvas| {
        canvas
            .rect(dot(0.0), RED)
            .shader(shader.with("length", 0x1234567));
    });
    assert_eq!((count(&picture, RED), stage.messages()), (1, String::new()));
}

#[test]
fn a_generated_sprite_follows_its_shader_and_its_textures() {
    let mut stage = Stage::new(1, 1);
    let wgsl = "var source: texture_2d<f32>; fn effect(at: vec2f) -> vec4f { return sample(source, at).rgba; }";
    let shader = stage.assets().shader_from("copy", wgsl).unwrap();
    let source = stage.assets().texture(1, 1, &[255, 0, 0, 255]).unwrap();
    let generate = |stage: &mut Stage| {
        let sprite = stage
            .assets()
            .generated(shader.with("source", source), 1, 1)
            .unwrap();
        stage.picture(move |canvas| {
            canvas.sprite(sprite, Vec2::splat(0.5));
        })
    };
    assert_pixel(&generate(&mut stage), 0, 0, RED);
    stage
        .assets()
        .shader_from("copy", &wgsl.replace("rgba", "gbra"))
        .unwrap();
    assert_pixel(&stage.picture_again(), 0, 0, BLUE);
    stage.assets().update(source, &[0, 0, 255, 255]).unwrap();
    assert_pixel(&generate(&mut stage), 0, 0, GREEN);
    stage.assets().free(source);
    generate(&mut stage);
    assert_says(&stage.messages(), &["copy", "freed"]);
}

#[test]
fn an_outline_goes_round_circles_and_skewed_or_hidden_sprites_and_alike_ones_share_a_call() {
    let mut stage = Stage::new(64, 32);
    let square = stage.solid(6, RED);
    let picture = stage.picture(move |canvas| {
        canvas
            .circle(vec2(12.0, 16.0), 6.0, WHITE)
            .outline(3.0, BLUE);
        let skew = Affine2::from_cols(Vec2::X, vec2(0.01, 1.0), vec2(32.0, 16.0));
        canvas
            .transform(skew)
            .sprite(square, Vec2::ZERO)
            .outline(1.0, GREEN);
        canvas
            .sprite(square, vec2(300.0, 16.0))
            .outline(3.0, Color::PINK)
            .scale(40.0);
    });
    assert_pixel(&picture, 4, 16, BLUE);
    assert_eq!(
        [RED, GREEN, Color::PINK].map(|color| count(&picture, color)),
        [36, 24, 4 * 32]
    );

    stage.picture(move |canvas| {
        for index in 0..200 {
            canvas
                .sprite(square, Vec2::ONE)
                .outline(1.0, QUARTERS[index % 2])
                .depth((index % 2) as f32);
        }
    });
    assert_eq!(stage.stats().draw_calls, 2);
}
