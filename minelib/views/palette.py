"""The course's colours. What lies on the page takes the theme's ink, and a cell keeps its own."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

SCALE = "YlGnBu"  # Safe for colour-blind eyes. Everywhere: light is few, dark is many.
# That scale at 1/8, 2/8 and so on, so that a board needs no matplotlib.
STEPS = ("#edf8b1", "#c7e9b4", "#7fcdbb", "#41b6c4", "#1d91c0", "#225ea8", "#253494", "#081d58")

PAGE_INK = "currentColor"
BLANK = "none"  # a cell with nothing to say
INK, WHITE = "#111111", "#ffffff"
RULE = "#8f9bab"  # the lines between cells
CLOSED = "#66758a"
MINE_ORANGE = "#f6a04d"
WRONG, CROSS = "#ffe3e3", "#d6282d"
# These two show on a light page and on a dark one.
BLUE = "#2f86c9"
FOCUS = "#c837b4"  # the cell being talked about


def is_light(rgb: ArrayLike) -> NDArray[np.bool_]:
    """Tell whether dark ink shows better than white on colours [..., red green blue] in 0 to 1."""
    return np.asarray(np.asarray(rgb) ** 2.2 @ (0.2126, 0.7152, 0.0722) > 0.22)


@cache
def ink_on(colour: str) -> str:
    if colour == BLANK:
        return PAGE_INK
    return INK if is_light([byte / 255 for byte in bytes.fromhex(colour[1:])]) else WHITE
