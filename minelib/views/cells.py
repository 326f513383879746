"""What is to be drawn: an area of cells, what each can look like, and a legend."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from minelib.board import Board, Cell, Mask
from minelib.generator import attempts, landed
from minelib.level import Level, square_around
from minelib.views.palette import BLANK, FOCUS, INK, MINE_ORANGE, STEPS, WRONG


class Look(NamedTuple):
    colour: str
    symbol: str = ""
    name: str = ""  # in a table, where neither the legend nor the symbol says it
    edge: str = ""  # in a legend: it stands for the outlines of this colour


class Outline(NamedTuple):
    """A line around the smallest rectangle that holds these cells."""

    cells: Iterable[Cell]
    colour: str = INK

    @property
    def box(self) -> tuple[range, range]:
        xs, ys = zip(*self.cells, strict=True)
        return range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)


EMPTY, CROSSED = Look(BLANK, name="empty"), Look(WRONG)
INK_EDGE, FOCUS_EDGE = Look(BLANK, edge=INK), Look(BLANK, edge=FOCUS)
MINE_LOOK = Look(MINE_ORANGE, "✹", "mine")
# Indexed by count, so that -1 is the mine.
COUNT_LOOKS = (Look(BLANK, name="0"), *map(Look, STEPS, "12345678"), MINE_LOOK)

Legend = dict[Look, str]
MINE_KEY: Legend = {MINE_LOOK: "mine"}
COUNT_KEY: Legend = {MINE_LOOK: "mine", Look(STEPS[1], "n"): "n mines around"}
ZONE_KEY: Legend = {INK_EDGE: "safe zone"}
CLICK_KEY: Legend = {FOCUS_EDGE: "first click"}


@dataclass
class Area:
    """Rows of numbers, with axes and with marks on some cells."""

    values: NDArray[Any]
    title: str = ""
    outlines: list[Outline] = field(default_factory=list)
    crossed: set[Cell] = field(default_factory=set)
    axes: tuple[str, str] = ("x", "y")
    origin: Cell = (0, 0)  # the numbers on the axes at the top left cell
    steps: tuple[int, int] = (1, 1)  # and from one cell to the next
    stretch: tuple[int, int] | None = None  # a size in pixels, for cells that need not be square

    def numbers(self, axis: int) -> range:
        """Return the numbers along the top (axis 0), or down the side (1)."""
        start, step = self.origin[axis], self.steps[axis]
        return range(start, start + step * self.values.shape[1 - axis], step)

    def crossed_mask(self) -> Mask:
        mask = np.zeros(self.values.shape, dtype=bool)
        for x, y in self.crossed:
            mask[y, x] = True
        return mask

    def show_click(self, click: Cell | None) -> None:
        """Outline the first click and its safe zone."""
        if click is not None:
            height, width = self.values.shape
            self.outlines += [Outline(square_around(click, width, height)), Outline([click], FOCUS)]


@dataclass
class Grid(Area):
    """Cells to paint: each value picks a look, unless `marks` has another for that cell."""

    looks: Sequence[Look] = COUNT_LOOKS
    marks: dict[Cell, Look] = field(default_factory=dict)

    def flattened(self) -> tuple[NDArray[np.intp], list[Look]]:
        """Return every cell's look, as an index into a list."""
        kinds, looks = self.values.astype(np.intp) % len(self.looks), list(self.looks)
        index = {look: len(looks) + n for n, look in enumerate(dict.fromkeys(self.marks.values()))}
        for (x, y), look in self.marks.items():
            kinds[y, x] = index[look]
        return kinds, [*looks, *index]


def plain_grid(width: int, height: int, mines: Iterable[Cell] = (), title: str = "") -> Grid:
    """Return a board with mines and no counts."""
    marks = dict.fromkeys(mines, MINE_LOOK)
    return Grid(np.zeros((height, width)), title, looks=[EMPTY], marks=marks)


def board_so_far(level: Level, seed: int) -> Board:
    """Return the mines that land, even when the seed is trapped."""
    return Board(level.mask(landed(attempts(level, seed))), first_click=level.first_click)


def board_grid(board: Board, title: str = "") -> Grid:
    grid = Grid(board.counts, title)
    grid.show_click(board.first_click)
    return grid
