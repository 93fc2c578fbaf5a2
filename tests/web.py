"""Plays the shipped web builds in headless Chromium. `scripts/check-web` builds them and runs this.

After the folder, give words to run only the checks whose names have one of them.
"""
import functools, http.server, io, json, os, pathlib, shutil, sys, threading, time, zipfile

from PIL import Image, ImageChops
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service

OUT = pathlib.Path(sys.argv[1])
SITE = OUT / "site"
DOWNLOADS = OUT / "downloads"
OURS = "a/b/ours/index.html"
REPLAYS = pathlib.Path(__file__).parent / "replays"


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def serve():
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=SITE))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


server = serve()


class Page:
    def __init__(self, path, *flags, size=(960, 540), ratio=1, first_script="", is_phone=False):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        quiet = "--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
        for flag in ["--headless", "--enable-unsafe-swiftshader", f"--force-device-scale-factor={ratio}", *quiet.split(), *flags]:
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.driver.set_window_size(*size)
        self.driver.set_window_size(size[0], 2 * size[1] - self.js("innerHeight"))
        if is_phone:
            self.devtools("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1], deviceScaleFactor=ratio, mobile=True)
            self.devtools("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": f"{{ {first_script} }}"})
        self.open(path)

    def devtools(self, command, **arguments):
        self.driver.execute_cdp_cmd(command, arguments)

    def open(self, path):
        self.driver.get(f"http://127.0.0.1:{server.server_port}/{path}")

    def new_tab(self, path):
        self.driver.switch_to.new_window("tab")
        self.open(path)
        return self.driver.current_window_handle

    def save(self, name):
        return json.loads(self.until(f"localStorage['bomb-massacre/{name}.json']"))["data"]

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        errors = [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]
        if failure:
            self.picture("failure")
            print(self.js("JSON.stringify(document.body.dataset)")[:600], errors)
        self.driver.quit()
        assert failure or not errors, errors

    def js(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def until(self, expression):
        start = time.time()
        while not (value := self.js(expression)):
            assert time.time() - start < 600, f"gave up waiting for {expression}"
            assert "failure" in expression or not self.js("document.body.dataset.failure")
            time.sleep(0.05)
        return value

    def screen(self, name):
        self.until(f"document.body.dataset.screen == '{name}'")

    def ticks(self, count):
        """Waits for this many ticks or more, however slowly the browser draws."""
        self.driver.execute_async_script("""
            let [left, done] = arguments, last = performance.now();
            const frame = () => {
                const elapsed = performance.now() - last;
                last += elapsed;
                left -= elapsed > 450 ? 1 : Math.min(elapsed * 0.06, 5);
                left > 0 ? requestAnimationFrame(frame) : done();
            };
            requestAnimationFrame(frame);""", count + 2)

    def keys(self, *keys):
        for key in keys:
            ActionChains(self.driver).send_keys(key).perform()
            self.ticks(28)

    def touch(self, point, ticks=0):
        self.devtools("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": point[0], "y": point[1]}])
        self.ticks(ticks)
        self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.ticks(35)

    def drag(self, start, end):
        self.devtools("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": start[0], "y": start[1]}])
        for step in range(1, 5):
            self.ticks(2)
            x, y = (first + (last - first) * step / 4 for first, last in zip(start, end))
            self.devtools("Input.dispatchTouchEvent", type="touchMove", touchPoints=[{"x": x, "y": y}])
        self.ticks(2)
        self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.ticks(35)

    def picture(self, name):
        picture = Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")
        picture.save(OUT / f"{name}.png")
        return picture


def changed(before, after, box):
    return sum(ImageChops.difference(before.crop(box), after.crop(box)).convert("L").histogram()[1:])


def plays_both_modes_and_keeps_its_settings():
    settings = "JSON.parse(localStorage['bomb-massacre/settings.json'] ?? 'null')?.data.volume"
    with Page(OURS) as page:
        page.screen("title")
        page.ticks(40)
        page.picture("title")
        page.keys(Keys.DOWN, Keys.ENTER, Keys.LEFT, Keys.ESCAPE, Keys.UP)
        assert page.until(settings) == 0.7
        page.keys(Keys.ENTER, Keys.ENTER, Keys.ENTER)
        page.screen("play")
        before = page.picture("bomb")
        page.keys("b")
        page.ticks(30)
        page.keys("b")
        page.ticks(150)
        assert changed(before, page.picture("crater"), (200, 300, 440, 380)) > 2000
        page.keys(Keys.F3)
        page.picture("profiler")

        first_tab = page.driver.current_window_handle
        page.driver.switch_to.new_window("tab")
        page.driver.switch_to.window(first_tab)
        page.screen("menu")

        page.driver.refresh()
        page.screen("title")
        page.keys(Keys.DOWN, Keys.ENTER, Keys.LEFT, Keys.ESCAPE, Keys.UP)
        page.until(f"{settings} == 0.6")
        page.keys(Keys.ENTER, Keys.DOWN, Keys.ENTER, Keys.ENTER)
        page.screen("play")
        page.keys(Keys.SHIFT)
        page.picture("drill")


