use shortfuse::prelude::*;

pub struct Level {
    pub hero: Mover,
    pub seconds: f32,
    terrain: Terrain,
    coins: Vec<Vec2>,
    camera: Camera,
    art: Sheet,
    chime: Sound,
}

impl Level {
    pub fn load(ctx: &mut Context) -> Result<Self> {
        let map = ctx.assets.map("level.tmx")?;
        let places = |class| map.objects.iter().filter(move |object| object.is(class)).map(Object::center);
        let spawn = places("spawn").next().ok_or(Error::at("level.tmx", "no object has the class `spawn`"))?;
        let (coins, mut camera) = (places("coin").collect(), Camera::new(ctx.screen));
        camera.bounds = Some(map.bounds());
        camera.jump_to(spawn);
        let terrain = Terrain::new(map, &[("ground", Material::Solid), ("platforms", Material::OneWay)])?;
        let (art, chime) = (ctx.assets.sheet("art.png", 16, 16)?, ctx.assets.sound_bank("sounds.toml")?.get("coin")?);
        Ok(Self { hero: Mover::new(spawn, vec2(10.0, 16.0)), seconds: 0.0, terrain, coins, camera, art, chime })
    }

    /// True once every coin is taken.
    pub fn update(&mut self, ctx: &mut Context) -> bool {
        self.hero.velocity = vec2(ctx.input.axis("left", "right") * 100.0, self.hero.velocity.y + 800.0 * ctx.dt);
        if self.hero.on_ground && ctx.input.pressed("jump") {
            self.hero.velocity.y = -300.0;
        }
        self.hero.slide(&self.terrain, &[], ctx.dt);
        self.camera.follow(self.hero.center);
        for _coin in self.coins.extract_if(.., |coin| coin.distance(self.hero.center) < 12.0) {
            ctx.audio.play(self.chime).vary(0.05);
        }
        self.seconds += ctx.dt;
        self.coins.is_empty()
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x3a8bd0));
        let mut world = canvas.camera(&self.camera);
        world.map(self.terrain.map());
        self.coins.iter().for_each(|&coin| _ = world.sprite(self.art.frame(1), coin));
        let at = world.lerp(self.hero.previous, self.hero.center);
        world.sprite(self.art.frame(0), at).flip_x(self.hero.velocity.x < 0.0);
    }
}
