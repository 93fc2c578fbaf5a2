//! A game that does what ours doesn't, for tests in a real window: it has no logical resolution,
//! paints a target on one tick only, keeps a save under a title with no letters, and takes all that
//! is typed. It can dress its window, grab the mouse, have a text field, time its music, panic,
//! and misuse the GPU.

use shortfuse::prelude::*;

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Starts(u32);

impl Save for Starts {
    const NAME: &str = "starts";
}

struct Stranger {
    target: Target,
    tone: Sound,
    paints: bool,
    typed: String,
    motion: Vec2,
    widgets: Widgets,
    state: Value,
}

fn dress(ctx: &mut Context) -> Result<()> {
    let red = ctx.assets.paint(6, 4, |_| Color::hex(0xff0000))?;
    ctx.set_title("Dressed");
    ctx.set_icon(red);
    ctx.set_cursor(red, vec2(5.0, 1.0));
    ctx.set_window_size(400, 240);
    Ok(())
}

impl Game for Stranger {
    fn update(&mut self, ctx: &mut Context) {
        assert!(ctx.flag("panic").is_none(), "the stranger gave up");
        if let Some(milliseconds) = ctx.flag("nap") {
            let _scope = ctx.profiler.scope("nap");
            std::thread::sleep(std::time::Duration::from_millis(
                milliseconds.parse().unwrap(),
            ));
        }
        // A stretch, since a slow frame runs several ticks.
        self.paints = (200..206).contains(&ctx.tick);
        if ctx.flag("music").is_some() {
            ctx.set_speed(0.25);
            ctx.audio.music(self.tone);
            self.state = json!({ "position": ctx.audio.music_position() });
            return;
        }
        if ctx.flag("field").is_some() {
            let place = Rect::new(10.0, 10.0, 200.0, 16.0);
            self.widgets
                .update(ctx)
                .text_field(place, &mut self.typed, 100);
            self.state = json!({ "typed": self.typed });
            return;
        }
        ctx.input.listen();
        assert!(
            !ctx.input.typed().contains('!'),
            "the stranger was shouted at"
        );
        self.motion += ctx.input.mouse_motion();
        if ctx.input.typed() == "w" {
            dress(ctx).unwrap();
        }
        ctx.grab_cursor(self.typed.ends_with('g'));
        self.typed.push_str(ctx.input.typed());
        self.state = json!({ "screen": ctx.screen, "pointer": ctx.input.pointer(), "typed": self.typed, "motion": self.motion });
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.paints {
            canvas.target(self.target).clear(Color::hex(0x00ff00));
        }
        canvas.clear(Color::hex(0x000040));
        canvas.sprite(self.target.sprite(), vec2(290.0, 190.0));
        canvas.widgets(&self.widgets);
        if self.typed.ends_with('#') {
            canvas.raw(std::rc::Rc::new(|raw| {
                raw.pass.set_scissor_rect(0, 0, 99_999, 99_999);
            }));
        }
    }

    fn state(&self) -> Value {
        self.state.clone()
    }
}

fn main() -> Result<()> {
    App::new("???")
        .window(300, 200)
        .flag("panic", "ANY", "Panic on the first tick")
        .flag("nap", "MS", "Sleep on each tick")
        .flag("field", "ANY", "Type into a text field")
        .flag("music", "ANY", "Play music, in slow motion")
        .run(|ctx| {
            let Starts(starts) = ctx.saves.load();
            ctx.saves.store(&Starts(starts + 1));
            Ok(Stranger {
                target: ctx.assets.target(20, 20)?,
                tone: ctx.assets.synth(&[Voice {
                    hold: 19.0,
                    ..Voice::DEFAULT
                }])?,
                paints: false,
                typed: String::new(),
                motion: Vec2::ZERO,
                widgets: Widgets::default(),
                state: Value::Null,
            })
        })
}
