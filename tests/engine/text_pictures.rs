//! Shaping, fonts of every kind, and the options of text.

use crate::support::{as_people_save, assert_near, assert_says, error_of, scene::*};
use image::RgbaImage;
use shortfuse::prelude::*;

const ANY: f32 = f32::INFINITY;

fn sans(stage: &mut Stage, pixels: f32) -> Font {
    stage
        .assets()
        .font_from("sans", dejavu::sans::regular(), pixels)
        .unwrap()
}

fn written(stage: &mut Stage, text: &str, font: Font) -> RgbaImage {
    let text = text.to_owned();
    stage.picture(move |canvas| {
        canvas.text(&text, vec2(4.0, 4.0)).font(font);
    })
}

/// The columns that have any of a channel.
fn columns(picture: &RgbaImage, channel: usize) -> Vec<u32> {
    let has_it = |x: &u32| (0..picture.height()).any(|y| picture[(*x, y)][channel] > 0);
    (0..picture.width()).filter(has_it).collect()
}

#[test]
fn pairs_are_kerned_and_ligatures_joined() {
    for mut stage in [Stage::new(120, 60), Stage::smooth(120, 60)] {
        let font = sans(&mut stage, 40.0);
        let mut width = |text: &str| stage.assets().measure(text, font, ANY).x;
        assert!(width("AV") < width("A") + width("V") - 1.5);
        let joined = written(&mut stage, "ffi", font);
        assert_eq!(joined, written(&mut stage, "\u{fb03}", font));
        assert_ne!(joined, written(&mut stage, "f\u{200c}f\u{200c}i", font));
        assert_eq!(
            written(&mut stage, "e\u{301}", font),
            written(&mut stage, "é", font)
        );
    }
}

#[test]
fn a_font_with_damaged_ligatures_or_kerning_says_so_and_does_without() {
    let mut stage = Stage::new(120, 60);
    let whole = dejavu::sans::regular();
    sans(&mut stage, 40.0);
    assert_eq!(stage.messages(), "");
    let mut rng = Rng::new(1);
    for table in ["GDEF", "GPOS", "GSUB", "kern"] {
        let entry = whole
            .windows(4)
            .position(|tag| tag == table.as_bytes())
            .unwrap();
        let start = u32::from_be_bytes(whole[entry + 8..][..4].try_into().unwrap()) as usize;
        let mut bytes = whole.to_vec();
        bytes[start + 10..start + 400].fill_with(|| rng.bits() as u8);
        let font = stage.assets().font_from("a.ttf", bytes, 40.0).unwrap();
        assert_says(&stage.messages(), &["a.ttf", table]);
        assert!(amount(&written(&mut stage, "AVffi", font), 0) > 500.0);
    }
}

#[test]
fn arabic_joins_and_hebrew_runs_from_the_right_round_numbers_and_brackets() {
    let mut stage = Stage::new(200, 40);
    let font = sans(&mut stage, 24.0);
    // Each beside its letters as they lie from the left, with the direction overridden.
    for (text, as_it_lies) in [
        ("سلام", "\u{202d}\u{fee1}\u{fefc}\u{feb3}"),
        ("a אב 12 (ג) b", "\u{202d}a (ג) 12 בא b"),
        ("אב!", "\u{202d}!בא"),
    ] {
        let picture = written(&mut stage, text, font);
        assert!(ink(&picture).unwrap().size().x > 25.0);
        assert_eq!(picture, written(&mut stage, as_it_lies, font), "{text}");
    }
}

