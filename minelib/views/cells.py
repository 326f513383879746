"""What a cell can look like, and a grid of such cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minelib.board import Board, Cell
from minelib.generator import attempts, landed
from minelib.level import Level, square_around
from minelib.views.palette import BLANK, FOCUS, INK, MINE_ORANGE, SCALE_STEPS, WRONG


class Look(NamedTuple):
    colour: int
    symbol: str = ""
    crossed: bool = False
    edge: int | None = None  # the colour of a line around this one cell

    def wrong(self) -> "Look":
        return Look(WRONG, self.symbol, crossed=True)


class Outline(NamedTuple):
    """A line around the smallest rectangle that holds these cells."""

    cells: Iterable[Cell]
    colour: int = INK


EMPTY = Look(BLANK)
MINE_LOOK = Look(MINE_ORANGE, "✹")
# Indexed by count, so that -1 is the mine.
COUNT_LOOKS = (*(Look(2 * count, str(count or "")) for count in range(9)), MINE_LOOK)
HEAT_LOOKS = tuple(Look(step) for step in range(SCALE_STEPS))

Key = tuple[Look, str]  # one line of a legend
MINE_KEY: Key = (MINE_LOOK, "mine")
ZONE_KEY: Key = (Look(BLANK, edge=INK), "safe zone")
CLICK_KEY: Key = (Look(BLANK, edge=FOCUS), "first click")


class Legend(NamedTuple):
    keys: tuple[Key, ...] = ()
    title: str = ""  # of the colour scale; its lines are split at "\n"
    ticks: tuple[str, ...] = ()  # spread evenly from the light end to the dark end


def count_legend(*keys: Key) -> Legend:
    return Legend((MINE_KEY, *keys), "mines around", ("0", "2", "4", "6", "8"))


@dataclass
class Grid:
    """Cells to paint: `kinds[y, x]` picks each one's look, unless `marks` has another for it."""

    kinds: NDArray[np.integer[Any]]
    looks: Sequence[Look]
    title: str = ""
    marks: dict[Cell, Look] = field(default_factory=dict)
    outlines: list[Outline] = field(default_factory=list)
    axes: tuple[str, str] = ("x", "y")
    origin: Cell = (0, 0)  # the numbers on the axes at the top left cell
    row_step: int = 1

    @property
    def columns(self) -> range:
        return range(self.origin[0], self.origin[0] + self.kinds.shape[1])

    @property
    def rows(self) -> range:
        return range(
            self.origin[1], self.origin[1] + len(self.kinds) * self.row_step, self.row_step
        )

    def look(self, cell: Cell) -> Look:
        return self.marks.get(cell) or self.looks[int(self.kinds[cell[1], cell[0]])]

    def cross(self, cells: Iterable[Cell]) -> None:
        self.marks |= {cell: self.look(cell).wrong() for cell in cells}

    def show_click(self, click: Cell | None) -> None:
        """Outline the first click and its safe zone."""
        if click is not None:
            height, width = self.kinds.shape
            self.outlines += [Outline(square_around(click, width, height)), Outline([click], FOCUS)]


def plain_grid(width: int, height: int, mines: Iterable[Cell] = (), title: str = "") -> Grid:
    """Return a board with mines and no counts."""
    kinds = np.zeros((height, width), dtype=np.int8)
    return Grid(kinds, [EMPTY], title, marks=dict.fromkeys(mines, MINE_LOOK))


def board_so_far(level: Level, seed: int) -> Board:
    """Return the mines that land, even when the seed is trapped."""
    return Board(level.mask(landed(attempts(level, seed))), first_click=level.first_click)


def board_grid(board: Board, title: str = "") -> Grid:
    grid = Grid(board.counts, COUNT_LOOKS, title)
    grid.show_click(board.first_click)
    return grid


def heat_grid(values: ArrayLike, highest: float, title: str = "", digits: bool = False) -> Grid:
    """Colour values on the scale from 0 to `highest`. With `digits`, write them in too."""

    def step(numbers: ArrayLike) -> NDArray[np.int64]:
        shares = np.clip(np.asarray(numbers) / highest, 0, 1)
        return np.asarray(np.rint(shares * (SCALE_STEPS - 1)), dtype=np.int64)

    if not digits:
        return Grid(step(values), HEAT_LOOKS, title)
    different, kinds = np.unique(values, return_inverse=True)
    looks = [Look(int(at), f"{n:g}") for at, n in zip(step(different), different, strict=True)]
    return Grid(kinds.reshape(np.shape(values)), looks, title)
