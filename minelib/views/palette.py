"""The course's colours. A pixel is one byte: a colour, and how much ink lies on it."""

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex, to_rgb

SHADES = 8  # Levels of ink, for smooth letters. That leaves room for 32 colours in a byte.
SCALE_STEPS = 17
_SCALE = colormaps["YlGnBu"]  # Safe for colour-blind eyes. Everywhere: light is few, dark is many.

HEX = [to_hex(_SCALE(step / (SCALE_STEPS - 1))) for step in range(SCALE_STEPS)]


def _add(colour: str) -> int:
    HEX.append(colour)
    return len(HEX) - 1


PAPER = _add("#ffffff")
INK = _add("#111111")
RULE = _add("#b4b9bf")  # the lines between cells
BLANK = _add("#f3f4f6")  # a cell with nothing to say
CLOSED = _add("#66758a")
MINE_ORANGE = _add("#f6a04d")
FOCUS = _add("#b0179b")  # the cell being talked about
WRONG = _add("#ffe3e3")
CROSS = _add("#f47174")


def _shades(colour: str) -> list[list[float]]:
    """Blend a colour toward black or white ink, whichever shows better on it."""
    rgb = np.array(to_rgb(colour))
    ink = 0.0 if rgb**2.2 @ (0.2126, 0.7152, 0.0722) > 0.2 else 1.0
    return [list(rgb + (ink - rgb) * amount) for amount in np.linspace(0, 1, SHADES)]


RGB = np.rint(255 * np.concatenate([_shades(colour) for colour in HEX])).astype(np.uint8)
