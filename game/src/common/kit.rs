//! The art, sounds and colours that every screen draws on. They are loaded once.

use super::campaign::{LEVELS_PER_WORLD, Source};
use shortfuse::prelude::*;

pub const SCREEN: Vec2 = vec2(480.0, 270.0);
/// Pixels to a tile, whatever size a level's own tiles are.
pub const TILE: f32 = 16.0;

/// From `assets/palette.png`.
pub mod color {
    use shortfuse::Color;
    pub const INK: Color = Color::hex(0x120d1c);
    pub const NIGHT: Color = Color::hex(0x241a33);
    pub const SLATE: Color = Color::hex(0x564a6e);
    pub const GREY: Color = Color::hex(0xa9a9c2);
    pub const CREAM: Color = Color::hex(0xfffaf0);
    pub const RED: Color = Color::hex(0xc42f3e);
    pub const FIRE: Color = Color::hex(0xf2612f);
    pub const AMBER: Color = Color::hex(0xfca32b);
    pub const YELLOW: Color = Color::hex(0xffe15a);
    pub const GREEN: Color = Color::hex(0x9ad552);
    pub const SKY: Color = Color::hex(0x62cbe8);
}

/// The canvas's layers, from back to front. A map is on 0.
pub mod layer {
    pub const PROPS: i32 = 1;
    pub const ACTORS: i32 = 2;
    /// What is above this isn't darkened.
    pub const LIGHTING: i32 = 10;
    pub const FIRE: i32 = 11;
    /// What is above this isn't bent.
    pub const SHOCKWAVE: i32 = 12;
    pub const GUIDES: i32 = 13;
    pub const HUD: i32 = 14;
    pub const MENU: i32 = 15;
    pub const WIPE: i32 = 16;
}

/// The frames of `icons.png`.
#[derive(Clone, Copy)]
pub enum Icon {
    Bomb,
    NoBomb,
    Token,
    Skull,
    Clock,
    Lock,
    Star,
    Box,
    Dash,
    Tick,
}

macro_rules! sounds {
    ($($name:ident),+) => {
        /// The effects of `assets/sounds.toml`.
        pub struct Sounds { $(pub $name: Sound),+ }

        impl Sounds {
            fn load(assets: &mut Assets) -> Result<Self> {
                let bank = assets.sound_bank("sounds.toml")?;
                Ok(Self { $($name: bank.get(stringify!($name))?),+ })
            }
        }
    };
}

sounds!(
    jump,
    land,
    step,
    take,
    throw,
    refuse,
    fuse,
    grow,
    bonus,
    blast,
    crack,
    shatter,
    stomp,
    kill,
    token,
    checkpoint,
    die,
    spawn,
    win,
    launch,
    alert,
    fire,
    bat,
    shrug,
    roar,
    sand,
    lava,
    menu_move,
    menu_accept,
    menu_back,
    grind,
    smash,
    clank,
    dash,
    dash_ready,
    arm,
    time_bonus,
    hurt,
    exit_open,
    level_up,
    warning,
    game_over
);

macro_rules! sheets {
    ($($name:ident: $width:literal x $height:literal),+) => {
        /// The sheets of `assets/sprites`, each named as its file with `-` for `_`.
        pub struct Art { $(pub $name: Sheet),+ }

        impl Art {
            fn load(assets: &mut Assets) -> Result<Self> {
                let path = |name: &str| format!("sprites/{}.png", name.replace('_', "-"));
                Ok(Self { $($name: assets.sheet(&path(stringify!($name)), $width, $height)?),+ })
            }
        }
    };
}

sheets!(
    hero: 24 x 24,
    bomb: 16 x 16,
    walker: 24 x 24,
    spiky: 24 x 24,
    flyer: 24 x 24,
    charger: 24 x 24,
    gunner: 24 x 24,
    batter: 24 x 24,
    boss: 64 x 64,
    shot: 8 x 8,
    shell: 16 x 16,
    lift: 16 x 16,
    gate: 16 x 16,
    sand: 16 x 16,
    lava: 16 x 16,
    token: 16 x 16,
    checkpoint: 16 x 32,
    exit: 32 x 32,
    sign: 16 x 16,
    spikes: 16 x 16,
    block: 16 x 16,
    barrel: 16 x 16,
    puff: 16 x 16,
    spark: 8 x 8,
    icons: 12 x 12,
    medals: 24 x 24,
    drill: 24 x 24,
    drill_tiles: 16 x 16,
    drill_cracks: 16 x 16
);

