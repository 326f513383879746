"""The one board painter. It writes one path for each colour, and one for each symbol."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from minelib.board import Mask, cells_where
from minelib.views import describing
from minelib.views.cells import CROSSED, Area, Grid, Legend, Look, Outline
from minelib.views.palette import BLANK, CROSS, INK, RULE, WHITE, WRONG, ink_on
from minelib.views.svg import BOLD, PART, Picture, lettering, text, text_width

ROOM = (860, 396)  # With its sliders and caption, this fits JupyterLab on a 1366x768 screen.
LARGEST_CELL, SMALLEST_LETTERED_CELL = 48, 9
SMALLEST_PERCENT_CELL = 27  # In a smaller one, "21%" would need letters of under 11 pixels.
AXIS, TITLE, GAP, KEY = 36, 22, 14, 26  # pixels for an axis, a title, between grids, a legend line

# Pen strokes from a cell's corner, in cells. Not every computer has the first two in a font, and
# a browser takes 3 ms longer over an expert board's digits as text.
SHAPES = {
    "✹": "m.2.5h.6m-.3-.3v.6m-.2-.5.4.4m0-.4-.4.4m.05-.2a.15.15 0 1 0 0-.01",
    "⚑": "m.35.82v-.62l.38.16l-.38.16",
    "0": "m.5.26c.2 0 .2.48 0 .48s-.2-.48 0-.48",
    "1": "m.38.36l.14-.1v.48m-.14 0h.27",
    "2": "m.36.37c.02-.16.29-.15.27.01c0 .13-.2.21-.27.36h.29",
    "3": "m.37.31c.3-.17.36.18.11.18c.26 0 .2.37-.12.2",
    "4": "m.58.74v-.48l-.25.35h.35",
    "5": "m.62.26h-.22l-.02.22c.33-.15.37.4-.02.22",
    "6": "m.6.28c-.28-.1-.32.45-.1.46c.2 0 .21-.38-.14-.24",
    "7": "m.35.26h.3q-.16.2-.18.48",
    "8": "m.5.48c-.17 0-.17-.22 0-.22s.17.22 0 .22c-.2 0-.2.26 0 .26s.2-.26 0-.26",
    "9": "m.4.72c.28.1.32-.45.1-.46c-.2 0-.21.38.14.24",
}
SQUARE = "h1v1h-1z"
PEN = 'stroke-width=".09" stroke-linecap="round" stroke-linejoin="round"'
CROSS_SHAPE = "m.12.12l.76.76m0-.76l-.76.76"
OPEN_CROSS = "m.07.07l.17.17m.52.52l.17.17m0-.86l-.17.17m-.52.52l-.17.17"  # clear of a symbol


class Place(NamedTuple):
    """Where an area's cells are in the picture: its corner, and the size of one cell."""

    left: float
    top: float
    wide: float
    high: float

    def group(self, parts: Iterable[str], pointable: bool = True) -> str:
        """Return parts that are measured in cells. stage.js finds the cell under a pointer."""
        matrix = f"{self.wide:g} 0 0 {self.high:g} {self.left:g} {self.top:g}"
        kind = "cells" if pointable else "key"
        return f'<g class="{kind}" transform="matrix({matrix})" {PEN}>{"".join(parts)}</g>'


@lru_cache(maxsize=4)
def corners(height: int, width: int) -> NDArray[Any]:
    return np.array([[f"M{x} {y}" for x in range(width)] for y in range(height)], dtype=object)


def stamps(shape: str, where: Mask, fill: str, pen: str = "") -> str:
    """Return one path, with this shape on each of the cells."""
    if not where.any():
        return ""
    path = shape.join(corners(*where.shape)[where].tolist()) + shape
    return f'<path d="{path}" fill="{fill}"' + f' stroke="{pen}"' * bool(pen) + "/>"


def runs(where: Mask, fill: str) -> str:
    """Fill each run of cells with one bar. A game's closed cells mostly lie side by side."""
    ends = np.argwhere(np.diff(where, prepend=False, append=False)).tolist()
    bars = [
        f"M{x} {y}H{end}v1H{x}z" for (y, x), (_, end) in zip(ends[::2], ends[1::2], strict=True)
    ]
    return f'<path d="{"".join(bars)}" fill="{fill}"/>'


