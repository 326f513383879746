"""A matplotlib chart for an explorer: the axes are drawn once, and only the data again."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike
from PIL import Image

from minelib.views.canvas import encode
from minelib.views.palette import FOCUS, HEX, INK, RULE, SCALE_STEPS

HEIGHT = 360
DARK, BLUE, PURPLE, GREY = HEX[INK], HEX[12], HEX[FOCUS], HEX[RULE]

# A picture in a few colours packs three times as fast: each pen fading to white, and the scale.
_FADES = [np.linspace((1, 1, 1), to_rgb(pen), 10) for pen in (DARK, BLUE, PURPLE)]
_COLOURS = np.concatenate([*_FADES, [to_rgb(colour) for colour in HEX[:SCALE_STEPS]]])
PALETTE = Image.new("P", (1, 1))
PALETTE.putpalette(np.rint(255 * _COLOURS).astype(np.uint8).tobytes())


class Chart:
    """Set up the axes, `freeze` them, and then plot and call `png` as often as you like."""

    def __init__(self) -> None:
        self.figure = Figure(figsize=(8.4, HEIGHT / 100), dpi=100)
        self.agg = FigureCanvasAgg(self.figure)

    def axes(self, left: float, width: float, **settings: Any) -> Axes:
        """Add axes. `left` and `width` are shares of the picture's width."""
        return self.figure.add_axes((left, 0.15, width, 0.75), **settings)

    def bare_axes(self, left: float, width: float, **settings: Any) -> Axes:
        """Add a full-height space for a diagram, with no axis lines."""
        axes = self.figure.add_axes((left, 0, width, 1), aspect="equal", **settings)
        axes.set_axis_off()
        return axes

    def freeze(self) -> None:
        self.agg.draw()
        self._background = self.agg.copy_from_bbox(self.figure.bbox)
        self._fixed = {child for axes in self.figure.axes for child in axes.get_children()}
        for axes in self.figure.axes:
            axes.set_autoscale_on(False)

    def png(self) -> bytes:
        """Return a picture of what was plotted since the last one, and forget those artists."""
        self.agg.restore_region(self._background)
        for axes in self.figure.axes:
            for child in axes.get_children():
                if child not in self._fixed:
                    axes.draw_artist(child)
                    child.remove()
        image = Image.frombuffer("RGBX", self.agg.get_width_height(), self.agg.buffer_rgba())
        return encode(image.convert("RGB").quantize(palette=PALETTE, dither=Image.Dither.NONE))


@lru_cache(maxsize=256)
def _centred(text: str, size: int) -> Path:
    path = TextPath((0, 0), text, size=size)
    xs = np.asarray(path.vertices)[:, 0]
    return path.transformed(Affine2D().translate(-(xs.min() + xs.max()) / 2, -0.365 * size))


def label(axes: Axes, points: ArrayLike, texts: Sequence[str], size: int = 14) -> None:
    """Centre a text on each point. As one artist, thirty cost less than three `axes.text`."""
    paths = [_centred(text, size) for text in texts]
    letters = PathCollection(paths, offsets=points, offset_transform=axes.transData)
    letters.set(transform=Affine2D(), facecolor=DARK, linewidth=0)
    axes.add_collection(letters, autolim=False)
