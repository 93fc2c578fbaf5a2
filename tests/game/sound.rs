//! Sound, captured from the real output path: ALSA into a private PulseAudio server's null sink.

use crate::support::{
    Folder, Running, assert_near, game::*, program, read_frames, repo, run, screen::Screen,
    wait_until,
};
use std::process::{Command, Stdio};

const RATE: usize = 44_100;

/// The server, and a recording of all that it plays.
struct Speakers<'f> {
    _capture: Running,
    _server: Running,
    folder: &'f Folder,
}

/// The value for `ALSA_CONFIG_PATH` that leads to those speakers.
fn alsa_config(folder: &Folder) -> String {
    let socket = folder.path("socket");
    folder.write(
        "alsa.conf",
        format!("pcm.default {{ type pulse server \"unix:{socket}\" }}"),
    )
}

impl<'f> Speakers<'f> {
    fn plug_in(folder: &'f Folder) -> Self {
        let socket = folder.path("socket");
        let is_listening = || std::path::Path::new(&socket).exists();
        // An earlier server leaves its socket behind.
        if is_listening() {
            std::fs::remove_file(&socket).unwrap();
        }
        let private = |name| {
            let mut command = Command::new(name);
            for variable in ["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"] {
                command.env(variable, folder.path(""));
            }
            command.stderr(Stdio::null());
            command
        };
        let modules = [
            "-L",
            "module-null-sink norewinds=1",
            "-L",
            &format!("module-native-protocol-unix auth-anonymous=1 socket={socket}"),
        ];
        let server = Running::start(
            private("pulseaudio")
                .args([
                    "-n",
                    "--exit-idle-time=-1",
                    "--use-pid-file=no",
                    "--disable-shm",
                ])
                .args(modules),
        );
        wait_until("the sound server", is_listening);
        let format = [
            "-s",
            &format!("unix:{socket}"),
            "-d",
            "null.monitor",
            "--format=s16le",
            "--rate=44100",
            "--channels=2",
            "--latency-msec=20",
        ];
        let capture = Running::start(
            private("parec")
                .args(format)
                .stdout(std::fs::File::create(folder.path("heard")).unwrap()),
        );
        Self {
            _capture: capture,
            _server: server,
            folder,
        }
    }

    /// The loudest level of each hundredth of a second so far.
    fn peaks(&self) -> Vec<f32> {
        let level =
            |sample: &[u8]| f32::from(i16::from_le_bytes([sample[0], sample[1]])).abs() / 32768.0;
        let bytes = std::fs::read(self.folder.path("heard")).unwrap();
        let (blocks, _) = bytes.as_chunks::<{ RATE / 100 * 4 }>();
        blocks
            .iter()
            .map(|block| block.chunks(2).map(level).fold(0.0, f32::max))
            .collect()
    }

    #[track_caller]
    fn wait_for_music(&self) {
        wait_until("the music", || self.peaks().iter().any(|peak| *peak > 0.02));
    }
}

#[test]
fn a_blast_is_heard_at_its_moment_and_a_chain_of_twenty_does_not_clip() {
    let folder = Folder::new();
    let mut screen = Screen::new();
    let speakers = Speakers::plug_in(&folder);
    let rows = [
        ".",
        ".",
        ".",
        ".",
        "S......bbbbbbbbbbbbbbbbbbbb...",
        &"#".repeat(30),
    ];
    let level = write_level(&folder, &rows, "");
    let replay = folder.write("a.replay", "180 +bomb -bomb\n210 +bomb\n440 end");
    let args = [
        "--level",
        &level,
        "--replay",
        &replay,
        "--window",
        "240x135",
        "--profile",
        &folder.path("profile"),
    ];
    screen.folder.write(
        "data/settings.json",
        r#"{ "version": 1, "data": { "volume": 1, "music_volume": 0, "frame_cap": 60 } }"#,
    );
    screen.launch(&args, &[("ALSA_CONFIG_PATH", &alsa_config(&folder))]);
    screen.expect_success();

    // When each tick really ran, so that a busy machine can't fail this.
    let frames = read_frames(&folder);
    let time_of = |tick: f32| {
        let mut ticks = 0.0;
        let mut seconds = 0.0;
        for frame in &frames {
            ticks += frame.ticks as f32;
            if ticks > tick {
                break;
            }
            seconds += frame.ms as f32 / 1000.0;
        }
        seconds
    };
    let blasts = screen.folder.json("state.json")["blasts"].take();
    let peaks = speakers.peaks();
    let blast = peaks
        .iter()
        .position(|peak| *peak > 0.6)
        .expect("no blast was heard");
    let take = (100..blast)
        .rfind(|&at| peaks[at] > 0.01 && peaks[at - 100..at].iter().all(|peak| *peak <= 0.01))
        .expect("taking the bomb wasn't heard");
    assert_near(
        (blast - take) as f32 / 100.0,
        time_of(number(&blasts[0]["tick"])) - time_of(180.0),
        0.15,
    );
    let loudest = peaks.iter().copied().fold(0.0, f32::max);
    assert_eq!(list(&blasts).len(), 21);
    assert!(loudest > 0.8, "the peak is {loudest}");
    assert!(loudest < 0.98, "the peak is {loudest}");
}

