"""A matplotlib figure as SVG, in layers, so that a slider draws again only what has changed."""

import io
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from minelib.views.palette import PAGE_INK
from minelib.views.svg import PART, Picture, text

PEN = "black"  # On the page, whatever is black takes the theme's ink.
STYLE: Any = {
    **dict.fromkeys(
        ["text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"], PEN
    ),
    **{"axes.facecolor": "none", "axes.grid": False, "figure.facecolor": "white"},
    **{"font.family": "DejaVu Sans", "font.size": 13, "axes.titlesize": 14, "path.simplify": False},
    **{"svg.fonttype": "none", "svg.hashsalt": "minelib", "svg.image_inline": True},
}
_one_at_a_time = threading.RLock()  # A slider may draw from another thread than a cell does.


@contextmanager
def our_style() -> Iterator[None]:
    with _one_at_a_time, matplotlib.rc_context(STYLE):
        yield


class Chart(Figure):
    """A Figure, measured in pixels, that a notebook shows without pyplot, which would keep it."""

    def __init__(self, width: float, height: float, description: str = "") -> None:
        super().__init__(figsize=(width / 72, height / 72), dpi=72)
        self.set_layout_engine("none")
        self.description = description
        self._fixed: set[Artist] = set()
        self._background = self._labels = ""

    def box(
        self, left: float, top: float, wide: float, high: float
    ) -> tuple[float, float, float, float]:
        width, height = self.get_size_inches() * 72
        return left / width, 1 - (top + high) / height, wide / width, high / height

    def panel(self, left: float, top: float, wide: float, high: float, **settings: Any) -> Axes:
        return self.add_axes(self.box(left, top, wide, high), **settings)

    def layer(self, artists: Sequence[Artist], without: Sequence[Artist] = ()) -> str:
        """Return these artists as pieces of SVG. Call it inside `our_style`."""
        (width, height), file = self.get_size_inches(), io.StringIO()
        vectors = RendererSVG(width * 72, height * 72, file)
        renderer: Any = MixedModeRenderer(self, width, height, 72, vectors)
        hidden = [artist for artist in (self.patch, *without) if artist.get_visible()]
        try:
            for artist in hidden:
                artist.set_visible(False)
            for artist in artists:
                artist.draw(renderer)
        finally:
            for artist in hidden:
                artist.set_visible(True)
        vectors.finalize()
        parts = file.getvalue().partition("</defs>")[2].rpartition("</svg>")[0]
        parts = parts.replace("xlink:href", "href").replace("'DejaVu Sans'", "sans-serif")
        return f'<g stroke-linejoin="round">{parts.replace("#000000", PAGE_INK)}</g>'

    def freeze(self) -> None:
        """Draw what has been set up, once. What is plotted from now on is for one picture only."""
        self._background = self.layer([self])
        self._fixed = {child for axes in self.axes for child in axes.get_children()}
        for axes in self.axes:
            axes.set_autoscale_on(False)

    def label(
        self, axes: Axes, point: ArrayLike, words: str, size: int = 14, anchor: str = "middle"
    ) -> None:
        """Write on the next picture. It is a hundred times as quick as `axes.text`."""
        x, y = axes.transData.transform(np.asarray(point))
        self._labels += text(words, x, self.bbox.height - y, size, anchor)

    @our_style()
    def picture(self) -> Picture:
        """Return a picture of what was plotted since the last one, and forget those artists."""
        plotted = [a for axes in self.axes for a in axes.get_children() if a not in self._fixed]
        for artist in plotted:
            if isinstance(artist, Line2D):  # Else matplotlib thins out a long line's points.
                artist.get_path().should_simplify = False
        parts, self._labels = self._background + PART + self.layer(plotted) + self._labels, ""
        for artist in plotted:
            artist.remove()
        return Picture(self.bbox.width, self.bbox.height, parts, self.description)

    def savefig(self, *args: Any, **options: Any) -> None:
        options.setdefault("dpi", 200)
        super().savefig(*args, **options)

    def _repr_html_(self) -> str:
        with our_style():
            return Picture(
                self.bbox.width, self.bbox.height, self.layer([self]), self.description
            ).image()


def dots(axes: Axes, xs: ArrayLike, ys: ArrayLike, size: float, colour: str) -> None:
    """Plot dots as one path, of strokes with no length. SVG would give each marker an element."""
    strokes = [np.multiply.outer(values, [1, 1, np.nan]).ravel() for values in (xs, ys)]
    axes.plot(*strokes, color=colour, linewidth=size, solid_capstyle="round", snap=False)
