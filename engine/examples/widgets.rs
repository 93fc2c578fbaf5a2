//! Widgets: a text field, a list, tooltips, drag and drop, and a dialogue box.

use shortfuse::prelude::*;

const WARES: [&str; 2] = ["Key", "Heart"];
const GREETING: &str = "Welcome, stranger! Drag what you like onto the counter, or pick it up with Enter. \
    The list scrolls with the wheel, a finger or the arrows. Rest on anything to hear more about it.";
const COUNTER: Rect = Rect::new(232.0, 70.0, 76.0, 44.0);

struct Shop {
    widgets: Widgets,
    icons: [Sprite; 2],
    name: String,
    haggling: f32,
    is_wrapped: bool,
    bought: u32,
    has_been_greeted: bool,
}

fn shelf_place(ware: usize) -> Rect {
    Rect::new(242.0 + 32.0 * ware as f32, 26.0, 24.0, 24.0)
}

impl Game for Shop {
    fn update(&mut self, ctx: &mut Context) {
        let icons = self.icons;
        let mut ui = self.widgets.update(ctx);
        let window = Rect::new(4.0, 4.0, 220.0, 116.0);
        ui.panel(window);
        let mut sides = Flow::row(window.grown(-6.0), 4.0);

        let mut form = Flow::column(sides.take(122.0), 3.0);
        ui.text_field(form.take(18.0), &mut self.name, 40)
            .hint("Your name");
        ui.slider(
            form.take(18.0),
            "Haggle",
            &mut self.haggling,
            0.0..=1.0,
            0.1,
        );
        ui.toggle(form.take(18.0), "Gift wrap", &mut self.is_wrapped);
        ui.label(form.take(18.0), format_args!("{} bought", self.bought));
        let mut buttons = Flow::row(form.take_last(18.0), 3.0);
        if ui
            .button(buttons.take(60.0), "Talk")
            .locked(!self.has_been_greeted)
            .chosen()
        {
            self.has_been_greeted = false;
        }
        if ui
            .button(buttons.rest(), "Refund")
            .tooltip("Only until the shop closes")
            .chosen()
        {
            self.bought = 0;
        }

        ui.list(sides.rest(), 1.0, |ui, rows| {
            for (row, ware) in (0..WARES.len()).cycle().take(20).enumerate() {
                let button = ui.button(rows.take(18.0), WARES[ware]).icon(icons[ware]);
                if button.tooltip(format_args!("Costs {}", row + 1)).chosen() {
                    self.bought += 1;
                }
            }
        });

        ui.drop_zone(COUNTER, 0);
        for (ware, name) in WARES.iter().enumerate() {
            ui.draggable(shelf_place(ware), ware).tooltip(name);
        }
        if ui.dropped().is_some_and(|dropped| dropped.zone.is_some()) {
            self.bought += 1;
        }

        if !self.has_been_greeted {
            let dialogue = ui.dialogue(Rect::new(4.0, 126.0, 312.0, 48.0), GREETING);
            self.has_been_greeted = dialogue.speaker("Shopkeeper").icon(icons[1]).chosen();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x3a2d4f));
        let theme = canvas.theme();
        let carried = self.widgets.carried();
        let is_over_counter = carried.is_some_and(|carried| carried.zone.is_some());
        canvas.rect_outline(
            COUNTER,
            1.0,
            if is_over_counter {
                theme.accent
            } else {
                theme.text
            },
        );
        canvas
            .text("Counter", COUNTER.center() - vec2(0.0, 6.0))
            .align(Align::Center);
        for (ware, &icon) in self.icons.iter().enumerate() {
            canvas.sprite(icon, shelf_place(ware).center()).scale(0.5);
        }
        canvas.widgets(&self.widgets);
        if let Some(carried) = carried {
            canvas
                .sprite(self.icons[carried.item], carried.center)
                .scale(0.75);
        }
    }

    fn state(&self) -> Value {
        json!({ "name": self.name, "bought": self.bought })
    }
}

fn main() -> Result<()> {
    let assets = embed_assets!("$CARGO_MANIFEST_DIR/examples/assets");
    App::new("Widgets")
        .resolution(320, 180)
        .assets(assets)
        .run(|ctx| {
            let icons = ctx.assets.sheet("icons.png", 48, 48)?;
            Ok(Shop {
                widgets: Widgets::default(),
                icons: [icons.frame(0), icons.frame(1)],
                name: String::new(),
                haggling: 0.3,
                is_wrapped: true,
                bought: 0,
                has_been_greeted: false,
            })
        })
}
