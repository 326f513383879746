"""Numbers as rows of bits, with the lost ones crossed."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from minelib.views.canvas import Canvas
from minelib.views.cells import EMPTY, Grid, Look, Outline
from minelib.views.painter import ROOM, paint_cells, tile
from minelib.views.palette import INK

BIT_LOOKS = (EMPTY._replace(symbol="0"), Look(6, "1"), EMPTY)
ROW_HEIGHT = 70


class BitRow(NamedTuple):
    label: str
    number: int | None  # A negative one is shown as a computer stores it.
    crossed: Collection[int] = ()  # places, counted from 0 at the right
    window: range = range(0)  # the places to outline


def bits_height(rows: int) -> int:
    return rows * ROW_HEIGHT + 30


def paint_bits(rows: list[BitRow], places: int, cross_means: str, window_means: str) -> bytes:
    size = min(28, (ROOM[0] - 20) // places)
    canvas = Canvas(ROOM[0], bits_height(len(rows)))
    for index, row in enumerate(rows):
        top = index * ROW_HEIGHT
        bits = [
            -1 if row.number is None else row.number >> place & 1
            for place in reversed(range(places))
        ]
        grid = Grid(np.array([bits]), BIT_LOOKS)
        grid.cross((places - 1 - place, 0) for place in row.crossed if place < places)
        if row.window:
            grid.outlines.append(Outline([(places - 1 - place, 0) for place in row.window]))
        canvas.write(row.label, 10, top + 16, 15)
        canvas.paste(paint_cells(grid, size), 10, top + 29)
        for place in range(0, places, 8):
            x = 10 + (places - 1 - place) * size + size // 2
            canvas.write(str(place), x, top + 37 + size, 10, align=0.5)
    left, y = 10, len(rows) * ROW_HEIGHT + 5
    boxed = EMPTY._replace(edge=INK)
    for look, meaning in ((EMPTY.wrong(), cross_means), (boxed, window_means)):
        if meaning:
            canvas.paste(tile(look, 20), left, y)
            canvas.write(meaning, left + 26, y + 10, 13)
            left += 240
    canvas.write("small numbers: place, counted from the right", ROOM[0] - 20, y + 10, 13, align=1)
    return canvas.png()


def ones(number: int, places: range) -> list[int]:
    """Return those of the places at which the number has a 1."""
    return [place for place in places if number >> place & 1]