pub struct Kit {
    pub art: Art,
    pub wooden_crate: Sprite,
    /// Whichever sizes of explosion there are, smallest first.
    pub explosions: Vec<Sheet>,
    /// Stands in for them if there is none.
    pub circle: Option<Sprite>,
    pub shockwave: Shader,
    pub sounds: Sounds,
    pub title_music: Sound,
    /// Of each world in turn, and then of the boss.
    world_music: [Sound; 4],
    pub drill_music: Sound,
    pub has_effects: bool,
}

fn effects_flag(ctx: &Context) -> Result<bool> {
    match ctx.flag("effects").map(str::to_lowercase).as_deref() {
        None | Some("on") => Ok(true),
        Some("off") => Ok(false),
        Some(other) => Err(Error::at(
            "--effects",
            format_args!("expected on or off, found `{other}`"),
        )),
    }
}

fn load_explosions(assets: &mut Assets) -> Result<Vec<Sheet>> {
    let mut explosions = Vec::new();
    for (path, side) in [
        ("sprites/explosion-small.png", 32),
        ("sprites/explosion-mid.png", 64),
        ("sprites/explosion.png", 96),
    ] {
        if assets.exists(path) {
            explosions.push(assets.sheet(path, side, side)?);
        }
    }
    Ok(explosions)
}

impl Kit {
    pub fn load(ctx: &mut Context) -> Result<Self> {
        let has_effects = effects_flag(ctx)?;
        let assets = &mut ctx.assets;
        let explosions = load_explosions(assets)?;
        let sounds = Sounds::load(assets)?;
        ctx.theme.sounds = Some([sounds.menu_move, sounds.menu_accept, sounds.menu_back]);
        Ok(Self {
            art: Art::load(assets)?,
            wooden_crate: assets.sprite("sprites/crate.png")?,
            circle: if explosions.is_empty() {
                Some(assets.circle()?)
            } else {
                None
            },
            shockwave: assets.shader_from(
                "shockwave.wgsl",
                include_str!(concat!(env!("GAME_SHADERS"), "/shockwave.wgsl")),
            )?,
            title_music: assets.music("music/title.toml")?,
            world_music: [
                assets.music("music/hills.toml")?,
                assets.music("music/cave.toml")?,
                assets.music("music/forge.toml")?,
                assets.music("music/boss.toml")?,
            ],
            drill_music: assets.music("music/drill.ogg")?,
            explosions,
            sounds,
            has_effects,
        })
    }

    pub fn music_of(&self, source: &Source) -> Sound {
        match *source {
            Source::Campaign(level) => self.world_music[level / LEVELS_PER_WORLD],
            Source::File(_) => self.world_music[0],
        }
    }

    pub fn icon(&self, icon: Icon) -> Sprite {
        self.art.icons.frame(icon as u32)
    }
}

/// Seconds as `m:ss.t`.
#[derive(Clone)]
pub struct Time(pub f32);

impl std::fmt::Display for Time {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let tenths = (self.0 * 10.0) as u32;
        let minutes = tenths / 600;
        let seconds = tenths / 10 % 60;
        write!(f, "{minutes}:{seconds:02}.{}", tenths % 10)
    }
}

/// Cream text with a dark outline, which reads on any background.
pub fn label<'c, 'f>(
    canvas: &'c mut Canvas<'f>,
    text: impl std::fmt::Display,
    at: Vec2,
    align: Align,
) -> shortfuse::Text<'c, 'f> {
    let mut text = canvas.text(text, at);
    text.align(align).tint(color::CREAM).outline(color::INK);
    text
}