#[test]
fn with_no_device_it_plays_on_in_silence_and_picks_one_up_when_it_comes() {
    let folder = Folder::new();
    let mut screen = Screen::new();
    screen.launch(
        &["--window", "240x135"],
        &[("ALSA_CONFIG_PATH", &alsa_config(&folder))],
    );
    for _ in 0..2 {
        screen.ticks(60);
        let speakers = Speakers::plug_in(&folder);
        speakers.wait_for_music();
    }
    let log = screen.folder.read("log");
    assert!(!log.contains("panic"), "{log}");
}

#[test]
fn every_action_has_a_sound_and_the_fuse_ticks_faster_as_it_burns() {
    let sounds_within = |play: &mut Play, ticks| {
        let mut count = 0;
        for _ in 0..ticks {
            play.step(1);
            count += play.context().audio.played().count();
        }
        count
    };
    let actions = [
        ("bomb", "jump"),
        ("bomb", "right"),
        ("bomb", "bomb"),
        ("bomb", "restart"),
        ("bomb", "pause"),
        ("drill", "dash"),
        ("drill", "right"),
    ];
    for (mode, action) in actions {
        let mut play = start(&["--mode", mode]).unwrap();
        play.step(30);
        assert_eq!(sounds_within(&mut play, 10), 0);
        play.press(action);
        assert!(sounds_within(&mut play, 12) > 0, "{action}");
    }
    let mut play = bomb_field(&["S.", "#"]);
    play.tap("bomb");
    let each_second = [60, 60, 60, 60, 58].map(|ticks| sounds_within(&mut play, ticks));
    assert!(each_second.is_sorted(), "{each_second:?}");
    assert!(each_second[4] >= each_second[0] * 3, "{each_second:?}");
}

#[test]
fn sound_comes_back_on_a_device_that_takes_only_whole_numbers_and_again_on_the_first() {
    let folder = Folder::new();
    let mut screen = Screen::new();
    let config = alsa_config(&folder);
    let plain = folder.read("alsa.conf");
    let pulse = plain.trim_start_matches("pcm.default");
    let converted = format!("{{ type plug slave.pcm {pulse} }}");
    let whole_numbers =
        format!("pcm.default {{ type linear slave {{ format S16_LE pcm {converted} }} }}");
    screen.launch(&["--window", "240x135"], &[("ALSA_CONFIG_PATH", &config)]);
    for device in [&plain, &whole_numbers, &plain] {
        // ALSA reads it again once it is another file.
        std::fs::rename(folder.write("next.conf", device), &config).unwrap();
        let speakers = Speakers::plug_in(&folder);
        speakers.wait_for_music();
    }
    let log = screen.folder.read("log");
    assert!(!log.contains("panic"), "{log}");
}

#[test]
fn music_in_any_format_is_heard_and_loops() {
    for name in ["six.ogg", "a.mp3", "a.flac", "piped.wav"] {
        let assets = Folder::with_assets();
        let mut screen = Screen::new();
        let music = std::fs::read(repo(&format!("tests/files/sounds/{name}"))).unwrap();
        assets.write("music/drill.ogg", music);
        screen.folder.write(
            "data/settings.json",
            r#"{ "version": 1, "data": { "effects_volume": 0 } }"#,
        );
        let speakers = Speakers::plug_in(&assets);
        screen.launch(
            &[
                "--window",
                "240x135",
                "--mode",
                "drill",
                "--assets",
                &assets.path(""),
            ],
            &[("ALSA_CONFIG_PATH", &alsa_config(&assets))],
        );
        // Each is under half a second long.
        wait_until(name, || {
            let peaks = speakers.peaks();
            peaks.iter().filter(|peak| **peak > 0.005).count() > 150
        });
    }
}

#[test]
fn the_musics_position_follows_the_device_and_replays_exactly() {
    const STRANGER: &str = "examples/stranger";
    let folder = Folder::new();
    let mut screen = Screen::new();
    let _speakers = Speakers::plug_in(&folder);
    let config = alsa_config(&folder);
    screen.launch_program(
        STRANGER,
        "^[?]{3}$",
        &["--music", "yes", "--ticks", "60"],
        &[("ALSA_CONFIG_PATH", &config)],
    );
    screen.expect_success();
    // At a quarter of the speed, ticks alone would have counted one second.
    let live = screen.folder.json("state.json");
    assert!(number(&live["position"]) > 2.0, "{live}");

    let replay = [
        "--headless",
        "--replay",
        &screen.folder.path("run.replay"),
        "--state",
        &folder.path("again.json"),
    ];
    assert_eq!(run(program(STRANGER).args(replay)).0, Some(0));
    assert_eq!(folder.json("again.json"), live);
}