def shows_a_notice(page, name):
    """Whether there is white text at the top of the title screen."""
    page.screen("title")
    page.ticks(20)
    strip = page.picture(name).crop((280, 0, 680, 40)).convert("L")
    return sum(strip.histogram()[200:]) > 500


def playing(name, text, flags):
    """The address of a run that plays this input, and saves as a player's does."""
    (SITE / "a/b/ours" / f"{name}.replay").write_text(text)
    return f"{OURS}?flags=--replay+{name}.replay+--data-dir+bomb-massacre+{flags}"


def winning(level, number, flags=""):
    lines = (REPLAYS / f"{level}.replay").read_text().splitlines()
    presses = [line for line in lines if line[0].isdigit() and " hash " not in line]
    return playing(level, "\n".join(presses), f"--seed+0+--mode+bomb+--level+{number}+{flags}")


def drilling(seed, flags=""):
    presses = "30 +right -right\n60 +drill -drill\n5000 end"
    return playing("drill", presses, f"--seed+{seed}+--mode+drill+{flags}")


def two_tabs_keep_each_others_wins_scores_and_settings():
    with Page(OURS, size=(500, 270)) as page:
        page.screen("title")
        idle_tab = page.driver.current_window_handle
        # A tab stands still behind another. So the slow run reads its saves first, and ends last.
        for slow, quick in [(winning("first-spark", 1), winning("slow-cook", 2, "--headless+--state+-")),
                            (drilling(55), drilling(66, "--headless+--state+-"))]:
            slow_tab = page.new_tab(slow)
            page.screen("play")
            page.new_tab(quick)
            page.until("document.body.dataset.state")
            page.driver.switch_to.window(slow_tab)
            assert not page.js("'ended' in document.body.dataset")
            page.js("(now => performance.now = () => now() + 4 * (now() - start))(performance.now.bind(performance), start = performance.now())")
            page.until("'ended' in document.body.dataset")

        page.new_tab(OURS)
        page.screen("title")
        page.keys(Keys.DOWN, Keys.ENTER, Keys.LEFT, Keys.ESCAPE)
        page.driver.switch_to.window(idle_tab)
        page.keys(Keys.DOWN, Keys.ENTER, Keys.DOWN, Keys.DOWN, Keys.LEFT, Keys.ESCAPE)
        assert sorted(page.save("progress")["levels"]) == ["first-spark", "slow-cook"]
        assert sorted(run["seed"] for run in page.save("scores")["runs"]) == [55, 66]
        assert [page.save("settings")[key] for key in ["volume", "effects_volume"]] == [0.7, 0.9]


def plays_on_after_a_lost_context():
    with Page(OURS) as page:
        page.screen("title")
        page.keys(Keys.ENTER, Keys.ENTER, Keys.ENTER)
        page.screen("play")
        page.ticks(200)
        before = page.picture("before-loss")
        for _ in range(2):
            page.js("(loser = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context')).loseContext()")
            page.until("!document.querySelector('#cover').hidden")
            page.ticks(10)
            page.js("loser.restoreContext()")
            page.until("document.querySelector('#cover').hidden")
            page.ticks(60)
            if page.js("document.body.dataset.screen") == "menu":
                page.keys(Keys.ESCAPE)
            page.screen("play")
            assert changed(before, page.picture("after-loss"), (0, 0, 960, 540)) < 960 * 540 / 5


def sound_starts_though_the_first_keys_do_not_count():
    listener = """const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (...options) {
            globalThis.heard ||= this.context.state == "running" && this.buffer.getChannelData(0).some(level => level > 0.01);
            start.apply(this, options);
        };"""
    with Page(OURS, "--autoplay-policy=document-user-activation-required", first_script=listener) as page:
        page.screen("title")
        page.keys(Keys.SHIFT, Keys.ESCAPE, "x")
        page.until("globalThis.heard")


