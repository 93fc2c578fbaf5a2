//! Ground, bedrock, background and enemies differ in brightness, so they are told apart without colour.

use crate::support::repo;
use image::DynamicImage;

/// The mean brightness, from 0 to 255, of what is opaque in a picture.
fn brightness(picture: &DynamicImage) -> f32 {
    let grey = picture.to_luma_alpha8();
    let opaque: Vec<_> = grey.pixels().filter(|pixel| pixel[1] == 255).collect();
    opaque.iter().map(|pixel| f32::from(pixel[0])).sum::<f32>() / opaque.len() as f32
}

fn open(path: String) -> DynamicImage {
    image::open(repo(&path)).unwrap()
}

#[test]
fn in_each_look_ground_is_lighter_than_bedrock_and_both_and_enemies_than_the_wall_behind() {
    for look in ["hills", "cave", "forge"] {
        let tiles = open(format!("assets/tiles/{look}.png"));
        // Of each terrain set, the tile that fills the inside of a mass.
        let [ground, bedrock, back] =
            [0, 128, 192].map(|top| brightness(&tiles.crop_imm(224, top + 32, 16, 16)));
        assert!(ground > bedrock + 25.0, "{look}: {ground}, {bedrock}");
        assert!(bedrock > back + 25.0, "{look}: {bedrock}, {back}");
        for enemy in [
            "walker", "spiky", "flyer", "charger", "gunner", "batter", "boss",
        ] {
            let own = brightness(&open(format!("assets/sprites/{enemy}.png")));
            assert!(own > back + 50.0, "{enemy} in {look}: {own}");
        }
    }
}