#[test]
fn right_to_left_text_wraps_and_is_revealed_from_its_first_word() {
    let mut stage = Stage::new(100, 70);
    let font = sans(&mut stage, 24.0);
    let wrapped = stage.picture(move |canvas| {
        canvas
            .text("", Vec2::ZERO)
            .font(font)
            .span("אבג", RED)
            .span(" דה", GREEN)
            .span(" וזחט", BLUE)
            .wrap(90.0);
    });
    assert!(columns(&wrapped, 1).last() < columns(&wrapped, 0).first());
    assert!(
        wrapped
            .enumerate_pixels()
            .all(|(_, y, pixel)| pixel[2] == 0 || y >= 28)
    );
    let begun = stage.picture(move |canvas| {
        canvas
            .text("אבג דה וזחט", Vec2::ZERO)
            .font(font)
            .wrap(90.0)
            .reveal(3);
    });
    assert_eq!(columns(&begun, 0), columns(&wrapped, 0));
}

#[test]
fn a_family_takes_each_letter_from_the_first_font_that_has_it_on_one_baseline() {
    let mut stage = Stage::new(60, 30);
    let sans = sans(&mut stage, 10.0);
    let family = stage.assets().font_family(&[Font::default(), sans]);
    assert_eq!(
        written(&mut stage, "Hi", family),
        written(&mut stage, "Hi", Font::default())
    );
    let own = ink(&written(&mut stage, "Ж", sans)).unwrap();
    let borrowed = ink(&written(&mut stage, "Ж", family)).unwrap();
    assert_eq!(borrowed.size(), own.size());
    assert_eq!(
        borrowed.max.y,
        ink(&written(&mut stage, "H", family)).unwrap().max.y
    );
    let mixed = stage.assets().measure("HЖ", family, ANY).x;
    assert_eq!(mixed, 6.0 + stage.assets().measure("Ж", sans, ANY).x);
}

#[test]
fn invisible_characters_are_invisible_and_spaces_at_a_wrap_take_no_line() {
    let mut stage = Stage::new(80, 30);
    for font in [Font::default(), sans(&mut stage, 14.0)] {
        let plain = written(&mut stage, "nn\nn", font);
        for hidden in [
            '\u{200b}', '\u{feff}', '\u{fe0f}', '\u{ad}', '\u{200d}', '\r',
        ] {
            let text = format!("{hidden}n{hidden}n{hidden}\nn");
            assert_eq!(written(&mut stage, &text, font), plain, "{hidden:?}");
        }
        let word = stage.assets().measure("word", font, ANY);
        for text in ["word  word", "word word  ", "word\u{200b}word"] {
            assert_eq!(
                stage.assets().measure(text, font, word.x + 1.0),
                word * vec2(1.0, 2.0),
                "{text:?}"
            );
        }
    }
}

#[test]
fn any_text_keeps_to_its_width_and_is_drawn_where_it_is_measured() {
    let mut stage = Stage::smooth(200, 400);
    let sans = sans(&mut stage, 12.0);
    let fonts = [
        Font::default(),
        sans,
        stage.assets().font_family(&[Font::default(), sans]),
    ];
    let letters: Vec<char> = "aWfi  \n\t-(1אבسلا\u{64e}\u{301}\u{200d}\u{202e}\u{fffc}日😀क्"
        .chars()
        .collect();
    let mut rng = Rng::new(8);
    for round in 0..90 {
        let text: String = (0..rng.int(0..24))
            .map(|_| *rng.pick(&letters).unwrap())
            .collect();
        let (font, room) = (fonts[round % 3], rng.range(40.0..150.0));
        let size = stage.assets().measure(&text, font, room);
        assert!(size.x <= room + 0.01, "{text:?} is {size} in {room}");
        let shown = text.clone();
        let harness = stage.show(move |canvas| {
            assert_eq!(
                canvas
                    .text(&shown, vec2(20.0, 20.0))
                    .font(font)
                    .wrap(room)
                    .size(),
                size
            );
        });
        if let Some(ink) = ink(&harness.picture().unwrap()) {
            let allowed = Rect::at(vec2(20.0, 20.0), size).grown(12.0);
            assert_eq!(allowed.union(ink), allowed, "{text:?}");
        }
    }
}

