"""A learner's answer beside ours, with the differences crossed.

An answer may be anything at all. What cannot be laid out as cells is shown as question marks.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from minelib.board import SYMBOLS, Cell
from minelib.checking.answers import shorten, shown
from minelib.views.cells import (
    COUNT_LOOKS,
    EMPTY,
    MINE_KEY,
    MINE_LOOK,
    ZONE_KEY,
    Grid,
    Key,
    Legend,
    Look,
    Outline,
    count_legend,
)
from minelib.views.painter import paint
from minelib.views.palette import FOCUS

Rows = list[list[Any]]

ROOM = (860, 290)
LARGEST = 32  # An answer is cut to this many rows and columns.
UNKNOWN, YES = EMPTY._replace(symbol="?"), Look(7, "✓")
SYMBOL_LOOKS: dict[str | None, Look] = dict(zip(SYMBOLS.decode(), COUNT_LOOKS, strict=True))
WRONG_KEY: Key = (EMPTY.wrong(), "differs")
CELL_KEY: Key = (EMPTY._replace(edge=FOCUS), "the cell")


def text_look(value: Any, colour: int = EMPTY.colour) -> Look:
    small_number = isinstance(value, int | float) and abs(value) < 10_000
    text = f"{value:.3g}" if small_number else value
    fits = isinstance(text, str) and len(text) <= 5 and text.isprintable()
    return Look(colour, text) if fits else UNKNOWN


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


def heat_look(highest: float) -> Callable[[Any], Look]:
    def look(value: Any) -> Look:
        on_scale = isinstance(value, int | float) and 0 <= value <= highest
        return text_look(value, round(16 * value / highest)) if on_scale else text_look(value)

    return look


def grid_of(rows: Rows, look: Callable[[Any], Look], title: str) -> Grid:
    """Lay out rows. Short rows are filled up with question marks."""
    width = min(max(map(len, rows)), LARGEST)
    grid = Grid(np.zeros((min(len(rows), LARGEST), width), dtype=np.int8), [UNKNOWN], title)
    for y, row in enumerate(rows[:LARGEST]):
        grid.marks |= {(x, y): look(value) for x, value in enumerate(row[:LARGEST])}
    return grid


def both_grids(yours: Any, ours: Rows, look: Callable[[Any], Look]) -> tuple[Grid, Grid]:
    """Return the two grids. None stands for no answer, and is not crossed."""
    if not (isinstance(yours, list) and any(yours) and all(type(row) is list for row in yours)):
        yours = [[None] * len(row) for row in ours]
    left, right = grid_of(yours, look, "Yours"), grid_of(ours, look, "The answer")
    left.cross(
        (x, y)
        for x, y in list(left.marks)
        if yours[y][x] is not None and ((x, y) not in right.marks or yours[y][x] != ours[y][x])
    )
    return left, right


def paint_both(
    yours: Any,
    ours: Rows,
    look: Callable[[Any], Look],
    legend: Legend,
    outlines: tuple[Outline, ...] = (),
    title: str = "Yours",
    **settings: Any,
) -> bytes:
    """Paint two answers that are rows of values. `settings` are set on both grids."""
    grids = both_grids(yours, ours, look)
    grids[0].title = title
    for grid in grids:
        grid.outlines = list(outlines) if grid.kinds.shape == grids[1].kinds.shape else []
        vars(grid).update(settings)
    return paint(*grids, legend=legend._replace(keys=(*legend.keys, WRONG_KEY)), room=ROOM)


def paint_counts(yours: Any, ours: Rows) -> bytes:
    return paint_both(yours, ours, count_look, count_legend())


def paint_text(yours: Any, ours: str) -> bytes:
    rows = [list(line) for line in yours.split("\n")] if isinstance(yours, str) else None
    return paint_both(rows, [list(line) for line in ours.split("\n")], symbol_look, count_legend())


def paint_mines(yours: Any, ours: list[Cell], width: int, height: int, zone: set[Cell]) -> bytes:
    """Paint two answers that are lists of mines."""
    outlines = (Outline(zone),) if zone else ()
    legend = Legend((MINE_KEY, ZONE_KEY) if zone else (MINE_KEY,))
    rows = [cell_rows(cells, range(width), range(height)) for cells in (yours, ours)]
    title = yours_title(yours, range(width), range(height))
    return paint_both(rows[0], rows[1], yes_look(MINE_LOOK), legend, outlines, title)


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
