#!/usr/bin/env python3
"""Regenerates the PNGs beside this file (standard library only)."""
import colorsys, math, pathlib, struct, zlib

def png(name, w, h, pixel):
    raw = b"".join(b"\0" + bytes(c for x in range(w) for c in pixel(x, y)) for y in range(h))
    def chunk(tag, data):
        return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))
    head = struct.pack(">IIBBBBB", w, h, 8, 6, 0, 0, 0)
    (pathlib.Path(__file__).parent / name).write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(raw)) + chunk(b"IEND", b""))

def hsv(h, s, v):
    return [int(255 * c) for c in colorsys.hsv_to_rgb(h, s, v)]

def disc(i, x, y):  # 8x8 soft discs; the first is white
    return hsv(i / 16, 0.6 if i else 0, 1) + [int(255 * max(0, min(1, 4.3 - math.hypot(x - 3.5, y - 3.5))))]

for i in range(16):
    png(f"sprite{i}.png", 8, 8, lambda x, y: disc(i, x, y))
png("sheet.png", 128, 8, lambda x, y: disc(x // 8, x % 8, y))

def tile(x, y):  # 8 tiles stacked: 0-3 opaque ground, 4-7 top layer with cut corners
    t, y = divmod(y, 16)
    if t < 4:
        return hsv(0.08, 0.6, 0.25 + 0.05 * t - (0.05 if x == 0 or y == 0 else 0)) + [255]
    return hsv(0.25 + 0.03 * (t - 4), 0.7, 0.85 - y / 50) + [255 if math.hypot(x - 7.5, y - 7.5) < 9.5 else 0]

png("tiles.png", 16, 128, tile)