#[test]
fn spans_and_icons_have_their_own_colours_wrap_and_fade_with_the_text() {
    let mut stage = Stage::new(40, 40);
    let small = stage.quartered();
    let large = stage.solid(48, Color::PINK);
    let mut rich = |opacity: f32, shown: usize| {
        stage.picture(move |canvas| {
            let mut text = canvas.text("H", Vec2::ZERO);
            text.span("H", Color::CYAN)
                .icon(small)
                .more("H ")
                .icon(large)
                .tint(Color::YELLOW);
            text.wrap(36.0)
                .line_spacing(1.5)
                .opacity(opacity)
                .reveal(shown);
            assert_eq!(text.size(), vec2(26.0, 30.0));
        })
    };
    let picture = rich(1.0, 99);
    assert_eq!(
        [Color::YELLOW, Color::CYAN, Color::PINK].map(|color| count(&picture, color)),
        [34, 17, 144]
    );
    assert_quarters(&picture, 12, 2, QUARTERS);
    assert_pixel(&picture, 0, 18, Color::PINK);
    assert_pixel(&rich(0.5, 99), 12, 2, Color::hex(0x800000));
    assert_eq!(ink(&rich(1.0, 3)), Some(Rect::new(0.0, 2.0, 20.0, 8.0)));
}

#[test]
fn an_outline_fades_with_its_text_and_never_shows_through_it() {
    let mut stage = Stage::new(12, 14);
    let mut outlined = |color: Color| {
        stage.picture(move |canvas| {
            canvas.text("H", vec2(2.0, 0.0)).tint(color).outline(BLUE);
        })
    };
    assert_eq!(
        [RED, BLUE].map(|color| count(&outlined(RED), color)),
        [17, 40]
    );
    let half = outlined(RED.faded(0.5));
    assert_eq!(
        [0x800000, 0x000080].map(|rgb| count(&half, Color::hex(rgb))),
        [17, 40]
    );
    assert_eq!(ink(&outlined(RED.faded(0.0))), None);
}

#[test]
fn smooth_text_is_as_sharp_as_the_window_and_turns() {
    let mut large = Stage::smooth(240, 120);
    let font = sans(&mut large, 48.0);
    let expected = large.picture(move |canvas| {
        canvas.text("Hamb", vec2(20.0, 20.0)).font(font);
    });
    let mut stage = Stage::of(App::new("").resolution(60, 30).window(240, 120).smooth());
    let font = sans(&mut stage, 12.0);
    let enlarged = stage.picture(move |canvas| {
        canvas.text("Hamb", vec2(5.0, 5.25)).font(font);
    });
    assert_eq!(differing(&enlarged, &expected, 2), 0);
    let turned = stage.picture(move |canvas| {
        canvas
            .text("Hamb", vec2(30.0, 15.0))
            .font(font)
            .pivot(0.5, 0.5)
            .rotate(0.4)
            .outline(BLUE);
    });
    assert_near(amount(&turned, 0), amount(&expected, 0), 15.0);
    assert!(ink(&turned).unwrap().size().y > 70.0);
}

#[test]
fn text_that_zooms_for_ever_leaves_memory_flat_and_a_batch_keeps_its_letters() {
    let mut stage = Stage::smooth(200, 60);
    let font = sans(&mut stage, 20.0);
    let record = |canvas: &mut Canvas| {
        canvas.text("Kept", Vec2::ZERO).font(font);
    };
    let batch = stage.harness.context().batch(record).unwrap();
    let show_batch = move |canvas: &mut Canvas| {
        canvas.batch(&batch);
    };
    let at_first = stage.picture(show_batch.clone());
    let mut bytes = Vec::new();
    for frame in 0..240 {
        let zoom = 4.0 + frame as f32 / 100.0;
        stage.show(move |canvas| {
            let mut zoomed = canvas.transformed(Vec2::ZERO, zoom);
            zoomed
                .viewport(Rect::new(0.0, 0.0, 2.0, 2.0))
                .text("ABCDEFGH", Vec2::ZERO)
                .font(font);
        });
        stage.harness.frame(std::time::Duration::ZERO);
        if frame % 80 == 79 {
            stage.show(|_| {});
            bytes.push(stage.stats().texture_bytes);
        }
    }
    assert_eq!(bytes[0], bytes[2]);
    assert!(amount(&at_first, 0) > 100.0);
    assert_eq!(stage.picture(show_batch), at_first);
}

