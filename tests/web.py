"""Plays the shipped web builds in headless Chromium. `scripts/check-web` builds them and runs this."""
import functools, http.server, io, json, os, pathlib, shutil, sys, threading, time

from PIL import Image, ImageChops
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service

OUT = pathlib.Path(sys.argv[1])
SITE = OUT / "site"
OURS = "a/b/ours/index.html"


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=SITE))
threading.Thread(target=server.serve_forever, daemon=True).start()


class Page:
    def __init__(self, path, *flags, size=(960, 540), ratio=1):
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
        self.driver.get(f"http://127.0.0.1:{server.server_port}/{path}")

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


def a_desktop_replay_ends_in_the_same_hash():
    recorded = [line.split() for line in (SITE / "a/b/ours/chain-gang.replay").read_text().splitlines() if " hash " in line][-1]
    with Page(f"{OURS}?flags=--headless+--replay+chain-gang.replay+--state+-") as page:
        state = json.loads(page.until("document.body.dataset.state"))
        assert [str(state["tick"]), "hash", state["hash"]] == recorded and state["won"], state["hash"]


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


for check in [plays_both_modes_and_keeps_its_settings, a_desktop_replay_ends_in_the_same_hash,
              works_in_a_frame_crisply_without_scrolling_the_page, says_what_is_wrong, a_new_game_ships_unchanged]:
    check()
    print("ok:", check.__name__.replace("_", " "), flush=True)