def crosses(crossed: Mask, lettered: Mask) -> str:
    marks = stamps(CROSS_SHAPE, crossed & ~lettered, "none", CROSS)
    return (
        stamps("m.03.03h.94v.94h-.94z", crossed, WRONG)
        + marks
        + stamps(OPEN_CROSS, crossed & lettered, "none", CROSS)
    )


def outlines(lines: Sequence[Outline], place: Place) -> str:
    """A pale rim shows each line up on dark cells. Around a tiny cell it stands off."""
    pen, parts = max(2.5, round(min(place.wide, place.high) / 13)), []
    for line in lines:
        xs, ys = line.box
        inset = 0 if line.colour == INK else pen  # so that both show where they meet
        width, height = (max(n, 12) - inset for n in (len(xs) * place.wide, len(ys) * place.high))
        left = place.left + (xs.start + xs.stop) / 2 * place.wide - width / 2
        top = place.top + (ys.start + ys.stop) / 2 * place.high - height / 2
        box = f'<rect x="{left:g}" y="{top:g}" width="{width:g}" height="{height:g}" fill="none"'
        parts += [f'{box} stroke="{WHITE}" stroke-width="{pen + 2.5}"/>']
        parts += [f'{box} stroke="{line.colour}" stroke-width="{pen}"/>']
    return "".join(parts)


def symbols(symbol: str, where: Mask, ink: str, place: Place) -> str:
    """Write a symbol on each of these cells."""
    if symbol in SHAPES:
        return stamps(SHAPES[symbol], where, "none" if symbol.isdigit() else ink, ink)
    size = place.wide
    length = len(symbol) + symbol.count("%") / 3  # It is wider than a digit.
    if size < SMALLEST_PERCENT_CELL and len(symbol) == 3 and symbol.endswith("%"):
        symbol, length = symbol[:-1], length - 1  # One digit keeps its sign: it could be a count.
    middles = [((x + 0.5) * size, (y + 0.5) * size, symbol) for x, y in cells_where(where)]
    style = f'fill="{ink}" transform="scale({1 / size:.6f})"{BOLD}'  # Browsers round a tiny font.
    return lettering(middles, size * min(0.66, 1.35 / length), style)


@lru_cache(maxsize=4)
def rules(height: int, width: int, size: float) -> str:
    lines = [
        *(f"M{x} 0v{height}" for x in range(width + 1)),
        *(f"M0 {y}h{width}" for y in range(height + 1)),
    ]
    return (
        f'<path d="{"".join(lines)}" stroke="{RULE}" stroke-width="{min(0.03, 0.8 / size):.3f}"/>'
    )


def paint_cells(grid: Grid, place: Place, pointable: bool = True) -> str:
    (kinds, looks), crossed = grid.flattened(), grid.crossed_mask()
    height, width = kinds.shape
    fills, written = [f'<path d="M0 0h{width}v{height}H0z" opacity=".06"/>'], []
    for kind in np.flatnonzero(np.bincount(kinds.ravel())).tolist():
        (colour, symbol, *_), where = looks[kind], kinds == kind
        if colour != BLANK:
            fills.append(stamps(SQUARE, where, colour) if symbol else runs(where, colour))
        if symbol and place.wide >= SMALLEST_LETTERED_CELL:
            written.append(symbols(symbol, where & ~crossed, ink_on(colour), place))
            written += [symbols(symbol, where & crossed, INK, place)] if grid.crossed else []
    if grid.crossed:
        fills.append(crosses(crossed, np.array([bool(look.symbol) for look in looks])[kinds]))
    drawn = place.group([*fills, rules(height, width, place.wide), *written], pointable)
    return drawn + PART * pointable + outlines(grid.outlines, place)


def numbered(size: float, count: int, least: float) -> range:
    """Return the rows or columns that get a number, at least so many pixels apart."""
    steps = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
    return range(0, count, next((step for step in steps if step * size >= least), count))


