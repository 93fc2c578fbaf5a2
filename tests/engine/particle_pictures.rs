//! Particles: emitters, turning, ramps, trails and their files.

use crate::support::{as_people_save, assert_near, assert_says, error_of, scene::*};
use image::RgbaImage;
use shortfuse::prelude::*;
use std::f32::consts::FRAC_PI_2;

/// One red square that flies to the right for a second.
const ONE: Burst = Burst {
    count: 1,
    direction: 0.0,
    spread: 0.0,
    speed: 40.0..40.0,
    life: 1.0..1.0,
    size: [4.0; 2],
    color: [RED; 2],
    ..Burst::DEFAULT
};

fn shown(stage: &mut Stage, particles: &Particles) -> RgbaImage {
    let particles = particles.clone();
    stage.picture(move |canvas| canvas.particles(&particles))
}

fn after(stage: &mut Stage, burst: &Burst, seconds: f32) -> RgbaImage {
    let mut particles = Particles::default();
    particles.emit(burst, vec2(10.0, 20.0));
    particles.update(seconds);
    shown(stage, &particles)
}

#[test]
fn particles_lie_on_their_canvass_layer() {
    let mut particles = Particles::default();
    particles.emit(
        &Burst {
            size: [8.0; 2],
            ..Burst::DEFAULT
        },
        Vec2::ONE,
    );
    let picture = Stage::new(2, 1).picture(move |canvas| {
        canvas.layer(5).particles(&particles);
        canvas.rect(Rect::new(0.0, 0.0, 1.0, 1.0), RED).layer(4);
        canvas.rect(Rect::new(1.0, 0.0, 1.0, 1.0), RED).layer(6);
    });
    assert_pixel(&picture, 0, 0, WHITE);
    assert_pixel(&picture, 1, 0, RED);
}

#[test]
fn an_emitter_keeps_its_rate_and_leaves_no_gaps_or_streak_after_a_pause() {
    let mut stage = Stage::new(100, 4);
    let dots = Burst {
        rate: 1230.0,
        speed: 0.0..0.0,
        size: [2.0; 2],
        ..ONE
    };
    let mut particles = Particles::default();
    let mut emitter = Emitter::default();
    for (tick, x) in [0.0, 20.0, 40.0, 60.0, 90.0].into_iter().enumerate() {
        if tick != 3 {
            particles.stream(&mut emitter, &dots, vec2(x, 2.0), DT);
        }
        particles.update(DT);
    }
    assert_eq!(particles.count(), 82);
    let picture = shown(&mut stage, &particles);
    let is_red = |x: u32| picture[(x, 2)][0] > 0;
    assert!((0..40).all(is_red) && !(42..88).any(is_red) && is_red(90));

    for rate in [f32::NAN, -5.0] {
        particles.stream(&mut emitter, &Burst { rate, ..ONE }, Vec2::ZERO, DT);
    }
    assert_eq!(particles.count(), 82);
    particles.update(1.1);
    assert_eq!(particles.count(), 0);
}

#[test]
fn ramps_pass_through_each_of_their_values() {
    let mut stage = Stage::new(60, 40);
    let burst = Burst {
        size_ramp: Some(Ramp::new([2.0, 10.0, 2.0])),
        color_ramp: Some(Ramp::new([RED, GREEN, BLUE, WHITE, RED])),
        ..ONE
    };
    for (seconds, side, color) in [
        (0.0, 2, RED),
        (0.25, 6, GREEN),
        (0.5, 10, BLUE),
        (0.75, 6, WHITE),
    ] {
        assert_eq!(
            count(&after(&mut stage, &burst, seconds), color),
            side * side
        );
    }
}