def leaves_the_browser_its_keys():
    with Page(OURS) as page:
        page.screen("title")
        page.ticks(2)
        press = "document.querySelector('canvas').dispatchEvent(new KeyboardEvent('keydown', {bubbles: true, cancelable: true, %s}))"
        for key in ["code: 'Tab'", "code: 'F5'", "code: 'F12'", "code: 'KeyR', ctrlKey: true", "code: 'Equal', ctrlKey: true"]:
            assert page.js(press % key), f"{key} was swallowed"
        assert not page.js(press % "code: 'F3'")


def tells_of_storage_that_will_not_last():
    with Page(OURS) as page:
        assert not shows_a_notice(page, "no-notice")
    blocked = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('denied', 'SecurityError') }})"
    with Page(OURS, first_script=blocked) as page:
        assert shows_a_notice(page, "blocked-storage")
    as_safari = "Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'})"
    with Page(foreign_frame(), first_script=as_safari) as page:
        page.driver.switch_to.frame(0)
        assert shows_a_notice(page, "safari") and page.driver.find_element("tag name", "a").is_displayed()


def foreign_frame():
    """A page that frames the game from another origin, as itch.io does, and doesn't allow fullscreen."""
    frame = f'<iframe src="http://127.0.0.1:{serve().server_port}/{OURS}" width="960" height="540" style="border:0"></iframe>'
    (SITE / "foreign.html").write_text(f'<link rel="icon" href="data:,"><body style="margin:0;overflow:hidden">{frame}')
    return "foreign.html"


def fullscreen_stays_off_in_a_frame_that_forbids_it():
    with Page(foreign_frame()) as page:
        page.driver.switch_to.frame(0)
        assert not shows_a_notice(page, "foreign-frame")
        page.driver.find_element("tag name", "canvas").click()
        page.keys(Keys.F11)
        assert shows_a_notice(page, "no-fullscreen")
        assert not page.js("JSON.parse(localStorage['bomb-massacre/settings.json'] ?? 'null')?.data.fullscreen")


def ends_as_recorded(folder, replay, program=""):
    """Gives the last state."""
    recorded = [line.split() for line in (SITE / folder / replay).read_text().splitlines() if " hash " in line][-1]
    with Page(f"{folder}/?flags=--headless+--replay+{replay}+--state+-#{program}") as page:
        state = json.loads(page.until("document.body.dataset.state"))
        assert [str(state["tick"]), "hash", state["hash"]] == recorded, (replay, state["hash"])
    return state


def a_desktop_replay_ends_in_the_same_hash():
    assert ends_as_recorded("a/b/ours", "chain-gang.replay")["won"]


def the_example_games_play_and_replay_exactly():
    # From each title to its game.
    starts = {"vector": ("flying", [" ", "w"]), "couch": ("race", ["w", "i", "w", "i"]),
              "horde": ("playing", [Keys.ENTER]), "cards": ("taunt", [Keys.ENTER])}
    for game, (screen, keys) in starts.items():
        ends_as_recorded("gallery", f"{game}.replay", game)
        with Page(f"gallery/#{game}", size=(640, 360)) as page:
            page.until("document.body.dataset.screen")
            title = page.picture(f"{game}-title")
            page.keys(*keys)
            page.screen(screen)
            page.ticks(20)
            picture = page.picture(game)
            assert len(picture.getcolors(1 << 24)) > 100 and changed(title, picture, (0, 0, 640, 360)) > 10000, game


def a_text_field_takes_keys_the_clipboard_and_an_input_method():
    def chord(key):
        ActionChains(page.driver).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()
        page.ticks(2)

    with Page("gallery/#cards", size=(480, 270), is_phone=True) as page:
        page.screen("title")
        page.touch((240, 203))
        assert page.js("document.activeElement.tagName") == "INPUT"
        for key in ["a", " ", "c", "x", Keys.BACKSPACE, Keys.LEFT, "b", Keys.END]:
            ActionChains(page.driver).send_keys(key).perform()
        page.devtools("Input.imeSetComposition", text="e'", selectionStart=2, selectionEnd=2)
        page.ticks(2)
        # The field's clip is the last thing drawn, and all that is outside it must still show.
        assert page.picture("composing").getpixel((20, 20)) != (0, 0, 0)
        page.devtools("Input.insertText", text="é")
        for key in "axvva":
            chord(key)
        assert page.js("document.body.dataset.selection") == "a bcéa bcé"
        page.touch((240, 235))
        page.screen("taunt")
        assert page.js("document.activeElement.tagName") == "CANVAS"