@lru_cache(maxsize=8)
def axes(columns: range, rows: range, names: tuple[str, str], place: Place) -> str:
    left, top, size, _ = place
    across = [
        (left + (x + 0.5) * size, top - 9, str(columns[x]))
        for x in numbered(size, len(columns), 20)
    ]
    middle = left - 4 - (half := text_width(str(rows[-1]), 14) / 2)
    down = [(middle, top + (y + 0.5) * size, str(rows[y])) for y in numbered(size, len(rows), 16)]
    side = [
        text(s, middle - half - 12, top + y, anchor="middle") for s, y in ((names[1], 8), ("↓", 26))
    ]
    return lettering(across + down, 12, "") + text(f"{names[0]} →", left, top - 27) + "".join(side)


@lru_cache(maxsize=64)
def swatch(look: Look) -> str:
    lines = [Outline([(0, 0)], look.edge)] if look.edge else []
    cell = Grid(np.zeros((1, 1)), "", lines, {(0, 0)} if look == CROSSED else set(), looks=[look])
    return paint_cells(cell, Place(0, 0, 20, 20), pointable=False)


def with_legend(picture: Picture, legend: Legend) -> Picture:
    """Put the legend under a picture, in lines that are no wider than they have to be."""
    parts, x, y, width = [picture.parts, PART], 4, picture.height + 4, picture.width
    for look, label in legend.items():
        length = 26 + text_width(label, 13)
        if x + length > max(picture.width, 480):
            x, y = 4, y + KEY
        parts.append(
            f'<g transform="translate({x} {y:g})">{swatch(look)}{text(label, 26, 10, 13)}</g>'
        )
        x, width = x + length + GAP, max(width, x + length)
    height = y + KEY - 2 if legend else picture.height
    return picture._replace(width=width, height=height, parts="".join(parts))


def lay_out(areas: Sequence[Area], room: tuple[int, int]) -> tuple[list[Place], int, int]:
    """Put areas side by side, with room for their axes. Return the size of it all too."""
    side = 26 + max(text_width(str(area.numbers(1)[-1]), 14) for area in areas)
    top = AXIS + TITLE * any(area.title for area in areas)
    across = (room[0] - len(areas) * (side + GAP)) / sum(a.values.shape[1] for a in areas)
    size = min(LARGEST_CELL, across, (room[1] - top - KEY - 4) / max(len(a.values) for a in areas))
    places, right, bottom, size = [], 0, 0, int(size) or size
    for area in areas:
        rows, columns = area.values.shape
        width, height = area.stretch or (columns * size, rows * size)
        places.append(Place(right + side, top, width / columns, height / rows))
        right += side + round(max(width, text_width(area.title, 14, bold=True), 30)) + GAP
        bottom = max(bottom, top + round(max(height, 36)) + 4)
    return places, right - GAP + 4, bottom


def in_words(grid: Grid, legend: Legend) -> tuple[str, str]:
    """Return a grid's description and its table."""
    kinds, looks = grid.flattened()
    names = [escape(legend.get(look) or look.name or look.symbol) for look in looks]
    counts = dict.fromkeys(legend, 0)
    for look, count in zip(looks, np.bincount(kinds.ravel()).tolist(), strict=False):
        counts[look] = counts.get(look, 0) + count
    news = [f"{label}: {counts[look]}" for look, label in legend.items() if counts[look]]
    words = np.array(names, dtype=object)[kinds].tolist()
    return describing.sentence(grid, "grid", news, legend), describing.table(grid, words, legend)


def paint(*grids: Grid, legend: Legend, room: tuple[int, int] = ROOM) -> Picture:
    """Return a picture of grids side by side, as large as the room allows."""
    (places, width, height), parts = lay_out(grids, room), []
    for grid, place in zip(grids, places, strict=True):
        parts += [
            axes(grid.numbers(0), grid.numbers(1), grid.axes, place),
            paint_cells(grid, place),
        ]
        parts.append(text(grid.title, place.left, 10, bold=True))
    sentences, tables = zip(*(in_words(grid, legend) for grid in grids), strict=True)
    picture = Picture(width, height, PART.join(parts), " ".join(sentences), "".join(tables))
    return with_legend(picture, legend)
