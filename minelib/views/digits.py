"""The numbers in a heatmap's cells."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray

from minelib.views.palette import INK, WHITE
from minelib.views.svg import lettering

SMALLEST, LARGEST = 9, 18  # font sizes


def as_text(number: float, digits: int) -> str:
    """Write a whole number in full, and a fraction to so many digits."""
    is_whole = number.is_integer() or 10**digits <= abs(number) < 10**6
    return str(round(number)) if is_whole and abs(number) < 1e15 else f"{number:.{digits}g}"


def written(values: NDArray[np.float64], digits: int) -> NDArray[Any]:
    different, which = np.unique(values, return_inverse=True)
    texts = [as_text(number, digits) for number in different.tolist()]
    return np.array(texts, dtype=object)[which].reshape(values.shape)


class Numbers(Artist):
    """Many short texts as one artist. With an `axes.text` for each, a step takes half a second."""

    zorder = 3

    def __init__(self) -> None:
        super().__init__()
        self.write(np.empty((0, 0)), np.empty((0, 0), dtype=bool), 0)

    def write(self, texts: NDArray[Any], on_light: NDArray[np.bool_], size: float) -> None:
        """Take a text for each cell [y, x], and whether that cell is light."""
        ys, xs = np.nonzero(texts != "")
        self.cells, self.size = np.column_stack([xs, ys]), size
        self.texts, self.on_light = texts[ys, xs], on_light[ys, xs]

    def write_if_they_fit(
        self, values: NDArray[np.float64], on_light: NDArray[np.bool_], cell: float
    ) -> None:
        for digits in (3, 2) if cell >= SMALLEST + 3 else ():
            texts = np.where(np.isnan(values), "", written(values, digits))
            ems = max(0.62 * len(text) - 0.32 * ("." in text) for text in set(texts.flat))
            if (size := min(LARGEST, 0.72 * cell, 0.84 * cell / max(ems, 1))) >= SMALLEST:
                return self.write(texts, on_light, size)
        self.write(np.empty((0, 0)), on_light, 0)

    def in_sight(self) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Return each text's place in the figure, and whether that is inside the axes."""
        assert self.axes
        points, box = self.axes.transData.transform(self.cells), self.axes.bbox
        return points, np.asarray(((box.min <= points) & (points <= box.max)).all(axis=1))

    def svg(self, height: float) -> str:
        """Return them as real text, for a page."""
        (points, inside), parts = self.in_sight(), ""
        for ink, chosen in ((INK, inside & self.on_light), (WHITE, inside & ~self.on_light)):
            xs, ys = points[chosen].T
            symbols = zip(xs.tolist(), (height - ys).tolist(), self.texts[chosen], strict=True)
            parts += lettering(symbols, self.size, f'fill="{ink}"')
        return parts

    def draw(self, renderer: Any) -> None:
        """Draw them as outlines, for `savefig`."""
        points, inside = self.in_sight()
        if self.get_visible() and inside.any():
            letters = PathCollection(list(map(outline, self.texts[inside])), linewidths=0)
            letters.set(offsets=points[inside], figure=self.figure)
            letters.set_facecolor([INK if light else WHITE for light in self.on_light[inside]])
            letters.set_transform(Affine2D().scale(renderer.points_to_pixels(self.size)))
            letters.draw(renderer)


@lru_cache(maxsize=1024)
def outline(text: str) -> Path:
    path = TextPath((0, 0), text, size=1)
    xs = np.asarray(path.vertices)[:, 0]
    return path.transformed(Affine2D().translate(-(xs.min() + xs.max()) / 2, -0.365))
