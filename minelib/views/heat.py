"""Every heatmap of numbers: matplotlib's `imshow` with its colour bar, kept and drawn again."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.colors import Normalize
from matplotlib.ticker import MaxNLocator

from minelib.views import describing, painter
from minelib.views.cells import Area, Legend
from minelib.views.chart import Chart, our_style
from minelib.views.digits import Numbers, written
from minelib.views.painter import ROOM, Place
from minelib.views.palette import SCALE, is_light
from minelib.views.svg import PART, Picture, text_width

BAR_ROOM, BAR_HEIGHT = 104, 150  # pixels
MOST_KEPT = 60  # layers


class Scale(NamedTuple):
    label: str
    lowest: float
    highest: float
    ticks: tuple[str, ...] = ()  # spread evenly, in place of round numbers


def fair_scale(chance: float) -> Scale:
    """Return a scale of shares with the fair chance in its middle."""
    ticks = ("0", f"{chance:.2f}\nfair", f"{2 * chance:.2f}+")
    return Scale("share of boards", 0, 2 * chance, ticks)


class Heatmap:
    """A figure with so many heatmaps side by side, on one scale."""

    def __init__(self, count: int, cmap: Any = SCALE) -> None:
        with our_style():
            self.figure, norm = Chart(*ROOM), Normalize(0, 1)
            self.panels = [self.figure.panel(0, 0, 1, 1) for _ in range(count)]
            style: Any = {"cmap": cmap, "norm": norm, "interpolation": "none", "aspect": "auto"}
            self.images = [axes.imshow([[0]], **style) for axes in self.panels]
            self.bar = self.figure.colorbar(self.images[0], self.figure.panel(0, 0, 1, 1))
            self.numbers = [Numbers() for _ in self.panels]
            for axes, numbers in zip(self.panels, self.numbers, strict=True):
                axes.add_artist(numbers)
                axes.tick_params(
                    left=False, bottom=False, labeltop=True, labelbottom=False, pad=3, labelsize=12
                )
                axes.xaxis.set_label_position("top")
        self._set: dict[Hashable, Any] = {}
        self._layers: dict[Hashable, Any] = {}

    def draw(
        self, areas: Sequence[Area], scale: Scale, legend: Legend, room: tuple[int, int] = ROOM
    ) -> Picture:
        with our_style():
            if self.figure.stale:  # Someone else has changed it.
                self._layers.clear()
            try:
                return painter.with_legend(self._draw(areas, scale, legend, room), legend)
            finally:
                self.figure.stale = False

    def _changed(self, name: Hashable, value: Any) -> bool:
        """Set only what has changed: that is quick, and leaves a user's own changes alone."""
        is_new, self._set[name] = self._set.get(name) != value, value
        return bool(is_new)

    def _kept(self, key: Hashable, make: Callable[[], Any]) -> Any:
        self._layers[key] = self._layers.pop(key, None) or make()
        if len(self._layers) > MOST_KEPT:
            del self._layers[next(iter(self._layers))]
        return self._layers[key]

    def _draw(
        self, areas: Sequence[Area], scale: Scale, legend: Legend, room: tuple[int, int]
    ) -> Picture:
        figure = self.figure
        places, right, bottom = painter.lay_out(areas, (room[0] - BAR_ROOM, room[1]))
        top = places[0].top
        width, height = right + BAR_ROOM, max(bottom, top + BAR_HEIGHT + 10)
        frames = tuple(
            (a.numbers(0), a.numbers(1), a.title, a.axes, at)
            for a, at in zip(areas, places, strict=True)
        )
        if self._changed("frames", frames):
            figure.set_size_inches(width / 72, height / 72)
            self.bar.ax.set_position(figure.box(right + 12, top, 14, BAR_HEIGHT))
            for index, frame in enumerate(frames):
                self._frame(index, *frame)
        if self._changed("scale", scale):
            self._scale(scale)
        apart = [self.bar.ax, *self.images, *self.numbers]
        axes = self._kept(frames, lambda: figure.layer([figure], without=apart))
        drawn_at, bar = self._kept((scale, top), lambda: (right, figure.layer([self.bar.ax])))
        parts, sentences, tables = zip(
            *map(partial(self._cells, legend), range(len(areas)), areas), strict=True
        )
        lines = [
            painter.outlines(area.outlines, at) for area, at in zip(areas, places, strict=True)
        ]
        moved_bar = f'<g transform="translate({right - drawn_at})">{bar}</g>'
        svg = PART.join([*parts, axes, moved_bar, *lines])
        return Picture(width, height, svg, " ".join(sentences), "".join(tables))

    def _frame(
        self,
        index: int,
        columns: range,
        rows: range,
        title: str,
        names: tuple[str, str],
        place: Place,
    ) -> None:
        axes, wide, high = self.panels[index], len(columns) * place.wide, len(rows) * place.high
        axes.set_position(self.figure.box(place.left, place.top, wide, high))
        self.images[index].set_extent((-0.5, len(columns) - 0.5, len(rows) - 0.5, -0.5))
        axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
        for axis, numbers, size in (
            (axes.xaxis, columns, place.wide),
            (axes.yaxis, rows, place.high),
        ):
            # At most 16, as each takes matplotlib most of a millisecond.
            ticks = painter.numbered(size, len(numbers), max(22, size * len(numbers) / 16))
            axis.set_ticks(ticks, [str(numbers[tick]) for tick in ticks])
        # Placed by hand, as matplotlib would lay out all the text again to find room for them.
        axes.xaxis.set_label_coords(0.5, 1 + 22 / high)
        axes.yaxis.set_label_coords(-(11 + text_width(str(rows[-1]), 14)) / wide, 0.5)
        if self._changed(("words", index), (title, names)):
            axes.set(xlabel=names[0], ylabel=names[1])
            axes.set_title(
                title, y=1, pad=painter.AXIS + 6, x=0, ha="left", weight="bold", parse_math=False
            )

    def _scale(self, scale: Scale) -> None:
        image = self.images[0]
        with image.norm.callbacks.blocked():  # Else the bar mends the limits while half are set.
            image.set_clim(scale.lowest, scale.highest)
        image.changed()
        self.bar.set_label(scale.label)
        self.bar.ax.yaxis.set_label_coords(4.8 if scale.ticks else 3.7, 0.5)
        if scale.ticks:
            self.bar.set_ticks(
                np.linspace(*scale[1:3], len(scale.ticks)).tolist(), labels=scale.ticks
            )
        else:
            self.bar.set_ticks(MaxNLocator(5, integer=scale.highest - scale.lowest > 2))

    def _cells(self, legend: Legend, index: int, area: Area) -> Any:
        """Return one heatmap's colours and numbers, its description and its table."""
        image, numbers, values = self.images[index], self.numbers[index], area.values.astype(float)
        (left, top), (right, bottom) = self.panels[index].transData.transform(
            [(-0.5, -0.5), (0.5, 0.5)]
        )
        height = self.figure.bbox.height
        place = Place(left, height - top, right - left, top - bottom)
        noted = [line.box for line in area.outlines if legend]
        content = (
            values.tobytes(),
            place,
            self._set["scale"],
            self._set["frames"],
            area.crossed,
            noted,
        )
        if self._changed(("cells", index), content) or index not in self._layers:
            image.set_data(values)
            on_light = is_light(np.asarray(image.to_rgba(values))[..., :3]) | np.isinf(values)
            crossed, cell = area.crossed_mask(), min(abs(place.wide), abs(place.high))
            clear = 0.84 * cell if area.outlines else cell  # of any line around it
            numbers.write_if_they_fit(values, on_light | crossed, clear)
            crosses = painter.crosses(crossed, ~np.isnan(values) & bool(numbers.size))
            svg = self.figure.layer([image]) + place.group([crosses]) + numbers.svg(height)
            words = np.where(np.isnan(values), "no number", written(values, 6)).tolist()
            sentence = describing.sentence(area, "heatmap", [value_range(values)], legend)
            self._layers[index] = svg, sentence, describing.table(area, words, legend)
        return self._layers[index]


def value_range(values: Any) -> str:
    finite = values[np.isfinite(values)]
    ends = written(np.array([finite.min(), finite.max()]), 3) if finite.size else None
    return "it has no numbers" if ends is None else f"its numbers run from {ends[0]} to {ends[1]}"


@cache
def _shared(label: str, count: int) -> Heatmap:
    return Heatmap(count)


def paint_heat(*areas: Area, scale: Scale, legend: Legend, room: tuple[int, int] = ROOM) -> Picture:
    return _shared(scale.label, len(areas)).draw(areas, scale, legend, room)
