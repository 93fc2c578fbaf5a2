//! Ground, bedrock, background and enemies differ in brightness, so they are told apart without colour.

use crate::support::repo;

/// The mean brightness, from 0 to 255, of what is opaque in these rows of pixels.
fn brightness(path: &str, rows: std::ops::Range<u32>) -> f32 {
    let picture = image::open(repo(path)).unwrap().to_luma_alpha8();
    let opaque: Vec<_> = picture
        .enumerate_pixels()
        .filter(|(_, y, pixel)| rows.contains(y) && pixel[1] == 255)
        .map(|(_, _, pixel)| f32::from(pixel[0]))
        .collect();
    opaque.iter().sum::<f32>() / opaque.len() as f32
}

#[test]
fn in_each_look_ground_is_lighter_than_bedrock_and_both_and_enemies_than_the_wall_behind() {
    for look in ["hills", "cave", "forge"] {
        let tiles = format!("assets/tiles/{look}.png");
        let [ground, bedrock, back] = [0, 128, 192].map(|top| brightness(&tiles, top..top + 64));
        assert!(ground > bedrock + 25.0, "{look}: {ground}, {bedrock}");
        assert!(bedrock > back + 25.0, "{look}: {bedrock}, {back}");
        for enemy in [
            "walker", "spiky", "flyer", "charger", "gunner", "batter", "boss",
        ] {
            let own = brightness(&format!("assets/sprites/{enemy}.png"), 0..u32::MAX);
            assert!(own > back + 50.0, "{enemy} in {look}: {own}");
        }
    }
}
