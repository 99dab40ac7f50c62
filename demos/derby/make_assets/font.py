"""A slanted TrueType font of capitals, drawn as strokes on a grid 4 wide and 6 high."""

import math
import struct

# A stroke is a run of points, each as its X and Y digits.
STROKES = {
    "A": "000516364540 0242", "B": "00063645443303 3342413000", "C": "4536160501103041", "D": "00063645413000",
    "E": "46060040 0333", "F": "460600 0333", "G": "45361605011030414323", "H": "0006 4046 0343", "I": "0006",
    "J": "4641301001", "K": "0006 461340 0313", "L": "060040", "M": "0006234640", "N": "00064046",
    "O": "100105163645413010", "P": "00063645433202", "Q": "100105163645413010 2240", "R": "00063645433202 2240",
    "S": "453616050413334241301001", "T": "0646 2620", "U": "060110304146", "V": "062046", "W": "0600234046",
    "X": "0046 0640", "Y": "062346 2320", "Z": "06460040", "0": "100105163645413010", "1": "051610",
    "2": "05163645440100 0040", "3": "05163645443323 334241301001", "4": "30360242", "5": "460604344341301001",
    "6": "3616050110304143 433404", "7": "064610", "8": "13040516364544331302011030414233",
    "9": "1030414536160503 031242", "!": "0602 0000", ":": "0101 0404", ".": "0000", ",": "1100", "-": "0333",
    "/": "0036", "<": "350331", ">": "053301", "?": "05163645442322 2020", "|": "0006", "'": "0605", " ": "",
}  # fmt: skip
CELL, PEN, SLANT, EM = 105, 68, 0.18, 1000


def outline(text):
    """An octagonal pen's sweep along each segment, clockwise. The contours overlap, as TrueType allows."""
    contours = []
    for stroke in text.split():
        points = [(int(x) * CELL + PEN, int(y) * CELL + PEN) for x, y in zip(stroke[::2], stroke[1::2])]
        for a, b in zip(points, points[1:]):
            heading = math.atan2(b[1] - a[1], b[0] - a[0])
            tips = [(end, heading + math.pi * (back + 0.5 - (i + 0.5) / 4)) for back, end in enumerate((b, a)) for i in range(4)]
            corners = [(end[0] + PEN * math.cos(angle), end[1] + PEN * math.sin(angle)) for end, angle in tips]
            contours.append([(round(x + SLANT * y), round(y)) for x, y in corners])
    return contours


def glyph(contours):
    if not contours:
        return b""
    xs, ys = zip(*(point for contour in contours for point in contour))
    data = struct.pack(">5h", len(contours), min(xs), min(ys), max(xs), max(ys))
    data += struct.pack(f">{len(contours)}HH", *range(7, len(xs), 8), 0) + b"\x41" + b"\1" * (len(xs) - 1)
    for values in (xs, ys):
        data += struct.pack(f">{len(values)}h", *(b - a for a, b in zip((0, *values), values)))
    return data + b"\0" * (-len(data) % 4)


def write(folder):
    letters = ["?", *STROKES]  # The first stands for any that is missing.
    glyf, loca, hmtx = b"", b"", b""
    for letter in letters:
        contours = outline(STROKES[letter])
        cells = max((int(x) for stroke in STROKES[letter].split() for x in stroke[::2]), default=1)
        advance = cells * CELL + 2 * PEN + (45 if letter == "|" else 95)
        loca += struct.pack(">I", len(glyf))
        glyf += glyph(contours)
        hmtx += struct.pack(">Hh", advance, min((x for contour in contours for x, _ in contour), default=0))
    codes = [letters.index(chr(code).upper(), 1) if chr(code).upper() in STROKES else 0 for code in range(32, 127)]
    name = "Derby".encode("utf-16-be")
    tables = {
        b"cmap": struct.pack(f">4HI5H{len(codes)}H", 0, 1, 3, 1, 12, 6, 10 + 2 * len(codes), 0, 32, len(codes), *codes),
        b"glyf": glyf,
        b"head": struct.pack(">4I2H2q4h2H3h", 1 << 16, 1 << 16, 0, 0x5F0F3CF5, 3, EM, 0, 0, 0, 0, 720, 780, 0, 8, 2, 1, 0),
        b"hhea": struct.pack(">I3hH11hH", 1 << 16, 880, -120, 0, 640, 0, 0, 720, 1, *[0] * 7, len(letters)),
        b"hmtx": hmtx,
        b"loca": loca + struct.pack(">I", len(glyf)),
        b"maxp": struct.pack(">I14H", 1 << 16, len(letters), 160, 20, 0, 0, 2, *[0] * 8),
        b"name": struct.pack(">9H", 0, 1, 18, 3, 1, 0x409, 1, len(name), 0) + name,
        b"post": struct.pack(">I28x", 3 << 16),
    }
    directory, body = struct.pack(">I4H", 1 << 16, len(tables), 128, 3, 16 * len(tables) - 128), b""
    for tag, table in tables.items():
        padded = table + b"\0" * (-len(table) % 4)
        checksum = sum(struct.unpack(f">{len(padded) // 4}I", padded)) % (1 << 32)
        directory += tag + struct.pack(">3I", checksum, 12 + 16 * len(tables) + len(body), len(table))
        body += padded
    (folder / "derby.ttf").write_bytes(directory + body)
