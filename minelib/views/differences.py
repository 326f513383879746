"""A learner's answer beside ours, with the differences crossed.

An answer may be anything at all. What cannot be laid out as cells is shown as question marks.
"""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any

import numpy as np

from minelib.board import SYMBOLS, Cell
from minelib.checking.answers import shorten, shown
from minelib.views.cells import (
    COUNT_KEY,
    COUNT_LOOKS,
    CROSSED,
    EMPTY,
    FOCUS_EDGE,
    MINE_KEY,
    MINE_LOOK,
    ZONE_KEY,
    Area,
    Grid,
    Legend,
    Look,
    Outline,
)
from minelib.views.painter import paint
from minelib.views.palette import BLANK, STEPS
from minelib.views.svg import Picture

Rows = list[list[Any]]

ROOM = (860, 320)
LARGEST = 32  # An answer is cut to this many rows and columns.
UNKNOWN, YES = Look(BLANK, "?"), Look(STEPS[2], "✓")
SYMBOL_LOOKS: dict[str | None, Look] = dict(zip(SYMBOLS.decode(), COUNT_LOOKS, strict=True))
WRONG_KEY: Legend = {CROSSED: "differs"}
CELL_KEY: Legend = {FOCUS_EDGE: "the cell"}


def text_look(value: Any) -> Look:
    if isinstance(value, int | float):
        return Look(BLANK, f"{value:g}" if abs(value) < 10**6 else f"{Decimal(value):.2g}")
    fits = isinstance(value, str) and len(value) <= 5 and value.isprintable()
    return Look(BLANK, value) if fits else UNKNOWN


def count_look(value: Any) -> Look:
    return COUNT_LOOKS[int(value)] if value in range(-1, 9) else text_look(value)


def symbol_look(symbol: str | None) -> Look:
    return SYMBOL_LOOKS.get(symbol) or text_look(symbol)


def yes_look(yes: Look) -> Callable[[Any], Look]:
    def look(value: Any) -> Look:
        if value in range(2, 10):
            return text_look(f"{value}x")  # The same cell, that many times.
        return yes if value == 1 else EMPTY if value == 0 else text_look(value)

    return look


def area_of(rows: Rows, title: str = "") -> Area:
    """Lay out rows. Short rows are filled up with None."""
    values = np.full((min(len(rows), LARGEST), min(max(map(len, rows)), LARGEST)), None)
    for y, row in enumerate(rows[:LARGEST]):
        for x, value in enumerate(row[:LARGEST]):
            values[y, x] = value
    return Area(values, title)


def grid_of(area: Area, look: Callable[[Any], Look]) -> Grid:
    marks = {(x, y): look(value) for (y, x), value in np.ndenumerate(area.values)}
    return replace(Grid(**vars(area)), values=np.zeros(area.values.shape), marks=marks)


def both_areas(yours: Any, ours: Rows, title: str = "Yours", **settings: Any) -> list[Area]:
    """None stands for no answer, and is not crossed. `settings` are set on both."""
    if not (isinstance(yours, list) and any(yours) and all(type(row) is list for row in yours)):
        yours = [[None] * len(row) for row in ours]
    left, right = (
        replace(area_of(*each), **settings) for each in ((yours, title), (ours, "The answer"))
    )
    expected = dict(np.ndenumerate(right.values))
    left.crossed = {
        (x, y)
        for (y, x), got in np.ndenumerate(left.values)
        if got not in (None, expected.get((y, x)))
    }
    if left.values.shape != right.values.shape:
        left.outlines = []
    return [left, right]


def paint_both(
    yours: Any, ours: Rows, look: Callable[[Any], Look], legend: Legend, **settings: Any
) -> Picture:
    """Paint two answers that are rows of values."""
    grids = [grid_of(area, look) for area in both_areas(yours, ours, **settings)]
    return paint(*grids, legend=legend | WRONG_KEY, room=ROOM)


def heat_of_both(
    yours: Any, ours: Rows, label: str, highest: float, legend: Legend, **settings: Any
) -> Picture:
    """Draw two answers as heatmaps. One with other things than numbers in it is painted."""
    from minelib.views.heat import Scale, paint_heat  # Most checks never need matplotlib.

    areas = both_areas(yours, ours, **settings)
    given = [value for value in areas[0].values.flat if value is not None]
    if not all(isinstance(value, int | float) and abs(value) < 10**6 for value in given):
        return paint_both(yours, ours, text_look, legend, **settings)
    return paint_heat(*areas, scale=Scale(label, 0, highest), legend=legend | WRONG_KEY, room=ROOM)


def paint_text(yours: Any, ours: str) -> Picture:
    rows = [list(line) for line in yours.split("\n")] if isinstance(yours, str) else None
    return paint_both(rows, [list(line) for line in ours.split("\n")], symbol_look, COUNT_KEY)


def paint_mines(yours: Any, ours: list[Cell], width: int, height: int, zone: set[Cell]) -> Picture:
    """Paint two answers that are lists of mines."""
    left, right = (cell_rows(cells, range(width), range(height)) for cells in (yours, ours))
    title, outlines = yours_title(yours, range(width), range(height)), [Outline(zone)] * bool(zone)
    legend = MINE_KEY | (ZONE_KEY if zone else {})
    return paint_both(left, right, yes_look(MINE_LOOK), legend, title=title, outlines=outlines)


def yours_title(cells: Any, columns: range, rows: range) -> str:
    """Name the cells of an answer that have no place in the picture."""
    board = [(x, y) for y in rows for x in columns]
    off = [cell for cell in cells if cell not in board] if isinstance(cells, list) else []
    more = f" and {len(off) - 1} more" * (len(off) > 1)
    return f"Yours. Off the board: {shorten(shown(off[0]), 12, 1)}{more}" if off else "Yours"


def cell_rows(cells: Any, columns: range, rows: range) -> Rows:
    """Return rows that say how many times each cell is in the list."""
    if not isinstance(cells, list):
        return []
    return [[cells.count((x, y)) for x in columns] for y in rows]