#[test]
fn two_hundred_sizes_share_one_copy_of_a_font() {
    let mut stage = Stage::new(8, 8);
    stage.folder.write("a.ttf", dejavu::sans::regular());
    let heap = allocation_counter::measure(|| {
        for pixels in 1..=200 {
            stage.assets().font("a.ttf", pixels as f32).unwrap();
        }
    });
    assert!(heap.bytes_total < dejavu::sans::regular().len() as u64 * 3 / 2);
}

pub const BMFONT: &str = r#"info face="Two" size=8 bold=0 italic=0 charset="" unicode=1 stretchH=100 smooth=1 aa=1 padding=1,1,1,1 spacing=-2,-2
common lineHeight=10 base=8 scaleW=8 scaleH=4 pages=1 packed=0
page id=0 file="pages\two.png"
chars count=2
char id=65   x=0 y=0 width=3 height=4 xoffset=1 yoffset=2 xadvance=6.0 page=0 chnl=15 letter="A"
char id=1046 x=4 y=0 width=4 height=4 xoffset=0 yoffset=4 xadvance=5 page=0 chnl=15
char id=-1 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=7 page=0 chnl=0 letter="""
kernings count=-1
kerning first=65 second=1046 amount=-2
"#;

pub const BMFONT_XML: &str = r#"<?xml version="1.0"?>
<font><info face="Two" size="8.5" unicode=""/><common lineHeight="10" base="8" scaleW="8" scaleH="4" pages="1" packed="0"/>
<pages><page id="0" file="pages/two.png"/></pages><chars count="2">
<char id="65" x="0" y="0" width="3" height="4" xoffset="1" yoffset="2" xadvance="6" page="0" chnl="15"/>
<char id="1046" x="4" y="0" width="4" height="4" xoffset="0" yoffset="4" xadvance="5" page="0" chnl="15"/>
</chars><kernings count="1"><kerning first="65" second="1046" amount="-2"/></kernings></font>
"#;

#[test]
fn a_bmfont_is_placed_and_kerned_however_it_was_saved() {
    let mut stage = Stage::new(30, 24);
    stage.folder.image("fonts/pages/two.png", 8, 4, |x, _| {
        [RED, Color::CLEAR, GREEN][(x.clamp(2, 4) - 2) as usize]
    });
    for (number, text) in as_people_save(BMFONT)
        .into_iter()
        .chain(as_people_save(BMFONT_XML))
        .enumerate()
    {
        let path = format!("fonts/{number}.fnt");
        stage.folder.write(&path, text);
        let font = stage.assets().bitmap_font(&path).unwrap();
        assert_eq!(stage.assets().measure("AЖ\nA", font, ANY), vec2(9.0, 20.0));
        let picture = written(&mut stage, "AЖ", font);
        assert_eq!(
            (columns(&picture, 0), columns(&picture, 1)),
            (vec![5, 6, 7], vec![8, 9, 10, 11])
        );
        assert_eq!(ink(&picture), Some(Rect::new(5.0, 6.0, 7.0, 6.0)));
    }
    stage.folder.image("fonts/opaque.png", 8, 4, |_, _| RED);
    for (from, to, says) in [
        ("x=4", "x=40", "bad.fnt:6"),
        ("xadvance=5 page=0", "xadvance=5 page=3", "page"),
        ("packed=0", "packed=1", "channels"),
        ("info", "BMF", "binary"),
        ("common", "cmomon", "not a BMFont"),
        ("pages\\two", "opaque", "transparency"),
        ("pages\\two", "gone", "gone.png"),
        ("width=3", "width=x", "`width`"),
    ] {
        stage
            .folder
            .write("fonts/bad.fnt", BMFONT.replace(from, to));
        assert_says(
            &error_of(stage.assets().bitmap_font("fonts/bad.fnt")),
            &["fonts/bad.fnt", says],
        );
    }
}

#[test]
fn a_sheet_is_a_font_and_pixel_fonts_stay_crisp_among_smooth_art() {
    let mut stage = Stage::of(App::new("").resolution(24, 16).window(96, 64).smooth());
    stage
        .folder
        .image("digits.png", 8, 4, |x, _| if x < 4 { RED } else { GREEN });
    let sheet = stage.assets().sheet("digits.png", 4, 4).unwrap();
    let font = stage.assets().sheet_font(sheet, "01").unwrap();
    let picture = written(&mut stage, "1 01", font);
    assert_eq!([RED, GREEN].map(|color| count(&picture, color)), [256, 512]);
    assert_pixel(&picture, 50, 20, RED);
    assert_says(
        &error_of(stage.assets().sheet_font(sheet, "012")),
        &["3 letters", "has 2"],
    );

    let built_in = written(&mut stage, "H", Font::default());
    assert_eq!(
        [WHITE, BLACK].map(|color| count(&built_in, color)),
        [17 * 16, 96 * 64 - 17 * 16]
    );
}

#[test]
fn the_letters_of_batches_that_are_gone_are_freed() {
    let mut stage = Stage::smooth(8, 8);
    let mut bytes = Vec::new();
    for round in 0..120 {
        let font = sans(&mut stage, 40.0 + round as f32 / 100.0);
        let record = |canvas: &mut Canvas| {
            canvas.text("ABCDEFGH", Vec2::ZERO).font(font);
        };
        stage.harness.context().batch(record).unwrap();
        stage.harness.frame(std::time::Duration::ZERO);
        if round % 40 == 39 {
            bytes.push(stage.stats().texture_bytes);
        }
    }
    assert_eq!(bytes[0], bytes[2]);
}

#[test]
fn a_number_is_set_as_if_it_had_been_shaped() {
    let faces = [
        dejavu::sans::regular(),
        dejavu::serif::italic(),
        dejavu::sans_mono::regular(),
    ];
    for mut stage in [Stage::new(400, 60), Stage::smooth(400, 60)] {
        let mut rng = Rng::new(1);
        for (index, face) in faces.into_iter().enumerate() {
            let own = stage
                .assets()
                .font_from(&index.to_string(), face, 19.0)
                .unwrap();
            let family = stage.assets().font_family(&[Font::default(), own]);
            for font in [own, family].repeat(8) {
                let letters = b"0123456789  AV:/fi\n";
                let text: String = (0..24)
                    .map(|_| char::from(*rng.pick(letters).unwrap()))
                    .collect();
                // It shows nothing, but a text that isn't ASCII is always shaped whole.
                let shaped = written(&mut stage, &format!("{text}\u{feff}"), font);
                assert_eq!(written(&mut stage, &text, font), shaped, "{text:?}");
            }
        }
    }
}

#[test]
fn the_usual_letters_are_on_the_gpu_before_they_are_drawn() {
    for app in [
        App::new("").window(300, 60),
        App::new("").resolution(150, 30).smooth().window(300, 60),
    ] {
        let folder = crate::support::Folder::new();
        let mut stage = Stage::with_args(app, &["--profile", &folder.path("out")]);
        let font = sans(&mut stage, 14.0);
        for _ in 0..30 {
            stage.stats();
        }
        let mut uploaded = |text: &str| {
            let text = text.to_owned();
            stage.show(move |canvas| {
                canvas.text(&text, vec2(4.0, 4.0)).font(font);
            });
            stage.stats().bytes_uploaded
        };
        assert_eq!(uploaded("Wave 7 begins!"), uploaded("Wave 7 begins!"));
        assert!(uploaded("Grüße") > uploaded("Grüße"));
    }
}