def a_phone_gets_into_both_modes_and_makes_a_crater_by_touch_alone():
    def tap_row(top, row, x=240):
        """Taps a row of a menu. The game's 480x270 are in the middle of the phone's 800x360."""
        page.touch((80 + x * 4 / 3, (top + 16 * row + 8) * 4 / 3))

    bomb_button = (656, 307)
    pause_button = (770, 60)
    with Page(OURS, size=(800, 360), ratio=1.5, is_phone=True) as page:
        page.screen("title")
        page.ticks(40)
        tap_row(146, 0)
        tap_row(186, 0)
        tap_row(48, 0, x=134)
        page.screen("play")
        page.ticks(60)
        before = page.picture("phone-bomb")
        page.touch(bomb_button, ticks=30)
        page.touch(bomb_button)
        page.ticks(150)
        assert changed(before, page.picture("phone-crater"), (320, 300, 560, 380)) > 2000

        page.touch(pause_button)
        page.screen("menu")
        page.picture("phone-pause")
        tap_row(108, 4)
        # The list of levels scrolls, and Back is at its end.
        page.drag((260, 280), (260, 120))
        tap_row(48, 11, x=134)
        tap_row(186, 1)
        tap_row(66, 0, x=136)
        page.screen("play")
        page.picture("phone-drill")


def allow_downloads(page):
    shutil.rmtree(DOWNLOADS, ignore_errors=True)
    page.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(DOWNLOADS))


def download(name):
    start = time.time()
    while not (DOWNLOADS / name).exists():
        assert time.time() - start < 300, f"{name} never came"
        time.sleep(0.05)
    return DOWNLOADS / name


def leads_from_its_verdict_to_a_frame(page):
    """Gives that frame's number."""
    assert page.driver.find_element("id", "bound").text.startswith("Bound by")
    link = page.driver.find_elements("css selector", "#findings a")[-1]
    number = link.text.split()[-1]
    link.click()
    assert page.driver.find_element("id", "frame-title").text.startswith(f"Frame {number}:")
    assert abs(page.js("document.querySelector('#frame').getBoundingClientRect().top")) < 60
    for chart in ["flame", "usual-flame"]:
        assert any(title.startswith("submit") for title in page.js(f"[...document.querySelectorAll('#{chart} div')].map(bar => bar.title)"))
    assert page.driver.find_element("id", "picture-title").text == "What it showed"
    page.until("document.querySelector('#picture').naturalWidth")
    picture = Image.open(io.BytesIO(page.driver.find_element("id", "picture").screenshot_as_png)).convert("RGB")
    assert len(picture.getcolors(1 << 24)) > 100
    assert "run.replay --from" in page.driver.find_element("id", "command").text
    assert page.js("document.documentElement.scrollWidth <= innerWidth")
    return number