#[test]
fn particles_turn_spin_and_face_their_way() {
    let mut stage = Stage::new(60, 40);
    let sheet = Some(stage.quartered().into());
    let square = Burst {
        sheet,
        size: [8.0; 2],
        color: [WHITE; 2],
        ..ONE
    };
    let turned = [BLUE, RED, WHITE, GREEN];
    let spun = Burst {
        angle: -FRAC_PI_2..-FRAC_PI_2,
        spin: 4.0 * FRAC_PI_2..4.0 * FRAC_PI_2,
        ..square.clone()
    };
    assert_quarters(&after(&mut stage, &spun, 0.5), 26, 16, turned);
    let falling = Burst {
        speed: 0.0..0.0,
        gravity: vec2(0.0, 80.0),
        faces_travel: true,
        ..square
    };
    assert_quarters(&after(&mut stage, &falling, 0.5), 6, 26, turned);

    // Many at one place, each at an angle of its own, make a disc.
    let many = Burst {
        count: 100,
        size: [20.0; 2],
        angle: 0.0..FRAC_PI_2,
        ..ONE
    };
    assert_near(amount(&after(&mut stage, &many, 0.5), 0), 628.0, 20.0);
}

#[test]
fn a_trail_follows_the_way_that_its_particle_came_and_fades() {
    for mut stage in [
        Stage::of(App::new("").resolution(60, 60).window(60, 60)),
        Stage::smooth(60, 60),
    ] {
        let thrown = Burst {
            gravity: vec2(0.0, 60.0),
            trail: 0.6,
            size: [6.0; 2],
            ..ONE
        };
        let picture = after(&mut stage, &thrown, 0.9);
        let level_at =
            |age: f32| picture[((10.0 + 40.0 * age) as u32, (20.0 + 30.0 * age * age) as u32)][0];
        let levels = [0.2, 0.5, 0.65, 0.8].map(level_at);
        assert!(
            levels[0] == 0 && levels[1] > 30 && levels.is_sorted(),
            "{levels:?}"
        );
        assert_eq!(stage.stats().draw_calls, 1);
    }
}

pub const FILE: &str = r##"count = 1
direction = 90
spread = 0
speed = [20, 20.0]
life = 1
size = [2, 6, 2]
color = ["#ffffff", "FFFFFFff"]
image = 'art\dot.png'
frame = [1, 1]
"##;

#[test]
fn a_file_describes_a_burst_and_reloads() {
    let mut stage = Stage::new(60, 40);
    stage
        .folder
        .image("fx/art/dot.png", 2, 1, |x, _| [RED, GREEN][x as usize]);
    stage.folder.write("fx/a.toml", FILE);
    let burst = stage.assets().burst("fx/a.toml").unwrap();
    for text in as_people_save(FILE) {
        stage.folder.write("fx/a.toml", text);
        stage.harness.reload();
        let picture = after(&mut stage, &burst.get(), 0.5);
        assert_eq!(
            (ink(&picture), count(&picture, GREEN)),
            (Some(Rect::new(7.0, 27.0, 6.0, 6.0)), 36)
        );
    }
    stage.folder.edit(
        "fx/a.toml",
        "direction = 90",
        "direction = 0\narea = [0, 20]\ncount = 200 #",
    );
    stage.harness.reload();
    assert_says(&stage.messages(), &["fx/a.toml:4", "duplicate"]);
    assert_eq!(burst.get().count, 1);
    stage.folder.edit("fx/a.toml", "count = 1\n", "");
    stage.harness.reload();
    assert_eq!(
        ink(&after(&mut stage, &burst.get(), 0.5)),
        Some(Rect::new(17.0, 7.0, 6.0, 26.0))
    );
}

#[test]
fn a_bad_file_is_refused_with_its_place_and_cause() {
    let mut stage = Stage::new(8, 8);
    for (text, says) in [
        ("\nsped = 3", ["a.toml:2", "sped"]),
        ("speed = [1, 2, 3]", ["a.toml:1", "1 to 2 values"]),
        ("size = []", ["a.toml:1", "1 to 8 values"]),
        ("color = \"red\"", ["a.toml:1", "#rrggbb"]),
        ("drag = nan", ["a.toml:1", "NaN"]),
        ("life = [0, 1]", ["a.toml", "`life`"]),
        ("count = 4000000000", ["`count`", "1000000"]),
        ("frame = [8, 8]", ["a.toml", "`image`"]),
        ("image = \"gone.png\"", ["a.toml", "gone.png"]),
    ] {
        stage.folder.write("a.toml", text);
        assert_says(&error_of(stage.assets().burst("a.toml")), &says);
    }
}

