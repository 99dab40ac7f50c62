"""The pitch, the ball and the crates, as PNG files."""

import math
import struct
import zlib


def png(width, height, color_at):
    """`color_at` takes the shares of the way across and down."""
    rows = b"".join(
        b"\0" + bytes(round(part) for x in range(width) for part in color_at((x + 0.5) / width, (y + 0.5) / height))
        for y in range(height)
    )
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(rows, 9), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def mix(a, b, share):
    share = round(min(max(share, 0), 1) * 8) / 8
    return [x + (y - x) * share for x, y in zip(a, b)]


def pitch(u, v):
    x, z = abs(u - 0.5) * 56, abs(v - 0.5) * 96
    color = (66, 140, 62) if z // 6 % 2 else (78, 156, 70)
    if x < 14 and z > 30:
        color = mix(color, (40, 110, 220) if v > 0.5 else (225, 115, 35), 0.75)
    box = abs(max(x - 14, 30 - z))
    line = min(z, abs(math.hypot(x, z) - 7), math.hypot(x, z) - 0.3, box, abs(z - 42))
    color = mix(color, (240, 244, 238), (0.2 - line) / 0.07)
    return mix(color, (206, 184, 132), (7 - math.hypot(x - 17, z)) / 0.3)


GOLDEN = (1 + math.sqrt(5)) / 2
CORNERS = [turned for a in (1, -1) for b in (GOLDEN, -GOLDEN) for turned in ((0, a, b), (a, b, 0), (b, 0, a))]


def ball(u, v):
    """A dark pentagon at each corner of an icosahedron, and seams between them."""
    ring = math.sin(v * math.pi)
    point = (ring * math.cos(u * math.tau), math.cos(v * math.pi), ring * math.sin(u * math.tau))
    first, second = sorted(sum(p * c for p, c in zip(point, corner)) for corner in CORNERS)[:-3:-1]
    color = mix((245, 245, 240), (150, 155, 165), (0.03 - (first - second)) / 0.02)
    return mix(color, (30, 34, 48), (first - second - 0.4) / 0.02)


def crate(u, v):
    edge = min(u, v, 1 - u, 1 - v)
    if edge < 0.12 or abs(u - v) < 0.08:
        return (150, 100, 52) if edge > 0.015 else (96, 62, 30)
    return (120, 80, 40) if edge < 0.135 or abs(u - v) < 0.1 or v * 5 % 1 < 0.06 else (200, 150, 88)


def write(folder):
    (folder / "pitch.png").write_bytes(png(896, 1536, pitch))
    (folder / "ball.png").write_bytes(png(512, 256, ball))
    (folder / "crate.png").write_bytes(png(128, 128, crate))
