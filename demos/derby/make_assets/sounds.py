"""The noises and the tune, synthesised, and written by libsndfile."""

import ctypes
import ctypes.util
import math
import random

RATE = 32000
FORMATS = {".wav": 0x010002, ".ogg": 0x200060}
dice = random.Random(1)


def sine(hertz, t):
    return math.sin(math.tau * hertz * t)


def reed(hertz, t, partials=6):
    return sum(sine(hertz * n, t) / n for n in range(1, partials + 1))


def hiss(smoothing):
    """A source of noise, duller as `smoothing` nears 1."""
    level = 0

    def sample():
        nonlocal level
        level += (dice.uniform(-1, 1) - level) * (1 - smoothing)
        return level / math.sqrt(1 - smoothing)

    return sample


def render(seconds, wave, fade=0.02):
    return [wave(i / RATE) * min(1, (seconds - i / RATE) / fade) for i in range(round(seconds * RATE))]


def tune():
    """Eight bars at 128 beats a minute: drums, a bass and an arpeggio over A minor, F, C and G."""
    tick = 60 / 128 / 4
    samples = [0.0] * round(128 * tick * RATE)
    bright, snare = hiss(0), hiss(0.5)

    def add(at, seconds, wave):
        for i, value in enumerate(render(seconds, wave)):
            samples[(round(at * tick * RATE) + i) % len(samples)] += value

    for at in range(128):
        root, third = ((0, 3), (-4, 4), (3, 4), (-2, 4))[at // 16 % 4]
        bass = 55 * 2 ** (root / 12) * (2 if at % 8 == 6 else 1)
        lead = 440 * 2 ** ((root + (0, 7, 12, third, 7, 12 + third, 12, 7)[at * (1 + at // 64 * 2) % 8]) / 12)
        add(at, 0.2, lambda t: 0.16 * (sine(lead, t) + sine(3 * lead, t) / 4) * math.exp(-14 * t))
        if at % 2 == 0:
            add(at, 0.2, lambda t: 0.3 * reed(bass, t) * math.exp(-6 * t))
        if at % 4 == 0:
            add(at, 0.25, lambda t: 0.7 * sine(1, 45 * t - 4 * math.exp(-30 * t)) * math.exp(-13 * t))
        if at % 4 == 2:
            add(at, 0.06, lambda t: 0.14 * bright() * math.exp(-60 * t))
        if at % 8 == 4:
            add(at, 0.2, lambda t: 0.4 * snare() * math.exp(-20 * t))
    return samples


def save(path, samples):
    library = ctypes.CDLL(ctypes.util.find_library("sndfile"))
    library.sf_open.restype = ctypes.c_void_p
    info = (ctypes.c_int * 8)(0, 0, RATE, 1, FORMATS[path.suffix])
    file = ctypes.c_void_p(library.sf_open(bytes(path), 0x20, info))
    peak = max(map(abs, samples)) / 0.85
    for start in range(0, len(samples), 4096):
        block = [value / peak for value in samples[start : start + 4096]]
        library.sf_write_float(file, (ctypes.c_float * len(block))(*block), ctypes.c_int64(len(block)))
    library.sf_close(file)


def write(folder):
    dull, sharp, crowd = hiss(0.85), hiss(0.4), hiss(0.9)

    def horn(t):
        return sum(reed(hertz, t) for hertz in (220, 277, 330)) * min(1, 20 * t, max(0, 8 - 7 * t))

    noises = {
        "kick.ogg": render(0.4, lambda t: sine(1, 62 * t - 3 * math.exp(-35 * t)) * math.exp(-11 * t) + dull() * math.exp(-50 * t)),
        "crash.ogg": render(0.4, lambda t: (dull() + (sine(173, t) + sine(419, t) + sine(761, t)) / 6) * math.exp(-16 * t)),
        "splash.ogg": render(0.9, lambda t: (sharp() + dull() * sine(13, t)) * min(1, 25 * t) * math.exp(-5 * t)),
        "count.ogg": render(0.18, lambda t: reed(440, t, 3)),
        "start.ogg": render(0.6, lambda t: reed(880, t, 3) * math.exp(-3 * t)),
        "goal.ogg": render(3.5, lambda t: 0.2 * horn(t) + crowd() * min(1, 3 * t) + 3 * dull() * math.exp(-7 * t), 1.8),
        # Whole cycles of each part, so that it loops without a click.
        "engine.wav": render(0.5, lambda t: reed(56, t, 9) * (1 + 0.35 * sine(28, t)) + 0.5 * reed(84, t, 3), 1e-9),
        "music.ogg": tune(),
    }  # fmt: skip
    for name, samples in noises.items():
        save(folder / name, samples)