/// A batch has the CPU work out what the GPU otherwise does.
#[test]
fn thousands_at_once_look_the_same_from_the_gpu_as_from_the_cpu() {
    for mut stage in [Stage::new(400, 300), Stage::smooth(400, 300)] {
        let strip = |at: IVec2| QUARTERS[at.x as usize / 4];
        stage
            .folder
            .image("frames.png", 16, 4, |x, y| strip(ivec2(x as i32, y as i32)));
        let plain = Burst {
            count: 1500,
            rate: 90_000.0,
            speed: 20.0..400.0,
            life: 0.2..0.9,
            ..Burst::DEFAULT
        };
        let drifting = Burst {
            radius: 30.0,
            area: vec2(90.0, 10.0),
            base_velocity: vec2(40.0, 0.0),
            gravity: vec2(0.0, 200.0),
            drag: 2.0,
            color_ramp: Some(Ramp::new([RED, GREEN, BLUE, WHITE, RED, Color::CLEAR])),
            size_ramp: Some(Ramp::new([0.0, 3.0, 1.0, 4.0, 2.0])),
            additive: true,
            ..plain.clone()
        };
        let turning = Burst {
            sheet: Some(stage.assets().sheet("frames.png", 4, 4).unwrap()),
            size: [8.0, 3.0],
            angle: -1.0..1.0,
            spin: -9.0..9.0,
            faces_travel: true,
            spread: 1.0,
            ..plain.clone()
        };
        for burst in [plain, drifting, turning] {
            let mut particles = Particles::default();
            let mut emitter = Emitter::default();
            particles.emit(&burst, vec2(200.0, 150.0));
            particles.stream(&mut emitter, &burst, vec2(100.0, 200.0), DT);
            particles.update(0.3);
            particles.stream(&mut emitter, &burst, vec2(300.0, 250.0), DT);
            particles.update(DT / 2.0);
            let batch = stage
                .harness
                .context()
                .batch(|canvas| canvas.particles(&particles));
            let batch = batch.unwrap();
            let from_cpu = stage.picture(move |canvas| {
                canvas.transformed(vec2(-50.0, -40.0), 1.25).batch(&batch);
            });
            let from_gpu = stage.picture(move |canvas| {
                canvas
                    .transformed(vec2(-50.0, -40.0), 1.25)
                    .particles(&particles);
            });
            let lit = 400 * 300 - count(&from_cpu, BLACK);
            let differ = differing(&from_cpu, &from_gpu, 12);
            assert!(lit > 5000 && differ * 100 < lit, "{differ} of {lit} differ");
        }
    }
}

#[test]
fn a_million_take_no_memory_and_no_upload_and_keep_their_place_in_the_order() {
    let mut stage = Stage::new(3, 1);
    let mut particles = Particles::default();
    let dust = Burst {
        count: 1_000_000,
        area: vec2(300.0, 300.0),
        life: 0.0..2.0,
        speed: 0.0..0.0,
        ..ONE
    };
    let heap = allocation_counter::measure(|| particles.emit(&dust, Vec2::ZERO));
    assert!(heap.bytes_total < 10_000);
    particles.update(0.5);
    assert!(particles.count().abs_diff(750_000) < 3000);
    let picture = stage.picture(move |canvas| {
        canvas.rect(Rect::new(0.0, 0.0, 1.0, 1.0), GREEN);
        canvas.particles(&particles);
        canvas.rect(Rect::new(1.0, 0.0, 1.0, 1.0), GREEN);
    });
    assert_pixel(&picture, 0, 0, RED);
    assert_pixel(&picture, 1, 0, GREEN);
    assert!(stage.stats().bytes_uploaded < 2000);
}
