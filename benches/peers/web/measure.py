"""measure.py FOLDER [COUNT...]: times the pages that `run` has put in a folder, and prints medians of three."""
import functools, http.server, io, os, shutil, statistics, sys, threading, time

from PIL import Image, ImageChops, ImageDraw, ImageStat
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

PAGES = {
    "shortfuse": "sprites/dist/web/index.html?flags=--count+{count}+--steps+{steps}",
    "PixiJS sprites": "pixi.html?count={count}&steps={steps}",
    "PixiJS particles": "pixi.html?particles&count={count}&steps={steps}",
}
FRAMES, WARM_UP, REPEATS, FOR_EVER = 40, 30, 3, 10**9
FLAGS = """--headless --use-angle=swiftshader --enable-unsafe-swiftshader --disable-quic --no-first-run
    --disable-background-networking --disable-component-update --disable-sync""".split()
WAIT = """let [left, done] = arguments;
    const next = () => document.body.dataset.screen != "play" || left-- ? requestAnimationFrame(next) : done();
    next();"""


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def show(page, count, steps=FOR_EVER):
    browser.get(f"http://127.0.0.1:{server.server_port}/{PAGES[page].format(count=count, steps=steps)}")
    browser.execute_async_script(WAIT, WARM_UP)


def clocks():
    metrics = browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    return time.monotonic(), next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def measure(page, count):
    """A frame's ms, and the ms of CPU that it takes on the page's thread."""
    show(page, count)
    before = clocks()
    browser.execute_async_script(WAIT, FRAMES)
    return [(end - start) * 1000 / FRAMES for start, end in zip(before, clocks())]


def keep_pictures():
    sheet, ours = Image.new("RGB", (len(PAGES) * 322, 194), "#303030"), None
    for column, page in enumerate(PAGES):
        show(page, 5000, steps=20)
        picture = Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("RGB")
        ours = ours or picture
        difference = sum(ImageStat.Stat(ImageChops.difference(ours, picture)).mean) / 3
        ImageDraw.Draw(sheet).text((column * 322 + 2, 2), f"{page}: differs by {difference:.1f}" if column else page)
        sheet.paste(picture.crop((480, 270, 800, 450)), (column * 322, 14))
    sheet.quantize(dither=Image.Dither.NONE).save("sprites.png", optimize=True)


server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=sys.argv[1]))
threading.Thread(target=server.serve_forever, daemon=True).start()
options = webdriver.ChromeOptions()
options.binary_location = shutil.which("chromium")
for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
    options.add_argument(flag)
with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as browser:
    browser.set_script_timeout(300)
    screen = {"width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})
    keep_pictures()
    print("| sprites | page | frame ms | CPU ms added | CPU ms of an empty frame |\n|---|---|---|---|---|")
    for count in map(int, sys.argv[2:] or [5000, 50000]):
        runs = {page: [] for page in PAGES}
        for _ in range(REPEATS):
            for page in PAGES:
                (_, empty), (frame, cpu) = measure(page, 0), measure(page, count)
                runs[page].append((frame, cpu - empty, empty))
        for page, figures in runs.items():
            print(f"| {count} | {page} | " + " | ".join(f"{statistics.median(column):.2f}" for column in zip(*figures)) + " |", flush=True)
