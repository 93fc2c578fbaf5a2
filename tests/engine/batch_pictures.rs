//! Static batches.

use crate::support::{assert_says, error_of, scene::*};
use shortfuse::prelude::*;

fn scenery(canvas: &mut Canvas, sprite: Sprite) {
    let mut grid = Grid::default();
    grid.fill(Area::at(ivec2(-3, -3), ivec2(6, 2)), |_| sprite.into());
    canvas.tiles(&grid, Vec2::splat(8.0), WHITE);
    let mut rng = Rng::new(2);
    for _ in 0..40 {
        let at = ivec2(rng.int(-30..30), rng.int(-30..30)).as_vec2();
        canvas.sprite(sprite, at).flip_x(rng.chance(0.5)).y_sort();
    }
    canvas
        .sprite(sprite, vec2(10.0, 10.0))
        .crop(Area::at(ivec2(2, 2), ivec2(4, 6)))
        .layer(1);
    canvas
        .ring(vec2(-10.0, 12.0), 9.0, 3.0, Color::PINK)
        .layer(1);
    canvas
        .rect(Rect::new(0.0, 0.0, 20.0, 6.0), Color::GRAY)
        .blend(Blend::Multiply)
        .layer(2);
}

#[test]
fn a_batch_looks_as_its_drawing_does_under_any_camera() {
    for mut stage in [Stage::new(128, 128), Stage::smooth(128, 128)] {
        let sprite = stage.quartered();
        let batch = stage
            .harness
            .context()
            .batch(|canvas| scenery(canvas, sprite))
            .unwrap();
        for (zoom, angle) in [(1.0, 0.0), (2.0, 0.0), (1.7, 0.6)] {
            let mut camera = Camera::new(vec2(128.0, 128.0));
            camera.zoom = zoom;
            camera.angle = angle;
            camera.jump_to(vec2(3.0, -2.0));
            let (batch, same) = (batch.clone(), camera.clone());
            let direct = stage.picture(move |canvas| scenery(&mut canvas.camera(&camera), sprite));
            let batched = stage.picture(move |canvas| {
                canvas.camera(&same).batch(&batch);
            });
            let allowed = if angle == 0.0 { 0 } else { 12 };
            assert!(differing(&direct, &batched, 3) <= allowed, "at zoom {zoom}");
        }
    }
}

#[test]
fn a_batch_of_any_size_uploads_as_much_as_one_sprite_and_is_freed_with_its_last_clone() {
    let mut stage = Stage::new(400, 250);
    let dots = |canvas: &mut Canvas| {
        for index in 0..100_000 {
            canvas.rect(
                Rect::new((index % 400) as f32, (index / 400) as f32, 1.0, 1.0),
                WHITE,
            );
        }
    };
    let batch = stage.harness.context().batch(dots).unwrap();
    let one_sprite = |canvas: &mut Canvas| {
        canvas.sprite(Sprite::WHITE, Vec2::ONE);
    };
    stage.picture(one_sprite);
    let before = stage.stats();
    let picture = stage.picture(move |canvas| {
        canvas.batch(&batch).tint(RED);
    });
    assert_eq!(count(&picture, RED), 100_000);
    let stats = stage.stats();
    assert_eq!(
        (stats.draw_calls, stats.bytes_uploaded),
        (1, before.bytes_uploaded)
    );
    stage.picture(one_sprite);
    assert_eq!(stage.stats().texture_bytes, before.texture_bytes);
}

#[test]
fn a_batch_sorts_among_sprites_is_clipped_and_follows_its_pictures() {
    let mut stage = Stage::new(16, 8);
    stage.folder.image("a.png", 8, 8, |_, _| RED);
    let sprite = stage.assets().sprite("a.png").unwrap();
    stage.solid(8, WHITE);
    let record = |canvas: &mut Canvas| {
        canvas.sprite(sprite, vec2(4.0, 4.0));
    };
    let batch = stage.harness.context().batch(record).unwrap();
    let picture = stage.picture(move |canvas| {
        canvas.rect(Rect::new(0.0, 0.0, 2.0, 8.0), BLUE).depth(2.0);
        canvas.batch(&batch).depth(1.0);
        canvas.rect(Rect::new(2.0, 0.0, 2.0, 8.0), BLUE);
        canvas
            .clip(Rect::new(8.0, 0.0, 1.0, 8.0))
            .transformed(vec2(8.0, 0.0), 1.0)
            .batch(&batch);
    });
    assert_eq!([RED, BLUE].map(|color| count(&picture, color)), [56, 16]);

    stage.folder.image("a.png", 100, 100, |_, _| GREEN);
    stage.harness.reload();
    assert_eq!(count(&stage.picture_again(), GREEN), 56);
    stage.assets().free(sprite);
    assert_eq!(count(&stage.picture_again(), BLACK), 128 - 32);
}

#[test]
fn what_a_batch_cannot_hold_is_refused() {
    let mut stage = Stage::new(8, 8);
    let refused: [fn(&mut Canvas); 4] = [
        |canvas| canvas.light(Vec2::ZERO, 5.0, RED),
        |canvas| canvas.blur(2.0),
        |canvas| canvas.clear(RED),
        |canvas| {
            canvas
                .clip(Rect::new(0.0, 0.0, 2.0, 2.0))
                .border(Rect::default(), 1.0, RED);
        },
    ];
    for draw in refused {
        assert_says(
            &error_of(stage.harness.context().batch(draw)),
            &["a batch holds"],
        );
    }
}
