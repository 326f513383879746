"""A level: the size, the number of mines and the first click, checked once."""

from numbers import Integral

import numpy as np

from minelib.board import MOST_CELLS, Cell, LevelError, Mask
from minelib.prng import LARGEST_SEED


def whole_number(name: str, value: object, lowest: int, highest: int = MOST_CELLS) -> int:
    """Return `value` as an int, or say why it will not do."""
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise LevelError(f"The {name} must be a whole number, not {value!r}.")
    if not lowest <= int(value) <= highest:
        raise LevelError(f"The {name} must be from {lowest} to {highest}, not {value}.")
    return int(value)


def checked_seed(seed: object) -> int:
    """Return the seed, if it fits in 32 bits."""
    return whole_number("seed", seed, 0, LARGEST_SEED)


def checked_cell(name: str, cell: Cell, width: int, height: int) -> Cell:
    """Return the cell, if it is on the board."""
    try:
        x, y = cell
    except (TypeError, ValueError):
        raise LevelError(f"The {name} must be a pair (x, y), not {cell!r}.") from None
    try:
        return whole_number("x", x, 0, width - 1), whole_number("y", y, 0, height - 1)
    except LevelError as why:
        raise LevelError(f"The {name} is off the {width}x{height} board. {why}") from None


def square_around(cell: Cell, width: int, height: int) -> set[Cell]:
    """Return the 3x3 square around a cell, cut off at the edges of the board."""
    x, y = cell
    columns = range(max(x - 1, 0), min(x + 2, width))
    rows = range(max(y - 1, 0), min(y + 2, height))
    return {(column, row) for column in columns for row in rows}


class Level:
    """Everything that decides a board, but for the seed. With no click there is no safe zone."""

    def __init__(self, width: int, height: int, mines: int, first_click: Cell | None) -> None:
        self.width = whole_number("width", width, 1)
        self.height = whole_number("height", height, 1)
        cells = self.width * self.height
        if cells > MOST_CELLS:
            raise LevelError(f"That board has {cells:,} cells, and the limit is {MOST_CELLS:,}.")
        self.first_click = None
        self.safe_zone: set[Cell] = set()
        if first_click is not None:
            self.first_click = checked_cell("first click", first_click, self.width, self.height)
            self.safe_zone = square_around(self.first_click, self.width, self.height)
        self.free_cells = cells - len(self.safe_zone)
        self.mines = whole_number("number of mines", mines, 0)
        if self.mines > self.free_cells:
            where = " outside the safe zone" if self.safe_zone else ""
            raise LevelError(
                f"Too many mines: you asked for {self.mines}, and the free cells{where} hold "
                f"at most {self.free_cells}. Use fewer mines or a bigger board."
            )

    def mask(self, cells: list[Cell] | set[Cell]) -> Mask:
        """Return an array of the board's shape that is true at these cells."""
        mask = np.zeros((self.height, self.width), dtype=bool)
        for x, y in cells:
            mask[y, x] = True
        return mask
