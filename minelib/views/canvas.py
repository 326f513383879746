"""A sheet of palette pixels. Copying ready-made stamps onto it is what keeps sliders quick."""

import io
from functools import cache, lru_cache
from pathlib import Path

import matplotlib
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from minelib.views.palette import PAPER, RGB, SHADES

Pixels = NDArray[np.uint8]


@cache
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Return matplotlib's own font, which is the same on every computer."""
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    path = Path(matplotlib.get_data_path(), "fonts", "ttf", name)
    return ImageFont.truetype(
        io.BytesIO(path.read_bytes()), size, layout_engine=ImageFont.Layout.BASIC
    )


@lru_cache(maxsize=128)
def lettering(text: str, size: int, bold: bool = False) -> Pixels:
    """Return the ink of one line of text, with the middle of a digit at half its height."""
    face = font(size, bold)
    width, height = round(face.getlength(text)) + 2, 2 * round(0.7 * size)
    image = Image.new("L", (width, height))
    baseline = round(height / 2 + 0.365 * size)
    ImageDraw.Draw(image).text((1, baseline), text, fill=255, font=face, anchor="ls")
    return np.asarray(np.asarray(image) // (256 // SHADES), dtype=np.uint8)


def encode(image: Image.Image) -> bytes:
    """Return a PNG, packed for speed and not for size."""
    file = io.BytesIO()
    image.save(file, "png", compress_level=2)
    return file.getvalue()


class Canvas:
    """Pixels [y, x]. Whatever is drawn past an edge is cut off."""

    def __init__(self, width: int, height: int, colour: int = PAPER) -> None:
        self.pixels = np.full((height, width), colour * SHADES, dtype=np.uint8)

    def fill(self, left: int, top: int, right: int, bottom: int, colour: int) -> None:
        self.pixels[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)] = colour * SHADES

    def outline(self, left: int, top: int, right: int, bottom: int, colour: int, pen: int) -> None:
        """Draw a rectangle's sides, `pen` pixels thick, inside the rectangle."""
        self.fill(left, top, right, top + pen, colour)
        self.fill(left, bottom - pen, right, bottom, colour)
        self.fill(left, top, left + pen, bottom, colour)
        self.fill(right - pen, top, right, bottom, colour)

    def paste(self, pixels: Pixels, left: int, top: int) -> None:
        here, there = self._overlap(pixels, left, top)
        here[:] = there

    def write(
        self, text: str, x: int, y: int, size: int = 14, align: float = 0, bold: bool = False
    ) -> None:
        """Write in the ink that suits the colour beneath. `align`: 0 left, 0.5 centre, 1 right."""
        ink = lettering(text, size, bold)
        here, there = self._overlap(ink, x - round(align * ink.shape[1]), y - len(ink) // 2)
        here |= there

    def _overlap(self, stamp: Pixels, left: int, top: int) -> tuple[Pixels, Pixels]:
        stamp = stamp[max(-top, 0) :, max(-left, 0) :]
        here = self.pixels[max(top, 0) :, max(left, 0) :][: len(stamp), : stamp.shape[1]]
        return here, stamp[: len(here), : here.shape[1]]

    def png(self) -> bytes:
        image = Image.fromarray(self.pixels)
        image.putpalette(RGB.tobytes())
        return encode(image)
