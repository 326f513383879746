"""Numbers as rows of bits, with the lost ones crossed."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from minelib.views.cells import EMPTY, Grid, Legend, Look, Outline
from minelib.views.painter import ROOM, Place, in_words, paint_cells, with_legend
from minelib.views.palette import BLANK, STEPS
from minelib.views.svg import Picture, lettering, text

BIT_LOOKS = (Look(BLANK, "0"), Look(STEPS[2], "1"), EMPTY)
ROW_HEIGHT = 68


class BitRow(NamedTuple):
    label: str
    number: int | None  # A negative one is shown as a computer stores it.
    crossed: Collection[int] = ()  # places, counted from 0 at the right
    window: range = range(0)  # the places to outline


def paint_bits(rows: list[BitRow], places: int, legend: Legend) -> Picture:
    size, last, parts, tables = min(28, (ROOM[0] - 8) // places), places - 1, [], []
    for index, (label, number, crossed, window) in enumerate(rows):
        top = index * ROW_HEIGHT + 24
        bits = [-1 if number is None else number >> last - x & 1 for x in range(places)]
        grid = Grid(np.array([bits]), label, axes=("place", "row"), origin=(last, index + 1))
        grid.looks, grid.steps = BIT_LOOKS, (-1, 1)
        grid.crossed = {(last - place, 0) for place in crossed if place < places}
        grid.outlines = [Outline([(last - place, 0) for place in window])] if window else []
        marks = [(4 + (last - n + 0.5) * size, top + size + 9, str(n)) for n in range(0, places, 8)]
        parts += [text(label, 4, top - 13, 15), paint_cells(grid, Place(4, top, size, size))]
        parts.append(lettering(marks, 11, ""))
        tables.append(in_words(grid, legend)[1])
    height = len(rows) * ROW_HEIGHT
    parts.append(
        text("small numbers: place, counted from the right", places * size, height + 14, 13, "end")
    )
    description = f"Rows of {places} bits. {'. '.join(row.label for row in rows)}."
    picture = Picture(places * size + 8, height, "".join(parts), description, "".join(tables))
    return with_legend(picture, legend)


def ones(number: int, places: range) -> list[int]:
    """Return those of the places at which the number has a 1."""
    return [place for place in places if number >> place & 1]
