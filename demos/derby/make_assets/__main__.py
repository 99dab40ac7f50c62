"""Writes all of derby's assets: python3 demos/derby/make_assets. It needs only Python and libsndfile."""

from pathlib import Path

import dummy
import font
import pictures
import sounds

folder = Path(__file__).resolve().parent.parent / "assets"
for maker in (dummy, font, pictures, sounds):
    maker.write(folder)