def a_report_can_be_explored_on_a_wide_and_a_narrow_screen():
    for name, size, is_phone in [("wide", (1280, 900), False), ("narrow", (390, 800), True)]:
        with Page("profile/report.html", size=size, is_phone=is_phone) as page:
            page.picture(f"report-{name}")
            number = leads_from_its_verdict_to_a_frame(page)
            page.picture(f"report-{name}-frame")
            timeline = page.driver.find_element("id", "timeline")
            for _ in range(5):
                page.driver.find_element("id", "zoom-in").click()
            ActionChains(page.driver).move_to_element_with_offset(timeline, size[0] // 3, 0).click().perform()
            opened = int(page.driver.find_element("id", "frame-title").text.split()[1].rstrip(":"))
            assert 0 < abs(opened - int(number)) < 20 or int(number) < 20, (opened, number)


def a_key_downloads_a_profile_of_the_last_seconds():
    with Page(OURS) as page:
        allow_downloads(page)
        page.screen("title")
        page.keys(Keys.ENTER, Keys.ENTER, Keys.ENTER, "b", Keys.F10)
        with zipfile.ZipFile(download("profile.zip")) as capture:
            capture.extractall(SITE / "downloaded")
        page.screen("play")
        assert "+bomb" in (SITE / "downloaded/run.replay").read_text()
        assert json.loads((SITE / "downloaded/summary.json").read_text())["pacing"]["inputs"] > 0
        page.open("downloaded/report.html")
        leads_from_its_verdict_to_a_frame(page)
        page.picture("report-from-a-browser")


def a_key_downloads_the_run_and_a_panic_offers_its_replay():
    def downloaded(name):
        return download(name).read_text()

    page = Page("gallery/#stranger")
    allow_downloads(page)
    page.until("document.querySelector('#cover').hidden")
    page.ticks(10)
    page.keys("a", Keys.F9)
    assert 'text "a"' in downloaded("run.replay")
    page.keys("!")
    assert "stranger.rs" in page.until("document.body.dataset.failure")
    page.picture("crash")
    page.driver.find_element("id", "replay").click()
    *_, last_event, end = downloaded("crash.replay").splitlines()
    assert 'text "!"' in downloaded("crash.replay") and int(end.split()[0]) == int(last_event.split()[0]) + 1
    page.driver.quit()


def works_in_a_frame_crisply_without_scrolling_the_page():
    frame = f'<iframe src="{OURS}" width="640" height="360" style="border:0"></iframe>'
    (SITE / "frame.html").write_text(f'<link rel="icon" href="data:,"><body style="margin:0;height:3000px">{frame}')
    with Page("frame.html", ratio=1.5) as page:
        page.driver.switch_to.frame(0)
        page.screen("title")
        page.driver.find_element("tag name", "canvas").click()
        page.keys(Keys.DOWN, Keys.PAGE_DOWN, Keys.UP, Keys.SPACE)
        assert page.js("[document.querySelector('canvas').width, parent.scrollY, document.body.dataset.screen]") == [960, 0, "menu"]
        picture = page.picture("frame").crop((0, 0, 960, 540))
        doubled = picture.resize((480, 270), Image.NEAREST).resize((960, 540), Image.NEAREST)
        assert changed(picture, doubled, (0, 0, 960, 540)) == 0


def says_what_is_wrong():
    for path, flags, words in [(OURS, ["--disable-3d-apis"], "WebGL2"), (f"{OURS}?flags=--level+99", [], "no 99")]:
        page = Page(path, *flags)
        page.until("document.body.dataset.failure")
        assert words in page.driver.find_element("id", "message").text
        page.picture("message")
        page.driver.quit()


def a_new_game_ships_unchanged():
    with Page("fresh/") as page:
        page.screen("menu")
        before = page.picture("fresh-title")
        page.keys(Keys.ENTER)
        page.screen("play")
        assert changed(before, page.picture("fresh"), (0, 0, 960, 540)) > 10000


def all_that_can_be_drawn_matches_the_desktop():
    desktop = Image.open(OUT / "gallery-desktop.png").convert("RGB")
    with Page("gallery/") as page:
        page.screen("whole")
        page.ticks(2)
        browser = page.picture("gallery")
    assert browser.size == desktop.size
    worst_channel = functools.reduce(ImageChops.lighter, ImageChops.difference(browser, desktop).split())
    # Rasterisers differ a little along edges. Each cell shows one group of features.
    for left in range(0, 960, 240):
        for top in range(0, 540, 180):
            differing = sum(worst_channel.crop((left, top, left + 240, top + 180)).histogram()[17:])
            assert differing <= 40, f"{differing} pixels differ in the cell at {left}, {top}"


CHECKS = [
    plays_both_modes_and_keeps_its_settings,
    two_tabs_keep_each_others_wins_scores_and_settings,
    plays_on_after_a_lost_context,
    sound_starts_though_the_first_keys_do_not_count,
    leaves_the_browser_its_keys,
    tells_of_storage_that_will_not_last,
    fullscreen_stays_off_in_a_frame_that_forbids_it,
    a_desktop_replay_ends_in_the_same_hash,
    the_example_games_play_and_replay_exactly,
    a_text_field_takes_keys_the_clipboard_and_an_input_method,
    a_phone_gets_into_both_modes_and_makes_a_crater_by_touch_alone,
    a_key_downloads_the_run_and_a_panic_offers_its_replay,
    a_report_can_be_explored_on_a_wide_and_a_narrow_screen,
    a_key_downloads_a_profile_of_the_last_seconds,
    works_in_a_frame_crisply_without_scrolling_the_page,
    says_what_is_wrong,
    a_new_game_ships_unchanged,
    all_that_can_be_drawn_matches_the_desktop,
]

for check in CHECKS:
    if any(word in check.__name__ for word in sys.argv[2:] or [""]):
        check()
        print("ok:", check.__name__.replace("_", " "), flush=True)
