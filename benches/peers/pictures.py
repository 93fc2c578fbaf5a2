#!/usr/bin/env python3
"""pictures.py FOLDER FILE: lays the screens that `./run --pictures` kept side by side.

Each shows the middle of its screen, and says by how many levels of 255 the whole differs from shortfuse's on average.
"""
import sys
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageStat

SCREEN, PART, CAPTION = (1280, 720), (200, 112), 14
ENGINES = ["shortfuse", "macroquad", "love", "bevy", "ggez", "bare"]


def screen(file):
    """Xvfb's file ends with its pixels."""
    return Image.frombytes("RGB", SCREEN, file.read_bytes()[-SCREEN[0] * SCREEN[1] * 4:], "raw", "BGRX")


folder = Path(sys.argv[1])
scenes = sorted(file.stem for file in folder.glob("*.shortfuse"))
sheet = Image.new("RGB", (len(ENGINES) * (PART[0] + 2), len(scenes) * (PART[1] + CAPTION)), "#303030")
left, top = ((whole - part) // 2 for whole, part in zip(SCREEN, PART))
for row, scene in enumerate(scenes):
    ours = screen(folder / f"{scene}.shortfuse")
    for column, engine in enumerate(ENGINES):
        file = folder / f"{scene}.{engine}"
        if not file.exists():
            continue
        picture = screen(file)
        difference = sum(ImageStat.Stat(ImageChops.difference(ours, picture)).mean) / 3
        caption = f"{engine}: {scene}" if column == 0 else f"{engine}: differs by {difference:.1f}"
        x, y = column * (PART[0] + 2), row * (PART[1] + CAPTION)
        ImageDraw.Draw(sheet).text((x + 2, y + 2), caption)
        sheet.paste(picture.crop((left, top, left + PART[0], top + PART[1])), (x, y + CAPTION))
sheet.quantize(dither=Image.Dither.NONE).save(sys.argv[2], optimize=True)
